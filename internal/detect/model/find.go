package model

import (
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/schema"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/resource"
)

// finder gathers the models that one file defines with one library.
type finder struct {
	*resolve.Evaluator
	orm  *orm
	file *fact.File

	models     []*model
	amendments []amendment
	standIns   []standIn
	found      resource.Found
	// isUsed is set when the file uses the library, even if it defines no model.
	isUsed bool
}

// amendment changes a model that another file may define.
type amendment struct {
	target ref
	apply  func(*model)
}

// standIn is a class whose objects are queries on a model: a manager, a repository.
type standIn struct {
	class  fact.Node
	target ref
}

func (f *finder) define(symbol fact.Node, table name) *model {
	m := &model{orm: f.orm, name: symbol.Name(), symbol: symbol, table: table}
	f.models = append(f.models, m)
	return m
}

// defineMade adds a model that a call makes. Its symbol is the variable that takes the result, if any.
func (f *finder) defineMade(call fact.Node, table name) *model {
	holder := call
	for holder.Parent().Kind() == fact.Member && holder.Parent().Role() == fact.Callee {
		holder = holder.Parent().Parent()
	}
	if holder.Parent().Kind() == fact.Var {
		holder = holder.Parent()
	}
	m := f.define(holder, table)
	m.made = call
	return m
}

func (f *finder) amend(target ref, apply func(*model)) {
	f.amendments = append(f.amendments, amendment{target, apply})
}

func (m *model) addColumn(node fact.Node, column name) *field {
	return m.add(&field{name: node.Name(), node: node, column: column})
}

func (m *model) addRelation(name string, node fact.Node, target ref, many bool) *field {
	return m.add(&field{name: name, node: node, target: target, many: many})
}

// addImplied adds a field for a column that the library gives the table by itself.
func (m *model) addImplied(name string, columns ...string) *field {
	return m.add(&field{name: name, column: guessed(fact.Place{}, columns...)})
}

func (m *model) add(f *field) *field {
	m.fields = append(m.fields, f)
	return f
}

// addJoin adds the table behind a many-to-many relation.
func (m *model) addJoin(symbol fact.Node, table name, columns ...name) *model {
	join := &model{orm: m.orm, symbol: symbol, table: table}
	for _, column := range columns {
		join.add(&field{node: symbol, column: column})
	}
	m.joins = append(m.joins, join)
	return join
}

func (f *finder) uses(dependency string) bool { return f.Projects.Of(f.file.Path).Uses(dependency) }

