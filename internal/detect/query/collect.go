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

// collected is the SQL of one file.
type collected struct {
	candidates []*candidate
	// detached holds the clauses that are part of no statement.
	detached []*candidate
	// unknown holds the calls that run SQL of which nothing is known.
	unknown []fact.Place
}

// collector gathers the SQL of one file.
type collector struct {
	*resolve.Evaluator
	file *fact.File
	collected

	// seed is the literal that is being followed, and steps counts the expressions that it has reached.
	seed  fact.Node
	steps int
	// pieces counts the pieces of all texts so far.
	pieces int
	// visited tells, for each expression that a literal has reached, whether it leads to a statement.
	visited map[fact.Node]bool
	names   map[*fact.File]map[string][]fact.Node
	// covered holds the literals that are part of a candidate.
	covered map[fact.Node]bool
	// annotations holds the mapper annotations that have been read.
	annotations map[fact.Node]bool
	// knownArguments caches isKnownArgument, and texts sql.Read.
	knownArguments map[argument]bool
	texts          map[string][]sql.Statement
	// statementStarts holds the literals that are known to start a statement.
	statementStarts map[fact.Place]bool
}

func newCollector(e *resolve.Evaluator, file *fact.File) *collector {
	return &collector{
		Evaluator: e, file: file,
		visited:         map[fact.Node]bool{},
		names:           map[*fact.File]map[string][]fact.Node{},
		covered:         map[fact.Node]bool{},
		annotations:     map[fact.Node]bool{},
		knownArguments:  map[argument]bool{},
		texts:           map[string][]sql.Statement{},
		statementStarts: map[fact.Place]bool{},
	}
}

// hasRoom tells whether more texts may be read in this file. If not, the report lists the node.
func (c *collector) hasRoom(n fact.Node) bool { return c.Allows(piecesLimit, c.pieces, n.At()) }

// count adds texts to the file's total.
func (c *collector) count(texts []*text) {
	for _, t := range texts {
		c.pieces += len(t.pieces)
	}
}

func (c *collector) collect() {
	if c.mapperFile() {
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
	c.collectDetached()
}

// end reads an expression that no other takes in, and tells whether it is a statement.
func (c *collector) end(n fact.Node) bool {
	call := n.Parent()
	if n.Role() == fact.Arg && !call.Has(fact.Tagged) && slices.ContainsFunc(c.Rows(call, nil), hasOwnNotation) {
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
func (c *collector) recognized(end fact.Node, row *catalog.Row) classifier {
	takesSQL := row != nil && (!row.Guess || row.SQL.Fragment) && !row.SQL.Rest
	return func(t *text) *candidate {
		head := t.head().at
		likeness, hasText := sql.Certain, head.File != nil
		if len(t.sql) < longText || !c.statementStarts[head] {
			likeness = t.likeness()
			c.statementStarts[head] = likeness == sql.Certain
		}
		switch {
		case likeness != sql.Prose:
			return &candidate{certain: likeness == sql.Certain || row != nil || isNamedSQL(t.head())}
		case !takesSQL:
		case hasText || slices.ContainsFunc(t.pieces, (*piece).isFromRequest):
			return &candidate{certain: true, fragment: true, sources: []sql.Source{{}}}
		case slices.ContainsFunc(t.pieces, (*piece).isOpaque):
			c.unknown = append(c.unknown, end.At())
		}
		return nil
	}
}

// isNamedSQL tells whether a text is the value of a variable that says what it is: sql, countQuery, stmt.
func isNamedSQL(head *piece) bool {
	if head.from == nil {
		return false
	}
	n := wholeText(head.from.node).Parent()
	name := strings.ToLower(n.Name())
	saysSQL := strings.Contains(name, "sql") || strings.HasSuffix(name, "query") || strings.HasSuffix(name, "stmt")
	return n.Kind() == fact.Var && saysSQL
}

// isOpaque tells a hole of which no caller could say more.
func (p *piece) isOpaque() bool {
	return p.unsafe && p.from.isUnknown && !p.from.param.OK()
}

func (p *piece) isFromRequest() bool {
	return p.unsafe && p.from != nil && p.from.isRequest
}

// add makes one candidate of the texts that start with the same literal.
func (c *collector) add(end fact.Node, texts []*text, classify classifier) {
	first := len(c.candidates)
	for _, t := range texts {
		found := classify(t)
		if found == nil {
			continue
		}
		found.locate(t, end)
		sameStart := func(other *candidate) bool { return other.at == found.at }
		if i := slices.IndexFunc(c.candidates[first:], sameStart); i >= 0 {
			found = c.candidates[first+i]
		} else {
			found.engine = c.engineOf(end, t)
			c.candidates = append(c.candidates, found)
		}
		v := &variant{text: t}
		if found.fragment {
			v.statements = []sql.Statement{sql.ReadFragment(t.sql, found.clause, found.sources)}
		} else {
			v.statements = c.read(t.sql)
		}
		found.variants = append(found.variants, v)
	}
	for _, added := range c.candidates[first:] {
		added.gatherPieces()
		for _, p := range added.pieces {
			if !p.hole && p.from != nil {
				c.covered[p.from.node] = true
			}
		}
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
	if head.from != nil {
		c.node = head.from.node
	}
	if c.at.File == nil {
		c.at = end.At()
	}
	c.step = cmp.Or(c.node, end)
}
