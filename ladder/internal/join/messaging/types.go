package messaging

import (
	"slices"
	"strings"

	"estate/ladder/internal/code/trace"
	"estate/ladder/internal/place/directory"
)

// eventTypes knows the classes of the events that share a topic.
type eventTypes struct {
	// sent holds the classes that a line publishes, and handlers those that each service has a handler for.
	sent     map[string][]string
	handlers map[handler]bool
}

type handler struct {
	service *directory.Service
	class   string
}

func typesOf(byService [][]*end) eventTypes {
	all := eventTypes{map[string][]string{}, map[handler]bool{}}
	for _, e := range slices.Concat(byService...) {
		if e.broker == classBroker && e.action == trace.Subscribe {
			all.handlers[handler{e.service, e.topic}] = true
		} else if e.broker == classBroker && !slices.Contains(all.sent[e.at], e.topic) {
			all.sent[e.at] = append(all.sent[e.at], e.topic)
		}
	}
	return all
}

// of is equal for the publishers that send the same classes.
func (all eventTypes) of(publisher *end) string { return strings.Join(all.sent[publisher.at], " ") }

// handled keeps, for a service that picks some events of a topic by their class, only those and the ones whose class is not known.
func (all eventTypes) handled(subscriber *end, deliveries []delivery) []delivery {
	handles := func(d delivery) bool {
		return slices.ContainsFunc(all.sent[d.from.at], func(class string) bool { return all.handlers[handler{subscriber.service, class}] })
	}
	if !slices.ContainsFunc(deliveries, handles) {
		return deliveries
	}
	return slices.DeleteFunc(deliveries, func(d delivery) bool { return len(all.sent[d.from.at]) > 0 && !handles(d) })
}
