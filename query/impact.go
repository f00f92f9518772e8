package query

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"estate/ladder/graph"
	"estate/query/mapdb"
)

// Report says what a change affects, and in what order to land it.
type Report struct {
	// Target and Endpoint name the first target.
	Target   string `json:"target"`
	Endpoint string `json:"endpoint"`
	// Affected is sorted by depth, then by name.
	Affected []Affected `json:"affected"`
	// Maybe holds the callers whose paths could not be read.
	Maybe    []Affected `json:"maybe"`
	Gateways []Gateway  `json:"gateways"`
	Senders  []Sender   `json:"senders"`
	// ExpandAndContract is true if an affected service cannot be rolled forward.
	ExpandAndContract bool `json:"expand_and_contract"`
	// LandingOrder is the Text of each of the Steps.
	LandingOrder []string   `json:"landing_order"`
	Steps        []Step     `json:"steps"`
	Cycles       [][]string `json:"cycles"`
	Notes        []string   `json:"notes"`

	title string
	// unknown is set if an endpoint is more likely mistyped than unread.
	unknown *UnknownError
}

// Affected is a service that a change can break.
type Affected struct {
	Service string `json:"service"`
	// Depth is 1 for a service that uses a target itself.
	Depth  int  `json:"depth"`
	Direct bool `json:"direct" column:"hidden"`
	// Through is the affected service, or the target, that it uses, and Gateways lie between the two.
	Through    string     `json:"through"`
	Gateways   []string   `json:"gateways,omitempty"`
	Via        graph.Via  `json:"via"`
	Rung       graph.Rung `json:"resolved_by" column:"also=rung"`
	Confidence float64    `json:"confidence" column:"hidden"`
	Ship       graph.Ship `json:"ship"`
	Owners     []string   `json:"owners"`
	Evidence   []string   `json:"evidence"`
	Client     bool       `json:"client" column:"hidden"`
	Stack      string     `json:"stack" column:"hidden"`
	Calls      []string   `json:"calls" column:"hidden"`
	Envs       []string   `json:"envs,omitempty" column:"hidden,emptyIsAll"`
	// Repo, Kind and Uses are for programs written against the Python implementation.
	Repo string `json:"repo" column:"hidden"`
	Kind string `json:"kind" column:"hidden"`
	Uses string `json:"uses" column:"hidden"`
}

// Impact reports on changing all the targets together. An unknown service, topic
// or store is an *UnknownError; an endpoint that nobody serves or calls only gets a note.
func Impact(m mapdb.Map, targets ...Target) (*Report, error) {
	if len(targets) == 0 {
		return nil, errors.New("an impact needs a target")
	}
	b := &blast{
		m: m, direct: uses{}, senders: uses{}, unread: uses{},
		gatewaysSeen: map[string]bool{}, depth: map[string]int{}, needs: map[string][]string{},
	}
	for _, target := range targets {
		if err := b.start(target); err != nil {
			return nil, err
		}
	}
	if err := b.spread(); err != nil {
		return nil, err
	}
	return b.report()
}

// blast walks from the targets to all that depends on them.
type blast struct {
	m        mapdb.Map
	findings []*finding
	// owners make the change.
	owners          []string
	direct, senders uses
	// unread holds the callers, by paths that could not be read, of the gateways before affected services.
	unread       uses
	gatewaysSeen map[string]bool
	affected     []use
	depth        map[string]int
	// needs lists, for a service, the affected ones and the owners that it uses.
	needs map[string][]string
}

func (b *blast) start(target Target) error {
	f, err := find(b.m, target)
	if err != nil {
		return err
	}
	b.findings, b.owners = append(b.findings, f), union(b.owners, f.owners)
	for _, u := range f.uses {
		b.direct.add(*u)
		if u.verdict == calls {
			b.needs[u.from] = append(b.needs[u.from], u.to)
		}
	}
	if f.target.Service == "" || f.target.Path != "" {
		return nil
	}
	service, err := b.m.Service(f.target.Service)
	if err != nil || !slices.ContainsFunc(service.Topics, func(t graph.Topic) bool { return t.Role == graph.Subscribes }) {
		return err
	}
	g, err := b.m.Graph()
	if err == nil {
		b.senders.addSenders(g, service, target.Topic)
	}
	return err
}

// spread goes breadth first, so each service is reached by its shortest way.
func (b *blast) spread() error {
	found := b.direct.with(calls)
	for depth := 1; len(found) > 0; depth++ {
		var next []use
		for _, u := range b.admit(found, depth) {
			callers, err := b.callersOf(u.from)
			if err != nil {
				return err
			}
			next = append(next, callers...)
		}
		found = next
	}
	return nil
}

