package stacks

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"estate/stacks/signal"
)

// forward follows a request through rules as signal.Forward describes them.
func forward(rules []signal.Forward, path string) string {
	rules = slices.Clone(rules)
	slices.SortStableFunc(rules, func(a, b signal.Forward) int { return b.Priority - a.Priority })
	for _, rule := range rules {
		pattern := rule.Path
		switch rule.Match {
		case signal.MatchPrefix:
			pattern = "^" + regexp.QuoteMeta(pattern)
		case signal.MatchExact:
			pattern = "^" + regexp.QuoteMeta(pattern) + "$"
		case signal.MatchTemplate:
			pattern = regexp.MustCompile(`/\{\w+\.\.\.\}`).ReplaceAllString(pattern, "(/.*)?")
			pattern = "^" + regexp.MustCompile(`\{\w+\}`).ReplaceAllString(pattern, "[^/]+") + "$"
		}
		if regexp.MustCompile(pattern).MatchString(path) {
			for _, rewrite := range rule.Rewrites {
				path = regexp.MustCompile(rewrite.Pattern).ReplaceAllString(path, rewrite.Replacement)
			}
			return rule.Upstream.String() + path
		}
	}
	return "nowhere"
}

var gateways = []struct{ path, text, requests string }{
	{"default.conf.template", `upstream pool { server stock:8000; }
server {
  set $books http://books:80;
  location /a/ { rewrite ^/a/(.*)$ /v2/$1 break; proxy_pass http://pool; }
  location /b/ { proxy_pass http://${B_HOST}:3000/; }
  location /b/kept/ { proxy_pass $books$request_uri; }
  location = /b/exact { proxy_pass http://user:hunter2@exact/one; }
  location ~ ^/c/(\d+)/(.*) { proxy_pass http://sea/items/$1/$2$is_args$args; }
  location /lua { content_by_lua_block { local t = { "}" } } }
  location /d { proxy_pass {{ d_url }}; }
  location /news {
    # proxy_pass http://news;
    return 302 https://news.internal/;
  }
}`, `/a/x stock:8000/v2/x  /b/x http://${B_HOST}:3000/x  /b/kept/x http://books:80/b/kept/x  /b/exact http://exact/one
	/c/4/y http://sea/items/4/y  /d/x ${d_url}/d/x  /news nowhere`},
	{"application.yml", `spring.cloud.gateway.server.webflux:
  routes:
    - {uri: "lb://ART", predicates: ["Path=/art/**,/kunst/**"], filters: [StripPrefix=1, PrefixPath=/v1]}
    - uri: http://desk:3000/ignored
      predicates:
        - name: Path
          args: {pattern: /desk/v2/**}
      filters:
        - RewritePath=/desk/v2/(?<rest>.*), /$\{rest}
    - {uri: "${SHOP_URL:http://shop/}", predicates: ["Path=/p/{id}"], filters: ["SetPath=/products/{id}"]}
`,
		`/art/1 ${service:ART}/v1/1  /kunst/1 ${service:ART}/v1/1  /desk/v2/a/b http://desk:3000/a/b  /p/7 ${SHOP_URL:-http://shop/}/products/7`},
	{"application.properties", `spring.cloud.gateway.routes[0].uri=http://one
spring.cloud.gateway.routes[0].predicates[0]=Path=/one/**
zuul.prefix=/api
zuul.routes.users=/people/**
zuul.routes.pay.path=/pay/**
zuul.routes.pay.url=http://billing/v1
zuul.routes.pay.strip-prefix=false
`, `/one/x http://one/one/x  /api/people/1 ${service:users}/1  /api/pay/1 http://billing/v1/pay/1`},
	{"appsettings.json", `{"ReverseProxy": {"Routes": {
  "all": {"ClusterId": "web", "Match": {"Path": "{**rest}"}},
  "cart": {"ClusterId": "cart", "Match": {"Path": "/c/{**rest}"}, "Transforms": [{"PathRemovePrefix": "/c"}]},
  "item": {"ClusterId": "cart", "Match": {"Path": "/i/{id:int}"}, "Transforms": [{"PathPattern": "/items/{id}"}]}},
 "Clusters": {"web": {"Destinations": {"a": {"Address": "http://web/"}}},
  "cart": {"Destinations": {"a": {"Address": "http://cart/api"}}}}}}`,
		`/c/1 http://cart/api/1  /i/2 http://cart/api/items/2  /x http://web/x`},
	{"ocelot.json", `{"Routes": [{"UpstreamPathTemplate": "/o/{v}/{all}", "DownstreamPathTemplate": "/api/{v}/{all}",
 "DownstreamHostAndPorts": [{"Host": "orders", "Port": 80}]}]}`, `/o/v1/a/b orders:80/api/v1/a/b`},
	{"envoy.yaml.tmpl", `static_resources:
  listeners:
    - virtual_hosts:
        - routes:
            - {match: {path: /img}, redirect: {path_redirect: /img/}}
            - {match: {prefix: /img/}, route: {cluster: images, prefix_rewrite: /}}
            - {match: {prefix: /r}, route: {cluster: images, regex_rewrite: {pattern: {regex: "^/r/(.*)$"}, substitution: '/v1/\1'}}}
  clusters:
    - {name: images, load_assignment: {socket_address: {address: ${IMAGES}, port_value: 81}}}
`, `/img/a ${IMAGES}:81/a  /r/a ${IMAGES}:81/v1/a  /img nowhere`},
	{"Caddyfile", `shop.invalid {
	@api path /v1/* /v2/*
	reverse_proxy @api api:80
	handle_path /cart/* {
		reverse_proxy {$CART:cart:80}
	}
	reverse_proxy web:80
}`, `/v2/a api:80/v2/a  /cart/a ${CART:-cart:80}/a  /a web:80/a`},
	{"kong.yml",
		"_format_version: '3.0'\nservices:\n  - {url: 'http://pay/v1', routes: [{paths: [/pay]}, {paths: [/kept], strip_path: false}]}\n",
		`/pay/a http://pay/v1/a  /kept/a http://pay/v1/kept/a`},
	{"compose.yaml", "services:\n  cart:\n    labels:\n      - traefik.http.routers.c.rule=Host(`a.invalid`) && PathPrefix(`/cart`)\n" +
		"      - traefik.http.routers.c.middlewares=s@docker\n      - traefik.http.middlewares.s.stripprefix.prefixes=/cart\n",
		`/cart/a cart/a  /a nowhere`},
	{"dynamic.toml",
		"[http.routers.c]\nrule = 'PathPrefix(`/cart`)'\nservice = 'c'\n[[http.services.c.loadBalancer.servers]]\nurl = 'http://cart:80'\n",
		`/cart/a http://cart:80/cart/a  /a nowhere`},
	{"traefik.toml", "[backends.c.servers.one]\nurl = 'http://cart'\n[backends.w.servers.one]\nurl = 'http://web'\n" +
		"[frontends.c]\nbackend = 'c'\n[frontends.c.routes.one]\nrule = 'PathPrefixStrip:/cart/'\n[frontends.w]\nbackend = 'w'\n",
		`/cart/a http://cart/a  /a http://web/a`},
	{"proxy.conf.json", `{"/api/*": {"target": "http://localhost:3000", "pathRewrite": {"^/api": ""}}}`, `/api/a http://localhost:3000/a`},
	{"vite.config.ts", `export default { server: { proxy: {
  '/api': { target: 'http://localhost:8080', rewrite: (path) => path.replace(/^\/api/, '') },
  '/auth': process.env.AUTH_URL || 'http://localhost:9000' } } }`,
		`/api/a http://localhost:8080/a  /auth/a ${AUTH_URL:-http://localhost:9000}/auth/a`},
	{"routes.yaml", `apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {annotations: {nginx.ingress.kubernetes.io/rewrite-target: /$2}}
spec: {rules: [{http: {paths: [{path: "/a(/|$)(.*)", backend: {service: {name: ay, port: {number: 80}}}}]}}]}
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
spec:
  rules:
    - matches: [{path: {type: PathPrefix, value: /b}}]
      filters: [{urlRewrite: {path: {replacePrefixMatch: /v2}}}]
      backendRefs: [{name: bee}]
---
apiVersion: networking.istio.io/v1
kind: VirtualService
spec: {http: [{match: [{uri: {prefix: /c/}}], rewrite: {uri: /}, route: [{destination: {host: sea}}]}]}
`, `/a/x ay:80/x  /b/x bee/v2/x  /bx nowhere  /c/x sea/x`},
}

