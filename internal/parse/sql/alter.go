package sql

import "strings"

func (p *parser) alter() {
	found, _ := p.head()
	trigger := p.at(-1).key() == "trigger"
	start, end := p.i, p.ddlEnd()
	p.takeAny("if", "exists", "only")
	name := p.tableName()
	switch {
	case found == viewObject && (p.sees("as") || p.sees("(")):
		p.i = start
		p.until(end, func() { p.createTable(true, false) })
	case found == tableObject || found == viewObject:
		p.until(end, func() { p.alterTable(name) })
	case found == routineObject:
		p.alterRoutine(name, start, end, trigger)
	case found == schemaObject && p.take("rename", "to"):
		p.change(Change{Op: RenameSchema, Table: name, To: p.tableName()})
	case found == schemaObject && p.take("transfer"):
		p.take("object", "::")
		table := p.tableName()
		p.moveTable(table, name)
	default:
		p.i = max(end, p.i)
	}
}

// moveTable puts a table in another schema.
func (p *parser) moveTable(table, schema Name) {
	to := Name{joinTable([]string{schema.Text, Bare(table.Text)}), table.At}
	p.change(Change{Op: RenameTable, Table: table, To: to})
}

func (p *parser) alterRoutine(name Name, start, end int, trigger bool) {
	redefines := false
	p.until(max(end, p.i), func() {
		redefines = p.skipTo("rename", "as") && p.sees("as")
		if p.take("rename", "to") {
			p.change(Change{Op: RenameRoutine, Column: name, To: p.tableName()})
		}
	})
	// In T-SQL, ALTER PROCEDURE gives a new body.
	if redefines {
		p.i = start
		p.createRoutine(trigger)
	}
}

func (p *parser) alterTable(table Name) {
	if p.take("on", "cluster") {
		p.skip()
	}
	p.takeAny("*", "with", "check", "nocheck")
	if p.take("update") || p.take("delete") {
		p.mutation(table)
		return
	}
	if !p.more() {
		p.change(Change{Op: OpenTable, Table: table, MayRemove: true})
	}
	changes, verb := len(p.Changes), ""
	p.eachItem(func() {
		switch key := p.key(); {
		case key == "add" || key == "drop" || key == "rename" || key == "change" || key == "alter" || key == "modify":
			verb = key
			p.i++
		case verb == "drop" && p.at(1).kind == eof, verb == "add" && p.at(1).isName() && !isTableOption(key):
			// T-SQL: ADD a int, b int and DROP COLUMN a, b.
		default:
			verb = ""
		}
		verb = p.alterClause(table, verb)
	})
	if len(p.Changes) == changes && !Computed(table.Text) {
		p.used = append(p.used, &source{table: table})
	}
}

// mutation reads ClickHouse's ALTER TABLE t UPDATE and DELETE.
func (p *parser) mutation(table Name) {
	item := &source{table: table, write: true, opaque: Computed(table.Text)}
	s := &scope{sources: []*source{item}}
	p.used, s.targets = append(p.used, item), &scope{sources: s.sources}
	p.assignments(s)
	p.clauses(s)
}

func isTableOption(key string) bool {
	switch key {
	case "algorithm", "lock", "engine", "set", "reset", "owner", "enable", "disable", "validate", "convert", "comment",
		"default", "character", "replica", "cluster", "force", "no", "inherit", "attach", "detach", "materialize":
		return true
	}
	return false
}

// alterClause reads one clause after its verb. It returns the verb if the next clause may go on without one.
func (p *parser) alterClause(table Name, verb string) string {
	explicit := p.take("column")
	_ = p.take("if", "exists") || p.take("if", "not", "exists")
	switch {
	case verb == "add" && p.inside(func() { p.eachItem(func() { p.element(table) }) }):
	case verb == "add" && explicit:
		p.change(Change{Op: AddColumn, Table: table, Column: p.defineColumn(table)})
		p.skipTo("references")
		p.referencesClause()
		return verb
	case verb == "add":
		p.element(table)
		return verb
	case verb == "drop" && p.sees("("):
		for _, column := range p.names() {
			p.change(Change{Op: DropColumn, Table: table, Column: column})
		}
	case verb == "drop" && (explicit || !p.seesOtherPart()):
		column := p.columnName()
		p.change(Change{Op: DropColumn, Table: table, Column: column, Cascade: p.sees("cascade")})
		return verb
	case verb == "rename":
		p.renameClause(table, explicit)
	case verb == "change":
		p.change(Change{Op: RenameColumn, Table: table, Column: p.columnName(), To: p.defineColumn(table)})
	case (verb == "alter" || verb == "modify") && (explicit || !p.seesOtherPart()):
		altered := &source{table: table, opaque: Computed(table.Text)}
		p.refer(reference{Name: p.alterColumn(table, verb), scope: &scope{sources: []*source{altered}}})
	case p.take("set", "schema"):
		p.moveTable(table, p.columnName())
	case p.take("inherit"):
		p.change(Change{Op: Inherit, Table: table, To: p.tableName()})
	case verb == "" && (p.at(0).kind == hole || p.at(0).kind == parameter):
		p.change(Change{Op: OpenTable, Table: table, MayRemove: true})
	}
	return ""
}

