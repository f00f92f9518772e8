package diff

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"estate/internal/diff/report"
	"estate/ladder/graph"
	"estate/query/mapdb"
)

// service declares endpoints such as "GET /a", and topics such as "publishes t", one to a line.
func service(name, path string, declared ...string) graph.Service {
	s := graph.Service{Name: name, Path: path, Repo: "repo", Ship: graph.ShipService}
	for i, text := range declared {
		kind, what, _ := strings.Cut(text, " ")
		evidence := []string{fmt.Sprintf("%s/api:%d", path, i+1)}
		if role := graph.Role(kind); role == graph.Publishes || role == graph.Subscribes {
			s.Topics = append(s.Topics, graph.Topic{Name: what, Role: role, Evidence: evidence})
		} else {
			s.Endpoints = append(s.Endpoints, graph.Endpoint{Method: kind, Path: what, Evidence: evidence})
		}
	}
	return s
}

func calling(from, to, call string) graph.Edge {
	method, path, _ := strings.Cut(call, " ")
	calls := []graph.Call{{Method: method, Path: path, Route: path, Evidence: from + ":1"}}
	return graph.Edge{From: from, To: to, Via: viaOf(method), Rung: graph.ByHost, Calls: calls, Evidence: []string{from + ":1"}}
}

func outsider(name string, declared ...string) graph.Service {
	s := service(name, name, declared...)
	s.Repo = name
	return s
}

func mapOf(services ...graph.Service) *graph.Graph {
	return &graph.Graph{Services: services, Gaps: []graph.Gap{}}
}

func reportOn(t *testing.T, c *change) *report.Report {
	t.Helper()
	if c.estate.Gaps != nil {
		estate := *c.estate
		estate.Gaps = append(slices.Clip(estate.Gaps), mapdb.GapsOf(&graph.Graph{Edges: estate.Edges})...)
		c.estate = &estate
	}
	j := c.judge()
	if err := j.conclude(); err != nil {
		t.Fatal(err)
	}
	return j.Report
}

// outcome words each finding as "what>successor:consumer,maybe?".
func outcome(t *testing.T, before, after, estate *graph.Graph) string {
	t.Helper()
	var lines []string
	for removal := range reportOn(t, &change{repo: "repo", before: before, after: after, estate: estate}).Findings() {
		var users []string
		for _, user := range removal.Consumers {
			users = append(users, user.Service)
		}
		for _, user := range removal.Maybe {
			users = append(users, user.Service+"?")
		}
		lines = append(lines, strings.TrimSuffix(removal.Name()+">"+removal.RenamedTo, ">")+":"+strings.Join(users, ","))
	}
	return strings.Join(lines, "; ")
}

func TestEndpoints(t *testing.T) {
	for _, c := range []struct{ name, before, after, call, want string }{
		{"removed", "GET /a;GET /b", "GET /a", "GET /b", "GET /b:web"},
		{"removed, and unused", "GET /a;GET /b", "GET /a", "GET /a", "GET /b:"},
		{"moved", "GET /a;GET /b", "GET /b;GET /a", "GET /b", ""},
		{"parameter renamed", "GET /a/{id}", "GET /a/{key}", "GET /a/1", ""},
		{"renamed", "POST /v2/charge", "POST /v3/charge", "POST /v2/charge", "POST /v2/charge>POST /v3/charge:web"},
		{"verb changed", "PUT /a", "PATCH /a", "PUT /a", "PUT /a>PATCH /a:web"},
		{"another verb removed", "GET /a;DELETE /a", "GET /a", "GET /a", "DELETE /a:"},
		{"verb not read", "GET /a;DELETE /a", "GET /a", "ANY /a", "DELETE /a:web?"},
		{"verb not read, and none left", "GET /a;DELETE /a;GET /b", "GET /b", "ANY /a", "GET /a:web; DELETE /a:web"},
		{"path not read", "GET /a;GET /b", "GET /a", "ANY", "GET /b:web?"},
		{"widened to any verb", "GET /a", "ANY /a", "GET /a", ""},
		{"narrowed to the verb used", "ANY /a", "GET /a", "GET /a", "ANY /a:"},
		{"narrowed to another verb", "ANY /a", "GET /a", "POST /a", "ANY /a:web"},
		{"widened to a parameter", "GET /v1/a", "GET /{version}/a", "GET /v1/a", ""},
		{"parameter made optional", "GET /a/{id}", "GET /a/{id?}", "GET /a/1", ""},
		{"split into the values used", "GET /a/{kind}", "GET /z;GET /a/books", "GET /a/books", "GET /a/{kind}:"},
		{"an old sibling is no stand-in", "GET /a/{id};GET /a/new", "GET /a/{id}", "GET /a/new", "GET /a/new:web"},
		{"a fallback page is no stand-in", "GET /z;GET /a", "GET /{rest...};GET /z", "GET /a", "GET /a:web"},
		{"an RPC's letter case", "RPC /s.Cart/Add", "RPC /s.Cart/add", "RPC /s.Cart/Add", "RPC /s.Cart/Add>RPC /s.Cart/add:web"},
	} {
		t.Run(c.name, func(t *testing.T) {
			before, after := service("api", "repo", strings.Split(c.before, ";")...), service("api", "repo", strings.Split(c.after, ";")...)
			for side, mapped := range map[string]graph.Service{"before": before, "after": after} {
				mapped.Name = "api-on-the-map"
				estate := mapOf(mapped, outsider("web"))
				estate.Edges = []graph.Edge{calling("web", mapped.Name, c.call)}
				if got := outcome(t, mapOf(before), mapOf(after), estate); got != c.want {
					t.Errorf("with a map made %s the change: got %q, want %q", side, got, c.want)
				}
			}
		})
	}
}

