package tables

import (
	"slices"
	"strings"

	"estate/stacks/signal"
)

// Mention is the first line at which a name is used as a member or a key.
// Table is set if the code around it shows whose column it would be.
type Mention struct {
	Name, Table, Evidence string
}

type mentioner struct {
	Source
	// tableOf has the tables that are taken whole, by what code calls their rows; tablesIn has them by the file that does so.
	tableOf  map[string]string
	tablesIn map[string][]string
	// wanted holds the only names to keep. It is nil if some table's columns are not known here.
	wanted map[string]bool
	seen   map[[2]string]bool
	found  []Mention
}

// mentionsIn stands in for the reads of a row that is taken whole, which are not followed.
func mentionsIn(source Source, known *Known) []Mention {
	m := &mentioner{
		Source: source, tableOf: map[string]string{}, tablesIn: map[string][]string{},
		wanted: map[string]bool{}, seen: map[[2]string]bool{},
	}
	made, isOpen := map[string]bool{}, false
	for _, table := range known.Made {
		made[table.Name] = !table.Open
		for _, c := range table.Columns {
			m.wanted[signal.FoldKey(c.Name)] = true
		}
	}
	for _, use := range known.Uses {
		if file := use.Evidence[:strings.LastIndexByte(use.Evidence, ':')]; use.Whole {
			isOpen = isOpen || !made[use.Table]
			if m.tableOf[signal.FoldKey(use.Table)] = use.Table; use.Model {
				m.tableOf[signal.FoldKey(use.Type)] = use.Table
			}
			if !slices.Contains(m.tablesIn[file], use.Table) {
				m.tablesIn[file] = append(m.tablesIn[file], use.Table)
			}
		}
	}
	if delete(m.tableOf, ""); isOpen {
		m.wanted = nil
	}
	for _, file := range source.Files {
		if len(m.tableOf) > 0 && file.Code != nil {
			m.read(file)
		}
	}
	return m.found
}

func (m *mentioner) read(file signal.File) {
	code, cited := file.Code, m.Cite(file.Path, 1)
	near := m.tablesIn[cited[:strings.LastIndexByte(cited, ':')]]
	note := func(name, line, on int32) {
		text := code.Strings[name]
		key := signal.FoldKey(text)
		if line == 0 || key == "" || m.wanted != nil && !m.wanted[key] || strings.ContainsAny(text, " /.:") {
			return
		}
		table := m.rowsOf(code, on)
		if table == "" && len(near) == 1 && signal.LastWord(text) != text {
			table = near[0]
		}
		if !m.seen[[2]string{key, table}] {
			m.seen[[2]string{key, table}], m.found = true, append(m.found, Mention{key, table, m.Cite(file.Path, int(line))})
		}
	}
	for _, node := range code.Nodes {
		switch node.Op {
		case signal.OpMember:
			note(node.Name, node.Line, node.X)
		case signal.OpCall, signal.OpIndex, signal.OpObject, signal.OpList:
			for _, arg := range code.ArgsOf(node.Args) {
				if note(arg.Name, arg.Line, node.X); code.Nodes[arg.Node].Op == signal.OpText {
					note(code.Nodes[arg.Node].Name, code.Nodes[arg.Node].Line, node.X)
				}
			}
		default:
		}
	}
	// Within a model, its columns are read as bare names.
	for _, ref := range code.Refs {
		if node := code.Nodes[ref.Node]; node.Op == signal.OpName && near != nil {
			note(node.Name, ref.Line, 0)
		}
	}
}

// rowsOf returns the table that an expression is named for, or that the calls on which it is made start from.
func (m *mentioner) rowsOf(code *signal.Code, id int32) string {
	const longestChain = 12
	for steps := 0; id != 0 && steps < longestChain; steps++ {
		node := code.Nodes[id]
		if table := m.tableOf[signal.FoldKey(code.Strings[node.Name])]; table != "" {
			return table
		}
		if node.Op == signal.OpCall {
			node = code.Nodes[node.X]
		} else if node.Op == signal.OpMember && steps == 0 && code.Strings[code.Nodes[node.X].Name] >= "a" {
			// What is taken from a row's field is no column of that row.
			return ""
		}
		if node.Op != signal.OpMember && node.Op != signal.OpTyped {
			return ""
		}
		id = node.X
	}
	return ""
}
