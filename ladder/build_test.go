package ladder

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"estate/ladder/graph"
	"estate/ladder/internal/code/trace"
	"estate/stacks/signal"
)

// testRepo is a repository written by hand: the signals of its files, and the findings of its code.
type testRepo struct {
	signal.Repo
	findings trace.Findings
}

type option func(*testRepo)

// service makes a repository with a manifest and a source file.
func service(name string, options ...option) testRepo {
	return repo(name, append([]option{manifest(signal.Manifest{}), file("main", signal.Signals{Code: &signal.Code{Language: "go"}})},
		options...)...)
}

func repo(name string, options ...option) testRepo {
	r := testRepo{Repo: signal.Repo{Path: name, Name: name}}
	for _, apply := range options {
		apply(&r)
	}
	slices.SortFunc(r.Files, func(a, b signal.File) int { return strings.Compare(a.Path, b.Path) })
	return r
}

func file(path string, signals signal.Signals) option {
	return func(r *testRepo) {
		r.Files = append(slices.DeleteFunc(r.Files, func(f signal.File) bool { return f.Path == path }),
			signal.File{Path: path, Signals: &signals})
	}
}

func manifest(m signal.Manifest) option { return file("manifest", signal.Signals{Manifest: &m}) }

func browser() option {
	return manifest(signal.Manifest{Traits: signal.Traits{Browser: true}})
}

func dependsOn(names ...string) option {
	var m signal.Manifest
	for _, name := range names {
		m.Dependencies = append(m.Dependencies, signal.Dependency{Name: name, Line: 1})
	}
	return manifest(m)
}

func finds(change func(*trace.Findings)) option { return func(r *testRepo) { change(&r.findings) } }

func line(n int) trace.Place { return trace.Place{File: "main", Line: n + 1} }

// text reads what signal.Text.String writes, with no nesting.
func text(written string) signal.Text {
	var t signal.Text
	for written != "" {
		open := strings.IndexByte(written, '{')
		if open < 0 {
			return append(t, signal.Plain(written)...)
		}
		before, isVariable := strings.CutSuffix(written[:open], "$")
		inside, rest, _ := strings.Cut(written[open+1:], "}")
		part := signal.Part{Kind: signal.Hole, Name: inside}
		if isVariable {
			name, fallback, _ := strings.Cut(inside, ":-")
			part = signal.Part{Kind: signal.Variable, Name: name, Default: signal.Plain(fallback)}
			for label, kind := range map[string]signal.PartKind{
				"property:": signal.Property, "argument:": signal.Argument, "service:": signal.Discovered,
			} {
				if name, ok := strings.CutPrefix(name, label); ok {
					part.Kind, part.Name = kind, name
				}
			}
		}
		t, written = append(append(t, signal.Plain(before)...), part), rest
	}
	return t
}

// serves takes routes as "METHOD PATH [HANDLER]".
func serves(routes ...string) option {
	return finds(func(f *trace.Findings) {
		for _, written := range routes {
			fields := append(strings.Fields(written), "")
			f.Routes = append(f.Routes, trace.Route{Method: fields[0], Path: signal.Plain(fields[1]), Handler: fields[2], At: line(len(f.Routes))})
		}
	})
}

// calls takes requests as "METHOD URL"; a "?" before the method marks a guess.
func calls(requests ...string) option {
	return finds(func(f *trace.Findings) {
		for _, written := range requests {
			written, guess := strings.CutPrefix(written, "?")
			method, url, _ := strings.Cut(written, " ")
			f.Calls = append(f.Calls, trace.Call{Method: method, URL: text(url), Guess: guess, At: line(len(f.Calls))})
		}
	})
}

func message(action trace.Action, broker, exchange, topic, queue string) option {
	return finds(func(f *trace.Findings) {
		f.Messages = append(f.Messages,
			trace.Message{Action: action, Broker: broker, Exchange: text(exchange), Topic: text(topic), Queue: text(queue), At: line(0)})
	})
}

