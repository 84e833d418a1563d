package sql

import (
	"slices"
	"strings"
	"sync"
)

// MaxDepth bounds the nesting that is read; what lies deeper is stepped over.
const MaxDepth = 100

// Read returns what each statement of the text names.
func Read(text string) []Statement {
	p := newParser(text)
	defer p.release()
	for l, more := newLexer(text, 0), true; more; {
		p.tokens, more = l.batch(p.tokens[:0])
		p.i, p.end = 0, len(p.tokens)
		first := len(p.statements)
		p.variables = nil
		p.block()
		p.placeSplices(first)
	}
	return p.statements
}

// ReadFragment returns what one clause names, as an ORM takes it for a query on the given sources.
func ReadFragment(text string, clause Clause, sources []Source) Statement {
	p := newParser(text)
	defer p.release()
	p.tokens = newLexer(text, 0).all(p.tokens)
	p.end = len(p.tokens)
	s := &scope{loose: true}
	for _, given := range sources {
		s.add(&source{table: Name{Text: given.Table}, alias: strings.ToLower(given.Alias), opaque: given.Table == ""})
	}
	s.targets = &scope{sources: s.sources}
	switch clause {
	case SelectList:
		p.selectList(s)
	case Sources:
		p.sources(s)
	case Assignments:
		p.assignments(s)
	case Condition, Ordering:
		p.expressions(s)
	}
	for p.clauses(s); p.more(); p.clauses(s) {
		p.skip()
	}
	p.finish(0, len(text))
	p.placeSplices(0)
	return p.statements[0]
}

// spareParsers holds parsers for reuse: their lists were most of what reading SQL allocated.
var spareParsers = sync.Pool{New: func() any { return &parser{} }}

func newParser(text string) *parser {
	p := spareParsers.Get().(*parser)
	p.text = text
	return p
}

func (p *parser) release() {
	p.startStatement()
	*p = parser{tokens: p.tokens[:0], gathering: p.gathering}
	spareParsers.Put(p)
}

// parser is a cursor over tokens, and the statement that it gathers.
type parser struct {
	text   string
	tokens []token
	// i is the current token, and end the first that the current bracket does not hold.
	i, end int
	depth  int
	// pathRoom holds the parts of the last path, if they are as few as usual.
	pathRoom [4]string

	statements []Statement
	gathering
	// variables holds the parameters and variables of the routine or block being read.
	variables map[string]bool
	// procedural is set in a routine or block, where INTO names a variable and not a new table.
	procedural bool
}

// gathering is a statement whose names wait until all its scopes are complete.
type gathering struct {
	Statement
	used       []*source
	references []reference
	// routine is set in the body of a routine, all of which is one statement.
	routine bool
	// rowTable is the table of NEW and OLD.
	rowTable string
	// quotesNames is set once a table stands in double quotes, which are then no strings.
	quotesNames bool
}

var noToken token

func (p *parser) more() bool { return p.i < p.end }

// at returns the token n places ahead.
func (p *parser) at(n int) *token {
	if i := p.i + n; i >= 0 && i < p.end {
		return &p.tokens[i]
	}
	return &noToken
}

// is tells whether a token is one of the keywords or signs.
func (t *token) is(keys ...string) bool { return slices.Contains(keys, t.key()) }

func (p *parser) key() string { return p.at(0).key() }

// sees tells whether these keywords come next.
func (p *parser) sees(keys ...string) bool {
	for n, key := range keys {
		if p.at(n).key() != key {
			return false
		}
	}
	return true
}

// take steps over the keywords if they come next.
func (p *parser) take(keys ...string) bool {
	found := p.sees(keys...)
	if found {
		p.i += len(keys)
	}
	return found
}

// takeAny steps over any run of the keywords.
func (p *parser) takeAny(keys ...string) {
	for slices.Contains(keys, p.key()) {
		p.i++
	}
}

// skip steps over one token, or a whole bracket.
func (p *parser) skip() {
	if t := p.at(0); t.opens() {
		p.i = t.partner
	}
	p.i = min(p.i+1, p.end)
}

