package setting

import (
	"cmp"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/text/lex"
	"github.com/shadowscan/shadowscan/literal"
)

var javaFamily = family{language: fact.Java, code: []func(*reader){(*reader).spring}}

// spring reads @ConfigurationProperties, and the ${key} in @Value and other annotations.
func (r *reader) spring() {
	if !lex.ContainsAny(r.file.Source, "${", "ConfigurationProperties", "ConditionalOnProperty") {
		return
	}
	for annotation := range r.file.Root().Below(fact.Call) {
		if annotation.Role() != fact.Annotation {
			continue
		}
		switch name := annotation.CallName(); name {
		case "Select", "Insert", "Update", "Delete", "Query", "SqlQuery", "SqlUpdate":
			// There ${x} splices a parameter into SQL.
		case "ConfigurationProperties":
			r.properties(annotation)
		case "ConditionalOnProperty":
			prefix, _ := r.Eval(annotation.Entry("prefix")).Constant()
			key := cmp.Or(annotation.Entry("name"), annotation.Entry("value"), annotation.Arg(0))
			for _, name := range r.Strings(r.Eval(key)) {
				r.read(resource.Config, join(strings.TrimSuffix(prefix, "."), ".", name), key.At(), true)
			}
		default:
			for arg := range annotation.Kids(fact.Arg) {
				for _, element := range r.Elements(r.Eval(arg)) {
					r.placeholders(element, annotation)
				}
			}
		}
	}
}

// springBinding fills each field from the key that is its name in kebab case.
var springBinding = &catalog.Binding{}

func (r *reader) properties(annotation fact.Node) {
	class := annotation.Parent()
	if class.Kind() == fact.Func {
		made := r.Eval(class.Kid(fact.Declared))
		if class = made.Node; made.Kind != resolve.Instance {
			return
		}
	}
	prefix, _ := r.Eval(cmp.Or(annotation.Entry("prefix"), annotation.Entry("value"), annotation.Arg(0))).Constant()
	r.configFields(class, prefix, springBinding, 0)
}

func (r *reader) placeholders(value *resolve.Value, annotation fact.Node) {
	whole, _ := value.Constant()
	holder := annotation.Parent()
	for _, v := range literal.Variables(whole) {
		kind := resource.Config
		if IsCapitals(v.Name) {
			kind = resource.Env
		}
		switch {
		case !v.Braced:
		case annotation.CallName() == "Value" && holder.Kind() == fact.Var:
			r.bind(kind, v.Name, holder, v.Fallback)
			r.spelledAt(annotation, holder, kind, v)
		default:
			r.read(kind, v.Name, placeOf(v.Name, annotation), v.Fallback)
		}
	}
}

// spelledAt moves a field's bind site to the line of its annotation, where the key is spelled.
func (r *reader) spelledAt(annotation, field fact.Node, kind resource.Kind, v literal.Variable) {
	for i, site := range slices.Backward(r.Sites) {
		if site.At == field.At() && site.Kind == kind && site.Name == v.Name {
			r.Sites[i].At = placeOf(v.Name, annotation)
			return
		}
	}
}

// placeOf returns where a name stands in a node, or else the node's place.
func placeOf(name string, n fact.Node) fact.Place {
	for piece := range n.Below(fact.Literal) {
		if i := strings.Index(piece.Name(), name); i >= 0 {
			return piece.At().Plus(i)
		}
	}
	return n.At()
}
