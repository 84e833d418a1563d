package model

import (
	"slices"
)

// shape says how a value stands to its model.
type shape uint8

const (
	// class is the model itself.
	class shape = iota + 1
	query
	// record is one object of the model, and records a collection of them in memory.
	record
	records
	// row is a plain map or object with a key for each column, and rows a collection of them.
	row
	rows
	// result is what a driver gives for a statement. Drivers differ too much to tell a cursor, rows and one row apart.
	result
	// pair is a tuple whose first item is a record.
	pair
	// column is a field of the model itself, as in User.email.
	column
	// form is an object that shows one record, and is given the names of its attributes.
	form
)

// basis says how a value's type is known, from the surest way to the least sure.
type basis uint8

const (
	// stated is a model that the expression itself names.
	stated basis = iota
	// followed came through variables, fields or results.
	followed
	// passed is what some caller passes. Other callers may pass something else.
	passed
	// hosted is the self of a mixin, taken for a model that includes it.
	hosted
	// named rests on the name of a variable.
	named
)

// value is the type that an expression has to an ORM. nil is an expression that is nothing to any.
// A value is not changed once it has been given to the evaluator.
type value struct {
	orm   *orm
	shape shape
	basis basis
	// sources holds the tables of a query or row, the main one first. It is empty until the query is given one.
	sources []source
	field   *field
	// yields is what a query's elements are, if not records: rows, or with result nothing that has names.
	yields shape
	// fresh is set on a query that no method has been called on. The first that is gives the table's site.
	fresh bool
	// opaque is set on a query that has been through code that we did not read, which may have joined more tables.
	opaque bool
	// writes is set once a method has made the query a statement that writes.
	writes bool
}

type source struct {
	alias string
	// model is nil for a table that is not known.
	model *model
}

func valueOf(m *model, s shape) *value {
	if m == nil {
		return nil
	}
	return &value{orm: m.orm, shape: s, sources: []source{{model: m}}, fresh: s == class || s == query}
}

func (v *value) model() *model {
	if v == nil || len(v.sources) == 0 {
		return nil
	}
	return v.sources[0].model
}

func (v *value) is(shapes ...shape) bool { return v != nil && slices.Contains(shapes, v.shape) }

// as returns a value of the same model in another shape. A table without a model has rows in place of records.
func (v *value) as(s shape) *value {
	m := v.model()
	if m == nil {
		return nil
	}
	isPlain := !m.symbol.OK() || v.yields == row || v.is(row, rows)
	switch {
	case v.yields == result && (s == record || s == records):
		return nil
	case isPlain && s == record:
		return &value{orm: v.orm, shape: row, basis: v.basis, sources: v.sources}
	case isPlain && s == records:
		return &value{orm: v.orm, shape: rows, basis: v.basis, sources: v.sources}
	case !m.symbol.OK():
		return nil
	}
	return valueOf(m, s).knownBy(v.basis)
}

// knownBy returns v with a basis that is no surer than the given one.
func (v *value) knownBy(b basis) *value {
	if v == nil || v.basis >= b {
		return v
	}
	c := *v
	c.basis = b
	return &c
}

// unseen returns v after code that we did not read.
func (v *value) unseen() *value {
	if !v.is(query) || v.fresh || v.opaque {
		return v
	}
	c := *v
	c.opaque = true
	return &c
}

// continued returns a query on the tables of v, to which anything may have been done.
func (v *value) continued() *value {
	return &value{orm: v.orm, shape: query, basis: v.basis, sources: v.sources, yields: v.yields, opaque: true}
}

// sameTable tells whether two values have the same main table, or both have none.
func sameTable(a, b *value) bool {
	x, y := a.model(), b.model()
	return x == y || x != nil && y != nil && x.table.ok() && x.table.String() == y.table.String()
}

// merge joins two types of one expression if they differ only in detail. The later one has seen more of a query.
func merge(a, b *value) (*value, bool) {
	if a.shape != b.shape || a.field != b.field || a.orm != b.orm || a.model() != b.model() {
		return nil, false
	}
	if a == b {
		return a, true
	}
	c := *b
	if len(a.sources) > len(b.sources) {
		c.sources = a.sources
	}
	c.basis, c.fresh = min(a.basis, b.basis), a.fresh || b.fresh
	c.opaque = a.opaque || b.opaque || len(a.sources) != len(b.sources)
	return &c, true
}

// surest returns the types that no other is surer than, where a variable's name is the only doubt that counts.
func surest(types []*value) []*value {
	isNamed := func(v *value) bool { return v.basis == named }
	if len(types) < 2 || !slices.ContainsFunc(types, func(v *value) bool { return !isNamed(v) }) {
		return types
	}
	return slices.DeleteFunc(slices.Clone(types), isNamed)
}

// agreed returns the one type that stands for all of an expression's, or nil if they are of different tables.
func agreed(types []*value) *value {
	var last *value
	for _, v := range surest(types) {
		if last != nil && !sameTable(last, v) {
			return nil
		}
		last = v
	}
	return last
}

// only returns the set that holds one type, or none.
func only(v *value) []*value {
	if v == nil {
		return nil
	}
	return []*value{v}
}

// awaited returns the record that a query stands for, where awaiting a query runs it.
func (v *value) awaited() *value {
	if v.is(query) && v.orm.awaits && !v.fresh {
		return v.as(record)
	}
	return v
}
