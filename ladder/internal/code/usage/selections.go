package usage

import (
	"cmp"
	"slices"
	"strings"

	"estate/ladder/graph"
	"estate/ladder/internal/code/trace"
	"estate/stacks/signal"
)

// mostSelected bounds the fields of one operation, since fragments within fragments multiply.
const mostSelected = 3000

// selectionIn is a GraphQL operation's root field, or a fragment, with its file.
type selectionIn struct {
	*signal.Selection
	file string
}

// selections gives a site for each root field that a service's GraphQL documents select.
// A server refuses a whole operation for one field that it lacks, so all that is selected counts as read.
func selections(files []signal.File, cite func(trace.Place) string) (sites []Site) {
	var roots []selectionIn
	fragments := map[string][]selectionIn{}
	for _, file := range files {
		for i := 0; file.Signals != nil && i < len(file.Selections); i++ {
			if s := (selectionIn{&file.Selections[i], file.Path}); s.Operation == "" {
				fragments[s.Name] = append(fragments[s.Name], s)
			} else {
				roots = append(roots, s)
			}
		}
	}
	for _, root := range roots {
		site := Site{
			At: trace.Place{File: root.file, Line: root.Line}, Method: root.Operation, Field: root.Name, Sends: &graph.Sends{Whole: true},
		}
		for _, argument := range root.Arguments {
			use := graph.FieldUse{Path: argument.Path, Evidence: cite(trace.Place{File: root.file, Line: argument.Line})}
			if argument.Value != "" {
				use.Values = []graph.Value{{Text: argument.Value, Evidence: use.Evidence}}
			}
			site.Sends.Fields = append(site.Sends.Fields, use)
		}
		site.Sends.Fields, site.Reads = mergedUses(site.Sends.Fields, nil), selected(root, fragments, cite)
		sites = append(sites, site)
	}
	return sites
}

func selected(root selectionIn, fragments map[string][]selectionIn, cite func(trace.Place) string) *graph.Reads {
	type spread struct {
		selectionIn
		path string
	}
	reads, queue := &graph.Reads{}, []spread{{root, ""}}
	for i := 0; i < len(queue); i++ {
		within := queue[i]
		for _, field := range within.Fields {
			path := strings.Trim(within.path+"."+field.Path, ".")
			use := graph.FieldUse{Path: path, Evidence: cite(trace.Place{File: within.file, Line: field.Line})}
			named := fragments[field.Fragment]
			switch isFull := len(queue)+len(reads.Fields) >= mostSelected; {
			case field.Fragment == "" && !isFull:
				reads.Fields = append(reads.Fields, use)
			case named == nil || isFull:
				reads.Escapes = append(reads.Escapes, graph.FieldUse{Path: cmp.Or(within.path, path), Evidence: use.Evidence})
			default:
				own := slices.IndexFunc(named, func(s selectionIn) bool { return s.file == within.file })
				queue = append(queue, spread{named[max(0, own)], path})
			}
		}
	}
	return &graph.Reads{Fields: mergedUses(reads.Fields, nil), Escapes: mergedUses(reads.Escapes, nil)}
}
