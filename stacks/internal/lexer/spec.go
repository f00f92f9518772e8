// Package lexer turns source text into tokens, by a table that a profile gives.
// Comments are dropped, brackets are paired, and blocks marked by indentation
// or by words come out as braces, so that one parser serves every language.
package lexer

// Spec is the part of a profile's syntax that concerns tokens.
type Spec struct {
	LineComments  []string    `yaml:"line_comments"`
	BlockComments [][2]string `yaml:"block_comments"`
	// CommentWords start a comment when they are the first word of a line.
	CommentWords []string `yaml:"comment_words"`
	Strings      []Quote  `yaml:"strings"`
	// Heredocs are the marks that are followed by the word that ends the text.
	Heredocs []string `yaml:"heredocs"`
	// Letters may stand anywhere in a name, and Suffixes at its end.
	Letters  string `yaml:"letters"`
	Suffixes string `yaml:"suffixes"`
	// Sigil is the letter that starts a variable's name and is no part of it.
	Sigil string `yaml:"sigil"`
	// CommentAnnotations are the annotations that count when they start a line of a block comment.
	CommentAnnotations []string `yaml:"comment_annotations"`
	// Regexps says that /…/ is a literal where a value is expected.
	Regexps bool `yaml:"regexps"`
	// Symbols says that :name is a literal.
	Symbols bool `yaml:"symbols"`
	// IgnoreCase says that names differing in letter case are the same.
	IgnoreCase bool `yaml:"ignore_case"`
	// Indented says that a colon and deeper lines make a block.
	Indented bool `yaml:"indented"`
	// Roles lists the keywords and operators of each role.
	Roles map[string][]string `yaml:"roles"`
}

// Quote is one form of string literal.
type Quote struct {
	Open string `yaml:"open"`
	// Close is Open unless given.
	Close     string `yaml:"close"`
	Multiline bool   `yaml:"multiline"`
	// Raw says that a backslash is an ordinary character.
	Raw bool `yaml:"raw"`
	// Longest limits the length, for a quote that has other uses too.
	Longest int `yaml:"longest"`
	// Insert is the pair of marks around an inserted expression.
	Insert [2]string `yaml:"insert"`
	// InsertName is the mark before an inserted name.
	InsertName string `yaml:"insert_name"`
	// Words says that the literal is a list of the words in it.
	Words bool `yaml:"words"`
}

// Role is what a keyword or operator does. A word may have several.
type Role uint64

// The roles. docs/profile-format.md describes them.
const (
	Member Role = 1 << iota
	Concat
	Default
	Format
	Pipe
	Assign
	Declare
	Append
	Arrow
	Pair
	Separator
	Spread
	Cast
	Conditional
	Prefix
	Modifier
	Postfix
	New
	Type
	Extension
	Inherits
	Function
	Getter
	Constructor
	Variable
	Return
	Control
	Self
	Super
	Null
	Annotation
	Export
	Import
	Operator
	Ignored
	Opens
	OpensFirst
	Begins
	Then
	Ends
	Wrapper
	Noise
	Global
	Divides
	Invokes
	Arms
	Root
	Label
	Cascade
	Otherwise
	Binds
	Each
	Either
)

var roleNames = [...]string{
	"member", "concat", "default", "format", "pipe", "assign", "declare", "append", "arrow", "pair", "separator", "spread",
	"cast", "conditional", "prefix", "modifier", "postfix", "new", "type", "extension", "inherits", "function", "getter",
	"constructor", "variable", "return", "control", "self", "super", "nothing", "annotation", "export", "import", "operator",
	"ignored", "opens", "opens_first", "begins", "then", "ends", "wrapper", "noise", "global",
	"divides", "invokes", "arms", "root", "label", "cascade", "otherwise", "binds", "each", "either", "implicit",
}
