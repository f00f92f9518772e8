package usage

import (
	"cmp"
	"slices"
	"strings"

	"estate/ladder/graph"
	"estate/ladder/internal/code/trace"
	"estate/stacks/signal"
)

// Names are those that a service's own code and templates read from anything at all. They tell who may read a value that escapes.
type Names struct {
	Files []string
	// Sorted is by Key.
	Sorted []Name
}

// Name is the first place where a name is read.
type Name struct {
	Key        string
	File, Line int32
}

// Find returns where a field's name is read, however it is spelled.
func (n Names) Find(name string) (trace.Place, bool) {
	at, found := slices.BinarySearchFunc(n.Sorted, graph.Loose(name), func(n Name, key string) int { return cmp.Compare(n.Key, key) })
	if !found {
		return trace.Place{}, false
	}
	return trace.Place{File: n.Files[n.Sorted[at].File], Line: int(n.Sorted[at].Line)}, true
}

func (r *reader) names() (all Names) {
	known := map[string]bool{}
	note := func(name, file string, line int32) {
		if known[name] || !isWireName(name) {
			return
		}
		field, _ := gotten(name)
		key := graph.Loose(field)
		if isNew := !known[" "+key]; isNew {
			if len(all.Files) == 0 || all.Files[len(all.Files)-1] != file {
				all.Files = append(all.Files, file)
			}
			all.Sorted = append(all.Sorted, Name{key, int32(len(all.Files) - 1), max(line, 1)})
		}
		known[name], known[" "+key] = true, true
	}
	for _, f := range r.program.Files() {
		if !f.IsLent() && !f.Generated {
			r.eachRead(f, func(name string, line int32) {
				if note(name, f.Path(), line); strings.HasPrefix(name, "is") {
					note("_"+name, f.Path(), line)
				}
			})
		}
	}
	for _, t := range r.templates {
		for _, read := range t.Reads {
			for step := range strings.SplitSeq(read.Path, ".") {
				note(strings.TrimSuffix(step, "()"), t.path, int32(read.Line))
			}
		}
	}
	slices.SortFunc(all.Sorted, func(a, b Name) int { return cmp.Compare(a.Key, b.Key) })
	return all
}

// eachRead visits a file's members, and the literals that it may use as keys. A method that takes arguments is no field.
func (r *reader) eachRead(f *trace.File, note func(name string, line int32)) {
	for id, node := range f.Nodes {
		switch node.Op {
		case signal.OpMember:
			next := f.Nodes[min(id+1, len(f.Nodes)-1)]
			if next.Op != signal.OpCall || next.X != int32(id) || next.Args.Count == 0 {
				note(f.Strings[node.Name], node.Line)
			}
		case signal.OpIndex, signal.OpCall:
			for _, arg := range f.ArgsOf(node.Args)[:min(node.Args.Count, 2)] {
				if key := f.Nodes[arg.Node]; key.Op == signal.OpText && arg.Name == 0 {
					note(f.Strings[key.Name], node.Line)
				}
			}
		default:
		}
	}
}

// setsAnywhere says whether the service's own code gives a member of that name a value: by key, by assignment, or by a call.
func (r *reader) setsAnywhere(member string) bool { return r.namesSet()[graph.Loose(member)] }

func (r *reader) namesSet() map[string]bool {
	if r.setNames == nil {
		r.setNames = map[string]bool{}
		for _, f := range r.program.Files() {
			if !f.IsLent() {
				r.noteSet(f)
			}
		}
	}
	return r.setNames
}

func (r *reader) noteSet(f *trace.File) {
	isSet := make([]bool, len(f.Strings))
	for _, arg := range f.Args {
		isSet[arg.Name] = isSet[arg.Name] || arg.Line != 0
	}
	for _, b := range f.Bindings {
		op := bare(trace.Expr{File: f, Node: b.Node}).At().Op
		isSet[b.Name] = isSet[b.Name] || b.On != 0 || op == signal.OpMember || op == signal.OpCall
	}
	for _, site := range f.Sites {
		if node := f.Nodes[site.Node]; node.Args.Count == 1 && f.Nodes[node.X].Op == signal.OpMember {
			isSet[f.Nodes[node.X].Name] = true
		}
	}
	for name, set := range isSet {
		if set {
			field, _ := afterPrefix(f.Strings[name], "set", "with")
			r.setNames[graph.Loose(field)] = true
		}
	}
}
