package fact

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// MaxDepth bounds the nesting of facts, so that nothing that reads them can exhaust the stack.
const MaxDepth = 2000

// ErrTooDeep is the reason for a file nested beyond MaxDepth.
var ErrTooDeep = fmt.Errorf("nested deeper than %d levels", MaxDepth)

// ID names a node under construction. The zero ID is "none", and adding it does nothing.
type ID int32

type draft struct {
	content
	first, lastKid, next ID
	attached             bool
}

// Builder makes a file's tree, in any order. Nodes that never get a parent are dropped.
type Builder struct {
	file   *File
	drafts []draft
	extra  strings.Builder
	temps  int
	cuts   []ID
}

// NewBuilder starts the tree of a file that has its Source.
func NewBuilder(file *File) *Builder {
	return &Builder{file: file, drafts: append(*spareDrafts.Get().(*[]draft), draft{})}
}

// spareDrafts passes the memory of a finished builder to the next.
var spareDrafts = sync.Pool{New: func() any { return new([]draft) }}

// Node makes a node without a name.
func (b *Builder) Node(kind Kind, span Span) ID {
	end := min(max(span.End, 0), len(b.file.Source))
	start := int32(min(max(span.Start, 0), end))
	b.drafts = append(b.drafts, draft{content: content{kind: kind, start: start, end: int32(end), at: start}})
	return ID(len(b.drafts) - 1)
}

// Named makes a node whose name is spelled at an offset.
func (b *Builder) Named(kind Kind, span Span, name string, at int) ID {
	id := b.Node(kind, span)
	b.Rename(id, name, at)
	return id
}

// Leaf makes a node whose name is spelled at the start of its span.
func (b *Builder) Leaf(kind Kind, span Span, name string) ID {
	return b.Named(kind, span, name, span.Start)
}

// Rename gives a node its name.
func (b *Builder) Rename(id ID, name string, at int) {
	if id == 0 {
		return
	}
	d := &b.drafts[id]
	at = min(max(at, 0), len(b.file.Source))
	d.at, d.name, d.nameLen = int32(at), int32(at), int32(len(name))
	if !strings.HasPrefix(b.file.Source[at:], name) {
		d.name = ^int32(b.extra.Len())
		b.extra.WriteString(name)
	}
}

// Add appends children in one role, and returns the parent. A node keeps the first parent that it is given.
func (b *Builder) Add(parent ID, role Role, kids ...ID) ID {
	for _, kid := range kids {
		if parent == 0 || kid == 0 || kid == parent || b.drafts[kid].attached {
			continue
		}
		b.drafts[kid].role, b.drafts[kid].attached = role, true
		p := &b.drafts[parent]
		if p.first == 0 {
			p.first = kid
		} else {
			b.drafts[p.lastKid].next = kid
		}
		p.lastKid = kid
	}
	return parent
}

// Flag sets flags on a node, and returns it.
func (b *Builder) Flag(id ID, flags Flag) ID {
	if id != 0 {
		b.drafts[id].flags |= flags
	}
	return id
}

// FlagBlock sets flags on the first of some statements, if that is a Block, and returns them all.
func (b *Builder) FlagBlock(statements []ID, flags Flag) []ID {
	for _, id := range statements {
		if b.KindOf(id) == Block {
			b.Flag(id, flags)
		}
		if id != 0 {
			break
		}
	}
	return statements
}

// KindOf returns the kind of a node under construction.
func (b *Builder) KindOf(id ID) Kind { return b.drafts[id].kind }

// SpanOf returns the span of a node under construction.
func (b *Builder) SpanOf(id ID) Span { return Span{int(b.drafts[id].start), int(b.drafts[id].end)} }

// NameOf returns the name of a node under construction.
func (b *Builder) NameOf(id ID) string {
	d := &b.drafts[id]
	if d.name < 0 {
		return b.extra.String()[^d.name : ^d.name+d.nameLen]
	}
	return b.file.Source[d.name : d.name+d.nameLen]
}

// Member makes object.name.
func (b *Builder) Member(span Span, object ID, name string, at int) ID {
	return b.Add(b.Named(Member, span, name, at), Object, object)
}

// Index makes object[key].
func (b *Builder) Index(span Span, object, key ID) ID {
	return b.Add(b.Add(b.Node(Index, span), Object, object), Key, key)
}

