package trace

import (
	"cmp"
	"slices"
	"strings"

	"estate/ladder/graph"
	"estate/stacks/signal"
)

func (s *service) proxy(x fact) {
	s.solveFact(x, func(r *run) *opening {
		upstreams, prefixes := r.text(x.slot("upstream")), r.optional(x.slot("prefix"))
		if open := cmp.Or(firstOpening(upstreams), firstOpening(prefixes)); open != nil {
			return open
		}
		if holders, _ := r.holders(x); len(holders) > 0 {
			prefixes = combine(s.prefixesOf(holders[0]), prefixes, joinRoute)
		}
		rule := Proxy{Rewrites: x.has("replacement"), Replacement: r.optional(x.slot("replacement"))[0].export(), Edits: r.edits(x.slot("edits"))}
		_, rule.At, _ = r.trail(x.scope(), x.place())
		r.fruitful = true
		for _, upstream := range upstreams {
			for _, prefix := range prefixes {
				rule.Prefix, rule.Upstream = literal("/").join(prefix).export(), upstream.withoutRest().export()
				if !upstream.isBlank() {
					s.found.Proxies = append(s.found.Proxies, rule)
				} else if x.has("prefix") {
					s.found.Gaps = append(s.found.Gaps,
						Gap{Side: graph.SideCalls, Text: append(rule.Prefix, AnyStretch), Reason: graph.GapAddress, At: rule.At})
				}
			}
		}
		return nil
	})
}

// edits reads an object whose keys are regular expressions, and whose values replace what they match in a path.
func (r *run) edits(t thunk) (edits []Assignment) {
	for _, v := range r.whole(t) {
		if v.kind == isObject && len(edits) == 0 {
			for _, entry := range v.fields.own {
				edits = append(edits, Assignment{Name: entry.name, Value: r.optional(entry.thunk)[0].export()})
			}
		}
	}
	return edits
}

// forwardingRoutes turns each route whose handler passes the request on into a gateway's rule.
func (s *service) forwardingRoutes() {
	hasProxies := len(s.facts[signal.FactProxy]) > 0
	// claimed are the calls that have become rules.
	claimed := map[Place]bool{}
	var relays map[scopeRef][]Call
	s.found.Routes = slices.DeleteFunc(s.found.Routes, func(route Route) (forwards bool) {
		prefix, takesRest := withoutRest(route.Path)
		if route.Origin == 0 || !hasProxies && !takesRest {
			return false
		}
		var upstreams []signal.Text
		if o := s.origins[route.Origin]; hasProxies {
			s.guarded(route.At, func() { upstreams = s.newRun(o.assumed).upstreamsOf(o.code) })
		}
		if len(upstreams) == 0 && takesRest {
			if relays == nil {
				relays = s.relays()
			}
			for _, handler := range s.origins[route.Origin].code {
				for _, call := range relays[handler.at] {
					upstreams, claimed[call.At] = append(upstreams, call.URL[:len(call.URL)-1]), true
				}
			}
		}
		for _, upstream := range upstreams {
			rule := Proxy{Prefix: prefix, Whole: !takesRest, Upstream: upstream, At: route.At}
			// A helper that hangs many proxies is given each one's address and path by its caller.
			if o := s.origins[route.Origin]; o.fact.Fact != nil {
				_, rule.At, _ = s.newRun(o.assumed).trail(o.fact.scope(), route.At)
			}
			if route.Method != graph.MethodAny {
				rule.Method = route.Method
			}
			s.found.Proxies = append(s.found.Proxies, rule)
		}
		return len(upstreams) > 0
	})
	s.found.Calls = slices.DeleteFunc(s.found.Calls, func(call Call) bool { return claimed[call.At] && isRelay(call) })
	s.dropVaguerProxies()
}

