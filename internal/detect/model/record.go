package model

import (
	"cmp"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/detect/model/code"
	"github.com/shadowscan/shadowscan/internal/detect/model/naming"
	"github.com/shadowscan/shadowscan/internal/detect/schema"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/sql"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/text/casing"
	"github.com/shadowscan/shadowscan/report"
)

// accessed returns the field that the method of a call may be the accessor of, and whether it stores.
func (r *Reader) accessed(call fact.Node, name string) (field string, stores bool) {
	switch traits := call.Traits(); {
	case traits.AttributesAreCalls:
		return r.attributeBehind(name), false
	case traits.Getters:
		for _, prefix := range []string{"get", "is", "set"} {
			if rest, ok := strings.CutPrefix(name, prefix); ok && naming.IsCapitalised(rest) {
				return naming.LowerFirst(rest), prefix == "set"
			}
		}
	case r.attributeBehind(name) != name:
		return r.attributeBehind(name), false
	}
	return "", false
}

// attributeBehind returns the attribute that a generated method is about, or else the name itself.
func (r *Reader) attributeBehind(name string) string {
	if l := r.languageOf(r.File); l != nil && l.Attribute != nil {
		return l.Attribute(name)
	}
	return name
}

// EachType reads a name on every type that its object may have. Where that gives columns of several tables, the code
// may tell the records apart before it reads the name, so no one of them is sure unless all are gone.
func (r *Reader) EachType(objects []*Value, read func(object *Value)) {
	start := len(r.Found.Sites)
	for _, object := range objects {
		read(object)
	}
	sites := r.Found.Sites[start:]
	differs := func(site resource.Site) bool { return site.Kind == resource.Column && site.Name != sites[0].Name }
	if len(objects) < 2 || !slices.ContainsFunc(sites, differs) || !slices.ContainsFunc(sites, r.isLive) {
		return
	}
	sites = slices.DeleteFunc(sites, func(site resource.Site) bool { return !r.isLive(site) })
	for i := range sites {
		sites[i].Evidence = resource.NameOnly
	}
	r.Found.Sites = r.Found.Sites[:start+len(sites)]
}

func (r *Reader) isLive(site resource.Site) bool {
	dot := strings.LastIndexByte(site.Name, '.')
	view := r.viewOf(r.File)
	return site.Kind != resource.Column || view.Column(site.Name[:dot], site.Name[dot+1:]).State != schema.Gone
}

// ReadAttribute gives the site of object.name, if that is a column.
func (r *Reader) ReadAttribute(n fact.Node, object *Value, name string) {
	if object.Is(Row, Result) {
		r.ReadRowKey(object, name, n.At(), n.Kind() != fact.Literal)
		return
	}
	m := object.Model()
	if !object.Is(Record, Class) || m == nil || object.Is(Class) && m.Open {
		return
	}
	if object.Is(Record) {
		object = object.KnownBy(Followed)
	}
	defer r.Weigh(object, len(r.Found.Sites))
	if m.Open && m.State(name) != schema.Live {
		if name = r.attributeBehind(name); name == m.Library.KeyAlias && m.State(name) != schema.Live {
			return
		}
	}
	if !m.Open && r.attributeBehind(name) != name && m.Field(name) == nil && !r.hasAttribute(m, name) {
		name = r.attributeBehind(name)
	}
	f := m.attributeNamed(name)
	if f == nil && m.Open && !r.hasAttribute(m, name) {
		f = r.KnownColumn(m, name)
	} else if f == nil && !m.Open {
		f = r.formerAttribute(n, m, name)
	}
	// Where a belongs_to has lost its key, reading the relation fails as well.
	if f != nil && (f.Target.Model == nil || !m.Open || f.Column.OK() && f.owner.hasJustLost(f.Column.String())) {
		r.UseField(f, n.At(), AccessIf(r.isStored(n, object)), r.File.Language != fact.Template)
	}
}

