// Package diagnostic sums a map up for a bug report, in counts and Estate's own words.
// Nothing is copied from the map unless it is on a list of ours, so no name can slip through a filter.
package diagnostic

import (
	"fmt"
	"maps"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"estate/internal/base/buildinfo"
	"estate/internal/base/escape"
	"estate/ladder/graph"
	"estate/stacks"
)

// Report is the shape of an estate.
type Report struct {
	Version  string    `json:"version"`
	Commit   string    `json:"commit"`
	Platform string    `json:"platform"`
	Services []Service `json:"services"`
	// These count the edges by rung and via, and the others by kind.
	Edges          map[string]int `json:"edges"`
	Questions      map[string]int `json:"questions"`
	Externals      map[string]int `json:"externals"`
	Infrastructure map[string]int `json:"infrastructure"`
}

// Service is one service, in counts.
type Service struct {
	Name      string         `json:"name"`
	Stack     string         `json:"stack"`
	Ship      graph.Ship     `json:"ship"`
	Coverage  graph.Coverage `json:"coverage"`
	Endpoints int            `json:"endpoints"`
	Inbound   int            `json:"inbound_edges"`
	Outbound  int            `json:"outbound_edges"`
	Calls     int            `json:"calls"`
	// Unread calls have no readable path, and Unserved ones a path that the target does not serve.
	Unread    int `json:"unread_calls"`
	Unserved  int `json:"unserved_calls"`
	Questions int `json:"questions"`
}

// builtInStacks are the stacks that the built-in profiles can give. A deed or a user's profile may give any other name.
func builtInStacks(builtIn *stacks.Set) []string {
	stated := regexp.MustCompile(`\bstack: *([\w-]+)`)
	names := []string{"unknown"}
	for _, profile := range builtIn.Profiles() {
		names = append(names, profile.Name)
		for _, match := range stated.FindAllSubmatch(profile.YAML, -1) {
			names = append(names, string(match[1]))
		}
	}
	return names
}

// technologies are named as they are. A user's profile may add others, under any name.
const technologies = "postgres mysql sqlserver oracle db2 mongodb redis memcached elasticsearch " +
	"kafka rabbitmq activemq nats s3 sqs sns dynamodb cassandra"

// Of makes the report for a map.
func Of(g *graph.Graph, builtIn *stacks.Set, includeNames bool) Report {
	r := Report{
		Version: buildinfo.Version, Commit: buildinfo.Commit(), Platform: runtime.GOOS + "/" + runtime.GOARCH,
		Services: make([]Service, len(g.Services)),
		Edges:    map[string]int{}, Questions: map[string]int{}, Externals: map[string]int{}, Infrastructure: map[string]int{},
	}
	shown := func(word string, known []string, instead string) string {
		if includeNames || word == "" || slices.Contains(known, word) {
			return word
		}
		return instead
	}
	knownStacks := builtInStacks(builtIn)
	byName := map[string]*Service{}
	for i, s := range g.Services {
		r.Services[i] = Service{Name: shown(s.Name, nil, fmt.Sprintf("service-%d", i+1)), Stack: shown(s.Stack, knownStacks, "other"),
			Ship: s.Ship, Coverage: s.Coverage, Endpoints: len(s.Endpoints)}
		byName[s.Name] = &r.Services[i]
	}
	for _, e := range g.Edges {
		r.Edges[string(e.Rung)+" "+string(e.Via)]++
		if from, to := byName[e.From], byName[e.To]; from != nil && to != nil {
			to.Inbound++
			from.count(e)
		}
	}
	for _, q := range g.Questions {
		r.Questions[q.Kind]++
		if from := byName[q.From]; from != nil {
			from.Questions++
		}
	}
	for _, e := range g.Externals {
		r.Externals[e.Kind]++
	}
	for _, infra := range g.Infrastructure {
		r.Infrastructure[shown(infra.Kind, strings.Fields(technologies), "other")]++
	}
	return r
}

func (s *Service) count(e graph.Edge) {
	s.Outbound++
	for _, call := range e.Calls {
		s.Calls++
		switch {
		case call.Topic != "" || call.Forward:
		case call.Path == "":
			s.Unread++
		case call.Route == "":
			s.Unserved++
		}
	}
}

// Markdown is the report as it would be pasted into an issue.
func (r Report) Markdown() string {
	var out strings.Builder
	fmt.Fprintf(&out, "# Estate diagnostic\n\nEstate %s (commit %s) on %s.\n\n", r.Version, r.Commit, r.Platform)
	fmt.Fprintf(&out, "- Edges: %s\n- Questions: %s\n- Externals: %s\n- Infrastructure: %s\n\n", tally(r.Edges),
		tally(r.Questions), tally(r.Externals), tally(r.Infrastructure))
	out.WriteString("| Service | Stack | Ship | Coverage | Endpoints | Edges in | Edges out | Calls |" +
		" Path unread | Not served | Questions |\n|" + strings.Repeat("---|", 11) + "\n")
	for _, s := range r.Services {
		fmt.Fprintf(&out, "| %s | %s | %s | %s | %d | %d | %d | %d | %d | %d | %d |\n", escape.Markdown(s.Name), escape.Markdown(s.Stack),
			s.Ship, s.Coverage, s.Endpoints, s.Inbound, s.Outbound, s.Calls, s.Unread, s.Unserved, s.Questions)
	}
	return out.String()
}

func tally(counts map[string]int) string {
	if len(counts) == 0 {
		return "none"
	}
	var parts []string
	for _, key := range slices.Sorted(maps.Keys(counts)) {
		parts = append(parts, fmt.Sprintf("%d %s", counts[key], escape.Markdown(key)))
	}
	return strings.Join(parts, ", ")
}
