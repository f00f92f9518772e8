package query

import (
	"strings"

	"estate/query/internal/syntax"
)

// Target is a thing that may change: a Service; its endpoint, with Path and
// perhaps Method; its side of a Topic; a Topic alone; or an instance of Infra.
type Target struct {
	Service, Method, Path, Topic, Infra string
}

func (t Target) String() string {
	switch {
	case t.Infra != "":
		return "infra " + t.Infra
	case t.Topic != "":
		return strings.TrimSpace(t.Service + " topic " + t.Topic)
	}
	return strings.TrimSpace(t.Service + " " + endpointName(t.Method, t.Path))
}

// Phrase writes a target as it stands after `consumers of` or `impact of`.
func (t Target) Phrase() string {
	switch {
	case t.Infra != "":
		return "infra " + quote(t.Infra)
	case t.Topic != "":
		return "topic " + quote(t.Topic)
	case t.Path == "":
		return quote(t.Service)
	case t.Method == "" && t.Path[0] != '/':
		t.Method = "ANY"
	}
	return quote(t.Service) + " " + endpointName(t.Method, syntax.QuotePath(t.Path))
}

// TargetOf reads a target as it is given on a command line, where the shell has done the quoting.
func TargetOf(name string, endpoint ...string) Target {
	rest := strings.TrimSpace(strings.Join(endpoint, " "))
	method, path, _ := strings.Cut(rest, " ")
	switch isName := rest != "" && rest[0] != '/'; {
	case path != "" && syntax.IsMethod(method):
		return Target{Service: name, Method: method, Path: strings.TrimSpace(path)}
	case name == "topic" && isName:
		return Target{Topic: rest}
	case name == "infra" && isName:
		return Target{Infra: rest}
	}
	return Target{Service: name, Path: rest}
}

// Quote writes a name so that a query reads it back as that name.
func Quote(name string) string { return syntax.Quote(name) }

// FilePhrase writes FILE[:LINE] as it stands after `impact of`.
func FilePhrase(place string) string { return "file " + quote(place) }

// HasService says whether a service answers to a name.
func (s Source) HasService(name string) bool {
	names, _ := s.Map.Names() // the query that follows reports a map that cannot be read
	return len(servicesCalled(names, name)) > 0
}
