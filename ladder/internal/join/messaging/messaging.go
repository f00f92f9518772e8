// Package messaging makes each subscriber depend on the publishers whose messages reach it,
// and whoever waits for a reply, or invokes a function, on the one who answers.
package messaging

import (
	"cmp"
	"path"
	"slices"

	"estate/ladder/graph"
	"estate/ladder/internal/code/trace"
	"estate/ladder/internal/join/endpoints"
	"estate/ladder/internal/ledger/chart"
	"estate/ladder/internal/place/directory"
	"estate/ladder/internal/place/settings"
	"estate/stacks/signal"
)

// Bus holds the publishers, subscribers and bindings of the estate.
type Bus struct {
	routing
	chart *chart.Chart
	// ends, namers and habits are by service.
	ends      [][]*end
	namers    []namer
	habits    []habits
	aliases   aliases
	functions map[string][]*end
	holders   map[line]holders
	lists     ownLists
	types     eventTypes
	// met holds the publishers whose repeats have been linked with a service.
	met map[meeting]bool
	// heard holds the ends whose other end was found.
	heard     map[*end]bool
	exchanges []Exchange
	exchanged map[[2]brokerSide]bool
	held      []Queue
}

// Connect adds the messaging edges of the whole estate.
func Connect(d *directory.Directory, resolvers []*settings.Resolver, x *endpoints.Index, c *chart.Chart) *Bus {
	b := &Bus{routing: newRouting(), chart: c, aliases: aliasesOf(d)}
	b.met, b.heard, b.lists, b.exchanged = map[meeting]bool{}, map[*end]bool{}, ownLists{}, map[[2]brokerSide]bool{}
	for _, s := range d.Services {
		b.namers = append(b.namers, namer{resolvers[s.ID], b.aliases, s.Repo})
		documented, files := documentedEnds(d, s)
		b.ends = append(b.ends, append(byEventType(endsOf(s, b.namers[s.ID])), documented...))
		b.addHeld(d, s, resolvers[s.ID])
		for _, file := range files {
			x.AddContract(s, path.Join(s.Repo.Path, file))
		}
	}
	b.functions = functionsOf(b.ends)
	b.addFeeds(d)
	b.holders, b.types = holdersOf(b.ends), typesOf(b.ends)
	for _, ends := range b.ends {
		b.habits = append(b.habits, habitsOf(ends))
		b.lists.add(ends)
		for _, e := range b.withoutRepeats(ends) {
			b.file(e)
		}
	}
	slices.Sort(b.names)
	all := slices.Concat(b.ends...)
	for _, e := range all {
		if b.isReading(e) && e.broker != signal.Lambda {
			b.connect(e)
		}
	}
	for _, s := range d.Services {
		invoker{b, d, x, s}.connect()
	}
	for _, e := range all {
		b.settle(e)
	}
	b.addFellows(all)
	return b
}

// habits are what one service does with brokers.
type habits struct{ reads, readsUnnamed, publishes, binds bool }

func habitsOf(ends []*end) (h habits) {
	for _, e := range ends {
		reads := e.action == trace.Subscribe && e.broker != classBroker && e.broker != signal.Lambda && !e.guess
		h.reads, h.readsUnnamed = h.reads || reads, h.readsUnnamed || reads && e.name() == ""
		h.publishes, h.binds = h.publishes || e.action == trace.Publish && !e.guess, h.binds || e.action == trace.Bind
	}
	return h
}

// isReading says whether an end takes messages: a subscription, or a binding in the service that also reads the queue.
// Publishers often declare the whole topology, and a queue read by name is followed from its reader.
func (b *Bus) isReading(e *end) bool {
	h := b.habits[e.service.ID]
	return e.action == trace.Subscribe || e.action == trace.Bind && (h.readsUnnamed || h.reads && e.queue == "" || !h.reads && !h.publishes)
}

func (b *Bus) connect(subscriber *end) {
	deliveries := slices.DeleteFunc(b.deliveries(subscriber), func(d delivery) bool {
		return b.isOneLibrary(d.from, subscriber) || b.lists.areApart(d.from, subscriber)
	})
	if subscriber.broker == classBroker || subscriber.guess {
		deliveries = acrossServices(subscriber, deliveries)
	} else {
		deliveries = b.types.handled(subscriber, deliveries)
	}
	for _, d := range deliveries {
		if d.from.service != subscriber.service {
			b.addExchange(subscriber, d.from)
		} else if subscriber.guess && d.from.guess {
			continue
		}
		b.link(d.from, subscriber, d.trail)
		for _, repeat := range b.unmetRepeats(d.from, subscriber.service) {
			b.link(repeat, subscriber, d.trail)
		}
	}
}

