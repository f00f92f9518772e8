package mappage

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/chromedp/chromedp"

	"estate/ladder/graph"
	"estate/query"
	"estate/query/mapdb"
)

const heading = "document.querySelector('#panel h1').textContent"

func TestPage(t *testing.T) {
	browser := startBrowser(t)
	for _, c := range []struct {
		name  string
		graph *graph.Graph
		check func(*tab)
	}{
		{"an endpoint's blast radius", fixture(t, "gateway.json"), checkBlastRadius},
		{"the answers of estate impact", fixture(t, "gateway.json"), func(p *tab) { checkAgainstImpact(p, fixture(t, "gateway.json")) }},
		{"clicks, filters and themes", fixture(t, "gateway.json"), checkControls},
		{"markup stays text", fixture(t, "markup.json"), checkMarkup},
		{"a large estate", chain(2000), checkNeighbourhood},
		{"links to each git host", &graph.Graph{}, checkLinks},
		{"a cycle", chain(3), func(p *tab) { p.want("app.canvas.cy.edges('.backwards').length > 0", "true") }},
		{"an empty estate", &graph.Graph{Workspace: "nothing"}, func(p *tab) { p.want(heading, "nothing") }},
	} {
		t.Run(c.name, func(t *testing.T) {
			p := open(t, browser, c.graph)
			c.check(p)
			p.wantQuiet()
		})
	}
	t.Run("the policy allows no request", func(t *testing.T) {
		server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("a request got out") }))
		defer server.Close()
		p := open(t, browser, &graph.Graph{})
		if evaluate[bool](p, "fetch('"+server.URL+"', {mode: 'no-cors'}).then(() => true, () => false)") {
			t.Error("fetch succeeded")
		}
	})
}

func checkBlastRadius(p *tab) {
	p.search("charge post")
	p.want(heading, "POST /charge")
	p.want(drawn(".direct"), "checkout,ios-app")
	p.want(drawn(".passed"), "gateway")
	p.want(drawn(".indirect"), "web")
	p.want(drawn(".maybe"), "admin")
	p.want(drawn(".dimmed"), "cache:6379,mailer")
	p.want("[...document.querySelectorAll('#panel a')].map(a => a.href)",
		"https://gitlab.example.com/shop/mono/-/blob/main/checkout/pay.ts#L12,https://github.com/example/ios-app/blob/abc123/Pay.swift#L8")
	p.search("payment.taken")
	p.want(drawn(".direct"), "mailer")
	p.search("cache")
	p.want(drawn(".direct"), "checkout,payments")
}

// The page works out a blast radius itself, since all of them together would not fit in it.
func checkAgainstImpact(p *tab, g *graph.Graph) {
	m := mapdb.FromGraph(g)
	for _, service := range g.Services {
		for _, endpoint := range append([]graph.Endpoint{{}}, service.Endpoints...) {
			report, err := query.Impact(m, query.Target{Service: service.Name, Method: endpoint.Method, Path: endpoint.Path})
			if err != nil {
				p.Fatal(err)
			}
			var want []string
			for _, a := range report.Affected {
				want = append(want, fmt.Sprint(a.Service, " ", a.Depth))
			}
			for _, a := range report.Maybe {
				want = append(want, a.Service+" maybe")
			}
			slices.Sort(want)
			got := evaluate[[]string](p, fmt.Sprintf(`(({hits, maybe}) => [...[...hits.values()].map(h => h.name + ' ' + h.depth), ...maybe.map(h => h.name + ' maybe')].sort())(
				blastRadius(app.estate, {service: %q, method: %q, path: %q}))`, service.Name, endpoint.Method, endpoint.Path))
			if !slices.Equal(got, slices.Compact(want)) {
				p.Errorf("%s %s %s: the page says %q, and impact %q", service.Name, endpoint.Method, endpoint.Path, got, want)
			}
		}
	}
}

func checkControls(p *tab) {
	at := evaluate[[]float64](p, `(() => {
		const node = app.canvas.cy.$id('scheckout').renderedPosition(), box = byId('canvas').getBoundingClientRect();
		return [box.x + node.x, box.y + node.y];
	})()`)
	p.do(chromedp.MouseClickXY(at[0], at[1]))
	p.want(heading, "checkout")
	p.want(drawn(".direct"), "web")
	p.want(drawn(".used"), "payments")
	p.click("button[name=host]")
	p.want(drawn(".direct"), "")
	p.click("button[name=queue]")
	p.want("app.canvas.cy.edges().not('.store').length", "2")

	const ground = "getComputedStyle(document.body).backgroundColor + app.canvas.cy.$id('sweb').style('background-color')"
	before := evaluate[string](p, ground)
	p.click("#theme")
	p.want(fmt.Sprintf("%s === %q", ground, before), "false")
}

func checkLinks(p *tab) {
	for remote, want := range map[string]string{
		"https://bitbucket.org/o/r":        "/src/abc/a/b.go#lines-7",
		"https://codeberg.org/o/r":         "/src/commit/abc/a/b.go#L7",
		"https://dev.azure.com/o/p/_git/r": "?path=/a/b.go&version=GCabc&line=7&lineEnd=8&lineStartColumn=1&lineEndColumn=1",
		"https://git.example.com/o/r":      "/blob/abc/a/b.go#L7",
	} {
		p.want(fmt.Sprintf("sourceLink(new Map([['', {remote: %q, commit: 'abc'}]]), 'a/b.go:7')", remote), remote+want)
	}
}

func checkMarkup(p *tab) {
	const injected = "document.querySelectorAll('img, u, q, h1 b, a[href^=javascript]').length"
	p.want("document.title", "</title><b>{{script}}: estate map")
	p.want(injected, "0")
	p.search("img")
	p.want(heading, "</script><img src=x>")
	p.want(injected, "0")
	p.search("GET")
	p.want(heading, "GET /<b>|`x`\\u0007")
	p.want("document.querySelector('#panel a').href", "https://github.com/example/b/blob/abc123/%3Ca%3E%3F.go#L3")
	p.want(injected, "0")
}

func checkNeighbourhood(p *tab) {
	p.want("app.canvas.cy.nodes().length < 60", "true")
	p.want(drawn(".target"), "service-0")
	p.search("service-1234")
	p.want(drawn(".direct"), "service-1235")
	p.want("byId('caption').textContent", "Drawing the nearest 3 of 1,999 affected services. The panel lists them all.")
}

// chain has n services in a ring, each calling the one before it and the first.
func chain(n int) *graph.Graph {
	g := &graph.Graph{}
	name := func(i int) string { return fmt.Sprint("service-", (i+n)%n) }
	for i := range n {
		g.Services = append(g.Services, graph.Service{Name: name(i)})
		g.Edges = append(g.Edges, graph.Edge{From: name(i), To: name(i - 1), Via: graph.ViaREST, Rung: graph.ByHost, Evidence: []string{"a:1"}})
		if i > 1 {
			g.Edges = append(g.Edges, graph.Edge{From: name(i), To: name(0), Via: graph.ViaREST, Rung: graph.ByHost, Evidence: []string{"a:2"}})
		}
	}
	return g
}

func fixture(t *testing.T, name string) *graph.Graph {
	data, err := os.ReadFile(filepath.Join("..", "..", "..", "testdata", "maps", name))
	if err != nil {
		t.Fatal(err)
	}
	var g graph.Graph
	if err := json.Unmarshal(data, &g); err != nil {
		t.Fatal(err)
	}
	return &g
}
