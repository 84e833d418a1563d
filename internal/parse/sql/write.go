package sql

import "slices"

// target reads the table that an INSERT, MERGE or COPY writes.
func (p *parser) target(s *scope) {
	item := p.named(s)
	item.write = true
	if p.sees("as") {
		p.alias(item)
	}
	s.add(item)
	s.targets = &scope{sources: []*source{item}}
}

func (p *parser) insert(s *scope) {
	if p.i++; p.take("or") {
		p.skip()
	}
	// MySQL's INSERT IGNORE makes up the values that are missing.
	lenient := p.sees("ignore")
	p.takeAny("low_priority", "delayed", "high_priority", "ignore", "overwrite", "into", "table")
	p.target(s)
	if p.take("with") {
		p.skip()
	}
	if !lenient {
		p.noteInsert(s.targets.sources[0].table)
	}
	p.insertRows(s)
}

// insertRows reads the columns and rows of an INSERT.
func (p *parser) insertRows(s *scope) {
	if p.sees("(") && p.at(1).key() != "select" && p.at(1).key() != "with" {
		p.written(s)
	}
	if p.take("overriding") {
		p.takeAny("system", "user", "value")
	}
	if p.take("output") {
		p.selectList(s)
	}
	switch {
	case p.take("default", "values"):
	case p.take("values"), p.take("value"):
		p.expressions(&scope{parent: s.parent})
		// MySQL names the new row: VALUES (1) AS fresh.
		if p.at(-2).key() == "as" {
			s.add(&source{table: s.sources[0].table, alias: p.at(-1).text, opaque: s.sources[0].opaque})
		}
	case (p.seesQuery() || p.sees("(")) && p.depth < MaxDepth:
		p.depth++
		p.query(s.parent, &relation{})
		p.depth--
		// MySQL's ON DUPLICATE KEY UPDATE sees the query's tables too.
		s.loose = p.sees("on", "duplicate")
	}
}

// written reads a bracket of columns that get values.
func (p *parser) written(s *scope) {
	for _, name := range p.names() {
		p.refer(reference{Name: name, scope: s.targets, write: true})
	}
}

func (p *parser) update(s *scope) {
	if p.i++; p.take("or") || p.take("top") {
		p.skip()
	}
	p.takeAny("low_priority", "ignore")
	p.sources(s)
	s.targets = &scope{sources: slices.Clone(s.sources)}
	p.clauses(s)
	markWritten(s, s.targets.sources[:min(1, len(s.targets.sources))])
}

func (p *parser) delete(s *scope) {
	if p.i++; p.take("top") {
		p.skip()
	}
	p.takeAny("low_priority", "quick", "ignore")
	p.take("from")
	s.targets = &scope{}
	for more := true; more; more = p.take(",") {
		p.source(s)
	}
	s.targets.sources = slices.Clone(s.sources)
	if p.take("with") {
		p.skip()
	}
	p.clauses(s)
	markWritten(s, s.targets.sources)
}

// markWritten marks the targets. One that names a later source, as in DELETE u FROM users u, becomes that source.
func markWritten(s *scope, targets []*source) {
	for _, target := range targets {
		target.write = true
		for _, other := range s.sources {
			if other != target && target.alias == "" && other.goesBy(target.table.Text) && !other.repeats {
				other.write = true
				*target = *other
				target.repeats = true
				break
			}
		}
	}
}

func (p *parser) merge(s *scope) {
	p.i++
	p.take("into")
	p.target(s)
	if p.take("with") {
		p.skip()
	}
	p.alias(s.sources[0])
	if p.take("using") {
		p.sources(s)
	}
	for p.take("when") {
		p.takeAny("not", "matched", "by", "source", "target")
		p.expressions(s)
		p.take("then")
		switch {
		case p.take("insert"):
			p.written(s)
			if p.take("values") {
				p.bracket(s, "")
			}
		default:
			p.takeAny("update", "delete", "do", "nothing")
		}
		p.clauses(s)
	}
}

// writeClause reads a clause that only a writing statement has, and tells whether one came next.
func (p *parser) writeClause(s *scope) bool {
	switch {
	case p.sees("set") && p.at(1).isName() && p.at(2).isName():
		// T-SQL needs no semicolon before SET IDENTITY_INSERT kilns OFF.
		return false
	case p.take("set"), p.take("on", "duplicate", "key", "update"), p.take("do", "update", "set"):
		p.assignments(s)
	case p.take("on", "conflict", "on", "constraint"):
		p.path()
	case p.take("on", "conflict"):
		p.bracket(s.targets, "")
	case p.take("do", "nothing"):
	default:
		return false
	}
	return true
}

func (p *parser) assignments(s *scope) {
	for more := true; more; more = p.take(",") {
		switch t := p.at(0); {
		case t.opens():
			p.written(s)
		case t.isName() && !t.has(reserved):
			parts, at := p.path()
			r := reference{Name: Name{parts[len(parts)-1], at}, scope: s.targets, write: true}
			if len(parts) > 1 {
				r.scope, r.qualifier = s, joinTable(parts[:len(parts)-1])
			}
			p.refer(r)
		}
		p.expression(walk{scope: s})
	}
}

// tableList reads the tables of a TRUNCATE, LOCK or the like.
func (p *parser) tableList(write bool) {
	p.takeAny("table", "tables", "only", "if", "exists")
	for more := true; more && (p.at(0).isName() || p.at(0).kind == hole); more = p.take(",") {
		p.named(nil).write = write
	}
}

func (p *parser) copy() {
	s := &scope{}
	if p.i++; p.sees("(") {
		p.bracket(s, "")
		return
	}
	p.take("into")
	p.target(s)
	columns := p.names()
	write := !p.sees("to")
	s.sources[0].write = write
	for _, name := range columns {
		p.refer(reference{Name: name, scope: s, write: write})
	}
	p.skipTo(";")
}
