package format

import (
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/lang/lower"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// Terraform reads a file as one Map, shaped as in Terraform's JSON syntax: a block is a Pair, with one more Map around
// its body for each label. A reference such as var.image is one Name, and any other expression an Operation.
func Terraform(file *fact.File) error {
	r := terraformReader{cursor: newCursor(file)}
	var entries []fact.ID
	for r.more() {
		entries = append(entries, r.entries()...)
	}
	if r.tooDeep {
		return errTooDeep
	}
	return r.Finish(r.Group(fact.Map, span(0, len(r.text)), entries...))
}

type terraformReader struct {
	cursor
	depth   int
	tooDeep bool
}

// gap passes over comments and some white space.
func (r *terraformReader) gap(white string) {
	for r.skip(white); r.peek() == '#' || r.sees("//") || r.sees("/*"); r.skip(white) {
		if r.sees("/*") {
			r.comment("*/")
		} else {
			r.comment("\n")
		}
	}
}

// entries reads attributes and blocks, and the brace that closes them.
func (r *terraformReader) entries() (entries []fact.ID) {
	for r.gap(space + ","); r.more() && !r.take("}"); r.gap(space + ",") {
		start := r.at
		entries = append(entries, r.attribute())
		r.at = max(r.at, start+1)
	}
	return entries
}

// attribute reads a key with its value, or a block. Of a for expression it keeps the operands.
func (r *terraformReader) attribute() fact.ID {
	var keys []fact.ID
	for r.gap(blank); isLetter(r.peek()) || r.peek() == '"'; r.gap(blank) {
		if r.peek() == '"' {
			keys = append(keys, r.string())
		} else if word := r.reference(); r.spelled(word) == "for" && r.peek() == ' ' {
			return r.Add(r.Node(fact.Spread, word), fact.Value, r.expression(space))
		} else {
			keys = append(keys, r.word(word))
		}
	}
	if r.peek() != '{' && !r.take("=") {
		r.take(":")
	}
	value := r.expression(blank)
	for i := len(keys) - 1; i >= 0; i-- {
		if value = r.entry(keys[i], value); i > 0 {
			value = r.Group(fact.Map, r.SpanOf(value), value)
		}
	}
	return value
}

// expression reads up to a comma or a closing bracket, and to the line's end unless that is among the white space.
func (r *terraformReader) expression(white string) fact.ID {
	if r.depth++; r.depth > maxNesting/2 {
		r.tooDeep, r.at = true, len(r.text)
	}
	start := r.at
	var operands []fact.ID
	for r.gap(white); r.more() && strings.IndexByte(",)]}\n", r.peek()) < 0; r.gap(white) {
		if operand := r.operand(); operand != 0 {
			operands = append(operands, operand)
		}
	}
	if r.depth--; len(operands) == 1 {
		return operands[0]
	}
	return r.Group(fact.Operation, span(start, r.at), operands...)
}

func (r *terraformReader) operand() fact.ID {
	start := r.at
	switch next := r.peek(); {
	case next == '"':
		return r.string()
	case r.take("<<"):
		return r.heredoc()
	case r.take("{"):
		entries := r.entries()
		return r.Group(fact.Map, span(start, r.at), entries...)
	case r.take("["), r.take("("):
		items := r.items()
		return r.Group(fact.List, span(start, r.at), items...)
	case isDigit(next):
		digits := r.reference()
		return r.Leaf(fact.Number, digits, r.spelled(digits))
	case isLetter(next):
		word := r.reference()
		name := r.Leaf(fact.Name, word, r.spelled(word))
		if !r.take("(") {
			return name
		}
		args := r.items()
		return r.Call(span(start, r.at), name, args...)
	}
	r.at++
	return 0
}

// items reads expressions, and the bracket that closes them.
func (r *terraformReader) items() (items []fact.ID) {
	for r.gap(space + ","); r.more() && strings.IndexByte(")]}", r.peek()) < 0; r.gap(space + ",") {
		items = append(items, r.expression(space))
	}
	r.at = min(r.at+1, len(r.text))
	return items
}

func (r *terraformReader) reference() fact.Span {
	start := r.at
	for isLetter(r.peek()) || lex.IsWordByte(r.peek()) || r.peek() == '.' || r.peek() == '-' {
		r.at++
	}
	return span(start, r.at)
}

func (r *terraformReader) string() fact.ID {
	start := r.at
	r.at++
	from := r.at
	var pieces []fact.ID
	text := func() { pieces = append(pieces, lower.Pieces(r.Builder, r.text, span(from, r.at), backslashes)...) }
	for r.more() && r.peek() != '"' && r.peek() != '\n' {
		switch {
		case r.take("$${"), r.take(`\\`), r.take(`\"`):
		case r.sees("${"):
			text()
			r.at += len("${")
			pieces = append(pieces, r.items()...)
			from = r.at
		default:
			r.at++
		}
	}
	text()
	r.take(`"`)
	return r.Text(span(start, r.at), pieces...)
}

func (r *terraformReader) heredoc() fact.ID {
	r.take("-")
	tag := r.spelled(r.name())
	r.pass("\n")
	start, end := r.at, r.at
	for r.more() && strings.TrimSpace(r.spelled(r.until("\n"))) != tag {
		r.take("\n")
		end = r.at
	}
	return r.literal(span(start, end))
}
