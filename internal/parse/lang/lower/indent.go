package lower

import (
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
)

// Dedented is Pieces for a heredoc: it leaves out up to indent blanks at the start of each line.
func Dedented(b *fact.Builder, source string, span fact.Span, indent int, escapes Escapes) []fact.ID {
	if indent == 0 || span.Start >= span.End {
		return Pieces(b, source, span, escapes)
	}
	var pieces []fact.ID
	start := span.Start
	for line := range strings.Lines(source[span.Start:span.End]) {
		end := start + len(line)
		if start > 0 && source[start-1] == '\n' {
			start += min(indent, len(line)-len(strings.TrimLeft(line, " \t")))
		}
		pieces = append(pieces, Pieces(b, source, fact.Span{Start: start, End: end}, escapes)...)
		start = end
	}
	return pieces
}
