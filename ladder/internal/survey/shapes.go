package survey

import (
	"strings"

	"estate/ladder/internal/code/shape"
	"estate/ladder/internal/code/trace"
	"estate/ladder/internal/code/usage"
	"estate/stacks/signal"
)

// addShapes reads what a unit's routes take and give, what it publishes, and what it sends to and reads from others.
func (s surveyor) addShapes(unit *Unit, program *trace.Program, files []signal.File) {
	service := shape.Service{Program: program, Dialects: s.dialects, Cite: (&Repo{Path: s.repo.Path}).Cite, Naming: unit.naming()}
	service.Generated = s.generated
	var faults []trace.Place
	unit.Shapes, faults = shape.Of(service, unit.Findings.Routes, unit.Findings.Messages)
	unit.Findings.Faults = append(unit.Findings.Faults, faults...)
	unit.Usage, faults = usage.Of(service, files, &unit.Findings)
	unit.Findings.Faults = append(unit.Findings.Faults, faults...)
}

// Document returns a contract file of the repository, for its types to be read.
func (r *Repo) Document(c *Contract, unitDir string) shape.Document {
	return shape.Document{Catalog: r.Schemas, File: c.File, Package: c.Package, Under: strings.TrimPrefix(unitDir+"/", "./"), Cite: r.Cite}
}

// naming returns the rule that the unit's settings give its serialiser, or "".
func (u *Unit) naming() string {
	for _, layer := range u.Layers {
		for _, setting := range layer.Settings {
			if setting.Role == signal.JSONNaming {
				return setting.Value.String()
			}
		}
	}
	return ""
}
