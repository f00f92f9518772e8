// Package groups nests the services of a map in groups that are small enough to draw.
package groups

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"estate/ladder/graph"
)

// Most is how many services and groups one group may hold directly, if they are connected.
const Most = 16

// Grouping is one way to nest all the services.
type Grouping struct {
	// By is "traffic", "owner" or "repo".
	By   string `json:"by"`
	Root *Group `json:"root"`
}

// Group holds services and smaller groups. Its Name is unique among its siblings.
type Group struct {
	Name     string   `json:"name"`
	Services []string `json:"services,omitempty"`
	Groups   []*Group `json:"groups,omitempty"`
}

// Of returns the groupings that tell the services of a map apart. The first is by what talks together.
func Of(g *graph.Graph) []Grouping {
	e := estateOf(g)
	all := make([]item, len(g.Services))
	for i := range all {
		all[i] = item{members: []int{i}}
	}
	groupings := []Grouping{{"traffic", e.nest("", all)}}
	for _, by := range []struct {
		name  string
		label func(graph.Service) string
	}{{"owner", ownerOf}, {"repo", func(s graph.Service) string { return cmp.Or(s.Repo, s.Path) }}} {
		labelled := map[string][]item{}
		for i, service := range g.Services {
			labelled[by.label(service)] = append(labelled[by.label(service)], all[i])
		}
		if len(labelled) < 2 || len(labelled) == len(all) {
			continue
		}
		var items []item
		for _, label := range slices.Sorted(maps.Keys(labelled)) {
			items = append(items, item{membersOf(labelled[label]), e.nest(label, labelled[label])})
		}
		groupings = append(groupings, Grouping{by.name, e.nest("", items)})
	}
	return groupings
}

func ownerOf(s graph.Service) string {
	if len(s.Owners) == 0 {
		return "No owner named"
	}
	return s.Owners[0]
}

// item is a service, or a group that stays whole. Its members are indexes of services.
type item struct {
	members []int
	group   *Group
}

func membersOf(items []item) (members []int) {
	for _, it := range items {
		members = append(members, it.members...)
	}
	return members
}

type estate struct {
	services []graph.Service
	// neighbours has an entry at both ends of each edge, and joins the users of a store.
	neighbours [][]int
}

func estateOf(g *graph.Graph) estate {
	e, at := estate{g.Services, make([][]int, len(g.Services))}, map[string]int{}
	for i := range g.Services {
		at[g.Services[i].Name] = i
	}
	join := func(a, b string) {
		e.neighbours[at[a]], e.neighbours[at[b]] = append(e.neighbours[at[a]], at[b]), append(e.neighbours[at[b]], at[a])
	}
	for _, edge := range g.Edges {
		join(edge.From, edge.To)
	}
	for _, infra := range g.Infrastructure {
		for i := 1; i < len(infra.Users); i++ {
			join(infra.Users[i-1], infra.Users[i])
		}
	}
	return e
}

// nest makes a group of items, with groups within it if they are too many.
func (e estate) nest(name string, items []item) *Group {
	group := &Group{Name: name}
	if len(items) <= Most {
		e.hold(group, items)
		return group
	}
	parts, alone := e.network(items).split()
	pick := func(indexes []int) (picked []item) {
		for _, i := range indexes {
			picked = append(picked, items[i])
		}
		return picked
	}
	for _, part := range parts {
		if within := pick(part); len(within) == 1 || len(parts) == 1 {
			e.hold(group, within)
		} else {
			inner := e.nameOf(membersOf(within), membersOf(items))
			if inner == name {
				inner = "Closer to " + strings.TrimPrefix(name, "Around ")
			}
			group.Groups = append(group.Groups, e.nest(inner, within))
		}
	}
	slices.SortStableFunc(group.Groups, func(a, b *Group) int { return cmp.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)) })
	if len(parts) == 0 || len(alone) == 1 || len(group.Groups)+len(group.Services)+len(alone) <= Most {
		e.hold(group, pick(alone))
	} else if len(alone) > 0 {
		rest := &Group{Name: "Others"}
		e.hold(rest, pick(alone))
		group.Groups = append(group.Groups, rest)
	}
	taken := map[string]int{}
	for _, within := range group.Groups {
		if taken[within.Name]++; taken[within.Name] > 1 {
			within.Name += fmt.Sprintf(" (%d)", taken[within.Name])
		}
	}
	return group
}

func (e estate) hold(group *Group, items []item) {
	for _, it := range items {
		if it.group != nil {
			group.Groups = append(group.Groups, it.group)
		} else {
			group.Services = append(group.Services, e.services[it.members[0]].Name)
		}
	}
}

// nameOf names a group after the folder that holds most of it and little else, or after its busiest member.
func (e estate) nameOf(members, among []int) string {
	inside, anywhere := e.folders(members), e.folders(among)
	for _, folder := range slices.Sorted(maps.Keys(inside)) {
		if 10*inside[folder] >= 9*len(members) && 2*inside[folder] > anywhere[folder] && anywhere[folder] < len(among) {
			return folder
		}
	}
	busiest := slices.MaxFunc(members, func(a, b int) int { return cmp.Or(len(e.neighbours[a])-len(e.neighbours[b]), b-a) })
	return "Around " + e.services[busiest].Name
}

// folders counts the services under each folder.
func (e estate) folders(members []int) map[string]int {
	counts := map[string]int{}
	for _, member := range members {
		for folder := path.Dir(e.services[member].Path); strings.Trim(folder, "./") != ""; folder = path.Dir(folder) {
			counts[folder]++
		}
	}
	return counts
}

func (e estate) network(items []item) network {
	at := map[int]int{}
	for i, it := range items {
		for _, member := range it.members {
			at[member] = i
		}
	}
	n := make(network, len(items))
	for i, it := range items {
		n[i] = cluster{items: []int{i}, ties: map[int]int{}}
		for _, member := range it.members {
			for _, neighbour := range e.neighbours[member] {
				if j, isHere := at[neighbour]; isHere && j != i {
					n[i].ties[j]++
					n[i].degree++
				}
			}
		}
	}
	return n
}
