package query

import (
	"fmt"

	"estate/ladder/graph"
	"estate/query/mapdb"
)

// Gap is a line that could be read only in part.
type Gap struct {
	Service  string     `json:"service"`
	Evidence []string   `json:"evidence"`
	Side     graph.Side `json:"side" column:"hidden"`
	// Known is the side, method and pattern in words.
	Known string `json:"known"`
	// Targets has several only for an open question.
	Targets []string        `json:"targets"`
	Reason  graph.GapReason `json:"reason"`
	Detail  string          `json:"detail,omitempty"`
	Method  string          `json:"method" column:"hidden"`
	Pattern string          `json:"pattern" column:"hidden"`
	Settle  string          `json:"settle" column:"hidden"`
}

func (r *request) gaps() error {
	s, err := r.scope("Gaps", graph.SideCalls, graph.SideServes)
	if err != nil {
		return err
	}
	var rows []Gap
	type sameLine struct{ service, evidence, known, reason string }
	places := map[sameLine]int{}
	for _, gap := range mapdb.GapsOf(s.Graph) {
		if !s.holds(gap.Service, gap.Target) {
			continue
		}
		known := gap.Known()
		key := sameLine{gap.Service, gap.Evidence, known, string(gap.Reason)}
		at, isListed := places[key]
		if !isListed {
			at, places[key] = len(rows), len(rows)
			rows = append(rows, Gap{
				Service: gap.Service, Evidence: []string{gap.Evidence}, Side: gap.Side, Known: known, Reason: gap.Reason,
				Detail: gap.Detail, Method: gap.Method, Pattern: gap.Pattern, Settle: WayToSettle(gap.Reason),
			})
		}
		if gap.Target != "" {
			rows[at].Targets = union(rows[at].Targets, []string{gap.Target})
		}
	}
	shown, _ := refine(r.query, rows) // setRows reports a mistake in the clauses
	var ways []string
	for _, row := range shown {
		ways = append(ways, fmt.Sprintf("%s: %s.", row.Reason, row.Settle))
	}
	r.Notes = append(r.Notes, union(ways)...)
	if s.Gaps == nil {
		r.Notes = append(r.Notes, notKept)
	}
	return setRows(r, rows, fmt.Sprintf("No line of %s is known to have been read only in part.", s))
}

// WayToSettle says what a person can do about a kind of gap.
func WayToSettle(reason graph.GapReason) string {
	switch reason {
	case graph.GapAddress:
		return "give the variable a value in a settings file, or name it under `confirmed` or `external` in the workspace's config"
	case graph.GapQuestion:
		return "answer it with `estate confirm`"
	case graph.GapPath, graph.GapMethod, graph.GapTopic:
		return "write the value out where it is used, or check the line by hand when it is a maybe"
	case graph.GapReceiver:
		return "declare the type of the object that the method is called on, or check the line by hand"
	case graph.GapNoRoute:
		return "mend the call, or list the route under `provides.endpoints` in the deed of its target"
	case graph.GapClient:
		return "clone the client's repo into the workspace, or describe the client in a profile"
	case graph.GapPrefix, graph.GapRoutes:
		return "list the routes under `provides.endpoints` in the service's deed, or describe the framework in a profile"
	case graph.GapContract:
		return "clone the repo that holds the contract into the workspace"
	case graph.GapUnreadable:
		return "`estate explain` on the file says what is wrong with it"
	case graph.GapLimit:
		return "check the line by hand, since Estate stopped following it"
	}
	return "this is a fault in Estate, so please report it"
}
