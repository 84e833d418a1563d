package engine

import (
	"strings"
	"unicode/utf8"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/report"
)

// A long line is quoted from a little before the place.
const (
	longestQuote = 200
	quoteLead    = 60
)

// Locate describes a place: its line and column, the definition that holds it, and its line's text.
func Locate(at fact.Place) report.Place {
	line, column := at.File.Position(at.Offset)
	place := report.Place{File: at.File.Path, Line: line, Column: column, Quote: quote(at, line), Test: resource.IsTest(at)}
	if at.File.Language.IsCode() {
		place.Symbol = at.Node().Definition().Qualified()
	}
	return place
}

func quote(at fact.Place, line int) string {
	source, span := at.File.Source, at.File.LineSpan(line)
	span.Start = span.End - len(strings.TrimLeft(source[span.Start:span.End], " \t"))
	var before, after string
	if span.End-span.Start > longestQuote {
		if start := min(at.Offset-quoteLead, span.End-longestQuote); start > span.Start {
			span.Start, before = runeStart(source, start), "…"
		}
		if end := span.Start + longestQuote; end < span.End {
			span.End, after = runeStart(source, end), "…"
		}
	}
	return before + strings.TrimSpace(masked(at.File, span)) + after
}

func runeStart(text string, offset int) int {
	for offset > 0 && !utf8.RuneStart(text[offset]) {
		offset--
	}
	return offset
}

// masked returns a span's text with each secret as "****", which hides its length too.
func masked(file *fact.File, span fact.Span) string {
	text := file.Source[span.Start:span.End]
	for strings.Contains(text, "*****") {
		text = strings.ReplaceAll(text, "*****", "****")
	}
	return text
}
