// Package messaging makes each subscriber depend on the publishers whose messages reach it.
package messaging

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"estate/ladder/graph"
	"estate/ladder/internal/code/trace"
	"estate/ladder/internal/join/endpoints"
	"estate/ladder/internal/ledger/chart"
	"estate/ladder/internal/place/deploy"
	"estate/ladder/internal/place/directory"
	"estate/ladder/internal/place/settings"
	"estate/ladder/internal/survey"
	"estate/ladder/internal/words"
	"estate/ladder/route"
)

// Bus holds the publishers, subscribers and bindings of the estate.
type Bus struct {
	chart *chart.Chart
	ends  [][]*end
	// published finds publishers by topic or queue.
	published map[string][]*end
	// onExchange finds them by exchange, byFirstWord those that a pattern may match, and wild those whose own names have unread parts.
	onExchange, byFirstWord, wild shelves
	// bindings and feeds lead from a queue back to what fills it.
	bindings map[string][]*end
	feeds    map[string][]deploy.Feed
	holders  map[line]holders
	habits   []habits
	lists    ownLists
	// met holds the publishers whose repeats have been linked with a service.
	met map[meeting]bool
	// heard holds the guessed publishers that a subscriber bears out.
	heard     map[*end]bool
	exchanges []Exchange
	held      []Queue
}

// Connect adds the messaging edges of the whole estate.
func Connect(d *directory.Directory, resolvers []*settings.Resolver, x *endpoints.Index, c *chart.Chart) *Bus {
	b := &Bus{
		chart: c, ends: make([][]*end, len(d.Services)), published: map[string][]*end{}, onExchange: shelves{}, byFirstWord: shelves{}, wild: shelves{},
		bindings: map[string][]*end{}, feeds: map[string][]deploy.Feed{}, met: map[meeting]bool{}, heard: map[*end]bool{}, lists: ownLists{},
	}
	for _, s := range d.Services {
		documented, files := documentedEnds(d, s)
		b.ends[s.ID] = append(endsOf(s, resolvers[s.ID]), documented...)
		b.addHeld(d, s, resolvers[s.ID])
		for _, file := range files {
			x.AddContract(s, path.Join(s.Repo.Path, file))
		}
	}
	b.addFeeds(d)
	b.holders = holdersOf(b.ends)
	for _, ends := range b.ends {
		b.habits = append(b.habits, habitsOf(ends))
		b.lists.add(ends)
		for _, e := range b.withoutRepeats(ends) {
			b.file(e)
		}
	}
	for _, ends := range b.ends {
		for _, e := range ends {
			if e.action == trace.Subscribe || e.action == trace.Bind && b.isListening(e) {
				b.connect(e)
			}
		}
	}
	return b
}

// addHeld keeps the held queues whose variable names a service. Any other name may be given a value for each holder.
func (b *Bus) addHeld(d *directory.Directory, s *directory.Service, r *settings.Resolver) {
	for _, queue := range heldQueues(s, r) {
		if slices.ContainsFunc(words.LooseStems(queue.Name), func(stem string) bool { return !words.IsGeneric(stem) && len(d.Named(s, stem).Services) == 1 }) {
			b.held = append(b.held, queue)
		}
	}
}

func (b *Bus) addFeeds(d *directory.Directory) {
	running := map[string]*directory.Service{}
	for _, w := range d.Workloads {
		if len(w.Repo.Plan.Feeds) > 0 {
			running[w.Repo.Path+" "+w.Name] = w.Service
		}
	}
	for _, repo := range d.Repos {
		for _, feed := range repo.Plan.Feeds {
			feed.From, feed.To = shortName(feed.From), shortName(feed.To)
			s := running[repo.Path+" "+feed.To]
			if s == nil && feed.ToWorkload {
				s = namedIn(d, repo, feed.To)
			}
			if feed.ToWorkload && s != nil {
				b.ends[s.ID] = append(b.ends[s.ID], &end{service: s, action: trace.Subscribe, topic: feed.From, configured: true, at: feed.At})
			} else if !feed.ToWorkload && feed.From != "" && feed.To != "" {
				b.feeds[feed.To] = append(b.feeds[feed.To], feed)
			}
		}
	}
}

// namedIn returns the one service of a repository that has exactly this name, if any.
func namedIn(d *directory.Directory, repo *survey.Repo, name string) *directory.Service {
	if match := d.Unscoped(name, repo); match.Exact && len(match.Services) == 1 && match.Services[0].Repo == repo {
		return match.Services[0]
	}
	return nil
}

func (b *Bus) file(e *end) {
	switch {
	case e.action == trace.Bind && e.queue != "":
		b.bindings[e.queue] = append(b.bindings[e.queue], e)
	case e.action != trace.Publish:
	case e.exchange != "" && e.hasPlainKey():
		b.onExchange.add(e.exchange, e.topic, e)
	case e.exchange != "":
		b.onExchange.add(e.exchange, anyTopic, e)
	case isPattern(e.name()):
		b.wild.add(firstWord(e.name()), e.name(), e)
	case e.name() != "":
		b.published[e.name()] = append(b.published[e.name()], e)
		b.byFirstWord.add(firstWord(e.name()), e.name(), e)
	}
}

