package trace

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"estate/ladder/graph"
	"estate/stacks/signal"
)

// calls are the requests found so far, before those that others explain are dropped.
type calls struct {
	all []foundCall
	// passed are the calls that proved to be wrappers, and routed those that declare routes.
	passed, routed map[nodeRef]bool
	// bases gives the address that a type's or a named client's requests start with.
	bases map[string][]base
}

type foundCall struct {
	Call
	// node is the call that sent it, and scope the function in which its path was given.
	node  nodeRef
	scope scopeRef
	// declared says that it is a method of an interface that describes another service.
	declared bool
}

type base struct {
	url []text
	// outgoing says that the type's routes are really calls.
	outgoing bool
}

func (s *service) noteBase(x fact) {
	s.solveFact(x, func(r *run) *opening {
		urls := r.optional(x.slot("url"))
		if open := firstOpening(urls); open != nil {
			return open
		}
		if s.calls.bases == nil {
			s.calls.bases = map[string][]base{}
		}
		for _, name := range r.texts(r.flat(r.eval(x.slot("for")))) {
			if name.isLiteral() && (x.has("outgoing") || !urls[0].isBlank()) {
				s.calls.bases[name.letters()] = append(s.calls.bases[name.letters()], base{urls, x.has("outgoing")})
			}
		}
		return nil
	})
}

// baseOf returns the addresses given to a class, or to one related to it.
func (s *service) baseOf(c *class) (urls []text) {
	if c == nil || s.calls.bases == nil {
		return nil
	}
	names := []string{}
	for _, relative := range append(c.lineage(), c.family()[1:]...) {
		names = append(names, relative.name)
		for _, named := range relative.parts[0].f.ArgsOf(relative.parts[0].scope().Bases) {
			names = append(names, relative.parts[0].f.Strings[named.Name])
		}
	}
	for _, name := range names {
		for _, b := range s.calls.bases[name] {
			urls = append(urls, slices.DeleteFunc(slices.Clone(b.url), text.isBlank)...)
		}
		if len(urls) > 0 {
			break
		}
	}
	return urls
}

func (s *service) call(x fact) {
	if s.calls.routed[nodeRef{x.f, x.Node}] {
		return
	}
	// What an enum of endpoints says of itself holds for each of its cases.
	if c := x.f.classes[x.Scope]; c != nil && c.hasCases() && s.chosenCase == "" {
		for _, s.chosenCase = range c.cases {
			s.call(x)
		}
		s.chosenCase = ""
		return
	}
	s.solveFact(x, func(r *run) *opening {
		paths := r.optional(x.slot("url"))
		if open := pathOpening(paths); open != nil && (!x.has("client") || x.has("likely") || r.mayBeClient(x)) {
			return open
		}
		urls, sure, open := r.withClient(x, paths)
		if open != nil || urls == nil {
			return open
		}
		methods, open := r.methods(x.slot("method"))
		if open = cmp.Or(pathOpening(urls), open); open == nil {
			r.addCalls(x.scope(), x.place(), nodeRef{x.f, x.Node}, methods, urls, !sure || x.has("guess"))
		}
		return open
	})
}

func (r *run) mayBeClient(x fact) bool {
	return slices.ContainsFunc(r.forced(x.slot("client")), func(v *value) bool { return v.kind == isHandle && v.name != signal.HandleRouter })
}

// withClient puts the address of the client that a request is made on before its path, and says whether it surely is one.
func (r *run) withClient(x fact, paths []text) (urls []text, sure bool, open *opening) {
	var bases []text
	join := text.join
	named := slices.ContainsFunc(paths, text.namesHost)
	clients := values{}
	if sure = !x.has("client"); !sure {
		clients = r.forced(x.slot("client"))
	}
	for _, v := range clients {
		switch {
		case v.kind == isHandle && (v.name == signal.HandleHTTP || v.name == "" && v.has("url")), v.kind == isUnknown && v.has("url"):
			if sure = true; v.has("resolves") {
				join = resolved
			}
			bases = append(bases, r.clientBase(v)...)
		case v.class != nil && v.class.own(verbOf(x)) == nil && r.baseOf(v.class) != nil:
			// A class that has an address, and gets its verbs from a library.
			sure, bases = true, append(bases, r.baseOf(v.class)...)
		case v.kind != isUnknown && v.kind != isInstance && v.kind != isModule && v.kind != isClass && v.kind != isFunction && len(clients) == 1:
			return nil, false, nil
		}
	}
	if open = openingOf(clients); open != nil && !named && len(bases) == 0 && (sure || x.has("likely") && paths[0].hasPath()) {
		return nil, false, open
	}
	if !sure && !slices.ContainsFunc(paths, func(t text) bool {
		return t.namesHost() && (t.hasPath() || x.has("likely") || t[0].kind == signal.Literal) || x.has("likely") && t.hasPath()
	}) {
		return nil, false, nil
	}
	if len(bases) == 0 {
		scope, _, _ := r.trail(x.scope(), Place{})
		if bases = r.baseOf(scope.owner()); bases == nil {
			bases = r.baseOf(x.scope().owner())
		}
		if bases == nil && !sure {
			bases = r.constructedBase(x.scope(), paths)
		}
	}
	if len(bases) == 0 {
		return paths, sure, nil
	}
	return combine(bases, paths, func(base, path text) text {
		if path.namesHost() && !base.isBlank() && path[0].kind != signal.Literal && signal.SenseOf(path[0].name)&signal.SenseAddress == 0 || !path.namesHost() {
			return join(base, path)
		}
		return path
	}), sure, nil
}

