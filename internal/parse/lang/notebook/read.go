package notebook

import (
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/lang/python"
)

// Read gives a notebook the facts of its code.
func Read(file *fact.File) error {
	script, err := ScriptOf(file.Source)
	if err != nil {
		return err
	}
	code := &fact.File{Path: file.Path, Language: fact.Python, Source: script.String()}
	if err := python.Read(code); err != nil {
		return err
	}
	file.Partial = code.Partial || script.isDamaged
	m := mover{fact.NewBuilder(file), script, file.Source}
	m.comments(code.Comments)
	var body []fact.ID
	for statement := range code.Root().Kids(fact.Body) {
		body = append(body, m.node(statement)...)
	}
	return m.Finish(body...)
}

// mover copies the facts of a script to their places in the notebook.
type mover struct {
	*fact.Builder
	script *Script
	source string
}

func (m mover) span(s fact.Span) fact.Span {
	start := m.script.Origin(s.Start)
	if s.End <= s.Start {
		return fact.Span{Start: start, End: start}
	}
	return fact.Span{Start: start, End: min(max(m.script.Origin(s.End-1)+1, start), len(m.source))}
}

// comments records the script's own, and all that stands between the cells' code.
func (m mover) comments(own []fact.Span) {
	from := 0
	for _, cell := range m.script.cells {
		m.Comment(fact.Span{Start: from, End: cell.Start})
		for ; len(own) > 0 && m.script.Origin(own[0].Start) < cell.End; own = own[1:] {
			m.Comment(m.span(own[0]))
		}
		from = cell.End
	}
	m.Comment(fact.Span{Start: from, End: len(m.source)})
}

// node returns the copy of a node. A piece of a text may become several.
func (m mover) node(n fact.Node) []fact.ID {
	if n.Kind() == fact.Literal && n.Role() != fact.Key {
		if pieces := m.pieces(n); len(pieces) > 1 && n.Parent().Kind() == fact.Text && !n.Parent().Has(fact.Plus) {
			return pieces
		} else if len(pieces) > 1 {
			return []fact.ID{m.Text(m.span(n.Span()), pieces...)}
		}
	}
	var id fact.ID
	if n.Name() == "" {
		id = m.Node(n.Kind(), m.span(n.Span()))
	} else {
		id = m.Named(n.Kind(), m.span(n.Span()), n.Name(), m.script.Origin(n.At().Offset))
	}
	for flag := fact.Flag(1); flag != 0; flag <<= 1 {
		if n.Has(flag) {
			m.Flag(id, flag)
		}
	}
	for kid := range n.Children() {
		m.Add(id, kid.Role(), m.node(kid)...)
	}
	return []fact.ID{id}
}

// pieces splits a literal where JSON's escapes and the ends of its strings interrupt it.
func (m mover) pieces(literal fact.Node) (pieces []fact.ID) {
	text, at := literal.Name(), literal.At().Offset
	for start := 0; start < len(text); {
		origin, end := m.script.Origin(at+start), start+1
		isEscape := func(i int) bool { return m.source[min(m.script.Origin(at+i), len(m.source)-1)] != text[i] }
		for end < len(text) && m.script.Origin(at+end) == origin+end-start && isEscape(end) == isEscape(start) {
			end++
		}
		span := m.span(fact.Span{Start: at + start, End: at + end})
		pieces, start = append(pieces, m.Named(fact.Literal, span, text[start:end], origin)), end
	}
	return pieces
}