// attributeNamed is field, but for a relation's method that a column of the same name hides.
func (m *Model) attributeNamed(name string) *Field {
	f := m.Field(name)
	if f != nil && f.Target.Model != nil && m.Library.RelationMethods && m.State(name) == schema.Live {
		return nil
	}
	return f
}

// formerAttribute returns the column of a field that has left its model, where no compiler warns of that.
func (r *Reader) formerAttribute(n fact.Node, m *Model, name string) *Field {
	f := m.formerField(name)
	if f == nil || r.isChecked(r.File) || r.hasAttribute(m, name) || r.isAlias(m, sql.ColumnName(name)) {
		return nil
	}
	// The field may have moved to a subclass, which the record then is of.
	if slices.ContainsFunc(r.models, func(other *Model) bool {
		return other.Field(name) != nil && slices.Contains(slices.Collect(other.Line), m)
	}) {
		return nil
	}
	// Storing any attribute works, so long after the drop that may be meant.
	if n.Role() == fact.Target && !m.hasJustLost(f.Column.String()) {
		return nil
	}
	return f
}

// isChecked tells whether a compiler checks the members that a file names.
func (r *Reader) isChecked(file *fact.File) bool {
	l := r.languageOf(file)
	isDynamic := file.Language.Traits().Untyped || l != nil && l.UntypedDialect == file.Language
	return !isDynamic && file.Language != fact.Template
}

// defines tells whether a model has a member of its own that hides, or stands in for, a column that is gone.
// An assignment to self.name is none: it stores into the column as long as there is one.
func (r *Reader) defines(m *Model, name string) bool {
	if m.State(name) == schema.Live {
		return false
	}
	if m.Member(name) != 0 || m.Library.Accepts != nil && m.Library.Accepts(m, name) {
		return true
	}
	if m.Symbol.Kind() != fact.Class {
		return false
	}
	ancestors, _ := r.Ancestors(m.Symbol)
	return slices.ContainsFunc(ancestors, func(class fact.Node) bool {
		return isDeclaration(r.Member(r.Eval(class), name)) || isDeclaration(r.Member(r.Eval(class), name+"?"))
	})
}

func isDeclaration(member *resolve.Value) bool {
	kind := member.Definition.Kind()
	return kind == fact.Var || kind == fact.Func || kind == fact.Class
}

// hasAttribute is defines for what is read from a record. Where objects take any attribute, one that the constructor
// sets is a plain attribute, and so is one that is still assigned long after its column has gone.
func (r *Reader) hasAttribute(m *Model, name string) bool {
	if r.defines(m, name) {
		return true
	}
	if m.Open || m.Symbol.Kind() != fact.Class {
		return false
	}
	store := r.Member(r.Eval(m.Symbol), name).Definition
	isRecent := m.hasJustLost(sql.ColumnName(name)) || m.hasJustLost(casing.Snake(name)) ||
		m.hasJustLost(name+"_id")
	return store.OK() && (store.Enclosing(fact.Func).Has(fact.New) || !isRecent)
}

// hasJustLost tells whether one of the last migrations removed a column.
func (m *Model) hasJustLost(column string) bool {
	verdict := m.View.Column(m.Table.String(), column)
	return verdict.State == schema.Gone && m.View.IsRecent(verdict)
}

// UseField gives a site of a field's column, or of the table behind a relation to many.
func (r *Reader) UseField(f *Field, at fact.Place, access report.Access, tracked bool) {
	if f.Stored != nil {
		f = f.Stored
	}
	if f.Column.OK() && f.owner.Table.OK() {
		r.Found.Add(f.site(at, access, tracked))
	}
	if f.Through != nil && f.Through.Table.OK() {
		site := f.Through.site(at, report.Read, tracked)
		site.AssumeIf(true) // What the schema lacks is said once, at the model.
		r.Found.Add(site)
	}
}

