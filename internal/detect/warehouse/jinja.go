package warehouse

import (
	"regexp"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/sql"
	"github.com/shadowscan/shadowscan/internal/text/lex"
	"github.com/shadowscan/shadowscan/internal/text/traced"
)

// tag is a tag of Jinja or Liquid.
type tag struct {
	// code is without its delimiters, and stands at an offset.
	code string
	at   int
	// after is the text that follows the tag.
	after string
}

// expand copies a template that stands at an offset, and has each {{ tag }} written by a function. Statements are
// left out, so the text has all the arms of each condition.
func expand(template string, at int, write func(*traced.Text, tag)) *traced.Text {
	var out traced.Text
	for from := 0; from < len(template); {
		open := nextTag(template, from)
		if out.Copy(template[from:open], at+from); open == len(template) {
			break
		}
		closer := map[byte]string{'{': "}}", '%': "%}", '#': "#}"}[template[open+1]]
		inside, after, _ := strings.Cut(template[open+2:], closer)
		code := strings.TrimLeft(inside, "-+ \t\r\n")
		switch {
		case closer == "}}":
			write(&out, tag{code, at + open + 2 + len(inside) - len(code), after})
		case closer == "%}" && strings.HasPrefix(code, "set ") && !strings.Contains(code, "="):
			// The block is the value of a variable.
			_, after, _ = strings.Cut(after, "endset")
			_, after, _ = strings.Cut(after, closer)
		default:
			out.Insert(" ", at+open)
		}
		from = len(template) - len(after)
	}
	return &out
}

func nextTag(template string, from int) int {
	for i := from; i+1 < len(template); i++ {
		if template[i] == '{' && strings.IndexByte("{%#", template[i+1]) >= 0 {
			return i
		}
	}
	return len(template)
}

// word is a string among a call's arguments, with its offset.
type word struct {
	text string
	at   int
}

var (
	callStart = regexp.MustCompile(`^([\w.]+)\s*\(\s*(\[\s*)?`)
	argument  = regexp.MustCompile(`^["']([\w$ .-]+)["']\s*(,\s*|[)\]])`)
	version   = regexp.MustCompile(`\b(?:v|version)\s*=\s*["']?(\w+)`)
	aliasNext = regexp.MustCompile(`^\s*(?i:as)\s`)
)

// call returns the function that a tag calls, and the constant strings that its arguments, or a first list, start with.
func (t tag) call() (function string, words []word, isList bool) {
	start := callStart.FindStringSubmatch(t.code)
	if start == nil {
		return "", nil, false
	}
	for offset := len(start[0]); ; {
		match := argument.FindStringSubmatch(t.code[offset:])
		if match == nil {
			return start[1], words, start[2] != ""
		}
		words, offset = append(words, word{match[1], t.at + offset + 1}), offset+len(match[0])
	}
}

// writeMacro writes what is known of any other tag. A macro whose result gets an alias makes one value, most often of
// the columns that its first argument names: {{ cents_to_euros("fare") }} as fare.
func writeMacro(out *traced.Text, t tag) {
	function, words, isList := t.call()
	if len(words) == 0 || !aliasNext.MatchString(t.after) || lex.Among(function, "var env_var") {
		out.Insert(sql.Hole, t.at)
		return
	}
	if !isList {
		words = words[:1]
	}
	out.Insert("coalesce(0", t.at)
	for _, column := range words {
		out.Insert(", ", column.at)
		out.Copy(column.text, column.at)
	}
	out.Insert(")", t.at)
}
