package model

import (
	"slices"
	"strings"
	"sync"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
)

// orm is one library: what its catalogue rows cannot say.
type orm struct {
	family fact.Language
	// rows are the catalogue files of its methods.
	rows []string
	// mentions are words of which a file needs one to be searched for models; all files are, if there are none.
	// A library without find is in use as soon as one file has such a word.
	mentions []string
	find     func(*finder)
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
	// extra finds further sites in a file.
	extra func(r *reader, o *orm)

	// managers are the members of a model that give a query, and holders the generic types that are queries.
	managers, holders []string
	// sessions are parts of the names of the objects that are handed records to save.
	sessions []string
	// separator joins the steps of a path along relations; "." if empty.
	separator string

	// columns is set when strings name columns, and not fields. With qualifies, a bare one is the main table's.
	columns, qualifies bool
	// typed is set when the compiler checks keys against the model, which makes them tracked.
	typed bool
	// lazy is set when a relation to many records is a query.
	lazy bool
	// paths is set when SQL fragments spell fields, as alias.field.
	paths bool

	once    sync.Once
	methods map[methodKey]*catalog.Model
}

type methodKey struct {
	on   catalog.Subject
	name string
}

// orms lists the libraries. Where two could claim an expression, the earlier does.
func orms() []*orm {
	return []*orm{
		django(), sqlalchemy(), gorm(), bun(), sqlx(), squirrel(), prisma(), typeorm(), sequelize(), drizzle(), objection(),
		kysely(), knex(), jpa(), exposed(), jooq(), efCore(), activeRecord(), sequel(), eloquent(), dbal(), doctrine(),
		laravelBuilder(), diesel(), seaORM(),
	}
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

func (o *orm) concerns(file *fact.File) bool {
	if familyOf(file) != o.family {
		return false
	}
	return o.mentions == nil || holdsAny(file.Source, o.mentions...)
}

func familyOf(file *fact.File) fact.Language {
	if file.Language == fact.Prisma {
		return fact.JavaScript
	}
	if file.Language == fact.XML && strings.Contains(file.Source, "<doctrine-mapping") {
		return fact.PHP
	}
	return file.Language.Family()
}

// takesColumns tells whether fragments that spell fields may spell tables and columns too, as TypeORM's may.
func (o *orm) takesColumns() bool { return o.paths && o.family == fact.JavaScript }

// joinsRelation tells whether a plain name in a join is a relation and no table: joins(:posts), Joins("Company").
func (o *orm) joinsRelation(name string) bool {
	return o.qualifies || o.family == fact.Go && isCapitalised(name)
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

// operandAt returns what a method takes at a position.
func operandAt(method *catalog.Model, position int) catalog.Operand {
	if len(method.Takes) == 0 {
		return catalog.Skip
	}
	return method.Takes[min(position, len(method.Takes)-1)]
}
