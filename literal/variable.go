package literal

import (
	"strings"

	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// Variable is a reference to a setting inside a text.
type Variable struct {
	Name string
	// Start is the byte offset of the name.
	Start int
	// Braced is false for the shell's plain $NAME.
	Braced bool
	// Fallback is set where the reference has a default, or only tests the variable.
	Fallback bool
}

// Variables finds the references that settings files make: $NAME, ${NAME}, ${NAME:-default}, Spring's ${a.b:default},
// ${env:NAME}, GitHub's ${{ env.NAME }}, Kubernetes' $(NAME), Symfony's %env(NAME)% and Supabase's env(NAME).
func Variables(text string) []Variable {
	var found []Variable
	for at := 0; at < len(text); at++ {
		var v Variable
		switch {
		case strings.HasPrefix(text[at:], "$$"):
			at++
		case text[at] == '$':
			v = dollarVariable(text, at+1)
		case text[at] == '(' && strings.HasSuffix(text[:at], "%env"),
			at == len("env") && strings.HasPrefix(text, "env("):
			inside := upTo(text[at+1:min(at+maxPassword, len(text))], ")")
			processors := strings.LastIndexByte(inside, ':') + 1
			v = Variable{inside[processors:], at + 1 + processors, true, strings.HasPrefix(inside, "default:")}
		}
		if v.Name != "" && !isDigit(v.Name[0]) {
			found = append(found, v)
		}
	}
	return found
}

func dollarVariable(text string, at int) Variable {
	rest := text[at:]
	for _, opening := range []string{"{{ env.", "{{env.", "{env:", "{env.", "{?", "{", "("} {
		if !strings.HasPrefix(rest, opening) {
			continue
		}
		start := at + len(opening)
		name := leadingName(text[start:], opening == "{")
		after := text[start+len(name):]
		if opening == "(" && (!strings.HasPrefix(after, ")") || name != strings.ToUpper(name)) {
			return Variable{}
		}
		// In ${NAME-default} the dash is no part of the name.
		if before, _, dashed := strings.Cut(name, "-"); dashed && before == strings.ToUpper(before) {
			return Variable{before, start, true, true}
		}
		hasDefault := after != "" && strings.IndexByte(":+=,", after[0]) >= 0 && !strings.HasPrefix(after, ":?")
		return Variable{name, start, true, hasDefault || opening == "{?"}
	}
	return Variable{Name: leadingName(rest, false), Start: at}
}

func leadingName(text string, dotted bool) string {
	end := 0
	for end < len(text) && (lex.IsASCIIWordByte(text[end]) || dotted && (text[end] == '.' || text[end] == '-')) {
		end++
	}
	return text[:end]
}
