package model

import (
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/budget"
	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/detect"
	"github.com/shadowscan/shadowscan/internal/detect/model/naming"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/text/lex"
	"github.com/shadowscan/shadowscan/report"
)

// ReadArguments reads the names that a call passes.
func (r *Reader) ReadArguments(call fact.Node, method *catalog.Model, st Statement) {
	position := 0
	for arg := range call.Kids(fact.Arg) {
		switch {
		case arg.Kind() == fact.Pair:
			// After SQL, as in where("a = :a", a: 1), the keys name its parameters.
			if method.Keys != "" && (position == 0 || operandAt(method, 0) != catalog.Condition) {
				r.entry(st, r.In(r.frame, arg.Kid(fact.Key)), r.In(r.frame, arg.Kid(fact.Value)), method.Keys)
			}
			continue
		case arg.Kind() == fact.Func,
			position == 1 && operandAt(method, 0) == catalog.From && method.Write && arg.Kind() == fact.Literal:
			continue
		case position == 0 && st.Scope.Library.DefinesMethod != nil && st.Scope.Library.DefinesMethod(call):
		case arg.Kind() == fact.Spread && r.In(r.frame, arg).Kind == resolve.Map:
			r.ReadNames(st, r.In(r.frame, arg), method.Keys)
		default:
			switch operand := operandAt(method, position); operand {
			case catalog.Skip, catalog.Target, catalog.From, catalog.Join, catalog.Alias:
			case catalog.Listed:
				if st.Writes {
					r.ReadNames(st, r.In(r.frame, arg), catalog.Set)
				} else if !r.ReadFragment(st, arg, catalog.Selection) {
					r.ReadNames(st, r.In(r.frame, arg), catalog.Field)
				}
			default:
				if !r.ReadFragment(st, arg, operand) {
					r.ReadNames(st, r.In(r.frame, arg), operand)
				}
			}
		}
		position++
	}
}

var (
	// Lists and maps may hold themselves, and lists that hold each other multiply.
	nestingLimit  = budget.Limit{Max: 12, What: "levels of lists and maps in the argument of a query"}
	operandsLimit = budget.Limit{Max: 1_000_000, What: "arguments of queries in one file"}
)

// ReadNames reads a name, or a list or map of names.
func (r *Reader) ReadNames(st Statement, v *resolve.Value, operand catalog.Operand) {
	if operand == "" || operand == catalog.Skip {
		return
	}
	if !r.Allows(nestingLimit, r.nesting+1, v.Node.At()) || !r.Allows(operandsLimit, r.operands, r.File.Root().At()) {
		return
	}
	r.nesting++
	r.operands++
	defer func() { r.nesting-- }()
	// Of several names, each may be meant for another model.
	st.Unsure = st.Unsure || v.Kind == resolve.Choice
	for option := range v.Options() {
		if !st.Scope.Library.Typed {
			r.noteParameters(option)
		}
		switch text, isConstant := option.Constant(); {
		case isConstant && operand == catalog.Relation:
			r.relation(st.Scope, text, option.Place())
		case r.nesting > 1 && option.IsText() && r.ReadFragment(st, option.Node, operand):
		case isConstant && operand != catalog.Options:
			r.ReadName(st, text, r.placeOfName(option), operand)
		case st.Scope.Library.Documents && operand != catalog.Options:
			r.document(st, option, operand)
		case option.Kind == resolve.List:
			r.list(st, option, operand)
		case option.Kind == resolve.Map:
			r.object(st, option, operand)
		case operand == catalog.Relation && option.Use.OK():
			if included := r.Infer(option.Use); included.Is(Class) {
				r.UseTable(included.Model(), option.Use.At(), report.Read, true)
			}
		case operand == catalog.SetAttribute || operand == catalog.Set:
			r.keysGiven(st, option, catalog.SetAttribute)
		}
	}
}

func (r *Reader) list(st Statement, list *resolve.Value, operand catalog.Operand) {
	items := r.Elements(list)
	for i, item := range items {
		switch {
		case i > 0 && (item.Kind != resolve.Map || items[0].Kind != resolve.Map) &&
			(operand == catalog.Condition || operand == catalog.Assignments):
			// The rest are values to bind.
		case item.Kind == resolve.List && operand != catalog.Relation:
			// ["name", "DESC"], ["name", "=", value].
			if inner := r.Elements(item); len(inner) > 0 {
				r.ReadNames(st, inner[0], operand)
			}
		default:
			r.ReadNames(st, item, operand)
		}
	}
}

