package literal

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/shadowscan/shadowscan/internal/text/lex"
	"github.com/shadowscan/shadowscan/internal/text/random"
)

// This file holds the second edition of the rules. They are tried where those of the first find nothing.

func (f *secretFinder) addWider(start, end int, what, host, name string) {
	f.add(start, end, what, host, name)
	f.found[len(f.found)-1].Edition = 2
}

// widerLink matches the less usual ways from a name to its value, up to the value or its quote.
var widerLink = sync.OnceValue(func() *regexp.Regexp {
	const quote, scheme = `["'\x60]`, `(?:(?i:token|bearer|apikey|key) )?`
	return regexp.MustCompile(`^(?:` + strings.Join([]string{
		// ENV.fetch("A") { "b" }, and Rust's and Java's optional values.
		quote + `\)+\s*(?:\{|\.(?:unwrap_or|unwrap_or_else|orElse|getOrElse)\((?:\|_?\|\s*)?(?:String::from\()?)` +
			`\s*` + quote,
		`(?:,\w+)*" +(?:envDefault|env-default|default):"`,
		`(?::[ \t]*[\w\[\] |]+?)?[ \t]*=[ \t]*(?:Field|SecretStr)\((?:default=)?` + quote,
		quote + `?,[ \t]*"?value"?:[ \t]*` + quote + `?`,
		`:[ \t]+(?:[&!][\w!-]+[ \t]+)` + quote + `?`,
		// requests' auth=("user", "password").
		`[ \t]*=[ \t]*\w*\(` + quote + `[^"'\n]*` + quote + `,[ \t]*` + quote,
		quote + `?\]?[ \t]*(?:=>|:=|=|:)[ \t]*` + quote + `?` + scheme,
		quote + `[ \t]*,[ \t]*` + quote + scheme,
	}, "|") + `)`)
})

// widerNamed reads the value of the name between two offsets. It takes a generated value, or one that an env file sets.
func (f *secretFinder) widerNamed(start, end int) {
	for start > 0 && end-start < maxName && (isNameByte(f.text[start-1]) || f.text[start-1] == '.') {
		start--
	}
	name := f.text[start:end]
	what := cmp.Or(widerKind(name), f.kindOfBareKey(start, name))
	if what == "" {
		return
	}
	rest := f.from(end)
	joint := widerLink().FindString(rest[:min(len(rest), maxPassword)])
	lead := f.lineBefore(start)
	if joint == "" && lead == "ENV " {
		joint = rest[:len(rest)-len(strings.TrimLeft(rest, ` "`))]
	}
	// In "a Token", "b", the name is only the last word of a string.
	if joint == "" || isQuote(joint[0]) && !isQuote(f.text[max(start-1, 0)]) {
		return
	}
	setsVariable := f.bare && name == strings.ToUpper(name) &&
		slices.Contains([]string{"", "- ", "export ", "ENV "}, lead)
	from := end + len(joint)
	to, quote := f.widerValueEnd(from, joint, setsVariable)
	text := pieceJoint().ReplaceAllString(f.text[from:to], "")
	isTyped := setsVariable && kindOfWords(name, wordsOf(name)) == "password" && isTypedPassword(text)
	if quote == '\'' && strings.Count(text, "$") == 1 {
		// No shell expands what stands in single quotes.
		text = strings.TrimPrefix(text, "$")
	}
	isExpression := quote == 0 && !f.bare && strings.ContainsAny(text, "([.<")
	if isTyped || isGenerated(text) && !isExpression && !strings.HasPrefix(text, "$") {
		host := ""
		if what == "password" {
			host = f.hostNear(from)
		}
		f.addWider(from, to, what, host, name)
	}
}

func (f *secretFinder) lineBefore(at int) string {
	line := f.text[max(at-maxPassword, 0):at]
	return strings.TrimLeft(line[strings.LastIndexByte(line, '\n')+1:], " \t")
}

// widerValueEnd returns the end of the value at an offset, and its quote mark if it has one.
func (f *secretFinder) widerValueEnd(at int, joint string, wholeLine bool) (end int, quote byte) {
	// A header's value may start with its scheme: "Token abc".
	opening := strings.TrimRightFunc(joint, func(r rune) bool { return r == ' ' || unicode.IsLetter(r) })
	if opening != "" && isQuote(opening[len(opening)-1]) {
		quote = opening[len(opening)-1]
		return f.lastPiece(at + len(upTo(f.from(at), string(quote)+"\r\n"))), quote
	}
	if wholeLine {
		return at + len(upTo(f.from(at), " \t\r\n")), 0
	}
	return at + len(upTo(f.from(at), " \t\r\n\"'`\\,;&)}]")), 0
}

// pieceJoint matches what stands between two pieces of one string on a line: " + ", or only the quote marks.
var pieceJoint = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`"[ +.]*"|'[ +.]*'`) })

// lastPiece returns the end of a string's text, past the pieces that are joined to the one that ends at an offset.
func (f *secretFinder) lastPiece(end int) int {
	for {
		rest := f.from(end)
		joint := pieceJoint().FindStringIndex(rest[:min(len(rest), len(`"  +  "`))])
		if joint == nil || joint[0] > 0 {
			return end
		}
		piece := upTo(rest[joint[1]:], "\"'\\ \r\n{$")
		if piece == "" || !strings.HasPrefix(rest[joint[1]+len(piece):], rest[:1]) {
			return end
		}
		end += joint[1] + len(piece)
	}
}

