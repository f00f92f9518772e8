package trace

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"estate/ladder/route"
	"estate/stacks/signal"
)

// isOverridden says whether every class that inherits a method's route gives it another.
func isOverridden(method scopeRef) bool {
	owner := method.owner()
	return owner != nil && len(owner.subs) > 0 && method.isFunction() && !slices.ContainsFunc(owner.subs, func(sub *class) bool {
		part := sub.parts[0]
		return !slices.ContainsFunc(part.f.Facts, func(x signal.Fact) bool {
			scope := scopeRef{part.f, x.Scope}
			return x.Kind == signal.FactRoute && scope.parent() == part && scope.name() == method.name()
		})
	})
}

func (s *service) route(x fact) {
	if isOverridden(x.scope()) {
		return
	}
	s.solveRows(x, func(r *run) *opening {
		holders, open := r.holders(x)
		if open != nil || len(holders) == 0 || !r.allows(x) {
			return open
		}
		paths := r.optional(x.slot("path"))
		methods, _ := r.methods(x.slot("method"))
		if open = firstOpening(paths); open != nil || r.awaitsRow() {
			return open
		}
		if x.has("path") && paths[0].isBlank() && paths[0].letters() == "" && len(paths[0]) > 0 || x.has("path") && x.slot("path").node == 0 {
			return nil
		}
		if s.calls.routed == nil {
			s.calls.routed = map[nodeRef]bool{}
		}
		s.calls.routed[nodeRef{x.f, x.Node}] = x.Node != 0
		for _, written := range paths {
			methods := methods
			if verb, _, spaced := strings.Cut(written.letters(), " "); spaced && signal.Verb(verb) != "" {
				methods, written = []string{signal.Verb(verb)}, written.trimPrefix(verb+" ")
			}
			for _, h := range holders {
				r.addRoutes(x, methods, combine(s.prefixesOf(h), []text{written}, joinRoute))
			}
		}
		return nil
	})
}

// allows applies the only and except of a resource's routes.
func (r *run) allows(x fact) bool {
	lists := func(slot string) bool {
		return slices.ContainsFunc(r.optional(x.slot(slot)), func(t text) bool {
			// One name beside a setting that has no value has become its default.
			for len(t) == 1 && t[0].fallback != nil {
				t = t[0].fallback
			}
			return t.letters() == r.word(x, "action")
		})
	}
	return !x.has("action") || (!x.has("only") || lists("only")) && !lists("except")
}

func (r *run) addRoutes(x fact, methods []string, paths []text) {
	owner := x.scope().owner()
	outgoing, served := x.has("outgoing"), []*class{owner}
	if owner != nil {
		outgoing, served = r.sidesOf(owner, outgoing)
	}
	at := x.place()
	if x.has("path") && !x.f.spellsPath(x.slot("path").node, 0) {
		_, at, _ = r.trail(x.scope(), at)
	}
	handler := r.handlerOf(x)
	for _, full := range paths {
		full, _ = r.substituted(full, x.scope())
		for _, method := range methods {
			if outgoing {
				r.addDeclaredCall(x, method, full)
			}
			for _, c := range served {
				r.fruitful = true
				final := r.served(full, x.scope(), c)
				if r.first("route", x.f.path, strconv.Itoa(int(x.Line)), method, final.String()) {
					r.found.Routes = append(r.found.Routes, Route{Method: method, Path: final, Handler: handler, Unclaimed: r.isUnclaimed(c), At: at})
				}
			}
		}
	}
}

func (r *run) isUnclaimed(c *class) bool {
	if c == nil || !r.routing.marksControllers {
		return false
	}
	_, serves := r.routing.definitions[definition{c.parts[0], "serves"}]
	return !serves
}

// sidesOf says whether a type's routes describe another service, and which classes serve them.
func (r *run) sidesOf(owner *class, outgoing bool) (bool, []*class) {
	var served []*class
	for _, c := range owner.family() {
		outgoing = outgoing || slices.ContainsFunc(r.calls.bases[c.name], func(b base) bool { return b.outgoing })
		_, serves := r.routing.definitions[definition{c.parts[0], "serves"}]
		hasOwnPrefix := c != owner && r.routing.own[scopeHolder(c.parts[0])] != nil
		if serves || hasOwnPrefix && !outgoing {
			served = append(served, c)
		}
	}
	if served == nil && !outgoing {
		served = []*class{owner}
	}
	return outgoing, served
}

