package model

import (
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/detect/schema"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/sql"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/report"
)

// accessed returns the field that a method may be the accessor of, and whether it stores.
func (r *reader) accessed(call fact.Node) (name string, stores bool) {
	name = call.CallName()
	switch traits := call.Traits(); {
	case traits.AttributesAreCalls:
		return r.attributeBehind(name), false
	case traits.Getters:
		for _, prefix := range []string{"get", "is", "set"} {
			if rest, ok := strings.CutPrefix(name, prefix); ok && rest != lowerFirst(rest) {
				return lowerFirst(rest), prefix == "set"
			}
		}
	}
	return "", false
}

// attributeBehind returns the attribute that a generated method is about, or else the name itself.
func (r *reader) attributeBehind(name string) string {
	if l := r.languageOf(r.file); l != nil && l.attribute != nil {
		return l.attribute(name)
	}
	return name
}

// eachType reads a name on every type that its object may have. Where that gives columns of several tables, the code
// may tell the records apart before it reads the name, so no one of them is sure unless all are gone.
func (r *reader) eachType(objects []*value, read func(object *value)) {
	start := len(r.found.Sites)
	for _, object := range objects {
		read(object)
	}
	sites := r.found.Sites[start:]
	differs := func(site resource.Site) bool { return site.Kind == resource.Column && site.Name != sites[0].Name }
	if len(objects) < 2 || !slices.ContainsFunc(sites, differs) || !slices.ContainsFunc(sites, r.isLive) {
		return
	}
	sites = slices.DeleteFunc(sites, func(site resource.Site) bool { return !r.isLive(site) })
	for i := range sites {
		sites[i].Evidence = resource.NameOnly
	}
	r.found.Sites = r.found.Sites[:start+len(sites)]
}

func (r *reader) isLive(site resource.Site) bool {
	dot := strings.LastIndexByte(site.Name, '.')
	return site.Kind != resource.Column || r.viewOf(r.file).Column(site.Name[:dot], site.Name[dot+1:]).State != schema.Gone
}

// attribute gives the site of object.name, if that is a column.
func (r *reader) attribute(n fact.Node, object *value, name string) {
	if object.is(row, result) {
		r.rowKey(object, name, n.At(), n.Kind() != fact.Literal)
		return
	}
	m := object.model()
	if !object.is(record, class) || m == nil || object.is(class) && m.open {
		return
	}
	if object.is(record) {
		object = object.knownBy(followed)
	}
	defer r.weigh(object, len(r.found.Sites))
	if m.open && m.state(name) != schema.Live {
		if name = r.attributeBehind(name); name == m.orm.keyAlias && m.state(name) != schema.Live {
			return
		}
	}
	f := m.attributeNamed(name)
	if f == nil && m.open && !r.hasAttribute(m, name) {
		f = r.knownColumn(m, name)
	} else if f == nil && !m.open {
		f = r.formerAttribute(n, m, name)
	}
	if f != nil && (f.target.model == nil || !m.open) {
		r.useField(f, n.At(), accessIf(r.isStored(n, object)), r.file.Language != fact.Template)
	}
}

// attributeNamed is field, but for a relation's method that a column of the same name hides.
func (m *model) attributeNamed(name string) *field {
	f := m.field(name)
	if f != nil && f.target.model != nil && m.orm.relationMethods && m.state(name) == schema.Live {
		return nil
	}
	return f
}

// formerAttribute returns the column of a field that has left its model, where no compiler warns of that.
func (r *reader) formerAttribute(n fact.Node, m *model, name string) *field {
	f := m.formerField(name)
	if f == nil || r.isChecked(r.file) || r.hasAttribute(m, name) || r.isAlias(m, sql.ColumnName(name)) {
		return nil
	}
	// The field may have moved to a subclass, which the record then is of.
	if slices.ContainsFunc(r.models, func(other *model) bool {
		return other.field(name) != nil && slices.Contains(slices.Collect(other.line), m)
	}) {
		return nil
	}
	// Storing any attribute works, so long after the drop that may be meant.
	if n.Role() == fact.Target && !m.hasJustLost(f.column.String()) {
		return nil
	}
	return f
}

