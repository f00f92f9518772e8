package trace

import (
	"slices"

	"estate/stacks/signal"
)

// provider is a value that a framework hands to whoever asks for its name or type.
type provider struct {
	name, typ string
	thunk
}

func (s *service) noteProvider(x fact) {
	r := s.newRun(nil)
	s.providers = append(s.providers, provider{r.word(x, "name"), r.word(x, "type"), x.slot("value")})
}

func (r *run) providedAs(name string) values {
	if at := slices.IndexFunc(r.providers, func(p provider) bool { return p.name == name }); at >= 0 {
		return r.once(r.providers[at].thunk)
	}
	if provided := r.provided(&value{}, name); provided != nil {
		return provided
	}
	return unknown(name)
}

func (r *run) provided(v *value, typ string) values {
	if v.open != nil || typ == "" {
		return nil
	}
	var ofType []provider
	for _, p := range r.providers {
		if p.name != "" && p.name == v.lastName() && (p.typ == typ || p.typ == "") {
			ofType = []provider{p}
			break
		}
		if p.typ == typ {
			ofType = append(ofType, p)
		}
	}
	if len(ofType) != 1 {
		return nil
	}
	provided := r.once(ofType[0].thunk)
	if len(provided) == 0 || provided[0].kind == isUnknown {
		return nil
	}
	return provided
}

func (s *service) isBuiltByHand(c *class) bool {
	return len(s.providers) > 0 && slices.ContainsFunc(s.usesOf(c.name), func(u use) bool { return u.how == called })
}

// wouldBeProvided says that a binding only declares a type, of the service's own or a library's, that some provider offers.
func (s *service) wouldBeProvided(t thunk) bool {
	node := &t.f.Nodes[t.node]
	return node.Op == signal.OpTyped && t.isDeclaration() && s.declaredClass(t, node) != nil &&
		slices.ContainsFunc(s.providers, func(p provider) bool { return p.typ == t.f.Strings[node.Name] })
}
