package model

import (
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/detect/schema"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/sql"
	"github.com/shadowscan/shadowscan/report"
)

// attributeName returns the field that a method may be the accessor of, and whether it stores.
func attributeName(call fact.Node) (name string, stores bool) {
	name = call.CallName()
	switch call.File().Language {
	case fact.Ruby:
		return rubyAttribute(name), false
	case fact.Java, fact.Kotlin, fact.PHP:
		for _, prefix := range []string{"get", "is", "set"} {
			if rest, ok := strings.CutPrefix(name, prefix); ok && rest != lowerFirst(rest) {
				return lowerFirst(rest), prefix == "set"
			}
		}
	}
	return "", false
}

// attribute gives the site of object.name, if that is a column.
func (r *reader) attribute(n fact.Node, object *value, name string) {
	m := object.model()
	if !object.is(record, class) || m == nil || object.is(class) && m.open {
		return
	}
	// ActiveRecord's id is the primary key, whatever its columns are called.
	if name == "id" && m.orm.family == fact.Ruby && m.state(name) != schema.Live {
		return
	}
	f := m.attributeNamed(name)
	if f == nil && m.open && !r.defines(m, name) {
		f = r.knownColumn(m, name)
	} else if f == nil && m.orm.family == fact.Python {
		f = r.formerAttribute(n, m, name)
	}
	if f != nil && (f.target.model == nil || !m.open) {
		r.useField(f, n.At(), accessIf(r.isStored(n, object)), r.file.Language != fact.Template)
	}
}

// attributeNamed is field, but for a relation of Eloquent that a column of the same name hides.
func (m *model) attributeNamed(name string) *field {
	f := m.field(name)
	if f != nil && f.target.model != nil && m.open && m.orm.family == fact.PHP && m.state(name) == schema.Live {
		return nil
	}
	return f
}

// formerAttribute returns the column of a field that has left its model, of which no compiler warns in Python.
func (r *reader) formerAttribute(n fact.Node, m *model, name string) *field {
	f := m.formerField(name)
	if f == nil || r.defines(m, name) || r.isAlias(m, sql.ColumnName(name)) {
		return nil
	}
	// The field may have moved to a subclass, which the record then is of.
	if slices.ContainsFunc(r.models, func(other *model) bool {
		return other.field(name) != nil && slices.Contains(slices.Collect(other.line), m)
	}) {
		return nil
	}
	// Storing any attribute works, so long after the drop that may be meant.
	if n.Role() == fact.Target && !m.view.IsRecent(m.view.Column(m.table.String(), f.column.String())) {
		return nil
	}
	return f
}

// defines tells whether a model has a member of its own that hides, or stands in for, a column that is gone.
func (r *reader) defines(m *model, name string) bool {
	if m.state(name) == schema.Live {
		return false
	}
	// A manager or constructor may still take the old name, and turn it into the new.
	pops := func(class fact.Node) bool { return holdsAny(class.Code(), `pop("`+name+`"`, `pop('`+name+`'`) }
	if m.member(name) != 0 || m.orm.family == fact.Python && (pops(m.symbol) || slices.ContainsFunc(m.helpers, pops)) {
		return true
	}
	return m.symbol.Kind() == fact.Class && (r.Member(r.Eval(m.symbol), name).Definition.OK() ||
		m.orm.family == fact.Ruby && r.Member(r.Eval(m.symbol), name+"?").Definition.OK())
}

func (r *reader) useField(f *field, at fact.Place, access report.Access, tracked bool) {
	if f.column.ok() && f.owner.table.ok() {
		r.found.Add(f.site(at, access, tracked))
	}
}

// isStored tells whether an expression for a column is what a statement writes.
func (r *reader) isStored(n fact.Node, object *value) bool {
	if n.Kind() == fact.Call {
		_, stores := attributeName(n)
		return stores
	}
	if n.Role() == fact.Target || n.Role() == fact.Key && n.Parent().Role() == fact.Target && object.is(class) {
		return true
	}
	// users::name.eq(x), {User.name: x} and u => u.Name, as an argument of a method that sets.
	holder := n
	switch {
	case outerCall(n).CallName() == "eq":
		holder = outerCall(n)
	case n.Role() == fact.Key && n.Parent().Kind() == fact.Pair:
		holder = n.Parent().Parent()
	case n.Parent().Kind() == fact.Return && n.Parent().Parent().Parent().Arg(0) == n.Parent().Parent():
		holder = n.Parent().Parent()
	case n.Parent().Arg(0) != n:
		return false
	}
	for holder.Parent().Kind() == fact.List {
		holder = holder.Parent()
	}
	method := object.orm.method(catalog.Query, holder.Parent().CallName())
	return holder.Role() == fact.Arg && method != nil && operandAt(method, 0) == catalog.Set && (object.is(class) || holder.Kind() == fact.Func)
}

// construction gives the sites of the fields that a new record is given by name.
func (r *reader) construction(call fact.Node, made *value) {
	st, operand := statement{scope: made}, catalog.SetAttribute
	if holder := call.Parent(); call.Role() == fact.Arg && r.step(holder).method != nil && operandAt(r.step(holder).method, 0) == catalog.Condition {
		operand = catalog.Attribute
	}
	tracked := made.orm.typed || !among(string(r.file.Language), "python ruby php javascript")
	for arg := range call.Kids(fact.Arg) {
		key := arg.Kid(fact.Key)
		if f := made.model().field(key.Name()); arg.Kind() == fact.Pair && f != nil {
			r.useField(f, key.At(), accessIf(operand == catalog.SetAttribute), tracked)
		} else if arg.Kind() == fact.Pair {
			r.name(st, key.Name(), key.At(), operand)
		} else if arg.Kind() == fact.Map {
			r.operand(st, r.Eval(arg), operand)
		}
	}
}

// keyed gives the site of user[:email], $user['email'] or User.arel_table[:email].
func (r *reader) keyed(n fact.Node) {
	object, key := n.Kid(fact.Object), n.Kid(fact.Key)
	v := r.infer(object)
	if object.CallName() == "arel_table" {
		v = r.receiver(object).as(record)
	}
	if v.is(record) && v.model().open {
		operand := catalog.Attribute
		if n.Role() == fact.Target {
			operand = catalog.SetAttribute
		}
		r.name(statement{scope: v}, key.Name(), key.At(), operand)
	}
}
