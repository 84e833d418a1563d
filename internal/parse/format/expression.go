package format

import (
	"strings"

	"github.com/shadowscan/shadowscan/internal/budget"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/lang/lower"
)

// nestingLimit and chainLimit bound an embedded expression. What lies beyond them is read flat.
var (
	nestingLimit = budget.Limit{Max: 40, What: "levels of brackets in a template's code"}
	chainLimit   = budget.Limit{Max: 40, What: "links in a chain of calls in a template's code"}
)

// expressionReader reads the code in templates. It knows only what their languages share: names, members, strings,
// calls and concatenation. All else is an Operation of the operands in it.
type expressionReader struct {
	cursor
	syntax syntax
	depth  int
	// tags finds a template's tags in the strings of a page's own script.
	tags *tagReader
}

func expression(c cursor, code fact.Span, s syntax) fact.ID {
	c.text, c.at = c.file.Source[:code.End], code.Start
	r := expressionReader{cursor: c, syntax: s}
	if s == tagSyntax && (r.take(">") || r.take("#>")) {
		return r.partial(code)
	}
	return r.whole()
}

// partial reads the rest of Handlebars' {{> parts/row item}} as a call of ">".
func (r *expressionReader) partial(code fact.Span) fact.ID {
	callee := r.Leaf(fact.Name, span(r.at-1, r.at), ">")
	var args []fact.ID
	if r.skip(space); isLetter(r.peek()) {
		args = append(args, r.literal(r.until(space)))
	}
	return r.Call(code, callee, append(args, r.list(0)...)...)
}

func (r *expressionReader) mayNest() bool { return nestingLimit.AllowsAt(r.Builder, r.depth+1, r.at) }

func (r *expressionReader) whole() fact.ID {
	start := r.at
	return r.one(start, r.list(0))
}

func (r *expressionReader) one(start int, items []fact.ID) fact.ID {
	if len(items) == 1 {
		return items[0]
	}
	return r.Group(fact.Operation, span(start, r.at), items...)
}

// gap passes over white space and comments.
func (r *expressionReader) gap() {
	r.skip(space)
	for r.syntax == rubySyntax && r.peek() == '#' {
		r.comment("\n")
		r.skip(space)
	}
	if r.syntax == phpSyntax || r.syntax == scriptSyntax {
		r.skipCode()
	}
}

// list reads items up to a closing bracket, or to the end.
func (r *expressionReader) list(closer byte) []fact.ID {
	var items []fact.ID
	r.depth++
	for r.gap(); r.more() && r.peek() != closer; r.gap() {
		start := r.at
		if item := r.item(true); item != 0 {
			items = append(items, item)
		}
		r.at = max(r.at, start+1)
	}
	r.depth--
	r.at = min(r.at+1, len(r.text))
	return items
}

// item reads a value, or a key with its value.
func (r *expressionReader) item(mayBeCommand bool) fact.ID {
	start := r.at
	first := r.sum(mayBeCommand)
	kind, end := r.KindOf(first), r.at
	r.skip(blank)
	mayBeKey := kind == fact.Name || kind == fact.Literal
	// A colon after a blank belongs to a ternary.
	isOperator := r.sees("==") || r.sees("::") || end != r.at && r.peek() == ':'
	if isKey := mayBeKey && (r.take("=>") || !isOperator && (r.take("=") || r.take(":"))); !isKey {
		r.at = end
		return first
	}
	r.gap()
	value := r.sum(false)
	if kind == fact.Name {
		first = r.Word(r.SpanOf(first), r.NameOf(first))
	}
	return r.Pair(span(start, r.at), first, value)
}

