package sql

import (
	"slices"
	"strings"
)

// block reads statements. Between them may stand anything: the IF and LOOP of a routine, or a command that names no
// table. T-SQL needs no semicolons, so a statement starts wherever its first word does.
func (p *parser) block() {
	for p.more() {
		start, verb := p.i, p.key()
		from := p.at(0).at
		p.statement()
		if p.i == start {
			p.i++
		}
		if p.routine {
			continue
		}
		if len(p.used)+len(p.Changes)+len(p.Calls) > 0 || start == 0 && verb != "" && verb != "do" {
			p.Verb = verb
			p.finish(from, max(p.at(-1).end, from))
		}
		p.startStatement()
	}
}

// statement reads the statement that starts here, if one does.
func (p *parser) statement() {
	switch key, next := p.key(), p.at(1); key {
	case "select", "perform", "with", "insert", "update", "delete", "merge", "replace", "upsert":
		if p.startsQuery(key, next) {
			p.topQuery()
		}
	case "(":
		if next.key() == "select" || next.key() == "with" {
			p.topQuery()
		}
	case "create":
		p.create()
	case "alter":
		p.alter()
	case "drop":
		p.drop()
	case "rename", "exchange":
		p.renameTables()
	case "truncate", "lock", "optimize", "refresh":
		if p.i++; !next.opens() {
			p.takeAny("materialized", "view", "concurrently")
			p.tableList(key != "lock")
		}
	case "copy":
		if p.startsStatement(p.i) {
			p.copy()
		}
	case "grant", "revoke", "comment", "raise", "show":
		if p.startsStatement(p.i) {
			p.skipTo(";")
		}
	default:
		p.proceduralStatement()
	}
}

// startsQuery tells a statement from FOR UPDATE, ON DELETE, WITH CHECK and the function replace.
func (p *parser) startsQuery(key string, next *token) bool {
	switch key {
	case "select", "perform":
		return true
	case "with":
		return p.seesWith() || p.startsStatement(p.i)
	}
	before := p.at(-1).key()
	if before == "on" && !p.followsOption() || before == "for" || before == "or" || before == "." {
		return false
	}
	return next.isName() && (key != "replace" && key != "upsert" || next.key() == "into") || next.kind == hole
}

// followsOption tells whether the ON before is that of T-SQL's SET NOCOUNT ON or SET IDENTITY_INSERT dbo.kilns ON.
func (p *parser) followsOption() bool {
	if option := p.at(-2).key(); option == "null" || option == "default" {
		// ON DELETE SET NULL ON UPDATE CASCADE.
		return false
	}
	return p.at(-3).key() == "set" || p.at(-5).key() == "set" && p.at(-3).key() == "," ||
		slices.ContainsFunc([]int{-3, -5, -7}, func(back int) bool { return p.at(back).key() == "identity_insert" })
}

func (p *parser) proceduralStatement() {
	t := p.at(0)
	switch key := t.key(); {
	case key == "do" && (p.at(1).kind == literal || p.at(1).key() == "language"):
		for p.more() && p.at(0).kind != literal {
			p.i++
		}
		p.body(p.at(0))
		p.skipTo(";")
	case key == "declare":
		p.declarations()
	case (key == "for" || key == "foreach") && p.at(1).isName():
		for p.i++; p.at(0).isName() && !p.sees("in") && !p.at(0).has(stops); p.take(",") {
			p.declare(p.at(0).text)
			p.i++
		}
	case key == "call" || key == "exec" || key == "execute":
		p.execute()
	case (key == "new" || key == "old") && p.at(1).key() == ".":
		p.operand(&walk{scope: &scope{}})
	case key == "set" && p.at(1).kind == parameter, key == "prepare":
		// MySQL picks DDL at run time: SET @sql = IF(..., 'ALTER TABLE ...', 'SELECT 1').
		p.chosenDDL()
	case t.kind == literal && p.procedural && (p.at(-1).key() == ":=" || p.at(-2).key() == "format"):
		p.dynamic()
	}
}

// chosenDDL reads the literals of a statement as DDL, and then goes back for its subqueries.
func (p *parser) chosenDDL() {
	start := p.i
	for p.i++; p.more() && !p.sees(";") && !p.sees("set") && !p.sees("prepare"); {
		if !p.dynamic() {
			p.i++
		}
	}
	p.i = start + 1
}

// declarations notes the variables of a DECLARE. Where several follow it, each starts after a semicolon.
func (p *parser) declarations() {
	p.i++
	first := true
	for n := 0; n < maxWidth && p.at(n).kind != eof && p.at(n).key() != "begin"; n++ {
		t := p.at(n)
		if first && t.isName() {
			if t.has(stops) {
				return
			}
			p.declare(t.text)
			p.procedural = true
		}
		first = t.key() == ";" || t.key() == "," && p.at(n-1).isName() && p.variables[p.at(n-1).text]
	}
}

