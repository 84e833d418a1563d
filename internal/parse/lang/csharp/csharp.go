// Package csharp lowers C# source to facts.
package csharp

import (
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/lang/braces"
	"github.com/shadowscan/shadowscan/internal/parse/lang/lower"
	"github.com/shadowscan/shadowscan/internal/parse/syntax"
)

type reader struct{ braces.Reader }

// Read builds the file's tree.
func Read(file *fact.File) error {
	base, err := lower.ParseText(file, syntax.CSharp, smooth(file.Source))
	if err != nil {
		return err
	}
	r := &reader{}
	r.Reader = braces.Reader{Base: base, Language: r}
	return r.Finish(r.Statements(r.Tree.Root())...)
}

// smooth fills each empty collection expression with a name, since the grammar predates them: "= [];".
func smooth(source string) string {
	var text []byte
	for at := 0; ; at += 2 {
		next := strings.Index(source[at:], "[]")
		if next < 0 {
			break
		}
		at += next
		before := strings.TrimRight(source[max(at-80, 0):at], " \t\r\n")
		for _, lead := range []string{"=", "(", ",", ":", " ?", "??", "=>", " return"} {
			if strings.HasSuffix(before, lead) {
				if text == nil {
					text = []byte(source)
				}
				copy(text[at:], "__")
			}
		}
	}
	if text == nil {
		return source
	}
	return string(text)
}

// Statement lowers a declaration or statement.
func (r *reader) Statement(n syntax.Node) []fact.ID {
	switch n.Kind() {
	case "namespace_declaration", "file_scoped_namespace_declaration":
		r.namespace(n)
		return r.Statements(n.Field("body"))
	case "using_directive":
		return braces.One(r.using(n))
	case "class_declaration", "struct_declaration", "interface_declaration", "record_declaration", "enum_declaration":
		return braces.One(r.class(n))
	case "method_declaration", "constructor_declaration", "local_function_statement", "operator_declaration",
		"conversion_operator_declaration", "destructor_declaration":
		return braces.One(r.function(r.Define(fact.Func, n, n.Field("name")), n))
	case "property_declaration", "indexer_declaration", "event_declaration":
		return r.property(n)
	case "enum_member_declaration":
		member := r.modified(r.Define(fact.Var, n, n.Field("name")), n)
		return braces.One(r.Flag(r.Add(member, fact.Value, r.Expression(n.Field("value"))), fact.Static|fact.Const))
	case "variable_declaration":
		return lower.Flat(n, func(kid syntax.Node) []fact.ID { return r.variable(n, kid) })
	case "field_declaration", "event_field_declaration", "local_declaration_statement", "block", "expression_statement",
		"global_statement", "using_statement", "lock_statement", "checked_statement", "unsafe_statement",
		"fixed_statement",
		"labeled_statement", "finally_clause", "switch_statement", "switch_body", "declaration_list", "ERROR":
		return r.Statements(n)
	case "preproc_if", "preproc_elif", "preproc_else":
		return lower.Flat(n, func(kid syntax.Node) []fact.ID {
			if kid.FieldName() == "condition" {
				return nil
			}
			return r.Statement(kid)
		})
	case "attribute_list":
		if n.Parent().Find("variable_declaration").OK() {
			return nil // Each variable takes them.
		}
	case "delegate_declaration", "goto_statement", "modifier", "preproc_pragma", "preproc_define", "preproc_undef":
		return nil
	}
	return r.control(n)
}

func (r *reader) control(n syntax.Node) []fact.ID {
	switch n.Kind() {
	case "if_statement":
		return r.If(n)
	case "return_statement":
		return braces.One(r.Wrap(fact.Return, n.Span(), r.Expression(n.Kid(0))))
	case "for_statement", "while_statement", "do_statement":
		return braces.One(r.Loop(n.Span(), 0, r.Statements(n)...))
	case "foreach_statement":
		item := r.bind(n.Field("left"), r.ElementOf(r.Expression(n.Field("right"))))
		if len(item) == 1 {
			r.Add(item[0], fact.Declared, r.typeOf(n.Field("type")))
		}
		return braces.One(r.Loop(n.Span(), 0, append(item, r.Statement(n.Field("body"))...)...))
	case "try_statement":
		ids := r.Statements(n.Field("body"))
		if n.Find("catch_clause").OK() {
			ids = braces.One(r.Block(n.Field("body").Span(), 0, ids...))
		}
		for clause := n.Field("body").Next(); clause.OK(); clause = clause.Next() {
			ids = append(ids, r.Statement(clause)...)
		}
		return ids
	case "catch_clause":
		return braces.One(r.Flag(r.Block(n.Span(), 0, r.Statements(n)...), fact.Catch))
	case "switch_section":
		return braces.One(r.Flag(r.Block(n.Span(), 0, r.Statements(n)...), fact.Case))
	}
	return braces.One(r.Expression(n))
}

