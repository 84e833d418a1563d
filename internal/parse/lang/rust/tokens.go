package rust

import (
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/budget"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/lang/braces"
	"github.com/shadowscan/shadowscan/internal/parse/syntax"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// The inside of a macro or attribute has no grammar: the parser only matches its brackets. This file reads the
// forms that most macros share, and keeps the operands of all else.

var closuresLimit = budget.Limit{Max: 200, What: "nested closures in a macro"}

// maxGenerics is how far to look for the ">" that ends type arguments. Without one, the "<" is a comparison.
const maxGenerics = 64

func isGroup(n syntax.Node) bool { return n.Kind() == "token_tree" || n.Kind() == "token_repetition" }

func opens(n syntax.Node, bracket byte) bool {
	return n.Kind() == "token_tree" && n.Text() != "" && n.Text()[0] == bracket
}

// isWord tells whether a token can name something. Keywords are tokens too, and some are fine as names.
func isWord(n syntax.Node) bool {
	switch n.Kind() {
	case "identifier", "primitive_type", "crate", "self", "super", "metavariable", "default", "union", "type":
		return !slices.Contains([]string{"move", "else", "in", "ref", "dyn"}, n.Text())
	}
	return false
}

func spanOf(tokens []syntax.Node) fact.Span {
	return fact.Span{Start: tokens[0].Start(), End: tokens[len(tokens)-1].End()}
}

// segments splits a group at its commas and semicolons, but not within ::<A, B> or a closure's |a, b|.
func segments(group syntax.Node) [][]syntax.Node {
	var tokens []syntax.Node
	for token := range group.Children() {
		if !token.IsComment() && (token.IsNamed() || !strings.Contains("()[]{}", token.Kind())) {
			tokens = append(tokens, token)
		}
	}
	var all [][]syntax.Node
	start := 0
	for at := 0; at <= len(tokens); at++ {
		switch {
		case at == len(tokens), tokens[at].Kind() == ",", tokens[at].Kind() == ";":
			if at > start {
				all = append(all, tokens[start:at])
			}
			start = at + 1
		case tokens[at].Kind() == "<" && at > start && (tokens[at-1].Kind() == "::" || isTypeName(tokens[at-1])):
			at += max(generics(tokens[at:])-1, 0)
		case at == start || tokens[at-1].Text() == "move":
			at += max(closureHead(tokens[at:])-1, 0)
		}
	}
	return all
}

func isTypeName(n syntax.Node) bool {
	text := n.Text()
	return n.Kind() == "identifier" && text != "" && 'A' <= text[0] && text[0] <= 'Z'
}

// generics counts the tokens of the type arguments that start tokens.
func generics(tokens []syntax.Node) int {
	depth := 0
	for i, token := range tokens[:min(len(tokens), maxGenerics)] {
		switch token.Kind() {
		case "<":
			depth++
		case ">", ">>":
			depth -= len(token.Kind())
		case "=", ";", "&&", "string_literal":
			return 0
		}
		if depth <= 0 {
			return i + 1
		}
	}
	return 0
}

// closureHead counts the tokens of the |parameters| that start tokens.
func closureHead(tokens []syntax.Node) int {
	switch tokens[0].Kind() {
	case "||":
		return 1
	case "|":
		for i, token := range tokens[1:min(len(tokens), maxGenerics)] {
			if token.Kind() == "|" {
				return i + 2
			}
		}
	}
	return 0
}

func (r *reader) arguments(group syntax.Node) []fact.ID {
	var ids []fact.ID
	for _, tokens := range segments(group) {
		ids = append(ids, braces.One(r.segment(tokens))...)
	}
	return ids
}

// group lowers brackets that follow no name.
func (r *reader) group(n syntax.Node) fact.ID {
	items := r.arguments(n)
	isPair := func(id fact.ID) bool { return r.KindOf(id) == fact.Pair }
	switch {
	case opens(n, '{') && (len(items) == 0 || slices.ContainsFunc(items, isPair)):
		return r.Group(fact.Map, n.Span(), items...)
	case opens(n, '{'):
		return r.After(n.Span(), items[:len(items)-1], items[len(items)-1])
	case !opens(n, '[') && len(items) == 1:
		return items[0]
	}
	return r.Group(fact.List, n.Span(), items...)
}

// segment lowers what stands between two commas.
func (r *reader) segment(tokens []syntax.Node) fact.ID {
	whole := spanOf(tokens)
	var attributes []fact.ID
	for len(tokens) > 2 && tokens[0].Text() == "#" && opens(tokens[1], '[') {
		attributes = append(attributes, r.tokenAttribute(tokens[1]))
		tokens = tokens[2:]
	}
	if definition := r.definition(whole, tokens, attributes); definition != 0 {
		return definition
	}
	var value fact.ID
	if len(tokens) > 2 && slices.Contains([]string{"=", ":", "=>"}, tokens[1].Kind()) {
		var key fact.ID
		if tokens[0].Kind() == "string_literal" || isGroup(tokens[0]) || tokens[1].Kind() == "=>" {
			key = r.operands(tokens[:1])
		} else {
			key = r.word(tokens[0])
		}
		value = r.Pair(spanOf(tokens), key, r.operands(tokens[2:]))
	} else {
		value = r.operands(tokens)
	}
	if value == 0 {
		return 0
	}
	return r.After(whole, attributes, value)
}

// tokenAttribute lowers [name], [name(…)] or [name = value] to a Call.
func (r *reader) tokenAttribute(group syntax.Node) fact.ID {
	all := segments(group)
	if len(all) == 0 {
		return 0
	}
	if tokens := all[0]; len(tokens) > 2 && tokens[1].Kind() == "=" {
		return r.Call(group.Span(), r.name(tokens[0]), r.operands(tokens[2:]))
	}
	id := r.operands(all[0])
	if r.KindOf(id) != fact.Call {
		return r.Call(group.Span(), id)
	}
	return id
}

// definition lowers "static ref NAME: T = value", "let name = value", a field "name -> Type", and a block of such
// fields after a name.
func (r *reader) definition(whole fact.Span, tokens []syntax.Node, attributes []fact.ID) fact.ID {
	define := func(kind fact.Kind, name syntax.Node) fact.ID {
		at := identifier(name)
		return r.Add(r.Named(kind, whole, r.File.Source[at.Start:at.End], at.Start), fact.Annotation, attributes...)
	}
	last := tokens[len(tokens)-1]
	if len(tokens) > 2 && tokens[1].Kind() == "->" && isWord(tokens[0]) && !opens(last, '(') {
		return r.Add(define(fact.Var, tokens[0]), fact.Declared, r.Token(fact.Type, tokens[2]))
	}
	if opens(last, '{') && last.Find("->").OK() && len(tokens) > 1 && len(tokens) <= 5 && isWord(tokens[0]) {
		// In "billing.invoices (id) { … }" the first word qualifies the name.
		if len(tokens) > 3 && tokens[1].Kind() == "." {
			class := r.Add(define(fact.Class, tokens[2]), fact.Owner, r.Token(fact.Type, tokens[0]))
			return r.Add(class, fact.Body, r.arguments(last)...)
		}
		return r.Add(define(fact.Class, tokens[0]), fact.Body, r.arguments(last)...)
	}
	if !slices.Contains([]string{"pub", "static", "const", "let"}, tokens[0].Kind()) {
		return 0
	}
	kindAt := func(kinds ...string) int {
		return slices.IndexFunc(tokens, func(n syntax.Node) bool { return slices.Contains(kinds, n.Kind()) })
	}
	keyword, end, equals := kindAt("static", "const", "let"), kindAt(":", "="), kindAt("=")
	hasHead := 0 <= keyword && keyword <= 2 && keyword+2 <= end && end <= keyword+3
	hasValue := 0 <= equals && equals < len(tokens)-1
	if !hasHead || !hasValue || !isWord(tokens[end-1]) {
		return 0
	}
	return r.Add(define(fact.Var, tokens[end-1]), fact.Value, r.operands(tokens[equals+1:]))
}

// operands lowers a run of tokens to its one operand, or to an Operation of several.
func (r *reader) operands(tokens []syntax.Node) fact.ID {
	whole := spanOf(tokens)
	var items []fact.ID
	operators, pluses := 0, 0
	for len(tokens) > 0 {
		head := closureHead(tokens)
		isClosure := head > 0 && head < len(tokens) && len(items) == 0
		if isClosure && closuresLimit.AllowsAt(r.Builder, r.depth+1, whole.Start) {
			return r.closure(tokens[:head], tokens[head:])
		}
		id, rest := r.operand(tokens)
		if id != 0 {
			items = append(items, id)
		} else if kind := tokens[0].Kind(); !lex.Among(kind, "& * mutable_specifier identifier async") {
			operators++
			pluses += strings.Count(kind, "+")
		}
		tokens = rest
	}
	switch {
	case len(items) == 0:
		return 0
	case len(items) == 1 && operators == 0:
		return items[0]
	case operators == pluses && pluses == len(items)-1:
		return r.Flag(r.Group(fact.Text, whole, items...), fact.Plus)
	}
	return r.Operator(whole, "", items...)
}

func (r *reader) closure(head, body []syntax.Node) fact.ID {
	function := r.Node(fact.Func, fact.Span{Start: head[0].Start(), End: spanOf(body).End})
	for i, token := range head[1:] {
		if isWord(token) && slices.Contains([]string{"|", ",", "&", "mutable_specifier"}, head[i].Kind()) {
			r.Add(function, fact.Parameter, r.Token(fact.Param, token))
		}
	}
	r.depth++
	defer func() { r.depth-- }()
	return r.Add(function, fact.Body, r.Returning(r.operands(body)))
}

// operand lowers the value that starts tokens, with its members, calls and indexes. It takes one token at least.
func (r *reader) operand(tokens []syntax.Node) (id fact.ID, rest []syntax.Node) {
	switch first := tokens[0]; {
	case isWord(first):
		id = r.name(first)
	case isGroup(first):
		id = r.group(first)
	case strings.HasSuffix(first.Kind(), "_literal"), first.Kind() == "ERROR":
		id = r.Expression(first)
	}
	rest = tokens[1:]
	for id != 0 && len(rest) > 0 {
		next, size := r.suffix(tokens[0].Start(), id, rest)
		if size == 0 {
			break
		}
		id, rest = next, rest[size:]
	}
	return id, rest
}

// suffix applies what follows a value, and counts the tokens that it took.
func (r *reader) suffix(start int, value fact.ID, tokens []syntax.Node) (fact.ID, int) {
	first, second := tokens[0], syntax.Node{}
	if len(tokens) > 1 {
		second = tokens[1]
	}
	span := fact.Span{Start: start, End: first.End()}
	isPath := r.KindOf(value) == fact.Name || r.KindOf(value) == fact.Member
	switch kind := first.Kind(); {
	case kind == "?":
		return value, 1
	case kind == "." && second.Text() == "await":
		return value, 2
	case kind == "." && isWord(second):
		return r.member(start, value, second), 2
	case kind == "." && second.Kind() == "integer_literal":
		return r.Index(fact.Span{Start: start, End: second.End()}, value, r.Expression(second)), 2
	case kind == "::" && isWord(second):
		return r.Flag(r.member(start, value, second), fact.Static), 2
	case kind == "::" && second.Kind() == "<":
		return value, 1 + generics(tokens[1:])
	case kind == "!" && isPath && isGroup(second):
		return r.macro(fact.Span{Start: start, End: second.End()}, value, second), 2
	case opens(first, '('):
		return r.Call(span, value, r.arguments(first)...), 1
	case opens(first, '['):
		return r.Add(r.Index(span, value, 0), fact.Key, r.arguments(first)...), 1
	case opens(first, '{') && isPath && strings.ToLower(r.NameOf(value)) != r.NameOf(value):
		return r.Flag(r.Call(span, value, r.arguments(first)...), fact.New), 1
	}
	return 0, 0
}
