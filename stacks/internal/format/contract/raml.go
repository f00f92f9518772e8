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

// RAML reads the resources of a RAML 0.8 or 1.0 API. What it includes from other files is left unread.
func RAML(f *format.File) error {
	first, _, _ := strings.Cut(strings.TrimSpace(f.Text), "\n")
	if header := strings.Fields(first); len(header) != 2 || header[0] != "#%RAML" {
		return nil // a fragment, a library or an overlay
	}
	root, err := tree.YAML(f.Text)
	c := &signal.Contract{Kind: signal.OpenAPI, RAML: true, Title: value.Plain(root.Text("title"))}
	if base := root.Get("baseUri"); base.Text() != "" {
		addServer(c, strings.ReplaceAll(base.Value, "{version}", root.Text("version")), base.Line)
	}
	if len(c.BasePaths) == 1 && c.BasePaths[0] == "" {
		c.BasePaths = nil
	}
	api := raml{c, map[string]*tree.Node{}}
	for _, item := range root.Each("resourceTypes") {
		if item.Key != "" {
			api.types[item.Key] = item
			continue
		}
		for _, named := range item.Each() { // 0.8 has a list of maps
			api.types[named.Key] = named
		}
	}
	api.addResources("", root)
	f.Contract = c
	return err
}

type raml struct {
	*signal.Contract
	types map[string]*tree.Node
}

func (api raml) addResources(above string, parent *tree.Node) {
	if !parent.Is(tree.Map) {
		return
	}
	for _, resource := range parent.Items {
		if strings.HasPrefix(resource.Key, "/") {
			path := strings.TrimSuffix(above, "/") + strings.ReplaceAll(resource.Key, "{mediaTypeExtension}", "")
			api.addMethods(routePath(path), resource)
			api.addResources(path, resource)
		}
	}
}

// deepestType bounds a chain of resource types, and so ends a circle too.
const deepestType = 8

// addMethods adds a resource's own methods and those that its types bring. An optional one, as "post?" is, brings nothing.
func (api raml) addMethods(path string, resource *tree.Node) {
	var verbs []string
	from := resource
	for range deepestType {
		if from == nil || from.Tag == "!include" {
			api.Unread = append(api.Unread, signal.Route{Method: "ANY", Path: path, Line: resource.Line})
			return
		}
		for _, method := range from.Each() {
			verb := strings.ToUpper(method.Key)
			if !slices.Contains(httpMethods, verb) || slices.Contains(verbs, verb) {
				continue
			}
			route := signal.Route{Method: verb, Path: path, Line: resource.Line}
			if name := value.Plain(method.Text("displayName")); from == resource {
				if route.Line = method.Line; !strings.Contains(name, " ") {
					route.Operation = name
				}
			}
			verbs, api.Routes = append(verbs, verb), append(api.Routes, route)
		}
		applied := from.Each("type")
		if len(applied) == 0 {
			return
		}
		from = api.types[cmp.Or(applied[0].Value, applied[0].Key)]
	}
}
