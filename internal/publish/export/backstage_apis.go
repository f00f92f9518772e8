package export

import (
	"cmp"
	"strings"

	"estate/internal/base/escape"
	"estate/ladder/graph"
)

// apiInterface is one kind of interface that a service has. Its definition
// lists the operations that the map knows; the map holds no message types.
type apiInterface struct {
	via                graph.Via
	format, definition string
}

func interfacesOf(service graph.Service) ([]apiInterface, error) {
	paths := map[string]pathItem{}
	var rpcs, fields strings.Builder
	for _, endpoint := range service.Endpoints {
		line := escape.Terminal(endpoint.Method+" "+endpoint.Path) + "\n"
		switch endpoint.Method {
		case graph.MethodRPC:
			rpcs.WriteString("// " + line)
		case graph.MethodQuery, graph.MethodMutation, graph.MethodSubscription:
			fields.WriteString("# " + line)
		default:
			addOperation(paths, endpoint)
		}
	}
	channels := map[string]struct{}{}
	for _, topic := range service.Topics {
		if topic.Role == graph.Publishes {
			channels[topic.Name] = struct{}{}
		}
	}
	about := info{Title: service.Name, Version: unknown}
	rest, restErr := yamlDocuments(document{OpenAPI: "3.1.0", Info: about, Paths: paths})
	queue, queueErr := yamlDocuments(document{AsyncAPI: "2.6.0", Info: about, Channels: channels})

	var found []apiInterface
	add := func(size int, via graph.Via, format, definition string) {
		if size > 0 {
			found = append(found, apiInterface{via, format, definition})
		}
	}
	add(len(paths), graph.ViaREST, "openapi", string(rest))
	add(rpcs.Len(), graph.ViaGRPC, "grpc", rpcs.String())
	add(fields.Len(), graph.ViaGraphQL, "graphql", fields.String())
	add(len(channels), graph.ViaQueue, "asyncapi", string(queue))
	return found, cmp.Or(restErr, queueErr)
}

// document is the outline of an OpenAPI or an AsyncAPI file.
type document struct {
	OpenAPI  string              `yaml:"openapi,omitempty"`
	AsyncAPI string              `yaml:"asyncapi,omitempty"`
	Info     info                `yaml:"info"`
	Paths    map[string]pathItem `yaml:"paths,omitempty"`
	Channels map[string]struct{} `yaml:"channels,omitempty"`
}

type info struct {
	Title   string `yaml:"title"`
	Version string `yaml:"version"`
}

// pathItem holds a path's operations by verb. A route that takes any verb names none.
type pathItem map[string]operation

type operation struct {
	Description string `yaml:"description"`
}

func addOperation(paths map[string]pathItem, endpoint graph.Endpoint) {
	if paths[endpoint.Path] == nil {
		paths[endpoint.Path] = pathItem{}
	}
	if endpoint.Method != graph.MethodAny {
		paths[endpoint.Path][strings.ToLower(endpoint.Method)] = operation{escape.Markdown(strings.Join(endpoint.Evidence, ", "))}
	}
}
