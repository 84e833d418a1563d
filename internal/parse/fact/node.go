package fact

import (
	"bytes"
	"iter"
	"strings"
)

// content is what a fact says by itself.
type content struct {
	kind Kind
	role Role
	// roles has a bit for the role of each child. Most searches for a child find none, and would visit them all.
	roles      uint16
	flags      Flag
	start, end int32
	at         int32
	// name is an offset into Source, or the complement of one into extra.
	name, nameLen int32
}

// record is a fact in its place in a file's tree.
type record struct {
	file *File
	content
	id, parent, last int32
}

// Node is a handle on one fact. The zero Node is "none": every method works on it, so lookups can be chained.
// Nodes are comparable. A Node is one word, since values, sites and the keys of most maps are made of them.
type Node struct{ r *record }

var noRecord = record{parent: -1}

func (n Node) record() *record {
	if n.r == nil {
		return &noRecord
	}
	return n.r
}

// below returns the records under n, in pre-order.
func (n Node) below() []record {
	if n.r == nil {
		return nil
	}
	return n.r.file.records[n.r.id+1 : n.r.last+1]
}

// width is the number of records that r and those under it take.
func (r *record) width() int { return int(r.last-r.id) + 1 }

// last returns the ID of the last node below n.
func (n Node) last() int { return int(n.record().last) }

// OK tells whether n is a node.
func (n Node) OK() bool { return n.r != nil }

// File returns the file that n is in.
func (n Node) File() *File { return n.record().file }

// ID returns n's number in its file. IDs rise in pre-order, which is the order in which statements run.
func (n Node) ID() int { return int(n.record().id) }

// Kind returns what n is.
func (n Node) Kind() Kind { return n.record().kind }

// Role returns what n is to its parent.
func (n Node) Role() Role { return n.record().role }

// Has tells whether n has any of the flags.
func (n Node) Has(flags Flag) bool { return n.record().flags&flags != 0 }

// Name returns the name that n defines or refers to, or a Literal's text.
func (n Node) Name() string {
	r := n.record()
	switch {
	case r.nameLen == 0:
		return ""
	case r.name < 0:
		return r.file.extra[^r.name : ^r.name+r.nameLen]
	}
	return r.file.Source[r.name : r.name+r.nameLen]
}

// Span returns where the whole of n stands.
func (n Node) Span() Span { return Span{int(n.record().start), int(n.record().end)} }

// At returns where n's name is spelled: for a Call, its callee's name; without a name, its start.
func (n Node) At() Place { return Place{n.File(), int(n.record().at)} }

// Code returns n's source text.
func (n Node) Code() string {
	if n.r == nil {
		return ""
	}
	return n.r.file.Source[n.r.start:n.r.end]
}

// Parent returns the node that holds n.
func (n Node) Parent() Node {
	if parent := n.record().parent; parent >= 0 {
		return Node{&n.r.file.records[parent]}
	}
	return Node{}
}

// Contains tells whether other is n or lies below it.
func (n Node) Contains(other Node) bool {
	return n.OK() && n.File() == other.File() && n.r.id <= other.r.id && other.r.id <= n.r.last
}

// Size returns the number of nodes below n.
func (n Node) Size() int { return n.last() - n.ID() }

// Before tells whether all of n comes before other, in the same file.
func (n Node) Before(other Node) bool { return n.File() == other.File() && n.last() < other.ID() }

// Children yields all of n's children.
func (n Node) Children() iter.Seq[Node] {
	return func(yield func(Node) bool) {
		below := n.below()
		for i := 0; i < len(below); i += below[i].width() {
			if !yield(Node{&below[i]}) {
				return
			}
		}
	}
}

// Kids yields the children that have a role.
func (n Node) Kids(role Role) iter.Seq[Node] {
	return func(yield func(Node) bool) {
		if !n.hasKid(role) {
			return
		}
		below := n.below()
		for i := 0; i < len(below); i += below[i].width() {
			if below[i].role == role && !yield(Node{&below[i]}) {
				return
			}
		}
	}
}

// Kid returns the first child that has a role.
func (n Node) Kid(role Role) Node {
	if !n.hasKid(role) {
		return Node{}
	}
	records := n.r.file.records
	id := n.r.id + 1
	for records[id].role != role {
		id = records[id].last + 1
	}
	return Node{&records[id]}
}

func (n Node) hasKid(role Role) bool { return n.r != nil && n.r.roles&(1<<role) != 0 }

// Nth returns the i-th child that has a role, from 0.
func (n Node) Nth(role Role, i int) Node {
	for kid := range n.Kids(role) {
		if i == 0 {
			return kid
		}
		i--
	}
	return Node{}
}

