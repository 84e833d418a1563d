package syntax

import (
	"iter"
	"strconv"
	"sync"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
)

// record has the layout of flat_node in flatten.h.
type record struct {
	symbol, field uint16
	start, end    uint32
	parent, last  int32
	named         uint32
}

// Tree is a parsed file, its nodes in pre-order.
type Tree struct {
	Source   string
	HasError bool
	grammar  *Grammar
	records  []record
}

var spareRecords = sync.Pool{New: func() any { return new([]record) }}

// Release lets the next parse use the tree's memory. It is optional, and ends the use of the tree's nodes.
func (t *Tree) Release() {
	spareRecords.Put(new(t.records[:0]))
	t.records = nil
}

// Root returns the top node.
func (t *Tree) Root() Node { return Node{t, 0} }

// All yields every node, tokens too, in pre-order.
func (t *Tree) All() iter.Seq[Node] {
	return func(yield func(Node) bool) {
		for id := range t.records {
			if !yield(Node{t, int32(id)}) {
				return
			}
		}
	}
}

// Node is a handle on one node. Every method works on the zero Node, so lookups can be chained.
type Node struct {
	tree *Tree
	id   int32
}

var noRecord = record{parent: -1}

func (n Node) record() *record {
	if n.tree == nil {
		return &noRecord
	}
	return &n.tree.records[n.id]
}

// OK tells whether n is a node.
func (n Node) OK() bool { return n.tree != nil }

// Kind returns the grammar's name for n: "call", "(", or "ERROR".
func (n Node) Kind() string {
	if n.tree == nil {
		return ""
	}
	if symbol := int(n.record().symbol); symbol < len(n.tree.grammar.kinds) {
		return n.tree.grammar.kinds[symbol]
	}
	return "ERROR"
}

// IsNamed tells a rule from a token.
func (n Node) IsNamed() bool { return n.record().named != 0 }

// IsComment tells whether n is a comment, in any of the grammars.
func (n Node) IsComment() bool {
	r := n.record()
	return r.named != 0 && int(r.symbol) < len(n.tree.grammar.comments) && n.tree.grammar.comments[r.symbol]
}

// FieldName returns the field that n fills in its parent.
func (n Node) FieldName() string {
	if n.tree == nil {
		return ""
	}
	return n.tree.grammar.fields[n.record().field]
}

// Start returns n's first offset.
func (n Node) Start() int { return int(n.record().start) }

// End returns the offset after n.
func (n Node) End() int { return int(n.record().end) }

// Span returns where n stands.
func (n Node) Span() fact.Span { return fact.Span{Start: n.Start(), End: n.End()} }

// Text returns n's source.
func (n Node) Text() string {
	if n.tree == nil {
		return ""
	}
	return n.tree.Source[n.Start():n.End()]
}

// Parent returns the node that holds n.
func (n Node) Parent() Node {
	if parent := n.record().parent; parent >= 0 {
		return Node{n.tree, parent}
	}
	return Node{}
}

// Next returns the sibling after n, token or not, that is no comment.
func (n Node) Next() Node {
	for id, last := n.record().last+1, n.Parent().record().last; id <= last; id = n.tree.records[id].last + 1 {
		if next := (Node{n.tree, id}); !next.IsComment() {
			return next
		}
	}
	return Node{}
}

// Children yields all of n's children, tokens and comments too.
func (n Node) Children() iter.Seq[Node] {
	return func(yield func(Node) bool) {
		for id, last := n.id+1, n.record().last; id <= last; id = n.tree.records[id].last + 1 {
			if !yield(Node{n.tree, id}) {
				return
			}
		}
	}
}

// Kids yields n's named children, without comments.
func (n Node) Kids() iter.Seq[Node] {
	return func(yield func(Node) bool) {
		for kid := range n.Children() {
			if kid.IsNamed() && !kid.IsComment() && !yield(kid) {
				return
			}
		}
	}
}

// Kid returns the i-th of Kids, from 0.
func (n Node) Kid(i int) Node {
	for kid := range n.Kids() {
		if i == 0 {
			return kid
		}
		i--
	}
	return Node{}
}

// LastKid returns the last of Kids.
func (n Node) LastKid() Node {
	var last Node
	for kid := range n.Kids() {
		last = kid
	}
	return last
}

// Field returns the first child that fills a field.
func (n Node) Field(name string) Node {
	for kid := range n.Children() {
		if kid.record().field != 0 && kid.FieldName() == name {
			return kid
		}
	}
	return Node{}
}

// Find returns the first child, token or not, of one of the kinds.
func (n Node) Find(kinds ...string) Node {
	for kid := range n.Children() {
		for _, kind := range kinds {
			if kid.Kind() == kind {
				return kid
			}
		}
	}
	return Node{}
}

// String writes n's named nodes on one line, for tests and debugging.
func (n Node) String() string {
	out := "(" + n.Kind()
	if !n.Kid(0).OK() {
		out += " " + strconv.Quote(n.Text())
	}
	for kid := range n.Kids() {
		out += " "
		if field := kid.FieldName(); field != "" {
			out += field + ":"
		}
		out += kid.String()
	}
	return out + ")"
}
