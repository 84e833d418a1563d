package quote

import (
	"regexp"
	"strings"
	"sync"

	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// namesCredential tells whether a name, given also in lower case, is that of a credential or of a call that takes one.
func namesCredential(name, lower string) bool {
	if len(lower) < len("pw") {
		return false
	}
	switch lower {
	case "pw", "pdo", "mysqli", "dsn", "identified":
		return true
	case "authenticated", "tokenize", "tokenizer":
		return false
	}
	isKey := strings.HasSuffix(lower, "key") && len(lower) > len("key") &&
		!lex.ContainsAny(lower, "foreign", "primary", "sort", "partition", "query", "unique", "contains", "has")
	return isKey || strings.HasSuffix(lower, "pass") || strings.HasSuffix(lower, "connect") ||
		strings.HasSuffix(lower, "connection") && name != "connection" && name != "Connection" ||
		lex.ContainsAny(lower, "passw", "passph", "pwd", "secret") ||
		lex.ContainsAny(lower, "token", "credential", "bearer", "cookie", "login") ||
		strings.Contains(lower, "auth") && (!strings.Contains(lower, "author") || strings.Contains(lower, "authori"))
}

// readsSetting tells whether a word in lower case starts the read of a setting, whose name may come next.
func readsSetting(word string) bool {
	if strings.Contains(word, "default") {
		return strings.Contains(word, "ordefault") || strings.Contains(word, "or_default") || word == "setdefault"
	}
	return readsEnv(word) || lex.Among(word, "cfg conf") || lex.ContainsAny(word, "config", "setting", "getproperty")
}

func readsEnv(word string) bool {
	return strings.HasPrefix(word, "env") && !strings.HasPrefix(word, "envelope") || strings.HasSuffix(word, "env") ||
		lex.ContainsAny(word, "environ", "_env_", "getenv")
}

// announcesFallback tells whether a word in lower case comes before a fallback: default=, unwrap_or(, orElse(.
func announcesFallback(word string) bool {
	return lex.ContainsAny(word, "default", "fallback", "unwrap_or", "orelse", "or_else") && word != "defaults"
}

// takesDefault tells whether a call of this name takes a key and then its default.
func takesDefault(callee string) bool {
	return strings.HasPrefix(callee, "get") || callee == "fetch" || callee == "string" || callee == "stringvar"
}

// setsEntry tells whether a call of this name takes a key and then its value.
func setsEntry(callee string) bool {
	return callee == "add" || callee == "append" || callee == "define" || callee == "put" ||
		strings.HasPrefix(callee, "set") || lex.ContainsAny(callee, "header", "param", "propert", "option")
}

var (
	clients = []string{
		"curl", "wget", "http -", "https -", "mysql", "mariadb", "mongo", "redis-cli", "sshpass", "sqlcmd", "bcp",
		"ldap", "login",
	}
	hole = sync.OnceValue(func() *regexp.Regexp {
		const inBraces = `[$#]?\{+ ?[A-Za-z_$@][\w.$>()\[\]-]* ?\}+`
		return regexp.MustCompile(`^(?:` + inBraces + `|\$\d|[$:@][a-z_]+|%\(\w+\)s|%[a-z]|\W{0,3})[,)]?$`)
	})
)

// namesClient tells whether a line runs a program whose short flags take credentials.
func namesClient(text string) bool {
	if !lex.ContainsAny(text, " -", `"-`, "'-") {
		return false
	}
	for at := 0; at < len(text); at = wordEnd(text, at) + 1 {
		if lex.StartsWith(text[at:], clients...) {
			return true
		}
	}
	return false
}

// isHole tells whether a value is only the place for one: {token}, $1, :name, %s.
func isHole(value string) bool { return hole().MatchString(value) }

// isVariableName tells whether a word is written as the names of env variables are.
func isVariableName(word string) bool {
	const longestPart = 14
	if len(word) < 2 || word[0] < 'A' || word[0] > 'Z' {
		return false
	}
	for part := range strings.SplitSeq(word, "_") {
		mixesInDigits := strings.ContainsAny(strings.Trim(part, digits), digits)
		if len(part) > longestPart || mixesInDigits && len(part) > len("BASE64") {
			return false
		}
	}
	return strings.Trim(word, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_"+digits) == ""
}

// isDottedName tells whether a string can name a setting or a header.
func isDottedName(text string) bool {
	for i := range len(text) {
		if !lex.IsASCIIWordByte(text[i]) && !isOneOf(text[i], ".:-") {
			return false
		}
	}
	return true
}

func isPlainPath(text string) bool {
	const characters = "abcdefghijklmnopqrstuvwxyz/_-.:{}$" + digits
	return strings.HasPrefix(text, "/") && strings.Trim(text, characters) == ""
}