// acrossServices drops the deliveries of an event that may never leave its process.
func acrossServices(subscriber *end, deliveries []delivery) []delivery {
	if slices.ContainsFunc(deliveries, func(d delivery) bool { return !d.from.guess }) {
		deliveries = slices.DeleteFunc(deliveries, func(d delivery) bool { return d.from.guess })
	}
	// Whoever sends to a hosted queue reaches its one reader.
	isOwn := func(d delivery) bool { return d.from.service == subscriber.service }
	if slices.ContainsFunc(deliveries, isOwn) && subscriber.broker != "sqs" {
		// A service that handles its own event is taken to have one of its own by that name.
		return slices.DeleteFunc(deliveries, func(d delivery) bool { return d.from.service != subscriber.service })
	}
	return deliveries
}

func (b *Bus) link(publisher, subscriber *end, between []graph.Step) {
	b.heard[publisher], b.heard[subscriber] = true, true
	needs, gives, note := subscriber, publisher, "publishes "
	if publisher.waits {
		needs, gives, note = publisher, subscriber, "answers "
	}
	rung, topic := graph.ByPath, cmp.Or(publisher.shown, subscriber.shown)
	if needs.configured {
		rung = graph.ByEnv
	}
	trail := slices.Concat(needs.trail, between, []graph.Step{{Evidence: gives.at, Note: note + topic}})
	call := graph.Call{Topic: topic, Waits: publisher.waits, Evidence: needs.at, Trail: trail}
	b.chart.Link(chart.Link{From: needs.service, To: gives.service, Via: graph.ViaQueue, Rung: rung, Call: call})
}

// settle records the outcome of an end, besides the edges that it has.
func (b *Bus) settle(e *end) {
	record := func(kind, finding, why string) {
		b.chart.Record(chart.Outcome{Service: e.service, At: e.at, Kind: kind, Finding: finding, Why: why})
	}
	switch heard := b.heard[e]; {
	case e.guess && !heard:
		record(chart.OutcomeDropped, "names "+e.shown, "it may never leave the process, and no other service is seen at its other end")
	case e.action != trace.Publish && !b.isReading(e):
		record(chart.OutcomeTopic, "binds "+e.shown, "for whoever reads it")
	case e.action == trace.Subscribe && e.name() == "" && e.broker == "rabbitmq" && b.habits[e.service.ID].binds:
		record(chart.OutcomeTopic, "receives messages", "from the queues that its service binds")
	case b.isUnread(e):
		b.chart.Gap(e.service, graph.Gap{Side: e.action.Side(), Pattern: e.pattern, Reason: graph.GapTopic, Detail: e.missing, Evidence: e.at})
	case e.action == trace.Publish && (heard || !e.waits):
		record(chart.OutcomeTopic, "publishes "+e.shown, "of "+e.service.Name)
	case heard || e.broker == signal.Lambda:
		record(chart.OutcomeTopic, "receives "+e.shown, "in "+e.service.Name)
	case e.broker == classBroker || e.broker == taskBroker:
		record(chart.OutcomeDropped, "receives "+e.shown, "no other service is seen to send them")
	case e.topic == "" &&
		slices.ContainsFunc(b.bindings[e.queue], func(other *end) bool { return other.service == e.service && other.topic == "" }):
		record(chart.OutcomeDropped, "receives "+e.shown, "it is the service's own queue, bound to keys that could not be read")
	default:
		b.chart.External(chart.Signal{From: e.service, Kind: "topic", Value: e.shown, Via: graph.ViaQueue, At: e.at})
	}
}

// isUnread says whether a part of an end's name is unknown. A variable with no value is known well enough if the other end has it too.
func (b *Bus) isUnread(e *end) bool {
	return e.shown == "" || e.pattern != "" || e.anyKey && !b.fanouts[e.exchange] || e.missing != "" && !b.heard[e]
}
