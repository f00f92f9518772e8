package database

import (
	"encoding/xml"
	"slices"
	"strings"

	"estate/stacks/internal/format"
	"estate/stacks/internal/sql"
	"estate/stacks/signal"
)

// mostParts bounds a statement, since each fragment may include others.
const mostParts = 2000

// mapper reads the statements of a MyBatis file, with every optional part of each.
func mapper(f *format.File) {
	decoder := xml.NewDecoder(strings.NewReader(strings.Replace(f.Text, "<?xml", "<?any", 1)))
	decoder.Strict = false
	tables, fragments := &signal.Tables{}, map[string][]sql.Part{}
	var parts []sql.Part
	id := ""
	for {
		line, _ := decoder.InputPos()
		token, err := decoder.Token()
		if err != nil {
			break
		}
		switch token := token.(type) {
		case xml.CharData:
			parts = append(parts, sql.Part{Text: string(token) + " ", Line: line})
		case xml.StartElement:
			switch name := token.Name.Local; name {
			case "sql", "select", "insert", "update", "delete":
				parts, id = nil, attribute(token, "id")
			case "where", "set":
				parts = append(parts, sql.Part{Text: name + " ", Line: line})
			case "include":
				if len(parts) < mostParts {
					parts = append(parts, fragments[attribute(token, "refid")]...)
				}
			}
		case xml.EndElement:
			if token.Name.Local == "sql" {
				fragments[id] = parts[:min(len(parts), mostParts)]
			} else if slices.Contains([]string{"select", "insert", "update", "delete"}, token.Name.Local) {
				sql.Read(tables, parts...)
				parts = nil
			}
		}
	}
	tables.Steps = nil
	keep(f, tables)
}

func attribute(element xml.StartElement, name string) string {
	for _, a := range element.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}
