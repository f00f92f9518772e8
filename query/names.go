package query

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"estate/ladder/graph"
	"estate/query/internal/suggest"
	"estate/query/internal/syntax"
	"estate/query/mapdb"
)

// UnknownError means that a name is not on the map. An empty answer would read as "safe to change".
type UnknownError struct {
	// Kind is service, endpoint, topic, field, export, table, column, or "store or broker".
	Kind, Name string
	Near       []string
	// Hint is the next step when nothing is near.
	Hint string
}

func (e *UnknownError) Error() string {
	message := fmt.Sprintf("the map has no %s %q", e.Kind, e.Name)
	if len(e.Near) > 0 {
		return message + ": did you mean " + suggest.Or(e.Near) + "?"
	}
	return message + ": " + e.Hint
}

// findService takes a service's name or one of its aliases, in any case and with any separators.
func findService(m mapdb.Map, name string) (graph.Service, error) {
	service, err := m.Service(name)
	if !errors.Is(err, mapdb.ErrNoService) {
		return service, err
	}
	names, err := m.Names()
	if err != nil {
		return service, err
	}
	switch meant := servicesCalled(names, name); len(meant) {
	case 0:
		return service, unknownService(m, names, name)
	case 1:
		return m.Service(meant[0])
	default:
		return service, fmt.Errorf("%q is a name of several services: did you mean %s?", name, suggest.Or(meant[:min(len(meant), 10)]))
	}
}

func servicesCalled(names []mapdb.Name, name string) []string {
	folded := fold(name)
	same := func(other string) bool { return fold(other) == folded }
	var byName, byAlias []string
	for _, n := range names {
		if same(n.Name) {
			byName = append(byName, n.Name)
		} else if slices.ContainsFunc(n.Aliases, same) {
			byAlias = append(byAlias, n.Name)
		}
	}
	if len(byName) > 0 {
		return byName
	}
	return byAlias
}

func fold(name string) string {
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune("-_. ", r) {
			return -1
		}
		return unicode.ToLower(r)
	}, name)
}

func unknownService(m mapdb.Map, names []mapdb.Name, name string) error {
	g, err := m.Graph()
	if err != nil {
		return err
	}
	var known []string
	for _, n := range names {
		known = append(known, n.Name)
	}
	unknown := &UnknownError{
		Kind: "service", Name: name, Near: suggest.Nearest(name, union(append(known, libraryNames(g)...))), Hint: "`services` lists them",
	}
	if len(infraCalled(g, name)) > 0 {
		unknown.Near = append(unknown.Near, "`users of "+syntax.Quote(name)+"`")
	}
	if slices.Contains(topicNames(g), name) {
		unknown.Near = append(unknown.Near, "`consumers of topic "+syntax.Quote(name)+"`")
	}
	return unknown
}

// findInfra returns the instance of that name or, failing that, all that it is short for.
func findInfra(g *graph.Graph, name string) ([]graph.Infra, error) {
	if found := infraCalled(g, name); len(found) > 0 {
		return found, nil
	}
	near := suggest.Nearest(name, infraNames(g))
	if tablesCalled(g, name) != nil {
		near = append(near, "`users of table "+syntax.Quote(name)+"`")
	}
	return nil, &UnknownError{Kind: "store or broker", Name: name, Near: near, Hint: "`shared infra` lists those with several users"}
}

func infraCalled(g *graph.Graph, name string) []graph.Infra {
	var byHost, byKind []graph.Infra
	same := func(other string) bool { return strings.EqualFold(other, name) }
	for _, infra := range g.Infrastructure {
		address, _, _ := strings.Cut(infra.Name[strings.LastIndex(infra.Name, "/")+1:], " ")
		host, _, _ := strings.Cut(address, ":")
		label, _, _ := strings.Cut(host, ".")
		switch {
		case infra.Name == name:
			return []graph.Infra{infra}
		case same(infra.Name) || same(address) || same(host) || same(label):
			byHost = append(byHost, infra)
		case same(infra.Kind):
			byKind = append(byKind, infra)
		}
	}
	if len(byHost) > 0 {
		return byHost
	}
	return byKind
}

func infraNames(g *graph.Graph) []string {
	var names []string
	for _, infra := range g.Infrastructure {
		names = append(names, infra.Name)
	}
	return names
}
