package trace

import (
	"math/bits"
	"path"
	"slices"
	"strings"
	"sync"

	"estate/stacks/signal"
)

// LibraryFile is what a file of a library offers by name, and what it names in turn.
type LibraryFile struct {
	Path             string
	Offers, Mentions signal.Mentions
	// Bases are the types that it inherits from. Whoever names one may be given this file's type.
	Bases signal.Mentions
}

// LibraryFiles describes the source files of a library.
func LibraryFiles(files []signal.File) (library []LibraryFile) {
	for _, f := range files {
		if f.Signals != nil && f.Code != nil {
			library = append(library, LibraryFile{f.Path, offers(f.Path, f.Code), f.Code.Mentions, bases(f.Code)})
		}
	}
	return library
}

// offers leaves out a method whose name is one word, such as "create", which any code may call on anything.
func offers(file string, code *signal.Code) signal.Mentions {
	name := strings.ToLower(path.Base(stem(file)))
	names := []string{name, signal.FoldKey(name)}
	for _, scope := range code.Scopes {
		if name := code.Strings[scope.Name]; scope.IsType() || scope.Parent == 0 || signal.LastWord(name) != name {
			names = append(names, name)
		}
	}
	for _, b := range code.Bindings {
		if b.Scope == 0 && b.On == 0 && !isBorrowed(code, b) {
			names = append(names, code.Strings[b.Name])
		}
	}
	return mentionsOf(names)
}

// isBorrowed says whether a binding is an import, other than one that a folder's entry passes on under a new name.
func isBorrowed(code *signal.Code, b signal.Binding) bool {
	node := code.Nodes[b.Node]
	isImport := node.Op == signal.OpModule || node.Op == signal.OpMember && code.Nodes[node.X].Op == signal.OpModule
	return isImport && (!code.Entry || code.Strings[node.Name] == code.Strings[b.Name])
}

func bases(code *signal.Code) signal.Mentions {
	var names []string
	for _, scope := range code.Scopes {
		for _, base := range code.ArgsOf(scope.Bases) {
			names = append(names, code.Strings[base.Name])
		}
	}
	return mentionsOf(names)
}

func mentionsOf(names []string) signal.Mentions {
	var all []signal.Mention
	for _, name := range names {
		all = append(all, signal.MentionOf(strings.ToLower(name)))
	}
	slices.Sort(all)
	return signal.PackMentions(slices.Compact(all))
}

// MentionsIn returns all that the files name.
func MentionsIn(files []signal.File) signal.Mentions {
	var sets []signal.Mentions
	for _, f := range files {
		if f.Signals != nil && f.Code != nil {
			sets = append(sets, f.Code.Mentions)
		}
	}
	return signal.PackMentions(unite(sets))
}

// unite returns the members of all the sets, in order and each once.
func unite(sets []signal.Mentions) []signal.Mention {
	// A bit for each possible member drops the many repeats, and costs far less than sorting them.
	var present []uint64
	if kept, ok := bitmaps.Get().(*[]uint64); ok {
		present = *kept
	}
	defer bitmaps.Put(&present)
	count := 0
	for _, set := range sets {
		for mention := range set.All() {
			if missing := int(mention/64) + 1 - len(present); missing > 0 {
				present = append(present, make([]uint64, missing)...)
			}
			count += int(^present[mention/64] >> (mention % 64) & 1)
			present[mention/64] |= 1 << (mention % 64)
		}
	}
	all := make([]signal.Mention, 0, count)
	for i := 0; len(all) < count; i++ {
		for ; present[i] != 0; present[i] &= present[i] - 1 {
			all = append(all, signal.Mention(64*i+bits.TrailingZeros64(present[i])))
		}
	}
	return all
}

// bitmaps holds those that unite has left empty.
var bitmaps sync.Pool

// A library that sends from no more files than this has one purpose, so to depend on it is to use it.
const fewestSenders = 1

// UsedBy drops what is sent from the library's files that a user does not reach: neither by
// naming something in them, nor through another that it reaches. What a library's controllers
// serve, and what it subscribes to, stays, since a framework may find that unasked.
func (f Findings) UsedBy(user signal.Mentions, library []LibraryFile) Findings {
	unreached := UnreachedBy(user, library)
	senders := map[string]bool{}
	isUnreached := func(at Place) bool {
		if _, inLibrary := unreached[at.File]; inLibrary {
			senders[at.File] = true
		}
		return unreached[at.File]
	}
	f.Routes = slices.DeleteFunc(slices.Clone(f.Routes), func(r Route) bool {
		_, inLibrary := unreached[r.At.File]
		return inLibrary && r.Unclaimed
	})
	used := f
	used.Calls = slices.DeleteFunc(slices.Clone(f.Calls), func(c Call) bool { return isUnreached(c.At) })
	used.RPCCalls = slices.DeleteFunc(slices.Clone(f.RPCCalls), func(c RPCCall) bool { return isUnreached(c.At) })
	used.Messages = slices.DeleteFunc(slices.Clone(f.Messages), func(m Message) bool { return m.Action == Publish && isUnreached(m.At) })
	used.Operations = slices.DeleteFunc(slices.Clone(f.Operations), func(o Operation) bool { return !o.Served && isUnreached(o.At) })
	used.SDKCalls = slices.DeleteFunc(slices.Clone(f.SDKCalls), func(c SDKCall) bool { return unreached[c.At.File] })
	used.Reads = slices.DeleteFunc(slices.Clone(f.Reads), func(r Read) bool { return unreached[r.At.File] })
	if reachesNone := !slices.ContainsFunc(library, func(file LibraryFile) bool { return !unreached[file.Path] }); reachesNone && len(senders) <= fewestSenders {
		return f
	}
	return used
}

// UnreachedBy says of each of the library's files whether it is out of the user's reach.
func UnreachedBy(user signal.Mentions, library []LibraryFile) map[string]bool {
	unreached := make(map[string]bool, len(library))
	offered, inheriting := map[signal.Mention][]int{}, map[signal.Mention][]int{}
	for i, file := range library {
		unreached[file.Path] = true
		for name := range file.Offers.All() {
			offered[name] = append(offered[name], i)
		}
		for name := range file.Bases.All() {
			inheriting[name] = append(inheriting[name], i)
		}
	}
	queue := []LibraryFile{{Mentions: user}}
	reach := func(files []int) {
		for _, i := range files {
			if file := library[i]; unreached[file.Path] {
				unreached[file.Path], queue = false, append(queue, file)
			}
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		own := slices.Collect(queue[0].Bases.All())
		for name := range queue[0].Mentions.All() {
			reach(offered[name])
			// To inherit from a type is not to use the others that do.
			if !slices.Contains(own, name) {
				reach(inheriting[name])
			}
		}
	}
	return unreached
}
