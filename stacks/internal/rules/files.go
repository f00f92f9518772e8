package rules

import (
	"slices"
	"sort"
	"strings"

	"estate/stacks/internal/lexer"
)

// wholeFile applies the rules that need no anchor: before parsing, or after it for those that ask for an import.
func (m *Matcher) wholeFile(parsed bool) {
	var lower string
	for _, rule := range m.set.whole {
		if late := !rule.thorough && (rule.imports != nil || rule.line == nil); late != parsed {
			continue
		}
		m.match = match{captured: m.match.captured[:0]}
		switch {
		case rule.thorough && rule.line == nil:
			if m.opensWith(rule.imports) {
				rule.Matched.Store(true)
				m.Thorough = true
			}
		case rule.line == nil:
			m.apply(rule)
		case !m.hasImports(rule), rule.file != nil && !rule.file.MayMatch(m.path):
		case m.set.ignoreCase:
			if lower == "" {
				lower = strings.ToLower(m.Text)
			}
			if rule.line.containsLower.In(lower) {
				m.lines(rule)
			}
		case rule.line.contains.In(m.Text):
			m.lines(rule)
		}
	}
}

// opensWith looks for an import among the file's first tokens, before it is parsed.
func (m *Matcher) opensWith(imports []glob) bool {
	const opening = 600
	tokens, inImport := m.Tokens[:min(opening, len(m.Tokens))], 0
	head := m.Text[:tokens[len(tokens)-1].End]
	if !slices.ContainsFunc(imports, func(g glob) bool { return g.mayBeIn(head) }) {
		return false
	}
	for _, token := range tokens {
		if token.Kind == lexer.Name && token.Roles&lexer.Import != 0 {
			inImport = 80
		}
		if inImport--; inImport > 0 && (token.Kind == lexer.Name || token.Kind == lexer.String) &&
			matchAny(imports, m.Text[token.Start:token.End]) {
			return true
		}
	}
	return false
}

func (m *Matcher) lines(rule *Rule) {
	if rule.file != nil && !rule.file.MatchString(m.path) {
		return
	}
	tokens := m.Tokens
	for _, found := range rule.line.pattern.FindAll(m.Text) {
		start, end := found[0], found[1]
		start = end - len(strings.TrimLeft(m.Text[start:end], " \t\r\n"))
		// Comments leave no tokens.
		next := sort.Search(len(tokens), func(i int) bool { return int(tokens[i].End) > start })
		if next == len(tokens) || (int(tokens[next].Start) > start+1) != rule.line.inComment {
			continue
		}
		m.match = match{captured: m.match.captured[:0], at: int32(start)}
		if rule.line.inComment {
			m.match.at = tokens[next].Start
		}
		m.captureGroups(rule.line.pattern.SubexpNames(), m.Text, found, 0)
		for _, also := range rule.line.also {
			m.captureGroups(also.SubexpNames(), m.Text[start:end], also.Find(m.Text[start:end]), start)
		}
		outer := m.Scope
		m.Scope = m.scopeAt(m.match.at)
		m.apply(rule)
		m.Scope = outer
	}
}

// scopeAt returns the innermost scope around an offset. Before the file is parsed, that is the file.
func (m *Matcher) scopeAt(at int32) int32 {
	scope := int32(sort.Search(len(m.Scopes)-1, func(i int) bool { return m.Scopes[i+1].At > at }))
	for scope > 0 && m.Scopes[scope].End < at {
		scope = m.Scopes[scope].Parent
	}
	return scope
}

func (m *Matcher) captureGroups(names []string, text string, found []int, offset int) {
	for i, name := range names {
		if name != "" && found != nil && found[2*i] >= 0 {
			m.match.captured = append(m.match.captured,
				captured{name: name, word: text[found[2*i]:found[2*i+1]], node: noNode, at: int32(offset + found[2*i])})
		}
	}
}
