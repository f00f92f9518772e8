// Package contract reads interfaces that are written down: OpenAPI, RAML, AsyncAPI, proto, Thrift and GraphQL.
package contract

import (
	"cmp"
	"slices"
	"strings"

	"estate/stacks/internal/format"
	"estate/stacks/internal/format/tree"
	"estate/stacks/internal/format/value"
	"estate/stacks/signal"
)

const maxBasePaths = 16

var httpMethods = []string{"GET", "PUT", "POST", "DELETE", "PATCH", "HEAD", "OPTIONS", "TRACE"}

// OpenAPIYAML reads an OpenAPI file in YAML.
func OpenAPIYAML(f *format.File) error {
	unread := []string{"examples", "example", "x-code-samples", "x-codeSamples"}
	root, err := tree.YAML(tree.Prune(f.Text, unread...))
	OpenAPI(f, root)
	return err
}

// OpenAPI reads OpenAPI 2 or 3.
func OpenAPI(f *format.File, root *tree.Node) {
	if root.Text("openapi")+root.Text("swagger") == "" {
		return
	}
	c := &signal.Contract{Kind: signal.OpenAPI, Title: value.Plain(root.Text("info", "title"))}
	f.Contract = c
	if host := root.Get("host"); host != nil || root.Get("basePath") != nil {
		addServer(c, "http://"+host.Text()+root.Text("basePath"), cmp.Or(host, root).Line)
	}
	for _, server := range root.Each("servers") {
		addServer(c, serverURL(server), server.Line)
	}
	if len(c.BasePaths) == 1 && c.BasePaths[0] == "" {
		c.BasePaths = nil
	}
	refs := newReferences(f, root)
	define(f, signal.OpenAPI, definitionsIn(root, "components/schemas", "definitions"))
	for _, item := range root.Each("paths") {
		if !strings.HasPrefix(item.Key, "/") {
			continue
		}
		path := routePath(item.Key)
		for _, operation := range item.Each() {
			c.Deployed = c.Deployed || operation.Get("x-amazon-apigateway-integration") != nil || operation.Get("x-google-backend") != nil
		}
		if file, pointer, _ := strings.Cut(item.Text("$ref"), "#"); file != "" {
			steps := pointerSteps(pointer)
			if pointer = steps[len(steps)-1]; pointer != "" {
				pointer = routePath(pointer)
			}
			c.Refs = append(c.Refs, signal.PathRef{Path: path, File: value.Plain(file), Pointer: pointer, Line: item.Line})
		}
		addOperations(c, path, refs.resolve(item), refs)
	}
}

// OpenAPIFragment reads a file of path items that a PathRef leads to.
func OpenAPIFragment(f *format.File, root *tree.Node) {
	c := &signal.Contract{Kind: signal.OpenAPI}
	refs := newReferences(f, root)
	addOperations(c, "", root, refs)
	for _, item := range cmp.Or(root.Get("paths"), root).Each() {
		addOperations(c, routePath(item.Key), item, refs)
	}
	if len(c.Routes) > 0 {
		f.Contract = c
	}
}

func routePath(key string) string {
	key = key[:strings.IndexAny(key+"#", "#?")]
	return value.Plain("/" + strings.TrimPrefix(strings.ReplaceAll(key, "+}", "...}"), "/"))
}

func addOperations(c *signal.Contract, path string, item *tree.Node, refs references) {
	for _, operation := range item.Each() {
		if method := strings.ToUpper(operation.Key); slices.Contains(httpMethods, method) {
			route := signal.Route{Method: method, Path: path, Operation: value.Plain(operation.Text("operationId")), Line: operation.Line}
			if tags := operation.Texts("tags"); len(tags) > 0 {
				route.Tag = value.Plain(tags[0])
			}
			route.Exchange = exchangeOf(operation, item, refs)
			route.Deprecated = deprecationOf(operation)
			c.Routes = append(c.Routes, route)
		}
	}
}

func deprecationOf(operation *tree.Node) signal.Deprecation {
	sunset := signal.SunsetIn(cmp.Or(operation.Text("x-sunset"), operation.Text("x-sunset-date")))
	switch {
	case operation.True("deprecated"):
		return signal.Deprecation{Line: operation.Get("deprecated").Line, Sunset: cmp.Or(sunset, signal.SunsetIn(operation.Text("description")))}
	case sunset != "":
		return signal.Deprecation{Line: operation.Line, Sunset: sunset}
	}
	return signal.Deprecation{}
}

// serverURL fills a server's variables with their defaults.
func serverURL(server *tree.Node) string {
	address := cmp.Or(server.Text("url"), server.Text("host"))
	for _, variable := range server.Each("variables") {
		if len(address) < 1000 {
			address = strings.Replace(address, "{"+variable.Key+"}", variable.Text("default"), 1)
		}
	}
	return value.Plain(address)
}

func addServer(c *signal.Contract, address string, line int) {
	scheme, rest, found := strings.Cut(value.Plain(address), "://")
	if !found {
		scheme, rest = "http", strings.TrimPrefix(scheme, "//")
	}
	host, base, _ := strings.Cut(rest, "/")
	if host != "" && host != "." {
		c.Servers = append(c.Servers, signal.Server{Host: host, Protocol: scheme, Line: line})
	}
	if base = strings.TrimRight("/"+base, "/?"); len(c.BasePaths) < maxBasePaths && !slices.Contains(c.BasePaths, base) {
		c.BasePaths = append(c.BasePaths, base)
	}
}
