package php

import (
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/lang/lower"
	"github.com/shadowscan/shadowscan/internal/parse/syntax"
)

// text lowers any kind of string.
func (r reader) text(n syntax.Node) fact.ID {
	source, parts, indent := r.File.Source, n, 0
	content := fact.Span{Start: n.Start() + strings.IndexAny(n.Text(), "'\"`") + 1, End: n.End() - 1}
	if kind := n.Kind(); kind == "heredoc" || kind == "nowdoc" {
		parts = n.Field("value")
		content, indent = heredocContent(n)
	}
	escapes := lower.Escapes{Backslash: true}
	switch n.Kind() {
	case "string":
		escapes.Only = `\'`
	case "nowdoc":
		escapes.Backslash = false
	}
	var pieces []fact.ID
	for part := range parts.Kids() {
		switch part.Kind() {
		case "string_content", "escape_sequence", "nowdoc_string":
			continue
		}
		hole := part.Span()
		if after := part.Next(); after.Kind() == "}" {
			hole = fact.Span{Start: hole.Start - 1, End: after.End()}
		}
		before := fact.Span{Start: content.Start, End: hole.Start}
		pieces = append(pieces, lower.Dedented(r.Builder, source, before, indent, escapes)...)
		pieces = append(pieces, r.hole(part))
		content.Start = hole.End
	}
	return r.Text(n.Span(), append(pieces, lower.Dedented(r.Builder, source, content, indent, escapes)...)...)
}

// heredocContent returns the lines between the tags, and the indent of the closing one, which PHP strips from each.
func heredocContent(n syntax.Node) (fact.Span, int) {
	text := n.Text()
	first, last := strings.IndexByte(text, '\n')+1, strings.LastIndexByte(text, '\n')+1
	closing := text[last:]
	end := max(first, len(strings.TrimSuffix(strings.TrimSuffix(text[:last], "\n"), "\r")))
	content := fact.Span{Start: n.Start() + first, End: n.Start() + end}
	return content, len(closing) - len(strings.TrimLeft(closing, " \t"))
}

// hole lowers an interpolation, in whose short forms a bare word is no constant: "$row[name]", "${name}".
func (r reader) hole(n syntax.Node) fact.ID {
	switch key := n.LastKid(); {
	case key.Kind() != "name" || n.Next().Kind() == "}":
	case n.Kind() == "subscript_expression":
		return r.Index(n.Span(), r.expression(n.Kid(0)), r.Word(key.Span(), key.Text()))
	case n.Kind() == "dynamic_variable_name":
		return r.Leaf(fact.Name, n.Span(), "$"+key.Text())
	}
	return r.expression(n)
}
