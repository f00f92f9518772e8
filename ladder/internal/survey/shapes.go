package survey

import (
	"estate/ladder/internal/code/shape"
	"estate/ladder/internal/code/trace"
	"estate/stacks/signal"
)

// addShapes reads what a unit's routes take and give, and what it publishes.
func (s surveyor) addShapes(unit *Unit, program *trace.Program) {
	service := shape.Service{Program: program, Dialects: s.repo.Dialects, Cite: (&Repo{Path: s.repo.Path}).Cite, Setting: unit.setting}
	var faults []trace.Place
	unit.Shapes, faults = shape.Of(service, unit.Findings.Routes, unit.Findings.Messages)
	unit.Findings.Faults = append(unit.Findings.Faults, faults...)
}

// setting returns the value of one of the unit's own settings, or "".
func (u *Unit) setting(key string) string {
	for _, layer := range u.Layers {
		for _, setting := range layer.Settings {
			if signal.FoldKey(setting.Key) == signal.FoldKey(key) {
				return setting.Value.String()
			}
		}
	}
	return ""
}
