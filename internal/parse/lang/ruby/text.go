package ruby

import (
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/lang/lower"
	"github.com/shadowscan/shadowscan/internal/parse/syntax"
)

var (
	doubleQuoted = lower.Escapes{Backslash: true}
	singleQuoted = lower.Escapes{Backslash: true, Only: `\'`}
)

// literal lowers any kind of string or symbol, and returns none for other nodes.
func (r *reader) literal(n syntax.Node) fact.ID {
	switch n.Kind() {
	case "simple_symbol":
		return r.Flag(r.Named(fact.Literal, n.Span(), n.Text()[min(1, len(n.Text())):], n.Start()+1), fact.Symbol)
	case "hash_key_symbol":
		return r.Word(n.Span(), n.Text())
	case "character":
		return r.Named(fact.Literal, n.Span(), strings.TrimPrefix(n.Text(), "?"), n.Start()+1)
	case "string", "bare_string":
		return r.Text(r.span(n), r.quoted(n)...)
	case "delimited_symbol", "bare_symbol":
		return r.Flag(r.Text(n.Span(), r.quoted(n)...), fact.Symbol)
	case "chained_string":
		return r.Text(n.Span(), lower.Flat(n, r.quoted)...)
	case "subshell":
		return r.Call(n.Span(), r.Leaf(fact.Name, n.Span(), "`"), r.Text(n.Span(), r.quoted(n)...))
	case "regex":
		id := r.Regex(n)
		for part := range n.Kids() {
			if part.Kind() == "interpolation" {
				r.Add(id, fact.Item, r.expression(part))
			}
		}
		return id
	case "heredoc_beginning":
		return r.heredoc(n)
	}
	return 0
}

func (r *reader) quoted(n syntax.Node) []fact.ID {
	escapes := doubleQuoted
	if text := n.Text(); strings.HasPrefix(text, "'") || strings.HasPrefix(text, "%q") {
		escapes = singleQuoted
	}
	first := n.Kid(0)
	if !first.OK() {
		return nil
	}
	content := fact.Span{Start: first.Start(), End: n.LastKid().End()}
	return r.template(n, content, func(span fact.Span) []fact.ID { return r.Pieces(span, escapes) })
}

// template lowers the content of a string: its interpolations, and the text between them.
func (r *reader) template(n syntax.Node, content fact.Span, text func(fact.Span) []fact.ID) []fact.ID {
	var pieces []fact.ID
	for part := range n.Kids() {
		if part.Kind() == "interpolation" {
			pieces = append(pieces, text(fact.Span{Start: content.Start, End: part.Start()})...)
			pieces = append(pieces, r.expression(part))
			content.Start = part.End()
		}
	}
	return append(pieces, text(content)...)
}
