package ladder

import (
	"fmt"
	"slices"
	"testing"

	"estate/ladder/graph"
	"estate/ladder/internal/ledger/chart"
	"estate/ladder/internal/place/directory"
	"estate/stacks/signal"
)

func TestPathsWithNoHost(t *testing.T) {
	estate := func(options ...option) []testRepo {
		return []testRepo{
			service("catalog", serves("GET /v1/items/{id}/stock", "GET /v1/items/{id}/price",
				"GET /v1/brands/top", "GET /v1/brands/new", "GET /tags", "GET /health")),
			service("depot", serves("GET /v1/items/{id}/stock", "GET /v1/items/{id}/price", "PUT /v1/brands/top", "GET /{all...}")),
			service("app", options...),
		}
	}
	ambiguous := calls("GET /v1/items/{id}/stock", "GET /v1/items/{id}/price")
	deed := file(".agent/estate.yaml",
		signal.Signals{Deed: &signal.Deed{Consumes: []signal.Consumed{{Service: "depot", Via: "rest", Line: 3}}}})
	const toDepot = "app -> depot by declared /v1/items/{id}/stock /v1/items/{id}/price"
	runEstates(t, []estateTest{
		{name: "one service under that verb", repos: estate(calls("GET {base}/v1/brands/top")),
			want: []string{"app -> catalog by path /v1/brands/top"}},
		{name: "common and plain paths name nobody", repos: estate(calls("GET {base}/health", "GET {base}/tags"))},
		{name: "one question for one answer", repos: estate(ambiguous), want: []string{"app asks /v1/items/{id}/price: catalog depot"}},
		{name: "the rest follow the many",
			repos: estate(calls("GET {b}/v1/brands/top", "GET {b}/v1/brands/new", "GET {b}/tags", "GET {b}/v1/items/1/stock")),
			want:  []string{"app -> catalog by path /v1/brands/top /v1/brands/new /tags /v1/items/{id}/stock"}},
		{name: "many paths in one parameter are one", repos: []testRepo{service("people", serves("GET /contacts/{name}")),
			service("app", calls("GET {b}/contacts/new", "GET {b}/contacts/old", "GET {b}/contacts/all"))},
			want: []string{"app uses external /contacts/all", "app uses external /contacts/new", "app uses external /contacts/old"}},
		{name: "its own route", repos: estate(calls("GET /v1/brands/top"), serves("GET /v1/brands/top"))},
		{name: "its own route, from a page that is told the address",
			repos: estate(browser(), calls("GET ${url}/pens/{id}/caps"), serves("GET /pens/{id}/caps"))},
		{name: "after the path of the server's address", repos: estate(calls("GET {base}/{path}/v1/brands/top")),
			want: []string{"app -> catalog by path /v1/brands/top"}},
		{name: "a lone guess", repos: estate(calls("?GET /v1/brands/top", "?GET https://other.org/x"))},
		{name: "a deed settles it", repos: estate(ambiguous, deed), want: []string{toDepot}},
		{name: "the config settles it", repos: estate(ambiguous), want: []string{toDepot},
			options: Options{Confirmed: []Confirmed{{From: "app", Value: "/v1/items/{id}/price", To: "depot"}}}},
		{name: "marked external", repos: estate(calls("GET /v1/items/{id}/price")), want: []string{"app uses external /v1/items/{id}/price"},
			options: Options{External: []MarkedExternal{{From: "app", Value: "/v1/items/{id}/price"}}}},
		{name: "rejected", repos: estate(calls("GET /v1/brands/top")), options: Options{Rejected: []Rejected{{From: "app", To: "catalog"}}}},
	})
}

func TestGateways(t *testing.T) {
	behind := []testRepo{service("loans", serves("GET /search")), service("titles", serves("GET /search"))}
	rules := forwards(strips("/api/loans/", "loans:80"), strips("/api/titles/", "http://titles"))
	with := func(repos ...testRepo) []testRepo { return slices.Concat(behind, repos) }
	forwarding := func(more ...string) []string { return append(more, "door -> loans by host", "door -> titles by host") }
	ingress := strips("/books/", "titles")
	ingress.Cluster, ingress.Hosts = true, []string{"www.library.org"}
	runEstates(t, []estateTest{
		{name: "the call stays on the edge to the gateway",
			repos: with(repo("door", rules), service("app", calls("GET http://door/api/titles/search"))),
			want:  forwarding("app -> door by host titles/search")},
		{name: "a path that only the gateway has", repos: with(repo("door", rules), service("app", browser(), calls("GET /api/loans/search"))),
			want: forwarding("app -> door by path loans/search")},
		{name: "a page's own rules", repos: with(service("door", rules, calls("GET /api/loans/search"))),
			want: []string{"door -> loans by host /search", "door -> titles by host"}},
		{name: "an ingress is no service", want: []string{"app -> titles by host /search"}, repos: with(
			repo("deploy", file("ingress.yaml", signal.Signals{Forwards: []signal.Forward{ingress}})),
			service("app", calls("GET https://www.library.org/books/search")))},
		{name: "a loop", want: []string{"a -> b by host", "app -> a by host", "b -> a by host"}, repos: []testRepo{
			repo("a", forwards(strips("/", "b"))), repo("b", forwards(strips("/", "a"))), service("app", calls("GET http://a/x"))}},
	})
}

