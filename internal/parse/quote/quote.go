// Package quote is the only way from a file's text to the output.
//
// No scanner recognises every secret, so a quote leaves out whatever stands where a secret could: each value of an env,
// settings or deployment file, fallbacks, a URL's credentials and query, the credentials of commands and calls, and
// words that look generated. It reads one line of one file, and so needs neither facts nor the rest of the scan.
package quote

import (
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/lang/notebook"
	"github.com/shadowscan/shadowscan/internal/text/lex"
	"github.com/shadowscan/shadowscan/literal"
)

// Mask stands for what a quote leaves out, whatever its length.
const Mask = "****"

// longestLine bounds the work for one quote. Of a longer line, which nobody typed, only the name is quoted.
const longestLine = 4 << 10

// Line returns the line of a place without its values and its indent, and where the place stands in that text.
// The name at the place always shows. The file needs no more than its Path and Source.
func Line(at fact.Place) (text string, focus int) {
	file := at.File
	span := file.LineSpan(at.Line())
	at.Offset = min(max(at.Offset, span.Start), span.End)
	if span.End-span.Start > longestLine {
		span = fact.Span{Start: at.Offset, End: nameEnd(file.Source[:span.End], at.Offset)}
	}
	l := newLine(file.Source[span.Start:span.End], at.Offset-span.Start)
	inNotebook := notebook.Is(file.Path)
	if inNotebook {
		before, after := notebook.Unquote(l.text[:l.focus], l.text[l.focus:])
		l = newLine(before+after, len(before))
	}
	style := styleOf(file)
	if style >= flatData && continuesValue(fact.Place{File: file, Offset: span.Start + skip(l.text, 0, blank)}) {
		l.hideValue(0, len(l.text))
	} else {
		l.hideValues(style)
	}
	l.show(l.focus, nameEnd(l.text, l.focus))
	// The finding of a secret is about its name, which may stand inside a longer value.
	if secret, ok := file.SecretAt(at.Offset); ok && secret.Name != "" {
		if name := strings.LastIndex(l.text[:l.focus], secret.Name); name >= 0 {
			l.show(name, name+len(secret.Name))
		}
	}
	if !file.Root().OK() || inNotebook {
		l.hideSecrets(style > query)
	}
	start := fact.Place{File: file, Offset: span.Start}
	l.hideRandomWords(func(offset int) bool { return isIdentifier(start.Plus(offset)) })
	return l.render()
}

// Text returns a command, a URL or a sentence of the repository without what may be a secret.
func Text(text string) string {
	lines := strings.Split(text, "\n")
	for i, one := range lines {
		l := newLine(one, -1)
		l.hideValues(prose)
		l.hideSecrets(true)
		l.hideRandomWords(func(int) bool { return false })
		lines[i], _ = l.render()
	}
	return strings.Join(lines, "\n")
}

// continuesValue tells whether the first text of a line lies in a string that started on an earlier one.
func continuesValue(first fact.Place) bool {
	node := first.Node()
	if node.Parent().Kind() == fact.Text {
		node = node.Parent()
	}
	return (node.Kind() == fact.Literal || node.Kind() == fact.Text) && node.Span().Start < first.Offset
}

func isIdentifier(at fact.Place) bool {
	if !at.File.Language.IsCode() || at.File.Partial || at.File.InComment(at.Offset) {
		return false
	}
	node := at.Node()
	return node.OK() && node.Kind() != fact.Literal && node.Kind() != fact.Text && node.At() == at
}

// line is a line of text, with the bytes that are to be left out.
type line struct {
	text   string
	hidden []bool
	// focus is the offset of the place that is quoted, or -1.
	focus int
}

func newLine(text string, focus int) *line { return &line{text, make([]bool, len(text)), focus} }

func (l *line) hide(start, end int) { l.mark(start, end, true) }
func (l *line) show(start, end int) { l.mark(start, end, false) }

func (l *line) mark(start, end int, hidden bool) {
	for i := start; i < end; i++ {
		l.hidden[i] = hidden
	}
}

