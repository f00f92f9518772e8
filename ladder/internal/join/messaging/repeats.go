package messaging

import (
	"slices"

	"estate/ladder/internal/code/trace"
	"estate/ladder/internal/place/directory"
)

// line is an end whichever service has it: all the users of a library have its lines.
type line struct {
	at, name string
	action   trace.Action
}

func (e *end) line() line { return line{e.at, e.name(), e.action} }

// holders are the services that have a line. Equal lists have one number.
type holders struct {
	ids    []int
	number int
}

func holdersOf(byService [][]*end) map[line]holders {
	type extension struct{ number, id int }
	all, numbers := map[line]holders{}, map[extension]int{}
	for id, ends := range byService {
		for _, e := range ends {
			if h := all[e.line()]; len(h.ids) == 0 || h.ids[len(h.ids)-1] != id {
				longer := extension{h.number, id}
				if numbers[longer] == 0 {
					numbers[longer] = len(numbers) + 1
				}
				all[e.line()] = holders{append(h.ids, id), numbers[longer]}
			}
		}
	}
	return all
}

// isOneLibrary says whether two services only have the same code for both ends, which says nothing of who uses which.
func (b *Bus) isOneLibrary(publisher, subscriber *end) bool {
	has := func(s *directory.Service, other *end) bool {
		_, found := slices.BinarySearch(b.holders[other.line()].ids, s.ID)
		return found
	}
	return publisher.service != subscriber.service && has(subscriber.service, publisher) && has(publisher.service, subscriber)
}

// reach is all that decides whom an end of one service reaches.
type reach struct {
	action                         trace.Action
	broker, topic, exchange, queue string
	labels                         string
	anyKey, guess, waits           bool
	holders                        int
}

// withoutRepeats returns the first of a service's publishers and bindings of each reach, so that many of one topic cost a subscriber as
// one does.
func (b *Bus) withoutRepeats(ends []*end) (distinct []*end) {
	firsts := map[reach]*end{}
	for _, e := range ends {
		key := reach{e.action, e.broker, e.topic + e.environment + e.written, e.exchange, e.queue,
			e.labels.String() + b.types.of(e), e.anyKey, e.guess, e.waits, b.holders[e.line()].number}
		switch first := firsts[key]; {
		case e.action == trace.Subscribe:
		case first == nil, len(e.filter) > 0:
			firsts[key], distinct = e, append(distinct, e)
		case e.action == trace.Publish:
			first.repeats = append(first.repeats, e)
		}
	}
	return distinct
}

type meeting struct {
	publisher *end
	service   *directory.Service
}

// unmetRepeats returns a publisher's repeats once for each service: a second subscriber there would add nothing to the map.
func (b *Bus) unmetRepeats(publisher *end, service *directory.Service) []*end {
	if len(publisher.repeats) == 0 || b.met[meeting{publisher, service}] {
		return nil
	}
	b.met[meeting{publisher, service}] = true
	return publisher.repeats
}
