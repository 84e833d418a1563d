package model

import (
	"cmp"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/detect/model/code"
	"github.com/shadowscan/shadowscan/internal/detect/schema"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/sql"
)

// AddPrefix puts first the name that a table has with a connection's prefix. SQL still calls it by the plain name.
func (m *Model) AddPrefix(prefix string) {
	if prefix != "" && m.Table.OK() && !strings.HasPrefix(m.Table.String(), prefix) {
		m.Alias = m.Table.String()
		m.Table.Candidates = slices.Concat([]string{prefix + m.Alias}, m.Table.Candidates)
	}
}

// WithJoins infers a variable that holds a builder which changes in place. It has the tables that later statements
// join to it: $b = $db->table("a"); $b->join("b", …); $b->where("column_of_b", 1).
func WithJoins(r *Reader, o *Library, variable fact.Node) *Value {
	if variable.Kind() != fact.Var || variable.Kid(fact.Value).Kind() != fact.Call {
		return nil
	}
	v := r.Infer(variable.Kid(fact.Value))
	if !v.Is(Query) || v.Library != o || v.Model() == nil || v.Fresh {
		return nil
	}
	s := &Step{Scope: v.Continued()}
	s.Scope.Sources = slices.Clone(v.Sources)
	for call := range cmp.Or(variable.Enclosing(fact.Func), variable.Parent()).Below(fact.Call) {
		method, root := o.Method(catalog.Query, call.CallName()), code.Innermost(call).Receiver()
		if method == nil || root.Name() != variable.Name() || r.Eval(root).Definition != variable {
			continue
		}
		if position := slices.Index(method.Takes, catalog.Join); position >= 0 {
			r.addSource(s, call.Arg(position), catalog.Join)
		}
	}
	return s.Scope
}

// Collection returns a query on the collection that an expression names, or nil if a table of SQL has that name.
func (r *Reader) Collection(o *Library, name string) *Value {
	for _, m := range r.models {
		if m.Library.Declares && m.Table.String() == sql.TableName(name) {
			return &Value{Library: o, Shape: Query, Sources: []Source{{Model: m}}, Fresh: true}
		}
	}
	m := r.TableNamed(o, name)
	if state := m.View.Table(m.Table.String()).State; name == "" || state == schema.Live || state == schema.Gone {
		return nil
	}
	m.Table.Guessed = true // A collection exists once it is written to.
	return ValueOf(m, Query)
}

// HelpedBy returns the first model that has a helper, or nil.
func (x *Index) HelpedBy(helper fact.Node) *Model {
	for _, m := range x.models {
		if slices.Contains(m.Helpers, helper) {
			return m
		}
	}
	return nil
}

// DefinePart adds the model of a document that another embeds. It has no name, and one definition may give several.
func (f *Finder) DefinePart(definition fact.Node, table Name) *Model {
	m := f.Define(definition, table)
	m.Name, m.isPart = "", true
	return m
}