func TestAContractDoesNotKeepDeletedCodeAlive(t *testing.T) {
	citing := func(evidence ...string) graph.Service {
		s := service("api", "repo", "GET /a")
		s.Contracts, s.Endpoints[0].Evidence = []string{"repo/openapi.yaml"}, evidence
		return s
	}
	both, code, contract := citing("repo/api:1", "repo/openapi.yaml:7"), citing("repo/api:1"), citing("repo/openapi.yaml:7")
	estate := mapOf(both, outsider("web"))
	estate.Edges = []graph.Edge{calling("web", "api", "GET /a")}
	for _, c := range []struct {
		before, after graph.Service
		want          string
	}{{both, contract, "GET /a:web"}, {both, code, ""}, {contract, contract, ""}} {
		if got := outcome(t, mapOf(c.before), mapOf(c.after), estate); got != c.want {
			t.Errorf("from %v to %v: got %q, want %q", c.before.Endpoints, c.after.Endpoints, got, c.want)
		}
	}
}

func TestTopics(t *testing.T) {
	before := service("api", "repo", "publishes paid", "subscribes refund", "subscribes news")
	after := service("api", "repo", "publishes settled")
	estate := mapOf(after, outsider("mailer", "subscribes paid", "subscribes news"), outsider("desk", "publishes refund", "publishes news"))
	const want = "topic paid>settled:mailer; subscription refund:desk?; subscription news:"
	if got := outcome(t, mapOf(before), mapOf(after), estate); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestMonorepo(t *testing.T) {
	api, ui := service("api", "repo/api", "GET /a", "GET /b"), service("ui", "repo/ui")
	before := mapOf(api, ui)
	before.Edges = []graph.Edge{calling("ui", "api", "GET /b")}
	estate := mapOf(api, ui, outsider("web"))
	estate.Edges = []graph.Edge{before.Edges[0], calling("web", "api", "GET /a")}
	smaller := service("api", "repo/api", "GET /a")
	for name, c := range map[string]struct {
		after *graph.Graph
		want  string
	}{
		"caller left behind": {&graph.Graph{Services: []graph.Service{smaller, ui}, Edges: before.Edges}, "GET /b:ui"},
		"caller changed along": {&graph.Graph{Services: []graph.Service{smaller, ui}, Edges: []graph.Edge{calling("ui", "api", "GET /a")}},
			"GET /b:"},
		"caller by path alone": {&graph.Graph{
			Services: []graph.Service{smaller, ui}, Externals: []graph.External{{From: "ui", Kind: "path", Value: "/b",
				Evidence: []string{"ui:1"}}},
		}, "GET /b:ui"},
		"service moved and renamed": {mapOf(service("core", "repo/apps/core", "GET /a", "GET /b"), ui), ""},
		"service removed":           {mapOf(ui), "service api:web"},
	} {
		if got := outcome(t, before, c.after, estate); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestMarkupStaysText(t *testing.T) {
	data, err := os.ReadFile(filepath.Join("..", "..", "testdata", "maps", "markup.json"))
	if err != nil {
		t.Fatal(err)
	}
	data = bytes.ReplaceAll(data, []byte("/<b>|"), []byte("/b>")) // The ladder would take that for a parameter.
	var estate graph.Graph
	if err := json.Unmarshal(data, &estate); err != nil {
		t.Fatal(err)
	}
	before, after := estate.Services[1], estate.Services[1]
	after.Endpoints = nil
	r := reportOn(t, &change{base: report.Base{Ref: "main"}, repo: before.Repo, before: mapOf(before), after: mapOf(after),
		estate: &estate})
	for text, wanted := range map[string][]string{
		r.Text():        {"GET /b>`x`\\a", `a/x|y\r.js:1`},
		r.Markdown():    {"``GET /b>`x`\\a``", "- `</script><img src=x>` (", `Release \</script\>\<img src=x\>,`},
		r.Annotations(): {"::error file=<a>?.go,line=3,title=GET /b>`x`\\a is still used::</script>"},
	} {
		if strings.ContainsAny(text, "\a\r\x1b\u202e") ||
			slices.ContainsFunc(wanted, func(want string) bool { return !strings.Contains(text, want) }) {
			t.Errorf("want %q and no control character in:\n%s", wanted, text)
		}
	}
}
