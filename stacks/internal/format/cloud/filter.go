package cloud

import (
	"cmp"
	"strings"

	"estate/stacks/internal/format/tree"
	"estate/stacks/internal/format/value"
	"estate/stacks/secret"
	"estate/stacks/signal"
)

// filterOf reads an EventBridge pattern or an SNS filter policy, written out or as JSON text. What it cannot
// read, such as a range of numbers or "$or", lets every message through. prefix starts each key.
func filterOf(pattern *tree.Node, prefix string, text func(*tree.Node) string) (filter []signal.Condition) {
	if pattern.Is(tree.Scalar) {
		pattern, _ = tree.JSON(pattern.Value)
	}
	if !pattern.Is(tree.Map) {
		return nil
	}
	for _, field := range pattern.Items {
		switch key := prefix + field.Key; {
		case field.Key == "$or":
		case field.Is(tree.Map):
			filter = append(filter, filterOf(field, key+".", text)...)
		default:
			if condition, ok := conditionOf(key, field.Each(), text); ok {
				filter = append(filter, condition)
			}
		}
	}
	return filter
}

func conditionOf(key string, choices []*tree.Node, text func(*tree.Node) string) (c signal.Condition, ok bool) {
	c.Key = secret.Clean("", key)
	if len(choices) == 1 && choices[0].Get("anything-but") != nil {
		but := choices[0].Get("anything-but")
		if c.Except, choices = true, but.Each(); but.Is(tree.Map) {
			choices = []*tree.Node{but}
		}
	}
	for _, choice := range choices {
		wanted := text(choice)
		switch {
		case choice.Get("prefix") != nil:
			wanted = text(choice.Get("prefix")) + "*"
		case choice.Get("suffix") != nil:
			wanted = "*" + text(choice.Get("suffix"))
		case choice.Get("wildcard") != nil:
			wanted = text(choice.Get("wildcard"))
		}
		if wanted = withStars(value.Braces.Text(key, wanted)); strings.Trim(wanted, "*") == "" {
			return c, false
		}
		c.Values = append(c.Values, wanted)
	}
	return c, len(c.Values) > 0
}

func withStars(text signal.Text) string {
	var out strings.Builder
	for _, part := range text {
		if part.Kind == signal.Literal {
			out.WriteString(part.Name)
		} else {
			out.WriteByte('*')
		}
	}
	return out.String()
}

func plainValue(node *tree.Node) string { return node.Text() }

// policyOf reads the filter of an SNS subscription, which is of a message's attributes unless its scope says otherwise.
func policyOf(policy *tree.Node, scope string, text func(*tree.Node) string) []signal.Condition {
	if scope == "MessageBody" {
		return filterOf(policy, signal.InBody, text)
	}
	return filterOf(policy, "", text)
}

// comparisonsIn reads the filters of Service Bus and Pub/Sub, as far as they compare a name with words: a = 'x' AND b IN ('y', 'z').
func comparisonsIn(expression string) (filter []signal.Condition) {
	spaced := strings.NewReplacer("!=", " <> ", "<>", " <> ", "=", " = ", "(", " ", ")",
		" ", ",", " ", `\"`, `'`, `"`, `'`).Replace(expression)
	spaced = strings.NewReplacer(" and ", " AND ", " or ", " OR ", " in ", " IN ", " like ", " LIKE ").Replace(spaced)
	if strings.Contains(spaced, " OR ") && strings.Contains(spaced, " AND ") {
		return nil
	}
	for clause := range strings.SplitSeq(spaced, " AND ") {
		if condition, ok := comparisonOf(clause); ok {
			filter = append(filter, condition)
		}
	}
	return filter
}

// comparisonOf reads comparisons of one name that are joined by OR.
func comparisonOf(clause string) (c signal.Condition, ok bool) {
	for choice := range strings.SplitSeq(clause, " OR ") {
		words := strings.Fields(choice)
		if len(words) < 3 || !strings.Contains(" = <> IN LIKE ", " "+words[1]+" ") || words[1] == "<>" && choice != clause {
			return c, false
		}
		key := secret.Clean("", words[0][strings.LastIndexByte(words[0], '.')+1:])
		if c.Key = cmp.Or(c.Key, key); c.Key != key {
			return c, false
		}
		c.Except = words[1] == "<>"
		for _, word := range words[2:] {
			if len(word) < 3 || word[0] != '\'' || word[len(word)-1] != '\'' {
				return c, false
			}
			c.Values = append(c.Values, strings.ReplaceAll(withStars(value.Braces.Text(key, word[1:len(word)-1])), "%", "*"))
		}
	}
	return c, true
}
