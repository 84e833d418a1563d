package format

import (
	"errors"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/lang/lower"
)

// table gathers a TOML table, whose entries may be spread over the file.
type table struct {
	key   fact.Span
	name  string
	value fact.ID
	kids  []*table
	named map[string]*table
	// isArray is set for [[name]], whose kids are its elements.
	isArray bool
}

type tomlReader struct {
	cursor
	// base is where the parser's input starts in the file.
	base int
}

// maxRestarts bounds how often reading starts again after a syntax error.
const maxRestarts = 32

// TOML reads a file as nested Maps. After a syntax error it goes on at the next line.
func TOML(file *fact.File) error {
	if bracketDepth(file.Source) > maxNesting {
		return errTooDeep
	}
	r := tomlReader{cursor: newCursor(file)}
	root, data := &table{}, slices.Clip(withPlainSpaces(file.Source))
	for try, current := 0, root; try <= maxRestarts && r.more(); try++ {
		parser := unstable.Parser{KeepComments: true}
		r.base = r.at
		parser.Reset(data[r.base:])
		for parser.NextExpression() {
			current = r.expression(parser.Expression(), root, current)
		}
		failure, failed := errors.AsType[*unstable.ParserError](parser.Error())
		if !failed {
			break
		}
		// The highlight is a part of data, so its capacity tells where it starts.
		file.Partial, r.at = true, max(r.at, len(data)-cap(failure.Highlight))
		r.pass("\n")
	}
	document := r.lower(root, 0)
	if document == 0 {
		return errTooDeep
	}
	return r.Finish(document)
}

// bracketDepth guards a parser that recurses without a bound of its own.
func bracketDepth(text string) int {
	depth, deepest := 0, 0
	for i := range len(text) {
		switch text[i] {
		case '[', '{':
			depth++
			deepest = max(deepest, depth)
		case ']', '}':
			depth = max(depth-1, 0)
		}
	}
	return deepest
}

// expression reads one line, and returns the table that the next one belongs to.
func (r *tomlReader) expression(n *unstable.Node, root, current *table) *table {
	for ; n.Valid(); n = n.Next() {
		switch n.Kind {
		case unstable.Comment:
			r.Comment(r.spanOf(n))
		case unstable.KeyValue:
			r.descend(current, n).value = r.value(n.Value())
		case unstable.Table:
			current = r.descend(root, n)
		case unstable.ArrayTable:
			array := r.descend(root, n)
			current = &table{key: span(r.at, r.at)}
			array.isArray, array.kids = true, append(array.kids, current)
		}
	}
	return current
}

func (r *tomlReader) spanOf(n *unstable.Node) fact.Span {
	if n.Raw.Length == 0 {
		return span(r.at, r.at)
	}
	start := r.base + int(n.Raw.Offset)
	r.at = start + int(n.Raw.Length)
	return span(start, r.at)
}

// descend follows a dotted key, making the tables that are missing.
func (r *tomlReader) descend(t *table, n *unstable.Node) *table {
	for keys := n.Key(); keys.Next(); {
		if t.isArray {
			t = t.kids[len(t.kids)-1]
		}
		name, key := string(keys.Node().Data), r.spanOf(keys.Node())
		if t.named == nil {
			t.named = map[string]*table{}
		}
		if t.named[name] == nil {
			t.named[name] = &table{key: key, name: name}
			t.kids = append(t.kids, t.named[name])
		}
		t = t.named[name]
	}
	return t
}

func (r *tomlReader) value(n *unstable.Node) fact.ID {
	whole := r.spanOf(n)
	switch n.Kind {
	case unstable.Comment:
		r.Comment(whole)
		return 0
	case unstable.Array:
		var items []fact.ID
		for kids := n.Children(); kids.Next(); {
			items = append(items, r.value(kids.Node()))
		}
		return r.Group(fact.List, span(whole.Start, r.at), items...)
	case unstable.InlineTable:
		inline := &table{key: whole}
		r.expression(n.Child(), inline, inline)
		return r.lower(inline, 0)
	case unstable.String:
		text, quotes := r.spelled(whole), 1
		if strings.HasPrefix(text, `"""`) || strings.HasPrefix(text, `'''`) {
			quotes = 3
		}
		return r.quoted(whole, span(whole.Start+quotes, whole.End-quotes), lower.Escapes{Backslash: text[0] == '"'})
	}
	return r.Leaf(fact.Literal, whole, string(n.Data))
}

// lower returns nothing for a table that is nested too deeply.
func (r *tomlReader) lower(t *table, depth int) fact.ID {
	if t.value != 0 || depth > maxNesting {
		return t.value
	}
	whole, kind := t.key, fact.List
	var items []fact.ID
	for _, kid := range t.kids {
		item := r.lower(kid, depth+1)
		if item == 0 {
			return 0
		}
		if !t.isArray {
			at := kid.key.Start + strings.Index(r.spelled(kid.key)+kid.name, kid.name)
			key := r.Named(fact.Literal, kid.key, kid.name, min(at, kid.key.Start+1))
			item = r.entry(r.Flag(key, fact.Symbol), item)
		}
		whole.End = max(whole.End, r.SpanOf(item).End)
		items = append(items, item)
	}
	if !t.isArray {
		kind = fact.Map
	}
	return r.Group(kind, whole, items...)
}