// constructedBase returns the address that the object around a call was built with. A
// client that no rule describes, kept by such an object, is taken to have been given it.
func (r *run) constructedBase(scope scopeRef, paths []text) []text {
	c := scope.owner()
	if c == nil || len(paths) == 0 || len(paths[0]) == 0 || paths[0][0].kind != signal.Literal || paths[0].namesHost() {
		return nil
	}
	self := r.selfOf(c, scope, nil)
	for _, ancestor := range c.lineage() {
		part := ancestor.parts[0]
		for id, inner := range part.f.Scopes {
			if int32(id) != part.id && (inner.Kind != signal.ScopeConstructor || inner.Parent != part.id) {
				continue
			}
			for _, param := range part.f.ArgsOf(inner.Params) {
				if name := part.f.Strings[param.Name]; signal.SenseOf(name)&signal.SenseLocator == signal.SenseAddress && buildsAddress(name) {
					return slices.DeleteFunc(r.texts(r.parameter(scopeRef{part.f, int32(id)}, name, &frame{self: self})), func(t text) bool { return !t.namesHost() && t.opening() == nil })
				}
			}
		}
	}
	return nil
}

func verbOf(x fact) string {
	name, _ := x.f.calleeName(&x.f.Nodes[x.Node])
	return name
}

// clientBase returns a client's own address, or the one registered under its name.
func (r *run) clientBase(client *value) (urls []text) {
	if url, ok := client.fields.find("url"); ok {
		urls = slices.DeleteFunc(r.optional(url), func(t text) bool { return len(t) == 0 })
	}
	if name, ok := client.fields.find("name"); ok && len(urls) == 0 {
		for _, t := range r.text(name) {
			for _, b := range r.calls.bases[t.letters()] {
				urls = append(urls, b.url...)
			}
		}
	}
	return urls
}

// pathOpening returns the caller that could fill a hole that matters. One that is a whole
// segment after some of a path does not: it is a parameter, whatever is passed for it.
func pathOpening(urls []text) *opening {
	var found *opening
	for _, url := range urls {
		for i, p := range url {
			open := text{p}.opening()
			if open == nil || isQueryName(p.name) && i > 0 {
				continue
			}
			isSegment := i > 0 && url[:i].hasPath() && (url[i-1].kind == signal.Slash || strings.HasSuffix(url[i-1].name, "/"))
			// The innermost function comes first, since its caller may say which object is meant.
			if (!isSegment || signal.SenseOf(p.name)&signal.SenseLocator != 0 || isActionName(p.name)) && (found == nil || open.scope.isFunction() && open.scope.scope().Kind != signal.ScopeConstructor) {
				found = open
			}
		}
	}
	return found
}

func isActionName(name string) bool {
	switch strings.ToLower(name) {
	case "action", "operation", "command", "handler", "method", "version", "service":
		return true
	}
	return false
}

// methods returns the verbs that a slot may hold.
func (r *run) methods(t thunk) (verbs []string, open *opening) {
	all := r.flat(r.forced(t))
	for _, v := range all {
		word := v.lastName()
		if v.kind == isText {
			word = v.text.letters()
		}
		if verb := signal.VerbIn(word); verb != "" && !slices.Contains(verbs, verb) && v.open == nil {
			verbs = append(verbs, verb)
		}
		open = cmp.Or(open, v.open, v.text.opening())
	}
	if verbs == nil {
		verbs = []string{graph.MethodAny}
	}
	return verbs, open
}

