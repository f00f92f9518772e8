package messaging

import (
	"slices"
	"strings"

	"estate/ladder/graph"
	"estate/ladder/internal/code/trace"
	"estate/ladder/internal/words"
	"estate/ladder/route"
	"estate/stacks/signal"
)

// routing knows the publishers of the estate, and what leads their messages on.
type routing struct {
	// published finds publishers by topic or queue, and names has its keys in order.
	published map[string][]*end
	names     []string
	// onExchange finds them by exchange, byFirstWord and byLastWord those that a pattern may match,
	// and wild those whose own names have unread parts.
	onExchange, byFirstWord, wild shelves
	byLastWord                    map[string][]*end
	// byWord finds those on an exchange for a pattern that starts with a wildcard.
	byWord *keyWords
	// headless holds, by their last word, those of the wild whose start is unknown and whose rest is telling.
	headless map[string][]*end
	// written holds those whose names are known but for variables, by which a subscriber may write its own the same.
	written map[string][]*end
	// byMiddle finds them by what follows their first level, for the names that start with an unknown one.
	byMiddle map[string][]*end
	events   events
	// bindings and feeds lead from a queue back to what fills it, and groups from TOPIC/GROUP to its rules.
	bindings      map[string][]*end
	feeds, groups map[string][]feed
	fanouts       map[string]bool
}

// feed is a deployment's way from a topic, by its key, into a queue.
type feed struct {
	broker, from, group string
	filter              []signal.Condition
	at                  string
}

func newRouting() routing {
	return routing{
		published: map[string][]*end{}, onExchange: shelves{}, byFirstWord: shelves{}, wild: shelves{}, byLastWord: map[string][]*end{},
		byWord: &keyWords{holding: map[stem][]shelved{}}, headless: map[string][]*end{},
		written: map[string][]*end{}, byMiddle: map[string][]*end{},
		events: events{}, bindings: map[string][]*end{}, feeds: map[string][]feed{}, groups: map[string][]feed{}, fanouts: map[string]bool{},
	}
}

func (r *routing) file(e *end) {
	if middle := middleOf(e.name()); middle != "" && e.action == trace.Publish && e.exchange == "" && e.broker != signal.EventBridge {
		r.byMiddle[middle] = append(r.byMiddle[middle], e)
	}
	switch name := e.name(); {
	case e.action == trace.Broadcast:
		r.fanouts[e.exchange] = true
	case e.action == trace.Bind && e.queue != "":
		r.bindings[e.queue] = append(r.bindings[e.queue], e)
	case e.action != trace.Publish:
	case e.broker == signal.EventBridge:
		r.events.add(e)
	case e.exchange != "" && e.hasPlainKey():
		r.onExchange.add(e.exchange, e.topic, e)
		r.byWord.add(e.exchange, e.topic, e)
	case e.exchange != "":
		r.onExchange.add(e.exchange, anyTopic, e)
		r.byWord.add(e.exchange, anyTopic, e)
	case route.IsTopicPattern(name):
		if r.wild.add(firstWord(name), name, e); firstWord(name) == "" && isTelling(name) {
			r.headless[lastWord(name)] = append(r.headless[lastWord(name)], e)
		}
		r.byLastWord[lastWord(name)] = append(r.byLastWord[lastWord(name)], e)
		if e.written != "" {
			r.written[e.written] = append(r.written[e.written], e)
		}
	case name != "":
		if r.published[name] == nil {
			r.names = append(r.names, name)
		}
		r.published[name] = append(r.published[name], e)
		r.byFirstWord.add(firstWord(name), name, e)
		r.byLastWord[lastWord(name)] = append(r.byLastWord[lastWord(name)], e)
	}
}

const wordEnds = "./-_:*#>+"

func firstWord(name string) string { return name[:strings.IndexAny(name+".", wordEnds)] }
func lastWord(name string) string  { return words.Last(name, wordEnds) }

// middleOf returns the second and third levels of a name, if they are known and tell it from others.
func middleOf(name string) string {
	levels := strings.FieldsFunc(name, func(r rune) bool { return r == '.' || r == '/' })
	if len(levels) < 4 {
		return ""
	}
	if middle := levels[1] + "/" + levels[2]; !route.IsTopicPattern(middle) && !isVague(middle) {
		return middle
	}
	return ""
}

// delivery is a publisher, and the bindings and feeds between it and a subscriber.
type delivery struct {
	from  *end
	trail []graph.Step
}

// search follows one subscription back to the publishers.
type search struct {
	*routing
	// passed holds the queues and exchanges on the way, since they may feed each other in a circle.
	passed map[string]bool
}

