package trace

import (
	"cmp"
	"slices"

	"estate/stacks/signal"
)

// holder is what routes are added to: a router, or a function, class or file.
// A router's node is set, and its scope is where it was made.
type holder struct {
	scopeRef
	node int32
	// ordered is the call that returned the router. Without it, the holder stands for what every call returns.
	ordered nodeRef
}

func (h holder) everyOrder() holder { return holder{scopeRef: h.scopeRef, node: h.node} }

// orderedAt notes the call on a router that the called function built itself.
func orderedAt(result *value, function scopeRef, call nodeRef) *value {
	if result.kind != isHandle || result.name != signal.HandleRouter || result.at != function {
		return result
	}
	copied := *result
	copied.ordered = call
	return &copied
}

// orderedBy tells apart the routers that a base class makes for each of its subclasses. The result names the subclass, negated.
func orderedBy(handle string, made scopeRef, env *frame) nodeRef {
	self := selfIn(env)
	if handle != signal.HandleRouter || self == nil || self.class == nil || made.owner() == nil || self.class == made.owner() {
		return nodeRef{}
	}
	return nodeRef{self.class.parts[0].f, -self.class.parts[0].id}
}

// routing is how holders hang on each other.
type routing struct {
	mounts map[holder][]mount
	// own are the prefixes that a holder gives itself.
	own         map[holder][]text
	prefixes    []servicePrefix
	definitions map[definition][]text
	known       map[holder][]text
	// unread are the mounts of routes that could not be followed.
	unread []mount
	// looped are the rows of tables that a loop has added.
	looped map[nodeRef]bool
	// marksControllers says that some type is defined as serving its routes.
	marksControllers bool
	byFoldedName     map[string][]*class
	// declared holds the methods that have a route of their own.
	declared map[memberRef]bool
}

type mount struct {
	parent   holder
	prefixes []text
	// replaces says that the child's own prefix does not count.
	replaces bool
	at       Place
	// ofSubclass says that the child is the router of one subclass.
	ofSubclass bool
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
		return holder{v.at, v.made.id, v.ordered}, v.name == signal.HandleRouter
	case isFunction, isModule:
		return scopeHolder(v.at), true
	case isClass, isInstance:
		return scopeHolder(v.class.parts[0]), true
	default:
		return holder{}, false
	}
}

func isHolder(v *value) bool {
	_, ok := holderOf(v)
	return ok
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
	s.solveRows(x, func(r *run) *opening {
		parents, open := r.holders(x)
		prefixes, children := r.mounted(x)
		if open = cmp.Or(open, firstOpening(prefixes)); open != nil || r.awaitsRow() || !x.has("router") && !x.has("prefix") {
			return open
		}
		if x.has("sure") && !slices.ContainsFunc(children, isHolder) {
			if open = openingOf(children); open != nil {
				return open
			}
			for _, parent := range parents {
				s.routing.unread = append(s.routing.unread, mount{parent: parent, prefixes: prefixes, at: x.place()})
			}
		}
		for _, v := range children {
			child, ok := holderOf(v)
			r.fruitful = r.fruitful || ok
			if ok && !x.has("router") {
				s.routing.own[child.everyOrder()] = ownWith(s.routing.own[child.everyOrder()], prefixes, r.word(x, "joins"))
			}
			for _, parent := range parents {
				if ok && x.has("router") && parent != child {
					m := mount{parent, prefixes, x.has("replaces") && len(prefixes[0]) > 0, x.place(), child.ordered.id < 0}
					for _, h := range slices.Compact([]holder{child, child.everyOrder()}) {
						s.routing.mounts[h] = append(s.routing.mounts[h], m)
					}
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
	children := scopeValue(x.scope(), nil)
	if x.has("child") {
		const mostChildren = 1000
		children = r.flatUpTo(r.whole(x.slot("child")), mostChildren)
		if x.has("table") {
			children = r.entriesOf(children)
		}
		for _, v := range children {
			// A getter stands for the router that it gives.
			if v.kind == isFunction && v.at.owner() != nil {
				given := slices.DeleteFunc(slices.Clone(r.force(values{v})), func(v *value) bool { return v.kind != isHandle })
				children = append(slices.Clip(children), given...)
			}
		}
	}
	if first := r.flat(r.whole(x.slot("prefix"))); x.has("prefix") && len(first) > 0 && isNoPrefix(first[0], x) {
		return []text{{}}, append(slices.Clip(children), first...)
	}
	prefixes := r.optional(x.slot("prefix"))
	if len(children) == 1 && children[0].kind == isFunction && children[0].name == "" {
		// The block may define its placeholders anew, for what is within it.
		prefixes = r.allFilled(prefixes, scopeHolder(x.scope()))
	}
	return prefixes, children
}

// entriesOf puts the values of objects in their place.
func (r *run) entriesOf(tables values) (all values) {
	for _, row := range r.rowsOf(table{asPairs: true}, tables) {
		r.steps = 0
		all = append(all, r.whole(row.thunk)...)
	}
	return all
}

// isNoPrefix tells a router, or middleware where the rule allows it, that stands in the place of a prefix.
func isNoPrefix(v *value, x fact) bool {
	switch {
	case v.kind == isHandle && v.name == signal.HandleRouter, v.kind == isModule:
		return true
	case !x.has("optional"), v.kind == isText, v.kind == isHandle, v.isSetting():
		return false
	}
	op := x.f.Nodes[x.slot("prefix").node].Op
	mayBeData := v.module == "" && (op == signal.OpMember || v.open != nil)
	return v.kind != isUnknown || signal.SenseOf(v.lastName())&signal.SenseLocator == 0 && !mayBeData
}

// prefixesOf returns every path under which a holder's routes are served.
func (s *service) prefixesOf(h holder) []text {
	mounts := s.routing.mounts[h]
	if mounts == nil && h.ordered.id < 0 {
		mounts = slices.DeleteFunc(slices.Clone(s.routing.mounts[h.everyOrder()]), func(m mount) bool { return m.ofSubclass })
	} else if mounts == nil {
		h = h.everyOrder()
		mounts = s.routing.mounts[h]
	}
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
	for _, m := range mounts {
		outer := combine(s.prefixesOf(m.parent), m.prefixes, joinRoute)
		if !m.replaces {
			outer = combine(outer, own, joinRoute)
		}
		all = append(all, outer...)
	}
	// What is served somewhere may also hang on a router that is only used to describe it.
	isAdrift := func(t text) bool { return len(t) > 0 && t[0].name == AnyStretch.Name }
	if placed := slices.DeleteFunc(slices.Clone(all), isAdrift); len(placed) > 0 {
		all = placed
	}
	if all == nil && s.isAdrift(h) {
		all = combine([]text{unknownStretch}, own, joinRoute)
	} else if all == nil {
		all = combine(s.surroundings(h), own, joinRoute)
	}
	s.routing.known[h] = all
	return all
}

// isAdrift says that a holder is served only where it is mounted, and that nothing is seen to mount it or the code around it.
func (s *service) isAdrift(h holder) bool {
	_, isPart := s.definedOn(h, "part")
	if !isPart && (h.node == 0 || h.f.Named(h.f.Nodes[h.node].Args, "part") == 0) {
		return false
	}
	for scope := h.scopeRef; s.routing.mounts[scopeHolder(scope)] == nil; scope = scope.parent() {
		if scope.id == 0 {
			return true
		}
	}
	return false
}

func (s *service) ownPrefixes(h holder) []text {
	holders := []holder{h.everyOrder()}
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
