package web

import (
	"path"
	"slices"
	"strings"

	"estate/ladder/internal/words"
	"estate/ladder/route"
)

// clientWords make a file's name that of a client.
const clientWords words.Set = " client service api proxy gateway adapter connector "

// clientOf returns Ledger for LedgerClient.java, or "" for a file that is not named as the client of something.
func clientOf(file string) string {
	list := words.Split(strings.TrimSuffix(path.Base(file), path.Ext(file)))
	if name := strings.Join(clientWords.Without(list), "-"); clientWords.HasAny(list) && !words.IsGeneric(name) {
		return name
	}
	return ""
}

// fewestToJudge is how many different paths a file must request before their misses count.
const fewestToJudge = 4

// dropLookAlikes takes from the requests of one file the candidates that only look like their target. That is
// asked of a client that is named after none of our services: most of its paths must be ours, and not merely passed on.
func (w *Web) dropLookAlikes(g *group, file string, requests []*open) {
	w.dropOwnClient(g, file, requests)
	name := clientOf(file)
	if name == "" || isApp(g.from) || len(w.directory.Hinted(g.from, name)) > 0 {
		return
	}
	fits := map[string]bool{}
	for _, o := range requests {
		if !o.guess && route.StrengthOf(o.path) > route.Anonymous {
			fits[o.method+route.Key(o.path)] = len(o.candidates) > 0
		}
	}
	fewest := fewestToJudge
	if !g.isVague() {
		fewest-- // its variable is named after none of ours either
	}
	isForeign := len(fits) >= fewest && 2*countTrue(fits) < len(fits)
	for _, o := range requests {
		had := len(o.candidates)
		o.candidates = slices.DeleteFunc(o.candidates, func(c candidate) bool { return isForeign || w.passesOn(c.answerer, o.request) })
		o.foreign = isForeign || had > 0 && len(o.candidates) == 0
	}
}

// passesOn says whether a service sends the same request to an unknown address, from a client that is not its own.
func (w *Web) passesOn(s *service, r *request) bool {
	isSame := func(own *request) bool {
		if own.method != r.method || own.guess || own.path != r.path {
			return false
		}
		name := clientOf(own.file)
		return name != "" && !slices.Contains(w.directory.Named(s, name).Services, s)
	}
	return slices.ContainsFunc(w.groups[s.ID], func(g *group) bool { return g.base.Unknown && slices.ContainsFunc(g.requests, isSame) })
}

// dropOwnClient takes the candidates from a file that is a client of the service which holds it: one whose requests
// fit that service's routes more often than any other's, or as often if it lies in an SDK.
func (w *Web) dropOwnClient(g *group, file string, requests []*open) {
	var own []*open
	others, most := map[*service]int{}, 0
	for _, o := range requests {
		if w.follow(destination{service: g.from}, o.request, "").answeredBy(g.from) {
			own = append(own, o)
		}
		for _, c := range o.candidates {
			others[c.answerer]++
			most = max(most, others[c.answerer])
		}
	}
	if len(own) > most && len(own) >= fewestToJudge || len(own) >= most && strings.Contains("/"+file, "/sdk/") {
		for _, o := range own {
			o.candidates, o.foreign = nil, true
		}
	}
}
