package orm

import (
	"cmp"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/model"
	"github.com/shadowscan/shadowscan/internal/detect/model/code"
	"github.com/shadowscan/shadowscan/internal/detect/model/naming"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

// persistent returns each stored field of classes, with the node that has its annotations: itself or its getter.
func persistent(classes []fact.Node) (fields, annotated []fact.Node) {
	for _, n := range code.MembersOf(classes) {
		class := n.Parent()
		isUnmapped := class != classes[0] && !class.Annotated("MappedSuperclass", "Entity").OK()
		if n.Kind() != fact.Var || n.Has(fact.Static) || isUnmapped {
			continue
		}
		holder := n
		if !n.Kid(fact.Annotation).OK() {
			property := naming.Camel(n.Name())
			holder = cmp.Or(code.Own(class, "get"+property), code.Own(class, "is"+property), n)
		}
		if !holder.Annotated("Transient", "Formula").OK() && !n.Has(fact.Transient) {
			fields, annotated = append(fields, n), append(annotated, holder)
		}
	}
	return fields, annotated
}

// override is a place that may rename the columns of the fields below a path. The outermost comes first, and wins.
type override struct {
	holder fact.Node
	path   string
}

func overridesOf(classes []fact.Node) (overrides []override) {
	for _, class := range classes {
		overrides = append(overrides, override{holder: class})
	}
	return overrides
}

// overridden returns the @AttributeOverride or @AssociationOverride for the field at a path.
func overridden(f *model.Finder, overrides []override, kind, path string) fact.Node {
	for _, o := range overrides {
		for _, call := range annotationsNamed(o.holder, kind) {
			if o.path+f.Text(call.Entry("name")) == path {
				return call
			}
		}
	}
	return fact.Node{}
}

// annotationsNamed returns a definition's annotations of one name, also those inside a container annotation.
func annotationsNamed(holder fact.Node, name string) (found []fact.Node) {
	for annotation := range holder.Kids(fact.Annotation) {
		found = append(found, callsNamed(annotation, name)...)
	}
	return found
}

// callsNamed returns the calls of one name among n and what is below it.
func callsNamed(n fact.Node, name string) []fact.Node {
	calls := slices.AppendSeq([]fact.Node{n}, n.Below(fact.Call))
	return slices.DeleteFunc(calls, func(call fact.Node) bool { return call.CallName() != name })
}

// jpaFields adds the fields of an entity or an embedded type.
func jpaFields(f *model.Finder, m *model.Model, classes []fact.Node, path string, overrides []override) {
	fields, holders := persistent(classes)
	for i, n := range fields {
		holder, name := holders[i], path+n.Name()
		inner, many := code.Element(n.Kid(fact.Declared))
		target := f.Eval(inner)
		isEmbeddable := target.Kind == resolve.Instance && target.Node.Annotated("Embeddable").OK()
		isEmbedded := holder.Annotated("Embedded", "EmbeddedId").OK() || isEmbeddable
		switch {
		case holder.Annotated("ElementCollection").OK():
			m.AddJoin(n, physical(f, holder.Annotated("CollectionTable").Entry("name"), m.Name+"_"+n.Name(), n.At()))
		case holder.Annotated("ManyToOne", "OneToOne", "OneToMany", "ManyToMany").OK():
			replaced := overridden(f, overrides, "AssociationOverride", name)
			jpaRelation(f, m, m.AddRelation(name, n, f.Refer(inner), many), holder, replaced)
		case isEmbedded:
			if target.Kind == resolve.Instance && f.MayEmbed(m, strings.Count(path, "."), n) {
				embedded, _ := f.Ancestors(target.Node)
				jpaFields(f, m, embedded, name+".", append(slices.Clip(overrides), override{holder, name + "."}))
			}
		default:
			column := cmp.Or(overridden(f, overrides, "AttributeOverride", name).Entry("column"),
				holder.Annotated("Column"))
			added := m.AddColumn(n, physical(f, column.Entry("name"), n.Name(), n.At()))
			if added.Name = name; column.Entry("table").OK() {
				added.Stored = m.AddJoin(n, physical(f, column.Entry("table"), "", n.At()), added.Column).Fields[0]
				added.Column = model.Name{}
			}
		}
	}
	for i, holder := range holders {
		if mapsID := holder.Annotated("MapsId"); mapsID.OK() {
			shareKey(m, path+fields[i].Name(), f.Text(cmp.Or(mapsID.Entry("value"), mapsID.Arg(0))), fields, holders)
		}
	}
}

// shareKey gives the key, or the part of it that @MapsId names, the column of a relation in place of its own.
func shareKey(m *model.Model, relation, part string, fields, holders []fact.Node) {
	key := slices.IndexFunc(holders, func(n fact.Node) bool { return n.Annotated("Id", "EmbeddedId").OK() })
	shared := slices.IndexFunc(m.Fields, func(each *model.Field) bool { return each.Name == relation })
	if key < 0 || shared < 0 {
		return
	}
	name := strings.TrimSuffix(fields[key].Name()+"."+part, ".")
	for _, each := range m.Fields {
		if each.Name == name || strings.HasPrefix(each.Name, name+".") {
			each.Column, each.Stored = model.Name{}, m.Fields[shared]
		}
	}
}

// keyColumn returns the column of an entity's primary key, after which the columns that point to it are named. It is
// empty for a key of several columns.
func keyColumn(f *model.Finder, class fact.Node) string {
	if class.Kind() != fact.Class {
		return "id"
	}
	classes, _ := f.Ancestors(class)
	if joined := class.Annotated("PrimaryKeyJoinColumn").Entry("name"); joined.OK() {
		return f.Text(joined)
	}
	fields, holders := persistent(classes)
	for i, holder := range holders {
		isID, name := holder.Annotated("Id").OK(), fields[i].Name()
		switch {
		case holder.Annotated("EmbeddedId").OK(), isID && holder.Parent().Annotated("IdClass").OK():
			return ""
		case isID:
			column := overridden(f, overridesOf(classes), "AttributeOverride", name).Entry("column")
			return cmp.Or(f.Text(cmp.Or(column, holder.Annotated("Column")).Entry("name")), name)
		}
	}
	return "id"
}

// joinColumn names the column by which a field points to an entity.
func joinColumn(f *model.Finder, given, field, entity fact.Node) model.Name {
	key := cmp.Or(f.Text(given.Entry("referencedColumnName")), keyColumn(f, entity))
	if key == "" && !given.Entry("name").OK() {
		return model.Name{}
	}
	return physical(f, given.Entry("name"), field.Name()+"_"+key, field.At())
}

// jpaRelation adds the columns or the table behind a relation. replaced is its @AssociationOverride, if it has one.
func jpaRelation(f *model.Finder, m *model.Model, relation *model.Field, holder, replaced fact.Node) {
	n, keys := relation.Node, callsNamed(replaced.Entry("joinColumns"), "JoinColumn")
	join := cmp.Or(replaced.Entry("joinTable"), holder.Annotated("JoinTable"))
	if len(keys) == 0 {
		keys = annotationsNamed(holder, "JoinColumn")
	}
	switch {
	case holder.Annotated("ManyToOne", "OneToOne", "OneToMany", "ManyToMany").Entry("mappedBy").OK(),
		holder.Annotated("PrimaryKeyJoinColumn", "JoinFormula").OK():
	case join.OK() || relation.Many && len(keys) == 0:
		var columns []model.Name
		for _, call := range callsNamed(join, "JoinColumn") {
			if call.Entry("name").OK() {
				columns = append(columns, physical(f, call.Entry("name"), "", n.At()))
			}
		}
		m.AddJoin(n, physical(f, join.Entry("name"), m.Table.String()+"_"+n.Name(), n.At()), columns...)
	case relation.Many:
		// The key of a one-to-many is in the other table.
		for _, key := range keys {
			column := joinColumn(f, key, n, m.Symbol)
			f.Amend(relation.Target, func(other *model.Model) { other.Add(&model.Field{Node: n, Column: column}) })
		}
	case len(keys) == 0:
		relation.Column = joinColumn(f, fact.Node{}, n, relation.Target.Symbol)
	case keys[0].Entry("table").OK():
		column := joinColumn(f, keys[0], n, relation.Target.Symbol)
		relation.Stored = m.AddJoin(n, physical(f, keys[0].Entry("table"), "", n.At()), column).Fields[0]
	default:
		relation.Column = joinColumn(f, keys[0], n, relation.Target.Symbol)
		for _, key := range keys[1:] {
			m.Add(&model.Field{Node: n, Column: joinColumn(f, key, n, relation.Target.Symbol)})
		}
	}
}