func TestExplainAccountsForEachCall(t *testing.T) {
	surveys := surveysOf([]testRepo{
		service("a", serves("GET /v1/items/all")), service("b", serves("GET /v1/items/all")),
		service("app", calls("GET http://a/v1/items/all", "GET /v1/items/all", "GET https://vendor.com/x", "GET http://app/x", "GET {url}")),
	})
	var got []string
	for _, entry := range Explain(surveys, Options{}, "app/main") {
		got = append(got, entry.Outcome)
	}
	if want := []string{"edge", "question", "external", "self-call", "gap"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestCoverageSaysWhySilenceIsNotSafety(t *testing.T) {
	joined := Join(surveysOf([]testRepo{
		service("a-read", calls("GET https://vendor.com/x")),
		service("b-no-routes", manifest(signal.Manifest{Traits: signal.Traits{Server: "gin"}})),
		service("c-unread", calls("GET {a}", "GET {b}", "GET {c}")),
		repo("d-no-profile", file("main.hs", signal.Signals{Uncovered: "haskell"})),
		repo("e-weak-profile", file("main.brs", signal.Signals{Code: &signal.Code{Language: "roku"}})),
	}), Options{Profiles: map[string]ProfileCoverage{"roku": {graph.CoverageWeak, "few calls are known"}}})
	for i, want := range []graph.Coverage{graph.CoverageStrong, graph.CoverageWeak,
		graph.CoverageWeak, graph.CoverageNone, graph.CoverageWeak} {
		if s := joined.Services[i]; s.Coverage != want || (len(s.CoverageNotes) > 0) != (i > 0) {
			t.Errorf("%s: got %s with notes %q, want %s", s.Name, s.Coverage, s.CoverageNotes, want)
		}
	}
}

func TestTooManyGatewaysLeaveAGap(t *testing.T) {
	repos := []testRepo{service("app", calls("GET http://hop0/v1/tide-tables")), service("hop9", serves("GET /v1/tide-tables"))}
	for n := range 9 {
		repos = append(repos, service(fmt.Sprint("hop", n), forwards(strips("/", fmt.Sprint("http://hop", n+1)))))
	}
	gaps := Join(surveysOf(repos), Options{}).Gaps
	if !slices.ContainsFunc(gaps, func(gap graph.Gap) bool { return gap.Reason == graph.GapLimit && gap.Pattern == "{...}/v1/tide-tables" }) {
		t.Errorf("got %+v", gaps)
	}
}

func TestALineThatIsLostBecomesAGap(t *testing.T) {
	surveys := surveysOf([]testRepo{service("app", calls("GET http://vendor.com/x"), serves("GET /y"))})
	d := directory.New(surveys, nil, nil)
	c, drawn := chart.New(d, ""), &graph.Graph{}
	closeLedger(d.Services[0], 1, c)
	if c.Draw(drawn); len(drawn.Gaps) != 1 || drawn.Gaps[0].Reason != graph.GapFault {
		t.Errorf("got %+v", drawn.Gaps)
	}
}

func TestManyCallsThatMissLowerTheCoverageOfRoutes(t *testing.T) {
	joined := Join(surveysOf([]testRepo{
		service("app", calls("GET http://tax/rates", "GET http://tax/bands", "GET http://tax/zones", "GET http://tax/codes")),
		service("tax", serves("GET /rates")),
	}), Options{})
	if app, tax := joined.Services[0], joined.Services[1]; app.Coverage != graph.CoverageStrong ||
		tax.RouteCoverage.Level != graph.CoverageWeak || tax.CallCoverage.Level != graph.CoverageStrong {
		t.Errorf("got %+v and %+v", app, tax)
	}
}
