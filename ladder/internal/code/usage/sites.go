package usage

import (
	"cmp"
	"slices"
	"strings"

	"estate/ladder/graph"
	"estate/ladder/internal/code/trace"
)

// Site is a call or a subscription. What is nil was not followed.
type Site struct {
	At trace.Place
	// Method is that of an HTTP call or a GraphQL operation, and Field is the root field of the latter.
	Method, Field string
	Reads         *graph.Reads
	Sends, Query  *graph.Sends
}

// Merged returns what any of several sites reads and sends. It changes none of them.
func Merged(sites []Site) Site {
	all := sites[0]
	for _, site := range sites[1:] {
		all.Reads, all.Sends, all.Query = mergedReads(all.Reads, site.Reads),
			mergedSends(all.Sends, site.Sends), mergedSends(all.Query, site.Query)
	}
	return all
}

func mergedReads(a, b *graph.Reads) *graph.Reads {
	if a == nil && b == nil {
		return nil
	}
	// One that was not followed may read anything.
	unread := &graph.Reads{Escapes: []graph.FieldUse{{}}}
	a, b = cmp.Or(a, unread), cmp.Or(b, unread)
	return &graph.Reads{Fields: mergedUses(a.Fields, b.Fields), Escapes: mergedUses(a.Escapes, b.Escapes)}
}

func mergedSends(a, b *graph.Sends) *graph.Sends {
	if a == nil && b == nil {
		return nil
	}
	a, b = cmp.Or(a, &graph.Sends{}), cmp.Or(b, &graph.Sends{})
	return &graph.Sends{Fields: mergedUses(a.Fields, b.Fields), Whole: a.Whole && b.Whole}
}

func mergedUses(a, b []graph.FieldUse) (merged []graph.FieldUse) {
	all := slices.Concat(a, b)
	slices.SortStableFunc(all, func(a, b graph.FieldUse) int { return cmp.Compare(a.Path, b.Path) })
	for _, use := range all {
		if len(merged) == 0 || merged[len(merged)-1].Path != use.Path {
			merged = append(merged, use)
			continue
		}
		known := &merged[len(merged)-1]
		values := slices.Concat(known.Values, use.Values)
		if known.Maybe && !use.Maybe || known.Evidence == "" {
			*known = use
		}
		slices.SortStableFunc(values, func(a, b graph.Value) int { return cmp.Compare(a.Text, b.Text) })
		known.Values = slices.CompactFunc(values, func(a, b graph.Value) bool { return a.Text == b.Text })
	}
	return merged
}

// String writes a site as a profile's example does: "POST query {page} sends {kind=card, ...} reads {id, total?} escapes {items}".
func (s Site) String() string {
	parts := []string{strings.TrimSpace(s.Method + " " + s.Field)}
	list := func(word string, uses []graph.FieldUse, whole bool) {
		var names []string
		for _, use := range uses {
			name := cmp.Or(use.Path, ".")
			for i, value := range use.Values {
				name += "=|"[min(i, 1):][:1] + value.Text
			}
			if use.Maybe {
				name += "?"
			}
			names = append(names, name)
		}
		if !whole {
			names = append(names, "...")
		}
		if names != nil {
			parts = append(parts, word+" {"+strings.Join(names, ", ")+"}")
		}
	}
	if s.Query != nil {
		list("query", s.Query.Fields, s.Query.Whole)
	}
	if s.Sends != nil {
		list("sends", s.Sends.Fields, s.Sends.Whole)
	}
	reads := cmp.Or(s.Reads, &graph.Reads{})
	list("reads", reads.Fields, s.Reads != nil)
	list("escapes", reads.Escapes, true)
	return cmp.Or(strings.TrimSpace(strings.Join(parts, " ")), "nothing")
}
