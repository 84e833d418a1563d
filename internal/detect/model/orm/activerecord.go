package orm

import (
	"cmp"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/model"
	"github.com/shadowscan/shadowscan/internal/detect/model/code"
	"github.com/shadowscan/shadowscan/internal/detect/model/naming"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/text/casing"
	"github.com/shadowscan/shadowscan/internal/text/inflect"
	"github.com/shadowscan/shadowscan/internal/text/lex"
	"github.com/shadowscan/shadowscan/report"
)

func activeRecord() *model.Library {
	return &model.Library{
		Language:     ruby,
		Rows:         []string{"ruby/activerecord-orm.yaml"},
		Mentions:     []string{"class "},
		Find:         findActiveRecord,
		Dynamic:      dynamicFinder,
		Special:      railsValue,
		Extra:        railsSites,
		KeyAlias:     "id",
		NestedSuffix: "_attributes",
		Columns:      true,
		Qualifies:    true,
		Lazy:         true,
	}
}

func dynamicFinder(method string) (known string, columns []string) {
	if names, ok := strings.CutPrefix(strings.TrimSuffix(method, "!"), "find_by_"); ok && names != "sql" {
		return "find_by", strings.Split(names, "_and_")
	}
	return "", nil
}

// macros yields the calls in the bodies of classes, and in the `included do` blocks of concerns.
func macros(classes []fact.Node) []fact.Node {
	var calls []fact.Node
	var add func(holder fact.Node)
	add = func(holder fact.Node) {
		for n := range holder.Kids(fact.Body) {
			if n.Kind() == fact.Return {
				n = n.Kid(fact.Value)
			}
			if n.Kind() == fact.Block {
				add(n)
			} else if lex.Among(n.CallName(), "included with_options") {
				add(n.Callback())
			} else if n.Kind() == fact.Call || n.Kind() == fact.Assign {
				calls = append(calls, n)
			}
		}
	}
	for _, class := range classes {
		add(class)
	}
	return calls
}

// classSetting returns the value of `self.name = value` in a class's body.
func classSetting(class fact.Node, name string) fact.Node {
	for _, n := range macros([]fact.Node{class}) {
		if n.Kid(fact.Target).Name() == name {
			return n.Kid(fact.Value)
		}
	}
	if method := code.Own(class, name); method.Has(fact.Static) {
		return code.ReturnedBy(method)
	}
	return fact.Node{}
}

func isActiveRecord(f *model.Finder, class fact.Node) bool {
	isAbstract := code.IsTrue(classSetting(class, "abstract_class"))
	if !class.Kid(fact.Base).OK() || class.Name() == "ApplicationRecord" || isAbstract ||
		slices.ContainsFunc(macros([]fact.Node{class}),
			func(n fact.Node) bool { return n.CallName() == "primary_abstract_class" }) {
		return false
	}
	// The spelling decides, since a patch that reopens ActiveRecord makes it look like the repository's own.
	ancestors, _ := f.Ancestors(class)
	return slices.ContainsFunc(ancestors, func(n fact.Node) bool {
		return lex.Among(strings.TrimPrefix(n.Kid(fact.Base).Name(), "."), "ActiveRecord.Base ApplicationRecord")
	})
}

func findActiveRecord(f *model.Finder) {
	for class := range f.File.Root().Below(fact.Class) {
		if !isActiveRecord(f, class) {
			continue
		}
		parent, mixins := f.Lineage(class, func(n fact.Node) bool { return isActiveRecord(f, n) })
		given := classSetting(class, "table_name")
		m := f.Define(class, f.GivenTable(given, activeRecordTable(f, class)))
		m.Parent, m.Shared, m.Open = model.Ref{Symbol: parent}, parent.OK() && !given.OK(), true
		for _, call := range macros(mixins) {
			activeRecordMacro(f, m, call)
		}
	}
}

// activeRecordTable is the plural of the class, after its module's table_name_prefix or the singular of its outer
// model.
func activeRecordTable(f *model.Finder, class fact.Node) model.Name {
	word := casing.Snake(class.Name())
	table := model.Guessed(class.At(), naming.Plurals(word)...)
	outer := class.Parent()
	if outer.Kind() != fact.Class {
		return table
	}
	prefix := casing.Snake(outer.Name()) + "_"
	isPrefixed := false
	parts, _ := f.Ancestors(outer)
	for _, part := range parts {
		given := f.Text(classSetting(part, "table_name_prefix"))
		prefix, isPrefixed = cmp.Or(given, prefix), isPrefixed || given != "" || isActiveRecord(f, part)
	}
	if isPrefixed {
		table.Candidates = slices.Insert(table.Candidates, 0, prefix+inflect.Plural(word))
	} else {
		table.Candidates = append(table.Candidates, prefix+inflect.Plural(word))
	}
	return table
}

