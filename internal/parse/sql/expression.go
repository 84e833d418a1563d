package sql

import "strings"

// walk is the state of reading expressions. Its one idea: a word is a column only where an operand is due, so the
// keywords of dialects that we never heard of, which follow an operand, name nothing.
type walk struct {
	scope *scope
	// function is the name before the bracket that is being read.
	function string
	// bracketed is set where no keyword ends the expression.
	bracketed bool
	ordering  bool
	// after is set once an operand is complete.
	after bool
	cases int
}

// expressions reads a list of expressions, up to the next clause.
func (p *parser) expressions(s *scope) { p.list(walk{scope: s}) }

func (p *parser) list(w walk) {
	for p.expression(w); p.take(","); {
		p.expression(w)
	}
}

// expression reads up to a comma or the next clause.
func (p *parser) expression(w walk) {
	for p.more() && p.key() != "," {
		if !w.bracketed && p.endsExpression(&w) {
			return
		}
		switch t := p.at(0); {
		case t.opens():
			p.bracket(w.scope, "")
			w.after = true
		case t.kind == punctuation:
			p.operator(&w)
		case t.kind == word && p.keyword(&w):
		case t.kind == hole && w.after && p.at(1).key() != ".":
			// A clause, or an operator.
			w.scope.loose = true
			p.i++
		case t.isName() && w.after && p.at(1).key() != ".":
			p.i++
		case t.isName() || t.kind == hole:
			p.operand(&w)
		default:
			w.after = true
			p.i++
		}
	}
}

func (p *parser) endsExpression(w *walk) bool {
	t, next := p.at(0), p.at(1).key()
	switch key := t.key(); {
	case key == ";":
		return true
	case w.after && p.seesJoin():
		return true
	case !t.has(stops) || next == ".":
		return false
	case key == "when" || key == "then" || key == "else" || key == "end":
		return w.cases == 0
	case key == "group" || key == "order":
		return next == "by"
	case key == "with":
		// WITH TIME ZONE, WITH ROLLUP and WITH TIES start nothing.
		return p.seesWith()
	case t.has(reserved):
		return true
	case key == "do":
		return next == "nothing" || next == "update" || p.at(1).kind == hole || w.after
	case key == "delete" || key == "loop":
		return w.after
	}
	// Any other may be an alias: SELECT a format, b.
	return w.after && !t.has(joins) && next != "," && next != "from" && next != "on" && next != "where"
}

// bracket reads a subquery or a list of expressions.
func (p *parser) bracket(s *scope, function string) {
	p.inside(func() {
		switch {
		case p.seesQuery():
			p.query(s, &relation{})
		case strings.HasPrefix(function, "xml") || function == "json_table" || function == "sqlc":
			// Their arguments are a language of their own.
		default:
			p.list(walk{scope: s, function: function, bracketed: true})
		}
	})
}

func (p *parser) operator(w *walk) {
	key := p.key()
	p.i++
	switch key {
	case "::", ".":
		p.typeName()
		w.after = true
	case "*":
		w.after = !w.after
	case ")", "]":
	default:
		w.after = false
	}
}

func (p *parser) typeName() {
	if p.path(); p.sees("(") && p.at(1).key() != "select" {
		p.skip()
	}
}

// keyword steps over a keyword, and tells whether the current word is one.
func (p *parser) keyword(w *walk) bool {
	t, next := p.at(0), p.at(1)
	switch {
	case next.key() == ".":
		return false
	case w.bracketed && t.text == "select":
		p.query(w.scope, &relation{})
		return true
	case p.phrase(w):
		w.after = true
		return true
	case t.text == "case":
		w.cases, w.after = w.cases+1, false
	case t.text == "end":
		w.cases, w.after = max(w.cases-1, 0), true
	case t.has(constant):
		w.after = true
	case t.text == "not" || t.text == "asc" || t.text == "desc":
	case t.has(reserved), w.after && t.has(infix):
		w.after = false
	case next.key() == "by", next.key() == "=>", next.key() == ":=":
	case !w.after && (t.text == "interval" || t.text == "binary") && next.startsOperand():
	case !w.after && t.text == "interval" && next.key() == "-" && p.at(3).has(dateUnit):
	default:
		return false
	}
	p.i++
	return true
}

