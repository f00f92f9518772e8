package graph

// Table is one that a service defines, by its migrations or models, as it stands after the last of them.
type Table struct {
	// Name and the names of the columns are in lower case.
	Name string `json:"name"`
	// Columns are sorted by name. Required says that a row cannot be inserted without it.
	Columns []Field `json:"columns"`
	// Open says that there may be more columns than could be read.
	Open     bool   `json:"open,omitempty"`
	Evidence string `json:"evidence"`
	// Users are the other services that share the database and name the table.
	Users []TableUser `json:"users,omitempty"`
}

// TableUser is what one service does with a table.
type TableUser struct {
	Service string `json:"service"`
	// Evidence is the lines that name the table.
	Evidence []string `json:"evidence"`
	// Columns are those that its queries and models name, to read or to write, whether or not the table has them.
	Columns []FieldUse `json:"columns,omitempty"`
	// Inserts has an entry for each statement or model that adds rows.
	Inserts []Sends `json:"inserts,omitempty"`
	Writes  bool    `json:"writes,omitempty"`
	// Maybe says that it is not sure to use the same database.
	Maybe bool `json:"maybe,omitempty"`
}
