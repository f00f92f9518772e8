package syntax

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"estate/stacks/internal/lexer"
	"estate/stacks/signal"
)

// importForm is the tokens of one kind of import statement. Those that start with "$" capture.
type importForm []string

// What the captures of an import form do is listed in docs/profile-format.md.
var importCaptures = []string{"$module", "$package", "$root", "$everything", "$alias", "$default", "$names", "$types", "$exports"}

func parseImportForm(text string) (importForm, error) {
	form := importForm(strings.Fields(text))
	if len(form) < 2 {
		return nil, fmt.Errorf("the import form %q needs a keyword and a capture", text)
	}
	for _, word := range form {
		if strings.HasPrefix(word, "$") && !slices.Contains(importCaptures, word) {
			return nil, fmt.Errorf("the import form %q captures %s: the captures are %s", text, word, strings.Join(importCaptures, ", "))
		}
	}
	return form, nil
}

// importedName is `within::name as alias`, of which only the name need be written.
type importedName struct {
	within, name, alias lexer.WordID
	at                  int32
}

// imported is what one import statement said.
type imported struct {
	module       string
	alias, whole lexer.WordID
	everything   bool
	exports      bool
	// passesOn says that the statement starts with the keyword of an export.
	passesOn bool
	// typesOnly says that none of the module's code comes with the names.
	typesOnly bool
	// names pairs each name with what it is called here.
	names []importedName
}

// importStatement reads the import, or the group of them, that stands here.
func (p *Parser) importStatement() bool {
	keyword := p.Words[p.token().Word].Text
	// Within a type, an import that also inherits mixes the module in.
	mixes := p.has(lexer.Inherits) && p.inType()
	p.at++
	if p.is('(') && p.token().Space && p.Language.Types == TypesAfter {
		outside, ok := p.enter()
		for ok && !p.done() {
			if !p.importAfter(keyword) {
				p.skip()
			}
		}
		p.leave(outside)
		return true
	}
	if !p.importAfter(keyword) {
		p.at--
		return false
	}
	if last := p.ahead(-1); mixes && last.Kind == lexer.Name {
		base := p.Add(Node{Op: signal.OpName, Word: last.Word, X: p.Scope, At: last.Start})
		p.rules.Declaration(&Declaration{
			Kind: DeclaresType, Name: p.Scopes[p.Scope].Name, At: last.Start, Bases: []ID{base}, Value: p.ScopeNode(p.Scope),
		})
		p.addBase(base)
	}
	for p.Language.Indented && p.take(',') && p.importAfter(keyword) {
		continue
	}
	return true
}

func (p *Parser) importAfter(keyword string) bool {
	start := p.at
	for _, form := range p.Language.imports {
		if form[0] != keyword {
			continue
		}
		found := imported{passesOn: p.Words[p.Intern(keyword)].Roles&lexer.Export != 0}
		if p.matchImport(form[1:], &found) && (p.done() || p.token().Newline || p.is(';') || p.is(',') && !is(p.ahead(1), '{')) {
			p.bindImport(found)
			return true
		}
		p.at = start
	}
	return false
}

func (p *Parser) matchImport(form importForm, found *imported) bool {
	for _, step := range form {
		token := p.token()
		switch step {
		case "$module", "$package", "$root", "$everything":
			if !p.importedModule(step, found) {
				return false
			}
		case "$names", "$types", "$exports":
			found.exports, found.typesOnly = step == "$exports", step == "$types"
			if !p.importedNames(found) {
				return false
			}
		case "$alias", "$default":
			if token.Kind != lexer.Name {
				return false
			}
			if step == "$default" {
				found.whole = token.Word
			} else {
				found.alias = token.Word
			}
			p.at++
		default:
			if p.Words[p.wordOf(token)].Text != step {
				return false
			}
			p.at++
		}
	}
	return true
}

func (p *Parser) importedModule(step string, found *imported) bool {
	first := *p.token()
	end := first.End
	if first.Kind == lexer.String {
		p.at++
	} else {
		for start := p.at; p.at == start || !p.token().Space && end-first.Start <= LongestText; p.at++ {
			token := p.token()
			if token.Kind != lexer.Name && (token.Kind != lexer.Punct || is(token, ';') || is(token, ',')) {
				break
			}
			end = token.End
		}
		if p.token().Start == first.Start {
			return false
		}
	}
	found.module = p.modulePath(p.Text[first.Start:end], first.Kind == lexer.String)
	switch step {
	case "$everything":
		found.everything = true
	case "$package":
		found.alias = p.Intern(packageName(found.module))
	case "$root":
		root, _, _ := strings.Cut(found.module, "/")
		if found.alias = p.Intern(root); root != found.module {
			p.Imports = append(p.Imports, found.module)
			found.module = root
		}
	}
	return true
}

