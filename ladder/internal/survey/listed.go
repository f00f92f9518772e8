package survey

import (
	"slices"
	"strings"

	"estate/ladder/internal/code/trace"
	"estate/stacks/signal"
)

// Listed is a request in one of the many functions of a library's client, which only its own name can set off.
type Listed struct {
	At       trace.Place
	Function signal.Mention
}

// fewestListed is how many functions of a file must make requests before it is a list of them.
const fewestListed = 3

// listedIn returns the listed requests of a library. A function that the library names itself is not among them.
func listedIn(files []signal.File, calls []trace.Call) []Listed {
	lines := map[string][]int{}
	for _, call := range calls {
		lines[call.At.File] = append(lines[call.At.File], call.At.Line)
	}
	var listed []Listed
	for _, file := range files {
		var own []Listed
		functions := map[string]bool{}
		for _, line := range lines[file.Path] {
			if name := functionAt(file.Code, line); len(name) >= signal.ShortestMention {
				own, functions[name] = append(own, Listed{trace.Place{File: file.Path, Line: line}, signal.MentionOf(strings.ToLower(name))}), true
			}
		}
		if len(functions) >= fewestListed {
			listed = append(listed, own...)
		}
	}
	if len(listed) == 0 {
		return nil
	}
	return unnamed(listed, trace.MentionsIn(files))
}

func unnamed(listed []Listed, by signal.Mentions) []Listed {
	names := slices.Collect(by.All())
	return slices.DeleteFunc(slices.Clone(listed), func(one Listed) bool {
		_, named := slices.BinarySearch(names, one.Function)
		return named
	})
}

// WithoutUnnamed returns calls less the listed ones that a user does not name.
func WithoutUnnamed(calls []trace.Call, listed []Listed, user signal.Mentions) []trace.Call {
	if len(listed) == 0 {
		return calls
	}
	unused := map[trace.Place]bool{}
	for _, one := range unnamed(listed, user) {
		unused[one.At] = true
	}
	return slices.DeleteFunc(slices.Clone(calls), func(call trace.Call) bool { return unused[call.At] })
}

// functionAt returns the name of the last function that starts by a line, or "" if that is a constructor or there is none.
func functionAt(code *signal.Code, line int) string {
	if code == nil {
		return ""
	}
	var last signal.Scope
	for _, scope := range code.Scopes {
		if scope.Name != 0 && int(scope.Line) <= line && scope.Line >= last.Line {
			last = scope
		}
	}
	if last.Kind != signal.ScopeFunction {
		return ""
	}
	return code.Strings[last.Name]
}
