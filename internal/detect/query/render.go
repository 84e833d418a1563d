package query

import (
	"cmp"
	"slices"
	"strings"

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
	whole := r.partOf(v)
	for n := 0; n < r.width(whole) && r.bytes <= bytesLimit.Max; n++ {
		texts = append(texts, r.variant(whole, n))
	}
	isCut := r.bytes > bytesLimit.Max || r.widest > variantsLimit.Max || r.deepest > nestingLimit.Max
	// Other text than SQL is no loss.
	if !isCut || len(texts) == 0 || texts[0].likeness() == sql.Prose {
		return texts
	}
	at := texts[0].head().at
	texts = r.cover(whole, texts, at)
	r.Allows(bytesLimit, r.bytes, at)
	r.Allows(nestingLimit, r.deepest, at)
	return texts
}

// variant returns text number n of a part.
func (r *renderer) variant(p *part, n int) *text {
	r.out = r.out[:0]
	r.write(p, n)
	r.texts++
	return textOf(slices.Clone(r.out)...)
}

// cover adds texts for the fragments that are still unwritten. Most variants past the limit would only repeat others.
func (r *renderer) cover(p *part, texts []*text, at fact.Place) []*text {
	r.written = map[fact.Place]bool{}
	for _, made := range r.pieces {
		r.written[made.at] = true
	}
	for more := 1; r.hasUnwritten(p) && r.bytes <= bytesLimit.Max && r.Allows(variantsLimit, more, at); more++ {
		texts = append(texts, r.variant(p, 0))
	}
	return texts
}

// hasUnwritten tells, within cover, whether a part has constant text that no text holds yet.
func (r *renderer) hasUnwritten(p *part) bool {
	if r.written == nil {
		return false
	}
	switch p = r.open(p); {
	case p.isComplete, p.value.Kind == resolve.List:
		return false
	case p.value.Kind == resolve.Literal:
		p.isComplete = p.value.Text == "" || r.written[p.value.At]
	default:
		p.isComplete = !slices.ContainsFunc(r.itemsOf(p), r.hasUnwritten)
	}
	return !p.isComplete
}

// renderer turns one value into texts.
type renderer struct {
	*resolve.Evaluator
	parts map[*resolve.Value]*part
	// out is the text being written, and pieces holds those of all texts, each once.
	out, pieces []*piece
	// entry is the expression by which the word being written enters the SQL.
	entry fact.Node
	// quoting is set in the result of one of the repository's quoting functions.
	quoting bool
	// chosen counts the choices and optional parts that are being written.
	chosen int
	// bytes, widest and deepest are what the limits count, and proofWork the work spent on proving holes safe.
	bytes, widest, deepest, proofWork int
	// texts counts the texts that are complete.
	texts int
	// written holds the places of the constant text so far. Only cover sets it.
	written map[fact.Place]bool
}

func newRenderer(e *resolve.Evaluator) *renderer {
	return &renderer{Evaluator: e, parts: map[*resolve.Value]*part{}}
}

// width returns how many texts it takes to cover a part.
func (r *renderer) width(p *part) int {
	if p = r.open(p); p.value.Kind == resolve.Repeat {
		return 1
	}
	return r.innerWidth(p)
}

func (r *renderer) innerWidth(p *part) int {
	if p.width > 0 {
		return p.width
	}
	if len(p.value.Items) == 0 || p.value.Kind == resolve.List {
		return 1
	}
	width := 0
	for _, item := range r.itemsOf(p) {
		if p.value.Kind == resolve.Choice {
			width += r.width(item)
		} else {
			width = max(width, r.width(item))
		}
	}
	r.widest = max(r.widest, width)
	p.width = min(width, variantsLimit.Max)
	return p.width
}

