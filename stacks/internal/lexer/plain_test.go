package lexer

import (
	"slices"
	"strings"
	"testing"
)

func FuzzPlainDoesWhatStepWould(f *testing.F) {
	for _, seed := range []string{
		"get(baseUrl + exactlySixteen_16, seventeen_letters)[a.b] { c ] d; e = $f }\n\t  g",
		"if a:\n            b(c,\n d)\ne", "def a(b)\n c do |d| :e end\nend\nx(<<~Y, z)\n q\nY\nw", "Größe.ÜBER rem a\nrem b\nsort! a!= b $this",
	} {
		f.Add(seed)
	}
	marked := Spec{Letters: "$", Sigil: "$", Suffixes: "!", Roles: map[string][]string{"self": {"$this"}, "member": {".", "->"}}}
	basic := Spec{IgnoreCase: true, CommentWords: []string{"rem"}, Roles: map[string][]string{"control": {"IF"}}}
	f.Fuzz(func(t *testing.T, text string) {
		// Twice, since plain reads only words that are known, and never the last bytes.
		text = strings.Repeat(text+"\n", 2) + strings.Repeat(" ", shortName+1)
		for _, spec := range []Spec{braces, indented, worded, marked, basic} {
			fast, slow := lexerFor(t, spec), lexerFor(t, spec)
			fast.Tokens = make([]Token, 0, len(text))
			fast.Lex(text)
			slow.begin(text)
			slow.newline, slow.space = true, true
			for at := 0; at < len(text); {
				at = slow.step(text, at)
			}
			slow.finish(len(text))
			if !slices.Equal(fast.Tokens, slow.Tokens) || fast.Networked != slow.Networked {
				t.Fatalf("got  %v\nwant %v", fast.Tokens, slow.Tokens)
			}
		}
	})
}
