package rules

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"estate/ladder/graph"
)

// Exports is what is incompatible between two versions of a library.
type Exports struct {
	before, after graph.ExportIndex
	changes       []Change
	// added gives the new name on each line, moved the new types by their last names, and heirs the new types that have each member.
	added        map[string]string
	moved, heirs map[string][]string
	members      map[string][]string
	known        map[string][]Change
}

// CompareExports takes the exports of each side.
func CompareExports(before, after []graph.Export) *Exports {
	x := &Exports{
		before: graph.IndexExports(before), after: graph.IndexExports(after), known: map[string][]Change{},
		added: map[string]string{}, moved: map[string][]string{}, heirs: map[string][]string{}, members: map[string][]string{},
	}
	for i, export := range after {
		if x.before.Listed(export.Name) != nil && export.Reach == "" && x.before.Listed(export.Name)[0].Kind != graph.ExportAlias ||
			export.Kind == graph.ExportAlias || export.Kind == graph.ExportModule || i > 0 && after[i-1].Name == export.Name {
			continue
		}
		if x.added[export.Evidence] = export.Name; export.Kind == graph.ExportType {
			x.moved[lastName(export.Name)] = append(x.moved[lastName(export.Name)], export.Name)
		}
		x.heirs[lastName(export.Name)] = append(x.heirs[lastName(export.Name)], graph.OwnerOf(export.Name))
	}
	for _, old := range before {
		x.members[graph.OwnerOf(old.Name)] = append(x.members[graph.OwnerOf(old.Name)], lastName(old.Name))
	}
	for i, old := range before {
		owner := x.before.Listed(graph.OwnerOf(old.Name))
		isMeant := old.Reach == "" && old.Kind != graph.ExportAlias && (owner == nil || owner[0].Reach == "") ||
			old.Reach == "" && x.after.Listed(old.Name) == nil && old.Kind == graph.ExportAlias
		if isMeant && (i == 0 || before[i-1].Name != old.Name) && x.removedAbove(old.Name) == "" {
			x.changes = append(x.changes, x.changesOf(old.Name)...)
		}
	}
	return x
}

func lastName(name string) string { return name[strings.LastIndexByte(name, '.')+1:] }

// removedAbove returns the outermost removed export of which name is a member.
func (x *Exports) removedAbove(name string) string {
	for i := range len(name) {
		if name[i] == '.' && x.before.Find(name[:i]) != nil && x.after.Find(name[:i]) == nil {
			return name[:i]
		}
	}
	return ""
}

// successor returns the name of a type that has moved or been renamed: the new one of its last name, or else with most of its members.
func (x *Exports) successor(typ string) (best string) {
	if moved := x.moved[lastName(typ)]; len(moved) == 1 {
		return moved[0]
	}
	const mostHeirs = 50
	shared := map[string]int{}
	for _, member := range x.members[typ] {
		for _, heir := range x.heirs[member][:min(len(x.heirs[member]), mostHeirs)] {
			if shared[heir]++; 2*shared[heir] > len(x.members[typ]) && shared[heir] > shared[best] {
				best = heir
			}
		}
	}
	return best
}

// now returns what a name leads to after the change. Who reaches a member through an object does not mind what its type is called.
func (x *Exports) now(name string) []graph.Export {
	found, owner := x.after.Find(name), graph.OwnerOf(name)
	if was := x.before.Find(owner); found == nil && was != nil && was[0].Kind == graph.ExportType && x.after.Find(owner) == nil {
		if heir := x.successor(was[0].Name); heir != "" {
			return x.after.Find(heir + name[len(owner):])
		}
	}
	return found
}

// changesOf says what becomes of a name. Each change is that of the declaration behind it, unless only this way to it is gone.
func (x *Exports) changesOf(name string) []Change {
	changes, known := x.known[name]
	if known {
		return changes
	}
	old, now := x.before.Find(name), x.now(name)
	switch listed := x.after.Listed(name); {
	case old == nil:
		// The user is on another version.
	case now == nil, listed != nil && isWithdrawn(x.before.Listed(name), listed[0]), now[0].Of != "" && old[0].Of == "":
		changes = []Change{x.removal(name, old[0])}
	case now[0].Kind != graph.ExportAlias:
		changes = compareExport(old, now)
	}
	x.known[name] = changes
	return changes
}

// isWithdrawn says that a name is still there, but no longer for users: a type is private, or a module has lost what it stood for.
func isWithdrawn(old []graph.Export, now graph.Export) bool {
	return old != nil && (now.Reach == graph.ReachUnnamed && old[0].Reach != graph.ReachUnnamed ||
		now.Kind == graph.ExportModule && old[0].Kind != graph.ExportModule && old[0].Kind != graph.ExportAlias)
}