// chosenVerb returns the verb that the outermost caller passed to a wrapper. Conditions are not
// followed, so this is what rules out the branches of a wrapper that switches on its verb.
func (r *run) chosenVerb() string {
	for i, a := range slices.Backward(r.assumed) {
		if a.site.f == nil || !a.scope.isFunction() {
			continue
		}
		for _, param := range a.scope.f.ArgsOf(a.scope.scope().Params) {
			name := a.scope.f.Strings[param.Name]
			if signal.SenseOf(name)&signal.SenseMethod == 0 && name != "action" && name != "type" {
				continue
			}
			if given := r.parameter(a.scope, name, r.assumedFrame(i)); len(given) == 1 && given[0].open == nil {
				if verb := signal.Verb(cmp.Or(given[0].text.letters(), given[0].lastName())); verb != "" {
					return verb
				}
			}
		}
	}
	return ""
}

func (r *run) addCalls(scope scopeRef, at Place, node nodeRef, methods []string, urls []text, guess bool) {
	if verb := r.chosenVerb(); verb != "" {
		if !slices.Contains(methods, verb) && methods[0] != graph.MethodAny {
			return
		}
		methods = []string{verb}
	}
	scope, at, trail := r.trail(scope, at)
	for _, url := range requestURLs(urls) {
		if guess && !looksLikeRequest(url) {
			continue
		}
		if url.hasPath() || url.namesHost() {
			r.markPassed()
			r.fruitful = true
		}
		for _, method := range methods {
			r.calls.all = append(r.calls.all, foundCall{Call: Call{Method: method, URL: url.export(), Guess: guess, At: at, Trail: trail}, node: node, scope: scope})
		}
	}
}

// looksLikeRequest rules out the keys, media types and links into apps that are also passed to a get or a post.
func looksLikeRequest(url text) bool {
	letters := url.letters()
	if scheme, _, found := strings.Cut(letters, "://"); found && url[0].kind == signal.Literal {
		return strings.HasPrefix(scheme, "http") || strings.HasPrefix(scheme, "ws") || scheme == "lb"
	}
	first, _, _ := strings.Cut(letters, "/")
	return url.namesHost() || url.hasPath() && !strings.Contains(first, ":") && first != "multipart" && first != "application"
}

func (r *run) markPassed() {
	if r.calls.passed == nil {
		r.calls.passed = map[nodeRef]bool{}
	}
	for _, a := range r.assumed {
		r.calls.passed[nodeRef{a.site.f, a.site.Node}] = true
	}
}

// requestURLs tidies the alternatives of an address, and drops those that another says more fully.
func requestURLs(urls []text) (kept []text) {
	for _, url := range urls {
		if url, ok := tidied(url); ok && !slices.ContainsFunc(kept, url.same) {
			kept = append(kept, url)
		}
	}
	hosted := slices.ContainsFunc(kept, text.namesHost)
	pathed := slices.ContainsFunc(kept, text.hasPath)
	return slices.DeleteFunc(kept, func(url text) bool { return !url.namesHost() && (hosted || pathed && !url.hasPath()) })
}

// tidied cuts the query from an address and makes one hole of an origin that is all holes.
func tidied(url text) (text, bool) {
	out := text{}
	for i, p := range url {
		last := len(out) - 1
		switch {
		case p.kind == signal.Literal:
			before, _, cut := strings.Cut(p.name, "?")
			before, _, fragment := strings.Cut(before, "#")
			if strings.ContainsAny(before, " \n\t<") && !strings.Contains(before, "/<") {
				return nil, false
			}
			if last == 0 && out[0].kind == signal.Hole && (before == "://" || before == ":" || before == "//") && i+1 < len(url) && url[i+1].kind == signal.Hole {
				continue
			}
			if out = out.plus(literal(before)); cut || fragment {
				return withoutSuffix(out), true
			}
		case p.kind != signal.Hole || last < 0 || out[last].kind != signal.Hole:
			out = append(out, p)
		}
	}
	return withoutSuffix(out), true
}

// withoutSuffix drops a last hole that is joined on without a slash, which is nearly always a query.
func withoutSuffix(url text) text {
	if n := len(url); n > 1 && url[n-1].kind == signal.Hole && url[:n-1].hasPath() && url[n-2].kind == signal.Literal &&
		!strings.ContainsAny(url[n-2].name[len(url[n-2].name)-1:], "/.-_:=") && signal.SenseOf(url[n-1].name)&signal.SenseLocator == 0 {
		return url[:n-1]
	}
	return url
}