// Call makes callee(args...).
func (b *Builder) Call(span Span, callee ID, args ...ID) ID {
	id := b.Node(Call, span)
	if callee != 0 {
		b.drafts[id].at = b.drafts[callee].at
	}
	return b.Add(b.Add(id, Callee, callee), Arg, args...)
}

// Pair makes an entry or a named argument.
func (b *Builder) Pair(span Span, key, value ID) ID {
	return b.Add(b.Add(b.Node(Pair, span), Key, key), Value, value)
}

// Word makes the Literal for a symbol, a bare key or an argument's name.
func (b *Builder) Word(span Span, word string) ID { return b.Flag(b.Leaf(Literal, span, word), Symbol) }

// Assign makes target = value.
func (b *Builder) Assign(span Span, target, value ID) ID {
	return b.Add(b.Add(b.Node(Assign, span), Target, target), Value, value)
}

// Group makes a Text, List, Map, Choice or Operation of items.
func (b *Builder) Group(kind Kind, span Span, items ...ID) ID {
	return b.Add(b.Node(kind, span), Item, items...)
}

// Text joins the pieces of one string. A lone Literal stands for itself, widened to the span with its quotes.
func (b *Builder) Text(span Span, pieces ...ID) ID {
	pieces = slices.DeleteFunc(pieces, func(id ID) bool { return id == 0 })
	switch {
	case len(pieces) == 0:
		return b.Node(Literal, span)
	case len(pieces) == 1 && b.KindOf(pieces[0]) == Literal:
		d := &b.drafts[pieces[0]]
		d.start = int32(min(max(span.Start, 0), int(d.start)))
		d.end = int32(min(max(span.End, int(d.end)), len(b.file.Source)))
		return pieces[0]
	}
	return b.Group(Text, span, pieces...)
}

// Temp stores a value in a made-up variable, so that a destructuring can take it apart more than once.
// It returns the Var, and a function that makes a new reference to it.
func (b *Builder) Temp(value ID) (ID, func(Span) ID) {
	b.temps++
	name := fmt.Sprintf("#%d", b.temps)
	definition := b.Flag(b.Add(b.Leaf(Var, b.SpanOf(value), name), Value, value), Synthetic)
	return definition, func(span Span) ID { return b.Flag(b.Leaf(Name, span, name), Synthetic) }
}

// Comment records a comment or docstring.
func (b *Builder) Comment(span Span) { b.file.Comments = append(b.file.Comments, span) }

// Cut notes the first place in the file where a limit kept something from being read.
func (b *Builder) Cut(offset, limit int, what string) {
	if !slices.ContainsFunc(b.cuts, func(cut ID) bool { return b.NameOf(cut) == what }) {
		at := Span{offset, offset}
		b.cuts = append(b.cuts, b.Add(b.Leaf(Cut, at, what), Value, b.Leaf(Number, at, strconv.Itoa(limit))))
	}
}

// Finish gives the file its tree, with the statements as the Root's Body. It ends the use of the builder.
func (b *Builder) Finish(body ...ID) error {
	root := b.Add(b.Node(Root, Span{0, len(b.file.Source)}), Body, body...)
	b.Add(root, Annotation, b.cuts...)
	attached := 1
	for i := range b.drafts {
		if b.drafts[i].attached {
			attached++
		}
	}
	records := make([]record, 0, attached)
	var place func(id ID, parent int32, depth int) bool
	place = func(id ID, parent int32, depth int) bool {
		self := int32(len(records))
		records = append(records, record{content: b.drafts[id].content, id: self})
		for kid := b.drafts[id].first; kid != 0; kid = b.drafts[kid].next {
			if depth == MaxDepth || !place(kid, self, depth+1) {
				return false
			}
		}
		records[self].parent, records[self].last = parent, int32(len(records)-1)
		return true
	}
	if !place(root, -1, 0) {
		return ErrTooDeep
	}
	slices.SortFunc(b.file.Comments, func(x, y Span) int { return x.Start - y.Start })
	b.file.extra = b.extra.String()
	b.file.setRecords(records)
	spare := b.drafts[:0]
	b.drafts = nil
	spareDrafts.Put(&spare)
	return nil
}
