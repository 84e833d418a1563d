package graphql

import (
	"cmp"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/budget"
	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/detect/model/naming"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

// Types and maps of fields may refer to each other in a cycle.
var depthLimit = budget.Limit{Max: 12, What: "steps to a GraphQL type or its fields"}

var (
	// schemaMakers take the types of the operations as options.
	schemaMakers = naming.Set(`GraphQLSchema SchemaConfig Schema`)
	// constructors take a type's name and fields as options, in graphql-js and in its ports to Go, Python and PHP.
	constructors = naming.Set(`GraphQLObjectType GraphQLInterfaceType GraphQLInputObjectType ObjectConfig
		InterfaceConfig InputObjectConfig ObjectType InterfaceType InputObjectType`)
	// wrappers make a list, a required value or a field of the type that is their first argument.
	wrappers = naming.Set(`GraphQLList GraphQLNonNull GraphQLField GraphQLArgument NewList NewNonNull NewObject
		NewInterface NewInputObject listOf nonNull List NonNull Field InputField Argument Optional`)
)

// codeReader reads the schemas that code builds. Code can always add more fields, so no such type is whole.
type codeReader struct {
	*resolve.Evaluator
	part *declared
}

func readCode(e *resolve.Evaluator, file *fact.File, part *declared) (definitions []definition) {
	r := codeReader{e, part}
	for n := range file.Root().BelowAny(fact.Class, fact.Call) {
		switch {
		case n.Kind() == fact.Class:
			definitions = append(definitions, r.class(n)...)
		case schemaMakers[n.CallName()]:
			r.roots(n)
		case constructors[n.CallName()]:
			if name := r.constructedName(n); name != "" {
				definitions = append(
					definitions,
					definition{name: name, fields: r.fields(r.Eval(option(n, "fields")), 0)},
				)
			}
		}
	}
	for i := range definitions {
		definitions[i].inCode, definitions[i].isGenerative = true, true
	}
	return definitions
}

// option returns an entry of a call or of the object that it is given, by its name in either case.
func option(call fact.Node, name string) fact.Node {
	capital := strings.ToUpper(name[:1]) + name[1:]
	return cmp.Or(call.Entry(name), call.Entry(capital), call.Arg(0).Entry(name))
}

func (r codeReader) constructedName(call fact.Node) string {
	if !option(call, "fields").OK() {
		return ""
	}
	name, _ := r.Eval(cmp.Or(option(call, "name"), call.Arg(0))).Constant()
	return name
}

func (r codeReader) roots(call fact.Node) {
	for _, operation := range []string{"query", "mutation", "subscription"} {
		if name := r.typeName(option(call, operation), 0); name != "" {
			r.part.root(operation, name)
		}
	}
}

// fields reads a map of fields or arguments, or the function that returns one.
func (r codeReader) fields(v *resolve.Value, depth int) (fields []field) {
	for one := range v.Options() {
		var entries []resolve.Entry
		switch {
		case one.Kind == resolve.Func && r.Allows(depthLimit, depth, one.Node.At()):
			fields = append(fields, r.fields(r.Result(one), depth+1)...)
		case one.Kind == resolve.Map:
			entries = r.Entries(one)
		case one.Node.Has(fact.New):
			// Go's named map types are written as struct literals.
			for pair := range one.Node.Kids(fact.Arg) {
				entries = append(
					entries,
					resolve.Entry{Key: r.Eval(pair.Kid(fact.Key)), Value: r.Eval(pair.Kid(fact.Value))},
				)
			}
		}
		for _, entry := range entries {
			if name, ok := entry.Key.Constant(); ok && entry.Key.At.File != nil {
				fields = append(fields, r.field(name, entry, depth))
			}
		}
	}
	return fields
}

func (r codeReader) field(name string, entry resolve.Entry, depth int) field {
	options := entry.Value.Node
	f := field{name: name, at: entry.Key.At, holds: r.typeName(cmp.Or(option(options, "type"), options), 0)}
	if arguments := option(options, "args"); arguments.OK() && r.Allows(depthLimit, depth, f.at) {
		f.arguments = r.fields(r.Eval(arguments), depth+1)
	}
	return f
}

// typeName returns the name of the GraphQL type that an expression or a declared type stands for, or "".
func (r codeReader) typeName(n fact.Node, depth int) string {
	if !n.OK() || !r.Allows(depthLimit, depth, n.At()) {
		return ""
	}
	switch {
	case n.Kind() == fact.Call && constructors[n.CallName()]:
		return r.constructedName(n)
	case n.Kind() == fact.Call && wrappers[n.CallName()]:
		return r.typeName(n.Arg(0), depth+1)
	case n.Kind() == fact.List:
		return r.typeName(n.Kid(fact.Item), depth+1)
	case n.Kind() == fact.Func && n.Name() == "":
		return r.typeName(n.Kid(fact.Body).Kid(fact.Value), depth+1)
	case n.Kind() == fact.Type && n.Kid(fact.TypeArg).OK():
		return r.typeName(n.Kid(fact.TypeArg), depth+1)
	case n.Kind() == fact.Literal:
		return catalog.LastPart(n.Name())
	}
	options := slices.Collect(r.Eval(n).Options())
	switch v := options[0]; {
	case v.Kind == resolve.Class || v.Kind == resolve.Instance:
		return r.className(v.Node)
	case v.Node.Kind() == fact.Call && v.Node != n:
		return r.typeName(v.Node, depth+1)
	}
	return ""
}