func activeRecordMacro(f *model.Finder, m *model.Model, call fact.Node) {
	subject := f.Text(call.Arg(0))
	switch macro := call.CallName(); {
	case call.Kind() != fact.Call, lex.StartsWith(macro, "validate", "before_", "after_"):
	case macro == "scope":
		m.Has(subject, model.ScopeMethod)
	case macro == "alias_attribute":
		original := f.Text(call.Arg(1))
		if i := slices.IndexFunc(m.Fields, func(each *model.Field) bool { return each.Name == original }); i >= 0 {
			m.AddRelation(subject, call, m.Fields[i].Target, m.Fields[i].Many)
		} else {
			m.AddImplied(subject, original)
		}
	case lex.Among(macro, "belongs_to has_one has_many has_and_belongs_to_many"):
		association(f, m, call, subject)
	case macro == "delegated_type":
		delegatedType(f, m, call, subject)
	case macro == "delegate" && call.Entry("prefix").OK():
		for method := range call.Args() {
			m.Has(cmp.Or(f.Text(call.Entry("prefix")), f.Text(call.Entry("to")))+"_"+f.Text(method), model.Virtual)
		}
	case macro == "enum":
		for value := range call.Below(fact.Literal) {
			if value != call.Arg(0) && value.Parent().Parent() != call {
				m.Has(value.Name(), model.ScopeMethod)
			}
		}
	case !lex.Among(macro, "serialize encrypts normalizes attr_readonly attr_accessible monetize"):
		// Any other macro may define attributes of the names that it is given: attr_accessor, store, delegate.
		for name := range call.Below(fact.Literal) {
			if name.Has(fact.Symbol) && m.Members[name.Name()] == 0 {
				m.Has(name.Name(), model.Virtual)
			}
		}
	}
}

func association(f *model.Finder, m *model.Model, call fact.Node, name string) {
	macro := call.CallName()
	many := strings.HasSuffix(macro, "many")
	class := cmp.Or(f.Text(call.Entry("source")), name)
	if many {
		class = inflect.Singular(class)
	}
	given := f.Text(cmp.Or(call.Entry("class_name"), call.Entry("source_type")))
	target := model.Ref{Name: cmp.Or(naming.LastWord(given), naming.Camel(class))}
	relation := m.AddRelation(name, call, target, many)
	relation.Joined = call.Entry("through").OK() || call.Callback().OK() || macro == "has_and_belongs_to_many"
	key, at := call.Entry("foreign_key"), call.Arg(0).At()
	if role := f.Text(call.Entry("as")); role != "" {
		f.Amend(target, func(other *model.Model) { addTarget(other, role, model.Ref{Model: m}) })
	}
	switch {
	case macro == "belongs_to":
		relation.Column = f.Given(key, model.Guessed(at, name+"_id"))
		if call.Entry("polymorphic").OK() {
			relation.Target = model.Ref{}
			m.Add(&model.Field{Name: name + "_type", Node: call, Column: model.Guessed(at, name+"_type")})
		}
		// A concern's association need not fit each model that includes it.
		relation.Column.Guessed = relation.Column.Guessed || !m.Symbol.Contains(call)
	case macro == "has_and_belongs_to_many":
		a, b := m.Table.String(), inflect.Plural(casing.Snake(target.Name))
		conventional := model.Guessed(at, min(a, b)+"_"+max(a, b))
		relation.Through = m.AddJoin(call, f.Given(call.Entry("join_table"), conventional))
	case f.Text(key) != "" && !call.Entry("through").OK():
		column := model.Guessed(key.At(), f.Text(key))
		f.Amend(target, func(other *model.Model) { other.Add(&model.Field{Node: call, Column: column}) })
	}
}

// delegatedType adds a polymorphic belongs_to with its types, each of which also gets a reader of its own.
func delegatedType(f *model.Finder, m *model.Model, call fact.Node, role string) {
	at := call.Arg(0).At()
	relation := m.Add(&model.Field{Name: role, Node: call, Column: model.Guessed(at, role+"_id")})
	m.Add(&model.Field{Name: role + "_type", Node: call, Column: model.Guessed(at, role+"_type")})
	for _, class := range f.Strings(f.Eval(call.Entry("types"))) {
		target := model.Ref{Name: naming.LastWord(class)}
		relation.Targets = append(relation.Targets, target)
		m.AddRelation(casing.Snake(strings.ReplaceAll(class, "::", "")), call, target, false)
	}
}

