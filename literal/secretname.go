package literal

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/shadowscan/shadowscan/internal/text/lex"
	"github.com/shadowscan/shadowscan/internal/text/random"
)

const (
	maxName     = 80
	maxPassword = 200
)

// link matches what joins a name to its value, up to the value or its quote. The group "strong" is an assignment or
// an entry; the other forms also occur between a name and what is no value of it.
var link = sync.OnceValue(func() *regexp.Regexp {
	const quote = `\\?["'\x60]`
	return regexp.MustCompile(`^(?:` + strings.Join([]string{
		`["']?\s+value\s*[:=][ \t]*`, // Kubernetes' name and value, XML's key and value
		`(?:[ \t]*:[ \t]*[&\w.<>\[\]?' |]+?| +string| *\{ *get;[\w; ]*\})[ \t]*=[ \t]*[bru@]?` + quote, // after a type
		`(?:` + quote + `)?[\])]?[ \t]*(?:\|\|=?|\?\?=?|\?:|or |===?|!==?)[ \t]*` + quote,
		`(?:` + quote + `)?\]?[ \t]*(?P<strong>=>|:=|:-|=|:)` +
			`(?:[ \t]*\(?\r?\n[ \t]*` + quote + `|[ \t]*(?:(?:\[\]byte\(|[bru@])` + quote + `)?)`,
		quote + `[ \t]*,\s*(?:default[ \t]*[=:][ \t]*)?` + quote,
		`\(` + quote, `(?i: by)? ['"]`, `>`,
	}, "|") + `)`)
})

// named reads the value that is given to the name around an offset, if that is a secret's name.
func (f *secretFinder) named(at int) {
	start, end := at, at
	for start > 0 && at-start < maxName && isNameByte(f.text[start-1]) {
		start--
	}
	for end < len(f.text) && end-at < maxName && isNameByte(f.text[end]) {
		end++
	}
	f.next = end
	if end == len(f.text) || strings.IndexByte(".;,)}", f.text[end]) >= 0 {
		return
	}
	name := f.text[start:end]
	// In "/login/reset_password" the name is a part of a path.
	if start > 1 && f.text[start-1] == '/' && f.text[start-2] != '/' {
		return
	}
	// In arn:aws:secretsmanager:eu-west-1:123:secret:name it is a part of a reference.
	if start > 0 && f.text[start-1] == ':' && isInARN(f.text[max(start-maxName, 0):start]) {
		return
	}
	if !f.plainlyNamed(start, end, name) {
		f.widerNamed(start, end)
	}
}

// plainlyNamed reads the value of a name that ends in a secret's word, and tells whether that is a secret.
func (f *secretFinder) plainlyNamed(start, end int, name string) bool {
	what := secretKind(name)
	if what == "" {
		return false
	}
	v, ok := f.valueAfter(start, end)
	if !ok || !v.isSecret(name, what, f.text[v.start:v.end]) {
		return false
	}
	host := ""
	if what == "password" {
		host = f.hostNear(v.start)
	}
	if v.start > 0 && v.end < len(f.text) && isQuote(f.text[v.start-1]) && f.text[v.end] == f.text[v.start-1] {
		v.end = f.lastPiece(v.end)
	}
	f.add(v.start, v.end, what, host, name)
	return true
}

// followsString tells, by the text before it, a name in the middle of a list of strings.
func followsString(before string) bool {
	before, inList := strings.CutSuffix(strings.TrimRight(strings.TrimRight(before, `"'`), " \t\r\n"), ",")
	return inList && before != "" && isQuote(before[len(before)-1])
}

func isInARN(before string) bool {
	return strings.Contains(before[strings.LastIndexAny(before, " \t\n\"'`")+1:], "arn:")
}

func isNameByte(c byte) bool { return lex.IsASCIIWordByte(c) || c == '-' }

// secretKind returns "password", "secret", "token" or "key" for the name of one.
func secretKind(name string) string {
	words := wordsOf(name)
	for len(words) > 1 && isQualifier(words[len(words)-1]) {
		words = words[:len(words)-1]
	}
	// OnePassword is a product.
	if len(words) == 0 || strings.EqualFold(name, "OnePassword") || slices.ContainsFunc(words, isPublicWord) {
		return ""
	}
	return kindOfWords(name, words)
}

