package orm

import (
	"cmp"
	"strings"

	"estate/stacks/internal/sql"
	"estate/stacks/internal/syntax"
	"estate/stacks/signal"
)

var tableActions = map[string]signal.TableAction{
	"create": signal.CreateTable, "drop": signal.DropTable, "rename": signal.RenameTable, "name": signal.NameTable,
}

func (r *reader) step(f *fact, step signal.TableStep) {
	if step.Table != "" {
		r.out.Steps, r.stepLines = append(r.out.Steps, step), append(r.stepLines, r.line(cmp.Or(f.within, f).At))
	}
}

func (r *reader) table(f *fact) {
	if f.table = r.text(f, "name"); f.do == "alter" && f.table == "" && f.within != nil {
		f.table = f.within.table
	}
	step := signal.TableStep{Table: f.table, To: r.text(f, "to"), Line: r.line(f.At), Open: r.answer(r.slot(f, "open")) == signal.Yes}
	switch action, isStep := tableActions[f.do]; {
	case isStep:
		step.Action = action
		r.step(f, step)
	case f.do == "snapshot":
		r.out.Snapshot = true
	case f.do == "series":
		r.series()
	case f.do == "query":
		r.query(f)
	case f.do == "layout":
		r.out.Models = append(r.out.Models, signal.Model{Type: sql.Kept(r.called(r.slot(f, "model"))), Line: step.Line})
		f.model = len(r.out.Models)
	case f.do == "model":
		f.model = r.modelOf(f)
	}
	if f.model != 0 {
		r.describeModel(f, &r.out.Models[f.model-1])
	}
	r.listedColumns(f)
}

// series reads the names by which a migration gives its place among the others.
func (r *reader) series() {
	for _, b := range r.members[0] {
		for _, item := range r.items(b.Node) {
			text, _ := r.Literal(item)
			// A revision may start with a digit.
			switch name, revision := r.Words[b.Name].Text, "r"+strings.ReplaceAll(text, ".", "_"); {
			case text == "" || !sql.IsName(revision):
			case r.words().Revision.Has(name):
				r.out.Revision = revision
			case r.words().Follows.Has(name):
				r.out.Follows = append(r.out.Follows, revision)
			}
		}
	}
}

// typeAround returns the innermost type that holds a scope, or 0.
func (r *reader) typeAround(scope int32) int32 {
	for scope != 0 && r.Scopes[scope].Kind != signal.ScopeType && r.Scopes[scope].Kind != signal.ScopeExtension {
		scope = r.Scopes[scope].Parent
	}
	return scope
}

// modelOf returns the place of the model that a fact speaks of, counted from 1: the one that it names, or that of the type around it.
func (r *reader) modelOf(f *fact) int {
	scope := r.typeAround(f.Scope)
	around := r.Words[r.Scopes[scope].Name].Text
	if named := r.slot(f, "model"); named != 0 {
		at := r.model(r.called(named), true, r.line(f.At))
		// A type that configures another stands for it.
		if f.Node == 0 && r.text(f, "naming") != "member" {
			r.models[around] = at
		}
		return at
	}
	if scope == 0 {
		return 0
	}
	isNew := r.models[around] == 0
	at := r.model(around, r.Scopes[scope].Kind == signal.ScopeExtension, r.line(r.Scopes[scope].At))
	if isNew && at != 0 {
		r.readMembers(&r.out.Models[at-1], scope, true)
	}
	return at
}

func (r *reader) model(typ string, elsewhere bool, line int) int {
	if r.models[typ] == 0 && sql.IsName(typ) {
		r.out.Models = append(r.out.Models, signal.Model{Type: strings.Clone(typ), Elsewhere: elsewhere, Line: line})
		r.models[typ] = len(r.out.Models)
	}
	return r.models[typ]
}

// readMembers reads the members by which a type, or one within it, names its table.
func (r *reader) readMembers(model *signal.Model, scope int32, isOuter bool) {
	for _, b := range r.members[scope] {
		value := b.Node
		if node := r.Nodes[r.Seen(value)]; node.Op == signal.OpScope && r.Scopes[node.X].Kind == signal.ScopeFunction {
			value = r.Scopes[node.X].Result
		} else if node.Op == signal.OpScope && isOuter && node.X != scope {
			r.readMembers(model, node.X, false)
		}
		switch name, words := r.Words[b.Name].Text, r.words(); {
		case words.Table.Has(name) && r.name(value) != "":
			model.Table, model.Line = r.name(value), r.line(r.Nodes[r.constant(value)].At)
		case words.Abstract.Has(name):
			model.Abstract = r.answer(value) == signal.Yes
		case words.Managed.Has(name):
			model.Foreign = r.answer(value) == signal.No
		}
	}
}

func (r *reader) describeModel(f *fact, model *signal.Model) {
	if f.table != "" {
		model.Table, model.Line = f.table, r.line(f.At)
	}
	model.Prefix, model.Called = cmp.Or(model.Prefix, r.text(f, "prefix")), cmp.Or(r.text(f, "called"), model.Called)
	model.Fields = cmp.Or(model.Fields, signal.ModelFields(r.text(f, "fields")))
	model.Abstract = model.Abstract || r.answer(r.slot(f, "abstract")) == signal.Yes
	naming := r.text(f, "naming")
	if naming == "member" {
		naming = "same"
		for _, record := range r.Records {
			if record.Type != 0 && record.Kind != signal.DeclaresParam && r.Tokens[record.Type].Start == f.At {
				model.Called = sql.Kept(r.Words[record.Name].Text)
			}
		}
	}
	model.Naming = cmp.Or(model.Naming, naming)
}

// query reads a query that is built by calls, from the one that names its table on.
func (r *reader) query(f *fact) {
	words := strings.Fields(f.table)
	if len(words) == 0 {
		return
	}
	q := signal.Query{Table: words[0], Line: r.line(f.At), Star: true}
	add := func(text string, at int32) {
		text, _, _ = strings.Cut(strings.TrimSpace(text), " ")
		on, _, isQualified := strings.Cut(text, ".")
		if name := sql.Kept(text); name != "" && (!isQualified || on == q.Table || on == words[len(words)-1]) {
			q.Columns = append(q.Columns, signal.NamedColumn{Name: name, Unsure: !isQualified, Line: r.line(at)})
		}
	}
	for _, id := range r.chain(f.Node)[1:] {
		call := r.Nodes[id]
		method := r.Words[r.Nodes[call.X].Word].Text
		lists := r.words().Lists.Has(method)
		q.Star, q.Writes = q.Star && !lists, q.Writes || r.words().Writes.Has(method)
		for i, arg := range r.ArgsOf(call.Args) {
			// What follows a column's name is a value, and may be a secret.
			for _, item := range r.items(arg.Node) {
				if text, isLiteral := r.Literal(item); isLiteral && arg.Name == 0 && (i == 0 || lists) {
					for name := range strings.SplitSeq(text, ",") {
						add(name, r.Nodes[r.Seen(item)].At)
					}
				}
			}
			for _, entry := range append([]syntax.Arg{arg}, r.entries(arg.Node)...) {
				if entry.Name > 0 {
					add(r.Words[entry.Name].Text, entry.At)
				}
			}
		}
	}
	q.Star = q.Star && !q.Writes
	r.out.Queries = append(r.out.Queries, q)
}

func (r *reader) entries(id syntax.ID) []syntax.Arg {
	if node := r.Nodes[r.Seen(id)]; node.Op == signal.OpObject {
		return r.ArgsOf(node.Args)
	}
	return nil
}
