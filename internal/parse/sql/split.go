package sql

import "strings"

// maxRowTokens is where the rows of an INSERT stop being kept: a dump has megabytes of them, and they name nothing.
const maxRowTokens = 20_000

// batch appends the tokens up to the next semicolon that ends a statement. It returns false at the end of the text.
func (l *lexer) batch(tokens []token) ([]token, bool) {
	var body bodyTracker
	for {
		t := l.next()
		switch {
		case t.kind == eof:
			return pair(tokens), len(tokens) > 0
		case len(tokens) == 0 && t.key() == "delimiter":
			l.readDelimiter()
			continue
		case t.kind == boundary, t.key() == ";" && body.ends(l):
			l.skipCopyData(tokens)
			return pair(tokens), true
		}
		if len(tokens) > maxRowTokens && tokens[0].key() == "insert" && (t.kind != word || t.has(constant)) {
			continue
		}
		tokens = append(tokens, t)
		body.see(tokens)
	}
}

// all appends the remaining tokens, semicolons included.
func (l *lexer) all(tokens []token) []token {
	for t := l.next(); t.kind != eof; t = l.next() {
		tokens = append(tokens, t)
	}
	return pair(tokens)
}

func (l *lexer) readDelimiter() {
	start := l.at
	l.skipPast("\n")
	if l.delimiter = strings.TrimSpace(l.text[start:l.at]); l.delimiter == ";" {
		l.delimiter = ""
	}
}

func (l *lexer) skipCopyData(tokens []token) {
	if len(tokens) == 0 || tokens[0].key() != "copy" || !strings.Contains(l.text[l.at:], "\n\\.") {
		return
	}
	for i := range tokens {
		if tokens[i].key() == "stdin" {
			l.skipPast("\n\\.")
			return
		}
	}
}

// bodyTracker follows the BEGIN ... END body of a routine, in which a semicolon ends nothing.
type bodyTracker struct {
	routine bool
	// transact is set by a variable of T-SQL, where a body needs no BEGIN and runs to the end of its batch.
	transact bool
	depth    int
}

func (b *bodyTracker) see(tokens []token) {
	last := len(tokens) - 1
	if !b.routine {
		b.routine = last < maxModifiers && tokens[0].is("create", "alter") && objectOf(tokens[1:]) == routineObject
		return
	}
	switch key, before := tokens[last].key(), tokens[max(last-1, 0)].key(); {
	case key == "begin", key == "case" && before != "end":
		b.depth++
	case key == "end":
		b.depth--
	case before == "end" && (key == "if" || key == "loop" || key == "while" || key == "repeat"):
		b.depth++
	case before == "begin" && (key == "tran" || key == "transaction"):
		b.depth--
	case before == "as" && b.depth == 0 && (key == "set" || key == "declare"):
		b.transact = true
	}
}

func (b *bodyTracker) ends(l *lexer) bool {
	return !b.routine || b.depth <= 0 && !b.transact && l.delimiter == ""
}

// pair links brackets. One that never closes runs to the end.
func pair(tokens []token) []token {
	open := -1
	for i := range tokens {
		t := &tokens[i]
		t.parent, t.partner = open, len(tokens)
		if t.opens() {
			open = i
		} else if key := t.key(); open >= 0 && (key == ")" || key == "]") {
			tokens[open].partner = i
			open = tokens[open].parent
			t.parent = open
		}
	}
	return tokens
}
