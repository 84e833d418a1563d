package model

import (
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/budget"
	"github.com/shadowscan/shadowscan/internal/detect/model/naming"
	"github.com/shadowscan/shadowscan/internal/detect/schema"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/resource"
)

// Finder gathers the models that one file defines with one library.
type Finder struct {
	*resolve.Evaluator
	Library *Library
	File    *fact.File

	Models     []*Model
	amendments []amendment
	standIns   []standIn
	Found      resource.Found
	// IsUsed is set when the file uses the library, even if it defines no model.
	IsUsed bool
}

// amendment changes a model that another file may define.
type amendment struct {
	target Ref
	apply  func(*Model)
}

// standIn is a class whose objects are queries on a model: a manager, a repository.
type standIn struct {
	class  fact.Node
	target Ref
}

// Define adds the model that a class or variable stands for.
func (f *Finder) Define(symbol fact.Node, table Name) *Model {
	m := &Model{Library: f.Library, Name: symbol.Name(), Symbol: symbol, Table: table}
	f.Models = append(f.Models, m)
	return m
}

// DefineMade adds a model that a call makes. Its symbol is the variable that takes the result, if any.
func (f *Finder) DefineMade(call fact.Node, table Name) *Model {
	holder := call
	for holder.Parent().Kind() == fact.Member && holder.Parent().Role() == fact.Callee {
		holder = holder.Parent().Parent()
	}
	if holder.Parent().Kind() == fact.Var {
		holder = holder.Parent()
	}
	m := f.Define(holder, table)
	m.made = call
	return m
}

// Amend changes a model once all are known, wherever it is defined.
func (f *Finder) Amend(target Ref, apply func(*Model)) {
	f.amendments = append(f.amendments, amendment{target, apply})
}

// AddColumn adds the field that a definition gives a column.
func (m *Model) AddColumn(node fact.Node, column Name) *Field {
	return m.Add(&Field{Name: node.Name(), Node: node, Column: column})
}

// AddRelation adds a field that leads to one record of another model, or to many.
func (m *Model) AddRelation(name string, node fact.Node, target Ref, many bool) *Field {
	return m.Add(&Field{Name: name, Node: node, Target: target, Many: many})
}

// AddImplied adds a field for a column that the library gives the table by itself.
func (m *Model) AddImplied(name string, columns ...string) *Field {
	return m.Add(&Field{Name: name, Column: Guessed(fact.Place{}, columns...)})
}

// Add adds any field, and returns it.
func (m *Model) Add(f *Field) *Field {
	m.Fields = append(m.Fields, f)
	return f
}

// AddJoin adds the table behind a many-to-many relation.
func (m *Model) AddJoin(symbol fact.Node, table Name, columns ...Name) *Model {
	join := &Model{Library: m.Library, Symbol: symbol, Table: table}
	for _, column := range columns {
		join.Add(&Field{Node: symbol, Column: column})
	}
	m.joins = append(m.joins, join)
	return join
}

// Uses tells whether the file's project depends on a package.
func (f *Finder) Uses(dependency string) bool { return f.Projects.Of(f.File.Path).Uses(dependency) }

// Text returns the constant text of an expression, or "".
func (f *Finder) Text(n fact.Node) string {
	text, ok := f.Eval(n).WithDefaults().Constant()
	if ok || n.Kind() != fact.Text {
		return text
	}
	// What an installation puts around its table names counts as empty.
	var whole strings.Builder
	for item := range n.Kids(fact.Item) {
		part, ok := f.Eval(item).Constant()
		if !ok && !schema.IsAffix(item.Name()+item.CallName()) {
			return ""
		} else if ok {
			whole.WriteString(part)
		}
	}
	return whole.String()
}

// Given returns the name that an expression spells, or else the conventional one.
func (f *Finder) Given(n fact.Node, conventional Name) Name {
	if text := f.Text(n); text != "" {
		return Name{Candidates: []string{text}, At: f.Eval(n).Place(), constant: f.constantOf(n)}
	}
	return conventional
}

