package model

import (
	"cmp"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/report"
)

func activeRecord() *orm {
	return &orm{
		language: ruby, rows: []string{"ruby/activerecord-orm.yaml"}, mentions: []string{"class "}, find: findActiveRecord,
		dynamic: dynamicFinder, special: railsValue, extra: railsSites, keyAlias: "id", columns: true, qualifies: true, lazy: true,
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
			} else if among(n.CallName(), "included with_options") {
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
	if method := own(class, name); method.Has(fact.Static) {
		return returnedBy(method)
	}
	return fact.Node{}
}

func (f *finder) isActiveRecord(class fact.Node) bool {
	if !class.Kid(fact.Base).OK() || class.Name() == "ApplicationRecord" || isTrue(classSetting(class, "abstract_class")) ||
		slices.ContainsFunc(macros([]fact.Node{class}), func(n fact.Node) bool { return n.CallName() == "primary_abstract_class" }) {
		return false
	}
	// The spelling decides, since a patch that reopens ActiveRecord makes it look like the repository's own.
	ancestors, _ := f.Ancestors(class)
	return slices.ContainsFunc(ancestors, func(n fact.Node) bool {
		return among(strings.TrimPrefix(n.Kid(fact.Base).Name(), "."), "ActiveRecord.Base ApplicationRecord")
	})
}

func findActiveRecord(f *finder) {
	for class := range f.file.Root().Below(fact.Class) {
		if !f.isActiveRecord(class) {
			continue
		}
		parent, mixins := f.lineage(class, f.isActiveRecord)
		given := classSetting(class, "table_name")
		m := f.define(class, f.givenTable(given, f.activeRecordTable(class)))
		m.parent, m.shared, m.open = ref{symbol: parent}, parent.OK() && !given.OK(), true
		for _, call := range macros(mixins) {
			f.activeRecordMacro(m, call)
		}
	}
}

// activeRecordTable is the plural of the class, after its module's table_name_prefix or the singular of its outer model.
func (f *finder) activeRecordTable(class fact.Node) name {
	word := snake(class.Name())
	table := guessed(class.At(), plurals(word)...)
	outer := class.Parent()
	if outer.Kind() != fact.Class {
		return table
	}
	prefix := snake(outer.Name()) + "_"
	isPrefixed := false
	parts, _ := f.Ancestors(outer)
	for _, part := range parts {
		given := f.text(classSetting(part, "table_name_prefix"))
		prefix, isPrefixed = cmp.Or(given, prefix), isPrefixed || given != "" || f.isActiveRecord(part)
	}
	if isPrefixed {
		table.candidates = slices.Insert(table.candidates, 0, prefix+plural(word))
	} else {
		table.candidates = append(table.candidates, prefix+plural(word))
	}
	return table
}

func (f *finder) activeRecordMacro(m *model, call fact.Node) {
	subject := f.text(call.Arg(0))
	switch macro := call.CallName(); {
	case call.Kind() != fact.Call, strings.HasPrefix(macro, "validate"), strings.HasPrefix(macro, "before_"), strings.HasPrefix(macro, "after_"):
	case macro == "scope":
		m.has(subject, scope)
	case macro == "alias_attribute":
		original := f.text(call.Arg(1))
		if i := slices.IndexFunc(m.fields, func(each *field) bool { return each.name == original }); i >= 0 {
			m.addRelation(subject, call, m.fields[i].target, m.fields[i].many)
		} else {
			m.addImplied(subject, original)
		}
	case among(macro, "belongs_to has_one has_many has_and_belongs_to_many"):
		f.association(m, call, subject)
	case macro == "delegate" && call.Entry("prefix").OK():
		for method := range call.Args() {
			m.has(cmp.Or(f.text(call.Entry("prefix")), f.text(call.Entry("to")))+"_"+f.text(method), virtual)
		}
	case macro == "enum":
		for value := range call.Below(fact.Literal) {
			if value != call.Arg(0) && value.Parent().Parent() != call {
				m.has(value.Name(), scope)
			}
		}
	case !among(macro, "serialize encrypts normalizes attr_readonly attr_accessible"):
		// Any other macro may define attributes of the names that it is given: attr_accessor, store, delegate.
		for name := range call.Below(fact.Literal) {
			if name.Has(fact.Symbol) && m.members[name.Name()] == 0 {
				m.has(name.Name(), virtual)
			}
		}
	}
}

func (f *finder) association(m *model, call fact.Node, name string) {
	macro := call.CallName()
	many := strings.HasSuffix(macro, "many")
	class := cmp.Or(f.text(call.Entry("source")), name)
	if many {
		class = singular(class)
	}
	target := ref{name: cmp.Or(lastWord(f.text(first(call.Entry("class_name"), call.Entry("source_type")))), camel(class))}
	relation := m.addRelation(name, call, target, many)
	relation.joined = call.Entry("through").OK() || call.Callback().OK() || macro == "has_and_belongs_to_many"
	key, at := call.Entry("foreign_key"), call.Arg(0).At()
	switch {
	case macro == "belongs_to":
		relation.column = f.given(key, guessed(at, name+"_id"))
		if call.Entry("polymorphic").OK() {
			relation.target = ref{}
			m.add(&field{name: name + "_type", node: call, column: guessed(at, name+"_type")})
		}
		// A concern's association need not fit each model that includes it.
		relation.column.guessed = relation.column.guessed || !m.symbol.Contains(call)
	case macro == "has_and_belongs_to_many":
		a, b := m.table.String(), plural(snake(target.name))
		relation.through = m.addJoin(call, f.given(call.Entry("join_table"), guessed(at, min(a, b)+"_"+max(a, b))))
	case f.text(key) != "" && !call.Entry("through").OK():
		column := guessed(key.At(), f.text(key))
		f.amend(target, func(other *model) { other.add(&field{node: call, column: column}) })
	}
}

// rubySelf infers what a call without a receiver is made on.
func rubySelf(r *reader, call fact.Node) []*value {
	holder := call.Enclosing(fact.Class)
	if holder.Name() == "ClassMethods" {
		holder = holder.Parent()
	}
	var selves []*value
	for _, self := range r.selvesOf(holder) {
		selves = append(selves, only(selfAt(call, self))...)
	}
	return selves
}

// selfAt returns what self is at a call in the class of a record: that record, its class, or a relation's query.
func selfAt(call fact.Node, self *value) *value {
	var block fact.Node
	for function := call.Enclosing(fact.Func); function.OK(); function = function.Enclosing(fact.Func) {
		if function.Name() != "" && !isRubyClassMethod(function) {
			return self
		}
		if !among(function.Parent().CallName(), "included class_methods with_options") {
			block = function
		}
	}
	macro := block.Parent()
	switch {
	case !block.OK() || isRubyClassMethod(block):
		return self.as(class)
	case among(macro.CallName(), "lambda proc"):
		macro = macro.Parent()
	}
	if macro.Kind() == fact.Pair && among(macro.Kid(fact.Key).Name(), "if unless") {
		return self // validates :a, if: -> { b? }
	}
	if among(macro.CallName(), "scope default_scope dataset_module") {
		return self.as(class)
	}
	if relation := self.model().field(macro.Arg(0).Name()); relation != nil && relation.node == macro {
		return valueOf(relation.target.model, query).knownBy(self.basis)
	}
	if name := macro.CallName(); strings.HasPrefix(name, "before_") || strings.HasPrefix(name, "after_") || name == "validate" {
		return self
	}
	return nil
}

func runsInRubyBody(call fact.Node) bool {
	return among(call.Enclosing(fact.Func).Parent().CallName(), "included with_options")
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
	for _, suffix := range []string{"_previously_changed?", "_changed?", "_previously_was", "_was", "_before_last_save", "_in_database",
		"_before_type_cast", "_will_change!", "?"} {
		if name, ok := strings.CutSuffix(method, suffix); ok {
			return name
		}
	}
	return method
}

// splicedTables reads the columns in "#{Issue.table_name}.due_on".
func splicedTables(r *reader) {
	for text := range r.file.Root().Below(fact.Text) {
		var before fact.Node
		for item := range text.Kids(fact.Item) {
			rest, ok := strings.CutPrefix(item.Name(), ".")
			isColumn := ok && item.Kind() == fact.Literal && pathSize(rest) > 0
			if isColumn && among(before.CallName(), "table_name quoted_table_name") {
				splicedColumn(r, agreed(r.receivers(before)), rest[:pathSize(rest)], item.At().Plus(1))
			}
			before = item
		}
	}
}

func splicedColumn(r *reader, table *value, name string, at fact.Place) {
	if m := table.model(); m != nil {
		defer r.weigh(table, len(r.found.Sites))
		f := m.columnNamed(name)
		f.column.guessed = true
		r.useField(f, at, report.Read, false)
	}
}