// callersOf returns the users of an affected service. Which of its endpoints the change reaches is not known, so all count.
func (b *blast) callersOf(service string) ([]use, error) {
	all := uses{}
	gateways, err := all.addCallers(b.m, service, nil, answeredCall)
	if err != nil {
		return nil, err
	}
	callers := all.with(calls)
	for _, caller := range callers {
		b.needs[caller.from] = append(b.needs[caller.from], service)
	}
	callers = slices.DeleteFunc(callers, func(u use) bool { return slices.Contains(b.owners, u.from) })
	return callers, b.unread.addUnread(b.m, service, gateways, nil, b.gatewaysSeen)
}

// maybe returns those that may use a target, and then those, otherwise unaffected, that may use an affected service.
func (b *blast) maybe() []use {
	return append(b.direct.with(mayCall), slices.DeleteFunc(b.unread.with(mayCall), func(u use) bool {
		return b.depth[u.from] > 0 || b.direct[useKey{u.from, u.via}] != nil || slices.Contains(b.owners, u.from)
	})...)
}

// admit records the services that are new among found, each by its surest use.
func (b *blast) admit(found []use, depth int) []use {
	slices.SortStableFunc(found, func(x, y use) int {
		return cmp.Or(cmp.Compare(x.from, y.from), cmp.Compare(y.rung.Confidence(), x.rung.Confidence()))
	})
	start := len(b.affected)
	for _, u := range found {
		if b.depth[u.from] == 0 {
			b.depth[u.from] = depth
			b.affected = append(b.affected, u)
		}
	}
	return b.affected[start:]
}

func (b *blast) report() (*Report, error) {
	first := b.findings[0].target
	r := &Report{Target: cmp.Or(first.Service, first.Topic, first.Infra), Endpoint: endpointName(first.Method, first.Path)}
	var errs [5]error
	r.Affected, errs[0] = describe(b.m, b.affected, b.affectedOf)
	r.Maybe, errs[1] = describe(b.m, b.maybe(), b.affectedOf)
	r.Gateways, errs[2] = describe(b.m, b.direct.with(forwards), gatewayOf)
	r.Senders, errs[3] = describe(b.m, b.senders.with(calls), func(u use, s mapdb.Brief) Sender {
		return Sender{s.Name, u.calls, s.Owners, u.evidence}
	})
	blind, err := blindSpots(b.m, b.owners)
	if err := cmp.Or(err, errors.Join(errs[:]...)); err != nil {
		return nil, err
	}
	var names []string
	for _, f := range b.findings {
		names = append(names, f.target.String())
		if f.unknown != nil {
			f.notes = append(f.notes, sentence(f.unknown.Error()))
			if !f.routeless || len(r.Maybe) == 0 {
				r.unknown = f.unknown
			}
		}
		r.Notes = append(r.Notes, without(f.notes, r.Notes)...)
	}
	r.title, r.Notes = some(names), orEmpty(append(r.Notes, blind...))
	r.plan(b.owners, b.needs)
	return r, nil
}

func (b *blast) affectedOf(u use, s mapdb.Brief) Affected {
	a := Affected{
		Service: s.Name, Depth: 1, Through: u.to, Gateways: u.gateways, Via: u.via, Rung: u.rung, Confidence: u.rung.Confidence(),
		Ship: s.Ship, Owners: s.Owners, Evidence: u.evidence, Client: s.Ship == graph.ShipClient, Stack: s.Stack,
		Calls: u.calls, Envs: u.env, Repo: s.Name, Kind: s.Kind, Uses: "unknown",
	}
	if u.verdict == calls {
		a.Depth = b.depth[s.Name]
	} else if !slices.Contains(b.owners, u.to) {
		a.Depth += b.depth[u.to]
	}
	a.Direct = a.Depth == 1
	if a.Direct && u.verdict == calls && b.findings[0].target.Path != "" {
		a.Uses = "this endpoint"
	}
	return a
}

func (r *request) impact() error {
	report, err := Impact(r.m, r.target())
	if err != nil {
		return err
	}
	if report.unknown != nil {
		return report.unknown
	}
	if err := setRows(r, report.Affected, nobodyUses(report.title, report.Gateways)); err != nil {
		return err
	}
	// The clauses narrow the rows. The landing order stays that of the whole change.
	report.Affected, _ = refine(r.query, report.Affected)
	report.Maybe, _ = refine(r.query, report.Maybe)
	r.Title, r.Report, r.Notes = "Impact of "+report.title, report, report.Notes
	r.Maybe, r.Gateways, r.Senders = tabulate(report.Maybe), tabulate(report.Gateways), tabulate(report.Senders)
	return nil
}

// sentence turns the text of an error into a sentence.
func sentence(text string) string {
	if !strings.HasSuffix(text, "?") {
		text += "."
	}
	return strings.ToUpper(text[:1]) + text[1:]
}
