package query

import (
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/schema"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/sql"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

// text is SQL as one string, and where each piece of it comes from.
type text struct {
	sql string
	// pieces start at the offsets in starts. The variants of a statement share most of theirs.
	pieces []*piece
	starts []int32
	// judged is the text's likeness, once isJudged is set.
	judged   sql.Likeness
	isJudged bool
}

// piece is a run of a text's bytes: constant ones that stand in the source from at, or one hole. It is never empty.
type piece struct {
	content string
	at      fact.Place
	// from is nil unless an expression gave the piece.
	from *origin
	// splice is the expression that puts a hole in.
	splice fact.Node
	hole   bool
	// unsafe is set on a hole that may hold any text.
	unsafe bool
	// chosen is set on text that is one option of a choice, or optional.
	chosen bool
}

// origin is what a piece needs of the value that it was made from. Texts hold no value itself, so that the evaluator's
// memory can go to the next file.
type origin struct {
	// node, use, symbol and param are as on the value.
	node, use, symbol, param fact.Node
	isUnknown, isRequest     bool
	// isWord is set on a literal that is no piece of SQL, and isNamed on one that a constant or variable stands for.
	isWord, isNamed bool
}

func originOf(v *resolve.Value) *origin {
	isLiteral := v.Kind == resolve.Literal
	return &origin{
		node: v.Node, use: v.Use, symbol: v.Symbol, param: v.Param,
		isUnknown: v.Kind == resolve.Unknown, isRequest: v.Mark == resolve.Request,
		isWord: isLiteral && isWordLike(v), isNamed: isLiteral && isNamed(v),
	}
}

var noPiece = &piece{}

// textOf joins some pieces, and keeps their list.
func textOf(pieces ...*piece) *text {
	t, size := &text{pieces: pieces, starts: make([]int32, len(pieces))}, 0
	for i, p := range pieces {
		t.starts[i] = int32(size)
		size += len(p.content)
	}
	if len(pieces) == 1 {
		t.sql = pieces[0].content
		return t
	}
	var all strings.Builder
	all.Grow(size)
	for _, p := range pieces {
		all.WriteString(p.content)
	}
	t.sql = all.String()
	return t
}

// find returns the piece that holds a byte, and the offset of the byte in it.
func (t *text) find(offset int) (p *piece, within int) {
	i, isStart := slices.BinarySearch(t.starts, int32(offset))
	if !isStart {
		i--
	}
	if i < 0 {
		return noPiece, 0
	}
	return t.pieces[i], offset - int(t.starts[i])
}

func (t *text) pieceAt(offset int) *piece {
	p, _ := t.find(offset)
	return p
}

// place returns where a byte is spelled, or where the symbol that stands for its whole name is used.
func (t *text) place(offset int) fact.Place {
	p, within := t.find(offset)
	switch {
	case p.hole:
		return p.at
	case p.isNamed():
		return p.from.use.At()
	}
	return p.at.Plus(min(within, len(p.content)))
}

// isNamed tells whether a literal is one name that a constant or variable stands for.
func isNamed(v *resolve.Value) bool {
	if !v.Use.OK() || strings.ContainsAny(v.Text, " \t\n,()=") {
		return false
	}
	// What a caller passes to a wrapper stays a site of that call.
	return v.Symbol.OK() || v.Definition.Kind() == fact.Var && v.Definition.Definition().Contains(v.Node)
}

func (p *piece) isNamed() bool { return p.from != nil && p.from.isNamed }

func (p *piece) isWord() bool { return p.from != nil && p.from.isWord }

// head returns the piece that starts the statement.
func (t *text) head() *piece {
	for _, p := range t.pieces {
		if !p.hole && strings.TrimLeft(p.content, " \t\r\n(") != "" {
			return p
		}
	}
	return noPiece
}

// likeness tells how much the text looks like a statement. Unknown text may come first: a WITH, a comment.
func (t *text) likeness() sql.Likeness {
	if !t.isJudged {
		rest := strings.TrimLeft(t.sql, " \t\r\n"+sql.Hole)
		t.judged, t.isJudged = sql.Recognize(rest), true
		if t.judged == sql.Possible && strings.Contains(t.sql[:len(t.sql)-len(rest)], sql.Hole) {
			t.judged = sql.Prose
		}
	}
	return t.judged
}

func (t *text) forSchema() schema.Text { return schema.Text{SQL: t.sql, Place: t.place} }

// Text returns a value as SQL for a migration to run. Of several options, each becomes a statement.
func Text(e *resolve.Evaluator, v *resolve.Value) schema.Text {
	var all []*piece
	for i, variant := range render(e, v, false) {
		if i > 0 {
			all = append(all, &piece{content: ";", at: v.Place(), hole: true})
		}
		all = append(all, variant.pieces...)
	}
	return textOf(all...).forSchema()
}

// start returns the first piece that is not blank.
func (t *text) start() *piece {
	return t.pieceAt(len(t.sql) - len(strings.TrimLeft(t.sql, " \t\r\n")))
}

func isLower(c byte) bool { return 'a' <= c && c <= 'z' }
func isUpper(c byte) bool { return 'A' <= c && c <= 'Z' }
