package helm

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"estate/stacks/internal/format/tree"
	"estate/stacks/signal"
)

// The values that templates see are untyped, as text/template and Helm's functions expect.
type (
	dict = map[string]any
	list = []any
)

// truthValue reads the words that Helm's YAML 1.1 takes for true and false.
func truthValue(word string) (truth, ok bool) {
	switch word {
	case "true", "True", "TRUE", "yes", "Yes", "YES", "on", "On", "ON":
		return true, true
	case "false", "False", "FALSE", "no", "No", "NO", "off", "Off", "OFF":
		return false, true
	}
	return false, false
}

func scalar(word string) any {
	if truth, ok := truthValue(word); ok {
		return truth
	}
	if word == "" || word[0] > '9' {
		return word
	}
	if number, err := strconv.Atoi(word); err == nil {
		return number
	}
	if number, err := strconv.ParseFloat(word, 64); err == nil {
		return number
	}
	return word
}

// fromData keeps a null in a map, since it deletes the value beneath it.
func fromData(data *signal.Data) any {
	switch data.Kind {
	case signal.WordData:
		return scalar(data.Text)
	case signal.StringData:
		return data.Text
	case signal.ListData:
		items := make(list, len(data.Items))
		for i := range data.Items {
			items[i] = fromData(&data.Items[i])
		}
		return items
	case signal.MapData:
		entries := make(dict, len(data.Items))
		for i := range data.Items {
			entries[data.Items[i].Key] = fromData(&data.Items[i])
		}
		return entries
	}
	return nil
}

func fromTree(node *tree.Node) any {
	switch {
	case node.Is(tree.Scalar) && node.Quoted:
		return node.Value
	case node.Is(tree.Scalar):
		return scalar(node.Value)
	case node.Is(tree.List):
		items := make(list, len(node.Items))
		for i, item := range node.Items {
			items[i] = fromTree(item)
		}
		return items
	case node.Is(tree.Map):
		entries := make(dict, len(node.Items))
		for _, item := range node.Items {
			put(entries, item.Key, fromTree(item))
		}
		return entries
	}
	return nil
}

// put leaves a null out, so that a template which looks beneath it finds nothing and goes on.
func put(into dict, key string, value any) {
	if value == nil {
		delete(into, key)
	} else {
		into[key] = value
	}
}

func asDict(value any) dict {
	if entries, ok := value.(dict); ok && entries != nil {
		return entries
	}
	return dict{}
}

// layOver merges a copy of strong into weak, which it returns. Maps are merged key by key, and all else is replaced.
func layOver(weak, strong dict) dict {
	for key, value := range strong {
		switch value := value.(type) {
		case dict:
			weak[key] = layOver(asDict(weak[key]), value)
		case list:
			weak[key] = copyList(value)
		default:
			weak[key] = value
		}
	}
	return weak
}

func copyList(items list) list {
	items = slices.Clone(items)
	for i, item := range items {
		if entries, ok := item.(dict); ok {
			items[i] = layOver(dict{}, entries)
		}
	}
	return items
}

func dropNulls(value any) {
	switch value := value.(type) {
	case dict:
		for key, item := range value {
			if dropNulls(item); item == nil {
				delete(value, key)
			}
		}
	case list:
		for _, item := range value {
			dropNulls(item)
		}
	}
}

func valueAt(values any, path string) any {
	for key := range strings.SplitSeq(path, ".") {
		entries, _ := values.(dict)
		values = entries[key]
	}
	return values
}

// instance is a chart as it is installed: under a name, and with its values.
type instance struct {
	*signal.Bundle
	name   string
	listed string
	values dict
	parts  []*instance
	// context is the dot of its templates.
	context dict
}

