package trace

import (
	"slices"

	"estate/stacks/signal"
)

// delegation passes some members of a class, or with no names all that it lacks, on to another object.
type delegation struct {
	names []string
	to    thunk
}

func (s *service) noteDelegation(x fact) {
	if c := x.scope().owner(); c != nil {
		c.delegations = append(c.delegations, delegation{s.newRun(nil).literals(x, "names"), x.slot("to")})
	}
}

func (c *class) passesOn(name string) bool {
	return slices.ContainsFunc(c.delegations, func(d delegation) bool { return slices.Contains(d.names, name) })
}

// delegated finds a member that an object passes on.
func (r *run) delegated(object *value, name string) (values, bool) {
	for _, c := range object.class.lineage() {
		for _, d := range c.delegations {
			to := thunk{d.to.f, d.to.node, &frame{self: object}}
			if d.names != nil && !slices.Contains(d.names, name) || r.isActive(to) {
				continue
			}
			r.active = append(r.active, to)
			found := r.members(r.eval(to), name)
			if r.active = r.active[:len(r.active)-1]; d.names != nil || found.hasKind(isFunction) {
				return found, true
			}
		}
	}
	return nil, false
}

// notePick links code that takes a method by a name in a variable to the methods that it may be.
// If the name is not known, that is each one whose name the service's own code writes out.
func (s *service) notePick(x fact) {
	s.countsDead = true
	defer func() { s.countsDead = false }()
	s.solveFact(x, func(r *run) *opening {
		objects, names := r.forced(x.slot("from")), r.optional(x.slot("name"))
		if !objects.hasKind(isInstance) && !objects.hasKind(isClass) {
			return openingOf(objects)
		}
		if open := firstOpening(names); open != nil {
			return open
		}
		for _, object := range objects {
			if object.class != nil {
				s.linkPicked(x, object.class, names)
			}
		}
		return nil
	})
}

func (s *service) linkPicked(x fact, c *class, names []text) {
	isUnknown := slices.ContainsFunc(names, func(name text) bool { return !name.isLiteral() })
	for _, ancestor := range c.lineage() {
		for _, method := range ancestor.methods() {
			l := link{at: x.place(), calls: true, on: c}
			switch {
			case slices.ContainsFunc(names, literal(method.name()).same):
			case isUnknown && s.spells(method.name()):
				l.how = guessed
			default:
				continue
			}
			for _, l.from = range x.f.symbolsOf(x.Scope, x.Node) {
				s.addLink(method.symbol(), l)
			}
		}
	}
}

// spells says whether the service's own code has a word as a literal.
func (s *service) spells(word string) bool {
	if s.spelled == nil {
		s.spelled = map[string]bool{}
		for _, f := range s.files {
			for _, node := range f.Nodes {
				if node.Op == signal.OpText && f.lender == nil {
					s.spelled[f.Strings[node.Name]] = true
				}
			}
		}
	}
	return s.spelled[word]
}
