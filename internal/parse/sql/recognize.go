package sql

import "strings"

// Likeness says how much a text looks like a statement.
type Likeness uint8

// The degrees of likeness.
const (
	// Prose is anything that is no statement.
	Prose Likeness = iota
	// Possible is valid as SQL but reads as English too: "delete from cache". Something else has to vouch for it.
	Possible
	// Certain could hardly be anything else.
	Certain
)

// IsStatement tells whether a text is certainly SQL. It is cheap on text that does not start with a verb of SQL.
func IsStatement(text string) bool { return Recognize(text) == Certain }

// maxRecognized bounds the tokens that Recognize looks at.
const maxRecognized = 2000

// MayStart tells whether a text starts as a statement does. It allocates nothing, so it can be asked of every string.
func MayStart(text string) bool {
	at := 0
	for at < len(text) && (isSpace(text[at]) || text[at] == '(' || strings.HasPrefix(text[at:], "{call ")) {
		at++
	}
	if rest := text[at:]; strings.HasPrefix(rest, "/*") || strings.HasPrefix(rest, "<#--") ||
		strings.HasPrefix(rest, "--") && (len(rest) == 2 || !isLetter(rest[2]) || strings.Contains(rest, "\n")) {
		return true
	}
	var lower [len("truncate")]byte
	n := 0
	for ; at+n < len(text) && isWord(text[at+n]); n++ {
		if n == len(lower) {
			return false
		}
		lower[n] = text[at+n] | 0x20
	}
	if at+n < len(text) && !isSpace(text[at+n]) && strings.IndexByte("*;("+Hole, text[at+n]) < 0 {
		return false
	}
	switch string(lower[:n]) {
	case "select", "insert", "update", "delete", "with", "merge", "replace", "upsert", "create", "alter", "drop",
		"truncate", "rename", "call", "exec", "execute", "copy", "explain", "begin", "set", "declare", "do",
		"if", "lock",
		"refresh", "pragma", "use":
		return true
	}
	return false
}

// Recognize tells how much a text looks like a statement, or a script of them.
func Recognize(text string) Likeness {
	if !MayStart(text) {
		return Prose
	}
	p := newParser(text)
	defer p.release()
	l := newLexer(text, 0)
	for t := l.next(); t.kind != eof && len(p.tokens) < maxRecognized; t = l.next() {
		p.tokens = append(p.tokens, t)
	}
	p.end = len(pair(p.tokens))
	p.skipPreamble()
	start := p.i
	likeness := p.shape()
	p.i = start
	if likeness == Prose || p.readsAsProse() {
		return Prose
	}
	if likeness == Possible && p.showsCode() {
		return Certain
	}
	return likeness
}

// skipPreamble steps over what may come before the statement that tells.
func (p *parser) skipPreamble() {
	for {
		switch p.key() {
		case "(":
			p.i++
		case "explain":
			p.i++
			if p.takeAny("analyze", "verbose", "query", "plan"); p.at(1).key() != "select" {
				p.inside(func() {})
			}
		case "begin", "set", "declare", "pragma", "use", ";":
			p.skipTo(";", "select", "insert", "update", "delete", "create", "alter")
			if !p.take(";") {
				return
			}
		default:
			return
		}
	}
}

// shape checks the words that a statement of its verb must have.
func (p *parser) shape() Likeness {
	verb := p.key()
	p.i++
	switch verb {
	case "select":
		return p.selectShape()
	case "insert", "replace", "upsert", "merge":
		p.takeAny("or", "replace", "ignore", "rollback", "abort", "fail", "low_priority")
		into := p.take("into")
		if p.takesTable() && (into || p.upper(0)) {
			return p.followedBy("(", "values", "value", "select", "set", "default", "with", "as", "using",
				"format", "output", "overriding")
		}
	case "update":
		p.takeAny("or", "replace", "ignore", "only", "low_priority")
		if p.takesTable() && p.skipTo("set") && (p.at(2).is("=", ".") || p.at(2).kind == eof || !p.at(1).isName()) {
			return Possible
		}
	case "delete":
		for p.upper(0) && p.at(0).isName() && p.at(1).key() == "," {
			p.i += 2
		}
		if !p.sees("from") && p.at(1).key() == "from" && p.at(3).kind != eof {
			p.i++
		}
		if p.take("from") && p.takesTable() {
			return p.tailShape()
		}
	case "with":
		p.i--
		return certainIf(p.seesWith() || p.upper(p.i) && p.skipTo("select") && p.skipTo("from"))
	case "create", "alter", "drop":
		return p.ddlShape(verb)
	default:
		return p.commandShape(verb)
	}
	return Prose
}

