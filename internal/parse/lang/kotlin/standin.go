package kotlin

import (
	"bytes"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// The grammar's scanner aborts the process once 1,025 strings are open, and its error recovery can leave strings
// open that the source closes. So the parser never sees a quote. We find the strings ourselves, and give it a
// stand-in of the same length: a name for a plain string, and a call of the ${…} holes for a template.
//
//	"a $b"  "a ${b} c ${d}"
//	SSSSSS  S(   b,     d )

// literal is one string of the source.
type literal struct {
	// whole has the quotes, and content does not.
	whole, content fact.Span
	// holes are the ${…}, with their marks.
	holes []fact.Span
	raw   bool
	// dollars is how many of them start a hole: two in $$"…".
	dollars int
}

type masker struct {
	source string
	text   []byte
	// literals are keyed by where their stand-in starts.
	literals map[int]*literal
	depth    int
}

// standIn returns the text for the parser, and the strings.
func standIn(source string) (string, map[int]*literal, error) {
	m := &masker{source: source, text: []byte(source), literals: map[int]*literal{}}
	m.code(0, false)
	if m.depth > fact.MaxDepth {
		return "", nil, fact.ErrTooDeep
	}
	return string(bytes.ReplaceAll(m.text, []byte(`"`), []byte("_"))), m.literals, nil
}

func wordSize(text string) int {
	size := 0
	for size < len(text) && lex.IsWordByte(text[size]) {
		size++
	}
	return size
}

// code reads from an offset to the end, or in a hole to its closing brace, and returns where it stopped.
func (m *masker) code(at int, inHole bool) int {
	var header header
	for braces := 0; at < len(m.source) && m.depth <= fact.MaxDepth; {
		rest := m.source[at:]
		size := 1
		switch c := rest[0]; {
		case c == '"':
			size = m.literal(at) - at
		case c == '/':
			size = commentSize(rest)
		case c == '`':
			size = strings.IndexAny(rest[1:], "`\n") + 2
		case c == '\'':
			size = characterSize(rest)
		case lex.IsWordByte(c):
			size = wordSize(rest)
			m.word(&header, at, rest[:size])
		case c == '(':
			header.parentheses++
		case c == ')':
			header.parentheses--
		case c == '{':
			braces++
			header.leave()
		case c == '}':
			if braces--; braces < 0 && inHole {
				return at
			}
		}
		at += size
	}
	return min(at, len(m.source))
}

// header tracks whether the masker is between "class" and its body.
type header struct {
	inside      bool
	parentheses int
}

func (h *header) leave() { h.inside = h.inside && h.parentheses > 0 }

// word smooths over the words that the grammar misreads.
func (m *masker) word(h *header, at int, word string) {
	switch word {
	case "class", "object":
		*h = header{inside: at == 0 || m.source[at-1] != ':'}
	case "val", "var", "fun":
		h.leave()
	case "eq", "eqSubQuery":
		// The scanner ends a statement before any word in "e" but "else", and so cuts "a eq b" in two.
		m.text[at] = 'E'
	case "by":
		// In "class A : B by b {" the body would be taken for a lambda.
		if rest := m.source[at+len(word):]; h.inside && h.parentheses == 0 && strings.HasPrefix(rest, " ") {
			if size := 1 + wordSize(rest[1:]); strings.HasPrefix(rest[size:], " {") {
				m.fill(at, at+len(word)+size, ' ')
			}
		}
	}
}

func commentSize(text string) int {
	if strings.HasPrefix(text, "//") {
		line, _, _ := strings.Cut(text, "\n")
		return len(line)
	}
	if !strings.HasPrefix(text, "/*") {
		return 1
	}
	for at, depth := 0, 0; at+1 < len(text); at++ {
		switch text[at : at+2] {
		case "/*":
			depth++
			at++
		case "*/":
			if depth--; depth == 0 {
				return at + 2
			}
			at++
		}
	}
	return len(text)
}

func characterSize(text string) int {
	const longest = len(`'\u0000'`)
	for at := 1; at < min(len(text), longest); at++ {
		switch text[at] {
		case '\\':
			at++
		case '\'':
			return at + 1
		}
	}
	return 1
}

// literal reads the string whose quote is at an offset, and returns its end.
func (m *masker) literal(quote int) int {
	start := len(strings.TrimRight(m.source[:quote], "$"))
	l := &literal{raw: strings.HasPrefix(m.source[quote:], `"""`), dollars: max(quote-start, 1)}
	l.whole.Start, l.content.Start = start, quote+1
	if l.raw {
		l.content.Start += 2
	}
	if m.depth++; m.depth > fact.MaxDepth {
		return len(m.source)
	}
	l.content.End, l.whole.End = m.content(l)
	if m.depth <= fact.MaxDepth {
		m.depth--
		m.mask(l)
	}
	return l.whole.End
}

// content finds a string's holes, and returns where its content and its quotes end.
func (m *masker) content(l *literal) (int, int) {
	for at, dollars := l.content.Start, 0; at < len(m.source); at++ {
		switch c := m.source[at]; {
		case c == '$':
			dollars++
			continue
		case c == '{' && dollars >= l.dollars:
			end := m.code(at+1, true)
			l.holes = append(l.holes, fact.Span{Start: at - l.dollars, End: min(end+1, len(m.source))})
			at = end
		case l.raw && strings.HasPrefix(m.source[at:], `"""`):
			end := len(m.source) - len(strings.TrimLeft(m.source[at:], `"`))
			return end - 3, end
		case l.raw:
		case c == '\\':
			at++
		case c == '"':
			return at, at + 1
		case c == '\n':
			return at, at
		}
		dollars = 0
	}
	return len(m.source), len(m.source)
}

func (m *masker) mask(l *literal) {
	start := l.whole.Start
	if start > 0 && lex.IsWordByte(m.text[start-1]) && start+1 < l.whole.End {
		m.text[start] = ' ' // return"a"
		start++
	}
	m.literals[start] = l
	if len(l.holes) == 0 {
		m.fill(start, l.whole.End, 'S')
		return
	}
	at := start
	for _, hole := range l.holes {
		m.fill(at, hole.Start+l.dollars+1, ' ')
		m.text[hole.End-1], at = ',', hole.End
	}
	m.fill(at-1, l.whole.End, ' ')
	copy(m.text[start:], "S(")
	m.text[l.whole.End-1] = ')'
}

func (m *masker) fill(start, end int, with byte) {
	for at := start; at < end; at++ {
		m.text[at] = with
	}
}
