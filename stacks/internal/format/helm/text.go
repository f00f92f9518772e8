package helm

import (
	"fmt"
	"path"
	"regexp"
	"strconv"
	"strings"
	"unicode"
)

// textFunctions are those of Sprig for strings, and text/template's own that print.
func (e *Engine) textFunctions() map[string]function {
	of := func(f func(string) string) function { return func(a arguments) any { return f(a.text(0)) } }
	// Sprig has the text last, so that it can be piped.
	with := func(f func(text, other string) string) function {
		return func(a arguments) any { return f(a.text(1), a.text(0)) }
	}
	test := func(f func(text, other string) bool) function {
		return func(a arguments) any { return f(a.text(1), a.text(0)) }
	}
	quoted := func(quote func(string) string) function {
		return func(a arguments) any {
			texts := a.texts()
			for i := range texts {
				texts[i] = quote(texts[i])
			}
			return strings.Join(texts, " ")
		}
	}
	joined := func(separator string) function {
		return func(a arguments) any { return strings.Join(a.texts(), separator) }
	}
	return map[string]function{
		"toString": func(a arguments) any { return a.text(0) },
		"print":    joined(""), "cat": joined(" "), "html": joined(""), "js": joined(""), "urlquery": joined(""),
		"println": func(a arguments) any { return strings.Join(a.texts(), " ") + "\n" },
		"printf":  e.printf,
		"quote":   quoted(strconv.Quote), "squote": quoted(func(text string) string { return "'" + text + "'" }),
		"upper": of(strings.ToUpper), "lower": of(strings.ToLower), "trim": of(strings.TrimSpace),
		"title":     of(title),
		"untitle":   of(func(text string) string { return strings.ToLower(text[:min(1, len(text))]) + text[min(1, len(text)):] }),
		"nospace":   of(func(text string) string { return strings.Join(strings.Fields(text), "") }),
		"snakecase": of(func(text string) string { return strings.Join(lowerWords(text), "_") }),
		"kebabcase": of(func(text string) string { return strings.Join(lowerWords(text), "-") }),
		"camelcase": of(func(text string) string {
			return strings.ReplaceAll(title(strings.Join(lowerWords(text), " ")), " ", "")
		}),
		"base": of(path.Base), "dir": of(path.Dir), "ext": of(path.Ext), "clean": of(path.Clean),
		"isAbs":   func(a arguments) any { return path.IsAbs(a.text(0)) },
		"trimAll": with(strings.Trim), "trimall": with(strings.Trim), "trimPrefix": with(strings.TrimPrefix),
		"trimSuffix": with(strings.TrimSuffix),
		"contains":   test(strings.Contains), "hasPrefix": test(strings.HasPrefix), "hasSuffix": test(strings.HasSuffix),
		"indent":  func(a arguments) any { return e.indent(a.number(0), a.text(1)) },
		"nindent": func(a arguments) any { return "\n" + e.indent(a.number(0), a.text(1)) },
		"repeat":  func(a arguments) any { return e.repeat(a.number(0), a.text(1)) },
		"replace": func(a arguments) any { return e.replace(a.text(2), a.text(0), a.text(1)) },
		"trunc":   trunc, "abbrev": trunc,
		"substr": func(a arguments) any {
			text, end := a.text(2), a.number(1)
			if end < 0 || end > len(text) {
				end = len(text)
			}
			return text[min(max(a.number(0), 0), end):end]
		},
		"wrap":      func(a arguments) any { return a.text(1) },
		"splitList": func(a arguments) any { return listOf(strings.Split(a.text(1), a.text(0))) },
		"split":     func(a arguments) any { return e.numbered(strings.Split(a.text(1), a.text(0))) },
		"splitn":    func(a arguments) any { return e.numbered(strings.SplitN(a.text(2), a.text(0), a.number(1))) },
		"join": func(a arguments) any {
			if items, ok := a.whole(1).(list); ok {
				e.spend(len(items) * size(a.text(0)))
				return strings.Join(arguments{e, items}.texts(), a.text(0))
			}
			return a.text(1)
		},

		"regexQuoteMeta": of(regexp.QuoteMeta),
		"regexMatch":     func(a arguments) any { return e.pattern(a).MatchString(a.text(1)) },
		"regexFind":      func(a arguments) any { return e.pattern(a).FindString(a.text(1)) },
		"regexFindAll":   func(a arguments) any { return listOf(e.pattern(a).FindAllString(a.text(1), a.number(2))) },
		"regexSplit":     func(a arguments) any { return listOf(e.pattern(a).Split(a.text(1), a.number(2))) },
		"regexReplaceAll": func(a arguments) any {
			e.spend(len(a.text(1)) * size(a.text(2)))
			return e.pattern(a).ReplaceAllString(a.text(1), a.text(2))
		},
		"regexReplaceAllLiteral": func(a arguments) any {
			e.spend(len(a.text(1)) * size(a.text(2)))
			return e.pattern(a).ReplaceAllLiteralString(a.text(1), a.text(2))
		},
	}
}

