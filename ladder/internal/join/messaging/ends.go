package messaging

import (
	"slices"
	"strings"

	"estate/ladder/graph"
	"estate/ladder/internal/code/trace"
	"estate/ladder/internal/place/directory"
	"estate/ladder/internal/place/settings"
	"estate/ladder/internal/words"
	"estate/stacks/signal"
)

// Brokers that are no technology.
const (
	classBroker = "class"
	// taskBroker is that of a task, which is nearly always started by the service that defines it.
	taskBroker = "celery"
)

// end is one service's side of a topic, with its names resolved.
type end struct {
	service *directory.Service
	action  trace.Action
	broker  string
	// A name that only a variable with no value stands for is written "$VARIABLE".
	topic, exchange, queue string
	// anyKey says that a topic or routing key is given but could not be read.
	anyKey bool
	guess  bool
	// configured says that a setting gave one of the names.
	configured bool
	at         string
	trail      []graph.Step
	// repeats are the later publishers that this one stands for.
	repeats []*end
}

// name is what the map calls the topic.
func (e *end) name() string {
	for _, name := range []string{e.topic, e.queue, e.exchange} {
		if name != "" {
			return name
		}
	}
	return ""
}

// hasPlainKey says that the topic is given, and stands for nothing but its own words and wildcards.
func (e *end) hasPlainKey() bool { return e.topic != "" && e.topic[0] != '$' }

func endsOf(s *directory.Service, r *settings.Resolver) []*end {
	var ends []*end
	for _, part := range s.Parts {
		for _, message := range part.Unit.Findings.Messages {
			ends = append(ends, expand(r, end{service: s, action: message.Action, broker: message.Broker, guess: message.Guess, at: part.Cite(message.At)}, message)...)
		}
	}
	if len(s.Parts) == 0 {
		return nil
	}
	for _, setting := range r.WithRole(signal.PublishesTo, signal.SubscribesTo) {
		if !setting.Shared {
			base := end{service: s, action: actionOf(setting.Role == signal.PublishesTo), broker: setting.Kind, at: setting.At()}
			ends = append(ends, expand(r, base, trace.Message{Topic: setting.Text()})...)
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

// heldQueues returns the hosted queues that a service's own settings take from a variable with no value, and that no message was seen to use.
func heldQueues(s *directory.Service, r *settings.Resolver) []Queue {
	var held []Queue
	for _, setting := range r.Settings(func(s settings.Setting) bool {
		return !s.Shared && len(s.Value) == 1 && s.Value[0].Kind == signal.Variable
	}) {
		variable := setting.Value[0].Name
		if list := words.Split(variable); slices.Contains(list, "sqs") && slices.Contains(list, "queue") && words.Addresses.HasAny(list) && !isVague(variable) && !r.Used(variable) {
			if values := r.Peek(setting.Text()); len(values) == 1 && isOneVariable(values[0].Text) {
				held = append(held, Queue{Kind: "sqs", Name: "$" + variable, At: setting.At(), User: s, Unset: true, Held: true})
			}
		}
	}
	return held
}

// documentedEnds returns what a service's own AsyncAPI files say. One that names another service is a copy.
func documentedEnds(d *directory.Directory, s *directory.Service) (ends []*end, files []string) {
	for _, contract := range s.Unit.Contracts {
		named := d.Named(s, contract.Title).Services
		if contract.Kind != signal.AsyncAPI || len(named) > 0 && !slices.Contains(named, s) {
			continue
		}
		files = append(files, contract.File)
		for _, channel := range contract.Channels {
			at := s.Cite(trace.Place{File: contract.File, Line: channel.Line})
			ends = append(ends, &end{service: s, action: actionOf(channel.Sends), broker: channel.Broker, topic: withWildcards(channel.Topic), at: at})
		}
	}
	return ends, files
}

// maxEnds bounds the combinations of one message's names.
const maxEnds = 64

// expand gives an end for each value of a message's names.
func expand(r *settings.Resolver, base end, message trace.Message) []*end {
	var ends []*end
	for _, topic := range names(r, message.Topic) {
		for _, exchange := range names(r, message.Exchange) {
			for _, queue := range names(r, message.Queue) {
				e := base
				e.topic, e.exchange, e.queue = topic.text, exchange.text, queue.text
				e.anyKey = len(message.Topic) > 0 && e.topic == ""
				e.trail = slices.Concat(topic.trail, exchange.trail, queue.trail)
				e.configured = len(e.trail) > 0 || strings.HasPrefix(e.name(), "$")
				if e.broker == classBroker {
					e.topic = words.Last(e.topic, ".:\\")
				}
				if len(ends) < maxEnds {
					ends = append(ends, &e)
				}
			}
		}
	}
	return ends
}

type name struct {
	text  string
	trail []graph.Step
}

// names returns the values of a text, or one empty name when none can be read.
func names(r *settings.Resolver, text signal.Text) []name {
	if len(text) == 0 {
		return []name{{}}
	}
	var known, unset []name
	for _, value := range r.Resolve(text) {
		for item := range strings.SplitSeq(value.Text, ",") {
			switch item = shortName(strings.TrimSpace(item)); {
			case isOneVariable(item):
				if last := len(value.Sources) - 1; last >= 0 && !isVague(value.Sources[last].Name) {
					unset = append(unset, name{"$" + value.Sources[last].Name, value.Trail()})
				}
			case strings.Trim(withWildcards(item), "*.-_:/") != "" || item == "*":
				known = append(known, name{withWildcards(item), value.Trail()})
			}
		}
	}
	for _, found := range [][]name{known, unset} {
		if len(found) > 0 {
			return found
		}
	}
	return []name{{}}
}

func isOneVariable(text string) bool {
	return strings.HasPrefix(text, "${") && strings.IndexByte(text, '}') == len(text)-1
}

// isVague says whether a variable's name, like QUEUE_URL, could be that of any topic.
func isVague(variable string) bool {
	const plumbing words.Set = " aws sqs sns kafka rabbit rabbitmq amqp mq nats jms pubsub queue queues topic topics exchange subject channel routing key " +
		"name arn url id config properties spring app in out input output source destination target consumer producer default event events message messages dlq "
	return len(plumbing.Without(words.Split(variable))) == 0
}

// shortName returns the name in a queue's URL, an ARN or a resource path.
func shortName(name string) string {
	if strings.HasPrefix(name, "arn:") || strings.HasPrefix(name, "http") && strings.Contains(name, "://") || strings.HasPrefix(name, "projects/") || strings.HasPrefix(name, "${") && strings.Contains(name, "}/") {
		return words.Last(name, ":/")
	}
	for _, prefix := range []string{"queue://", "topic://", "queue:", "topic:", "exchange:"} {
		name = strings.TrimPrefix(name, prefix)
	}
	return name
}

// withWildcards writes each unknown part of a name as "*".
func withWildcards(name string) string {
	for {
		open, end := strings.IndexByte(name, '{'), strings.IndexByte(name, '}')
		if open < 0 || end < open {
			return name
		}
		name = strings.TrimSuffix(name[:open], "$") + "*" + name[end+1:]
	}
}

func isPattern(name string) bool { return strings.ContainsAny(name, "*#>+") }
