package sql

import (
	"slices"
	"strings"

	"estate/stacks/signal"
)

const ifExists wordSet = " if not exists only "

func (c *cursor) step(step signal.TableStep) {
	if step.Table != "" && (step.Action < signal.AddColumn || step.Column.Name != "") {
		c.out.Steps = append(c.out.Steps, step)
	}
}

func (c *cursor) create() {
	c.skip(" or replace alter unlogged materialized external virtual foreign cached ")
	isView := c.take(" view ")
	if !isView && !c.take(" table ") {
		c.selected()
		return
	}
	c.skip(ifExists)
	created := signal.TableStep{Action: signal.CreateTable, Line: c.line(), Table: c.name(), Open: isView || !c.sees(" ( ")}
	var items []cursor
	if c.sees(" ( ") {
		list := c.inside()
		items = list.items()
	}
	created.Open = created.Open || c.sees(" inherits ") || len(items) > 0 && items[0].sees(" like ")
	c.step(created)
	for _, item := range items {
		if !item.isConstraint() {
			item.columnStep(signal.AddColumn, created.Table)
		}
	}
	c.selected()
}

// selected reads the query that a view or routine is made of.
func (c *cursor) selected() {
	for !c.done() && !c.sees(" select ") {
		c.at++
	}
	if !c.done() {
		c.query(c.at, c.stop)
	}
}

// isConstraint tells KEY name (a) from a column that is called key.
func (c *cursor) isConstraint() bool {
	if c.sees(" key index ") {
		isList := func(at int) bool { return c.is(at, " ( ") && c.tokens[at+1].kind != value }
		return isList(c.at+1) || isList(c.at+2)
	}
	return c.sees(" constraint primary foreign unique check like exclude fulltext spatial partition default ")
}

// columnStep reads a column's name, its type and what follows.
func (c *cursor) columnStep(action signal.TableAction, table string) {
	column := signal.Column{Line: c.line(), Name: c.name(), Null: signal.Yes, Filled: signal.No}
	column.Kind = KindOf(c.token().lower)
	for ; !c.done(); c.at = c.after(c.at) {
		switch {
		case c.sees(" null ") && c.is(c.at-1, " not "), c.sees(" primary "):
			column.Null = signal.No
		case c.sees(" default auto_increment autoincrement identity generated as serial bigserial smallserial rowversion "):
			column.Filled = signal.Yes
		}
	}
	c.step(signal.TableStep{Action: action, Table: table, Column: column, Line: column.Line})
}

func (c *cursor) drop() {
	c.skip(" table view materialized if exists ")
	for _, item := range c.items() {
		c.step(signal.TableStep{Action: signal.DropTable, Line: item.line(), Table: item.name()})
	}
}

func (c *cursor) renameTables() {
	c.take(" table ")
	for _, item := range c.items() {
		step := signal.TableStep{Action: signal.RenameTable, Line: item.line(), Table: item.name()}
		if item.take(" to ") {
			step.To = item.name()
			c.step(step)
		}
	}
}

// renameByProcedure reads sp_rename 'table.column', 'name', 'COLUMN'.
func (c *cursor) renameByProcedure() {
	step := signal.TableStep{Action: signal.RenameTable, Line: c.line()}
	var texts []string
	for ; !c.done(); c.at++ {
		if t := c.token(); t.kind == value && t.text != "" {
			texts = append(texts, t.text)
		}
	}
	if len(texts) < 2 {
		return
	}
	step.Table, step.To = Kept(texts[0]), Kept(texts[1])
	if dot := strings.LastIndexByte(texts[0], '.'); len(texts) > 2 && strings.EqualFold(texts[2], "column") && dot > 0 {
		step.Action, step.Table, step.Column = signal.RenameColumn, Kept(texts[0][:dot]), signal.Column{Name: step.Table, Line: step.Line}
	}
	c.step(step)
}

func (c *cursor) alter() {
	c.skip(" table view materialized ")
	c.skip(ifExists)
	table, verb := c.name(), ""
	for _, item := range c.items() {
		// In ADD a int, b int the verb holds for both.
		if item.sees(" add drop rename alter modify change ") {
			verb = item.token().lower
			item.at++
		} else if verb != "add" && verb != "drop" || item.sees(" algorithm lock set owner enable disable validate engine convert ") {
			continue
		}
		if item.sees(" ( ") {
			list := item.inside()
			for _, inner := range list.items() {
				inner.alteration(verb, table)
			}
		} else {
			item.alteration(verb, table)
		}
	}
}

func (c *cursor) alteration(verb, table string) {
	isColumn := c.take(" column ")
	if !isColumn && (c.isConstraint() || verb != "add" && c.sees(" key index ")) {
		return
	}
	c.skip(ifExists)
	step := signal.TableStep{Table: table, Line: c.line()}
	named := *c
	step.Column = signal.Column{Line: step.Line, Name: named.name()}
	switch verb {
	case "add":
		c.columnStep(signal.AddColumn, table)
	case "modify":
		c.columnStep(signal.ChangeColumn, table)
	case "drop":
		step.Action = signal.DropColumn
		c.step(step)
	case "change":
		renamed := named
		step.Action, step.To = signal.RenameColumn, renamed.name()
		c.step(step)
		named.columnStep(signal.ChangeColumn, table)
	case "rename":
		if step.Action = signal.RenameColumn; !isColumn && c.take(" to as ") {
			step.Action, step.To, step.Column = signal.RenameTable, c.name(), signal.Column{}
		} else if named.take(" to ") {
			step.To = named.name()
		} else {
			step.Action, step.To = signal.RenameTable, step.Column.Name
		}
		c.step(step)
	default:
		named.alterColumn(c, step)
	}
}

// alterColumn reads what follows the name in ALTER COLUMN. whole stands at that name.
func (c *cursor) alterColumn(whole *cursor, step signal.TableStep) {
	step.Action = signal.ChangeColumn
	sets := c.sees(" set add ")
	switch hasVerb := c.take(" set add drop "); {
	case c.take(" rename "):
		c.take(" to ")
		step.Action, step.To = signal.RenameColumn, c.name()
	case c.sees(" data type "):
		c.skip(" data type ")
		step.Column.Kind = KindOf(c.token().lower)
	case hasVerb && c.sees(" not "):
		step.Column.Null = signal.AnswerOf(!sets)
	case hasVerb && c.sees(" default generated identity "):
		step.Column.Filled = signal.AnswerOf(sets)
	case hasVerb:
		return
	default:
		whole.columnStep(signal.ChangeColumn, step.Table)
		return
	}
	c.step(step)
}

// IsMigration says whether a file's path shows it to be one of a series that is run in order.
func IsMigration(file string) bool {
	file = strings.ToLower(file)
	name := strings.TrimPrefix(file[strings.LastIndexByte(file, '/')+1:], "v")
	return name != "" && name[0]-'0' < 10 || strings.Contains(file, "migrat") || strings.Contains(file, "changelog")
}

// KeepTables takes back the dropping of tables in a file that is no migration, such as one that resets a database.
func KeepTables(tables *signal.Tables, file string) {
	if !IsMigration(file) {
		tables.Steps = slices.DeleteFunc(tables.Steps, func(step signal.TableStep) bool { return step.Action == signal.DropTable })
	}
}
