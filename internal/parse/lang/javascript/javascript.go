// Package javascript lowers JavaScript and TypeScript to facts, with JSX, and Vue and Svelte files.
package javascript

import (
	"path"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/format"
	"github.com/shadowscan/shadowscan/internal/parse/lang/lower"
	"github.com/shadowscan/shadowscan/internal/parse/syntax"
)

type reader struct {
	lower.Base
	// exported holds the local names that are exported apart from their definition: export {a}.
	exported map[string]bool
}

// Read builds the tree of a JavaScript, TypeScript, Vue or Svelte file.
func Read(file *fact.File) error {
	extension, text := strings.ToLower(path.Ext(file.Path)), file.Source
	isComponent := extension == ".vue" || extension == ".svelte"
	if isComponent {
		text, extension = scripts(file.Source)
	}
	base, err := parse(file, text, extension)
	if err != nil {
		return err
	}
	r := &reader{Base: base, exported: map[string]bool{}}
	body := r.statements(r.Tree.Root())
	for _, id := range body {
		switch name, kind := r.NameOf(id), r.KindOf(id); {
		case !r.exported[name]:
		case kind == fact.Import:
			// An Exported Import makes no local name, and this one does.
			body = append(body, r.exportAs(r.SpanOf(id), name, r.Leaf(fact.Name, r.SpanOf(id), name)))
		case kind == fact.Class || kind == fact.Func || kind == fact.Var:
			r.Flag(id, fact.Exported)
		}
	}
	if isComponent {
		body = append(body, format.Markup(r.Builder, file, fact.Span{End: len(file.Source)})...)
	}
	return r.Finish(body...)
}

func parse(file *fact.File, text, extension string) (lower.Base, error) {
	switch extension {
	case ".ts", ".mts", ".cts":
		return lower.ParseText(file, syntax.TypeScript, text)
	case ".tsx":
		return lower.ParseText(file, syntax.TSX, text)
	}
	base, err := lower.ParseText(file, syntax.JavaScript, text)
	if err == nil && file.Partial && (strings.Contains(text, "@flow") || strings.Contains(text, "import type ")) {
		// Flow's annotations are close enough to TypeScript's.
		file.Comments = nil
		return lower.ParseText(file, syntax.TSX, text)
	}
	return base, err
}

func (r *reader) statements(n syntax.Node) []fact.ID { return lower.Flat(n, r.statement) }

func (r *reader) statement(n syntax.Node) []fact.ID {
	switch n.Kind() {
	case "expression_statement", "ERROR", "labeled_statement", "ambient_declaration", "lexical_declaration",
		"variable_declaration", "with_statement", "switch_statement", "switch_body", "sequence_expression",
		"finally_clause", "else_clause":
		return r.statements(n)
	case "import_statement":
		return r.imports(n)
	case "export_statement":
		return r.export(n)
	case "variable_declarator":
		return r.declarator(n)
	case "assignment_expression":
		return r.assignment(n)
	case "return_statement":
		return []fact.ID{r.Wrap(fact.Return, n.Span(), r.expression(n.Kid(0)))}
	case "if_statement", "try_statement":
		return r.branches(n)
	case "statement_block", "class_static_block":
		return []fact.ID{r.block(n)}
	case "switch_case", "switch_default":
		return []fact.ID{r.Flag(r.block(n), fact.Case)}
	case "catch_clause":
		return []fact.ID{r.Flag(r.block(n), fact.Catch)}
	case "continue_statement":
		return []fact.ID{r.Operator(n.Span(), "continue")}
	case "for_statement", "for_in_statement", "while_statement", "do_statement":
		return []fact.ID{r.Flag(r.block(n), fact.Loop)}
	case "interface_declaration", "type_alias_declaration":
		return []fact.ID{r.typeDeclaration(n)}
	case "enum_declaration":
		return []fact.ID{r.enum(n)}
	case "", "empty_statement", "break_statement", "statement_identifier", "hash_bang_line",
		"function_signature", "debugger_statement":
		return nil
	}
	return []fact.ID{r.expression(n)}
}

// body lowers a statement, without a Block of its own for the braces.
func (r *reader) body(n syntax.Node) []fact.ID {
	if n.Kind() == "statement_block" {
		return r.statements(n)
	}
	return r.statement(n)
}

// branches lowers each arm of an if or try to a Block.
func (r *reader) branches(n syntax.Node) []fact.ID {
	first := n.Field("consequence")
	if !first.OK() {
		first = n.Field("body")
	}
	block := r.Node(fact.Block, fact.Span{Start: n.Start(), End: first.End()})
	r.Add(block, fact.Test, r.expression(n.Field("condition")))
	arms := []fact.ID{r.Add(block, fact.Body, r.body(first)...)}
	for kid := range n.Kids() {
		switch {
		case kid == first || kid.FieldName() == "condition":
		case kid.Kind() == "else_clause" && kid.Kid(0).Kind() != "if_statement":
			arms = append(arms, r.Flag(r.block(kid), fact.Else))
		case kid.Kind() == "else_clause":
			arms = append(arms, r.FlagBlock(r.statement(kid), fact.Else)...)
		default:
			arms = append(arms, r.statement(kid)...)
		}
	}
	return arms
}

// block lowers a loop, or one arm of a switch, if or try.
func (r *reader) block(n syntax.Node) fact.ID {
	id := r.Node(fact.Block, n.Span())
	for kid := range n.Kids() {
		switch field := kid.FieldName(); {
		case field == "left" || field == "type":
		case field == "right":
			element := r.ElementOf(r.expression(kid))
			if n.Find("in").OK() {
				r.Flag(element, fact.Keys)
			}
			r.Add(id, fact.Body, r.bind(n.Field("left"), element, declare(0))...)
		case field == "parameter":
			r.Add(id, fact.Body, r.bind(kid, 0, declare(0))...)
		case field == "condition" || field == "value":
			r.Add(id, fact.Test, r.statement(kid)...)
		case n.Kind() == "statement_block":
			r.Add(id, fact.Body, r.statement(kid)...)
		default:
			r.Add(id, fact.Body, r.body(kid)...)
		}
	}
	return id
}
