package model

import (
	"slices"
	"strings"
	"sync"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
)

// language holds what the libraries of one language have in common, beyond the language's traits.
type language struct {
	family fact.Language
	// untypedDialect is the member of the family that no compiler checks, if the others are checked.
	untypedDialect fact.Language
	// structural is set where a declared type does not say what made a value, so any may be a record or a row.
	structural bool
	// foldsCase is set where a plugin often turns a column's name in camel case into snake case.
	foldsCase bool
	// pages tells the templates whose expressions are in this language. With typedPages they declare their variables.
	pages      func(*fact.File) bool
	typedPages bool

	// receiver infers what a call without a receiver is made on, if that is not simply the object of its class.
	receiver func(r *reader, call fact.Node) []*value
	// isClassMethod tells the methods that belong to a class though they are not static.
	isClassMethod func(function fact.Node) bool
	// runsInBody tells whether a call inside a block runs as if it stood in the body of a model's class.
	runsInBody func(call fact.Node) bool
	// attribute returns the attribute that a generated method is about, or else the name that it is given.
	attribute func(method string) string
}

// orm is one library: what its catalogue rows cannot say.
type orm struct {
	*language
	// rows are the catalogue files of its methods.
	rows []string
	// mentions are words of which a file needs one to be searched for models; all files are, if there are none.
	// A library without find is in use as soon as one file has such a word.
	mentions []string
	// formats are the formats, besides its language, in which models are defined.
	formats []fact.Language
	find    func(*finder)
	// link adds what the models imply for each other, once all are known.
	link func(*index, *model)

	// starts tells whether a call that has no known receiver is made on the library's connection.
	starts func(r *reader, call fact.Node) bool
	// direct tells whether a call is one of the connection itself, with a table: knex("users").
	direct func(r *reader, call fact.Node) bool
	// special infers what only this library knows of an expression.
	special func(r *reader, o *orm, n fact.Node) *value
	// dynamic splits a method whose name holds columns, such as find_by_email, into a known method and those.
	dynamic func(method string) (string, []string)
	// accepts tells whether a model's own code takes a name that is no field, and turns it into one.
	accepts func(m *model, name string) bool
	// definesMethod tells a call whose first argument is the name of the method that it defines.
	definesMethod func(call fact.Node) bool
	// extra finds further sites in a file.
	extra func(r *reader, o *orm)

	// managers are the members of a model that give a query, and holders the generic types that are queries.
	managers, holders []string
	// sessions are parts of the names of the objects that are handed records to save.
	sessions []string
	// separator joins the steps of a path along relations; "." if empty.
	separator string
	// keyAlias is the attribute that gives the primary key, whatever its columns are called.
	keyAlias string
	// includeKey is the key under which the options for a relation name its model.
	includeKey string

	// columns is set when strings name columns, and not fields. With qualifies, a bare one is the main table's.
	columns, qualifies bool
	// typed is set when the compiler checks keys against the model, which makes them tracked.
	typed bool
	// lazy is set when a relation to many records is a query.
	lazy bool
	// awaits is set when awaiting a query runs it, so that the same value is the query and what it finds.
	awaits bool
	// relationMethods is set when a relation is a method that gives its query, and an attribute that gives its records.
	relationMethods bool
	// joinsFields is set when a join takes the capitalised field of a relation, which is then the table's alias.
	joinsFields bool
	// paths is set when SQL fragments spell fields, as alias.field. With takesColumns they may spell columns too.
	paths, takesColumns bool
	// columnMethods is set when a method of a column, such as label() or desc(), still stands for the column.
	columnMethods bool

	once    sync.Once
	methods map[methodKey]*catalog.Model
}

type methodKey struct {
	on   catalog.Subject
	name string
}

func (o *orm) table() map[methodKey]*catalog.Model {
	o.once.Do(func() {
		o.methods = map[methodKey]*catalog.Model{}
		for _, file := range o.rows {
			// The program does not link if a file of the catalogue is faulty.
			rows, _ := catalog.ModelRows(file)
			for _, row := range rows {
				o.addRow(row)
			}
		}
	})
	return o.methods
}

func (o *orm) addRow(row *catalog.Model) {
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

func (o *orm) method(on catalog.Subject, name string) *catalog.Model {
	return o.table()[methodKey{on, name}]
}

// concerns tells whether a file may define models. It searches the text only to skip a file.
func (o *orm) concerns(file *fact.File) bool {
	if file.Language.Family() != o.family && !slices.Contains(o.formats, file.Language) {
		return false
	}
	return o.mentions == nil || holdsAny(file.Source, o.mentions...)
}

// joinsRelation tells whether a plain name in a join is a relation and no table: joins(:posts), Joins("Company").
func (o *orm) joinsRelation(name string) bool {
	return o.qualifies || o.joinsFields && isCapitalised(name)
}

// isSession tells whether an expression is named like the library's unit of work.
func (o *orm) isSession(n fact.Node) bool {
	name := n.Name()
	if n.Kind() == fact.Call {
		name = n.CallName()
	}
	name = strings.ToLower(strings.TrimLeft(name, "_$@"))
	return slices.ContainsFunc(o.sessions, func(part string) bool {
		return name == part || len(part) > 3 && strings.Contains(name, part)
	})
}

func (o *orm) isDynamic(name string) bool {
	if o.dynamic == nil {
		return false
	}
	known, _ := o.dynamic(name)
	return known != ""
}

func (o *orm) pathSeparator() string {
	if o.separator == "" {
		return "."
	}
	return o.separator
}

// operandAt returns what a method takes at a position.
func operandAt(method *catalog.Model, position int) catalog.Operand {
	if len(method.Takes) == 0 {
		return catalog.Skip
	}
	return method.Takes[min(position, len(method.Takes)-1)]
}
