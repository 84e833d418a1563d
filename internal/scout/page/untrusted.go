package page

import (
	"fmt"
	"html"
	"strings"
	"unicode"
)

// tags are the elements that give a report its structure. No text from elsewhere may open or close one.
var tags = []string{"untrusted-data", "codebase_context", "research_context", "user_request"}

// opensTag tells whether text starts with one of our tags, in any spelling that a model might still read as one.
func opensTag(text string) bool {
	if !strings.HasPrefix(text, "<") {
		return false
	}
	name := strings.TrimLeftFunc(text[1:], func(r rune) bool {
		return r == '/' || r == '\\' || r == ' ' || !unicode.IsPrint(r)
	})
	for _, tag := range tags {
		if len(name) >= len(tag) && strings.EqualFold(name[:len(tag)], tag) {
			return true
		}
	}
	return false
}

// Block makes text of several lines safe to stand between our tags.
func Block(text string) string {
	text = strings.Map(func(r rune) rune {
		if r == '\n' || r == '\t' || unicode.IsGraphic(r) {
			return r
		}
		return -1
	}, text)
	var out strings.Builder
	for i, r := range text {
		if opensTag(text[i:]) {
			out.WriteString("&lt;")
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

// Breaks tells whether the character that text starts with could end a line, code span, table cell or tag of ours.
func Breaks(text string) bool {
	for _, r := range text {
		return r == '`' || r == '|' || r == unicode.ReplacementChar || !unicode.IsGraphic(r) || opensTag(text)
	}
	return false
}

// Inline makes text safe within a line, by writing what Breaks it as character references.
func Inline(text string) string {
	var out strings.Builder
	for i, r := range text {
		if Breaks(text[i:]) {
			fmt.Fprintf(&out, "&#%d;", r)
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

// Code returns text as a code span.
func Code(text string) string { return "`" + Inline(text) + "`" }

// Untrusted marks text as data from a source. The blank lines let Markdown inside it render.
func Untrusted(source, text string) string {
	source = Inline(html.EscapeString(source))
	return fmt.Sprintf("<untrusted-data source=\"%s\">\n\n%s\n\n</untrusted-data>", source, Block(text))
}

// Codes returns names as code spans.
func Codes(names []string) []string {
	spans := make([]string, len(names))
	for i, name := range names {
		spans[i] = Code(name)
	}
	return spans
}
