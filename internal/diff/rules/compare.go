package rules

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"estate/ladder/graph"
)

// Comparer compares the shapes of one service, before and after. Each pair of types is compared once, however often it is used.
type Comparer struct {
	direction     Direction
	before, after graph.Types
	rows          map[action]*Row
	objects       map[[2]*graph.Shape]*object
}

// NewComparer takes the types that the shapes of each side refer to. If rules are given, it goes by those alone.
func NewComparer(direction Direction, before, after graph.Types, only ...Rule) *Comparer {
	c := &Comparer{direction, before, after, map[action]*Row{}, map[[2]*graph.Shape]*object{}}
	for _, row := range Table() {
		if row.direction == direction && (only == nil || slices.Contains(only, row.Rule)) {
			c.rows[row.action] = &row
		}
	}
	return c
}

// object is the fields of the old side, each with what became of it, and those that are newly required.
type object struct {
	members []*member
	// byName has each member under its name and its loose name.
	byName   map[string]*member
	byNumber map[int]*member
	holders  []*object
	// edited says that some edit lies in it or below it.
	edited bool
	// open says that the old side may have more.
	open bool
}

type member struct {
	name  string
	edits []*edit
	holds *object
}

// edit is a change to one field, wherever its type is used.
type edit struct {
	row *Row
	// unsure says that the new side was not read well enough to tell.
	unsure                          bool
	detail, renamedTo, wasAt, nowAt string
	was, now                        form
	number                          int
	// gone are the values that were lost, or nil if any was allowed before. left are those that remain.
	gone, left []graph.Value
}

// Compare returns what is incompatible between two shapes, or nil.
func (c *Comparer) Compare(before, after *graph.Shape) *Delta {
	if before == nil && (after == nil || c.direction == Received) {
		return nil
	}
	root, top := &member{}, &object{}
	c.compareValues(top, root, &graph.Field{Shape: *cmp.Or(before, &graph.Shape{Open: true})},
		&graph.Field{Shape: *cmp.Or(after, &graph.Shape{Open: true})})
	if !top.edited {
		return nil
	}
	return newDelta(root)
}

func (o *object) markEdited() {
	if !o.edited {
		o.edited = true
		for _, holder := range o.holders {
			holder.markEdited()
		}
	}
}

func (c *Comparer) note(in *object, m *member, what action, e edit) {
	if e.row = c.rows[what]; e.row != nil {
		m.edits = append(m.edits, &e)
		in.markEdited()
	}
}

// compareValues compares what a field holds on the two sides.
func (c *Comparer) compareValues(in *object, m *member, old, now *graph.Field) {
	e := edit{wasAt: old.Evidence, nowAt: now.Evidence, was: formOf(c.before, &old.Shape), now: formOf(c.after, &now.Shape)}
	if c.direction == Received && !e.was.holds(e.now) || c.direction == Sent && !e.now.holds(e.was) {
		e.detail = fmt.Sprintf("was %s, and is now %s", e.was, e.now)
		c.note(in, m, retyped, e)
		return
	}
	before, _ := c.before.Element(&old.Shape)
	after, named := c.after.Element(&now.Shape)
	c.compareEnums(in, m, e, before, after)
	if len(before.Fields)+len(after.Fields) == 0 && before.Items == nil {
		return
	}
	m.holds = c.objectOf(before, after, c.direction == Sent && named != nil && named.AnyCase)
	if m.holds.holders = append(m.holds.holders, in); m.holds.edited {
		in.markEdited()
	}
}

func (c *Comparer) compareEnums(in *object, m *member, e edit, before, after *graph.Shape) {
	if len(after.Values) == 0 {
		return
	}
	key := func(v graph.Value) graph.Value { return graph.Value{Text: v.Text} }
	if slices.ContainsFunc(before.Values, func(v graph.Value) bool { return v.Number != 0 }) {
		key = func(v graph.Value) graph.Value { return graph.Value{Number: v.Number} }
	}
	left := map[graph.Value]bool{}
	for _, value := range after.Values {
		left[key(value)] = true
	}
	var texts []string
	for _, value := range before.Values {
		if !left[key(value)] {
			e.gone, texts = append(e.gone, value), append(texts, value.Text)
		}
	}
	switch e.left, e.unsure = after.Values, after.Open; {
	case len(e.gone) > 0:
		e.detail, e.wasAt = "no longer "+strings.Join(texts, " or "), cmp.Or(e.gone[0].Evidence, e.wasAt)
		c.note(in, m, valueGone, e)
	case len(before.Values) == 0 && before.Kind == graph.KindString && c.direction == Sent && !after.Open:
		e.detail = "now takes only some values"
		c.note(in, m, valueGone, e)
	}
}

