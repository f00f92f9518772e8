package deploy

import (
	"regexp"
	"slices"
	"strings"

	"estate/stacks/signal"
)

// withLabels adds labels, each written key=value, and drops earlier ones of the same keys.
func withLabels(labels, more []string) []string {
	if len(more) == 0 {
		return labels
	}
	kept := slices.DeleteFunc(slices.Clone(labels), func(label string) bool {
		key, _, _ := strings.Cut(label, "=")
		_, isGiven := labelled(more, key)
		return isGiven
	})
	return append(kept, more...)
}

func labelled(labels []string, key string) (value string, ok bool) {
	for _, label := range labels {
		if value, ok = strings.CutPrefix(label, key+"="); ok {
			return value, true
		}
	}
	return "", false
}

// identity is what a patch finds an object by. Its names are those that it has had, the last its present one.
type identity struct {
	kind          string
	names, labels []string
}

func (id identity) name() string { return id.names[len(id.names)-1] }

// aim returns the test of whether a target selects an object.
func aim(target signal.Target) func(identity) bool {
	kind, name := wholeMatch(target.Kind), wholeMatch(target.Name)
	return func(id identity) bool {
		return (id.kind == "" || kind(id.kind)) && slices.ContainsFunc(id.names, name) && selects(target.Selector, id.labels)
	}
}

func wholeMatch(expression string) func(string) bool {
	if regexp.QuoteMeta(expression) != expression {
		if pattern, err := regexp.Compile("^(?:" + expression + ")$"); err == nil {
			return pattern.MatchString
		}
	}
	return func(text string) bool { return expression == "" || text == expression }
}

// selects reads a selector such as "tier=web,env in (a,b),!legacy".
func selects(selector string, labels []string) bool {
	for selector != "" {
		end := strings.IndexAny(selector+",", ",(")
		if strings.HasPrefix(selector[end:], "(") {
			end = strings.IndexByte(selector+")", ')')
		}
		term := strings.FieldsFunc(selector[:end], func(r rune) bool { return strings.ContainsRune(" ,()=!", r) })
		negated := strings.Contains(selector[:end], "!") || len(term) > 2 && term[1] == "notin"
		if selector = selector[min(end+1, len(selector)):]; len(term) == 0 {
			continue
		}
		value, has := labelled(labels, term[0])
		if holds := has && (len(term) == 1 || slices.Contains(term[1:], value)); holds == negated {
			return false
		}
	}
	return true
}
