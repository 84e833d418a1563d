package resolve

import "github.com/shadowscan/shadowscan/internal/parse/fact"

// mergesInto returns the calls in a variable's scope that copy a map into it: x.update(y), Object.assign(x, y).
func mergesInto(variable fact.Node) (calls []fact.Node) {
	isMap := func(n fact.Node) bool { return n.Kind() == fact.Name && n.Name() == variable.Name() }
	for call := range scopeOf(variable).Below(fact.Call) {
		if isMap(call.Receiver()) && call.Calls(fact.Merges) || isMap(call.Arg(0)) && call.Calls(fact.MergesInto) {
			calls = append(calls, call)
		}
	}
	return calls
}

// isMergedInto tells a local map that takes in another, whose keys are not known.
func isMergedInto(m *Value) bool { return isLocal(m) && len(mergesInto(m.Definition)) > 0 }

// MergedInto returns what is copied into the variable that a Map is written for.
func (e *Evaluator) MergedInto(m *Value) (merged []*Value) {
	variable := m.Node.Parent()
	if m.Kind != Map || variable.Kind() != fact.Var {
		return nil
	}
	for _, call := range mergesInto(variable) {
		for arg := range call.Args() {
			if arg.Kind() != fact.Name || arg.Name() != variable.Name() {
				merged = append(merged, e.In(m.Frame, arg))
			}
		}
	}
	return merged
}
