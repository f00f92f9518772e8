package ladder

import (
	"slices"
	"testing"

	"estate/ladder/graph"
	"estate/ladder/internal/code/trace"
	"estate/stacks/signal"
)

func TestWorkloadsFindTheirServices(t *testing.T) {
	tokens := service("acme-token-cache", serves("GET /keys"))
	caller := service("app", calls("GET http://cache:3000/keys"))
	remote := signal.Workload{Name: text("cache"), Context: text("https://git.example/acme/acme-token-cache.git#main")}
	balanced := signal.Setting{Key: "clients.keys.servers", Value: text("acme-token-cache:3000"), Role: signal.ClientURL, Group: "keys"}
	proxy := signal.Workload{
		Name: text("proxy"), Image: text("nginx"), Ports: []signal.Port{{Outer: 8088}}, Mounts: []signal.Mount{{Path: text("./door")}},
	}
	hosted := strips("/t/", "http://acme-token-cache")
	hosted.Hosts = []string{"api.acme.example"}
	runEstates(t, []estateTest{
		{name: "a build from a git address", repos: []testRepo{tokens, caller, repo("deploy", compose(running("app", "app"), remote))},
			want: []string{"app -> acme-token-cache by host /keys"}},
		{name: "a repository's only workload", want: []string{"app -> acme-token-cache by host /keys"},
			repos: []testRepo{caller, service("acme-token-cache", serves("GET /keys"),
				deployment("k8s.yaml", signal.Deployment{Platform: signal.Kubernetes, Workloads: []signal.Workload{running("cache", "cache")}}))}},
		{name: "a balanced client", want: []string{"app -> acme-token-cache by declared /keys"}, repos: []testRepo{
			tokens, service("app", calls("GET stork://keys/keys"), config("application.yml", signal.AppConfig, "", balanced))}},
		{name: "a virtual host", want: []string{"app -> acme-token-cache by host /keys"},
			repos: []testRepo{tokens, service("app", calls("GET https://id.shop.io/keys")),
				repo("deploy", compose(running("cache", "acme-token-cache", "VIRTUAL_HOST=www.shop.io, id.shop.io")))}},
		{name: "a sidecar", want: []string{"app -> acme-token-cache by declared /keys"}, repos: []testRepo{
			tokens, service("app", calls("GET http://localhost:${PORT}/v1.0/invoke/acme-token-cache/method/keys"))}},
		{name: "a gateway with a sidecar", want: []string{"door -> acme-token-cache by declared"},
			repos: []testRepo{tokens, service("door", forwards(signal.Forward{
				Path: "/t/", Upstream: text("localhost:3500"),
				Rewrites: []signal.Rewrite{{Pattern: "^/t/", Replacement: "/v1.0/invoke/acme-token-cache/method/"}}}))}},
		{name: "a gateway file in no service", want: []string{"app -> acme-token-cache by host /keys"}, repos: []testRepo{
			tokens, service("app", calls("GET https://api.acme.example/t/keys")), repo("deploy", compose(), forwards(hosted))}},
		{name: "a mounted gateway on a port", want: []string{"app -> acme-token-cache by host /keys"},
			repos: []testRepo{tokens, service("app", calls("GET http://localhost:8088/t/keys")),
				repo("deploy", compose(proxy),
					file("door/nginx.conf", signal.Signals{Forwards: []signal.Forward{strips("/t/", "http://acme-token-cache")}}))}},
	})
}

func TestAnAnswerSettlesOnlyItsQuestion(t *testing.T) {
	runEstates(t, []estateTest{{
		name: "paths with the same and with other candidates",
		repos: []testRepo{
			service("app", calls("GET /v1/items/a", "GET /v1/items/b", "GET /v1/bins/free")),
			service("depot", serves("GET /v1/items/a", "GET /v1/items/b", "GET /v1/bins/free")),
			service("shop", serves("GET /v1/items/a", "GET /v1/items/b")), service("yard", serves("GET /v1/bins/free")),
		},
		options: Options{Confirmed: []Confirmed{{From: "app", Value: "/v1/items/b", To: "depot"}}},
		want:    []string{"app -> depot by declared /v1/items/a /v1/items/b", "app asks /v1/bins/free: depot yard"},
	}})
}

