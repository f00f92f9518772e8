package usage

import (
	"cmp"
	"slices"
	"strconv"

	"estate/ladder/graph"
	"estate/ladder/internal/code/shape"
	"estate/ladder/internal/code/trace"
	"estate/stacks/secret"
	"estate/stacks/signal"
)

// mostValues bounds the constants that are kept of one field.
const mostValues = 64

// part is a body, or a field at some depth in it, with what has been seen of its use.
type part struct {
	name     string
	parent   *part
	depth    int
	children []*part
	// read is the best place that reads it, and escape the first that hands it on whole.
	read, escape sighting
	values       []graph.Value
	kind         graph.Kind
	anyCase      bool
}

type sighting struct {
	at    trace.Place
	maybe bool
}

func (s sighting) isSure() bool { return s.at.File != "" && !s.maybe }

func (s *sighting) note(at trace.Place, maybe bool) {
	if s.at.File == "" || s.maybe && !maybe {
		*s = sighting{at, maybe}
	}
}

func (p *part) child(name string) *part {
	at := slices.IndexFunc(p.children, func(child *part) bool { return child.name == name })
	if at < 0 {
		at, p.children = len(p.children), append(p.children, &part{name: name, parent: p, depth: p.depth + 1})
	}
	return p.children[at]
}

func (p *part) hasSureRead() bool {
	return p.read.isSure() || slices.ContainsFunc(p.children, (*part).hasSureRead)
}

// isEmpty says that nothing was seen to be read or to escape.
func (f *follower) isEmpty() bool {
	found := f.reads()
	return len(found.Fields)+len(found.Escapes) == 0
}

func placeName(place int) string { return strconv.Itoa(place) }

// place returns the line to cite for a node. One in a library is cited by the line that uses the library.
func (f *follower) place(e trace.Expr) trace.Place {
	if line := f.lineOf(e); line != 0 && !e.File.IsLent() {
		return trace.Place{File: e.File.Path(), Line: int(line)}
	}
	return f.at
}

// claim notes that the service's own code has a field in its hands. What a library only copies is not read until then.
func (f *follower) claim(v visit) {
	if v.held == nil && !v.File.IsLent() {
		f.note(v)
	}
}

func (f *follower) note(v visit) {
	if v.part != f.root && !v.part.read.isSure() {
		v.part.read.note(f.place(v.Expr), v.maybe)
	}
}

func (f *follower) escape(v visit) {
	if v.model == nil || !v.model.Plain && !v.model.Enum {
		v.part.escape.note(f.place(v.Expr), v.maybe)
	}
}

// field steps from a part to one of its fields, which the node of the visit reads.
func (f *follower) field(v visit, wire string, model *shape.Model) (visit, bool) {
	nested := &f.outline(v.File).Usage
	switch {
	case v.part == f.root && (f.source >= message && nested.Nested.Has(wire) || f.source == invocation && wire == invocationBody):
		v.model, v.sealed = nil, false
		if model != nil && !model.Plain {
			v.model = model
		}
		return v, true
	case v.part.depth == deepestPart || !isWireName(wire):
		f.escape(v)
		return v, false
	}
	anyCase := v.model != nil && v.model.AnyCase
	v.part, v.model, v.sealed = v.part.child(wire), model, false
	v.part.anyCase = v.part.anyCase || anyCase
	return v, true
}

// invocationBody is the field of a function's reply that imitates the body of a response.
const invocationBody = "body"

// values steps to whatever a table holds under any key.
func (f *follower) values(v visit) visit {
	switch {
	case v.held != nil && v.held.kind <= inPlace:
		return v.unwrapped()
	case v.held != nil || v.model != nil && v.model.Keyed == nil:
		return v
	}
	var model *shape.Model
	if v.model != nil {
		model = v.model.Keyed
	} else {
		f.escape(v)
	}
	next, _ := f.field(v, graph.AnyKey, model)
	return next
}

// required notes the fields without which a model cannot be decoded.
func (f *follower) required(p *part, model *shape.Model, v visit, within []*shape.Model) {
	if model == nil || p.depth == deepestPart || slices.Contains(within, model) {
		return
	}
	for _, member := range f.models.Members(model) {
		if !member.Required || !isWireName(member.Wire) {
			continue
		}
		at, child := member.At, p.child(member.Wire)
		if trace.IsLent(at.File) || at.Line == 0 {
			at = f.place(v.Expr)
		}
		child.read.note(at, v.maybe)
		f.required(child, member.Model, v, append(within, model))
	}
}