func (x *Exports) removal(name string, declared graph.Export) Change {
	if x.after.Find(declared.Name) == nil {
		name = declared.Name
	}
	if above := x.removedAbove(name); above != "" && (x.before.Find(above)[0].Kind != graph.ExportType || x.successor(above) == "") {
		name = above
	}
	was := slices.Concat(x.before.Listed(name), x.before.Find(name))[0]
	change := Change{Rule: ExportRemoved, Field: name, Was: was.Evidence}
	if next := x.added[was.Evidence]; next != name && was.Kind != graph.ExportModule {
		change.RenamedTo = next
	}
	return change
}

func compareExport(old, now []graph.Export) (changes []Change) {
	add := func(rule Rule, detail string) {
		if !slices.ContainsFunc(changes, func(c Change) bool { return c.Rule == rule }) {
			changes = append(changes, Change{Rule: rule, Field: old[0].Name, Detail: detail, Was: old[0].Evidence, Now: now[0].Evidence})
		}
	}
	if old[0].Value != "" && now[0].Value != "" && old[0].Value != now[0].Value {
		add(ConstantChanged, fmt.Sprintf("was %s, and is now %s", old[0].Value, now[0].Value))
	}
	for _, overload := range old {
		for arguments := range usualCalls(overload) {
			if rule, detail := refusal(now, arguments); rule != "" {
				add(rule, detail)
			}
		}
	}
	return changes
}

// usualCalls gives the calls that show whether another signature takes all that this one does.
func usualCalls(export graph.Export) iter.Seq[graph.Arguments] {
	var least, most, named graph.Arguments
	for _, p := range export.Parameters {
		switch {
		case p.Rest && p.ByName:
		case p.Rest:
			most.ByPosition++
		case p.ByName:
			most.ByName, named.ByName = append(most.ByName, p.Name), append(named.ByName, p.Name)
			if p.Required {
				least.ByName = append(least.ByName, p.Name)
			}
		default:
			most.ByPosition, named.ByName = most.ByPosition+1, append(named.ByName, p.Name)
			if p.Required {
				least.ByPosition = most.ByPosition
			}
		}
	}
	if !isCallable(export) {
		return slices.Values([]graph.Arguments(nil))
	}
	return slices.Values([]graph.Arguments{least, most, named})
}

// isCallable says whether all the arguments that an export takes are known.
func isCallable(export graph.Export) bool {
	return !export.Open && (export.Kind == graph.ExportFunction || export.Kind == graph.ExportType)
}

// refusal says why no overload takes the arguments. The rule is empty if one does.
func refusal(overloads []graph.Export, arguments graph.Arguments) (rule Rule, detail string) {
	for _, export := range overloads {
		if rule, detail = misfit(export, arguments); rule == "" {
			break
		}
	}
	return rule, detail
}

func misfit(export graph.Export, arguments graph.Arguments) (Rule, string) {
	if !isCallable(export) {
		return "", ""
	}
	positions, names, missing := arguments.ByPosition, slices.Clone(arguments.ByName), ""
	for _, p := range export.Parameters {
		switch at := slices.Index(names, p.Name); {
		case p.Rest && p.ByName:
			names = nil
		case p.Rest:
			positions = 0
		case positions > 0 && !p.ByName:
			positions--
		case at >= 0:
			names = slices.Delete(names, at, at+1)
		case p.Required && missing == "":
			missing = p.Name
		}
	}
	switch {
	case len(names) > 0:
		return ParameterRemoved, "no longer takes " + strings.Join(names, " or ")
	case positions > 0:
		return ParameterRemoved, "takes fewer arguments"
	case missing != "":
		return ParameterRequired, "now needs " + missing
	}
	return "", ""
}

// Changes lists them all, whoever uses them. The members of a removed type are not listed apart.
func (x *Exports) Changes() []Change { return x.changes }

// Using judges the uses of one user.
func (x *Exports) Using(uses []graph.ExportUse) (hits []Hit) {
	called := map[string]bool{}
	for _, use := range uses {
		called[use.Export] = called[use.Export] || use.Arguments != nil
	}
	for _, use := range uses {
		for _, change := range x.changesOf(use.Export) {
			effect := x.effect(change, use, called[use.Export])
			if use.Maybe {
				effect = min(effect, MayBreak)
			}
			if effect != Spares {
				hits = append(hits, Hit{change, effect, use.Evidence})
			}
		}
	}
	return hits
}

// effect takes a use with no arguments for the import of what the user is seen to call, if it is.
func (x *Exports) effect(change Change, use graph.ExportUse, called bool) Effect {
	switch {
	case change.Rule == ExportRemoved:
		return Breaks
	case change.Rule == ConstantChanged:
		return MayBreak
	case use.Arguments == nil:
		return when(!called, MayBreak)
	}
	refusedBefore, _ := refusal(x.before.Find(use.Export), *use.Arguments)
	refused, _ := refusal(x.now(use.Export), *use.Arguments)
	listed := slices.ContainsFunc(x.changesOf(use.Export), func(c Change) bool { return c.Rule == refused })
	if refusedBefore != "" { // The user is on another version.
		return when(refused == change.Rule, MayBreak)
	}
	return when(refused == change.Rule || refused != "" && !listed, Breaks)
}