// modulePath writes a module's name with "/", and leading separators as steps up from the file.
func (p *Parser) modulePath(name string, quoted bool) string {
	separator := p.Language.ModuleSeparator
	if separator == "" || quoted {
		return name
	}
	rest := strings.TrimLeft(name, separator)
	dots := len(name) - len(rest)
	name = strings.TrimRight(slashed(rest, separator), "/*")
	if separator == "." && dots > 0 {
		return "./" + strings.Repeat("../", dots-1) + name
	}
	return name
}

// slashed is strings.ReplaceAll with "/", which for one byte is several times slower, and every import needs it.
func slashed(name, separator string) string {
	if len(separator) > 1 {
		return strings.ReplaceAll(name, separator, "/")
	}
	path := []byte(name)
	for i, c := range path {
		if c == separator[0] {
			c = '/'
		}
		path[i] = c
	}
	return string(path)
}

// packageName is the last part of a module's path that is no version.
func packageName(module string) string {
	name := path.Base(module)
	if len(name) > 1 && name[0] == 'v' && strings.Trim(name[1:], "0123456789") == "" {
		name = path.Base(path.Dir(module))
	}
	name = strings.TrimPrefix(name, "go-")
	if end := strings.IndexAny(name, ".-"); end > 0 {
		return name[:end]
	}
	return name
}

// importedNames reads `a, b as c`, in brackets or not.
func (p *Parser) importedNames(found *imported) bool {
	var outside position
	bracketed := p.token().Kind == lexer.Open
	if bracketed {
		outside, _ = p.enter()
	} else if !p.Language.Indented {
		return false
	}
	for !p.done() && (bracketed || !p.token().Newline) {
		var one importedName
		for ; !p.done() && !p.is(',') && (bracketed || !p.token().Newline); p.skip() {
			found.everything = found.everything || p.is('*')
			if p.has(lexer.Member) {
				one.within = one.name
			}
			if token := p.token(); token.Kind == lexer.Name && !p.has(lexer.Cast) {
				if one.alias = token.Word; one.name == 0 || p.ahead(-1).Roles&lexer.Cast == 0 {
					one.name, one.at = token.Word, token.Start
				}
			}
		}
		if p.take(','); one.name != 0 {
			found.names = append(found.names, one)
		}
	}
	if bracketed {
		p.leave(outside)
	}
	return true
}

func (p *Parser) bindImport(found imported) {
	for i := 0; found.exports && i < len(found.names); i++ {
		p.record(Record{Kind: signal.DeclaresExport, Name: found.names[i].alias, At: found.names[i].at})
	}
	if found.module == "" {
		for _, one := range found.names {
			if one.name != one.alias {
				p.Bind(0, one.alias, p.Reference(one.name, 0))
			}
		}
		return
	}
	module := p.Module(found.module)
	// The service's own names are known without being bound.
	if first, _, _ := strings.Cut(found.module, "/"); p.Words[p.Intern(first)].Roles&lexer.Root != 0 && found.alias == 0 {
		p.bindRenamed(found.names)
		return
	}
	if found.everything {
		p.Bind(0, p.Intern(signal.Everything), module)
	}
	for _, name := range [...]lexer.WordID{found.alias, found.whole} {
		if name != 0 {
			p.declare(name, 0, module)
		}
		if name != 0 && found.passesOn {
			p.record(Record{Kind: signal.DeclaresExport, Name: name, At: p.ahead(-1).Start})
		}
	}
	for _, one := range found.names {
		// To import a name is not yet to refer to it.
		value := p.Add(Node{Op: signal.OpMember, X: module, Word: one.name, Hot: p.hotName(one.name), At: one.at, Written: true})
		if found.exports {
			p.Bind(0, one.alias, p.Combine(signal.OpDefault, value, p.AddText("", 0)))
		} else {
			p.declare(one.alias, 0, value)
		}
	}
}

// bindRenamed binds each `module::name as alias` among the service's own names.
func (p *Parser) bindRenamed(names []importedName) {
	for _, one := range names {
		if one.within != 0 && one.name != one.alias {
			module := p.Add(Node{Op: signal.OpName, Word: one.within})
			p.Bind(0, one.alias, p.Add(Node{Op: signal.OpMember, X: module, Word: one.name, Hot: p.hotName(one.name)}))
		}
	}
}

// Module records an import, and returns the node that stands for it.
func (p *Parser) Module(name string) ID {
	p.Imports = append(p.Imports, name)
	p.Texts = append(p.Texts, name)
	return p.Add(Node{Op: signal.OpModule, Text: int32(len(p.Texts) - 1)})
}
