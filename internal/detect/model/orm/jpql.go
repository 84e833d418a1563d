package orm

import (
	"cmp"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/model"
	"github.com/shadowscan/shadowscan/internal/detect/model/code"
	"github.com/shadowscan/shadowscan/internal/detect/model/naming"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/text/lex"
	"github.com/shadowscan/shadowscan/report"
)

// readJPQL finds the statements over entities in a file, and the queries that Spring Data derives from method names.
func readJPQL(r *model.Reader, o *model.Library) {
	scope := &model.Value{Library: o, Shape: model.Query}
	for call := range r.File.Root().Below(fact.Call) {
		switch name := call.CallName(); {
		case name == "Query" && call.Role() == fact.Annotation && !code.IsTrue(call.Entry("nativeQuery")):
			r.ReadEntities(scope, cmp.Or(call.Arg(0), call.Entry("value")))
			r.ReadEntities(scope, call.Entry("countQuery"))
		case name == "NamedQuery":
			r.ReadEntities(scope, call.Entry("query"))
		case lex.Among(name, "createQuery createSelectionQuery createMutationQuery"):
			r.ReadEntities(scope, call.Arg(0))
		}
	}
	for function := range r.File.Root().Below(fact.Func) {
		m := r.StandIns[function.Parent()]
		if m == nil || function.Kid(fact.Body).OK() || function.Annotated("Query", "NativeQuery").OK() {
			continue
		}
		known, paths := derivedQuery(function.Name())
		if known != "" {
			r.UseTable(m, function.At(), model.AccessIf(known == "deleteAll"), true)
		}
		for _, path := range paths {
			derivedPath(r, m, strings.Split(path, "_"), function.At())
		}
	}
}

// derivedPath gives the sites of the longest field that the words start with, and so on along relations.
func derivedPath(r *model.Reader, m *model.Model, words []string, at fact.Place) {
	for size := min(len(words), 8); size > 0 && m != nil; size-- {
		if f := m.FieldFolded(naming.Camel(strings.Join(words[:size], "_"))); f != nil {
			r.UseField(f, at, report.Read, false)
			derivedPath(r, f.Target.Model, words[size:], at)
			return
		}
	}
}
