package sql

import "strings"

type kind uint8

const (
	eof kind = iota
	word
	quoted
	literal
	number
	parameter
	hole
	punctuation
	// boundary ends a statement whatever is open: GO, a client command, a custom delimiter.
	boundary
)

type token struct {
	kind kind
	// class is that of a word, and zero for any other token.
	class class
	// text is in lower case for a word or quoted name, and as written for a literal's content.
	text    string
	at, end int
	// inner is where the content of a quoted name or literal starts.
	inner int
	// partner is the index of the bracket that closes this one, and parent that of the bracket around it, or -1.
	partner, parent int
}

// key returns the text of a keyword or punctuation mark, so that neither is confused with a quoted name.
func (t *token) key() string {
	if t.kind == word || t.kind == punctuation {
		return t.text
	}
	return ""
}

func (t *token) isName() bool { return t.kind == word || t.kind == quoted }

func (t *token) opens() bool { return t.kind == punctuation && (t.text == "(" || t.text == "[") }

// lexer splits text into tokens. It reads all dialects at once, and decides by context where they disagree.
type lexer struct {
	text string
	at   int
	// base is added to each offset, for text that lies inside a literal.
	base      int
	delimiter string
	// backslashes is set when a backslash is likely to escape a quote, as in MySQL.
	backslashes bool
	// flat is set once a nested comment did not close: trying each again would be quadratic.
	flat bool
}

func newLexer(text string, base int) *lexer {
	return &lexer{text: text, base: base, backslashes: strings.Contains(text, "`")}
}

func (l *lexer) peek(n int) byte {
	if at := l.at + n; at >= 0 && at < len(l.text) {
		return l.text[at]
	}
	return 0xff
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }
func isLetter(c byte) bool {
	return 'a' <= c|0x20 && c|0x20 <= 'z' || c == '_' || c >= 0x80 && c != 0xff
}
func isWord(c byte) bool  { return isLetter(c) || isDigit(c) }
func isSpace(c byte) bool { return c == ' ' || '\t' <= c && c <= '\r' }

// Most of a text is runs of these.
var wordBytes, spaceBytes = setOf(isWord), setOf(isSpace)

func setOf(holds func(byte) bool) (set [256]bool) {
	for c := range set {
		set[c] = holds(byte(c))
	}
	return set
}

func endOfRun(text string, at int, set *[256]bool) int {
	for at < len(text) && set[text[at]] {
		at++
	}
	return at
}

func (l *lexer) next() token {
	l.skipBlanks()
	start := l.at
	t := token{inner: start}
	if l.at < len(l.text) {
		l.scan(&t)
	}
	l.at = min(l.at, len(l.text))
	t.at, t.end, t.inner = l.base+start, l.base+l.at, l.base+t.inner
	return t
}

func (l *lexer) scan(t *token) {
	switch c := l.peek(0); {
	case l.delimiter != "" && strings.HasPrefix(l.text[l.at:], l.delimiter):
		l.at += len(l.delimiter)
		t.kind = boundary
	case c == '\\' && isLetter(l.peek(1)) && l.startsLine(), c == '/' && l.aloneOnLine(1),
		c|0x20 == 'g' && l.peek(1)|0x20 == 'o' && l.aloneOnLine(2):
		l.skipPast("\n")
		t.kind = boundary
	case c == '\'':
		l.scanLiteral(t, l.backslashes)
	case l.peek(1) == '\'' && strings.IndexByte("enxb", c|0x20) >= 0 && isLetter(c):
		l.at++
		l.scanLiteral(t, l.backslashes || c|0x20 == 'e')
	case c == '"' || c == '`':
		l.scanQuoted(t, c)
	case c == '[' && l.bracketsName():
		l.scanQuoted(t, ']')
	case c == '$' && l.scanDollarQuote(t):
	case isDigit(c):
		for t.kind = number; isWord(l.peek(0)) || l.peek(0) == '.' && isDigit(l.peek(1)); {
			l.at++
		}
	case isLetter(c) || c == '#' && (isLetter(l.peek(1)) || l.peek(1) == '#') || l.placeholder() > 0:
		l.scanWord(t)
	case l.scanParameter():
		t.kind = parameter
	default:
		l.scanPunctuation(t)
	}
}

