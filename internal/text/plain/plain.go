// Package plain makes scanned text safe to show: nothing in it can steer a terminal or reorder a line.
package plain

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Line returns text as one line. A tab becomes a space; other control characters, the marks that change
// the direction of writing, and bytes that are not UTF-8 are spelled as escapes.
func Line(text string) string {
	if utf8.ValidString(text) && !strings.ContainsFunc(text, unsafe) {
		return text
	}
	var line strings.Builder
	for len(text) > 0 {
		r, size := utf8.DecodeRuneInString(text)
		switch {
		case r == '\t':
			line.WriteByte(' ')
		case size == 1 && (r == utf8.RuneError || unsafe(r)):
			fmt.Fprintf(&line, `\x%02x`, text[0])
		case unsafe(r):
			fmt.Fprintf(&line, `\u%04x`, r)
		default:
			line.WriteRune(r)
		}
		text = text[size:]
	}
	return line.String()
}

// Lines is Line for text that keeps its line ends.
func Lines(text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = Line(line)
	}
	return strings.Join(lines, "\n")
}

// Log escapes what a CI runner would take for a command in a job's log: "::" at the start of a line, as in a file
// named ::error::a.py, and "##[" or "##vso[" anywhere.
func Log(text string) string {
	var log strings.Builder
	for line := range strings.Lines(strings.NewReplacer("##[", `##\[`, "##vso[", `##vso\[`).Replace(text)) {
		if strings.HasPrefix(strings.TrimSpace(line), "::") {
			line = strings.Replace(line, "::", `\::`, 1)
		}
		log.WriteString(line)
	}
	return log.String()
}

// JSON spells as escapes the unsafe characters that JSON allows in a string. The value stays the same.
func JSON(data []byte) []byte {
	var escaped []byte
	done := 0
	for i, b := range data {
		if b < unicode.MaxASCII || !utf8.RuneStart(b) {
			continue
		}
		if r, size := utf8.DecodeRune(data[i:]); unsafe(r) {
			escaped, done = fmt.Appendf(append(escaped, data[done:i]...), `\u%04x`, r), i+size
		}
	}
	if done == 0 {
		return data
	}
	return append(escaped, data[done:]...)
}

func unsafe(r rune) bool {
	return unicode.IsControl(r) || r > unicode.MaxLatin1 && unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}
