package trace

import (
	"slices"

	"estate/stacks/signal"
)

// Deprecation is the line that says that a route is going away. It is zero if none does.
type Deprecation struct {
	At Place
	// Sunset is the day on which it goes, as 2006-01-02, or empty.
	Sunset string
}

// deprecations files the marks by what they stand on.
type deprecations struct {
	// onRoute is by the line of a route, onCode by a function or type, and inHeader by the function that sets one.
	onRoute          map[Place]Deprecation
	onCode, inHeader map[scopeRef]Deprecation
}

// markDeprecated gives each route the mark on its own line, on its handler or that one's type, or in a header that its code sets.
func (s *service) markDeprecated() {
	if len(s.facts[signal.FactDeprecated]) == 0 {
		return
	}
	marks := deprecations{map[Place]Deprecation{}, map[scopeRef]Deprecation{}, map[scopeRef]Deprecation{}}
	for _, x := range s.facts[signal.FactDeprecated] {
		s.guarded(x.place(), func() { marks.add(x, Deprecation{x.place(), s.newRun(nil).word(x, "sunset")}) })
	}
	for i, route := range s.found.Routes {
		s.guarded(route.At, func() {
			o := s.origins[route.Origin]
			s.found.Routes[i].Deprecated = marks.of(o, s.newRun(o.assumed).handlersIn(o.code))
		})
	}
}

func (d deprecations) add(x fact, mark Deprecation) {
	if x.has("header") {
		if function := x.f.scopeAt(x.Line); function.isFunction() {
			d.inHeader[function] = d.inHeader[function].or(mark)
		}
		return
	}
	// A comment stands on the line after it, where another annotation may be.
	on, isRoute := x.scope(), false
	for i, other := range x.f.Facts {
		if other.Line == x.Line && other.Kind != signal.FactDeprecated {
			if isRoute = isRoute || other.Kind == signal.FactRoute; on.id == 0 && (fact{f: x.f, Fact: &x.f.Facts[i]}).isDeclared() {
				on.id = other.Scope
			}
		}
	}
	if on.id == 0 {
		on.id = int32(1 + slices.IndexFunc(x.f.Scopes[1:], func(scope signal.Scope) bool { return scope.Line == x.Line }))
	}
	// Of several routes on one handler, an option marks only its own.
	if isRoute {
		d.onRoute[x.place()] = d.onRoute[x.place()].or(mark)
	} else if on.id != 0 && (x.Scope == 0 || x.isDeclared()) {
		d.onCode[on] = d.onCode[on].or(mark)
	}
}

func (d deprecations) of(o origin, handlers []handler) Deprecation {
	mark := d.onRoute[o.fact.place()]
	for i, h := range handlers {
		mark = mark.or(d.inHeader[h.scopeRef])
		// A wrapper or middleware that is deprecated says nothing of the route.
		if o.fact.isDeclared() && h.scopeRef == o.fact.scope() || !o.fact.isDeclared() && i == len(handlers)-1 {
			mark = mark.or(d.onCode[h.scopeRef])
			for _, c := range []*class{h.on, h.owner()} {
				if c != nil {
					mark = mark.or(d.onCode[c.parts[0]])
				}
			}
		}
	}
	return mark
}

// or returns the one of two marks that says more.
func (d Deprecation) or(other Deprecation) Deprecation {
	if d.At.File == "" || d.Sunset == "" && other.Sunset != "" {
		return other
	}
	return d
}
