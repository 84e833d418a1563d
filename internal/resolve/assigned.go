package resolve

import "github.com/shadowscan/shadowscan/internal/parse/fact"

// These queries look further than a value does, into other files and through interfaces. They suit a detector whose
// types are rare enough for every possible source to be worth a look.

// Assigned returns what is stored in a global or a field anywhere. What a test stores in the application is left out.
func (e *Evaluator) Assigned(variable fact.Node) []*Value {
	var values []*Value
	for _, reference := range e.ReferencesTo(variable) {
		if reference.Role() == fact.Target && reference.File().Test == variable.File().Test {
			values = append(values, e.Eval(reference.Parent()))
		}
	}
	return values
}

// AssignedToMember returns what the file of a class stores in one member of its instances. The class need not define
// the member, which may be an embedded field.
func (e *Evaluator) AssignedToMember(class fact.Node, name string) []*Value {
	var values []*Value
	for store := range class.File().Root().Below(fact.Assign) {
		if target := store.Kid(fact.Target); target.Name() == name && e.Eval(target.Kid(fact.Object)).Node == class {
			values = append(values, e.Eval(store))
		}
	}
	return values
}

// InterfaceCalls returns the calls, in a method's project, of the interfaces' methods that have its name and as many
// parameters. Callers has such calls only where an interface has few implementations.
func (e *Evaluator) InterfaceCalls(method fact.Node) []fact.Node {
	var calls []fact.Node
	for _, declared := range e.Program.lookUp(interfaceMethodTable, method.Name()) {
		if count(declared, fact.Parameter) != count(method, fact.Parameter) || !e.ClassOf(method).OK() {
			continue
		}
		for _, call := range e.Callers(declared) {
			if e.projectOf(call) == e.projectOf(method) {
				calls = append(calls, call)
			}
		}
	}
	return calls
}

// PassedThroughInterfaces is Passed for the InterfaceCalls of a parameter's method.
func (e *Evaluator) PassedThroughInterfaces(param fact.Node) []*Value {
	var values []*Value
	for _, call := range e.InterfaceCalls(param.Parent()) {
		if argument := ArgumentFor(param, call); argument.OK() {
			values = append(values, e.Eval(argument))
		}
	}
	return values
}

// passedOn returns the named argument that a call passes on with the rest of its own function's, as in f(**options),
// or nil.
func (e *Evaluator) passedOn(call fact.Node, keyword string, frame *Frame) *Value {
	for spread := range call.Kids(fact.Arg) {
		if frame == nil || spread.Kind() != fact.Spread || !spread.Has(fact.Keys) {
			continue
		}
		param := e.In(frame, spread.Kid(fact.Value)).Node
		bound := frame.of(param.Parent())
		if param.Kind() != fact.Param || bound == nil {
			continue
		}
		if named := bound.Call.Entry(keyword); named.OK() {
			return e.In(bound.Caller, named)
		}
		return e.passedOn(bound.Call, keyword, bound.Caller)
	}
	return nil
}
