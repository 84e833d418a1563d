// Package model finds the tables and columns that code reaches through ORMs and query builders.
//
// Each library has a file in package orm with its naming rules, which turn classes into models, and a file in the
// catalogue with its methods. The rest is shared: it infers which expressions are models, queries and records, and
// reads the names that are given to them.
//
// Most naming rules can be changed by settings that we do not see. So a convention yields several candidates, the
// schema picks among them, and a name that it cannot confirm is marked as guessed.
package model

import (
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/model/naming"
	"github.com/shadowscan/shadowscan/internal/detect/schema"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/sql"
)

// Model is a symbol that stands for a table. A table that a builder names by string is a model without a symbol.
type Model struct {
	Library *Library
	Name    string
	// Symbol is the Class or Var, and made the call that defines a model which is no class.
	Symbol, made fact.Node
	Table        Name
	Fields       []*Field
	// Parent is the nearest ancestor that is a model too. With Shared, both have the parent's table.
	Parent Ref
	Shared bool
	// Open is set when records have an attribute for each column, whether the code lists it or not.
	Open bool
	// Members holds the other names that the model answers to.
	Members map[string]MemberKind
	// Nicknames holds the other names by which relations refer to the model, such as a setting.
	Nicknames []string
	// Helpers holds what stands in for it: managers, repositories, and the schema that it is made from.
	Helpers []fact.Node
	// reopened holds the models of the other places that open the same class.
	reopened []*Model
	// isPart is set on a document that another embeds.
	isPart bool
	// joins holds the tables that the model's relations imply.
	joins []*Model

	// Alias is what the library's own SQL calls the table.
	Alias string
	// IsSnake is set when the model asks for snake case, and Tentative while nothing but its name speaks for its table.
	IsSnake, Tentative bool

	View   *schema.View
	byName map[string]*Field
}

// MemberKind says what a name of a model is, if not a field.
type MemberKind uint8

const (
	// Virtual is an attribute that is no column, whatever the schema says.
	Virtual MemberKind = iota + 1
	// Manager gives a query, and ScopeMethod is a method that does.
	Manager
	ScopeMethod
)

// Has notes a name of the model that is no field.
func (m *Model) Has(name string, kind MemberKind) {
	if m.Members == nil {
		m.Members = map[string]MemberKind{}
	}
	m.Members[name] = kind
}

// Field is a column, a relation, or both where the model holds the foreign key.
type Field struct {
	Name string
	// Node is the definition, if the code has one.
	Node   fact.Node
	Column Name
	Target Ref
	// Targets holds the models that a polymorphic relation is known to lead to.
	Targets []Ref
	Many    bool
	// Joined is set on a relation through another table, whose columns its queries may name.
	Joined bool
	// Through is that table, if the relation implies it.
	Through *Model
	// Embeds is set when the target is a document inside this one.
	Embeds bool
	// Stored is the field whose column holds this one's value, where that is in another table or shared with it.
	Stored *Field
	// owner is the model whose table has the column.
	owner *Model
}

// Junction returns the table between the two ends of a relation, if the schema has it.
func (f *Field) Junction() []Source {
	if f.Through == nil || !f.Through.IsListed() {
		return nil
	}
	return []Source{{Model: f.Through}}
}

// Ref points to a model that may be in another file: by its symbol, or else by name.
type Ref struct {
	Symbol fact.Node
	Name   string
	Model  *Model
}

// Name is what a table or column may be called.
type Name struct {
	// Candidates are in order of likelihood. Once settled, the first is the name.
	Candidates []string
	// At is where the bind site stands. Without one there is no site.
	At      fact.Place
	Guessed bool
	// constant is the symbol that holds the name, if one does.
	constant fact.Node
}

// Spelled returns a name that the code states.
func Spelled(text string, at fact.Place) Name { return Name{Candidates: []string{text}, At: at} }

// Guessed returns a name that a convention gives, with the likeliest candidate first.
func Guessed(at fact.Place, candidates ...string) Name {
	return Name{Candidates: candidates, At: at, Guessed: true}
}

// Cased guesses a name that is as written or in snake case, the likelier first.
func Cased(at fact.Place, name string, snakeFirst bool) Name {
	return Guessed(at, naming.Cases(name, snakeFirst)...)
}

func (n Name) OK() bool { return len(n.Candidates) > 0 && n.Candidates[0] != "" }

func (n Name) String() string {
	if !n.OK() {
		return ""
	}
	return n.Candidates[0]
}

// InSchema puts a schema before each candidate.
func (n Name) InSchema(qualifier string) Name {
	if qualifier == "" {
		return n
	}
	n.Candidates = slices.Clone(n.Candidates)
	for i, candidate := range n.Candidates {
		n.Candidates[i] = qualifier + "." + candidate
	}
	return n
}

// settle picks the first candidate that is live, else the first that is gone, else the first.
func (n *Name) settle(normalise func(string) string, state func(string) schema.State) {
	if !n.OK() {
		return
	}
	best, bestState := normalise(n.Candidates[0]), schema.Open
	if len(n.Candidates) == 1 && best == n.Candidates[0] {
		n.Candidates = slices.Clip(n.Candidates)
		return
	}
	for _, candidate := range n.Candidates {
		candidate = normalise(candidate)
		if s := state(candidate); s == schema.Live {
			best = candidate
			break
		} else if s == schema.Gone && bestState != schema.Gone {
			best, bestState = candidate, s
		}
	}
	n.Candidates = []string{best}
}

func (m *Model) settleTable() {
	m.Table.settle(
		func(table string) string { return m.View.Qualify(sql.TableName(table)) },
		func(table string) schema.State { return m.View.Table(table).State })
}

// State says what the schema knows of a column of the model's table.
func (m *Model) State(column string) schema.State {
	return m.View.Column(m.Table.String(), column).State
}

// IsListed tells whether the schema has the model's table.
func (m *Model) IsListed() bool { return m.View.Table(m.Table.String()).State == schema.Live }

// Line yields m and its parents.
func (m *Model) Line(yield func(*Model) bool) {
	for m != nil && yield(m) {
		m = m.Parent.Model
	}
}

// breakCycle takes the parent from a model that broken code makes its own ancestor.
func (m *Model) breakCycle() {
	seen := map[*Model]bool{}
	for each := m; each != nil; each = each.Parent.Model {
		if seen[each] = true; seen[each.Parent.Model] {
			each.Parent = Ref{}
		}
	}
}

// Field finds a field of the model or of its parents.
func (m *Model) Field(name string) *Field {
	for each := range m.Line {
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

// FieldFolded finds a field whatever the case of its first letter, as accessors and derived queries spell it.
func (m *Model) FieldFolded(name string) *Field {
	if f := m.Field(name); f != nil || name == "" {
		return f
	}
	return m.Field(strings.ToLower(name[:1]) + name[1:])
}

// Member says what a name that is no field is to the model, or returns 0.
func (m *Model) Member(name string) MemberKind {
	for each := range m.Line {
		if kind := each.Members[name]; kind != 0 {
			return kind
		}
	}
	if slices.Contains(m.Library.Managers, name) {
		return Manager
	}
	return 0
}
