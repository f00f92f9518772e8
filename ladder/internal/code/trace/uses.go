package trace

import (
	"path"
	"slices"

	"estate/stacks/signal"
)

// use is a place where code names something.
type use struct {
	// callSite's node is the call if the use is called, and else the name or member itself.
	callSite
	how useKind
	// call is the call that a receiver's use is part of.
	on int32
}

type useKind uint8

const (
	called   useKind = iota
	received         // a method is called on it
	indexed          // an entry is taken from it
	mentioned
	declared // it is something's type
)

// uses files every use in the service under its last name, and under "" if it has none.
// What a name's uses mean is worked out when first asked for.
type uses struct {
	// all is in the order of the files. Few names are ever asked for, so each has only a chain through it until then.
	all      []chainedUse
	byName   map[string]*namedUses
	meanings map[string]*resolvedUses
	// renames gives the other names that imports and exports give to a name.
	renames map[string][]string
}

type chainedUse struct {
	signal.Site
	how useKind
	// file indexes the service's files, and previous the uses.
	on, file, previous int32
}

type namedUses struct {
	last, count int32
	listed      []use
}

// resolvedUses is in the order of a name's uses.
type resolvedUses struct {
	callees []callee
	// byTarget files their places under each function and class that they may mean, and byValue under each bound value.
	byTarget map[scopeRef][]int
	byValue  map[nodeRef][]int
	// unknown are the places of those that mean nothing known, and byReceiver files these by what they are made on.
	unknown    []int
	byReceiver map[string][]int
}

func (s *service) usesOf(name string) []use {
	if s.uses.byName == nil {
		most := 0
		for _, f := range s.files {
			most += 2*len(f.Sites) + len(f.Refs)
		}
		s.uses = uses{make([]chainedUse, 0, most), map[string]*namedUses{}, map[string]*resolvedUses{}, map[string][]string{}}
		for i, f := range s.files {
			s.uses.add(f, int32(i))
		}
	}
	named := s.uses.byName[name]
	if named == nil {
		return nil
	}
	if named.listed == nil {
		named.listed = make([]use, named.count)
		for i, at := named.count-1, named.last; i >= 0; i, at = i-1, s.uses.all[at].previous {
			u := s.uses.all[at]
			named.listed[i] = use{callSite{s.files[u.file], u.Site}, u.how, u.on}
		}
	}
	return named.listed
}

func (x *uses) add(f *file, index int32) {
	note := func(name string, site signal.Site, how useKind, on int32) {
		named := x.byName[name]
		if named == nil {
			named = &namedUses{}
			x.byName[name] = named
		}
		x.all = append(x.all, chainedUse{site, how, on, index, named.last})
		named.last, named.count = int32(len(x.all)-1), named.count+1
	}
	mention := func(at signal.Site, how useKind, on int32) {
		for op := f.Nodes[at.Node].Op; op == signal.OpTyped || op == signal.OpIndex; op = f.Nodes[at.Node].Op {
			if at.Node = f.Nodes[at.Node].X; op == signal.OpIndex {
				how = indexed
			}
		}
		switch node := f.Nodes[at.Node]; node.Op {
		case signal.OpName, signal.OpMember:
			note(f.Strings[node.Name], at, how, on)
		case signal.OpScope:
			note(f.Strings[f.Scopes[node.X].Name], at, how, on)
		default:
		}
	}
	for _, site := range f.Sites {
		call := &f.Nodes[site.Node]
		name, receiver := f.calleeName(call)
		note(name, site, called, 0)
		if receiver != 0 {
			mention(signal.Site{Node: receiver, Scope: site.Scope, Line: site.Line}, received, site.Node)
		} else if f.Nodes[call.X].Op == signal.OpIndex {
			mention(signal.Site{Node: call.X, Scope: site.Scope, Line: site.Line}, indexed, site.Node)
		}
	}
	for _, ref := range f.Refs {
		how := mentioned
		if ref.IsType {
			how = declared
		}
		mention(signal.Site{Node: ref.Node, Scope: ref.Scope, Line: ref.Line}, how, 0)
	}
	for _, b := range f.Bindings {
		if from, to := f.importedAs(b), f.Strings[b.Name]; from != "" && from != to && !slices.Contains(x.renames[from], to) {
			x.renames[from] = append(x.renames[from], to)
		}
	}
}

// importedAs returns the name that a binding's value has in the module that it is taken from.
func (f *file) importedAs(b signal.Binding) string {
	node := f.Nodes[b.Node]
	if node.Op == signal.OpMember && f.Nodes[node.X].Op == signal.OpModule {
		if f.Strings[node.Name] != signal.DefaultExport {
			return f.Strings[node.Name]
		}
		node = f.Nodes[node.X]
	}
	if node.Op != signal.OpModule || f.Shared {
		return ""
	}
	return wholeModule(f.Strings[node.Name])
}

