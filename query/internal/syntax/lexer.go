package syntax

import (
	"io"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/alecthomas/participle/v2/lexer"
)

// No word is reserved: a keyword is a Word that stands where the grammar wants one.
const (
	tokenWord lexer.TokenType = iota + 1
	tokenMethod
	tokenNumber
	tokenPath
	tokenString // with its quotes, so that it never equals a keyword
	tokenOperator
)

// The limits on one query.
const (
	maxLength  = 16 << 10
	maxNesting = 64
)

var (
	methods = []string{"GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS", "TRACE",
		"CONNECT", "ANY", "RPC", "QUERY", "MUTATION", "SUBSCRIPTION"}
	operators = []string{"->", "!=", "<=", ">=", "=", "<", ">", "~", "(", ")", ","}
)

// definition gives participle our tokens. It is written by hand because one made
// of regular expressions costs more to compile than a query takes to answer.
type definition struct{}

func (definition) Symbols() map[string]lexer.TokenType {
	return map[string]lexer.TokenType{
		"EOF": lexer.EOF, "Word": tokenWord, "Method": tokenMethod, "Number": tokenNumber,
		"Path": tokenPath, "String": tokenString, "Operator": tokenOperator,
	}
}

func (definition) Lex(_ string, r io.Reader) (lexer.Lexer, error) {
	text, err := io.ReadAll(r)
	return &scanner{text: string(text)}, err
}

type scanner struct {
	text        string
	at, nesting int
}

func (s *scanner) Next() (lexer.Token, error) {
	rest := strings.TrimLeftFunc(s.text[s.at:], unicode.IsSpace)
	position := lexer.Position{Offset: len(s.text) - len(rest)}
	if rest == "" {
		return lexer.EOFToken(position), nil
	}
	kind, length := firstToken(rest)
	if length < 0 {
		return lexer.Token{}, &Error{s.text, position.Offset, "this quote is never closed"}
	}
	switch rest[:length] {
	case "(":
		s.nesting++
	case ")":
		s.nesting--
	}
	if s.nesting > maxNesting {
		return lexer.Token{}, &Error{s.text, position.Offset, "the brackets are nested too deeply"}
	}
	s.at = position.Offset + length
	return lexer.Token{Type: kind, Value: rest[:length], Pos: position}, nil
}

func firstToken(text string) (kind lexer.TokenType, length int) {
	if text[0] == '"' || text[0] == '\'' {
		return tokenString, quotedLength(text)
	}
	if operator := leadingOperator(text); operator != "" {
		return tokenOperator, len(operator)
	}
	word := text[:wordLength(text)]
	switch {
	case strings.Contains(word, "/"):
		kind = tokenPath
	case strings.Trim(word, "0123456789") == "":
		kind = tokenNumber
	case IsMethod(word):
		kind = tokenMethod
	default:
		kind = tokenWord
	}
	return kind, len(word)
}

// IsMethod says whether a word, in any case, is an HTTP verb, ANY, RPC or a GraphQL operation type.
func IsMethod(word string) bool { return slices.Contains(methods, strings.ToUpper(word)) }

func leadingOperator(text string) string {
	for _, operator := range operators {
		if strings.HasPrefix(text, operator) {
			return operator
		}
	}
	return ""
}

// quotedLength is -1 if the quote is not closed.
func quotedLength(text string) int {
	for i := 1; i < len(text); i++ {
		if isEscape(text, i) {
			i++
		} else if text[i] == text[0] {
			return i + 1
		}
	}
	return -1
}

// isEscape leaves other backslashes alone, since route templates hold \d and the like.
func isEscape(quoted string, i int) bool {
	return quoted[i] == '\\' && i+1 < len(quoted) && (quoted[i+1] == '\\' || quoted[i+1] == quoted[0])
}

// wordLength ends a word at an operator. After a slash it is a path, which
// keeps the brackets and signs of any framework's templates.
func wordLength(text string) int {
	inPath, depth := false, 0
	for i, r := range text {
		switch {
		case depth == 0 && (unicode.IsSpace(r) || r == ',' || r == ')'):
			return i
		case !inPath && leadingOperator(text[i:]) != "":
			return i
		case r == '/':
			inPath = true
		case inPath && (r == '{' || r == '('):
			depth++
		case depth > 0 && (r == '}' || r == ')'):
			depth--
		}
	}
	if space := strings.IndexFunc(text, unicode.IsSpace); space >= 0 && depth > 0 {
		return space
	}
	return len(text)
}

func unquote(quoted string) string {
	var out strings.Builder
	for i := 1; i < len(quoted)-1; i++ {
		if isEscape(quoted, i) {
			i++
		}
		out.WriteByte(quoted[i])
	}
	return out.String()
}

// Quote writes a name so that a query reads it back as that name.
func Quote(name string) string {
	odd := func(r rune) bool {
		return r == utf8.RuneError || !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-_.:@/", r)
	}
	special := slices.Contains([]string{"", "topic", "infra", "file", "where", "limit"}, strings.ToLower(name))
	if !special && !strings.ContainsFunc(name, odd) {
		return name
	}
	return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(name) + `"`
}

// QuotePath is like Quote, but leaves bare a template that reads back as one token.
func QuotePath(path string) string {
	if strings.HasPrefix(path, "/") && !strings.ContainsFunc(path, unicode.IsSpace) && wordLength(path) == len(path) {
		return path
	}
	return Quote(path)
}
