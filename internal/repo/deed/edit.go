package deed

import (
	"bytes"
	"slices"
	"strings"

	"estate/internal/base/own"
	"estate/internal/base/yamledit"
)

// Each edit takes a deed's bytes and returns them changed, with comments, order,
// unknown keys, line endings and encoding kept. A deed that does not parse is not edited.

// SetNeighbours records what the map knows: related_repos (callers and callees) and consumed_by.
// Both are sorted, and the entries of one caller are merged. An empty list adds no key.
func SetNeighbours(data []byte, related []string, callers []Caller) ([]byte, error) {
	d, err := Parse(data)
	if err != nil {
		return nil, err
	}
	if related = slices.Compact(slices.Sorted(slices.Values(related))); !slices.Equal(related, d.RelatedRepos) {
		if data, err = yamledit.Set(data, "related_repos", yamledit.Texts(related)); err != nil {
			return nil, err
		}
	}
	if callers = merged(callers); slices.Equal(callers, d.ConsumedBy) {
		return data, nil
	}
	return yamledit.Set(data, "consumed_by", callersValue(callers))
}

func merged(callers []Caller) []Caller {
	var list []Caller
	for _, c := range slices.Compact(slices.SortedFunc(slices.Values(callers), func(a, b Caller) int {
		return strings.Compare(a.Service+"\x00"+a.Via, b.Service+"\x00"+b.Via)
	})) {
		if last := len(list) - 1; last >= 0 && list[last].Service == c.Service {
			list[last].Via += ", " + c.Via
		} else {
			list = append(list, c)
		}
	}
	return list
}

func callersValue(callers []Caller) yamledit.Value {
	items := make([]yamledit.Value, len(callers))
	for i, c := range callers {
		entry := []yamledit.Field{textField("service", c.Service), textField("via", c.Via)}
		if c.Client {
			entry = append(entry, yamledit.Field{Key: "client", Value: yamledit.Bool(true)})
		}
		items[i] = yamledit.Map(entry...)
	}
	return yamledit.List(items...)
}

// AddConsumes declares a dependency, unless the same entry stands there already.
func AddConsumes(data []byte, dep Dependency) ([]byte, error) {
	if _, err := Parse(data); err != nil {
		return nil, err
	}
	entry := yamledit.Map(textField("service", dep.Service), textField("via", dep.Via), textField("evidence", dep.Evidence))
	return yamledit.Append(data, "consumes", entry)
}

// AddNotes puts Markdown at the end of notes.
func AddNotes(data []byte, markdown string) ([]byte, error) {
	d, err := Parse(data)
	if err != nil {
		return nil, err
	}
	// The Python implementation refuses a line that is indented with a tab, even within text.
	var notes strings.Builder
	for line := range strings.Lines(strings.TrimSpace(d.Notes+"\n\n"+markdown) + "\n") {
		indent := len(line) - len(strings.TrimLeft(line, " \t"))
		notes.WriteString(strings.ReplaceAll(line[:indent], "\t", "    ") + line[indent:])
	}
	if data, err = yamledit.Set(data, "notes", yamledit.Text(notes.String())); err != nil {
		return nil, err
	}
	_, err = Parse(data)
	return data, err
}

func textField(key, text string) yamledit.Field {
	return yamledit.Field{Key: key, Value: yamledit.Text(text)}
}

// Save replaces the deed in root, if it still holds old.
func Save(root string, old, data []byte) error {
	if old != nil && bytes.Equal(old, data) {
		return nil
	}
	_, err := own.File{Root: root, Path: File(root), Proof: own.Edited(old)}.Write(data)
	return err
}
