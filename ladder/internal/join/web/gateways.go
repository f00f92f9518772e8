package web

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"

	"estate/ladder/graph"
	"estate/ladder/internal/join/endpoints"
	"estate/ladder/internal/ledger/chart"
	"estate/ladder/internal/place/address"
	"estate/ladder/internal/place/deploy"
	"estate/ladder/internal/place/directory"
	"estate/ladder/internal/place/settings"
	"estate/ladder/internal/survey"
	"estate/ladder/route"
	"estate/stacks/signal"
)

// gateway is a set of rules: those of a service, or of the platform for one host or project.
type gateway struct {
	service *service
	rules   route.Table[*rule]
	// paths are those of the rules that lead to a service.
	paths []string
}

func (g *gateway) stock() *gateway {
	if g.service != nil {
		return nil
	}
	return g
}

// rule is a gateway's rule with one of its upstreams resolved.
type rule struct {
	*signal.Forward
	// template holds the path alone, if that is one.
	template *route.Table[struct{}]
	order    int
	at       string
	// to is nil when the upstream is outside the estate. prefix is a path that the upstream's address brings.
	to     *service
	prefix string
	// onward is the host of an upstream that runs no service, which may be a stock gateway with rules of its own.
	onward string
	rung   graph.Rung
	// placedBy names the rule of the join that found to.
	placedBy string
	trail    []graph.Step
	envs     []string
}

// isAside says whether a rule takes no path, and stands for a call that the gateway makes of its own, as to authorize.
func (r *rule) isAside() bool { return r.Match == signal.MatchExact && r.Path == "" }

// takesAll says whether nothing is known of the requests that a rule is for.
func (r *rule) takesAll() bool { return r.Path == "/{rest...}" && len(r.Hosts)+len(r.Methods) == 0 }

type gateways struct {
	of        map[*service]*gateway
	byHost    map[string]*gateway
	byProject map[string]*gateway
	// shadowed holds the services' gateways whose host an ingress has too.
	shadowed map[string]*gateway
	// inFront lists the gateways that forward to a service.
	inFront map[*service][]*gateway
	// byPrefix finds the gateways that have a rule for a path, other than one that takes everything.
	byPrefix route.Table[*gateway]
	patterns map[string]*regexp.Regexp
	count    int
}

func (w *Web) readGateways() {
	w.gateways = gateways{
		of: map[*service]*gateway{}, byHost: map[string]*gateway{}, byProject: map[string]*gateway{},
		shadowed: map[string]*gateway{}, inFront: map[*service][]*gateway{}, patterns: map[string]*regexp.Regexp{},
	}
	for _, repo := range w.directory.Repos {
		for i := range repo.Plan.Rules {
			w.addStockRule(repo, &repo.Plan.Rules[i])
		}
	}
	registries := sync.OnceValue(w.registries)
	for _, s := range w.directory.Services {
		if at := w.addRulesOf(s); at != "" && w.gateways.of[s] == nil {
			w.addRegistered(s, registries(), at)
		}
	}
}

// addRulesOf adds the rules that a service writes out. It returns the place, if any, where it asks for one for each registered service.
func (w *Web) addRulesOf(s *service) (allAt string) {
	add := func(forward *signal.Forward, at string) {
		if to := forward.Upstream; len(to) == 1 && to[0].Kind == signal.Discovered && to[0].Name == signal.AllRegistered {
			allAt = at
		} else {
			w.addRule(s, forward, at)
		}
	}
	for _, forward := range s.Forwards {
		add(&forward.Forward.Forward, forward.At)
	}
	for _, part := range s.Parts {
		for _, proxy := range part.Unit.Findings.Proxies {
			add(w.forwardOf(s, proxy), part.Cite(proxy.At))
		}
	}
	return allAt
}

