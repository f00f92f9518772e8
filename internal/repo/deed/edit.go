package deed

import (
	"bytes"
	"strings"

	"estate/internal/base/own"
	"estate/internal/base/yamledit"
)

// Each edit takes a deed's bytes and returns them changed, with comments, order,
// unknown keys, line endings and encoding kept. A deed that does not parse is not edited.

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
