package quote

import (
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/sql"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// codeReader finds the values in a line of code or prose, or in a string of one. It knows words, strings and brackets,
// which all languages have.
type codeReader struct {
	*line
	end int
	// bare is set where a value needs no quotes, and inString inside a string.
	bare, inString bool
	style          style
	// command is set on a line that runs a known client.
	command bool

	depth int
	// scope is the expression whose strings are values, if one is open.
	scope scope
	// nameNext is set where the next string names a setting, and valueNext where it is a value.
	nameNext, valueNext bool
	// valuesToEnd is set after the read of an env variable, whose fallback can be written in any number of ways, and
	// after a credential's column in an INSERT.
	valuesToEnd bool
	// word is the last word read.
	word string
}

// scope starts at a word or string that announces values. It ends with its brackets, or at the next comma.
type scope struct {
	open, pastCommas bool
	depth            int
}

func (r *codeReader) openScope(pastCommas bool) {
	if !r.scope.open || r.scope.depth == r.depth {
		r.scope = scope{true, pastCommas || r.scope.open && r.scope.pastCommas, r.depth}
	}
}

func (r *codeReader) read(at int) {
	text := r.text[:r.end]
	for at < r.end {
		switch c := text[at]; {
		case lex.IsASCIIWordByte(c):
			at = r.readWord(at)
		case isOneOf(c, quotes):
			at = r.readString(at)
		case c == '-' && r.bare && !lex.IsASCIIWordByte(byteAt(text, at-1)):
			at = r.readFlag(at)
		default:
			r.readSign(at)
			at++
		}
	}
}

func (r *codeReader) readSign(at int) {
	switch c := r.text[at]; c {
	case '(', '[', '{':
		r.depth++
	case ')', ']', '}':
		r.depth--
		r.scope.open, r.nameNext = r.scope.open && r.depth >= r.scope.depth, false
	case ',', ';':
		r.scope.open = r.scope.open && (r.depth > r.scope.depth || r.scope.pastCommas && c == ',')
	case '|', '?':
		before := byteAt(r.text, at-1)
		isFallback := before == c && r.style != query || c == '?' && byteAt(r.text, at+1) == ':'
		r.nameNext = r.nameNext && byteAt(r.text, at+1) == '.'
		r.valueNext = r.valueNext || isFallback && r.stringFollows(skip(r.text, at+1, ":="))
	case '=', ':':
		r.nameNext = r.nameNext && c == ':' && byteAt(r.text, at-1) != ' '
		if r.style == settingsCode && byteAt(r.text, at-1) != ':' && byteAt(r.text, at+1) != ':' {
			r.openScope(false)
		}
	}
}

func (r *codeReader) stringFollows(at int) bool {
	return isOneOf(byteAt(r.text[:r.end], skip(r.text, at, blank)), quotes)
}

func (r *codeReader) readWord(start int) int {
	text := r.text[:r.end]
	end := wordEnd(text, start)
	const shortestPIN = 4
	if skip(text, start, digits) == end && end-start >= shortestPIN && (r.valuesToEnd || r.scope.open) {
		r.hide(start, end)
	}
	// One letter before a quote is a string's prefix.
	if end-start == 1 {
		return end
	}
	r.word = strings.ToLower(text[start:end])
	isCredential := namesCredential(text[start:end], r.word) || r.word == "key" && byteAt(text, start-1) == '-'
	if r.bare && (isCredential || !r.inString && isVariableName(text[start:end])) {
		if after, ok := r.readBareValue(end, isCredential); ok {
			return after
		}
	}
	// const { PORT = "80" } = process.env
	isDefault := r.depth > 0 && strings.HasPrefix(text[end:], " = ") && isVariableName(text[start:end])
	switch {
	case r.style == query && r.word != "identified":
		r.valueNext = isCredential && r.stringFollows(skip(text, end, blank+"=<>!("))
		r.valuesToEnd = r.valuesToEnd || isCredential && lex.ContainsAny(text[end:], "VALUES", "values")
	case r.word == "or":
		r.nameNext, r.valueNext = false, r.stringFollows(end)
	case readsSetting(r.word) && !isCredential:
		r.nameNext, r.valuesToEnd = true, r.valuesToEnd || readsEnv(r.word) && !r.bare
		r.openScope(false)
	case isCredential || isDefault || announcesFallback(r.word):
		r.nameNext = false
		// Ruby's calls need no brackets: basic_auth "ann", "pw".
		r.openScope(byteAt(text, end) == ' ' && r.stringFollows(end))
	}
	return end
}

// readBareValue hides the value of NAME=value or of the header Name: value, from the end of the name.
func (r *codeReader) readBareValue(at int, isCredential bool) (end int, ok bool) {
	text := r.text[:r.end]
	sign := skip(text, at, blank)
	value := skip(text, skip(text, sign, "?+:"), "=")
	isSpaced := sign > at || byteAt(text, value) == ' '
	switch {
	case value > sign && text[value-1] == '=' && !isSpaced:
		return r.readArgument(value), true
	case value > sign && text[value-1] == '=' && !r.inString, isCredential && text[at:value] == ":",
		r.word == "bearer" && sign > at:
		if value = skip(text, value, blank); !r.stringFollows(value) {
			r.hideUnlessHole(value, r.end)
			return r.end, true
		}
		r.valueNext = true
		return value, true
	}
	return at, false
}

// readArgument hides the word at an offset, and returns where reading goes on.
func (r *codeReader) readArgument(at int) int {
	text := r.text[:r.end]
	if isOneOf(byteAt(text, at), quotes) || strings.HasPrefix(text[at:], `\"`) {
		r.valueNext = byteAt(text, at) != '`'
		return at
	}
	if strings.HasPrefix(text[at:], "$(") {
		return at
	}
	ends := blank
	if r.inString {
		ends += ";"
	}
	end := find(text, at, ends)
	if r.holdsResource(at, end) {
		return at
	}
	r.hideUnlessHole(at, end)
	return end
}

// readFlag hides the value of a command's flag for credentials.
func (r *codeReader) readFlag(start int) int {
	text := r.text[:r.end]
	name := skip(text, start, "-")
	end := name
	for lex.IsASCIIWordByte(byteAt(text, end)) || byteAt(text, end) == '-' {
		end++
	}
	flag := strings.ToLower(text[name:end])
	switch {
	case name == start+1 && r.command && isOneOf(byteAt(text, name), "uUpPawb"):
		end = name + 1
	case name == start+2 && (namesCredential(flag, flag) || flag == "user" || flag == "proxy-user"):
	default:
		return name
	}
	return r.readArgument(skip(text, end, blank+"="))
}

func (r *codeReader) readString(open int) int {
	text := r.text[:r.end]
	end := closingQuote(text, open)
	if end == len(text) && !r.scope.open && !r.valueNext && (r.bare || text[open] == '\'') {
		// An apostrophe opens nothing.
		return open + 1
	}
	content, after := text[open+1:end], min(end+1, len(text))
	if content == "" {
		return after
	}
	before := strings.TrimRight(text[:open], blank)
	opener, rest := byteAt(before, len(before)-1), text[skip(text, after, blank):]
	isIndex := opener == '[' && strings.HasPrefix(rest, "]") && isIndexed(before[:len(before)-1])
	isKey := strings.HasPrefix(rest, ":") && opener != '?' || strings.HasPrefix(rest, "=>") || isIndex
	isName := isKey || isVariableName(content) && strings.Contains(content, "_") || r.nameNext && isDottedName(content)
	isValue := r.valueNext || (r.scope.open || r.valuesToEnd) && !isName && !isPlainPath(content)
	if isValue && !r.holdsResource(open, end) {
		r.hideUnlessHole(open+1, end)
	} else {
		inner := codeReader{line: r.line, end: end, bare: true, inString: true, command: r.command}
		if sql.IsStatement(content) {
			inner.style = query
		}
		inner.read(open + 1)
	}
	r.nameNext, r.valueNext = false, strings.HasPrefix(rest, ",") && r.isCredentialFlag(content)
	if isDottedName(content) {
		r.noteName(content, isKey, isIndex, opener == '(')
	}
	return after
}

// noteName opens the scope that a string announces: as the key of a credential, or as a call's first argument.
func (r *codeReader) noteName(name string, isKey, isIndex, isFirstArgument bool) {
	isCredential := namesCredential(name, strings.ToLower(name))
	switch {
	case isIndex && isCredential:
		r.depth--
		r.openScope(false)
		r.depth++
	case isKey && (isCredential || isVariableName(name) || name == "key" || strings.HasPrefix(name, "X-")):
		r.openScope(false)
	case isFirstArgument && (isVariableName(name) || takesDefault(r.word) || isCredential && setsEntry(r.word)):
		r.openScope(true)
	}
}

// isCredentialFlag tells whether an item of a command's list is a flag whose value comes next.
func (r *codeReader) isCredentialFlag(item string) bool {
	if len(item) == 2 && item[0] == '-' {
		return r.command && isOneOf(item[1], "uUpPawb")
	}
	return strings.HasPrefix(item, "--") && !strings.Contains(item, "=") && namesCredential(item, strings.ToLower(item))
}

// holdsResource tells whether some text is the URL, path or statement that the quote is about.
func (r *codeReader) holdsResource(start, end int) bool {
	if r.focus < start || r.focus >= end {
		return false
	}
	text := strings.TrimLeft(r.text[start:end], quotes)
	return strings.Contains(text, "://") || isPlainPath(text) || sql.IsStatement(text)
}

// hideUnlessHole hides a value, but not a placeholder or a short run of signs.
func (l *line) hideUnlessHole(start, end int) {
	if !isHole(l.text[start:end]) {
		l.hideValue(start, end)
	}
}

// isIndexed tells, by the code before a square bracket, an index from a list.
func isIndexed(before string) bool {
	last := byteAt(before, len(before)-1)
	return lex.IsASCIIWordByte(last) || isOneOf(last, ")].")
}
