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

// holder is what routes are added to: a router, or a function, class or file.
// A router's node is set, and its scope is where it was made.
type holder struct {
	scopeRef
	node int32
}

// routing is how holders hang on each other.
type routing struct {
	mounts map[holder][]mount
	// own are the prefixes that a holder gives itself.
	own         map[holder][]text
	prefixes    []servicePrefix
	definitions map[definition]text
	known       map[holder][]text
}

type mount struct {
	parent   holder
	prefixes []text
	// replaces says that the child's own prefix does not count.
	replaces bool
}

type servicePrefix struct {
	order string
	path  text
}

// definition is a value for the placeholder [name], within a scope or, with none, everywhere.
type definition struct {
	scope scopeRef
	name  string
}

func scopeHolder(scope scopeRef) holder {
	if c := scope.f.classes[scope.id]; c != nil {
		scope = c.parts[0]
	}
	return holder{scopeRef: scope}
}

func holderOf(v *value) (holder, bool) {
	switch v.kind {
	case isHandle:
		return holder{v.at, v.made.id}, v.name == signal.HandleRouter
	case isFunction, isModule:
		return scopeHolder(v.at), true
	case isClass, isInstance:
		return scopeHolder(v.class.parts[0]), true
	default:
		return holder{}, false
	}
}

// holders returns what a fact's router slot names: the fact's scope when it has none, or one that is only named like a router.
func (r *run) holders(x fact) (found []holder, open *opening) {
	if !x.has("router") {
		return []holder{scopeHolder(x.scope())}, nil
	}
	all := r.whole(x.slot("router"))
	if x.f.Nodes[x.slot("router").node].Op != signal.OpScope {
		all = r.force(all)
	}
	if open = openingOf(all); open != nil && (x.has("likely") || all[0].kind == isHandle) {
		return nil, open
	}
	for _, v := range all {
		h, ok := holderOf(v)
		switch {
		case ok && (v.kind == isHandle || x.f.Nodes[x.slot("router").node].Op == signal.OpScope):
			found = append(found, h)
		case !x.has("likely") || v.kind == isHandle || v.kind == isText || v.kind == isObject:
		case v.kind == isUnknown && v.at.f != nil:
			found = append(found, scopeHolder(v.at))
		default:
			found = append(found, scopeHolder(x.scope()))
		}
	}
	return found, nil
}

func (s *service) noteMount(x fact) {
	if s.routing.mounts == nil {
		s.routing.mounts, s.routing.own = map[holder][]mount{}, map[holder][]text{}
	}
	s.solveFact(x, func(r *run) *opening {
		parents, open := r.holders(x)
		prefixes, children := r.mounted(x)
		if open = cmp.Or(open, firstOpening(prefixes)); open != nil || !x.has("router") && !x.has("prefix") {
			return open
		}
		for _, v := range children {
			child, ok := holderOf(v)
			if ok && !x.has("router") {
				s.routing.own[child] = ownWith(s.routing.own[child], prefixes, r.word(x, "joins"))
			}
			for _, parent := range parents {
				if ok && x.has("router") && parent != child {
					s.routing.mounts[child] = append(s.routing.mounts[child], mount{parent, prefixes, x.has("replaces") && len(prefixes[0]) > 0})
				}
			}
		}
		return nil
	})
}

// ownWith adds prefixes before or after those that a holder has, or else as alternatives.
func ownWith(own, prefixes []text, joins string) []text {
	switch {
	case own != nil && joins == "before":
		return combine(prefixes, own, joinRoute)
	case own != nil && joins == "after":
		return combine(own, prefixes, joinRoute)
	}
	return append(own, prefixes...)
}

// mounted returns a mount's prefixes and children. Where the prefix may be left out, a router in its place is a child.
func (r *run) mounted(x fact) ([]text, values) {
	children := values{scopeValue(x.scope(), nil)}
	if x.has("child") {
		children = r.flat(r.whole(x.slot("child")))
	}
	if first := r.whole(x.slot("prefix")); len(first) > 0 && (first[0].kind == isHandle && first[0].name == signal.HandleRouter || first[0].kind == isModule) {
		return []text{{}}, append(children, first...)
	}
	return r.optional(x.slot("prefix")), children
}

func (s *service) notePrefix(x fact) {
	r := s.newRun(nil)
	if met, _ := r.meets(x); met {
		s.routing.prefixes = append(s.routing.prefixes, servicePrefix{r.word(x, "order"), r.optional(x.slot("path"))[0]})
		slices.SortStableFunc(s.routing.prefixes, func(a, b servicePrefix) int { return cmp.Compare(a.order, b.order) })
		s.routing.prefixes = slices.CompactFunc(s.routing.prefixes, func(a, b servicePrefix) bool { return a.order == b.order })
	}
}

