package query

import (
	"cmp"
	"fmt"
	"slices"

	"estate/ladder/graph"
)

// Phase is a kind of step in a landing order.
type Phase string

// The phases. An order is either Change and Migrate, or Expand, Migrate, Ship and Contract.
const (
	PhaseCheck    Phase = "check"
	PhaseChange   Phase = "change"
	PhaseExpand   Phase = "expand"
	PhaseMigrate  Phase = "migrate"
	PhaseShip     Phase = "ship"
	PhaseContract Phase = "contract"
)

// Step is one step of a landing order. Its services can land in any order, unless Text names a cycle.
type Step struct {
	Phase    Phase    `json:"phase"`
	Services []string `json:"services"`
	Text     string   `json:"text"`
}

// plan fills in the landing order. Only direct users migrate, and those that may be are planned for as if they were.
// A client app cannot be rolled forward, so one at any depth keeps the old shape alive.
func (r *Report) plan(owners []string, needs map[string][]string) {
	ship := map[string]graph.Ship{}
	var services, clients, farClients, unsure []string
	for _, a := range slices.Concat(r.Affected, r.Maybe) {
		switch ship[a.Service] = a.Ship; {
		case a.Client && a.Direct:
			clients = append(clients, a.Service)
		case a.Client:
			farClients = append(farClients, a.Service)
		case a.Direct:
			services = append(services, a.Service)
		}
	}
	for _, a := range r.Maybe {
		if a.Direct {
			unsure = append(unsure, a.Service)
		}
	}
	r.ExpandAndContract = len(clients)+len(farClients) > 0
	r.Cycles = orEmpty(cyclesAmong(union(owners, services, clients), needs))
	if unsure = union(unsure); len(unsure) > 0 {
		r.step(PhaseCheck, unsure, "Check by hand what %s can reach: not every call there could be read.", and(unsure))
	}
	r.firstStep(owners)
	for _, wave := range waves(union(services), needs) {
		r.step(PhaseMigrate, wave.services, "Migrate %s.%s", and(wave.services), wave.remarks(ship))
	}
	for _, wave := range waves(union(clients), needs) {
		r.step(PhaseShip, wave.services, "Release %s, and wait until the old versions are out of use.%s", and(wave.services), wave.remarks(ship))
	}
	if farClients = without(union(farClients), clients); len(farClients) > 0 {
		const text = "If the change shows through to %s, release a new version, and wait until the old ones are out of use."
		r.step(PhaseShip, farClients, text, and(farClients))
	}
	if r.ExpandAndContract {
		r.step(PhaseContract, owners, "Contract: only then remove the old shape from %s.", cmp.Or(and(owners), r.Target))
	}
}

func (r *Report) firstStep(owners []string) {
	remarks := ""
	for _, cycle := range r.Cycles {
		if slices.ContainsFunc(owners, func(owner string) bool { return slices.Contains(cycle, owner) }) {
			remarks += cycleRemark(cycle)
		}
	}
	var senders []string
	for _, sender := range r.Senders {
		senders = append(senders, sender.Service)
	}
	if len(senders) > 0 {
		remarks += fmt.Sprintf(" Keep accepting the messages from %s.", and(senders))
	}
	changed := cmp.Or(and(owners), r.Target)
	if r.ExpandAndContract {
		r.step(PhaseExpand, owners, "Expand: add the new shape to %s, and keep the old one working.%s", changed, remarks)
	} else {
		r.step(PhaseChange, owners, "Change %s.%s", changed, remarks)
	}
}

func (r *Report) step(phase Phase, services []string, format string, args ...any) {
	text := fmt.Sprintf(format, args...)
	r.Steps = append(r.Steps, Step{phase, services, text})
	r.LandingOrder = append(r.LandingOrder, text)
}

// wave is the services that can land once the waves before them have.
type wave struct {
	services []string
	cycles   [][]string
}

// waves puts each service after all of the given ones that it needs, and a cycle's members together.
func waves(services []string, needs map[string][]string) []wave {
	var all []wave
	// after is one more than the wave of a service that has been placed.
	after := map[string]int{}
	for _, group := range components(services, needs) {
		at := 0
		for _, service := range group {
			for _, needed := range needs[service] {
				at = max(at, after[needed])
			}
		}
		for _, service := range group {
			after[service] = at + 1
		}
		if at == len(all) {
			all = append(all, wave{})
		}
		all[at].services = append(all[at].services, group...)
		if len(group) > 1 {
			all[at].cycles = append(all[at].cycles, group)
		}
	}
	for _, w := range all {
		slices.Sort(w.services)
	}
	return all
}

func (w wave) remarks(ship map[string]graph.Ship) string {
	shipped := func(cost graph.Ship) []string {
		return slices.DeleteFunc(slices.Clone(w.services), func(service string) bool { return ship[service] != cost })
	}
	remarks := ""
	for _, cycle := range w.cycles {
		remarks += cycleRemark(cycle)
	}
	if legacy := shipped(graph.ShipLegacy); len(legacy) > 0 {
		remarks += fmt.Sprintf(" Book a change window for %s.", and(legacy))
	}
	if libraries := shipped(graph.ShipLibrary); len(libraries) > 0 {
		remarks += fmt.Sprintf(" A change to %s is live only when its users rebuild.", and(libraries))
	}
	return remarks
}

func cycleRemark(cycle []string) string {
	return fmt.Sprintf(" There is a cycle between %s: each must work with the old and the new version of the others.", and(cycle))
}
