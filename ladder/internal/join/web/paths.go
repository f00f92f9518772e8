package web

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"estate/ladder/graph"
	"estate/ladder/internal/ledger/chart"
	"estate/ladder/internal/words"
	"estate/ladder/route"
)

// open is a request that its path must resolve.
type open struct {
	*request
	// candidates are found by the rule look-alike, for those after it.
	candidates []candidate
	// foreign says that its target is taken to be outside the estate, though a route may fit.
	foreign bool
}

// batch is a group whose address names nobody, on its way through the rules for paths.
type batch struct {
	*group
	// left are the requests that no rule has taken yet, and rule the one that is being tried.
	left []*open
	rule *Rule
	// usual are the services that several of the paths fit and no other does, and likely those that each file is a client of.
	usual  []*service
	likely map[string][]*service
}

// connectByPath resolves a group whose address names nobody.
func (w *Web) connectByPath(g *group) {
	b := &batch{group: g, left: make([]*open, len(g.requests))}
	for i, r := range g.requests {
		b.left[i] = &open{request: r}
	}
	for _, b.rule = range w.rules {
		if b.rule.byPath != nil && len(b.left) > 0 {
			b.rule.byPath(w, b)
		}
	}
	for _, o := range b.left {
		w.unresolved(g, o)
	}
}

// take removes the requests that settles has given an outcome.
func (b *batch) take(settles func(*open) bool) { b.left = slices.DeleteFunc(b.left, settles) }

// place records a request under the rule that is being tried, and returns true.
func (w *Web) place(b *batch, o *open, to destination, arrived arrival) bool {
	to.rule, to.rung = b.rule.Name, cmp.Or(to.rung, b.rule.Rung)
	w.add(b.from, o.request, to, arrived)
	return true
}

// placeIfAnswered is place for a request that a route must answer.
func (w *Web) placeIfAnswered(b *batch, o *open, s *service, prefix string) bool {
	to := destination{service: s}
	arrived := w.follow(to, o.request, prefix)
	return arrived.fits() && w.place(b, o, to, arrived)
}

// choose places a request with the one of its candidates that people's answers leave, or asks. What only looks like a request asks nothing.
func (w *Web) choose(b *batch, o *open, candidates []candidate) bool {
	if len(candidates) == 0 || len(candidates) > 1 && o.guess {
		return false
	}
	answerers := answerersOf(candidates)
	chosen, declared := w.chart.Choose(pathSignal(b.from, o.request), answerers)
	if chosen == nil {
		return true
	}
	c := candidates[slices.Index(answerers, chosen)]
	if declared {
		c.entry.rung = graph.ByDeclared
	}
	o.path = o.path[c.dropped:]
	return w.place(b, o, c.entry, w.arrive(c.entry, o.request, ""))
}

func answerersOf(candidates []candidate) []*service {
	answerers := make([]*service, len(candidates))
	for i, c := range candidates {
		answerers[i] = c.answerer
	}
	return answerers
}

func (o *open) among(services []*service) []candidate {
	return slices.DeleteFunc(slices.Clone(o.candidates), func(c candidate) bool { return !slices.Contains(services, c.answerer) })
}

// settleAnswered lets an answer about one path stand for those that were asked about with it.
func (w *Web) settleAnswered(g *group) {
	for _, r := range g.requests {
		if told := w.chart.Told(g.from, r.path); told != nil {
			w.chart.Settle(pathSignal(g.from, r), answerersOf(w.candidatesFor(g.from, r)), told)
		}
	}
}

func (w *Web) byAnsweredPath(b *batch) {
	b.take(func(o *open) bool {
		if to := (destination{service: w.chart.Told(b.from, o.path)}); to.service != nil {
			return w.place(b, o, to, w.follow(to, o.request, ""))
		}
		if w.chart.IsExternal(b.from, o.path) {
			w.chart.External(pathSignal(b.from, o.request))
			return true
		}
		return false
	})
}

// byLookAlikes finds who could answer each path, less those that only look like its target.
func (w *Web) byLookAlikes(b *batch) {
	b.take(func(o *open) bool {
		if o.isGraphQL() {
			w.tallies[b.from.ID].OpenGraphQL = true
			w.drop(o.request, "many services answer this path; the operations tell which is meant")
		}
		return o.isGraphQL()
	})
	var spelled []*open
	byFile := map[string][]*open{}
	for _, o := range b.left {
		if len(route.Literals(o.path)) > 0 {
			o.candidates = w.candidatesFor(b.from, o.request)
			spelled, byFile[o.file] = append(spelled, o), append(byFile[o.file], o)
		} else if byFile[o.file] == nil {
			byFile[o.file] = []*open{}
		}
	}
	b.likely = make(map[string][]*service, len(byFile))
	for file, requests := range byFile {
		if w.servicesBehind(b.group) == nil {
			w.dropLookAlikes(b.group, file, requests)
		}
		b.likely[file] = w.likelyFor(b.group, file, requests)
	}
	b.usual = established(b.group, spelled)
}

func (w *Web) byUsualGateway(b *batch) {
	if !isApp(b.from) || b.isSuspect() {
		return
	}
	counts, spelled := map[*service]int{}, 0
	for _, o := range b.left {
		spelled += min(1, len(route.Literals(o.path)))
	}
	for _, o := range b.left {
		if len(o.candidates) != 1 || o.guess {
			continue
		}
		front := o.candidates[0].entry.service
		if front == nil || front == o.candidates[0].answerer || o.candidates[0].strength <= route.Weak {
			continue
		}
		if counts[front]++; counts[front] > max(2, spelled/2) {
			b.take(func(o *open) bool {
				return !o.guess && len(route.Literals(o.path)) > 0 && w.placeIfAnswered(b, o, front, "")
			})
			return
		}
	}
}

