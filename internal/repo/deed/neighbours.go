package deed

import (
	"maps"
	"slices"
	"strings"

	"estate/internal/base/own"
	"estate/internal/base/yamledit"
)

// Neighbours are what one map tells a deed.
type Neighbours struct {
	// Related are callers and callees.
	Related []string
	// Callers has an entry for each kind of connection.
	Callers []Caller
}

// SetNeighbours brings related_repos and consumed_by from what the last map told the deed to what this one does.
// People write in both lists too, so only what the last map had is taken out, and never an entry with a comment or a key of theirs.
func SetNeighbours(data []byte, last, now Neighbours) ([]byte, error) {
	if _, err := Parse(data); err != nil {
		return nil, err
	}
	data, err := yamledit.EditList(data, "related_repos", func(items []yamledit.Value) []yamledit.Value {
		return withRelated(items, last.Related, now.Related)
	})
	if err != nil {
		return nil, err
	}
	return yamledit.EditList(data, "consumed_by", func(items []yamledit.Value) []yamledit.Value {
		return withCallers(items, byService(last.Callers), byService(now.Callers))
	})
}

func withRelated(items []yamledit.Value, last, now []string) []yamledit.Value {
	had, has, listed := setOf(last), setOf(now), map[string]bool{}
	items = own.Others(items, func(item yamledit.Value) bool { return had[item.Scalar()] && !has[item.Scalar()] && item.HoldsOnly() })
	for _, item := range items {
		listed[item.Scalar()] = true
	}
	var added []yamledit.Value
	for _, name := range slices.Sorted(maps.Keys(has)) {
		if !listed[name] {
			added = append(added, yamledit.Text(name))
		}
	}
	return interleaved(items, added, yamledit.Value.Scalar)
}

// calling is how one service calls.
type calling struct {
	vias   []string
	client bool
}

func byService(callers []Caller) map[string]calling {
	all := map[string]calling{}
	for _, c := range callers {
		vias := append(all[c.Service].vias, viasIn(c.Via)...)
		slices.Sort(vias)
		all[c.Service] = calling{slices.Compact(vias), c.Client}
	}
	return all
}

func withCallers(items []yamledit.Value, last, now map[string]calling) []yamledit.Value {
	listed := map[string][]string{}
	for _, item := range items {
		listed[serviceOf(item)] = append(listed[serviceOf(item)], viasIn(item.Field("via"))...)
	}
	var kept, added []yamledit.Value
	for _, item := range items {
		name := serviceOf(item)
		had, has := last[name], now[name]
		missing := slices.DeleteFunc(slices.Clone(has.vias), func(via string) bool { return slices.Contains(listed[name], via) })
		listed[name] = append(listed[name], missing...)
		if item, stays := updatedCaller(item, had, has, missing); stays {
			kept = append(kept, item)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(now)) {
		if _, known := listed[name]; !known {
			added = append(added, callerEntry(name, now[name]))
		}
	}
	return interleaved(kept, added, serviceOf)
}

func updatedCaller(item yamledit.Value, had, has calling, missing []string) (updated yamledit.Value, stays bool) {
	if item.Scalar() != "" && item.HoldsOnly() && len(missing) > 0 {
		return callerEntry(item.Scalar(), has), true
	}
	written := viasIn(item.Field("via"))
	vias := own.Others(written, func(via string) bool { return slices.Contains(had.vias, via) && !slices.Contains(has.vias, via) })
	switch vias = interleaved(vias, missing, strings.ToLower); {
	case slices.Equal(vias, written):
	case len(vias) == 0:
		return item, !item.HoldsOnly("service", "via", "client")
	default:
		item = item.With("via", yamledit.Text(strings.Join(vias, ", ")))
	}
	if marked := strings.EqualFold(item.Field("client"), "true"); marked != has.client && (has.client || had.client && len(has.vias) > 0) {
		item = item.With("client", yamledit.Bool(has.client))
	}
	return item, true
}

func callerEntry(service string, how calling) yamledit.Value {
	entry := yamledit.Map(textField("service", service), textField("via", strings.Join(how.vias, ", ")))
	if how.client {
		return entry.With("client", yamledit.Bool(true))
	}
	return entry
}

func serviceOf(item yamledit.Value) string { return item.Scalar() + item.Field("service") }

func viasIn(text string) (vias []string) {
	for via := range strings.SplitSeq(text, ",") {
		if via = strings.TrimSpace(via); via != "" {
			vias = append(vias, via)
		}
	}
	return vias
}

// interleaved adds sorted entries to a list whose order stays, and that stays sorted if it was.
func interleaved[T any](list, sorted []T, key func(T) string) []T {
	var all []T
	for _, entry := range list {
		for len(sorted) > 0 && key(sorted[0]) < key(entry) {
			all, sorted = append(all, sorted[0]), sorted[1:]
		}
		all = append(all, entry)
	}
	return append(all, sorted...)
}

func setOf(names []string) map[string]bool {
	set := make(map[string]bool, len(names))
	for _, name := range names {
		set[name] = true
	}
	return set
}
