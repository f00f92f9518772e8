// Package chart collects what the join finds, applies people's answers to it, and draws the sorted map.
package chart

import (
	"cmp"
	"slices"
	"strings"

	"estate/ladder/graph"
	"estate/ladder/internal/place/directory"
)

// Service is a node of the map.
type Service = directory.Service

// Chart is the map in the making. What is added for different services may be added at once.
type Chart struct {
	directory *directory.Directory
	// sheets are by service ID.
	sheets []sheet
	answers
	journal
}

// sheet holds what one service uses.
type sheet struct {
	edges     map[edgeKey]*edge
	questions map[questionKey]*question
	externals map[externalKey]*graph.External
	settled   []settlement
	// outcomes are by evidence.
	outcomes map[string]string
	gaps     []graph.Gap
	// selfCalls are by their routes.
	selfCalls map[string]*[]graph.Call
}

type edgeKey struct {
	to  *Service
	via graph.Via
}

type edge struct {
	graph.Edge
	// always says that some use of it belongs to no one environment.
	always bool
}

type externalKey struct{ kind, value string }

// New returns an empty chart. It keeps a journal of what becomes of the findings in the file watched, if any.
func New(d *directory.Directory, watched string) *Chart {
	return &Chart{directory: d, sheets: make([]sheet, len(d.Services)), answers: newAnswers(), journal: journal{watched: watched}}
}

// entry returns what a table holds for key, and puts an empty one there first if need be.
func entry[K comparable, V any](table *map[K]*V, key K) *V {
	if *table == nil {
		*table = map[K]*V{}
	}
	if (*table)[key] == nil {
		(*table)[key] = new(V)
	}
	return (*table)[key]
}

// Link is one use of a dependency.
type Link struct {
	From, To *Service
	Via      graph.Via
	Rung     graph.Rung
	Call     graph.Call
	// Envs is empty for all environments.
	Envs []string
	// Bare says that the evidence is of the dependency and not of a call, as a line in a manifest is.
	Bare bool
	// A call that no route answers leaves a gap. Pattern, if set, says more of it than the call's path, and Reason why it is one.
	Pattern string
	Reason  graph.GapReason
}

// Link adds a use to its edge.
func (c *Chart) Link(l Link) {
	switch {
	case l.From == l.To:
		c.recordCall(l, OutcomeSelf, "the service calls itself")
		calls := entry(&c.sheets[l.From.ID].selfCalls, l.Call.Route)
		*calls = append(*calls, l.Call)
		return
	case c.isRejected(l.From, l.To, l.Via):
		c.recordCall(l, OutcomeDropped, "the workspace's config rejects the edge to "+l.To.Name)
		return
	}
	e := entry(&c.sheets[l.From.ID].edges, edgeKey{l.To, l.Via})
	e.From, e.To, e.Via = l.From.Name, l.To.Name, l.Via
	if l.Rung.Confidence() > e.Rung.Confidence() {
		e.Rung = l.Rung
	}
	e.Evidence = append(e.Evidence, l.Call.Evidence)
	l.Call.Rung = l.Rung
	var gaps []graph.Gap
	if !l.Bare || len(e.Calls) == 0 {
		gaps = gapsOf(l)
		e.Calls = append(e.Calls, l.Call)
		e.Envs, e.always = append(e.Envs, l.Envs...), e.always || len(l.Envs) == 0
	}
	c.recordLink(l, gaps)
}

func gapsOf(l Link) []graph.Gap {
	if l.Reason != "" {
		l.Call.Route = ""
	}
	alone := graph.Edge{From: l.From.Name, To: l.To.Name, Via: l.Via, Envs: l.Envs}
	gap, leaves := alone.GapOf(l.Call)
	if !leaves || l.To.Ship == graph.ShipLibrary {
		return nil
	}
	gap.Pattern, gap.Reason = cmp.Or(l.Pattern, gap.Pattern), cmp.Or(l.Reason, gap.Reason)
	return []graph.Gap{gap}
}

// Connected says whether from has an edge to to.
func (c *Chart) Connected(from, to *Service) bool { return len(c.Vias(from, to)) > 0 }

// Vias returns the kinds of edge that from has to to.
func (c *Chart) Vias(from, to *Service) []graph.Via {
	var found []graph.Via
	for _, via := range [...]graph.Via{graph.ViaREST, graph.ViaGRPC, graph.ViaGraphQL, graph.ViaQueue,
		graph.ViaDatabase, graph.ViaFile, graph.ViaUnknown} {
		if c.sheets[from.ID].edges[edgeKey{to, via}] != nil {
			found = append(found, via)
		}
	}
	return found
}

// Signal is something that a service uses and that was not resolved to one service.
type Signal struct {
	From *Service
	// Kind is as in graph.Question.
	Kind, Value string
	Via         graph.Via
	At          string
	// Method and Pattern are those of the request, as in graph.Gap, if they are known.
	Method, Pattern string
}

