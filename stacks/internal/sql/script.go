package sql

import (
	"strings"

	"estate/stacks/secret"
	"estate/stacks/signal"
)

type wordSet string

func (s wordSet) has(word string) bool {
	for rest := string(s); word != ""; {
		at := strings.Index(rest, word)
		if at < 0 || at+len(word) == len(rest) {
			break
		}
		if at > 0 && rest[at-1] == ' ' && rest[at+len(word)] == ' ' {
			return true
		}
		rest = rest[max(at, 1):]
	}
	return false
}

// script is the tokens of a text, and what has been read of them.
type script struct {
	tokens []token
	out    *signal.Tables
}

// Read adds the steps and queries of a script to tables.
func Read(tables *signal.Tables, parts ...Part) {
	if len(parts) == 0 {
		return
	}
	s := &script{tokens: lex(parts), out: tables}
	for at := 0; at < len(s.tokens)-1; {
		if !s.starts(at) {
			at++
			continue
		}
		stop := s.statementEnd(at)
		switch c := (cursor{s, at + 1, stop}); s.tokens[at].lower {
		case "create":
			c.create()
		case "alter":
			c.alter()
		case "drop":
			c.drop()
		case "rename":
			c.renameTables()
		case "sp_rename":
			c.renameByProcedure()
		default:
			s.query(at, stop)
		}
		at = stop
	}
}

func (s *script) is(at int, words wordSet) bool {
	return at >= 0 && at < len(s.tokens) && words.has(s.tokens[at].lower)
}

// starts says whether a statement may start at a token.
func (s *script) starts(at int) bool {
	if s.tokens[at].kind != word {
		return false
	}
	switch s.tokens[at].lower {
	case "create", "select", "sp_rename":
		return true
	case "alter", "drop", "rename":
		return s.is(at+1, " table view materialized ")
	case "insert", "replace", "merge":
		return s.is(at+1, " into ignore or ") && !s.is(at-1, " before after ")
	case "delete":
		return s.is(at+1, " from ")
	case "update":
		return !s.is(at-1, " on for do key before after or of then grant , ") && !s.is(at+1, " set ") && s.sets(at)
	case "with":
		return s.is(at+1, " recursive ") || s.is(at+2, " as ") && s.is(at+3, " ( ")
	}
	return false
}

// sets says whether an UPDATE goes on as a statement does.
func (s *script) sets(update int) bool {
	const within = 8
	for at := update + 2; at < update+within; at++ {
		if s.is(at, " set join ") {
			return true
		}
	}
	return false
}

// statementEnd does without semicolons, as some dialects do.
func (s *script) statementEnd(first int) int {
	holdsSelect, holdsAny := s.is(first, " insert replace merge with create "), s.is(first, " with ")
	at := first + 1
	for ; at < len(s.tokens)-1 && !s.is(at, " ; go "); at = s.after(at) {
		switch isSelect := s.is(at, " select "); {
		case !s.starts(at), isSelect && s.is(at-1, " union all except intersect distinct minus "):
		case isSelect && holdsSelect, holdsAny && s.is(at, " insert update delete "):
			holdsSelect, holdsAny = s.is(at, " insert "), false
		default:
			return at
		}
	}
	return min(at, len(s.tokens)-1)
}

// after returns the index past a token, or past all that a bracket holds.
func (s *script) after(at int) int {
	if pair := int(s.tokens[at].pair); pair > at && s.is(pair, " ) ") {
		return pair + 1
	} else if pair > at {
		return pair
	}
	return at + 1
}

// cursor walks a run of tokens.
type cursor struct {
	*script
	at, stop int
}

func (c *cursor) done() bool { return c.at >= c.stop }

func (c *cursor) token() token {
	if c.done() {
		return token{}
	}
	return c.tokens[c.at]
}

func (c *cursor) line() int { return int(c.tokens[min(c.at, c.stop-1)].line) }

