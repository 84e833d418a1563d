package model

import (
	"cmp"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/detect/model/naming"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// addSources works out the scope of a call: its receiver's tables, and those that its arguments name.
func (r *Reader) addSources(s *Step, call fact.Node) {
	s.Scope = s.on.Continued()
	s.Scope.Sources, s.Scope.Opaque = slices.Clone(s.on.Sources), s.on.Opaque || s.Method == OwnScope
	s.Scope.Writes = s.Method.Write || s.on.Writes && call.Receiver().Kind() == fact.Call
	if typeArg := call.Kid(fact.TypeArg); operandAt(s.Method, 0) == catalog.Target && typeArg.OK() {
		r.addSource(s, typeArg, catalog.Target)
	}
	position := 0
	for arg := range call.Args() {
		operand := operandAt(s.Method, position)
		if operand == catalog.Filter && len(s.Scope.Sources) == 0 && r.Infer(arg).Is(Class) {
			operand = catalog.Target // createQueryBuilder().update(User)
		}
		if position == 1 && operandAt(s.Method, 0) == catalog.From && s.Method.Write && arg.Kind() == fact.Literal {
			operand = catalog.Alias // update("users", "u")
		}
		switch operand {
		case catalog.Target, catalog.From, catalog.Join:
			r.addSource(s, arg, operand)
		case catalog.Set:
			if len(s.Scope.Sources) == 0 && r.Infer(arg).Is(Record) {
				r.addSource(s, arg, catalog.Target) // db.Where(…).Updates(&user)
			}
		case catalog.Alias:
			if alias, ok := r.Eval(arg).Constant(); ok && len(s.Scope.Sources) > 0 {
				s.Scope.Sources[len(s.Scope.Sources)-1].alias = alias
				r.aliased[alias] = s.Scope.Sources[len(s.Scope.Sources)-1].Model
			}
		}
		position++
	}
}

func (r *Reader) addSource(s *Step, arg fact.Node, operand catalog.Operand) {
	if operand == catalog.Target && len(s.Scope.Sources) > 0 && !s.Scope.Sources[0].pending || arg.Kind() == fact.Func {
		return
	}
	added := addition{arg: arg, isMain: operand != catalog.Join || len(s.Scope.Sources) == 0}
	var alias string
	if v := r.subject(arg); v.Is(Class, Query, Record, Records, Column) {
		if added.isMain {
			s.Scope.Basis = max(s.Scope.Basis, v.Basis)
		}
		if added.model = v.Model(); v.Is(Column) && v.field.Target.Model != nil {
			added.model = v.field.Target.Model
		}
	} else if operand != catalog.Target {
		added.model, alias = r.sourceNamed(s.Scope, r.In(r.frame, arg), operand)
		added.named = true
	}
	switch sources := s.Scope.Sources; {
	case added.model == nil && operand == catalog.Target:
		return
	case operand == catalog.Join && len(sources) == 0 && s.Scope.Library.Columns:
		// The main table comes later in the chain.
		s.Scope.Sources, added.isMain = []Source{{pending: true}, {alias: alias, Model: added.model}}, false
	case added.isMain && len(sources) > 0:
		sources[0] = Source{alias: alias, Model: added.model}
	default:
		s.Scope.Sources = append(sources, Source{alias: alias, Model: added.model})
	}
	if added.model == nil && operand == catalog.Join && s.Scope.Library.Columns {
		s.Scope.Sources = append(s.Scope.Sources, r.joinedBySQL(s.Scope.Library, arg)...)
	}
	s.Scope.Opaque = s.Scope.Opaque || added.model == nil
	s.added = append(s.added, added)
}

// sourceNamed finds the table that a string names: "users", "users as u", {u: "users"}, or the relation "user.photos".
func (r *Reader) sourceNamed(scope *Value, v *resolve.Value, operand catalog.Operand) (m *Model, alias string) {
	if entries := r.Entries(v); len(entries) == 1 && !scope.Library.Qualifies {
		v, alias = entries[0].Value, entries[0].Key.Text
	}
	text, _ := v.Constant()
	text, spelledAlias := tableAndAlias(text)
	if alias = cmp.Or(spelledAlias, alias); text == "" {
		return nil, ""
	}
	if operand == catalog.Join {
		from, path := r.split(scope, text)
		if related := from.along(path); related != nil || scope.Library.joinsRelation(text) {
			if related != nil && from.Field(path) != nil && from.Field(path).Joined {
				scope.Sources, scope.Opaque = append(scope.Sources, from.Field(path).Junction()...), true
			}
			if scope.Library.JoinsFields {
				alias = cmp.Or(alias, path) // Joins("Company") calls the table "Company".
			}
			return related, alias
		}
	}
	entity := r.ModelNamed(scope.Library, text, r.File)
	if !scope.Library.Columns && (entity != nil || !scope.Library.TakesColumns) {
		return entity, alias
	}
	return r.TableNamed(scope.Library, text), alias
}

// tableAndAlias reads "users", "users u" or "users as u", and gives nothing for other text.
func tableAndAlias(text string) (table, alias string) {
	words := strings.Fields(lex.Without(text, "`\""))
	if len(words) == 3 && strings.EqualFold(words[1], "as") || len(words) == 2 {
		words, alias = words[:1], words[len(words)-1]
	}
	if len(words) != 1 || naming.PathSize(words[0]) < len(words[0]) {
		return "", ""
	}
	return words[0], alias
}

type tableKey struct {
	orm  *Library
	name string
}

// TableNamed makes the model for a table that a builder names. A plugin may turn camel case into snake case.
func (r *Reader) TableNamed(o *Library, table string) *Model {
	key := tableKey{o, table}
	if r.tables[key] == nil {
		spellings := Name{Candidates: naming.Cases(table, false)}
		m := &Model{Library: o, Name: table, Table: spellings, Open: true, View: r.viewOf(r.File)}
		if o.Prefix != nil {
			m.AddPrefix(o.Prefix(r.Evaluator, r.File))
		}
		if m.settleTable(); r.definesCTE(table) {
			m.Table = Name{}
		}
		r.tables[key] = m
	}
	return r.tables[key]
}

// definesCTE tells whether the file gives a name to a common table expression: db.with("recent", …).
func (r *Reader) definesCTE(name string) bool {
	if r.expressions == nil {
		r.expressions = map[string]bool{}
		for call := range r.File.Root().Below(fact.Call) {
			if !lex.Among(call.CallName(), `with withRecursive withMaterialized withNotMaterialized withRaw
				withExpression withRecursiveExpression With with_recursive`) {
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
func (r *Reader) split(scope *Value, path string) (*Model, string) {
	m, rest := scope.split(path)
	alias, field, ok := strings.Cut(path, ".")
	if ok && rest == path && scope.Library.Paths && r.aliased[alias] != nil {
		return r.aliased[alias], field
	}
	return m, rest
}

// split takes the alias or table off the start of a path, and returns its model; else the main one.
func (v *Value) split(path string) (*Model, string) {
	for _, s := range v.Sources {
		if rest, ok := strings.CutPrefix(path, s.alias+"."); ok && s.alias != "" {
			return s.Model, rest
		}
	}
	for _, s := range v.Sources {
		if s.Model == nil || !v.Library.Columns {
			continue
		}
		full := s.Model.Table.String()
		for _, table := range []string{s.Model.Alias, s.Model.Name, full, naming.LastWord(full)} {
			if rest, ok := strings.CutPrefix(path, table+"."); ok {
				return s.Model, rest
			}
		}
	}
	return v.Model(), path
}

// along follows a path of relations.
func (m *Model) along(path string) *Model {
	for name := range strings.SplitSeq(path, ".") {
		if m == nil || m.Field(name) == nil {
			return nil
		}
		m = m.Field(name).Target.Model
	}
	return m
}