// coalesce gives a chart and its subcharts their values. The parent's outrank a subchart's own, and global ones are handed down.
func coalesce(chart *signal.Bundle, given dict) *instance {
	c := &instance{Bundle: chart, name: cmp.Or(chart.As.Alias, chart.Name), values: layOver(asDict(fromData(&chart.Defaults.Root)), given)}
	for i := range chart.Parts {
		sub := &chart.Parts[i]
		name := cmp.Or(sub.As.Alias, sub.Name)
		handed := asDict(c.values[name])
		handed["global"] = layOver(asDict(handed["global"]), asDict(c.values["global"]))
		part := coalesce(sub, handed)
		part.listed = chart.File
		c.values[name], c.parts = part.values, append(c.parts, part)
	}
	return c
}

// settle removes the subcharts that are switched off, and imports the values of the others.
func (c *instance) settle(tags dict) {
	c.parts = slices.DeleteFunc(c.parts, func(part *instance) bool { return !isEnabled(part.As, c.values, tags) })
	for _, part := range c.parts {
		part.settle(tags)
		for _, imported := range part.As.Imports {
			copied := layOver(dict{}, asDict(valueAt(part.values, imported.Child)))
			for _, key := range slices.Backward(strings.FieldsFunc(imported.Parent, func(r rune) bool { return r == '.' })) {
				copied = dict{key: copied}
			}
			fillIn(c.values, copied)
		}
	}
}

// fillIn gives into the values that it lacks.
func fillIn(into, from dict) {
	for key, value := range from {
		if inner, ok := into[key].(dict); ok {
			fillIn(inner, asDict(value))
		} else if into[key] == nil {
			into[key] = value
		}
	}
}

func isEnabled(sub signal.Subchart, values, tags dict) bool {
	for path := range strings.SplitSeq(sub.Condition, ",") {
		if enabled, ok := valueAt(values, strings.TrimSpace(path)).(bool); ok {
			return enabled
		}
	}
	is := func(truth bool) bool {
		return slices.ContainsFunc(sub.Tags, func(tag string) bool { return tags[tag] == truth })
	}
	return is(true) || !is(false)
}

// each visits subcharts before their parent, whose named templates thus replace theirs.
func (c *instance) each(visit func(*instance)) {
	for _, part := range c.parts {
		part.each(visit)
	}
	visit(c)
}

// origins says where the values of an installation write each text.
type origins struct {
	signal.Rendering
	// paths holds the key, with those above it, under which each entry of Origins was met.
	paths map[string]string
}

// Origins fills in the Origins and Repeated of a rendering.
func Origins(in *signal.Installation) signal.Rendering {
	o := origins{signal.Rendering{Origins: map[string]signal.Origin{}, Repeated: map[string]bool{}}, map[string]string{}}
	o.addDefaults(&in.Chart, "")
	for i := range in.Values {
		o.add(in.Values[i].File, "", &in.Values[i].Root)
	}
	for key := range o.Repeated {
		delete(o.Origins, key)
	}
	return o.Rendering
}

func (o origins) addDefaults(chart *signal.Bundle, path string) {
	for i := range chart.Parts {
		o.addDefaults(&chart.Parts[i], path+"."+cmp.Or(chart.Parts[i].As.Alias, chart.Parts[i].Name))
	}
	o.add(chart.Defaults.File, path, &chart.Defaults.Root)
}

func (o origins) add(file, path string, data *signal.Data) {
	name := ""
	for i := range data.Items {
		item := &data.Items[i]
		key := item.Key
		switch {
		case len(item.Items) > 0:
			o.add(file, path+"."+key, item)
			continue
		case key == "name":
			name = item.Text
		case key == "value" && name != "":
			key = name
		}
		if len(item.Text) < 3 || strings.Contains(item.Text, "\n") {
			continue
		}
		for _, entry := range []string{key + "=", key + "=" + item.Text, item.Text} {
			if known, ok := o.paths[entry]; ok && known != path+"."+key {
				o.Repeated[entry] = true
			}
			o.paths[entry], o.Origins[entry] = path+"."+key, signal.Origin{File: file, Line: item.Line}
		}
	}
}
