package content

import (
	"cmp"
	"slices"
	"strings"

	"estate/ladder/graph"
	"estate/query"
	"estate/query/mapdb"
)

// repo has an empty Folder if it is the workspace. Link is its query.LinkForm.
type repo struct {
	Folder string `json:"folder"`
	Link   string `json:"link"`
}

type service struct {
	Name      string         `json:"name"`
	Stack     string         `json:"stack"`
	Ship      graph.Ship     `json:"ship"`
	Summary   string         `json:"summary,omitempty"`
	Owners    []string       `json:"owners,omitempty"`
	Aliases   []string       `json:"aliases,omitempty"`
	Coverage  graph.Coverage `json:"coverage"`
	Unseen    []string       `json:"unseen,omitempty"`
	Endpoints []endpoint     `json:"endpoints"`
	Start     int            `json:"start"`
	// Point is the whole service.
	Point int `json:"point"`
}

type endpoint struct {
	Method   string  `json:"method"`
	Path     string  `json:"path"`
	Evidence []place `json:"evidence"`
	Start    int     `json:"start"`
	// Deprecated is the line that says so.
	Deprecated []place `json:"deprecated,omitempty"`
	Sunset     string  `json:"sunset,omitempty"`
}

type topic struct {
	Name       string  `json:"name"`
	Publishers []party `json:"publishers,omitempty"`
	Start      int     `json:"start"`
}

// store has the name of a database as the Detail of a user.
type store struct {
	Name  string  `json:"name"`
	Kind  string  `json:"kind"`
	Users []party `json:"users"`
	Start int     `json:"start"`
}

type edge struct {
	From  string    `json:"from"`
	To    string    `json:"to"`
	Via   graph.Via `json:"via"`
	Envs  []string  `json:"envs,omitempty"`
	Calls []call    `json:"calls"`
}

type call struct {
	Name     string     `json:"name,omitempty"`
	Rung     graph.Rung `json:"rung"`
	Target   string     `json:"target,omitempty"`
	Forward  bool       `json:"forward,omitempty"`
	Evidence []place    `json:"evidence"`
	// Rule is the text that says how the call was placed.
	Rule  int    `json:"rule"`
	Trail []step `json:"trail,omitempty"`
}

type step struct {
	Note     int     `json:"note"`
	Evidence []place `json:"evidence"`
}

// looseEnd is a gap, an open question or a use of something outside the estate. Why and Settle are texts.
type looseEnd struct {
	// Kind is the side of a gap, "question" or "external".
	Kind     string  `json:"kind"`
	Service  string  `json:"service"`
	Known    string  `json:"known"`
	Why      int     `json:"why"`
	Settle   int     `json:"settle"`
	Evidence []place `json:"evidence"`
}

func (b *builder) addThings(g *graph.Graph) {
	b.Repos = slices.Compact(each(g.Services, func(s graph.Service) repo {
		folder := cmp.Or(s.Repo, s.Path)
		if folder == "." {
			folder = ""
		}
		return repo{folder, query.LinkForm(&s)}
	}))
	b.Services, b.Stores = each(g.Services, b.service), each(g.Infrastructure, b.store)
	publishers := map[string][]party{}
	for _, s := range g.Services {
		for _, t := range s.Topics {
			if t.Role == graph.Publishes {
				publishers[t.Name] = append(publishers[t.Name], party{Service: s.Name, Evidence: b.places(t.Evidence...)})
			}
		}
	}
	b.Topics = each(b.topics, func(name string) topic { return topic{name, publishers[name], b.starts[query.Target{Topic: name}]} })
	says := map[string]string{}
	for _, rule := range g.Rules {
		says[rule.Name] = rule.Says
	}
	b.Edges = each(g.Edges, func(e graph.Edge) edge { return b.edge(e, says) })
	b.addLooseEnds(g)
}

func (b *builder) service(s graph.Service) service {
	return service{
		Name: s.Name, Stack: s.Stack, Ship: s.Ship, Summary: strings.Join(strings.Fields(s.Summary), " "), Owners: s.Owners, Aliases: s.Aliases,
		Coverage: s.Coverage, Unseen: s.CoverageNotes,
		Start: b.starts[query.Target{Service: s.Name}], Point: b.point(query.Point{Service: s.Name}),
		Endpoints: each(s.Endpoints, func(e graph.Endpoint) endpoint {
			start := b.starts[query.Target{Service: s.Name, Method: e.Method, Path: e.Path}]
			return endpoint{e.Method, e.Path, b.places(e.Evidence...), start, b.places(e.Deprecated.Evidence), e.Deprecated.Sunset}
		}),
	}
}

func (b *builder) store(infra graph.Infra) store {
	users := each(infra.Uses, func(u graph.Use) party {
		return party{Service: u.Service, Detail: u.Database, Evidence: b.places(u.Evidence...)}
	})
	for _, name := range infra.Users {
		if !slices.ContainsFunc(users, func(user party) bool { return user.Service == name }) {
			users = append(users, party{Service: name, Evidence: b.places(infra.Evidence...)})
		}
	}
	return store{infra.Name, infra.Kind, users, b.starts[query.Target{Infra: infra.Name}]}
}

func (b *builder) edge(e graph.Edge, says map[string]string) edge {
	calls := each(e.Calls, func(c graph.Call) call {
		name := c.Topic
		if c.Path != "" {
			name = strings.TrimSpace(c.Method + " " + cmp.Or(c.Route, c.Path))
		}
		trail := each(c.Trail, func(s graph.Step) step { return step{b.Texts.add(s.Note), b.places(s.Evidence)} })
		return call{name, cmp.Or(c.Rung, e.Rung), c.Target, c.Forward, b.places(c.Evidence), b.Texts.add(says[c.Rule]), trail}
	})
	if len(calls) == 0 {
		calls = []call{{Rung: e.Rung, Evidence: b.places(e.Evidence...), Rule: b.Texts.add("")}}
	}
	return edge{e.From, e.To, e.Via, e.Envs, calls}
}

func (b *builder) addLooseEnds(g *graph.Graph) {
	b.Loose = []looseEnd{}
	add := func(kind, service, known, why, settle string, evidence ...string) {
		b.Loose = append(b.Loose, looseEnd{kind, service, known, b.Texts.add(why), b.Texts.add(settle), b.places(evidence...)})
	}
	// A question has a gap for each of its candidates.
	listed := map[[4]string]bool{}
	for _, gap := range mapdb.GapsOf(g) {
		if key := [4]string{gap.Service, gap.Evidence, gap.Known(), string(gap.Reason)}; !listed[key] {
			listed[key] = true
			add(string(gap.Side), gap.Service, gap.Known(), gap.Why(), query.WayToSettle(gap.Reason), gap.Evidence)
		}
	}
	for _, q := range g.Questions {
		add("question", q.From, q.Value, "it could be "+strings.Join(q.Candidates, " or "), query.WayToSettle(graph.GapQuestion), q.Evidence...)
	}
	for _, e := range g.Externals {
		add("external", e.From, e.Value, "", "", e.Evidence...)
	}
}
