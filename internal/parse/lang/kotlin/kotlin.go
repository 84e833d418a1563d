// Package kotlin lowers Kotlin source to facts.
package kotlin

import (
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/lang/braces"
	"github.com/shadowscan/shadowscan/internal/parse/lang/lower"
	"github.com/shadowscan/shadowscan/internal/parse/syntax"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

type reader struct {
	braces.Reader
	literals map[int]*literal
	// usedIt is set when the lambda being read refers to "it".
	usedIt bool
	// stray holds annotations that the grammar took for an expression, until the declaration that they stand before.
	stray []fact.ID
}

// Read builds the file's tree.
func Read(file *fact.File) error {
	text, literals, err := standIn(file.Source)
	if err != nil {
		return err
	}
	base, err := lower.ParseText(file, syntax.Kotlin, text)
	if err != nil {
		return err
	}
	r := &reader{literals: literals}
	r.Reader = braces.Reader{Base: base, Language: r}
	return r.Finish(r.Statements(r.Tree.Root())...)
}

// Statement lowers a declaration or statement.
func (r *reader) Statement(n syntax.Node) []fact.ID {
	switch n.Kind() {
	case "package_header":
		r.File.Package = braces.Dotted(slices.Collect(n.Kid(0).Kids()))
		return nil
	case "import_header":
		path := slices.Collect(n.Kid(0).Kids())
		if n.Find("wildcard_import").OK() {
			return braces.One(r.ImportAll(n, path))
		}
		return braces.One(r.Import(n, path, n.Find("import_alias").Kid(0)))
	case "class_declaration", "object_declaration":
		return braces.One(r.class(r.define(fact.Class, n, n.Find("type_identifier")), n))
	case "type_alias":
		return braces.One(r.Add(r.define(fact.Class, n, n.Find("type_identifier")), fact.Base, r.typeOf(n.LastKid())))
	case "companion_object":
		return r.companion(n)
	case "function_declaration":
		return braces.One(r.function(r.define(fact.Func, n, n.Find("simple_identifier")), n))
	case "secondary_constructor":
		return braces.One(r.Flag(r.function(r.define(fact.Func, n, n.Find("constructor")), n), fact.New))
	case "getter", "setter":
		return r.accessor(n)
	case "property_declaration":
		return r.property(n)
	case "enum_entry":
		return braces.One(r.enumEntry(n))
	case "import_list", "statements", "control_structure_body", "anonymous_initializer", "ERROR":
		return r.Statements(n)
	case "if_expression", "when_expression", "try_expression":
		return r.branches(n, r.Statement)
	case "prefix_expression":
		if r.holdAnnotations(n) {
			return nil
		}
		if class := r.misreadClass(n); class != 0 {
			return braces.One(class)
		}
	case "file_annotation", "label", "shebang_line":
		return nil
	}
	return braces.One(r.Expression(n))
}

// holdAnnotations mends a misparse: in `@Table("a") class A` the grammar can take ("a") for an annotated value.
func (r *reader) holdAnnotations(n syntax.Node) bool {
	next, last := n.Next(), n
	for last.Kind() == "prefix_expression" && last.Kid(0).Kind() == "annotation" {
		last = last.LastKid()
	}
	if last == n || last.Kind() != "parenthesized_expression" || !strings.HasSuffix(next.Kind(), "_declaration") {
		return false
	}
	for ; n != last; n = n.LastKid() {
		annotation := r.Expression(n.Kid(0))
		if n.LastKid() == last {
			annotation = r.Call(n.Span(), r.Chain(parts(n.Kid(0).LastKid())), r.Expression(last))
		}
		r.stray = append(r.stray, annotation)
	}
	return true
}

// misreadClass mends another: `@A class B { }` can be taken for the infix call B on a value named class, given a
// lambda.
func (r *reader) misreadClass(n syntax.Node) fact.ID {
	last := n
	for last.Kind() == "prefix_expression" && last.Kid(0).Kind() == "annotation" {
		last = last.LastKid()
	}
	word := last.Kid(0).Text()
	takesLambda := last.Kind() == "infix_expression" && last.LastKid().Kind() == "lambda_literal"
	if !takesLambda || !lex.Among(word, "class interface object") {
		return 0
	}
	class := r.define(fact.Class, n, last.Kid(1))
	for ; n != last; n = n.LastKid() {
		r.Add(class, fact.Annotation, r.annotations(n.Kid(0))...)
	}
	switch word {
	case "interface":
		r.Flag(class, fact.Abstract|fact.Interface)
	case "object":
		r.Flag(class, fact.Static)
	}
	return r.Add(class, fact.Body, r.Statements(last.LastKid())...)
}

// define makes the node for a declaration, with its annotations and flags.
func (r *reader) define(kind fact.Kind, n, name syntax.Node) fact.ID {
	span, word := n.Span(), unquoted(name)
	if len(r.stray) > 0 {
		span.Start = r.SpanOf(r.stray[0]).Start
	}
	id := r.Add(r.Named(kind, span, r.File.Source[word.Start:word.End], word.Start), fact.Annotation, r.stray...)
	r.stray = nil
	return r.modified(id, n.Find("modifiers"))
}

// unquoted returns where a name stands, without backticks.
func unquoted(name syntax.Node) fact.Span {
	if strings.HasPrefix(name.Text(), "`") {
		return braces.Inner(name.Span(), 1, 1)
	}
	return name.Span()
}

func (r *reader) modified(id fact.ID, modifiers syntax.Node) fact.ID {
	for modifier := range modifiers.Kids() {
		switch word := modifier.Text(); {
		case modifier.Kind() == "annotation":
			r.Add(id, fact.Annotation, r.annotations(modifier)...)
		case word == "public", word == "private":
			r.Flag(id, lower.Visibility(word))
		case word == "annotation":
			r.Flag(id, fact.Marker)
		case word == "override":
			r.Flag(id, fact.Override)
		case word == "vararg":
			r.Flag(id, fact.Rest)
		case (word == "abstract" || word == "sealed") && r.KindOf(id) == fact.Class:
			r.Flag(id, fact.Abstract)
		}
	}
	return id
}

// annotations lowers @A, @A(…) or @[A B].
func (r *reader) annotations(n syntax.Node) []fact.ID {
	return lower.Each(n, func(kid syntax.Node) fact.ID {
		if kid.Kind() == "use_site_target" {
			return 0
		}
		return r.Call(kid.Span(), r.Chain(parts(kid)), r.Expressions(kid.Find("value_arguments"))...)
	})
}

func (r *reader) class(class fact.ID, n syntax.Node) fact.ID {
	if n.Find("interface").OK() {
		r.Flag(class, fact.Abstract|fact.Interface)
	}
	if n.Find("enum", "enum_class_body").OK() {
		r.Flag(class, fact.Enum)
	}
	if n.Find("object").OK() {
		r.Flag(class, fact.Static)
	}
	var body []fact.ID
	for kid := range n.Kids() {
		switch kid.Kind() {
		case "primary_constructor":
			fields := lower.Each(kid, r.constructorField)
			body = append(append(body, r.Constructor(kid, n.Find("type_identifier"), fields)), fields...)
		case "delegation_specifier":
			base := kid.Kid(0)
			r.Add(class, fact.Base, r.typeOf(base))
			if args := base.Find("value_arguments"); args.Kid(0).OK() {
				body = append(body, r.Super(base.Span(), r.Expressions(args)))
			} else if base.Kind() == "explicit_delegation" {
				body = append(body, r.Expression(base.LastKid()))
			}
		case "class_body", "enum_class_body", "ERROR":
			body = append(body, r.Statements(kid)...)
		}
	}
	return r.Add(class, fact.Body, body...)
}

func (r *reader) constructorField(n syntax.Node) fact.ID {
	if n.Kind() != "class_parameter" {
		return 0
	}
	field := r.Add(r.define(fact.Var, n, n.Find("simple_identifier")), fact.Declared, r.typeOf(after(n, ":")))
	switch n.Find("binding_pattern_kind").Text() {
	case "val":
		r.Flag(field, fact.Const)
	case "":
		r.Flag(field, fact.Synthetic) // It is no property, but the initialisers see it.
	}
	return r.Add(field, fact.Value, r.Expression(after(n, "=")))
}

// companion makes the members Static members of the class. One that extends a class is also kept as a Class.
func (r *reader) companion(n syntax.Node) []fact.ID {
	members := r.Statements(n.Find("class_body"))
	for _, member := range members {
		if kind := r.KindOf(member); kind == fact.Func || kind == fact.Var {
			r.Flag(member, fact.Static)
		}
	}
	base := n.Find("delegation_specifier")
	if !base.OK() {
		return members
	}
	class := r.Add(r.Flag(r.Leaf(fact.Class, base.Span(), "Companion"), fact.Static), fact.Base, r.typeOf(base.Kid(0)))
	super := r.Super(base.Span(), r.Expressions(base.Kid(0).Find("value_arguments")))
	return append(braces.One(r.Add(class, fact.Body, super)), members...)
}

func (r *reader) enumEntry(n syntax.Node) fact.ID {
	name := n.Find("simple_identifier")
	entry, args := r.Flag(r.define(fact.Var, n, name), fact.Static|fact.Const), r.Expressions(n.Find("value_arguments"))
	if body := n.Find("class_body"); body.OK() {
		args = append(args, r.Add(r.Node(fact.Class, body.Span()), fact.Body, r.Statements(body)...))
	}
	if len(args) == 0 {
		return entry
	}
	enum := r.Leaf(fact.Name, name.Span(), n.Parent().Parent().Find("type_identifier").Text())
	return r.Add(entry, fact.Value, r.Flag(r.Call(n.Span(), enum, args...), fact.New))
}

// after returns what follows a token among n's children.
func after(n syntax.Node, token string) syntax.Node {
	next := n.Find(token).Next()
	for next.Kind() == "type_modifiers" {
		next = next.Next()
	}
	return next
}

// receiver returns the type before the dot of an extension.
func receiver(n syntax.Node) syntax.Node {
	for kid := range n.Kids() {
		if kid.Next().Kind() == "." {
			return kid
		}
	}
	return syntax.Node{}
}

func (r *reader) function(function fact.ID, n syntax.Node) fact.ID {
	r.Add(function, fact.Owner, r.typeOf(receiver(n)))
	var modifiers, last syntax.Node
	var parameter fact.ID
	for kid := range n.Find("function_value_parameters").Children() {
		switch {
		case kid.Kind() == "parameter_modifiers":
			modifiers = kid
		case kid.Kind() == "parameter":
			span, name := kid.Span(), unquoted(kid.Kid(0))
			if modifiers.OK() {
				span.Start = modifiers.Start()
			}
			parameter = r.modified(r.Named(fact.Param, span, r.File.Source[name.Start:name.End], name.Start), modifiers)
			r.Add(function, fact.Parameter, r.Add(parameter, fact.Declared, r.typeOf(after(kid, ":"))))
			modifiers = syntax.Node{}
		case last.Kind() == "=", kid.Kind() == "ERROR":
			r.Add(parameter, fact.Value, r.Expression(kid))
		}
		last = kid
	}
	r.Add(function, fact.Declared, r.typeOf(after(n, ":")))
	r.Add(function, fact.Body, r.Expression(n.Find("constructor_delegation_call")))
	r.Add(function, fact.Body, r.Statement(n.Find("statements"))...)
	r.Add(function, fact.Body, r.Statement(n.Find("ERROR"))...)
	body := n.Find("function_body")
	if body.Find("=").OK() {
		r.Add(function, fact.Body, r.Statement(body.Find("ERROR"))...)
		return r.Add(function, fact.Body, r.tail(after(body, "="))...)
	}
	return r.Add(function, fact.Body, r.Statements(body)...)
}

func (r *reader) accessor(n syntax.Node) []fact.ID {
	if !n.Find("function_body").OK() {
		return nil
	}
	return braces.One(r.function(r.define(fact.Func, n, n.Find("get", "set")), n))
}

func (r *reader) property(n syntax.Node) []fact.ID {
	if pattern := n.Find("multi_variable_declaration"); pattern.OK() {
		return r.bind(pattern, r.Expression(after(n, "=")))
	}
	declaration := n.Find("variable_declaration")
	property := r.Add(r.define(fact.Var, n, declaration.Find("simple_identifier")), fact.Owner, r.typeOf(receiver(n)))
	r.Add(property, fact.Declared, r.typeOf(after(declaration, ":")))
	if n.Find("binding_pattern_kind").Text() == "val" {
		r.Flag(property, fact.Const)
	}
	// The grammar may leave a getter on a line of its own beside its property.
	if n.Find("getter", "property_delegate").OK() || n.Next().Kind() == "getter" {
		r.Flag(property, fact.Transient)
	}
	ids, value := braces.One(property), r.Expression(after(n, "="))
	for kid := range n.Kids() {
		switch body := kid.Find("function_body"); {
		case kid.Kind() == "property_delegate":
			value = r.delegate(kid.Kid(0))
		case kid.Kind() == "getter" && value == 0 && body.Find("=").OK():
			value = r.Expression(after(body, "="))
		case kid.Kind() == "getter", kid.Kind() == "setter", kid.Kind() == "ERROR":
			ids = append(ids, r.Statement(kid)...)
		}
	}
	r.Add(property, fact.Value, value)
	return ids
}

// delegate lowers what follows "by". A lazy property has the value of its block.
func (r *reader) delegate(n syntax.Node) fact.ID {
	if lambda := n.LastKid().Find("annotated_lambda"); n.Kid(0).Text() == "lazy" && lambda.OK() {
		return r.Expression(lambda.LastKid().Find("statements"))
	}
	return r.Expression(n)
}

// bind defines a name, or the names of (a, b).
func (r *reader) bind(pattern syntax.Node, value fact.ID) []fact.ID {
	if pattern.Kind() == "multi_variable_declaration" {
		return r.Unpack(slices.Collect(pattern.Kids()), value, r.bind)
	}
	return braces.One(r.Variable(fact.Var, pattern, pattern.Kid(0), r.typeOf(after(pattern, ":")), value))
}

// parts returns the words of a qualified name, without type arguments.
func parts(n syntax.Node) []syntax.Node {
	if n.Kind() == "constructor_invocation" {
		n = n.Kid(0)
	}
	isOther := func(kid syntax.Node) bool { return kid.Kind() != "type_identifier" }
	return slices.DeleteFunc(slices.Collect(n.Kids()), isOther)
}

func (r *reader) typeOf(n syntax.Node) fact.ID {
	switch n.Kind() {
	case "user_type":
		return r.TypeOf(n, parts(n), r.typeArgs(n)...)
	case "nullable_type", "type_projection", "parenthesized_type":
		return r.typeOf(n.LastKid())
	case "constructor_invocation", "explicit_delegation", "not_nullable_type":
		return r.typeOf(n.Kid(0))
	}
	return 0
}

func (r *reader) typeArgs(n syntax.Node) []fact.ID {
	return lower.Each(n.Find("type_arguments"), r.typeOf)
}
