package mappage

import (
	"encoding/json"
	"flag"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"testing"

	"estate/ladder/graph"
	"estate/query"
	"estate/query/mapdb"
)

var mapFlag = flag.String("map", "", "a graph.json whose every answer is compared too")

func TestThePageAnswersAsQueriesDo(t *testing.T) {
	browser := startBrowser(t)
	maps := map[string]*graph.Graph{"gateway": fixture(t, "gateway.json"), "shop": fixture(t, "shop.json"), "tangle": tangled(1, 50)}
	if *mapFlag != "" {
		maps["given"] = mapIn(t, *mapFlag)
	}
	for name, g := range maps {
		t.Run(name, func(t *testing.T) { checkImpacts(open(t, browser, g), g) })
	}
	small := tangled(2, 20)
	t.Run("under filters", func(t *testing.T) { checkFilteredWalks(open(t, browser, small), small) })
	t.Run("fields", func(t *testing.T) { checkFields(open(t, browser, small), small) })
	t.Run("lines", func(t *testing.T) { checkLinesAreEdges(open(t, browser, small), small) })
}

func startsOf(p *tab, g *graph.Graph) (starts []query.Start) {
	if err := query.Starts(mapdb.FromGraph(g), func(s query.Start) { starts = append(starts, s) }); err != nil {
		p.Fatal(err)
	}
	return starts
}

// compare opens the page at every start, and holds the lines that a script reads there against those wanted.
func compare(p *tab, starts []query.Start, view, read string, want func(query.Start) []string) {
	// A browser ignores a page that navigates too often in a short time, so it is loaded anew.
	for chunk := range slices.Chunk(starts, 150) {
		var hashes []string
		for _, s := range chunk {
			t := s.Target
			hashes = append(hashes, view+"&"+url.Values{
				"service": {t.Service}, "method": {t.Method}, "path": {t.Path}, "topic": {t.Topic}, "store": {t.Infra},
			}.Encode())
		}
		list, _ := json.Marshal(hashes)
		p.reload()
		got := evaluate[[][]string](p, fmt.Sprintf(`(async () => {
			const all = (selector, within = document) => [...within.querySelectorAll(selector)], seen = [];
			const unfold = selector => { while (all(selector + ' .more').length) all(selector + ' .more')[0].click(); };
			for (const hash of %s) {
				await (%s)(hash);
				seen.push(await (async () => { %s })());
			}
			return seen;
		})()`, list, visitScript, read))
		for i, s := range chunk {
			if wanted := want(s); !slices.Equal(got[i], wanted) {
				p.Errorf("%s: the page says\n\t%s\nand the query\n\t%s", s.Target, strings.Join(got[i], "\n\t"), strings.Join(wanted, "\n\t"))
			}
		}
	}
}

func ask(p *tab, m mapdb.Map, text string) *query.Answer {
	answer, err := query.Source{Map: m}.Ask(text)
	if err != nil {
		p.Fatalf("%s: %v", text, err)
	}
	return answer
}

func checkImpacts(p *tab, g *graph.Graph) {
	const read = `unfold('#table'); unfold('#gateways');
		return [
			...all('tbody tr').map(({cells: [service, hit, steps, through, , entries]}) =>
				[service.textContent, hit.textContent === 'maybe', steps.textContent, through.textContent, entries.textContent].join(' ')),
			...all('#gateways .name').map(name => 'gateway ' + name.textContent),
			...all('#landing li').map(step => step.className + ' ' + all('.name', step).map(name => name.textContent)),
			...all('.note.caveat').map(note => note.textContent.replace(/estate q '(.*?)'/g, '\x60$1\x60')),
		];`
	m := mapdb.FromGraph(g)
	compare(p, startsOf(p, g), "tab=table", read, func(s query.Start) (want []string) {
		report := ask(p, m, "impact of "+s.Target.Phrase()).Report
		for i, a := range slices.Concat(report.Affected, report.Maybe) {
			want = append(want, fmt.Sprint(a.Service, " ", i >= len(report.Affected), " ", a.Depth, " ", a.Through, " ", len(a.Entries)))
		}
		isHit := len(want) > 0
		for _, gateway := range report.Gateways {
			want = append(want, "gateway "+gateway.Service)
		}
		for _, step := range report.Steps {
			if isHit {
				want = append(want, string(step.Phase)+" "+strings.Join(step.Services, ","))
			}
		}
		return append(want, report.Notes...)
	})
}

