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
	for n := 0; n < r.width(v) && r.bytes <= bytesLimit.Max; n++ {
		last := r.out
		r.out = &text{sql: make([]byte, 0, len(last.sql)), pieces: make([]piece, 0, len(last.pieces))}
		r.write(v, n)
		texts, r.texts = append(texts, r.out), r.texts+1
	}
	if len(texts) > 0 && texts[0].likeness() != sql.Prose {
		r.report(texts[0].head().at)
	}
	return texts
}

// report lists the limits that were passed. It is called only for SQL, since other text is no loss.
func (r *renderer) report(at fact.Place) {
	r.Allows(bytesLimit, r.bytes, at)
	r.Allows(variantsLimit, r.widest, at)
	r.Allows(nestingLimit, r.deepest, at)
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
}

func newRenderer(e *resolve.Evaluator) *renderer {
	return &renderer{
		Evaluator: e, out: &text{},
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
	case resolve.Choice:
		r.chosen++
		defer func() { r.chosen-- }()
		n %= r.width(v)
		for _, item := range v.Items {
			if n < r.width(item) {
				r.write(item, n)
				return
			}
			n -= r.width(item)
		}
	case resolve.Repeat:
		// One text holds each way that it can repeat.
		for each := range r.ways(v) {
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
