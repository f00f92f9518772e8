package web

import "estate/ladder/graph"

// Rule is one way in which a request finds its target. Of its three functions, one is set.
type Rule struct {
	Name string
	// Rung is empty where the address gives it: declared for a discovery name, env for a variable, host for a literal.
	Rung graph.Rung
	// Says is one sentence, which docs/ladder.md repeats.
	Says string
	// Examples are small estates in words, each with the edge that the rule makes in it. A test builds them.
	Examples []string

	// byAddress places all the requests of a service that have one address.
	byAddress func(*Web, *aim) destination
	// byPath takes some of the requests whose address has named nobody.
	byPath func(*Web, *batch)
	// besides finds what a service uses without a request that can be placed. It is run when all requests have been tried.
	besides func(*Web, *service, *Rule)
}

// Rules returns the rules in the order in which they are tried. The first that places a request wins.
func Rules() []*Rule {
	return []*Rule{{
		Name: "answer", Rung: graph.ByDeclared, byAddress: (*Web).byAnswer,
		Says:     "The workspace's config says what the variable or host means.",
		Examples: []string{"shop calls GET ${OLD_URL}/rates; tax serves GET /rates; a person confirms OLD_URL as tax: shop -> tax"},
	}, {
		Name: "gateway-host", byAddress: (*Web).byGatewayHost,
		Says: "A gateway or ingress answers under the host, so its rules pass the request on.",
		Examples: []string{
			"shop calls GET https://api.acme.com/tax/rates; edge forwards api.acme.com/tax to http://tax; tax serves GET /rates: shop -> edge",
		},
	}, {
		Name: "host-name", byAddress: (*Web).byHostName,
		Says: "The host is a name of the service, or a short name that one of its routes bears out.",
		Examples: []string{
			"shop calls GET ${RATES_URL}/rates; shop sets RATES_URL=http://tax:8080; tax serves GET /rates: shop -> tax",
			"shop calls GET http://tax/rates; tax-service serves GET /rates: shop -> tax-service",
		},
	}, {
		Name: "project-proxy", byAddress: (*Web).byProjectProxy,
		Says:     "The host is a stock proxy such as Traefik, so the rules of its compose project pass the request on.",
		Examples: []string{"shop calls GET http://traefik/tax/rates; traefik routes /tax to tax; tax serves GET /rates: shop -> tax"},
	}, {
		Name: "hosted-name", byAddress: (*Web).byHostedName,
		Says:     "A hosting platform's host holds a name of the service, and one of its routes fits.",
		Examples: []string{"shop calls GET https://tax-x7k2-ew.a.run.app/rates; tax serves GET /rates: shop -> tax"},
	}, {
		Name: "port-over-name", byAddress: (*Web).byPortOverName,
		Says: "On a developer's machine, the service on the port answers more of the requests than the one that the variable is named after.",
		Examples: []string{
			"shop calls GET ${TAX_URL:-http://localhost:7101}/duties; tax serves GET /rates; " +
				"customs serves GET /duties; customs listens on 7101: shop -> customs",
		},
	}, {
		Name: "variable-name", byAddress: (*Web).byVariableName,
		Says:     "No configuration gives a host that says more, and the variable is named after the service.",
		Examples: []string{"shop calls GET ${TAX_API_URL}/rates; tax serves GET /rates: shop -> tax"},
	}, {
		Name: "name-and-routes", byAddress: (*Web).byNameAndRoutes,
		Says: "The variable, field or host shares a word with the service's name, and that service alone answers most of the requests.",
		Examples: []string{
			"shop calls GET ${LEGACY_TAX_PROXY}/rates; tax serves GET /rates: shop -> tax",
			"shop calls GET ${TAX_URL}/v1/rates; sales-tax serves GET /v1/rates: shop -> sales-tax",
			"shop calls GET ${TAX_SALES_API_URL}/rates; eu-sales-tax serves GET /rates: shop -> eu-sales-tax",
			"shop calls GET http://dev.stack.tax:18010/v1/rates; tax serves GET /v1/rates: shop -> tax",
		},
	}, {
		Name: "outside", byAddress: (*Web).byOutsideHost,
		Says:     "The host is public and not the company's, or runs something that is no service, so the request is external.",
		Examples: []string{"shop calls GET https://tax.vendor.com/v1/rates; tax serves GET /v1/rates: no edge"},
	}, {
		Name: "gateway-on-port", byAddress: (*Web).byGatewayOnPort,
		Says: "On a developer's machine, a gateway on the port, or before the service on it, answers the requests better than any service there.",
		Examples: []string{
			"shop calls GET http://localhost:7101/rates, GET http://localhost:7101/tax/duties and GET http://localhost:7101/tax/levies; " +
				"tax serves GET /rates, GET /duties and GET /levies; tax listens on 7101; edge forwards /tax to http://tax: shop -> edge",
		},
	}, {
		Name: "port", byAddress: (*Web).byPort,
		Says: "On a developer's machine, the service listens on the port and has the route, " +
			"or is alone on a rare port with no route to check.",
		Examples: []string{"shop calls GET http://localhost:7101/rates; tax serves GET /rates; tax listens on 7101: shop -> tax"},
	}, {
		Name: "answered-path", Rung: graph.ByDeclared, byPath: (*Web).byAnsweredPath,
		Says: "The workspace's config says whose path it is.",
		Examples: []string{
			"shop calls GET /v1/rates; tax serves GET /v1/rates; fx serves GET /v1/rates; a person confirms /v1/rates as tax: shop -> tax",
		},
	}, {
		Name: "hidden-prefix", Rung: graph.ByPath, byPath: (*Web).byHiddenPrefix,
		Says: "Most of an installed app's paths, eight or more, are the ends of one service's routes under one prefix.",
		Examples: []string{
			"till is an app; till calls GET /a, GET /b, GET /c, GET /d, GET /e, GET /f, GET /g and GET /h; " +
				"tax serves GET /api/a, GET /api/b, GET /api/c, GET /api/d, GET /api/e, GET /api/f, GET /api/g and GET /api/h: till -> tax",
		},
	}, {
		Name: "own-origin", byPath: (*Web).byOwnOrigin,
		Says:     "A page's request with no host goes to its own service's routes and gateway rules.",
		Examples: []string{"shop is a page; shop calls GET /tax/rates; shop forwards /tax to http://tax; tax serves GET /rates: shop -> tax"},
	}, {
		Name: "gateway-in-front", Rung: graph.ByPath, byPath: (*Web).byGatewayInFront,
		Says: "A page's request with no host goes through the gateway that serves the page.",
		Examples: []string{
			"shop is a page; shop calls GET /tax/rates; edge forwards / to http://shop; " +
				"edge forwards /tax to http://tax; tax serves GET /rates: shop -> edge",
		},
	}, {
		Name: "given-address", Rung: graph.ByEnv, byPath: (*Web).byGivenAddress,
		Says:     "The caller is given one address that no other call uses, and the path fits there.",
		Examples: []string{"shop calls GET {base}/rates; shop sets RATES_URL=http://tax:8080; tax serves GET /rates: shop -> tax"},
	}, {
		Name: "look-alike", byPath: (*Web).byLookAlikes,
		Says: "A client named after none of our services, most of whose paths fit nobody, is a third party's; " +
			"one that fits its own service best is its SDK.",
		Examples: []string{
			"shop calls GET {base}/v1/rates, GET {base}/v1/zones, GET {base}/v1/bands and GET {base}/v1/codes; " +
				"shop calls them from AvalaraClient; " +
				"tax serves GET /v1/rates: no edge",
		},
	}, {
		Name: "usual-gateway", Rung: graph.ByPath, byPath: (*Web).byUsualGateway,
		Says: "Most of an app's requests to one address fit only through one gateway, so the rest go there too.",
		Examples: []string{
			"till is an app; till calls GET {base}/tax/rates, GET {base}/tax/duties and GET {base}/tax/levies; " +
				"edge forwards /tax to http://tax; tax serves GET /rates, GET /duties and GET /levies: till -> edge",
		},
	}, {
		Name: "client-file", Rung: graph.ByPath, byPath: (*Web).byClientFile,
		Says: "The file is a client of the service, by its name or by its other paths, and the route fits.",
		Examples: []string{
			"shop calls GET {base}/rates; shop calls them from TaxClient; tax serves GET /rates; fx serves GET /rates: shop -> tax",
		},
	}, {
		Name: "usual-target", Rung: graph.ByPath, byPath: (*Web).byUsualTarget,
		Says: "Several other paths on the same address fit only this service, and so does this one.",
		Examples: []string{
			"shop calls GET {base}/health, GET {base}/v1/rates and GET {base}/v1/duties; " +
				"tax serves GET /health, GET /v1/rates and GET /v1/duties: shop -> tax",
		},
	}, {
		Name: "own-client", Rung: graph.ByPath, byPath: (*Web).byOwnClient,
		Says: "The path comes from, or is handed to, a library of the company's own, so it needs only to fit one service.",
		Examples: []string{
			"shop calls GET /rates; shop hands them to @acme/sdk; tax is published as @acme/tax; tax serves GET /rates: shop -> tax",
		},
	}, {
		Name: "distinct-path", Rung: graph.ByPath, byPath: (*Web).byDistinctPath,
		Says:     "The path is distinctive and one service serves it under that verb; if several do, it is a question.",
		Examples: []string{"shop calls GET {base}/v1/rates; tax serves GET /v1/rates: shop -> tax"},
	}, {
		Name: "shared-base", Rung: graph.ByPath, byPath: (*Web).bySharedBase,
		Says: "Distinctive paths of several services are added to one address that arrives at run time, " +
			"so any path on it needs only to fit one service.",
		Examples: []string{
			"shop calls GET {hubUrl}/duties; till calls GET {hubUrl}/v1/rates and GET {hubUrl}/v1/coins; " +
				"tax serves GET /v1/rates and GET /duties; fx serves GET /v1/coins: shop -> tax",
		},
	}, {
		Name: "name-as-path", Rung: graph.ByPath, byPath: (*Web).byNameAsPath,
		Says: "A declared client has only a name, which is the first segment of one service's route, " +
			"as behind a gateway that routes by path.",
		Examples: []string{"shop calls GET ${service:duties}/{id}; tax serves GET /duties/{id}: shop -> tax"},
	}, {
		Name: "stripped-prefix", Rung: graph.ByPath, byPath: (*Web).byStrippedPrefix,
		Says: "Most of the paths that start with one word, three or more, " +
			"are one service's routes without it, as behind a gateway that is not here.",
		Examples: []string{
			"shop calls GET {base}/money/rates, GET {base}/money/duties and GET {base}/money/levies; " +
				"tax serves GET /rates, GET /duties and GET /levies: shop -> tax",
		},
	}, {
		Name: "platform", besides: (*Web).connectPlatform,
		Says:     "A setting tells the framework of a config server or registry, which it calls by itself.",
		Examples: []string{"shop registers at http://eureka:8761; eureka serves GET /apps: shop -> eureka"},
	}, {
		Name: "held-address", Rung: graph.ByEnv, besides: (*Web).connectHeld,
		Says: "The service holds an address that no call was seen to use, " +
			"and shows two of three signs: it reads it, has unread calls, or the host is private.",
		Examples: []string{"shop reads RATES_URL; shop sets RATES_URL=http://tax:8080; tax serves GET /rates: shop -> tax"},
	}, {
		Name: sentAddress, Rung: graph.ByPath,
		Says: "Another service sends it the address in a field, such as a callback; it requests nothing but that field, and a route fits.",
		Examples: []string{
			"mail calls POST {callback}; mail serves POST /letters; shop calls POST http://mail/letters; " +
				"shop hands callback=http://shop/letters/sent; shop serves POST /letters/sent: mail -> shop",
		},
	}}
}

// sentAddress has no function in the table, since it runs when every service has been connected.
const sentAddress = "sent-address"

// RulesUsed returns the rules that the calls of some edges name.
func (w *Web) RulesUsed(edges []graph.Edge) (used []graph.Rule) {
	named := map[string]bool{}
	for i := range edges {
		for j := range edges[i].Calls {
			named[edges[i].Calls[j].Rule] = true
		}
	}
	for _, rule := range w.rules {
		if named[rule.Name] {
			used = append(used, graph.Rule{Name: rule.Name, Says: rule.Says})
		}
	}
	return used
}
