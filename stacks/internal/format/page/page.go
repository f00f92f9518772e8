// Package page reads which values a page's template takes from the code that fills it. One tolerant reader serves every
// template language, since they share their marks and a file's extension seldom tells which it is written in.
package page

import (
	"bytes"
	"path"
	"strings"

	"estate/stacks/internal/format"
	"estate/stacks/signal"
)

// Extensions are those of the files that are only templates.
// The ones in braces also make settings, as in envoy.yaml.tmpl, and that form ranks below the patterns of their readers.
var Extensions = []string{
	"*.njk", "*.nunjucks", "*.html.j2", "*.twig", "*.liquid", "*.hbs", "*.handlebars", "*.mustache", "*.ejs",
	"*.cshtml", "*.gohtml", "*.jsp", "*.ftl", "*.ftlh", "*.heex", "*.{tmpl,erb,eex,jinja,jinja2}",
}

// InCode says whether a file that is read as code may be a template too.
func InCode(file string, text []byte) bool {
	return format.HasAnySuffix(file, ".html", ".vue", ".svelte", ".blade.php", ".razor") ||
		strings.HasSuffix(file, ".component.ts") && bytes.Contains(text, []byte("template:"))
}

// Template reads a file that is only a template.
func Template(f *format.File) error {
	f.Page = Read(f.Path, f.Text)
	return nil
}

// Read returns what a template reads, or nil if that is nothing. It keeps no reference to text.
func Read(file, text string) *signal.Page {
	extension := strings.ToLower(path.Ext(file))
	r := &reader{
		text: text, line: 1, aliases: map[string]string{}, seen: map[signal.PageRead]bool{},
		razor: extension == ".cshtml" || extension == ".razor", svelte: extension == ".svelte",
		inComponent: extension == ".svelte" || extension == ".vue",
	}
	for r.at < len(text) {
		next := strings.IndexAny(text[r.at:], "{<@=$")
		if next < 0 {
			break
		}
		r.at += next
		if start := r.at; !r.marked() || r.at == start {
			r.at = start + 1
		}
	}
	if len(r.found.Reads)+len(r.found.Includes) == 0 {
		return nil
	}
	return &r.found
}

type reader struct {
	text string
	at   int
	// line is that of the offset counted.
	line, counted              int
	razor, svelte, inComponent bool
	// inScript is the offset at which the script at hand ends. Only a server's marks count within one.
	inScript int

	// aliases gives the path that each variable stands for, and dots that of "." in each open block.
	aliases map[string]string
	dots    []string
	// selected is what `*{…}` is relative to, and tag the offset of the last tag that was opened.
	selected string
	tag      int
	seen     map[signal.PageRead]bool
	found    signal.Page
}

// longestRegion bounds the search for a closing mark.
const longestRegion = 4000

// marked reads what starts at the mark at hand, and says whether anything does.
func (r *reader) marked() bool {
	rest := r.text[r.at:]
	switch {
	case strings.HasPrefix(rest, "{#") && !r.svelte:
		return r.pass("#}")
	case strings.HasPrefix(rest, "{{"):
		return r.between("{{", "}}", false)
	case strings.HasPrefix(rest, "{%"):
		return r.between("{%", "%}", false)
	case strings.HasPrefix(rest, "<%#"):
		return r.pass("%>")
	case strings.HasPrefix(rest, "<%"):
		return r.between("<%", "%>", false)
	case strings.HasPrefix(rest, "<script"):
		return r.script(rest)
	case rest[0] == '@' && r.razor:
		return r.razorCode()
	case r.at < r.inScript:
		return false
	case strings.HasPrefix(rest, "<!--"):
		return !strings.HasPrefix(rest, "<!--/*") && r.pass("-->")
	case strings.HasPrefix(rest, "<style"):
		return r.pass("</style>")
	case strings.HasPrefix(rest, "<#"):
		return r.between("<#", ">", false)
	case strings.HasPrefix(rest, "${"):
		return r.between("${", "}", false)
	case rest[0] == '<':
		r.tag = r.at
	case rest[0] == '{' && r.svelte:
		return r.bracketed(r.at, r.at+1, r.at > 0 && r.text[r.at-1] == '=')
	case rest[0] == '@':
		return r.directive()
	case rest[0] == '=':
		return r.attribute()
	}
	return false
}

func (r *reader) script(rest string) bool {
	size := strings.Index(rest, "</script>")
	if size < 0 {
		size = len(rest)
	}
	if r.inScript = r.at + size; r.inComponent {
		r.at = r.inScript
	}
	return r.inComponent
}

func (r *reader) window() string { return r.text[r.at:min(len(r.text), r.at+longestRegion)] }

func (r *reader) pass(closer string) bool {
	size := strings.Index(r.window(), closer)
	r.at += max(size, 0)
	return size >= 0
}

func (r *reader) between(opener, closer string, hands bool) bool {
	size := strings.Index(r.window()[len(opener):], closer)
	if size < 0 {
		return false
	}
	start := r.at + len(opener)
	r.region(start, start+size, hands)
	r.at = start + size + len(closer)
	return true
}

// closing returns the offset of the bracket that closes the one at an offset, or -1.
func (r *reader) closing(open int) int {
	depth := 0
	for at := open; at < min(len(r.text), open+longestRegion); at++ {
		switch r.text[at] {
		case '(', '[', '{':
			depth++
		case ')', ']', '}':
			if depth--; depth == 0 {
				return at
			}
		}
	}
	return -1
}

// bracketed reads from an offset to the end of the brackets that open at another.
func (r *reader) bracketed(open, from int, hands bool) bool {
	end := r.closing(open)
	if end >= 0 {
		r.region(from, end, hands)
		r.at = end + 1
	}
	return end >= 0
}

