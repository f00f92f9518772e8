package trace

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"estate/ladder/graph"
	"estate/stacks/signal"
)

// handsToClient notes a path that is given to a client from outside the service, whatever the method is called, and says whether one was.
// The request is only a guess: nothing shows what the client does with it.
func (s *service) handsToClient(site callSite) (handed bool) {
	const otherwise = signal.SenseConfig | signal.SenseLink | signal.SenseRouter
	name, receiver := site.f.calleeName(site.call())
	args := site.thunk().arguments(site.call().Args)
	if receiver == 0 || len(args) == 0 || isSetter(name) || name == "new" || strings.HasPrefix(strings.ToLower(name), "with") ||
		signal.SenseOf(name)&otherwise != 0 || site.f.isSink(site.Node) ||
		s.calls.routed[site.ref()] || !s.leadsFromClient(site.f, receiver, site.f.spellsPath(args[0].node, 0)) {
		return false
	}
	// What is named for sending, on an object named as a client, is read in more ways as a guess.
	sends := signal.SenseOf(name)&signal.SenseSend != 0
	if (sends || signal.VerbIn(name) != "") && signal.SenseOf(name)&signal.SenseLocator == 0 && site.f.maySend(receiver, sends) {
		return false
	}
	s.solve(func(r *run) *opening {
		if slices.ContainsFunc(r.callee(site.thunk(), site.call()).targets, func(v *value) bool { return v.kind != isUnknown }) {
			return nil
		}
		paths := r.texts(r.forced(args[0].thunk))
		if len(paths) == 0 || len(paths[0]) == 0 {
			return nil
		}
		if open := r.pathOpening(paths); open != nil && (paths[0].hasPath() || signal.SenseOf(paths[0][0].name)&signal.SenseLocator != 0) {
			return open
		}
		isAddress := paths[0].isBlank() && len(paths[0]) == 1 && signal.SenseOf(paths[0][0].name)&signal.SenseSure != 0 &&
			signal.SenseOf(paths[0][0].name)&signal.SenseAddress != 0
		if client := r.clientOf(origin{site: site}, true); isAddress && client != "" &&
			r.first("handed", site.f.path, strconv.Itoa(int(site.Line))) {
			gap := Gap{Side: graph.SideCalls, Method: signal.VerbIn(name), Reason: graph.GapClient, Detail: name, Client: client, At: site.place()}
			r.found.Gaps = append(r.found.Gaps, gap)
		}
		if paths = slices.DeleteFunc(paths, func(path text) bool { return !path.isRequestPath() }); len(paths) > 0 {
			r.addCalls(origin{site: site}, site.scope(), site.place(), []string{cmp.Or(signal.VerbIn(name), graph.MethodAny)}, paths, true)
			handed = true
		}
		return nil
	})
	return handed
}

// isRequestPath accepts a path with a slash and a word, that is not a file's.
func (t text) isRequestPath() bool {
	path, _, _ := strings.Cut(t.letters(), "?")
	return t.hasPath() && strings.Contains(path, "/") && !strings.HasPrefix(path, ".") &&
		!strings.Contains(path[strings.LastIndexByte(path, '/'):], ".")
}

// leadsFromClient says whether some step of a chain of calls and members is named as a client or, with byType, its start is declared as
// one.
func (s *service) leadsFromClient(f *file, id int32, byType bool) bool {
	const longest = 12
	for step := 0; id != 0 && step < longest; step++ {
		node := f.Nodes[id]
		sense := signal.SenseOf(f.Strings[node.Name])
		switch {
		case node.Op == signal.OpText || sense&(signal.SenseRouter|signal.SenseConfig) != 0:
			return false
		case sense&signal.SenseClient != 0:
			// The protocol's own package has rules for what it sends.
			return !strings.EqualFold(f.Strings[node.Name], "http")
		case node.Op == signal.OpEither && node.Args.Count > 0:
			node.X = f.ArgsOf(node.Args)[0].Node
		case node.Op == signal.OpName, node.Op == signal.OpMember && f.Nodes[node.X].Op == signal.OpSelf:
			return byType && slices.ContainsFunc(s.briefRun().eval(thunk{f: f, node: id}), func(v *value) bool {
				return v.kind == isUnknown && signal.SenseOf(v.typ)&signal.SenseClient != 0
			})
		case node.Op != signal.OpCall && node.Op != signal.OpMember && node.Op != signal.OpTyped:
			return false
		}
		id = node.X
	}
	return false
}

// clientOf returns the import of the client from outside that a guessed request is made on, or "".
func (r *run) clientOf(from origin, guess bool) string {
	if !guess || from.site.f == nil {
		return ""
	}
	f := from.site.f
	_, receiver := f.calleeName(from.site.call())
	if receiver == 0 || !r.leadsFromClient(f, receiver, true) {
		return ""
	}
	// The import of its own type tells more than the first that looks like a client's.
	var typed []string
	for _, v := range r.briefRun().eval(thunk{f: f, node: receiver}) {
		if module := f.importing(v.typ); v.kind == isUnknown && v.typ != "" && module != "" {
			typed = append(typed, module)
		}
	}
	for _, module := range slices.Concat(typed, f.Imports) {
		if isClientModule(module) && r.module(f, module)[0].kind == isUnknown {
			return module
		}
	}
	return ""
}

// givenAddress returns the address that an object was built with, by an argument such as base_url, if its method comes from outside.
func (r *run) givenAddress(v *value, method string) []text {
	var args []argument
	switch {
	case v.kind == isInstance && v.env != nil && !slices.ContainsFunc(v.class.lineage(), func(c *class) bool { return c.own(method) != nil }):
		args = v.env.args
	case v.kind == isUnknown && v.typ != "" && v.fields != nil:
		args = v.fields.own
	}
	for _, arg := range args {
		if signal.SenseOf(arg.name)&(signal.SenseAddress|signal.SenseSure|signal.SenseLink) == signal.SenseAddress|signal.SenseSure {
			return slices.DeleteFunc(r.text(arg.thunk), func(t text) bool { return !t.namesHost() })
		}
	}
	return nil
}
