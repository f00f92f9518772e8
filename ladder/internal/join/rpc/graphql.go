package rpc

import (
	"path"
	"slices"
	"strings"

	"estate/ladder/graph"
	"estate/ladder/internal/code/trace"
	"estate/ladder/internal/join/endpoints"
	"estate/ladder/internal/join/web"
	"estate/ladder/internal/ledger/chart"
	"estate/ladder/internal/place/directory"
	"estate/ladder/internal/survey"
	"estate/ladder/internal/words"
)

// Fields knows who resolves which GraphQL root field.
type Fields struct {
	servers map[field][]*directory.Service
	// names holds each field as a schema spells it.
	names map[field]string
	chart *chart.Chart
}

// field is an operation type and a folded name.
type field struct{ kind, name string }

// NewFields lists the root fields of the schemas that are served as endpoints. A schema that a client keeps is not.
func NewFields(d *directory.Directory, x *endpoints.Index, c *chart.Chart) *Fields {
	f := &Fields{servers: map[field][]*directory.Service{}, names: map[field]string{}, chart: c}
	for _, s := range d.Services {
		add := func(kind, name, at string) *endpoints.Endpoint {
			key := field{kind, words.Fold(name)}
			if f.names[key] == "" {
				f.names[key] = name
			}
			f.servers[key] = directory.Add(f.servers[key], s)
			return x.AddOperation(s, kind, f.names[key], at)
		}
		resolved := slices.DeleteFunc(slices.Clone(s.Unit.Findings.Operations), func(o trace.Operation) bool { return !o.Served })
		for _, contract := range s.Unit.Contracts {
			if len(contract.Fields) == 0 || !servesSchema(s, contract, resolved) {
				continue
			}
			x.AddContract(s, path.Join(s.Repo.Path, contract.File))
			for _, root := range contract.Fields {
				e := add(root.Type, root.Name, s.Cite(trace.Place{File: contract.File, Line: root.Line}))
				x.State(e, s.Repo.Document(&contract, s.Unit.Dir), root.Exchange)
			}
		}
		for _, operation := range resolved {
			add(operation.Type, operation.Field, s.Cite(operation.At))
		}
	}
	return f
}

func servesSchema(s *directory.Service, contract survey.Contract, resolved []trace.Operation) bool {
	if contract.Side != survey.Undecided {
		return contract.Side == survey.Serves
	}
	for _, root := range contract.Fields {
		if slices.ContainsFunc(resolved, func(o trace.Operation) bool { return words.Fold(o.Field) == words.Fold(root.Name) }) {
			return true
		}
	}
	return s.Unit.Traits.GraphQL && !(survey.ClientMarks + "remote external vendor ").HasAny(words.Split(contract.File))
}

type selection struct {
	field
	at string
}

func selections(s *directory.Service) []selection {
	var found []selection
	for _, part := range s.Parts {
		for _, operation := range part.Unit.Findings.Operations {
			if !operation.Served {
				found = append(found, selection{field{operation.Type, words.Fold(operation.Field)}, part.Cite(operation.At)})
			}
		}
		for _, contract := range part.Unit.Contracts {
			for _, root := range contract.Selections {
				found = append(found, selection{field{root.Type, words.Fold(root.Name)}, part.Cite(trace.Place{File: contract.File, Line: root.Line})})
			}
		}
	}
	return found
}

// Connect resolves the operations of one service, after its HTTP calls.
func (f *Fields) Connect(s *directory.Service, tally web.Tally) {
	asked := selections(s)
	var sure []*directory.Service
	for _, one := range asked {
		if servers := f.servers[one.field]; len(servers) == 1 {
			sure = directory.Add(sure, servers[0])
		} else if told := f.chart.Told(s, f.names[one.field]); told != nil {
			f.chart.Settle(chart.Signal{From: s, Kind: "path", Via: graph.ViaGraphQL}, servers, told)
		}
	}
	for _, one := range asked {
		servers := f.servers[one.field]
		if len(servers) == 0 || tally.ForeignGraphQL && !tally.OpenGraphQL && len(tally.GraphQL) == 0 {
			f.chart.Note(one.at, strings.ToLower(one.kind)+" "+one.name, chart.OutcomeDropped,
				"it is not sent to a service of the estate that resolves it")
			continue
		}
		servers = best(servers, func(server *directory.Service) int { return f.likelihood(s, server, sure) })
		signal := chart.Signal{From: s, Kind: "path", Value: f.names[one.field], Via: graph.ViaGraphQL, At: one.at}
		if to, declared := f.chart.Choose(signal, directory.Nearest(s.Repo.Path, servers)); to != nil {
			link := chart.Link{From: s, To: to, Via: graph.ViaGraphQL, Rung: graph.ByPath}
			if link.Call = (graph.Call{Method: one.kind, Path: signal.Value, Route: signal.Value, Evidence: one.at}); declared {
				link.Rung = graph.ByDeclared
			}
			// All that it posts goes to one other service, which must then stand in front of this one.
			if len(tally.GraphQL) == 1 && !tally.OpenGraphQL && !slices.Contains([]*directory.Service{s, to}, tally.GraphQL[0]) && to != s {
				link.To, link.Call.Through, link.Call.Target = tally.GraphQL[0], []string{tally.GraphQL[0].Name}, to.Name
			}
			f.chart.Link(link)
		}
	}
}

// likelihood ranks the servers of a field: one that the caller posts to, then itself, then one that its other fields need.
func (f *Fields) likelihood(s, server *directory.Service, sure []*directory.Service) int {
	switch {
	case slices.Contains(f.chart.Vias(s, server), graph.ViaGraphQL):
		return 3
	case server == s:
		return 2
	case slices.Contains(sure, server):
		return 1
	}
	return 0
}
