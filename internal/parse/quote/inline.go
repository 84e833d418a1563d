package quote

import (
	"strings"

	"github.com/shadowscan/shadowscan/internal/text/lex"
	"github.com/shadowscan/shadowscan/internal/text/random"
)

// wordEnds are the characters that no URL holds.
const wordEnds = blank + quotes

// hideInURLs hides the credentials of each URL, and the values of its query.
func (l *line) hideInURLs() {
	for at := 0; at < len(l.text); at++ {
		switch c := l.text[at]; {
		case c == ':' && strings.HasPrefix(l.text[at:], "://"):
			l.hideCredentials(at + len("://"))
		case c == '@' && strings.HasPrefix(l.text[at:], "@tcp("):
			l.hideValue(strings.LastIndexAny(l.text[:at], wordEnds)+1, at)
		case c == '?' || c == '&' || c == '#':
			l.hideParameter(at)
		}
	}
}

// hideCredentials hides what stands between a URL's scheme and its host. A password may hold slashes and at signs.
func (l *line) hideCredentials(start int) {
	rest := l.text[start:find(l.text, start, wordEnds)]
	sign, path := strings.LastIndexByte(rest, '@'), find(rest, 0, "/?")
	_, afterColon, hasColon := strings.Cut(rest[:path], ":")
	// In host:80/@name the digits are a port.
	isPort := afterColon != "" && (isHole(afterColon) || strings.Trim(afterColon, digits) == "")
	hasPassword := hasColon && (!isPort || byteAt(rest, sign-1) != '/')
	if inAuthority := strings.LastIndexByte(rest[:path], '@'); inAuthority >= 0 || !hasPassword {
		sign = inAuthority
	}
	if sign < 0 {
		return
	}
	if user, password, _ := strings.Cut(rest[:sign], ":"); !isHole(user) || !isHole(password) {
		l.hideValue(start, start+sign)
	}
}

// hideParameter hides the value of the query parameter after a sign, or a query that is one bare value.
func (l *line) hideParameter(sign int) {
	name := sign + 1
	for lex.IsASCIIWordByte(byteAt(l.text, name)) || isOneOf(byteAt(l.text, name), ".-[]") {
		name++
	}
	if name == sign+1 || byteAt(l.text, sign-1) == '&' || l.hidden[sign] {
		return
	}
	if byteAt(l.text, name) == '=' && byteAt(l.text, name+1) != '=' {
		l.hideUnlessHole(name+1, find(l.text, name+1, wordEnds+"&"))
		return
	}
	word := l.text[strings.LastIndexAny(l.text[:sign], wordEnds)+1 : sign]
	if l.text[sign] == '?' && strings.Contains(word, "://") && l.text[sign+1] != '.' {
		l.hide(sign+1, find(l.text, name, wordEnds+"&"))
	}
}

// hideDefaults hides the default of ${NAME:-default} and of ${a.b:default}.
func (l *line) hideDefaults() {
	for at := find(l.text, 0, "$"); at < len(l.text); at = find(l.text, at+1, "$") {
		if byteAt(l.text, at+1) != '{' {
			continue
		}
		sign := at + len("${")
		for lex.IsASCIIWordByte(byteAt(l.text, sign)) || isOneOf(byteAt(l.text, sign), ".-") {
			sign++
		}
		name := l.text[at+len("${") : sign]
		if before, _, dashed := strings.Cut(name, "-"); dashed && isVariableName(before) {
			sign = at + len("${") + len(before)
		}
		if isOneOf(byteAt(l.text, sign), ":=-") && name != "env" && name != "" {
			start := skip(l.text, sign, ":=-")
			l.hideUnlessHole(start, find(l.text, start, "}"))
		}
	}
}

// joints stand between the parts of a generated word.
const joints = "+/-_"

// hideRandomWords hides what looks generated, such as a key that is passed by position or stands in a webhook's path.
func (l *line) hideRandomWords(isIdentifier func(offset int) bool) {
	for start := 0; start < len(l.text); start++ {
		end := start
		for end < len(l.text) && (lex.IsASCIIWordByte(l.text[end]) || isOneOf(l.text[end], joints)) {
			end++
		}
		if end-start >= random.Shortest {
			from, to := withoutPlainEnds(l.text[start:end])
			if random.Likely(l.text[start+from:start+to]) && !isIdentifier(start) {
				l.hide(start+from, start+to)
			}
		}
		start = end
	}
}

// withoutPlainEnds returns the bounds of a text less the plain words and numbers that it starts and ends with.
func withoutPlainEnds(text string) (from, to int) {
	for start := 0; start < len(text); start++ {
		end := find(text, start, joints)
		word := strings.TrimRight(text[start:end], digits)
		if word != "" && random.WordEnd(word, 0) < len(word) {
			if to == 0 {
				from = start
			}
			to = end
		}
		start = end
	}
	return from, to
}
