package graphql

import (
	"cmp"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// classLibrary is a library whose types are classes.
type classLibrary struct {
	// defines tells whether a class is one of the library's types, and name returns what the schema calls it.
	defines func(r codeReader, class fact.Node) bool
	name    func(class fact.Node) string
	// fields returns the fields that one statement of a class's body makes.
	fields func(r codeReader, statement fact.Node) []field
}

func classLibraries() []classLibrary {
	return []classLibrary{graphene(), strawberry(), typeGraphQL(), graphQLRuby()}
}

func (r codeReader) libraryOf(class fact.Node) (classLibrary, bool) {
	if class.Kid(fact.Base).OK() || class.Kid(fact.Annotation).OK() {
		for _, library := range classLibraries() {
			if library.defines(r, class) {
				return library, true
			}
		}
	}
	return classLibrary{}, false
}

func (r codeReader) className(class fact.Node) string {
	if library, ok := r.libraryOf(class); ok {
		return library.name(class)
	}
	return ""
}

func (r codeReader) class(class fact.Node) []definition {
	library, ok := r.libraryOf(class)
	if !ok {
		return nil
	}
	d := definition{name: library.name(class)}
	lineage, _ := r.Ancestors(class)
	for _, holder := range lineage {
		for statement := range holder.Kids(fact.Body) {
			d.fields = append(d.fields, library.fields(r, statement)...)
		}
	}
	if class.Annotated("Resolver").OK() {
		return r.resolverClass(class)
	}
	return []definition{d}
}

// named returns a field that an option names, or else its own name in camel case.
func named(own, given fact.Node, holds string) []field {
	if given.Kind() == fact.Literal {
		return []field{{name: given.Name(), at: given.At(), holds: holds}}
	}
	words := strings.Split(own.Name(), "_")
	for i := 1; i < len(words); i++ {
		if words[i] != "" {
			words[i] = strings.ToUpper(words[i][:1]) + words[i][1:]
		}
	}
	return []field{{name: strings.Join(words, ""), at: own.At(), holds: holds}}
}

func literalOr(given fact.Node, name string) string {
	if given.Kind() == fact.Literal {
		return given.Name()
	}
	return name
}

// assigned returns what a class's body gives a name.
func assigned(class fact.Node, name string) fact.Node {
	for statement := range class.Kids(fact.Body) {
		if statement.Name() == name {
			return cmp.Or(statement.Kid(fact.Value), statement)
		}
	}
	return fact.Node{}
}

func graphene() classLibrary {
	return classLibrary{
		defines: func(r codeReader, class fact.Node) bool {
			return class.File().Language == fact.Python &&
				r.Extends(class, "graphene*.*.*ObjectType", "graphene.*.Interface", "graphene.*.*Mutation")
		},
		name: func(class fact.Node) string {
			return literalOr(assigned(assigned(class, "Meta"), "name"), class.Name())
		},
		fields: func(r codeReader, statement fact.Node) (fields []field) {
			if statement.Name() == "Meta" {
				// A model's type lists the fields that it shows.
				for item := range assigned(statement, "fields").Kids(fact.Item) {
					fields = append(fields, named(item, fact.Node{}, "")...)
				}
				return fields
			}
			call := statement.Kid(fact.Value)
			if statement.Kind() != fact.Var || call.Kind() != fact.Call || strings.HasPrefix(statement.Name(), "_") {
				return nil
			}
			holds := r.typeName(call, 0)
			if !call.Arg(0).OK() && call.CallName() == "Field" {
				// A mutation is mounted as CreateOrder.Field().
				holds = r.typeName(call.Receiver(), 0)
			}
			return named(statement, call.Entry("name"), holds)
		},
	}
}

// annotation returns a definition's annotation that has one of some origins.
func (r codeReader) annotation(definition fact.Node, origins ...string) fact.Node {
	for annotation := range definition.Kids(fact.Annotation) {
		if r.Eval(annotation.Kid(fact.Callee)).Is(origins...) {
			return annotation
		}
	}
	return fact.Node{}
}

func strawberry() classLibrary {
	return classLibrary{
		defines: func(r codeReader, class fact.Node) bool {
			return class.Annotated("type", "input", "interface").OK() && r.annotation(class, "strawberry*.*").OK()
		},
		name: func(class fact.Node) string {
			return literalOr(class.Annotated("type", "input", "interface").Entry("name"), class.Name())
		},
		fields: func(r codeReader, statement fact.Node) []field {
			options, declared := statement.Annotated("field", "mutation", "subscription"), statement.Kid(fact.Declared)
			if statement.Kind() == fact.Var && !lex.EndsWith(declared.Name(), "Private", "ClassVar") {
				options = cmp.Or(statement.Kid(fact.Value), declared)
			}
			if !options.OK() {
				return nil
			}
			return named(statement, options.Entry("name"), r.typeName(declared, 0))
		},
	}
}

// typeGraphQL reads NestJS too, which has the same decorators.
func typeGraphQL() classLibrary {
	marks := []string{"ObjectType", "InputType", "InterfaceType", "Resolver"}
	return classLibrary{
		defines: func(r codeReader, class fact.Node) bool {
			return class.Annotated(marks...).OK() && r.annotation(class, "type-graphql.*", "@nest*.graphql.*").OK()
		},
		name:   func(class fact.Node) string { return literalOr(class.Annotated(marks...).Arg(0), class.Name()) },
		fields: func(r codeReader, statement fact.Node) []field { return r.decorated(statement, "Field") },
	}
}

// resolverClass reads a class whose methods are fields of the roots, and of the type that its decorator names.
func (r codeReader) resolverClass(class fact.Node) (definitions []definition) {
	own := r.typeName(class.Annotated("Resolver").Arg(0), 0)
	for _, decorator := range []string{"Query", "Mutation", "Subscription", "ResolveField", "FieldResolver"} {
		d := definition{name: decorator}
		if strings.Contains(decorator, "Field") {
			d.name = own
		}
		for statement := range class.Kids(fact.Body) {
			// Without a type, the method resolves a field that a schema file declares.
			if statement.Annotated(decorator).Callback().OK() {
				d.fields = append(d.fields, r.decorated(statement, decorator)...)
			}
		}
		if d.name != "" && d.fields != nil {
			definitions = append(definitions, d)
		}
	}
	return definitions
}

func (r codeReader) decorated(member fact.Node, name string) []field {
	decorator := member.Annotated(name)
	if !decorator.OK() {
		return nil
	}
	f := field{name: member.Name(), at: member.At()}
	f.holds = r.typeName(cmp.Or(decorator.Callback(), member.Kid(fact.Declared)), 0)
	for arg := range decorator.Args() {
		if given := cmp.Or(arg.Entry("name"), arg); given.Kind() == fact.Literal {
			f.name, f.at = given.Name(), given.At()
		}
	}
	for param := range member.Kids(fact.Parameter) {
		if given := param.Annotated("Arg", "Args").Arg(0); given.Kind() == fact.Literal {
			holds := r.typeName(param.Kid(fact.Declared), 0)
			f.arguments = append(f.arguments, field{name: given.Name(), at: given.At(), holds: holds})
		}
	}
	return []field{f}
}

func graphQLRuby() classLibrary {
	return classLibrary{
		defines: func(r codeReader, class fact.Node) bool {
			if !class.Traits().Blocks {
				return false
			}
			_, outside := r.Ancestors(class)
			return slices.ContainsFunc(outside, func(base *resolve.Value) bool {
				return base.Is("GraphQL.Schema.*Object", "GraphQL.Schema.*Mutation")
			})
		},
		name: func(class fact.Node) string {
			for statement := range class.Kids(fact.Body) {
				if statement.CallName() == "graphql_name" {
					return statement.Arg(0).Name()
				}
			}
			own := class.Name()[strings.LastIndexAny(class.Name(), ".:")+1:]
			if class.Kid(fact.Base).MentionsPart("Mutation") {
				return own + "Payload"
			}
			return strings.TrimSuffix(own, "Type")
		},
		fields: func(r codeReader, call fact.Node) []field {
			if !lex.Among(call.CallName(), "field argument") || call.Arg(0).Kind() != fact.Literal {
				return nil
			}
			var verbatim fact.Node
			if call.Entry("camelize").Name() == "false" {
				verbatim = call.Arg(0)
			}
			fields := named(
				call.Arg(0),
				verbatim,
				r.typeName(cmp.Or(call.Arg(1), call.Entry("type"), call.Entry("mutation")), 0),
			)
			for inner := range call.Callback().Below(fact.Call) {
				if inner.CallName() == "argument" && inner.Arg(0).Kind() == fact.Literal {
					fields[0].arguments = append(
						fields[0].arguments,
						named(inner.Arg(0), fact.Node{}, r.typeName(inner.Arg(1), 0))...)
				}
			}
			return fields
		},
	}
}