func (w *Web) byClientFile(b *batch) {
	b.take(func(o *open) bool {
		if likely := b.likely[o.file]; len(o.candidates)+len(b.usual) == 0 && len(likely) == 1 && o.path != "" && !o.guess && !o.foreign {
			// A route such as / is no candidate, since it could be anyone's.
			return w.placeIfAnswered(b, o, likely[0], "")
		}
		own, usual := o.among(b.likely[o.file]), o.among(b.usual)
		if len(own) != 1 || len(usual) == 1 && usual[0].answerer == own[0].answerer {
			return false // where both agree, the next rule says it better
		}
		return (len(usual) > 1 || !o.guess || own[0].strength > route.Weak) && w.choose(b, o, own)
	})
}

func (w *Web) byUsualTarget(b *batch) {
	b.take(func(o *open) bool {
		// A route such as /health is no candidate, since it could be anyone's.
		if len(o.candidates) == 0 && len(b.usual) == 1 && !o.foreign && len(route.Literals(o.path)) > 0 {
			return w.placeIfAnswered(b, o, b.usual[0], "")
		}
		return w.choose(b, o, o.among(b.usual))
	})
}

func (w *Web) byOwnClient(b *batch) {
	b.take(func(o *open) bool { return o.ours && w.choose(b, o, o.candidates) })
}

func (w *Web) byDistinctPath(b *batch) {
	b.take(func(o *open) bool {
		isWeak := func(c candidate) bool { return c.strength < b.needed(c) }
		return !o.guess && w.choose(b, o, slices.DeleteFunc(slices.Clone(o.candidates), isWeak)) ||
			o.guess && len(o.candidates) == 1 && o.candidates[0].strength == route.Strong && w.isHintedAt(b.group, o.candidates[0].answerer) &&
				w.choose(b, o, o.candidates)
	})
}

// isHintedAt says whether a variable that an address comes from shares a word with a service's name.
func (w *Web) isHintedAt(g *group, s *service) bool {
	return slices.ContainsFunc(g.names(false), func(name string) bool { return slices.Contains(w.sharingWord(g.from, name), s) })
}

// needed is how distinctive a path must be to name a service by itself.
func (b *batch) needed(c candidate) route.Strength {
	switch {
	case slices.ContainsFunc(b.names(false), hasVendor):
		return route.Strong + 1
	case !b.isSuspect() && c.answerer.Repo == b.from.Repo && isNamedBy(c):
		return route.Weak
	case b.isSuspect() || len(b.usual) > 0 && !isApp(b.from):
		return route.Strong
	case b.isVague() && (isApp(b.from) && (!b.base.Unknown || len(b.names(false)) > 0) || c.answerer.Repo == b.from.Repo):
		return route.Weak
	}
	return route.Distinct
}

// established returns the services that several of a group's paths fit and no other does.
func established(g *group, requests []*open) []*service {
	type score struct{ paths, points int }
	scores := map[*service]*score{}
	var order, known []*service
	seen := map[string]bool{}
	fitting := 0
	for _, o := range requests {
		// Paths that one parameter swallows count once.
		key := route.Key(o.path)
		if len(o.candidates) == 1 {
			key = o.candidates[0].answerer.Name + o.candidates[0].route
		}
		if len(o.candidates) > 0 && !seen[key] {
			fitting++
		}
		if len(o.candidates) == 1 && !seen[key] {
			c := o.candidates[0]
			if scores[c.answerer] == nil {
				scores[c.answerer], order = &score{}, append(order, c.answerer)
			}
			scores[c.answerer].paths++
			scores[c.answerer].points += points(o, c)
		}
		seen[key] = true
	}
	for _, s := range order {
		// A few matches among many misses are what a third party's API looks like.
		isLikely := 2*fitting > len(seen) || !g.isSuspect() && scores[s].points >= 2*enoughPoints
		if scores[s].paths > 1 && scores[s].points >= enoughPoints && isLikely {
			known = append(known, s)
		}
	}
	return known
}

// enoughPoints are reached by two distinct paths, three weak ones, or three distinct ones that only look like requests.
const enoughPoints = 6

func points(o *open, c candidate) int {
	earned := 3
	if c.strength == route.Weak {
		earned--
	}
	if o.guess {
		earned--
	}
	return earned
}

// likelyFor returns the services that one file is a client of: by its own paths, or else by a name like LedgerClient.
func (w *Web) likelyFor(g *group, file string, requests []*open) []*service {
	if known := established(g, requests); len(known) > 0 {
		return known
	}
	name := strings.TrimSuffix(path.Base(file), path.Ext(file))
	if g.isSuspect() || !clientWords.HasAny(words.Split(name)) {
		return nil
	}
	return w.directory.Hinted(g.from, name)
}

// isNamedBy says whether a route starts with the name of the service that answers it.
func isNamedBy(c candidate) bool {
	literals := route.Literals(c.route)
	return len(literals) > 0 && words.Fold(literals[0]) == words.Fold(c.answerer.Name)
}

func pathSignal(from *service, r *request) chart.Signal {
	return chart.Signal{From: from, Kind: "path", Value: r.path, Via: graph.ViaREST, At: r.at, Method: r.method}
}
