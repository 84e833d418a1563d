package setting

import (
	"cmp"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/budget"
	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/text/casing"
)

var (
	// Settings types may form a cycle.
	nestingLimit = budget.Limit{Max: 5, What: "settings types inside each other"}
	fieldsLimit  = budget.Limit{Max: 20_000, What: "settings fields that one file binds"}
)

// mayEnter tells whether the limits allow reading the settings type that a field holds.
func (r *reader) mayEnter(field fact.Node, depth int) bool {
	return r.Allows(nestingLimit, depth+1, field.At()) && r.Allows(fieldsLimit, len(r.fields), field.Parent().At())
}

// filledBy binds the fields of the type that a call fills.
func (r *reader) filledBy(call fact.Node, binding *catalog.Binding) {
	target := r.Eval(cmp.Or(call.Kid(fact.TypeArg), call.Receiver().Kid(fact.TypeArg)))
	if given := r.Operand(call, &binding.Argument, nil); target.Kind != resolve.Instance && given != nil {
		target = given
	}
	if target.Kind != resolve.Instance && binding.Position < 0 {
		target = r.Eval(call.Enclosing(fact.Var).Kid(fact.Declared))
	}
	prefix, known := r.prefixOf(call, binding)
	if target.Kind != resolve.Instance || !known {
		return
	}
	switch {
	case binding.Tag == "env":
		r.envTags(target.Node, prefix, 0)
	case binding.Tag == "envconfig":
		r.envconfig(target.Node, prefix, 0)
	case binding.Kind == string(resource.Env):
		for _, field := range fieldsOf(target.Node) {
			r.bind(resource.Env, prefix+strings.ToUpper(field.Name()), field, isOptionalToSerde(field))
		}
	default:
		r.configFields(target.Node, prefix, binding, 0)
	}
}

func (r *reader) prefixOf(call fact.Node, binding *catalog.Binding) (string, bool) {
	v := r.Operand(call, binding.Prefix, nil)
	switch {
	case v == nil:
		return "", true
	case v.Mark == resolve.Config:
		return v.Key, true
	case v.Node.CallName() == "prefixed":
		v = r.Eval(v.Node.Arg(0))
	}
	prefix, ok := v.Constant()
	return strings.ReplaceAll(prefix, ":", "."), ok
}

func fieldsOf(class fact.Node) []fact.Node {
	return slices.DeleteFunc(slices.Collect(class.Kids(fact.Body)), func(n fact.Node) bool {
		isHidden := class.Traits().CapitalExports && n.Name() != "" && n.Name()[0] > 'Z'
		return n.Kind() != fact.Var || n.Has(fact.Static) || n.Name() == "" || isHidden
	})
}

// inner returns the settings type that a field holds, if it holds one and the bounds allow.
func (r *reader) inner(field fact.Node, depth int) fact.Node {
	declared := field.Kid(fact.Declared)
	class := declared
	if v := r.Eval(declared); v.Kind == resolve.Instance {
		class = v.Node
	} else if !declared.OK() && r.Eval(field).Kind == resolve.Instance {
		class = r.Eval(field).Node
	}
	if class.Kind() != fact.Class || len(fieldsOf(class)) == 0 || !r.mayEnter(field, depth) {
		return fact.Node{}
	}
	return class
}

// embedded returns a class's fields, with those that it inherits or embeds.
func (r *reader) embedded(class fact.Node) []fact.Node {
	lineage, _ := r.Ancestors(class)
	var fields []fact.Node
	for _, holder := range lineage {
		fields = append(fields, fieldsOf(holder)...)
	}
	return fields
}

// tag returns a struct tag's name and its options.
func tag(field fact.Node, keys ...string) (name, options string) {
	name, options, _ = strings.Cut(text(field.Annotated(keys...).Arg(0)), ",")
	return name, options
}

func join(prefix, separator, name string) string {
	if prefix == "" {
		return name
	}
	return prefix + separator + name
}

// configFields binds each field to the key under a section, as a settings file spells it if one does.
func (r *reader) configFields(class fact.Node, section string, binding *catalog.Binding, depth int) {
	for _, field := range r.embedded(class) {
		name, _ := tag(field, binding.Tag)
		switch {
		case name == "-":
			continue
		case name != "":
		case field.Traits().CapitalExports:
			name = strings.ToLower(field.Name())
		case binding == springBinding:
			name = casing.Like("kebab-case", field.Name())
		default:
			name = field.Name()
		}
		key := join(section, ".", name)
		declared := r.result.keys[loose(key)]
		switch inner := r.inner(field, depth); {
		case declared == "" && binding.Declared:
		case inner.OK():
			r.configFields(inner, cmp.Or(declared, key), binding, depth+1)
		case declared == "" && IsCapitals(key):
			r.bind(resource.Env, key, field, true)
		default:
			r.bind(resource.Config, cmp.Or(declared, key), field, true)
		}
	}
}
