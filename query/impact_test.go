package query

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"estate/ladder/graph"
	"estate/query/mapdb"
)

// estate makes a map of edges: a>b calls b's /x, a?b calls it by an unread path, and a=b forwards to it.
// Each call is made from /x. A name that starts with a ship cost has that cost.
func estate(edges ...string) *graph.Graph {
	g := &graph.Graph{}
	var names []string
	for _, text := range edges {
		at := strings.IndexAny(text, ">?=")
		call := graph.Call{
			Evidence: text + ":1", Forward: text[at] == '=', Entries: []graph.Entry{{Kind: graph.EntryEndpoint, Method: "GET", Path: "/x"}},
		}
		if text[at] == '>' {
			call.Method, call.Path, call.Route = "GET", "/x", "/x"
		}
		g.Edges = append(g.Edges, graph.Edge{From: text[:at], To: text[at+1:], Via: graph.ViaREST, Rung: graph.ByHost, Calls: []graph.Call{call}})
		names = append(names, text[:at], text[at+1:])
	}
	for _, name := range union(names) {
		service := graph.Service{Name: name, Ship: graph.ShipService, Endpoints: []graph.Endpoint{{Method: "GET", Path: "/x"}}}
		for _, ship := range []graph.Ship{graph.ShipClient, graph.ShipLegacy, graph.ShipLibrary} {
			if strings.HasPrefix(name, string(ship)) {
				service.Ship = ship
			}
		}
		g.Services = append(g.Services, service)
	}
	return g
}

func impactOn(t *testing.T, edges []string, targets ...Target) *Report {
	t.Helper()
	report, err := Impact(mapdb.FromGraph(estate(edges...)), targets...)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func TestLandingOrder(t *testing.T) {
	for _, c := range []struct{ edges, steps, text string }{
		{"api>db", "change[api]", "Change api."},
		{"a>api b>api b>a", "change[api] migrate[a] migrate[b]", ""},
		{"a>api client>a client>api", "expand[api] migrate[a] ship[client] contract[api]", "only then remove"},
		{"a>api b>a c>b", "change[api] migrate[a]", ""},
		{"a>api b>api a>b b>a c>b c>api", "change[api] migrate[a b] migrate[c]", "cycle between a and b"},
		{"a>api api>a", "change[api] migrate[a]", "cycle between a and api"},
		{"legacy>api", "change[api] migrate[legacy]", "change window for legacy"},
		{"library>api client>library", "expand[api] migrate[library] ship[client] contract[api]", "its users rebuild"},
		{"client?api", "check[client] expand[api] ship[client] contract[api]", "Check by hand"},
		// A gateway's other traffic is not affected, unless its paths could not be read.
		{"gw=api client>gw", "change[api]", ""},
		{"gw=api edge=gw client?edge", "check[client] expand[api] ship[client] contract[api]", ""},
		{"a>api gw=a client?gw", "expand[api] migrate[a] ship[client] contract[api]", "shows through to client"},
	} {
		report := impactOn(t, strings.Fields(c.edges), Target{Service: "api", Path: "/x"})
		var steps []string
		for _, step := range report.Steps {
			steps = append(steps, fmt.Sprint(step.Phase, step.Services))
		}
		got := strings.ReplaceAll(strings.Join(steps, " "), " [", "[")
		if got != c.steps || !strings.Contains(strings.Join(report.LandingOrder, " "), c.text) {
			t.Errorf("%s: got %s, %q", c.edges, got, report.LandingOrder)
		}
	}
}

func TestSeveralTargets(t *testing.T) {
	report := impactOn(t, []string{"a>b", "c>a", "d>b"}, Target{Service: "a", Path: "/x"},
		Target{Service: "b", Path: "/x"}, Target{Service: "b", Path: "/gone"})
	var got []string
	for _, a := range report.Affected {
		got = append(got, a.Service+">"+a.Through)
	}
	if !slices.Equal(got, []string{"a>b", "c>a", "d>b"}) || !strings.Contains(report.Notes[0], "/gone") {
		t.Errorf("got %q, with the notes %q", got, report.Notes)
	}
}

func TestAHandlerNamesItsSenders(t *testing.T) {
	for topic, want := range map[string]int{"": 1, "order.created": 1, "user.joined": 0} {
		report, err := Impact(shop(t).Map, Target{Service: "mailer", Topic: topic})
		if err != nil || len(report.Senders) != want || want > 0 && report.Senders[0].Evidence[0] != "checkout/events.ts:7" {
			t.Errorf("%q: %+v, %v", topic, report, err)
		}
	}
}

// On random estates, exactly those that can reach the target are affected, only direct users migrate,
// and none lands before or with one that it needs unless that one needs it too.
func TestImpactAgainstTheClosure(t *testing.T) {
	const size = 9
	random := rand.New(rand.NewPCG(5, 8))
	for range 300 {
		edges := []string{"s1>s0"}
		var direct [size][size]bool
		direct[1][0] = true
		for range random.IntN(16) {
			if from, to := 1+random.IntN(size-1), random.IntN(size); from != to && !direct[from][to] {
				direct[from][to], edges = true, append(edges, fmt.Sprintf("s%d>s%d", from, to))
			}
		}
		reaches := direct
		for n := range size * size * size {
			via, from, to := n/size/size, n/size%size, n%size
			reaches[from][to] = reaches[from][to] || reaches[from][via] && reaches[via][to]
		}
		var stepOf [size]int
		var isHit [size]bool
		report := impactOn(t, edges, Target{Service: "s0"})
		for _, a := range report.Affected {
			isHit[a.Service[1]-'0'] = true
		}
		for i, step := range report.Steps {
			for _, service := range step.Services {
				stepOf[service[1]-'0'] = i + 1
			}
		}
		for n := size; n < size*size; n++ {
			from, to := n/size, n%size
			early := direct[from][to] && stepOf[to] > 0 && stepOf[from] > 0 && !reaches[to][from] && stepOf[from] <= stepOf[to]
			if early || reaches[from][0] != isHit[from] || direct[from][0] != (stepOf[from] > 0) {
				t.Fatalf("%v: s%d is misplaced in %v", edges, from, stepOf)
			}
		}
	}
}
