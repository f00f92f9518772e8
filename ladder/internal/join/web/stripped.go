package web

import (
	"strings"

	"estate/ladder/internal/join/endpoints"
	"estate/ladder/route"
)

// fewestStripped is how many different routes must fit before a first segment is taken for a gateway's.
const fewestStripped = 3

// byStrippedPrefix places the paths whose first word a gateway outside the estate takes off.
func (w *Web) byStrippedPrefix(b *batch) {
	byStart := map[string][]*open{}
	for _, o := range b.left {
		if word := firstWord(o.path); word != "" && !o.guess && !o.foreign && (o.ours || !b.isSuspect()) && !w.goesToOrigin(b.group, o.request) {
			byStart[word] = append(byStart[word], o)
		}
	}
	behind := map[*open]*service{}
	for _, requests := range byStart {
		if s := w.behindStart(b.from, requests); s != nil {
			for _, o := range requests {
				behind[o] = s
			}
		}
	}
	b.take(func(o *open) bool {
		if behind[o] == nil {
			return false
		}
		passed := *o.request
		passed.path = withoutStart(o.path)
		return w.placeIfAnswered(b, &open{request: &passed}, behind[o], "")
	})
}

// behindStart returns the one service whose routes spell most of the paths, less their first segment.
func (w *Web) behindStart(from *service, requests []*open) (best *service) {
	paths, fitting := map[string]bool{}, map[*service]map[*endpoints.Endpoint]bool{}
	for _, o := range requests {
		rest := withoutStart(o.path)
		paths[o.method+route.Key(rest)] = true
		for _, e := range w.endpoints.Anywhere(o.method, rest) {
			if e.Strength == route.Anonymous || route.Key(e.Path) != route.Key(rest) {
				continue
			}
			if fitting[e.Service] == nil {
				fitting[e.Service] = map[*endpoints.Endpoint]bool{}
			}
			fitting[e.Service][e] = true
		}
	}
	most := max(fewestStripped-1, len(paths)/2)
	for s, routes := range fitting {
		if len(routes) > most {
			best, most = s, len(routes)
		} else if len(routes) == most {
			best = nil
		}
	}
	if best == from {
		return nil
	}
	return best
}

func withoutStart(path string) string {
	_, rest, _ := strings.Cut(strings.TrimPrefix(path, "/"), "/")
	return "/" + rest
}
