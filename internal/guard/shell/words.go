package shell

import (
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// Unquoted expansions are split at white space, and unquoted braces are expanded. Until a word is
// complete these stand-ins keep such places apart from quoted ones.
const (
	fieldBreak = "\ue002"
	braceOpen  = "\ue003"
	braceComma = "\ue004"
	braceClose = "\ue005"
)

// maxBraces bounds the words that one word's braces may give.
const maxBraces = 1024

// text expands a word where the shell would not split it.
func (w *walker) text(s *scope, word *syntax.Word) string {
	if word == nil {
		return ""
	}
	return restore(w.parts(s, word.Parts, false))
}

func restore(text string) string {
	if !strings.Contains(text, "\xee") {
		return text
	}
	for _, pair := range [...][2]string{{fieldBreak, " "}, {braceOpen, "{"}, {braceComma, ","}, {braceClose, "}"}} {
		text = strings.ReplaceAll(text, pair[0], pair[1])
	}
	return text
}

func (w *walker) fields(s *scope, words []*syntax.Word) []string {
	var fields []string
	for _, word := range words {
		text := w.parts(s, word.Parts, false)
		_, quoted := word.Parts[0].(*syntax.DblQuoted)
		_, single := word.Parts[0].(*syntax.SglQuoted)
		for _, variant := range w.braces(text) {
			for field := range strings.SplitSeq(variant, fieldBreak) {
				if field != "" || text == "" && (quoted || single) {
					fields = append(fields, restore(field))
				}
			}
		}
	}
	return fields
}

// braces expands {a,b}, innermost first.
func (w *walker) braces(text string) []string {
	var done []string
	for todo := []string{text}; len(todo) > 0; todo = todo[1:] {
		before, tail, closed := strings.Cut(todo[0], braceClose)
		open := strings.LastIndex(before, braceOpen)
		if !closed || open < 0 {
			done = append(done, todo[0])
			continue
		}
		head, choices := before[:open], strings.Split(before[open+len(braceOpen):], braceComma)
		if len(choices) == 1 {
			choices[0] = "{" + choices[0] + "}"
		}
		for _, choice := range choices {
			todo = append(todo, head+choice+tail)
		}
		if len(todo)+len(done) > maxBraces {
			w.err = errTooComplex
			return nil
		}
	}
	return done
}

func (w *walker) parts(s *scope, parts []syntax.WordPart, quoted bool) string {
	var out strings.Builder
	for i, part := range parts {
		switch part := part.(type) {
		case *syntax.Lit:
			out.WriteString(literal(part.Value, quoted, i == 0, s))
		case *syntax.SglQuoted:
			if part.Dollar {
				out.WriteString(unescape(part.Value))
			} else {
				out.WriteString(part.Value)
			}
		case *syntax.DblQuoted:
			out.WriteString(w.parts(s, part.Parts, true))
		case *syntax.ParamExp:
			out.WriteString(split(w.parameter(s, part), quoted && part.Index == nil))
		case *syntax.CmdSubst:
			inner := s.child()
			inner.captured = true
			out.WriteString(split(strings.TrimRight(w.statements(inner, part.Stmts, ""), "\n"), quoted))
		case *syntax.ProcSubst:
			name := "/dev/fd/" + strconv.Itoa(len(w.files))
			w.files[name] = w.statements(s.child(), part.Stmts, "")
			out.WriteString(name)
		case *syntax.ExtGlob:
			out.WriteString("*")
		default:
			w.within(s, part, "")
			out.WriteString(Unknown)
		}
		if out.Len() > maxScript {
			w.err = errTooComplex
			return ""
		}
	}
	return out.String()
}

func split(value string, quoted bool) string {
	if quoted {
		return value
	}
	for _, space := range [...]string{" ", "\t", "\n"} {
		value = strings.ReplaceAll(value, space, fieldBreak)
	}
	return value
}

func literal(text string, quoted, first bool, s *scope) string {
	var out strings.Builder
	if !quoted && first && strings.HasPrefix(text, "~") {
		user, _, _ := strings.Cut(text[1:], "/")
		if out.WriteString(s.vars["HOME"]); user != "" {
			out.WriteString("/../" + user)
		}
		text = text[1+len(user):]
	}
	for i := 0; i < len(text); i++ {
		switch brace := strings.IndexByte("{,}", text[i]); {
		case text[i] == '\\' && i+1 < len(text) && (!quoted || strings.IndexByte("$`\"\\", text[i+1]) >= 0):
			i++
			out.WriteByte(text[i])
		case brace >= 0 && !quoted:
			out.WriteString([...]string{braceOpen, braceComma, braceClose}[brace])
		default:
			out.WriteByte(text[i])
		}
	}
	return out.String()
}

// unescape reads the backslash escapes of $'…' and printf.
func unescape(text string) string {
	var out strings.Builder
	for text != "" {
		r, _, rest, err := strconv.UnquoteChar(text, 0)
		if err != nil {
			r, rest = rune(text[0]), text[1:]
		}
		out.WriteRune(r)
		text = rest
	}
	return out.String()
}

func (w *walker) hereDocument(s *scope, r *syntax.Redirect) string {
	switch {
	case r.Hdoc == nil:
		return ""
	case r.Word.Lit() == "" || strings.Contains(r.Word.Lit(), `\`):
		return r.Hdoc.Lit()
	}
	return restore(w.parts(s, r.Hdoc.Parts, true))
}

func (w *walker) parameter(s *scope, p *syntax.ParamExp) string {
	if p.Param == nil {
		w.within(s, p, "")
		return Unknown
	}
	value := s.lookup(p.Param.Value)
	switch {
	case p.Length:
		return Unknown
	case p.Excl:
		return s.lookup(value)
	case p.Repl != nil:
		old, with := w.text(s, p.Repl.Orig), w.text(s, p.Repl.With)
		if p.Repl.All && old != "" && len(value)*len(with) < maxScript {
			return strings.ReplaceAll(value, old, with)
		}
		return strings.Replace(value, old, with, 1)
	case p.Exp == nil:
		return value
	}
	switch operand := w.text(s, p.Exp.Word); p.Exp.Op {
	case syntax.AlternateUnset, syntax.AlternateUnsetOrNull:
		return operand
	case syntax.DefaultUnset, syntax.DefaultUnsetOrNull, syntax.AssignUnset, syntax.AssignUnsetOrNull:
		// A default shows what sort of value is meant, but a credential must still be known for one.
		if value == "" || !Known(value) && operand != "" && !Among(p.Param.Value, "*TOKEN*|*SECRET*|*PASSWORD*|*KEY") {
			return operand
		}
	case syntax.RemSmallSuffix, syntax.RemLargeSuffix:
		if at := strings.LastIndexByte(value, '/'); operand == "/*" && at >= 0 {
			return value[:at]
		}
		return strings.TrimSuffix(value, operand)
	case syntax.RemSmallPrefix, syntax.RemLargePrefix:
		return strings.TrimPrefix(value, operand)
	}
	return value
}

func (s *scope) lookup(name string) string {
	if value, ok := s.vars[name]; ok {
		return value
	}
	switch index, err := strconv.Atoi(name); {
	case name == "PWD":
		return s.dir
	case (name == "@" || name == "*") && len(s.params) > 0:
		return strings.Join(s.params[1:], fieldBreak)
	case err == nil && index >= 0 && index < len(s.params):
		return s.params[index]
	}
	return unknown(name)
}
