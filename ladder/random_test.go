package ladder

import (
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"estate/ladder/graph"
	"estate/ladder/internal/code/trace"
	"estate/stacks/signal"
)

// scrambler makes estates out of fragments of addresses, most of them senseless.
type scrambler struct{ *rand.Rand }

func (s scrambler) one(choices ...string) string { return choices[s.IntN(len(choices))] }

func (s scrambler) text() string {
	var out strings.Builder
	for range s.IntN(5) {
		out.WriteString(s.one("http://", "a", "b", "c", "localhost", ":80", "/", "/v1/items",
			"/orders/{id}", "{x}", "${A_URL}", "${B}", "${service:b}",
			"${property:c.url}", "${argument:}", "${C:-http://c}", ".", "*", "#", "?", ",", "@", "İ", "=", ";"))
	}
	return out.String()
}

func (s scrambler) service(name string) testRepo {
	var options []option
	for range 4 {
		options = append(options,
			serves("GET /"+s.text()), calls(s.one("GET ", "?POST ")+s.text()), store(s.one("", "redis"), s.text()),
			message(trace.Action(s.IntN(3)), s.one("sqs", "class", ""), s.one("", s.text()), s.text(), s.one("", s.text())))
	}
	rule := signal.Forward{Match: signal.MatchKind(s.IntN(4)), Path: s.text(), Upstream: text(s.text()), Cluster: s.IntN(4) == 0}
	proxy := trace.Proxy{Prefix: text(s.text()), Upstream: text(s.text()), Rewrites: true, At: line(0)}
	return service(name, append(options, forwards(rule), finds(func(f *trace.Findings) { f.Proxies = []trace.Proxy{proxy} }),
		dotenv("A_URL="+s.text(), "B="+s.text()), compose(running(s.text(), s.one("a", "b", ""), "B="+s.text())))...)
}

func TestAnyEstateGivesOneWellFormedMap(t *testing.T) {
	for seed := range uint64(300) {
		s := scrambler{rand.New(rand.NewPCG(seed, 0))}
		surveys := surveysOf([]testRepo{s.service("a"), s.service("b"), s.service("c")})
		joined := Join(surveys, Options{})
		if !reflect.DeepEqual(joined, Join([]*RepoSurvey{surveys[2], surveys[0], surveys[1]}, Options{})) {
			t.Fatalf("seed %d: two joins differ", seed)
		}
		for _, e := range joined.Edges {
			if e.From == e.To || len(e.Evidence) == 0 || len(e.Calls) == 0 || e.Confidence < graph.ByPath.Confidence() {
				t.Fatalf("seed %d: %+v", seed, e)
			}
		}
	}
}
