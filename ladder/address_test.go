package ladder

import (
	"testing"

	"estate/ladder/internal/code/trace"
	"estate/stacks/signal"
)

func TestHosts(t *testing.T) {
	orders := service("orders", serves("GET /v1/orders/{id}", "GET /v1/orders/open"))
	calling := func(options ...option) []testRepo { return []testRepo{orders, service("shop", options...)} }
	runEstates(t, []estateTest{
		{name: "the most specific route answers",
			repos: calling(calls("GET http://orders:80/v1/orders/open", "GET http://orders.prod.svc/v1/orders/{n}")),
			want:  []string{"shop -> orders by host /v1/orders/open /v1/orders/{id}"}},
		{name: "a discovery name is declared", repos: calling(calls("GET ${service:ORDERS}/v1/orders/7")),
			want: []string{"shop -> orders by declared /v1/orders/{id}"}},
		{name: "a vendor's host is external", repos: calling(calls("GET https://orders.vendor.com/v1/orders/7")),
			want: []string{"shop uses external orders.vendor.com"}},
		{name: "the company's domain is ours", repos: calling(calls("GET https://orders.vendor.com/v1/orders/7")),
			options: Options{Domains: []string{"vendor.com"}},
			want:    []string{"shop -> orders by host /v1/orders/{id}"}},
		{name: "names are whole words", repos: calling(calls("GET http://orders-archive/v2/x")),
			want: []string{"shop uses external orders-archive"}},
		{name: "a domain may be unknown", repos: calling(calls("GET http://orders{domain}/v1/orders/7")),
			want: []string{"shop -> orders by host /v1/orders/{id}"}},
		{name: "an alias from the config", repos: calling(calls("GET https://ord.io/v1/orders/7")),
			options: Options{Aliases: map[string][]string{"orders": {"ord.io"}}},
			want:    []string{"shop -> orders by host /v1/orders/{id}"}},
		{name: "another scheme", repos: calling(calls("GET content://orders/v1/orders/7"))},
		{name: "a call to itself", repos: calling(calls("GET http://shop/x"))},
		{name: "a platform's host names its customer's service", repos: calling(calls("GET https://orders-x7kq-uc.a.run.app/v1/orders/7")),
			want: []string{"shop -> orders by host /v1/orders/{id}"}},
		{name: "a domain under which two services answer is ours",
			want: []string{"shop -> bills by host /v1/bills", "shop -> orders by host /v1/orders/open"}, repos: []testRepo{
				orders, service("bills", serves("GET /v1/bills")), service("shop",
					calls("GET https://orders.acme.io/v1/orders/open", "GET https://bills.acme.io/v1/bills"))}},
		{name: "a host whose paths are all ours is ours", want: []string{"shop -> bills by path /v1/bills /v1/dues /v1/fees"}, repos: []testRepo{
			service("bills", serves("GET /v1/bills", "GET /v1/dues", "GET /v1/fees")),
			service("shop", calls("GET https://api.acme.io/v1/bills", "GET https://api.acme.io/v1/dues", "GET https://api.acme.io/v1/fees"))}},
		{name: "localhost by port", repos: []testRepo{
			service("a", serves("GET /items"), dotenv("PORT=7001")), service("b", serves("GET /items"), dotenv("PORT=7002")),
			service("shop", calls("GET http://localhost:7002/items")),
		}, want: []string{"shop -> b by host /items"}},
	})
}

func TestVariables(t *testing.T) {
	estate := func(options ...option) []testRepo {
		return []testRepo{
			service("pay-ledger", serves("GET /v1/events")), service("pay-publicauth",
				serves("GET /v1/auth/{id}", "DELETE /v1/auth/{id}", "GET /v1/keys")),
			service("pay-web", options...),
		}
	}
	const toLedger = "pay-web -> pay-ledger by env /v1/events"
	runEstates(t, []estateTest{
		{name: "the value outranks the name",
			repos: estate(calls("GET ${PUBLIC_AUTH_URL}/v1/events"), dotenv("PUBLIC_AUTH_URL=http://pay-ledger")), want: []string{toLedger}},
		{name: "the name decides for a placeholder", repos: estate(calls("GET ${LEDGER_URL}/v1/events"), dotenv("LEDGER_URL=changeme")),
			want: []string{toLedger}},
		{name: "the name decides for localhost", repos: estate(calls("GET ${LEDGER_HOST:-http://127.0.0.1:9300}/v1/events")),
			want: []string{toLedger}},
		{name: "an unset variable may hold a prefix", repos: estate(calls("DELETE ${PUBLIC_AUTH_URL}/{account}")),
			want: []string{"pay-web -> pay-publicauth by env /v1/auth/{id}"}},
		{name: "a property finds its key, and that its variable", want: []string{toLedger}, repos: estate(
			calls("GET ${property:appConfig.booksUrl}/v1/events"), config("config.yaml", signal.AppConfig, "",
				variables("booksURL=${LEDGER_URL}", "url=http://pay-publicauth")...))},
		{name: "a relative path after a base", repos: estate(calls("GET ${UP}v1/events"), dotenv("UP=http://pay-ledger")),
			want: []string{toLedger}},
		{name: "relaxed binding", repos: estate(calls("GET ${books.base-url}/v1/events"), dotenv("BOOKS_BASE_URL=http://pay-ledger")),
			want: []string{toLedger}},
		{name: "settings that refer to each other", repos: estate(calls("GET ${A}/x"), dotenv("A=${B}${B}", "B=${A}${A}")),
			want: []string{"pay-web uses external A"}},
		{name: "an unknown name is external, though its path is ours", repos: estate(calls("GET ${MAILER_URL}/v1/events")),
			want: []string{"pay-web uses external MAILER_URL"}},
		{name: "a profile gives its environment", repos: estate(
			calls("GET ${UP}/v1/x"), dotenv("UP=http://pay-ledger"), config(".env.staging", signal.EnvFile,
				"staging", variables("UP=http://pay-publicauth")...)),
			want: []string{"pay-web -> pay-ledger by env in default", "pay-web -> pay-publicauth by env in staging"}},
	})
}

