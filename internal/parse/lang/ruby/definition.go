package ruby

import (
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/syntax"
)

// enter starts a scope, and returns the function that ends it.
func (r *reader) enter(inner scope) func() {
	outer := r.scope
	inner.locals = map[string]bool{}
	r.scope = inner
	return func() { r.scope = outer }
}

func (r *reader) class(n syntax.Node) fact.ID {
	name := n.Field("name")
	outer := name.Field("scope")
	id := r.Define(fact.Class, n, lastName(name))
	if n.Kind() == "module" {
		r.Flag(id, fact.Namespace)
	}
	r.Add(id, fact.Base, r.base(n.Field("superclass").Kid(0)))
	leave := r.enter(scope{inClass: true, writers: map[string]bool{}})
	r.Add(id, fact.Body, r.expression(n.Find("ERROR")))
	r.Add(id, fact.Body, r.statement(n.Field("body"), false)...)
	leave()
	for ; outer.OK(); outer = outer.Field("scope") {
		id = r.Add(r.Flag(r.Define(fact.Class, n, lastName(outer)), fact.Namespace), fact.Body, id)
	}
	return id
}

func lastName(n syntax.Node) syntax.Node {
	if n.Kind() == "scope_resolution" {
		return n.Field("name")
	}
	return n
}

// base lowers a superclass. One that is computed, as in Sequel::Model(:users), stays an expression.
func (r *reader) base(n syntax.Node) fact.ID {
	switch n.Kind() {
	case "constant", "scope_resolution":
		return r.Leaf(fact.Type, n.Span(), strings.ReplaceAll(strings.TrimPrefix(n.Text(), "::"), "::", "."))
	case "element_reference": // ActiveRecord::Migration[7.1]
		if version := n.Kid(1).Kind(); version == "float" || version == "integer" {
			return r.base(n.Field("object"))
		}
	}
	return r.expression(n)
}

func (r *reader) singletonClass(n syntax.Node) []fact.ID {
	var ids []fact.ID
	if object := n.Field("value"); object.Kind() != "self" {
		ids = append(ids, r.expression(object))
	}
	defer r.enter(scope{inClass: r.inClass, static: true})()
	return append(ids, r.statement(n.Field("body"), false)...)
}

func (r *reader) method(n syntax.Node) fact.ID {
	name := n.Field("name")
	id := r.Define(fact.Func, n, name)
	if r.static || n.Kind() == "singleton_method" {
		r.Flag(id, fact.Static)
	}
	constructs := name.Text() == "initialize"
	if constructs {
		r.Flag(id, fact.New)
	}
	defer r.enter(scope{method: name.Text(), writers: r.writers})()
	r.parameters(id, n.Field("parameters"))
	r.Add(id, fact.Body, r.expression(n.Find("ERROR")))
	return r.Add(id, fact.Body, r.statement(n.Field("body"), !constructs)...)
}

// closure lowers a block or a lambda. The names that it defines end with it.
func (r *reader) closure(n, parameters, body syntax.Node) fact.ID {
	id := r.Node(fact.Func, r.span(n))
	defer r.forget(len(r.defined))
	r.parameters(id, parameters)
	if !parameters.OK() {
		if implied := impliedParameter(body); implied.OK() && !r.locals[implied.Text()] {
			r.Add(id, fact.Parameter, r.Flag(r.parameter(implied, implied), fact.Synthetic))
		}
	}
	r.Add(id, fact.Body, r.expression(n.Find("ERROR")))
	return r.Add(id, fact.Body, r.statement(body, true)...)
}

// impliedParameter finds a use of it or _1 that belongs to this block.
func impliedParameter(n syntax.Node) syntax.Node {
	for kid := range n.Kids() {
		switch kid.Kind() {
		case "block", "do_block", "lambda":
		case "identifier":
			if text := kid.Text(); (text == "it" || text == "_1") && kid.FieldName() != "method" {
				return kid
			}
		default:
			if found := impliedParameter(kid); found.OK() {
				return found
			}
		}
	}
	return syntax.Node{}
}