func (c *Comparer) objectOf(before, after *graph.Shape, anyCase bool) *object {
	if known := c.objects[[2]*graph.Shape{before, after}]; known != nil {
		return known
	}
	o := &object{byName: map[string]*member{}, byNumber: map[int]*member{}, open: before.Open}
	c.objects[[2]*graph.Shape{before, after}] = o
	if before.Kind == graph.KindMap && after.Kind == graph.KindMap {
		if before.Items != nil && after.Items != nil {
			c.compareValues(o, o.add(graph.AnyKey, 0), &graph.Field{Shape: *before.Items}, &graph.Field{Shape: *after.Items})
		}
		return o
	}
	matches, added := matchFields(before.Fields, after.Fields, anyCase)
	renames := guessRenames(before.Fields, matches, added)
	// What is missing from a side that was read less well than the other may only be out of sight.
	kept := len(after.Fields) - len(added) + len(renames)
	blurred := after.Kind == graph.KindMap || (after.Open || after.Kind == "") && (!before.Open || 2*kept < len(before.Fields))
	for i := range before.Fields {
		old := &before.Fields[i]
		m := o.add(old.Name, old.Number)
		if now := matches[i]; now != nil {
			c.compareFields(o, m, old, now)
		} else if now := renames[i]; now != nil {
			c.note(o, m, removed, edit{wasAt: old.Evidence, nowAt: now.Evidence, renamedTo: now.Name})
		} else {
			c.note(o, m, removed, edit{wasAt: old.Evidence, unsure: blurred})
		}
	}
	stoodFor := map[*graph.Field]bool{}
	for i, now := range renames {
		stoodFor[now] = before.Fields[i].Required
	}
	for _, now := range added {
		if now.Required && !stoodFor[now] {
			unread := len(before.Fields) == 0 && (before.Open || before.Kind != graph.KindObject)
			c.note(o, o.add(now.Name, 0), madeRequired, edit{nowAt: now.Evidence, unsure: unread})
		}
	}
	return o
}

func (o *object) add(name string, number int) *member {
	m := &member{name: name}
	o.members, o.byName[name] = append(o.members, m), m
	if o.byName[loose(name)] == nil {
		o.byName[loose(name)] = m
	}
	if number != 0 {
		o.byNumber[number] = m
	}
	return m
}

// loose is the same for a name in every style of writing, and equals no name.
func loose(name string) string {
	return "\x00" + graph.Loose(name)
}

func (c *Comparer) compareFields(in *object, m *member, old, now *graph.Field) {
	e := edit{wasAt: old.Evidence, nowAt: now.Evidence, number: now.Number}
	switch {
	case old.Number != 0 && now.Number != 0 && old.Number != now.Number:
		e.detail = fmt.Sprintf("was number %d, and is now %d", old.Number, now.Number)
		c.note(in, m, renumbered, e)
		return
	case now.Required && !old.Required:
		c.note(in, m, madeRequired, e)
	case old.Required && !now.Required:
		c.note(in, m, madeOptional, e)
	}
	c.compareValues(in, m, old, now)
}

// matchFields finds each old field among the new ones: by its name, or else by its number.
func matchFields(before, after []graph.Field, anyCase bool) (matches, added []*graph.Field) {
	key := func(name string) string { return name }
	if anyCase {
		key = strings.ToLower
	}
	byName, byNumber, taken := map[string]*graph.Field{}, map[int]*graph.Field{}, map[*graph.Field]bool{}
	for i := range after {
		byName[key(after[i].Name)], byNumber[after[i].Number] = &after[i], &after[i]
	}
	delete(byNumber, 0)
	matches = make([]*graph.Field, len(before))
	for i := range before {
		matches[i] = cmp.Or(byName[key(before[i].Name)], byNumber[before[i].Number])
		taken[matches[i]] = true
	}
	for i := range after {
		if !taken[&after[i]] {
			added = append(added, &after[i])
		}
	}
	return matches, added
}

// guessRenames pairs lost fields, by index, with added ones: those of the same loose name, or else the only two on one line.
func guessRenames(before []graph.Field, matches, added []*graph.Field) map[int]*graph.Field {
	renames := map[int]*graph.Field{}
	for _, key := range []func(*graph.Field) string{
		func(f *graph.Field) string { return f.Evidence },
		func(f *graph.Field) string { return loose(f.Name) },
	} {
		lost, gained := map[string][]int{}, map[string][]*graph.Field{}
		for i := range before {
			if matches[i] == nil {
				lost[key(&before[i])] = append(lost[key(&before[i])], i)
			}
		}
		for _, field := range added {
			gained[key(field)] = append(gained[key(field)], field)
		}
		for shared, at := range lost {
			if len(at) == 1 && len(gained[shared]) == 1 {
				renames[at[0]] = gained[shared][0]
			}
		}
	}
	return renames
}
