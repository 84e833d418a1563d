package literal

import (
	"path"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/text/lex"
	"github.com/shadowscan/shadowscan/internal/text/random"
)

// wordsOf splits a name at its separators, capitals and digits, in lower case.
func wordsOf(name string) []string {
	var words []string
	for i := 0; i < len(name); {
		end := random.WordEnd(name, i)
		if lex.IsASCIIWordByte(name[i]) && name[i] != '_' {
			words = append(words, strings.ToLower(name[i:end]))
		}
		i = end
	}
	return words
}

func countOf(text string, class func(byte) bool) int {
	n := 0
	for i := range len(text) {
		if class(text[i]) {
			n++
		}
	}
	return n
}

func isPrintable(text string) bool {
	return countOf(text, func(c byte) bool { return c <= ' ' || c > '~' }) == 0
}

// isPlaceholder tells whether a value refers to a secret, or stands where one is to go.
func isPlaceholder(text string) bool {
	lower := strings.ToLower(text)
	first, last := text[0], text[len(text)-1]
	const inVariable = "abcdefghijklmnopqrstuvwxyz_0123456789->.:"
	isVariable := first == '$' && (len(text) < 2 || !isDigit(text[1]) && strings.Trim(lower[1:], inVariable) == "")
	isHash := first == '$' && strings.Count(text, "$") >= 3 && strings.Index(text[1:], "$") < 9
	switch {
	case isVariable, isHash,
		first == '<' && last == '>', first == '[' && last == ']', first == '{' && strings.Contains(text, "}"),
		first == '%' && (last == '%' || len(text) <= 3), first == '@' && last == '@', first == '_' && last == '_',
		strings.Trim(text, text[:1]+"-") == "", strings.HasPrefix(text, "ENC("), strings.HasPrefix(text, "ENC["):
		return true
	case lex.ContainsAny(lower, "${", "$(", "{{", "#{", "{$", "{}", "<%", "%(", "xxxx", "***", "...", "changeme",
		"change-me", "change_me", "changeit", "changethis", "example", "placeholder", "redacted", "masked", "000000000",
		"sha256$"):
		return true
	}
	if random.Is(text) {
		return false
	}
	words := wordsOf(text)
	return lex.ContainsAny(text, "%s", "%v", "{", "<") || slices.ContainsFunc(words, isFillerWord) ||
		!slices.ContainsFunc(words, func(word string) bool { return !isGenericWord(word) })
}

func isFillerWord(word string) bool {
	switch word {
	case "change", "replace", "insert", "enter", "here", "todo", "tbd", "fixme", "dummy", "fake", "sample", "xxx",
		"foo", "bar", "foobar", "unset", "unused", "invalid", "wrong", "generate", "random", "put", "mock", "not":
		return true
	}
	return strings.HasPrefix(word, "your")
}

// isGenericWord tells whether a word only says what a secret is.
func isGenericWord(word string) bool {
	switch strings.TrimPrefix(strings.TrimPrefix(word, "my"), "some") {
	case "", "a", "the", "password", "passwd", "pass", "pwd", "pw", "secret", "token", "key", "api", "db", "database",
		"user", "username", "auth", "access", "test", "very", "super", "strong", "secure", "long", "secretpassword",
		"value", "string":
		return true
	}
	return false
}

// isLocation tells whether a value says where a secret is: a path, a URL or an address.
func isLocation(text string) bool {
	startsWith := func(prefix string) bool { return strings.HasPrefix(text, prefix) }
	return strings.Contains(text, "://") || startsWith("0x") && len(text) == 42 ||
		slices.ContainsFunc([]string{"arn:", "./", "../", "~/", "classpath:", "file:"}, startsWith) ||
		text[0] == '/' && (len(text) < random.Shortest || text == strings.ToLower(text)) ||
		slices.Contains([]string{".pem", ".key", ".json", ".txt", ".p12", ".html"}, path.Ext(text))
}

// isCode tells whether a value is a pattern, a rule, a selector or an expression.
func isCode(text string) bool {
	return strings.ContainsAny(text, `|\()[]:=,/`) || strings.IndexByte("^#.?-@", text[0]) >= 0
}

// isMixed tells whether a value has the digits or signs of a made-up password, and is no name such as "oauth2_secret".
func isMixed(text string) bool {
	digits, letters := countOf(text, isDigit), countOf(text, isLower)+countOf(text, isUpper)
	separators := countOf(text, func(c byte) bool { return c == '_' || c == '-' || c == '.' || c == '#' })
	signs := len(text) - digits - letters - separators
	oneCase := text == strings.ToLower(text) || text == strings.ToUpper(text)
	isName := signs == 0 && separators > 0 && oneCase
	if isName && lex.ContainsAny(strings.ToLower(text), "password", "secret", "token", "key") {
		return false
	}
	isPIN := digits == len(text) && digits >= 6
	return isPIN || len(text) >= 5 && letters > 0 && (digits > 0 || signs > 0 && !strings.HasSuffix(text, "?"))
}

// isPlainPassword tells whether a value of letters alone is a password, not a label, a type or a name.
func isPlainPassword(name, text string) bool {
	switch text {
	case "true", "false", "null", "nil", "none", "yes", "off", "required", "optional", "hashed", "encrypted", "hidden",
		"text", "str", "varchar", "boolean", "undefined", "empty", "default", "enabled", "disabled", "auto", "ask",
		"prompt", "plain", "nullable", "confirmed", "env", "input", "always", "never":
		return false
	}
	switch wordsOf(name)[0] {
	case "use", "has", "is", "show", "reset", "forgot", "allow", "require", "ask", "change":
		return false
	}
	return countOf(text, isLower) == len(text) && !lex.ContainsAny(text, "passw", "secret")
}

// isSampleHost tells whether a host is one that documentation makes up.
func isSampleHost(host string) bool {
	host = strings.ToLower(host)
	return lex.Among(host, "host hostname server") || lex.ContainsAny(host, "example", "your", "myhost")
}