func (r *reader) parameters(function fact.ID, list syntax.Node) {
	var unpacking []fact.ID
	for _, n := range statements(list) {
		var id fact.ID
		switch n.Kind() {
		case "identifier":
			id = r.parameter(n, n)
		case "destructured_parameter":
			name := "#" + n.Text()
			id = r.Flag(r.Leaf(fact.Param, n.Span(), name), fact.Synthetic)
			whole := r.Flag(r.Leaf(fact.Name, n.Span(), name), fact.Synthetic)
			unpacking = append(unpacking, r.store(n, n.Span(), whole)...)
		case "splat_parameter", "forward_parameter":
			id = r.Flag(r.parameter(n, n.Field("name")), fact.Rest)
		case "hash_splat_parameter":
			id = r.Flag(r.parameter(n, n.Field("name")), fact.Keys)
		default:
			id = r.Add(r.parameter(n, n.Field("name")), fact.Value, r.expression(n.Field("value")))
		}
		r.Add(function, fact.Parameter, id)
	}
	r.Add(function, fact.Body, unpacking...)
}

func (r *reader) parameter(whole, name syntax.Node) fact.ID {
	r.define(name.Text())
	return r.Define(fact.Param, whole, name)
}

func (r *reader) define(name string) {
	if !r.locals[name] {
		r.locals[name] = true
		r.defined = append(r.defined, name)
	}
}

// forget ends all but the first keep of the scope's locals.
func (r *reader) forget(keep int) {
	for _, name := range r.defined[keep:] {
		delete(r.locals, name)
	}
	r.defined = r.defined[:keep]
}

// directive lowers the calls that do what other languages have syntax for.
func (r *reader) directive(n syntax.Node) ([]fact.ID, bool) {
	if n.Kind() == "identifier" {
		r.static = r.static || n.Text() == "module_function"
		return nil, false
	}
	arguments := statements(n.Field("arguments"))
	if n.Field("receiver").OK() || len(arguments) == 0 {
		return nil, false
	}
	switch name := n.Field("method").Text(); name {
	case "require", "require_relative":
		if path := arguments[0].Kid(0); path.Kind() == "string_content" && !arguments[0].Kid(1).OK() {
			return []fact.ID{r.require(n, path, name == "require_relative")}, true
		}
	case "attr_reader", "attr_accessor", "attr_writer":
		return append([]fact.ID{r.expression(n)}, r.attributes(name, arguments)...), true
	case "extend":
		r.static = r.static || arguments[0].Kind() == "self"
	default:
		// private def x, memoize def x
		if kind := arguments[0].Kind(); len(arguments) == 1 && (kind == "method" || kind == "singleton_method") {
			return []fact.ID{r.method(arguments[0])}, true
		}
	}
	return nil, false
}

func (r *reader) require(n, path syntax.Node, relative bool) fact.ID {
	source := path.Text()
	if relative && !strings.HasPrefix(source, ".") {
		source = "./" + source
	}
	return r.Add(r.Node(fact.Import, n.Span()), fact.Source, r.Leaf(fact.Name, path.Span(), source))
}

func (r *reader) attributes(directive string, symbols []syntax.Node) []fact.ID {
	var getters []fact.ID
	for _, symbol := range symbols {
		if symbol.Kind() != "simple_symbol" {
			continue
		}
		name, span := symbol.Text()[1:], symbol.Span()
		if directive != "attr_reader" && r.writers != nil {
			r.writers[name] = true
		}
		if directive == "attr_writer" {
			continue
		}
		getter := r.Flag(r.Named(fact.Func, span, name, span.Start+1), fact.Synthetic)
		if r.static {
			r.Flag(getter, fact.Static)
		}
		field := r.Flag(r.field(span, "@"+name), fact.Synthetic)
		getters = append(getters, r.Add(getter, fact.Body, r.Wrap(fact.Return, span, field)))
	}
	return getters
}
