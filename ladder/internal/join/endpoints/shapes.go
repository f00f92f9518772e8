package endpoints

import (
	"cmp"

	"estate/ladder/graph"
	"estate/ladder/internal/code/shape"
	"estate/ladder/internal/code/trace"
	"estate/ladder/internal/place/directory"
	"estate/stacks/signal"
)

// addShapes gives the route that was added last what its handler was seen to take and give.
func (x *Index) addShapes(s *directory.Service, part directory.Part, found trace.Route) {
	if own := &x.services[s.ID]; part.Unit == s.Unit {
		e, read := own.routes[len(own.routes)-1], s.Unit.Shapes.Route(found)
		e.Query, e.Request, e.Response = read.Query, read.Request, read.Response
	}
}

// Table returns the types of a service, for a contract to add to.
func (x *Index) Table(s *directory.Service) *shape.Table {
	own := &x.services[s.ID]
	if own.types == nil {
		own.types = shape.NewTable(s.Unit.Shapes.Types)
	}
	return own.types
}

// State gives an endpoint what a contract says of the parts in which its code shows no field.
func (x *Index) State(e *Endpoint, in shape.Document, stated signal.Exchange) {
	if stated == (signal.Exchange{}) {
		return
	}
	if mark := stated.Deprecated; mark.Line > 0 {
		e.Deprecated = e.Deprecated.Or(graph.Deprecation{Sunset: mark.Sunset, Evidence: in.Cite(trace.Place{File: in.File, Line: mark.Line})})
	}
	table := x.Table(e.Service)
	fill := func(part **graph.Shape, schema *signal.Schema, taken bool) {
		if schema != nil && !table.HasFields(*part) {
			if read := table.Stated(in, schema, taken); read != nil {
				*part = read
			}
		}
	}
	fill(&e.Response, stated.Response, false)
	fill(&e.Request, stated.Request, true)
	fill(&e.Query, stated.Query, true)
}

// Types returns those that the shapes of a service refer to.
func (x *Index) Types(s *directory.Service) graph.Types {
	if table := x.services[s.ID].types; table != nil {
		return table.Types()
	}
	return s.Unit.Shapes.Types
}

// widen makes an endpoint's shapes stand for those of another handler of the same route too. One of which nothing was read adds nothing.
func widen(types func() graph.Types, e, other *graph.Endpoint) {
	e.Deprecated, e.PublicAt = e.Deprecated.Or(other.Deprecated), cmp.Or(e.PublicAt, other.PublicAt)
	either := func(a, b *graph.Shape) *graph.Shape {
		if a == b || b == nil {
			return a
		} else if a == nil {
			return b
		}
		return shape.AnyOf(types(), []*graph.Shape{a, b})
	}
	e.Query, e.Request, e.Response = either(e.Query, other.Query), either(e.Request, other.Request), either(e.Response, other.Response)
}