func (r *run) addDeclaredCall(x fact, method string, path text) {
	bases := r.baseOf(x.scope().owner())
	if bases == nil {
		bases = []text{{{kind: signal.Hole, name: "base"}}}
	}
	join := text.join
	if x.has("outgoing") && r.word(x, "outgoing") == "resolves" {
		join = resolved
	}
	for _, url := range requestURLs(combine(bases, []text{path}, join)) {
		r.calls.all = append(r.calls.all, foundCall{Call: Call{Method: method, URL: url.export(), At: x.place()}, scope: x.scope(), declared: true})
	}
}

// served gives a path the prefixes of the class that inherits its route and of the whole service, and its final form.
func (r *run) served(full text, scope scopeRef, by *class) signal.Text {
	if owner := scope.owner(); by != owner {
		inherited := r.ownPrefixes(scopeHolder(owner.parts[0]))[0]
		full = r.ownPrefixes(scopeHolder(by.parts[0]))[0].join(full.trimPrefix(inherited.letters()))
	}
	for _, prefix := range slices.Backward(r.routing.prefixes) {
		if filled, whole := r.substituted(prefix.path, scope); whole {
			full = filled.join(full)
		}
	}
	// An unknown start is a base path that is empty unless configured.
	if len(full) > 2 && full[0].name == "/" && full[1].kind == signal.Hole && (full[1].name == "" || signal.SenseOf(full[1].name)&signal.SensePath != 0) {
		full = full[1:]
	}
	for len(full) > 0 && full[0].kind == signal.Hole {
		full = full[1:]
	}
	flat := text{}
	for _, p := range literal("/").join(full) {
		if p.kind == signal.Hole {
			p = part{name: "{" + cmp.Or(p.name, "param") + "}"}
		}
		flat = flat.plus(text{p})
	}
	if flat.isLiteral() {
		return signal.Plain(route.Normalize(withoutDots(flat.letters())))
	}
	return flat.export()
}

func withoutDots(route string) string {
	if strings.Contains(route, "/.") {
		return path.Clean(route)
	}
	return route
}

// substituted fills each [name] that has a definition, and says whether all had one.
func (r *run) substituted(t text, scope scopeRef) (text, bool) {
	whole := true
	for rest, found := t.letters(), true; found; {
		var name string
		_, rest, _ = strings.Cut(rest, "[")
		if name, rest, found = strings.Cut(rest, "]"); found {
			with, ok := r.defined(scope, strings.ToLower(name))
			if inner, isName := strings.CutPrefix(with.letters(), "["); isName {
				with, ok = r.defined(scope, strings.TrimSuffix(inner, "]"))
			}
			if whole = whole && ok; ok {
				t = t.replace("["+name+"]", with)
			}
		}
	}
	return t, whole
}

func (s *service) proxy(x fact) {
	s.solveFact(x, func(r *run) *opening {
		upstreams, prefixes := r.text(x.slot("upstream")), r.optional(x.slot("prefix"))
		if open := cmp.Or(firstOpening(upstreams), firstOpening(prefixes)); open != nil {
			return open
		}
		if holders, _ := r.holders(x); len(holders) > 0 {
			prefixes = combine(s.prefixesOf(holders[0]), prefixes, joinRoute)
		}
		_, at, _ := r.trail(x.scope(), x.place())
		for _, upstream := range upstreams {
			for _, prefix := range prefixes {
				if !upstream.isBlank() {
					s.found.Proxies = append(s.found.Proxies, Proxy{
						Prefix: literal("/").join(prefix).export(), Upstream: upstream.export(),
						Rewrites: x.has("replacement"), Replacement: r.optional(x.slot("replacement"))[0].export(), At: at,
					})
				}
			}
		}
		return nil
	})
}
