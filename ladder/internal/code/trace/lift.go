package trace

import (
	"slices"

	"estate/ladder/graph"
)

// lift moves what was found in libraries to the lines of the service's own code that lead there, and drops what none does.
func (s *service) lift() {
	if !s.borrows {
		return
	}
	f := &s.found
	f.Routes = slices.DeleteFunc(f.Routes, func(x Route) bool { return !s.servesLent(s.origins[x.Origin]) })
	f.Gaps = lifted(s, f.Gaps, func(x *Gap) *Place { return &x.At }, func(x *Gap, _ Place, _ bool) bool { return true })
	given := func(x *Call) scopeRef { return s.origins[x.Origin].given }
	f.Calls = liftedFrom(s, f.Calls, given, func(x *Call) *Place { return &x.At }, func(x *Call, inLibrary Place, guess bool) bool {
		// A module of the service's own repository may as well call a third party.
		sender := s.byPath[inLibrary.File]
		x.Lent, x.Library = sender.isElsewhere() || sender.lender.isNamedAsClient(), sender.lender.name()
		if x.Trail = append([]Place{inLibrary}, x.Trail...); guess && !x.Guess && x.URL != nil {
			f.Gaps = append(f.Gaps, Gap{Side: graph.SideCalls, Method: x.Method, Text: x.URL, Reason: graph.GapReceiver, At: x.At})
		}
		return !guess
	})
	f.RPCCalls = lifted(s, f.RPCCalls, func(x *RPCCall) *Place { return &x.At }, func(*RPCCall, Place, bool) bool { return true })
	f.SDKCalls = lifted(s, f.SDKCalls, func(x *SDKCall) *Place { return &x.At }, func(_ *SDKCall, _ Place, guess bool) bool { return !guess })
	f.AbsentCalls = lifted(s, f.AbsentCalls, func(x *AbsentCall) *Place { return &x.At }, func(_ *AbsentCall, _ Place, guess bool) bool {
		return !guess
	})
	f.Operations = lifted(s, f.Operations, func(x *Operation) *Place { return &x.At }, func(*Operation, Place, bool) bool { return true })
	f.Messages = lifted(s, f.Messages, func(x *Message) *Place { return &x.At }, func(x *Message, _ Place, guess bool) bool {
		x.Guess = x.Guess || guess && x.Action == Publish
		return true
	})
}

// lifted makes a copy of each finding in a library for each way to it. keep may change the copy, and says whether it stays.
func lifted[T any](s *service, all []T, place func(*T) *Place, keep func(x *T, inLibrary Place, guess bool) bool) []T {
	return liftedFrom(s, all, func(*T) scopeRef { return scopeRef{} }, place, keep)
}

// liftedFrom is lifted for findings whose function is known.
func liftedFrom[T any](s *service, all []T, in func(*T) scopeRef, place func(*T) *Place, keep func(*T, Place, bool) bool) (kept []T) {
	for _, x := range all {
		at := *place(&x)
		for _, way := range s.waysTo(at, in(&x)) {
			copied := x
			if *place(&copied) = way.from; way.from == at || keep(&copied, at, way.guess) {
				kept = append(kept, copied)
			}
		}
	}
	return kept
}