func checkFilteredWalks(p *tab, g *graph.Graph) {
	const read = `return all('tbody tr').filter(row => row.cells[1].textContent !== 'maybe')
		.map(row => row.cells[0].textContent + ' ' + row.cells[2].textContent).sort();`
	follows := func(hop query.Hop) bool { return hop.Via != graph.ViaQueue && hop.Rung != graph.ByPath }
	relation := query.RelationOf(mapdb.FromGraph(g))
	compare(p, startsOf(p, g), "tab=table&hide=queue&hide=path", read, func(s query.Start) (want []string) {
		var direct []query.Hop
		for _, hop := range s.Hops {
			direct = append(direct, hop.Hop)
		}
		hits, err := relation.Walk(direct, follows)
		if err != nil {
			p.Fatal(err)
		}
		listed := map[string]bool{}
		for _, hit := range hits {
			if !hit.InDoubt && !listed[hit.User] && (hit.Depth == 1 || !slices.Contains(s.Owners, hit.User)) {
				listed[hit.User], want = true, append(want, fmt.Sprint(hit.User, " ", hit.Depth))
			}
		}
		return slices.Sorted(slices.Values(want))
	})
}

func checkFields(p *tab, g *graph.Graph) {
	const read = `const rows = [];
		const list = async (holder, prefix) => {
			for (const field of all(':scope > details', holder)) {
				field.open = true;
				field.dispatchEvent(new Event('toggle'));
				const path = prefix + field.querySelector('code').textContent, users = all(':scope > .item', field.lastChild);
				const named = doubt => users.filter(user => (user.querySelector('.aside').textContent === 'maybe') === doubt)
					.map(user => user.querySelector('.name').textContent).sort();
				rows.push(path + ' ' + named(false) + ' ' + named(true));
				await list(field.lastChild, path + '.');
			}
		};
		for (const body of all('.fields')) await list(body, '');
		return rows.sort();`
	m := mapdb.FromGraph(g)
	starts := slices.DeleteFunc(startsOf(p, g), func(s query.Start) bool { return s.Target.Path == "" && s.Target.Topic == "" })
	compare(p, starts, "tab=table", read, func(s query.Start) (want []string) {
		var rows []struct {
			Field        string
			Users, Maybe []string
		}
		if text, _ := json.Marshal(ask(p, m, "fields of "+s.Target.Phrase()).Rows); json.Unmarshal(text, &rows) != nil || len(rows) == 0 {
			p.Fatalf("%s has no fields: %s", s.Target, text)
		}
		for _, row := range rows {
			want = append(want, row.Field+" "+strings.Join(row.Users, ",")+" "+strings.Join(row.Maybe, ","))
		}
		return slices.Sorted(slices.Values(want))
	})
}

// Every line between two services is an edge of the map, and no picture has text too small to read.
func checkLinesAreEdges(p *tab, g *graph.Graph) {
	var pairs []string
	for _, edge := range g.Edges {
		pairs = append(pairs, edge.From+" "+edge.To)
	}
	list, _ := json.Marshal(pairs)
	read := fmt.Sprintf(`const ends = all('.line').map(line => new URLSearchParams(line.getAttribute('href').slice(1)));
		const wrong = ends.map(end => end.get('from') + ' ' + end.get('to')).filter(pair => /^svc\S+ svc/.test(pair) && !%s.includes(pair));
		return [...wrong, String(%s >= 11)];`, list, leastTextSize)
	compare(p, startsOf(p, g), "", read, func(query.Start) []string { return []string{"true"} })
}
