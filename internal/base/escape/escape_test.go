package escape

import "testing"

func TestMarkdown(t *testing.T) {
	for text, want := range map[string]string{
		"payments-api v2.1 (PAY_URL)": "payments-api v2.1 (PAY_URL)",
		"<img src=x> & [a](b)":        `\<img src=x\> \& \[a\](b)`,
		"a|b \\| `c` *d* _e_":         "a\\|b \\\\\\| \\`c\\` \\*d\\* \\_e\\_",
		"one\r\n\r\n# two":            `one \# two`,
		"- item":                      `\- item`,
		"12. item":                    `12\. item`,
		"12.5 items":                  "12.5 items",
		"a %%b%% ==c==":               `a %\%b%\% =\=c=\=`,
		"\x1b[2J":                     `\\x1b\[2J`,
	} {
		if got := Markdown(text); got != want {
			t.Errorf("Markdown(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestMarkdownCode(t *testing.T) {
	for _, c := range []struct{ text, span, cell string }{
		{"", "", ""},
		{"/v2/{id}", "`/v2/{id}`", "`/v2/{id}`"},
		{"a``b", "```a``b```", "```a``b```"},
		{"`a", "`` `a ``", "`` `a ``"},
		{"a|b\n", "`a|b\\n`", "`a\\|b\\n`"},
		{`a\|<b>`, "`a\\|<b>`", `a\\\|\<b\>`},
	} {
		if span, cell := MarkdownCode(c.text), MarkdownCodeCell(c.text); span != c.span || cell != c.cell {
			t.Errorf("%q gives %q and %q, want %q and %q", c.text, span, cell, c.span, c.cell)
		}
	}
}

func TestAnnotation(t *testing.T) {
	for want, annotation := range map[string]Annotation{
		"::warning::plain": {Level: "warning", Message: "plain"},
		`::error file=a%2Cb%3A%3A.go,line=3,title=100%25\n::x\r%0A::add-mask::%250A`: {
			Level: "error", File: "a,b::.go", Line: 3, Title: "100%\n", Message: "x\r\n::add-mask::%0A",
		},
	} {
		if got := annotation.String(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestSpreadsheet(t *testing.T) {
	for text, want := range map[string]string{
		"=1+1": "'=1+1", " +1": "' +1", "@team": "'@team", "-x": "'-x", "a;=b": "a;'=b", "\t=1": `\t=1`, "a=b": "a=b", "": "",
	} {
		if got := Spreadsheet(text); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}
