package sql

import "strings"

// change records a step of DDL. In a routine's body it waits for the routine to be called.
func (p *parser) change(c Change) {
	if !p.routine {
		p.Changes = append(p.Changes, c)
		return
	}
	p.Deferred = append(p.Deferred, c)
	if c.Op == CreateTable {
		p.declare(c.Table.Text)
	}
}

// head steps from CREATE, ALTER or DROP to the object's name, and returns the kind of object.
func (p *parser) head() (found object, temporary bool) {
	p.i++
	for n := 0; n < maxModifiers && p.at(n).kind != eof && p.at(n).key() != ";"; n++ {
		key := p.at(n).key()
		temporary = temporary || key == "temp" || key == "temporary"
		if found = objectNamed(key); found != noObject {
			p.i += n + 1
			break
		}
	}
	return found, temporary
}

// ddlEnd returns where a definition ends: at a semicolon, or where T-SQL starts the next statement without one.
func (p *parser) ddlEnd() int {
	start := p.i
	for p.more() && !p.startsNext() {
		p.skip()
	}
	end := p.i
	p.i = start
	return end
}

func (p *parser) startsNext() bool {
	next := p.at(1)
	switch p.key() {
	case ";", "create", "exec", "declare":
		return true
	case "alter", "drop":
		found := objectNamed(next.key())
		return (found == tableObject || found == viewObject || found == routineObject) && p.at(2).kind != eof
	case "insert":
		return next.key() == "into"
	case "update":
		return p.at(2).key() == "set" && p.at(-1).key() != "on"
	}
	return false
}

func (p *parser) create() {
	found, temporary := p.head()
	switch key := p.at(-1).key(); {
	case found == routineObject:
		p.createRoutine(key == "trigger")
	case found == tableObject || found == viewObject:
		p.until(p.ddlEnd(), func() { p.createTable(found == viewObject, temporary) })
	case found == indexObject || key == "policy":
		p.until(p.ddlEnd(), p.createIndex)
	case key == "synonym":
		table := p.tableName()
		p.change(Change{Op: CreateTable, Table: table, View: true})
		p.change(Change{Op: OpenTable, Table: table})
	default:
		p.i = p.ddlEnd()
	}
}

func (p *parser) createTable(view, temporary bool) {
	ifAbsent := p.take("if", "not", "exists")
	table := p.tableName()
	temporary = temporary || strings.HasPrefix(table.Text, "#") || strings.HasPrefix(table.Text, "temp.")
	p.change(Change{Op: CreateTable, Table: table, View: view, Temporary: temporary, IfAbsent: ifAbsent})
	listed := false
	for p.more() {
		switch {
		case p.take("on", "cluster"), p.take("to"):
			p.tableName()
		case p.take("with") && !p.sees("("):
		case p.take("partition", "of"):
			p.change(Change{Op: Inherit, Table: table, To: p.tableName()})
			return
		case p.take("inherits"):
			p.inside(func() { p.eachItem(func() { p.change(Change{Op: Inherit, Table: table, To: p.tableName()}) }) })
		case !listed && p.take("using") && p.at(1).opens():
			// A virtual table has its arguments as columns, and hidden ones.
			p.i++
			p.change(Change{Op: OpenTable, Table: table})
		case p.sees("as"), p.sees("select"), p.sees("(", "select"):
			p.take("as")
			p.createFrom(table, view && listed)
			return
		case !listed && (p.take("like") || p.take("clone")):
			p.change(Change{Op: CopyColumns, Table: table, To: p.tableName()})
			return
		case !listed && p.sees("(") && p.at(-1).key() != "with" && !p.afterEngine():
			listed = p.inside(func() { p.eachItem(func() { p.element(table) }) })
		default:
			p.skip()
		}
	}
	if !listed {
		p.change(Change{Op: OpenTable, Table: table})
	}
}

// afterEngine tells whether a bracket belongs to ClickHouse's ENGINE = X(...) or ORDER BY (...).
func (p *parser) afterEngine() bool {
	return p.at(-2).key() == "=" || p.at(-2).key() == "engine" || p.at(-1).key() == "by" || p.at(-2).key() == "by"
}

// createFrom reads the query that gives a table or view its rows, and unless they are listed, its columns.
func (p *parser) createFrom(table Name, listed bool) {
	if !p.seesQuery() && !p.sees("(") && !p.sees("table") {
		p.change(Change{Op: CopyColumns, Table: table, To: p.tableName()})
		return
	}
	var shape relation
	if p.query(nil, &shape); listed {
		return
	}
	for _, column := range shape.columns {
		p.change(Change{Op: AddColumn, Table: table, Column: column})
	}
	for _, from := range shape.tables {
		p.change(Change{Op: CopyColumns, Table: table, To: Name{from, table.At}})
	}
	if shape.opaque {
		p.change(Change{Op: OpenTable, Table: table})
	}
}

// element reads a column or a constraint of a table's definition.
func (p *parser) element(table Name) {
	switch {
	case !p.more():
	case p.take("like"):
		p.change(Change{Op: CopyColumns, Table: table, To: p.tableName()})
	case p.at(1).key() == "=":
		// An option of a virtual table: tokenize = 'porter'.
	case !p.seesConstraint():
		p.change(Change{Op: AddColumn, Table: table, Column: p.defineColumn(table)})
	}
	if p.skipTo("references") {
		p.i++
		p.tableWithColumns()
	}
}

// seesConstraint tells a constraint or index from a column, which may be called key, index or period.
func (p *parser) seesConstraint() bool {
	next := p.at(1)
	switch p.key() {
	case "constraint", "unique", "check", "primary", "foreign", "default":
		return true
	case "fulltext", "spatial", "exclude", "projection", "partition":
		return next.kind != eof && !next.has(typeName)
	case "period":
		return next.key() == "for"
	case "system":
		return next.key() == "versioning"
	case "key", "index":
		after := p.at(2)
		isPlainName := after.isName() && !after.has(reserved) && !after.is("primary", "unique")
		namesIndex := after.opens() || isPlainName || after.is("using") || next.is("if")
		return next.opens() || !next.has(typeName) && namesIndex
	}
	return false
}

// tableWithColumns reads "t (a, b)" as uses, and returns their scope.
func (p *parser) tableWithColumns() *scope {
	s := &scope{}
	p.take("only")
	s.add(p.named(nil))
	if p.sees("using") && !p.at(1).opens() {
		p.i = min(p.i+2, p.end)
	}
	p.inside(func() {
		p.eachItem(func() {
			// MySQL's name(10) is a prefix of a column, and no function.
			if p.at(1).opens() && p.at(2).kind == number {
				p.until(p.i+1, func() { p.expressions(s) })
			}
			p.expressions(s)
		})
	})
	return s
}

// createIndex reads an index or a policy, which use a table and change none.
func (p *parser) createIndex() {
	if !p.skipTo("on") {
		return
	}
	p.i++
	s := p.tableWithColumns()
	for p.skipTo("where", "using", "check", "include") {
		p.i++
		if p.sees("(") {
			p.bracket(s, "")
		} else if p.at(-1).key() == "where" {
			p.expressions(s)
		}
	}
}