// kindOfWords judges a name by the last of some of its words.
func kindOfWords(name string, words []string) string {
	switch last := words[len(words)-1]; {
	case strings.HasSuffix(last, "password") || last == "passwd" || last == "passphrase" ||
		last == "pwd" && name != "PWD" ||
		last == "pass" && (!strings.HasSuffix(name, "Pass") || isAccountWord(words[max(len(words)-2, 0)])) ||
		last == "requirepass" || last == "identified":
		return "password"
	case strings.HasSuffix(last, "secret") || last == "key" && slices.Contains(words, "secret") || last == "secretkey":
		return "secret"
	case strings.HasSuffix(last, "token") || last == "credential" || last == "credentials":
		return "token"
	case last == "apikey" || last == "accesskey" || last == "privatekey":
		return "key"
	case last == "key" && len(words) > 1 && (name == strings.ToUpper(name) || isKeyWord(words[len(words)-2])):
		return "key"
	}
	return ""
}

// isQualifier tells whether a word may follow the one that makes a name a secret's.
func isQualifier(word string) bool {
	switch word {
	case "prod", "production", "live", "staging", "dev", "test", "local", "default", "fallback", "value", "base", "hex",
		"str", "string", "old", "new", "primary", "secondary", "confirmation", "v":
		return true
	}
	return isDigit(word[0])
}

func isPublicWord(word string) bool {
	switch word {
	case "public", "publishable", "pub", "site", "anon", "cache", "storage", "gpg", "csrf", "page", "continuation",
		"idempotency", "partition", "routing", "hashed", "encrypted", "example", "sample", "fake", "dummy", "mock",
		"existing":
		return true
	}
	return false
}

// isAccountWord tells dbPass from renderPass.
func isAccountWord(word string) bool {
	switch word {
	case "pass", "db", "smtp", "mail", "user", "admin", "root", "redis", "ftp", "auth", "key", "store":
		return true
	}
	return false
}

func isKeyWord(word string) bool {
	switch word {
	case "api", "private", "access", "signing", "sign", "encryption", "encrypt", "auth", "license", "master", "app",
		"client", "account", "subscription", "hmac", "jwt", "aes", "shared", "admin", "service", "server", "consumer",
		"webhook":
		return true
	}
	return false
}

// value is what follows a name.
type value struct {
	start, end int
	// direct is set where the name is assigned the value, and setting where that happens in a settings file, a
	// connection string or a named argument, so that even a plain word is meant as the secret.
	direct, setting bool
	// loose is set on a bare word in code, which may be a variable.
	loose bool
}

