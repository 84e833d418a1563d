// Package schema replays migrations into the tables and columns that they leave, and says what became of a name.
//
// It knows no migration library: readers turn their files into histories of a few operations and pieces of SQL.
// What cannot be read opens a table, so that no name is ever guessed to be broken.
package schema

import (
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/sql"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// History is a migration folder, or the DDL of one file. Each is replayed on its own.
type History struct {
	// Path is the folder or the file. Histories with the same Path are merged, in the order of their files' versions.
	Path string
	// Project is the folder of the project that it belongs to; empty for the root.
	Project string
	// Snapshot is set when it states a whole schema (schema.rb, a dump) instead of the steps that lead to it.
	Snapshot bool
	// InApplication is set on a snapshot whose file stays application code.
	InApplication bool
	// Apart is set on DDL in tests or generated code, which is no part of the schema. A test file is always apart.
	Apart bool
	// Incomplete is set when one of its files could not be read. Nothing is then called unknown.
	Incomplete bool
	// Unordered is set when the names of its files do not say in which order they run.
	Unordered bool
	// Sequence is the same for the folders whose files a tool runs as one list, in the order of their names.
	Sequence string
	// Version is that of the newest migration which a snapshot includes, if it says so.
	Version string
	// BesideCode is set on a snapshot that lies in or among the program's code, which may well run it.
	BesideCode bool
	// Engine is as on a Site. Without one, the path and the statements tell.
	Engine string
	// Migrations are in the order in which they run.
	Migrations []Migration
}

// SnapshotOf returns the history of one file that states a whole schema.
func SnapshotOf(m Migration) History {
	return History{Path: m.File.Path, Snapshot: true, Migrations: []Migration{m}}
}

// Migration is the forward steps of one file. A file without steps is listed too: it is still no application code.
type Migration struct {
	File  *fact.File
	Steps []Step
}

// Name is a table's or column's name, and where it is spelled. Replay lowers its case, and drops quotes and the
// default schema. An unknown part is sql.Hole: a step with such a name opens the tables that it may concern.
type Name struct {
	Text string
	At   fact.Place
}

// IsAffix tells whether a variable or function is named for the text that an installation puts around all its table
// names. Models and queries leave that out, so it counts as empty.
func IsAffix(symbol string) bool {
	symbol = strings.ToLower(lex.Without(symbol, "_$@"))
	stem, isPrefix := strings.CutSuffix(symbol, "prefix")
	if !isPrefix {
		return symbol == "tablenamesuffix" || symbol == "tablesuffix"
	}
	owners := []string{"table", "tables", "tablename", "db", "database"}
	return slices.ContainsFunc(owners, func(end string) bool { return strings.HasSuffix(stem, end) })
}

// Text is SQL, with sql.Hole for each unknown part.
type Text struct {
	SQL string
	// Place returns where the byte at an offset of SQL is spelled.
	Place func(offset int) fact.Place
}

// Verbatim returns the Text for SQL that stands in a file byte for byte.
func Verbatim(text string, at fact.Place) Text { return Text{text, at.Plus} }

// Step is one operation, or a piece of SQL. The functions below make them.
type Step struct {
	op                sql.Op
	table, column, to Name
	view, temporary   bool
	ifAbsent, cascade bool
	// mayRemove is set on an OpenTable that may drop or rename something.
	mayRemove bool
	// notNull and filled are set, in place of op, on a step that constrains a column.
	notNull, filled sql.Setting
	// at is the call in the migration that the step comes from, if one is known.
	at    fact.Place
	calls string
	text  Text
	// statements is text, if it has been read already.
	statements []sql.Statement
}

// From returns the step with the place in its migration's file that it comes from.
func (s Step) From(at fact.Place) Step {
	s.at = at
	return s
}

// CreateTable starts a table without columns; AddColumn steps follow.
func CreateTable(table Name) Step { return Step{op: sql.CreateTable, table: table} }

// EnsureTable is CreateTable, unless the table exists.
func EnsureTable(table Name) Step { return Step{op: sql.CreateTable, table: table, ifAbsent: true} }

// DropTable removes a table or view.
func DropTable(table Name) Step { return Step{op: sql.DropTable, table: table} }

// RenameTable gives a table another name.
func RenameTable(table, to Name) Step { return Step{op: sql.RenameTable, table: table, to: to} }

// AddColumn adds a column. A table that the history did not create becomes known, and open.
func AddColumn(table, column Name) Step { return Step{op: sql.AddColumn, table: table, column: column} }

// DropColumn removes a column.
func DropColumn(table, column Name) Step {
	return Step{op: sql.DropColumn, table: table, column: column}
}

// RenameColumn gives a column another name.
func RenameColumn(table, column, to Name) Step {
	return Step{op: sql.RenameColumn, table: table, column: column, to: to}
}

// CopyColumns gives a table the columns that another has at this point.
func CopyColumns(table, from Name) Step { return Step{op: sql.CopyColumns, table: table, to: from} }

// OpenTable records that a table may have gained columns. With the name sql.Hole it opens every table.
func OpenTable(table Name) Step { return Step{op: sql.OpenTable, table: table} }

// Unreadable is OpenTable for a step that may also drop or rename something.
func Unreadable(table Name) Step { return Step{op: sql.OpenTable, table: table, mayRemove: true} }

// RunSQL runs any number of statements.
func RunSQL(text Text) Step { return Step{text: text} }
