package trace

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"estate/ladder/graph"
	"estate/stacks/signal"
)

// Action is what a Message does.
type Action uint8

// The actions of messaging.
const (
	Publish Action = iota
	Subscribe
	// Bind feeds Queue from Exchange for the keys that match Topic.
	Bind
	// Broadcast says that Exchange gives each message to all its queues, whatever the key.
	Broadcast
	// Invoke runs the serverless function that Topic names.
	Invoke
)

// Side is that of a gap at such a line.
func (a Action) Side() graph.Side {
	switch a {
	case Publish:
		return graph.SidePublishes
	case Invoke:
		return graph.SideCalls
	}
	return graph.SideSubscribes
}

// Message is a publication, a subscription, a binding or the invoking of a function.
type Message struct {
	Action Action
	// Broker is kafka, rabbitmq, sqs, sns, nats, jms, redis and so on, or
	// "class" when Topic is the name of an event's type.
	Broker string
	// Topic is the topic, subject or routing key. Any of the three may be empty.
	Topic, Exchange, Queue signal.Text
	// Group is the subscription of Topic that is read, where one has a name.
	Group signal.Text
	// Guess says that the message may never leave the process, so that it counts only if its other end is seen.
	Guess bool
	// Waits says that the sender waits for a reply, and Regexp that Topic is a regular expression.
	Waits, Regexp bool
	// Attributes are what a filter can see of a message. With AllAttributes it has no others, its body aside.
	Attributes    []Attribute
	AllAttributes bool
	Filter        []signal.Condition
	// Method and Path are those of the request that an Invoke imitates, if it does.
	Method string
	Path   signal.Text
	At     Place
	Origin Origin
}

// Attribute is a header of a message or, after signal.InBody, a field of its body.
type Attribute struct {
	Key string
	// Values are those that it may have.
	Values []signal.Text
}

// IsBlank says that nothing is known of where the message goes.
func (m Message) IsBlank() bool {
	isKnown := func(part signal.Part) bool { return part.Kind != signal.Hole && part.Kind != signal.Slash }
	return !slices.ContainsFunc(slices.Concat(m.Topic, m.Exchange, m.Queue, m.Path), isKnown) && len(m.Filter) == 0
}

// mostNames bounds the combinations of topics, exchanges and queues that one line names.
const mostNames = 2000

func (s *service) message(x fact) {
	if s.solveMessage(x, true) {
		return
	}
	// Not all who lead to the line could be asked, so what the line itself says stands for the rest.
	if s.solveMessage(x, false); !x.has("guess") {
		s.noteLimit(actionOf(x).Side(), "", nil, "the ways to this line", x.place())
	}
}

func (s *service) solveMessage(x fact, asksCallers bool) (finished bool) {
	return s.solveRows(x, func(r *run) *opening {
		m := Message{Action: actionOf(x), Broker: r.word(x, "broker"), Guess: x.has("guess"), Waits: x.has("waits"), Regexp: x.has("regexp")}
		topics, exchanges, queues := r.names(x.slot("topic")), r.names(x.slot("exchange")), r.names(x.slot("queue"))
		open := cmp.Or(firstOpening(topics), firstOpening(exchanges), firstOpening(queues), r.describe(&m, x))
		if !asksCallers {
			open = nil
		}
		if open != nil || r.awaitsRow() || m.Broker == "" {
			return open
		}
		_, m.At, _ = r.trail(x.scope(), x.place())
		if len(topics)*len(exchanges)*len(queues) >= mostNames || slices.ContainsFunc(topics, text.isBeyondBound) {
			s.found.Gaps = append(s.found.Gaps, Gap{Side: m.Action.Side(), Reason: graph.GapLimit, Detail: "the names of one line", At: m.At})
			exchanges, queues = exchanges[:1], queues[:1]
		}
		for _, topic := range topics {
			for _, exchange := range exchanges {
				for _, queue := range queues {
					m.Topic, m.Exchange, m.Queue = topic.export(), exchange.export(), queue.export()
					r.addMessage(x, m)
				}
			}
		}
		if m.Broker == "class" && m.Action == Publish && !m.Guess && !m.Waits && !m.IsBlank() {
			r.addBases(x, m)
		}
		return nil
	})
}