// wholeModule is the name under which renames files what a module exports as a whole.
func wholeModule(module string) string { return "/" + path.Base(stem(module)) }

func (s *service) meaningsOf(name string) *resolvedUses {
	all := s.usesOf(name)
	if known := s.uses.meanings[name]; known != nil {
		return known
	}
	m := &resolvedUses{
		callees: make([]callee, len(all)), byTarget: map[scopeRef][]int{}, byValue: map[nodeRef][]int{}, byReceiver: map[string][]int{},
	}
	r := s.briefRun()
	for i, u := range all {
		*r = run{service: s, limit: stepsToName, watching: true, passed: r.passed[:0]}
		c := r.meaning(u)
		m.callees[i] = c
		file := func(under scopeRef) { m.byTarget[under] = append(m.byTarget[under], i) }
		if !slices.ContainsFunc(c.targets, func(v *value) bool { return v.kind != isUnknown }) {
			m.unknown, m.byReceiver[c.receiver()] = append(m.unknown, i), append(m.byReceiver[c.receiver()], i)
		}
		for _, value := range r.passed {
			m.byValue[value] = append(m.byValue[value], i)
		}
		for _, target := range c.targets {
			if target.kind == isFunction {
				file(target.at)
			}
			if target.class != nil {
				for _, ancestor := range target.class.lineage() {
					file(ancestor.parts[0])
				}
			}
		}
	}
	s.uses.meanings[name] = m
	return m
}

func (r *run) meaning(u use) callee {
	if u.how == called {
		return r.callee(u.thunk(), u.call())
	}
	return r.callee(u.thunk(), &signal.Node{Op: signal.OpCall, X: u.Node})
}

// receiver returns the node that a use is a member of, or 0.
func (u use) receiver() int32 {
	call := u.call()
	if u.how != called {
		call = &signal.Node{X: u.Node}
	}
	_, receiver := u.f.calleeName(call)
	return receiver
}

// namesOf returns the names by which a function or constructor may be called.
func (s *service) namesOf(scope scopeRef) []string {
	names := []string{"", scope.name()}
	if c := scope.owner(); c != nil && scope.builds() {
		names = append(names, "new", "Self")
		for _, sub := range c.family() {
			names = append(names, sub.name)
		}
	}
	return s.renamed(scope.f, slices.Concat(names, scope.aliases(), s.borrowedNames(scope)))
}

// aliases returns the names that a function or type is bound to, or passed under, in its own file.
func (s scopeRef) aliases() []string {
	aliases := s.f.aliasesByTarget()
	return slices.Concat(aliases[aliased{scope: s.id}], aliases[aliased{name: s.scope().Name}])
}

// renamed adds the names that other files import those of f under, and sorts them all.
func (s *service) renamed(f *file, names []string) []string {
	s.usesOf("")
	const mostNames = 200
	for i := 0; i < len(names) && len(names) < mostNames; i++ {
		others := s.uses.renames[names[i]]
		if names[i] == signal.DefaultExport {
			if others = s.uses.renames[wholeModule(f.path)]; f.Entry {
				others = slices.Concat(others, s.uses.renames[wholeModule(f.dir)], s.uses.renames[wholeModule(f.lender.name())])
			}
		}
		for _, other := range others {
			if !slices.Contains(names, other) {
				names = append(names, other)
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// aliased is a function that is written in place, named, or given by a call.
type aliased struct{ scope, name, call int32 }

func (f *file) aliasesByTarget() map[aliased][]string {
	if f.aliases != nil {
		return f.aliases
	}
	f.aliases = map[aliased][]string{}
	note := func(name, id int32) {
		var target aliased
		node := f.Nodes[id]
		if node.Op == signal.OpTyped || node.Op == signal.OpWith {
			node = f.Nodes[node.X]
		}
		switch node.Op {
		case signal.OpScope:
			target.scope = node.X
		case signal.OpName:
			target.name = node.Name
		case signal.OpCall:
			target.call = f.untyped(id)
		default:
		}
		if name != 0 && target != (aliased{}) && !slices.Contains(f.aliases[target], f.Strings[name]) {
			f.aliases[target] = append(f.aliases[target], f.Strings[name])
		}
	}
	for _, b := range f.Bindings {
		note(b.Name, b.Node)
	}
	for _, node := range f.Nodes {
		if node.Op == signal.OpObject || node.Op == signal.OpCall || node.Op == signal.OpWith {
			for _, arg := range f.ArgsOf(node.Args) {
				note(arg.Name, arg.Node)
			}
		}
	}
	return f.aliases
}
