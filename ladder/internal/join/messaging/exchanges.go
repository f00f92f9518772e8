package messaging

import (
	"estate/ladder/internal/code/trace"
	"estate/ladder/internal/place/address"
	"estate/ladder/internal/place/directory"
	"estate/ladder/internal/words"
	"estate/ladder/route"
)

// Exchange says that two services use one topic, and so one broker.
type Exchange struct{ From, To Side }

// Side is a line at which a service uses a topic, on a kind of broker if that is known.
type Side struct {
	Service    *directory.Service
	Broker, At string
}

type brokerSide struct {
	service *directory.Service
	broker  string
}

func (b *Bus) addExchange(from, to *end) {
	if key := [2]brokerSide{{from.service, from.broker}, {to.service, to.broker}}; !b.exchanged[key] {
		b.exchanged[key] = true
		b.exchanges = append(b.exchanges, Exchange{Side{from.service, from.broker, from.at}, Side{to.service, to.broker, to.at}})
	}
}

// anyTopics holds the words of the topics that a template, or any team, would make for itself.
const anyTopics = plumbing + "env my test example sample demo hello world dead letter letters dlt dlx retry error errors failed " +
	"health check heartbeat log logs task tasks job jobs work worker request requests reply response v1 v2 "

// addFellows pairs the services that all send to a topic, or all read it, as its other end may lie outside the estate.
func (b *Bus) addFellows(ends []*end) {
	type topic struct{ broker, name, environment string }
	firsts := map[topic]*end{}
	for _, e := range ends {
		if e.guess || e.action == trace.Broadcast || !address.IsBroker(e.broker) || !e.hasPlainKey() || route.IsTopicPattern(e.topic) {
			continue
		}
		key := topic{e.broker, e.topic, e.environment}
		if first := firsts[key]; first != nil && first.service != e.service {
			b.addExchange(e, first)
		} else if first == nil && len(anyTopics.Without(words.Split(e.topic))) > 1 {
			firsts[key] = e
		}
	}
}

// Exchanges returns each once.
func (b *Bus) Exchanges() []Exchange { return b.exchanges }
