// Package sql reads SQL as it stands in code: in any of the common dialects, in pieces, and with holes.
//
// Full parsers reject a third of such statements and every fragment. This reader rejects nothing: it follows the
// clauses and scopes that it recognises, steps over the rest, and marks the names of which it is not sure.
// It works on a plain string, and every position is a byte offset in that string.
package sql

import "slices"

// The bytes that stand for what a program puts into its SQL.
const (
	// Hole stands for unknown text that is spliced in.
	Hole = "\x00"
	// Bound stands for a value that is bound as a parameter.
	Bound = "\x01"
)

// Name is a name in lower case and without quotes, with the offset of its last part. A table's name keeps its
// schema, unless that is the default one. A name that is partly computed holds a Hole.
type Name struct {
	Text string
	At   int
}

// Table is a use of a table or view.
type Table struct {
	Name
	Write bool
}

// Column is a use of a column.
type Column struct {
	Name
	Write bool
	// Tables holds the tables that the column may belong to, those of its own query first. Columns may share it.
	Tables []string
	// Near counts the Tables that are in its own query, and not in one around it.
	Near int
	// Opaque is set when it may also belong to a source whose columns are unknown, such as a table function.
	Opaque bool
	// Doubtful is set when the name may be no column at all: an output alias, a variable, a string in double quotes.
	Doubtful bool
	// Loose is set when text that is not known, such as a spliced join, may give the name another meaning.
	Loose bool
	// Unbound is set when its qualifier is nothing in scope. Tables then holds that qualifier.
	Unbound bool
	// OfRow is set on a field of NEW or OLD in a function, whose table only its triggers tell.
	OfRow bool
}

// Owner returns the column's table as far as the statement alone tells: "?" when it is one of several, and "" when
// the name cannot be taken for a column.
func (c Column) Owner() string {
	switch {
	case c.Doubtful || c.Unbound || len(c.Tables) == 0:
		return ""
	case c.Opaque || c.Near > 1 || c.Near == 0 && len(c.Tables) > 1:
		return "?"
	}
	return c.Tables[0]
}

// MeansSameAs tells whether two uses differ in nothing but their offsets.
func (c *Column) MeansSameAs(other *Column) bool {
	return c.Text == other.Text && c.Write == other.Write && c.Near == other.Near && c.Opaque == other.Opaque &&
		c.Doubtful == other.Doubtful && c.Loose == other.Loose && c.Unbound == other.Unbound &&
		c.OfRow == other.OfRow && slices.Equal(c.Tables, other.Tables)
}

// Role says what a hole stands for.
type Role uint8

// The roles of a hole.
const (
	AsClause Role = iota
	AsIdentifier
	// AsValue is a place where a parameter would do.
	AsValue
)

// Splice is a hole, and what it stands for.
type Splice struct {
	At   int
	Role Role
}

// Statement is what one statement or fragment names.
type Statement struct {
	Start, End int
	// Verb is the first keyword, in lower case; empty for a fragment.
	Verb string
	// Tables and Columns are the uses, in order. A table whose name holds a Hole is listed too.
	Tables  []Table
	Columns []Column
	Splices []Splice
	// Changes holds what the statement does to the schema, in order.
	Changes []Change
	// Constraints holds what it says of the values that columns must be given. They apply after the Changes.
	Constraints []Constraint
	// Inserts holds its INSERTs whose columns are all known.
	Inserts []Insert
	// Result is the shape of the rows that it gives, or nil if nothing is known of them.
	Result *Result
	// Deferred holds what the routine that it defines does to the schema when it is called.
	Deferred []Change
	// Calls holds the functions and procedures that it calls.
	Calls []string
	// TooDeep is set when a part that nests deeper than MaxDepth was stepped over.
	TooDeep bool
}

// Result is the shape of a query's rows.
type Result struct {
	Columns []Name
	// Tables holds those whose columns a star passes on.
	Tables []string
	// Open is set when it has columns beyond those.
	Open bool
}

// Op is a kind of change to the schema.
type Op uint8

// The changes, with the fields that they use besides Table.
const (
	// CreateTable starts a table or view. Its columns follow, as AddColumn and CopyColumns.
	CreateTable Op = iota + 1
	DropTable
	// RenameTable uses To.
	RenameTable
	// AddColumn and DropColumn use Column.
	AddColumn
	DropColumn
	// RenameColumn uses Column and To.
	RenameColumn
	// CopyColumns gives the table the columns that the table To has now.
	CopyColumns
	// Inherit makes the table follow the columns of the table To from now on.
	Inherit
	// OpenTable says that the table changed in a way that could not be read.
	OpenTable
	// CreateRoutine defines the function, procedure or trigger To, whose body is the statement's uses.
	// A trigger has a Table.
	CreateRoutine
	// DropRoutine uses To.
	DropRoutine
	// RenameRoutine gives the routine Column the name To.
	RenameRoutine
	// DropSchema and RenameSchema take Table, and To, as the name of a schema.
	DropSchema
	RenameSchema
)

// Change is one step of DDL.
type Change struct {
	Op                Op
	Table, Column, To Name
	// View and Temporary refine CreateTable.
	View, Temporary bool
	// IfAbsent is set for IF NOT EXISTS, and Cascade for a drop that takes its dependents along.
	IfAbsent, Cascade bool
	// MayRemove is set on an OpenTable whose unknown text may drop or rename something.
	MayRemove bool
	// Calls is the function that a trigger runs.
	Calls string
}

// Clause says which part of a statement a fragment is.
type Clause uint8

// The clauses that a fragment can be.
const (
	// Condition is a WHERE, ON or HAVING condition, or any other expression.
	Condition Clause = iota
	// SelectList is a list of expressions with optional aliases.
	SelectList
	// Ordering is an ORDER BY or GROUP BY list.
	Ordering
	// Sources is a FROM list, or text that starts with a JOIN.
	Sources
	// Assignments is the SET list of an UPDATE.
	Assignments
)

// Source is a table that a fragment may refer to. An empty Table stands for one that is not known.
type Source struct{ Table, Alias string }
