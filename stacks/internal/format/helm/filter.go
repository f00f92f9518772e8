package helm

import (
	"strconv"
	"strings"

	"estate/stacks/secret"
)

const (
	// Withheld stands for a secret in a stored template or value. It is a plain word, so that conditions and YAML read as before.
	Withheld = "xsecretx"
	// Hidden is what the secret filter itself writes.
	Hidden = "{secret}"
	// actionMark opens what stands for an action while a line is filtered: ${_0}, ${_1} and so on.
	actionMark = "${_"
	// maxLiteral is the length above which a text is no address, path or name.
	maxLiteral = 2000
)

func cleanLiteral(name, text string) string {
	if !strings.ContainsFunc(text, isAlnum) {
		return text
	}
	if len(text) > maxLiteral {
		return Withheld
	}
	if text = secret.Clean(name, text); text == "" {
		return Withheld
	}
	return strings.ReplaceAll(text, Hidden, Withheld)
}

func isAlnum(r rune) bool { return 'a' <= r|0x20 && r|0x20 <= 'z' || '0' <= r && r <= '9' || r > 0x7f }

// nameAfter returns the name that an item of a list is bound to: the flag before it, or else the list's.
func nameAfter(previous, list string) string {
	if strings.HasPrefix(previous, "-") && !strings.ContainsAny(previous, "= ") {
		return previous
	}
	return list
}

// filter passes a template, or the text of a file within values, through the secret filter. Lines keep their numbers.
type filter struct {
	out     strings.Builder
	actions []string
	// whole is the name that all the text is bound to, and defined that of the template being defined.
	whole, defined string
	// announced is the name that the last "name:" or flag gave to the value after it.
	announced string
	// block is the name of all lines that are indented more than blockIndent.
	block       string
	blockIndent int
	// inSecret is set from a Secret's kind to the end of its document; inReference from configMapKeyRef to its key.
	inSecret, inReference bool
	next                  int
}

// withoutSecrets filters a text that is bound to name.
func withoutSecrets(name, text string) string {
	f := filter{}
	if secret.Named(name) {
		f.whole = name
	}
	lines := strings.Split(f.mask(text), "\n")
	for i, line := range lines {
		if strings.Contains(line, "- value:") && i+1 < len(lines) {
			_, f.announced, _ = strings.Cut(lines[i+1], "name:")
		}
		if f.line(line); i+1 < len(lines) {
			f.out.WriteByte('\n')
		}
	}
	return f.out.String()
}

// mask replaces each action by its mark.
func (f *filter) mask(text string) string {
	text = strings.ReplaceAll(text, actionMark, "${")
	var masked strings.Builder
	for {
		start := strings.Index(text, "{{")
		end := start + actionLength(text[max(start, 0):])
		if start < 0 || end == start {
			return masked.String() + text
		}
		masked.WriteString(text[:start] + actionMark + strconv.Itoa(len(f.actions)) + "}")
		f.actions, text = append(f.actions, text[start:end]), text[end:]
	}
}

func actionLength(text string) int {
	for i := 2; i < len(text); i++ {
		switch {
		case strings.HasPrefix(text[i:], "}}"):
			return i + 2
		case strings.HasPrefix(text[i:], "/*"):
			comment, _, _ := strings.Cut(text[i:], "*/")
			i += len(comment) + 1
		case text[i] == '"' || text[i] == '`' || text[i] == '\'':
			i += quotedLength(text[i:]) - 1
		}
	}
	return 0 // it never closes, so all that follows is text
}

func quotedLength(text string) int {
	for i := 1; i < len(text); i++ {
		switch {
		case text[i] == text[0]:
			return i + 1
		case text[0] == '`':
		case text[i] == '\\':
			i++
		case text[i] == '\n':
			return i
		}
	}
	return len(text)
}

func (f *filter) line(line string) {
	content := strings.TrimLeft(line, " \t")
	indent := len(line) - len(content)
	f.out.WriteString(line[:indent])
	if indent <= f.blockIndent && hasLiteral(content) {
		f.block = ""
	}
	if kind, ok := strings.CutPrefix(line, "kind:"); ok || strings.HasPrefix(line, "---") {
		f.inSecret = strings.HasSuffix(strings.Trim(kind, ` "'`), "Secret")
	}
	comment := ""
	if at := strings.Index(" "+content, " #"); at >= 0 && strings.Count(content[:at], `"`)%2 == 0 {
		content, comment = content[:at], content[at:]
	}
	// Each entry of a map or list on one line has a name of its own.
	pieces := []string{content}
	if bare := strings.ReplaceAll(content, "${", ""); strings.ContainsAny(bare, "{[") {
		pieces = strings.SplitAfter(content, ", ")
	}
	for _, piece := range pieces {
		f.piece(piece, indent)
	}
	if strings.Contains(comment, actionMark) {
		f.out.WriteString("# ")
		f.restore("", comment, "", false)
	}
}

// literalOf returns a masked text without its marks.
func literalOf(masked string) (text string) {
	for masked != "" {
		literal, rest, _ := strings.Cut(masked, actionMark)
		_, masked, _ = strings.Cut(rest, "}")
		text += literal
	}
	return text
}

func hasLiteral(masked string) bool {
	return len(masked) > maxLiteral || strings.ContainsFunc(literalOf(masked), isAlnum)
}

