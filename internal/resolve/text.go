package resolve

import (
	"strconv"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
)

// mapLiterals returns a text with each of its Literals replaced, in order.
func (a *arena) mapLiterals(v *Value, change func(*Value) *Value) *Value {
	switch v.Kind {
	case Literal:
		return change(v)
	case Text, Choice, Optional, Repeat:
		items := make([]*Value, len(v.Items))
		for i, item := range v.Items {
			items[i] = a.mapLiterals(item, change)
		}
		if v.Kind == Choice {
			return a.choose(v.Node, items...)
		}
		return a.group(v.Kind, v.Node, items...)
	}
	return v
}

// slice returns part of a Literal, at its own place.
func (v *Value) slice(start, end int) *Value {
	return onHeap.literal(v.Text[start:end], v.At.Plus(start), v.Node)
}

// fields holds the arguments of a format.
type fields struct {
	positional []*Value
	named      map[string]*Value
}

func (e *Evaluator) callFields(call fact.Node, frame *Frame, skip int) fields {
	f := fields{positional: e.arguments(call, frame, skip), named: map[string]*Value{}}
	for arg := range call.Kids(fact.Arg) {
		if value := arg.Kid(fact.Value); arg.Kind() == fact.Pair {
			f.named[arg.Kid(fact.Key).Name()] = e.spliced(e.In(frame, value), value)
		}
	}
	return f
}

// formatArguments reads the right side of the % operator.
func (e *Evaluator) formatArguments(right *Value) fields {
	f := fields{named: map[string]*Value{}}
	for _, entry := range e.Entries(right) {
		f.named[entry.Key.Text] = e.spliced(entry.Value, entry.Value.expression())
	}
	if right.Kind != List {
		f.positional = []*Value{e.spliced(right, right.expression())}
		return f
	}
	for _, element := range e.Elements(right) {
		f.positional = append(f.positional, e.spliced(element, element.expression()))
	}
	return f
}

func (v *Value) expression() fact.Node {
	if v.Use.OK() {
		return v.Use
	}
	return v.Node
}

// field is one placeholder of a format.
type field struct {
	size int
	// text is what an escape such as %% stands for.
	text string
	// key is the field's name or number; "" takes the next argument.
	key      string
	isNumber bool
}

// percentField reads %s, %-5d, %[2]s, %1$s, %(name)s, %{name} or %% at the start of text.
func percentField(text string) field {
	if text[0] != '%' || len(text) < 2 {
		return field{}
	}
	if text[1] == '%' {
		return field{size: 2, text: "%"}
	}
	f, rest := field{}, text[1:]
	if i := strings.IndexByte("([{<", rest[0]); i >= 0 {
		var closed bool
		if f.key, rest, closed = strings.Cut(rest[1:], ")]}>"[i:i+1]); !closed {
			return field{}
		}
		if i == 2 {
			f.size = len(text) - len(rest)
			return f
		}
	} else if number, after, ok := strings.Cut(rest[:min(len(rest), 3)], "$"); ok {
		f.key, rest = number, rest[min(len(rest), 3)-len(after):]
	}
	if number, err := strconv.Atoi(f.key); err == nil {
		f.key = strconv.Itoa(number - 1)
	}
	rest = strings.TrimLeft(rest, "+-#0123456789.")
	if rest == "" || !strings.Contains("svqrdfgxXiutbeTwSL", rest[:1]) {
		return field{}
	}
	f.size, f.isNumber = len(text)-len(rest)+1, strings.Contains("dfgiute", rest[:1])
	return f
}

// braceField reads {}, {0}, {name!r:>5}, {{ or }} at the start of text.
func braceField(text string) field {
	if strings.HasPrefix(text, "{{") || strings.HasPrefix(text, "}}") {
		return field{size: 2, text: text[:1]}
	}
	const longestField = 80
	if text[0] != '{' {
		return field{}
	}
	end := strings.IndexByte(text[:min(len(text), longestField)], '}')
	if end < 0 {
		return field{}
	}
	key, spec := text[1:end], ""
	if cut := strings.IndexAny(key, "!:,"); cut >= 0 {
		key, spec = key[:cut], key[cut:]
	}
	return field{size: end + 1, key: key, isNumber: strings.HasSuffix(spec, "d") || strings.HasSuffix(spec, "f")}
}

// format fills the fields of a template.
func (e *Evaluator) format(n fact.Node, template *Value, arguments fields, read func(string) field) *Value {
	if !template.IsText() {
		return e.derive(template, n, nil)
	}
	if template.Kind == Choice {
		options := make([]*Value, len(template.Items))
		for i, option := range template.Items {
			options[i] = e.format(n, option, arguments, read)
		}
		return e.group(Choice, n, options...)
	}
	next := 0
	filled := e.mapLiterals(template, func(piece *Value) *Value {
		var items []*Value
		start := 0
		for at := 0; at < len(piece.Text); at++ {
			f := read(piece.Text[at:])
			if f.size == 0 {
				continue
			}
			if f.key == "" && f.text == "" {
				f.key = strconv.Itoa(next)
				next++
			}
			items = append(items, piece.slice(start, at), arguments.value(f, piece.slice(at, at+f.size), n))
			start = at + f.size
			at = start - 1
		}
		if len(items) == 0 {
			return piece
		}
		return e.group(Text, n, append(items, piece.slice(start, len(piece.Text)))...)
	})
	return e.group(Text, n, filled)
}

