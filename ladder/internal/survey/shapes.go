package survey

import (
	"estate/ladder/internal/code/shape"
	"estate/ladder/internal/code/trace"
	"estate/stacks/signal"
)

// addShapes reads what a unit's routes take and give, and what it publishes.
func (s surveyor) addShapes(unit *Unit, program *trace.Program) {
	service := shape.Service{Program: program, Dialects: s.dialects, Cite: (&Repo{Path: s.repo.Path}).Cite, Naming: unit.naming()}
	var faults []trace.Place
	unit.Shapes, faults = shape.Of(service, unit.Findings.Routes, unit.Findings.Messages)
	unit.Findings.Faults = append(unit.Findings.Faults, faults...)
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
