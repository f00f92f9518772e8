package query

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"estate/ladder/graph"
	"estate/query/mapdb"
)

// wired makes a map from lines "FROM ENTRY TO WHAT". ENTRY is a route, "@topic", "main", or "-" for none, and ends in "?" for a guess.
// WHAT is a route of TO, "@topic" that TO publishes, or "?pattern" for a gap. "FROM ENTRY publishes @topic" is the other side.
func wired(lines string) *graph.Graph {
	g, services := &graph.Graph{Gaps: []graph.Gap{}}, map[string]*graph.Service{}
	service := func(name string) *graph.Service {
		if services[name] == nil {
			services[name] = &graph.Service{Name: name, Ship: graph.ShipService}
		}
		return services[name]
	}
	serve := func(name, path string) {
		if s := service(name); !slices.ContainsFunc(s.Endpoints, func(e graph.Endpoint) bool { return e.Path == path }) {
			s.Endpoints = append(s.Endpoints, graph.Endpoint{Method: "GET", Path: path})
		}
	}
	for n, line := range strings.Split(lines, ";") {
		words := strings.Fields(line)
		from, to, what, at := service(words[0]), words[2], words[3], fmt.Sprint(words[0], "/code:", n+1)
		start, guess := strings.CutSuffix(words[1], "?")
		entries := []graph.Entry{{Kind: graph.EntryMain, Guess: guess, Chain: []string{from.Name + "/start:1", at}}}
		switch start[0] {
		case '/':
			serve(from.Name, start)
			entries[0].Kind, entries[0].Method, entries[0].Path = graph.EntryEndpoint, "GET", start
		case '@':
			entries[0].Kind, entries[0].Name = graph.EntryTopic, start[1:]
		case '-':
			entries = nil
		}
		edge := graph.Edge{From: from.Name, To: to, Via: graph.ViaREST, Rung: graph.ByHost}
		switch {
		case to == "publishes":
			from.Topics = append(from.Topics, graph.Topic{Name: what[1:], Role: graph.Publishes, Evidence: []string{at}, Entries: entries})
		case what[0] == '?':
			g.Gaps = append(g.Gaps,
				graph.Gap{Service: from.Name, Side: graph.SideCalls, Target: strings.Trim(to, "-"), Pattern: what[1:], Evidence: at, Entries: entries})
		case what[0] == '@':
			edge.Via, edge.Calls = graph.ViaQueue, []graph.Call{{Topic: what[1:], Evidence: at, Entries: entries}}
			g.Edges = append(g.Edges, edge)
		default:
			serve(to, what)
			edge.Calls = []graph.Call{{Method: "GET", Path: what, Route: what, Evidence: at, Entries: entries}}
			g.Edges = append(g.Edges, edge)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(services)) {
		g.Services = append(g.Services, *services[name])
	}
	return g
}

// bothMaps gives a graph as it is in memory and as it is stored.
func bothMaps(t *testing.T, g *graph.Graph) []Source {
	t.Helper()
	path := filepath.Join(t.TempDir(), "map.db")
	if err := mapdb.Write(path, g); err != nil {
		t.Fatal(err)
	}
	stored, err := mapdb.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { stored.Close() })
	return []Source{{Map: mapdb.FromGraph(g)}, {Map: stored}}
}

func TestImpactGoesFromEndpointToEndpoint(t *testing.T) {
	const direct = "a /pay api /x; "
	for _, c := range []struct{ name, lines, want string }{
		{"only callers of the route that is hit", direct + "b /buy a /pay; c main a /list; d main b /buy; e main b /hours", "[a 1; b 2; d 3] "},
		{"a guess", "a /pay? api /x; b /buy a /pay; c main a /list; d main b /buy", "[a 1] maybe [b 2; d 3] "},
		{"no known entry point", "a - api /x; b main a /pay; c main a /list", "[a 1] maybe [b 2; c 2] "},
		{"a program's start", "a main api /x; b main a /pay", "[a 1] "},
		{"a sure way outranks a shorter doubt", direct + "a /list? api /x; b /buy a /pay; c main a /list; c main b /buy", "[a 1; b 2; c 3] "},
		{"messages",
			direct + "a /pay publishes @paid; a main publishes @tick; b - a @paid; c - a @tick; b @paid publishes @mailed; d - b @mailed",
			"[a 1; b 2; d 3] "},
		{"a publication with no entry point", direct + "a - publishes @paid; b - a @paid", "[a 1] maybe [b 2] "},
		{"a gap that fits a route that is hit", direct + "z main a /list; b main a ?; c main a ?/list/{...}; d main - ?{...}/pay",
			"[a 1] maybe [b 2; d 2] "},
		{"through a maybe", "z main api /x; a /pay api ?; b main a /pay; c main a /list", "[z 1] maybe [a 1; b 2] "},
		{"back through the owner", direct + "api /y a /pay; b main api /y; c main api /z", "[a 1; b 3] "},
	} {
		for _, source := range bothMaps(t, wired(c.lines)) {
			if got := digest(source, "impact of api GET /x", 2); got != c.want {
				t.Errorf("%s:\n got %q\nwant %q", c.name, got, c.want)
			}
		}
	}
}

func TestWhyShowsTheChainThroughOthers(t *testing.T) {
	source := Source{Map: mapdb.FromGraph(wired("a /pay api /x; a /list api /y; b main a /pay"))}
	const want = "[1 1 b/start:1 b starts at main; 1 2 b/code:3 b calls GET /pay of a; " +
		"2 1 a/start:1 a starts at GET /pay; 2 2 a/code:1 a calls GET /x of api]"
	if got := digest(source, "why b -> api", 4); !strings.HasPrefix(got, want) {
		t.Errorf("got %s", got)
	}
}

func TestNoAllClearThatAGapCouldOverturn(t *testing.T) {
	g := wired("api /loans/{id} db /x; api /fines db /x; a main api ?/loans/{...}; b main - ?")
	g.Edges = append(g.Edges, graph.Edge{
		From: "a", To: "api", Via: graph.ViaREST, Calls: []graph.Call{{Method: "GET", Path: "/v1/holds"}, {Method: "GET", Path: "/v2/x"}},
	})
	g.Gaps = append(g.Gaps, graph.Gap{Service: "api", Side: graph.SideServes, Pattern: "{...}/holds", Reason: graph.GapPrefix})
	for _, source := range bothMaps(t, g) {
		for query, want := range map[string]string{
			"unused endpoints of api where maybe":     "[api GET /loans/{id} a]",
			"unused endpoints of api where not maybe": "Too little is known of 1 request",
			"consumers of api /fines":                 "Too little is known of 1 request",
			"broken calls":                            "[a api GET /v2/x] maybe [a api GET /v1/holds]",
		} {
			if got := digest(source, query, 4); !strings.Contains(got, want) {
				t.Errorf("%s: got %s, want %s", query, got, want)
			}
		}
	}
	g.Gaps = nil
	for _, query := range []string{"consumers of api /fines", "impact of api /fines", "unused endpoints", "broken calls", "gaps"} {
		if got := digest(Source{Map: mapdb.FromGraph(g)}, query, 1); !strings.Contains(got, "no all-clear") {
			t.Errorf("%s, of a map that kept no gaps: got %s", query, got)
		}
	}
}
