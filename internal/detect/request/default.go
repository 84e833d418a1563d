package request

import (
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// isSetting tells whether a hole in a URL is a setting: one that the catalogue knows, or a field of an object that is
// named for settings, such as config.courier.apiUrl.
func isSetting(hole *resolve.Value) bool {
	if hole.Mark == resolve.Env || hole.Mark == resolve.Config {
		return true
	}
	if hole.Node.Kind() != fact.Member {
		return false
	}
	holders := strings.Split(strings.ToLower(hole.Node.Kid(fact.Object).Dotted()), ".")
	return slices.ContainsFunc(holders, func(name string) bool {
		return lex.Among(strings.TrimLeft(name, "$_"), "config cfg conf settings environment")
	})
}

// startsWithDefault tells whether the start of a URL is only a default, which stands in when nothing else is given.
func (f *finder) startsWithDefault(spelling resolve.Spelling) bool {
	if len(spelling) == 0 || spelling[0] == nil || spelling[0].Kind != resolve.Literal {
		return false
	}
	return f.isDefault(spelling[0].Node) || slices.ContainsFunc(f.ReferencesTo(spelling[0].Symbol), f.isDefault)
}

// isDefault tells whether an expression has an alternative that the code does not spell: another arm of its choice,
// another value of its variable, or the argument for its parameter.
func (f *finder) isDefault(n fact.Node) bool {
	for n.Parent().Kind() == fact.Text {
		n = n.Parent()
	}
	isGiven := func(other fact.Node) bool {
		v := f.Eval(other)
		return other != n && (v.Kind == resolve.Unknown || v.Kind == resolve.External)
	}
	switch holder := n.Parent(); holder.Kind() {
	case fact.Param:
		return true
	case fact.Choice:
		return slices.ContainsFunc(slices.Collect(holder.Kids(fact.Item)), isGiven)
	case fact.Var, fact.Assign:
		return !holder.Has(fact.Append) && slices.ContainsFunc(alternatives(holder), isGiven)
	}
	return false
}

// alternatives returns the other values that a variable may have after an assignment: the parameter that it replaces
// under a condition, and what an if beside it assigns.
func alternatives(assignment fact.Node) []fact.Node {
	name := assignedName(assignment)
	around := assignment.Parent()
	isConditional := around.Kind() == fact.Block && !around.Has(fact.Loop)
	var values []fact.Node
	for parameter := range assignment.Enclosing(fact.Func).Kids(fact.Parameter) {
		if isConditional && parameter.Name() == name {
			values = append(values, parameter)
		}
	}
	if isConditional {
		values = append(values, assignedIn(around.Parent(), name)...)
	}
	for arm := range around.Kids(fact.Body) {
		if arm.Kind() == fact.Block && assignment.Before(arm) {
			values = append(values, assignedIn(arm, name)...)
		}
	}
	return values
}

// assignedIn returns the values that the statements directly in a block or function give a name.
func assignedIn(holder fact.Node, name string) []fact.Node {
	var values []fact.Node
	for statement := range holder.Kids(fact.Body) {
		value := statement.Kid(fact.Value)
		if assignedName(statement) == name && value.OK() && !statement.Has(fact.Append) && !value.Mentions(name) {
			values = append(values, value)
		}
	}
	return values
}

func assignedName(statement fact.Node) string {
	if statement.Kind() == fact.Var {
		return statement.Name()
	}
	return statement.Kid(fact.Target).Name()
}
