package query

import (
	"cmp"
	"fmt"
	"slices"

	"estate/ladder/graph"
	"estate/ladder/route"
)

// whyRow is one hop of the evidence for one call.
type whyRow struct {
	Call       int        `json:"call"`
	Hop        int        `json:"hop"`
	Evidence   string     `json:"evidence"`
	Note       string     `json:"note"`
	Via        graph.Via  `json:"via" column:"hidden"`
	Rung       graph.Rung `json:"resolved_by" column:"hidden,also=rung"`
	Confidence float64    `json:"confidence" column:"hidden"`
	Method     string     `json:"method" column:"hidden"`
	Path       string     `json:"path" column:"hidden"`
}

func (r *request) why() error {
	from, fromErr := findService(r.m, r.query.Service.Text)
	to, toErr := findService(r.m, r.query.To.Text)
	if err := cmp.Or(fromErr, toErr); err != nil {
		return err
	}
	edges, edgesErr := r.m.Inbound(to.Name)
	to.Endpoints, toErr = r.m.Endpoints(to.Name)
	if err := cmp.Or(edgesErr, toErr); err != nil {
		return err
	}
	r.Title, r.Notes = fmt.Sprintf("Why %s -> %s", from.Name, to.Name), coverageNotes(from)
	var rows []whyRow
	count := 0
	for _, edge := range edges {
		if edge.From != from.Name {
			continue
		}
		r.Notes = append(r.Notes, fmt.Sprintf("The %s edge to %s stands on the rung %s (%g).", edge.Via, edge.To, edge.Rung, edge.Rung.Confidence()))
		for _, call := range withMentions(edge, to.Name) {
			count++
			for hop, step := range trailOf(edge, call, to) {
				rows = append(rows, whyRow{count, hop + 1, step.Evidence, step.Note, edge.Via, edge.Rung, edge.Rung.Confidence(), call.Method, call.Path})
			}
		}
	}
	reason := fmt.Sprintf("%s is not seen to use %s itself: `path from %s to %s` looks further.", from.Name, to.Name, quote(from.Name), quote(to.Name))
	return setRows(r, rows, reason)
}

// withMentions adds a call for each line that names the service without calling it, such as a deed's or a manifest's.
func withMentions(edge graph.Edge, to string) []graph.Call {
	all := slices.Clone(edge.Calls)
	for _, line := range edge.Evidence {
		if edge.To == to && !slices.ContainsFunc(edge.Calls, func(c graph.Call) bool { return c.Evidence == line }) {
			all = append(all, graph.Call{Evidence: line})
		}
	}
	return all
}

// trailOf runs from the call to the line that answers it.
func trailOf(edge graph.Edge, call graph.Call, to graph.Service) []graph.Step {
	steps := append([]graph.Step{{Evidence: call.Evidence, Note: edge.From + " " + whatCallDoes(call, to.Name)}}, call.Trail...)
	for _, endpoint := range to.Endpoints {
		if answerer(edge, call) == to.Name && call.Route != "" && endpoint.Path == call.Route && route.MethodsMatch(endpoint.Method, call.Method) {
			for _, line := range endpoint.Evidence {
				steps = append(steps, graph.Step{Evidence: line, Note: to.Name + " serves " + endpointName(endpoint.Method, endpoint.Path)})
			}
		}
	}
	return steps
}

func whatCallDoes(call graph.Call, to string) string {
	through := ""
	if len(call.Through) > 0 && !slices.Contains(call.Through, to) {
		through = " through " + and(call.Through)
	}
	switch {
	case call.Forward:
		return "forwards to " + cmp.Or(call.Path, "/") + through
	case call.Topic != "":
		return "subscribes to " + call.Topic
	case call.Path == "":
		return "names " + to + through + ", with no path that could be read"
	}
	return "calls " + endpointName(call.Method, call.Path) + through
}