func (r *reader) namespace(n syntax.Node) {
	name := braces.Dotted(parts(n.Field("name")))
	if r.File.Package == "" {
		r.File.Package = name
		return
	}
	outer := n.Parent().Parent()
	if outer.Kind() == n.Kind() && n.Parent().Kid(0) == n && outer.Parent() == r.Tree.Root() {
		r.File.Package += "." + name
	}
}

func (r *reader) using(n syntax.Node) fact.ID {
	var id fact.ID
	if alias := n.Field("name"); n.Find("=").OK() {
		id = r.Import(n, parts(n.LastKid()), alias)
	} else {
		id = r.ImportAll(n, parts(n.LastKid()))
	}
	if n.Find("global").OK() {
		r.Flag(id, fact.Exported)
	}
	return id
}

// modified gives a definition the attributes and flags of a declaration.
func (r *reader) modified(id fact.ID, declaration syntax.Node) fact.ID {
	kind := r.KindOf(id)
	for kid := range declaration.Kids() {
		if kid.Kind() == "attribute_list" {
			r.Add(id, fact.Annotation, r.Expressions(kid)...)
		}
		if kid.Kind() != "modifier" {
			continue
		}
		r.Flag(id, lower.Visibility(kid.Text()))
		switch word := kid.Text(); {
		case word == "static" && kind != fact.Class, word == "this":
			r.Flag(id, fact.Static)
		case word == "override":
			r.Flag(id, fact.Override)
		case word == "const":
			r.Flag(id, fact.Static|fact.Const)
		case word == "readonly" && kind == fact.Var:
			r.Flag(id, fact.Const)
		case word == "abstract" && kind == fact.Class:
			r.Flag(id, fact.Abstract)
		}
	}
	return id
}

func (r *reader) class(n syntax.Node) fact.ID {
	class := r.modified(r.Define(fact.Class, n, n.Field("name")), n)
	switch n.Kind() {
	case "interface_declaration":
		r.Flag(class, fact.Abstract|fact.Interface)
	case "enum_declaration":
		r.Flag(class, fact.Enum)
	}
	var super fact.ID
	for base := range n.Find("base_list").Kids() {
		args := base
		if base.Kind() == "primary_constructor_base_type" {
			base, args = base.Field("type"), base.LastKid()
		}
		r.Add(class, fact.Base, r.typeOf(base))
		if args.Kind() == "argument_list" {
			super = r.Super(args.Span(), r.Expressions(args))
		}
	}
	fields := r.parameters(fact.Var, n.Find("parameter_list"))
	for _, field := range fields {
		if n.Kind() == "record_declaration" {
			r.Flag(field, fact.Public|fact.Property|fact.Settable)
		} else {
			r.Flag(field, fact.Synthetic) // Only a record's parameters are properties.
		}
	}
	r.Add(class, fact.Body, r.Constructor(n.Find("parameter_list"), n.Field("name"), fields))
	r.Add(r.Add(class, fact.Body, fields...), fact.Body, super)
	r.Add(class, fact.Body, r.Statements(n.Find("ERROR"))...)
	return r.Add(class, fact.Body, r.Statements(n.Field("body"))...)
}

func (r *reader) function(function fact.ID, n syntax.Node) fact.ID {
	r.modified(function, n)
	if n.Kind() == "constructor_declaration" {
		r.Flag(function, fact.New)
	}
	r.Add(function, fact.Parameter, r.parameters(fact.Param, n.Field("parameters"))...)
	r.Add(function, fact.Declared, r.typeOf(n.Field("returns")), r.typeOf(n.Field("type")))
	if chained := n.Find("constructor_initializer"); chained.OK() {
		callee := r.Expression(chained.Find("base", "this"))
		r.Add(function, fact.Body, r.Call(chained.Span(), callee, r.Expressions(chained.LastKid())...))
	}
	r.Add(function, fact.Body, r.Statements(n.Find("ERROR"))...)
	if block := n.Find("block"); block.OK() {
		return r.Add(function, fact.Body, r.Statements(block)...)
	}
	body := n.Field("body")
	if !body.OK() {
		body = n.Find("arrow_expression_clause")
	}
	return r.Add(function, fact.Body, r.Returning(r.Expression(body)))
}

