// Package syntax turns the text of a query into a Query.
package syntax

import "github.com/alecthomas/participle/v2/lexer"

// Form is a kind of query, named by its opening words.
type Form string

// The forms.
const (
	Consumers       Form = "consumers of"
	Impact          Form = "impact of"
	Outage          Form = "outage of"
	Deprecated      Form = "deprecated"
	Dependencies    Form = "dependencies of"
	SharedInfra     Form = "shared infra"
	Users           Form = "users of"
	Tables          Form = "tables"
	Endpoints       Form = "endpoints of"
	UnusedEndpoints Form = "unused endpoints"
	Fields          Form = "fields of"
	UnusedFields    Form = "unused fields"
	BrokenCalls     Form = "broken calls"
	Why             Form = "why"
	Path            Form = "path from"
	Cycles          Form = "cycles"
	Services        Form = "services"
	Externals       Form = "externals"
	Questions       Form = "questions"
	Gaps            Form = "gaps"
	Changes         Form = "changes"
)

// Query is a parsed query. What its form does not take is nil.
type Query struct {
	Text string
	Form Form
	// Service is the one asked about, and To the second in `why` and `path`.
	Service, To        *Term
	Topic, Infra, Path *Term
	Field, File        *Term
	// Export is one of a library, and Column one of the Table.
	Export, Table, Column *Term
	Method                string
	Depth                 *int
	Clauses
}

// Term is a name, a path or a value, bare or quoted.
type Term struct {
	Text   string
	Offset int
}

type formGrammar struct {
	form     Form
	operands func(*lexer.PeekingLexer, *Query) error
}

// Building a parser takes longer than running it, so each form has a small
// grammar of its own, and only the ones that a query needs are built.
var allForms = []formGrammar{
	{Consumers, operands[subjectAndField]},
	{Impact, operands[subjectOrFile]},
	{Outage, operands[subject]},
	{Deprecated, operands[optionalService]},
	{Dependencies, operands[serviceAndDepth]},
	{SharedInfra, operands[optionalService]},
	{Users, operands[infraOrTable]},
	{Tables, operands[optionalService]},
	{Endpoints, operands[service]},
	{UnusedEndpoints, operands[optionalService]},
	{UnusedFields, operands[optionalService]},
	{Fields, operands[subject]},
	{BrokenCalls, operands[optionalService]},
	{Why, operands[arrow]},
	{Path, operands[fromTo]},
	{Cycles, operands[optionalService]},
	{Services, nil},
	{Externals, operands[optionalService]},
	{Questions, operands[optionalService]},
	{Gaps, operands[optionalService]},
	{Changes, operands[optionalService]},
}

// In a subject, `topic` and `infra` name a service unless a name follows them.
type subject struct {
	Kind   string `parser:"( (?= ('topic' | 'infra') (?! EOF | 'where' | 'order' 'by' | 'limit' | Method Path)) @Word"`
	Named  *Term  `parser:"  @@"`
	Name   *Term  `parser:"| @@"`
	Method string `parser:"  ( @Method"`
	Field  *Term  `parser:"    @@"`
	Path   *Term  `parser:"  | (?= Path | String) @@ )? )"`
}

type subjectOrFile struct {
	File    *Term   `parser:"  (?= 'file' (?! EOF | 'where' | 'order' 'by' | 'limit' | Method Path)) Word @@"`
	Subject subject `parser:"| @@"`
}

type subjectAndField struct {
	Subject subject `parser:"@@"`
	Field   *Term   `parser:"( 'field' @@"`
	Export  *Term   `parser:"| 'export' @@ )?"`
}

type serviceAndDepth struct {
	Service *Term `parser:"@@"`
	Depth   *int  `parser:"('depth' @Number)?"`
}

type service struct {
	Service *Term `parser:"@@"`
}

type optionalService struct {
	Service *Term `parser:"('of' @@)?"`
}

// `table` names a store unless a name follows it.
type infraOrTable struct {
	Table  *Term `parser:"  (?= 'table' (?! EOF | 'where' | 'order' 'by' | 'limit')) Word @@"`
	Column *Term `parser:"  ('column' @@)?"`
	Infra  *Term `parser:"| @@"`
}

type arrow struct {
	From *Term `parser:"@@ '->'"`
	To   *Term `parser:"@@"`
}

type fromTo struct {
	From *Term `parser:"@@ 'to'"`
	To   *Term `parser:"@@"`
}

// Clauses narrow and order the rows of any form.
type Clauses struct {
	Where *Or    `parser:"('where' @@)?"`
	Order []Sort `parser:"('order' 'by' @@ (',' @@)*)?"`
	Limit *int   `parser:"('limit' @Number)?"`
}

// Or holds if any of its parts does.
type Or struct {
	Any []And `parser:"@@ ('or' @@)*"`
}

// And holds if all of its parts do.
type And struct {
	All []Condition `parser:"@@ ('and' @@)*"`
}

// Condition is one of a negation, a bracket and a comparison.
type Condition struct {
	Not        *Condition  `parser:"  'not' @@"`
	Group      *Or         `parser:"| '(' @@ ')'"`
	Comparison *Comparison `parser:"| @@"`
}

// Comparison tests a column. With no Operator, it holds if the column is true or not empty.
type Comparison struct {
	Column   *Term  `parser:"@@"`
	Operator string `parser:"( @('=' | '!=' | '<' | '<=' | '>' | '>=' | '~')"`
	Value    *Term  `parser:"  @@"`
	NotIn    bool   `parser:"| @'not'?"`
	In       []Term `parser:"  'in' '(' @@ (',' @@)* ')' )?"`
}

// Sort is one key of `order by`.
type Sort struct {
	Column     *Term `parser:"@@"`
	Descending bool  `parser:"('asc' | @'desc')?"`
}