func certainIf(condition bool) Likeness {
	if condition {
		return Certain
	}
	return Prose
}

func (p *parser) takesTable() bool {
	t := p.at(0)
	if t.has(reserved|english) || !t.isName() && t.kind != hole && t.kind != parameter {
		return false
	}
	p.tableName()
	return true
}

// followedBy checks what comes after a table and its alias.
func (p *parser) followedBy(keys ...string) Likeness {
	for n := range 2 {
		for _, key := range keys {
			if p.at(n).key() == key || p.at(0).kind == hole {
				return Possible
			}
		}
	}
	return Prose
}

// tailShape checks what comes after the first table of a SELECT or DELETE.
func (p *parser) tailShape() Likeness {
	p.inside(func() {})
	p.alias(&source{})
	if t := p.at(0); t.kind == eof || t.kind == hole || t.has(stops|joins|trailing|infix) ||
		t.is(",", ";", ")", "(") {
		return Possible
	}
	return Prose
}

func (p *parser) selectShape() Likeness {
	start := p.i
	if p.skipTo("from", ";") && p.take("from") {
		if p.sees("(") || p.takesTable() || p.sees("lateral") {
			return p.tailShape()
		}
		return Prose
	}
	p.i = start
	_, _ = p.path()
	// SELECT 1, SELECT now(), SELECT EXISTS (...), but not "select (optional)" or the CSS "select :hover".
	if t := p.at(0); t.opens() && (p.i > start && t.at == p.at(-1).end || p.at(1).is("select")) {
		return Possible
	} else if p.upper(0) && (t.kind == number || t.kind == parameter && p.at(1).kind == eof || p.at(-1).is("case")) {
		return Possible
	}
	return Prose
}

func (p *parser) ddlShape(verb string) Likeness {
	p.takeAny("or", "replace", "alter", "temp", "temporary", "global", "local", "unlogged",
		"virtual", "unique", "materialized",
		"foreign", "external", "clustered", "nonclustered", "fulltext", "constraint", "recursive")
	found := objectNamed(p.key())
	p.i++
	p.take("concurrently")
	if found != noObject && (p.take("if", "exists") || p.take("if", "not", "exists")) {
		return certainIf(p.more())
	}
	if found == indexObject && p.sees("on") {
		return Possible
	}
	if found == noObject || !p.takesTable() {
		return Prose
	}
	switch {
	case verb == "drop" && (!p.more() || p.sees(";")):
		return Possible
	case verb == "drop":
		return p.followedBy("cascade", "restrict", ",", "on", "(", "with", "sync")
	case found == otherObject || found == schemaObject:
		return certainIf(p.upper(0) && p.upper(1))
	case verb == "alter":
		return p.followedBy("add", "drop", "rename", "alter", "modify", "change", "set",
			"enable", "disable", "update", "delete",
			"owner", "validate", "attach", "detach", "on", "with", "convert", "engine", "auto_increment")
	}
	return p.followedBy("(", "as", "on", "like", "partition", "using", "before", "after", "instead")
}

func (p *parser) commandShape(verb string) Likeness {
	switch verb {
	case "truncate", "lock", "rename", "refresh":
		explicit := p.take("table") || p.take("tables") || p.take("materialized", "view")
		if (explicit || verb == "truncate" && p.upper(0)) && p.takesTable() {
			if !p.more() {
				return Possible
			}
			return p.followedBy(",", ";", "cascade", "restart", "in", "to", "write", "read")
		}
	case "call", "exec", "execute":
		if verb == "call" && !p.upper(0) && p.takesTable() && p.seesOnlyArguments() {
			return Possible
		}
		return certainIf(p.upper(0) && p.takesTable() && p.seesArgument())
	case "copy":
		if p.sees("(", "select") {
			return Certain
		}
		return certainIf(p.takesTable() && p.skipTo("from", "to") &&
			(p.at(1).is("stdin", "stdout") || p.at(1).kind == literal && p.upper(0)))
	case "do":
		return certainIf(p.at(0).kind == literal && p.text[p.at(0).at] == '$')
	case "if":
		p.take("not")
		return certainIf(p.sees("exists", "(", "select") || p.sees("object_id", "("))
	}
	return Prose
}