// sum reads operands joined by operators.
func (r *expressionReader) sum(mayBeCommand bool) fact.ID {
	start := r.at
	operands := []fact.ID{r.operand(mayBeCommand)}
	kind, flags, isPipe := fact.Text, fact.Plus, false
	for operands[0] != 0 {
		end := r.at
		r.skip(blank)
		switch {
		case r.take("??") || r.take("||") || r.take("?:") || r.take("or "):
			kind, flags = fact.Choice, fact.Fallback
		case r.take("+") || r.take("~") || r.syntax == phpSyntax && r.take("."):
		case r.syntax == tagSyntax && r.take("|"):
			kind, flags, isPipe = fact.Operation, 0, true
		case r.take("? ") || r.take("&&") || r.take("==") || r.take("!=") || kind == fact.Operation && r.take(":"):
			kind, flags = fact.Operation, 0
		default:
			if r.at = end; len(operands) == 1 {
				return operands[0]
			}
			if isPipe && kind == fact.Operation {
				return r.Add(r.Named(kind, span(start, end), "|", start), fact.Item, operands...)
			}
			return r.Flag(r.Group(kind, span(start, end), operands...), flags)
		}
		r.skip(space + "=")
		operands = append(operands, r.operand(r.syntax == tagSyntax))
	}
	return 0
}

func isKeyword(word string) bool {
	switch word {
	case "if", "elif", "elsif", "else", "unless", "and", "or", "not", "in", "of", "is", "as", "do",
		"end", "then", "when",
		"with", "set", "new", "return", "await", "var", "let", "const", "function":
		return true
	}
	return false
}

func (r *expressionReader) operand(mayBeCommand bool) fact.ID {
	start := r.at
	value := r.primary()
	for chain := 0; value != 0 && chainLimit.AllowsAt(r.Builder, chain, r.at) && r.mayNest(); chain++ {
		switch {
		case r.take("("):
			args := r.list(')')
			value = r.Call(span(start, r.at), value, args...)
		case r.take("["):
			key := r.one(r.at, r.list(']'))
			value = r.Index(span(start, r.at), value, key)
		case r.memberMark():
			name := r.name()
			value = r.Member(span(start, r.at), value, r.spelled(name), name.Start)
		case r.opensBlock():
			value = r.withBlock(start, value)
		case mayBeCommand && (r.KindOf(value) == fact.Name || r.KindOf(value) == fact.Member):
			return r.command(start, value)
		default:
			return value
		}
	}
	return value
}

// opensBlock takes the start of a Ruby block that has parameters: { |item| item.name }.
func (r *expressionReader) opensBlock() bool {
	start := r.at
	if r.skip(blank); r.syntax == rubySyntax && r.take("{") {
		if r.skip(blank); r.take("|") {
			return true
		}
	}
	r.at = start
	return false
}

// withBlock reads the rest of a block, and gives it to the call before it.
func (r *expressionReader) withBlock(start int, call fact.ID) fact.ID {
	from := r.at
	var params []fact.ID
	for r.skip(blank + ",()"); isLetter(r.peek()); r.skip(blank + ",()") {
		name := r.name()
		params = append(params, r.Leaf(fact.Param, name, r.spelled(name)))
	}
	r.take("|")
	body := r.one(r.at, r.list('}'))
	block := r.Add(r.Node(fact.Func, span(from, r.at)), fact.Parameter, params...)
	r.Add(block, fact.Body, r.Add(r.Flag(r.Node(fact.Return, r.SpanOf(body)), fact.Implicit), fact.Value, body))
	if r.KindOf(call) != fact.Call {
		return r.Call(span(start, r.at), call, block)
	}
	return r.Add(call, fact.Arg, block)
}

func (r *expressionReader) memberMark() bool {
	for _, mark := range []string{".", "->", "::", "?.", "&.", "?->"} {
		if r.sees(mark) && isLetter(r.byteAt(r.at+len(mark))) && (mark != "." || r.syntax != phpSyntax) {
			return r.take(mark)
		}
	}
	return false
}

// command reads the arguments of a call without parentheses: link_to "Home", "/" or url "home" user.id.
func (r *expressionReader) command(start int, callee fact.ID) fact.ID {
	var args []fact.ID
	end := r.at
	r.depth++
	for r.syntax <= rubySyntax && (isSpace(r.peek()) || len(args) > 0 && r.peek() == ',') {
		if r.skip(blank); r.take(",") {
			r.gap()
		} else if len(args) > 0 && r.syntax == rubySyntax {
			break
		}
		arg := r.argument()
		if arg == 0 {
			break
		}
		args, end = append(args, arg), r.at
	}
	r.depth--
	if r.at = end; len(args) == 0 {
		return callee
	}
	return r.Call(span(start, end), callee, args...)
}