// tooWide finds a width in a format that would make megabytes.
func tooWide(format string) bool {
	for _, verb := range strings.Split(format, "%")[1:] {
		if flags := verb[:len(verb)-len(strings.TrimLeft(verb, "+-# .0123456789*[]"))]; len(flags) > 4 || strings.Contains(flags, "*") {
			return true
		}
	}
	return false
}

// printf takes a missing value for an empty one, and a value of any type for %s and %d.
func (e *Engine) printf(a arguments) any {
	format, values := a.text(0), list{}
	if tooWide(format) {
		panic(errLimit)
	}
	repeats := 1 + strings.Count(format, "%[")
	for i := 1; i < len(a.all); i++ {
		value := a.at(i)
		switch value.(type) {
		case int, float64, bool:
		default:
			value = a.text(i)
		}
		e.spend(repeats * size(value))
		values = append(values, value)
	}
	return fmt.Sprintf(strings.ReplaceAll(strings.ReplaceAll(format, "%s", "%v"), "%d", "%v"), values...)
}

func trunc(a arguments) any {
	text, length := a.text(1), a.number(0)
	if length < 0 {
		return text[max(0, len(text)+length):]
	}
	return text[:min(length, len(text))]
}

func (e *Engine) repeat(count int, text string) string {
	e.spend(max(count, 0) / bytesPerStep)
	e.spend(max(count, 0) * len(text) / bytesPerStep)
	return strings.Repeat(text, max(count, 0))
}

func (e *Engine) replace(text, old, with string) string {
	e.spend(strings.Count(text, old) * len(with) / bytesPerStep)
	return strings.ReplaceAll(text, old, with)
}

func (e *Engine) indent(spaces int, text string) string {
	pad := e.repeat(spaces, " ")
	return pad + e.replace(text, "\n", "\n"+pad)
}

func (e *Engine) numbered(parts []string) dict {
	e.spend(len(parts))
	entries := dict{}
	for i, part := range parts {
		entries["_"+strconv.Itoa(i)] = part
	}
	return entries
}

func (e *Engine) pattern(a arguments) *regexp.Regexp {
	expression := a.text(0)
	e.spend(size(expression) * size(a.text(1)))
	if e.patterns[expression] == nil {
		compiled, err := regexp.Compile(expression)
		if err != nil {
			panic(errFails)
		}
		e.patterns[expression] = compiled
	}
	return e.patterns[expression]
}

func title(text string) string {
	starts := true
	return strings.Map(func(r rune) rune {
		was := starts
		if starts = !isAlnum(r) && r != '_'; was {
			return unicode.ToUpper(r)
		}
		return r
	}, text)
}

// lowerWords parts a name at separators and where a capital starts a word.
func lowerWords(name string) []string {
	var spaced strings.Builder
	letters := []rune(name)
	for i, r := range letters {
		if i > 0 && unicode.IsUpper(r) && (!unicode.IsUpper(letters[i-1]) || i+1 < len(letters) && unicode.IsLower(letters[i+1])) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
	}
	return strings.FieldsFunc(spaced.String(), func(r rune) bool { return r == ' ' || r == '-' || r == '_' })
}
