package query

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"estate/ladder/graph"
	"estate/ladder/route"
)

type unusedRow struct {
	Service string `json:"service"`
	Method  string `json:"method"`
	Path    string `json:"path"`
	// Maybe lists those that may call it all the same.
	Maybe []string `json:"maybe"`
	// Apart is the kind of caller that no map would show. It is empty for an endpoint that may be dead.
	Apart    string   `json:"apart"`
	Why      string   `json:"why"`
	Evidence []string `json:"evidence"`
	Owners   []string `json:"owners" column:"hidden"`
}

// The reasons to think an endpoint dead, the best first.
const (
	markedDeprecated = "it is deprecated"
	besideCalled     = "its neighbours are called"
	uncalled         = "no call is seen"
	mayBeCalled      = "a call that was not read may reach it"
)

// apartRow counts the endpoints of one service that are put apart for one reason.
type apartRow struct {
	Apart     string `json:"apart"`
	Service   string `json:"service"`
	Endpoints int    `json:"endpoints"`
	Why       string `json:"why"`
}

func (r *request) unusedEndpoints() error {
	s, err := r.scope("Unused endpoints", graph.SideServes)
	if err != nil {
		return err
	}
	var rows []unusedRow
	served := 0
	err = eachTraffic(s.Graph, func(name string) bool { return s.holds(name) }, func(service *graph.Service, t *traffic) {
		served += len(t.endpoints)
		rows = append(rows, t.unused(service)...)
	})
	blind, blindErr := blindSpots(r.m, []string{s.service}, Target{Path: "/"})
	if err := cmp.Or(err, blindErr); err != nil {
		return err
	}
	if served == 0 {
		return setRows(r, rows, fmt.Sprintf("No route was read from %s.", s))
	}
	if len(rows) > 0 {
		r.Notes = append(r.Notes, "A caller outside the estate cannot be seen, so check the access logs before you delete one.")
		r.Notes = append(r.Notes, blind...)
	}
	order := []string{markedDeprecated, besideCalled, uncalled, mayBeCalled}
	slices.SortStableFunc(rows, func(a, b unusedRow) int {
		return cmp.Or(cmp.Compare(a.Apart, b.Apart), slices.Index(order, a.Why)-slices.Index(order, b.Why))
	})
	if r.query.Where == nil && r.query.Order == nil && r.query.Limit == nil {
		r.putApart(rows, s)
	}
	return setRows(r, rows, fmt.Sprintf("Every endpoint that was read from %s has a caller.", s))
}

// putApart shows people the endpoints that may be dead, and only counts the rest.
func (r *request) putApart(rows []unusedRow, s scope) {
	dead := slices.DeleteFunc(slices.Clone(rows), func(row unusedRow) bool { return row.Apart != "" })
	counts := map[apartRow]int{}
	for _, row := range rows[len(dead):] {
		counts[apartRow{Apart: row.Apart, Service: row.Service, Why: row.Why}]++
	}
	apart := slices.SortedFunc(maps.Keys(counts), func(a, b apartRow) int {
		return cmp.Or(cmp.Compare(a.Apart, b.Apart), cmp.Compare(a.Service, b.Service), cmp.Compare(a.Why, b.Why))
	})
	for i, row := range apart {
		apart[i].Endpoints = counts[row]
	}
	r.Lead = fmt.Sprintf("%s of %s may be dead, the likeliest first.", count(len(dead), "endpoint"), s)
	if len(dead) == 0 {
		r.Lead = fmt.Sprintf("No endpoint of %s looks dead.", s)
	}
	heading := fmt.Sprintf("Put apart, as their callers would not be on the map (`where apart` lists all %d)", len(rows)-len(dead))
	r.Sections = []Section{{"", tabulate(dead)}, {heading, tabulate(apart)}}
}

// unused returns the endpoints that no other service calls.
func (t *traffic) unused(service *graph.Service) (rows []unusedRow) {
	maybe, called := t.maybe(), map[string]bool{}
	var gateways []string
	for _, gateway := range t.gateways {
		gateways = append(gateways, gateway.service)
	}
	gateways = union(gateways)
	for i, e := range t.endpoints {
		if len(t.callers[i]) > 0 {
			called[resourceOf(e)] = true
		}
	}
	for i, e := range t.endpoints {
		if len(t.callers[i]) > 0 {
			continue
		}
		row := unusedRow{service.Name, e.Method, e.Path, maybe[i], "", uncalled, codeFirst(e.Evidence, service.Contracts), service.Owners}
		forwarders := without(maybe[i], without(maybe[i], gateways))
		switch kind, why := callerByPath(e); {
		case kind != "":
			row.Apart, row.Why = kind, why
		case e.PublicAt != "":
			row.Apart, row.Why = "public", "its contract offers it at "+e.PublicAt
		case len(forwarders) > 0:
			row.Apart, row.Why = "public", some(forwarders)+" forwards to it"
		case e.SelfCall != "":
			row.Apart, row.Why, row.Evidence = "own", "its own code calls it", append(row.Evidence, e.SelfCall)
		case len(maybe[i]) > 0:
			row.Why = mayBeCalled
		case len(called) == 0 && e.Deprecated.Evidence == "" && graph.IsHTTP(e.Method):
			row.Apart, row.Why = "page", "no service calls any of its routes"
		case e.Deprecated.Evidence != "":
			row.Why = markedDeprecated
		case called[resourceOf(e)]:
			row.Why = besideCalled
		}
		rows = append(rows, row)
	}
	return rows
}

// codeFirst puts the line to delete before those of the contracts.
func codeFirst(evidence, contracts []string) []string {
	code := slices.DeleteFunc(slices.Clone(evidence), func(place string) bool {
		file, _ := SplitLine(place)
		return slices.Contains(contracts, file)
	})
	return append(code, without(evidence, code)...)
}

// resourceOf is the same for the endpoints about one kind of thing.
func resourceOf(e graph.Endpoint) string {
	telling := route.Telling(e.Path)
	return strings.Join(telling[:min(1, len(telling))], "")
}

// callerByPath knows the routes that are made for a caller that is no service.
func callerByPath(e graph.Endpoint) (kind, why string) {
	segments := route.Literals(strings.ToLower(e.Path))
	has := func(words ...string) bool {
		return slices.ContainsFunc(segments, func(segment string) bool { return slices.Contains(words, segment) })
	}
	last := strings.ToLower(path.Base(e.Path))
	ends := func(words ...string) bool { return slices.Contains(words, last) }
	switch isPosted := route.MethodsMatch(e.Method, "POST"); {
	case !graph.IsHTTP(e.Method):
	case route.IsPlumbing(e.Path), e.Path == "/", len(route.Telling(e.Path)) == 0 && ends("status", "version", "info", "live", "docs"),
		route.IsPlumbing("/"+last) && !strings.Contains(e.Path, "{"):
		return "health", "probes and monitors call such a path"
	case has("callback", "callbacks", "oauth", "oauth2", "saml", "ipn"), isPosted && has("hook", "hooks"),
		isPosted && !strings.Contains(e.Path, "{") && has("webhook", "webhooks", "notifications") &&
			!ends("webhook", "webhooks", "notifications"):
		return "callback", "another company's system calls such a path"
	case isPosted && has("tasks", "cron", "jobs") && !strings.Contains(e.Path, "{") && !ends("tasks", "jobs"):
		return "task", "a scheduler or an operator calls such a path"
	}
	return "", ""
}