// withoutRest cuts from a route's path the parameter that takes all the rest, if it ends in one.
func withoutRest(path signal.Text) (prefix signal.Text, takesRest bool) {
	last := len(path) - 1
	if last < 0 || path[last].Kind != signal.Literal {
		return path, false
	}
	end := path[last].Name
	cut := strings.LastIndexByte(end, '{')
	switch {
	case cut >= 0 && strings.HasSuffix(end, "}") && (strings.ContainsAny(end[cut:], "*.") || strings.HasPrefix(end[cut:], "{rest")):
	case strings.Contains(end, "/*"):
		cut = strings.Index(end, "/*")
	default:
		return path, false
	}
	return path[:last:last].Append(cmp.Or(strings.TrimSuffix(end[:cut], "/"), "/")), true
}

// withoutRest cuts from an upstream's address the hole at its end, which is the path that is passed on.
func (t text) withoutRest() text {
	if last := len(t) - 1; last > 0 && t[last].kind == signal.Hole && t.namesHost() && !strings.HasSuffix(t[last-1].name, "://") {
		return t[:last]
	}
	return t
}

// isRelay knows a request to some address and then a path that is not known, as a handler makes to pass its own on.
func isRelay(call Call) bool {
	last := len(call.URL) - 1
	return last > 0 && call.URL[last].Kind == signal.Hole && imported(call.URL).namesHost()
}

// relays files such requests under each function around the line that gives them their path.
func (s *service) relays() map[scopeRef][]Call {
	relays := map[scopeRef][]Call{}
	for _, found := range s.calls.all {
		for scope := found.scope; isRelay(found.Call) && scope.id != 0 && scope.isFunction(); scope = scope.parent() {
			if !slices.ContainsFunc(relays[scope], func(known Call) bool { return known.URL.String() == found.URL.String() }) {
				relays[scope] = append(relays[scope], found.Call)
			}
		}
	}
	return relays
}

// upstreamsOf returns the addresses to which a route's code hands the request: it is a proxy, makes one, or uses one that it holds.
func (r *run) upstreamsOf(code values) (upstreams []signal.Text) {
	add := func(t thunk) {
		for _, upstream := range r.text(t) {
			if !upstream.isBlank() {
				upstreams = append(upstreams, upstream.withoutRest().export())
			}
		}
	}
	addHeld := func(all values) {
		for _, v := range all {
			if upstream, isProxy := v.fields.find("upstream"); isProxy && v.kind == isHandle {
				add(upstream)
			}
		}
	}
	addHeld(code)
	for _, handler := range code {
		if handler.kind != isFunction {
			continue
		}
		f, env := handler.at.f, &frame{scope: handler.at, outer: handler.env}
		for _, x := range r.facts[signal.FactProxy] {
			if x.f == f && !x.has("prefix") && handler.at.holds(x.scope()) {
				add(thunk{f, x.slot("upstream").node, env})
			}
		}
		for _, site := range f.Sites {
			if len(upstreams) > 0 || site.Node == 0 || !handler.at.holds(scopeRef{f, site.Scope}) {
				continue
			}
			// The proxy is what is called, or is wrapped on the way to being so.
			r.steps = 0
			call := thunk{f, site.Node, env}
			_, receiver := f.calleeName(&f.Nodes[site.Node])
			addHeld(r.eval(call.with(cmp.Or(receiver, f.Nodes[site.Node].X))))
			for _, arg := range call.arguments(f.Nodes[site.Node].Args) {
				addHeld(r.eval(arg.thunk))
			}
		}
	}
	return upstreams
}

// dropVaguerProxies drops a rule that takes every path where another says which paths go to that upstream.
func (s *service) dropVaguerProxies() {
	isVague := func(rule Proxy) bool {
		return rule.Prefix.String() == "/" && !rule.Rewrites && !rule.Whole && rule.Method == ""
	}
	placed := map[string]bool{}
	for _, rule := range s.found.Proxies {
		placed[rule.Upstream.String()] = placed[rule.Upstream.String()] || !isVague(rule)
	}
	s.found.Proxies = slices.DeleteFunc(s.found.Proxies, func(rule Proxy) bool {
		key := [...]string{"proxy", rule.Method, rule.Prefix.String(), rule.Upstream.String(), rule.Replacement.String()}
		return isVague(rule) && placed[key[3]] || !s.first(key[:]...)
	})
}