func TestClientMethods(t *testing.T) {
	uses := func(module string, methods ...string) option {
		return finds(func(f *trace.Findings) {
			for i, method := range methods {
				f.SDKCalls = append(f.SDKCalls, trace.SDKCall{Modules: []string{module}, Method: method, At: line(i)})
			}
		})
	}
	tolls := service("tolls", serves("GET /v1/crossings/{id} getCrossing", "DELETE /v1/crossings/{id} voidCrossing"))
	copied := file("charging.yaml",
		signal.Signals{Contract: &signal.Contract{Kind: signal.OpenAPI, BasePaths: []string{"/v1"}, Routes: []signal.Route{
			{Method: "GET", Path: "/crossings/{id}", Operation: "readCrossing"}, {Method: "DELETE",
				Path: "/crossings/{id}", Operation: "voidCrossing"}}}})
	for _, test := range []struct {
		name string
		app  testRepo
		want []string
	}{
		{"all matched", service("app", dependsOn("tolls-client"), uses("tolls-client", "getCrossing", "getTollsApi")), []string{"GET"}},
		{"one that may reach anything", service("app", dependsOn("tolls-client"), uses("tolls-client", "getCrossing", "payAll")),
			[]string{"GET", "ANY"}},
		{"generated from a copy of the contract", service("app", copied, uses("org/tools/client", "readCrossing")), []string{"GET"}},
	} {
		var got []string
		for _, edge := range Join(surveysOf([]testRepo{tolls, test.app}), Options{}).Edges {
			for _, call := range edge.Calls {
				got = append(got, call.Method)
			}
		}
		if !slices.Equal(got, test.want) {
			t.Errorf("%s: got %v, want %v", test.name, got, test.want)
		}
	}
}

func TestSourcesAloneMakeALegacyService(t *testing.T) {
	for language, want := range map[string]graph.Ship{"rpg": graph.ShipLegacy, "cobol": graph.ShipLegacy, "perl": graph.ShipService} {
		joined := Join(surveysOf([]testRepo{repo("books", file("post", signal.Signals{Uncovered: language}))}), Options{})
		if got := joined.Services[0].Ship; got != want {
			t.Errorf("%s: got %s, want %s", language, got, want)
		}
	}
}

func TestAContractNamedAfterItsFormatIsNoClients(t *testing.T) {
	contract := signal.Signals{
		Contract: &signal.Contract{Kind: signal.OpenAPI, Title: "Champions", Routes: []signal.Route{{Method: "GET", Path: "/api/heroes"}}},
	}
	for name, want := range map[string]int{"openapi/openapi.yml": 1, "clients/openapi.yml": 0} {
		r := service("heroes", manifest(signal.Manifest{Traits: signal.Traits{Server: "any"}}), file(name, contract))
		if got := len(Join(surveysOf([]testRepo{r}), Options{}).Services[0].Endpoints); got != want {
			t.Errorf("%s: got %d endpoints, want %d", name, got, want)
		}
	}
}

func TestTheServersManifestGivesTheStack(t *testing.T) {
	with := func(name string, traits signal.Traits) option {
		return file(name, signal.Signals{Manifest: &signal.Manifest{Traits: traits}})
	}
	site := service("site", with("package.json", signal.Traits{Stacks: []string{"node"}}),
		with("requirements.txt", signal.Traits{Stacks: []string{"python"}, Server: "flask"}))
	if got := Join(surveysOf([]testRepo{site}), Options{}).Services[0].Stack; got != "python" {
		t.Errorf("the stack is %s", got)
	}
}
