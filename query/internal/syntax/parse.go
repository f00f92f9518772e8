package syntax

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"sync"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"
)

// Parse reads one query. Its error is an *Error.
func Parse(text string) (*Query, error) {
	if len(text) > maxLength {
		return nil, &Error{Message: fmt.Sprintf("the query is longer than %d bytes", maxLength)}
	}
	query, err := parse(text)
	if failure, ok := errors.AsType[participle.Error](err); ok {
		return nil, explain(text, failure)
	}
	return query, err
}

// parse returns as much of the query as it read, with any error.
func parse(text string) (*Query, error) {
	query := &Query{Text: text}
	tokens, err := lexer.Upgrade(&scanner{text: text})
	if err != nil {
		return query, err
	}
	if err := parseForm(tokens, query); err != nil || tokens.Peek().EOF() {
		return query, err
	}
	clauses, err := parserOf[Clauses]().ParseFromLexer(tokens)
	query.Clauses = *clauses
	return query, err
}

func parseForm(tokens *lexer.PeekingLexer, query *Query) error {
	opening := ""
	for _, f := range allForms {
		// Several forms may start with the same word.
		first, second, _ := strings.Cut(string(f.form), " ")
		if first != opening && (opening != "" || !take(tokens, first)) {
			continue
		}
		if opening, query.Form = first, f.form; second != "" && !take(tokens, second) {
			continue
		}
		if f.operands == nil {
			return nil
		}
		return f.operands(tokens, query)
	}
	return &participle.UnexpectedTokenError{Unexpected: *tokens.Peek()}
}

func take(tokens *lexer.PeekingLexer, keyword string) bool {
	found := strings.EqualFold(tokens.Peek().Value, keyword)
	if found {
		tokens.Next()
	}
	return found
}

func operands[G interface{ fill(*Query) }](tokens *lexer.PeekingLexer, query *Query) error {
	parsed, err := parserOf[G]().ParseFromLexer(tokens, participle.AllowTrailing(true))
	(*parsed).fill(query)
	return err
}

var parsers sync.Map

func parserOf[G any]() *participle.Parser[G] {
	parser, built := parsers.Load(reflect.TypeFor[G]())
	if !built {
		// With no lookahead, an error lies at the first token that cannot be right.
		parser = participle.MustBuild[G](participle.Lexer(definition{}), participle.CaseInsensitive("Word"), participle.UseLookahead(0))
		parsers.Store(reflect.TypeFor[G](), parser)
	}
	return parser.(*participle.Parser[G])
}

// Parse takes any token but an operator.
func (t *Term) Parse(tokens *lexer.PeekingLexer) error {
	token := tokens.Peek()
	if token.EOF() || token.Type == tokenOperator {
		return participle.NextMatch
	}
	t.Text, t.Offset = token.Value, token.Pos.Offset
	if token.Type == tokenString {
		t.Text = unquote(token.Value)
	}
	tokens.Next()
	return nil
}

func (s subject) fill(q *Query) {
	q.Service, q.Method, q.Path = s.Name, strings.ToUpper(s.Method), cmp.Or(s.Field, s.Path)
	if strings.EqualFold(s.Kind, "topic") {
		q.Topic = s.Named
	} else {
		q.Infra = s.Named
	}
}

func (s subjectOrFile) fill(q *Query) {
	s.Subject.fill(q)
	q.File = s.File
}

func (s subjectAndField) fill(q *Query) {
	s.Subject.fill(q)
	q.Field, q.Export = s.Field, s.Export
}

func (s serviceAndDepth) fill(q *Query) { q.Service, q.Depth = s.Service, s.Depth }
func (s service) fill(q *Query)         { q.Service = s.Service }
func (s optionalService) fill(q *Query) { q.Service = s.Service }
func (s infraOrTable) fill(q *Query)    { q.Infra, q.Table, q.Column = s.Infra, s.Table, s.Column }
func (s arrow) fill(q *Query)           { q.Service, q.To = s.From, s.To }
func (s fromTo) fill(q *Query)          { q.Service, q.To = s.From, s.To }
