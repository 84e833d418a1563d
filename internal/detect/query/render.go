package query

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/sql"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

// render returns texts that between them hold every fragment of a value. Choices are not multiplied out: text number
// n takes the nth option of each, and all optional parts, so each fragment is read in its statement's scope.
func render(e *resolve.Evaluator, v *resolve.Value, binds bool) []*text {
	r := newRenderer(e)
	if binds {
		v = r.bound(v, 0)
	}
	var texts []*text
	for n := 0; n < r.width(v) && r.bytes <= bytesLimit.Max; n++ {
		texts = append(texts, r.variant(v, n))
	}
	isCut := r.bytes > bytesLimit.Max || r.widest > variantsLimit.Max || r.deepest > nestingLimit.Max
	// Other text than SQL is no loss.
	if !isCut || len(texts) == 0 || texts[0].likeness() == sql.Prose {
		return texts
	}
	at := texts[0].head().at
	texts = r.cover(v, texts, at)
	r.Allows(bytesLimit, r.bytes, at)
	r.Allows(nestingLimit, r.deepest, at)
	return texts
}

// spareTexts holds room to write in, so that a text is allocated once, at its full size.
var spareTexts = sync.Pool{New: func() any { return &text{} }}

// variant returns text number n of a value.
func (r *renderer) variant(v *resolve.Value, n int) *text {
	r.out = spareTexts.Get().(*text)
	defer spareTexts.Put(r.out)
	r.write(v, n)
	r.texts++
	made := &text{slices.Clone(r.out.sql), slices.Clone(r.out.pieces)}
	clear(r.out.pieces)
	r.out.sql, r.out.pieces, r.out = r.out.sql[:0], r.out.pieces[:0], nil
	return made
}

// cover adds texts for the fragments that are still unwritten. Most variants past the limit would only repeat others.
func (r *renderer) cover(v *resolve.Value, texts []*text, at fact.Place) []*text {
	r.written, r.complete = map[fact.Place]bool{}, map[*resolve.Value]bool{}
	for _, t := range texts {
		for _, p := range t.pieces {
			r.written[p.at] = true
		}
	}
	for more := 1; r.hasUnwritten(v) && r.bytes <= bytesLimit.Max && r.Allows(variantsLimit, more, at); more++ {
		texts = append(texts, r.variant(v, 0))
	}
	return texts
}

// hasUnwritten tells, within cover, whether a value has constant text that no text holds yet.
func (r *renderer) hasUnwritten(v *resolve.Value) bool {
	if r.written == nil {
		return false
	}
	if v = r.opened(v); r.complete[v] || v.Kind == resolve.List {
		return false
	}
	if v.Kind == resolve.Literal {
		return v.Text != "" && !r.written[v.At]
	}
	r.complete[v] = !slices.ContainsFunc(v.Items, r.hasUnwritten)
	return !r.complete[v]
}

// renderer turns one value into texts.
type renderer struct {
	*resolve.Evaluator
	out *text
	// entry is the expression by which the word being written enters the SQL.
	entry fact.Node
	// quoting is set in the result of one of the repository's quoting functions.
	quoting bool
	// chosen counts the choices and optional parts that are being written.
	chosen int
	// bytes, widest and deepest are what the limits count, and proofWork the work spent on proving holes safe.
	bytes, widest, deepest, proofWork int
	safe                              map[*resolve.Value]bool
	widths                            map[*resolve.Value]int
	templates                         map[*resolve.Value]*resolve.Value
	// texts counts the texts that are complete, and repeats how often each repeated part was written.
	texts   int
	repeats map[*resolve.Value]int
	// written holds the places of the constant text so far, and complete the values that are all written.
	// Only cover sets them.
	written  map[fact.Place]bool
	complete map[*resolve.Value]bool
}

func newRenderer(e *resolve.Evaluator) *renderer {
	return &renderer{
		Evaluator: e,
		safe:      map[*resolve.Value]bool{},
		widths:    map[*resolve.Value]int{},
		templates: map[*resolve.Value]*resolve.Value{},
	}
}

// width returns how many texts it takes to cover a value.
func (r *renderer) width(v *resolve.Value) int {
	if v = r.opened(v); v.Kind == resolve.Repeat {
		return 1
	}
	return r.innerWidth(v)
}

func (r *renderer) innerWidth(v *resolve.Value) int {
	if len(v.Items) == 0 || v.Kind == resolve.List {
		return 1
	}
	if known := r.widths[v]; known > 0 {
		return known
	}
	width := 0
	for _, item := range v.Items {
		if v.Kind == resolve.Choice {
			width += r.width(item)
		} else {
			width = max(width, r.width(item))
		}
	}
	r.widest = max(r.widest, width)
	r.widths[v] = min(width, variantsLimit.Max)
	return r.widths[v]
}

