package endpoints

import (
	"estate/ladder/graph"
	"estate/ladder/internal/code/shape"
	"estate/ladder/internal/code/trace"
	"estate/ladder/internal/place/directory"
)

// addShapes gives the route that was added last what its handler was seen to take and give.
func (x *Index) addShapes(s *directory.Service, part directory.Part, found trace.Route) {
	if own := &x.services[s.ID]; part.Unit == s.Unit {
		e, read := own.routes[len(own.routes)-1], s.Unit.Shapes.Route(found.Origin)
		e.Query, e.Request, e.Response = read.Query, read.Request, read.Response
	}
}

// Types returns those that the shapes of a service refer to.
func (x *Index) Types(s *directory.Service) graph.Types { return s.Unit.Shapes.Types }

// widen makes an endpoint's shapes stand for those of another handler of the same route too.
func widen(types graph.Types, e, other *graph.Endpoint) {
	either := func(a, b *graph.Shape) *graph.Shape {
		if a == b {
			return a
		}
		return shape.AnyOf(types, []*graph.Shape{a, b})
	}
	e.Query, e.Request, e.Response = either(e.Query, other.Query), either(e.Request, other.Request), either(e.Response, other.Response)
}
