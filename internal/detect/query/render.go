package query

import (
	"cmp"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/sql"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

// Bounds on the texts that one value gives, on their bytes together, and on nested templates.
const (
	maxVariants = 64
	maxBytes    = 4 << 20
	maxNesting  = 12
)

// render returns texts that between them hold every fragment of a value. Choices are not multiplied out: text number
// n takes the nth option of each, and all optional parts, so each fragment is read in its statement's scope.
func render(e *resolve.Evaluator, v *resolve.Value, binds bool) []*text {
	r := newRenderer(e)
	if binds {
		v = r.bound(v, 0)
	}
	var texts []*text
	for n := 0; n < r.width(v) && r.bytes < maxBytes; n++ {
		last := r.out
		r.out = &text{sql: make([]byte, 0, len(last.sql)), pieces: make([]piece, 0, len(last.pieces))}
		r.write(v, n)
		texts, r.texts = append(texts, r.out), r.texts+1
	}
	return texts
}

type renderer struct {
	*resolve.Evaluator
	out *text
	// entry is the expression by which the word being written enters the SQL.
	entry fact.Node
	// quoting is set in the result of one of the repository's quoting functions.
	quoting bool
	// chosen counts the choices and optional parts that are being written.
	chosen    int
	bytes     int
	safe      map[*resolve.Value]bool
	widths    map[*resolve.Value]int
	templates map[*resolve.Value]*resolve.Value
	// texts counts the texts that are complete, and repeats how often each repeated part was written.
	texts   int
	repeats map[*resolve.Value]int
}

func newRenderer(e *resolve.Evaluator) *renderer {
	return &renderer{Evaluator: e, out: &text{}, safe: map[*resolve.Value]bool{}, widths: map[*resolve.Value]int{}, templates: map[*resolve.Value]*resolve.Value{}}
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
	r.widths[v] = min(width, maxVariants)
	return r.widths[v]
}

func (r *renderer) write(v *resolve.Value, n int) {
	if r.bytes += 1 + len(v.Text); r.bytes > maxBytes {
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

// opened returns the text of a value that holds SQL without being a string: a tagged template, a quoted name.
func (r *renderer) opened(v *resolve.Value) *resolve.Value {
	if v.Kind != resolve.External && v.Kind != resolve.Unknown || v.Node.Kind() != fact.Call {
		return v
	}
	if r.templates[v] == nil {
		r.templates[v] = v
		if v.Node.Has(fact.Tagged) {
			r.templates[v] = r.template(v.Node, v.Frame, 0)
		} else if v.Node.CallName() == "buildString" {
			r.templates[v] = r.built(v.Node, v.Frame)
		} else if name := r.In(v.Frame, v.Node.Arg(0)); v.Mark == resolve.Quoted && quotesName(v.Node) && name.Kind == resolve.Literal && !v.Node.Arg(1).OK() {
			r.templates[v] = name
		}
	}
	return r.templates[v]
}

// built returns the text of Kotlin's buildString { append(...) }.
func (r *renderer) built(call fact.Node, frame *resolve.Frame) *resolve.Value {
	var items []*resolve.Value
	for n := range call.Callback().Below(fact.Call) {
		if strings.HasPrefix(n.CallName(), "append") && !n.Receiver().OK() {
			items = append(items, joined(resolve.Optional, n, []*resolve.Value{r.In(frame, n.Arg(0))}))
		}
	}
	return joined(resolve.Text, call, items)
}

func quotesName(call fact.Node) bool {
	name := strings.ToLower(call.CallName())
	return strings.Contains(name, "ident") || strings.Contains(name, "name") || strings.HasSuffix(name, "id")
}

// plainTags only tidy their text.
var plainTags = []string{"raw", "dedent", "outdent", "stripIndent", "stripIndents", "oneLine", "s", "f", "html"}

// template returns a tagged template's text. Any tag but a plain one binds its values.
func (r *renderer) template(call fact.Node, frame *resolve.Frame, depth int) *resolve.Value {
	if slices.Contains(plainTags, call.CallName()) {
		return r.In(frame, call.Arg(0))
	}
	return r.binding(call.Arg(0), frame, depth)
}

// bound returns an interpolated string as a call that binds its holes takes it.
func (r *renderer) bound(v *resolve.Value, depth int) *resolve.Value {
	var options []*resolve.Value
	for option := range v.Options() {
		if option.Node.Kind() == fact.Text && !option.Node.Has(fact.Plus) {
			option = r.binding(option.Node, option.Frame, depth)
		}
		options = append(options, option)
	}
	return joined(resolve.Choice, v.Node, options)
}

func (r *renderer) binding(template fact.Node, frame *resolve.Frame, depth int) *resolve.Value {
	if template.Kind() != fact.Text {
		return r.In(frame, template)
	}
	var items []*resolve.Value
	for item := range template.Kids(fact.Item) {
		if item.Kind() == fact.Literal {
			items = append(items, r.Eval(item))
		} else {
			items = append(items, r.inserted(item, frame, depth+1))
		}
	}
	return joined(resolve.Text, template, items)
}

// inserted returns what an expression adds to a template that binds: a parameter, unless it is a fragment itself.
func (r *renderer) inserted(n fact.Node, frame *resolve.Frame, depth int) *resolve.Value {
	if r.bytes += len("${}") * maxNesting; depth > maxNesting || r.bytes > maxBytes {
		return parameter
	}
	var options []*resolve.Value
	add := func(option *resolve.Value) {
		if !slices.Contains(options, option) {
			options = append(options, option)
		}
	}
	switch {
	case n.Has(fact.Tagged):
		return r.template(n, frame, depth)
	case n.Kind() == fact.Choice:
		for item := range n.Kids(fact.Item) {
			add(r.inserted(item, frame, depth+1))
		}
	case n.Kind() == fact.Call && r.rawOperand(n, frame) != nil:
		return r.rawOperand(n, frame)
	default:
		for option := range r.In(frame, n).Options() {
			if made := option.Node; made.Kind() == fact.Call && made != n {
				add(r.inserted(made, option.Frame, depth+1))
			} else {
				add(parameter)
			}
		}
	}
	return joined(resolve.Choice, n, options)
}

// rawOperand returns the text that a call such as sql.raw lets past a template's binding, or nil.
func (r *renderer) rawOperand(call fact.Node, frame *resolve.Frame) *resolve.Value {
	if name := call.CallName(); name != "raw" && name != "unsafe" || !call.Arg(0).OK() {
		return nil
	}
	return r.In(frame, call.Arg(0))
}