// isChecked tells whether a compiler checks the members that a file names.
func (r *reader) isChecked(file *fact.File) bool {
	l := r.languageOf(file)
	isDynamic := file.Language.Traits().Untyped || l != nil && l.untypedDialect == file.Language
	return !isDynamic && file.Language != fact.Template
}

// defines tells whether a model has a member of its own that hides, or stands in for, a column that is gone.
// An assignment to self.name is none: it stores into the column as long as there is one.
func (r *reader) defines(m *model, name string) bool {
	if m.state(name) == schema.Live {
		return false
	}
	if m.member(name) != 0 || m.orm.accepts != nil && m.orm.accepts(m, name) {
		return true
	}
	if m.symbol.Kind() != fact.Class {
		return false
	}
	ancestors, _ := r.Ancestors(m.symbol)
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
func (r *reader) hasAttribute(m *model, name string) bool {
	if r.defines(m, name) {
		return true
	}
	if m.open || m.symbol.Kind() != fact.Class {
		return false
	}
	store := r.Member(r.Eval(m.symbol), name).Definition
	isRecent := m.hasJustLost(sql.ColumnName(name)) || m.hasJustLost(snake(name)) || m.hasJustLost(name+"_id")
	return store.OK() && (store.Enclosing(fact.Func).Has(fact.New) || !isRecent)
}

// hasJustLost tells whether one of the last migrations removed a column.
func (m *model) hasJustLost(column string) bool {
	verdict := m.view.Column(m.table.String(), column)
	return verdict.State == schema.Gone && m.view.IsRecent(verdict)
}

func (r *reader) useField(f *field, at fact.Place, access report.Access, tracked bool) {
	if f.column.ok() && f.owner.table.ok() {
		r.found.Add(f.site(at, access, tracked))
	}
	if f.through != nil && f.through.table.ok() {
		site := f.through.site(at, report.Read, tracked)
		site.AssumeIf(true) // What the schema lacks is said once, at the model.
		r.found.Add(site)
	}
}

// isStored tells whether an expression for a column is what a statement writes.
func (r *reader) isStored(n fact.Node, object *value) bool {
	if n.Kind() == fact.Call {
		_, stores := r.accessed(n)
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
	sets := holder.Role() == fact.Arg && method != nil && operandAt(method, 0) == catalog.Set
	return sets && (object.is(class) || holder.Kind() == fact.Func)
}

// construction gives the sites of the fields that a new record is given by name.
func (r *reader) construction(call fact.Node, made *value) {
	defer r.weigh(made, len(r.found.Sites))
	st, operand := statement{scope: made}, catalog.SetAttribute
	if call.Role() == fact.Arg {
		if method := r.step(call.Parent()).method; method != nil && operandAt(method, 0) == catalog.Condition {
			operand = catalog.Attribute
		}
	}
	tracked := made.orm.typed || r.isChecked(r.file)
	for arg := range call.Kids(fact.Arg) {
		key := arg.Kid(fact.Key)
		switch f := made.model().field(key.Name()); {
		case arg.Kind() == fact.Pair && f != nil:
			r.useField(f, key.At(), accessIf(operand == catalog.SetAttribute), tracked)
		case arg.Kind() == fact.Pair:
			r.name(st, key.Name(), key.At(), operand)
		case arg.Kind() == fact.Map, !r.isChecked(r.file) && !r.Eval(arg).IsText() && r.Eval(arg).Kind != resolve.List:
			r.operand(st, r.Eval(arg), operand)
		}
	}
}

// keyed gives the site of user[:email], $user['email'] or row["email"].
func (r *reader) keyed(n fact.Node, object *value, key fact.Node) {
	switch {
	case object.is(row, result):
		r.rowKey(object, key.Name(), key.At(), false)
	case object.is(record) && object.model().open:
		defer r.weigh(object.knownBy(followed), len(r.found.Sites))
		operand := catalog.Attribute
		if n.Role() == fact.Target {
			operand = catalog.SetAttribute
		}
		r.name(statement{scope: object}, key.Name(), key.At(), operand)
	}
}