func (r *routing) deliveries(subscriber *end) (found []delivery) {
	s := search{routing: r}
	switch {
	case subscriber.broker == signal.EventBridge:
		return s.onBus(subscriber.exchange, subscriber.filter, nil)
	case subscriber.regexp != nil:
		return onBroker(delivered(r.fitting(subscriber), nil), subscriber)
	case subscriber.exchange != "":
		found = onBroker(s.throughExchange(subscriber, nil), subscriber)
	case subscriber.topic != "":
		found = s.inGroup(s.arrivingAt(subscriber.topic, subscriber, nil), subscriber.topic, subscriber.group)
	}
	if subscriber.queue != "" {
		found = append(found, s.arrivingAt(subscriber.queue, subscriber, nil)...)
	}
	return through(found, subscriber.filter)
}

// onBus returns the events that a rule takes, among them those that the rules of other buses pass on to its own.
func (s *search) onBus(bus string, filter []signal.Condition, trail []graph.Step) []delivery {
	found := delivered(s.events.taken(bus, filter), trail)
	if len(s.feeds[bus]) == 0 || !s.pass("bus "+bus) {
		return found
	}
	for _, feed := range s.feeds[bus] {
		if feed.broker == signal.EventBridge {
			longer := append(slices.Clip(trail), graph.Step{Evidence: feed.at, Note: "feeds " + bus})
			found = append(found, s.onBus(feed.from, slices.Concat(filter, feed.filter), longer)...)
		}
	}
	return found
}

func delivered(publishers []*end, trail []graph.Step) []delivery {
	found := make([]delivery, len(publishers))
	for i, publisher := range publishers {
		found[i] = delivery{publisher, trail}
	}
	return found
}

func through(all []delivery, filter []signal.Condition) []delivery {
	if len(filter) == 0 {
		return all
	}
	return slices.DeleteFunc(all, func(d delivery) bool { return d.from.labels.judge(filter) == refused })
}

// inGroup keeps what passes one of the rules of a topic's subscription, if it has any.
func (r *routing) inGroup(all []delivery, topic, group string) []delivery {
	rules := r.groups[topic+"/"+key(group)]
	return slices.DeleteFunc(all, func(d delivery) bool {
		return len(rules) > 0 && !slices.ContainsFunc(rules, func(rule feed) bool { return d.from.labels.judge(rule.filter) != refused })
	})
}

func onBroker(all []delivery, reader *end) []delivery {
	return slices.DeleteFunc(all, func(d delivery) bool {
		return !sameBroker(d.from.broker, reader.broker) || inOtherEnvironment(d.from, reader)
	})
}

func sameBroker(a, b string) bool {
	const (
		distinct words.Set = " kafka rabbitmq nats redis sqs mqtt servicebus pubsub pulsar kinesis storage-queue eventhub eventgrid "
		// stores send what is written to them, and only to whoever asks for that.
		stores words.Set = " dynamodb s3 " + signal.Lambda + " "
	)
	switch {
	case stores.Has(a) || stores.Has(b):
		return a == b
	case a == classBroker || b == classBroker:
		return a != "redis" && b != "redis"
	}
	return a == b || !distinct.Has(a) || !distinct.Has(b)
}

// inOtherEnvironment says that two ends spell out different environments. With a hosted broker, that is only the default of a deployment.
func inOtherEnvironment(a, b *end) bool {
	const hosted words.Set = " sqs sns kinesis dynamodb s3 "
	return a.environment != "" && b.environment != "" && a.environment != b.environment && !hosted.Has(a.broker)
}

// pass says whether the search comes to a name for the first time.
func (s *search) pass(name string) bool {
	if s.passed == nil {
		s.passed = map[string]bool{}
	}
	first := !s.passed[name]
	s.passed[name] = true
	return first
}

// arrivingAt returns the publishers whose messages arrive at a topic or queue.
func (s *search) arrivingAt(name string, reader *end, trail []graph.Step) []delivery {
	found := delivered(slices.Concat(s.matching(name, reader), s.onExchange.near(name, anyTopic)), trail)
	found = onBroker(found, reader)
	feeds, bindings := s.feeds[name], s.bindings[name]
	if len(feeds)+len(bindings) == 0 {
		return found
	}
	if reader.broker == "sqs" {
		// A topic that is named like the queue reaches it only as the wiring says.
		found = slices.DeleteFunc(found, func(d delivery) bool { return d.from.broker == "sns" })
	}
	if !s.pass("queue " + name) {
		return found
	}
	for _, binding := range bindings {
		bound := s.throughExchange(binding, append(slices.Clip(trail), graph.Step{Evidence: binding.at, Note: "binds " + name}))
		if sameBroker(binding.broker, reader.broker) {
			found = append(found, through(onBroker(bound, binding), binding.filter)...)
		}
	}
	for _, feed := range feeds {
		longer := append(slices.Clip(trail), graph.Step{Evidence: feed.at, Note: "feeds " + name})
		if feed.broker == signal.EventBridge {
			found = append(found, s.onBus(feed.from, feed.filter, longer)...)
		} else if feed.broker != "sns" || reader.broker != "sns" {
			fed := s.arrivingAt(feed.from, &end{broker: feed.broker}, longer)
			found = append(found, through(s.inGroup(fed, feed.from, feed.group), feed.filter)...)
		}
	}
	return found
}

