package resolve

import (
	"strings"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
)

// Match is an expression that a row of the catalogue says something about, other than its value.
type Match struct {
	Node fact.Node
	Row  *catalog.Row
}

// Reference is an edge of the code graph.
type Reference struct {
	// From is the Name, Member, Type or Import that refers; a require() is its Call. A method that has no body refers
	// to those that implement it.
	From fact.Node
	// To is a module- or class-level definition, the entry of a constant Map, or for an import the Root of a file.
	To fact.Node
}

// links is what linking found in one file.
type links struct {
	matches    []Match
	references []Reference
	calls      []Reference
}

// outermost returns the call that a callee belongs to, as in Kotlin's `: Base()`, or else the node.
func outermost(n fact.Node) fact.Node {
	if n.Role() == fact.Callee {
		return n.Parent()
	}
	return n
}

func (e *Evaluator) linkFile(file *fact.File) *links {
	l := &links{}
	e.RecordCuts(file)
	if e.units[file].libraries == nil {
		return l
	}
	for id := range file.Len() {
		switch n := file.Node(id); n.Kind() {
		case fact.Import:
			e.linkImport(l, n, e.Import(n.Kid(fact.Source).Name(), n))
			l.addReference(n, e.Eval(n).Definition)
		case fact.Name:
			if n.Parent().Kind() != fact.Import && !e.isLocal(n) {
				e.linkName(l, n)
			}
		case fact.Type:
			e.steps = 0
			l.addReference(n, e.typeNamed(n).Definition)
		case fact.Member:
			e.linkName(l, n)
			l.addMatches(n, e.Rows(n, nil))
		case fact.Index:
			l.addMatches(n, e.Rows(n, nil))
		case fact.Call:
			e.linkCall(l, n)
			e.linkSymbols(l, n)
		case fact.Var:
			// This finds the constants that meet a limit, even if nothing uses them.
			if n.Parent().Kind() == fact.Root && n.Kid(fact.Value).Kind() == fact.Text {
				e.Eval(n)
			}
		}
	}
	return l
}

// linkName links a Name to what it means, and a Member to each thing that it may mean.
func (e *Evaluator) linkName(l *links, n fact.Node) {
	v, before := e.Eval(n), len(l.references)
	if n.Kind() == fact.Name {
		l.addReference(n, v.Definition)
	} else {
		l.addReferences(n, v)
	}
	if len(l.references) == before && !v.Definition.OK() && v.Kind != Func {
		e.linkByName(l, n)
	}
}

// isLocal tells cheaply whether a name is a parameter or variable of a function around it, which is no edge.
func (e *Evaluator) isLocal(n fact.Node) bool {
	u := e.unit(n)
	if n.Has(fact.Synthetic) || u.traits.Sigil != "" && strings.HasPrefix(n.Name(), u.traits.Sigil) {
		return true
	}
	for scope := scopeOf(n); scope.Kind() == fact.Func; scope = scopeOf(scope) {
		definition := u.scopes().first(scope, n.Name())
		if definition.Kind() == fact.Var || definition.Kind() == fact.Param {
			return n.Role() != fact.Callee && (definition.Kind() == fact.Param || definition.Before(n))
		}
	}
	return false
}

func (e *Evaluator) linkCall(l *links, call fact.Node) {
	e.steps = 0
	for callee := range e.callee(call, nil).Options() {
		if class := e.constructed(call, callee); class.OK() {
			l.calls = append(l.calls, Reference{call, class})
		}
		if callee.Kind != Func && callee.Kind != Class {
			continue
		}
		l.calls = append(l.calls, Reference{call, callee.Node})
		name := call.Kid(fact.Callee)
		if callee.Kind == Func && e.Eval(name).Definition != callee.Node && callee.Node.Name() != "" {
			l.addReference(name, callee.Node)
		}
	}
	if call.Arg(0).Kind() == fact.Literal && call.Calls(fact.LoadsModule) {
		e.linkImport(l, call, e.Import(call.Arg(0).Name(), call))
	}
	l.addMatches(call, e.Rows(call, nil))
}

// constructed returns the base class whose constructor a call runs without naming it: through super, or for a class
// that has none of its own.
func (e *Evaluator) constructed(call fact.Node, callee *Value) fact.Node {
	class := callee.Node
	switch {
	case call.File().Test || !call.Arg(0).OK():
		return fact.Node{}
	case isSuperCall(call):
		class = e.ClassOf(call)
	case callee.Kind != Class || !class.Kid(fact.Base).OK() || len(e.constructors(class)) > 0:
		return fact.Node{}
	}
	if !class.OK() {
		return class
	}
	for _, ancestor := range e.lineageOf(class).classes[1:] {
		if len(e.constructors(ancestor)) > 0 {
			return ancestor
		}
	}
	return fact.Node{}
}

// linkImport links to the file that an import names. A package of many files is linked by the names that are used.
func (e *Evaluator) linkImport(l *links, n fact.Node, module *Value) {
	if file := e.onlyFileOf(module); file != nil && file.Root().OK() {
		l.references = append(l.references, Reference{n, file.Root()})
	}
}

// addReferences links to what a member means, or to each thing that it may mean.
func (l *links) addReferences(from fact.Node, v *Value) {
	if v.Definition.OK() {
		l.addReference(from, v.Definition)
		return
	}
	for option := range v.Options() {
		l.addReference(from, option.Definition)
	}
}

func (l *links) addReference(from, to fact.Node) {
	if to.OK() && to.Kind() != fact.Param && (to.Kind() != fact.Var || IsGlobal(to)) {
		l.references = append(l.references, Reference{from, to})
	}
}

func (l *links) addMatches(n fact.Node, rows []*catalog.Row) {
	for _, row := range rows {
		takesName := row.Names != nil || row.SQL != nil || row.Base != nil
		if takesName || row.Route != nil || row.Model != nil || row.Setting != nil || row.Metric != nil {
			l.matches = append(l.matches, Match{n, row})
		}
	}
}
