package model

import (
	"cmp"
	"strings"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

func sequelize() *orm {
	return &orm{
		language: javaScript, rows: []string{"javascript/sequelize-orm.yaml"}, find: findSequelize, special: registeredModel, includeKey: "model",
		mentions: []string{"equelize", "DataTypes", ".belongsTo", ".hasMany", ".hasOne"},
	}
}

func findSequelize(f *finder) {
	for call := range f.file.Root().Below(fact.Call) {
		switch call.CallName() {
		case "define":
			if name := f.text(call.Arg(0)); name != "" && f.hasDataTypes(call.Arg(1)) {
				m := f.defineMade(call, f.sequelizeTable(name, call.Arg(0), call.Arg(2)))
				m.name = name
				f.sequelizeAttributes(m, call.Arg(1), call.Arg(2))
			}
		case "init":
			if class := f.Eval(call.Receiver()); f.hasDataTypes(call.Arg(0)) {
				symbol := f.ClassOf(call)
				if class.Kind == resolve.Class {
					symbol = class.Node
				}
				if symbol.OK() {
					name := cmp.Or(f.text(f.entry(call.Arg(1), "modelName")), symbol.Name())
					f.sequelizeAttributes(f.define(symbol, f.sequelizeTable(name, symbol, call.Arg(1))), call.Arg(0), call.Arg(1))
				}
			}
		case "belongsTo", "hasOne", "hasMany", "belongsToMany":
			f.sequelizeAssociation(call)
		}
	}
	for class := range f.file.Root().Below(fact.Class) {
		if table := class.Annotated("Table"); table.OK() && f.Eval(table.Kid(fact.Callee)).Is("*sequelize*.*") {
			f.decoratedSequelize(class, table.Arg(0))
		}
	}
}

func (f *finder) hasDataTypes(attributes fact.Node) bool {
	v := f.Eval(attributes)
	return v.Kind == resolve.Map && holdsDataType(v.Node)
}

func (f *finder) sequelizeTable(model string, at, options fact.Node) name {
	isSnake := isTrue(f.entry(options, "underscored"))
	// The connection's own options may freeze or underscore every name.
	table := guessed(at.At(), append(cases(plural(model), isSnake), cases(model, isSnake)...)...)
	if isTrue(f.entry(options, "freezeTableName")) {
		table = spelled(model, at.At())
	}
	return f.givenTable(f.entry(options, "tableName"), table).inSchema(f.text(f.entry(options, "schema")))
}

func (f *finder) sequelizeAttributes(m *model, attributes, options fact.Node) {
	m.isSnake = isTrue(f.entry(options, "underscored"))
	for _, pair := range f.pairs(f.Eval(attributes)) {
		key, settings := pair.Kid(fact.Key), pair.Kid(fact.Value)
		if first(f.entry(settings, "type"), settings).Mentions("VIRTUAL") {
			m.has(key.Name(), virtual)
			continue
		}
		m.add(&field{name: key.Name(), node: pair, column: f.given(f.entry(settings, "field"), guessed(key.At(), cases(key.Name(), m.isSnake)...))})
	}
	implied := []string{"id"}
	if !isFalse(f.entry(options, "timestamps")) {
		implied = append(implied, "createdAt", "updatedAt", "deletedAt")
	}
	for _, name := range implied {
		if renamed := cmp.Or(f.text(f.entry(options, name)), name); !isFalse(f.entry(options, name)) {
			m.addImplied(renamed, cases(renamed, m.isSnake)...)
		}
	}
}

func (f *finder) decoratedSequelize(class, options fact.Node) {
	m := f.define(class, f.sequelizeTable(cmp.Or(f.text(f.entry(options, "modelName")), class.Name()), class, options))
	classes, _ := f.Ancestors(class)
	for _, n := range membersOf(classes) {
		column := n.Annotated("Column", "Attribute", "CreatedAt", "UpdatedAt", "DeletedAt")
		relation := n.Annotated("BelongsTo", "HasOne", "HasMany", "BelongsToMany")
		isTurnedOff := isFalse(f.entry(options, n.Name())) || isFalse(f.entry(options, "timestamps")) && strings.HasSuffix(column.CallName(), "edAt")
		if relation.OK() {
			m.addRelation(n.Name(), n, f.refer(relation.Arg(0)), strings.HasSuffix(relation.CallName(), "Many"))
		} else if column.OK() && !isTurnedOff && !column.Mentions("VIRTUAL") {
			conventional := guessed(n.At(), cases(n.Name(), isTrue(f.entry(options, "underscored")))...)
			m.addColumn(n, f.given(first(f.option(column, "field"), n.Annotated("ColumnName").Arg(0)), conventional))
		}
	}
	f.sequelizeAttributes(m, fact.Node{}, options)
}

func (f *finder) sequelizeAssociation(call fact.Node) {
	kind, from, to := call.CallName(), f.refer(call.Receiver()), f.refer(call.Arg(0))
	alias, many := cmp.Or(f.text(f.option(call, "as")), to.name), strings.HasSuffix(kind, "Many")
	if many && alias == to.name {
		alias = plural(alias)
	}
	through := f.given(f.option(call, "through"), name{})
	f.amend(from, func(m *model) {
		m.addRelation(alias, fact.Node{}, to, many)
		m.addJoin(call, through)
	})
	holder, conventional := to, from.name+"Id"
	switch kind {
	case "belongsToMany":
		return
	case "belongsTo":
		holder, conventional = from, alias+"Id"
	}
	spelling := f.option(call, "foreignKey")
	key := f.given(first(f.entry(spelling, "name"), spelling), guessed(call.At(), conventional))
	column := f.text(f.entry(spelling, "field"))
	f.amend(holder, func(m *model) {
		for _, declared := range m.fields {
			if declared.name == key.String() {
				return
			}
		}
		m.add(&field{name: key.String(), column: guessed(key.at, cases(cmp.Or(column, key.String()), m.isSnake)...)})
	})
}

// registeredModel infers models.User, where a loop over a folder filled the registry.
func registeredModel(r *reader, o *orm, n fact.Node) *value {
	if n.Kind() != fact.Member && n.Kind() != fact.Name || r.byName[n.Name()] == nil && r.byName[lowerFirst(n.Name())] == nil {
		return nil
	}
	isUsedAsModel := o.method(catalog.Query, outerCall(n).CallName()) != nil || n.Parent().Kid(fact.Key).Name() == "model"
	if !isUsedAsModel {
		return nil
	}
	if v := r.Eval(n); v.Kind != resolve.Unknown && v.Kind != resolve.Null && v.Kind != resolve.External || v.Param.OK() && n.Kind() == fact.Name {
		return nil
	}
	// "user" is more often a record than the model.
	if n.Name() == lowerFirst(n.Name()) && !among(n.Kid(fact.Object).Name(), "db models") {
		return nil
	}
	return valueOf(cmp.Or(r.named(o, n.Name(), r.file), r.named(o, lowerFirst(n.Name()), r.file)), class)
}

// holdsDataType tells whether DataTypes.STRING, Sequelize.STRING or their like stands below a node.
func holdsDataType(n fact.Node) bool {
	for member := range n.Below(fact.Member) {
		if owner := member.Kid(fact.Object).Name(); strings.HasSuffix(owner, "Types") || strings.HasSuffix(owner, "equelize") {
			return true
		}
	}
	return false
}
