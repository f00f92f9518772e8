package wiring

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"estate/internal/base/regular"
	"estate/stacks/decode"
)

// document is a JSON settings file, edited in place so that its comments, order and layout stay.
type document struct {
	root            hujson.Value
	newline, indent string
	edited          bool
	// read is the file as it was found.
	read []byte
}

// load reads a settings file; one that does not exist is an empty document.
func load(path string) (doc *document, exists bool, err error) {
	data, err := regular.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, true, err
	}
	exists = err == nil
	doc, err = parse(data)
	return doc, exists, err
}

func parse(data []byte) (*document, error) {
	text, err := decode.Text(nil, data)
	if err != nil {
		return nil, err
	}
	if len(bytes.TrimSpace(text)) == 0 {
		text = []byte("{}\n")
	}
	if !bytes.HasSuffix(text, []byte("\n")) {
		text = append(text, '\n')
	}
	doc := &document{newline: "\n", indent: "  ", read: data}
	if doc.root, err = hujson.Parse(text); err != nil {
		return nil, fmt.Errorf("not valid JSON (%s)", strings.TrimPrefix(err.Error(), "hujson: "))
	}
	top, ok := doc.root.Value.(*hujson.Object)
	if !ok {
		return nil, errors.New("not a JSON object")
	}
	if bytes.Contains(text, []byte("\r\n")) {
		doc.newline = "\r\n"
	}
	if len(top.Members) > 0 {
		before := top.Members[0].Name.BeforeExtra
		if last := before[bytes.LastIndexByte(before, '\n')+1:]; len(last) > 1 && len(bytes.TrimSpace(last)) == 0 || string(last) == "\t" {
			doc.indent = string(last)
		}
	}
	return doc, nil
}

// member follows names down from v. Of two members with one name the last counts, as in the assistants' parsers.
func member(v *hujson.Value, names ...string) *hujson.Value {
	for _, name := range names {
		if v == nil {
			return nil
		}
		object, _ := v.Value.(*hujson.Object)
		v = nil
		for i := 0; object != nil && i < len(object.Members); i++ {
			if text(&object.Members[i].Name) == name {
				v = &object.Members[i].Value
			}
		}
	}
	return v
}

func (d *document) get(names ...string) *hujson.Value { return member(&d.root, names...) }

// text gives a string's content, or the spelling of a number or boolean.
func text(v *hujson.Value) string {
	if v != nil {
		if literal, ok := v.Value.(hujson.Literal); ok {
			return literal.String()
		}
	}
	return ""
}

func elements(v *hujson.Value) []hujson.Value {
	if v != nil {
		if array, ok := v.Value.(*hujson.Array); ok {
			return array.Elements
		}
	}
	return nil
}

func texts(v *hujson.Value) []string {
	var all []string
	for _, element := range elements(v) {
		all = append(all, text(&element))
	}
	return all
}

// ensure returns the value at path, which is made from the JSON in initial if there is none.
func (d *document) ensure(initial string, path ...string) (*hujson.Value, error) {
	if len(path) == 0 {
		return &d.root, nil
	}
	parent, err := d.ensure("{}", path[:len(path)-1]...)
	if err != nil {
		return nil, err
	}
	name := path[len(path)-1]
	switch found := member(parent, name); {
	case found == nil:
		object := parent.Value.(*hujson.Object)
		added := hujson.ObjectMember{Name: hujson.Value{Value: hujson.String(name)}, Value: d.format(initial, len(path))}
		added.Name.BeforeExtra, added.Value.BeforeExtra = d.openLine(&object.AfterExtra, len(path)), hujson.Extra(" ")
		object.Members = append(object.Members, added)
	case found.Value.Kind() == 'n':
		found.Value = d.format(initial, len(path)).Value
	case (initial[0] == '{' || initial[0] == '[') && byte(found.Value.Kind()) != initial[0]:
		return nil, fmt.Errorf("%q should look like %c…%c", strings.Join(path, "."), initial[0], initial[len(initial)-1])
	}
	return member(parent, name), nil
}

// push adds the JSON in value to the list at path.
func (d *document) push(value string, path ...string) error {
	list, err := d.ensure("[]", path...)
	if err != nil {
		return err
	}
	array := list.Value.(*hujson.Array)
	added := d.format(value, len(path)+1)
	added.BeforeExtra = d.openLine(&array.AfterExtra, len(path)+1)
	array.Elements = append(array.Elements, added)
	return nil
}

// drop removes elements from a list. Their comments move to the end of it.
func (d *document) drop(list *hujson.Value, unwanted func(*hujson.Value) bool) {
	if len(elements(list)) == 0 {
		return
	}
	array := list.Value.(*hujson.Array)
	array.Elements = slices.DeleteFunc(array.Elements, func(element hujson.Value) bool {
		if !unwanted(&element) {
			return false
		}
		if len(bytes.TrimSpace(element.BeforeExtra)) > 0 {
			array.AfterExtra = slices.Concat(element.BeforeExtra, array.AfterExtra)
		}
		d.edited = true
		return true
	})
	if last := len(array.Elements) - 1; last >= 0 {
		// Anything left after the last element would be written with a trailing comma.
		array.AfterExtra = slices.Concat(array.Elements[last].AfterExtra, array.AfterExtra)
		array.Elements[last].AfterExtra = nil
	}
}

// openLine makes room before a closing bracket. A comment that stood there stays with the line above.
func (d *document) openLine(closing *hujson.Extra, depth int) hujson.Extra {
	d.edited = true
	before := string(bytes.TrimRight(*closing, " \t\r\n")) + d.newline + strings.Repeat(d.indent, depth)
	*closing = hujson.Extra(d.newline + strings.Repeat(d.indent, depth-1))
	return hujson.Extra(before)
}

// format lays out JSON of our own for the given depth.
func (d *document) format(value string, depth int) hujson.Value {
	d.edited = true
	var laidOut bytes.Buffer
	if err := json.Indent(&laidOut, []byte(value), strings.Repeat(d.indent, depth), d.indent); err != nil {
		panic(err)
	}
	parsed, _ := hujson.Parse(bytes.ReplaceAll(laidOut.Bytes(), []byte("\n"), []byte(d.newline)))
	return parsed
}

// quote leaves the < > & of shell commands readable.
func quote(value string) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value)
	return strings.TrimSpace(out.String())
}
