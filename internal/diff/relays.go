package diff

import (
	"slices"

	"estate/internal/diff/rules"
	"estate/ladder/graph"
	"estate/ladder/route"
)

// A relay is a service that passes a body on whole. Its own users depend on fields that it never names.

// mostRelays is how many of them in a row are looked behind.
const mostRelays = 3

// hitReaders judges one who receives a shape and, if it lets the body escape, those who read the same names from it.
func (set *changeSet) hitReaders(s *site, delta *rules.Delta) {
	set.hit(s.onlyMaybe(), delta.Reading(s.Reads))
	set.behind(s, func(s *site) bool { return s.Reads != nil && len(s.Reads.Escapes) > 0 }, func(next *site, relay *graph.Service) {
		if next.Reads != nil {
			response := func(e *graph.Endpoint) *graph.Shape { return e.Response }
			set.hit(next, delta.Naming(undeclared(relay, next, next.Reads.Fields, response)))
		}
	})
}

// hitSenders judges one who sends a shape and, if not all that it sends is known, those who send it the same names.
func (set *changeSet) hitSenders(s *site, delta *rules.Delta) {
	set.hit(s.onlyMaybe(), delta.Sending(s.Sends))
	set.behind(s, func(s *site) bool { return s.Topic == "" && (s.Sends == nil || !s.Sends.Whole) },
		func(next *site, relay *graph.Service) {
			if (next.Sends == nil || !next.Sends.Whole) && isEntryOf(s, next) {
				set.hit(next, delta.Sending(nil))
			}
			if next.Sends != nil {
				request := func(e *graph.Endpoint) *graph.Shape { return e.Request }
				set.hit(next, delta.Naming(undeclared(relay, next, next.Sends.Fields, request)))
			}
		})
}

// isEntryOf says whether a call of a relay leads to the relay's own call.
func isEntryOf(relayed, next *site) bool {
	hasBody := !slices.Contains([]string{"GET", "HEAD"}, next.Method)
	return hasBody && slices.ContainsFunc(relayed.Entries, func(e graph.Entry) bool {
		return e.Path == next.Route && route.MethodsMatch(e.Method, next.Method)
	})
}

// behind visits the users of a service that relays at a site, and theirs if they relay too.
func (set *changeSet) behind(first *site, relays func(*site) bool, visit func(next *site, relay *graph.Service)) {
	if set.relays == nil {
		set.relays = map[string]bool{set.subject.Service: true}
	}
	level := []*site{first}
	for range mostRelays {
		var further []*site
		for _, s := range level {
			if set.relays[s.from] || !set.isAlive(s.from) || !relays(s) {
				continue
			}
			set.relays[s.from] = true
			for _, next := range set.inbound[s.from] {
				if next.to == s.from && !next.Forward && next.from != set.subject.Service {
					next = set.withReads(next)
					visit(next, set.services[s.from])
					further = append(further, next)
				}
			}
		}
		level = further
	}
}

// undeclared keeps the fields that a relay's endpoint is not known to have itself.
func undeclared(relay *graph.Service, s *site, uses []graph.FieldUse, part func(*graph.Endpoint) *graph.Shape) []graph.FieldUse {
	at := slices.IndexFunc(relay.Endpoints, func(e graph.Endpoint) bool { return e.Path == s.Route && takes(e.Method, s.Method) })
	if at < 0 {
		return uses
	}
	return slices.DeleteFunc(slices.Clone(uses), func(use graph.FieldUse) bool {
		found, _ := relay.Types.Find(part(&relay.Endpoints[at]), use.Path)
		return found.Field != nil
	})
}
