package helm

import (
	"slices"
	"strings"

	"estate/stacks/secret"
)

func steers(action string) bool {
	body := strings.TrimLeft(action, "{- \n\t")
	word := body[:strings.IndexAny(body+" ", " -}(\n")]
	return slices.Contains([]string{"if", "else", "end", "range", "with", "define", "block", "break", "continue"}, word) ||
		strings.HasPrefix(word, "$") && strings.Contains(body, "=")
}

// cleanAction drops the comments of an action and filters its strings, which are bound to name or to a secret that it names.
func cleanAction(name, action string) string {
	if !strings.ContainsAny(action, "\"`/") {
		return action
	}
	var out strings.Builder
	// previous is the last string, if only spaces follow it; function is the last word.
	previous, function := "", ""
	name = secretIn(action, name)
	for i := 0; i < len(action); {
		rest := action[i:]
		var length int
		switch c := rest[0]; {
		case strings.HasPrefix(rest, "/*"):
			comment, _, _ := strings.Cut(rest, "*/")
			out.WriteString("/*" + strings.Repeat("\n", strings.Count(comment, "\n")) + "*/")
			length = min(len(comment)+2, len(rest))
		case c == '"' || c == '`':
			length = quotedLength(rest)
			text := strings.TrimSuffix(rest[1:length], rest[:1])
			out.WriteString(rest[:1] + cleanString(stringName(name, function, previous), function, text) + rest[:1])
			if previous = text; function != "dict" && !namesKeys(function) {
				function = ""
			}
		default:
			if length = max(1, strings.IndexAny(rest, " \n\"`()|/}")); 'a' <= c && c <= 'z' {
				function = rest[:length]
			}
			if c != ' ' {
				previous = ""
			}
			out.WriteString(rest[:length])
		}
		i += length
	}
	return out.String()
}

// namesKeys knows the functions whose strings are the names of templates, keys or types.
func namesKeys(function string) bool {
	return slices.Contains([]string{"include", "template", "define", "block", "index", "hasKey", "get", "kindIs", "typeIs", "omit",
		"pick"}, function)
}

// stringName returns the name that a string in an action is bound to.
func stringName(name, function, previous string) string {
	switch {
	case namesKeys(function):
		return ""
	case secret.Named(previous):
		return previous
	case function == "dict" && previous == "":
		return ""
	}
	return name
}

// secretIn returns the field or variable of an action that names a secret, or else name.
func secretIn(action, name string) string {
	for word := range strings.FieldsFuncSeq(action, func(r rune) bool { return strings.ContainsRune(" ()|\n", r) }) {
		if (word[0] == '.' || word[0] == '$') && secret.Named(word) && !slices.Contains([]string{"$key", ".key", "$keys"}, word) {
			return word
		}
	}
	return name
}

func cleanString(name, function, text string) string {
	switch {
	case function == "required" || function == "fail":
		return strings.Repeat("\n", strings.Count(text, "\n"))
	case strings.Contains(text, "\n") || strings.Contains(text, "{{"):
		return withoutSecrets(name, text)
	case !strings.ContainsFunc(withoutVerbs(text), isAlnum):
		return text
	}
	if cleaned := cleanLiteral(name, text); cleaned == text || !strings.Contains(text, `\`) {
		return cleaned
	}
	return Withheld // a cut may have parted an escape
}

// withoutVerbs drops the letter after each percent sign and backslash.
func withoutVerbs(text string) string {
	escaped := false
	return strings.Map(func(r rune) rune {
		was := escaped
		if escaped = r == '%' || r == '\\'; was {
			return -1
		}
		return r
	}, text)
}