func (r *Reader) object(st Statement, object *resolve.Value, operand catalog.Operand) {
	// {model: Task, where: …} is about another table.
	included := object.Node.Entry(st.Scope.Library.IncludeKey)
	if operand == catalog.Relation && r.Infer(included).Is(Class) {
		r.UseTable(r.Infer(included).Model(), included.At(), report.Read, true)
		st, operand = Statement{Scope: r.Infer(included)}, catalog.Options
	}
	for _, entry := range r.Entries(object) {
		r.entry(st, entry.Key, entry.Value, operand)
	}
}

func isNested(v *resolve.Value) bool { return v.Kind == resolve.Map || v.Kind == resolve.List }

// entry reads one key of a map, or one named argument.
func (r *Reader) entry(st Statement, key, v *resolve.Value, operand catalog.Operand) {
	o, m := st.Scope.Library, st.Scope.Model()
	text, isConstant := key.Constant()
	var f *Field
	if m != nil && operand != catalog.Options {
		f = m.attributeNamed(text)
	}
	option := o.Method(catalog.Option, text)
	switch {
	case isWritten(operand) && r.nested(st, text, v, catalog.SetAttribute):
	case key.Kind == resolve.Number, operand == catalog.Selection && !isNested(v):
		// An item among PHP's pairs, or {alias: "column"}.
		r.ReadNames(st, v, operand)
	case f == nil && option != nil && (operand == catalog.Options || operand == catalog.Field || !o.Columns):
		r.ReadNames(st, v, operandAt(option, 0))
	case operand == catalog.Options:
	case operand == catalog.Relation:
		if related := r.relation(st.Scope, text, key.Place()); related != nil {
			r.ReadNames(Statement{Scope: ValueOf(related, Query)}, v, operand)
		}
	case f != nil && f.Target.Model != nil && (v.Kind == resolve.Map || !f.Column.OK()):
		r.UseTable(f.Target.Model, key.Place(), report.Read, o.Typed)
		if v.Kind == resolve.Map {
			r.ReadNames(Statement{Scope: ValueOf(f.Target.Model, Query)}, v, operand)
		}
	case f == nil && (v.Kind == resolve.Map || isNested(v) && operand == catalog.Field) && o.Qualifies &&
		!isWritten(operand):
		// where(users: {id: 1}) names a table, or an alias of one, or a column that holds JSON.
		if other := r.TableNamed(o, text); other.IsListed() {
			r.ReadNames(Statement{Scope: ValueOf(other, Query)}, v, operand)
		}
	case f == nil && isNested(v) && (!o.Columns && o.Separator == "" || !isConstant):
		// An operator: AND, some, [Op.or].
		r.operators(st, v, operand)
	case isConstant:
		r.ReadName(st, text, key.Place(), operand)
	}
}

// operators reads the maps under a key that is no field, and none of the plain values.
func (r *Reader) operators(st Statement, v *resolve.Value, operand catalog.Operand) {
	for _, item := range r.Elements(v) {
		if item.Kind == resolve.Map {
			r.ReadNames(st, item, operand)
		}
	}
}

// relation gives the sites of the keys and tables along a path of relations, and returns the last model.
func (r *Reader) relation(scope *Value, path string, at fact.Place) *Model {
	m, o := scope.Model(), scope.Library
	path, columns, _ := strings.Cut(path, ":") // "author:id,name" loads only some columns.
	path, _, _ = strings.Cut(path, " ")
	for step := range strings.SplitSeq(path, o.pathSeparator()) {
		if m == nil || m.Field(step) == nil {
			return nil
		}
		f := m.Field(step)
		if f.Column.OK() && o.Lazy {
			r.UseField(f, at, report.Read, false)
		}
		m = f.Target.Model
		r.UseTable(m, at, report.Read, o.Typed)
	}
	if m != nil && columns != "" {
		for column := range strings.SplitSeq(columns, ",") {
			r.ReadName(Statement{Scope: ValueOf(m, Query), Unsure: true}, column, at, catalog.Field)
		}
	}
	return m
}

// plainName takes a name out of "-name", "name desc", "name as n" or "options->size". Anything more is SQL.
func plainName(text string) (path string, offset int, ok bool) {
	rest := strings.TrimLeft(text, " -+$")
	path, offset = rest[:naming.PathSize(rest)], len(text)-len(rest)
	if path == "" || '0' <= path[0] && path[0] <= '9' || lex.Among(strings.ToLower(path), "true false null all") {
		return "", 0, false
	}
	after := rest[len(path):]
	switch words := strings.Fields(strings.ToLower(after)); {
	case len(words) == 0, after == "$", after == "*",
		strings.HasPrefix(after, "->") && len(words) == 1 && !strings.Contains(after, "'"):
	case len(words) == 1 && lex.Among(words[0], "asc desc = != <> < <= > >="), len(words) == 2 && words[0] == "as":
	default:
		return "", 0, false
	}
	return path, offset, true
}

