package contextfile

import (
	"slices"
	"strings"

	"estate/internal/base/escape"
	"estate/internal/repo/deed"
)

func span(item string) string {
	if item == deed.AndMore {
		return item
	}
	return escape.MarkdownCode(item)
}

func spans(items []string) string {
	written := make([]string, len(items))
	for i, item := range items {
		written[i] = span(item)
	}
	return strings.Join(written, ", ")
}

func inLine(lead string, items []string) string {
	if len(items) == 0 {
		return ""
	}
	return lead + " " + spans(items) + "."
}

// labelled writes "label: a, b".
func labelled(item string) string {
	label, list, _ := strings.Cut(item, ": ")
	return escape.Markdown(label) + ": " + spans(strings.Split(list, ", "))
}

// used writes "thing: a, b".
func used(item string) string {
	at := strings.LastIndex(item, ": ")
	if at < 0 {
		return span(item)
	}
	thing := span(item[:at])
	if field, rest, isField := strings.Cut(item[:at], " in the "); isField {
		part, carrier, _ := strings.Cut(rest, " of ")
		thing = span(field) + " in the " + escape.Markdown(part) + " of " + span(carrier)
	}
	return thing + ": " + spans(strings.Split(item[at+2:], ", "))
}

// dependants names those that the deed lists, and those that were observed besides.
func dependants(d *deed.Deed) string {
	others := slices.DeleteFunc(slices.Clone(d.Observed.CalledBy), func(name string) bool {
		return slices.ContainsFunc(d.ConsumedBy, func(c deed.Caller) bool { return c.Service == name }) ||
			name == deed.AndMore && d.ConsumedBy != nil
	})
	switch {
	case len(others) == 0:
		return callers(d.ConsumedBy)
	case len(d.ConsumedBy) == 0:
		return inLine("It is used by", others)
	}
	return callers(d.ConsumedBy) + "\n\n" + inLine("It is also used by", others)
}

func checking(seen *deed.Observed) string {
	if seen.IsEmpty() {
		return ""
	}
	return "`estate impact FILE[:LINE]` says who is hit by an edit, and `estate diff` checks the working tree."
}
