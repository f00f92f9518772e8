package orm

import (
	"strings"

	"estate/stacks/internal/sql"
	"estate/stacks/internal/syntax"
	"estate/stacks/secret"
	"estate/stacks/signal"
)

// mostParts bounds the pieces of one statement, since a variable may be used in it many times over.
const mostParts = 500

// statements reads the SQL in the file's texts, each with all that is joined to it.
func (r *reader) statements() {
	var found [][]sql.Part
	for id := syntax.ID(len(r.Nodes) - 1); id > 0; id-- {
		node := &r.Nodes[id]
		if node.Op != signal.OpText && node.Op != signal.OpConcat || !sql.LooksLike(r.opening(id)) || r.joined[id] || r.isUndone(id) {
			continue
		}
		if parts := r.parts(nil, id, 0); !sql.IsProse(parts) {
			found = append(found, parts)
		}
	}
	for i := range found {
		steps := len(r.out.Steps)
		sql.Read(r.out, found[len(found)-1-i]...)
		for range r.out.Steps[steps:] {
			r.stepLines = append(r.stepLines, found[len(found)-1-i][0].Line)
		}
	}
}

// opening returns the text with which a node starts.
func (r *reader) opening(id syntax.ID) string {
	for range mostParts {
		node := &r.Nodes[id]
		if node.Op != signal.OpConcat || node.Args.Count == 0 {
			return r.Texts[node.Text]
		}
		id = r.Seen(r.Args[node.Args.First].Node)
	}
	return ""
}

func (r *reader) parts(parts []sql.Part, id syntax.ID, depth int) []sql.Part {
	written := r.Nodes[id]
	id = r.constant(id)
	node := &r.Nodes[id]
	if r.joined == nil {
		r.joined = map[syntax.ID]bool{}
	}
	switch r.joined[id] = true; {
	case len(parts) > mostParts || depth > mostParts:
	case written.Word > 0 && secret.Named(r.Words[written.Word].Text) && !sql.LooksLike(r.opening(id)),
		node.Op != signal.OpText && node.Op != signal.OpConcat:
		parts = append(parts, sql.Part{Text: sql.Hole, Line: r.line(max(written.At, 1))})
	case node.Op == signal.OpText:
		parts = append(parts, sql.Part{Text: unescaped.Replace(r.Texts[node.Text]), Line: r.line(node.At)})
	default:
		for _, arg := range r.ArgsOf(node.Args) {
			parts = r.parts(parts, arg.Node, depth+1)
		}
	}
	return parts
}

var unescaped = strings.NewReplacer(`\"`, `"`, `\'`, `'`, `""`, `"`, "\\`", "`")

// constant returns what a node is, behind variables and the names that the file binds once.
func (r *reader) constant(id syntax.ID) syntax.ID {
	id = r.Seen(id)
	node := &r.Nodes[id]
	if node.Op != signal.OpName && (node.Op != signal.OpMember || !signal.IsShouted(r.Words[node.Word].Text)) {
		return id
	}
	if r.bound == nil {
		r.bound = map[int32]syntax.ID{}
		for _, b := range r.Bindings {
			if _, again := r.bound[b.Name]; again {
				r.bound[b.Name] = 0
			} else {
				r.bound[b.Name] = r.Seen(b.Node)
			}
		}
	}
	if value := r.bound[node.Word]; r.Nodes[value].Op == signal.OpText || r.Nodes[value].Op == signal.OpConcat {
		return value
	}
	return id
}

// isUndone says whether a node lies in the part of a migration that takes it back.
func (r *reader) isUndone(id syntax.ID) bool {
	if r.undone == nil {
		r.findUndone()
	}
	return r.undone[id]
}

func (r *reader) findUndone() {
	undoes := func(word int32) bool { return word > 0 && r.words().Undoes.Has(r.Words[word].Text) }
	// depth goes up where such a part starts, and down after it.
	depth := make([]int32, len(r.Nodes)+1)
	mark := func(first, last syntax.ID) {
		if first <= last {
			depth[first]++
			depth[last+1]--
		}
	}
	markScope := func(id int32) { mark(r.Scopes[id].Nodes.First, r.Scopes[id].Nodes.First+r.Scopes[id].Nodes.Count-1) }
	for id := range r.Scopes {
		if undoes(r.Scopes[id].Name) {
			markScope(int32(id))
		}
	}
	for _, b := range r.Bindings {
		if node := r.Nodes[r.Seen(b.Node)]; node.Op == signal.OpScope && undoes(b.Name) {
			markScope(node.X)
		}
	}
	for _, site := range r.Sites {
		call := r.Nodes[site.Node]
		if undoes(r.Nodes[call.X].Word) {
			mark(call.X, site.Node)
		}
		before := call.X
		for _, arg := range r.ArgsOf(call.Args) {
			if undoes(arg.Name) {
				mark(before+1, arg.Node)
			}
			before = max(before, arg.Node)
		}
	}
	for _, f := range r.facts {
		if of := r.slot(f, "of"); f.do == "undo" && of != 0 {
			mark(of, of)
		} else if f.do == "undo" && f.Node != 0 {
			mark(r.Nodes[f.Node].X, f.Node)
		}
	}
	r.undone = make([]bool, len(r.Nodes))
	for id, open := 0, int32(0); id < len(r.undone); id++ {
		open += depth[id]
		r.undone[id] = open > 0
	}
}
