package handler

import (
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/key"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

var serviceSuffixes = strings.Fields("Service Services Context Repository Manager Token Client Db")

// csharpBinding follows ASP.NET Core, which binds a class from the body and a simple type from the query, unless a
// service or the path supplies it.
func csharpBinding(r *reader, param fact.Node) (b binding, applies bool) {
	if param.File().Language != fact.CSharp {
		return b, false
	}
	declared := param.Kid(fact.Declared)
	isSupplied := param.Annotated("FromServices", "FromKeyedServices", "FromRoute", "FromHeader").OK() ||
		r.isInPath(param) ||
		lex.EndsWith(declared.Name(), serviceSuffixes...)
	for _, t := range key.TypesIn(r.Evaluator, declared, fact.Node{}) {
		isSupplied = isSupplied || t.Class.Has(fact.Interface)
	}
	if isSupplied {
		return b, true
	}
	if declared.Name() == "string" || declared.Traits().Means(declared.Name(), fact.NumberType) {
		b.name = param.Name()
	}
	b.whole = true
	return b, true
}
