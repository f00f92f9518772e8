package ladder

import (
	"slices"

	"estate/ladder/graph"
	"estate/ladder/internal/code/shape"
	"estate/ladder/internal/code/trace"
	"estate/ladder/internal/join/endpoints"
	"estate/ladder/internal/place/directory"
	"estate/stacks/signal"
)

// addMessages gives each topic that a service publishes the shape of all that it sends there, and the service its types.
// What its AsyncAPI files state counts where its code shows nothing.
func addMessages(s *directory.Service, served *endpoints.Index, drawn *graph.Service) {
	sent, stated := map[string][]*graph.Shape{}, map[string][]*graph.Shape{}
	for _, m := range s.Unit.Findings.Messages {
		if m.Action != trace.Subscribe && s.Unit.Shapes.Messages != nil {
			sent[s.Cite(m.At)] = append(sent[s.Cite(m.At)], s.Unit.Shapes.Message(m.Origin))
		}
	}
	for _, contract := range s.Unit.Contracts {
		for _, channel := range contract.Channels {
			if at := s.Cite(trace.Place{File: contract.File, Line: channel.Line}); channel.Sends && channel.Message != nil {
				stated[at] = append(stated[at], served.Table(s).Stated(s.Repo.Document(&contract, s.Unit.Dir), channel.Message, false))
			}
		}
	}
	drawn.Types = served.Types(s)
	for i, topic := range drawn.Topics {
		for _, source := range []map[string][]*graph.Shape{sent, stated} {
			var shapes []*graph.Shape
			for _, at := range topic.Evidence {
				shapes = append(shapes, source[at]...)
			}
			if topic.Role == graph.Publishes && drawn.Topics[i].Message == nil {
				drawn.Topics[i].Message = shape.AnyOf(drawn.Types, shapes)
			}
		}
	}
}

// Shapes is Findings for the shapes of routes and messages. A query without parameters is left out.
func Shapes(files []signal.File, dialects signal.Dialects) (all []Finding) {
	sources := trace.Sources{Own: files}
	for _, file := range files {
		if file.Contract != nil && file.Contract.Kind == signal.OpenAPI {
			sources.Contracts = append(sources.Contracts, trace.Contract{Contract: file.Contract, File: file.Path})
		}
	}
	program := trace.Of(sources)
	found := program.Findings
	service := shape.Service{Program: program, Dialects: dialects, Cite: func(at trace.Place) string { return at.File }}
	shapes, faults := shape.Of(service, found.Routes, found.Messages)
	say := func(at trace.Place, what string, s *graph.Shape) {
		if text := shape.Written(shapes.Types, s); s != nil && text != "{}" {
			all = append(all, Finding{at.File, at.Line, what + " " + text})
		}
	}
	for _, route := range found.Routes {
		e, name := shapes.Route(route), route.Method+" "+route.Path.String()
		say(route.At, name+" query", e.Query)
		say(route.At, name+" request", e.Request)
		say(route.At, name+" response", e.Response)
	}
	for _, m := range found.Messages {
		say(m.At, "message "+m.Topic.String()+m.Queue.String(), shapes.Message(m.Origin))
	}
	for _, at := range faults {
		all = append(all, Finding{at.File, at.Line, trace.Fault})
	}
	return slices.Compact(all)
}
