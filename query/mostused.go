package query

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"estate/ladder/graph"
	"estate/query/mapdb"
)

// Used is a part of a service, and the services that are seen to use it.
type Used struct {
	Name  string
	Users []string
}

// MostUsed returns the endpoints and topics, and the fields, of a service that others use: those with the most users first.
// A field that several of them share is listed once.
func MostUsed(g *graph.Graph, m mapdb.Map, service *graph.Service) (endpoints, fields []Used, err error) {
	carriers, err := carriersOfService(g, m, service, gatewayGaps{})
	byName, byLine := map[string]Used{}, map[string]Used{}
	for _, c := range carriers {
		if c.hops = slices.DeleteFunc(slices.Clone(c.hops), func(hop Hop) bool { return hop.Maybe }); len(c.hops) == 0 {
			continue
		}
		for _, hop := range c.hops {
			byName[c.name] = Used{c.name, union(byName[c.name].Users, []string{hop.User})}
		}
		rows, _ := c.rows()
		for _, row := range rows {
			// A field is known by the line that declares it, and named where most use it.
			key := row.Evidence + " " + row.Field[strings.LastIndexByte(row.Field, '.')+1:]
			if len(row.Users) > len(byLine[key].Users) {
				byLine[key] = Used{row.Field + " in the " + string(row.Part) + " of " + row.Of, row.Users}
			}
		}
	}
	return byUsers(byName), byUsers(byLine), err
}

func byUsers(all map[string]Used) []Used {
	return slices.SortedFunc(maps.Values(all), func(a, b Used) int {
		return cmp.Or(len(b.Users)-len(a.Users), cmp.Compare(a.Name, b.Name))
	})
}