func addTarget(m *model.Model, relation string, target model.Ref) {
	for _, f := range m.Fields {
		isKnown := slices.ContainsFunc(f.Targets, func(each model.Ref) bool { return each.Name == target.Model.Name })
		if f.Name == relation && !isKnown {
			f.Targets = append(f.Targets, target)
		}
	}
}

// rubySelf infers what a call without a receiver is made on.
func rubySelf(r *model.Reader, call fact.Node) []*model.Value {
	holder := call.Enclosing(fact.Class)
	if holder.Name() == "ClassMethods" {
		holder = holder.Parent()
	}
	var selves []*model.Value
	for _, self := range r.SelvesOf(holder) {
		selves = append(selves, model.Only(selfAt(call, self))...)
	}
	return selves
}

// selfAt returns what self is at a call in the class of a record: that record, its class, or a relation's query.
func selfAt(call fact.Node, self *model.Value) *model.Value {
	var block fact.Node
	for function := call.Enclosing(fact.Func); function.OK(); function = function.Enclosing(fact.Func) {
		if function.Name() != "" && !isRubyClassMethod(function) {
			return self
		}
		if !lex.Among(function.Parent().CallName(), "included class_methods with_options") {
			block = function
		}
	}
	macro := block.Parent()
	switch {
	case !block.OK() || isRubyClassMethod(block):
		return self.As(model.Class)
	case lex.Among(macro.CallName(), "lambda proc"):
		macro = macro.Parent()
	}
	if macro.Kind() == fact.Pair && lex.Among(macro.Kid(fact.Key).Name(), "if unless") {
		return self // validates :a, if: -> { b? }
	}
	if lex.Among(macro.CallName(), "scope default_scope dataset_module") {
		return self.As(model.Class)
	}
	if relation := self.Model().Field(macro.Arg(0).Name()); relation != nil && relation.Node == macro {
		return model.ValueOf(relation.Target.Model, model.Query).KnownBy(self.Basis)
	}
	name := macro.CallName()
	if lex.StartsWith(name, "before_", "after_") || lex.Among(name, "validate generates_token_for") {
		return self
	}
	return nil
}

func runsInRubyBody(call fact.Node) bool {
	return lex.Among(call.Enclosing(fact.Func).Parent().CallName(), "included with_options")
}

// isRubyClassMethod also knows the two ways in which a concern defines one.
func isRubyClassMethod(function fact.Node) bool {
	holder := function.Parent()
	return function.Has(fact.Static) || holder.Name() == "ClassMethods" || holder.Parent().CallName() == "class_methods"
}

// rubyAttribute returns the attribute that a generated method is about: email for email? and email_changed?.
func rubyAttribute(method string) string {
	for _, prefix := range []string{"saved_change_to_", "will_save_change_to_"} {
		method = strings.TrimPrefix(method, prefix)
	}
	for _, suffix := range []string{"_previously_changed?", "_changed?", "_previously_was", "_was", "_before_last_save",
		"_in_database",
		"_before_type_cast", "_will_change!", "_previous_change", "_change_to_be_saved", "?"} {
		if name, ok := strings.CutSuffix(method, suffix); ok {
			return name
		}
	}
	return method
}

// splicedTables reads the columns in "#{Issue.table_name}.due_on".
func splicedTables(r *model.Reader) {
	for text := range r.File.Root().Below(fact.Text) {
		var before fact.Node
		for item := range text.Kids(fact.Item) {
			rest, ok := strings.CutPrefix(item.Name(), ".")
			isColumn := ok && item.Kind() == fact.Literal && naming.PathSize(rest) > 0
			if isColumn && lex.Among(before.CallName(), "table_name quoted_table_name") {
				splicedColumn(r, model.Agreed(r.Receivers(before)), rest[:naming.PathSize(rest)], item.At().Plus(1))
			}
			before = item
		}
	}
}

func splicedColumn(r *model.Reader, table *model.Value, name string, at fact.Place) {
	if m := table.Model(); m != nil {
		defer r.Weigh(table, len(r.Found.Sites))
		f := m.ColumnNamed(name)
		f.Column.Guessed = true
		r.UseField(f, at, report.Read, false)
	}
}