func firstWord(name string) string { return name[:strings.IndexAny(name+".", "./-_*")] }

// habits are what one service does with brokers.
type habits struct{ reads, readsUnnamed, publishes bool }

func habitsOf(ends []*end) (h habits) {
	for _, e := range ends {
		reads := e.action == trace.Subscribe && e.broker != classBroker
		h = habits{h.reads || reads, h.readsUnnamed || reads && e.name() == "", h.publishes || e.action == trace.Publish}
	}
	return h
}

// isListening says whether a service that binds a queue is also the one that reads it.
// Publishers often declare the whole topology, and a queue read by name is followed from its reader.
func (b *Bus) isListening(binding *end) bool {
	h := b.habits[binding.service.ID]
	return h.readsUnnamed || h.reads && binding.queue == "" || !h.reads && !h.publishes
}

// delivery is a publisher, and the bindings and feeds between it and a subscriber.
type delivery struct {
	from  *end
	trail []graph.Step
}

func (b *Bus) connect(subscriber *end) {
	deliveries := slices.DeleteFunc(b.deliveries(subscriber), func(d delivery) bool {
		return !sameBroker(d.from.broker, subscriber.broker) || b.isOneLibrary(d.from, subscriber) || b.lists.areApart(d.from, subscriber)
	})
	if subscriber.broker == classBroker {
		deliveries = b.acrossServices(subscriber, deliveries)
	}
	for _, d := range deliveries {
		if d.from.service != subscriber.service {
			b.exchanges = append(b.exchanges, Exchange{subscriber.service, d.from.service, d.from.broker})
		}
		b.link(d.from, subscriber, d.trail)
		for _, repeat := range b.unmetRepeats(d.from, subscriber.service) {
			b.link(repeat, subscriber, d.trail)
		}
	}
	switch {
	case len(deliveries) > 0:
	case subscriber.name() == "" || subscriber.broker == classBroker || subscriber.broker == taskBroker || subscriber.guess:
		b.chart.Note(subscriber.at, "receives "+cmp.Or(subscriber.name(), "messages"), chart.OutcomeDropped, "no other service is seen to send them")
	case subscriber.topic == "" && slices.ContainsFunc(b.bindings[subscriber.queue], func(binding *end) bool { return binding.service == subscriber.service && binding.topic == "" }):
		b.chart.Note(subscriber.at, "receives "+subscriber.queue, chart.OutcomeDropped, "it is the service's own queue, bound to keys that could not be read")
	default:
		b.chart.External(chart.Signal{From: subscriber.service, Kind: "topic", Value: subscriber.name(), Via: graph.ViaQueue, At: subscriber.at})
	}
}

func (b *Bus) link(publisher, subscriber *end, between []graph.Step) {
	b.heard[publisher] = true
	rung := graph.ByPath
	if subscriber.configured {
		rung = graph.ByEnv
	}
	trail := slices.Concat(subscriber.trail, between, []graph.Step{{Evidence: publisher.at, Note: "publishes " + publisher.name()}})
	call := graph.Call{Topic: publisher.name(), Evidence: subscriber.at, Trail: trail}
	b.chart.Link(chart.Link{From: subscriber.service, To: publisher.service, Via: graph.ViaQueue, Rung: rung, Call: call})
}

// Exchange says that messages pass between two services, over a kind of broker if that is known.
type Exchange struct {
	From, To *directory.Service
	Broker   string
}

// Exchanges returns one for each delivery.
func (b *Bus) Exchanges() []Exchange { return b.exchanges }

// deliveries follows a subscription back to the publishers.
func (b *Bus) deliveries(subscriber *end) []delivery {
	var found []delivery
	if subscriber.exchange != "" {
		found = b.throughExchange(subscriber, nil)
	} else if subscriber.topic != "" {
		found = b.arrivingAt(subscriber.topic, nil, 0)
	}
	if subscriber.queue != "" {
		found = append(found, b.arrivingAt(subscriber.queue, nil, 0)...)
	}
	return found
}

// maxFeeds bounds a chain of topics that feed each other.
const maxFeeds = 3

// arrivingAt returns the publishers whose messages arrive at a topic or queue.
func (b *Bus) arrivingAt(name string, trail []graph.Step, depth int) []delivery {
	var found []delivery
	for _, publisher := range slices.Concat(b.matching(name), b.onExchange.near(name, anyTopic)) {
		found = append(found, delivery{publisher, trail})
	}
	for _, binding := range b.bindings[name] {
		found = append(found, b.throughExchange(binding, append(slices.Clone(trail), graph.Step{Evidence: binding.at, Note: "binds " + name}))...)
	}
	if depth < maxFeeds {
		for _, feed := range b.feeds[name] {
			found = append(found, b.arrivingAt(feed.From, append(slices.Clone(trail), graph.Step{Evidence: feed.At, Note: "feeds " + name}), depth+1)...)
		}
	}
	return found
}