// widerKind is secretKind for a name that has a word such as "cache" or "site", or that goes on after the secret's.
func widerKind(name string) string {
	words := wordsOf(name)
	if len(words) == 0 || slices.ContainsFunc(words, deniesSecret) || describesSecret(words[len(words)-1]) {
		return ""
	}
	if last := words[len(words)-1]; last == "authorization" || last == "auth" {
		return "token"
	}
	for end := len(words); end > 0; end-- {
		last, before := words[end-1], words[max(end-2, 0)]
		isClearlySecret := isKeyWord(before) || before == "secret"
		isAmbiguous := last == "key" || last == "token" && slices.ContainsFunc(words, isPublicWord)
		if what := kindOfWords(name, words[:end]); what != "" && (isClearlySecret || !isAmbiguous) {
			return what
		}
	}
	return ""
}

func deniesSecret(word string) bool {
	switch word {
	case "public", "publishable", "pub", "anon", "hashed", "encrypted", "example", "sample", "fake", "dummy", "mock",
		"existing":
		return true
	}
	return false
}

// describesSecret tells whether a name's last word makes it that of something about a secret.
func describesSecret(word string) bool {
	switch word {
	case "id", "ids", "name", "url", "uri", "file", "path", "hash", "digest", "arn", "ref", "header", "label", "type",
		"pattern", "regex", "regexp", "chars", "characters", "charset", "alphabet", "format", "version", "prefix",
		"sha", "checksum", "fingerprint", "address", "contract", "uuid", "guid", "class", "icon", "error", "endpoint",
		"code":
		return true
	}
	return false
}

// kindOfBareKey knows "key" as a secret's name in a URL's query, and in a section such as {"Jwt": {"Key": ...}}.
func (f *secretFinder) kindOfBareKey(start int, name string) string {
	if !strings.EqualFold(name, "key") || start == 0 {
		return ""
	}
	if before := f.text[start-1]; before == '?' || before == '&' {
		return "key"
	}
	before := f.text[max(start-maxPassword, 0):start]
	if open := strings.LastIndexByte(before, '{'); open > strings.LastIndexByte(before, '}') {
		before = before[:open]
	}
	before = strings.TrimRight(before, " \t\r\n\"'")
	section, isSection := strings.CutSuffix(before, ":")
	words := wordsOf(section[strings.LastIndexAny(section, " \t\n{")+1:])
	if f.bare && isSection && slices.ContainsFunc(words, isKeyWord) {
		return "key"
	}
	return ""
}

func isGenerated(text string) bool {
	return random.Likely(text) && !isPlaceholder(text) && !isLocation(text)
}

// isTypedPassword tells whether a variable's value is a password with signs, spaces, accents or several words.
func isTypedPassword(text string) bool {
	const shortest = 8
	if len(text) < shortest || strings.ContainsAny(text, "$`") || strings.IndexByte("*&!|>[{(%", text[0]) >= 0 ||
		isPlaceholder(text) || isLocation(text) || lex.ContainsAny(strings.ToLower(text), "passw", "secret") {
		return false
	}
	lower, upper := countOf(text, isLower), countOf(text, isUpper)
	return lower > 0 && upper > 0 && (countOf(text, isDigit) > 0 || upper > 2 && !strings.ContainsAny(text, " .(:"))
}

// widerURL reads a password with a slash, or a token in the place of the user, from after a URL's slashes.
func (f *secretFinder) widerURL(at int) {
	rest := upTo(f.from(at), "\"'`<> \t\r\n\\,")
	sign := strings.IndexByte(rest, '@')
	if sign < 0 {
		return
	}
	user, password, hasPassword := strings.Cut(rest[:sign], ":")
	host, beforeSlash := upTo(rest[sign+1:], ":/?;)"), upTo(password, "/")
	// In host:80/@name the digits are a port.
	isPort := beforeSlash != "" && countOf(beforeSlash, isDigit) == len(beforeSlash) &&
		(strings.Contains(user, ".") || user == "localhost" || !isGenerated(password))
	switch {
	case host == "" || strings.ContainsAny(user, "/?{$"):
	case strings.Contains(password, "/"):
		if !isPort && !strings.ContainsAny(password, "{$%") && !isPlaceholder(password) && !isSampleHost(host) {
			f.addWider(at+len(user)+1, at+sign, "password", strings.ToLower(host), "")
		}
	case !hasPassword && isGenerated(user) && !isErrorTracker(rest[sign+1:]):
		f.addWider(at, at+sign, "token", strings.ToLower(host), "")
	}
}

// isErrorTracker knows the address of Sentry and its kin, whose key is public, by the project's number at its end.
func isErrorTracker(address string) bool {
	_, project, _ := strings.Cut(address, "/")
	return strings.Contains(address, "sentry") || project != "" && isDigit(project[0])
}

// commandPassword matches, from a client's name on, the flag that gives it a password.
var commandPassword = sync.OnceValue(func() *regexp.Regexp {
	const password = `([^\s"'\x60]+)`
	return regexp.MustCompile(`^(?:curl\b[^\n|;]*? (?:-u ?|--user[ =])["']?[^\s:]+:` + password +
		`|mysql\w* (?:[^\n|;]*? )?-p["']?` + password + `|sshpass -p ?["']?` + password + `)`)
})

var clients = []string{"curl ", "mysql ", "mysqldump ", "mysqladmin ", "sshpass "}

func (f *secretFinder) command(at int) {
	match := commandPassword().FindStringSubmatchIndex(f.from(at))
	for i := 2; i < len(match); i += 2 {
		if match[i] < 0 {
			continue
		}
		start, end := at+match[i], at+match[i+1]
		if text := f.text[start:end]; isGenerated(text) && text[0] != '$' || isTypedPassword(text) {
			f.addWider(start, end, "password", "", "")
		}
	}
}