func (w *Web) addRule(s *service, forward *signal.Forward, at string) {
	forward = pastSidecar(forward)
	g := w.gateways.of[s]
	if g == nil {
		g = &gateway{service: s}
		w.gateways.of[s] = g
	}
	for _, host := range forward.Hosts {
		if host = strings.ToLower(host); strings.Contains(host, ".") && w.gateways.byHost[host] == nil {
			w.gateways.byHost[host] = g
		} else if front := w.gateways.byHost[host]; front != nil && front.service == nil && w.gateways.shadowed[host] == nil {
			w.gateways.shadowed[host] = g
		}
	}
	for _, base := range w.resolvers[s.ID].Addresses(forward.Upstream, true) {
		upstream := &group{from: s, base: base, at: at}
		found := w.decide(upstream)
		r := &rule{Forward: forward, at: at, to: found.service, rung: found.rung, placedBy: found.rule,
			trail: append(base.Trail(), found.trail...), envs: base.Envs}
		if r.prefix = strings.TrimSuffix(base.Path, "/"); forward.Env != "" {
			r.envs = []string{forward.Env}
		}
		if address.IsLocal(base.Host) && r.rung == graph.ByHost && w.leadsNowhere(r) {
			r.to = nil
		}
		if !r.isAside() {
			w.gateways.add(g, r)
		}
		switch signal := upstream.signal(nil); {
		case r.to != nil:
			w.linkRule(s, r)
		case found.verdict == asked:
		case signal.Value != "" && !address.IsLocal(base.Host):
			w.chart.External(signal)
		default:
			if w.tallies[s.ID].Unread++; address.IsLocal(base.Host) && len(upstream.names(false)) == 0 {
				w.tallies[s.ID].local++
			}
			w.chart.Gap(s, w.gapOfRule(r, signal.Value))
		}
	}
}

// leadsNowhere says whether the paths that a rule forwards start with a word that no route of its target has there.
func (w *Web) leadsNowhere(r *rule) bool {
	if r.to == nil || r.isAside() || r.GRPC || r.to.Unit.Traits.Browser || len(r.to.Forwards)+len(r.to.Unit.Findings.Proxies) > 0 {
		return false
	}
	first := func(path string) string { word, _, _ := strings.Cut(path[1:], "/"); return word }
	start, routes := first(w.gateways.arriving(r)), w.endpoints.Routes(r.to)
	mayTake := func(e *endpoints.Endpoint) bool { return route.Match("/"+first(e.Path), "/"+start) }
	return len(routes) > 0 && route.StrengthOf(start) > route.Anonymous && !slices.ContainsFunc(routes, mayTake)
}

// pastSidecar sends a rule that rewrites paths into a sidecar's invocation straight to the service invoked.
func pastSidecar(forward *signal.Forward) *signal.Forward {
	for i, rewrite := range forward.Rewrites {
		if named, rest := settings.Invoked(rewrite.Replacement); named != nil {
			direct := *forward
			direct.Upstream, direct.Rewrites = named, slices.Clone(forward.Rewrites)
			direct.Rewrites[i].Replacement = rest
			return &direct
		}
	}
	return forward
}

func (w *Web) linkRule(from *service, r *rule) {
	via := graph.ViaREST
	if r.GRPC {
		via = graph.ViaGRPC
	}
	call := graph.Call{Method: graph.MethodAny, Path: w.gateways.arriving(r), Rule: r.placedBy, Evidence: r.at, Forward: true, Trail: r.trail}
	if r.isAside() {
		call.Path, call.Forward = "", false
	}
	w.chart.Link(chart.Link{From: from, To: r.to, Via: via, Rung: r.rung, Call: call, Envs: r.envs, Bare: r.isAside()})
}

