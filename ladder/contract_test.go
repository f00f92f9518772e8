package ladder

import (
	"testing"

	"estate/ladder/internal/code/trace"
	"estate/stacks/signal"
)

func TestRPCs(t *testing.T) {
	proto := func(pkg string) option {
		return file("rates.proto", signal.Signals{Contract: &signal.Contract{
			Kind: signal.Proto, Package: pkg, Services: []signal.RPCService{{Name: "Rates", Methods: []signal.RPCMethod{{Name: "GetRate"}}}},
		}})
	}
	implements := finds(func(f *trace.Findings) { f.RPCServers = []trace.RPCServer{{Service: "Rates", At: line(0)}} })
	uses := func(method, address string, hints ...string) option {
		return finds(func(f *trace.Findings) {
			f.RPCCalls = []trace.RPCCall{{Service: "Rates", Method: method, Hints: hints, Address: text(address), At: line(0)}}
		})
	}
	estate := func(options ...option) []testRepo {
		return []testRepo{service("tariffs", proto("pricing"), implements), service("carbon", proto("emissions"), implements),
			service("reader", proto("pricing")), service("app", options...)}
	}
	toTariffs := []string{"app -> tariffs by declared /pricing.Rates/GetRate"}
	runEstates(t, []estateTest{
		{name: "by import", repos: estate(uses("getRate", "", "io.acme.pricing.RatesGrpc")), want: toTariffs},
		{name: "by its copy", repos: estate(uses("GetRateAsync", ""), proto("pricing")), want: toTariffs},
		{name: "by address", repos: estate(uses("GetRate", "tariffs:50051")), want: toTariffs},
		{name: "by nothing", repos: estate(uses("GetRate", "")), want: []string{"app asks emissions.Rates: carbon tariffs"}},
		{name: "a server known only by its name",
			repos: []testRepo{service("rates", proto("pricing")), service("reader", proto("pricing")), service("app", uses("GetRate", ""))},
			want:  []string{"app -> rates by declared /pricing.Rates/GetRate"}},
		{name: "no server", repos: []testRepo{service("reader", proto("pricing")), service("app", uses("GetRate", ""))},
			want: []string{"app uses external pricing.Rates"}},
		{name: "a method that is no RPC", repos: estate(uses("close", ""))},
	})
}

func TestGraphQL(t *testing.T) {
	schema := file("schema.graphql",
		signal.Signals{Contract: &signal.Contract{Kind: signal.GraphQL, Fields: []signal.RootField{{Type: "QUERY", Name: "recipes"}}}})
	asks := finds(func(f *trace.Findings) {
		f.Operations = []trace.Operation{{Type: "QUERY", Field: "recipes", At: line(0)}}
	})
	server := service("kitchen", schema, manifest(signal.Manifest{Traits: signal.Traits{GraphQL: true}}))
	runEstates(t, []estateTest{
		{name: "a copy is no server", repos: []testRepo{server, service("copy", schema), service("app", asks)},
			want: []string{"app -> kitchen by path recipes"}},
		{name: "through a router", repos: []testRepo{server, service("router"), service("app", asks, calls("POST http://router/graphql"))},
			want: []string{"app -> router by host kitchenrecipes"}},
		{name: "sent to a third party", repos: []testRepo{server, service("app", asks, calls("POST https://vendor.com/graphql"))},
			want: []string{"app uses external vendor.com"}},
	})
}

func TestOpenAPI(t *testing.T) {
	contract := file("openapi.yaml", signal.Signals{Contract: &signal.Contract{
		Title: "Towels API", BasePaths: []string{"/laundry"}, Routes: []signal.Route{{Method: "GET", Path: "/loads/{id}", Line: 1}},
	}})
	app := service("app", calls("GET {base}/laundry/loads/1"))
	want := []string{"app -> towels by path /laundry/loads/{id}"}
	runEstates(t, []estateTest{
		{name: "served by the service that it names", repos: []testRepo{service("towels", contract), service("desk", contract), app}, want: want},
		{name: "kept in a repository of contracts", repos: []testRepo{service("towels"), repo("contracts", contract), app}, want: want},
	})
}

func TestPackages(t *testing.T) {
	orders := service("orders", serves("POST /v1/orders createOrder", "GET /v1/orders listOrders"))
	usesSDK := finds(func(f *trace.Findings) {
		f.SDKCalls = []trace.SDKCall{{Modules: []string{"@acme/orders-client"}, Method: "createOrderAsync", At: line(0)}}
	})
	runEstates(t, []estateTest{
		{name: "a called method names an operation", repos: []testRepo{orders, service("app", dependsOn("@acme/orders-client"), usesSDK)},
			want: []string{"app -> orders by dependency /v1/orders"}},
		{name: "the scope names the service", repos: []testRepo{orders, service("app", dependsOn("@orders/sdk"))},
			want: []string{"app -> orders by dependency"}},
		{name: "other packages",
			repos: []testRepo{orders, service("app", dependsOn("orders", "@google/orders-client", "orders-history-client"))}},
		{name: "its own client", repos: []testRepo{service("orders", dependsOn("orders-client"))}},
	})
}
