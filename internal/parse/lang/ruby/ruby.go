// Package ruby lowers Ruby source to facts.
//
// A bare word that is no local variable is a Call, as it is to Ruby. An instance variable keeps its "@", so that
// @db and the method db differ; attr_reader and attr_accessor leave the method that joins them.
package ruby

import (
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/lang/lower"
	"github.com/shadowscan/shadowscan/internal/parse/syntax"
)

// Read builds the tree of a Ruby file.
func Read(file *fact.File) error {
	text, err := withSafeHeredocs(file.Source)
	if err != nil {
		return err
	}
	base, err := lower.ParseText(file, syntax.Ruby, text)
	if err != nil {
		return err
	}
	r := reader{Base: base, heredocs: pairHeredocs(base.Tree), scope: scope{locals: map[string]bool{}}}
	return r.Finish(r.body(r.Tree.Root(), false)...)
}

type reader struct {
	lower.Base
	heredocs []heredoc
	scope
}

// scope is what a def, class or module starts afresh.
type scope struct {
	locals map[string]bool
	// defined lists the locals in order, so that a block can take its own back.
	defined []string
	// method is the name that super stands for.
	method string
	// static is set where a def defines a method of the class itself.
	static  bool
	inClass bool
	// writers holds the attributes for which self.x = v stores into @x.
	writers map[string]bool
}

// statements returns the children of n that are code: a heredoc's body stands wherever its first line ends.
func statements(n syntax.Node) []syntax.Node {
	var nodes []syntax.Node
	for kid := range n.Kids() {
		switch kid.Kind() {
		case "heredoc_body", "empty_statement", "uninterpreted":
		default:
			nodes = append(nodes, kid)
		}
	}
	return nodes
}

func isHandler(n syntax.Node) bool {
	return n.Kind() == "rescue" || n.Kind() == "else" || n.Kind() == "ensure"
}

// body lowers a run of statements. With tail, its value is what the function returns.
func (r *reader) body(n syntax.Node, tail bool) []fact.ID {
	var ids []fact.ID
	nodes := statements(n)
	for i, kid := range nodes {
		last := i == len(nodes)-1 || isHandler(nodes[i+1])
		ids = append(ids, r.statement(kid, tail && last)...)
	}
	return ids
}

func (r *reader) statement(n syntax.Node, tail bool) []fact.ID {
	switch n.Kind() {
	case "":
		return nil
	case "body_statement", "block_body", "then", "do", "begin", "parenthesized_statements":
		return r.body(n, tail)
	case "ensure":
		return r.body(n, false)
	case "else":
		return []fact.ID{r.block(n, nil, r.body(n, tail))}
	case "rescue":
		return []fact.ID{r.Flag(r.rescue(n, tail), fact.Catch)}
	case "if", "unless", "elsif", "if_modifier", "unless_modifier", "case", "case_match":
		return r.branches(n, tail)
	case "while", "until", "while_modifier", "until_modifier", "for":
		return []fact.ID{r.loop(n)}
	case "class", "module":
		return []fact.ID{r.class(n)}
	case "singleton_class":
		return r.singletonClass(n)
	case "method", "singleton_method":
		return []fact.ID{r.method(n)}
	case "return", "next":
		return []fact.ID{r.Wrap(fact.Return, r.span(n), r.values(n.Find("argument_list")))}
	case "assignment", "operator_assignment":
		return r.thenReturn(r.assignment(n), n.Field("left"), tail)
	case "binary":
		if appends, target := r.appends(n); appends != nil {
			return r.thenReturn(appends, target, tail)
		}
	case "call", "identifier":
		if ids, ok := r.directive(n); ok {
			return ids
		}
	}
	value := r.expression(n)
	if tail {
		value = r.Flag(r.Wrap(fact.Return, r.span(n), value), fact.Implicit)
	}
	return []fact.ID{value}
}

// thenReturn adds the return that is implied when a function ends in @x ||= v.
func (r *reader) thenReturn(ids []fact.ID, target syntax.Node, tail bool) []fact.ID {
	if !tail || !isVariable(target) {
		return ids
	}
	value := r.Flag(r.variable(target), fact.Synthetic)
	return append(ids, r.Flag(r.Wrap(fact.Return, target.Span(), value), fact.Synthetic|fact.Implicit))
}

func (r *reader) block(n syntax.Node, tests, body []fact.ID) fact.ID {
	return r.Add(r.Add(r.Node(fact.Block, r.span(n)), fact.Test, tests...), fact.Body, body...)
}