// addBases publishes an event under the types that it extends too, since a handler of those is given it.
func (r *run) addBases(x fact, m Message) {
	for _, event := range r.whole(x.slot("body")) {
		if event.class == nil {
			continue
		}
		part := event.class.parts[0]
		for _, base := range part.f.ArgsOf(part.scope().Bases) {
			m.Topic, m.Guess = signal.Plain(part.f.Strings[base.Name]), true
			r.addMessage(x, m)
		}
	}
}

func actionOf(x fact) Action {
	switch {
	case x.Kind == signal.FactPublish:
		return Publish
	case x.Kind == signal.FactSubscribe:
		return Subscribe
	case x.has("fanout"):
		return Broadcast
	}
	return Bind
}

// names is optional for a slot that may list any number of names.
func (r *run) names(t thunk) (all []text) {
	whole := r.whole(t)
	if !whole.hasKind(isList) {
		return r.orEmpty(t, r.texts(whole))
	}
	r.limit += mostNames
	for _, item := range r.flatUpTo(whole, mostNames) {
		all = append(all, r.texts(values{item})...)
	}
	return r.orEmpty(t, all)
}

func (*run) orEmpty(t thunk, texts []text) []text {
	if len(texts) == 0 || t.node == 0 {
		return []text{{}}
	}
	return texts
}

// addMessage keeps one of which nothing is known too, for the join to report, unless it is only a guess or a type.
func (r *run) addMessage(x fact, m Message) {
	if m.IsBlank() && (m.Guess || m.Broker == "class" || m.Action == Broadcast) {
		return
	}
	if !m.IsBlank() && x.Node != 0 {
		r.calls.pass(nodeRef{x.f, x.Node}) // what sends a message is not guessed to be a request
	}
	key := []string{"message", m.At.File, strconv.Itoa(m.At.Line), strconv.Itoa(int(m.Action)), m.Method, m.Path.String()}
	for _, attribute := range m.Attributes {
		for _, given := range attribute.Values {
			key = append(key, given.String())
		}
	}
	// A guess adds nothing to what is sure, and does not stand in its way.
	key = append(key, m.Topic.String(), m.Exchange.String(), m.Queue.String())
	if isNew := r.first(key...); m.Guess && isNew || !m.Guess && r.first(append(key, "sure")...) {
		m.Origin = r.keep(origin{fact: x, site: x.site(), code: r.newRun(r.assumed).codeIn(x)})
		r.found.Messages, r.fruitful = append(r.found.Messages, m), r.fruitful || !m.IsBlank()
	}
}

func (r *run) codeIn(x fact) values {
	if !x.has("run") {
		return nil
	}
	return r.flat(r.whole(x.slot("run")))
}

// describe adds what filters ask for and what they can see.
func (r *run) describe(m *Message, x fact) (open *opening) {
	if x.has("group") {
		m.Group = known(r.optional(x.slot("group"))[0])
	}
	if x.has("filter") {
		m.Filter = r.filter(r.decoded(x.slot("filter")), "")
	}
	if !x.has("attributes") {
		return nil
	}
	given := r.whole(x.slot("attributes"))
	m.AllAttributes = len(given) == 1 && given[0].kind == isObject && len(given[0].items) == 0 && given[0].fields.under == nil
	if m.Attributes, open = r.attributes(given, "", 0); x.has("body") {
		fields, _ := r.attributes(r.decoded(x.slot("body")), signal.InBody, 0)
		m.Attributes = append(m.Attributes, fields...)
	}
	return cmp.Or(open, openingOf(given))
}

// deepestField bounds the objects within objects that are looked into.
const deepestField = 3

func (r *run) attributes(objects values, prefix string, depth int) (found []Attribute, open *opening) {
	if len(objects) != 1 || objects[0].kind != isObject || depth > deepestField {
		return nil, nil
	}
	for _, entry := range objects[0].fields.own {
		all := r.whole(entry.thunk)
		for _, field := range [...]string{"StringValue", "string_value"} {
			if len(all) == 1 && all[0].has(field) {
				all = r.members(all, field)
			}
		}
		switch {
		case entry.name == "":
		case all.hasKind(isObject):
			inner, _ := r.attributes(all, prefix+entry.name+".", depth+1)
			found = append(found, inner...)
			found = append(found, Attribute{Key: prefix + entry.name})
		default:
			attribute, texts := Attribute{Key: prefix + entry.name}, r.texts(r.flat(all))
			for _, one := range texts {
				attribute.Values = append(attribute.Values, one.export())
			}
			found, open = append(found, attribute), cmp.Or(open, firstOpening(texts))
		}
	}
	return found, open
}

