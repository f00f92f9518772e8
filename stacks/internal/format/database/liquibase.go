package database

import (
	"cmp"
	"slices"
	"strings"

	"estate/stacks/internal/format"
	"estate/stacks/internal/format/tree"
	"estate/stacks/internal/sql"
	"estate/stacks/signal"
)

// XML reads a Liquibase changelog or a MyBatis mapper.
func XML(f *format.File) error {
	if f.Has("<mapper") {
		mapper(f)
	}
	if !f.Has("<databaseChangeLog") {
		return nil
	}
	root, err := tree.XML(f.Text)
	Liquibase(f, root)
	return err
}

// Liquibase reads a changelog in XML, YAML or JSON.
func Liquibase(f *format.File, root *tree.Node) {
	log := changelog{&signal.Tables{}}
	if root != nil {
		log.read(root)
	}
	log.Queries = nil
	keep(f, log.Tables)
}

type changelog struct{ *signal.Tables }

func (l changelog) read(n *tree.Node) {
	name := func(keys ...string) (found string) {
		for _, key := range keys {
			found = cmp.Or(found, sql.Kept(n.Text(key)))
		}
		return found
	}
	step := signal.TableStep{Table: name("tableName", "oldTableName", "viewName", "oldViewName"), Line: n.Line}
	step.Column = signal.Column{Name: name("columnName", "oldColumnName"), Line: n.Line}
	step.To = name("newTableName", "newColumnName", "newViewName")
	switch n.Key {
	case "rollback", "preConditions":
	case "sql":
		if text := cmp.Or(n.Get("sql"), n); text.Value != "" {
			sql.Read(l.Tables, sql.Part{Text: text.Value, Line: text.Line})
		}
	case "createTable", "createView":
		step.Open = n.Key == "createView"
		l.add(signal.CreateTable, step)
		l.columns(signal.AddColumn, step, n)
	case "addColumn":
		l.columns(signal.AddColumn, step, n)
	case "dropColumn":
		l.add(signal.DropColumn, step)
		l.columns(signal.DropColumn, step, n)
	case "dropTable", "dropView":
		l.add(signal.DropTable, step)
	case "renameTable", "renameView":
		l.add(signal.RenameTable, step)
	case "renameColumn":
		l.add(signal.RenameColumn, step)
	case "modifyDataType":
		step.Column.Kind = kindOf(n.Text("newDataType"))
		l.add(signal.ChangeColumn, step)
	case "addNotNullConstraint", "dropNotNullConstraint":
		step.Column.Null = signal.AnswerOf(n.Key == "dropNotNullConstraint")
		l.add(signal.ChangeColumn, step)
	case "addDefaultValue", "addAutoIncrement", "dropDefaultValue":
		step.Column.Filled = signal.AnswerOf(n.Key != "dropDefaultValue")
		l.add(signal.ChangeColumn, step)
	default:
		for _, item := range n.Items {
			l.read(item)
		}
	}
}

func (l changelog) add(action signal.TableAction, step signal.TableStep) {
	if step.Action = action; step.Table != "" && (action < signal.AddColumn || step.Column.Name != "") {
		l.Steps = append(l.Steps, step)
	}
}

func (l changelog) columns(action signal.TableAction, step signal.TableStep, change *tree.Node) {
	fills := func(item *tree.Node) bool {
		return strings.HasPrefix(item.Key, "defaultValue") || item.Key == "autoIncrement" && item.Value == "true"
	}
	for _, n := range change.Find("column") {
		step.Line, step.Column = n.Line, signal.Column{
			Name: sql.Kept(n.Text("name")), Kind: kindOf(n.Text("type")), Line: n.Line,
			Null:   signal.AnswerOf(n.Text("constraints", "nullable") != "false"),
			Filled: signal.AnswerOf(slices.ContainsFunc(n.Items, fills)),
		}
		l.add(action, step)
	}
}

func kindOf(typ string) string {
	name, _, _ := strings.Cut(typ, "(")
	return sql.KindOf(name)
}