func (r *expressionReader) argument() fact.ID {
	start := r.at
	word := r.spelled(r.name())
	isKey := r.peek() == ':' || r.peek() == '='
	if r.at = start; isKeyword(word) && !isKey || r.peek() == '{' {
		return 0
	}
	return r.item(false)
}

func (r *expressionReader) primary() fact.ID {
	start, first, second := r.at, r.peek(), r.byteAt(r.at+1)
	switch {
	case first == '"' || first == '\'' || first == '`':
		return r.string()
	case isDigit(first):
		digits := r.name()
		return r.Leaf(fact.Number, digits, r.spelled(digits))
	case isLetter(first) || first == '$' || first == '\\' && r.syntax == phpSyntax && isLetter(second):
		if r.at++; first == '\\' {
			start++
		}
		// Of a PHP class, the namespace is passed over: \App\Ferry::all().
		for r.name(); r.syntax == phpSyntax && r.peek() == '\\' && isLetter(r.byteAt(r.at+1)); r.name() {
			r.at++
			start = r.at
		}
		if word := r.text[start:r.at]; !isKeyword(word) || r.peek() == ':' {
			return r.Leaf(fact.Name, span(start, r.at), word)
		}
	case isLetter(second) && (first == '.' && r.syntax == tagSyntax || first == '@' && r.syntax == rubySyntax):
		r.at++
		name := r.name()
		return r.Member(span(start, r.at), r.receiver(first, span(start, start+1)), r.spelled(name), name.Start)
	case isLetter(second) && first == ':' && r.syntax == rubySyntax:
		r.at++
		return r.word(r.name())
	case (first == '(' || first == '[' || first == '{') && r.mayNest():
		r.at++
		return r.bracket(start, first)
	}
	return 0
}

// receiver makes Go's dot, a variable that loops define, or the Self of Ruby's @name.
func (r *expressionReader) receiver(mark byte, at fact.Span) fact.ID {
	if mark == '.' {
		return r.Leaf(fact.Name, at, ".")
	}
	return r.Node(fact.Self, at)
}

func (r *expressionReader) bracket(start int, open byte) fact.ID {
	if open == '(' {
		return r.one(start, r.list(')'))
	}
	items := r.list(open + 2)
	kind := fact.Map
	for _, item := range items {
		if r.KindOf(item) != fact.Pair {
			kind = fact.Operation
		}
	}
	if open == '[' && (kind == fact.Operation || len(items) == 0) {
		kind = fact.List
	}
	return r.Group(kind, span(start, r.at), items...)
}

func (r *expressionReader) string() fact.ID {
	start, quote := r.at, r.peek()
	r.at++
	var pieces []fact.ID
	from := r.at
	for r.more() && r.peek() != quote && (r.peek() != '\n' || quote == '`' || r.syntax != scriptSyntax) {
		here := r.at
		if hole := r.hole(start); hole != 0 {
			pieces = append(append(pieces, lower.Pieces(r.Builder, r.text, span(from, here), backslashes)...), hole)
			from = r.at
			continue
		}
		r.take(`\`)
		r.at = min(r.at+1, len(r.text))
	}
	pieces = append(pieces, lower.Pieces(r.Builder, r.text, span(from, r.at), backslashes)...)
	r.take(string(quote))
	return r.Text(span(start, r.at), pieces...)
}

// hole reads an interpolation in the string that opens at an offset.
func (r *expressionReader) hole(open int) fact.ID {
	start, quote := r.at, r.text[open]
	switch {
	case !r.mayNest() || quote == '\'' && r.tags == nil:
	case r.syntax == rubySyntax && r.take("#{"), quote == '`' && r.syntax == scriptSyntax && r.take("${"),
		r.syntax == scriptSyntax && r.byteAt(open-1) == '$' && r.take("{"),
		r.syntax == phpSyntax && r.sees("{$") && r.take("{"):
		return r.one(start, r.list('}'))
	case r.syntax == phpSyntax && r.peek() == '$' && isLetter(r.byteAt(start+1)):
		return r.primary()
	case r.tags != nil && strings.IndexByte(tagStarts, r.peek()) >= 0:
		r.tags.at = start
		if found, ok := r.tags.next(); ok {
			r.at = min(found.whole.End, len(r.text))
			return expression(r.cursor, found.code, found.syntax)
		}
	}
	return 0
}
