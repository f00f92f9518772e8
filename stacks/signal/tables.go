package signal

// Tables is what a file says of a database. It holds names, and no values.
type Tables struct {
	// Steps change the schema, in the order of the text.
	Steps []TableStep
	// Snapshot says that Steps give the whole schema, as a tool wrote it down after the migrations.
	Snapshot bool
	// Revision and Follows order migrations whose file names do not.
	Revision string
	Follows  []string
	Models   []Model
	Queries  []Query
}

// IsEmpty says that the file defines and uses no table, and has no place among migrations.
func (t *Tables) IsEmpty() bool {
	return len(t.Steps)+len(t.Models)+len(t.Queries) == 0 && t.Revision == ""
}

// TableAction is what a TableStep does.
type TableAction uint8

// The actions.
const (
	CreateTable TableAction = iota
	DropTable
	RenameTable
	// NameTable gives a table another name in the database, while migrations go on calling it by the old one.
	NameTable
	AddColumn
	DropColumn
	RenameColumn
	ChangeColumn
)

// TableStep is one change to a schema.
type TableStep struct {
	Action TableAction
	// To is the new name of a table or column.
	Table, To string
	Column    Column
	// Open says that a created table has more columns than the steps add.
	Open bool
	Line int
}

// Answer is yes or no, or not given.
type Answer uint8

// The answers.
const (
	NotGiven Answer = iota
	Yes
	No
)

// AnswerOf returns Yes or No.
func AnswerOf(yes bool) Answer {
	if yes {
		return Yes
	}
	return No
}

// Column is one of a step or of a model.
type Column struct {
	// Name is the one in the database, if it is written out. Else it comes from Field, the name in the code, and Suffix.
	Name, Field, Suffix string
	// Kind is string, integer, number or boolean, or empty for any other.
	Kind string
	// Filled says that the database gives it a value if an insert does not.
	Null, Filled Answer
	// Ignored says that a model's field has no column.
	Ignored bool
	Line    int
}

// ModelFields says which columns a model has besides those that it lists.
type ModelFields string

// The kinds of ModelFields. The zero value is none.
const (
	// FieldsDeclared has one for each field of its type.
	FieldsDeclared ModelFields = "declared"
	// FieldsAll has all that the table has, so only its users tell which matter.
	FieldsAll ModelFields = "all"
)

// Model ties a type to a table. Several may speak of one type.
type Model struct {
	// Type is empty for a table that is written out as a value. Elsewhere says that another file may declare the type.
	Type      string
	Elsewhere bool
	// Table is the name that is written out. Failing that, it is made by Naming from Called or else Type, after Prefix.
	Table, Called, Prefix, Naming string
	Fields                        ModelFields
	// Abstract says that it only lends columns to other models, and Foreign that something else makes its table.
	Abstract, Foreign bool
	Columns           []Column
	Line              int
}

// Query is what one statement does with one table.
type Query struct {
	Table   string
	Columns []NamedColumn
	// Star says that it takes all columns, and Inserts that it adds rows with just the Columns.
	Star, Writes, Inserts bool
	Line                  int
}

// NamedColumn is a column in a Query. Unsure says that the name may belong to another of the statement's tables, or to none.
type NamedColumn struct {
	Name   string
	Unsure bool
	Line   int
}

// TableWords name the options, methods and members by which code describes tables. They are a profile's shapes.tables.
type TableWords struct {
	// These are a column's options and methods.
	Name, Type, Nullable, Filled, Changes Vocabulary
	NotNull                               Vocabulary `yaml:"not_null"`
	// These are a model's members.
	Table, Abstract, Managed Vocabulary
	// These are a migration's members.
	Undoes, Revision, Follows Vocabulary
	// These are a query's methods.
	Lists, Writes Vocabulary
}
