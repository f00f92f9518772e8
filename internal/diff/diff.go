// Package diff says what a change to one repo removes that other services still use.
package diff

import (
	"fmt"
	"slices"
	"strings"

	"estate/ladder/graph"
	"estate/query"
	"estate/query/mapdb"
)

// Report is what a change removes, and who that breaks.
type Report struct {
	Repo string `json:"repo"`
	Base Base   `json:"base"`
	// Breaks is true if a removal has a consumer.
	Breaks  bool      `json:"breaks"`
	Removed []Removal `json:"removed"`
	// Indirect names the services that are hit only through a consumer.
	Indirect     []string `json:"indirect"`
	LandingOrder []string `json:"landing_order"`
	Notes        []string `json:"notes"`
}

// Kind is what is removed.
type Kind string

// The kinds of removal.
const (
	KindEndpoint     Kind = "endpoint" // a route, an RPC or a GraphQL field
	KindTopic        Kind = "topic"    // no longer published
	KindSubscription Kind = "subscription"
	KindService      Kind = "service"
)

// Removal is one thing that the base has and the change does not.
type Removal struct {
	Kind    Kind   `json:"kind"`
	Service string `json:"service"`
	Method  string `json:"method,omitempty"`
	Path    string `json:"path,omitempty"`
	Topic   string `json:"topic,omitempty"`
	// RenamedTo is a guess.
	RenamedTo string `json:"renamed_to,omitempty"`
	// Was is where the base declares it, relative to the repo.
	Was       string `json:"was,omitempty"`
	Consumers []User `json:"consumers"`
	// Maybe holds the callers whose paths could not be read, and those who send to a topic that loses its last handler.
	Maybe []User `json:"maybe"`

	target query.Target
}

// User is a service that uses what is removed. Its evidence is relative to the workspace.
type User struct {
	Service  string     `json:"service"`
	Via      graph.Via  `json:"via"`
	Rung     graph.Rung `json:"resolved_by,omitempty"`
	Client   bool       `json:"client"`
	Through  []string   `json:"through,omitempty"`
	Owners   []string   `json:"owners"`
	Evidence []string   `json:"evidence"`
}

// Check compares a checkout, with its uncommitted changes, with its base, and looks up the users on the estate's map.
func Check(options Options, estate *graph.Graph) (*Report, error) {
	c, err := readChange(options, estate)
	if err != nil {
		return nil, err
	}
	return c.report(estate)
}

// InDoubt says whether a removal has a user that may or may not break.
func (r *Report) InDoubt() bool {
	return slices.ContainsFunc(r.Removed, func(removal Removal) bool { return len(removal.Maybe) > 0 })
}

func (c *change) report(estate *graph.Graph) (*Report, error) {
	r := &Report{Repo: c.repo, Base: c.base, Removed: []Removal{}, Indirect: []string{}, LandingOrder: []string{}, Notes: []string{}}
	r.addNotes(c.notes)
	pairs := pairServices(c, estate)
	for _, p := range pairs {
		r.Removed = append(r.Removed, c.removals(p)...)
		r.addNotes(c.remarks(p))
	}
	if !slices.ContainsFunc(pairs, func(p pair) bool { return len(p.before.Endpoints)+len(p.before.Topics) > 0 }) {
		r.addNotes([]string{"No endpoint or topic was read from the base, so no removal of one can be seen."})
	}
	if len(r.Removed) == 0 {
		return r, nil
	}
	if !c.isOnMap {
		return nil, fmt.Errorf("this change removes %s, but the map has no repo %q in which to look up its users: give its name on the map with --repo",
			r.Removed[0].Name(), c.repo)
	}
	view := viewOf(estate, c, pairs)
	m := mapdb.FromGraph(view)
	for i := range r.Removed {
		if err := r.findUsers(&r.Removed[i], view, m); err != nil {
			return nil, err
		}
	}
	return r, r.plan(m)
}

func (r *Report) findUsers(removal *Removal, view *graph.Graph, m mapdb.Map) error {
	removal.Consumers, removal.Maybe = []User{}, []User{}
	if removal.Kind == KindSubscription {
		removal.Maybe = unheardSenders(view, *removal)
		return nil
	}
	impact, err := query.Impact(m, removal.target)
	if err != nil {
		return err
	}
	for _, a := range impact.Affected {
		if a.Direct {
			removal.Consumers, r.Breaks = append(removal.Consumers, userOf(a)), true
		}
	}
	for _, a := range impact.Maybe {
		removal.Maybe = append(removal.Maybe, userOf(a))
	}
	r.addNotes(impact.Notes)
	return nil
}

func userOf(a query.Affected) User {
	return User{Service: a.Service, Via: a.Via, Rung: a.Rung, Client: a.Client, Through: a.Gateways, Owners: a.Owners, Evidence: a.Evidence}
}

// plan gives the landing order of all that is still used.
func (r *Report) plan(m mapdb.Map) error {
	var targets []query.Target
	for _, removal := range r.Removed {
		if len(removal.Consumers) > 0 {
			targets = append(targets, removal.target)
		}
	}
	if len(targets) == 0 {
		return nil
	}
	impact, err := query.Impact(m, targets...)
	if err != nil {
		return err
	}
	for _, a := range impact.Affected {
		if !a.Direct {
			r.Indirect = append(r.Indirect, a.Service)
		}
	}
	// A removal goes last even where every user can be rolled forward.
	var last []string
	for _, step := range impact.Steps {
		if owners := strings.Join(step.Services, ", "); step.Phase == query.PhaseChange {
			step.Text = fmt.Sprintf("Add any new shape to %s, and keep the old one working.", owners)
			last = []string{fmt.Sprintf("Only then remove the old shape from %s.", owners)}
		}
		r.LandingOrder = append(r.LandingOrder, step.Text)
	}
	r.LandingOrder = append(r.LandingOrder, last...)
	return nil
}

func (r *Report) addNotes(notes []string) {
	for _, note := range notes {
		if !slices.Contains(r.Notes, note) {
			r.Notes = append(r.Notes, note)
		}
	}
}
