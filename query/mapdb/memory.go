package mapdb

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"sync"

	"estate/ladder/graph"
	"estate/stacks/decode"
)

// memory is a map that is wholly loaded.
type memory struct {
	whole     *graph.Graph
	services  map[string]*graph.Service
	inbound   map[string][]graph.Edge
	questions map[string][]graph.Question
	gaps      func() filedGaps
}

// FromGraph makes a map of g.
func FromGraph(g *graph.Graph) Map { return newMemory(g) }

func newMemory(g *graph.Graph) *memory {
	m := &memory{whole: g, services: make(map[string]*graph.Service, len(g.Services)), inbound: inboundOf(g), questions: questionsOf(g)}
	m.gaps = sync.OnceValue(func() filedGaps { return fileGaps(g) })
	for i := range g.Services {
		m.services[g.Services[i].Name] = &g.Services[i]
	}
	return m
}

// OpenJSON reads a graph.json file.
func OpenJSON(path string) (Map, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read the map: %w", err)
	}
	m, err := parseJSON(data)
	if err != nil {
		return nil, fmt.Errorf("%s is not a map that this version can read (%w): write one with `estate export json`", path, err)
	}
	return m, nil
}

func parseJSON(data []byte) (*memory, error) {
	text, err := decode.Text(nil, data)
	if err != nil {
		return nil, err
	}
	var g graph.Graph
	if err := json.Unmarshal(text, &g); err != nil {
		return nil, err
	}
	if g.Version == "" {
		return nil, errors.New("it has no estate_agent_version")
	}
	m := newMemory(&g)
	for name, edges := range m.inbound {
		for _, edge := range edges {
			if m.services[name] == nil || m.services[edge.From] == nil {
				return nil, fmt.Errorf("the edge from %q to %q names a service that is not in repos", edge.From, name)
			}
		}
	}
	for _, gap := range g.Gaps {
		if m.services[gap.Service] == nil {
			return nil, fmt.Errorf("a gap names the service %q, which is not in repos", gap.Service)
		}
	}
	return m, nil
}

func (m *memory) Names() ([]Name, error) { return namesOf(m.whole), nil }

func (m *memory) Service(name string) (graph.Service, error) {
	found, ok := m.services[name]
	if !ok {
		return graph.Service{}, fmt.Errorf("%w: %s", ErrNoService, name)
	}
	service := *found
	service.Endpoints = nil
	return service, nil
}

func (m *memory) Brief(name string) (Brief, error) {
	service, err := m.Service(name)
	return briefOf(service), err
}

func (m *memory) Endpoints(service string) ([]graph.Endpoint, error) {
	found, ok := m.services[service]
	if !ok {
		return nil, fmt.Errorf("%w: %s", ErrNoService, service)
	}
	return found.Endpoints, nil
}

func (m *memory) Inbound(service string, _ ...string) ([]graph.Edge, error) {
	if _, ok := m.services[service]; !ok {
		return nil, fmt.Errorf("%w: %s", ErrNoService, service)
	}
	return m.inbound[service], nil
}

func (m *memory) Questions(service string) ([]graph.Question, error) {
	return m.questions[service], nil
}

func (m *memory) Gaps(service string) ([]graph.Gap, error) { return m.gaps().byService[service], nil }

func (m *memory) Unplaced() (Unplaced, error) { return m.gaps().unplaced, nil }

func (m *memory) Rules() ([]graph.Rule, error) { return m.whole.Rules, nil }

func (m *memory) WeaklyCovered() ([]string, error) { return weaklyCoveredOf(m.whole), nil }

func (m *memory) ReadInPart() ([]graph.Partial, error) { return m.whole.ReadInPart, nil }

func (m *memory) Graph() (*graph.Graph, error) { return m.whole, nil }

func (*memory) History() (History, error) { return History{}, nil }

func (*memory) Close() error { return nil }
