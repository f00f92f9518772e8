package survey

import (
	"slices"
	"strings"
	"sync"

	"estate/ladder/internal/code/trace"
	"estate/ladder/internal/place/layout"
	"estate/ladder/internal/words"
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
	code       map[string]*signal.Code
	// byUsers holds all that the services' own code names, and byLibraries all that the shared files do.
	byUsers, byLibraries map[signal.Mention]bool
}

func newLending(units []layout.Unit) lending {
	l := lending{borrowers: map[string]int{}}
	var shared []signal.File
	for _, unit := range units {
		for _, file := range unit.Borrowed {
			if l.borrowers[file.Path]++; l.borrowers[file.Path] == 2 {
				shared = append(shared, file)
			}
		}
	}
	if len(shared) == 0 {
		return l
	}
	l.named, l.namedByAny, l.mentions = map[string]map[string]bool{}, map[string]bool{}, map[string]signal.Mentions{}
	l.offered, l.code, l.byUsers, l.byLibraries = map[string]trace.LibraryFile{}, map[string]*signal.Code{}, map[signal.Mention]bool{}, map[signal.Mention]bool{}
	for _, file := range shared {
		l.code[file.Path] = file.Code
	}
	offering := map[signal.Mention][]string{}
	for _, file := range trace.LibraryFiles(shared) {
		l.offered[file.Path] = file
		for name := range file.Mentions.All() {
			l.byLibraries[name] = true
		}
		for _, names := range [...]signal.Mentions{file.Offers, file.Bases} {
			for name := range names.All() {
				offering[name] = append(offering[name], file.Path)
			}
		}
	}
	for _, unit := range units {
		if !slices.ContainsFunc(unit.Borrowed, l.isShared) {
			continue
		}
		// A library with one user was written for it, and counts as its own code.
		l.mentions[unit.Dir], l.named[unit.Dir] = trace.MentionsIn(slices.DeleteFunc(slices.Concat(unit.Own, unit.Borrowed), l.isShared)), map[string]bool{}
		for name := range l.mentions[unit.Dir].All() {
			l.byUsers[name] = true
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
	own := slices.Collect(l.mentions[unit.Dir].All())
	f.Calls = slices.DeleteFunc(f.Calls, func(c trace.Call) bool { return l.isOthersFunction(c.At, own, false) })
	f.RPCCalls = slices.DeleteFunc(f.RPCCalls, func(c trace.RPCCall) bool { return l.isOthersFunction(c.At, own, false) })
	// Both ends of a topic often lie in one file behind a facade, and only their callers tell who is which.
	f.Messages = slices.DeleteFunc(f.Messages, func(m trace.Message) bool { return l.isOthersFunction(m.At, own, true) })
	unreached := sync.OnceValue(func() map[string]bool { return trace.UnreachedBy(l.mentions[unit.Dir], library) })
	f.Stores = slices.DeleteFunc(f.Stores, func(s trace.Store) bool {
		hasAddress := s.Resource != "" || slices.ContainsFunc(s.Address, func(part signal.Part) bool { return part.Kind != signal.Hole })
		return isOthers(s.At) && (!hasAddress || unreached()[s.At.File])
	})
	return f
}

// isOthersFunction says whether a place is in a shared function that another service names, and this one does not.
// One that the shared files name too counts only if evenIfWrapped is set.
func (l lending) isOthersFunction(at trace.Place, own []signal.Mention, evenIfWrapped bool) bool {
	function := functionAt(l.code[at.File], at.Line)
	if len(function) < signal.ShortestMention || len(words.Split(function)) < 2 {
		return false
	}
	name := signal.MentionOf(strings.ToLower(function))
	_, isOwn := slices.BinarySearch(own, name)
	return !isOwn && l.byUsers[name] && (evenIfWrapped || !l.byLibraries[name])
}

// sharedReads returns the variables that a service reads only in files that others are built from too.
func (l lending) sharedReads(reads []trace.Read) []string {
	var shared []string
	for _, read := range reads {
		isOwn := func(other trace.Read) bool {
			return other.Part.Name == read.Part.Name && l.borrowers[other.At.File] < 2
		}
		if l.borrowers[read.At.File] > 1 && !slices.Contains(shared, read.Part.Name) && !slices.ContainsFunc(reads, isOwn) {
			shared = append(shared, read.Part.Name)
		}
	}
	return shared
}
