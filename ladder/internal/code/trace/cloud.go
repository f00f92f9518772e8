package trace

import (
	"iter"
	"maps"
	"slices"
	"strings"

	"estate/ladder/graph"
	"estate/stacks/signal"
)

// Function is a serverless function whose code is the service's, with all that sets it off.
type Function struct {
	Name string
	// File and Symbol are its handler: a function, Type.method, or a type. File is empty if the code was not found.
	File, Symbol string
	At           Place
	// Routes and Messages are among the service's Findings too. Jobs are its schedules.
	Routes   []Route
	Messages []Message
	Jobs     []Place
}

// addFunction adds a function's routes, messages and schedules, with its handler as their code.
func (s *service) addFunction(function Function) {
	r := s.newRun(nil)
	var code values
	if f := s.byPath[function.File]; f != nil {
		code = scopeValue(scopeRef{f, 0}, nil)
		for name := range strings.SplitSeq(function.Symbol, ".") {
			if member := r.exported(r.members(code, name), 0); len(member) > 0 && name != "" {
				code = member
			}
		}
	}
	origin := r.keep(origin{code: code})
	for _, route := range function.Routes {
		route.Origin = origin
		s.found.Routes = append(s.found.Routes, route)
	}
	for _, m := range function.Messages {
		m.Origin = origin
		s.found.Messages = append(s.found.Messages, m)
	}
	for _, at := range function.Jobs {
		s.scheduled = append(s.scheduled, scheduled{EntryPoint{Kind: graph.EntryJob, Name: function.Name, At: at}, code})
	}
}

// Deployments returns what code such as a CDK app deploys, by the path of the file that says so.
func Deployments(files []signal.File) map[string]*signal.Deployment {
	deploys := func(x signal.Fact) bool { return x.Kind == signal.FactFunction || x.Kind == signal.FactFeed }
	hasDeployment := func(f signal.File) bool {
		return f.Signals != nil && f.Code != nil && slices.ContainsFunc(f.Code.Facts, deploys)
	}
	if !slices.ContainsFunc(files, hasDeployment) {
		return nil
	}
	s, found := newService(Sources{Own: files}), deployments{}
	s.each(signal.FactSetting, s.noteSetting)
	s.each(signal.FactFunction, func(x fact) {
		if x.has("variable") {
			s.deployVariable(x, found)
		} else {
			s.deployFunction(x, found)
		}
	})
	s.each(signal.FactFeed, func(x fact) { s.deployFeed(x, found) })
	return found
}

type deployments map[string]*signal.Deployment

func (all deployments) of(file string) *signal.Deployment {
	if all[file] == nil {
		all[file] = &signal.Deployment{Platform: signal.Serverless}
	}
	return all[file]
}

func (s *service) deployFunction(x fact, into deployments) {
	s.solveRows(x, func(r *run) *opening {
		name, folder, handler := r.optional(x.slot("name")), r.optional(x.slot("folder")), r.optional(x.slot("handler"))
		if open := firstOpening(slices.Concat(name, folder, handler)); open != nil || r.awaitsRow() {
			return open
		}
		made := signal.Function{Name: name[0].export(), Folder: folder[0].export(), Handler: handler[0].export(), Line: int(x.Line)}
		made.Workload = made.Name
		w := signal.Workload{Name: made.Name, Env: r.environment(r.whole(x.slot("environment")), made.Line), Line: made.Line}
		if d := into.of(x.f.path); s.first("function", x.f.path, made.Name.String()) {
			d.Functions, d.Workloads, r.fruitful = append(d.Functions, made), append(d.Workloads, w), true
		}
		return nil
	})
}

// deployVariable adds a variable to a function that the same file has made.
func (s *service) deployVariable(x fact, into deployments) {
	s.solveRows(x, func(r *run) *opening {
		name, given := r.optional(x.slot("name"))[0].export(), known(r.optional(x.slot("value"))[0])
		workloads := into.of(x.f.path).Workloads
		at := slices.IndexFunc(workloads, func(w signal.Workload) bool { return w.Name.String() == name.String() })
		if key := r.word(x, "variable"); at >= 0 && key != "" && given != nil && !r.awaitsRow() {
			workloads[at].Env = append(workloads[at].Env, signal.Setting{Key: key, Value: given, Line: int(x.Line)})
		}
		return nil
	})
}

func (r *run) environment(objects values, line int) (settings []signal.Setting) {
	for _, object := range objects {
		if object.kind != isObject || r.depth > deepestEvaluation {
			continue
		}
		for _, entry := range object.fields.own {
			if r.depth++; entry.name == "" {
				settings = append(settings, r.environment(r.whole(entry.thunk), line)...)
			} else if given := known(r.text(entry.thunk)[0]); given != nil {
				settings = append(settings, signal.Setting{Key: entry.name, Value: given, Line: line})
			}
			r.depth--
		}
	}
	return settings
}

func (s *service) deployFeed(x fact, into deployments) {
	s.solveRows(x, func(r *run) *opening {
		sources, targets, methods := r.optional(x.slot("from")), r.flat(r.whole(x.slot("to"))), r.optional(x.slot("method"))
		if open := firstOpening(slices.Concat(sources, r.texts(targets))); open != nil || r.awaitsRow() {
			return open
		}
		if x.has("method") {
			verbs, _ := r.methods(x.slot("method"))
			methods = methods[:0]
			for _, verb := range verbs {
				methods = append(methods, literal(verb))
			}
		}
		d := into.of(x.f.path)
		feed := signal.Feed{
			Broker: r.word(x, "broker"), From: sources[0].export(), Filter: r.filter(r.whole(x.slot("filter")), ""), Line: int(x.Line),
		}
		for _, target := range targets {
			feed.To, feed.Into = known(orHole(r.texts(values{target}))[0]), signal.IntoQueue
			if target.has("function") {
				feed.Into = signal.IntoFunction
			}
			if feed.Broker == signal.EventBridge && feed.From.String() == feed.To.String() {
				feed.From = signal.Plain("default") // the only bus that the rule names is its target
			}
			for _, method := range methods {
				switch feed.Method, r.fruitful = method.export(), true; {
				case feed.To == nil:
				case x.has("alias"):
					d.Aliases = append(d.Aliases, signal.Alias{Name: feed.From, Value: feed.To})
				case feed.Broker != "":
					d.Feeds = append(d.Feeds, feed)
				}
			}
		}
		return nil
	})
}

// DeploymentLines words what code deploys, as Findings.Lines does the rest.
func DeploymentLines(files []signal.File) iter.Seq2[Place, string] {
	return func(yield func(Place, string) bool) {
		all, say := Deployments(files), sayer(yield)
		for _, file := range slices.Sorted(maps.Keys(all)) {
			for i, x := range all[file].Functions {
				say(Place{file, x.Line}, "function", x.Name.String(), x.Folder.String(), x.Handler.String())
				for _, variable := range all[file].Workloads[i].Env {
					say(Place{file, x.Line}, "variable", x.Name.String(), variable.Key+"="+variable.Value.String())
				}
			}
			for _, x := range all[file].Feeds {
				words := []string{"feed", x.Broker, x.Method.String(), x.From.String(), "to",
					when(x.Into == signal.IntoFunction, "function"), x.To.String()}
				for _, c := range x.Filter {
					words = append(words, "if", c.Key+when(c.Except, "!")+"="+strings.Join(c.Values, "|"))
				}
				say(Place{file, x.Line}, words...)
			}
			for _, x := range all[file].Aliases {
				say(Place{file, 1}, "alias", x.Name.String(), x.Value.String())
			}
		}
	}
}