// directive reads `@if (…)` and `@foreach (…)`, as Angular and Blade write them.
func (r *reader) directive() bool {
	word := r.text[r.at+1 : nameEnd(r.text, r.at+1)]
	open := r.at + 1 + len(word)
	if strings.HasPrefix(r.text[open:], " ") {
		open++
	}
	return isKeyword(word) && strings.HasPrefix(r.text[open:], "(") && r.bracketed(open, r.at+1, false)
}

// razorCode reads what follows "@": a statement's header, a block, or a name with its members and calls.
func (r *reader) razorCode() bool {
	start := r.at + 1
	switch {
	case start == len(r.text) || r.at > 0 && isLetter(r.text[r.at-1]):
		return false
	case r.text[start] == '*':
		return r.pass("*@")
	case r.text[start] == '(' || r.text[start] == '{':
		return r.bracketed(start, start+1, false)
	case r.directive():
		return true
	}
	end := nameEnd(r.text, start)
	if word := r.text[start:end]; word == "await" && end < len(r.text) {
		end = nameEnd(r.text, end+1)
	} else if isKeyword(word) {
		return false
	}
	for end < len(r.text) {
		next := strings.TrimLeft(r.text[end:min(len(r.text), end+3)], "?!")
		switch {
		case len(next) > 1 && next[0] == '.' && isLetter(next[1]):
			end = nameEnd(r.text, end+strings.IndexByte(r.text[end:], '.')+1)
		case (r.text[end] == '(' || r.text[end] == '[') && r.closing(end) > 0:
			end = r.closing(end) + 1
		default:
			r.region(start, end, r.text[r.at-min(r.at, 1)] == '"' && r.tagName() < "a")
			r.at = end
			return true
		}
	}
	r.region(start, end, false)
	r.at = end
	return true
}

// attribute reads the value after the "=" at hand, if the attribute's name says that it is an expression.
func (r *reader) attribute() bool {
	const longestName = 64
	if r.at+1 == len(r.text) || r.text[r.at+1] != '"' && r.text[r.at+1] != '\'' {
		return false
	}
	before := r.text[max(0, r.at-longestName):r.at]
	name := before[strings.LastIndexAny(before, " \t\r\n")+1:]
	opener := r.text[r.at : r.at+2]
	switch {
	case name == "asp-for", name == "asp-validation-for":
		if end := strings.IndexByte(r.window()[2:], opener[1]); end > 0 && r.text[r.at+2] != '@' {
			r.note(signal.PageRead{Path: "Model." + r.text[r.at+2:r.at+2+end]}, r.at)
		}
		return false
	case r.razor && (name == "model" || name == "for") && r.text[min(r.at+2, len(r.text)-1)] != '@' && r.tagName() == "partial":
		return r.between(opener, opener[1:], true)
	case name == "th:object":
		value, _, _ := strings.Cut(r.window()[2:], opener[1:])
		r.selected = r.resolved(strings.Trim(value, "${} "))
		return r.between(opener, opener[1:], false)
	case name == "var" || name == "items":
		return r.tagVariable(name, opener[1])
	case format.HasAnyPrefix(name, "th:", "data-th-", "*ng", "ng-", "data-ng-", "v-", "(", "@") && !r.razor:
		return r.between(opener, opener[1:], false)
	case format.HasAnyPrefix(name, "[", ":"):
		return r.between(opener, opener[1:], true)
	}
	return false
}

// tagName returns the name of the tag that was opened last.
func (r *reader) tagName() string {
	const longestName = 64
	name := r.text[min(r.tag+1, len(r.text)):min(r.tag+longestName, len(r.text))]
	return name[:max(0, strings.IndexAny(name, " \t\r\n>/"))]
}

// input returns the component whose tag an expression at an offset lies in, and the name of its attribute.
func (r *reader) input(at int) (component, name string) {
	const longestTag = 2000
	tag := r.text[max(min(r.tag, at), at-longestTag):at]
	name = tag[:max(0, strings.LastIndexByte(tag, '='))]
	name = strings.Trim(name[strings.LastIndexAny(name, " \t\r\n:")+1:], "[]")
	if _, partial, found := strings.Cut(tag, `name="`); found && r.tagName() == "partial" {
		partial, _, _ = strings.Cut(partial, `"`)
		return partial, ""
	}
	return r.tagName(), name
}

// tagVariable reads the variable of a JSP tag that goes over items.
func (r *reader) tagVariable(attribute string, quote byte) bool {
	const longestTag = 300
	around := r.text[max(0, r.at-longestTag):r.at]
	tag := around[max(0, strings.LastIndexByte(around, '<')):] + r.text[r.at:min(len(r.text), r.at+longestTag)]
	tag, _, _ = strings.Cut(tag, ">")
	_, items, hasItems := strings.Cut(tag, "items="+string(quote)+"${")
	if items, _, _ = strings.Cut(items, "}"); hasItems && attribute == "var" {
		r.aliases[r.text[r.at+2:nameEnd(r.text, r.at+2)]] = r.resolved(items)
	}
	return false
}

func (r *reader) lineAt(at int) int {
	if at >= r.counted {
		r.line, r.counted = r.line+strings.Count(r.text[r.counted:at], "\n"), at
		return r.line
	}
	return r.line - strings.Count(r.text[at:r.counted], "\n")
}

func isLetter(c byte) bool { return c|0x20-'a' < 26 || c == '_' }

func nameEnd(text string, at int) int {
	for at < len(text) && (isLetter(text[at]) || text[at]-'0' < 10) {
		at++
	}
	return at
}
