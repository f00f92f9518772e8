package trace

import "estate/stacks/signal"

// Program is one service's code with its references resolved. It is not safe for concurrent use.
type Program struct {
	// Findings is what the code does.
	Findings Findings
	s        *service
	// functions files them by name, once one is asked for.
	functions map[string][]scopeRef
	// modulesAt has the files of the modules that an expression may be.
	modulesAt map[Expr][]*file
}

// Sources is the code that a service runs. Files without code are passed over.
type Sources struct {
	Own       []signal.File
	Libraries []*Library
	// Functions are those that a deployment runs with the service's code.
	Functions []Function
	Contracts []Contract
}

// Of traces a service.
func Of(sources Sources) *Program {
	s := newService(sources)
	s.trace(sources.Contracts)
	for _, function := range sources.Functions {
		s.guarded(function.At, func() { s.addFunction(function) })
	}
	return &Program{Findings: s.found, s: s, modulesAt: map[Expr][]*file{}}
}

// Origin names the place in the Program at which a finding was made. 0 names none.
type Origin int32

// origin is the fact or the call that gave a finding, and the callers by way of which it did.
type origin struct {
	fact fact
	// site is the call that sends, if one does.
	site    callSite
	assumed []assumption
	// code is what answers a route or takes a message: functions, or types whose methods come from a library.
	code values
	// class is the type on whose object the code runs, if that is known.
	class *class
	// given is the function in which a request's path was written.
	given scopeRef
	// holder is what a route is added to.
	holder holder
}

// keep notes an origin under the run's assumptions.
func (r *run) keep(o origin) Origin {
	o.assumed = r.assumed
	r.origins = append(r.origins, o)
	return Origin(len(r.origins) - 1)
}

// site returns the call at which a fact was found.
func (x fact) site() callSite {
	if x.Node == 0 {
		return callSite{}
	}
	return callSite{x.f, signal.Site{Node: x.Node, Scope: x.Scope, Line: x.Line}}
}
