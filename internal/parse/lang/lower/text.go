package lower

import (
	"strconv"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
)

// Escapes says how a kind of string spells special characters.
type Escapes struct {
	// Backslash turns on the escapes of the C family.
	Backslash bool
	// Only limits Backslash to these characters, which then stand for themselves, as in PHP's 'it\'s'.
	Only string
	// Doubled lists the characters that are written twice to stand once: the quote of @"a""b", the braces of f"{{".
	Doubled string
}

// Pieces makes the Literals for a stretch of string content, split at each escape so that every byte keeps its
// true offset. Join them, with any holes, by Builder.Text.
func Pieces(b *fact.Builder, source string, span fact.Span, escapes Escapes) []fact.ID {
	var pieces []fact.ID
	emit := func(start, end int, text string) {
		if text != "" {
			pieces = append(pieces, b.Leaf(fact.Literal, fact.Span{Start: start, End: end}, text))
		}
	}
	end := min(span.End, len(source))
	start := min(span.Start, end)
	for at := start; at+1 < end; at++ {
		text, size := escapes.decode(source[at:end])
		if size == 0 {
			continue
		}
		emit(start, at, source[start:at])
		emit(at, at+size, text)
		start = at + size
		at = start - 1
	}
	emit(start, end, source[start:end])
	return pieces
}

// Pieces is the function of that name, on this file.
func (b Base) Pieces(span fact.Span, escapes Escapes) []fact.ID {
	return Pieces(b.Builder, b.File.Source, span, escapes)
}

// decode returns the meaning and size of the escape that starts rest, or size 0. rest has two bytes or more.
func (e Escapes) decode(rest string) (string, int) {
	first, second := rest[0], rest[1]
	switch {
	case first == second && strings.IndexByte(e.Doubled, first) >= 0:
		return rest[:1], 2
	case first != '\\' || !e.Backslash:
		return "", 0
	case e.Only != "":
		if strings.IndexByte(e.Only, second) >= 0 {
			return rest[1:2], 2
		}
		return "", 0
	case second == '\n':
		return "", 2
	case strings.HasPrefix(rest[1:], "\r\n"):
		return "", 3
	case strings.IndexByte("\"'`$#/", second) >= 0:
		return rest[1:2], 2
	}
	if char, _, tail, err := strconv.UnquoteChar(rest, 0); err == nil {
		return string(char), len(rest) - len(tail)
	}
	// An escape that the C family lacks, such as \d in a pattern, stays as written.
	return "", 0
}
