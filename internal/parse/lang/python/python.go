// Package python lowers Python source to facts.
package python

import (
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/lang/lower"
	"github.com/shadowscan/shadowscan/internal/parse/syntax"
)

type reader struct {
	lower.Base
	scope scope
}

// scope is what the enclosing definition says about bare names.
type scope struct {
	// receiver is the first parameter of the enclosing method.
	receiver string
	// outer holds the names declared global or nonlocal: storing into one defines nothing.
	outer   map[string]bool
	inClass bool
}

// Read builds the tree of a Python file.
func Read(file *fact.File) error {
	base, err := lower.Parse(file, syntax.Python)
	if err != nil {
		return err
	}
	r := &reader{Base: base}
	return r.Finish(r.statements(r.Tree.Root())...)
}

func (r *reader) statements(n syntax.Node) []fact.ID { return lower.Flat(n, r.statement) }

func (r *reader) statement(n syntax.Node) []fact.ID {
	switch n.Kind() {
	case "block", "ERROR", "with_clause", "finally_clause":
		return r.statements(n)
	case "expression_statement":
		return r.expressionStatement(n)
	case "import_statement", "import_from_statement":
		return r.imports(n)
	case "decorated_definition", "function_definition", "class_definition":
		return []fact.ID{r.definition(n)}
	case "assignment":
		return r.assignment(n)
	case "return_statement":
		return []fact.ID{r.Wrap(fact.Return, n.Span(), r.expression(n.Kid(0)))}
	case "if_statement", "elif_clause", "else_clause", "while_statement", "for_statement", "try_statement",
		"except_clause", "except_group_clause", "case_clause":
		return r.arms(n)
	case "with_statement", "match_statement":
		return r.statements(n)
	case "with_item":
		return r.withItem(n.Kid(0))
	case "global_statement", "nonlocal_statement":
		r.declareOuter(n)
		return nil
	case "future_import_statement", "pass_statement", "break_statement":
		return nil
	case "raise_statement":
		return []fact.ID{r.Operator(n.Span(), "throw", lower.Each(n, r.expression)...)}
	}
	return []fact.ID{r.expression(n)}
}

func (r *reader) expressionStatement(n syntax.Node) []fact.ID {
	if text := n.Kid(0); text.Kind() == "string" && !n.Kid(1).OK() && !text.Find("interpolation").OK() {
		r.Comment(text.Span())
		return nil
	}
	return r.statements(n)
}

// arms lowers a compound statement to a Block for its own body, followed by those of its further clauses.
func (r *reader) arms(n syntax.Node) []fact.ID {
	block := r.Node(fact.Block, fact.Span{Start: n.Start(), End: max(n.Find("block").End(), n.Start())})
	arms := []fact.ID{block}
	switch n.Kind() {
	case "for_statement", "while_statement":
		r.Flag(block, fact.Loop)
	case "elif_clause", "else_clause":
		// The else of a loop or a try depends on no test.
		if n.Parent().Kind() == "if_statement" {
			r.Flag(block, fact.Else)
		}
	case "except_clause", "except_group_clause":
		r.Flag(block, fact.Catch)
	case "case_clause":
		r.Flag(block, fact.Case)
	}
	for kid := range n.Kids() {
		switch kind := kid.Kind(); {
		case kid.FieldName() == "left":
		case kid.FieldName() == "right":
			r.Add(block, fact.Body, r.bind(n.Field("left"), r.ElementOf(r.expression(kid)))...)
		case kind == "block" || kind == "ERROR":
			r.Add(block, fact.Body, r.statements(kid)...)
		case kind == "as_pattern":
			r.Add(block, fact.Test, r.expression(kid.Kid(0)))
			r.Add(block, fact.Body, r.bind(kid.LastKid(), 0)...)
		case strings.HasSuffix(kind, "_clause") && kind != "if_clause":
			arms = append(arms, r.statement(kid)...)
		default:
			r.Add(block, fact.Test, r.expression(kid))
		}
	}
	return arms
}

func (r *reader) withItem(item syntax.Node) []fact.ID {
	if item.Kind() == "parenthesized_expression" {
		item = item.Kid(0)
	}
	if item.Kind() == "as_pattern" {
		return r.bind(item.LastKid(), r.expression(item.Kid(0)))
	}
	return []fact.ID{r.expression(item)}
}

func (r *reader) declareOuter(n syntax.Node) {
	if r.scope.outer == nil {
		r.scope.outer = map[string]bool{}
	}
	for name := range n.Kids() {
		r.scope.outer[name.Text()] = true
	}
}

func (r *reader) imports(n syntax.Node) []fact.ID {
	var ids []fact.ID
	module := n.Field("module_name")
	for item := range n.Kids() {
		if item == module {
			continue
		}
		name, alias := item, item
		if item.Kind() == "aliased_import" {
			name, alias = item.Field("name"), item.Field("alias")
		}
		id := r.Define(fact.Import, n, alias)
		if !module.OK() {
			ids = append(ids, r.plainImport(id, name, alias == name)...)
			continue
		}
		r.Add(id, fact.Source, r.Token(fact.Name, module))
		if item.Kind() != "wildcard_import" {
			r.Add(id, fact.Value, r.Token(fact.Name, name))
		}
		ids = append(ids, id)
	}
	return ids
}

// plainImport completes "import a.b", which binds a and only loads a.b.
func (r *reader) plainImport(id fact.ID, module syntax.Node, unaliased bool) []fact.ID {
	if !unaliased || !module.Kid(1).OK() {
		return []fact.ID{r.Add(id, fact.Source, r.Token(fact.Name, module))}
	}
	first := module.Kid(0)
	r.Rename(id, first.Text(), first.Start())
	r.Add(id, fact.Source, r.Token(fact.Name, first))
	return []fact.ID{id, r.Add(r.Node(fact.Import, r.SpanOf(id)), fact.Source, r.Token(fact.Name, module))}
}
