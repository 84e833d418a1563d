package query

import (
	"regexp"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

// The evaluator follows what a function adds to its own variables. A statement also grows in a helper that is
// passed its builder, and in a property such as CommandText. Such a clause is read after the text that it continues.

var clauseStart = regexp.MustCompile(
	`(?i)^[\s,(]*(where|and|or|from|set|order by|group by|having|limit|(left |inner )?join)\s`)

// continueWith reads the statements that a literal continues.
func (c *collector) continueWith(literal fact.Node) {
	whole := wholeText(literal)
	change := whole.Parent()
	target := addedTo(change)
	if !target.OK() || !clauseStart.MatchString(literal.Name()) {
		return
	}
	function := whole.Enclosing(fact.Func)
	if !function.OK() || !c.Allows(functionLimit, function.Size(), literal.At()) {
		return
	}
	// Searching the function is work too: so many of its nodes cost as much as one piece.
	const nodesPerPiece = 12
	if c.pieces += function.Size() / nodesPerPiece; !c.hasRoom(literal) {
		return
	}
	if target.Kind() == fact.Member {
		var start fact.Node
		for n := range function.Below(fact.Assign) {
			if n.Before(change) && !n.Has(fact.Append) && n.Kid(fact.Target).SameAs(target) {
				start = n
			}
		}
		c.addContinued(c.Eval(start), target, start, nil)
	}
	for param := range function.Kids(fact.Parameter) {
		if target.Kind() == fact.Name && param.Name() == target.Name() {
			for _, frame := range c.outward(nil, param) {
				c.addContinued(c.In(frame, param), target, param, frame)
			}
		}
	}
}

// addedTo returns what a statement adds text to, if it does.
func addedTo(change fact.Node) fact.Node {
	if change.Kind() == fact.Assign && change.Has(fact.Append) && change.Kid(fact.Target).Kind() == fact.Member {
		return change.Kid(fact.Target)
	}
	if change.Kind() != fact.Call {
		return fact.Node{}
	}
	return builderOf(change)
}

// addContinued reads a text with all that a function adds to a target after a node, until it assigns it anew.
func (c *collector) addContinued(start *resolve.Value, target, since fact.Node, frame *resolve.Frame) {
	if !start.IsText() || !c.hasRoom(target) {
		return
	}
	items, function := []*resolve.Value{start}, target.Enclosing(fact.Func)
	// The calls of a chain nest the wrong way round, so its arguments give the order.
	for id := since.ID() + since.Size() + 1; id <= function.ID()+function.Size(); id++ {
		n := function.File().Node(id)
		change := n.Parent()
		if n.Role() != fact.Arg && n.Role() != fact.Value {
			continue
		}
		if added := addedTo(change); added.OK() && added != n && added.SameAs(target) {
			if !change.Calls(fact.PrintsInto) || n == change.Arg(1) {
				items = append(items, joined(resolve.Optional, n, []*resolve.Value{c.Piece(frame, n)}))
			}
		} else if assigns(change, target) {
			break
		}
	}
	texts := render(c.Evaluator, joined(resolve.Text, target, items), false)
	c.count(texts)
	c.add(target, texts, c.recognized(target, nil))
}
