package query

import (
	"estate/ladder/graph"
)

// scope is the whole map, and the service that a query narrows it to, if any.
type scope struct {
	*graph.Graph
	service string
}

// scope loads the map, and sets the title. sides are those of the service that could hide an answer.
func (r *request) scope(title string, sides ...graph.Side) (scope, error) {
	var s scope
	r.Title = title
	if r.query.Service != nil {
		service, err := findService(r.m, r.query.Service.Text)
		if err != nil {
			return s, err
		}
		r.subject = service.Name
		s.service, r.Title, r.Notes = service.Name, title+" of "+service.Name, coverageNotes(service, sides...)
	}
	var err error
	s.Graph, err = r.m.Graph()
	return s, err
}

// holds says whether the scope takes in any of the services.
func (s scope) holds(services ...string) bool {
	for _, service := range services {
		if service == s.service {
			return true
		}
	}
	return s.service == ""
}

func (s scope) String() string {
	if s.service == "" {
		return "the estate"
	}
	return s.service
}

func (s scope) byName() map[string]*graph.Service {
	services := make(map[string]*graph.Service, len(s.Services))
	for i := range s.Services {
		services[s.Services[i].Name] = &s.Services[i]
	}
	return services
}