func store(kind, address string) option {
	return finds(func(f *trace.Findings) {
		f.Stores = append(f.Stores, trace.Store{Kind: kind, Address: text(address), At: line(0)})
	})
}

func variables(pairs ...string) []signal.Setting {
	var settings []signal.Setting
	for i, pair := range pairs {
		key, value, _ := strings.Cut(pair, "=")
		settings = append(settings, signal.Setting{Key: key, Value: text(value), Line: i + 1})
	}
	return settings
}

func config(path string, kind signal.ConfigKind, env string, settings ...signal.Setting) option {
	return file(path, signal.Signals{Configs: []signal.Config{{Kind: kind, Env: env, Settings: settings}}})
}

func dotenv(pairs ...string) option {
	return config(".env", signal.EnvFile, "", variables(pairs...)...)
}

func deployment(path string, d signal.Deployment) option {
	return file(path, signal.Signals{Deployment: &d})
}

func compose(workloads ...signal.Workload) option {
	return deployment("compose.yaml", signal.Deployment{Platform: signal.Compose, Workloads: workloads})
}

func running(name, image string, env ...string) signal.Workload {
	return signal.Workload{
		Name: text(name), Image: text(image), Env: variables(env...), Labels: []signal.Label{{Key: "app", Value: text(name)}}, Line: 1,
	}
}

// strips makes a gateway rule that takes a prefix off.
func strips(prefix, upstream string) signal.Forward {
	return signal.Forward{Path: prefix, Upstream: text(upstream), Priority: len(prefix),
		Rewrites: []signal.Rewrite{{Pattern: "^" + prefix, Replacement: "/"}}, Line: 1}
}

func forwards(rules ...signal.Forward) option {
	return file("gateway.conf", signal.Signals{Forwards: rules})
}

func surveysOf(repos []testRepo) []*RepoSurvey {
	var surveys []*RepoSurvey
	for _, r := range repos {
		survey := Survey(r.Repo, nil)
		if len(survey.Units) == 1 {
			survey.Units[0].Findings = r.findings
		}
		surveys = append(surveys, survey)
	}
	return surveys
}

// estateTest gives all the edges, questions, externals and shared stores of an estate, as facts writes them.
type estateTest struct {
	name    string
	repos   []testRepo
	options Options
	want    []string
}

func runEstates(t *testing.T, tests []estateTest) {
	t.Helper()
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			surveys := surveysOf(test.repos)
			joined := Join(surveys, test.options)
			if got := facts(joined); !slices.Equal(got, slices.Sorted(slices.Values(test.want))) {
				t.Errorf("got:\n  %s\nwant:\n  %s", strings.Join(got, "\n  "), strings.Join(test.want, "\n  "))
			}
			if !reflect.DeepEqual(surveys, surveysOf(test.repos)) {
				t.Error("the join changed the surveys")
			}
			slices.Reverse(surveys)
			if !reflect.DeepEqual(joined, Join(surveys, test.options)) {
				t.Error("the order of the surveys changed the map")
			}
		})
	}
}

func facts(g *graph.Graph) []string {
	var all []string
	for _, e := range g.Edges {
		fact := fmt.Sprintf("%s -> %s by %s", e.From, e.To, e.Rung)
		if len(e.Envs) > 0 {
			fact += " in " + strings.Join(e.Envs, ",")
		}
		for _, call := range e.Calls {
			if call.Route+call.Topic != "" {
				fact += " " + call.Target + call.Route + call.Topic
			}
		}
		all = append(all, fact)
	}
	for _, q := range g.Questions {
		all = append(all, fmt.Sprintf("%s asks %s: %s", q.From, q.Value, strings.Join(q.Candidates, " ")))
	}
	for _, x := range g.Externals {
		all = append(all, fmt.Sprintf("%s uses external %s", x.From, x.Value))
	}
	for _, i := range g.Infrastructure {
		if len(i.Users) > 1 {
			all = append(all, fmt.Sprintf("%s share %s", strings.Join(i.Users, " "), i.Kind))
		}
	}
	slices.Sort(all)
	return all
}
