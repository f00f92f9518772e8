package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"estate/internal/workspace"
	"estate/ladder/graph"
)

const demoMap = `service android-app client
service catalog service: GET /v1/films/featured, GET /v1/items
service checkout service: POST /v1/orders
service ledger service: GET /v1/balances/{account}, POST /v1/entries
service payments-api service: POST /v2/charge, POST /v2/refunds/{paymentId}
service roku-app client
service stock service: GET /v1/items
service storefront service
edge android-app payments-api rest host: POST /v2/charge
edge checkout payments-api rest env: POST /v2/charge
edge payments-api ledger rest declared: POST /v1/entries
edge roku-app catalog rest host: GET /v1/films/featured
edge roku-app payments-api rest host: POST /v2/charge
edge stock ledger rest dependency
edge storefront checkout rest path: POST /v1/orders
question storefront /v1/items: catalog, stock
external payments-api api.stripe.com
infra redis cache.internal:6379: checkout, payments-api`

func TestDemoGivesExactlyItsKnownMap(t *testing.T) {
	ws := workspace.Workspace{Root: t.TempDir()}
	if err := os.CopyFS(ws.Root, os.DirFS(filepath.Join("..", "..", "testdata", "demo"))); err != nil {
		t.Fatal(err)
	}
	if _, err := ws.Index(t.Context(), workspace.Options{}); err != nil {
		t.Fatal(err)
	}
	g, _, err := mapFlags{workspaceFlag: workspaceFlag{ws.Root}}.wholeMap()
	if err != nil {
		t.Fatal(err)
	}
	if got := outlineOfMap(g); got != demoMap {
		t.Errorf("got:\n%s\n\nwant:\n%s", got, demoMap)
	}
}

func outlineOfMap(g *graph.Graph) string {
	var lines []string
	add := func(list []string, format string, args ...any) {
		list = slices.Compact(slices.Sorted(slices.Values(list)))
		lines = append(lines, strings.TrimSuffix(fmt.Sprintf(format, args...)+": "+strings.Join(list, ", "), ": "))
	}
	for _, s := range g.Services {
		var endpoints []string
		for _, e := range s.Endpoints {
			endpoints = append(endpoints, e.Method+" "+e.Path)
		}
		add(endpoints, "service %s %s", s.Name, s.Ship)
	}
	for _, e := range g.Edges {
		var calls []string
		for _, call := range e.Calls {
			if call.Path != "" {
				calls = append(calls, call.Method+" "+call.Route)
			}
		}
		add(calls, "edge %s %s %s %s", e.From, e.To, e.Via, e.Rung)
	}
	for _, q := range g.Questions {
		add(q.Candidates, "question %s %s", q.From, q.Value)
	}
	for _, e := range g.Externals {
		add(nil, "external %s %s", e.From, e.Value)
	}
	for _, i := range g.Infrastructure {
		add(i.Users, "infra %s %s", i.Kind, i.Name)
	}
	return strings.Join(lines, "\n")
}
