package handler

import (
	"cmp"
	"slices"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/detect/key"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/resource/keys"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// namesClass tells whether a type is, or holds, a class of the repository.
func (r *reader) namesClass(written fact.Node) bool {
	return len(key.TypesIn(r.Evaluator, written, fact.Node{})) > 0
}

// ofType declares the keys of a type. generic is the type whose arguments stand for its type parameters.
func (r *reader) ofType(scope keys.Scope, written, generic fact.Node) {
	classes := key.TypesIn(r.Evaluator, written, generic)
	if len(classes) == 0 {
		r.unread(scope)
	}
	// Spring Data sends a page's elements under a key of its own.
	for inner := range written.All() {
		if name := catalog.LastPart(
			inner.Name(),
		); (name == "Page" || name == "Slice") &&
			r.Eval(inner).Kind == resolve.External {
			r.declare(scope, Key{Name: "content", At: inner.At(), Assumed: true})
			r.unread(scope)
			scope = scope.Under("content")
		}
	}
	for _, class := range classes {
		r.ofClass(scope, class.Class, class.Written)
	}
}

// readDescribedResponse reads the type that an annotation gives for a success. Its keys count beside those that
// the code shows.
func (r *reader) readDescribedResponse() {
	for annotation := range r.handler.Kids(fact.Annotation) {
		describes := lex.Among(annotation.CallName(), "ProducesResponseType Produces ApiOkResponse ApiCreatedResponse")
		if !describes || annotation.MentionsPart("Status4", "Status5") ||
			lex.StartsWith(annotation.Arg(1).Name(), "4", "5") {
			continue
		}
		for written := range annotation.All() {
			isType := written.Kind() == fact.Type || written.Kind() == fact.Name
			if isType && written.Role() != fact.Callee && r.namesClass(written) {
				r.ofType(r.response, written, fact.Node{})
			}
		}
	}
}

func (r *reader) layoutOf(class fact.Node, side keys.Side) key.Layout {
	layout, known := r.layouts[sided{class, side}]
	if !known {
		layout = key.LayoutOf(r.Evaluator, class, side)
		r.layouts[sided{class, side}] = layout
	}
	return layout
}

// ofClass declares the keys of a class. written is the type that names it, which may have arguments.
func (r *reader) ofClass(scope keys.Scope, class, written fact.Node) {
	if !written.Kid(fact.TypeArg).OK() && written.Kind() != fact.Index {
		written = fact.Node{}
	}
	if class.Has(fact.Enum) || !r.isNew(visit{scope: scope, node: class, given: written}) || r.ofOwnForm(scope, class) {
		return
	}
	layout := r.layoutOf(class, scope.Side)
	if layout.Partial || len(layout.Fields)+len(layout.Inlined) == 0 && !layout.Model.OK() {
		r.unread(scope)
	}
	for _, field := range layout.Fields {
		r.declare(scope, Key{
			Name:    field.Key,
			At:      field.Node.At(),
			Assumed: field.Assumed,
			Sources: [2]fact.Node{field.Node},
		})
		r.ofType(scope.Under(field.Key), field.Holds, written)
	}
	for _, inlined := range layout.Inlined {
		r.ofType(scope, inlined, written)
	}
	if m := r.records.Defined(r.Eval(layout.Model).Node); m != nil {
		r.ofModel(scope, m, class.At(), func(name string) bool { return !slices.Contains(layout.Except, name) })
	} else if layout.Model.OK() {
		r.unread(scope)
	}
}

// ofOwnForm reads a class that says itself how it is sent, and tells whether it is one.
func (r *reader) ofOwnForm(scope keys.Scope, class fact.Node) bool {
	if r.ofLaravelClass(scope, class) || r.ofRubySerializer(scope, class) {
		return true
	}
	for _, method := range r.Methods(class) {
		if slices.Contains([]string{"toJSON", "jsonSerialize", "as_json"}, method.Name()) &&
			scope.Side == keys.Response {
			r.ofValue(scope, r.Result(r.Eval(method)))
			return true
		}
	}
	return false
}

// ofInstance declares the keys of an object, with what its construction puts in the fields whose types say nothing.
func (r *reader) ofInstance(scope keys.Scope, v *resolve.Value) {
	layout := r.layoutOf(v.Node, scope.Side)
	if isMap := len(layout.Fields) == 0 && v.Node.Kid(fact.Base).Name() == "map"; isMap && v.Made.OK() {
		r.ofPairs(scope, v.Made, v.Frame)
		return
	}
	r.ofClass(scope, v.Node, cmp.Or(v.Type, v.Made))
	if !v.Made.OK() || !r.isNew(visit{scope: scope, node: v.Made, frame: v.Frame, given: v.Node}) {
		return
	}
	for _, field := range layout.Fields {
		if given := resolve.GivenFor(field.Node, v.Made); given.OK() {
			value := r.In(v.Frame, given)
			r.declare(scope, Key{
				Name: field.Key, At: field.Node.At(), Assumed: field.Assumed,
				Sources: [2]fact.Node{given, value.Node},
			})
			if !r.namesClass(field.Holds) {
				r.ofValue(scope.Under(field.Key), value)
			}
		}
	}
}
