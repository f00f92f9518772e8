package export

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"estate/ladder/graph"
)

type openAPIDocument struct {
	OpenAPI string `json:"openapi"`
	Info    struct {
		Title       string `json:"title"`
		Version     string `json:"version"`
		Description string `json:"description,omitempty"`
	} `json:"info"`
	// Paths are by template, and then by verb in lower case.
	Paths      map[string]map[string]*httpOperation `json:"paths"`
	Components struct {
		Schemas map[string]*schema `json:"schemas"`
	} `json:"components"`
}

type httpOperation struct {
	Parameters  []parameter     `json:"parameters,omitempty"`
	RequestBody *body           `json:"requestBody,omitempty"`
	Responses   map[string]body `json:"responses"`
	Evidence    []string        `json:"x-estate-evidence"`
	Consumers   []string        `json:"x-estate-consumers"`
}

type parameter struct {
	Name     string  `json:"name"`
	In       string  `json:"in"`
	Required bool    `json:"required,omitempty"`
	Schema   *schema `json:"schema"`
}

type body struct {
	Description string           `json:"description,omitempty"`
	Content     map[string]media `json:"content,omitempty"`
}

type media struct {
	Schema *schema `json:"schema"`
}

// OpenAPI is an OpenAPI 3.1 document of the HTTP routes that a service's code serves.
func OpenAPI(g *graph.Graph, name string) ([]byte, error) {
	at := slices.IndexFunc(g.Services, func(s graph.Service) bool { return s.Name == name })
	if at < 0 {
		return nil, fmt.Errorf("no service is called %q", name)
	}
	service := &g.Services[at]
	doc := openAPIDocument{OpenAPI: "3.1.0", Paths: map[string]map[string]*httpOperation{}}
	doc.Info.Title, doc.Info.Version, doc.Info.Description = service.Name, cmp.Or(service.Commit, "unknown"), service.Summary
	types, callers, templates := newSchemas(service.Types), callsTo(g, name), pathTemplates{}
	for _, endpoint := range service.Endpoints {
		for _, verb := range verbsOf(endpoint.Method) {
			template := templates.of(endpoint.Path)
			if doc.Paths[template] == nil {
				doc.Paths[template] = map[string]*httpOperation{}
			}
			// A route for one verb outranks one for any.
			if doc.Paths[template][verb] == nil || endpoint.Method != graph.MethodAny {
				doc.Paths[template][verb] = operationOf(endpoint, verb, template, types, callers[endpoint.Path])
			}
		}
	}
	doc.Components.Schemas = types.used()
	return summedJSON(doc)
}

func verbsOf(method string) []string {
	switch method {
	case graph.MethodAny:
		return []string{"get", "post", "put", "patch", "delete"}
	case "GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS", "TRACE":
		return []string{strings.ToLower(method)}
	}
	return nil
}

func operationOf(endpoint graph.Endpoint, verb, template string, types *schemas, callers []caller) *httpOperation {
	op := &httpOperation{Evidence: endpoint.Evidence, Consumers: []string{}}
	for _, name := range parameterNames(template) {
		op.Parameters = append(op.Parameters, parameter{Name: name, In: "path", Required: true, Schema: &schema{Type: "string"}})
	}
	query, _ := types.Resolve(endpoint.Query)
	for _, field := range query.Fields {
		op.Parameters = append(op.Parameters, parameter{Name: field.Name, In: "query", Required: field.Required, Schema: types.ofField(field)})
	}
	if endpoint.Request != nil && (verb != "get" && verb != "head" || endpoint.Method != graph.MethodAny) {
		op.RequestBody = &body{Content: types.content(endpoint.Request)}
	}
	op.Responses = map[string]body{"2XX": {Description: "Success.", Content: types.content(endpoint.Response)}}
	for _, c := range callers {
		if c.method == "" || c.method == graph.MethodAny || strings.EqualFold(c.method, verb) {
			op.Consumers = append(op.Consumers, c.service)
		}
	}
	slices.Sort(op.Consumers)
	op.Consumers = slices.Compact(op.Consumers)
	return op
}

type caller struct{ service, method string }

// callsTo returns the callers of a service by the route that answers them.
func callsTo(g *graph.Graph, service string) map[string][]caller {
	callers := map[string][]caller{}
	for _, edge := range g.Edges {
		for _, call := range edge.Calls {
			if cmp.Or(call.Target, edge.To) == service && call.Route != "" && !call.Forward {
				callers[call.Route] = append(callers[call.Route], caller{edge.From, call.Method})
			}
		}
	}
	return callers
}

// pathTemplates gives one spelling to the paths that differ only in their parameters' names, as OpenAPI demands.
type pathTemplates map[string]string

var pathParameter = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\$?\{[^{}/]*\}|[{}]`) })

func (known pathTemplates) of(path string) string {
	parameters, taken := pathParameter(), map[string]bool{}
	template := parameters.ReplaceAllStringFunc(path, func(written string) string {
		if len(written) == 1 {
			return fmt.Sprintf("%%%X", written)
		}
		name := cmp.Or(componentName(strings.Trim(written, "${}.?")), "param")
		for base, n := name, 2; taken[name]; n++ {
			name = base + strconv.Itoa(n)
		}
		taken[name] = true
		return "{" + name + "}"
	})
	template = "/" + strings.TrimPrefix(template, "/")
	key := parameters.ReplaceAllString(template, "{}")
	known[key] = cmp.Or(known[key], template)
	return known[key]
}

func parameterNames(template string) (names []string) {
	for _, after := range strings.Split(template, "{")[1:] {
		name, _, _ := strings.Cut(after, "}")
		names = append(names, name)
	}
	return names
}
