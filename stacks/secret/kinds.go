package secret

import (
	_ "embed"
	"regexp"
	"strings"
	"sync"
)

//go:embed kinds.txt
var kindsText string

const (
	// shortestToken is the least length of any shape in kinds.txt.
	shortestToken = 16
	// longestToken bounds the text that a pattern is tried on.
	longestToken = 8 << 10
)

// shape is a line of kinds.txt.
type shape struct {
	id, pattern, example string
	once                 sync.Once
	compiled             *regexp.Regexp
}

func (s *shape) match(text string) string {
	s.once.Do(func() { s.compiled = regexp.MustCompile("^(?:" + s.pattern + ")") })
	return s.compiled.FindString(text[:min(len(text), longestToken)])
}

// isKeyFile marks the shapes that run over several lines.
func (s *shape) isKeyFile() bool { return strings.HasSuffix(s.id, "private-key") }

type anchor struct {
	text   string
	inside bool
	shape  *shape
}

type shapeTable struct {
	all     []*shape
	byFirst [256][]anchor
	inside  [256]bool
}

var shapes = sync.OnceValue(func() *shapeTable {
	table := new(shapeTable)
	for line := range strings.Lines(kindsText) {
		if line[0] == '#' || line[0] == '\n' {
			continue
		}
		s := new(shape)
		var anchors string
		s.id, line, _ = strings.Cut(line, "  ")
		anchors, line, _ = strings.Cut(line, "  ")
		s.pattern, s.example, _ = strings.Cut(strings.TrimSpace(line), "  ")
		table.all = append(table.all, s)
		for text := range strings.SplitSeq(anchors, ",") {
			text, inside := strings.CutPrefix(text, "*")
			table.byFirst[text[0]] = append(table.byFirst[text[0]], anchor{text, inside, s})
			table.inside[text[0]] = table.inside[text[0]] || inside
		}
	}
	return table
})

// nextToken finds the first credential of a known shape that starts at or after from.
func nextToken(text string, from int) (Match, bool) {
	if len(text)-from < shortestToken {
		return Match{}, false
	}
	table := shapes()
	word := from
	for i := from; i < len(text); i++ {
		if i > from && startsWord(text, i) {
			word = i
		}
		if i != word && !table.inside[text[i]] {
			continue
		}
		for _, a := range table.byFirst[text[i]] {
			if (i != word && !a.inside) || !strings.HasPrefix(text[i:], a.text) || !a.shape.isKeyFile() && !unbroken(text[word:]) {
				continue
			}
			if found := a.shape.match(text[word:]); found != "" && isToken(text, word, found, a) {
				return Match{Kind: a.shape.id, Start: word, End: word + len(found)}, true
			}
		}
	}
	return Match{}, false
}

// startsWord also counts the place after an escape such as \n, which is how text stands inside a string.
func startsWord(text string, i int) bool {
	return !isAlnum(text[i-1]) || i > 1 && text[i-2] == '\\'
}

// unbroken spares ordinary words a regexp: a token runs on without space, quote or bracket.
func unbroken(text string) bool {
	return len(text) >= shortestToken && !strings.ContainsAny(text[:shortestToken], " \t\r\n\"'()<>[]{},;")
}

// sampleSubject is "1234567890" as it stands in the JSON web token that most documentation shows.
const sampleSubject = "IxMjM0NTY3ODkw"

func isToken(text string, start int, found string, a anchor) bool {
	if a.shape.isKeyFile() {
		return !strings.Contains(found, "EXAMPLE") && longestRepeat(found[len(found)/2:]) < 40
	}
	// A short anchor after + or / is a stretch of some longer base 64.
	if start > 20 && len(a.text) <= 4 && isAlnum(a.text[len(a.text)-1]) && inBase64(text[start-20:start]) {
		return false
	}
	body := strings.TrimPrefix(found, a.text)
	if strings.Contains(body, sampleSubject) {
		return false
	}
	return !isDummy(body) && (body == strings.ToUpper(body) || !readsAsWords(body))
}

func inBase64(before string) bool {
	for i := range len(before) {
		if c := before[i]; !isAlnum(c) && c != '+' && c != '/' {
			return false
		}
	}
	return !readsAsWords(before)
}
