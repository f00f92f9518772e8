package ladder

import (
	"cmp"
	"slices"
	"strings"

	"estate/ladder/graph"
	"estate/ladder/internal/code/trace"
	"estate/ladder/internal/join/endpoints"
	"estate/ladder/internal/place/directory"
	"estate/ladder/internal/words"
	"estate/ladder/route"
)

// addEntries gives each call, publication and gap of a drawn map the entry points that lead to its line.
func addEntries(drawn *graph.Graph, d *directory.Directory, served *endpoints.Index) {
	described := make(map[string]*graph.Service, len(drawn.Services))
	for i := range drawn.Services {
		described[drawn.Services[i].Name] = &drawn.Services[i]
	}
	byID := make([]map[string][]graph.Entry, len(d.Services))
	d.Each(func(s *directory.Service) {
		if len(s.Unit.Reaches.Of) > 0 {
			byID[s.ID] = newEntryPoints(s, s.Unit.Reaches, described[s.Name], served).byLine()
		}
	})
	byName := make(map[string]map[string][]graph.Entry, len(byID))
	for _, s := range d.Services {
		byName[s.Name] = byID[s.ID]
		for i, topic := range described[s.Name].Topics {
			if topic.Role == graph.Publishes {
				described[s.Name].Topics[i].Entries = entriesOfAll(byID[s.ID], topic.Evidence)
			}
		}
	}
	for _, edge := range drawn.Edges {
		for i, call := range edge.Calls {
			edge.Calls[i].Entries = byName[edge.From][call.Evidence]
		}
	}
	for i, gap := range drawn.Gaps {
		drawn.Gaps[i].Entries = byName[gap.Service][gap.Evidence]
	}
}

// entriesOfAll unites the entry points of several lines. If a line of code has none, any may lead there.
func entriesOfAll(byLine map[string][]graph.Entry, lines []string) (all []graph.Entry) {
	for _, line := range lines {
		entries, isCode := byLine[line]
		if isCode && entries == nil {
			return nil
		}
		all = append(all, entries...)
	}
	return settled(all)
}

// settled sorts entry points, and keeps of each the surest and shortest way.
func settled(entries []graph.Entry) []graph.Entry {
	identity := func(a, b graph.Entry) int {
		return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Path, b.Path), cmp.Compare(a.Method, b.Method), cmp.Compare(a.Name, b.Name))
	}
	slices.SortStableFunc(entries, func(a, b graph.Entry) int {
		if order := identity(a, b); order != 0 || a.Guess == b.Guess {
			return cmp.Or(order, len(a.Chain)-len(b.Chain))
		} else if a.Guess {
			return 1
		}
		return -1
	})
	return slices.CompactFunc(entries, func(a, b graph.Entry) bool { return identity(a, b) == 0 })
}

// entryPoints turns the entry points of a service's code into those of the map.
type entryPoints struct {
	service *directory.Service
	reaches trace.Reaches
	// onLine files its endpoints and subscriptions by their evidence, and named its endpoints by their functions' folded names.
	onLine, named map[string][]graph.Entry
	cited         map[trace.Place]string
}

func newEntryPoints(s *directory.Service, reaches trace.Reaches, described *graph.Service, served *endpoints.Index) entryPoints {
	e := entryPoints{s, reaches, map[string][]graph.Entry{}, map[string][]graph.Entry{}, map[trace.Place]string{}}
	for _, endpoint := range described.Endpoints {
		entry := graph.Entry{Kind: graph.EntryEndpoint, Method: endpoint.Method, Path: endpoint.Path}
		for _, line := range endpoint.Evidence {
			e.onLine[line] = append(e.onLine[line], entry)
		}
		if !graph.IsHTTP(endpoint.Method) {
			e.name(endpoint.Path, entry)
		}
	}
	coded := map[string]bool{}
	for _, entry := range reaches.Entries {
		coded[e.cite(entry.At)] = coded[e.cite(entry.At)] || entry.Kind == graph.EntryEndpoint
	}
	for _, endpoint := range served.Routes(s) {
		for _, handler := range endpoint.Handlers {
			if !coded[endpoint.Evidence[0]] {
				e.name(handler, graph.Entry{Kind: graph.EntryEndpoint, Method: endpoint.Method, Path: endpoint.Path})
			}
		}
	}
	for _, topic := range described.Topics {
		for _, line := range topic.Evidence {
			if topic.Role != graph.Publishes {
				e.onLine[line] = append(e.onLine[line], graph.Entry{Kind: graph.EntryTopic, Name: topic.Name})
			}
		}
	}
	return e
}

func (e entryPoints) name(handler string, entry graph.Entry) {
	e.named[functionKey(handler)] = append(e.named[functionKey(handler)], entry)
}

// functionKey is the same for an operation of a contract and for the function that implements it.
func functionKey(name string) string {
	key := words.Fold(words.Last(name, "./#:"))
	return strings.TrimPrefix(strings.TrimSuffix(key, "async"), "resolve")
}

func (e entryPoints) cite(at trace.Place) string {
	if _, known := e.cited[at]; !known {
		e.cited[at] = e.service.Cite(at)
	}
	return e.cited[at]
}

// drawn returns what an entry point of the code is on the map, which may be nothing or several.
func (e entryPoints) drawn(entry trace.EntryPoint) []graph.Entry {
	switch entry.Kind {
	case "":
		return e.named[functionKey(entry.Name)]
	case graph.EntryEndpoint, graph.EntryTopic:
	default:
		return []graph.Entry{{Kind: entry.Kind, Name: entry.Name}}
	}
	all := slices.DeleteFunc(slices.Clone(e.onLine[e.cite(entry.At)]), func(other graph.Entry) bool {
		return other.Kind != entry.Kind || entry.Kind == graph.EntryEndpoint && other.Method != entry.Method
	})
	// One line may add several routes.
	own := slices.DeleteFunc(slices.Clone(all), func(other graph.Entry) bool {
		return !strings.HasSuffix(route.Key(other.Path), route.Key(entry.Path))
	})
	if len(own) > 0 {
		return own
	}
	return all
}

// byLine returns the entry points that lead to each line that sends something, by its evidence.
func (e entryPoints) byLine() map[string][]graph.Entry {
	reaches := e.reaches
	drawn := make([][]graph.Entry, len(reaches.Entries))
	for i, entry := range reaches.Entries {
		drawn[i] = e.drawn(entry)
	}
	found := map[string][]graph.Entry{}
	for _, reach := range reaches.Of {
		var entries []graph.Entry
		steps := make([]string, len(reach.Steps))
		for _, hit := range reach.Hits {
			if len(drawn[hit.Entry]) == 0 {
				continue
			}
			chain := e.chainOf(reach, hit, steps)
			for _, entry := range drawn[hit.Entry] {
				entry.Guess, entry.Chain = hit.Guess, slices.Compact(chain)
				chain, entries = entry.Chain, append(entries, entry)
			}
		}
		entries = settled(entries)
		for _, line := range reach.Lines {
			found[e.cite(line)] = entries
		}
	}
	return found
}

// chainOf returns the line of a hit's entry point, and then each that calls the next function. steps keeps the evidence of each step.
func (e entryPoints) chainOf(reach trace.Reach, hit trace.Hit, steps []string) []string {
	chain := append(make([]string, 0, 32), e.cite(e.reaches.Entries[hit.Entry].At))
	for at := hit.Step; at >= 0; at = reach.Steps[at].Next {
		if steps[at] == "" {
			steps[at] = e.cite(reach.Steps[at].At)
		}
		chain = append(chain, steps[at])
	}
	return slices.Clone(chain)
}