// text returns the constant text of an expression, or "".
func (f *finder) text(n fact.Node) string {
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

// first returns the first of some nodes that is one.
func first(nodes ...fact.Node) fact.Node {
	for _, n := range nodes {
		if n.OK() {
			return n
		}
	}
	return fact.Node{}
}

// given returns the name that an expression spells, or else the conventional one.
func (f *finder) given(n fact.Node, conventional name) name {
	if text := f.text(n); text != "" {
		return name{candidates: []string{text}, at: f.Eval(n).Place(), constant: f.constantOf(n)}
	}
	return conventional
}

// constantOf returns the constant that an expression refers to for its whole value.
func (f *finder) constantOf(n fact.Node) fact.Node {
	if v := f.Eval(n); v.Use.OK() {
		return v.Symbol
	}
	return fact.Node{}
}

// givenTable is given for a table. A name that is computed leaves the model without a table, and is listed.
func (f *finder) givenTable(n fact.Node, conventional name) name {
	table := f.given(n, conventional)
	if v := f.Eval(n); n.OK() && f.text(n) == "" && v.Kind != resolve.Null && v.Kind != resolve.Literal {
		f.found.Lost(resource.Table, n.At(), v.Spellings()[0].String())
		return name{}
	}
	return table
}

// option returns a named argument, or an entry of an object among the arguments.
func (f *finder) option(call fact.Node, keys ...string) fact.Node {
	for _, key := range keys {
		if n := call.Entry(key); n.OK() {
			return n
		}
		for arg := range call.Args() {
			if n := f.entry(arg, key); n.OK() {
				return n
			}
		}
	}
	return fact.Node{}
}

// entry returns the expression under a key of an object, wherever that object is written.
func (f *finder) entry(object fact.Node, key string) fact.Node {
	var last fact.Node
	for _, pair := range f.pairs(f.Eval(object)) {
		if pair.Kid(fact.Key).Name() == key {
			last = pair.Kid(fact.Value)
		}
	}
	return last
}

// pairs returns the Pairs of an object that have plain keys, with those spread into it.
func (f *finder) pairs(object *resolve.Value) []fact.Node {
	var pairs []fact.Node
	for _, entry := range f.Entries(object) {
		if key := entry.Key.Node; key.Kind() == fact.Literal && key.Role() == fact.Key {
			pairs = append(pairs, key.Parent())
		}
	}
	return pairs
}

func isTrue(n fact.Node) bool  { return n.Kind() == fact.Bool && n.Name() == "true" }
func isFalse(n fact.Node) bool { return n.Kind() == fact.Bool && n.Name() == "false" }

// own returns the last definition of a name in a class's own body.
func own(class fact.Node, name string) fact.Node {
	var last fact.Node
	for n := range class.Kids(fact.Body) {
		if n.Name() == name && (n.Kind() == fact.Var || n.Kind() == fact.Func || n.Kind() == fact.Class) {
			last = n
		}
	}
	return last
}

// inherited returns the nearest definition of a name among classes.
func inherited(classes []fact.Node, name string) fact.Node {
	for _, class := range classes {
		if n := own(class, name); n.OK() {
			return n
		}
	}
	return fact.Node{}
}

// lineage splits a class's ancestors at the nearest that is a model: it returns that one, and the class with the
// mixins and abstract bases whose fields are its own.
func (f *finder) lineage(class fact.Node, isModel func(fact.Node) bool) (parent fact.Node, mixins []fact.Node) {
	ancestors, _ := f.Ancestors(class)
	i := slices.IndexFunc(ancestors, func(n fact.Node) bool { return n.Name() != class.Name() && isModel(n) })
	if i < 0 {
		return fact.Node{}, ancestors
	}
	theirs, _ := f.Ancestors(ancestors[i])
	return ancestors[i], slices.DeleteFunc(slices.Clone(ancestors), func(n fact.Node) bool { return slices.Contains(theirs, n) })
}

// membersOf returns the Vars and Funcs of classes, less those that a nearer class redefines.
func membersOf(classes []fact.Node) []fact.Node {
	type key struct {
		kind fact.Kind
		name string
	}
	var members []fact.Node
	seen := map[key]bool{}
	for _, class := range classes {
		for n := range class.Kids(fact.Body) {
			if k := (key{n.Kind(), n.Name()}); (k.kind == fact.Var || k.kind == fact.Func) && !seen[k] && !n.Has(fact.Synthetic) {
				seen[k] = true
				members = append(members, n)
			}
		}
	}
	return members
}

// refer points to the model that an expression or type names: a class, a string, or a function that returns one.
func (f *finder) refer(n fact.Node) ref {
	if n.Kind() == fact.Func {
		n = n.Kid(fact.Body).Kid(fact.Value)
	}
	switch v := f.Eval(n); {
	case v.Kind == resolve.Class || v.Kind == resolve.Instance:
		return ref{symbol: v.Node, name: v.Node.Name()}
	case v.Kind == resolve.Literal:
		return ref{name: lastWord(v.Text)}
	case v.Kind == resolve.External && !v.Ambient && (n.Kind() == fact.Type || v.Node.Kind() == fact.Import):
		return ref{}
	default:
		return ref{symbol: v.Node, name: lastWord(n.Name())}
	}
}

// element returns the type that a declared type holds, and whether it holds many: User for Mapped[List[User]].
func element(declared fact.Node) (inner fact.Node, many bool) {
	for declared.Kid(fact.TypeArg).OK() {
		wrapper := lastWord(declared.Name())
		many = many || !slices.Contains([]string{"Mapped", "Optional", "Relation", "Promise", "|", "NonAttribute"}, wrapper)
		next := declared.Kid(fact.TypeArg)
		if strings.Contains(wrapper, "Map") && wrapper != "Mapped" {
			next = first(declared.Nth(fact.TypeArg, 1), next)
		}
		declared = next
	}
	return declared, many
}

// typeArgumentOf returns the first type argument that a class, or an ancestor, gives a base whose name fits.
func typeArgumentOf(e *resolve.Evaluator, class fact.Node, fits func(base string) bool) fact.Node {
	ancestors, _ := e.Ancestors(class)
	var nearest fact.Node
	for _, ancestor := range ancestors {
		for base := range ancestor.Kids(fact.Base) {
			if nearest = first(nearest, base.Kid(fact.TypeArg)); fits(lastWord(base.Name())) {
				return nearest
			}
		}
	}
	return fact.Node{}
}

// innermost returns the call that starts a chain: integer("id") for integer("id").unique().
func innermost(call fact.Node) fact.Node {
	for call.Receiver().Kind() == fact.Call {
		call = call.Receiver()
	}
	return call
}

// outerCall returns the call that is made on the result of n, if any.
func outerCall(n fact.Node) fact.Node {
	if callee := n.Parent(); n.Role() == fact.Object && callee.Kind() == fact.Member && callee.Role() == fact.Callee {
		return callee.Parent()
	}
	return fact.Node{}
}

// returnedBy returns the first value that a function itself returns.
func returnedBy(function fact.Node) fact.Node {
	for statement := range function.Below(fact.Return) {
		if statement.Enclosing(fact.Func) == function {
			return statement.Kid(fact.Value)
		}
	}
	return fact.Node{}
}

// imports tells whether a file imports a module whose name holds a text.
func imports(file *fact.File, part string) bool {
	for n := range file.Root().Kids(fact.Body) {
		if n.Kind() == fact.Import && strings.Contains(n.Kid(fact.Source).Name()+"."+n.Kid(fact.Value).Name(), part) {
			return true
		}
	}
	return false
}