func (s *service) noteDefinition(x fact) {
	r := s.newRun(nil)
	key := definition{name: r.word(x, "name")}
	if !x.has("everywhere") {
		key.scope = scopeHolder(x.scope()).scopeRef
	}
	if s.routing.definitions == nil {
		s.routing.definitions = map[definition]text{}
	}
	if _, known := s.routing.definitions[key]; !known && x.has("value") {
		s.routing.definitions[key] = r.optional(x.slot("value"))[0]
	}
}

// defined returns the nearest definition of a name.
func (s *service) defined(scope scopeRef, name string) (text, bool) {
	for ; ; scope = scope.parent() {
		if t, ok := s.routing.definitions[definition{scopeHolder(scope).scopeRef, name}]; ok {
			return t, true
		}
		if scope.id == 0 {
			t, ok := s.routing.definitions[definition{name: name}]
			return t, ok
		}
	}
}

// prefixesOf returns every path under which a holder's routes are served.
func (s *service) prefixesOf(h holder) []text {
	if known, ok := s.routing.known[h]; ok {
		return known
	}
	if s.routing.known == nil {
		s.routing.known = map[holder][]text{}
	}
	// A holder that is reached from itself has no prefix by that way.
	s.routing.known[h] = nil
	own := s.ownPrefixes(h)
	var all []text
	for _, m := range s.routing.mounts[h] {
		outer := combine(s.prefixesOf(m.parent), m.prefixes, joinRoute)
		if !m.replaces {
			outer = combine(outer, own, joinRoute)
		}
		all = append(all, outer...)
	}
	if all == nil {
		all = combine(s.surroundings(h), own, joinRoute)
	}
	s.routing.known[h] = all
	return all
}

func (s *service) ownPrefixes(h holder) []text {
	holders := []holder{h}
	if c := h.f.classes[h.id]; c != nil && h.node == 0 {
		for _, ancestor := range c.lineage()[1:] {
			holders = append(holders, scopeHolder(ancestor.parts[0]))
		}
	}
	for _, h := range holders {
		if own := s.routing.own[h]; own != nil {
			return own
		}
	}
	return []text{{}}
}

// surroundings returns the prefixes of a holder that is not mounted: those of where it is called, else of where it stands.
func (s *service) surroundings(h holder) (all []text) {
	if h.node != 0 {
		return orRoot(s.prefixesOf(scopeHolder(h.scopeRef)))
	}
	if h.id == 0 {
		return []text{{}}
	}
	if h.isFunction() && h.scope().Name != 0 && h.owner() == nil && h.f.Shared {
		for _, site := range s.sitesOf(&opening{scope: h.scopeRef}) {
			all = append(all, s.prefixesOf(scopeHolder(site.scope()))...)
		}
	}
	if all == nil {
		all = s.prefixesOf(scopeHolder(h.parent()))
	}
	return orRoot(all)
}

func orRoot(prefixes []text) []text {
	if prefixes == nil {
		return []text{{}}
	}
	return prefixes
}

// joinRoute takes a path that starts with "~/" to be whole already.
func joinRoute(prefix, path text) text {
	if path.hasPrefix("~/") {
		return path.trimPrefix("~")
	}
	return prefix.join(path)
}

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
	s.solveFact(x, func(r *run) *opening {
		holders, open := r.holders(x)
		if open != nil || len(holders) == 0 || !r.allows(x) {
			return open
		}
		paths := r.optional(x.slot("path"))
		if open = firstOpening(paths); open != nil {
			return open
		}
		if x.has("path") && paths[0].isBlank() && paths[0].letters() == "" && len(paths[0]) > 0 || x.has("path") && x.slot("path").node == 0 {
			return nil
		}
		if s.calls.routed == nil {
			s.calls.routed = map[nodeRef]bool{}
		}
		s.calls.routed[nodeRef{x.f, x.Node}] = x.Node != 0
		methods, _ := r.methods(x.slot("method"))
		for _, written := range paths {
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
		return slices.ContainsFunc(r.optional(x.slot(slot)), func(t text) bool { return t.letters() == r.word(x, "action") })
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
	handler := cmp.Or(r.word(x, "handler"), x.scope().namedFunction().name())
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
					r.found.Routes = append(r.found.Routes, Route{Method: method, Path: final, Handler: handler, At: at})
				}
			}
		}
	}
}

// sidesOf says whether a type's routes describe another service, and which classes serve them.
func (r *run) sidesOf(owner *class, outgoing bool) (bool, []*class) {
	var served []*class
	for _, c := range owner.family() {
		outgoing = outgoing || slices.ContainsFunc(r.calls.bases[c.name], func(b base) bool { return b.outgoing })
		if _, serves := r.routing.definitions[definition{c.parts[0], "serves"}]; serves || c != owner && r.routing.own[scopeHolder(c.parts[0])] != nil && !outgoing {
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
		return signal.Plain(route.Normalize(withoutDotDot(flat.letters())))
	}
	return flat.export()
}

func withoutDotDot(route string) string {
	if strings.Contains(route, "/..") {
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