// constantOf returns the constant that an expression refers to for its whole value.
func (f *Finder) constantOf(n fact.Node) fact.Node {
	if v := f.Eval(n); v.Use.OK() {
		return v.Symbol
	}
	return fact.Node{}
}

// GivenTable is given for a table. A name that is computed leaves the model without a table, and is listed.
func (f *Finder) GivenTable(n fact.Node, conventional Name) Name {
	table := f.Given(n, conventional)
	if v := f.Eval(n); n.OK() && f.Text(n) == "" && v.Kind != resolve.Null && v.Kind != resolve.Literal {
		f.Found.Lost(resource.Table, n.At(), v.Spellings()[0].String())
		return Name{}
	}
	return table
}

// Option returns a named argument, or an entry of an object among the arguments.
func (f *Finder) Option(call fact.Node, keys ...string) fact.Node {
	for _, key := range keys {
		if n := call.Entry(key); n.OK() {
			return n
		}
		for arg := range call.Args() {
			if n := f.Entry(arg, key); n.OK() {
				return n
			}
		}
	}
	return fact.Node{}
}

// Entry returns the expression under a key of an object, wherever that object is written.
func (f *Finder) Entry(object fact.Node, key string) fact.Node {
	var last fact.Node
	for _, pair := range f.Pairs(f.Eval(object)) {
		if pair.Kid(fact.Key).Name() == key {
			last = pair.Kid(fact.Value)
		}
	}
	return last
}

// Pairs returns the Pairs of an object that have plain keys, with those spread into it.
func (f *Finder) Pairs(object *resolve.Value) []fact.Node {
	var pairs []fact.Node
	for _, entry := range f.Entries(object) {
		if key := entry.Key.Node; key.Kind() == fact.Literal && key.Role() == fact.Key {
			pairs = append(pairs, key.Parent())
		}
	}
	return pairs
}

// Lineage splits a class's ancestors at the nearest that is a model: it returns that one, and the class with the
// mixins and abstract bases whose fields are its own.
func (f *Finder) Lineage(class fact.Node, isModel func(fact.Node) bool) (parent fact.Node, mixins []fact.Node) {
	ancestors, _ := f.Ancestors(class)
	i := slices.IndexFunc(ancestors, func(n fact.Node) bool { return n.Name() != class.Name() && isModel(n) })
	if i < 0 {
		return fact.Node{}, ancestors
	}
	theirs, _ := f.Ancestors(ancestors[i])
	return ancestors[i], slices.DeleteFunc(slices.Clone(ancestors), func(n fact.Node) bool {
		return slices.Contains(theirs, n)
	})
}

// Refer points to the model that an expression or type names: a class, a string, or a function that returns one.
func (f *Finder) Refer(n fact.Node) Ref {
	if n.Kind() == fact.Func {
		n = n.Kid(fact.Body).Kid(fact.Value)
	}
	switch v := f.Eval(n); {
	case v.Kind == resolve.Class || v.Kind == resolve.Instance:
		return Ref{Symbol: v.Node, Name: v.Node.Name()}
	case v.Kind == resolve.Literal:
		return Ref{Name: naming.LastWord(v.Text)}
	case v.Kind == resolve.External && !v.Ambient && (n.Kind() == fact.Type || v.Node.Kind() == fact.Import):
		return Ref{}
	default:
		return Ref{Symbol: v.Node, Name: naming.LastWord(n.Name())}
	}
}

var (
	embeddingLimit = budget.Limit{Max: 4, What: "levels of types embedded in a model"}
	fieldsLimit    = budget.Limit{Max: 2000, What: "fields of one model"}
)

// MayEmbed tells whether a model can take the fields of one more embedded type, at a depth from 0. Such types may
// hold each other.
func (f *Finder) MayEmbed(m *Model, depth int, at fact.Node) bool {
	return f.Allows(embeddingLimit, depth+1, at.At()) && f.Allows(fieldsLimit, len(m.Fields), at.At())
}

// AddStandIn notes a class whose objects are queries on a model: a manager, a repository.
func (f *Finder) AddStandIn(class fact.Node, target Ref) {
	f.standIns = append(f.standIns, standIn{class, target})
}
