// Package syntax is one tolerant parser for every language. It understands
// declarations, assignments and the expressions that build strings or make
// calls, passes over all else, and puts local variables' values in their place.
package syntax

import (
	"fmt"
	"slices"
	"strings"

	"estate/stacks/internal/lexer"
	"estate/stacks/signal"
)

// Spec is the syntax section of a language profile.
type Spec struct {
	lexer.Spec `yaml:",inline"`
	// Types says where a declaration has its type: before the name, after it, behind a colon, or nowhere.
	Types Placement `yaml:"types"`
	// Braces says what "{" is after an expression: nothing, a literal of that type, or a function handed to it.
	Braces BraceUse `yaml:"braces"`
	// ImplicitLocals says that assigning to a new name makes a local variable, not a field.
	ImplicitLocals bool `yaml:"implicit_locals"`
	// ImplicitReturn says that a function gives its last expression.
	ImplicitReturn bool `yaml:"implicit_return"`
	// BareCalls says that arguments need no brackets.
	BareCalls bool `yaml:"bare_calls"`
	// SquareTypes says that square brackets after a name hold types, and never an index.
	SquareTypes bool `yaml:"square_types"`
	// Markup says that an element such as <Card item={x} /> may stand where a value does.
	Markup bool `yaml:"markup"`
	// TableFirst says that a loop names its table before its variables.
	TableFirst bool `yaml:"table_first"`
	// FieldMark starts the name of a field, as "@" does in Ruby.
	FieldMark string `yaml:"field_mark"`
	// Imports are the token patterns of import statements.
	Imports []string `yaml:"imports"`
	// ModuleSeparator stands between the parts of a module's name.
	ModuleSeparator string `yaml:"module_separator"`
	// Shared says that a file sees the names of others without importing them.
	Shared bool `yaml:"shared"`
	// Structural says that a type implements an interface by having its methods.
	Structural bool `yaml:"structural"`
	// Marks lists, under each of signal.MarkNames, the keywords that say so of a declaration.
	Marks map[string][]string `yaml:"marks"`
}

// Placement is where types stand.
type Placement string

// The placements; the zero value is a language without types.
const (
	TypesBefore Placement = "before"
	TypesAfter  Placement = "after"
	TypesColon  Placement = "colon"
)

// BraceUse is what a brace after an expression means.
type BraceUse string

// The uses of a brace; the zero value is none.
const (
	BracesLiteral  BraceUse = "literal"
	BracesFunction BraceUse = "function"
)

// Language is a compiled Spec.
type Language struct {
	Spec
	table   *lexer.Table
	imports []importForm
	// implicit is the name of the parameter of a block that declares none.
	implicit string
	marks    map[string]signal.Marks
}

// Compile checks a Spec and builds its Language.
func Compile(spec Spec) (*Language, error) {
	switch {
	case spec.Types != "" && spec.Types != TypesBefore && spec.Types != TypesAfter && spec.Types != TypesColon:
		return nil, fmt.Errorf("types is %q: it is before, after or colon", spec.Types)
	case spec.Braces != "" && spec.Braces != BracesLiteral && spec.Braces != BracesFunction:
		return nil, fmt.Errorf("braces is %q: it is literal or function", spec.Braces)
	}
	table, err := lexer.Compile(spec.Spec)
	if err != nil {
		return nil, err
	}
	language := &Language{Spec: spec, table: table, marks: map[string]signal.Marks{}}
	for name, words := range spec.Marks {
		bit := slices.Index(signal.MarkNames[:], name)
		if bit < 0 {
			return nil, fmt.Errorf("there is no mark %q: the marks are %s", name, strings.Join(signal.MarkNames[:], ", "))
		}
		for _, word := range words {
			language.marks[word] |= 1 << bit
		}
	}
	if names := spec.Roles["implicit"]; len(names) > 0 {
		language.implicit = names[0]
	}
	for _, text := range spec.Imports {
		form, err := parseImportForm(text)
		if err != nil {
			return nil, err
		}
		language.imports = append(language.imports, form)
	}
	return language, nil
}
