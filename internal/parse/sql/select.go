package sql

import (
	"slices"
	"strings"
)

func (p *parser) seesQuery() bool {
	return p.sees("select") || p.sees("with") || p.sees("values") && p.at(1).opens()
}

// seesWith tells whether a WITH starts common table expressions.
func (p *parser) seesWith() bool {
	if !p.sees("with") {
		return false
	}
	if p.at(1).key() == "recursive" {
		return true
	}
	n := 2
	if t := p.at(n); t.opens() {
		n = t.partner - p.i + 1
	}
	return p.at(n).key() == "as" && (p.at(n+1).opens() || p.at(n+1).key() == "materialized" || p.at(n+1).key() == "not")
}

// query reads a statement that may give rows, with its CTEs and set operations. It puts their shape in result.
func (p *parser) query(parent *scope, result *relation) {
	if p.take("with") {
		parent = p.with(parent)
	}
	for first := true; ; first = false {
		s := p.branch(parent)
		if first {
			*result = s.result()
			result.known = true
		}
		if key := p.key(); key != "union" && key != "intersect" && key != "except" && key != "minus" {
			return
		}
		p.i++
		p.takeAny("all", "distinct")
		if p.sees("with") && p.depth < MaxDepth {
			p.depth++
			p.query(parent, &relation{})
			p.depth--
		}
		// The ORDER BY of the last branch names the columns of the first.
		if first {
			parent = &scope{parent: parent, first: result}
		}
	}
}

func (p *parser) branch(parent *scope) *scope {
	s := &scope{parent: parent}
	switch key := p.key(); key {
	case "select", "perform":
		p.i++
		p.selectList(s)
	case "insert", "replace", "upsert":
		p.insert(s)
	case "update":
		p.update(s)
	case "delete":
		p.delete(s)
	case "merge":
		p.merge(s)
	case "table":
		p.i++
		p.source(s)
		s.stars = []string{""}
	case "values":
		p.i++
		p.expressions(s)
		s.outputs.opaque = true
	case "(":
		p.inside(func() { p.query(parent, &s.outputs) })
	default:
		s.outputs.opaque = true
	}
	p.clauses(s)
	return s
}

func (p *parser) with(parent *scope) *scope {
	s := &scope{parent: parent, ctes: map[string]*relation{}}
	recursive := p.take("recursive")
	for more := true; more; more = p.take(",") || p.seesCTE() {
		for p.at(0).kind == hole && !p.seesCTE() {
			s.loose = true
			p.i++
			p.take(",")
		}
		if !p.seesCTE() {
			if p.sees("select") {
				break
			}
			// ClickHouse: WITH now() AS moment.
			p.selectItem(s)
			continue
		}
		name, shape := p.at(0).text, &relation{known: recursive, opaque: true}
		p.i++
		s.ctes[name] = shape
		columns := p.names()
		p.takeAny("as", "not", "materialized")
		p.inside(func() { p.query(s, shape) })
		if shape.known = true; columns != nil {
			*shape = relation{columns: columns, known: true}
		}
	}
	for p.at(0).kind == hole {
		p.i++
	}
	return s
}

func (p *parser) seesCTE() bool {
	n := 1
	if t := p.at(n); t.opens() {
		n = t.partner - p.i + 1
	}
	next := p.at(n + 1)
	canName := (p.at(0).isName() || p.at(0).kind == hole) && (!p.at(0).has(reserved) || p.at(0).has(joins))
	return canName && p.at(n).is("as") &&
		(next.opens() || next.key() == "materialized" || next.key() == "not")
}

// names reads the first name of each item in a bracket.
func (p *parser) names() (names []Name) {
	p.inside(func() { p.eachItem(func() { names = append(names, p.columnName()) }) })
	return names
}

func (p *parser) selectList(s *scope) {
	if p.take("distinct", "on") {
		p.inside(func() { p.list(walk{scope: s, bracketed: true, ordering: true}) })
	}
	p.takeAny("distinct", "all", "straight_join", "sql_calc_found_rows")
	next := p.at(1)
	if p.sees("top") && (next.kind == number || next.kind == hole || next.kind == parameter || next.opens()) {
		p.i++
		p.skip()
		p.take("percent")
		p.take("with", "ties")
	}
	for p.selectItem(s); p.take(","); {
		p.selectItem(s)
	}
}

// modifiedStar reads the warehouses' * EXCEPT (a), * EXCLUDE (a) and * REPLACE (a + 1 AS a), if one comes next.
func (p *parser) modifiedStar(s *scope) bool {
	n, qualifier := 0, ""
	if p.at(1).key() == "." {
		n, qualifier = 2, p.at(0).text
	}
	modifies := func(n int) bool {
		return p.at(n).is("except", "exclude", "replace", "rename") && p.at(n+1).opens() && !p.at(n+2).is("select")
	}
	if p.at(n).key() != "*" || !modifies(n+1) {
		return false
	}
	s.stars = append(s.stars, qualifier)
	for p.i += n + 1; modifies(0); {
		p.i++
		if p.at(-1).is("replace", "rename") {
			p.inside(func() { p.selectList(s) })
			continue
		}
		for _, name := range p.names() {
			p.refer(reference{Name: name, scope: s, qualifier: qualifier})
		}
	}
	return true
}

