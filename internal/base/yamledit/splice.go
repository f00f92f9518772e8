package yamledit

import (
	"bytes"
	"slices"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"estate/stacks/decode"
)

// source is a file being copied line by line, with the changed entries written anew.
type source struct {
	// lines keep their own endings.
	lines    []string
	newline  string
	encoding encoding.Encoding
	out      []string
}

func open(data []byte) (*source, error) {
	decoded, err := decode.Text(nil, data)
	s := &source{newline: "\n", encoding: encoding.Nop}
	switch {
	case bytes.HasPrefix(data, []byte("\ufeff")):
		s.encoding = unicode.UTF8BOM
	case bytes.HasPrefix(data, []byte{0xff, 0xfe}):
		s.encoding = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case bytes.HasPrefix(data, []byte{0xfe, 0xff}):
		s.encoding = unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	}
	for text := string(decoded); text != ""; {
		// These are the breaks by which the YAML library counts lines.
		at := strings.IndexAny(text, "\r\n\u0085\u2028\u2029")
		if at < 0 {
			s.lines = append(s.lines, text+s.newline)
			break
		}
		_, size := utf8.DecodeRuneInString(text[at:])
		if strings.HasPrefix(text[at:], "\r\n") {
			size = 2
		}
		if len(s.lines) == 0 && text[at] == '\r' {
			s.newline = text[at : at+size]
		}
		s.lines, text = append(s.lines, text[:at+size]), text[at+size:]
	}
	return s, err
}

func (s *source) rewrite(old, want *yaml.Node) string {
	if isEmpty(old) {
		s.keep(0, len(s.lines))
		s.addEntries(want.Content, 0)
		return strings.Join(s.out, "")
	}
	end := len(s.lines)
	if n := slices.IndexFunc(s.lines[old.Line:], isDocumentEnd); n >= 0 {
		end = old.Line + n
	}
	s.mapping(old, want, 0, end)
	s.keep(end, len(s.lines))
	return strings.Join(s.out, "")
}

func isDocumentEnd(line string) bool {
	line = strings.TrimRight(line, " \r\n")
	return line == "---" || line == "..."
}

func (s *source) keep(from, to int) { s.out = append(s.out, s.lines[from:max(from, to)]...) }

func (s *source) add(lines ...string) {
	for _, line := range lines {
		s.out = append(s.out, line+s.newline)
	}
}

func (s *source) addEntries(content []*yaml.Node, indent int) {
	for pair := range slices.Chunk(content, 2) {
		s.add(emit(strings.Repeat(" ", indent)+spell(pair[0])+":", indent, pair[1])...)
	}
}

// mapping writes lines[from:to], which hold old, so that they hold want.
func (s *source) mapping(old, want *yaml.Node, from, to int) {
	indent := old.Content[0].Column - 1
	for i := 0; i < len(old.Content); i += 2 {
		start, end := old.Content[i].Line-1, to
		if i+2 < len(old.Content) {
			end = old.Content[i+2].Line - 1
		}
		end = s.trimmed(start, end, indent)
		s.keep(from, start)
		s.entry(old.Content[i], old.Content[i+1], want.Content[i+1], end)
		from = end
	}
	if indent == 0 {
		s.keep(from, to)
		from = to
	}
	s.addEntries(want.Content[len(old.Content):], indent)
	s.keep(from, to)
}

// trimmed leaves out the blank lines and comments that belong to whatever follows an entry.
func (s *source) trimmed(start, end, indent int) int {
	for ; end > start+1; end-- {
		line := s.lines[end-1]
		if strings.TrimSpace(line) != "" && (!isComment(line) || strings.IndexByte(line, '#') > indent) {
			break
		}
	}
	return end
}

func isComment(line string) bool { return strings.HasPrefix(strings.TrimSpace(line), "#") }

// sameKeys reports whether want is the mapping old with values changed or entries added.
func sameKeys(old, want *yaml.Node) bool {
	return isBlock(old, yaml.MappingNode) && want.Kind == yaml.MappingNode && want.Line == old.Line
}

func (s *source) entry(key, old, want *yaml.Node, end int) {
	start, indent := key.Line-1, key.Column-1
	switch {
	case equal(old, want):
		s.keep(start, end)
	case sameKeys(old, want):
		s.mapping(old, want, start, end)
	case isBlock(old, yaml.SequenceNode) && want.Kind == yaml.SequenceNode && len(want.Content) > 0:
		s.sequence(old, want, start, end)
	default:
		lines := emit(s.lines[start][:indent]+spell(key)+":", indent, want)
		comments := s.comments(start, end, key, old)
		if len(lines) == 1 && len(comments) == 1 {
			lines[0] += " " + comments[0]
			comments = nil
		}
		s.addComments(comments, indent)
		s.add(lines...)
	}
}

// sequence is as mapping. An item takes with it the comments above it, and leaves them behind if it goes.
func (s *source) sequence(old, want *yaml.Node, from, to int) {
	spans := s.itemSpans(old, from, to)
	first := s.lines[spans[0].dash]
	indent := len(first) - len(strings.TrimLeft(first, " "))
	s.keep(from, spans[0].from)
	used := make([]bool, len(spans))
	for _, item := range want.Content {
		at := 0
		for at < len(spans) && (used[at] || !equal(old.Content[at], item) && !sameKeys(old.Content[at], item)) {
			at++
		}
		switch {
		case at == len(spans):
			s.add(emit(strings.Repeat(" ", indent)+"-", indent, item)...)
			continue
		case equal(old.Content[at], item):
			s.keep(spans[at].from, spans[at].to)
		default:
			s.mapping(old.Content[at], item, spans[at].from, spans[at].to)
		}
		used[at] = true
	}
	for at, span := range spans {
		if !used[at] {
			s.addComments(s.comments(span.from, span.to, old.Content[at]), indent)
		}
	}
}

// span is the lines of a list's item, and the one with its dash.
type span struct{ from, dash, to int }

func (s *source) itemSpans(list *yaml.Node, from, to int) []span {
	spans := make([]span, len(list.Content))
	for i, item := range slices.Backward(list.Content) {
		dash := min(item.Line, to) - 1
		for dash > from && !strings.HasPrefix(strings.TrimSpace(s.lines[dash]), "-") {
			dash--
		}
		start := s.trimmed(from, dash, strings.IndexByte(s.lines[dash], '-'))
		spans[i], to = span{start, dash, to}, start
	}
	return spans
}

// comments collects those in lines[from:to], where the nodes stand.
func (s *source) comments(from, to int, nodes ...*yaml.Node) []string {
	var comments []string
	inText := false
	for queue := slices.Clone(nodes); len(queue) > 0; queue = append(queue[1:], queue[0].Content...) {
		inText = inText || queue[0].Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0
		if comment := queue[0].LineComment; comment != "" {
			comments = append(comments, comment)
		}
	}
	for _, line := range s.lines[from:to] {
		if isComment(line) && !inText {
			comments = append(comments, strings.TrimSpace(line))
		}
	}
	return comments
}

func (s *source) addComments(comments []string, indent int) {
	for _, comment := range comments {
		s.add(strings.Repeat(" ", indent) + comment)
	}
}
