package mapdb

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"estate/ladder/graph"
)

// chain makes services that each serve 20 routes and call two of them on five neighbours.
func chain(size int) *graph.Graph {
	name := func(n int) string { return fmt.Sprintf("service-%05d", n) }
	g := &graph.Graph{Version: graph.FormatVersion, Workspace: "work", Edges: []graph.Edge{}}
	for n := range size {
		service := graph.Service{Name: name(n), Path: name(n), Stack: "go", Ship: graph.ShipService}
		for route := range 20 {
			evidence := []string{fmt.Sprintf("%s/src/routes.go:%d", name(n), route+1)}
			service.Endpoints = append(service.Endpoints, graph.Endpoint{Method: "GET", Path: fmt.Sprintf("/v1/thing%d", route), Evidence: evidence})
		}
		g.Services = append(g.Services, service)
		for to := n + 1; to < min(n+6, size); to++ {
			edge := graph.Edge{From: name(n), To: name(to), Via: graph.ViaREST, Rung: graph.ByHost, Evidence: []string{name(n) + "/src/client.go:3"}}
			for _, route := range service.Endpoints[to-n : to-n+2] {
				edge.Calls = append(edge.Calls, graph.Call{Method: "GET", Path: route.Path, Route: route.Path, Evidence: edge.Evidence[0]})
			}
			g.Edges = append(g.Edges, edge)
		}
	}
	return g
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func stored(t testing.TB, maps ...*graph.Graph) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "map.db")
	for _, g := range maps {
		if err := Write(path, g); err != nil {
			t.Fatal(err)
		}
	}
	return path
}

func opened(t testing.TB, path string) Map {
	m := must(Open(path))
	t.Cleanup(func() { m.Close() })
	return m
}

func TestGraphComesBackWhole(t *testing.T) {
	g := chain(40)
	g.Edges[0].Calls[0].Through, g.Edges[0].Calls[0].Target = []string{"service-00001"}, "service-00030"
	g.Externals = []graph.External{{From: "service-00001", Value: "api.example.com"}}
	m := opened(t, stored(t, g))
	if got := must(m.Graph()); !reflect.DeepEqual(got, g) {
		t.Error("the graph read differs from the one written")
	}
	behind := must(m.Inbound("service-00030"))[0]
	if behind.From != "service-00000" || len(behind.Calls) != 1 {
		t.Errorf("the call through the gateway is not filed under the service that answers: %+v", behind)
	}
	if _, err := m.Service("nobody"); !errors.Is(err, ErrNoService) {
		t.Errorf("an unknown service gives %v", err)
	}
}

func TestBytesThatAreNoTextComeBackAsInJSON(t *testing.T) {
	g := chain(2)
	g.Services[1].Summary, g.Edges[0].Calls[0].Route = "caf\xe9\xff", "/caf\xe9"
	m := opened(t, stored(t, g))
	if got := must(m.Service("service-00001")).Summary; got != "caf\uFFFD\uFFFD" {
		t.Errorf("the summary is %q", got)
	}
	if got := must(m.Inbound("service-00001", "/caf\uFFFD")); len(got) != 1 {
		t.Errorf("%d edges reach the route", len(got))
	}
}

func TestInboundSkipsOtherRoutes(t *testing.T) {
	g := chain(6)
	g.Edges[4].Calls[0] = graph.Call{Evidence: "unread:1"}
	var callers []string
	for _, edge := range must(opened(t, stored(t, g)).Inbound("service-00005", "/v1/thing1")) {
		callers = append(callers, edge.From)
	}
	if want := []string{"service-00000", "service-00004"}; !reflect.DeepEqual(callers, want) {
		t.Errorf("got %v, want %v", callers, want)
	}
}

func TestHistory(t *testing.T) {
	if must(opened(t, stored(t, chain(2))).History()).Known {
		t.Error("a first map has a history")
	}
	next := chain(1)
	next.Services[0].Endpoints[0].Path = "/renamed"
	next.Services[0].Endpoints[1].Evidence = []string{"moved.go:1"}
	// Writing the same map again keeps the changes.
	history := must(opened(t, stored(t, chain(2), next, next)).History())
	var got []string
	for _, c := range history.Changes {
		if c.Service == "service-00000" || c.Kind == "service" {
			got = append(got, c.Change+" "+c.Kind+" "+c.What)
		}
	}
	want := []string{"removed edge -> service-00001 (rest)", "added endpoint GET /renamed",
		"removed endpoint GET /v1/thing0", "removed service service-00001"}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestCheckSaysWhy(t *testing.T) {
	path := stored(t, chain(3))
	whole := must(os.ReadFile(path))
	otherVersion := append([]byte{}, whole...)
	otherVersion[len(whole)-int(sealSize)+len(sealMagic)]++
	for _, c := range []struct {
		content []byte
		want    error
	}{{whole, nil}, {nil, ErrDamaged}, {whole[:len(whole)/2], ErrDamaged}, {whole[1:], ErrDamaged}, {otherVersion, ErrOtherVersion}} {
		must(0, os.WriteFile(path, c.content, 0o644))
		if got := Check(path); !errors.Is(got, c.want) {
			t.Errorf("%d bytes: got %v, want %v", len(c.content), got, c.want)
		}
	}
	if got := Check(path + "x"); !errors.Is(got, ErrMissing) {
		t.Errorf("no file: got %v", got)
	}
}

func TestDamageAnywhereIsNoticed(t *testing.T) {
	g := chain(12)
	path := stored(t, g)
	whole := must(os.ReadFile(path))
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 300 {
		garbled := append([]byte{}, whole...)
		at := random.IntN(len(whole) - int(sealSize))
		if round%2 == 0 {
			at = at&^4095 + random.IntN(64) // among a page's headers
		}
		garbled[at] ^= byte(1 + random.IntN(255))
		must(0, os.WriteFile(path, garbled, 0o644))
		if !errors.Is(Check(path), ErrDamaged) {
			t.Fatalf("Check missed damage at %d", at)
		}
		var got *graph.Graph
		m, err := Open(path)
		if err == nil {
			got, err = m.Graph()
			m.Close()
		}
		if !errors.Is(err, ErrDamaged) && !reflect.DeepEqual(got, g) {
			t.Fatalf("damage at %d gave a wrong map, and the error %v", at, err)
		}
	}
	must(0, Write(path, g))
	if err := Check(path); err != nil {
		t.Errorf("after writing again: %v", err)
	}
}

func BenchmarkWriteAfterOneChange(b *testing.B) {
	g := chain(5000)
	path := stored(b, g)
	for n := 0; b.Loop(); n++ {
		g.Services[7].Endpoints[0].Path = fmt.Sprint("/changed", n)
		must(0, Write(path, g))
	}
}

func BenchmarkLoadWhole(b *testing.B) {
	path := stored(b, chain(5000))
	for b.Loop() {
		m := must(Open(path))
		must(m.Graph())
		m.Close()
	}
}
