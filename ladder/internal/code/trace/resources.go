package trace

import (
	"cmp"
	"slices"
	"strconv"

	"estate/stacks/signal"
)

func (s *service) store(x fact) {
	s.solveFact(x, func(r *run) *opening {
		addresses, port, database := r.optional(x.slot("address")), r.optional(x.slot("port"))[0], r.optional(x.slot("database"))[0]
		resource := r.optional(x.slot("resource"))
		if open := cmp.Or(firstOpening(addresses), firstOpening(resource)); open != nil {
			return open
		}
		// A bucket or a table is known by its name alone, which a wrapper is handed.
		if open := database.opening(); open != nil && !x.has("address") {
			return open
		}
		for _, address := range addresses {
			store := Store{Kind: r.word(x, "kind"), Address: known(address), Port: known(port),
				Database: known(database), Resource: resource[0].letters(), At: x.place()}
			if s.first("store", x.f.path, strconv.Itoa(int(x.Line)), store.Kind, store.Address.String(), store.Database.String(), store.Resource) {
				s.found.Stores = append(s.found.Stores, store)
			}
		}
		return nil
	})
}

func known(t text) signal.Text {
	if t.isBlank() {
		return nil
	}
	return t.export()
}

func (s *service) resource(x fact) {
	r := s.newRun(nil)
	resource := Resource{Name: r.word(x, "name"), Project: r.word(x, "project"), Kind: r.word(x, "kind"), At: x.place()}
	if parents := r.resourcesIn(x.slot("parent")); len(parents) > 0 {
		resource.Parent, resource.Kind = parents[0].Name, cmp.Or(resource.Kind, parents[0].Kind)
	}
	if made := r.eval(x.slot("value")); resource.Name != "" && len(made) > 0 {
		s.resources[made[0].made] = len(s.found.Resources)
		s.found.Resources = append(s.found.Resources, resource)
	}
}

func (r *run) resourcesIn(t thunk) (found []*Resource) {
	for _, v := range r.eval(t) {
		if at, ok := r.resources[v.made]; ok && v.kind == isHandle {
			found = append(found, &r.found.Resources[at])
		}
	}
	return found
}

func (s *service) reference(x fact) {
	r := s.newRun(nil)
	variable, targets := r.word(x, "variable"), r.resourcesIn(x.slot("to"))
	for _, from := range r.resourcesIn(x.slot("from")) {
		for _, to := range targets {
			if variable == "" {
				from.Uses = append(from.Uses, to.Name)
			} else {
				from.Env = append(from.Env, Assignment{variable, signal.Plain("http://" + to.Name), x.place()})
			}
		}
		if variable != "" && targets == nil {
			from.Env = append(from.Env, Assignment{variable, known(r.text(x.slot("to"))[0]), x.place()})
		}
	}
}

// knownTexts returns what is known of a slot, with no caller's help.
func (s *service) knownTexts(x fact, slot string) []text {
	r := s.newRun(nil)
	if met, _ := r.meets(x); !met {
		return nil
	}
	return slices.DeleteFunc(r.optional(x.slot(slot)), text.isBlank)
}

func (s *service) listen(x fact) {
	for _, address := range s.knownTexts(x, "address") {
		s.found.Listens = append(s.found.Listens, Listen{address.export(), x.place()})
	}
}

func (s *service) name(x fact) {
	for _, name := range s.knownTexts(x, "value") {
		if name.isLiteral() {
			s.found.Names = append(s.found.Names, Name{name.letters(), x.place()})
		}
	}
}

func (s *service) serves(x fact) {
	for _, file := range s.knownTexts(x, "file") {
		s.found.Serves = append(s.found.Serves, Served{File: file.letters(), Prefix: s.newRun(nil).word(x, "prefix"), At: x.place()})
	}
}

func (s *service) hands(x fact) {
	field := s.newRun(nil).word(x, "name")
	for _, url := range requestURLs(s.knownTexts(x, "url")) {
		if url.namesHost() && url.hasPath() {
			s.found.Handed = append(s.found.Handed, Assignment{field, url.export(), x.place()})
		}
	}
}

func (s *service) link(x fact) {
	for _, url := range s.knownTexts(x, "url") {
		for _, p := range url {
			s.linked[p.name] = s.linked[p.name] || p.isVariable()
		}
	}
}

func (s *service) read(x fact) {
	for _, t := range s.knownTexts(x, "value") {
		for _, p := range t {
			if p.isVariable() && s.first("read", p.name) {
				link := s.linked[p.name] || signal.SenseOf(p.name)&signal.SenseLink != 0
				s.found.Reads = append(s.found.Reads, Read{text{p}.export()[0], link, x.place()})
			}
		}
	}
}
