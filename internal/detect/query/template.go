package query

import (
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

// opened returns the text of a value that holds SQL without being a string: a tagged template, a quoted name.
func (r *renderer) opened(v *resolve.Value) *resolve.Value {
	if v.Kind != resolve.External && v.Kind != resolve.Unknown || v.Node.Kind() != fact.Call {
		return v
	}
	if v.Node.Has(fact.Tagged) {
		return r.template(v.Node, v.Frame, 0)
	}
	if isBuildString(v.Node) {
		return r.built(v.Node, v.Frame)
	}
	if name := r.In(v.Frame, v.Node.Arg(0)); name.Kind == resolve.Literal && isQuotedName(v) {
		return name
	}
	return v
}

// isQuotedName tells the result of a library's call that quotes one identifier.
func isQuotedName(v *resolve.Value) bool {
	if v.Mark != resolve.Quoted || v.Node.Arg(1).OK() {
		return false
	}
	name := strings.ToLower(v.Node.CallName())
	return strings.Contains(name, "ident") || strings.Contains(name, "name") || strings.HasSuffix(name, "id")
}

// plainTags only tidy their text.
var plainTags = []string{"raw", "dedent", "outdent", "stripIndent", "stripIndents", "oneLine", "s", "f", "html"}

// template returns a tagged template's text. Any tag but a plain one binds its values.
func (r *renderer) template(call fact.Node, frame *resolve.Frame, depth int) *resolve.Value {
	if slices.Contains(plainTags, call.CallName()) {
		return r.In(frame, call.Arg(0))
	}
	return r.binding(call.Arg(0), frame, depth)
}

// bound returns an interpolated string as a call that binds its holes takes it.
func (r *renderer) bound(v *resolve.Value, depth int) *resolve.Value {
	var options []*resolve.Value
	for option := range v.Options() {
		if option.Node.Kind() == fact.Text && !option.Node.Has(fact.Plus) {
			option = r.binding(option.Node, option.Frame, depth)
		}
		options = append(options, option)
	}
	return joined(resolve.Choice, v.Node, options)
}

func (r *renderer) binding(template fact.Node, frame *resolve.Frame, depth int) *resolve.Value {
	if template.Kind() != fact.Text {
		return r.In(frame, template)
	}
	var items []*resolve.Value
	for item := range template.Kids(fact.Item) {
		if item.Kind() == fact.Literal {
			items = append(items, r.Eval(item))
		} else {
			items = append(items, r.inserted(item, frame, depth+1))
		}
	}
	return joined(resolve.Text, template, items)
}

// inserted returns what an expression adds to a template that binds: a parameter, unless it is a fragment itself.
func (r *renderer) inserted(n fact.Node, frame *resolve.Frame, depth int) *resolve.Value {
	const bytesPerInsertion = 36
	r.bytes, r.deepest = r.bytes+bytesPerInsertion, max(r.deepest, depth)
	if depth > nestingLimit.Max || r.bytes > bytesLimit.Max {
		return parameter
	}
	var options []*resolve.Value
	add := func(option *resolve.Value) {
		if !slices.Contains(options, option) {
			options = append(options, option)
		}
	}
	switch {
	case n.Has(fact.Tagged):
		return r.template(n, frame, depth)
	case n.Kind() == fact.Choice:
		for item := range n.Kids(fact.Item) {
			add(r.inserted(item, frame, depth+1))
		}
	case n.Kind() == fact.Call && r.rawOperand(n, frame) != nil:
		return r.rawOperand(n, frame)
	default:
		for option := range r.In(frame, n).Options() {
			if made := option.Node; made.Kind() == fact.Call && made != n {
				add(r.inserted(made, option.Frame, depth+1))
			} else {
				add(parameter)
			}
		}
	}
	return joined(resolve.Choice, n, options)
}

// rawOperand returns the text that a call such as sql.raw lets past a template's binding, or nil.
func (r *renderer) rawOperand(call fact.Node, frame *resolve.Frame) *resolve.Value {
	if name := call.CallName(); name != "raw" && name != "unsafe" || !call.Arg(0).OK() {
		return nil
	}
	return r.In(frame, call.Arg(0))
}