func (p *parser) selectItem(s *scope) {
	if p.modifiedStar(s) {
		return
	}
	start, references := p.i, len(p.references)
	// T-SQL: SELECT total = a + b.
	if p.at(0).isName() && p.at(1).key() == "=" {
		p.refer(reference{Name: Name{p.at(0).text, p.at(0).inner}, scope: s, doubtful: true})
		s.addAlias(p.at(0).text)
		p.i++
	}
	p.expression(walk{scope: s})
	item := p.tokens[start:p.i]
	if len(item) == 0 {
		return
	}
	last := &item[len(item)-1]
	name, aliased := outputName(item)
	switch {
	case last.key() == "*" && len(item) > 2:
		s.stars = append(s.stars, item[len(item)-3].text)
	case item[0].key() == "*":
		s.stars = append(s.stars, "")
	case name.Text == "" || Computed(name.Text) || len(s.outputs.columns) > maxWidth:
		s.outputs.opaque = true
	default:
		s.outputs.columns = append(s.outputs.columns, name)
		isPlain := len(item) == 1 || len(item) == 3 && item[1].key() == "."
		if isPlain && len(p.references) == references+1 {
			s.outputs.passed = append(s.outputs.passed, p.references[references])
		}
	}
	if !aliased && len(item) > 1 && item[1].opens() && len(s.calls) < maxWidth {
		s.calls = append(s.calls, name.Text)
	}
	// In lower(email) AS email, the name is a column before it is an alias.
	sameName := func(r reference) bool { return r.Text == name.Text }
	if aliased && !slices.ContainsFunc(p.references[references:], sameName) {
		s.addAlias(name.Text)
	}
	s.loose = s.loose || last.kind == hole
}

// outputName returns the name of the column that an item of a select list gives, if it has one.
func outputName(item []token) (name Name, aliased bool) {
	n := len(item)
	for n > 2 && item[n-2].key() == "::" {
		n -= 2
	}
	last := &item[n-1]
	switch {
	case n > 1 && item[n-2].key() == "as" && (last.isName() || last.kind == literal):
		return Name{ColumnName(last.text), last.inner}, true
	case last.key() == ")" && item[0].kind == word && item[min(1, n-1)].opens():
		return Name{item[0].text, item[0].inner}, false
	case !last.isName() || last.has(reserved) && (n == 1 || item[n-2].key() != "."):
		return Name{}, false
	case n == 1 || item[n-2].key() == ".":
		return Name{last.text, last.inner}, false
	}
	before := &item[n-2]
	if before.kind == punctuation && before.text != ")" && before.text != "]" || before.has(infix) {
		return Name{}, false
	}
	return Name{last.text, last.inner}, true
}

// clauses reads the clauses of any statement, in any order: optional fragments repeat and reorder them.
func (p *parser) clauses(s *scope) {
	for p.more() {
		switch key := p.key(); {
		case p.take("from"), key == "using" && s.targets != nil && p.take("using"), p.seesJoin():
			p.sources(s)
		case p.take("group", "by"), p.take("order", "by"), p.take("having"):
			p.take("grouping", "sets")
			p.list(walk{scope: s, ordering: true})
		case p.take("where"), p.take("prewhere"), p.take("qualify"), p.take("connect", "by"), key == "and", key == "or":
			p.expressions(s)
		case s.targets != nil && (p.take("returning") || p.take("output")):
			p.selectList(s)
		case p.take("into"):
			p.into(s)
		case p.take("window"):
			for more := true; more; more = p.take(",") {
				p.path()
				p.take("as")
				p.window(s)
			}
		case s.targets != nil && p.writeClause(s):
		case p.at(0).kind == hole:
			s.loose = true
			p.i++
		case !p.skipTail():
			return
		}
	}
}

// skipTail steps over a clause that names no column, such as LIMIT 5 or FOR UPDATE OF t.
func (p *parser) skipTail() bool {
	switch p.key() {
	case "for":
		p.i++
		p.takeAny("no", "key", "update")
	case "limit", "offset", "fetch", "settings", "format", "option", "lock":
		p.i++
	default:
		return false
	}
	for p.more() && !p.sees(";") && !p.at(0).has(stops) {
		p.skip()
	}
	return true
}

// into reads the target of SELECT INTO: variables in a routine, else a new table.
func (p *parser) into(s *scope) {
	p.takeAny("strict", "unlogged")
	temporary := p.take("temp") || p.take("temporary")
	p.take("table")
	toFile := p.at(0).text == "outfile" || p.at(0).text == "dumpfile"
	if !p.procedural && s.targets == nil && p.at(0).isName() && !toFile {
		table := p.tableName()
		p.change(Change{Op: CreateTable, Table: table, Temporary: temporary || strings.HasPrefix(table.Text, "#")})
		p.change(Change{Op: OpenTable, Table: table})
		return
	}
	// PL/pgSQL also takes SELECT INTO x a FROM t.
	for p.more() && !p.sees(";") && !p.at(0).has(stops) {
		p.skip()
	}
}
