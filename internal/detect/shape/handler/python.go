package handler

import (
	"cmp"
	"slices"

	"github.com/shadowscan/shadowscan/internal/detect/model/code"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/resource/keys"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

func isPython(n fact.Node) bool { return n.File().Language == fact.Python }

// fastAPIBinding follows FastAPI and Django Ninja, which bind a model from the body and a simple type from the query.
// Other frameworks pass only what the path holds.
func fastAPIBinding(r *reader, param fact.Node) (b binding, applies bool) {
	if !isPython(param) {
		return b, false
	}
	project, declared := r.Projects.Of(param.File().Path), param.Kid(fact.Declared)
	binds := project.Uses("fastapi") || project.Uses("django-ninja") || code.Imports(param.File(), "fastapi")
	marker := cmp.Or(param.Kid(fact.Annotation), param.Kid(fact.Value))
	isSupplied := slices.Contains([]string{"Security", "Path", "Header", "Cookie"}, marker.CallName()) ||
		marker.CallName() == "Depends" && marker.Arg(0).OK() && marker.Arg(0).Name() != declared.Name()
	if !binds || isSupplied || !declared.OK() || r.isInPath(param) {
		return b, true
	}
	b.whole = true
	if !lex.EndsWith(declared.Name(), "Request", "Response", "Tasks", "Session", "Dep", "User") {
		alias, _ := r.Eval(marker.Entry("alias")).Constant()
		b.name = cmp.Or(alias, param.Name())
	}
	return b, true
}

// readResponseModel reads the model that a decorator says the result is sent as, and tells whether there is one.
func (r *reader) readResponseModel() bool {
	for decorator := range r.handler.Kids(fact.Annotation) {
		written := cmp.Or(decorator.Entry("response_model"), decorator.Entry("response"))
		if slices.Contains([]string{"response", "output", "marshal_with"}, decorator.CallName()) {
			written = dataArgument(decorator)
		}
		if isPython(decorator) && r.namesClass(written) {
			r.ofType(r.response, written, fact.Node{})
			return true
		}
	}
	return false
}

// ofSerializer reads Serializer(x).data and Schema().dump(x), and tells whether an expression is one of them.
func (r *reader) ofSerializer(scope keys.Scope, n fact.Node, frame *resolve.Frame) bool {
	object := n.Receiver()
	switch {
	case !isPython(n):
		return false
	case n.Kind() == fact.Member && n.Name() == "data":
		object = n.Kid(fact.Object)
	case !lex.Among(n.CallName(), "dump dumps jsonify model_validate from_orm parse_obj"):
		return false
	}
	switch v := r.In(frame, object); {
	case v.Kind == resolve.Instance || v.Kind == resolve.Class:
		r.ofClass(scope, v.Node, fact.Node{})
	case v.Node.CallName() == "get_serializer" && r.serializerClass().OK():
		r.ofType(scope, r.serializerClass(), fact.Node{})
	case n.Kind() == fact.Member && (v.Node.CallName() == "dump" || v.Node.CallName() == "load"):
		// Before its third release, marshmallow gave a pair of data and errors.
		return r.ofSerializer(scope, v.Node, v.Frame)
	default:
		return false
	}
	return true
}

// serializerClass returns the expression for the serializer of the handler's view, in Django's REST framework.
func (r *reader) serializerClass() fact.Node {
	ancestors, _ := r.Ancestors(r.ClassOf(r.handler))
	return code.Inherited(ancestors, "serializer_class").Kid(fact.Value)
}

// readViewClass reads the serializer of a view whose actions the framework supplies, wholly or in part.
func (r *reader) readViewClass() {
	isSupplied := r.handler.Kind() == fact.Class ||
		r.handler.Mentions("super", "get_serializer", "get_paginated_response")
	if !isPython(r.handler) || !isSupplied {
		return
	}
	serializers := []fact.Node{r.serializerClass()}
	ancestors, _ := r.Ancestors(r.ClassOf(r.handler))
	for statement := range code.Inherited(ancestors, "get_serializer_class").Below(fact.Return) {
		serializers = append(serializers, statement.Kid(fact.Value))
	}
	for _, written := range slices.DeleteFunc(serializers, func(n fact.Node) bool { return !r.namesClass(n) }) {
		r.ofType(r.response, written, fact.Node{})
		if r.response.Method != "GET" {
			r.ofType(r.request, written, fact.Node{})
		}
		// A setting says whether a list is sent bare or as a page.
		if r.response.Method != "POST" && !lex.EndsWith(r.response.Path, "}") {
			r.ofType(r.response.Under("results"), written, fact.Node{})
			r.unread(r.response)
		}
	}
}