func (r *reader) parameters(kind fact.Kind, list syntax.Node) []fact.ID {
	if list.Kind() == "implicit_parameter" {
		return braces.One(r.Token(kind, list))
	}
	ids := lower.Each(list, func(n syntax.Node) fact.ID {
		if n.Kind() != "parameter" {
			return 0
		}
		id := r.Add(r.modified(r.Define(kind, n, n.Field("name")), n), fact.Declared, r.typeOf(n.Field("type")))
		return r.Add(id, fact.Value, r.Expression(assigned(n)))
	})
	// The grammar leaves the parts of "params string[] rest" in the list itself.
	if name := list.Field("name"); name.OK() {
		ids = append(ids, r.Flag(r.Variable(kind, name, name, r.typeOf(list.Field("type")), 0), fact.Rest))
	}
	return ids
}

// assigned returns what follows the "=" of a declarator or parameter.
func assigned(n syntax.Node) syntax.Node { return n.Find("=").Next() }

// property makes a Var, whose Value is its initialiser or what a plain getter returns, and a Func for each other
// accessor that has a body.
func (r *reader) property(n syntax.Node) []fact.ID {
	name := n.Field("name")
	if !name.OK() {
		name = n.Find("this")
	}
	property := r.Add(r.modified(r.Define(fact.Var, n, name), n), fact.Declared, r.typeOf(n.Field("type")))
	ids, value := braces.One(r.Flag(property, fact.Property)), n.Field("value")
	for accessor := range n.Field("accessors").Kids() {
		body, word := accessor.Field("body"), accessor.Field("name")
		if word.Text() == "set" || word.Text() == "init" {
			r.Flag(property, fact.Settable)
		}
		onlyReturns := body.Kid(0).Kind() == "return_statement" && !body.Kid(1).OK()
		plain := body.Kind() == "arrow_expression_clause" || onlyReturns
		switch {
		case !body.OK():
			ids = append(ids, r.Statements(accessor)...)
		case word.Text() == "get" && plain && !value.OK():
			if value = body; body.Kind() == "block" {
				value = body.Kid(0).Kid(0)
			}
		default:
			method := r.Named(fact.Func, accessor.Span(), word.Text()+"_"+name.Text(), word.Start())
			ids = append(ids, r.function(method, accessor))
		}
	}
	r.Add(property, fact.Value, r.Expression(value))
	return append(ids, r.Statements(n.Find("ERROR"))...)
}

func (r *reader) variable(declaration, n syntax.Node) []fact.ID {
	switch {
	case n.Kind() == "ERROR":
		return r.Statements(n)
	case n.Kind() != "variable_declarator":
		return nil
	case !n.Field("name").OK():
		return r.bind(n.Kid(0), r.Expression(assigned(n)))
	}
	span := fact.Span{Start: declaration.Start(), End: n.End()}
	name, holder := n.Field("name"), declaration.Parent()
	if holder.Kind() == "field_declaration" {
		span.Start = holder.Start()
	}
	id := r.modified(r.Named(fact.Var, span, name.Text(), name.Start()), holder)
	r.Add(id, fact.Declared, r.typeOf(declaration.Field("type")))
	return braces.One(r.Add(id, fact.Value, r.Expression(assigned(n))))
}

// bind defines the names of a pattern.
func (r *reader) bind(pattern syntax.Node, value fact.ID) []fact.ID {
	switch pattern.Kind() {
	case "identifier":
		return braces.One(r.Variable(fact.Var, pattern, pattern, 0, value))
	case "declaration_expression":
		return braces.One(r.Variable(fact.Var, pattern, pattern.Field("name"), r.typeOf(pattern.Field("type")), value))
	case "argument":
		return r.bind(pattern.Kid(0), value)
	}
	return r.Unpack(slices.Collect(pattern.Kids()), value, r.bind)
}

// parts returns the words of a qualified name, without type arguments.
func parts(n syntax.Node) []syntax.Node {
	switch n.Kind() {
	case "identifier", "predefined_type":
		return []syntax.Node{n}
	case "generic_name", "nullable_type":
		return parts(n.Kid(0))
	case "alias_qualified_name":
		return parts(n.LastKid())
	case "qualified_name":
		return append(parts(n.Kid(0)), parts(n.LastKid())...)
	}
	return nil
}

func (r *reader) typeOf(n syntax.Node) fact.ID {
	switch n.Kind() {
	case "array_type":
		return r.ArrayOf(n, r.typeOf(n.Field("type")))
	case "nullable_type", "pointer_type", "ref_type", "scoped_type":
		return r.typeOf(n.Field("type"))
	}
	if n.Text() == "void" {
		return 0
	}
	return r.TypeOf(n, parts(n), r.typeArgs(n)...)
}

// typeArgs lowers the type arguments that end a name.
func (r *reader) typeArgs(n syntax.Node) []fact.ID {
	switch n.Kind() {
	case "generic_name":
		return lower.Each(n.LastKid(), r.typeOf)
	case "qualified_name", "member_access_expression", "member_binding_expression",
		"conditional_access_expression", "nullable_type":
		return r.typeArgs(n.LastKid())
	}
	return nil
}
