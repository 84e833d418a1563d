// Package other finds the strings of source code in a language that has no parser here.
//
// It knows comments, strings and brackets, and nothing of statements. The tree holds each string with what is
// plain to see around it: the call or index that takes it, the name that it is assigned to, and what it is joined
// with. Code without a string leaves no node.
package other

import (
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/budget"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
)

const maxNesting = 400

var chainLimit = budget.Limit{Max: 400, What: "links in a chain of calls"}

// Read builds the tree of a file, choosing the syntax by its extension.
func Read(file *fact.File) error {
	r := reader{Builder: fact.NewBuilder(file), dialect: dialectOf(file.Path), source: file.Source}
	body := withText(r.sequence())
	if r.tooDeep {
		return fact.ErrTooDeep
	}
	return r.Finish(body...)
}

type reader struct {
	*fact.Builder
	dialect
	source string
	at     int
	// heredocs ends after the heredocs of this line, which are read already.
	heredocs fact.Span
	// closers holds the brackets that are waited for, innermost last.
	closers []byte
	// inBareCall keeps a run of calls without parentheses from nesting without end.
	inBareCall bool
	tooDeep    bool
}

// operand is a node, and whether it holds a string.
type operand struct {
	id      fact.ID
	hasText bool
	// first is set after a comma.
	first bool
}

func ids(operands []operand) []fact.ID {
	list := make([]fact.ID, len(operands))
	for i, o := range operands {
		list[i] = o.id
	}
	return list
}

func withText(operands []operand) []fact.ID {
	return ids(slices.DeleteFunc(operands, func(o operand) bool { return !o.hasText }))
}

func anyText(operands []operand) bool {
	return slices.ContainsFunc(operands, func(o operand) bool { return o.hasText })
}

// sequence reads operands up to a bracket that is waited for, passing over all other punctuation.
func (r *reader) sequence() []operand {
	var operands []operand
	first := true
	for r.blanks(); r.at < len(r.source) && !r.tooDeep; r.blanks() {
		if slices.Contains(r.closers, r.source[r.at]) {
			break
		}
		if o := r.assignment(); o.id != 0 {
			o.first, first = first, false
			operands = append(operands, o)
		} else if !r.character() {
			first = first || r.source[r.at] == ','
			r.at++
		}
	}
	return operands
}

// enclosed reads what follows an opening bracket, and its mate.
func (r *reader) enclosed(open byte) []operand {
	closer := ")]}"[strings.IndexByte("([{", open)]
	r.closers = append(r.closers, closer)
	r.tooDeep = r.tooDeep || len(r.closers) > maxNesting
	operands := r.sequence()
	r.closers = r.closers[:len(r.closers)-1]
	r.take(string(closer))
	return operands
}

// arguments is enclosed, with one operand for all that stands between two commas.
func (r *reader) arguments(open byte) []operand {
	var arguments []operand
	for rest := r.enclosed(open); len(rest) > 0; {
		count := 1
		for count < len(rest) && !rest[count].first && !r.lisp {
			count++
		}
		argument := rest[0]
		if count > 1 {
			span := fact.Span{Start: r.SpanOf(argument.id).Start, End: r.SpanOf(rest[count-1].id).End}
			argument.hasText = anyText(rest[:count])
			argument.id = r.Group(fact.Operation, span, withText(rest[:count])...)
		}
		arguments, rest = append(arguments, argument), rest[count:]
	}
	return arguments
}

// assignment reads an operand, and with it the value of name = value or name: value.
func (r *reader) assignment() operand {
	start := r.at
	target := r.concatenation()
	if r.KindOf(target.id) != fact.Name {
		return target
	}
	r.blanks()
	inCall := len(r.closers) > 0 && r.closers[len(r.closers)-1] == ')'
	assigns := r.take(":=") || r.take("<-") || !r.sees("==") && !r.sees("=>") && r.take("=")
	if !assigns && (!inCall || r.sees("::") || !r.take(":")) {
		return target
	}
	r.blanks()
	value, name := r.concatenation(), r.NameOf(target.id)
	if inCall {
		value.id = r.Pair(r.since(start), r.Word(r.SpanOf(target.id), name), value.id)
	} else {
		value.id = r.Add(r.Leaf(fact.Var, r.since(start), name), fact.Value, value.id)
	}
	return value
}

// concatenation reads "a" + b + "c".
func (r *reader) concatenation() operand {
	start := r.at
	parts := []operand{r.postfix()}
	end := r.at
	for parts[0].id != 0 {
		r.blanks()
		next := r.joined(parts[len(parts)-1])
		if next.id == 0 {
			break
		}
		parts, end = append(parts, next), r.at
	}
	if len(parts) == 1 {
		return parts[0]
	}
	return operand{id: r.Group(fact.Text, fact.Span{Start: start, End: end}, ids(parts)...), hasText: anyText(parts)}
}

// joined reads the operand that continues a concatenation, if any.
func (r *reader) joined(last operand) operand {
	for _, join := range r.joins {
		if join == "" {
			if kind := r.KindOf(last.id); (kind == fact.Literal || kind == fact.Text) && r.sees(`"`) {
				return r.postfix()
			}
		} else if r.take(join) {
			r.blanks()
			return r.postfix()
		}
	}
	return operand{}
}

