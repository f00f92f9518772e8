package ladder

import (
	"cmp"
	"path"
	"slices"

	"estate/ladder/graph"
	"estate/ladder/internal/code/trace"
	"estate/ladder/internal/ledger/chart"
	"estate/ladder/internal/place/directory"
)

// statement is a dependency that a person has declared.
type statement struct {
	from, to *directory.Service
	via      graph.Via
	at       string
	trail    []graph.Step
}

// configEvidence is cited for an entry of the workspace's config that does not say where it stands.
const configEvidence = "estate/config.yaml:1"

// applyAnswers tells the chart what deeds and the workspace's config say, and returns the edges that they state.
func applyAnswers(d *directory.Directory, options Options, c *chart.Chart) []statement {
	var statements []statement
	for _, s := range d.Services {
		statements = append(statements, consumed(d, s, c)...)
	}
	for _, entry := range options.Confirmed {
		from := d.Called(nil, entry.From)
		to := d.Called(from, entry.To)
		switch {
		case from == nil || to == nil:
		case entry.Value == "":
			statements = append(statements, statement{from: from, to: to, via: entry.Via, at: cmp.Or(entry.Evidence, configEvidence)})
		default:
			c.Tell(from, entry.Value, to)
		}
	}
	for _, stated := range statements {
		c.Declare(stated.from, stated.to)
	}
	for _, entry := range options.Rejected {
		from := d.Called(nil, entry.From)
		c.Reject(from, d.Called(from, entry.To), entry.Via)
	}
	for _, entry := range options.External {
		if from := d.Called(nil, entry.From); from != nil || entry.From == "" {
			c.Tell(from, entry.Value, nil)
		}
	}
	return statements
}

func consumed(d *directory.Directory, s *directory.Service, c *chart.Chart) []statement {
	var statements []statement
	for _, entry := range s.Unit.Deed.Consumes {
		stated := statement{
			from: s, to: d.Called(s, entry.Service), via: graph.Via(entry.Via), at: s.Cite(trace.Place{File: s.Unit.DeedFile, Line: entry.Line}),
		}
		if stated.to == nil {
			c.External(chart.Signal{From: s, Kind: "service", Value: entry.Service, Via: cmp.Or(stated.via, graph.ViaUnknown), At: stated.at})
			continue
		}
		// Nothing checks the line that a deed cites, so the edge cites the deed.
		if entry.Evidence != "" && !path.IsAbs(entry.Evidence) {
			stated.trail = []graph.Step{{Evidence: path.Join(s.Path, entry.Evidence), Note: "is cited by the deed"}}
		}
		statements = append(statements, stated)
	}
	return statements
}

// link raises the edge that was found to the top rung, or adds one. With no via, any edge found will do.
func (s statement) link(c *chart.Chart) {
	vias := []graph.Via{cmp.Or(s.via, graph.ViaUnknown)}
	if found := c.Vias(s.from, s.to); len(found) > 0 && slices.Contains(vias, graph.ViaUnknown) {
		vias = found
	}
	for _, via := range vias {
		c.Link(chart.Link{From: s.from, To: s.to, Via: via, Rung: graph.ByDeclared, Call: graph.Call{Evidence: s.at, Trail: s.trail}, Bare: true})
	}
}
