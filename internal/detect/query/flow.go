package query

import (
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/budget"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/sql"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

// isSeed tells whether a literal may be the start of a statement. Only then is anything evaluated.
func isSeed(n fact.Node) bool {
	content := n.Name()
	if len(content) < len("WITH") || n.Has(fact.Symbol) || !sql.MayStart(content) {
		return false
	}
	first, rest, more := strings.Cut(strings.TrimLeft(content, " \t\r\n("), " ")
	switch holder := n.Parent(); {
	case !more && !strings.ContainsAny(first, "\n\t"):
		startsList := first == "select" && holder.Kind() == fact.List
		return holder.Kind() == fact.Text || first == "SELECT" || first == "UPDATE" || startsList
	case len(first) > 1 && first[0] < 'a' && first[1] >= 'a':
		// Most strings that start with "Select" or "Delete" are labels.
		has := func(keyword string) bool { return strings.Contains(rest, keyword) }
		return strings.ContainsAny(rest, "*=(_,") || has("From") || has("Into") || has("Table")
	}
	return true
}

// follow finds the statements that a literal becomes part of. The evaluator looks backwards from an expression, so
// this goes forwards, through variables and results, to the last expressions that hold the literal.
func (c *collector) follow(seed fact.Node) {
	c.seed, c.steps = seed, 0
	if c.flow(seed); c.covered[seed] {
		return
	}
	// A variable may lead on to statements that no longer hold this literal.
	if whole := wholeText(seed); c.visited[whole] && !whole.Parent().Has(fact.Tagged) {
		c.end(whole)
	}
}

// wholeText returns the outermost template or concatenation that a node is a piece of, or else the node.
func wholeText(n fact.Node) fact.Node {
	for n.Parent().Kind() == fact.Text {
		n = n.Parent()
	}
	return n
}

// flow follows an expression, and tells whether it or something made from it is a statement.
func (c *collector) flow(n fact.Node) bool {
	if found, seen := c.visited[n]; seen {
		return found
	}
	if c.steps++; c.steps > flowLimit.Max {
		// A word such as "update" may flow far, and is no loss.
		if sql.IsStatement(c.seed.Name()) {
			c.Record(budget.Overrun{At: c.seed.At(), Limit: flowLimit})
		}
		return false
	}
	c.visited[n] = false
	found := false
	for _, next := range c.onwards(n) {
		found = c.flow(next) || found
	}
	found = found || !isMessage(n) && c.end(n)
	c.visited[n] = found
	return found
}

// onwards returns the expressions that take in the value of n.
func (c *collector) onwards(n fact.Node) []fact.Node {
	parent := n.Parent()
	switch role := n.Role(); parent.Kind() {
	case fact.Text, fact.Choice, fact.Cast, fact.List, fact.Operation, fact.Spread:
		if role != fact.Test && (parent.Kind() != fact.Operation || parent.Name() == "%") {
			return []fact.Node{parent}
		}
	case fact.Var:
		return c.uses(parent, parent)
	case fact.Assign:
		if role == fact.Value {
			return c.uses(parent.Kid(fact.Target), parent)
		}
	case fact.Return:
		function := parent.Enclosing(fact.Func)
		return slices.DeleteFunc(slices.Clone(c.Callers(function)), func(call fact.Node) bool {
			return call.Kind() != fact.Call || call.File().Test
		})
	case fact.Member:
		if parent.Role() == fact.Callee {
			return c.through(parent.Parent(), n)
		}
	case fact.Call:
		if role == fact.Arg {
			return c.through(parent, n)
		}
	}
	return nil
}

// through returns where a value goes that a call takes: into the result, or into the builder that it is called on.
func (c *collector) through(call, operand fact.Node) []fact.Node {
	if outer := call.Enclosing(fact.Func).Parent(); isBuildString(outer) && !call.Receiver().OK() {
		return []fact.Node{outer}
	}
	var next []fact.Node
	if builder := builderOf(call); builder.OK() && !builder.Contains(operand) {
		next = c.uses(builder, call)
	}
	resultIsUsed := call.Parent().Kind() != fact.Block && call.Role() != fact.Body
	if call.Has(fact.Tagged) || resultIsUsed && c.holdsSeed(c.Eval(call), 0) {
		next = append(next, call)
	}
	return next
}

// builderOf returns the variable that a call such as parts.push(x) or Fprintf(&b, ...) adds to.
func builderOf(call fact.Node) fact.Node {
	if call.Calls(fact.PrintsInto) || call.Calls(fact.WritesInto) && !call.Receiver().OK() {
		return call.Arg(0)
	}
	if !call.Calls(fact.Adds) && call.CallName() != "concat" {
		return fact.Node{}
	}
	builder := call.Receiver()
	for builder.Kind() == fact.Call {
		builder = builder.Receiver()
	}
	return builder
}

// holdsSeed tells whether the literal that is being followed is a part of a value.
func (c *collector) holdsSeed(v *resolve.Value, depth int) bool {
	const maxDepth = 144
	if v.Kind == resolve.Literal || depth > maxDepth {
		return v.Node == c.seed
	}
	items := v.Items
	if v.Kind == resolve.List && depth < nestingLimit.Max {
		items = c.Elements(v)
	}
	return slices.ContainsFunc(items, func(item *resolve.Value) bool { return c.holdsSeed(item, depth+1) })
}

// uses returns the references to a variable or field that come after a statement changes it.
func (c *collector) uses(variable, change fact.Node) []fact.Node {
	if variable.Kind() == fact.Var && resolve.IsGlobal(variable) {
		if references := c.ReferencesTo(variable); len(references) > 0 {
			return slices.DeleteFunc(slices.Clone(references), func(n fact.Node) bool {
				return n.Kind() == fact.Import || n.File().Test && !c.file.Test
			})
		}
	}
	kind, within := fact.Name, change.Enclosing(fact.Func)
	if variable.Kind() == fact.Member {
		kind, within = fact.Member, fact.Node{}
	} else if variable.Kind() != fact.Var && variable.Kind() != fact.Name {
		return nil
	}
	var found []fact.Node
	for _, n := range c.named(change.File(), variable.Name()) {
		adds := n.Parent().Role() == fact.Callee && builderOf(n.Parent().Parent()) == n
		follows := (kind == fact.Member || change.Before(n)) && (!within.OK() || within.Contains(n))
		if n.Kind() == kind && follows && n.Role() != fact.Target && !adds {
			found = append(found, n)
		}
	}
	return found
}

// named returns a file's names and members of one spelling.
func (c *collector) named(file *fact.File, name string) []fact.Node {
	index := c.names[file]
	if index == nil {
		index = map[string][]fact.Node{}
		for id := range file.Len() {
			if n := file.Node(id); n.Kind() == fact.Name || n.Kind() == fact.Member {
				index[n.Name()] = append(index[n.Name()], n)
			}
		}
		c.names[file] = index
	}
	return index[name]
}

// isMessage tells whether an expression is the text of a log entry, an error or a test's title.
func isMessage(n fact.Node) bool {
	n = wholeText(n)
	if n.Role() != fact.Arg {
		return false
	}
	name := n.Parent().CallName()
	if strings.HasSuffix(name, "Error") || strings.HasSuffix(name, "Exception") {
		return true
	}
	switch strings.TrimSuffix(strings.ToLower(name), "f") {
	case "debug", "info", "warn", "warning", "error", "fatal", "trace", "log", "wrap", "panic", "raise",
		"expect", "describe", "it", "test", "gettext", "loginformation", "logdebug", "logwarning":
		return true
	}
	return false
}
