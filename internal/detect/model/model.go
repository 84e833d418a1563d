// Package model finds the tables and columns that code reaches through ORMs and query builders.
//
// Each library has a file here with its naming rules, which turn classes into models, and a file in the catalogue
// with its methods. The rest is shared: it infers which expressions are models, queries and records, and reads the
// names that are given to them.
//
// Most naming rules can be changed by settings that we do not see. So a convention yields several candidates, the
// schema picks among them, and a name that it cannot confirm is marked as guessed.
package model

import (
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/schema"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/sql"
)

// model is a symbol that stands for a table. A table that a builder names by string is a model without a symbol.
type model struct {
	orm  *orm
	name string
	// symbol is the Class or Var, and made the call that defines a model which is no class.
	symbol, made fact.Node
	table        name
	fields       []*field
	// parent is the nearest ancestor that is a model too. With shared, both have the parent's table.
	parent ref
	shared bool
	// open is set when records have an attribute for each column, whether the code lists it or not.
	open bool
	// members holds the other names that the model answers to.
	members map[string]member
	// helpers holds the classes that stand in for it: managers and repositories.
	helpers []fact.Node
	// reopened holds the models of the other places that open the same class.
	reopened []*model
	// joins holds the tables that the model's relations imply.
	joins []*model

	// alias is what the library's own SQL calls the table.
	alias string
	// isSnake is set when the model asks for snake case, and tentative while nothing but its name speaks for its table.
	isSnake, tentative bool

	view   *schema.View
	byName map[string]*field
}

// member says what a name of a model is, if not a field.
type member uint8

const (
	// virtual is an attribute that is no column, whatever the schema says.
	virtual member = iota + 1
	// manager gives a query, and scope is a method that does.
	manager
	scope
)

func (m *model) has(name string, kind member) {
	if m.members == nil {
		m.members = map[string]member{}
	}
	m.members[name] = kind
}

// field is a column, a relation, or both where the model holds the foreign key.
type field struct {
	name string
	// node is the definition, if the code has one.
	node   fact.Node
	column name
	target ref
	many   bool
	// joined is set on a relation through another table, whose columns its queries may name.
	joined bool
	// through is that table, if the relation implies it.
	through *model
	// owner is the model whose table has the column.
	owner *model
}

// junction returns the table between the two ends of a relation, if the schema has it.
func (f *field) junction() []source {
	if f.through == nil || !f.through.isListed() {
		return nil
	}
	return []source{{model: f.through}}
}

// ref points to a model that may be in another file: by its symbol, or else by name.
type ref struct {
	symbol fact.Node
	name   string
	model  *model
}

// name is what a table or column may be called.
type name struct {
	// candidates are in order of likelihood. Once settled, the first is the name.
	candidates []string
	// at is where the bind site stands. Without one there is no site.
	at      fact.Place
	guessed bool
	// constant is the symbol that holds the name, if one does.
	constant fact.Node
}

func spelled(text string, at fact.Place) name { return name{candidates: []string{text}, at: at} }

func guessed(at fact.Place, candidates ...string) name {
	return name{candidates: candidates, at: at, guessed: true}
}

func (n name) ok() bool { return len(n.candidates) > 0 && n.candidates[0] != "" }

func (n name) String() string {
	if !n.ok() {
		return ""
	}
	return n.candidates[0]
}

// inSchema puts a schema before each candidate.
func (n name) inSchema(qualifier string) name {
	if qualifier == "" {
		return n
	}
	n.candidates = slices.Clone(n.candidates)
	for i, candidate := range n.candidates {
		n.candidates[i] = qualifier + "." + candidate
	}
	return n
}

// settle picks the first candidate that is live, else the first that is gone, else the first.
func (n *name) settle(normalise func(string) string, state func(string) schema.State) {
	if !n.ok() {
		return
	}
	best, bestState := normalise(n.candidates[0]), schema.Open
	for _, candidate := range n.candidates {
		candidate = normalise(candidate)
		if s := state(candidate); s == schema.Live {
			best = candidate
			break
		} else if s == schema.Gone && bestState != schema.Gone {
			best, bestState = candidate, s
		}
	}
	n.candidates = []string{best}
}

func (m *model) settleTable() {
	m.table.settle(
		func(table string) string { return m.view.Qualify(sql.TableName(table)) },
		func(table string) schema.State { return m.view.Table(table).State })
}

func (m *model) state(column string) schema.State {
	return m.view.Column(m.table.String(), column).State
}

// isListed tells whether the schema has the model's table.
func (m *model) isListed() bool { return m.view.Table(m.table.String()).State == schema.Live }

// maxParents bounds a line of models, which broken code may make a cycle.
const maxParents = 64

// line yields m and its parents.
func (m *model) line(yield func(*model) bool) {
	for i := 0; m != nil && i < maxParents && yield(m); i++ {
		m = m.parent.model
	}
}

func (m *model) field(name string) *field {
	for each := range m.line {
		if f := each.byName[name]; f != nil {
			return f
		}
		for _, other := range each.reopened {
			if f := other.byName[name]; f != nil {
				return f
			}
		}
	}
	return nil
}

// fieldFolded finds a field whatever the case of its first letter, as accessors and derived queries spell it.
func (m *model) fieldFolded(name string) *field {
	if f := m.field(name); f != nil || name == "" {
		return f
	}
	return m.field(strings.ToLower(name[:1]) + name[1:])
}

func (m *model) member(name string) member {
	for each := range m.line {
		if kind := each.members[name]; kind != 0 {
			return kind
		}
	}
	if slices.Contains(m.orm.managers, name) {
		return manager
	}
	return 0
}
