package handler

import (
	"cmp"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/resource/keys"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// readParameters declares what the framework binds to the handler's parameters.
func (r *reader) readParameters() {
	for param := range r.handler.Kids(fact.Parameter) {
		declared := param.Kid(fact.Declared)
		switch binding := r.bindingOf(param); {
		case declared.Name() == "Pageable" && !r.namesClass(declared):
			// Spring Data fills it from the query.
			for _, name := range []string{"page", "size", "sort"} {
				r.declare(r.request, Key{Name: name, At: param.At(), Assumed: true})
			}
		case binding.whole && r.namesClass(declared):
			r.ofType(r.request, declared, fact.Node{})
		case binding.name != "":
			r.declare(r.request, Key{Name: binding.name, At: param.At()})
		}
	}
}

// binding says what a parameter takes from the request: all of it, if its type is a class, or else the key name.
type binding struct {
	whole bool
	name  string
}

func (r *reader) bindingOf(param fact.Node) binding {
	marker := param.Annotated(
		"RequestParam",
		"QueryParam",
		"FormParam",
		"QueryValue",
		"FromQuery",
		"FromForm",
		"Query",
		"Body",
	)
	declared := param.Kid(fact.Declared)
	switch {
	case marker.OK() && !param.Traits().Untyped:
		written := cmp.Or(marker.Arg(0), marker.Entry("value"), marker.Entry("name"), marker.Entry("Name"))
		if name, isConstant := r.Eval(written).Constant(); isConstant {
			return binding{name: name}
		} else if param.Traits().InBrowser {
			return binding{whole: true}
		}
		return binding{true, param.Name()}
	case param.Annotated("RequestBody", "ModelAttribute", "BeanParam", "FromBody", "AsParameters", "MapRequestPayload",
		"MapQueryString", "Body", "Query").OK() && !isPython(param):
		return binding{whole: true}
	}
	for _, library := range []func(*reader, fact.Node) (binding, bool){
		fastAPIBinding, csharpBinding, goBinding, rustBinding, laravelBinding,
	} {
		if b, applies := library(r, param); applies {
			return b
		}
	}
	return binding{
		whole: !param.Kid(fact.Annotation).OK() && isNamedLikeData(declared.Name()) && param.Traits().Getters,
	}
}

func isNamedLikeData(class string) bool {
	return lex.EndsWith(strings.ToLower(class), "dto", "request", "form", "command", "input", "params", "payload")
}

// isInPath tells whether a parameter is one of the route's own, as "{id}" and ":id" are.
func (r *reader) isInPath(param fact.Node) bool {
	name := param.Name()
	for _, holder := range []fact.Node{r.handler, r.ClassOf(r.handler)} {
		for annotation := range holder.Kids(fact.Annotation) {
			if annotation.MentionsPart("{" + name) {
				return true
			}
		}
	}
	return r.registration.MentionsPart("{"+name) ||
		strings.Contains(r.request.Path, resource.Hole) && lex.EndsWith(name, "id", "Id")
}

// readRegistration reads the schemas that a route is registered with, as in post(path, validate(schema), handler).
func (r *reader) readRegistration(at fact.Node) {
	r.registration = at.Enclosing(fact.Call).Arg(0)
	for arg := range at.Enclosing(fact.Call).Kids(fact.Arg) {
		if arg.Kind() != fact.Call && arg.Kind() != fact.Map || arg.Contains(r.handler) {
			continue
		}
		for n := range arg.All() {
			if n.Role() == fact.Arg || n.Role() == fact.Value {
				r.readSchema(r.request, r.Eval(n))
			}
		}
	}
}

// tieToPassed gives each key of the request the field of its name in a class that the request is handed on as, since
// that field may be a column.
func (r *reader) tieToPassed() {
	read := r.requestBody.Entries
	for _, class := range r.passedAs {
		for _, field := range r.layoutOf(class, keys.Request).Fields {
			for _, entry := range read {
				if k := r.shapes.Keys[entry.Key]; entry.Parent == "" && k.Name == field.Key {
					k.Sources = [2]fact.Node{field.Node}
					r.declare(r.request, k)
				}
			}
		}
	}
}