// guess takes a call for a request when its name says that it sends one, and it is given a path.
func (s *service) guess(site callSite) {
	call := site.call()
	name, receiver := site.f.calleeName(call)
	sense, verb := signal.SenseOf(name), signal.VerbIn(name)
	node := nodeRef{site.f, site.Node}
	if verb == "" && sense&signal.SenseSend == 0 || sense&(signal.SenseLocator|signal.SenseConfig|signal.SenseLink|signal.SenseRouter) != 0 ||
		call.Args.Count == 0 || site.f.isSink(site.Node) || s.calls.passed[node] || !site.f.maySend(receiver) {
		return
	}
	args := site.thunk().arguments(call.Args)
	isPlain := sense&signal.SenseSend != 0 || len(strings.Trim(name, "_")) <= len(verb+"Async")
	if !isPlain && !slices.ContainsFunc(args[:min(3, len(args))], func(arg argument) bool { return arg.f.spellsPath(arg.node, 0) }) {
		return
	}
	s.solve(func(r *run) *opening {
		methods := []string{cmp.Or(verb, graph.MethodAny)}
		for _, arg := range args[:min(3, len(args))] {
			given := r.forced(arg.thunk)
			if len(given) > 0 && given[0].kind == isObject {
				if verbs, _ := r.methods(thunkOf(given[0], "method")); verbs[0] != graph.MethodAny {
					methods = verbs
				}
				given = slices.Concat(r.member(given[0], "url"), r.member(given[0], "path"))
			}
			urls := r.texts(given)
			if len(urls) == 0 {
				continue
			}
			if found := signal.Verb(cmp.Or(urls[0].letters(), given[0].lastName())); found != "" {
				methods = []string{found}
			} else if urls[0].isLiteral() && signal.IsShouted(urls[0].letters()) {
				// A variable's name, and then its default.
				break
			} else if open := pathOpening(urls); open != nil && (strings.Contains(urls[0].letters(), "/") || sense&signal.SenseSend != 0 && signal.SenseOf(given[0].lastName())&signal.SenseLocator != 0) {
				return open
			} else if strings.Contains(urls[0].letters(), "/") || urls[0].namesHost() && sense&signal.SenseSend != 0 {
				r.addCalls(site.scope(), site.place(), node, methods, urls, true)
				break
			}
		}
		return nil
	})
}

// spellsPath says whether an expression holds a literal with a slash, or a constant.
func (f *file) spellsPath(id int32, depth int) bool {
	switch node := f.Nodes[id]; {
	case node.Op == signal.OpText:
		return strings.Contains(f.Strings[node.Name], "/")
	case node.Op == signal.OpName || node.Op == signal.OpMember:
		return signal.IsShouted(f.Strings[node.Name]) || signal.SenseOf(f.Strings[node.Name])&signal.SenseAddress != 0
	case node.Op == signal.OpTyped || node.Op == signal.OpWith || node.Op == signal.OpCall:
		if depth < 4 && f.spellsPath(node.X, depth+1) {
			return true
		}
	}
	return depth < 4 && slices.ContainsFunc(f.ArgsOf(f.Nodes[id].Args), func(arg signal.Arg) bool { return f.spellsPath(arg.Node, depth+1) })
}

func thunkOf(object *value, field string) thunk {
	t, _ := object.fields.find(field)
	return t
}

// maySend says whether a receiver could be a wrapper around a client: none, the object itself, an import, or one named so.
func (f *file) maySend(receiver int32) bool {
	node := f.Nodes[receiver]
	if node.Op == signal.OpTyped && signal.SenseOf(f.Strings[node.Name])&(signal.SenseClient|signal.SenseSend) == 0 {
		node = f.Nodes[node.X]
	}
	if node.Op == signal.OpCall {
		node = f.Nodes[node.X]
	}
	return receiver == 0 || node.Op == signal.OpSelf || node.Op == signal.OpSuper ||
		signal.SenseOf(f.Strings[node.Name])&(signal.SenseClient|signal.SenseSend) != 0
}

// settleCalls keeps each request once, less the guesses that proved to be wrappers and the wrappers that nothing uses.
func (s *service) settleCalls() {
	all := slices.DeleteFunc(s.calls.all, func(c foundCall) bool { return c.Guess && s.calls.passed[c.node] })
	slices.SortStableFunc(all, func(a, b foundCall) int {
		return cmp.Or(cmp.Compare(a.At.File, b.At.File), cmp.Compare(a.At.Line, b.At.Line), cmp.Compare(rank(a.Guess), rank(b.Guess)))
	})
	unused := s.unused(all)
	for i, c := range all {
		// What builds a request may look as if it sent one too.
		if again := !s.first("address", c.At.File, strconv.Itoa(c.At.Line), c.URL.String()); again && c.Guess && c.Method == graph.MethodAny {
			continue
		}
		if !unused[i] && s.first("call", c.At.File, strconv.Itoa(c.At.Line), c.Method, c.URL.String()) {
			s.found.Calls = append(s.found.Calls, c.Call)
		}
	}
}

func rank(b bool) int {
	if b {
		return 1
	}
	return 0
}