// compared notes the constants that a field is tested against.
func (f *follower) compared(v visit, other, test trace.Expr) {
	if v.held != nil || v.part == f.root || v.maybe || other.Node == 0 {
		return
	}
	if v.File.IsLent() {
		f.note(v.doubted())
	}
	for _, text := range f.constants(other, v.model, v.frame.list()) {
		isKnown := slices.ContainsFunc(v.part.values, func(known graph.Value) bool { return known.Text == text })
		if !isKnown && len(v.part.values) < mostValues && mayKeep(v.part.name, text) {
			v.part.values = append(v.part.values, graph.Value{Text: text, Evidence: f.service.Cite(f.place(test))})
		}
	}
}

// constants returns the literals that an expression is or lists. A member of an enum is given as it is on the wire.
func (r *reader) constants(e trace.Expr, enum *shape.Model, frames []trace.Frame) (texts []string) {
	e = bare(e)
	op := e.At().Op
	if op == signal.OpText {
		return []string{e.Name()}
	}
	if op == signal.OpList || op == signal.OpCall {
		c := call{Expr: e}
		for _, arg := range c.args()[:min(len(c.args()), mostValues)] {
			if item := e.With(arg.Node); item.At().Op != signal.OpList && item.At().Op != signal.OpCall {
				texts = append(texts, r.constants(item, enum, frames)...)
			}
		}
		return texts
	}
	isNamed := op == signal.OpName || op == signal.OpMember
	if text := r.models.Case(enum, e.Name()); isNamed && text != "" {
		return []string{text}
	}
	if texts = r.program.Literals(e, frames); texts == nil && op == signal.OpMember && signal.IsShouted(e.Name()) && enum == nil {
		return []string{e.Name()}
	}
	return texts
}

// mayKeep accepts a value that is a word or a few, and no secret under the field's name.
func mayKeep(field, text string) bool {
	const longestValue = 64
	if text == "" || len(text) > longestValue || text[0]|0x20-'a' >= 26 {
		return false
	}
	for i := range len(text) {
		if c := text[i]; c|0x20-'a' >= 26 && c-'0' >= 10 && c != '_' && c != '-' && c != '.' && c != '/' {
			return false
		}
	}
	return !secret.Named(field) && secret.Clean(field, text) == text
}

// isWireName accepts what could be the name of a field or parameter.
func isWireName(name string) bool {
	const longestName = 80
	for i := range len(name) {
		if c := name[i]; c <= ' ' || c == '/' || c == '=' || c == '{' || c == '%' || c == ',' {
			return false
		}
	}
	return name != "" && len(name) <= longestName
}

// reads lists what was seen. A field is left to stand for its parent, which depends on it no less.
func (f *follower) reads() *graph.Reads {
	found := &graph.Reads{}
	f.list(f.root, "", found)
	byPath := func(a, b graph.FieldUse) int { return cmp.Compare(a.Path, b.Path) }
	slices.SortFunc(found.Fields, byPath)
	slices.SortFunc(found.Escapes, byPath)
	return found
}

// list adds a part and those within it, and says whether one of them is surely read.
func (f *follower) list(p *part, path string, found *graph.Reads) (sure bool) {
	for _, child := range p.children {
		sure = f.list(child, graph.JoinPath(path, child.name), found) || sure
	}
	if p.read.at.File != "" && (!sure || p.values != nil) {
		slices.SortFunc(p.values, func(a, b graph.Value) int { return cmp.Compare(a.Text, b.Text) })
		found.Fields = append(found.Fields, graph.FieldUse{
			Path: path, Kind: p.kind, Values: p.values, AnyCase: p.anyCase, Maybe: p.read.maybe, Evidence: f.service.Cite(p.read.at),
		})
	}
	switch sure = sure || p.read.isSure(); {
	case p.escape.at.File == "":
	case p.parent != nil && !sure:
		// It is a copy that nothing has read, so no more is known of it than of the other fields of its parent.
		p.parent.escape.note(p.escape.at, true)
	default:
		found.Escapes = append(found.Escapes, graph.FieldUse{Path: path, Evidence: f.service.Cite(p.escape.at)})
	}
	return sure
}
