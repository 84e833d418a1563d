package query

import (
	"bytes"
	"sort"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/schema"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/sql"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

// text is SQL as one string, and where each piece of it comes from.
type text struct {
	sql    []byte
	pieces []piece
}

// piece is a run of a text's bytes: constant ones that stand in the source from at, or one hole.
type piece struct {
	start, size int
	at          fact.Place
	// value is what the piece was made from, if an expression gave it.
	value *resolve.Value
	// splice is the expression that puts a hole in.
	splice fact.Node
	hole   bool
	// unsafe is set on a hole that may hold any text.
	unsafe bool
	// chosen is set on text that is one option of a choice, or optional.
	chosen bool
}

func (t *text) add(content string, p piece) {
	if content == "" {
		return
	}
	p.start, p.size = len(t.sql), len(content)
	t.sql, t.pieces = append(t.sql, content...), append(t.pieces, p)
}

func (t *text) String() string { return string(t.sql) }

func (t *text) pieceAt(offset int) piece {
	i := sort.Search(len(t.pieces), func(i int) bool { return t.pieces[i].start > offset })
	if i == 0 {
		return piece{}
	}
	return t.pieces[i-1]
}

// place returns where a byte is spelled, or where the symbol that stands for its whole name is used.
func (t *text) place(offset int) fact.Place {
	p := t.pieceAt(offset)
	switch {
	case p.hole:
		return p.at
	case p.isNamed():
		return p.value.Use.At()
	}
	return p.at.Plus(min(offset-p.start, p.size))
}

// isNamed tells whether the piece is one name that a constant or variable stands for.
func (p piece) isNamed() bool {
	v := p.value
	if v == nil || v.Kind != resolve.Literal || !v.Use.OK() || strings.ContainsAny(v.Text, " \t\n,()=") {
		return false
	}
	// What a caller passes to a wrapper stays a site of that call.
	return v.Symbol.OK() || v.Definition.Kind() == fact.Var && v.Definition.Definition().Contains(v.Node)
}

func (p piece) isWord() bool { return p.value != nil && isWordLike(p.value) }

// head returns the piece that starts the statement.
func (t *text) head() piece {
	for _, p := range t.pieces {
		if !p.hole && len(bytes.TrimLeft(t.sql[p.start:p.start+p.size], " \t\r\n(")) > 0 {
			return p
		}
	}
	return piece{}
}

// likeness tells how much the text looks like a statement. Unknown text may come first: a WITH, a comment.
func (t *text) likeness() sql.Likeness {
	whole := t.String()
	rest := strings.TrimLeft(whole, " \t\r\n"+sql.Hole)
	likeness := sql.Recognize(rest)
	if likeness == sql.Possible && strings.Contains(whole[:len(whole)-len(rest)], sql.Hole) {
		return sql.Prose
	}
	return likeness
}

func (t *text) forSchema() schema.Text { return schema.Text{SQL: t.String(), Place: t.place} }

// Text returns a value as SQL for a migration to run. Of several options, each becomes a statement.
func Text(e *resolve.Evaluator, v *resolve.Value) schema.Text {
	all := &text{}
	for i, variant := range render(e, v, false) {
		if i > 0 {
			all.add(";", piece{at: v.Place(), hole: true})
		}
		for _, p := range variant.pieces {
			all.add(string(variant.sql[p.start:p.start+p.size]), p)
		}
	}
	return all.forSchema()
}

// start returns the first piece that is not blank.
func (t *text) start() piece {
	return t.pieceAt(len(t.sql) - len(bytes.TrimLeft(t.sql, " \t\r\n")))
}

func isLower(c byte) bool { return 'a' <= c && c <= 'z' }
func isUpper(c byte) bool { return 'A' <= c && c <= 'Z' }
