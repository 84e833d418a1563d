package model

import (
	"slices"
	"strings"
	"sync"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/detect/model/naming"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

// Language holds what the libraries of one language have in common, beyond the language's traits.
type Language struct {
	Family fact.Language
	// UntypedDialect is the member of the family that no compiler checks, if the others are checked.
	UntypedDialect fact.Language
	// Structural is set where a declared type does not say what made a value, so any may be a record or a row.
	Structural bool
	// FoldsCase is set where a plugin often turns a column's name in camel case into snake case.
	FoldsCase bool
	// Pages tells the templates whose expressions are in this language. With TypedPages they declare their variables.
	Pages      func(*fact.File) bool
	TypedPages bool

	// Receiver infers what a call without a receiver is made on, if that is not simply the object of its class.
	Receiver func(r *Reader, call fact.Node) []*Value
	// IsClassMethod tells the methods that belong to a class though they are not static.
	IsClassMethod func(function fact.Node) bool
	// RunsInBody tells whether a call inside a block runs as if it stood in the body of a model's class.
	RunsInBody func(call fact.Node) bool
	// Attribute returns the attribute that a generated method is about, or else the name that it is given.
	Attribute func(method string) string
	// Extra finds the sites in a file that are the same for all libraries, such as a serializer's fields.
	Extra func(r *Reader)
}

// Library is one library: what its catalogue rows cannot say.
type Library struct {
	*Language
	// Rows are the catalogue files of its methods.
	Rows []string
	// Mentions are words of which a file needs one to be searched for models; all files are, if there are none.
	// A library without Find is in use as soon as one file has such a word. None is shorter than ShortestMention.
	Mentions []string
	// Formats are the formats, besides its language, in which models are defined.
	Formats []fact.Language
	Find    func(*Finder)
	// Link adds what the models imply for each other, once all are known.
	Link func(*Index, *Model)

	// Starts tells whether a call that has no known receiver is made on the library's connection.
	Starts func(r *Reader, call fact.Node) bool
	// Direct tells whether a call is one of the connection itself, with a table: knex("users").
	Direct func(r *Reader, call fact.Node) bool
	// Special infers what only this library knows of an expression.
	Special func(r *Reader, o *Library, n fact.Node) *Value
	// Dynamic splits a method whose name holds columns, such as find_by_email, into a known method and those.
	Dynamic func(method string) (string, []string)
	// Accepts tells whether a model's own code takes a name that is no field, and turns it into one.
	Accepts func(m *Model, name string) bool
	// DefinesMethod tells a call whose first argument is the name of the method that it defines.
	DefinesMethod func(call fact.Node) bool
	// KeysElsewhere returns the map that has the keys of what a call gives, if that is not among its arguments.
	KeysElsewhere func(r *Reader, call fact.Node, frame *resolve.Frame) *resolve.Value
	// Prefix returns what the settings put before the name of each table.
	Prefix func(e *resolve.Evaluator, file *fact.File) string
	// Extra finds further sites in a file.
	Extra func(r *Reader, o *Library)

	// Managers are the members of a model that give a query, and Holders the generic types that are queries.
	Managers, Holders []string
	// Sessions are parts of the names of the objects that are handed records to save.
	Sessions []string
	// Separator joins the steps of a path along relations; "." if empty.
	Separator string
	// KeyAlias is the attribute that gives the primary key, whatever its columns are called.
	KeyAlias string
	// NestedSuffix ends the keys whose values are the attributes of a relation's records.
	NestedSuffix string
	// IncludeKey is the key under which the options for a relation name its model.
	IncludeKey string

	// Columns is set when strings name columns, and not fields. With Qualifies, a bare one is the main table's.
	Columns, Qualifies bool
	// Gains is set when a query may be given any further column, which then hides the table's own.
	Gains bool
	// Typed is set when the compiler checks keys against the model, which makes them tracked.
	Typed bool
	// Lazy is set when a relation to many records is a query.
	Lazy bool
	// Awaits is set when awaiting a query runs it, so that the same value is the query and what it finds.
	Awaits bool
	// RelationMethods is set when a relation is a method that gives its query, and an attribute that gives its records.
	RelationMethods bool
	// Forwards is set when a record hands the methods that it lacks to a new query on its table.
	Forwards bool
	// JoinsFields is set when a join takes the capitalised field of a relation, which is then the table's alias.
	JoinsFields bool
	// Paths is set when SQL fragments spell fields, as alias.field. With TakesColumns they may spell columns too.
	Paths, TakesColumns bool
	// ColumnMethods is set when a method of a column, such as label() or desc(), still stands for the column.
	ColumnMethods bool
	// Documents is set for a store of documents, whose filters nest operators and whose names are paths.
	Documents bool
	// Declares is set when the models are the schema, since the store has none.
	Declares bool

	once    sync.Once
	methods map[methodKey]*catalog.Model
}

type methodKey struct {
	on   catalog.Subject
	name string
}

func (o *Library) table() map[methodKey]*catalog.Model {
	o.once.Do(func() {
		o.methods = map[methodKey]*catalog.Model{}
		for _, file := range o.Rows {
			// The program does not link if a file of the catalogue is faulty.
			rows, _ := catalog.ModelRows(file)
			for _, row := range rows {
				o.addRow(row)
			}
		}
	})
	return o.methods
}

func (o *Library) addRow(row *catalog.Model) {
	subjects := row.On
	if subjects == nil {
		subjects = []catalog.Subject{catalog.Query}
	}
	for _, on := range subjects {
		for _, name := range row.Methods {
			o.methods[methodKey{on, name}] = row
		}
	}
}

// Method returns the library's row for a method on one kind of receiver, or nil.
func (o *Library) Method(on catalog.Subject, name string) *catalog.Model {
	return o.table()[methodKey{on, name}]
}

// joinsRelation tells whether a plain name in a join is a relation and no table: joins(:posts), Joins("Company").
func (o *Library) joinsRelation(name string) bool {
	return o.Qualifies || o.JoinsFields && naming.IsCapitalised(name)
}

// isSession tells whether an expression is named like the library's unit of work.
func (o *Library) isSession(n fact.Node) bool {
	name := n.Name()
	if n.Kind() == fact.Call {
		name = n.CallName()
	}
	name = strings.ToLower(strings.TrimLeft(name, "_$@"))
	return slices.ContainsFunc(o.Sessions, func(part string) bool {
		return name == part || len(part) > 3 && strings.Contains(name, part)
	})
}

func (o *Library) isDynamic(name string) bool {
	if o.Dynamic == nil {
		return false
	}
	known, _ := o.Dynamic(name)
	return known != ""
}

func (o *Library) pathSeparator() string {
	if o.Separator == "" {
		return "."
	}
	return o.Separator
}

// operandAt returns what a method takes at a position.
func operandAt(method *catalog.Model, position int) catalog.Operand {
	if len(method.Takes) == 0 {
		return catalog.Skip
	}
	return method.Takes[min(position, len(method.Takes)-1)]
}