func TestDeployments(t *testing.T) {
	estate := func(url string, deploy ...option) []testRepo {
		return []testRepo{
			service("billing", serves("POST /charges")), service("payments", serves("POST /charges")),
			service("till", calls("POST "+url+"/charges")), repo("deploy", deploy...),
		}
	}
	toBilling := []string{"till -> billing by env /charges"}
	money := signal.NetworkService{Name: text("money"), Selector: []signal.Label{{Key: "app", Value: text("b")}}, Line: 1}
	fromMap := running("t", "till")
	fromMap.EnvFrom = []signal.EnvSource{{Kind: signal.FromConfigMap, Name: text("all")}}
	withFlag := running("t", "till")
	withFlag.Command = []signal.Text{text("till"), text("--to=http://billing")}
	runEstates(t, []estateTest{
		{name: "compose", want: toBilling, repos: estate("${PAYMENTS_URL}", dotenv("HOST=money"),
			compose(running("money", "registry.example/billing"), running("t", "till", "PAYMENTS_URL=http://${HOST}:80")))},
		{name: "a ConfigMap and a selector", want: toBilling, repos: estate("${PAYMENTS_URL}", deployment("k8s.yaml", signal.Deployment{
			Platform: signal.Kubernetes, Workloads: []signal.Workload{running("b", "billing"), fromMap}, Services: []signal.NetworkService{money},
			ConfigMaps: []signal.ConfigMap{{Name: text("all"), Settings: variables("PAYMENTS_URL=http://money", "OTHER_URL=http://payments")}},
		}))},
		{name: "the variable that Kubernetes sets", want: toBilling,
			repos: estate("http://${MONEY_SERVICE_HOST}", deployment("k8s.yaml", signal.Deployment{
				Platform: signal.Kubernetes, Workloads: []signal.Workload{running("b", "billing"),
					running("t", "till")}, Services: []signal.NetworkService{money}}))},
		{name: "a name for an outside host", want: []string{"till uses external pay.vendor.com"},
			repos: estate("http://billing", deployment("k8s.yaml", signal.Deployment{
				Platform: signal.Kubernetes, Workloads: []signal.Workload{running("t", "till")},
				Services: []signal.NetworkService{{Name: text("billing"), External: text("pay.vendor.com")}}}))},
		{name: "an argument", want: toBilling, repos: estate("${argument:to}", compose(withFlag))},
		{name: "an overlay", want: []string{"till -> billing by env in prod /charges", "till -> payments by env in default /charges"},
			repos: estate("${UP}",
				deployment("base/app.yaml",
					signal.Deployment{Platform: signal.Kubernetes, Workloads: []signal.Workload{running("t", "till", "UP=http://payments")}}),
				deployment("overlays/prod/patch.yaml",
					signal.Deployment{Platform: signal.Kubernetes, Workloads: []signal.Workload{running("t", "", "UP=http://billing")}}))},
		{name: "a config repository", want: toBilling,
			repos: estate("${payments.url}", config("till.yml", signal.LooseConfig, "", variables("payments.url=http://billing")...))},
	})
}

func TestLastResort(t *testing.T) {
	estate := func(url string, link bool, options ...option) []testRepo {
		reads := finds(func(f *trace.Findings) {
			f.Reads = []trace.Read{{Part: text("${BOOKS_URL}")[0], Link: link, At: line(0)}}
		})
		return []testRepo{service("ledger"), service("till", append(options, reads, dotenv("BOOKS_URL="+url))...)}
	}
	runEstates(t, []estateTest{
		{name: "an address that is read, and a call that is not", repos: estate("https://ledger.internal", false, calls("GET {url}")),
			want: []string{"till -> ledger by env"}},
		{name: "no call", repos: estate("https://ledger.internal", false)},
		{name: "no call, but a host that no browser could reach", repos: estate("http://ledger:80", false),
			want: []string{"till -> ledger by env"}},
		{name: "a link", repos: estate("http://ledger:80", true, calls("GET {url}"))},
	})
}
