package trace

import (
	"slices"
	"strconv"

	"estate/ladder/graph"
	"estate/stacks/signal"
)

const (
	// mostTexts bounds the strings that one expression may be, and mostValues its alternatives of other kinds.
	mostTexts  = 64
	mostValues = 12
)

// beyondBound stands for the strings that were left out. What is built on it is a gap.
var beyondBound = text{{kind: signal.Hole, name: AnyStretch.Name, origin: AnyStretch.Name}}

func (t text) isBeyondBound() bool {
	return slices.ContainsFunc(t, func(p part) bool { return p.kind == signal.Hole && p.origin == AnyStretch.Name })
}

// withText adds an alternative, unless it is there. Past the bound, one last alternative stands for all the rest.
func withText(all []text, t text) []text {
	switch {
	case len(all) > mostTexts || slices.ContainsFunc(all, t.same):
		return all
	case len(all) < mostTexts:
		return append(all, t)
	}
	var known text
	if t.namesHost() {
		known = t.origin()
	}
	return append(all, known.plus(beyondBound))
}

// noteLimit keeps a gap for a request that a bound cut short.
func (s *service) noteLimit(side graph.Side, method string, known text, detail string, at Place) {
	if s.first("limit", at.File, strconv.Itoa(at.Line), method, known.letters()) {
		s.found.Gaps = append(s.found.Gaps, Gap{Side: side, Method: method, Text: known.export(), Reason: graph.GapLimit, Detail: detail, At: at})
	}
}

// noteUnfinished keeps what a request says of itself, when there were too many ways to it to try them all.
func (s *service) noteUnfinished(x fact) {
	r := s.newRun(nil)
	paths := r.optional(x.slot("url"))
	urls, sure, _ := r.withClient(x, paths)
	if !sure || x.has("guess") {
		return
	}
	if urls == nil {
		urls = paths
	}
	methods, _ := r.methods(x.slot("method"))
	for _, url := range urls {
		url = slices.Clone(url)
		for i, p := range url {
			if p.open != nil {
				url[i] = unknownStretch[0]
			}
		}
		for _, method := range methods {
			s.noteLimit(graph.SideCalls, method, url, "the ways to this line", x.place())
		}
	}
}
