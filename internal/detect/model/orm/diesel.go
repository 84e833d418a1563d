package orm

import (
	"cmp"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/model"
	"github.com/shadowscan/shadowscan/internal/detect/model/naming"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

func diesel() *model.Library {
	return &model.Library{
		Language: rust,
		Rows:     []string{"rust/diesel-orm.yaml"},
		Mentions: []string{"table!", "table_name"},
		Find:     findDiesel,
		Link:     linkDiesel,
		Special:  dieselName,
		Extra:    importedColumns,
		Typed:    true,
	}
}

func findDiesel(f *model.Finder) {
	for class := range f.File.Root().Below(fact.Class) {
		if class.Annotated("table").OK() && class.Kid(fact.Body).OK() {
			m := f.Define(class, sqlName(class).InSchema(class.Kid(fact.Owner).Name()))
			for n := range class.Kids(fact.Body) {
				m.AddColumn(n, sqlName(n))
			}
			continue
		}
		table := attributeSetting(class, "diesel", "table_name")
		if table = cmp.Or(table, class.Annotated("table_name").Arg(0)); !table.OK() {
			continue
		}
		m := f.Define(class, model.Guessed(table.At(), table.Name()))
		m.Parent, m.Shared = model.Ref{Name: table.Name()}, true
		for n := range class.Kids(fact.Body) {
			isSet := func(key string) bool { return attributeSetting(n, "diesel", key).OK() }
			if !isSet("embed") && !isSet("select_expression") && !isSet("sql_type") {
				column := cmp.Or(attributeSetting(n, "diesel", "column_name"), n)
				m.AddColumn(n, model.Guessed(column.At(), column.Name()))
			}
		}
	}
}

func sqlName(n fact.Node) model.Name {
	given := cmp.Or(n.Annotated("sql_name").Arg(0), n)
	return model.Spelled(given.Name(), given.At())
}

// attributeSetting returns the value in #[owner(key = value)], or the key in #[owner(key)], under cfg_attr too.
func attributeSetting(n fact.Node, owner, key string) fact.Node {
	for annotation := range n.Kids(fact.Annotation) {
		for _, call := range slices.AppendSeq([]fact.Node{annotation}, annotation.Args()) {
			if call.CallName() != owner {
				continue
			}
			for arg := range call.Args() {
				if arg.Name() == key {
					return arg
				}
			}
			if value := call.Entry(key); value.OK() {
				return value
			}
		}
	}
	return fact.Node{}
}

// linkDiesel gives each field of a struct the column that table! has under that name. Queryable goes by position,
// so a field that table! lacks is no column.
func linkDiesel(_ *model.Index, m *model.Model) {
	if m.Parent.Model == nil {
		return
	}
	for _, f := range m.Fields {
		wanted := f.Column.String()
		f.Column.Candidates = nil
		for _, column := range m.Parent.Model.Fields {
			if column.Name == wanted {
				f.Column.Candidates = column.Column.Candidates
			}
		}
	}
}

// dieselName infers the names that table! generates: users::table, users::dsl::users, users::dsl::name.
func dieselName(r *model.Reader, o *model.Library, n fact.Node) *model.Value {
	if n.Kind() == fact.Member && lex.Among(n.Name(), "table dsl columns") {
		if v := r.Infer(n.Kid(fact.Object)); v.Is(model.Class) && v.Library == o {
			return v
		}
	}
	if n.Kind() != fact.Name && n.Kind() != fact.Member || !r.Words[n.Name()] {
		return nil
	}
	if m := importedFrom(r, o, n); m != nil && m.Field(n.Name()) != nil {
		return model.TypeOfMember(model.ValueOf(m, model.Class), n.Name(), false)
	}
	// The module is often re-exported from another crate, or behind a feature.
	m, isPath := r.ModelNamed(o, n.Name(), r.File), n.Parent().Has(fact.Static) && n.Role() == fact.Object
	if m == nil || m.Shared || !isPath && importedFrom(r, o, n) == nil && n.Kid(fact.Object).Name() != "dsl" {
		return nil
	}
	if v := r.Eval(n); v.Kind != resolve.Class && v.Kind != resolve.Module {
		return model.ValueOf(m, model.Class)
	}
	return nil
}

// importedFrom returns the table whose dsl module a bare name comes from.
func importedFrom(r *model.Reader, o *model.Library, n fact.Node) *model.Model {
	if n.Kind() != fact.Name {
		return nil
	}
	for scope := n.Enclosing(fact.Func); scope.OK(); scope = scope.Parent() {
		if kind := scope.Kind(); kind != fact.Func && kind != fact.Class && kind != fact.Root {
			continue
		}
		for _, use := range r.ImportsIn(scope) {
			if use.Name() != "*" && use.Name() != n.Name() {
				continue
			}
			m := r.ModelNamed(o, tableModule(use), r.File)
			if m != nil && (m.Name == n.Name() || m.Field(n.Name()) != nil) && !isLocal(r, n) {
				return m
			}
		}
	}
	return nil
}

func isLocal(r *model.Reader, n fact.Node) bool {
	definition := r.Eval(n).Definition
	return definition.Kind() == fact.Param || definition.Kind() == fact.Var && !resolve.IsGlobal(definition)
}

func tableModule(use fact.Node) string {
	return naming.LastWord(strings.TrimSuffix(strings.TrimSuffix(use.Kid(fact.Source).Name(), ".dsl"), ".columns"))
}

// importedColumns gives the sites of the columns that stand as bare names.
func importedColumns(r *model.Reader, o *model.Library) {
	for n := range r.File.Root().Below(fact.Name) {
		isInPath := n.Parent().Kind() == fact.Import || n.Parent().Has(fact.Static)
		if !r.Words[n.Name()] || n.Role() == fact.Callee || isInPath {
			continue
		}
		if m := importedFrom(r, o, n); m != nil {
			r.ReadAttribute(n, model.ValueOf(m, model.Class), n.Name())
		}
	}
}
