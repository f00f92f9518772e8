package messaging

import (
	"cmp"
	"slices"
	"strings"

	"estate/ladder/graph"
	"estate/ladder/internal/code/trace"
	"estate/ladder/internal/join/endpoints"
	"estate/ladder/internal/ledger/chart"
	"estate/ladder/internal/place/directory"
	"estate/ladder/internal/words"
	"estate/ladder/route"
	"estate/stacks/signal"
)

// functionsOf lists the ends by which functions are invoked, by the keys of their names.
func functionsOf(byService [][]*end) map[string][]*end {
	all := map[string][]*end{}
	for _, e := range slices.Concat(byService...) {
		if e.broker == signal.Lambda && e.topic != "" {
			all[e.topic] = append(all[e.topic], e)
		}
	}
	return all
}

func servicesOf(ends []*end) (services []*directory.Service) {
	for _, e := range ends {
		services = directory.Add(services, e.service)
	}
	return services
}

// invoker places the direct invokes of one service.
type invoker struct {
	*Bus
	directory *directory.Directory
	endpoints *endpoints.Index
	from      *directory.Service
}

func (v invoker) connect() {
	for _, part := range v.from.Parts {
		for _, m := range part.Unit.Findings.Messages {
			if m.Action != trace.Invoke {
				continue
			}
			call := graph.Call{Method: m.Method, Evidence: part.Cite(m.At)}
			if len(m.Path) > 0 {
				call.Path = route.Normalize(v.namers[v.from.ID].resolver.Resolve(m.Path)[0].Text)
			}
			for _, function := range v.namers[v.from.ID].names(m.Topic) {
				v.place(function, call)
			}
		}
	}
}

func (v invoker) place(function name, call graph.Call) {
	asked := chart.Signal{From: v.from, Kind: "service", Value: cmp.Or(function.missing, function.text), Via: graph.ViaREST, At: call.Evidence}
	candidates, rung := v.candidates(function, call)
	if rung == graph.ByPath && call.Path != "" {
		asked.Kind, asked.Value = "path", call.Path
	}
	isWhole := function.text != "" && function.missing == "" && function.pattern == ""
	if told := v.chart.Told(v.from, asked.Value); told == nil && (len(candidates) == 0 && isWhole || v.chart.IsExternal(v.from, asked.Value)) {
		v.chart.External(asked)
		return
	}
	to, _ := v.chart.Choose(asked, candidates)
	if to == nil && len(candidates) < 2 {
		gap := graph.Gap{Side: graph.SideCalls, Method: call.Method, Pattern: call.Path, Reason: graph.GapAddress, Detail: function.missing}
		gap.Evidence = call.Evidence
		v.chart.Gap(v.from, gap)
	}
	if to == nil {
		return
	}
	named := v.functions[key(function.text)]
	i := slices.IndexFunc(named, func(e *end) bool { return e.service == to })
	if call.Trail = function.trail; call.Path == "" && i >= 0 {
		sender := &end{
			service: v.from, action: trace.Publish, broker: signal.Lambda, topic: named[i].topic, shown: named[i].shown, at: call.Evidence,
		}
		v.ends[v.from.ID], v.heard[named[i]] = append(v.ends[v.from.ID], sender), true
		call.Topic, call.Waits = sender.shown, true
	} else if answers := v.endpoints.Find(to, call.Method, call.Path); answers != nil && call.Path != "" {
		call.Route = answers.Path
	}
	v.chart.Link(chart.Link{From: v.from, To: to, Via: graph.ViaREST, Rung: rung, Call: call})
}

// candidates finds a function by its deployed name, then the service that it or its variable is named after, and last by the route.
func (v invoker) candidates(function name, call graph.Call) ([]*directory.Service, graph.Rung) {
	if found := v.functions[key(function.text)]; len(found) > 0 {
		return directory.Nearest(v.from.Path, servicesOf(found)), graph.ByHost
	}
	answers := func(s *directory.Service) bool {
		return call.Path != "" && v.endpoints.Find(s, call.Method, call.Path) != nil
	}
	own := (plumbing + "env invoke get ").Without(words.Split(cmp.Or(function.missing, key(function.text))))
	stem := strings.Join(own, "-")
	if match := v.directory.Named(v.from, stem); len(own) > 0 && len(match.Services) > 0 {
		if fitting := slices.DeleteFunc(slices.Clone(match.Services), func(s *directory.Service) bool { return !answers(s) }); len(fitting) > 0 {
			return fitting, graph.ByEnv
		}
		return match.Services, graph.ByEnv
	}
	var fitting, alike []*directory.Service
	for _, s := range v.directory.Services {
		if len(own) > 1 && s != v.from && strings.HasSuffix(words.Fold(s.Name), words.Fold(stem)) {
			alike = append(alike, s)
		}
	}
	if call.Path != "" {
		for _, e := range v.endpoints.Anywhere(call.Method, call.Path) {
			fitting = append(fitting, e.Service)
		}
	}
	if len(alike) == 1 {
		return alike, graph.ByEnv
	}
	return directory.Without(fitting, v.from), graph.ByPath
}