// ReadName gives the sites of one name that is passed to a query.
func (r *Reader) ReadName(st Statement, text string, at fact.Place, operand catalog.Operand) {
	if st.Scope.Library.Documents {
		r.documentPaths(st, text, at, operand)
		return
	}
	path, offset, ok := plainName(text)
	if !ok || at.File == nil || strings.HasSuffix(path, ".") || slices.Contains(st.Omitted, path) {
		return
	}
	if records := st.AnyOf; len(records) > 1 {
		r.EachType(records, func(record *Value) {
			st.Scope, st.AnyOf = record, nil
			r.ReadName(st, text, at, operand)
		})
		return
	}
	if offset > 0 && isSpelledAt(at, text) {
		at = at.Plus(offset)
	}
	o := st.Scope.Library
	access := AccessIf(isWritten(operand))
	if operand == catalog.Pivot {
		if sources := st.Scope.Sources; len(sources) > 1 {
			r.ReadColumn(st, sources[1].Model, path, at, operand, access)
		}
		return
	}
	m, rest := r.split(st.Scope, path)
	if !o.Columns {
		r.ReadPath(m, rest, at, access)
		return
	}
	if table, name, qualified := strings.Cut(rest, "."); qualified {
		// The table is one that we saw no join of, or the alias of a subquery.
		if m, rest = r.TableNamed(o, table), name; !m.IsListed() || strings.Contains(name, ".") {
			return
		}
		st.Whole = false
	} else if rest == path && access == report.Read && (!o.Qualifies || !isCondition(operand)) {
		m = r.owner(st.Scope, rest)
	} else {
		st.Whole = st.Whole || o.Qualifies || rest != path
	}
	r.ReadColumn(st, m, rest, at, operand, access)
}

func isCondition(operand catalog.Operand) bool {
	return operand == catalog.Filter || operand == catalog.Condition
}

func isWritten(operand catalog.Operand) bool {
	return operand == catalog.Set || operand == catalog.SetAttribute || operand == catalog.Assignments
}

// isInString tells a name in a string from a key, which the compiler may check against the model.
func isInString(at fact.Place) bool {
	n := at.Node()
	return n.Kind() == fact.Literal && !n.Has(fact.Symbol)
}

// isSpelledAt tells whether a text stands whole at a place, and was not put together.
func isSpelledAt(at fact.Place, text string) bool {
	n := at.Node()
	offset := at.Offset - n.At().Offset
	isInside := offset >= 0 && offset <= len(n.Name())
	return n.Kind() == fact.Literal && isInside && strings.HasPrefix(n.Name()[offset:], text)
}

// UseTableName gives the sites of a table that a builder is given by name, through constants and wrappers.
func (r *Reader) UseTableName(o *Library, arg fact.Node, access report.Access) {
	names := func(frame *resolve.Frame) []*resolve.Value {
		v := r.In(frame, arg)
		if entries := r.Entries(v); len(entries) == 1 {
			v = entries[0].Value
		}
		return r.Elements(v)
	}
	follower := detect.Follower{Names: names, Passed: detect.AnyParameter}
	for _, reading := range follower.Follow(r.Evaluator, arg.Parent()) {
		table, _ := tableAndAlias(reading.String())
		switch {
		case table != "" && r.TableNamed(o, table).Table.OK():
			sites := reading.Sites(resource.Table, r.TableNamed(o, table).Table.String(), access)
			sites[0].Evidence = resource.ConventionIf(r.Aliases()[sites[0].Name])
			r.Found.Add(sites...)
		case len(reading.Holes()) > 0 && reading.Value.Kind != resolve.Func && reading.Value.Kind != resolve.Map:
			r.Found.Lost(resource.Table, reading.Place(), reading.String())
		}
	}
}

// placeOfName returns where a name is spelled. Of one that callers give in pieces, the last piece is the column.
func (r *Reader) placeOfName(v *resolve.Value) fact.Place {
	if leaves := v.Leaves(); r.frame != nil && len(leaves) > 1 {
		return leaves[len(leaves)-1].Place()
	}
	return v.Place()
}
