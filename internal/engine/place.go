package engine

import (
	"cmp"
	"strings"
	"unicode/utf8"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/quote"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/report"
)

// A long line is quoted from a little before the place.
const (
	longestQuote = 200
	quoteLead    = 60
)

// Locate describes a place: its line and column, the definition that holds it, and its line without values.
// A file that has no facts needs only its Path and Source.
func Locate(at fact.Place) report.Place {
	// A file that is itself a declaration may have no text to quote: it starts with a blank line, or is an image.
	return withQuote(at, cmp.Or(shorten(quote.Line(at)), "…"))
}

func withQuote(at fact.Place, quote string) report.Place {
	line, column := at.File.Position(at.Offset)
	place := report.Place{File: at.File.Path, Line: line, Column: column, Quote: quote, Test: resource.IsTest(at)}
	if at.File.Language.IsCode() {
		place.Symbol = at.Node().Definition().Qualified()
	}
	return place
}

func shorten(text string, focus int) string {
	if len(text) <= longestQuote {
		return text
	}
	start := runeStart(text, max(min(focus-quoteLead, len(text)-longestQuote), 0))
	short := text[start:]
	if len(short) > longestQuote {
		short = strings.TrimSpace(short[:runeStart(short, longestQuote)]) + "…"
	}
	if start > 0 {
		short = "…" + strings.TrimSpace(short)
	}
	return short
}

func runeStart(text string, offset int) int {
	for offset > 0 && !utf8.RuneStart(text[offset]) {
		offset--
	}
	return offset
}