// phrase steps over keywords that are followed by a word which is no column.
func (p *parser) phrase(w *walk) bool {
	switch key, next := p.key(), p.at(1); {
	case key == "as" && next.isName():
		if w.bracketed && !strings.HasSuffix(w.function, "cast") {
			// ClickHouse names an expression anywhere.
			w.scope.addAlias(next.text)
		}
		p.i++
		p.typeName()
	case key == "is":
		p.i++
		if p.take("not"); p.take("distinct", "from") {
			w.after = false
			p.operandIfAny(w)
		} else if p.at(0).kind == word {
			p.i++
		}
	case key == "collate" || key == "using" || key == "in" && w.function != "position":
		if next.kind != word || next.has(reserved) {
			return false
		}
		p.i++
		p.path()
	case key == "over" && next.opens():
		p.i++
		p.window(w.scope)
	case p.take("next", "value", "for"), p.take("current", "of"):
		p.path()
	case p.take("within", "group"):
	default:
		return false
	}
	return true
}

func (p *parser) operandIfAny(w *walk) {
	if t := p.at(0); t.isName() && !t.has(reserved) {
		p.operand(w)
	}
}

// window reads the bracket after OVER, without the window that it builds on and its frame.
func (p *parser) window(s *scope) {
	p.inside(func() {
		p.skipTo("by")
		start := p.i
		p.skipTo("rows", "range", "groups")
		end := p.i
		p.i = start
		p.until(end, func() { p.list(walk{scope: s, bracketed: true}) })
	})
}

// operand reads a name: a column, a function with its arguments, or the type of a literal.
func (p *parser) operand(w *walk) {
	first, start := p.at(0), p.i
	parts, at := p.path()
	name := parts[len(parts)-1]
	w.after = true
	switch {
	case p.sees("("):
		p.Calls = append(p.Calls, name)
		if parts[0] == "sqlc" {
			name = "sqlc"
		}
		p.bracket(w.scope, name)
	case name == "*":
	case len(parts) > 1:
		qualifier := joinTable(parts[:len(parts)-1])
		p.refer(reference{Name: Name{name, at}, scope: w.scope, qualifier: qualifier, write: p.assignsRow(start)})
	case first.kind == hole:
		w.scope.loose = true
	case first.kind == word && p.at(0).kind == literal && (first.has(typeName) || name[0] == '_'):
	case w.function == "extract" && p.sees("from"):
	case strings.HasSuffix(name, "_fts") && p.sees("match"):
		// SQLite searches a full-text table by its own name.
	case first.has(dateUnit|typeName) && classOf(w.function)&takesUnit != 0 && p.isUnitPlace(w.function, start):
	case p.seesLambda(w):
		p.declare(name)
	default:
		stringLike := first.kind == quoted && p.doubleQuoted(first) && (p.inValuePlace(start, 0) || !isPlainName(name))
		p.refer(reference{Name: Name{name, at}, scope: w.scope, ordering: w.ordering, stringLike: stringLike})
	}
}

func (p *parser) refer(r reference) { p.references = append(p.references, r) }

// isUnitPlace tells whether a lone argument is the first or the last: DATEADD(day, 1, x), DATE_DIFF(a, b, day).
func (p *parser) isUnitPlace(function string, i int) bool {
	t, isFirst := &p.tokens[i], p.tokens[i-1].opens()
	if strings.HasSuffix(function, "convert") {
		return t.has(typeName)
	}
	return t.has(dateUnit) && (isFirst && p.sees(",") || !p.more())
}

// assignsRow tells whether the name that started at a token is the target in NEW.x := 1.
func (p *parser) assignsRow(start int) bool {
	return p.tokens[start].text == "new" && (p.sees(":=") || p.sees("=") && p.startsStatement(start))
}

func (p *parser) startsStatement(i int) bool {
	if i == 0 {
		return true
	}
	switch p.tokens[i-1].key() {
	case ";", "begin", "then", "else", "set", "loop":
		return true
	}
	return false
}

// seesLambda tells ClickHouse's x -> x + 1 and (x, y) -> x + y from a JSON path, data -> 'key'.
func (p *parser) seesLambda(w *walk) bool {
	arrow := p.i
	if parent := p.tokens[p.i-1].parent; w.function == "" && parent >= 0 && (p.sees(",") || !p.more()) {
		arrow = p.tokens[parent].partner + 1
	}
	if !w.bracketed || arrow+1 >= len(p.tokens) {
		return false
	}
	body := &p.tokens[arrow+1]
	return p.tokens[arrow].is("->") && (body.kind == word || body.opens())
}

func isPlainName(name string) bool {
	for i := range len(name) {
		if !isWord(name[i]) {
			return false
		}
	}
	return name != ""
}

func (t *token) startsOperand() bool {
	return t.kind != punctuation && t.kind != eof && !t.has(reserved|stops)
}
