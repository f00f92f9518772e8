package trace

import (
	"slices"
	"strings"

	"estate/stacks/signal"
)

// A file with this many functions that each make a request describes an API, and may well describe more than is used.
const fewestInCatalogue = 6

// unused marks the calls in wrappers that nothing names. Any function may be an entry point, so
// that is concluded only of generated code, of declared clients, and of a catalogue that is partly in use.
func (s *service) unused(all []foundCall) []bool {
	type tally struct{ functions, used int }
	tallies := map[*file]*tally{}
	var declared tally
	counted := map[scopeRef]bool{}
	for _, c := range all {
		if wrapper := c.scope.namedFunction(); !counted[wrapper] && wrapper.id != 0 {
			counted[wrapper] = true
			t := &declared
			if !c.declared {
				if tallies[wrapper.f] == nil {
					tallies[wrapper.f] = &tally{}
				}
				t = tallies[wrapper.f]
			}
			t.functions++
			t.used += rank(s.isMentioned(wrapper.name()))
		}
	}
	unused := make([]bool, len(all))
	for i, c := range all {
		wrapper := c.scope.namedFunction()
		switch t := tallies[wrapper.f]; {
		case wrapper.id == 0:
		case c.declared:
			unused[i] = (declared.used > 0 || declared.functions >= fewestInCatalogue) && (!s.isMentioned(wrapper.name()) || s.isUnusedClient(wrapper.owner()))
		case wrapper.f.Generated || t.functions >= fewestInCatalogue && t.used > 1:
			unused[i] = !s.isMentioned(wrapper.name()) && !s.isOperationMentioned(wrapper) && !s.isEntryPoint(wrapper)
		}
	}
	return unused
}

// isOperationMentioned says whether generated code is used by the name of its operation, where the
// function that makes the request has a longer one: addPen for addPenWithHttpInfo or NewAddPenRequest.
func (s *service) isOperationMentioned(function scopeRef) bool {
	if !function.f.Generated {
		return false
	}
	name := function.name()
	for _, around := range [...][2]string{{"", "Execute"}, {"", "Raw"}, {"", "WithHttpInfo"}, {"", "_with_http_info"}, {"_", "_serialize"}, {"New", "Request"}, {"New", "RequestWithBody"}} {
		rest, starts := strings.CutPrefix(name, around[0])
		if operation, ends := strings.CutSuffix(rest, around[1]); starts && ends && len(operation) >= signal.ShortestMention {
			return s.isMentioned(operation) || s.isMentioned(operation+"WithResponse")
		}
	}
	return false
}

func (s scopeRef) namedFunction() scopeRef {
	for s.id != 0 && (!s.isFunction() || s.scope().Name == 0 || s.scope().Kind == signal.ScopeConstructor) {
		s = s.parent()
	}
	return s
}

func (s *service) isUnusedClient(c *class) bool {
	return c != nil && len(c.subs) == 0 && signal.SenseOf(c.name)&signal.SenseClient != 0 && !s.isMentioned(c.name)
}

// isEntryPoint says whether a framework, not the code, would call a function.
func (s *service) isEntryPoint(function scopeRef) bool {
	if !function.f.Generated && !isNamedAsClient(stem(function.f.path)) && !isNamedAsClient(function.f.dir) {
		return true
	}
	for _, x := range function.f.Facts {
		if x.Scope == function.id && x.Kind != signal.FactCall && x.Kind != signal.FactRead {
			return true
		}
	}
	return false
}

func isNamedAsClient(path string) bool {
	return signal.SenseOf(signal.LastWord(path))&signal.SenseClient != 0
}

func (s *service) isMentioned(name string) bool {
	if s.mentions == nil {
		var written []signal.Mentions
		for _, f := range s.files {
			if !f.Generated {
				written = append(written, f.Mentions)
			}
		}
		s.mentions = unite(written)
	}
	_, found := slices.BinarySearch(s.mentions, signal.MentionOf(strings.ToLower(name)))
	return found || len(name) < signal.ShortestMention
}