func (r *reader) rescue(n syntax.Node, tail bool) fact.ID {
	tests := lower.Each(n.Field("exceptions"), r.expression)
	body := r.store(n.Field("variable").Kid(0), n.Field("variable").Span(), 0)
	return r.block(n, tests, append(body, r.statement(n.Field("body"), tail)...))
}

func (r *reader) loop(n syntax.Node) fact.ID {
	test := r.expression(n.Field("condition"))
	var body []fact.ID
	if pattern := n.Field("pattern"); pattern.OK() {
		body = r.store(pattern, pattern.Span(), r.ElementOf(r.expression(n.Field("value").Kid(0))))
	}
	return r.Flag(r.block(n, []fact.ID{test}, append(body, r.statement(n.Field("body"), false)...)), fact.Loop)
}

// arm is one way through an if or a case.
type arm struct {
	whole, body syntax.Node
	tests       []syntax.Node
}

func armsOf(n syntax.Node) []arm {
	var arms []arm
	switch n.Kind() {
	case "case", "case_match":
		for _, clause := range statements(n) {
			switch clause.Kind() {
			case "else":
				arms = append(arms, arm{whole: clause, body: clause})
			case "when", "in_clause":
				a := arm{whole: clause, body: clause.Field("body"), tests: statements(clause)}
				if a.body.OK() {
					a.tests = a.tests[:len(a.tests)-1]
				}
				arms = append(arms, a)
			}
		}
	case "conditional":
		arms = []arm{{n, n.Field("consequence"), []syntax.Node{n.Field("condition")}}, {body: n.Field("alternative")}}
	case "if_modifier", "unless_modifier":
		arms = append(arms, arm{n, n.Field("body"), []syntax.Node{n.Field("condition")}})
	default:
		for ; n.OK() && n.Kind() != "else"; n = n.Field("alternative") {
			arms = append(arms, arm{n, n.Field("consequence"), []syntax.Node{n.Field("condition")}})
		}
		if n.OK() {
			arms = append(arms, arm{whole: n, body: n})
		}
	}
	return arms
}

func (r *reader) tests(a arm) []fact.ID {
	tests := r.expressions(a.tests)
	if kind := a.whole.Kind(); kind == "unless" || kind == "unless_modifier" {
		tests[0] = r.Operator(r.SpanOf(tests[0]), "!", tests[0])
	}
	return tests
}

func (r *reader) branches(n syntax.Node, tail bool) []fact.ID {
	ids := []fact.ID{r.expression(n.Field("value"))}
	for i, a := range armsOf(n) {
		var flags fact.Flag
		if n.Kind() == "case" || n.Kind() == "case_match" {
			flags = fact.Case
		} else if i > 0 {
			flags = fact.Else
		}
		tests := r.tests(a)
		span := r.span(a.whole)
		if next := a.whole.Field("alternative"); next.OK() {
			span.End = next.Start()
		}
		var body []fact.ID
		if a.body.Kind() == "else" {
			body = r.body(a.body, tail)
		} else {
			body = r.statement(a.body, tail)
		}
		block := r.Flag(r.Node(fact.Block, span), flags)
		ids = append(ids, r.Add(r.Add(block, fact.Test, tests...), fact.Body, body...))
	}
	return append(ids, r.expression(n.Find("ERROR")))
}

// choice lowers an if or a case whose value is used.
func (r *reader) choice(n syntax.Node) fact.ID {
	id := r.Add(r.Node(fact.Choice, r.span(n)), fact.Test, r.expression(n.Field("value")))
	for _, a := range armsOf(n) {
		r.Add(id, fact.Test, r.tests(a)...)
		if kind := a.body.Kind(); kind == "then" || kind == "else" {
			r.Add(id, fact.Item, r.sequence(a.body))
		} else {
			r.Add(id, fact.Item, r.expression(a.body))
		}
	}
	return id
}

// sequence lowers statements whose last value is used, as in x = begin ... end. The rest go under the Test of a
// Choice of one.
func (r *reader) sequence(n syntax.Node) fact.ID {
	nodes := statements(n)
	if len(nodes) == 1 {
		return r.expression(nodes[0])
	}
	id := r.Node(fact.Choice, r.span(n))
	for i, kid := range nodes {
		if !isHandler(kid) && (i == len(nodes)-1 || isHandler(nodes[i+1])) {
			r.Add(id, fact.Item, r.expression(kid))
		} else {
			r.Add(id, fact.Test, r.statement(kid, false)...)
		}
	}
	return id
}
