package query

import (
	"cmp"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/sql"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

// collector gathers the SQL of one file.
type collector struct {
	*resolve.Evaluator
	file       *fact.File
	candidates []*candidate
	strays     []*candidate
	// unknown holds the calls that run SQL of which nothing is known.
	unknown []fact.Place

	seed    fact.Node
	pieces  int
	budget  int
	visited map[fact.Node]bool
	names   map[*fact.File]map[string][]fact.Node
	// covered holds the literals that are part of a candidate.
	covered map[fact.Node]bool
	// annotations holds the MyBatis annotations that have been read.
	annotations map[fact.Node]bool
	telling     map[argument]bool
	texts       map[string][]sql.Statement
	// certain holds the literals that are known to start a statement.
	certain map[fact.Place]bool
}

func newCollector(e *resolve.Evaluator, file *fact.File) *collector {
	return &collector{Evaluator: e, file: file, visited: map[fact.Node]bool{}, names: map[*fact.File]map[string][]fact.Node{},
		texts: map[string][]sql.Statement{}, certain: map[fact.Place]bool{}, covered: map[fact.Node]bool{},
		annotations: map[fact.Node]bool{}, telling: map[argument]bool{}}
}

func (c *collector) collect() {
	if c.file.Language == fact.XML && c.mapperFile() {
		return
	}
	for _, match := range c.Matches(c.file) {
		if match.Row.SQL != nil && match.Node.Kind() == fact.Call {
			c.sink(match.Node, match.Row)
		}
	}
	for literal := range c.file.Root().Below(fact.Literal) {
		if isSeed(literal) && !c.inMapper(literal) {
			c.follow(literal)
		}
	}
	for literal := range c.file.Root().Below(fact.Literal) {
		if len(literal.Name()) > len("or ") && !c.covered[literal] {
			c.continueWith(literal)
		}
	}
	c.collectStrays()
}

// end reads an expression that no other takes in, and tells whether it is a statement.
func (c *collector) end(n fact.Node) bool {
	if call := n.Parent(); n.Role() == fact.Arg && !call.Has(fact.Tagged) && slices.ContainsFunc(c.Rows(call, nil), hasOwnNotation) {
		return true
	}
	before := len(c.candidates)
	c.expand(n, func(frame *resolve.Frame) []*text {
		if n.Has(fact.Tagged) {
			return render(c.Evaluator, tagged(n, frame), false)
		}
		return render(c.Evaluator, c.In(frame, n), false)
	}, c.recognized(n, nil))
	return len(c.candidates) > before
}

// tagged returns a tagged template as a value that render opens, whatever its tag evaluates to.
func tagged(call fact.Node, frame *resolve.Frame) *resolve.Value {
	return &resolve.Value{Node: call, Frame: frame, Detail: parameter.Detail}
}

func hasOwnNotation(row *catalog.Row) bool {
	return row.SQL != nil && (row.SQL.Binds || row.SQL.Mapper)
}

// sink reads the SQL that a library's call takes.
func (c *collector) sink(call fact.Node, row *catalog.Row) {
	if call.Has(fact.Tagged) || c.isPrepared(call.Receiver()) {
		return
	}
	if row.SQL.Mapper {
		c.mapperAnnotation(call, row)
		return
	}
	c.expand(call, func(frame *resolve.Frame) (texts []*text) {
		for _, operand := range c.Operands(call, row.SQL.Argument, frame) {
			if operand.Kind == resolve.List {
				// Ruby's ["SELECT ... WHERE id = ?", id].
				operand = append(c.Elements(operand), operand)[0]
			}
			texts = append(texts, render(c.Evaluator, operand, row.SQL.Binds)...)
		}
		return texts
	}, c.recognized(call, row))
}

// isPrepared tells a prepared statement, whose Exec and Query take values and no SQL.
func (c *collector) isPrepared(receiver fact.Node) bool {
	v := c.Eval(receiver)
	origin := strings.ToLower(v.Text + "." + v.Node.CallName())
	return strings.Contains(origin, "stmt") || strings.Contains(origin, ".prepare")
}

// longText is the size from which a text is taken for SQL because another with the same start was.
const longText = 200

// recognized returns the function that decides what a text is, given the row of the call that takes it, if any.
func (c *collector) recognized(end fact.Node, row *catalog.Row) func(*text) *candidate {
	certain := row != nil && (!row.Guess || row.SQL.Fragment) && !row.SQL.Rest
	return func(t *text) *candidate {
		head := t.head().at
		likeness, hasText := sql.Certain, head.File != nil
		if len(t.sql) < longText || !c.certain[head] {
			likeness = t.likeness()
			c.certain[head] = likeness == sql.Certain
		}
		switch {
		case likeness != sql.Prose:
			return &candidate{vouched: likeness == sql.Certain || row != nil || isNamedSQL(t.head())}
		case !certain:
		case hasText || slices.ContainsFunc(t.pieces, piece.isFromRequest):
			return &candidate{vouched: true, fragment: true, sources: []sql.Source{{}}}
		case slices.ContainsFunc(t.pieces, func(p piece) bool { return p.unsafe && p.value.Kind == resolve.Unknown && !p.value.Param.OK() }):
			c.unknown = append(c.unknown, end.At())
		}
		return nil
	}
}

// isNamedSQL tells whether a text is the value of a variable that says what it is: sql, countQuery, stmt.
func isNamedSQL(head piece) bool {
	if head.value == nil {
		return false
	}
	n := wholeText(head.value.Node).Parent()
	name := strings.ToLower(n.Name())
	return n.Kind() == fact.Var && (strings.Contains(name, "sql") || strings.HasSuffix(name, "query") || strings.HasSuffix(name, "stmt"))
}

func (p piece) isFromRequest() bool {
	return p.unsafe && p.value != nil && p.value.Mark == resolve.Request
}

// maxFrames bounds the calls of wrappers that one expression is read in, and maxPieces all texts of one file.
// What lies beyond it is listed as unresolved.
const (
	maxFrames = 300
	maxPieces = 200_000
)

// expand adds the candidates of an expression. Where a parameter is spliced in, each call of its function is read
// in its place: the callers may pass a table's name, a constant, or what a request brought.
func (c *collector) expand(end fact.Node, texts func(*resolve.Frame) []*text, classify func(*text) *candidate) {
	left := maxFrames
	var visit func(frame *resolve.Frame)
	visit = func(frame *resolve.Frame) {
		if c.pieces > maxPieces {
			c.unknown = append(c.unknown, end.At())
			return
		}
		all := texts(frame)
		for _, t := range all {
			c.pieces += len(t.pieces)
		}
		outer := c.callers(frame, all, classify)
		if left -= len(outer); len(outer) == 0 || left < 0 {
			first := len(c.candidates)
			c.add(end, all, classify)
			for _, added := range c.candidates[first:] {
				if call := frame.Outermost(); call.OK() && !call.Contains(added.node) {
					added.step = call
				}
			}
			return
		}
		for _, next := range outer {
			visit(next)
		}
	}
	visit(nil)
}

// callers returns a frame for each call that tells more of a parameter in the texts. One frame stands for all the
// calls that tell nothing.
func (c *collector) callers(frame *resolve.Frame, texts []*text, classify func(*text) *candidate) []*resolve.Frame {
	var tried []fact.Node
	for _, t := range texts {
		for _, p := range t.pieces {
			if !p.unsafe || p.value == nil || !p.value.Param.OK() || p.isFromRequest() || slices.Contains(tried, p.value.Param) {
				continue
			}
			if (!t.start().unsafe || t.head().at.File == nil) && classify(t) == nil {
				break
			}
			tried = append(tried, p.value.Param)
			var telling, silent []*resolve.Frame
			for _, f := range c.outward(frame, p.value.Param) {
				if c.tells(f, p.value.Param) {
					telling = append(telling, f)
				} else {
					silent = []*resolve.Frame{f}
				}
			}
			if len(telling) > 0 {
				return append(telling, silent...)
			}
		}
	}
	return nil
}

// outward is Outward without tests: what they pass says nothing of what the application may.
func (c *collector) outward(frame *resolve.Frame, param fact.Node) []*resolve.Frame {
	return slices.DeleteFunc(c.Outward(frame, param), func(f *resolve.Frame) bool { return f.Outermost().File().Test && !c.file.Test })
}

// tells reports whether anything is known of the argument that the outermost call of a frame passes for a parameter.
func (c *collector) tells(frame *resolve.Frame, param fact.Node) bool {
	for frame.Caller != nil {
		frame = frame.Caller
	}
	if known, asked := c.telling[argument{frame, param}]; asked {
		return known
	}
	c.telling[argument{frame, param}] = false
	v := c.In(frame, param)
	known := v.Kind != resolve.Unknown && v.Kind != resolve.Instance || v.Mark != resolve.Unmarked || v.Made.OK() ||
		isConstantByName(resolve.ArgumentFor(param, frame.Call)) || isQuoting(c.Evaluator, v.Node) ||
		newRenderer(c.Evaluator).isChecked(resolve.ArgumentFor(param, frame.Call), maxNesting)
	if !known && v.Param.OK() && v.Param != param {
		known = slices.ContainsFunc(c.outward(nil, v.Param), func(f *resolve.Frame) bool { return c.tells(f, v.Param) })
	}
	c.telling[argument{frame, param}] = known
	return known
}

// argument is a parameter in one call.
type argument struct {
	frame *resolve.Frame
	param fact.Node
}

// add makes one candidate of the texts that start with the same literal.
func (c *collector) add(end fact.Node, texts []*text, classify func(*text) *candidate) {
	first := len(c.candidates)
	for _, t := range texts {
		found := classify(t)
		if found == nil {
			continue
		}
		found.locate(t, end)
		if i := slices.IndexFunc(c.candidates[first:], func(other *candidate) bool { return other.at == found.at }); i >= 0 {
			found = c.candidates[first+i]
		} else {
			c.candidates = append(c.candidates, found)
		}
		for _, p := range t.pieces {
			if !p.hole && p.value != nil {
				c.covered[p.value.Node] = true
			}
		}
		v := &variant{text: t}
		if found.fragment {
			v.statements = []sql.Statement{sql.ReadFragment(t.String(), found.clause, found.sources)}
		} else {
			v.statements = c.read(t.String())
		}
		found.variants = append(found.variants, v)
	}
}

// read is sql.Read, once for each text: the callers of a function mostly give the same.
func (c *collector) read(text string) []sql.Statement {
	if _, known := c.texts[text]; !known {
		c.texts[text] = sql.Read(text)
	}
	return c.texts[text]
}

func (c *candidate) locate(t *text, end fact.Node) {
	head := t.head()
	c.at, c.end = head.at, end
	if head.value != nil {
		c.node = head.value.Node
	}
	if c.at.File == nil {
		c.at = end.At()
	}
	c.step = cmp.Or(c.node, end)
}