// matching returns the publishers with no exchange whose topic fits a name or pattern. Its first word must be known.
func (b *Bus) matching(name string) []*end {
	if firstWord(name) == "" && isPattern(name) {
		return nil
	}
	candidates := b.published[name]
	if isPattern(name) {
		candidates = b.byFirstWord.near(firstWord(name), name)
	}
	if firstWord(name) != "" {
		candidates = slices.Concat(candidates, b.wild.near(firstWord(name), name))
	}
	return slices.DeleteFunc(slices.Clone(candidates), func(publisher *end) bool { return !route.MatchTopic(name, publisher.name()) })
}

// throughExchange returns the publishers whose keys a binding takes. One whose key
// could not be read counts only if no other does.
func (b *Bus) throughExchange(binding *end, trail []graph.Step) []delivery {
	var sure, unsure []delivery
	key := anyTopic
	if binding.hasPlainKey() {
		key = binding.topic
	}
	for _, publisher := range b.onExchange.near(binding.exchange, key) {
		switch {
		case publisher.anyKey || binding.anyKey || strings.HasPrefix(publisher.topic, "$") != strings.HasPrefix(binding.topic, "$"):
			unsure = append(unsure, delivery{publisher, trail})
		case binding.topic == "" || publisher.topic == "" || route.MatchTopic(binding.topic, publisher.topic):
			sure = append(sure, delivery{publisher, trail})
		}
	}
	// A framework may name only the exchange, and a template only the key.
	for _, publisher := range slices.Concat(b.published[binding.exchange], b.matching(binding.topic)) {
		sure = append(sure, delivery{publisher, trail})
	}
	isOther := func(d delivery) bool { return d.from.service != unsure[0].from.service }
	if len(sure) == 0 && len(unsure) > 0 && (!slices.ContainsFunc(unsure, isOther) || binding.topic == "" && !binding.anyKey || binding.topic == "#") {
		return unsure
	}
	return sure
}

func sameBroker(a, b string) bool {
	const distinct words.Set = " kafka rabbitmq nats redis sqs mqtt servicebus pubsub pulsar kinesis "
	if a == classBroker || b == classBroker {
		return a != "redis" && b != "redis"
	}
	return a == b || !distinct.Has(a) || !distinct.Has(b)
}

// acrossServices drops the deliveries of an event class that may never leave its process.
func (b *Bus) acrossServices(subscriber *end, deliveries []delivery) []delivery {
	if slices.ContainsFunc(deliveries, func(d delivery) bool { return !d.from.guess }) {
		deliveries = slices.DeleteFunc(deliveries, func(d delivery) bool { return d.from.guess })
	}
	if slices.ContainsFunc(deliveries, func(d delivery) bool { return d.from.service == subscriber.service }) {
		// A service that handles its own event is taken to have a class of its own by that name.
		return slices.DeleteFunc(deliveries, func(d delivery) bool { return d.from.service != subscriber.service })
	}
	return deliveries
}

// Topics returns what a service publishes and subscribes to.
func (b *Bus) Topics(s *directory.Service) []graph.Topic {
	var topics []graph.Topic
	for _, e := range b.ends[s.ID] {
		if e.name() == "" || e.guess && !b.heard[e] || e.action == trace.Bind && !b.isListening(e) {
			continue
		}
		topic := graph.Topic{Name: e.name(), Role: graph.Subscribes, Evidence: []string{e.at}}
		if e.action == trace.Publish {
			topic.Role = graph.Publishes
			b.chart.Note(e.at, "publishes "+e.name(), chart.OutcomeTopic, "of "+s.Name)
		}
		topics = append(topics, topic)
	}
	slices.SortFunc(topics, func(a, b graph.Topic) int { return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.Role, b.Role)) })
	var merged []graph.Topic
	for _, topic := range topics {
		if last := len(merged) - 1; last >= 0 && merged[last].Name == topic.Name && merged[last].Role == topic.Role {
			merged[last].Evidence = append(merged[last].Evidence, topic.Evidence...)
		} else {
			merged = append(merged, topic)
		}
	}
	for i := range merged {
		merged[i].Evidence = chart.SortEvidence(merged[i].Evidence)
	}
	return merged
}

// Queue is a service's use of a queue that is a piece of infrastructure by itself.
type Queue struct {
	Kind, Name, At string
	User           *directory.Service
	// Unset says that Name is that of a variable with no value; Held, that only a setting shows the use.
	Reads, Unset, Held bool
}

// Queues returns the hosted queues that services use.
func (b *Bus) Queues() []Queue {
	var queues []Queue
	for _, e := range slices.Concat(b.ends...) {
		if e.broker == "sqs" && e.name() != "" && !isPattern(e.name()) {
			queues = append(queues, Queue{Kind: e.broker, Name: e.name(), At: e.at, User: e.service, Reads: e.action == trace.Subscribe, Unset: e.name()[0] == '$'})
		}
	}
	queues = append(queues, b.held...)
	slices.SortStableFunc(queues, func(a, b Queue) int { return a.User.ID - b.User.ID })
	return queues
}