// piece filters "key: value", "key=value", a directive or a bare value.
func (f *filter) piece(piece string, indent int) {
	if len(piece) > 2*maxLiteral {
		f.restore(secretName, piece, Withheld, true)
		return
	}
	key, rest := "", piece
	for {
		lead, name, after := cutKey(rest)
		if f.restore("", lead, cleanMasked("", lead), true); name == "" {
			rest = after
			break
		}
		key, rest = name, after
		f.inReference = f.inReference || key == "configMapKeyRef"
		if !strings.HasPrefix(rest, "{") {
			break
		}
	}
	end := len(strings.TrimRight(rest, ` "',;]`))
	for end > 0 && strings.IndexByte(`} "'`, rest[end-1]) >= 0 &&
		(rest[end-1] != '}' || strings.Count(rest[:end], "}") > strings.Count(rest[:end], "{")) {
		end--
	}
	text, name := rest[:end], f.nameOf(key, rest)
	switch {
	case key == "name":
		f.announced = text
	case key == "" || strings.HasPrefix(text, "--"):
		f.announced = nameAfter(text, f.announcedIf(!hasLiteral(text)))
	}
	opensBlock := key != "" && (strings.HasPrefix(text, "|") || strings.HasPrefix(text, ">"))
	if opensBlock && f.block == "" && secret.Named(name) {
		f.block, f.blockIndent = name, indent
	}
	cleaned := cleanMasked(name, text)
	if key == "" {
		cleaned = cleanDirective(cleaned)
	}
	f.restore(name, text, cleaned, true)
	f.out.WriteString(rest[end:])
}

func (f *filter) announcedIf(still bool) string {
	if still {
		return f.announced
	}
	return ""
}

// cutKey parts a piece into all that leads up to its value, the key in that, and the rest.
func cutKey(piece string) (lead, key, rest string) {
	start := len(piece) - len(strings.TrimLeft(piece, ` "'{[`))
	for strings.HasPrefix(piece[start:], "- ") {
		start = len(piece) - len(strings.TrimLeft(piece[start+2:], ` "'{[`))
	}
	end := start + strings.IndexAny(piece[start:]+" ", ` "':=/@`)
	after := strings.TrimLeft(piece[end:], `"' `)
	assigns := strings.HasPrefix(after, "=") || after == ":" || strings.HasPrefix(after, ": ") || strings.HasPrefix(piece[end:], `":`)
	if end == start || !assigns {
		return piece[:start], "", piece[start:]
	}
	rest = strings.TrimLeft(after[1:], ` "'[`)
	return piece[:len(piece)-len(rest)], piece[start:end], rest
}

// nameOf returns the name that says most of whether the value of a key is secret.
func (f *filter) nameOf(key, rest string) string {
	switch {
	case f.inSecret && key != "kind" && !strings.HasPrefix(rest, "---"):
		return secretName
	case key == "key" && f.inReference:
		f.inReference = false
		return ""
	case key == "value" || key == "" && strings.HasPrefix(f.announced, "-"):
		key = f.announced
		if strings.Contains(key, actionMark) && !hasLiteral(key) {
			key = ""
		}
	}
	for _, name := range []string{f.whole, f.block, f.definedBy(rest, key)} {
		if secret.Named(name) {
			return name
		}
	}
	return key
}

// definedBy notes a define among the actions of a piece, and returns the template's name if the piece is a bare value in it.
func (f *filter) definedBy(piece, key string) string {
	for i := f.next; i < f.next+strings.Count(piece, actionMark) && i < len(f.actions); i++ {
		if rest, ok := strings.CutPrefix(strings.TrimLeft(f.actions[i], "{- "), "define "); ok {
			f.defined = strings.Trim(rest, ` "-}`)
		}
	}
	if key != "" {
		return ""
	}
	return f.defined
}

func cleanMasked(name, masked string) string {
	if _, isTruth := truthValue(masked); isTruth || !hasLiteral(masked) {
		return masked
	}
	// Between two actions, a secret would pass for part of a placeholder.
	if secret.Named(name) && len(masked) <= maxLiteral && cleanLiteral(name, literalOf(masked)) == Withheld {
		return Withheld
	}
	return cleanLiteral(name, masked)
}

// cleanDirective withholds what follows a word that names a secret, as in: proxy_set_header X-Api-Key abc.
func cleanDirective(text string) string {
	words := strings.Split(text, " ")
	for i := 1; i < len(words); i++ {
		if name := strings.Trim(words[i-1], `"'`); secret.Named(name) && !strings.Contains(name, "/") && name != "$auth" &&
			!strings.HasPrefix(words[i], "$") {
			words[i] = cleanMasked(name, words[i])
		}
	}
	return strings.Join(words, " ")
}

// restore writes a cleaned text with its actions. Those that the filter cut out are still written if they steer the template.
func (f *filter) restore(name, masked, cleaned string, prints bool) {
	last := min(f.next+strings.Count(masked, actionMark), len(f.actions))
	skipTo := func(end int) {
		for ; f.next < end; f.next++ {
			if action := f.actions[f.next]; steers(action) || !prints || strings.Contains(action, "\n") {
				f.out.WriteString(cleanAction(name, action))
			}
		}
	}
	for cleaned != "" {
		literal, rest, _ := strings.Cut(cleaned, actionMark)
		number, rest, _ := strings.Cut(rest, "}")
		f.out.WriteString(literal)
		if i, err := strconv.Atoi(number); err == nil && f.next <= i && i < last {
			skipTo(i)
			f.out.WriteString(cleanAction(name, f.actions[i]))
			f.next++
		}
		cleaned = rest
	}
	skipTo(last)
}