func (f *secretFinder) valueAfter(nameStart, nameEnd int) (value, bool) {
	rest := f.from(nameEnd)
	match := link().FindStringSubmatchIndex(rest[:min(len(rest), maxPassword)])
	if match == nil || match[1] == len(rest) {
		return value{}, false
	}
	joint := rest[:match[1]]
	v := value{start: nameEnd + len(joint), direct: match[2] >= 0 || strings.Contains(joint, "value")}
	if isQuote(rest[len(joint)]) && !isQuote(joint[len(joint)-1]) {
		v.start++
	}
	line := f.text[max(nameStart-reach/4, 0):nameStart]
	line = line[strings.LastIndexByte(line, '\n')+1:]
	inString := strings.Count(line, `"`)%2 == 1 || strings.Count(line, "'")%2 == 1 || strings.Count(line, "`")%2 == 1
	if quote := f.text[v.start-1]; isQuote(quote) {
		// In "password=" + x + "...", the quote closes a string.
		if inString && !isQuote(rest[0]) && strings.Count(line, string(quote))%2 == 1 && !strings.Contains(joint, `\`) {
			return value{}, false
		}
		text := upTo(f.from(v.start), string(quote)+"\n")
		v.end, v.setting = v.start+len(strings.TrimSuffix(text, `\`)), v.direct && (f.bare || joint == "=")
		afterComma := strings.Contains(joint, ",")
		if afterComma && followsString(f.text[max(nameStart-maxName, 0):nameStart]) && !random.Is(text) {
			return value{}, false
		}
		// In {"a": "Token", "b": 1}, what follows the comma is the next key.
		after := f.from(v.start + len(text))
		return v, strings.HasPrefix(after, string(quote)) && (!afterComma || !strings.HasPrefix(after[1:], ":"))
	}
	return f.bareValue(v, joint, line, inString)
}

func (f *secretFinder) bareValue(v value, joint, line string, inString bool) (value, bool) {
	ends := " \t\r\n\"'`\\"
	inList := joint == "=" && strings.ContainsAny(line[max(len(line)-2, 0):], ";?&")
	switch {
	case joint == ">":
		text := upTo(f.from(v.start), "<\n")
		v.end, v.direct, v.setting = v.start+len(text), true, true
		return v, strings.HasSuffix(line, "<") && strings.HasPrefix(f.from(v.end), "</")
	case strings.HasSuffix(line, "${"):
		ends += "}"
		v.setting = true
	case inList || inString:
		ends += ";&,)"
		v.setting = joint == "=" && (inList || f.bare || strings.Contains(line, "user="))
		v.loose = !v.setting
	case f.bare:
		// A generated value may hold any sign, and all of it must be masked.
		if word := upTo(f.from(v.start), " \t\r\n"); random.Is(upTo(word, ends)) && !strings.ContainsAny(line, "{[(") {
			ends = " \t\r\n"
		}
		if strings.ContainsAny(line, "{[") {
			ends += ",}]"
		}
		v.setting = true
	default:
		ends += ";,)"
		v.loose = true
	}
	text := upTo(f.from(v.start), ends)
	v.end = v.start + len(text)
	// More words on the line make it a sentence.
	after := strings.TrimLeft(f.from(v.end), " ")
	isProse := joint != "=" && after != "" && lex.IsASCIIWordByte(after[0])
	return v, !isProse && text != "" && strings.IndexByte("*&!|>[{(=+?", text[0]) < 0
}

func isQuote(c byte) bool { return c == '"' || c == '\'' || c == '`' }

func (v value) isSecret(name, what, text string) bool {
	switch {
	case len(text) < 3 || isPlaceholder(text) || isLocation(text) || !isPrintable(text):
		return false
	case v.loose:
		return random.Is(text) && !strings.ContainsAny(text, "([.<")
	case random.Is(text):
		return true
	case what == "token" || what == "key" || len(text) > maxPassword || isCode(text):
		return false
	case strings.Contains(strings.ToLower(text), "password") && len(text) == len("password1"):
		return false
	case name == "pass" || name == "Pass" || strings.EqualFold(name, "identified") && !v.direct:
		return isMixed(text)
	case isMixed(text):
		return (v.direct || len(text) >= 6) && (what == "password" || len(text) >= 8)
	}
	isConstant := v.direct && name == strings.ToUpper(name) && strings.Contains(name, "_")
	return what == "password" && (v.setting || isConstant) && isPlainPassword(name, text)
}

var hostEntry = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)(?:(?:host|hostname|server|data source|addr)` +
		`["']?[ \t]*(?:=>|[:=])[ \t]*["']?(?:tcp:)?|` +
		`(?:url|uri|dsn)["']?[ \t]*[:=][ \t]*["']?[\w:+]+://)([\w.-]+|\(local\w*\))`)
})

// hostNear returns the host that is named nearest to a password, within a few lines.
func (f *secretFinder) hostNear(at int) string {
	const near = 240
	start := max(at-near, 0)
	around := f.text[start:min(at+near/2, len(f.text))]
	host, nearest := "", 2*near
	if strings.Contains(around, " dbname=") && !strings.Contains(around, "host=") {
		// PostgreSQL's connection strings default to this machine.
		return "localhost"
	}
	for _, match := range hostEntry().FindAllStringSubmatchIndex(around, -1) {
		from, to := min(start+match[0], at), max(start+match[0], at)
		if distance := to - from + 40*strings.Count(f.text[from:to], "\n"); distance < nearest {
			host, nearest = strings.ToLower(around[match[2]:match[3]]), distance
		}
	}
	return host
}
