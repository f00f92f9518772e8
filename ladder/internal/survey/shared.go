package survey

import (
	"slices"

	"estate/ladder/internal/layout"
	"estate/ladder/internal/trace"
	"estate/stacks/signal"
)

// lending knows which files of a repository several services are built from, and which services name what is in them.
type lending struct {
	borrowers map[string]int
	// named holds, by a service's folder, the shared files that its own code names; namedByAny holds them all.
	named      map[string]map[string]bool
	namedByAny map[string]bool
	mentions   map[string]signal.Mentions
	offered    map[string]trace.LibraryFile
}

func newLending(units []layout.Unit) lending {
	l := lending{map[string]int{}, map[string]map[string]bool{}, map[string]bool{}, map[string]signal.Mentions{}, map[string]trace.LibraryFile{}}
	var shared []signal.File
	for _, unit := range units {
		for _, file := range unit.Borrowed {
			if l.borrowers[file.Path]++; l.borrowers[file.Path] == 2 {
				shared = append(shared, file)
			}
		}
	}
	offering := map[signal.Mention][]string{}
	for _, file := range trace.LibraryFiles(shared) {
		l.offered[file.Path] = file
		for name := range file.Offers.All() {
			offering[name] = append(offering[name], file.Path)
		}
	}
	for _, unit := range units {
		if !slices.ContainsFunc(unit.Borrowed, l.isShared) {
			continue
		}
		// A library with one user was written for it, and counts as its own code.
		l.mentions[unit.Dir], l.named[unit.Dir] = trace.MentionsIn(slices.DeleteFunc(slices.Concat(unit.Own, unit.Borrowed), l.isShared)), map[string]bool{}
		for name := range l.mentions[unit.Dir].All() {
			for _, file := range offering[name] {
				l.named[unit.Dir][file], l.namedByAny[file] = true, true
			}
		}
	}
	return l
}

func (l lending) isShared(file signal.File) bool { return l.borrowers[file.Path] > 1 }

// usedBy leaves a service the findings in shared files that it uses. A file that
// another service has to name in order to use it is not one that a framework runs unasked.
func (l lending) usedBy(unit layout.Unit, f trace.Findings) trace.Findings {
	named, borrows := l.named[unit.Dir]
	if !borrows {
		return f
	}
	var library []trace.LibraryFile
	namesAny := false
	for _, file := range unit.Borrowed {
		if offered, ok := l.offered[file.Path]; ok {
			library, namesAny = append(library, offered), namesAny || named[file.Path]
		}
	}
	f = f.UsedBy(l.mentions[unit.Dir], library)
	isOthers := func(at trace.Place) bool { return l.namedByAny[at.File] && !named[at.File] }
	if !namesAny {
		f.Calls = slices.DeleteFunc(f.Calls, func(c trace.Call) bool { return isOthers(c.At) })
		f.RPCCalls = slices.DeleteFunc(f.RPCCalls, func(c trace.RPCCall) bool { return isOthers(c.At) })
	}
	f.Stores = slices.DeleteFunc(f.Stores, func(s trace.Store) bool {
		return isOthers(s.At) && s.Resource == "" && !slices.ContainsFunc(s.Address, func(part signal.Part) bool { return part.Kind != signal.Hole })
	})
	return f
}
