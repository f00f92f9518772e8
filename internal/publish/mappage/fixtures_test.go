package mappage

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"testing"

	"estate/ladder/graph"
	"estate/query/mapdb"
)

func fixture(t *testing.T, name string) *graph.Graph {
	return mapIn(t, filepath.Join("..", "..", "..", "testdata", "maps", name))
}

func mapIn(t *testing.T, file string) *graph.Graph {
	m, err := mapdb.OpenJSON(file)
	if err != nil {
		t.Fatal(err)
	}
	g, err := m.Graph()
	if err != nil {
		t.Fatal(err)
	}
	return g
}

// tangle draws a map with cycles, gateways, topics, stores, gaps, guesses, fields, and calls with no known entry point.
type tangle struct {
	graph.Graph
	random *rand.Rand
	lines  int
}

var tangleRoutes = [][2]string{{"GET", "/orders/{id}"}, {"DELETE", "/orders/{id}"}, {"POST", "/orders"}, {"ANY", "/files/{rest...}"}}

func tangled(seed uint64, services int) *graph.Graph {
	t := &tangle{Graph: graph.Graph{Workspace: "tangle", Gaps: []graph.Gap{}}, random: rand.New(rand.NewPCG(seed, 0))}
	for i := range services {
		t.addService(fmt.Sprintf("svc-%03d", i))
	}
	for i := range t.Services {
		for _, to := range t.random.Perm(services)[:1+t.random.IntN(3)] {
			if to != i {
				t.addUse(&t.Services[i], &t.Services[to])
			}
		}
		if i%7 == 1 {
			name, users := fmt.Sprint("db-", i), []string{t.Services[i-1].Name, t.Services[i].Name}
			uses := []graph.Use{{Service: users[0], Database: fmt.Sprint("ledger", i), Evidence: []string{t.line(users[0])}}}
			t.Infrastructure = append(t.Infrastructure, graph.Infra{Kind: "postgres", Name: name, Users: users, Uses: uses})
		}
	}
	return &t.Graph
}

func oneOf[T any](t *tangle, choices ...T) T { return choices[t.random.IntN(len(choices))] }

func (t *tangle) line(service string) string {
	t.lines++
	return fmt.Sprintf("%s/main.go:%d", service, t.lines)
}

func (t *tangle) addService(name string) {
	field := func(key string, shape graph.Shape) graph.Field {
		return graph.Field{Name: key, Shape: shape, Evidence: t.line(name)}
	}
	text := graph.Shape{Kind: graph.KindString}
	card := graph.Shape{Kind: graph.KindObject, Fields: []graph.Field{field("brand", text), field("digits", text)}}
	body := &graph.Shape{Kind: graph.KindObject, Fields: []graph.Field{field("card", card), field("id", text), field("total", text)}}
	s := graph.Service{
		Name: name, Path: name, Repo: name, Stack: "go", Owners: []string{oneOf(t, "@org/red", "@org/green", "@org/blue")},
		Ship:     oneOf(t, graph.ShipService, graph.ShipService, graph.ShipService, graph.ShipLegacy, graph.ShipClient),
		Coverage: oneOf(t, graph.CoverageStrong, graph.CoverageStrong, graph.CoveragePartial, graph.CoverageWeak),
	}
	for _, route := range tangleRoutes {
		s.Endpoints = append(s.Endpoints, graph.Endpoint{Method: route[0], Path: route[1], Evidence: []string{t.line(name)}, Response: body})
	}
	s.Topics = []graph.Topic{{
		Name: name + ".done", Role: graph.Publishes, Evidence: []string{t.line(name)}, Entries: t.entries(name), Message: body,
	}}
	t.Services = append(t.Services, s)
}

func (t *tangle) entries(service string) (entries []graph.Entry) {
	for _, at := range t.random.Perm(len(tangleRoutes))[:oneOf(t, 0, 1, 1, 1, 2, 2, 2, 3)] {
		entries = append(entries, graph.Entry{
			Kind: graph.EntryEndpoint, Method: tangleRoutes[at][0], Path: tangleRoutes[at][1],
			Guess: t.random.IntN(8) == 0, Chain: []string{t.line(service)},
		})
	}
	return entries
}

func (t *tangle) addUse(from, to *graph.Service) {
	route, rung := oneOf(t, tangleRoutes...), oneOf(t, graph.ByEnv, graph.ByHost, graph.ByPath)
	read := []graph.FieldUse{{Path: oneOf(t, "card.brand", "card", "total"), Evidence: t.line(from.Name)}}
	call := graph.Call{
		Method: route[0], Path: route[1], Route: route[1], Evidence: t.line(from.Name), Entries: t.entries(from.Name),
		Reads: oneOf(t, nil, &graph.Reads{Fields: read}, &graph.Reads{Fields: read}, &graph.Reads{Escapes: read}),
	}
	switch gateway := t.Services[t.random.IntN(3)].Name; t.random.IntN(8) {
	case 0:
		call.Method, call.Path, call.Route, call.Topic, call.Entries = "", "", "", to.Topics[0].Name, nil
		if t.random.IntN(6) == 0 && len(t.Services) < 100 {
			call.Topic = to.Name + ".*"
		}
		from.Topics = append(from.Topics, graph.Topic{Name: call.Topic, Role: graph.Subscribes, Evidence: []string{call.Evidence}})
		from.Topics[0].Entries = append(from.Topics[0].Entries, graph.Entry{Kind: graph.EntryTopic, Name: call.Topic})
		t.addCall(from.Name, to.Name, graph.ViaQueue, rung, call)
	case 1:
		call.Path, call.Route = oneOf(t, "", "/orders/{...}"), ""
		gap, _ := t.addCall(from.Name, to.Name, graph.ViaREST, rung, call).GapOf(call)
		t.Gaps = append(t.Gaps, gap)
	case 2:
		if gateway != from.Name && gateway != to.Name {
			call.Through, call.Target = []string{gateway}, to.Name
			t.addCall(from.Name, gateway, graph.ViaREST, rung, call)
			t.addCall(gateway, to.Name, graph.ViaREST, rung, graph.Call{Method: graph.MethodAny, Forward: true, Evidence: t.line(gateway)})
		}
	default:
		t.addCall(from.Name, to.Name, graph.ViaREST, rung, call)
	}
}

func (t *tangle) addCall(from, to string, via graph.Via, rung graph.Rung, call graph.Call) *graph.Edge {
	at := slices.IndexFunc(t.Edges, func(e graph.Edge) bool { return e.From == from && e.To == to && e.Via == via })
	if at < 0 {
		at, t.Edges = len(t.Edges), append(t.Edges, graph.Edge{From: from, To: to, Via: via, Rung: rung})
	}
	t.Edges[at].Calls = append(t.Edges[at].Calls, call)
	return &t.Edges[at]
}
