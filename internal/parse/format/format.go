// Package format lowers data files and page templates to facts.
//
// Each reader takes a file that has its Path and Source. It reads what it can of a damaged file and marks it Partial;
// an error means that a limit was met. Every scalar is a Literal, or a Text where escapes or holes split it.
package format

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/lang/lower"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// maxNesting bounds nested data. Each level costs two facts, a Map and a Pair, of the fact.MaxDepth allowed.
const maxNesting = 900

var errTooDeep = fmt.Errorf("nested deeper than %d levels", maxNesting)

var backslashes = lower.Escapes{Backslash: true}

// cursor is a position in a file under construction.
type cursor struct {
	*fact.Builder
	file *fact.File
	// text is the file's Source up to where reading stops.
	text string
	at   int
}

func newCursor(file *fact.File) cursor {
	return cursor{Builder: fact.NewBuilder(file), file: file, text: file.Source}
}

func span(start, end int) fact.Span { return fact.Span{Start: start, End: end} }

func (c *cursor) more() bool { return c.at < len(c.text) }

// byteAt returns the byte at an offset, or 0 outside the text.
func (c *cursor) byteAt(offset int) byte {
	if offset < 0 || offset >= len(c.text) {
		return 0
	}
	return c.text[offset]
}

func (c *cursor) peek() byte { return c.byteAt(c.at) }

func (c *cursor) sees(prefix string) bool { return strings.HasPrefix(c.text[c.at:], prefix) }

func (c *cursor) take(prefix string) bool {
	if !c.sees(prefix) {
		return false
	}
	c.at += len(prefix)
	return true
}

// skip passes over any of the characters.
func (c *cursor) skip(characters string) {
	for c.more() && strings.IndexByte(characters, c.text[c.at]) >= 0 {
		c.at++
	}
}

// until passes up to any of the characters, and returns what it passed.
func (c *cursor) until(characters string) fact.Span {
	start := c.at
	for c.more() && strings.IndexByte(characters, c.text[c.at]) < 0 {
		c.at++
	}
	return span(start, c.at)
}

// find returns where a mark next stands, or the end of the text.
func (c *cursor) find(mark string) int {
	if i := strings.Index(c.text[c.at:], mark); i >= 0 {
		return c.at + i
	}
	return len(c.text)
}

// pass moves to just after a mark, or to the end of the text.
func (c *cursor) pass(mark string) { c.at = min(c.find(mark)+len(mark), len(c.text)) }

// comment records all up to and with a mark as a comment. A line end stays unread.
func (c *cursor) comment(mark string) {
	start := c.at
	if mark == "\n" {
		c.at = c.find(mark)
	} else {
		c.pass(mark)
	}
	c.Comment(span(start, c.at))
}

// skipCode passes over white space and the comments of the C family.
func (c *cursor) skipCode() {
	for c.skip(space); c.sees("//") || c.sees("/*"); c.skip(space) {
		if c.sees("//") {
			c.comment("\n")
		} else {
			c.comment("*/")
		}
	}
}

func (c *cursor) spelled(s fact.Span) string { return c.text[s.Start:s.End] }

// trimmed returns a span without the white space around it.
func (c *cursor) trimmed(s fact.Span) fact.Span {
	s.Start = s.End - len(strings.TrimLeft(c.spelled(s), space))
	return span(s.Start, s.Start+len(strings.TrimRight(c.spelled(s), space)))
}

func (c *cursor) literal(s fact.Span) fact.ID {
	return c.Leaf(fact.Literal, s, c.file.Source[s.Start:s.End])
}

func (c *cursor) word(s fact.Span) fact.ID { return c.Word(s, c.spelled(s)) }

// quoted makes a string from its whole span and that of its content.
func (c *cursor) quoted(whole, content fact.Span, escapes lower.Escapes) fact.ID {
	return c.Text(whole, lower.Pieces(c.Builder, c.file.Source, content, escapes)...)
}

// entry makes a Pair that spans its key and its value, which may be missing.
func (c *cursor) entry(key, value fact.ID) fact.ID {
	whole := c.SpanOf(key)
	whole.End = max(whole.End, c.SpanOf(value).End)
	return c.Pair(whole, key, value)
}

// closingQuote returns where the string that opens at an offset closes, or -1 if not before limit.
func closingQuote(text string, open, limit int, escaped bool) int {
	for i := open + 1; i < limit; i++ {
		switch {
		case text[i] == text[open]:
			return i
		case text[i] == '\\' && escaped:
			i++
		}
	}
	return -1
}

const (
	blank = " \t\r"
	space = " \t\r\n"
)

func isSpace(c byte) bool  { return c == ' ' || c == '\t' || c == '\r' || c == '\n' }
func isLetter(c byte) bool { return c|0x20 >= 'a' && c|0x20 <= 'z' || c == '_' || c >= 0x80 }
func isDigit(c byte) bool  { return c >= '0' && c <= '9' }

// name passes over an identifier.
func (c *cursor) name() fact.Span {
	start := c.at
	for lex.IsWordByte(c.peek()) {
		c.at++
	}
	return span(start, c.at)
}

// decodedKey makes one Literal of a quoted key that has escapes, so that it can be looked up.
func (c *cursor) decodedKey(whole fact.Span) fact.ID {
	text := c.file.Source[whole.Start:whole.End]
	key, err := strconv.Unquote(strings.ReplaceAll(text, `\/`, "/"))
	if err != nil {
		key = strings.Trim(text, `"'`)
	}
	return c.Named(fact.Literal, whole, key, whole.Start+1)
}

// withPlainSpaces replaces the no-break spaces that text pasted from a web page has, and keeps every offset.
func withPlainSpaces(text string) []byte { return []byte(strings.ReplaceAll(text, "\u00a0", "  ")) }
