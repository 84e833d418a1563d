package migration

import (
	"slices"
	"sort"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/schema"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/sql"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

type kind uint8

const (
	// absent is an argument that is not passed, or an entry that a map lacks.
	absent kind = iota
	unknown
	// scalar is null, true, false or a number, spelled in text.
	scalar
	// text may hold a sql.Hole for each part that is not known.
	text
	list
	dict
	function
	// symbol is a name or member that is not followed, and call the result of a call that is not. Both keep
	// their last name in text, and what they were reached from.
	symbol
	call
	// handle is a tool's object for changing one table.
	handle
)

// value is what an expression comes to while a migration is walked. It is never nil.
type value struct {
	kind kind
	text string
	// at is where it is spelled.
	at     fact.Place
	pieces []piece
	// items holds the elements of a list, the values of a dict or the positional arguments of a call.
	items []*value
	// keys holds the keys of a dict.
	keys []*value
	// named is the dict of a call's named arguments.
	named *value
	from  *value
	// node is a function's definition, or a call's expression.
	node  fact.Node
	scope *scope
	// own is set on a symbol for one of the repository's modules, classes or objects, and on a call of such a class.
	own   *resolve.Value
	table *table
}

// piece says where a text is spelled from an offset on.
type piece struct {
	offset int
	at     fact.Place
}

var none = &value{}

func unknownAt(at fact.Place) *value { return &value{kind: unknown, at: at} }

func textAt(spelled string, at fact.Place) *value {
	return &value{kind: text, text: spelled, at: at, pieces: []piece{{0, at}}}
}

func listOf(items ...*value) *value { return &value{kind: list, items: items} }

func truth(holds bool) *value {
	if holds {
		return &value{kind: scalar, text: "true"}
	}
	return &value{kind: scalar, text: "false"}
}

func (v *value) given() bool { return v.kind != absent && (v.kind != scalar || v.text != "null") }

func (v *value) isTrue() bool { return v.kind == scalar && v.text == "true" }

func (v *value) isFalse() bool { return v.kind == scalar && v.text == "false" }

// isKnown tells whether v is a text without holes.
func (v *value) isKnown() bool { return v.kind == text && !sql.Computed(v.text) }

func (v *value) or(fallback *value) *value {
	if v.given() {
		return v
	}
	return fallback
}

// asText returns v as it reads inside a text.
func (v *value) asText() *value {
	switch {
	case v.kind == text:
		return v
	case v.kind == scalar && v.text != "null":
		return textAt(v.text, v.at)
	case (v.kind == symbol || v.kind == call) && schema.IsAffix(v.text):
		return &value{kind: text, at: v.at}
	}
	return textAt(sql.Hole, v.at)
}

// name returns v as the name of a table or column.
func (v *value) name() schema.Name {
	return schema.Name{Text: v.asText().text, At: v.at}
}

// place returns where the byte at an offset of a text is spelled.
func (v *value) place(offset int) fact.Place {
	i := sort.Search(len(v.pieces), func(i int) bool { return v.pieces[i].offset > offset }) - 1
	if i < 0 || v.pieces[i].at.File == nil {
		return v.at
	}
	return v.pieces[i].at.Plus(offset - v.pieces[i].offset)
}

func (v *value) slice(start, end int) *value {
	part := textAt(v.text[start:end], v.place(start))
	first := sort.Search(len(v.pieces), func(i int) bool { return v.pieces[i].offset > start })
	for _, p := range v.pieces[first:] {
		if p.offset >= end {
			break
		}
		part.pieces = append(part.pieces, piece{p.offset - start, p.at})
	}
	return part
}

// A longer text is unknown, so a step that runs it is listed as unread. No real migration comes near these.
const (
	maxText   = 8 << 20
	maxPieces = 100_000
)

// joined returns the concatenation of parts, spelled at a place.
func joined(at fact.Place, parts ...*value) *value {
	whole := &value{kind: text, at: at}
	var out strings.Builder
	skipped := false
	for _, part := range parts {
		part = part.asText()
		if out.Len() == 0 && len(whole.pieces) == 0 && len(part.pieces) == 0 {
			// A name stands where it is spelled, and not at its empty prefix.
			skipped = true
		} else if skipped {
			whole.at, skipped = part.at, false
		}
		for _, p := range part.pieces {
			whole.pieces = append(whole.pieces, piece{out.Len() + p.offset, p.at})
		}
		if out.WriteString(part.text); out.Len() > maxText || len(whole.pieces) > maxPieces {
			return unknownAt(at)
		}
	}
	whole.text = out.String()
	return whole
}

// get returns a dict's value for the first of the keys that it has.
func (v *value) get(keys ...string) *value {
	for _, key := range keys {
		for i, k := range slices.Backward(v.keys) {
			if k.text == key && (k.kind == text || k.kind == scalar) {
				return v.items[i]
			}
		}
	}
	return none
}

func (v *value) put(key, item *value) { v.keys, v.items = append(v.keys, key), append(v.items, item) }

// item returns the i-th element of a list, or argument of a call.
func (v *value) item(i int) *value {
	if i < 0 || i >= len(v.items) {
		return none
	}
	return v.items[i]
}

// arg returns a call's argument by name, or else by position.
func (v *value) arg(position int, names ...string) *value {
	if v.named != nil {
		if named := v.named.get(names...); named != none {
			return named
		}
	}
	return v.item(position)
}

// option returns a named argument, or an entry of the dict that ends the positional ones.
func (v *value) option(names ...string) *value {
	if named := v.arg(-1, names...); named != none {
		return named
	}
	for _, arg := range slices.Backward(v.items) {
		if arg.kind != function {
			return arg.get(names...)
		}
	}
	return none
}

// block returns a call's last argument that is a function.
func (v *value) block() *value {
	for _, arg := range slices.Backward(v.items) {
		if arg.kind == function {
			return arg
		}
	}
	return none
}

// elements returns the items of a list; any other value that is given stands for itself.
func (v *value) elements() []*value {
	switch {
	case v.kind == list:
		return v.items
	case v.given():
		return []*value{v}
	}
	return nil
}

// rest returns a call's arguments from a position on, with lists opened, and without options and blocks.
func (v *value) rest(position int) []*value {
	var all []*value
	for _, arg := range v.items[min(position, len(v.items)):] {
		if arg.kind != dict && arg.kind != function {
			all = append(all, arg.elements()...)
		}
	}
	return all
}

// receiver returns what a call is made on.
func (v *value) receiver() *value {
	if v.from == nil {
		return none
	}
	return v.from
}

// maxLinks bounds how far back a chain of calls is searched. The parser refuses a longer one; only a loop builds it.
const maxLinks = 2000

// link returns the nearest of v and what it was reached from that has one of the names, in any case.
func (v *value) link(names ...string) *value {
	for count := 0; v != nil && count < maxLinks; v, count = v.from, count+1 {
		isName := func(name string) bool { return strings.EqualFold(name, v.text) }
		if (v.kind == symbol || v.kind == call) && slices.ContainsFunc(names, isName) {
			return v
		}
	}
	return none
}