// isStored tells whether an expression for a column is what a statement writes.
func (r *Reader) isStored(n fact.Node, object *Value) bool {
	if n.Kind() == fact.Call {
		_, stores := r.accessed(n, n.CallName())
		return stores
	}
	if n.Role() == fact.Target || n.Role() == fact.Key && n.Parent().Role() == fact.Target && object.Is(Class) {
		return true
	}
	// users::name.eq(x), {User.name: x} and u => u.Name, as an argument of a method that sets.
	holder := n
	switch {
	case code.OuterCall(n).CallName() == "eq":
		holder = code.OuterCall(n)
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
	method := object.Library.Method(catalog.Query, holder.Parent().CallName())
	sets := holder.Role() == fact.Arg && method != nil && operandAt(method, 0) == catalog.Set
	return sets && (object.Is(Class) || holder.Kind() == fact.Func)
}

// mayNameFields tells whether a call has an argument that construction would read.
func (r *Reader) mayNameFields(call fact.Node) bool {
	for arg := range call.Kids(fact.Arg) {
		if arg.Kind() == fact.Pair || arg.Kind() == fact.Map || !r.isChecked(r.File) {
			return true
		}
	}
	return false
}

// construction gives the sites of the fields that a new record is given by name.
func (r *Reader) construction(call fact.Node, made *Value) {
	if made == nil {
		return
	}
	defer r.Weigh(made, len(r.Found.Sites))
	st, operand := Statement{Scope: made}, catalog.SetAttribute
	if call.Role() == fact.Arg {
		if method := r.Step(call.Parent()).Method; method != nil && operandAt(method, 0) == catalog.Condition {
			operand = catalog.Attribute
		}
	}
	tracked := made.Library.Typed || r.isChecked(r.File)
	for arg := range call.Kids(fact.Arg) {
		key := arg.Kid(fact.Key)
		switch f := made.Model().Field(key.Name()); {
		case arg.Kind() == fact.Pair && f != nil:
			r.UseField(f, key.At(), AccessIf(operand == catalog.SetAttribute), tracked)
		case arg.Kind() == fact.Pair:
			if !r.nested(st, key.Name(), r.In(r.frame, arg.Kid(fact.Value)), operand) {
				r.ReadName(st, key.Name(), key.At(), operand)
			}
		case arg.Kind() == fact.Map || !r.isChecked(r.File):
			if v := r.In(r.frame, arg); !v.IsText() && v.Kind != resolve.List {
				r.ReadNames(st, v, operand)
			}
		}
	}
}

// ReadKey gives the site of user[:email], $user['email'] or row["email"].
func (r *Reader) ReadKey(n fact.Node, object *Value, key fact.Node) {
	switch {
	case object.Is(Row, Result):
		r.ReadRowKey(object, key.Name(), key.At(), false)
	case object.Is(Record) && object.Model().Open:
		defer r.Weigh(object.KnownBy(Followed), len(r.Found.Sites))
		operand := catalog.Attribute
		if n.Role() == fact.Target {
			operand = catalog.SetAttribute
		}
		r.ReadName(Statement{Scope: object}, key.Name(), key.At(), operand)
	}
}

// polymorphic returns the records that reading a polymorphic relation may give.
func (r *Reader) polymorphic(n fact.Node) []*Value {
	if len(r.polymorphics) == 0 || n.Kind() != fact.Call && n.Kind() != fact.Member {
		return nil
	}
	name := cmp.Or(n.CallName(), n.Name())
	if !r.polymorphics[name] {
		return nil
	}
	if owner := Agreed(r.Receivers(n)); owner.Is(Record) {
		if f := owner.Model().Field(name); f != nil && len(f.Targets) > 0 {
			return Related(owner, name)
		}
	}
	return nil
}

// reopenedAs returns the model that another part of an open class defines.
func (r *Reader) reopenedAs(class fact.Node) *Model {
	if !class.Traits().OpenClasses {
		return nil
	}
	for _, m := range r.ByName[class.Name()] {
		if m.Symbol.Qualified() == class.Qualified() && m.View == r.viewOf(class.File()) {
			return m
		}
	}
	return nil
}