func (l *lexer) skipBlanks() {
	for l.at < len(l.text) {
		l.at = endOfRun(l.text, l.at, &spaceBytes)
		switch c, d := l.peek(0), l.peek(1); {
		case c == '-' && d == '-',
			c == '#' && (isSpace(d) || d == '#' && !isLetter(l.peek(2)) || d == '-') && l.startsLine():
			l.skipPast("\n")
		case c == '/' && d == '*' && l.peek(2) == '!':
			// mysqldump writes views and triggers as /*!50001 CREATE VIEW ... */.
			for l.at += 3; isDigit(l.peek(0)); {
				l.at++
			}
		case c == '*' && d == '/':
			l.at += 2
		case c == '/' && d == '*':
			l.skipComment()
		case c == '{' && strings.HasPrefix(l.text[l.at:], "{call "):
			// JDBC's escape.
			l.at++
		case c == '{' && (d == '%' || d == '#'):
			l.skipPast(string(d) + "}")
		case c == '<' && (d == '#' && (isLetter(l.peek(2)) || l.peek(2) == '-') || d == '/' && l.peek(2) == '#'):
			// A directive of FreeMarker, which JDBI renders.
			l.skipPast(">")
		default:
			return
		}
	}
}

func (l *lexer) skipPast(end string) {
	if n := strings.Index(l.text[l.at:], end); n >= 0 {
		l.at += n + len(end)
	} else {
		l.at = len(l.text)
	}
}

func (l *lexer) skipComment() {
	l.at += 2
	for at, depth := l.at, 1; !l.flat; at++ {
		switch {
		case at >= len(l.text):
			l.flat = true
		case strings.HasPrefix(l.text[at:], "/*"):
			at, depth = at+1, depth+1
		case strings.HasPrefix(l.text[at:], "*/"):
			if at, depth = at+1, depth-1; depth == 0 {
				l.at = at + 1
				return
			}
		}
	}
	l.skipPast("*/")
}

func (l *lexer) startsLine() bool {
	at := l.at
	for at > 0 && (l.text[at-1] == ' ' || l.text[at-1] == '\t') {
		at--
	}
	return at == 0 || l.text[at-1] == '\n'
}

// aloneOnLine tells whether the next n bytes are all that their line holds.
func (l *lexer) aloneOnLine(n int) bool {
	rest := strings.TrimLeft(l.text[l.at+n:], " \t\r;")
	return (rest == "" || rest[0] == '\n') && l.startsLine()
}

func (l *lexer) scanLiteral(t *token, backslashes bool) {
	l.at++
	t.kind, t.inner = literal, l.at
	for ; l.at < len(l.text); l.at++ {
		c := l.peek(0)
		// Without a sign of MySQL, ESCAPE '\' ends here and 'it\'s' does not.
		escape := c == '\\' && (backslashes || l.peek(1) == '\\' || l.peek(1) == '\'' && isWord(l.peek(2)))
		if escape || c == '\'' && l.peek(1) == '\'' {
			l.at++
		} else if c == '\'' {
			break
		}
	}
	t.text = l.text[t.inner:min(l.at, len(l.text))]
	l.at++
}

func (l *lexer) scanQuoted(t *token, closer byte) {
	l.at++
	t.kind, t.inner = quoted, l.at
	for ; l.at < len(l.text); l.at++ {
		if l.peek(0) == closer && l.peek(1) != closer {
			break
		}
		if l.peek(0) == closer || l.peek(0) == '\\' && l.peek(1) == closer {
			l.at++
		}
	}
	t.text = strings.ToLower(l.text[t.inner:min(l.at, len(l.text))])
	if strings.ContainsAny(t.text, "{%") {
		t.text = withHoles(t.text)
	}
	l.at++
}

// withHoles replaces each placeholder of a template in a quoted name by a Hole.
func withHoles(name string) string {
	var out strings.Builder
	for l := (lexer{text: name}); l.at < len(name); {
		if n := l.placeholder(); n > 0 {
			out.WriteString(Hole)
			l.at += n
		} else {
			out.WriteByte(name[l.at])
			l.at++
		}
	}
	return out.String()
}

// bracketsName tells T-SQL's [name] from a subscript or an array.
func (l *lexer) bracketsName() bool {
	if before := l.peek(-1); isWord(before) || before == ')' || before == ']' || before == '"' {
		return false
	}
	n := 1
	for isWord(l.peek(n)) || strings.IndexByte(" -#$."+Hole, l.peek(n)) >= 0 {
		n++
	}
	return n > 1 && l.peek(n) == ']' && !isDigit(l.peek(1)) && l.peek(1) != '$'
}

func (l *lexer) scanDollarQuote(t *token) bool {
	n := 1
	for isLetter(l.peek(n)) || n > 1 && isDigit(l.peek(n)) {
		n++
	}
	if l.peek(n) != '$' || l.peek(1) == '$' && l.peek(2) == '{' {
		return false
	}
	tag := l.text[l.at : l.at+n+1]
	l.at += len(tag)
	t.kind, t.inner = literal, l.at
	l.skipPast(tag)
	t.text = strings.TrimSuffix(l.text[t.inner:l.at], tag)
	return true
}

// maxPlaceholder bounds the search for the end of a placeholder.
const maxPlaceholder = 300