func (r *renderer) write(v *resolve.Value, n int) {
	if r.bytes += 1 + len(v.Text); r.bytes > bytesLimit.Max {
		return
	}
	if !r.quoting && (isQuoting(r.Evaluator, v.Use) || isQuoting(r.Evaluator, v.Node)) {
		r.quoting = true
		defer func() { r.quoting = false }()
	}
	switch v = r.opened(v); v.Kind {
	case resolve.Literal:
		r.out.add(v.Text, piece{at: v.At, value: v, chosen: r.chosen > 0})
		if r.written != nil {
			r.written[v.At] = true
		}
	case resolve.Choice:
		if len(v.Items) == 0 {
			return
		}
		r.chosen++
		defer func() { r.chosen-- }()
		r.write(r.option(v, n))
	case resolve.Repeat:
		// One text holds each way that it can repeat.
		for each, ways := 0, r.ways(v); each < ways || r.hasUnwritten(v) && r.bytes <= bytesLimit.Max; each++ {
			if r.separate(v); each > 0 {
				r.out.add(" ", piece{at: v.Node.At(), hole: true})
			}
			for _, item := range v.Items {
				r.write(item, each)
			}
		}
	case resolve.Text, resolve.Optional:
		if v.Kind != resolve.Text {
			r.separate(v)
			r.chosen++
			defer func() { r.chosen-- }()
		}
		if !r.entry.OK() && v.Use.OK() && len(r.out.pieces) > 0 && isWordLike(v) {
			r.entry = v.Use
			defer func() { r.entry = fact.Node{} }()
		}
		for _, item := range v.Items {
			r.write(item, n)
		}
	case resolve.Null:
	default:
		r.hole(v)
	}
}

// option returns the item of a choice that text number n takes, and which of that item's own variants.
func (r *renderer) option(choice *resolve.Value, n int) (*resolve.Value, int) {
	if r.written != nil {
		return choice.Items[max(slices.IndexFunc(choice.Items, r.hasUnwritten), 0)], 0
	}
	n %= r.width(choice)
	for _, item := range choice.Items {
		if n < r.width(item) {
			return item, n
		}
		n -= r.width(item)
	}
	return choice.Items[0], 0
}

// ways returns how many of the ways to repeat a part are written. A long list of filters goes into the first few
// texts of a statement, which differ in their joins, and not again for each column that can be selected.
func (r *renderer) ways(v *resolve.Value) int {
	const long, few = 8, 4
	if r.repeats == nil {
		r.repeats = map[*resolve.Value]int{}
	}
	if r.repeats[v]++; r.innerWidth(v) >= long && r.repeats[v] > few && r.texts >= few {
		return 1
	}
	return r.innerWidth(v)
}

// isWordLike tells a value that is made on its own, such as "%" + name + "%", from a piece of SQL.
func isWordLike(v *resolve.Value) bool {
	if v.Kind == resolve.Literal {
		return !strings.ContainsAny(v.Text, " \n'\"`=(,")
	}
	return !slices.ContainsFunc(v.Items, func(item *resolve.Value) bool { return !isWordLike(item) })
}

// separate keeps an optional part from running into the word before it: at run time only one of them may be there.
func (r *renderer) separate(v *resolve.Value) {
	if n := len(r.out.sql); n > 0 && r.out.sql[n-1]|0x20 >= 'a' && r.out.sql[n-1]|0x20 <= 'z' {
		r.out.add(" ", piece{at: v.Node.At(), hole: true})
	}
}

func (r *renderer) hole(v *resolve.Value) {
	p := piece{value: v, hole: true, splice: cmp.Or(r.entry, spliceOf(v))}
	p.at = p.splice.At()
	inName := len(r.out.sql) > 0 && r.out.sql[len(r.out.sql)-1] == '_'
	switch {
	case isEmpty(v), isUnset(v):
	case v == parameter:
		r.out.add(sql.Bound, piece{hole: true})
	case v.Kind == resolve.Number && !inName:
		r.out.add("0", p)
	default:
		p.unsafe = !r.quoting && !r.isSafe(v)
		r.out.add(sql.Hole, p)
	}
}

// spliceOf returns the expression that puts a value in its text.
func spliceOf(v *resolve.Value) fact.Node {
	switch {
	case v.Splice.OK():
		return v.Splice
	case v.Use.OK():
		return v.Use
	}
	return v.Node
}

// parameter stands for a value that a template binds.
var parameter = &resolve.Value{Detail: &resolve.Detail{}}

func joined(kind resolve.Kind, node fact.Node, items []*resolve.Value) *resolve.Value {
	return &resolve.Value{Kind: kind, Node: node, Items: items, Detail: parameter.Detail}
}
