package messaging

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"estate/ladder/graph"
	"estate/ladder/internal/code/trace"
	"estate/ladder/internal/place/directory"
	"estate/ladder/internal/words"
	"estate/stacks/signal"
)

// Brokers that are no technology.
const (
	classBroker = "class"
	anyBroker   = "topic"
	// taskBroker is that of a task, which is nearly always started by the service that defines it.
	taskBroker = "celery"
)

// end is one service's side of a topic, with its names resolved.
type end struct {
	service *directory.Service
	action  trace.Action
	broker  string
	// topic, exchange, queue and group are the keys of its names. Any may be empty.
	topic, exchange, queue, group string
	// shown is what the map calls it, and environment the one that this spells out.
	shown, environment string
	// pattern, missing and written are as in name.
	pattern, missing, written string
	regexp                    *regexp.Regexp
	// anyKey says that a topic or routing key is given but could not be read.
	anyKey       bool
	guess, waits bool
	// configured says that a setting gave one of the names.
	configured bool
	labels     labels
	filter     []signal.Condition
	at         string
	trail      []graph.Step
	// repeats are the later publishers that this one stands for.
	repeats []*end
}

// name is the key that it is found by.
func (e *end) name() string { return cmp.Or(e.topic, e.queue, e.exchange) }

// hasPlainKey says that the topic is given, and stands for nothing but its own words and wildcards.
func (e *end) hasPlainKey() bool { return e.topic != "" && e.topic[0] != '$' }

func endsOf(s *directory.Service, n namer) []*end {
	var ends []*end
	for _, part := range s.Parts {
		for _, message := range part.Unit.Findings.Messages {
			if message.Action != trace.Invoke {
				ends = append(ends, n.expand(s, message, part.Cite(message.At))...)
			}
		}
	}
	if len(s.Parts) == 0 {
		return nil
	}
	for _, setting := range n.resolver.WithRole(signal.PublishesTo, signal.SubscribesTo) {
		if !setting.Shared {
			message := trace.Message{Action: actionOf(setting.Role == signal.PublishesTo), Broker: setting.Kind, Topic: setting.Text()}
			ends = append(ends, n.expand(s, message, setting.At())...)
		}
	}
	return ends
}

func actionOf(sends bool) trace.Action {
	if sends {
		return trace.Publish
	}
	return trace.Subscribe
}

// documentedEnds returns what a service's own AsyncAPI files say. One that names another service is a copy.
func documentedEnds(d *directory.Directory, s *directory.Service) (ends []*end, files []string) {
	for _, contract := range s.Unit.Contracts {
		if contract.Kind != signal.AsyncAPI {
			continue
		}
		if named := d.Named(s, contract.Title).Services; len(named) > 0 && !slices.Contains(named, s) {
			continue
		}
		files = append(files, contract.File)
		for _, channel := range contract.Channels {
			e := &end{service: s, action: actionOf(channel.Sends), broker: channel.Broker, shown: withWildcards(channel.Topic)}
			e.topic, e.environment = keyOf(e.shown)
			e.at = s.Cite(trace.Place{File: contract.File, Line: channel.Line})
			ends = append(ends, e)
		}
	}
	return ends, files
}

// mostEnds bounds the combinations of one message's names.
const mostEnds = 1000

// expand gives an end for each value of a message's names. Past the bound, one nameless end stands for the rest.
func (n namer) expand(s *directory.Service, m trace.Message, at string) (ends []*end) {
	base := end{service: s, action: m.Action, broker: m.Broker, guess: m.Guess, waits: m.Waits, filter: m.Filter, at: at}
	base.labels, base.group = n.labelsOf(m), n.names(m.Group)[0].text
	if m.Regexp {
		return n.byRegexp(base, m.Topic, "^(?:%s)$")
	}
	if m.Broker == "kafka" && m.Action == trace.Subscribe && n.isRegexp(m.Topic) {
		return n.byRegexp(base, m.Topic, "%s")
	}
	if m.Broker == signal.EventBridge && m.Action == trace.Publish && len(m.Exchange) == 0 {
		m.Exchange = signal.Plain("default")
	}
	topics, exchanges, queues := n.names(m.Topic), n.names(m.Exchange), n.names(m.Queue)
	// The name of a task's module may start at any of its folders.
	for rest := topics[0].text; m.Broker == taskBroker && m.Guess && strings.Count(rest, ".") > 1; {
		_, rest, _ = strings.Cut(rest, ".")
		topics = append(topics, name{text: rest})
	}
	for _, topic := range topics {
		for _, exchange := range exchanges {
			for _, queue := range queues {
				e := base
				if ends = append(ends, &e); len(ends) > mostEnds {
					return ends
				}
				e.setNames(topic, exchange, queue)
				e.anyKey = len(m.Topic) > 0 && e.topic == ""
			}
		}
	}
	return ends
}

func (e *end) setNames(topic, exchange, queue name) {
	if e.broker == classBroker {
		topic.text = words.Last(topic.text, ".:\\")
	}
	e.topic, e.exchange, e.queue = key(topic.text), key(exchange.text), key(queue.text)
	e.shown = cmp.Or(topic.text, queue.text, exchange.text)
	e.pattern, e.missing = cmp.Or(topic.pattern, queue.pattern), cmp.Or(topic.missing, queue.missing)
	if e.written = cmp.Or(topic.written, queue.written); e.broker == signal.EventBridge {
		e.labels = e.labels.ofType(topic.text)
		e.shown = cmp.Or(topic.text, e.eventName())
	} else if topic.text+queue.text == "" {
		e.missing = cmp.Or(e.missing, exchange.missing)
	}
	_, e.environment = keyOf(e.shown)
	e.trail = slices.Concat(topic.trail, exchange.trail, queue.trail)
	e.configured = len(e.trail) > 0 || strings.HasPrefix(e.name(), "$")
}

// isRegexp says whether a Kafka topic has characters that no topic may have, as some clients take an expression in a topic's place.
func (n namer) isRegexp(text signal.Text) bool {
	return len(text) > 0 && strings.ContainsAny(n.resolver.Peek(text)[0].Text, `^\*(`)
}

// byRegexp gives the ends of a subscription to all the topics that fit an expression, anchored as format says. It is shown with wildcards.
func (n namer) byRegexp(base end, text signal.Text, format string) (ends []*end) {
	for _, value := range n.resolver.Resolve(text) {
		e := base
		ends = append(ends, &e)
		if strings.Contains(value.Text, "${") || slices.ContainsFunc(text, func(part signal.Part) bool { return part.Kind == signal.Hole }) {
			e.missing = lastVariable(value)
		} else if compiled, err := regexp.Compile(fmt.Sprintf(format, value.Text)); err == nil {
			e.regexp, e.trail = compiled, value.Trail()
			e.shown = strings.NewReplacer(`\.`, ".", `\-`, "-", ".*", "*", ".+", "*", "^", "", "$", "").Replace(value.Text)
			e.topic = e.shown
		}
	}
	return ends
}
