package rust

import (
	"strconv"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/lang/braces"
	"github.com/shadowscan/shadowscan/internal/parse/syntax"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// macro lowers an invocation. Its callee is named without the "!".
func (r *reader) macro(span fact.Span, callee fact.ID, tree syntax.Node) fact.ID {
	switch r.NameOf(callee) {
	case "vec":
		return r.Group(fact.List, span, r.arguments(tree)...)
	case "concat", "concatcp", "indoc":
		return r.Text(span, r.arguments(tree)...)
	case "format", "format_args", "formatdoc", "formatcp":
		if text := r.format(span, segments(tree)); text != 0 {
			return text
		}
	case "write", "writeln":
		if args := segments(tree); len(args) > 1 {
			if text := r.format(braces.Inner(span, args[1][0].Start()-span.Start, 1), args[1:]); text != 0 {
				return r.Call(span, callee, r.segment(args[0]), text)
			}
		}
	case "print", "println", "eprint", "eprintln", "panic", "anyhow", "bail", "trace", "debug", "info", "warn", "error":
		if text := r.format(tree.Span(), segments(tree)); text != 0 {
			return r.Call(span, callee, text)
		}
	}
	return r.Call(span, callee, r.arguments(tree)...)
}

// macroStatement lowers a macro that stands alone. What it defines (lazy_static!, table!) is put beside it, where
// the rest of the module sees it; a Class keeps the macro as an annotation.
func (r *reader) macroStatement(n syntax.Node) []fact.ID {
	callee := n.Field("macro")
	isItem := lex.Among(n.Parent().Kind(), "source_file declaration_list")
	if !isItem && n.LastKid().Find("(", "[").OK() {
		return braces.One(r.Expression(n))
	}
	call := r.Call(n.Span(), r.Expression(callee))
	var ids []fact.ID
	for _, id := range r.arguments(n.LastKid()) {
		switch r.KindOf(id) {
		case fact.Class:
			return append(ids, r.Add(id, fact.Annotation, call))
		case fact.Var:
			ids = append(ids, id)
		default:
			r.Add(call, fact.Arg, id)
		}
	}
	return append(ids, call)
}

// format makes the Text of a template and its arguments, or none if the template is no literal.
func (r *reader) format(span fact.Span, args [][]syntax.Node) fact.ID {
	if len(args) == 0 || len(args[0]) != 1 || !strings.HasSuffix(args[0][0].Kind(), "string_literal") {
		return 0
	}
	rest, escapes := content(args[0][0])
	escapes.Doubled = "{}"
	values := newFormatArguments(r, args[1:])
	var items []fact.ID
	for hole := r.nextHole(rest, escapes.Backslash); hole.End > 0; hole = r.nextHole(rest, escapes.Backslash) {
		items = append(items, r.pieces(fact.Span{Start: rest.Start, End: hole.Start}, escapes)...)
		items = append(items, values.fill(braces.Inner(hole, 1, 1)))
		rest.Start = hole.End
	}
	text := r.Text(span, append(items, r.pieces(rest, escapes)...)...)
	if unused := values.unused(); len(unused) > 0 {
		return r.After(span, unused, text)
	}
	return text
}

// nextHole finds the next {…} of a template.
func (r *reader) nextHole(span fact.Span, backslash bool) fact.Span {
	source := r.File.Source[:span.End]
	for at := span.Start; at < span.End; at++ {
		switch rest := source[at:]; {
		case backslash && strings.HasPrefix(rest, `\u{`):
			at += 2
		case backslash && rest[0] == '\\', strings.HasPrefix(rest, "{{"):
			at++
		case rest[0] == '{':
			if size := strings.IndexByte(rest, '}'); size > 0 {
				return fact.Span{Start: at, End: at + size + 1}
			}
			return fact.Span{}
		}
	}
	return fact.Span{}
}

// formatArguments hands the arguments of a format macro to its holes.
type formatArguments struct {
	*reader
	tokens [][]syntax.Node
	named  map[string]int
	used   []bool
	next   int
}

func newFormatArguments(r *reader, args [][]syntax.Node) *formatArguments {
	f := &formatArguments{reader: r, tokens: args, named: map[string]int{}, used: make([]bool, len(args))}
	for i, arg := range args {
		if len(arg) > 2 && arg[1].Kind() == "=" {
			f.named[arg[0].Text()], f.tokens[i] = i, arg[2:]
		}
	}
	return f
}

func (f *formatArguments) fill(hole fact.Span) fact.ID {
	name, _, _ := strings.Cut(f.File.Source[hole.Start:hole.End], ":")
	i, known := f.named[name]
	if name == "" {
		i, known = f.next, true
		f.next++
	} else if position, err := strconv.Atoi(name); err == nil {
		i, known = position, true
	}
	switch {
	case !known:
		return f.Leaf(fact.Name, fact.Span{Start: hole.Start, End: hole.Start + len(name)}, name)
	case i < 0 || i >= len(f.tokens), f.used[i] && !isPlain(f.tokens[i]):
		return f.Node(fact.Operation, hole)
	}
	f.used[i] = true
	return f.segment(f.tokens[i])
}

// isPlain tells whether tokens are few and hold no group, so that a second copy of them costs little.
func isPlain(tokens []syntax.Node) bool {
	for _, token := range tokens {
		if isGroup(token) {
			return false
		}
	}
	return len(tokens) < 10
}

func (f *formatArguments) unused() []fact.ID {
	var ids []fact.ID
	for i, used := range f.used {
		if !used {
			ids = append(ids, braces.One(f.segment(f.tokens[i]))...)
		}
	}
	return ids
}