// placeholder returns the length of the Hole, or the placeholder of a template or format, that comes next; else 0.
func (l *lexer) placeholder() int {
	rest := l.text[l.at:min(len(l.text), l.at+maxPlaceholder)]
	through := func(end string) int {
		if n := strings.Index(rest, end); n >= 0 {
			return n + len(end)
		}
		return 0
	}
	switch c, d := l.peek(0), l.peek(1); {
	case c == Hole[0]:
		return 1
	case c == '{' && d == '{':
		return through("}}")
	case c == '{', (c == '$' || c == '#') && d == '{':
		return through("}")
	case c == '$' && d == '(':
		return through(")")
	case c == '%' && isLetter(d) && l.enclosed('%') > len("%s_%"):
		return l.enclosed('%')
	case c == '<' && isLetter(d) && !isWord(l.peek(-1)) && l.enclosed('>') > 0:
		// Jdbi's IN (<ids>).
		return l.enclosed('>')
	case c == '%' && d == '(' && through(")s") == through(")")+1:
		return through(")s")
	case c == '%' && strings.IndexByte("sdvfILiq", d) >= 0 && (!isWord(l.peek(2)) || l.peek(2) == '_' || d == 's'):
		return 2
	case c == '%' && isDigit(d) && l.peek(2) == '$' && isLetter(l.peek(3)):
		return 4
	}
	return 0
}

// enclosed returns the length of a mark, a word and the closer, if they come next; else 0.
func (l *lexer) enclosed(closer byte) int {
	n := 1
	for n < maxPlaceholder && isWord(l.peek(n)) {
		n++
	}
	if l.peek(n) != closer || isWord(l.peek(n+1)) && closer == '%' {
		return 0
	}
	return n + 1
}

// scanWord reads a word, a hole, or a name made of both: events_{} or {}users. In "FROM users{}" and "{}ORDER BY"
// the hole is more likely a clause that brings its own spaces.
func (l *lexer) scanWord(t *token) {
	t.kind = word
	end := endOfRun(l.text, l.at, &wordBytes)
	// Nearly every word ends at a blank or a sign, with no hole in it.
	if isPlain := end > l.at && l.text[end-1] != '_' && l.peek(end-l.at) != '$'; isPlain {
		t.text, t.class = lowerWord(l.text[l.at:end])
		l.at = end
		return
	}
	for start := l.at; len(t.text) < maxPlaceholder; {
		followsHole := strings.HasSuffix(t.text, Hole) && t.text != Hole
		if n := l.placeholder(); n > 0 && (l.at == start || l.peek(-1) == '_' || followsHole) {
			t.text, l.at = strings.TrimSuffix(t.text, Hole)+Hole, l.at+n
			continue
		}
		from := l.at
		for l.wordGoesOn(l.at == start || l.peek(-1) == '#') {
			l.at++
		}
		part := strings.ToLower(l.text[from:l.at])
		if t.text == Hole && classOf(part)&(reserved|infix|stops) != 0 {
			l.at = from
		}
		if l.at == from {
			break
		}
		t.text += part
	}
	if t.text == Hole {
		t.kind = hole
	}
	t.class = classOf(t.text)
}

func (l *lexer) wordGoesOn(first bool) bool {
	c := l.peek(0)
	return isWord(c) || c == '#' && first || c == '$' && isWord(l.peek(1))
}

func (l *lexer) scanParameter() bool {
	switch c, d := l.peek(0), l.peek(1); {
	case c == Bound[0], c == '?', c == '$' && d == Hole[0]:
	case c == '@' && d == '@' && isLetter(l.peek(2)):
		l.at++
	case c == ':' && (d == '\'' || d == '"') && isLetter(l.peek(2)):
		l.at += 2
		l.skipPast(string(d))
		return true
	case (c == '@' || c == '$' || c == ':') && (isWord(d) || d == Hole[0]):
	case c == ':' && d == '#' && l.peek(2) == '{':
		l.skipPast("}")
		return true
	default:
		return false
	}
	bare := l.peek(0) == '?' || l.peek(0) == Bound[0]
	continuesName := func() bool {
		return isLetter(l.peek(0)) || l.peek(0) == Hole[0] || l.peek(0) == '.' && isLetter(l.peek(1))
	}
	for l.at++; isDigit(l.peek(0)) || !bare && continuesName(); {
		l.at++
	}
	return true
}

func (l *lexer) scanPunctuation(t *token) {
	n := 1
	switch l.text[l.at:min(l.at+2, len(l.text))] {
	case "->":
		if n = 2; l.peek(2) == '>' {
			n = 3
		}
	case "::", ":=", "=>", "<=", ">=", "<>", "!=", "||", "@@":
		n = 2
	}
	t.kind, t.text = punctuation, l.text[l.at:l.at+n]
	l.at += n
}
