// Package php lowers PHP source to facts.
//
// A variable or parameter keeps its "$"; a property has none, as in $this->name. The page around the PHP tags
// leaves no node.
package php

import (
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/lang/lower"
	"github.com/shadowscan/shadowscan/internal/parse/syntax"
)

// Read builds the tree of a PHP file.
func Read(file *fact.File) error {
	base, err := lower.Parse(file, syntax.PHP)
	if err != nil {
		return err
	}
	r := reader{base}
	return r.Finish(lower.Flat(r.Tree.Root(), r.statement)...)
}

type reader struct{ lower.Base }

func (r reader) statement(n syntax.Node) []fact.ID {
	switch n.Kind() {
	case "", "text", "php_tag", "text_interpolation", "empty_statement", "break_statement",
		"global_declaration", "declare_directive":
		return nil
	case "compound_statement", "colon_block", "expression_statement", "declare_statement", "ERROR",
		"function_static_declaration", "finally_clause", "switch_statement", "switch_block", "declaration_list":
		return lower.Flat(n, r.statement)
	case "namespace_definition":
		if r.File.Package == "" {
			r.File.Package = dotted(n.Field("name").Text())
		}
		return r.statement(n.Field("body"))
	case "namespace_use_declaration":
		return r.imports(n)
	case "class_declaration", "interface_declaration", "trait_declaration", "enum_declaration":
		return []fact.ID{r.class(n)}
	case "function_definition", "method_declaration":
		return []fact.ID{r.function(n)}
	case "const_declaration":
		return r.variables(n, fact.Const)
	case "static_variable_declaration":
		return r.store(n.Field("name"), n.Span(), r.expression(n.Field("value")))
	case "assignment_expression", "reference_assignment_expression":
		return r.store(n.Field("left"), n.Span(), r.expression(n.Field("right")))
	case "return_statement":
		return []fact.ID{r.Wrap(fact.Return, n.Span(), r.expression(n.Kid(0)))}
	case "continue_statement":
		return []fact.ID{r.Operator(n.Span(), "continue")}
	case "exit_statement":
		return []fact.ID{r.keywordCall(n, "exit")}
	case "echo_statement":
		return []fact.ID{r.keywordCall(n, "echo")}
	case "if_statement":
		return r.branches(n)
	case "try_statement":
		return r.try(n)
	case "case_statement", "default_statement":
		return []fact.ID{r.Flag(r.switchArm(n), fact.Case)}
	case "foreach_statement":
		return []fact.ID{r.foreach(n)}
	case "for_statement", "while_statement", "do_statement":
		return []fact.ID{r.loop(n)}
	}
	return []fact.ID{r.expression(n)}
}

func (r reader) block(span fact.Span, test fact.ID, body []fact.ID) fact.ID {
	return r.Add(r.Add(r.Node(fact.Block, span), fact.Test, test), fact.Body, body...)
}

func (r reader) branches(n syntax.Node) []fact.ID {
	body := n.Field("body")
	if n.Kind() == "else_clause" && body.Kind() == "if_statement" {
		return r.branches(body)
	}
	span := fact.Span{Start: n.Start(), End: body.End()}
	ids := []fact.ID{r.block(span, r.expression(n.Field("condition")), r.statement(body))}
	for kid := range n.Kids() {
		switch kid.Kind() {
		case "else_clause", "else_if_clause":
			ids = append(ids, r.FlagBlock(r.branches(kid), fact.Else)...)
		case "ERROR":
			ids = append(ids, r.statement(kid)...)
		}
	}
	return ids
}

func (r reader) try(n syntax.Node) []fact.ID {
	return lower.Flat(n, func(part syntax.Node) []fact.ID {
		switch part.Kind() {
		case "compound_statement":
			return []fact.ID{r.block(part.Span(), 0, r.statement(part))}
		case "catch_clause":
			caught := r.Add(r.Token(fact.Var, part.Field("name")), fact.Declared, r.typeOf(part.Field("type")))
			body := append([]fact.ID{caught}, r.statement(part.Field("body"))...)
			return []fact.ID{r.Flag(r.block(part.Span(), 0, body), fact.Catch)}
		}
		return r.statement(part)
	})
}

func (r reader) switchArm(n syntax.Node) fact.ID {
	return r.block(n.Span(), r.expression(n.Field("value")), r.statementsBut(n, "value"))
}

func (r reader) loop(n syntax.Node) fact.ID {
	return r.Flag(r.block(n.Span(), r.expression(n.Field("condition")), r.statementsBut(n, "condition")), fact.Loop)
}

// statementsBut lowers the children of n that do not fill a field.
func (r reader) statementsBut(n syntax.Node, field string) []fact.ID {
	return lower.Flat(n, func(kid syntax.Node) []fact.ID {
		if kid.FieldName() == field {
			return nil
		}
		return r.statement(kid)
	})
}

func (r reader) foreach(n syntax.Node) fact.ID {
	collection, target := r.expression(n.Kid(0)), n.Kid(1)
	var body []fact.ID
	if target.Kind() == "pair" {
		temp, use := r.Temp(collection)
		key := target.Kid(0)
		body = append([]fact.ID{temp}, r.store(key, key.Span(), r.Flag(r.ElementOf(use(key.Span())), fact.Keys))...)
		target = target.Kid(1)
		collection = use(target.Span())
	}
	head := fact.Span{Start: n.Kid(0).Start(), End: target.End()}
	body = append(body, r.store(target, head, r.ElementOf(collection))...)
	for _, kid := range slices.Collect(n.Kids()) {
		if kid.Start() >= n.Kid(1).End() {
			body = append(body, r.statement(kid)...)
		}
	}
	return r.Flag(r.block(n.Span(), 0, body), fact.Loop)
}

// imports lowers use A\B as C, and use A\{B, C}.
func (r reader) imports(n syntax.Node) []fact.ID {
	prefix := ""
	if group := n.Find("namespace_use_group"); group.OK() {
		prefix, n = dotted(n.Find("namespace_name").Text())+".", group
	}
	return lower.Each(n, func(clause syntax.Node) fact.ID {
		path := clause.Kid(0)
		full := prefix + dotted(path.Text())
		cut := strings.LastIndexByte(full, '.')
		member := full[cut+1:]
		at := path.End() - len(member)
		id := r.Named(fact.Import, clause.Span(), member, at)
		if alias := clause.Find("namespace_aliasing_clause").Kid(0); alias.OK() {
			r.Rename(id, alias.Text(), alias.Start())
		}
		r.Add(id, fact.Source, r.Leaf(fact.Name, path.Span(), full[:max(cut, 0)]))
		return r.Add(id, fact.Value, r.Named(fact.Name, path.Span(), member, at))
	})
}

func dotted(name string) string {
	return strings.ReplaceAll(strings.TrimPrefix(name, `\`), `\`, ".")
}
