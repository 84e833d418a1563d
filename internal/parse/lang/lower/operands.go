package lower

import (
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/syntax"
)

// FirstToken returns the kind of n's first token, which is the operator of most expressions: "!", "not in", "throw".
func FirstToken(n syntax.Node) string {
	for kid := range n.Children() {
		if !kid.IsNamed() {
			return kid.Kind()
		}
	}
	return ""
}

// Run lowers the operands of a left-nested run of one operator, in order.
func Run(n syntax.Node, operator string, lower func(syntax.Node) fact.ID) []fact.ID {
	var ids []fact.ID
	for ; n.Field("left").OK() && n.Field("operator").Text() == operator; n = n.Field("left") {
		ids = append(ids, lower(n.Field("right")), lower(n.Find("ERROR")))
	}
	ids = append(ids, lower(n))
	slices.Reverse(ids)
	return ids
}

// Regex makes the node for a regular expression literal: /pattern/options, or %r{pattern}options.
func (b Base) Regex(n syntax.Node) fact.ID {
	text := strings.TrimPrefix(n.Text(), "%r")
	closed := strings.TrimRight(text, "abcdefghijklmnopqrstuvwxyz")
	if len(closed) < 2 {
		return b.Node(fact.Regex, n.Span())
	}
	pattern, options := closed[1:len(closed)-1], text[len(closed):]
	if strings.Contains(options, "x") {
		// In extended mode, white space and comments say nothing.
		var plain strings.Builder
		for line := range strings.Lines(pattern) {
			line, _, _ = strings.Cut(" "+line, " #")
			plain.WriteString(strings.Join(strings.Fields(line), ""))
		}
		pattern = plain.String()
	}
	return b.Named(fact.Regex, n.Span(), pattern, n.End()-len(text)+1)
}

// Visibility returns the flag for a modifier that is "public" or "private".
func Visibility(modifier string) fact.Flag {
	switch modifier {
	case "public":
		return fact.Public
	case "private":
		return fact.Private
	}
	return 0
}

// Appending returns the flags of an Assign whose operator adds to its target.
func Appending(operator string) fact.Flag {
	if operator == "+=" {
		return fact.Append | fact.Plus
	}
	return fact.Append
}
