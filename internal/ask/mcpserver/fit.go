package mcpserver

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// The bounds on a result, which an assistant must hold in its context.
const (
	maxBytes    = 32 << 10
	defaultRows = 50
	maxRows     = 1000
	innerItems  = 10
	textBytes   = 2000
)

// fit gives the JSON of full the type Out, and cuts it until it is small enough.
func fit[Out, Full any](full Full, age MapAge, rows int) (Out, error) {
	var whole Out
	var tree map[string]any
	// Going by way of Out drops the keys that it lacks.
	if err := errors.Join(convert(full, &whole), convert(&whole, &tree)); err != nil {
		return whole, err
	}
	for c := (cutter{rows: min(rows, maxRows), items: innerItems, text: textBytes}); ; c = c.tighter() {
		result := c.cut(tree)
		result["map"] = age
		data, err := json.Marshal(result)
		if err != nil || len(data) <= maxBytes || c.tighter().sameAs(c) {
			var out Out
			return out, errors.Join(err, json.Unmarshal(data, &out))
		}
	}
}

func convert[From, To any](from From, to *To) error {
	data, err := json.Marshal(from)
	if err != nil {
		return err
	}
	return json.Unmarshal(data, to)
}

// cutter holds limits on the rows of a table, the items of a list within a row, and the bytes of a text.
type cutter struct {
	rows, items, text int
	said              map[string]bool
}

// tighter gives up rows first, since whole rows are worth more than many cut ones.
func (c cutter) tighter() cutter {
	const fewRows = 10
	if c.rows > fewRows {
		return cutter{rows: c.rows * 3 / 4, items: c.items, text: c.text}
	}
	return cutter{rows: max(1, c.rows-1), items: max(1, c.items/2), text: max(100, c.text/2)}
}

func (c cutter) sameAs(other cutter) bool {
	return c.rows == other.rows && c.items == other.items && c.text == other.text
}

func (c cutter) cut(tree map[string]any) map[string]any {
	c.said = map[string]bool{}
	result := make(map[string]any, len(tree))
	for key, value := range tree {
		list, isList := value.([]any)
		if !isList {
			result[key] = c.inner(key, value)
			continue
		}
		limit := c.rows
		if key == "notes" || key == "doubts" || key == "landing_order" {
			limit = defaultRows // not rows: a small limit must not lose a warning or the last step
		}
		if len(list) > limit {
			c.said[fmt.Sprintf("%s: the first %d of %d", key, limit, len(list))] = true
		}
		result[key] = c.each(key, list[:min(len(list), limit)])
	}
	result["cut"] = slices.Sorted(maps.Keys(c.said))
	return result
}

func (c cutter) each(key string, list []any) []any {
	kept := make([]any, len(list))
	for i, item := range list {
		kept[i] = c.inner(key, item)
	}
	return kept
}

func (c cutter) inner(key string, value any) any {
	switch v := value.(type) {
	case string:
		return shorten(v, c.text)
	case []any:
		if len(v) > c.items {
			c.said[fmt.Sprintf("%s: the first %d of each list", key, c.items)] = true
		}
		return c.each(key, v[:min(len(v), c.items)])
	case map[string]any:
		kept := make(map[string]any, len(v))
		for name, field := range v {
			kept[name] = c.inner(name, field)
		}
		return kept
	}
	return value
}

func shorten(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	return strings.ToValidUTF8(text[:limit], "") + "…"
}

func shortError(err error) error { return errors.New(shorten(err.Error(), textBytes)) }
