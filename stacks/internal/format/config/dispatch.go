package config

import (
	"cmp"
	"strings"

	"estate/stacks/internal/format"
	"estate/stacks/internal/format/tree"
	"estate/stacks/internal/format/value"
	"estate/stacks/signal"
)

// dispatchedRoutes reads a table by which one handler hands each request to a function: rows with a method, a path and that function.
func dispatchedRoutes(f *format.File, doc *tree.Node) {
	if !f.Has("method:") {
		return
	}
	doc.Walk(func(row *tree.Node) {
		method, path := signal.Verb(row.Text("method")), row.Text("path")
		if method == "" || !strings.HasPrefix(path, "/") || cmp.Or(row.Text("function"), row.Text("handler")) == "" || strings.Contains(path, "+}") {
			return
		}
		f.Routes = append(f.Routes, signal.Route{Method: method, Path: value.Plain(path), Line: row.Get("path").Line})
	})
}
