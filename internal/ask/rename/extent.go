package rename

import (
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// Extent returns the text that stands for a name of some kind at a place: a word, a dotted name or a path.
func Extent(kind resource.Kind, at fact.Place) fact.Span {
	source, lineEnd := at.File.Source, at.File.LineSpan(at.Line()).End
	start := min(at.Offset, lineEnd)
	for start < lineEnd && strings.IndexByte("\"'`[:", source[start]) >= 0 {
		start++
	}
	end := start
	for depth := 0; end < lineEnd; end++ {
		b := source[end]
		switch {
		case lex.IsWordByte(b) || b >= 0x80 || b == '$' || end == start && b == '-':
		case kind == resource.Column || kind == resource.Table && b != '.':
			return fact.Span{Start: start, End: end}
		case kind == resource.Route && (b == '{' || b == '<'):
			depth++
		case depth > 0 && (b == '}' || b == '>'):
			depth--
		case depth == 0 && strings.IndexByte(qualifiers+"-@~*%", b) < 0:
			return fact.Span{Start: start, End: start + len(strings.TrimRight(source[start:end], ":."))}
		}
	}
	return fact.Span{Start: start, End: start + len(strings.TrimRight(source[start:end], ":."))}
}

// spells tells whether a name stands whole at a site.
func spells(site resource.Site, name string) bool {
	_, found := change{from: name}.find(textOf(site.At.File, Extent(site.Kind, site.At)))
	return found
}

func textOf(file *fact.File, span fact.Span) string { return file.Source[span.Start:span.End] }

// isAtName tells whether a place is the name of a definition.
func isAtName(definition fact.Node, at fact.Place) bool {
	return definition.OK() && definition.At() == at && definition.Name() != "" &&
		(definition.Kind() == fact.Var || definition.Kind() == fact.Func || definition.Kind() == fact.Class ||
			definition.Kind() == fact.Param)
}

// ownLiterals returns the strings of a definition's annotations and, for a variable, of its value.
func ownLiterals(definition fact.Node) (literals []fact.Node) {
	for kid := range definition.Children() {
		if kid.Role() != fact.Annotation && (kid.Role() != fact.Value || definition.Kind() != fact.Var) {
			continue
		}
		for n := range kid.All() {
			if n.Kind() == fact.Literal {
				literals = append(literals, n)
			}
		}
	}
	return literals
}