// upper tells whether the token with an index is a word in capitals.
func (p *parser) upper(i int) bool {
	if i >= len(p.tokens) || p.tokens[i].kind != word {
		return false
	}
	written := p.text[p.tokens[i].at:p.tokens[i].end]
	return written == strings.ToUpper(written)
}

// readsAsProse looks for what a sentence has and a statement does not.
func (p *parser) readsAsProse() bool {
	ddl := p.sees("create") || p.sees("alter") || p.sees("drop") || p.sees("if") || p.sees("lock") || p.sees("copy")
	run, startsInCapitals := 0, p.upper(0)
	for ; p.more() && !p.sees(";"); p.skip() {
		t, next := p.at(0), p.at(1)
		plain := t.kind == word && t.class&^english == 0
		// Keywords that we do not know are mostly in capitals: FOR KEY SHARE OF orders.
		if run++; !plain || startsInCapitals && p.upper(p.i) && !t.has(english) {
			run = 0
		}
		switch key := t.key(); {
		case run > 3 && !ddl && !p.upper(p.i):
			return true
		case t.has(english) && p.qualifies(t):
		case t.has(english) && p.at(-1).kind == word &&
			(run > 1 || next.kind == word && next.class&^english == 0):
			return true
		case key == ":", key == "!" && next.kind == eof, key == "." && (next.kind == eof || next.key() == "."):
			return true
		}
	}
	return false
}

// qualifies tells an alias that happens to be a word of prose, by its use: JOIN web_events we ON we.id = 1.
func (p *parser) qualifies(alias *token) bool {
	for i := 0; i+2 < len(p.tokens); i++ {
		t, dot := &p.tokens[i], &p.tokens[i+1]
		if t.text == alias.text && dot.key() == "." && p.tokens[i+2].at == dot.end {
			return true
		}
	}
	return false
}

// showsCode looks for what a statement has and a sentence does not: keywords in capitals, operators, parameters.
func (p *parser) showsCode() bool {
	marks := 0
	capitalised := !p.upper(0) && p.text[p.tokens[0].at] < 'a'
	const enough = 3
	for i := 0; i < len(p.tokens) && marks < enough; i++ {
		switch t := &p.tokens[i]; {
		case isComparison(t.key()) && i > 3, t.kind == hole && strings.HasPrefix(p.text[t.at:], "%("):
			marks += 2
		case t.key() == "," && p.tokens[0].text == "select" && !capitalised && i == 2:
			// select id, name from users
			marks += 2
		case t.key() == "*" || t.key() == "=" || t.key() == "::" || t.key() == ";" && !capitalised:
			marks += 2
		case i > 0 && p.upper(i) && p.upper(0) && (t.has(stops) || objectNamed(t.text) != noObject):
			marks += 2
		case i == 1 && p.upper(0) && p.tokens[0].text != "delete":
			marks += 2
		case t.key() == "(" && p.tokens[max(i-1, 0)].end == t.at, t.kind == parameter && p.text[t.at] != '?':
			marks++
		case t.kind == word && (strings.Contains(t.text, "_") || t.has(typeName) && i > 3):
			marks++
		case t.is(",", ".", "(", "where", "values", "join", "by", "column"):
			marks++
		}
	}
	return marks >= enough || marks == 2 && (!capitalised || strings.Contains(p.text, "*")) ||
		marks == 1 && !capitalised && strings.Contains(p.text, "_")
}

func isComparison(key string) bool {
	switch key {
	case "=", "<", ">", "<=", ">=", "<>", "!=":
		return true
	}
	return false
}

// seesOnlyArguments tells whether the rest of the text is a bracket that touches the name before it.
func (p *parser) seesOnlyArguments() bool {
	return p.sees("(") && p.at(0).at == p.at(-1).end && p.at(0).partner >= p.end-2
}

func (p *parser) seesArgument() bool {
	return p.sees("(") || p.at(0).kind == parameter || p.at(0).kind == literal
}
