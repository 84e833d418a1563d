package sql

import "cmp"

// seesJoin tells whether a join starts here.
func (p *parser) seesJoin() bool { return p.joinLength() > 0 }

// maxJoinWords is the length of GLOBAL ANY LEFT OUTER JOIN.
const maxJoinWords = 5

func (p *parser) joinLength() int {
	for n := range maxJoinWords {
		switch t := p.at(n); {
		case t.key() == "join" || t.key() == "straight_join" || n > 0 && t.key() == "apply":
			return n + 1
		case !t.has(joins):
			return 0
		}
	}
	return 0
}

// sources reads a FROM list with its joins.
func (p *parser) sources(s *scope) {
	if !p.seesJoin() {
		p.source(s)
	}
	for p.more() {
		switch n := p.joinLength(); {
		case n > 1 && p.at(n-2).key() == "array":
			p.i += n
			p.arrayJoin(s)
		case n > 0:
			p.i += n
			p.source(s)
		case p.take(","):
			p.source(s)
		case p.sees("on", "conflict"), p.sees("on", "duplicate"):
			return
		case p.take("on"), p.sees("and"), p.sees("or"):
			p.expression(walk{scope: s})
		case p.sees("using", "("):
			if s.targets != nil && len(s.sources) == 1 {
				return
			}
			p.i++
			p.using(s)
		case p.sees("for", "system_time"), p.sees("for", "join"):
			p.i += 2
		case p.endsExpression(&walk{after: true}):
			return
		default:
			// A hint or a sample. A hole may be a join, and a pivot makes columns.
			s.loose = s.loose || p.at(0).kind == hole || p.at(0).kind == parameter || p.at(0).is("pivot", "unpivot")
			p.skip()
		}
	}
}

// arrayJoin reads ClickHouse's ARRAY JOIN, which takes expressions.
func (p *parser) arrayJoin(s *scope) {
	outputs := s.outputs
	p.selectList(s)
	s.outputs = outputs
}

// using reads the columns that a join takes from both of its sides.
func (p *parser) using(s *scope) {
	last := max(len(s.sources)-1, 0)
	left, right := &scope{sources: s.sources[:last:last]}, &scope{sources: s.sources[last:]}
	for _, name := range p.names() {
		p.refer(reference{Name: name, scope: left})
		p.refer(reference{Name: name, scope: right})
	}
}

// source reads one table, subquery or table function with its alias.
func (p *parser) source(s *scope) *source {
	lateral := p.take("lateral") || p.at(-1).key() == "apply"
	p.takeAny("only", "fetch")
	item := &source{}
	switch t := p.at(0); {
	case t.opens():
		p.inside(func() { item = p.derived(s, lateral) })
	case t.kind == literal || t.kind == parameter && p.at(1).key() != ".":
		item.opaque = true
		p.i++
	case t.kind == hole || t.kind == parameter || t.isName() && !t.has(reserved):
		item = p.named(s)
		if p.sees("(") && p.at(1).key() != "nolock" {
			p.unuse(item)
			p.Calls = append(p.Calls, Bare(item.table.Text))
			item = &source{opaque: true, alias: Bare(item.table.Text)}
			item.relation = functionResult(item.alias)
			if item.alias == "json_table" {
				p.inside(func() { p.jsonTable(s, item) })
			} else {
				p.bracket(s, item.alias)
			}
			p.take("with", "ordinality")
		}
	default:
		item.opaque = true
	}
	if item == nil {
		return nil
	}
	if p.alias(item) && p.sees("(") && p.at(1).key() != "nolock" {
		p.renameColumns(item)
	}
	s.add(item)
	return item
}

// jsonTable reads the arguments of JSON_TABLE(document, path COLUMNS (...)), which define the columns of its result.
func (p *parser) jsonTable(s *scope, item *source) {
	p.expression(walk{scope: s})
	item.relation, item.opaque = &relation{}, false
	p.definedColumns(item.relation)
}

func (p *parser) definedColumns(result *relation) {
	if !p.skipTo("columns") {
		result.opaque = true
		return
	}
	p.i++
	p.inside(func() {
		p.eachItem(func() {
			if p.take("nested") {
				p.definedColumns(result)
			} else {
				result.columns = append(result.columns, p.columnName())
			}
		})
	})
}

// functionResult returns the columns that a well-known table function surely has, or nil.
func functionResult(function string) *relation {
	switch function {
	case "json_each", "json_tree", "jsonb_each", "json_each_text", "jsonb_each_text", "openjson":
		return &relation{columns: []Name{{Text: "key"}, {Text: "value"}, {Text: "atom"}, {Text: "fullkey"}}}
	case "json_array_elements", "jsonb_array_elements", "json_array_elements_text",
		"jsonb_array_elements_text", "string_split":
		return &relation{columns: []Name{{Text: "value"}}}
	}
	return nil
}

// renameColumns reads the list in "AS t (a, b)".
func (p *parser) renameColumns(item *source) {
	item.relation, item.opaque = &relation{columns: p.names()}, false
}

// derived reads a bracket in a FROM list. It returns nil for a group of joins, whose tables go to s itself.
func (p *parser) derived(s *scope, lateral bool) *source {
	n := 0
	for n < MaxDepth && p.at(n).opens() {
		n++
	}
	if first := p.at(n); !first.is("select", "with", "values") && first.kind != hole {
		p.sources(s)
		return nil
	}
	item, parent := &source{relation: &relation{}}, s.parent
	if lateral {
		parent = s
	}
	p.query(parent, item.relation)
	return item
}

// named reads the name of a table or CTE.
func (p *parser) named(s *scope) *source {
	plain := p.at(1).key() != "."
	item := &source{table: p.tableName()}
	name := item.table.Text
	switch cte := s.cte(name); {
	case cte != nil && plain:
		item.relation = cte
	case p.rowTable != "" && (name == "inserted" || name == "deleted"):
		item.table.Text, item.alias = p.rowTable, name
	case name == "" || name == "dual" || p.variables[name] || p.routine && isTransitionTable(name):
		item.opaque = true
	default:
		item.opaque = Computed(name)
		p.used = append(p.used, item)
	}
	return item
}

// isTransitionTable tells the usual names for the rows of a statement trigger, which its function cannot see declared.
func isTransitionTable(name string) bool {
	switch name {
	case "new_table", "old_table", "new_rows", "old_rows", "inserted", "deleted", "newtab", "oldtab":
		return true
	}
	return false
}

// unuse takes back a name that turned out to be no table.
func (p *parser) unuse(item *source) { item.repeats = true }

// alias reads a source's alias, and tells whether it has one.
func (p *parser) alias(item *source) bool {
	explicit := p.take("as")
	t := p.at(0)
	if t.kind == hole && explicit {
		p.i++
	}
	endsSource := t.has(reserved|trailing) || t.text == "with"
	if !t.isName() || !explicit && (endsSource || p.endsExpression(&walk{after: true})) {
		return false
	}
	item.alias = cmp.Or(t.text, item.alias)
	p.i++
	return true
}