// Below yields the nodes of one kind under n, at any depth, in pre-order.
func (n Node) Below(kind Kind) iter.Seq[Node] {
	return func(yield func(Node) bool) {
		for id, end := n.ID()+1, n.last()+1; id < end; id++ {
			ahead := bytes.IndexByte(n.r.file.kinds[id:end], byte(kind))
			if id += ahead; ahead < 0 || !yield(n.r.file.Node(id)) {
				return
			}
		}
	}
}

// BelowAny is Below for several kinds. It does not touch the other nodes, which makes it faster than All.
func (n Node) BelowAny(kinds ...Kind) iter.Seq[Node] {
	var wanted uint64
	for _, kind := range kinds {
		wanted |= 1 << kind
	}
	return func(yield func(Node) bool) {
		for id, end := n.ID()+1, n.last()+1; id < end; id++ {
			if wanted&(1<<n.r.file.kinds[id]) != 0 && !yield(n.r.file.Node(id)) {
				return
			}
		}
	}
}

// Enclosing returns the nearest node of one kind above n.
func (n Node) Enclosing(kind Kind) Node {
	for n = n.Parent(); n.OK() && n.Kind() != kind; {
		n = n.Parent()
	}
	return n
}

// CallName returns the last name of a call's callee as written: "get" for a.b.get(x).
func (n Node) CallName() string {
	callee := n.Kid(Callee)
	name := callee.Name()
	if callee.Has(dotted) {
		return name[strings.LastIndexByte(name, '.')+1:]
	}
	return name
}

// Receiver returns what a method is called on: a.b for a.b.get(x).
func (n Node) Receiver() Node { return n.Kid(Callee).Kid(Object) }

// Args yields a call's positional arguments.
func (n Node) Args() iter.Seq[Node] {
	return func(yield func(Node) bool) {
		for arg := range n.Kids(Arg) {
			if arg.Kind() != Pair && !yield(arg) {
				return
			}
		}
	}
}

// Arg returns a call's i-th positional argument, from 0.
func (n Node) Arg(i int) Node {
	for arg := range n.Args() {
		if i == 0 {
			return arg
		}
		i--
	}
	return Node{}
}

// Entry returns the value of a call's named argument, or of a Map's entry.
func (n Node) Entry(key string) Node {
	for kid := range n.Children() {
		if kid.Kind() == Pair && kid.Kid(Key).Kind() == Literal && kid.Kid(Key).Name() == key {
			return kid.Kid(Value)
		}
	}
	return Node{}
}

// Callback returns a call's last argument that is a function literal or block.
func (n Node) Callback() Node {
	var last Node
	for arg := range n.Kids(Arg) {
		if arg.Kind() == Func {
			last = arg
		}
	}
	return last
}

// SpanWithAnnotations returns a definition's span, widened to the annotations that stand before it.
func (n Node) SpanWithAnnotations() Span {
	span := n.Span()
	for annotation := range n.Kids(Annotation) {
		span.Start = min(span.Start, annotation.Span().Start)
	}
	return span
}

// Annotated returns a definition's first annotation with one of the names, as written and without its qualifier.
func (n Node) Annotated(names ...string) Node {
	for annotation := range n.Kids(Annotation) {
		for _, name := range names {
			if annotation.CallName() == name {
				return annotation
			}
		}
	}
	return Node{}
}

// Constant returns the text of a Literal, or of a Text that holds only Literals.
func (n Node) Constant() (string, bool) {
	if n.Kind() != Text {
		return n.Name(), n.Kind() == Literal
	}
	var text strings.Builder
	for item := range n.Kids(Item) {
		part, ok := item.Constant()
		if !ok {
			return "", false
		}
		text.WriteString(part)
	}
	return text.String(), true
}

// Definition returns the innermost named function or class that is or holds n, else the top-level Var that does.
// A lambda that is the value of a top-level or class-level Var counts as that Var.
func (n Node) Definition() Node {
	for ; n.OK(); n = n.Parent() {
		switch n.Kind() {
		case Func, Class:
			if n.Name() != "" {
				return n
			}
		case Var:
			holder := n.Parent().Kind()
			if !strings.HasPrefix(n.Name(), "#") && (holder == Root || holder == Class && n.Kid(Value).Kind() == Func) {
				return n
			}
		}
	}
	return Node{}
}

// Qualified returns a definition's name after those of its classes: "User.save".
func (n Node) Qualified() string {
	name := n.Name()
	if owner := n.Kid(Owner); owner.OK() {
		return owner.Name() + "." + name
	}
	for class := n.Parent(); class.Kind() == Class && class.Name() != ""; class = class.Parent() {
		name = class.Name() + "." + name
	}
	return name
}