// matching returns the publishers with no exchange whose topic fits a name or pattern.
func (r *routing) matching(name string, reader *end) []*end {
	candidates := r.published[name]
	switch first, last := firstWord(name), lastWord(name); {
	case name == "":
	case first != "" && route.IsTopicPattern(name):
		candidates = slices.Concat(r.byFirstWord.near(first, name), r.wild.near(first, name))
	case first != "" || !route.IsTopicPattern(name):
		candidates = slices.Concat(candidates, r.wild.near(first, name))
	case last != "" && (reader.pattern == "" || isTelling(name)):
		candidates = r.byLastWord[last]
	case reader.pattern == "" && reader.broker != anyBroker:
		// A subscription to nearly everything says nothing of a publisher whose broker is not known to be the same.
		for _, known := range r.names {
			candidates = append(candidates, r.published[known]...)
		}
		candidates = slices.DeleteFunc(candidates, func(publisher *end) bool {
			return publisher.broker != reader.broker || !publisher.hasPlainKey()
		})
	default:
		candidates = r.written[reader.written]
	}
	if firstWord(name) != "" {
		// A name whose start is unknown fits only by a rest that tells it from others.
		candidates = slices.Concat(candidates, r.headless[lastWord(name)])
	}
	if last := lastWord(name); reader.pattern != "" && firstWord(name) == "" && last == "" {
		candidates = slices.Concat(candidates, r.byMiddle[middleOf(name)])
	} else if firstWord(name) != "" && last == "" {
		hasStart := func(publisher *end) bool { return firstWord(publisher.name()) != "" }
		candidates = slices.Concat(candidates, slices.DeleteFunc(slices.Clone(r.byMiddle[middleOf(name)]), hasStart))
	}
	return slices.DeleteFunc(slices.Clone(candidates), func(publisher *end) bool {
		if reader.broker == listBroker && route.IsTopicPattern(name) {
			return !overlap(name, publisher.name())
		}
		return !route.MatchTopic(name, publisher.name())
	})
}

// isTelling says whether a name that is known in part has two words of its own.
func isTelling(name string) bool { return len((plumbing + "env ").Without(words.Split(name))) > 1 }

// fitting returns the publishers whose topics fit a subscriber's regular expression.
func (r *routing) fitting(subscriber *end) (found []*end) {
	start := subscriber.shown[:strings.IndexAny(subscriber.shown+".", wordEnds+`([\?|{`)]
	if start = start[:max(0, len(start)-1)]; !strings.HasPrefix(subscriber.regexp.String(), "^") ||
		strings.Contains(subscriber.shown, "|") || key(subscriber.shown) != subscriber.shown {
		start = ""
	}
	first, _ := slices.BinarySearch(r.names, start)
	for _, name := range r.names[first:] {
		if !strings.HasPrefix(name, start) {
			break
		}
		for _, publisher := range r.published[name] {
			if publisher.hasPlainKey() && subscriber.regexp.MatchString(publisher.shown) {
				found = append(found, publisher)
			}
		}
	}
	return found
}

// throughExchange returns the publishers whose keys a binding takes. One whose key
// could not be read counts only if no other does.
func (s *search) throughExchange(binding *end, trail []graph.Step) []delivery {
	var sure, unsure []delivery
	key, takesAll := anyTopic, s.fanouts[binding.exchange]
	if binding.hasPlainKey() && !takesAll {
		key = binding.topic
	}
	publishers, isNarrowed := s.byWord.near(binding.exchange, key)
	if !isNarrowed {
		publishers = s.onExchange.near(binding.exchange, key)
	}
	// An exchange may be bound to another, as a queue is.
	if upstream := s.bindings[binding.exchange]; len(upstream) > 0 && binding.exchange != binding.queue &&
		s.pass("exchange "+binding.exchange) {
		for _, outer := range upstream {
			for _, d := range s.throughExchange(outer, nil) {
				publishers = append(publishers, d.from)
			}
		}
	}
	for _, publisher := range publishers {
		switch {
		case takesAll:
			sure = append(sure, delivery{publisher, trail})
		case publisher.anyKey || binding.anyKey || strings.HasPrefix(publisher.topic, "$") != strings.HasPrefix(binding.topic, "$"):
			unsure = append(unsure, delivery{publisher, trail})
		case binding.topic == "" || publisher.topic == "" || route.MatchTopic(binding.topic, publisher.topic):
			sure = append(sure, delivery{publisher, trail})
		}
	}
	// A framework may name only the exchange, and a template only the key.
	sure = append(sure, delivered(s.published[binding.exchange], trail)...)
	if firstWord(binding.topic) != "" {
		sure = append(sure, delivered(s.matching(binding.topic, binding), trail)...)
	}
	isOther := func(d delivery) bool { return d.from.service != unsure[0].from.service }
	if len(sure) == 0 && len(unsure) > 0 &&
		(!slices.ContainsFunc(unsure, isOther) || binding.topic == "" && !binding.anyKey || binding.topic == "#") {
		return unsure
	}
	return sure
}