// filter reads an object whose fields list the values that they allow. A field that cannot be read allows all.
func (r *run) filter(objects values, prefix string) (filter []signal.Condition) {
	if len(objects) != 1 || objects[0].fields == nil || strings.Count(prefix, ".") > deepestField {
		return nil
	}
	for _, entry := range objects[0].fields.own {
		c, all := signal.Condition{Key: prefix + entry.name}, r.whole(entry.thunk)
		if len(all) == 1 && all[0].has("except") {
			c.Except, all = true, r.members(all, "except")
		}
		if all.hasKind(isObject) && entry.name != "$or" {
			filter = append(filter, r.filter(all, c.Key+".")...)
			continue
		}
		texts := r.texts(r.flat(all))
		for _, one := range texts {
			c.Values = append(c.Values, one.letters())
		}
		if entry.name != "" && len(texts) > 0 && len(texts) < mostValues &&
			!slices.ContainsFunc(texts, func(t text) bool { return !t.isLiteral() }) {
			filter = append(filter, c)
		}
	}
	return filter
}

// decoded evaluates what a library turns into text or bytes: x in Buffer.from(JSON.stringify(x)) and json.dumps(x).encode().
func (r *run) decoded(t thunk) values {
	for depth := 0; t.node != 0 && depth <= deepestField; depth++ {
		node := &t.f.Nodes[t.node]
		if all := r.whole(t); all.hasKind(isObject) || all.hasKind(isInstance) || node.Op != signal.OpCall && node.Op != signal.OpTyped {
			return all
		}
		args := t.arguments(node.Args)
		_, receiver := t.f.calleeName(node)
		switch {
		case node.Op == signal.OpTyped:
			t = t.with(node.X)
		case len(args) > 0 && t.f.Nodes[args[0].node].Op != signal.OpText:
			t = args[0].thunk
		default:
			t = t.with(receiver)
		}
	}
	return nil
}

// invocation reads the name of a function, and the request in a payload that imitates an event of API Gateway.
func (s *service) invocation(x fact) {
	s.solveRows(x, func(r *run) *opening {
		names, payload := r.names(x.slot("function")), r.decoded(x.slot("payload"))
		var paths []text
		for _, field := range [...]string{"path", "rawPath", "Path", "RawPath"} {
			if paths == nil && slices.ContainsFunc(payload, func(v *value) bool { return v.has(field) }) {
				paths = r.texts(r.members(payload, field))
			}
		}
		verbs := r.texts(r.verbOfEvent(payload))
		if open := cmp.Or(firstOpening(names), openingOf(payload), r.pathOpening(orHole(paths)), firstOpening(verbs)); open != nil ||
			r.awaitsRow() {
			return open
		}
		m := Message{Action: Invoke, Broker: signal.Lambda}
		_, m.At, _ = r.trail(x.scope(), x.place())
		for _, name := range names {
			if m.Topic = name.export(); len(verbs) == 0 || len(paths) == 0 {
				r.addMessage(x, m)
				continue
			}
			for _, path := range paths {
				m.Method, m.Path = cmp.Or(signal.Verb(verbs[0].letters()), graph.MethodAny), path.export()
				r.addMessage(x, m)
			}
		}
		return nil
	})
}

func (r *run) verbOfEvent(event values) values {
	for _, field := range [...]string{"httpMethod", "HTTPMethod", "HttpMethod"} {
		if slices.ContainsFunc(event, func(v *value) bool { return v.has(field) }) {
			return r.members(event, field)
		}
	}
	if slices.ContainsFunc(event, func(v *value) bool { return v.has("requestContext") }) {
		return r.members(r.members(r.members(event, "requestContext"), "http"), "method")
	}
	return nil
}
