package signal

import (
	"strings"
	"testing"
)

// What stands before the first dollar sign stays as it is, and no two literals are left side by side.
func FuzzNotation(f *testing.F) {
	for _, raw := range []string{"", "http://tax", "http://${HOST:${TAX:-tax}}:80", "$A$$b${C-d}", "a$(B)/$(", "${", "${}$", "${a:{b}}c"} {
		f.Add(raw)
	}
	f.Fuzz(func(t *testing.T, raw string) {
		for _, notation := range []Notation{Braces, Shell, Parens} {
			text := notation.Parse(raw)
			if start, _, _ := strings.Cut(raw, "$"); start != "" && (text[0].Kind != Literal || !strings.HasPrefix(text[0].Name, start)) {
				t.Errorf("%q starts with %+v", raw, text[0])
			}
			for i := 1; i < len(text); i++ {
				if text[i-1].Kind == Literal && text[i].Kind == Literal {
					t.Errorf("%q gives %#v", raw, text)
				}
			}
		}
	})
}