// postfix reads a primary with its members, calls and indexes.
func (r *reader) postfix() operand {
	start := r.at
	o := r.primary()
	for links := 0; o.id != 0 && r.at < len(r.source) && chainLimit.AllowsAt(r.Builder, links, r.at); links++ {
		kind := r.KindOf(o.id)
		named := kind == fact.Name || kind == fact.Member
		var next operand
		switch c := r.source[r.at]; {
		case r.lisp && c != '/' && c != '.':
		case c == '(' && kind != fact.Literal && kind != fact.Text:
			r.at++
			arguments := r.arguments(c)
			next = operand{id: r.Call(r.since(start), o.id, ids(arguments)...), hasText: anyText(arguments)}
		case c == '[' && !r.sees("[[") || c == '{' && named && r.sigils != "":
			next = r.index(start, o.id, c)
		default:
			if next = r.member(start, o.id); next.id == 0 && named {
				next = r.bareCall(start, o.id)
			}
		}
		if next.id == 0 {
			break
		}
		o = operand{id: next.id, hasText: o.hasText || next.hasText}
	}
	return o
}

func (r *reader) index(start int, object fact.ID, open byte) operand {
	r.at++
	keys := r.arguments(open)
	if len(keys) != 1 {
		items := append([]fact.ID{object}, ids(keys)...)
		return operand{id: r.Group(fact.Operation, r.since(start), items...), hasText: anyText(keys)}
	}
	key := keys[0]
	// Perl's $ENV{HOME} has a bare key.
	if name := r.NameOf(key.id); open == '{' && r.KindOf(key.id) == fact.Name && !strings.HasPrefix(name, "$") {
		key = operand{id: r.Word(r.SpanOf(key.id), name), hasText: true}
	}
	return operand{id: r.Index(r.since(start), object, key.id), hasText: key.hasText}
}

func (r *reader) member(start int, object fact.ID) operand {
	before := r.at
	if r.take("?.") || r.take("->") || r.take("::") || r.take(":") || r.lisp && r.take("/") ||
		!slices.Contains(r.joins, ".") && r.take(".") {
		at := r.at
		if name := r.word(); name != "" {
			return operand{id: r.Member(r.since(start), object, name, at)}
		}
	}
	r.at = before
	return operand{}
}

var keywords = strings.Fields("return case when in else then do if import include and or yield eq ne")

// bareCall reads a call without parentheses: getEnv "HOME". With no space, as in sql"...", it is Tagged.
func (r *reader) bareCall(start int, callee fact.ID) operand {
	if slices.Contains(keywords, r.NameOf(callee)) {
		return operand{}
	}
	if r.tags && r.sees(`"`) {
		return r.tagged(start, callee)
	}
	before := r.at
	r.take(" ")
	if r.inBareCall || !r.seesText() {
		r.at = before
		return operand{}
	}
	r.inBareCall = true
	argument := r.concatenation()
	r.inBareCall = false
	whole := fact.Span{Start: start, End: r.SpanOf(argument.id).End}
	return operand{id: r.Call(whole, callee, argument.id), hasText: true}
}

func (r *reader) seesText() bool {
	return slices.ContainsFunc(r.quotes, func(q quote) bool { return r.sees(q.open) })
}

// tagged reads the string of Scala's sql"... $id", whose holes the tag binds.
func (r *reader) tagged(start int, tag fact.ID) operand {
	at, q := r.at, line(`"`)
	if r.sees(triple) {
		q = verbatim(triple, triple)
	}
	r.take(q.open)
	pieces := r.content(q.withDollar("${"))
	r.take(q.close)
	return operand{id: r.Flag(r.Call(r.since(start), tag, r.Text(r.since(at), pieces...)), fact.Tagged), hasText: true}
}

func (r *reader) primary() operand {
	start := r.at
	if start >= len(r.source) || r.tooDeep {
		return operand{}
	}
	if text := r.text(); text != 0 {
		return operand{id: text, hasText: true}
	}
	if word := r.word(); word != "" {
		if '0' <= word[0] && word[0] <= '9' {
			return operand{id: r.Leaf(fact.Number, r.since(start), word)}
		}
		return operand{id: r.Leaf(fact.Name, r.since(start), word)}
	}
	switch open := r.source[start]; open {
	case '{':
		r.at++
		body := withText(r.enclosed(open))
		return operand{id: r.Add(r.Node(fact.Block, r.since(start)), fact.Body, body...), hasText: len(body) > 0}
	case '(', '[':
		r.at++
		return r.group(start, open, r.arguments(open))
	}
	return operand{}
}

func (r *reader) group(start int, open byte, items []operand) operand {
	switch {
	case open == '(' && r.lisp && len(items) > 0:
		return operand{id: r.Call(r.since(start), items[0].id, ids(items[1:])...), hasText: anyText(items)}
	case open == '(' && len(items) == 1:
		return items[0]
	}
	return operand{id: r.Group(fact.List, r.since(start), ids(items)...), hasText: anyText(items)}
}
