package format

import (
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
)

type lookMLReader struct {
	cursor
	tooDeep bool
}

// LookML reads Looker's models. A block is a Map, and the word before it is its entry "name". SQL is a Literal.
func LookML(file *fact.File) error {
	r := lookMLReader{cursor: newCursor(file)}
	top := r.block(0, 0, 0)
	if r.tooDeep {
		return errTooDeep
	}
	return r.Finish(top)
}

func (r *lookMLReader) gap() {
	for r.skip(space); r.peek() == '#'; r.skip(space) {
		r.comment("\n")
	}
}

// block reads parameters up to a closing brace, or to the end.
func (r *lookMLReader) block(start int, name fact.ID, depth int) fact.ID {
	var entries []fact.ID
	if name != 0 {
		at := r.SpanOf(name).Start
		entries = append(entries, r.entry(r.Named(fact.Literal, span(at, at), "name", at), name))
	}
	for r.gap(); r.more() && !r.take("}"); r.gap() {
		key := r.name()
		if r.skip(blank); key.End > key.Start && r.take(":") {
			entries = append(entries, r.entry(r.word(key), r.value(r.spelled(key), depth)))
		} else if key.End == key.Start {
			r.file.Partial = true
			r.at++
		}
	}
	return r.Group(fact.Map, span(start, r.at), entries...)
}

func (r *lookMLReader) value(key string, depth int) fact.ID {
	isCode := key == "sql" || key == "html" || strings.HasPrefix(key, "sql_") || strings.HasPrefix(key, "expression")
	if start := r.at; isCode {
		code := r.trimmed(span(start, r.find(";;")))
		r.pass(";;")
		return r.literal(code)
	}
	r.gap()
	start, name := r.at, fact.ID(0)
	if r.take("[") {
		var items []fact.ID
		for r.gap(); r.more() && !r.take("]"); r.gap() {
			items = append(items, r.scalar())
			r.skip(",:")
		}
		return r.Group(fact.List, span(start, r.at), items...)
	}
	if r.peek() != '{' {
		name = r.scalar()
	}
	if r.gap(); !r.take("{") {
		return name
	}
	if depth >= maxNesting {
		r.tooDeep, r.at = true, len(r.text)
		return 0
	}
	return r.block(start, name, depth+1)
}

func (r *lookMLReader) scalar() fact.ID {
	start := r.at
	if r.peek() == '"' {
		if end := closingQuote(r.text, start, len(r.text), true); end >= 0 {
			r.at = end + 1
			return r.quoted(span(start, r.at), span(start+1, end), backslashes)
		}
		r.file.Partial, r.at = true, len(r.text)
		return 0
	}
	if word := r.until(space + "{}[],:#"); word.End > start {
		return r.word(word)
	}
	r.at = min(r.at+1, len(r.text))
	return 0
}