func (r *renderer) write(p *part, n int) {
	v := p.value
	if r.bytes += 1 + len(v.Text); r.bytes > bytesLimit.Max {
		return
	}
	quoting, entry, chosen := r.quoting, r.entry, r.chosen
	r.quoting = quoting || p.mayQuote && (isQuoting(r.Evaluator, v.Use) || isQuoting(r.Evaluator, v.Node))
	p = r.open(p)
	switch v = p.value; v.Kind {
	case resolve.Literal:
		r.literal(p)
	case resolve.Choice:
		if len(v.Items) > 0 {
			r.chosen++
			r.write(r.option(p, n))
		}
	case resolve.Repeat:
		// One text holds each way that it can repeat.
		for each, ways := 0, r.ways(p); each < ways || r.hasUnwritten(p) && r.bytes <= bytesLimit.Max; each++ {
			if r.separate(p); each > 0 {
				r.blank(p)
			}
			for _, item := range r.itemsOf(p) {
				r.write(item, each)
			}
		}
	case resolve.Text, resolve.Optional:
		if v.Kind != resolve.Text {
			r.separate(p)
			r.chosen++
		}
		if !r.entry.OK() && v.Use.OK() && len(r.out) > 0 && isWordLike(v) {
			r.entry = v.Use
		}
		for _, item := range r.itemsOf(p) {
			r.write(item, n)
		}
	case resolve.Null:
	default:
		r.hole(p)
	}
	r.quoting, r.entry, r.chosen = quoting, entry, chosen
}

// add writes a piece of a part. That is nearly always the one that it gave last time, which the texts then share.
func (r *renderer) add(of *part, p piece) {
	if of.last == nil || *of.last != p {
		of.last = new(p)
		r.pieces = append(r.pieces, of.last)
	}
	r.out = append(r.out, of.last)
}

func (r *renderer) literal(p *part) {
	if v := p.value; v.Text != "" {
		r.add(p, piece{content: v.Text, at: v.At, from: p.asOrigin(), chosen: r.chosen > 0})
	}
	if r.written != nil && (!p.isComplete || p.value.Text == "") {
		r.written[p.value.At], p.isComplete = true, true
	}
}

// option returns the item of a choice that text number n takes, and which of that item's own variants.
func (r *renderer) option(choice *part, n int) (*part, int) {
	items := r.itemsOf(choice)
	if r.written != nil {
		return items[max(slices.IndexFunc(items, r.hasUnwritten), 0)], 0
	}
	n %= r.width(choice)
	for _, item := range items {
		width := r.width(item)
		if n < width {
			return item, n
		}
		n -= width
	}
	return items[0], 0
}

// ways returns how many of the ways to repeat a part are written. A long list of filters goes into the first few
// texts of a statement, which differ in their joins, and not again for each column that can be selected.
func (r *renderer) ways(p *part) int {
	const long, few = 8, 4
	if p.repeats++; r.innerWidth(p) >= long && p.repeats > few && r.texts >= few {
		return 1
	}
	return r.innerWidth(p)
}

// isWordLike tells a value that is made on its own, such as "%" + name + "%", from a piece of SQL.
func isWordLike(v *resolve.Value) bool {
	if v.Kind == resolve.Literal {
		return !strings.ContainsAny(v.Text, " \n'\"`=(,")
	}
	return !slices.ContainsFunc(v.Items, func(item *resolve.Value) bool { return !isWordLike(item) })
}

// separate keeps an optional part from running into the word before it: at run time only one of them may be there.
func (r *renderer) separate(p *part) {
	if isLower(r.lastByte() | 0x20) {
		r.blank(p)
	}
}

func (r *renderer) blank(p *part) { r.add(p, piece{content: " ", at: p.value.Node.At(), hole: true}) }

// lastByte returns the last byte that was written, or zero.
func (r *renderer) lastByte() byte {
	if len(r.out) == 0 {
		return 0
	}
	content := r.out[len(r.out)-1].content
	return content[len(content)-1]
}

func (r *renderer) hole(of *part) {
	v := of.value
	p := piece{content: sql.Hole, from: of.asOrigin(), hole: true, splice: cmp.Or(r.entry, spliceOf(v))}
	p.at = p.splice.At()
	switch {
	case isEmpty(v), isUnset(v):
		return
	case v == parameter:
		p = piece{content: sql.Bound, hole: true}
	case v.Kind == resolve.Number && r.lastByte() != '_':
		p.content = "0"
	default:
		p.unsafe = !r.quoting && !r.isSafe(of)
	}
	r.add(of, p)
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