// skipTo steps to the first of the keywords outside brackets, and tells whether there is one.
func (p *parser) skipTo(keys ...string) bool {
	for p.more() && !slices.Contains(keys, p.key()) {
		p.skip()
	}
	return p.more()
}

// until runs read with the tokens before end in view, and steps to end.
func (p *parser) until(end int, read func()) {
	outer := p.end
	p.end = min(end, outer)
	if p.depth++; p.depth < MaxDepth {
		read()
	} else {
		p.TooDeep = true
	}
	p.depth--
	p.i, p.end = p.end, outer
}

// inside runs read on the content of the bracket that comes next, if one does, and steps over it.
func (p *parser) inside(read func()) bool {
	t := p.at(0)
	if !t.opens() {
		return false
	}
	p.i++
	p.until(t.partner, read)
	p.skip()
	return true
}

// eachItem runs read on each part of a list with commas.
func (p *parser) eachItem(read func()) {
	for p.more() {
		start := p.i
		p.skipTo(",")
		end := p.i
		p.i = start
		p.until(end, read)
		p.skip()
	}
}

// path reads a dotted name. It returns its parts, which hold until the next is read, and the offset of the last.
func (p *parser) path() (parts []string, at int) {
	parts = p.pathRoom[:0]
	for {
		t := p.at(0)
		switch {
		case t.isName(), t.kind == hole, len(parts) > 0 && t.key() == "*":
			parts, at = append(parts, t.text), t.inner
		case t.kind == parameter && (len(parts) > 0 || p.at(1).key() == "."):
			parts, at = append(parts, Hole), t.at
		case len(parts) > 0 && t.key() == ".":
			parts = append(parts, "")
			p.i--
		default:
			return parts, at
		}
		if p.i++; !p.take(".") {
			return parts, at
		}
	}
}

// tableName reads a table's name. One that is missing or a parameter is computed.
func (p *parser) tableName() Name {
	first := p.at(0)
	if first.kind == quoted && p.doubleQuoted(first) {
		p.quotesNames = true
	}
	if first.kind == literal {
		// SQLite takes CREATE TABLE 'users'.
		p.i++
		return Name{TableName(first.text), first.inner}
	}
	if p.sees("cascade") && p.at(1).kind == eof {
		return Name{Hole, p.offset()}
	}
	parts, at := p.path()
	switch len(parts) {
	case 0:
		at = p.offset()
		if first.kind == parameter {
			p.i++
		}
		return Name{Hole, at}
	case 1:
		return Name{TableName(parts[0]), at}
	}
	return Name{joinTable(parts), at}
}

// columnName reads the name in a definition.
func (p *parser) columnName() Name {
	name := p.tableName()
	name.Text = Bare(name.Text)
	return name
}

// offset returns where the current token starts, or the last one ends.
func (p *parser) offset() int {
	if p.more() {
		return p.at(0).at
	}
	return max(p.at(-1).end-1, 0)
}

func (p *parser) doubleQuoted(t *token) bool { return t.at < len(p.text) && p.text[t.at] == '"' }

func (p *parser) declare(variable string) {
	if p.variables == nil {
		p.variables = map[string]bool{}
	}
	p.variables[variable] = true
}

// finish resolves the gathered names, and adds the statement.
func (p *parser) finish(start, end int) {
	p.Start, p.End = start, end
	p.Columns, p.Tables = slices.Grow(p.Columns, len(p.references)), slices.Grow(p.Tables, len(p.used))
	for _, r := range p.references {
		if column, ok := p.resolve(r); ok {
			p.Columns = append(p.Columns, column)
		}
	}
	for _, used := range p.used {
		if !used.repeats {
			p.Tables = append(p.Tables, Table{used.table, used.write})
		}
	}
	p.statements = append(p.statements, p.Statement)
	p.startStatement()
}

// startStatement forgets what was gathered, and keeps its room.
func (p *parser) startStatement() {
	p.gathering = gathering{used: p.used[:0], references: p.references[:0]}
}