func (p *parser) execute() {
	p.i++
	p.takeAny("immediate", "sp_executesql", "format", "(")
	if p.at(0).kind == literal {
		p.dynamic()
		return
	}
	if !p.at(0).isName() {
		return
	}
	name := Bare(p.tableName().Text)
	p.Calls = append(p.Calls, name)
	if name == "sp_rename" {
		p.spRename()
	}
}

// dynamic reads DDL that a literal holds, alone or joined to other values. It tells whether there is any.
func (p *parser) dynamic() bool {
	first := p.at(0)
	if first.kind != literal {
		return false
	}
	start := first.text[:min(len(first.text), maxPlaceholder)]
	verb, _, _ := strings.Cut(strings.ToLower(strings.TrimSpace(start)), " ")
	if verb != "alter" && verb != "create" && verb != "drop" && verb != "rename" {
		return false
	}
	text := []byte(first.text)
	for p.i++; p.take("||") || p.take("+"); {
		t := p.at(0)
		if p.more() {
			// Holes pad the text, so that each byte keeps its offset.
			text = append(text, strings.Repeat(Hole, max(t.inner-first.inner-len(text), 0))...)
		}
		if t.kind == literal {
			text = append(text, t.text...)
			p.i++
			continue
		}
		text = append(text, Hole...)
		if parts, _ := p.path(); len(parts) == 0 || p.sees("(") {
			p.skip()
		}
	}
	p.nested(undouble(string(text)), first.inner)
	return true
}

// undouble turns the doubled quotes of a literal into single ones, and keeps its length.
func undouble(text string) string { return strings.ReplaceAll(text, "''", "' ") }

// body reads a routine's or block's body that is given as a literal.
func (p *parser) body(t *token) {
	text := t.text
	if t.kind == literal && p.text[t.at] != '$' {
		text = undouble(text)
	}
	p.nested(text, t.inner)
}

func (p *parser) nested(text string, base int) {
	if text == "" {
		return
	}
	if p.depth >= MaxDepth-1 {
		p.TooDeep = true
		return
	}
	tokens, i, end, procedural := p.tokens, p.i, p.end, p.procedural
	p.tokens = newLexer(text, base).all(tokens[len(tokens):])
	p.i, p.end, p.procedural = 0, len(p.tokens), true
	p.depth += MaxDepth / 10
	p.block()
	p.depth -= MaxDepth / 10
	p.tokens, p.i, p.end, p.procedural = tokens, i, end, procedural
}

// createRoutine reads a function, procedure or trigger, from its name on.
func (p *parser) createRoutine(trigger bool) {
	p.take("if", "not", "exists")
	change := Change{Op: CreateRoutine, To: p.tableName()}
	if trigger {
		p.triggerHead(&change)
	} else {
		p.routineHead()
	}
	p.change(change)
	routine, procedural := p.routine, p.procedural
	p.routine, p.procedural = true, true
	if body := p.literalBody(); body != nil {
		p.body(body)
	} else if change.Calls == "" {
		p.until(p.end, p.block)
	}
	p.routine, p.procedural = routine, procedural
}

// routineHead notes the parameters, and the columns of RETURNS TABLE, as variables.
func (p *parser) routineHead() {
	declareAll := func() {
		p.eachItem(func() {
			p.takeAny("in", "out", "inout", "variadic")
			p.declare(p.at(0).text)
		})
	}
	p.inside(declareAll)
	if p.take("returns", "table") {
		p.inside(declareAll)
	}
}

func (p *parser) triggerHead(change *Change) {
	if !p.skipTo("on") {
		return
	}
	p.i++
	change.Table = p.tableName()
	p.used = append(p.used, &source{table: change.Table})
	if !Computed(change.Table.Text) {
		p.rowTable = change.Table.Text
	}
	for p.more() && !p.sees("begin") && !p.sees(";") {
		switch {
		case p.take("for", "each", "row") && !p.sees("when") && !p.sees("execute"):
			return
		case p.sees("as") && p.at(-1).key() != "table":
			return
		case p.take("when"):
			p.expression(walk{scope: &scope{}})
		case p.take("execute", "function"), p.take("execute", "procedure"):
			change.Calls = Bare(p.tableName().Text)
			p.skipTo(";")
		default:
			p.skip()
		}
	}
}

// literalBody steps over a routine whose body is a literal. It returns the literal, empty if it holds no SQL.
func (p *parser) literalBody() *token {
	start, isSQL := p.i, true
	var body *token
	for ; p.more() && !p.sees(";") && !p.sees("begin") && !p.sees("select"); p.skip() {
		if p.sees("as") && p.at(1).kind == literal {
			body = p.at(1)
		}
		if p.sees("language") {
			isSQL = strings.HasSuffix(strings.ToLower(p.at(1).text), "sql")
		}
	}
	switch {
	case body == nil:
		p.i = start
	case !isSQL:
		return &noToken
	}
	return body
}

// topQuery reads a statement that may give rows, and notes their shape.
func (p *parser) topQuery() {
	var shape relation
	p.query(nil, &shape)
	if len(shape.columns)+len(shape.tables) > 0 {
		p.Result = &Result{shape.columns, shape.tables, shape.opaque}
	}
}
