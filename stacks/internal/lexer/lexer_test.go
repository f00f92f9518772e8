package lexer

import (
	"strings"
	"testing"

	"estate/stacks/signal"
)

var (
	braces = Spec{
		LineComments: []string{"//"}, BlockComments: [][2]string{{"/*", "*/"}}, Regexps: true,
		Strings: []Quote{{Open: `"`}, {Open: "'", Longest: 4}, {Open: "`", Multiline: true, Insert: [2]string{"${", "}"}}},
	}
	indented = Spec{LineComments: []string{"#"}, Indented: true, Strings: []Quote{{Open: `"`}, {Open: `"""`, Multiline: true}}}
	worded   = Spec{
		LineComments: []string{"#"}, Symbols: true, Heredocs: []string{"<<~"}, Strings: []Quote{{Open: `"`}},
		Roles: map[string][]string{
			"opens": {"def"}, "opens_first": {"if"}, "begins": {"do"}, "ends": {"end"}, "function": {"def"}, "member": {"."},
		},
	}
)

func lexerFor(t testing.TB, spec Spec) *Lexer {
	t.Helper()
	table, err := Compile(spec)
	if err != nil {
		t.Fatal(err)
	}
	return table.NewLexer(func(string) (int32, bool) { return 0, false })
}

// spelled writes strings in «», and every closing bracket as ")".
func spelled(l *Lexer) string {
	var words []string
	for _, token := range l.Tokens {
		switch token.Kind {
		case String:
			words = append(words, "«"+l.Text[token.Start:token.End]+"»")
		case Number:
			words = append(words, l.Text[token.Start:token.End])
		case Close:
			words = append(words, ")")
		case End:
		default:
			words = append(words, l.Words[token.Word].Text)
		}
	}
	return strings.Join(words, " ")
}

func TestTokens(t *testing.T) {
	for _, c := range []struct {
		name       string
		spec       Spec
		text, want string
	}{
		{"comments", braces, "a /* b */ c // d\ne", "a c e"},
		{"a comment mark in a string", braces, `get("http://a/*") + 1.5`, "get ( «http://a/*» ) + 1.5"},
		{"a string in an insert", braces, "`a${f(`}`)}b` c", "«a${f(`}`)}b» c"},
		{"a quote in a regular expression", braces, `x = /"[/]/g; y / 2`, `x = «"[/]» ; y / 2`},
		{"an apostrophe in markup", braces, "don't go there\nf()", "don ' t go there f ( )"},
		{"a stray bracket", braces, "{ a ( b } c ]", "{ a ( b ) ) c"},
		{"indentation", indented, "if a:\n    b(\n  c)\n\n    # d\n    e\nf", "if a { b ( c ) e ) f"},
		{"a docstring opens a block", indented, "def f():\r\n\t\"\"\"a\nb\"\"\"\r\n\tc\r\nd", "def f ( ) { «a\nb» c ) d"},
		{"blocks of words", worded, "def a(b)\n  c if d\n  if e\n f.end\n end\nend", "def a ( b ) { c if d if e { f . end ) )"},
		{"a function without a block", worded, "def a = b\nc do :d end", "def a = b c { «d» )"},
		{"a heredoc", worded, "a(<<~SQL)\n  end \"\nSQL\nb", "a ( «» ) b"},
	} {
		t.Run(c.name, func(t *testing.T) {
			l := lexerFor(t, c.spec)
			if l.Lex(c.text); spelled(l) != c.want {
				t.Errorf("got  %s\nwant %s", spelled(l), c.want)
			}
		})
	}
}

func TestOnlyBracketsAroundAnAddressAreHot(t *testing.T) {
	signal.Learn(signal.Lexicon{Address: []string{"url"}})
	l := lexerFor(t, braces)
	l.Lex(`{ sum(a) } { f("/v1") } { g(baseUrl) }`)
	var hot []bool
	for at := int32(0); l.Tokens[at].Kind == Open; at = l.Tokens[at].Pair + 1 {
		hot = append(hot, l.Tokens[at].Hot)
	}
	if len(hot) != 3 || hot[0] || !hot[1] || !hot[2] {
		t.Errorf("got %v, want false true true", hot)
	}
}

func TestCompileRefusesAnUnknownRole(t *testing.T) {
	if _, err := Compile(Spec{Roles: map[string][]string{"membre": {"."}}}); err == nil || !strings.Contains(err.Error(), `"membre"`) {
		t.Errorf("got %v", err)
	}
}

// The parser relies on tokens that lie in the text and on brackets that nest.
func FuzzLex(f *testing.F) {
	for _, seed := range []string{"a(`${b}`)[/c/]", "if a:\n  b\n c\n", "def a\n b do |c| end\n",
		"a(<<~B\n", "\"\\", "({[)}", strings.Repeat("`${", 80)} {
		f.Add(seed)
	}
	lexers := []*Lexer{lexerFor(f, braces), lexerFor(f, indented), lexerFor(f, worded)}
	f.Fuzz(func(t *testing.T, text string) {
		for _, l := range lexers {
			l.Lex(text)
			var closers []int32
			for i, token := range l.Tokens {
				if token.Start < 0 || token.Start > token.End || int(token.End) > len(text) {
					t.Fatalf("token %d spans %d to %d of %d", i, token.Start, token.End, len(text))
				}
				if token.Kind == Open {
					closers = append(closers, token.Pair)
				}
				if n := len(closers); token.Kind == Close && (n == 0 || closers[n-1] != int32(i)) {
					t.Fatalf("token %d closes nothing", i)
				} else if token.Kind == Close {
					closers = closers[:n-1]
				}
			}
			if len(closers) > 0 || l.last().Kind != End {
				t.Fatalf("%d brackets are left open", len(closers))
			}
		}
	})
}
