package model

import (
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/budget"
	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/detect"
	"github.com/shadowscan/shadowscan/internal/detect/schema"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/sql"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/report"
)

// arguments reads the names that a call passes.
func (r *reader) arguments(call fact.Node, method *catalog.Model, st statement) {
	position := 0
	for arg := range call.Kids(fact.Arg) {
		switch {
		case arg.Kind() == fact.Pair:
			// After SQL, as in where("a = :a", a: 1), the keys name its parameters.
			if method.Keys != "" && (position == 0 || operandAt(method, 0) != catalog.Condition) {
				r.entry(st, r.Eval(arg.Kid(fact.Key)), r.Eval(arg.Kid(fact.Value)), method.Keys)
			}
			continue
		case arg.Kind() == fact.Func, position == 1 && operandAt(method, 0) == catalog.From && method.Write && arg.Kind() == fact.Literal:
			continue
		case position == 0 && st.scope.orm.definesMethod != nil && st.scope.orm.definesMethod(call):
		case arg.Kind() == fact.Spread && r.Eval(arg).Kind == resolve.Map:
			r.operand(st, r.Eval(arg), method.Keys)
		default:
			switch operand := operandAt(method, position); operand {
			case catalog.Skip, catalog.Target, catalog.From, catalog.Join, catalog.Alias:
			case catalog.Listed:
				if st.writes {
					r.operand(st, r.Eval(arg), catalog.Set)
				} else if !r.fragment(st, arg, catalog.Selection) {
					r.operand(st, r.Eval(arg), catalog.Field)
				}
			default:
				if !r.fragment(st, arg, operand) {
					r.operand(st, r.Eval(arg), operand)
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

// operand reads a name, or a list or map of names.
func (r *reader) operand(st statement, v *resolve.Value, operand catalog.Operand) {
	if operand == "" || operand == catalog.Skip {
		return
	}
	if !r.Allows(nestingLimit, r.nesting+1, v.Node.At()) || !r.Allows(operandsLimit, r.operands, r.file.Root().At()) {
		return
	}
	r.nesting++
	r.operands++
	defer func() { r.nesting-- }()
	// Of several names, each may be meant for another model.
	st.unsure = st.unsure || v.Kind == resolve.Choice
	for option := range v.Options() {
		switch text, isConstant := option.Constant(); {
		case isConstant && operand == catalog.Relation:
			r.relation(st.scope, text, option.Place())
		case r.nesting > 1 && option.IsText() && r.fragment(st, option.Node, operand):
		case isConstant && operand != catalog.Options:
			r.name(st, text, option.Place(), operand)
		case option.Kind == resolve.List:
			r.list(st, option, operand)
		case option.Kind == resolve.Map:
			r.object(st, option, operand)
		case operand == catalog.Relation && option.Use.OK():
			if included := r.infer(option.Use); included.is(class) {
				r.useTable(included.model(), option.Use.At(), report.Read, true)
			}
		case operand == catalog.SetAttribute || operand == catalog.Set:
			r.keysGiven(st, option, catalog.SetAttribute)
		}
	}
}

// keysGiven reads the names that a call lets into a map: params.require(:canoe).permit(:colour).merge(owner: me).
func (r *reader) keysGiven(st statement, v *resolve.Value, operand catalog.Operand) {
	for link := range v.Chain() {
		method := st.scope.orm.method(catalog.Keys, link.Node.CallName())
		if method == nil || link.Node.Kind() != fact.Call {
			continue
		}
		position := 0
		for arg := range link.Node.Kids(fact.Arg) {
			switch {
			case arg.Kind() != fact.Pair:
				if operandAt(method, position) != catalog.Skip {
					r.operand(st, r.In(link.Frame, arg), operand)
				}
				position++
			case method.Keys == catalog.Listed:
				r.operand(st, r.In(link.Frame, arg), operand)
			case method.Keys != "":
				r.operand(st, r.In(link.Frame, arg.Kid(fact.Key)), operand)
			}
		}
	}
}

func (r *reader) list(st statement, list *resolve.Value, operand catalog.Operand) {
	items := r.Elements(list)
	for i, item := range items {
		switch {
		case i > 0 && (item.Kind != resolve.Map || items[0].Kind != resolve.Map) && (operand == catalog.Condition || operand == catalog.Assignments):
			// The rest are values to bind.
		case item.Kind == resolve.List && operand != catalog.Relation:
			// ["name", "DESC"], ["name", "=", value].
			if inner := r.Elements(item); len(inner) > 0 {
				r.operand(st, inner[0], operand)
			}
		default:
			r.operand(st, item, operand)
		}
	}
}

func (r *reader) object(st statement, object *resolve.Value, operand catalog.Operand) {
	// {model: Task, where: …} is about another table.
	if included := object.Node.Entry(st.scope.orm.includeKey); operand == catalog.Relation && r.infer(included).is(class) {
		r.useTable(r.infer(included).model(), included.At(), report.Read, true)
		st, operand = statement{scope: r.infer(included)}, catalog.Options
	}
	for _, entry := range r.Entries(object) {
		r.entry(st, entry.Key, entry.Value, operand)
	}
}

func isNested(v *resolve.Value) bool { return v.Kind == resolve.Map || v.Kind == resolve.List }

// entry reads one key of a map, or one named argument.
func (r *reader) entry(st statement, key, v *resolve.Value, operand catalog.Operand) {
	o, m := st.scope.orm, st.scope.model()
	text, isConstant := key.Constant()
	var f *field
	if m != nil && operand != catalog.Options {
		f = m.attributeNamed(text)
	}
	option := o.method(catalog.Option, text)
	switch {
	case key.Kind == resolve.Number, operand == catalog.Selection && !isNested(v):
		// An item among PHP's pairs, or {alias: "column"}.
		r.operand(st, v, operand)
	case f == nil && option != nil && (operand == catalog.Options || operand == catalog.Field || !o.columns):
		r.operand(st, v, operandAt(option, 0))
	case operand == catalog.Options:
	case operand == catalog.Relation:
		if related := r.relation(st.scope, text, key.Place()); related != nil {
			r.operand(statement{scope: valueOf(related, query)}, v, operand)
		}
	case f != nil && f.target.model != nil && (v.Kind == resolve.Map || !f.column.ok()):
		r.useTable(f.target.model, key.Place(), report.Read, o.typed)
		if v.Kind == resolve.Map {
			r.operand(statement{scope: valueOf(f.target.model, query)}, v, operand)
		}
	case f == nil && (v.Kind == resolve.Map || isNested(v) && operand == catalog.Field) && o.qualifies && !isWritten(operand):
		// where(users: {id: 1}) names a table, or an alias of one, or a column that holds JSON.
		if other := r.tableNamed(o, text); other.isListed() {
			r.operand(statement{scope: valueOf(other, query)}, v, operand)
		}
	case f == nil && isNested(v) && (!o.columns && o.separator == "" || !isConstant):
		// An operator: AND, some, [Op.or].
		r.operators(st, v, operand)
	case isConstant:
		r.name(st, text, key.Place(), operand)
	}
}

// operators reads the maps under a key that is no field, and none of the plain values.
func (r *reader) operators(st statement, v *resolve.Value, operand catalog.Operand) {
	for _, item := range r.Elements(v) {
		if item.Kind == resolve.Map {
			r.operand(st, item, operand)
		}
	}
}

// relation gives the sites of the tables along a path of relations, and returns the last model.
func (r *reader) relation(scope *value, path string, at fact.Place) *model {
	m := scope.model()
	path, _, _ = strings.Cut(path, ":") // "author:id,name" loads only some columns.
	path, _, _ = strings.Cut(path, " ")
	for step := range strings.SplitSeq(path, scope.orm.pathSeparator()) {
		if m == nil || m.field(step) == nil {
			return nil
		}
		m = m.field(step).target.model
		r.useTable(m, at, report.Read, scope.orm.typed)
	}
	return m
}

// plainName takes a name out of "-name", "name desc", "name as n" or "options->size". Anything more is SQL.
func plainName(text string) (path string, offset int, ok bool) {
	rest := strings.TrimLeft(text, " -+$")
	path, offset = rest[:pathSize(rest)], len(text)-len(rest)
	if path == "" || '0' <= path[0] && path[0] <= '9' || among(strings.ToLower(path), "true false null all") {
		return "", 0, false
	}
	after := rest[len(path):]
	switch words := strings.Fields(strings.ToLower(after)); {
	case len(words) == 0, after == "$", after == "*", strings.HasPrefix(after, "->") && len(words) == 1 && !strings.Contains(after, "'"):
	case len(words) == 1 && (words[0] == "asc" || words[0] == "desc"), len(words) == 2 && words[0] == "as":
	default:
		return "", 0, false
	}
	return path, offset, true
}

// name gives the sites of one name that is passed to a query.
func (r *reader) name(st statement, text string, at fact.Place, operand catalog.Operand) {
	path, offset, ok := plainName(text)
	if !ok || at.File == nil || strings.HasSuffix(path, ".") {
		return
	}
	if offset > 0 && isSpelledAt(at, text) {
		at = at.Plus(offset)
	}
	o := st.scope.orm
	access := accessIf(isWritten(operand))
	if operand == catalog.Pivot {
		if sources := st.scope.sources; len(sources) > 1 {
			r.column(st, sources[1].model, path, at, operand, access)
		}
		return
	}
	m, rest := r.split(st.scope, path)
	if !o.columns {
		r.path(m, rest, at, access)
		return
	}
	if table, name, qualified := strings.Cut(rest, "."); qualified {
		// The table is one that we saw no join of, or the alias of a subquery.
		if m, rest = r.tableNamed(o, table), name; !m.isListed() || strings.Contains(name, ".") {
			return
		}
		st.whole = false
	} else if rest == path && access == report.Read && (!o.qualifies || !isCondition(operand)) {
		m = r.owner(st.scope, rest)
	} else {
		st.whole = st.whole || o.qualifies || rest != path
	}
	r.column(st, m, rest, at, operand, access)
}

func isCondition(operand catalog.Operand) bool {
	return operand == catalog.Filter || operand == catalog.Condition
}

func isWritten(operand catalog.Operand) bool {
	return operand == catalog.Set || operand == catalog.SetAttribute || operand == catalog.Assignments
}

// owner picks the table of a bare column: the first that has it, else the first that had it, else the only one.
func (r *reader) owner(scope *value, name string) *model {
	for _, wanted := range []schema.State{schema.Live, schema.Gone} {
		for _, s := range scope.sources {
			if s.model != nil && (s.model.field(name) != nil || s.model.columnNamed(name).state() == wanted) {
				return s.model
			}
		}
	}
	if len(scope.sources) > 1 && !scope.orm.qualifies {
		return r.tableNamed(scope.orm, "?")
	}
	return scope.model()
}

// columnNamed makes the field for a column that a string names.
func (m *model) columnNamed(text string) *field {
	f := &field{name: text, column: name{candidates: []string{text}}, owner: m}
	if m.orm.foldsCase {
		f.column.candidates = cases(text, false)
	}
	f.column.settle(sql.ColumnName, m.state)
	return f
}

func (f *field) state() schema.State { return f.owner.state(f.column.String()) }

// knownColumn returns the column of a name if the schema has it, or had it and nothing else goes by that name.
func (r *reader) knownColumn(m *model, name string) *field {
	f := m.columnNamed(name)
	if state := f.state(); state == schema.Live || state == schema.Gone && !r.isAlias(m, f.column.String()) {
		return f
	}
	return nil
}

// isAlias tells whether a name may be one that a query gives to what it computes. Names such as "title" are aliases
// somewhere in most applications, so only one in the same file outweighs a column that has just been dropped.
func (r *reader) isAlias(m *model, name string) bool {
	if !r.aliases()[name] {
		return false
	}
	return r.aliases()[aliasIn(r.file, name)] || !m.view.IsRecent(m.view.Column(m.table.String(), name))
}

// column gives the site of a name in a library whose strings name columns.
func (r *reader) column(st statement, m *model, name string, at fact.Place, operand catalog.Operand, access report.Access) {
	if m == nil {
		return
	}
	if f := m.attributeNamed(name); f != nil {
		r.useField(f, at, access, false)
		return
	}
	f := m.columnNamed(name)
	state := f.state()
	isAttribute := operand == catalog.Attribute || operand == catalog.SetAttribute
	mayBeAlias := (!isCondition(operand) || !st.whole) && access == report.Read
	switch {
	case state == schema.Live:
	case st.liveOnly, isAttribute && (state != schema.Gone && m.isListed() || r.defines(m, name)), mayBeAlias && r.isAlias(m, f.column.String()):
		return
	case m.member(name) == virtual && state != schema.Gone, mayBeAlias && isAggregate(name) && state != schema.Gone && m.open:
		return
	}
	f.column.guessed = isAttribute || st.unsure || !st.whole || m.table.guessed && !m.isListed()
	r.useField(f, at, access, false)
}

// isAggregate tells the names that withCount() and its kin make up, such as posts_count and orders_sum_total, and
// those of ActiveRecord's calculations, such as count_all and sum_size.
func isAggregate(name string) bool {
	words := strings.Split(name, "_")
	return len(words) > 1 && among(words[0], "count sum average minimum maximum") ||
		slices.ContainsFunc(words[1:], func(word string) bool { return among(word, "count exists sum avg min max") })
}

// path gives the sites along a path of fields: author__name__iexact, profile.name.
func (r *reader) path(m *model, path string, at fact.Place, access report.Access) {
	if m == nil {
		return
	}
	o := m.orm
	if f := m.field(path); f != nil {
		r.useField(f, at, access, o.typed && !isInString(at))
		return
	}
	for i, step := range strings.Split(path, o.pathSeparator()) {
		f := m.field(step)
		if f == nil {
			// The field may have left the model with its column.
			if gone := m.formerField(step); gone != nil && !r.isAlias(m, sql.ColumnName(step)) && !r.defines(m, step) {
				r.useField(gone, at, access, false)
			}
			return
		}
		if i > 0 {
			r.useTable(m, at, report.Read, false)
		}
		r.useField(f, at, access, false)
		if m = f.target.model; m == nil {
			return
		}
		if size := len(step) + len(o.pathSeparator()); isSpelledAt(at, step+o.pathSeparator()) {
			at = at.Plus(size)
		}
	}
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
	return n.Kind() == fact.Literal && offset >= 0 && offset <= len(n.Name()) && strings.HasPrefix(n.Name()[offset:], text)
}

// formerField returns the column that a field of this name had by convention, if a migration removed it.
func (m *model) formerField(name string) *field {
	candidates := []string{name, snake(name), name + "_id"}
	if slices.ContainsFunc(candidates, func(column string) bool { return m.state(sql.ColumnName(column)) == schema.Live }) {
		return nil
	}
	f := &field{name: name, column: guessed(fact.Place{}, candidates...), owner: m}
	if f.column.settle(sql.ColumnName, m.state); f.state() != schema.Gone {
		return nil
	}
	return f
}

// useTableName gives the sites of a table that a builder is given by name, through constants and wrappers.
func (r *reader) useTableName(o *orm, arg fact.Node, access report.Access) {
	names := func(frame *resolve.Frame) []*resolve.Value {
		v := r.In(frame, arg)
		if entries := r.Entries(v); len(entries) == 1 {
			v = entries[0].Value
		}
		return r.Elements(v)
	}
	for _, reading := range (detect.Follower{Names: names, Passed: detect.AnyParameter}).Follow(r.Evaluator, arg.Parent()) {
		table, _ := tableAndAlias(reading.String())
		switch {
		case table != "" && r.tableNamed(o, table).table.ok():
			sites := reading.Sites(resource.Table, r.tableNamed(o, table).table.String(), access)
			sites[0].Evidence = resource.ConventionIf(r.aliases()[sites[0].Name])
			r.found.Add(sites...)
		case len(reading.Holes()) > 0 && reading.Value.Kind != resolve.Func && reading.Value.Kind != resolve.Map:
			r.found.Lost(resource.Table, reading.Place(), reading.String())
		}
	}
}