func TestGatewaysForward(t *testing.T) {
	for _, gateway := range gateways {
		signals, err := extract(t, gateway.path, gateway.text)
		if err != nil || signals == nil || len(signals.Problems) > 0 {
			t.Errorf("%s: error %v, gives %s", gateway.path, err, dump(signals))
			continue
		}
		for pair := range slices.Chunk(strings.Fields(gateway.requests), 2) {
			if got := forward(signals.Forwards, pair[0]); got != pair[1] {
				t.Errorf("%s sends %s to %s, want %s", gateway.path, pair[0], got, pair[1])
			}
		}
	}
}

func TestEveryWayToWriteFalseKeepsThePrefix(t *testing.T) {
	for path, text := range map[string]string{
		"kong.yml":        "_format_version: '3.0'\nservices: [{url: 'http://pay', routes: [{paths: [/pay], strip_path: %s}]}]",
		"application.yml": "zuul.routes.pay: {path: /pay/**, url: 'http://pay', stripPrefix: %s}",
	} {
		for flag, want := range map[string]string{
			"True": "http://pay/a", "False": "http://pay/pay/a", "FALSE": "http://pay/pay/a", "no": "http://pay/pay/a", "off": "http://pay/pay/a",
		} {
			signals, err := extract(t, path, fmt.Sprintf(text, flag))
			if err != nil {
				t.Fatal(err)
			}
			if got := forward(signals.Forwards, "/pay/a"); got != want {
				t.Errorf("%s with %s sends /pay/a to %s, want %s", path, flag, got, want)
			}
		}
	}
}

func FuzzGateways(f *testing.F) {
	for i, gateway := range gateways {
		f.Add(uint8(i), gateway.text)
	}
	f.Fuzz(func(t *testing.T, kind uint8, text string) {
		wantNoPanic(t, gateways[int(kind)%len(gateways)].path, text)
	})
}
