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
	before, after map[string][]graph.Export
	changes       []Change
	byName        map[string][]Change
}

// CompareExports takes the exports of each side.
func CompareExports(before, after []graph.Export) *Exports {
	x := &Exports{before: byExportName(before), after: byExportName(after), byName: map[string][]Change{}}
	added := map[string]string{}
	for _, export := range after {
		if x.before[export.Name] == nil {
			added[export.Evidence] = export.Name
		}
	}
	for i, old := range before {
		if i > 0 && before[i-1].Name == old.Name || x.removedAbove(old.Name) != "" {
			continue
		}
		for _, change := range x.compare(old, added[old.Evidence]) {
			change.Field, change.Was = old.Name, old.Evidence
			x.changes, x.byName[old.Name] = append(x.changes, change), append(x.byName[old.Name], change)
		}
	}
	return x
}

func byExportName(exports []graph.Export) map[string][]graph.Export {
	named := make(map[string][]graph.Export, len(exports))
	for _, export := range exports {
		named[export.Name] = append(named[export.Name], export)
	}
	return named
}

// removedAbove returns the outermost removed export of which name is a member.
func (x *Exports) removedAbove(name string) string {
	for i := range len(name) {
		if name[i] == '.' && x.before[name[:i]] != nil && x.after[name[:i]] == nil {
			return name[:i]
		}
	}
	return ""
}

func (x *Exports) compare(old graph.Export, successor string) (changes []Change) {
	now := x.after[old.Name]
	if now == nil {
		return []Change{{Rule: ExportRemoved, RenamedTo: successor}}
	}
	if old.Value != "" && now[0].Value != "" && old.Value != now[0].Value {
		detail := fmt.Sprintf("was %s, and is now %s", old.Value, now[0].Value)
		changes = append(changes, Change{Rule: ConstantChanged, Detail: detail, Now: now[0].Evidence})
	}
	for _, overload := range x.before[old.Name] {
		for arguments := range usualCalls(overload) {
			rule, detail := refusal(now, arguments)
			if rule != "" && !slices.ContainsFunc(changes, func(c Change) bool { return c.Rule == rule }) {
				changes = append(changes, Change{Rule: rule, Detail: detail, Now: now[0].Evidence})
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
	if export.Open {
		return slices.Values([]graph.Arguments(nil))
	}
	return slices.Values([]graph.Arguments{least, most, named})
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
	if export.Open {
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
		name := use.Export
		if above := x.removedAbove(name); above != "" {
			name = above
		}
		for _, change := range x.byName[name] {
			effect := x.effect(change, use, called[name])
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
	refusedBefore, _ := refusal(x.before[change.Field], *use.Arguments)
	refused, _ := refusal(x.after[change.Field], *use.Arguments)
	listed := slices.ContainsFunc(x.byName[change.Field], func(c Change) bool { return c.Rule == refused })
	if refusedBefore != "" { // The user is on another version.
		return when(refused == change.Rule, MayBreak)
	}
	return when(refused == change.Rule || refused != "" && !listed, Breaks)
}
