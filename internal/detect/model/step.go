package model

import (
	"cmp"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

// step is what one call does to a query.
type step struct {
	// on is the receiver, and method nil unless the catalogue has it for that receiver.
	on     *value
	method *catalog.Model
	// scope is the query with the tables that this call adds, which are also in added.
	scope  *value
	added  []addition
	result *value
}

type stepKey struct {
	call  fact.Node
	frame *resolve.Frame
}

// addition is a table that an argument brings into a query.
type addition struct {
	model  *model
	arg    fact.Node
	isMain bool
	// named is set when a string spells it.
	named bool
}

var (
	noStep = &step{}
	// scopeMethod stands for a method of the repository's own that narrows a query.
	scopeMethod = &catalog.Model{}
)

func (r *reader) step(call fact.Node) *step {
	key := stepKey{call, r.frame}
	if s := r.steps[key]; s != nil {
		return s
	}
	r.steps[key] = noStep
	s := &step{on: agreed(r.receivers(call))}
	if r.pickMethod(s, call); s.method == nil {
		s.result = r.otherResult(s.on, call)
	} else {
		r.addSources(s, call)
		s.result = resultOf(s.method, s.scope)
	}
	r.steps[key] = s
	return s
}

// receivers returns the types of what a call is made on, or a member is taken from.
func (r *reader) receivers(call fact.Node) []*value {
	if object := first(call.Receiver(), call.Kid(fact.Object)); object.OK() {
		return r.types(object)
	}
	if l := r.languageOf(call.File()); l != nil && l.receiver != nil {
		return l.receiver(r, call)
	}
	if call.Traits().ImplicitSelf && !call.Has(fact.New) && call.Role() != fact.Annotation {
		return only(r.objectOf(r.ClassOf(call)))
	}
	return nil
}

func (r *reader) pickMethod(s *step, call fact.Node) {
	name := call.CallName()
	if s.on != nil {
		if s.method = r.methodOn(s.on, call); s.method != nil {
			return
		}
	}
	for _, o := range r.librariesOf(call.File()) {
		if s.on == nil && o.direct != nil && call.Arg(0).OK() && o.direct(r, call) {
			s.on, s.method = &value{orm: o, shape: query}, directMethod
			return
		}
		if s.on == nil && o.starts != nil && o.method(catalog.Query, name) != nil && o.starts(r, call) {
			s.on, s.method = &value{orm: o, shape: query}, o.method(catalog.Query, name)
			return
		}
	}
	for _, o := range r.librariesOf(call.File()) {
		method := o.method(catalog.Anything, name)
		if method == nil {
			continue
		}
		subject := r.subject(first(call.Kid(fact.TypeArg), call.Arg(0)))
		isHandedOver := subject.is(record, records) && (call.Kid(fact.TypeArg).OK() || o.isSession(call.Receiver()))
		isSubject := subject.is(class, query, record, records, column) && subject.orm == o
		if isSubject && (isHandedOver || !subject.is(record, records)) {
			s.on, s.method = &value{orm: o, shape: query}, method
			return
		}
	}
}

func (r *reader) methodOn(on *value, call fact.Node) *catalog.Model {
	o, name := on.orm, call.CallName()
	switch {
	case on.is(record):
		return o.method(catalog.Record, name)
	case !on.is(class, query):
		return nil
	case !call.Receiver().OK() && o.isInBody(call):
		return o.method(catalog.Body, name)
	case on.model() != nil && on.model().member(name) == scope:
		return scopeMethod
	case on.is(class) && call.Kid(fact.Arg).OK() && o.method(catalog.Query, name) != nil && r.overrides(on.model(), name):
		return nil
	}
	if method := o.method(catalog.Query, name); method != nil || o.dynamic == nil {
		return method
	}
	known, _ := o.dynamic(name)
	return o.method(catalog.Query, known)
}

// isInBody tells a call that stands in the body of a class, or is one of the library's that runs as if it did.
func (o *orm) isInBody(call fact.Node) bool {
	if call.Role() == fact.Body && call.Parent().Kind() == fact.Class {
		return true
	}
	return o.runsInBody != nil && o.runsInBody(call) && o.method(catalog.Body, call.CallName()) != nil
}

// overrides tells whether a model has a method of its own in place of the library's: Setting::get("key").
func (r *reader) overrides(m *model, name string) bool {
	return m != nil && m.symbol.Kind() == fact.Class && r.Member(r.Eval(m.symbol), name).Kind == resolve.Func
}

// subject infers an argument that says what a query is on. A computed value stands for the first column in it.
func (r *reader) subject(arg fact.Node) *value {
	if v := r.infer(arg); v != nil || arg.Kind() != fact.Call {
		return v
	}
	for member := range arg.Below(fact.Member) {
		if v := r.infer(member); v.is(column) {
			return v
		}
	}
	return nil
}

// givesRecord holds the methods that give the record itself, or take it out of an optional.
var givesRecord = set("get reload fresh refresh")

// otherResult infers a call that is no method of the catalogue, where the models say what it gives.
func (r *reader) otherResult(on *value, call fact.Node) *value {
	name := call.CallName()
	if v := typeOfMember(on, name, true); v != nil {
		return v
	}
	switch {
	case on.is(record) && givesRecord[name], on.is(column) && on.orm.columnMethods:
		return on
	case on.is(record) && strings.HasPrefix(name, "get") && on.model().fieldFolded(name[3:]) != nil:
		return typeOfMember(on, on.model().fieldFolded(name[3:]).name, false)
	}
	return r.constructed(call)
}

// constructed infers a call that makes a record.
func (r *reader) constructed(call fact.Node) *value {
	if traits := call.Traits(); !call.Has(fact.New) && !traits.CallConstructs && !traits.CallConverts {
		return nil
	}
	callee := call.Kid(fact.Callee)
	if callee.Kind() == fact.Member && !call.Has(fact.New) && !isCapitalised(callee.Name()) {
		return nil
	}
	if made := r.infer(callee); made.is(class) || callee.Kind() == fact.Self && made.is(record) && call.Has(fact.New) {
		if r.standIns[r.Eval(callee).Node] != nil {
			return made.as(query)
		}
		return made.as(record)
	}
	return nil
}

// resultOf returns what a method of the catalogue gives, for the query that it leaves.
func resultOf(method *catalog.Model, scope *value) *value {
	switch method.Gives {
	case catalog.Record:
		return scope.as(record)
	case catalog.Records:
		return scope.as(records)
	case catalog.Pair:
		return scope.as(pair)
	case catalog.Repository:
		return scope.as(query)
	case catalog.Rows, catalog.Scalars:
		plain := *scope
		if plain.yields = row; method.Gives == catalog.Scalars {
			plain.yields = result
		}
		return &plain
	case catalog.Nothing:
		return nil
	}
	return scope
}

// addSources works out the scope of a call: its receiver's tables, and those that its arguments name.
func (r *reader) addSources(s *step, call fact.Node) {
	s.scope = s.on.continued()
	s.scope.sources, s.scope.opaque = slices.Clone(s.on.sources), s.on.opaque || s.method == scopeMethod
	s.scope.writes = s.method.Write || s.on.writes && call.Receiver().Kind() == fact.Call
	if typeArg := call.Kid(fact.TypeArg); operandAt(s.method, 0) == catalog.Target && typeArg.OK() {
		r.addSource(s, typeArg, catalog.Target)
	}
	position := 0
	for arg := range call.Args() {
		operand := operandAt(s.method, position)
		if operand == catalog.Filter && len(s.scope.sources) == 0 && r.infer(arg).is(class) {
			operand = catalog.Target // createQueryBuilder().update(User)
		}
		if position == 1 && operandAt(s.method, 0) == catalog.From && s.method.Write && arg.Kind() == fact.Literal {
			operand = catalog.Alias // update("users", "u")
		}
		switch operand {
		case catalog.Target, catalog.From, catalog.Join:
			r.addSource(s, arg, operand)
		case catalog.Set:
			if len(s.scope.sources) == 0 && r.infer(arg).is(record) {
				r.addSource(s, arg, catalog.Target) // db.Where(…).Updates(&user)
			}
		case catalog.Alias:
			if alias, ok := r.Eval(arg).Constant(); ok && len(s.scope.sources) > 0 {
				s.scope.sources[len(s.scope.sources)-1].alias = alias
				r.aliased[alias] = s.scope.sources[len(s.scope.sources)-1].model
			}
		}
		position++
	}
}

func (r *reader) addSource(s *step, arg fact.Node, operand catalog.Operand) {
	if operand == catalog.Target && len(s.scope.sources) > 0 || arg.Kind() == fact.Func {
		return
	}
	added := addition{arg: arg, isMain: operand != catalog.Join || len(s.scope.sources) == 0}
	var alias string
	if v := r.subject(arg); v.is(class, query, record, records, column) {
		if added.isMain {
			s.scope.basis = max(s.scope.basis, v.basis)
		}
		if added.model = v.model(); v.is(column) && v.field.target.model != nil {
			added.model = v.field.target.model
		}
	} else if operand != catalog.Target {
		added.model, alias = r.sourceNamed(s.scope, r.Eval(arg), operand)
		added.named = true
	}
	switch sources := s.scope.sources; {
	case added.model == nil && operand == catalog.Target:
		return
	case operand == catalog.Join && len(sources) == 0 && s.scope.orm.columns:
		// The main table comes later in the chain.
		s.scope.sources, added.isMain = []source{{}, {alias, added.model}}, false
	case added.isMain && len(sources) > 0:
		sources[0] = source{alias, added.model}
	default:
		s.scope.sources = append(sources, source{alias, added.model})
	}
	if added.model == nil && operand == catalog.Join && s.scope.orm.columns {
		s.scope.sources = append(s.scope.sources, r.joinedBySQL(s.scope.orm, arg)...)
	}
	s.scope.opaque = s.scope.opaque || added.model == nil
	s.added = append(s.added, added)
}

// sourceNamed finds the table that a string names: "users", "users as u", {u: "users"}, or the relation "user.photos".
func (r *reader) sourceNamed(scope *value, v *resolve.Value, operand catalog.Operand) (m *model, alias string) {
	if entries := r.Entries(v); len(entries) == 1 && !scope.orm.qualifies {
		v, alias = entries[0].Value, entries[0].Key.Text
	}
	text, _ := v.Constant()
	text, spelledAlias := tableAndAlias(text)
	if alias = cmp.Or(spelledAlias, alias); text == "" {
		return nil, ""
	}
	if operand == catalog.Join {
		from, path := r.split(scope, text)
		if related := from.along(path); related != nil || scope.orm.joinsRelation(text) {
			if related != nil && from.field(path) != nil && from.field(path).joined {
				scope.sources, scope.opaque = append(scope.sources, from.field(path).junction()...), true
			}
			if scope.orm.joinsFields {
				alias = cmp.Or(alias, path) // Joins("Company") calls the table "Company".
			}
			return related, alias
		}
	}
	if entity := r.named(scope.orm, text, r.file); !scope.orm.columns && (entity != nil || !scope.orm.takesColumns) {
		return entity, alias
	}
	return r.tableNamed(scope.orm, text), alias
}

// tableAndAlias reads "users", "users u" or "users as u", and gives nothing for other text.
func tableAndAlias(text string) (table, alias string) {
	words := strings.Fields(strings.NewReplacer("`", "", `"`, "").Replace(text))
	if len(words) == 3 && strings.EqualFold(words[1], "as") || len(words) == 2 {
		words, alias = words[:1], words[len(words)-1]
	}
	if len(words) != 1 || pathSize(words[0]) < len(words[0]) {
		return "", ""
	}
	return words[0], alias
}

type tableKey struct {
	orm  *orm
	name string
}

// tableNamed makes the model for a table that a builder names. A plugin may turn camel case into snake case.
func (r *reader) tableNamed(o *orm, table string) *model {
	key := tableKey{o, table}
	if r.tables[key] == nil {
		m := &model{orm: o, name: table, table: name{candidates: cases(table, false)}, open: true, view: r.viewOf(r.file)}
		if m.settleTable(); r.definesCTE(table) {
			m.table = name{}
		}
		r.tables[key] = m
	}
	return r.tables[key]
}

// definesCTE tells whether the file gives a name to a common table expression: db.with("recent", …).
func (r *reader) definesCTE(name string) bool {
	if r.expressions == nil {
		r.expressions = map[string]bool{}
		for call := range r.file.Root().Below(fact.Call) {
			if !among(call.CallName(), `with withRecursive withMaterialized withNotMaterialized withRaw withExpression
				withRecursiveExpression With with_recursive`) {
				continue
			}
			if defined, _, _ := strings.Cut(call.Arg(0).Name(), "("); call.Arg(1).OK() {
				r.expressions[defined] = true
			}
			for pair := range call.Kids(fact.Arg) {
				r.expressions[pair.Kid(fact.Key).Name()] = true
			}
		}
	}
	return r.expressions[name]
}

// split is value.split that also knows the aliases of earlier statements: builders that change in place are given
// their joins one statement at a time, and are passed to helpers.
func (r *reader) split(scope *value, path string) (*model, string) {
	m, rest := scope.split(path)
	if alias, field, ok := strings.Cut(path, "."); ok && rest == path && scope.orm.paths && r.aliased[alias] != nil {
		return r.aliased[alias], field
	}
	return m, rest
}

// split takes the alias or table off the start of a path, and returns its model; else the main one.
func (v *value) split(path string) (*model, string) {
	for _, s := range v.sources {
		if rest, ok := strings.CutPrefix(path, s.alias+"."); ok && s.alias != "" {
			return s.model, rest
		}
	}
	for _, s := range v.sources {
		if s.model == nil || !v.orm.columns {
			continue
		}
		for _, table := range []string{s.model.alias, s.model.name, s.model.table.String(), lastWord(s.model.table.String())} {
			if rest, ok := strings.CutPrefix(path, table+"."); ok {
				return s.model, rest
			}
		}
	}
	return v.model(), path
}

// along follows a path of relations.
func (m *model) along(path string) *model {
	for name := range strings.SplitSeq(path, ".") {
		if m == nil || m.field(name) == nil {
			return nil
		}
		m = m.field(name).target.model
	}
	return m
}
