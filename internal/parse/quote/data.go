package quote

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// entryHead matches a line up to its value: a comment's or list's mark, then the key with its sign, if there is one.
var entryHead = sync.OnceValue(func() *regexp.Regexp {
	const key = `(?:"[^"]*"|'[^']*'|[\w./@<$-][\w./@<\[\]$-]*)`
	return regexp.MustCompile(`^\s*(?:(?:[#;]+|//|-\s)\s*)*(?:export\s+)?` +
		`(?:` + key + `\s*(?:=|:(?:\s|$))\s*|["'][A-Z][A-Z0-9_]*=|"[^"]*":)?`)
})

var sectionHead = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\s*\[+[\w. -]+\]+\s*$`) })

// hideEntry hides all of a data file's line but its keys.
func (l *line) hideEntry(nested bool) {
	if sectionHead().MatchString(l.text) && l.text[0] == '[' {
		return
	}
	start := len(entryHead().FindString(l.text))
	value := strings.TrimRight(l.text[start:], blank+",")
	// The padding of base64 is no sign of an entry.
	if head := strings.TrimRight(l.text[:start], blank); strings.HasPrefix(value, "=") && strings.HasSuffix(head, "=") {
		start = skip(l.text, 0, blank)
	}
	isFlow := isOneOf(byteAt(value, 0), "{[]}") && !strings.HasPrefix(value, "{{") && !strings.HasPrefix(value, "{%")
	isQuoted := isOneOf(byteAt(value, 0), `"'`) && closingQuote(value, 0) == len(value)-1
	switch {
	case value == "" || nested && slices.Contains([]string{"|", "|-", ">", ">-"}, value):
	case nested && isFlow:
		l.hideFlow(start)
	case nested && isQuoted:
		l.hideValue(start+1, start+len(value)-1)
	default:
		l.hideValue(start, len(l.text))
	}
}

// hideFlow hides the scalars among brackets that are no keys.
func (l *line) hideFlow(at int) {
	const punctuation = blank + "{}[],"
	for at = skip(l.text, at, punctuation); at < len(l.text); at = skip(l.text, at, punctuation) {
		isQuoted := isOneOf(l.text[at], `"'`)
		end := wordEnd(l.text, at)
		if isQuoted {
			end = min(closingQuote(l.text, at)+1, len(l.text))
		}
		sign := skip(l.text, end, blank)
		isKey := end > at && isOneOf(byteAt(l.text, sign), ":=") && (isQuoted || byteAt(l.text, sign+1) == ' ')
		if isKey {
			if at = skip(l.text, sign+1, blank); isOneOf(byteAt(l.text, at), "{[") || at == len(l.text) {
				continue
			}
		}
		at = l.hideScalar(at)
	}
}

// hideScalar hides a value among brackets, and returns its end.
func (l *line) hideScalar(at int) int {
	if isOneOf(l.text[at], `"'`) {
		end := closingQuote(l.text, at)
		l.hideValue(at+1, end)
		return min(end+1, len(l.text))
	}
	end := find(l.text, at, ",")
	l.hideValue(at, at+len(strings.TrimRight(l.text[at:end], blank+"}]")))
	return end
}

// reference matches what names a variable, in the forms that no password has by chance.
var reference = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\$\{\{\s*[\w.]+\s*\}\}|\$\{[\w.]+(?:\}|:[-?]?)?|\$\([A-Z_]+\)|%?env\([\w:]+\)%?|` +
		`(?:^|\B)\$[A-Z][A-Z_]+\b`)
})

// hideValue hides a value but for its references to variables, which are names.
func (l *line) hideValue(start, end int) {
	l.hide(start, end)
	if value := l.text[start:end]; strings.ContainsAny(value, "$(") {
		for _, match := range reference().FindAllStringIndex(value, -1) {
			l.show(start+match[0], start+match[1])
		}
		if !l.hidden[start] && strings.HasPrefix(value, "${") && strings.HasSuffix(value, "}") {
			l.show(end-1, end)
		}
	}
}

// hideInstruction hides a Dockerfile's variables and commands.
func (l *line) hideInstruction() {
	start := skip(l.text, 0, blank)
	end := wordEnd(l.text, start)
	switch strings.ToUpper(l.text[start:end]) {
	case "FROM", "COPY", "ADD", "WORKDIR", "EXPOSE", "USER", "VOLUME":
		return
	case "ENV", "ARG", "LABEL":
		start = skip(l.text, end, blank)
		end = wordEnd(l.text, start)
	case "RUN", "CMD", "ENTRYPOINT", "HEALTHCHECK":
	default:
		if byteAt(l.text, end) != '=' {
			end = start
		}
	}
	l.hideValue(skip(l.text, end, blank+"="), len(l.text))
}

// markup matches what is no value in XML: the names of elements and attributes, and the attributes that hold names.
var markup = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?:^|\s+)(?:name|key|id|class)="[^"]*"|(?:^|\s+)[\w:.-]+=("[^"]*"?|'[^']*'?)|` +
		`</?[\w:.-]+(?:\s*/?>|\s|$)|^\s*/?>`)
})

func (l *line) hideXML() {
	l.hideValue(0, len(l.text))
	for at := 0; at < len(l.text); {
		match := markup().FindStringSubmatchIndex(l.text[at:])
		if match == nil {
			return
		}
		start, end := at+match[0], at+match[1]
		l.show(start, end)
		if match[2] >= 0 {
			l.hideValue(at+match[2]+1, closingQuote(l.text[:end], at+match[2]))
		}
		// The space or bracket that ends one match may start the next.
		if at = end; end-start > 1 && isOneOf(l.text[end-1], " <") {
			at--
		}
	}
}
