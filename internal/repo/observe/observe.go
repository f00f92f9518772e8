// Package observe sums up what a repo does, for its deed. It names no line and counts nothing, so that most commits leave it as it is.
package observe

import (
	"cmp"
	"slices"
	"strings"

	"estate/internal/repo/contextfile"
	"estate/internal/repo/deed"
	"estate/ladder/graph"
	"estate/query"
	"estate/query/mapdb"
)

// The lengths of the lists, which keep a context file short.
const (
	mostRoutes = 16
	mostNames  = 20
	mostRanked = 8
	mostUsers  = 6
)

// Repo describes a repo from a map of it alone.
func Repo(alone *graph.Graph) (o deed.Observed) {
	var routes [][]string
	for i := range alone.Services {
		s := &alone.Services[i]
		served := servedBy(s, max(2, mostRoutes/len(alone.Services)))
		for i := range served {
			served[i] = named(s, len(alone.Services), served[i])
		}
		routes = append(routes, served)
		for _, topic := range s.Topics {
			if topic.Role == graph.Publishes {
				o.Publishes = append(o.Publishes, topic.Name)
			} else {
				o.Subscribes = append(o.Subscribes, topic.Name)
			}
		}
	}
	o.Layout, o.Serves = layoutOf(alone), shortened(slices.Concat(routes...), mostRoutes+1)
	o.Publishes, o.Subscribes = sorted(o.Publishes, mostNames), sorted(o.Subscribes, mostNames)
	var own []*graph.Service
	for i := range alone.Services {
		own = append(own, &alone.Services[i])
	}
	o.Calls = EstateOf(alone).calls(own)
	return o
}

// Estate is a workspace's map, ready for questions about many repos.
type Estate struct {
	g *graph.Graph
	m mapdb.Map
	// These are by service. others are the hosts and variables that lead out of the map.
	callers, callees, stores, others map[string][]string
}

// EstateOf prepares a map.
func EstateOf(g *graph.Graph) Estate {
	e := Estate{g, mapdb.FromGraph(g), map[string][]string{}, map[string][]string{}, map[string][]string{}, map[string][]string{}}
	for _, edge := range g.Edges {
		for _, call := range edge.Calls {
			to := cmp.Or(call.Target, edge.To)
			if e.callers[to] = append(e.callers[to], edge.From); call.Topic == "" || call.Waits {
				e.callees[edge.From] = append(e.callees[edge.From], to)
			}
		}
	}
	for _, infra := range g.Infrastructure {
		for _, user := range infra.Users {
			e.stores[user] = append(e.stores[user], infra.Kind)
		}
	}
	for _, external := range g.Externals {
		if external.Kind == "host" || external.Kind == "env" {
			e.others[external.From] = append(e.others[external.From], external.Value)
		}
	}
	return e
}

// Add tells what only the whole map knows of a repo's services: whom they call, and who depends on what.
func (e Estate) Add(o *deed.Observed, own []*graph.Service) error {
	var endpoints, fields []query.Used
	for _, s := range own {
		ofEndpoints, ofFields, err := query.MostUsed(e.g, e.m, s)
		if err != nil {
			return err
		}
		for _, list := range [][]query.Used{ofEndpoints, ofFields} {
			for i := range list {
				list[i].Name = named(s, len(own), list[i].Name)
			}
		}
		endpoints, fields = append(endpoints, ofEndpoints...), append(fields, ofFields...)
	}
	o.InWorkspace, o.Calls, o.CalledBy = true, e.calls(own), sorted(of(own, e.callers), mostNames)
	o.MostUsed, o.Fields = ranked(endpoints), ranked(fields)
	return nil
}

func (e Estate) calls(own []*graph.Service) []string {
	return slices.Concat(sorted(of(own, e.callees), mostNames), sorted(of(own, e.stores), mostNames), sorted(of(own, e.others), mostRanked))
}

// of gathers the lists of a repo's services, less those services themselves.
func of(own []*graph.Service, lists map[string][]string) (names []string) {
	isOwn := map[string]bool{}
	for _, s := range own {
		isOwn[s.Name], names = true, append(names, lists[s.Name]...)
	}
	return slices.DeleteFunc(names, func(name string) bool { return isOwn[name] })
}

// named tells the services of a repo of several apart.
func named(s *graph.Service, services int, text string) string {
	if services > 1 {
		return s.Name + " " + text
	}
	return text
}

func ranked(all []query.Used) (lines []string) {
	slices.SortStableFunc(all, func(a, b query.Used) int { return len(b.Users) - len(a.Users) })
	for _, used := range all[:min(len(all), mostRanked)] {
		lines = append(lines, contextfile.WithoutSecrets(used.Name+": "+strings.Join(sorted(used.Users, mostUsers), ", ")))
	}
	return lines
}

func sorted(names []string, most int) []string {
	return shortened(slices.Compact(slices.Sorted(slices.Values(names))), most)
}

// shortened says that a list goes on, but not by how much.
func shortened(list []string, most int) (short []string) {
	for _, item := range list[:min(len(list), most)] {
		short = append(short, contextfile.WithoutSecrets(item))
	}
	if len(list) > most {
		short = append(short, deed.AndMore)
	}
	return short
}
