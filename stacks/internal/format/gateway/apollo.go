package gateway

import (
	"estate/stacks/internal/format"
	"estate/stacks/internal/format/tree"
	"estate/stacks/signal"
)

// Supergraph reads the subgraphs that an Apollo router sends operations to.
func Supergraph(f *format.File, root *tree.Node) {
	for _, url := range root.Get("subgraphs").Find("routing_url") {
		origin, path := splitAddress(url.Value)
		Add(f, signal.Forward{Path: "/", Rewrites: []signal.Rewrite{SetPath(path)}, Upstream: upstream(origin), Line: url.Line})
	}
}
