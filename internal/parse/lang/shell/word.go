package shell

import (
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/lang/lower"
)

func (p *parser) literal(span fact.Span) fact.ID {
	if span.End = min(span.End, len(p.text)); span.Start >= span.End {
		return 0
	}
	return p.Leaf(fact.Literal, span, p.text[span.Start:span.End])
}

// word reads up to one of the bytes that end it outside quotes. It returns none if it stands at one.
func (p *parser) word(ends string) fact.ID {
	start := p.at
	var pieces []fact.ID
	for !p.done() {
		at := p.at
		switch {
		case at == start && (p.take("<(") || p.take(">(")):
			pieces = append(pieces, p.substitution(at, p.enclosed(")")))
		case strings.IndexByte(ends, p.text[at]) >= 0:
			return p.joined(start, pieces)
		case p.take("'"):
			pieces = append(pieces, p.literal(p.through('\'', false)))
		case p.take("$'"):
			content := p.through('\'', true)
			pieces = append(pieces, lower.Pieces(p.Builder, p.text, content, lower.Escapes{Backslash: true})...)
		case p.take(`"`) || p.take(`$"`):
			pieces = append(pieces, p.expanding(`"`)...)
			p.expect(`"`)
		case p.take("\\\n") || p.take("\\\r\n"):
		case p.take(`\`):
			p.at = min(p.at+1, len(p.text))
			pieces = append(pieces, p.literal(p.since(at+1)))
		case p.sees("$") || p.sees("`"):
			pieces = append(pieces, p.expansion())
		default:
			pieces = append(pieces, p.bare(ends))
		}
	}
	return p.joined(start, pieces)
}

// bare reads unquoted text, with the parentheses of a pattern such as !(a|b).
func (p *parser) bare(ends string) fact.ID {
	start := p.at
	for p.at++; p.at < len(p.text); p.at++ {
		c := p.text[p.at]
		if c == '(' && strings.IndexByte("!@?*+", p.text[p.at-1]) >= 0 {
			if end := strings.IndexAny(p.rest()[1:], "()\n"); end >= 0 && p.rest()[end+1] == ')' {
				p.at += end + 1
				continue
			}
		}
		if strings.IndexByte(ends, c) >= 0 || strings.IndexByte("'\"\\$`", c) >= 0 {
			break
		}
	}
	return p.literal(p.since(start))
}

// joined makes one value of a word's pieces. "$X" is just X.
func (p *parser) joined(start int, pieces []fact.ID) fact.ID {
	switch {
	case p.at == start:
		return 0
	case len(pieces) == 1 && pieces[0] != 0 && p.KindOf(pieces[0]) != fact.Literal:
		return pieces[0]
	}
	return p.Text(p.since(start), pieces...)
}

// through passes a closing quote, and returns what came before it.
func (p *parser) through(quote byte, escapes bool) fact.Span {
	start := p.at
	for ; p.at < len(p.text) && p.text[p.at] != quote; p.at++ {
		if escapes && p.text[p.at] == '\\' && p.at+1 < len(p.text) {
			p.at++
		}
	}
	defer p.expect(string(quote))
	return p.since(start)
}

// expanding reads the inside of double quotes, or with no quote a heredoc.
func (p *parser) expanding(quote string) []fact.ID {
	var pieces []fact.ID
	start := p.at
	for !p.done() && (quote == "" || !p.sees(quote)) {
		switch c := p.text[p.at]; {
		case c == '$' || c == '`':
			pieces = append(pieces, p.literal(p.since(start)), p.expansion())
			start = p.at
		case c == '\\' && p.at+1 < len(p.text) && strings.IndexByte("$`\\\n"+quote, p.text[p.at+1]) >= 0:
			pieces = append(pieces, p.literal(p.since(start)))
			start, p.at = p.at+1, p.at+2
			if p.text[start] == '\n' {
				start++
			}
		default:
			p.at++
		}
	}
	pieces = append(pieces, p.literal(p.since(start)))
	kept := pieces[:0]
	for _, piece := range pieces {
		if piece != 0 {
			kept = append(kept, piece)
		}
	}
	return kept
}

// expansion reads what starts with "$" or a backquote.
func (p *parser) expansion() fact.ID {
	defer p.nest()()
	start := p.at
	switch {
	case p.take("`"):
		var commands []fact.ID
		p.within(p.through('`', true), func() { commands = p.list() })
		return p.substitution(start, commands)
	case p.take("$(("):
		return p.arithmetic(start)
	case p.take("$("):
		return p.substitution(start, p.enclosed(")"))
	case p.take("${"):
		return p.braced(start)
	}
	p.take("$")
	if name := p.parameter(start); name != 0 {
		return name
	}
	return p.literal(p.since(start))
}

func (p *parser) substitution(start int, commands []fact.ID) fact.ID {
	if len(commands) == 1 {
		return commands[0]
	}
	return p.Group(fact.Operation, p.since(start), commands...)
}

// parameter reads the name of a variable, an argument or a special parameter.
func (p *parser) parameter(start int) fact.ID {
	at := p.at
	name := p.identifier()
	if name == "" {
		if p.done() || strings.IndexByte("0123456789@*#?$!-", p.text[at]) < 0 {
			return 0
		}
		name = p.text[at : at+1]
		p.at++
		if '1' <= name[0] && name[0] <= '9' {
			p.arguments = max(p.arguments, int(name[0]-'0'))
		}
	}
	return p.Named(fact.Name, p.since(start), name, at)
}

// braced reads the rest of ${...}.
func (p *parser) braced(start int) fact.ID {
	prefix := ""
	if !p.sees("#}") && !p.sees("!}") && (p.take("#") || p.take("!")) {
		prefix = p.text[p.at-1 : p.at]
	}
	at, name := p.at, p.parameter(start)
	value := name
	if p.take("[") {
		key := p.word("]}")
		p.take("]")
		value = p.Index(p.since(start), name, key)
	}
	operator := ""
	for _, known := range []string{":-", ":=", ":?", ":+", "-", "=", "?", "+"} {
		if p.take(known) {
			operator = strings.TrimPrefix(known, ":")
			break
		}
	}
	operand := p.word("}")
	p.expect("}")
	span := p.since(start)
	switch {
	case operator == "-" || operator == "=":
		if operand == 0 {
			operand = p.Node(fact.Literal, fact.Span{Start: span.End, End: span.End})
		}
		value = p.Flag(p.Group(fact.Choice, span, value, operand), fact.Fallback)
		if operator == "=" {
			return p.Add(p.Named(fact.Var, span, p.NameOf(name), at), fact.Value, value)
		}
	case operator == "+":
		// ${X:+text} takes an unset X for an answer.
		optional := p.Flag(p.Group(fact.Choice, span, value, p.Node(fact.Null, span)), fact.Fallback)
		return p.Add(p.Add(p.Node(fact.Choice, span), fact.Test, optional), fact.Item, operand)
	case operator == "?":
	case operand != 0 || prefix != "":
		return p.Group(fact.Operation, span, value, operand)
	}
	return value
}

// arithmetic reads the rest of ((...)), whose value is a number.
func (p *parser) arithmetic(start int) fact.ID {
	var operands []fact.ID
	for open := 2; open > 0 && !p.done(); {
		at := p.at
		switch name := p.identifier(); {
		case name != "":
			if rest := strings.TrimLeft(p.rest(), " "); strings.HasPrefix(rest, "=") && !strings.HasPrefix(rest, "==") {
				operands = append(operands, p.Leaf(fact.Var, p.since(at), name))
			}
		case p.sees("$"):
			operands = append(operands, p.expansion())
		case p.take("("):
			open++
		case p.take(")"):
			open--
		default:
			p.at++
		}
	}
	span := p.since(start)
	id := p.Add(p.Node(fact.Cast, span), fact.Declared, p.Leaf(fact.Type, fact.Span{Start: start, End: start}, "int"))
	return p.Add(id, fact.Value, p.Group(fact.Operation, span, operands...))
}
