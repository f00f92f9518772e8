package orm

import (
	"cmp"
	"slices"
	"strings"

	"estate/stacks/internal/sql"
	"estate/stacks/internal/syntax"
	"estate/stacks/signal"
)

var columnActions = map[string]signal.TableAction{
	"": signal.AddColumn, "drop": signal.DropColumn, "rename": signal.RenameColumn, "change": signal.ChangeColumn,
}

// column reads a column fact, which may name several.
func (r *reader) column(f *fact) {
	step := signal.TableStep{Action: columnActions[f.do], To: r.text(f, "to"), Line: r.line(f.At)}
	step.Column = signal.Column{
		Suffix: r.text(f, "suffix"), Kind: sql.KindOf(r.called(r.slot(f, "type"))), Ignored: f.do == "ignore", Line: step.Line,
		Null: r.answer(r.slot(f, "nullable")), Filled: r.answer(r.slot(f, "filled")),
	}
	calls := r.chain(f.Node)
	if spec := r.slot(f, "spec"); spec != 0 {
		r.describe(&step, r.written(spec))
	} else {
		for _, call := range calls {
			r.describe(&step, call)
		}
	}
	switch field := r.slot(f, "field"); {
	case field != 0:
		step.Column.Field = sql.Kept(r.called(field))
	case f.Record != 0:
		step.Column.Field = r.fieldOf(r.Records[f.Record-1])
	case calls != nil:
		step.Column.Field = sql.Kept(r.keys[calls[len(calls)-1]])
	}
	names := r.names(r.slot(f, "name"))
	if names == nil {
		r.place(f, step)
	}
	for _, name := range names {
		step.Column.Name = name + step.Column.Suffix
		r.place(f, step)
	}
}

// fieldOf returns the name of a field, or of the one that a getter stands for.
func (r *reader) fieldOf(record syntax.Record) string {
	name := r.Words[record.Name].Text
	if record.Kind == signal.DeclaresFunction {
		name = strings.TrimPrefix(strings.TrimPrefix(name, "get"), "is")
	}
	return sql.Kept(name)
}

// place gives a column to its table, which a fact names or lies in, or else to the type around it.
func (r *reader) place(f *fact, step signal.TableStep) {
	if step.Column.Name == "" && step.Column.Field == "" {
		return
	}
	holder := cmp.Or(f.within, f)
	if step.Table = r.text(f, "table"); step.Table == "" && holder.model == 0 && holder.do != "model" {
		step.Table = holder.table
	}
	if step.Table != "" {
		r.step(f, step)
		return
	}
	if at := holder.model; at != 0 {
		r.out.Models[at-1].Columns = append(r.out.Models[at-1].Columns, step.Column)
	}
}

// listedColumns reads the columns that a table fact has as an object or a list, where no column fact does.
func (r *reader) listedColumns(f *fact) {
	listed := r.slot(f, "columns")
	if listed == 0 {
		return
	}
	for _, entry := range r.ArgsOf(r.Nodes[r.Seen(listed)].Args) {
		spec := r.written(entry.Node)
		if pair := r.Nodes[spec]; pair.Op == signal.OpList && pair.Args.Count == 2 {
			spec = r.written(r.Args[pair.Args.First+1].Node)
		}
		step := signal.TableStep{Action: signal.AddColumn, Line: r.line(cmp.Or(entry.At, r.Nodes[spec].At, f.At))}
		step.Column = signal.Column{Field: sql.Kept(r.keys[spec]), Line: step.Line}
		if entry.Name > 0 {
			step.Column.Field = sql.Kept(r.Words[entry.Name].Text)
		}
		calls := []syntax.ID{spec}
		for on := r.receiver(spec); on != 0 && len(calls) < longestChain; on = r.receiver(on) {
			calls = append(calls, on)
		}
		if !slices.ContainsFunc(calls, func(call syntax.ID) bool { return r.described[call] }) {
			for _, call := range slices.Backward(calls) {
				r.describe(&step, call)
			}
			// The first call of a builder may be given the column's name.
			if first := r.Nodes[calls[len(calls)-1]]; first.Op == signal.OpCall && first.Args.Count > 0 && r.text(f, "naming") == "given" {
				step.Column.Name = r.name(r.Args[first.Args.First].Node)
			}
			r.place(f, step)
		}
	}
}

// describe reads the options of a column in a call or an object. The name of a call is one too.
func (r *reader) describe(step *signal.TableStep, id syntax.ID) {
	node := r.Nodes[id]
	if node.Op != signal.OpObject {
		step.Column.Kind = cmp.Or(step.Column.Kind, sql.KindOf(strings.TrimSuffix(r.called(id), "Field")))
	}
	args := r.ArgsOf(node.Args)
	if node.Op == signal.OpCall && r.receiver(id) != 0 {
		var first syntax.ID
		if len(args) > 0 {
			first = args[0].Node
		}
		r.option(step, r.called(id), first)
	}
	for _, arg := range args {
		for _, entry := range append([]syntax.Arg{arg}, r.entries(arg.Node)...) {
			if entry.Name > 0 {
				r.option(step, r.Words[entry.Name].Text, entry.Node)
			}
		}
	}
}

func (r *reader) option(step *signal.TableStep, name string, value syntax.ID) {
	switch words, c, isOn := r.words(), &step.Column, r.answer(value) != signal.No; {
	case words.Name.Has(name):
		c.Name = cmp.Or(r.name(value), c.Name)
	case words.Type.Has(name):
		typ, _, _ := strings.Cut(r.called(value), "(")
		c.Kind = cmp.Or(sql.KindOf(typ), c.Kind)
	case words.Nullable.Has(name):
		c.Null = signal.AnswerOf(isOn)
	case words.NotNull.Has(name):
		c.Null = signal.AnswerOf(!isOn)
	case words.Filled.Has(name):
		c.Filled = signal.Yes
	case words.Changes.Has(name):
		step.Action = signal.ChangeColumn
	}
}
