package web

import (
	"regexp"
	"slices"
	"strings"

	"estate/ladder/internal/code/trace"
	"estate/ladder/internal/join/endpoints"
	"estate/ladder/route"
	"estate/stacks/signal"
)

// forwardOf writes a rule found in code as a gateway's config would have it.
func (w *Web) forwardOf(s *service, proxy trace.Proxy) *signal.Forward {
	known := func(text signal.Text) string {
		path := route.Normalize(w.resolvers[s.ID].Resolve(text)[0].Text)
		if route.IsCatchAll(path) {
			path = path[:strings.LastIndexByte(path, '/')]
		}
		return strings.TrimSuffix(path, "/")
	}
	start := known(proxy.Prefix)
	forward := &signal.Forward{Match: signal.MatchTemplate, Path: start + "/{rest...}", Upstream: proxy.Upstream, Priority: len(start)}
	if proxy.Whole && start != "" {
		forward.Path = start
	}
	if proxy.Method != "" {
		forward.Methods = []string{proxy.Method}
	}
	switch {
	case proxy.Rewrites:
		forward.Rewrites = []signal.Rewrite{dropping(len(route.Segments(start)), known(proxy.Replacement))}
	case len(proxy.Edits) > 0:
		for _, edit := range proxy.Edits {
			forward.Rewrites = append(forward.Rewrites,
				signal.Rewrite{Pattern: edit.Name, Replacement: w.resolvers[s.ID].Resolve(edit.Value)[0].Text})
		}
		// Edits that do not name the prefix are of the path below it.
		namesPrefix := func(edit signal.Rewrite) bool {
			pattern, err := regexp.Compile(edit.Pattern)
			return err == nil && len(pattern.FindString(start+"/")) > 1
		}
		if !slices.ContainsFunc(forward.Rewrites, namesPrefix) {
			forward.Rewrites = slices.Insert(forward.Rewrites, 0, dropping(len(route.Segments(start)), ""))
		}
	default:
		if count := w.segmentsDropped(s, proxy.Upstream, start); count > 0 {
			forward.Rewrites = []signal.Rewrite{dropping(count, "")}
		}
	}
	return forward
}

// dropping replaces the first segments of a path.
func dropping(segments int, replacement string) signal.Rewrite {
	return signal.Rewrite{Pattern: "^" + strings.Repeat("/[^/]*", segments), Replacement: strings.ReplaceAll(replacement, "$", "$$")}
}

// segmentsDropped works out, from the routes of its upstream, how much of its prefix a proxy takes off in code that was not followed.
// That is the least after which some route starts as the rest does, and all of it if none ever does.
func (w *Web) segmentsDropped(s *service, upstream signal.Text, prefix string) int {
	segments := route.Segments(prefix)
	bases := w.resolvers[s.ID].Addresses(upstream, true)
	if len(segments) == 0 || len(bases) == 0 {
		return 0
	}
	to := w.decide(&group{from: s, base: bases[0], quiet: true}).service
	if to == nil || len(w.endpoints.Routes(to)) == 0 || len(to.Forwards)+len(to.Unit.Findings.Proxies) > 0 {
		return 0
	}
	for count := range segments {
		arriving := route.Key(bases[0].Path + "/" + strings.Join(segments[count:], "/"))
		if slices.ContainsFunc(w.endpoints.Routes(to),
			func(e *endpoints.Endpoint) bool { return strings.HasPrefix(route.Key(e.Path)+"/", arriving+"/") }) {
			return count
		}
	}
	return len(segments)
}
