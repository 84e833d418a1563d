package orm

import (
	"cmp"
	"strings"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/detect/model"
	"github.com/shadowscan/shadowscan/internal/detect/model/code"
	"github.com/shadowscan/shadowscan/internal/detect/model/naming"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/text/inflect"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

func sequelize() *model.Library {
	return &model.Library{
		Language:   javaScript,
		Rows:       []string{"javascript/sequelize-orm.yaml"},
		Find:       findSequelize,
		Special:    registeredModel,
		Extra:      sequelizeOptions,
		IncludeKey: "model",
		Mentions:   []string{"equelize", "DataTypes", ".belongsTo", ".hasMany", ".hasOne"},
	}
}

func findSequelize(f *model.Finder) {
	for call := range f.File.Root().Below(fact.Call) {
		switch call.CallName() {
		case "define":
			if name := f.Text(call.Arg(0)); name != "" && hasDataTypes(f, call.Arg(1)) {
				m := f.DefineMade(call, sequelizeTable(f, name, call.Arg(0), call.Arg(2)))
				m.Name = name
				sequelizeAttributes(f, m, call.Arg(1), call.Arg(2))
			}
		case "init":
			if class := f.Eval(call.Receiver()); hasDataTypes(f, call.Arg(0)) {
				symbol := f.ClassOf(call)
				if class.Kind == resolve.Class {
					symbol = class.Node
				}
				if symbol.OK() {
					name := cmp.Or(f.Text(f.Entry(call.Arg(1), "modelName")), symbol.Name())
					m := f.Define(symbol, sequelizeTable(f, name, symbol, call.Arg(1)))
					sequelizeAttributes(f, m, call.Arg(0), call.Arg(1))
				}
			}
		case "belongsTo", "hasOne", "hasMany", "belongsToMany":
			sequelizeAssociation(f, call)
		}
	}
	for class := range f.File.Root().Below(fact.Class) {
		if table := class.Annotated("Table"); table.OK() && f.Eval(table.Kid(fact.Callee)).Is("*sequelize*.*") {
			decoratedSequelize(f, class, table.Arg(0))
		}
	}
}

func hasDataTypes(f *model.Finder, attributes fact.Node) bool {
	v := f.Eval(attributes)
	return v.Kind == resolve.Map && holdsDataType(v.Node)
}

func sequelizeTable(f *model.Finder, entity string, at, options fact.Node) model.Name {
	isSnake := code.IsTrue(f.Entry(options, "underscored"))
	// The connection's own options may freeze or underscore every name.
	spellings := append(naming.Cases(inflect.Plural(entity), isSnake), naming.Cases(entity, isSnake)...)
	table := model.Guessed(at.At(), spellings...)
	if code.IsTrue(f.Entry(options, "freezeTableName")) {
		table = model.Spelled(entity, at.At())
	}
	return f.GivenTable(f.Entry(options, "tableName"), table).InSchema(f.Text(f.Entry(options, "schema")))
}

func sequelizeAttributes(f *model.Finder, m *model.Model, attributes, options fact.Node) {
	m.IsSnake = code.IsTrue(f.Entry(options, "underscored"))
	for _, pair := range f.Pairs(f.Eval(attributes)) {
		key, settings := pair.Kid(fact.Key), pair.Kid(fact.Value)
		if cmp.Or(f.Entry(settings, "type"), settings).Mentions("VIRTUAL") {
			m.Has(key.Name(), model.Virtual)
			continue
		}
		column := f.Given(f.Entry(settings, "field"), model.Cased(key.At(), key.Name(), m.IsSnake))
		m.Add(&model.Field{Name: key.Name(), Node: pair, Column: column})
	}
	implied := []string{"id"}
	if !code.IsFalse(f.Entry(options, "timestamps")) {
		implied = append(implied, "createdAt", "updatedAt", "deletedAt")
	}
	for _, name := range implied {
		if renamed := cmp.Or(f.Text(f.Entry(options, name)), name); !code.IsFalse(f.Entry(options, name)) {
			m.AddImplied(renamed, naming.Cases(renamed, m.IsSnake)...)
		}
	}
}

func decoratedSequelize(f *model.Finder, class, options fact.Node) {
	m := f.Define(class, sequelizeTable(f, cmp.Or(f.Text(f.Entry(options, "modelName")), class.Name()), class, options))
	classes, _ := f.Ancestors(class)
	for _, n := range code.MembersOf(classes) {
		column := n.Annotated("Column", "Attribute", "CreatedAt", "UpdatedAt", "DeletedAt")
		relation := n.Annotated("BelongsTo", "HasOne", "HasMany", "BelongsToMany")
		isTimestamp := strings.HasSuffix(column.CallName(), "edAt")
		isTurnedOff := code.IsFalse(f.Entry(options, n.Name())) ||
			code.IsFalse(f.Entry(options, "timestamps")) && isTimestamp
		if relation.OK() {
			m.AddRelation(n.Name(), n, f.Refer(relation.Arg(0)), strings.HasSuffix(relation.CallName(), "Many"))
		} else if column.OK() && !isTurnedOff && !column.Mentions("VIRTUAL") {
			conventional := model.Cased(n.At(), n.Name(), code.IsTrue(f.Entry(options, "underscored")))
			m.AddColumn(n, f.Given(cmp.Or(f.Option(column, "field"), n.Annotated("ColumnName").Arg(0)), conventional))
		}
	}
	sequelizeAttributes(f, m, fact.Node{}, options)
}

func sequelizeAssociation(f *model.Finder, call fact.Node) {
	kind, from, to := call.CallName(), f.Refer(call.Receiver()), f.Refer(call.Arg(0))
	alias, many := cmp.Or(f.Text(f.Option(call, "as")), to.Name), strings.HasSuffix(kind, "Many")
	if many && alias == to.Name {
		alias = inflect.Plural(alias)
	}
	through := f.Given(f.Option(call, "through"), model.Name{})
	f.Amend(from, func(m *model.Model) {
		m.AddRelation(alias, fact.Node{}, to, many)
		m.AddJoin(call, through)
	})
	holder, conventional := to, from.Name+"Id"
	switch kind {
	case "belongsToMany":
		return
	case "belongsTo":
		holder, conventional = from, alias+"Id"
	}
	spelling := f.Option(call, "foreignKey")
	key := f.Given(cmp.Or(f.Entry(spelling, "name"), spelling), model.Guessed(call.At(), conventional))
	column := f.Text(f.Entry(spelling, "field"))
	f.Amend(holder, func(m *model.Model) {
		for _, declared := range m.Fields {
			if declared.Name == key.String() {
				return
			}
		}
		m.Add(&model.Field{Name: key.String(), Column: model.Cased(key.At, cmp.Or(column, key.String()), m.IsSnake)})
	})
}

// registeredModel infers models.User, where a loop over a folder filled the registry.
func registeredModel(r *model.Reader, o *model.Library, n fact.Node) *model.Value {
	if n.Kind() == fact.Self {
		return prototypeSelf(r, n)
	}
	isUnknown := r.ByName[n.Name()] == nil && r.ByName[naming.LowerFirst(n.Name())] == nil
	if n.Kind() != fact.Member && n.Kind() != fact.Name || isUnknown {
		return nil
	}
	isIncluded := n.Parent().Kid(fact.Key).Name() == "model"
	isUsedAsModel := o.Method(catalog.Query, code.OuterCall(n).CallName()) != nil || isIncluded
	if !isUsedAsModel {
		return nil
	}
	v := r.Eval(n)
	isDefined := v.Kind != resolve.Unknown && v.Kind != resolve.Null && v.Kind != resolve.External
	if isDefined || v.Param.OK() && n.Kind() == fact.Name {
		return nil
	}
	// "user" is more often a record than the model.
	if n.Name() == naming.LowerFirst(n.Name()) && !lex.Among(n.Kid(fact.Object).Name(), "db models") {
		return nil
	}
	lowered := r.ModelNamed(o, naming.LowerFirst(n.Name()), r.File)
	return model.ValueOf(cmp.Or(r.ModelNamed(o, n.Name(), r.File), lowered), model.Class)
}

// holdsDataType tells whether DataTypes.STRING, Sequelize.STRING or their like stands below a node.
func holdsDataType(n fact.Node) bool {
	for member := range n.Below(fact.Member) {
		owner := member.Kid(fact.Object).Name()
		if strings.HasSuffix(owner, "Types") || strings.HasSuffix(owner, "equelize") {
			return true
		}
	}
	return false
}

// prototypeSelf infers this in Boat.prototype.size = function…, and in the getters and validators of a definition.
func prototypeSelf(r *model.Reader, self fact.Node) *model.Value {
	if self.Enclosing(fact.Class).OK() {
		return nil
	}
	for function := self.Enclosing(fact.Func); function.OK(); function = function.Enclosing(fact.Func) {
		if holder := function.Parent().Kid(fact.Target).Kid(fact.Object); holder.Name() == "prototype" {
			return r.Infer(holder.Kid(fact.Object)).As(model.Record)
		}
		call := function.Enclosing(fact.Call)
		if function.Role() == fact.Value && lex.Among(call.CallName(), "define init") {
			return definedBy(r, call).As(model.Record)
		}
	}
	return nil
}

// definedBy returns the model that a call of define() or init() makes.
func definedBy(r *model.Reader, call fact.Node) *model.Value {
	if call.CallName() == "init" {
		return r.Infer(call.Receiver())
	}
	return r.Infer(call)
}

// sequelizeOptions reads the scopes and indexes of a model's definition.
func sequelizeOptions(r *model.Reader, o *model.Library) {
	for call := range r.File.Root().Below(fact.Call) {
		options := cmp.Or(call.Arg(2), call.Arg(1))
		if !lex.Among(call.CallName(), "define init") || options.Kind() != fact.Map {
			continue
		}
		defined := definedBy(r, call)
		if !defined.Is(model.Class) || defined.Library != o {
			continue
		}
		st := model.Statement{Scope: defined}
		r.ReadNames(st, r.Eval(options.Entry("defaultScope")), catalog.Options)
		for scope := range options.Entry("scopes").Kids(fact.Item) {
			r.ReadNames(st, r.Eval(scope), catalog.Options)
		}
		for index := range options.Entry("indexes").Kids(fact.Item) {
			r.ReadNames(st, r.Eval(index.Entry("fields")), catalog.Field)
		}
	}
}
