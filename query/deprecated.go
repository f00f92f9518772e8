package query

import (
	"cmp"
	"fmt"
	"slices"

	"estate/ladder/graph"
)

type deprecatedRow struct {
	Service string `json:"service"`
	Method  string `json:"method"`
	Path    string `json:"path"`
	Sunset  string `json:"sunset"`
	// Callers are those that are left, and Owners are theirs.
	Callers  []string `json:"callers"`
	Maybe    []string `json:"maybe"`
	Owners   []string `json:"owners"`
	Evidence []string `json:"evidence"`
}

func (r *request) deprecated() error {
	s, err := r.scope("Deprecated endpoints", graph.SideServes)
	if err != nil {
		return err
	}
	services := s.byName()
	isMarked := func(e graph.Endpoint) bool { return e.Deprecated.Evidence != "" }
	wanted := func(name string) bool {
		return s.holds(name) && slices.ContainsFunc(services[name].Endpoints, isMarked)
	}
	var rows []deprecatedRow
	err = eachTraffic(s.Graph, wanted, func(service *graph.Service, t *traffic) {
		maybe := t.maybe()
		for i, e := range t.endpoints {
			if isMarked(e) {
				rows = append(rows, deprecatedRow{
					Service: service.Name, Method: e.Method, Path: e.Path, Sunset: e.Deprecated.Sunset, Callers: union(t.callers[i]),
					Maybe: maybe[i], Owners: ownersOf(services, t.callers[i]), Evidence: []string{e.Deprecated.Evidence},
				})
			}
		}
	})
	blind, blindErr := blindSpots(r.m, []string{s.service}, Target{Path: "/"})
	if err := cmp.Or(err, blindErr); err != nil {
		return err
	}
	const never = "~" // sorts after every date
	slices.SortStableFunc(rows, func(a, b deprecatedRow) int { return cmp.Compare(cmp.Or(a.Sunset, never), cmp.Or(b.Sunset, never)) })
	reason := fmt.Sprintf("No endpoint of %s is marked as deprecated, in its code or in its contract.", s)
	if err := setRows(r, rows, reason); err != nil {
		return err
	}
	if len(rows) > 0 {
		r.Notes = append(r.Notes, blind...)
	}
	rows, _ = refine(r.query, rows)
	callers := count(len(r.Rows.values("callers")), "caller")
	r.Lead = fmt.Sprintf("%s of %s, with %s left.", count(len(rows), "deprecated endpoint"), s, callers)
	return r.addHopsTo(rows)
}

// addHopsTo keeps the lines that call the endpoints, for a work list.
func (r *request) addHopsTo(rows []deprecatedRow) error {
	points, relation := map[string][]Point{}, RelationOf(r.m)
	for _, row := range rows {
		point := Point{Service: row.Service, Kind: graph.EntryEndpoint, Method: row.Method, Path: row.Path}
		points[row.Service] = append(points[row.Service], point)
	}
	for _, service := range r.Rows.values("service") {
		hops, err := relation.Users(points[service]...)
		if err != nil {
			return err
		}
		r.hops = append(r.hops, hops...)
	}
	return nil
}

func ownersOf(services map[string]*graph.Service, names []string) []string {
	var owners []string
	for _, name := range names {
		if service := services[name]; service != nil {
			owners = append(owners, service.Owners...)
		}
	}
	return union(owners)
}
