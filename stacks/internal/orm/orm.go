// Package orm reads what a parsed source file says of tables: by the SQL in its texts, and by the table and column facts of the profiles.
package orm

import (
	"cmp"
	"regexp"
	"slices"

	"estate/stacks/internal/rules"
	"estate/stacks/internal/sql"
	"estate/stacks/internal/syntax"
	"estate/stacks/signal"
)

// File is a file that has just been parsed.
type File struct {
	*rules.Matcher
	Path string
	// Line gives the line of an offset, and Words is asked only if the file has something to do with tables.
	Line  func(offset int32) int32
	Words func() *signal.TableWords
}

type fact struct {
	rules.Fact
	do string
	// within is the table fact that a column fact lies in.
	within *fact
	// table is the name of a table fact's, and model its place among the models, counted from 1.
	table string
	model int
}

type reader struct {
	*rules.Matcher
	lineAt func(int32) int32
	words  func() *signal.TableWords
	out    *signal.Tables
	facts  []*fact
	// stepLines has the line by which each step is ordered.
	stepLines []int

	// The rest are made when they are first needed.
	joined map[syntax.ID]bool
	bound  map[int32]syntax.ID
	undone []bool
	// next has the call that is made on each call, keys the name that each is bound to, and described the calls that are columns.
	next      map[syntax.ID]syntax.ID
	keys      map[syntax.ID]string
	described map[syntax.ID]bool
	models    map[string]int
	members   map[int32][]syntax.Binding
}

// Read takes the table and column facts out of a file's, and returns what it says of tables, or nil.
// isMigration says that nothing else in the file is of interest.
func Read(f File) (tables *signal.Tables, isMigration bool) {
	r := &reader{Matcher: f.Matcher, lineAt: f.Line, words: f.Words, out: &signal.Tables{}}
	r.Facts = slices.DeleteFunc(r.Facts, func(found rules.Fact) bool {
		isOurs := found.Kind == signal.FactTable || found.Kind == signal.FactColumn
		if isOurs {
			one := &fact{Fact: found}
			if one.do = r.text(one, "do"); one.Kind == signal.FactTable && r.Nodes[one.Node].Op != signal.OpCall {
				one.Node = 0
			}
			r.facts, isMigration = append(r.facts, one), isMigration || one.do == "migration"
		}
		return isOurs
	})
	r.statements()
	if !isMigration && len(r.facts) == 0 {
		sql.KeepTables(r.out, f.Path)
		r.stepLines = nil
	}
	if written := len(r.out.Steps); len(r.facts) > 0 {
		r.readFacts()
		r.orderSteps()
		isSeries := isMigration || r.out.Revision != "" || len(r.out.Steps) > written && sql.IsMigration(f.Path)
		if isSeries {
			r.out.Models, r.out.Queries = nil, nil
		}
	}
	if len(r.out.Steps) > 0 && sql.IsMigration(f.Path) {
		r.out.Queries = nil
	}
	if r.out.IsEmpty() {
		return nil, isMigration
	}
	return r.out, isMigration
}

func (r *reader) line(offset int32) int { return int(r.lineAt(offset)) }

// orderSteps puts the steps that SQL gives among those of facts.
func (r *reader) orderSteps() {
	order := make([]int, len(r.out.Steps))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(r.stepLines[a], r.stepLines[b]) })
	steps := slices.Clone(r.out.Steps)
	for i, from := range order {
		r.out.Steps[i] = steps[from]
	}
}

func (r *reader) slot(f *fact, name string) syntax.ID {
	for _, s := range f.Slots {
		if r.Words[s.Name].Text == name {
			return s.Node
		}
	}
	return 0
}

// spelled returns the literal that a node is, even if it is put together.
func (r *reader) spelled(id syntax.ID) (text string) {
	if id == 0 {
		return ""
	}
	if node := r.Nodes[r.Seen(id)]; node.Op == signal.OpDefault {
		return r.spelled(r.Args[node.Args.First].Node)
	} else if args := r.ArgsOf(node.Args); node.Op == signal.OpEdit {
		written, _ := r.Literal(args[1].Node)
		if pattern, err := regexp.Compile(written); err == nil {
			return pattern.ReplaceAllString(r.spelled(args[0].Node), r.spelled(args[2].Node))
		}
	}
	for _, part := range r.parts(nil, id, 0) {
		text += part.Text
	}
	return text
}

func (r *reader) text(f *fact, slot string) string { return r.name(r.slot(f, slot)) }

// name returns the literal that a node is, if that is fit to keep as a name.
func (r *reader) name(id syntax.ID) string { return sql.Kept(r.spelled(id)) }

// names is name for a node that may be a list, or a list of lists.
func (r *reader) names(id syntax.ID) (names []string) {
	for _, item := range r.items(id) {
		for _, inner := range r.items(item) {
			if name := r.name(inner); name != "" {
				names = append(names, name)
			}
		}
	}
	return names
}

func (r *reader) items(id syntax.ID) (items []syntax.ID) {
	node := r.Nodes[r.Seen(id)]
	if node.Op != signal.OpList && node.Op != signal.OpEither {
		return []syntax.ID{id}
	}
	for _, arg := range r.ArgsOf(node.Args) {
		items = append(items, arg.Node)
	}
	return items
}

