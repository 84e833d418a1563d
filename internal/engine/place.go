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
func Locate(at fact.Place) report.Place { return new(locator).locate(at) }

// locator describes the places of one file. It is quick where they come in order, as a query has many on one line.
type locator struct {
	// whole is the last line that was quoted with nothing left out, without its indent.
	whole fact.Span
}

func (l *locator) locate(at fact.Place) report.Place {
	line, column := at.File.Position(at.Offset)
	place := report.Place{File: at.File.Path, Line: line, Column: column, Test: resource.IsTest(at)}
	// A file that is itself a declaration may have no text to quote: it starts with a blank line, or is an image.
	place.Quote = cmp.Or(shorten(l.quote(at, line)), "…")
	if at.File.Language.IsCode() {
		place.Symbol = at.Node().Definition().Qualified()
	}
	return place
}

func (l *locator) quote(at fact.Place, line int) (text string, focus int) {
	if l.whole.Start <= at.Offset && at.Offset < l.whole.End {
		return at.File.Source[l.whole.Start:l.whole.End], at.Offset - l.whole.Start
	}
	text, focus = quote.Line(at)
	span := at.File.LineSpan(line)
	if source := at.File.Source[span.Start:span.End]; text == strings.TrimSpace(source) {
		start := span.Start + strings.Index(source, text)
		l.whole = fact.Span{Start: start, End: start + len(text)}
	}
	return text, focus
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
