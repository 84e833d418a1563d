package model

import (
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

func diesel() *orm {
	return &orm{
		language: rust, rows: []string{"rust/diesel-orm.yaml"}, mentions: []string{"table!", "table_name"}, find: findDiesel,
		link: linkDiesel, special: dieselName, extra: importedColumns, typed: true,
	}
}

func findDiesel(f *finder) {
	for class := range f.file.Root().Below(fact.Class) {
		if class.Annotated("table").OK() && class.Kid(fact.Body).OK() {
			m := f.define(class, sqlName(class).inSchema(class.Kid(fact.Owner).Name()))
			for n := range class.Kids(fact.Body) {
				m.addColumn(n, sqlName(n))
			}
			continue
		}
		table := attributeSetting(class, "diesel", "table_name")
		if table = first(table, class.Annotated("table_name").Arg(0)); !table.OK() {
			continue
		}
		m := f.define(class, guessed(table.At(), table.Name()))
		m.parent, m.shared = ref{name: table.Name()}, true
		for n := range class.Kids(fact.Body) {
			isSet := func(key string) bool { return attributeSetting(n, "diesel", key).OK() }
			if !isSet("embed") && !isSet("select_expression") && !isSet("sql_type") {
				column := first(attributeSetting(n, "diesel", "column_name"), n)
				m.addColumn(n, guessed(column.At(), column.Name()))
			}
		}
	}
}

func sqlName(n fact.Node) name {
	given := first(n.Annotated("sql_name").Arg(0), n)
	return spelled(given.Name(), given.At())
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
func linkDiesel(_ *index, m *model) {
	if m.parent.model == nil {
		return
	}
	for _, f := range m.fields {
		wanted := f.column.String()
		f.column.candidates = nil
		for _, column := range m.parent.model.fields {
			if column.name == wanted {
				f.column.candidates = column.column.candidates
			}
		}
	}
}

// dieselName infers the names that table! generates: users::table, users::dsl::users, users::dsl::name.
func dieselName(r *reader, o *orm, n fact.Node) *value {
	if n.Kind() == fact.Member && among(n.Name(), "table dsl columns") {
		if v := r.infer(n.Kid(fact.Object)); v.is(class) && v.orm == o {
			return v
		}
	}
	if n.Kind() != fact.Name && n.Kind() != fact.Member || !r.words[n.Name()] {
		return nil
	}
	if m := r.importedFrom(o, n); m != nil && m.field(n.Name()) != nil {
		return typeOfMember(valueOf(m, class), n.Name(), false)
	}
	// The module is often re-exported from another crate, or behind a feature.
	m, isPath := r.named(o, n.Name(), r.file), n.Parent().Has(fact.Static) && n.Role() == fact.Object
	if m == nil || m.shared || !isPath && r.importedFrom(o, n) == nil && n.Kid(fact.Object).Name() != "dsl" {
		return nil
	}
	if v := r.Eval(n); v.Kind != resolve.Class && v.Kind != resolve.Module {
		return valueOf(m, class)
	}
	return nil
}

// importedFrom returns the table whose dsl module a bare name comes from.
func (r *reader) importedFrom(o *orm, n fact.Node) *model {
	if n.Kind() != fact.Name {
		return nil
	}
	for scope := n.Enclosing(fact.Func); scope.OK(); scope = scope.Parent() {
		if kind := scope.Kind(); kind != fact.Func && kind != fact.Class && kind != fact.Root {
			continue
		}
		for _, use := range r.importsIn(scope) {
			if use.Name() != "*" && use.Name() != n.Name() {
				continue
			}
			if m := r.named(o, tableModule(use), r.file); m != nil && (m.name == n.Name() || m.field(n.Name()) != nil) && !r.isLocal(n) {
				return m
			}
		}
	}
	return nil
}

func (r *reader) isLocal(n fact.Node) bool {
	definition := r.Eval(n).Definition
	return definition.Kind() == fact.Param || definition.Kind() == fact.Var && !resolve.IsGlobal(definition)
}

func tableModule(use fact.Node) string {
	return lastWord(strings.TrimSuffix(strings.TrimSuffix(use.Kid(fact.Source).Name(), ".dsl"), ".columns"))
}

// importedColumns gives the sites of the columns that stand as bare names.
func importedColumns(r *reader, o *orm) {
	for n := range r.file.Root().Below(fact.Name) {
		if !r.words[n.Name()] || n.Role() == fact.Callee || n.Parent().Kind() == fact.Import || n.Parent().Has(fact.Static) {
			continue
		}
		if m := r.importedFrom(o, n); m != nil {
			r.attribute(n, valueOf(m, class), n.Name())
		}
	}
}