// gap returns what is known of a signal whose target is not.
func (s Signal) gap(reason graph.GapReason) graph.Gap {
	gap := graph.Gap{Side: graph.SideCalls, Method: s.Method, Pattern: s.Pattern, Via: s.Via, Reason: reason, Evidence: s.At}
	if s.Kind == "topic" {
		gap.Side = graph.SideSubscribes
	}
	if s.Kind == "path" || s.Kind == "topic" {
		gap.Pattern = cmp.Or(s.Pattern, s.Value)
	} else {
		gap.Detail = s.Value
	}
	return gap
}

// External records a dependency on something outside the estate. It comes with gaps if it may be one of ours all the same.
func (c *Chart) External(s Signal, gaps ...graph.Gap) {
	external := entry(&c.sheets[s.From.ID].externals, externalKey{s.Kind, s.Value})
	*external = graph.External{
		From: s.From.Name, Kind: s.Kind, Value: s.Value, Via: cmp.Or(external.Via, s.Via), Evidence: append(external.Evidence, s.At),
	}
	c.recordSignal(s, OutcomeExternal, "it names no service of the estate", gaps...)
}

func (c *Chart) recordSignal(s Signal, kind, why string, gaps ...graph.Gap) {
	c.Record(Outcome{Service: s.From, At: s.At, Kind: kind, Finding: s.Kind + " " + s.Value, Why: why, gaps: gaps})
}

// Draw puts the edges, questions, externals and gaps into a map, sorted.
func (c *Chart) Draw(g *graph.Graph) {
	order, starts, edges := c.directory.ByName(), make([]int, len(c.sheets)), 0
	for _, s := range order {
		starts[s.ID] = edges
		edges += len(c.sheets[s.ID].edges)
	}
	g.Edges, g.Questions, g.Externals = make([]graph.Edge, edges), []graph.Question{}, []graph.External{}
	questions, externals := make([][]graph.Question, len(c.sheets)), make([][]graph.External, len(c.sheets))
	c.directory.Each(func(s *Service) {
		questions[s.ID] = c.drawQuestions(&c.sheets[s.ID]) // first, since some become externals
		externals[s.ID] = c.sheets[s.ID].draw(g.Edges[starts[s.ID]:starts[s.ID]])
	})
	g.Gaps = []graph.Gap{}
	for _, s := range order {
		g.Gaps = append(g.Gaps, c.sheets[s.ID].drawGaps()...)
		g.Questions = append(g.Questions, questions[s.ID]...)
		g.Externals = append(g.Externals, externals[s.ID]...)
	}
}

// draw appends the sheet's edges to edges, which has room for them.
func (s *sheet) draw(edges []graph.Edge) (externals []graph.External) {
	for _, e := range s.edges {
		edges = append(edges, e.finished())
	}
	slices.SortFunc(edges, func(a, b graph.Edge) int { return cmp.Or(cmp.Compare(a.To, b.To), cmp.Compare(a.Via, b.Via)) })
	for _, external := range s.externals {
		external.Evidence = SortEvidence(external.Evidence)
		externals = append(externals, *external)
	}
	slices.SortFunc(externals, func(a, b graph.External) int {
		return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Value, b.Value))
	})
	return externals
}

func (e *edge) finished() graph.Edge {
	e.Confidence, e.Evidence, e.Paths = e.Rung.Confidence(), SortEvidence(e.Evidence), []string{}
	slices.SortStableFunc(e.Calls, func(a, b graph.Call) int {
		return cmp.Or(compareCalls(a, b), cmp.Compare(b.Rung.Confidence(), a.Rung.Confidence()))
	})
	e.Calls = slices.CompactFunc(e.Calls, func(a, b graph.Call) bool { return compareCalls(a, b) == 0 })
	for _, call := range e.Calls {
		if call.Path != "" {
			e.Paths = append(e.Paths, call.Path)
		}
	}
	e.Paths, e.Envs = Sorted(e.Paths), Sorted(e.Envs)
	if e.always {
		e.Envs = nil
	}
	return e.Edge
}

func compareCalls(a, b graph.Call) int {
	if a.Evidence != b.Evidence {
		return compareEvidence(a.Evidence, b.Evidence)
	}
	return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Method, b.Method), cmp.Compare(a.Topic, b.Topic), cmp.Compare(a.Target, b.Target))
}

// Sorted sorts a list in place and drops its repeats.
func Sorted(list []string) []string {
	slices.Sort(list)
	return slices.Compact(list)
}

// SortEvidence sorts evidence by file and then line number, and drops its repeats.
func SortEvidence(evidence []string) []string {
	slices.SortFunc(evidence, compareEvidence)
	return slices.Compact(evidence)
}

func compareEvidence(a, b string) int {
	fileA, fileB := a[:strings.LastIndexByte(a, ':')+1], b[:strings.LastIndexByte(b, ':')+1]
	return cmp.Or(cmp.Compare(fileA, fileB), len(a)-len(b), cmp.Compare(a, b))
}
