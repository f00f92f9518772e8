package trace

import (
	"slices"
	"strings"
)

// definition is a value for the placeholder [name]: on a router, within a scope or, with neither, everywhere.
type definition struct {
	on   holder
	name string
}

// deepestPlaceholder bounds placeholders that are defined by others.
const deepestPlaceholder = 4

func (s *service) noteDefinition(x fact) {
	r := s.newRun(nil)
	key := definition{name: r.word(x, "name")}
	s.routing.marksControllers = s.routing.marksControllers || key.name == "serves"
	if !x.has("everywhere") {
		key.on = scopeHolder(x.scope())
	}
	if x.has("child") {
		children := r.whole(x.slot("child"))
		if len(children) == 0 || !isHolder(children[0]) {
			return
		}
		key.on, _ = holderOf(children[0])
		key.on = key.on.everyOrder()
	}
	if s.routing.definitions == nil {
		s.routing.definitions = map[definition][]text{}
	}
	if known := s.routing.definitions[key]; (known == nil || x.has("adds")) && x.has("value") {
		s.routing.definitions[key] = append(known, r.optional(x.slot("value"))...)
	}
}

// definedOn returns the values that a name is given on just this holder.
func (s *service) definedOn(h holder, name string) ([]text, bool) {
	all, ok := s.routing.definitions[definition{h.everyOrder(), name}]
	return all, ok
}

// inherited returns the nearest definition of a name on a class or its ancestors.
func (s *service) inherited(c *class, name string) ([]text, bool) {
	for _, ancestor := range c.lineage() {
		if all, ok := s.definedOn(scopeHolder(ancestor.parts[0]), name); ok {
			return all, true
		}
	}
	return nil, false
}

// defined returns the nearest definition of a name. The class that serves a route, if given, stands in for the one around it.
func (s *service) defined(from holder, by *class, name string) ([]text, bool) {
	if all, ok := s.definedOn(from, name); ok && from.node != 0 {
		return all, true
	}
	for scope := from.scopeRef; ; scope = scope.parent() {
		all, ok := s.definedOn(scopeHolder(scope), name)
		if c := scope.f.classes[scope.id]; c != nil && by != nil && by.descendsFrom(c) {
			all, ok = s.inherited(by, name)
		}
		if ok {
			return all, true
		}
		if scope.id == 0 {
			return s.definedOn(holder{}, name)
		}
	}
}

// filled puts its definition in the place of each [name], or of the first name in [a|b] that has one.
// It also says whether each had a value that is not empty.
func (s *service) filled(t text, from holder, by *class, depth int) (all []text, whole bool) {
	all, whole = []text{t}, true
	for rest, found := t.letters(), depth < deepestPlaceholder; found; {
		var names string
		_, rest, _ = strings.Cut(rest, "[")
		if names, rest, found = strings.Cut(rest, "]"); !found {
			break
		}
		var with []text
		for name := range strings.SplitSeq(strings.ToLower(names), "|") {
			given, ok := s.defined(from, by, name)
			for _, value := range given {
				inner, _ := s.filled(value, from, by, depth+1)
				with = append(with, inner...)
			}
			if ok {
				break
			}
		}
		whole = whole && with != nil && !slices.ContainsFunc(with, text.isBlank)
		if with != nil {
			all = combine(all, with, func(t, with text) text { return t.replace("["+names+"]", with) })
		}
	}
	return all, whole
}

func (s *service) allFilled(texts []text, from holder) (all []text) {
	for _, t := range texts {
		filled, _ := s.filled(t, from, nil, 0)
		all = append(all, filled...)
	}
	return all
}