func (a fields) value(f field, spelled *Value, n fact.Node) *Value {
	if f.text != "" {
		return spelled.slice(0, 1)
	}
	v := a.named[f.key]
	if i, err := strconv.Atoi(f.key); err == nil && i >= 0 && i < len(a.positional) {
		v = a.positional[i]
	}
	switch {
	case f.isNumber:
		return onHeap.spliced(onHeap.newValue(Number, n), n)
	case v == nil:
		return onHeap.spliced(onHeap.newValue(Unknown, n), n)
	}
	return v
}

func (a *arena) joinPath(n fact.Node, parts []*Value) *Value {
	var items []*Value
	for i, part := range parts {
		if i == 0 && len(parts) > 1 {
			part = a.withoutEmpty(part, n)
		}
		if i > 0 && !touchesSlash(parts[i-1], false) && !touchesSlash(part, true) {
			items = append(items, a.literal("/", n.At(), n))
		}
		items = append(items, part)
	}
	switch len(items) {
	case 0:
		return a.newValue(Unknown, n)
	case 1:
		return items[0]
	}
	return a.group(Text, n, items...)
}

// withoutEmpty drops the empty start of a path, which is a default that gets replaced and not the root.
func (a *arena) withoutEmpty(v *Value, n fact.Node) *Value {
	var options []*Value
	for option := range v.Options() {
		if option.Kind == Literal && option.Text == "" {
			option = a.spliced(a.newValue(Unknown, n), n)
		}
		options = append(options, option)
	}
	if v.Kind != Choice {
		return options[0]
	}
	return a.choose(v.Node, options...)
}

// touchesSlash tells whether a text starts, or else ends, with "/".
func touchesSlash(v *Value, atStart bool) bool {
	leaves := v.Leaves()
	if len(leaves) == 0 {
		return false
	}
	if atStart {
		return leaves[0].Kind == Literal && strings.HasPrefix(leaves[0].Text, "/")
	}
	last := leaves[len(leaves)-1]
	return last.Kind == Literal && strings.HasSuffix(last.Text, "/")
}

func (a *arena) resolveURL(n fact.Node, url, base *Value) *Value {
	leaves := url.Leaves()
	if !base.Node.OK() || len(leaves) > 0 && leaves[0].Kind == Literal && strings.Contains(leaves[0].Text, "://") {
		return url
	}
	return a.joinPath(n, []*Value{a.spliced(base, n), a.spliced(url, n)})
}

// joined joins the list among the operands with the text among them. A separator goes with the item after it, so
// that an optional item takes its separator along.
func (e *Evaluator) joined(n fact.Node, operands []*Value) *Value {
	separator, list := e.literal("", n.At(), n), (*Value)(nil)
	for _, operand := range operands {
		if operand.Kind == Literal {
			separator = operand
		} else if operand.Kind == Func && n.Calls(fact.JoinsMapped) {
			list = e.computedList(n, []*Value{e.group(Repeat, n, e.Result(operand))})
		} else if list == nil {
			list = operand
		}
	}
	if list == nil {
		return nil
	}
	var items []*Value
	for i, item := range e.items(list) {
		often := item.Kind
		for item.Kind == Optional || item.Kind == Repeat {
			item = item.Items[0]
		}
		item = e.spliced(item, n)
		if i > 0 {
			item = e.group(Text, n, separator, item)
		}
		if often == Optional || often == Repeat {
			item = e.group(often, n, item)
		}
		items = append(items, item)
	}
	return e.group(Text, n, items...)
}

func (e *Evaluator) repeated(n fact.Node, v *Value) *Value {
	if v.Kind == List {
		return e.computedList(n, []*Value{e.group(Repeat, n, e.element(v, n, false))})
	}
	return e.group(Text, n, e.group(Repeat, n, v))
}

// replace substitutes in the constant parts of a text. With a pattern that is not constant, the text stays.
func (a *arena) replace(n fact.Node, text, old, replacement *Value) *Value {
	pattern, isConstant := old.Constant()
	if n.Calls(fact.ReplacesPattern) {
		// The pattern is a regular expression. One that rearranges its groups makes another name.
		if with, _ := replacement.Constant(); strings.Contains(with, "$1") {
			return a.derive(text, n, nil)
		}
		pattern = strings.ReplaceAll(pattern, `\`, "")
	}
	if !isConstant || pattern == "" || !text.IsText() {
		return text
	}
	return a.mapLiterals(text, func(piece *Value) *Value {
		var items []*Value
		start := 0
		for {
			at := strings.Index(piece.Text[start:], pattern)
			if at < 0 {
				break
			}
			items = append(items, piece.slice(start, start+at), replacement)
			start += at + len(pattern)
		}
		if len(items) == 0 {
			return piece
		}
		return a.group(Text, n, append(items, piece.slice(start, len(piece.Text)))...)
	})
}