func (w *Web) addStockRule(repo *survey.Repo, from *deploy.Rule) {
	upstream := address.Parse(cmp.Or(directory.Stated(from.Upstream), from.Upstream.String()), true)
	answer, ok := w.directory.Scoped(upstream.Host, from.Scope, repo)
	if !ok {
		answer = w.directory.Unscoped(upstream.Host, repo)
	}
	r := &rule{Forward: &from.Forward, at: deploy.Cite(from.File, from.Line), rung: graph.ByHost}
	if r.isAside() {
		return
	}
	if len(answer.Services) == 1 {
		r.to = answer.Services[0]
	} else if answer.Workload != nil {
		r.onward = strings.ToLower(answer.Workload.Name)
	}
	file := func(table map[string]*gateway, key string) {
		if table[key] == nil {
			table[key] = &gateway{}
		}
		w.gateways.add(table[key], r)
	}
	for _, host := range from.Hosts {
		file(w.gateways.byHost, strings.ToLower(host))
	}
	if len(from.Hosts) == 0 {
		file(w.gateways.byProject, cmp.Or(from.Scope.Project, repo.Path+" "+from.Scope.Namespace))
	}
}

func (all *gateways) add(g *gateway, r *rule) {
	all.count++
	r.order = all.count
	// Patterns are compiled here, so that following a request only reads them.
	switch r.Match {
	case signal.MatchRegexp:
		all.pattern(r.Path)
	case signal.MatchTemplate:
		r.template = &route.Table[struct{}]{}
		r.template.Add(route.Normalize(r.Path), struct{}{})
	}
	for _, rewrite := range r.Rewrites {
		all.pattern(rewrite.Pattern)
	}
	start := all.literalStart(r)
	g.rules.Add(start+"/{rest...}", r)
	if r.to == nil || r.to == g.service || r.Env == "dev" {
		return
	}
	if r.Match != signal.MatchRegexp {
		g.paths = append(g.paths, route.Normalize(r.Path))
	}
	if !slices.Contains(all.inFront[r.to], g) {
		all.inFront[r.to] = append(all.inFront[r.to], g)
	}
	if start != "" || r.Match == signal.MatchPrefix && len(r.Path) > 1 {
		all.byPrefix.Add(cmp.Or(start, r.Path)+"/{rest...}", g)
	}
}

// literalStart returns the whole segments that every path which the rule takes starts with.
func (all *gateways) literalStart(r *rule) string {
	start := r.Path
	switch r.Match {
	case signal.MatchExact:
		start += "/"
	case signal.MatchTemplate:
		start, _, _ = strings.Cut(start+"/", "{")
	case signal.MatchRegexp:
		anchored, ok := strings.CutPrefix(strings.TrimPrefix(start, "(?i)"), "^")
		if start = ""; ok && !strings.Contains(anchored, "|/") && all.pattern(anchored) != nil {
			start, _ = all.pattern(anchored).LiteralPrefix()
		}
	}
	return strings.TrimSuffix(route.Normalize(start[:strings.LastIndexByte(start, '/')+1]), "/")
}

// pattern returns a compiled regular expression, or nil for one that Go cannot read.
func (all *gateways) pattern(expression string) *regexp.Regexp {
	compiled, ok := all.patterns[expression]
	if !ok {
		compiled, _ = regexp.Compile(expression)
		all.patterns[expression] = compiled
	}
	return compiled
}

// arriving returns the template of the paths that a rule's upstream gets.
func (all *gateways) arriving(r *rule) string {
	const rest = "/REST"
	sample := strings.TrimSuffix(r.Path, "/") + rest
	switch {
	case r.Match == signal.MatchRegexp:
		sample = all.literalStart(r) + rest
	case r.Match == signal.MatchExact, r.Match == signal.MatchTemplate && !route.IsCatchAll(r.Path):
		sample = r.Path
	case r.Match == signal.MatchTemplate:
		sample = r.Path[:strings.LastIndexByte(r.Path, '/')] + rest
	}
	return route.Normalize(strings.Replace(all.rewrite(r, sample), rest[1:], "{rest...}", 1))
}

func (all *gateways) rewrite(r *rule, path string) string {
	for _, rewrite := range r.Rewrites {
		if pattern := all.pattern(rewrite.Pattern); pattern != nil {
			path = pattern.ReplaceAllString(path, rewrite.Replacement)
		}
	}
	return r.prefix + "/" + strings.TrimPrefix(path, "/")
}