// called returns what the code calls a value: its literal, or the last name in it.
func (r *reader) called(id syntax.ID) string {
	if text, isLiteral := r.Literal(id); isLiteral {
		return text
	}
	switch node := r.Nodes[id]; node.Op {
	case signal.OpCall, signal.OpTyped:
		return r.called(node.X)
	case signal.OpScope:
		// A function that picks a member stands for that.
		if scope := r.Scopes[node.X]; scope.Kind == signal.ScopeFunction && r.Nodes[scope.Result].Op != signal.OpScope {
			return r.called(scope.Result)
		}
		return r.Words[r.Scopes[node.X].Name].Text
	default:
		return r.Words[node.Word].Text
	}
}

func (r *reader) answer(id syntax.ID) signal.Answer {
	switch r.called(id) {
	case "yes", "true", "True", "TRUE":
		return signal.Yes
	case "no", "false", "False", "FALSE":
		return signal.No
	}
	return signal.NotGiven
}

// written returns a node as it stands in the text, whatever a rule made of it.
func (r *reader) written(id syntax.ID) syntax.ID {
	for r.Nodes[id].Op == syntax.OpLocal || r.Nodes[id].Op == signal.OpTyped {
		if r.Nodes[id].Op == syntax.OpLocal {
			id = r.Nodes[id].Peek
		} else {
			id = r.Nodes[id].X
		}
	}
	return id
}

// receiver returns the call that a call is made on, or 0.
func (r *reader) receiver(call syntax.ID) syntax.ID {
	if callee := r.Nodes[r.Nodes[call].X]; r.Nodes[call].Op == signal.OpCall && callee.Op == signal.OpMember {
		if on := r.written(callee.X); r.Nodes[on].Op == signal.OpCall && on < call {
			return on
		}
	}
	return 0
}

// longestChain bounds the calls that are followed from one fact.
const longestChain = 64

// chain returns a call, and those made on its result in turn.
func (r *reader) chain(call syntax.ID) (calls []syntax.ID) {
	for ; call != 0 && len(calls) < longestChain; call = r.next[call] {
		calls = append(calls, call)
	}
	return calls
}

// link fills in the tables by which calls are found from each other.
func (r *reader) link() {
	r.next, r.keys, r.described = map[syntax.ID]syntax.ID{}, map[syntax.ID]string{}, map[syntax.ID]bool{}
	r.models, r.members = map[string]int{}, map[int32][]syntax.Binding{}
	for _, site := range r.Sites {
		if on := r.receiver(site.Node); on != 0 && r.next[on] == 0 {
			r.next[on] = site.Node
		}
	}
	for _, b := range r.Bindings {
		r.members[b.Scope] = append(r.members[b.Scope], b)
		r.keys[r.written(b.Node)] = r.Words[b.Name].Text
	}
	for _, node := range r.Nodes {
		args := r.ArgsOf(node.Args)
		if node.Op == signal.OpList && len(args) == 2 && r.Nodes[args[0].Node].Op == signal.OpText {
			r.keys[r.written(args[1].Node)] = r.Texts[r.Nodes[args[0].Node].Text]
		}
		for _, arg := range args {
			if arg.Name > 0 && (node.Op == signal.OpObject || node.New) {
				r.keys[r.written(arg.Node)] = r.Words[arg.Name].Text
			}
		}
	}
}

// nest gives each column fact the table fact whose call holds it, or that it is made on.
func (r *reader) nest() {
	byNode := map[syntax.ID]*fact{}
	var loose []*fact
	for _, f := range r.facts {
		switch {
		case f.Node == 0:
		case r.isPart(f):
			r.described[f.Node] = true
			for on, steps := f.Node, 0; on != 0 && f.within == nil && steps < longestChain; on, steps = r.receiver(on), steps+1 {
				f.within = byNode[on]
			}
			if f.within == nil {
				loose = append(loose, f)
			}
		case f.do != "undo" && f.do != "query":
			f.within = byNode[r.receiver(f.Node)]
			// A call is finished after all within it, and its nodes follow that of what it calls.
			for byNode[f.Node] = f; len(loose) > 0 && loose[len(loose)-1].Node > r.Nodes[f.Node].X; loose = loose[:len(loose)-1] {
				loose[len(loose)-1].within = f
			}
		}
	}
}

func (r *reader) readFacts() {
	r.link()
	r.nest()
	r.facts = slices.DeleteFunc(r.facts, func(f *fact) bool { return r.isUndone(f.Node) })
	for _, f := range r.facts {
		if !r.isPart(f) {
			r.table(f)
		} else if r.isOfTypeAround(f) {
			f.model = r.modelOf(f)
		}
	}
	for _, f := range r.facts {
		if f.Kind == signal.FactColumn {
			r.column(f)
		} else if at := cmp.Or(f.within, f).model; r.isPart(f) && at != 0 && r.text(f, "to") != "" {
			r.out.Models[at-1].Table, r.out.Models[at-1].Line = r.text(f, "to"), r.line(f.At)
		}
	}
}

// isOfTypeAround says whether a part that nothing else holds is declared in a type, or configures one.
func (r *reader) isOfTypeAround(f *fact) bool {
	isMember := f.Node == 0 || r.typeAround(f.Scope) == f.Scope
	return f.within == nil && r.slot(f, "table") == 0 && (isMember || r.slot(f, "field") != 0 || f.do == "name")
}

// isPart says whether a fact speaks of a table that another gives.
func (r *reader) isPart(f *fact) bool {
	return f.Kind == signal.FactColumn || f.do == "name" && r.slot(f, "name") == 0
}
