package report

import (
	"cmp"
	"slices"
	"strings"

	"estate/internal/diff/rules"
)

// group is one changed line as people read of it: a field of a type is one change, however many endpoints return the type.
type group struct {
	Finding
	// others counts the further endpoints and topics.
	others int
}

// groups lists the worst first.
func groups(lists ...[]Finding) []*group {
	type key struct {
		kind                        Kind
		rule                        rules.Rule
		service, was, now, leaf, of string
	}
	findings := slices.Concat(lists...)
	slices.SortStableFunc(findings, func(a, b Finding) int { return b.weight() - a.weight() })
	var all []*group
	known := map[key]*group{}
	for _, f := range findings {
		k := key{f.Kind, f.Rule, f.Service, f.Was, f.Now, f.Field[strings.LastIndexByte(f.Field, '.')+1:], f.Why}
		if f.Field == "" || f.Kind == KindLibrary || f.Kind == KindTable {
			k.of += f.Name()
		}
		if g := known[k]; g != nil {
			g.others, g.Consumers, g.Maybe = g.others+1, append(g.Consumers, f.Consumers...), append(g.Maybe, f.Maybe...)
		} else {
			f.Consumers, f.Maybe = slices.Clip(f.Consumers), slices.Clip(f.Maybe)
			known[k] = &group{Finding: f}
			all = append(all, known[k])
		}
	}
	for _, g := range all {
		if g.others > 0 {
			g.Consumers, g.Maybe = MergeUsers(g.Consumers, g.Maybe)
		}
	}
	return all
}

func (f *Finding) weight() int { return slices.Index([]Verdict{Safe, Unknown, Breaks}, f.Verdict()) }

// MergeUsers sorts users and makes one of each service and kind of connection. A consumer is no maybe.
func MergeUsers(consumers, maybe []User) (sure, unsure []User) {
	sure = merged(consumers)
	return sure, slices.DeleteFunc(merged(maybe), func(u User) bool {
		_, found := slices.BinarySearchFunc(sure, u.Service, func(known User, name string) int { return cmp.Compare(known.Service, name) })
		return found
	})
}

func merged(users []User) []User {
	all := []User{}
	order := func(a, b User) int { return cmp.Or(cmp.Compare(a.Service, b.Service), cmp.Compare(a.Via, b.Via)) }
	for _, u := range slices.SortedStableFunc(slices.Values(users), order) {
		if len(all) == 0 || order(all[len(all)-1], u) != 0 {
			u.Evidence, u.Through = slices.Clone(u.Evidence), slices.Clone(u.Through)
			all = append(all, u)
			continue
		}
		known := &all[len(all)-1]
		known.Evidence, known.Fits = append(known.Evidence, u.Evidence...), known.Fits || u.Fits
		if u.Rung.Confidence() > known.Rung.Confidence() {
			known.Rung = u.Rung
		}
		for _, gateway := range u.Through {
			if !slices.Contains(known.Through, gateway) {
				known.Through = append(known.Through, gateway)
			}
		}
	}
	for i := range all {
		slices.Sort(all[i].Evidence)
		all[i].Evidence = slices.Compact(all[i].Evidence)
	}
	return all
}