func (p *parser) referencesClause() {
	if p.take("references") {
		p.tableWithColumns()
	}
}

// seesOtherPart tells whether a DROP, RENAME or MODIFY is about something other than a column.
func (p *parser) seesOtherPart() bool {
	switch p.key() {
	case "constraint", "primary", "foreign", "check", "unique", "default", "order", "partitioning":
		return true
	case "index", "key", "partition", "projection", "period", "system", "ttl", "setting", "query",
		"detached", "part", "sample", "comment":
		// A column may have one of these names too.
		next := p.at(1)
		return next.kind != eof && !next.is("to", "cascade", "type", "set", "drop") && !next.has(typeName)
	}
	return false
}

func (p *parser) renameClause(table Name, column bool) {
	switch {
	case !column && p.seesOtherPart():
	case column || p.at(1).key() == "to" && !p.sees("to"):
		from := p.columnName()
		p.take("to")
		p.change(Change{Op: RenameColumn, Table: table, Column: from, To: p.columnName()})
	default:
		p.takeAny("to", "as")
		qualified := p.at(1).key() == "."
		to := p.tableName()
		if !qualified {
			to.Text = strings.TrimSuffix(table.Text, Bare(table.Text)) + to.Text
		}
		p.change(Change{Op: RenameTable, Table: table, To: to})
	}
}

func (p *parser) drop() {
	if objectNamed(p.at(1).key()) == noObject && objectNamed(p.at(2).key()) == noObject {
		return
	}
	found, temporary := p.head()
	p.take("if", "exists")
	var changes []Change
	for more := true; more; more = p.take(",") {
		name := p.tableName()
		switch found {
		case tableObject, viewObject:
			changes = append(changes, Change{Op: DropTable, Table: name, Temporary: temporary})
		case schemaObject:
			changes = append(changes, Change{Op: DropSchema, Table: name})
		case routineObject:
			change := Change{Op: DropRoutine, To: name}
			if p.inside(func() {}); p.take("on") {
				change.Table = p.tableName()
			}
			changes = append(changes, change)
		case noObject, indexObject, otherObject:
		}
	}
	for _, change := range changes {
		change.Cascade = p.sees("cascade")
		p.change(change)
	}
}

// renameTables reads RENAME TABLE a TO b, and ClickHouse's EXCHANGE TABLES a AND b.
func (p *parser) renameTables() {
	if objectNamed(p.at(1).key()) != tableObject {
		return
	}
	p.i += 2
	for more := true; more; more = p.take(",") {
		table := p.tableName()
		if p.take("to") {
			p.change(Change{Op: RenameTable, Table: table, To: p.tableName()})
		} else if p.take("and") {
			other := p.tableName()
			p.change(Change{Op: CopyColumns, Table: table, To: other})
			p.change(Change{Op: CopyColumns, Table: other, To: table})
		}
	}
}

// spRename reads the arguments of T-SQL's sp_rename 'users.mail', 'email', 'COLUMN'.
func (p *parser) spRename() {
	var arguments []*token
	for more := true; more; more = p.take(",") {
		if p.at(1).key() == "=" {
			p.i += 2
		}
		arguments = append(arguments, p.at(0))
		p.skip()
	}
	if len(arguments) < 2 || arguments[0].kind != literal || arguments[1].kind != literal {
		p.change(Change{Op: OpenTable, Table: Name{Hole, p.offset()}, MayRemove: true})
		return
	}
	old, kind := arguments[0], "object"
	if len(arguments) > 2 {
		kind = strings.ToLower(arguments[2].text)
	}
	dot := strings.LastIndexByte(old.text, '.')
	last := Name{ColumnName(old.text[dot+1:]), old.inner + dot + 1}
	owner, to := TableName(old.text[:max(dot, 0)]), Name{ColumnName(arguments[1].text), arguments[1].inner}
	switch {
	case kind == "column" || kind == "object" && strings.Count(old.text, ".") > 1:
		p.change(Change{Op: RenameColumn, Table: Name{owner, old.inner}, Column: last, To: to})
	case kind == "object":
		to.Text = joinTable([]string{owner, to.Text})
		p.change(Change{Op: RenameTable, Table: Name{TableName(old.text), last.At}, To: to})
	}
}