func (l *line) hideValues(s style) {
	switch s {
	case flatData, nestedData:
		l.hideEntry(s == nestedData)
	case dockerfile:
		l.hideInstruction()
	case settingsXML:
		l.hideXML()
	default:
		reader := codeReader{line: l, end: len(l.text), bare: s == prose || s == script}
		// Most lines of code have neither a string nor a number, and so no value.
		if reader.bare || strings.ContainsAny(l.text, quotes+digits) {
			reader.style, reader.command = s, namesClient(l.text)
			reader.read(0)
		}
	}
	l.hideInURLs()
	l.hideDefaults()
}

// hideSecrets masks the secrets that can be recognised, in text that no reader has masked.
func (l *line) hideSecrets(bare bool) {
	for _, secret := range literal.Secrets(l.text, bare) {
		l.hide(secret.Start, secret.End)
	}
}

func (l *line) render() (text string, focus int) {
	if start := skip(l.text, 0, blank); !slices.Contains(l.hidden, true) && !strings.Contains(l.text, "*") {
		text = strings.TrimRight(l.text[start:], blank)
		return text, min(max(min(l.focus, len(l.text)-1)-start, 0), len(text))
	}
	var out strings.Builder
	for i := skip(l.text, 0, blank); i < len(l.text); {
		start, end := i, i
		for end < len(l.text) && (l.hidden[end] || l.text[end] == '*') {
			end++
		}
		i = max(end, start+1)
		if start <= l.focus {
			focus = out.Len()
		}
		// A reader has masked each byte of a secret, and a mask of that length would tell too much.
		if end-start > len(Mask) || l.hidden[start] || end > start && l.hidden[end-1] {
			out.WriteString(Mask)
		} else {
			out.WriteString(l.text[start:i])
		}
	}
	text = strings.TrimRight(out.String(), blank)
	return text, min(focus, len(text))
}

// nameEnd returns the end of the name at an offset: a word, and the plain words that signs join to it.
func nameEnd(text string, start int) int {
	const longest = 200
	text = text[:min(start+longest, len(text))]
	end := wordEnd(text, skip(text, start, "./"))
	for end < len(text) && strings.IndexByte("./-#", text[end]) >= 0 {
		next := wordEnd(text, end+1)
		if next == end+1 || strings.ContainsAny(text[end+1:next], digits) && next-end > len(".oauth2") {
			break
		}
		end = next
	}
	return end
}

const (
	blank  = " \t\r"
	digits = "0123456789"
	quotes = "\"'`"
)

// skip returns the first offset from start that holds none of the characters.
func skip(text string, start int, characters string) int {
	for start < len(text) && isOneOf(text[start], characters) {
		start++
	}
	return start
}

// find returns the first offset from start that holds one of the characters, or the end of the text.
func find(text string, start int, characters string) int {
	if i := strings.IndexAny(text[start:], characters); i >= 0 {
		return start + i
	}
	return len(text)
}

func wordEnd(text string, start int) int {
	for start < len(text) && lex.IsASCIIWordByte(text[start]) {
		start++
	}
	return start
}

// byteAt returns the byte at an offset, or 0 outside the text.
func byteAt(text string, offset int) byte {
	if offset < 0 || offset >= len(text) {
		return 0
	}
	return text[offset]
}

// isOneOf is asked for nearly every byte, and of so few characters that a loop beats the call of strings.IndexByte.
func isOneOf(c byte, characters string) bool {
	for i := range len(characters) {
		if characters[i] == c {
			return true
		}
	}
	return false
}

// closingQuote returns where the string that opens at an offset closes, or the end of the text.
func closingQuote(text string, open int) int {
	isNested := byteAt(text, open-1) == '\\'
	for i := open + 1; i < len(text); i++ {
		if text[i] == text[open] {
			return i
		}
		if text[i] == '\\' && !isNested {
			i++
		}
	}
	return len(text)
}
