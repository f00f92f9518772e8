package mapdb

import (
	"slices"

	"estate/ladder/graph"
	"estate/ladder/route"
	"estate/query/internal/fit"
)

// Unplaced counts the lines that may use any service.
type Unplaced struct {
	Requests, Subscriptions int
	// NotKept says that the map is from a version that kept no gaps, so there may be any number.
	NotKept bool
}

// GapsOf returns the gaps of a map. For one that kept none, they are those that its edges and questions show.
func GapsOf(g *graph.Graph) []graph.Gap {
	if g.Gaps != nil {
		return g.Gaps
	}
	var gaps []graph.Gap
	for i := range g.Edges {
		edge := &g.Edges[i]
		calls := edge.Calls
		if len(calls) == 0 && len(edge.Evidence) > 0 {
			calls = []graph.Call{{Evidence: edge.Evidence[0]}}
		}
		for _, call := range calls {
			if gap, leaves := edge.GapOf(call); leaves {
				gaps = append(gaps, gap)
			}
		}
	}
	for _, q := range g.Questions {
		gap := graph.Gap{Service: q.From, Side: graph.SideCalls, Via: q.Via, Reason: graph.GapQuestion, Detail: q.Value}
		if q.Kind == "path" || q.Kind == "topic" {
			gap.Pattern = q.Value
		}
		if q.Kind == "topic" {
			gap.Side = graph.SideSubscribes
		}
		for _, gap.Target = range q.Candidates {
			for _, gap.Evidence = range q.Evidence {
				gaps = append(gaps, gap)
			}
		}
	}
	return gaps
}

// filedGaps holds each gap under the services whose answers it bears on, so that a query reads no others.
type filedGaps struct {
	byService map[string][]graph.Gap
	unplaced  Unplaced
}

// mostFitting is how many services a path with no target may fit. One that fits more says nothing of where it goes.
const mostFitting = 64

func fileGaps(g *graph.Graph) filedGaps {
	filed := filedGaps{byService: map[string][]graph.Gap{}, unplaced: Unplaced{NotKept: g.Gaps == nil}}
	gaps := GapsOf(g)
	offers := offersFor(g, gaps)
	counted := map[string]bool{}
	for _, gap := range gaps {
		switch {
		case gap.Side == graph.SideServes, gap.Side == graph.SidePublishes:
			filed.byService[gap.Service] = append(filed.byService[gap.Service], gap)
		case gap.Target != "":
			filed.byService[gap.Target] = append(filed.byService[gap.Target], gap)
		default:
			services, isPlaced := offers.fitting(gap)
			for _, service := range services {
				if service != gap.Service && !slices.Contains(gap.RuledOut, service) {
					filed.byService[service] = append(filed.byService[service], gap)
				}
			}
			if !isPlaced && !counted[gap.Evidence] {
				counted[gap.Evidence] = true
				filed.unplaced.count(gap.Side)
			}
		}
	}
	return filed
}

func (u *Unplaced) count(side graph.Side) {
	if side == graph.SideCalls {
		u.Requests++
	} else {
		u.Subscriptions++
	}
}

// offers finds the services that a gap with no target could lead to.
type offers struct {
	byWord map[string][]*offer
	// known keeps the answers, since many services may make the same request.
	known map[[3]string][]string
}

type offer struct {
	service string
	*fit.Offer
}

// offersFor indexes only the services that have a word of some such gap, which is mostly few.
func offersFor(g *graph.Graph, gaps []graph.Gap) offers {
	o := offers{byWord: map[string][]*offer{}, known: map[[3]string][]string{}}
	for _, gap := range gaps {
		if gap.Target == "" && (gap.Side == graph.SideCalls || gap.Side == graph.SideSubscribes) {
			for _, word := range fit.Words(gap) {
				o.byWord[word] = nil
			}
		}
	}
	for i := 0; i < len(g.Services) && len(o.byWord) > 0; i++ {
		service := &g.Services[i]
		own := &offer{service.Name, fit.Of(service.Endpoints, service.Topics)}
		for word := range own.Words() {
			if holders, isWanted := o.byWord[word]; isWanted && (len(holders) == 0 || holders[len(holders)-1] != own) {
				o.byWord[word] = append(holders, own)
			}
		}
	}
	return o
}

func (o offers) fitting(gap graph.Gap) (services []string, isPlaced bool) {
	words := fit.Words(gap)
	if len(words) == 0 {
		// A whole path such as /health says what it is, though not whose.
		return nil, len(gap.Pieces()) > 0 && route.IsPlumbing(gap.Pattern)
	}
	key := [3]string{string(gap.Side), gap.Method, gap.Pattern}
	services, isKnown := o.known[key]
	if !isKnown {
		services = o.search(gap, words)
		o.known[key] = services
	}
	if len(services) > mostFitting {
		return nil, false
	}
	return services, true
}

// search passes over a word that a great many services have, unless the gap has no rarer one.
func (o offers) search(gap graph.Gap, words []string) (services []string) {
	slices.SortStableFunc(words, func(a, b string) int { return len(o.byWord[a]) - len(o.byWord[b]) })
	tried := map[*offer]bool{}
	for _, word := range words {
		if len(tried) > 0 && len(o.byWord[word]) > mostFitting {
			break
		}
		for _, candidate := range o.byWord[word] {
			if !tried[candidate] && len(services) <= mostFitting && len(candidate.Endpoints(gap))+len(candidate.Topics(gap)) > 0 {
				services = append(services, candidate.service)
			}
			tried[candidate] = true
		}
	}
	return services
}
