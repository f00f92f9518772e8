package ladder

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"estate/ladder/graph"
	"estate/ladder/internal/code/trace"
	"estate/ladder/internal/join/web"
	"estate/stacks/signal"
)

var update = flag.Bool("update", false, "write the table of rules in docs/ladder.md")

// toldEstate is an estate that is told in sentences, as the examples of the rules are.
type toldEstate struct {
	options   map[string][]option
	rules     map[string][]signal.Forward
	answers   []Confirmed
	platforms []testRepo
}

func (e *toldEstate) hear(t *testing.T, caller, sentence string) {
	t.Helper()
	name, rest, _ := strings.Cut(sentence, " ")
	verb, rest, _ := strings.Cut(rest, " ")
	list := strings.Split(strings.Replace(rest, " and ", ", ", 1), ", ")
	left, right, _ := strings.Cut(rest, " to ")
	add := func(o ...option) { e.options[name] = append(e.options[name], o...) }
	switch file, isFile := strings.CutPrefix(rest, "them from "); {
	case isFile:
		add(finds(func(f *trace.Findings) {
			for i := range f.Calls {
				f.Calls[i].At.File = file + ".go"
			}
		}))
	case left == "them":
		add(finds(func(f *trace.Findings) { f.Calls[0].Guess, f.Calls[0].Client = true, right }))
	case strings.HasPrefix(rest, "published as "):
		add(manifest(signal.Manifest{Name: strings.TrimPrefix(rest, "published as ")}))
	case verb == "calls":
		add(calls(list...), finds(func(f *trace.Findings) { f.Calls[0].Field = f.Calls[0].URL[0].Name }))
	case verb == "serves":
		add(serves(list...))
	case verb == "reads":
		add(finds(func(f *trace.Findings) { f.Reads = []trace.Read{{Part: text("${" + rest + "}")[0], At: line(0)}} }))
	case verb == "sets":
		add(dotenv(rest))
	case verb == "listens":
		port, _ := strconv.Atoi(strings.TrimPrefix(rest, "on "))
		add(manifest(signal.Manifest{Traits: signal.Traits{Port: port}}))
	case rest == "a page":
		add(browser())
	case rest == "an app":
		add(manifest(signal.Manifest{Traits: signal.Traits{Ship: "client"}}))
	case verb == "registers":
		setting := signal.Setting{Key: "registry", Value: text(strings.TrimPrefix(rest, "at ")), Role: signal.PlatformURL, Line: 1}
		add(config("application.yml", signal.AppConfig, "", setting))
	case verb == "hands":
		field, value, _ := strings.Cut(rest, "=")
		add(finds(func(f *trace.Findings) { f.Handed = []trace.Assignment{{Name: field, Value: text(value), At: line(0)}} }))
	case verb == "forwards":
		host, prefix, _ := strings.Cut(left, "/")
		rule := strips("/"+prefix, right)
		rule.Hosts = strings.Fields(host)
		e.rules[name] = append(e.rules[name], rule)
		add(forwards(e.rules[name]...))
	case verb == "routes":
		rule := strips(left, right)
		rule.Cluster = true
		signals := signal.Signals{Forwards: []signal.Forward{rule}, Deployment: &signal.Deployment{
			Platform: signal.Compose, Workloads: []signal.Workload{running(name, name),
				running(right, "acme/"+right), running(caller, "acme/"+caller)},
		}}
		e.platforms = append(e.platforms, repo("ops", func(r *testRepo) { r.Files = []signal.File{{Path: "compose.yaml", Signals: &signals}} }))
	case verb == "person":
		value, to, _ := strings.Cut(strings.TrimPrefix(rest, "confirms "), " as ")
		e.answers = append(e.answers, Confirmed{From: caller, Value: value, To: to})
	default:
		t.Fatalf("cannot read %q", sentence)
	}
}

func TestEachRulePlacesItsExamples(t *testing.T) {
	for _, rule := range web.Rules() {
		if len(rule.Examples) == 0 {
			t.Errorf("%s has no example", rule.Name)
		}
		for _, example := range rule.Examples {
			story, want, _ := strings.Cut(example, ": ")
			caller, _, _ := strings.Cut(story, " ")
			e := toldEstate{options: map[string][]option{}, rules: map[string][]signal.Forward{}}
			for sentence := range strings.SplitSeq(story, "; ") {
				e.hear(t, caller, sentence)
			}
			repos := e.platforms
			for _, name := range slices.Sorted(maps.Keys(e.options)) {
				repos = append(repos, service(name, e.options[name]...))
			}
			got := "no edge"
			for _, edge := range Join(surveysOf(repos), Options{Confirmed: e.answers}).Edges {
				for _, call := range edge.Calls {
					if edge.From != caller || call.Forward {
						continue
					}
					if got = edge.From + " -> " + edge.To; call.Rule != rule.Name || rule.Rung != "" && call.Rung != rule.Rung {
						t.Errorf("%s: %s is placed by %s, on the rung %s", rule.Name, call.Path, call.Rule, call.Rung)
					}
				}
			}
			if got != want {
				t.Errorf("%s: got %s from %q", rule.Name, got, example)
			}
		}
	}
}

func TestACallKeepsItsOwnRung(t *testing.T) {
	joined := Join(surveysOf([]testRepo{
		service("shop", calls("GET ${TAX_URL}/v1/rates", "GET {base}/v1/duties")), service("tax", serves("GET /v1/rates", "GET /v1/duties")),
	}), Options{})
	if e := joined.Edges[0]; e.Rung != graph.ByEnv || e.Calls[0].Rung != graph.ByEnv ||
		e.Calls[1].Rung != graph.ByPath || len(joined.Rules) != 2 {
		t.Errorf("got %+v, with the rules %v", e, joined.Rules)
	}
}

func TestTheManualListsTheRules(t *testing.T) {
	const head = "| Rule | Rung | Places a request when |\n|---|---|---|\n"
	table := head
	for _, rule := range web.Rules() {
		rung := "`" + string(rule.Rung) + "`"
		if strings.HasSuffix(rule.Examples[0], "no edge") {
			rung = "none"
		} else if rule.Rung == "" {
			rung = "as written"
		}
		table += fmt.Sprintf("| `%s` | %s | %s |\n", rule.Name, rung, rule.Says)
	}
	path := filepath.Join("..", "docs", "ladder.md")
	page, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	before, rest, _ := strings.Cut(strings.ReplaceAll(string(page), "\r\n", "\n"), head)
	rows, after, _ := strings.Cut(rest, "\n\n")
	switch {
	case head+rows+"\n" == table:
	case *update:
		if err := os.WriteFile(path, []byte(before+table+"\n"+after), 0o644); err != nil {
			t.Fatal(err)
		}
	default:
		t.Error("the table of rules in docs/ladder.md is out of date: run this test with -update")
	}
}