func (c *cursor) sees(words wordSet) bool { return words.has(c.token().lower) }

func (c *cursor) take(words wordSet) bool {
	found := c.sees(words)
	if found {
		c.at++
	}
	return found
}

func (c *cursor) skip(words wordSet) {
	for c.sees(words) {
		c.at++
	}
}

// inside returns a cursor for the brackets at hand, and moves past them.
func (c *cursor) inside() cursor {
	inner := cursor{c.script, c.at + 1, min(int(c.token().pair), c.stop)}
	c.at = c.after(c.at)
	return inner
}

// items divides what is left at its commas.
func (c *cursor) items() (items []cursor) {
	for first := c.at; first < c.stop; first = c.at {
		for !c.done() && !c.sees(" , ") {
			c.at = c.after(c.at)
		}
		items = append(items, cursor{c.script, first, min(c.at, c.stop)})
		c.at++
	}
	return items
}

// name reads a name with any schema before it, and returns its last part. That is empty if code fills it in.
func (c *cursor) name() (last string) {
	for !c.done() && c.token().kind != mark {
		if last = ""; c.token().kind != value {
			last = Kept(c.token().text)
		}
		if c.at++; !c.take(" . ") {
			break
		}
		c.skip(" . ")
	}
	return last
}

// Kept returns a copy of a name, without any schema before it, that is fit to store. It is empty for any other text.
func Kept(name string) string {
	name = strings.Trim(name[strings.LastIndexByte(name, '.')+1:], "\"`[]")
	if !IsName(name) || strings.ContainsAny(name, "0123456789") && secret.Clean("", name) != name {
		return ""
	}
	return strings.Clone(name)
}

// LooksLike says whether a text in a program starts as a statement does.
func LooksLike(text string) bool {
	text = strings.TrimLeft(text, " \t\r\n(")
	for strings.HasPrefix(text, "--") {
		_, text, _ = strings.Cut(text, "\n")
		text = strings.TrimLeft(text, " \t\r\n")
	}
	const longest, starters = 7, wordSet(" select insert update delete with create alter drop rename merge replace if exec do begin ")
	size := strings.IndexAny(text[:min(len(text), longest+1)], " \t\r\n\\")
	if size < 0 && len(text) <= longest {
		size = len(text)
	}
	return size > 0 && starters.has(strings.ToLower(text[:size]))
}

// IsProse tells a sentence that only starts like a statement: it has neither keywords in capitals nor any of SQL's marks.
func IsProse(parts []Part) bool {
	for _, part := range parts {
		for field := range strings.FieldsSeq(part.Text) {
			if wordSet(" FROM INTO SET TABLE VIEW ").has(field) || wordSet(" * = ? ").has(field) {
				return false
			}
		}
	}
	s := &script{tokens: lex(parts)}
	isSentence := s.tokens[0].text != s.tokens[0].lower && s.is(len(s.tokens)-2, " . ! ")
	shows := false
	for at, t := range s.tokens {
		isSentence = isSentence || s.is(at, " the this your ")
		shows = shows || s.is(at, " where values join = * ( column ") || t.kind == word && strings.Contains(t.text, "_") ||
			s.is(at, " , . table ") && s.tokens[0].text == s.tokens[0].lower
	}
	return isSentence || !shows
}

// KindOf returns the kind of a column by the name of its type, in SQL or in a migration tool.
func KindOf(typ string) string {
	switch last := strings.ToLower(signal.LastWord(typ)); {
	case wordSet(" int integer bigint smallint mediumint serial bigserial smallserial long short increments ").has(last):
		return "integer"
	case wordSet(" varchar nvarchar char nchar character text ntext tinytext mediumtext longtext string citext ").has(last):
		return "string"
	case wordSet(" decimal numeric float double real money ").has(last):
		return "number"
	case wordSet(" bool boolean ").has(last):
		return "boolean"
	}
	return ""
}
