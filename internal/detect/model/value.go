package model

import (
	"slices"
)

// Shape says how a value stands to its model.
type Shape uint8

const (
	// Class is the model itself.
	Class Shape = iota + 1
	Query
	// Record is one object of the model, and Records a collection of them in memory.
	Record
	Records
	// Row is a plain map or object with a key for each column, and Rows a collection of them.
	Row
	Rows
	// Result is what a driver gives for a statement. Drivers differ too much to tell a cursor, rows and one row apart.
	Result
	// Pair is a tuple whose first item is a record.
	Pair
	// Column is a field of the model itself, as in User.email.
	Column
	// Form is an object that shows one record, and is given the names of its attributes.
	Form
)

// Basis says how a value's type is known, from the surest way to the least sure.
type Basis uint8

const (
	// Stated is a model that the expression itself names.
	Stated Basis = iota
	// Followed came through variables, fields or results.
	Followed
	// Passed is what some caller passes. Other callers may pass something else.
	Passed
	// Hosted is the self of a mixin, taken for a model that includes it.
	Hosted
	// Named rests on the name of a variable.
	Named
)

// Value is the type that an expression has to an ORM. nil is an expression that is nothing to any.
// A value is not changed once it has been given to the evaluator.
type Value struct {
	Library *Library
	Shape   Shape
	Basis   Basis
	// Sources holds the tables of a query or row, the main one first. It is empty until the query is given one.
	Sources []Source
	field   *Field
	// Yields is what a query's elements are, if not records: Row, or with Result nothing that has names.
	Yields Shape
	// Fresh is set on a query that no method has been called on. The first that is gives the table's site.
	Fresh bool
	// Opaque is set on a query that has been through code that we did not read, which may have joined more tables.
	Opaque bool
	// Writes is set once a method has made the query a statement that writes.
	Writes bool
}

type Source struct {
	alias string
	// pending is set on the place of a main table that the chain names after its joins.
	pending bool
	// Model is nil for a table that is not known.
	Model *Model
}

// ValueOf returns a value of a model, or nil for none.
func ValueOf(m *Model, s Shape) *Value {
	if m == nil {
		return nil
	}
	return &Value{Library: m.Library, Shape: s, Sources: []Source{{Model: m}}, Fresh: s == Class || s == Query}
}

// Model returns the model of the main table, or nil.
func (v *Value) Model() *Model {
	if v == nil || len(v.Sources) == 0 {
		return nil
	}
	return v.Sources[0].Model
}

// Is tells whether v has one of the shapes.
func (v *Value) Is(shapes ...Shape) bool { return v != nil && slices.Contains(shapes, v.Shape) }

// As returns a value of the same model in another shape. A table without a model has rows in place of records.
func (v *Value) As(s Shape) *Value {
	m := v.Model()
	if m == nil {
		return nil
	}
	isPlain := !m.Symbol.OK() || v.Yields == Row || v.Is(Row, Rows)
	switch {
	case v.Yields == Result && (s == Record || s == Records):
		return nil
	case isPlain && s == Record:
		return &Value{Library: v.Library, Shape: Row, Basis: v.Basis, Sources: v.Sources}
	case isPlain && s == Records:
		return &Value{Library: v.Library, Shape: Rows, Basis: v.Basis, Sources: v.Sources}
	case !m.Symbol.OK():
		return nil
	}
	return ValueOf(m, s).KnownBy(v.Basis)
}

// KnownBy returns v with a basis that is no surer than the given one.
func (v *Value) KnownBy(b Basis) *Value {
	if v == nil || v.Basis >= b {
		return v
	}
	c := *v
	c.Basis = b
	return &c
}

// unseen returns v after code that we did not read.
func (v *Value) unseen() *Value {
	if !v.Is(Query) || v.Fresh || v.Opaque {
		return v
	}
	c := *v
	c.Opaque = true
	return &c
}

// Continued returns a query on the tables of v, to which anything may have been done.
func (v *Value) Continued() *Value {
	return &Value{Library: v.Library, Shape: Query, Basis: v.Basis, Sources: v.Sources, Yields: v.Yields, Opaque: true}
}

// sameTable tells whether two values have the same main table, or both have none.
func sameTable(a, b *Value) bool {
	x, y := a.Model(), b.Model()
	return x == y || x != nil && y != nil && x.Table.OK() && x.Table.String() == y.Table.String()
}

// merge joins two types of one expression if they differ only in detail. The later one has seen more of a query.
func merge(a, b *Value) (*Value, bool) {
	if a.Shape != b.Shape || a.field != b.field || a.Library != b.Library || a.Model() != b.Model() {
		return nil, false
	}
	if a == b {
		return a, true
	}
	c := *b
	if len(a.Sources) > len(b.Sources) {
		c.Sources = a.Sources
	}
	c.Basis, c.Fresh = min(a.Basis, b.Basis), a.Fresh || b.Fresh
	c.Opaque = a.Opaque || b.Opaque || len(a.Sources) != len(b.Sources)
	return &c, true
}

// surest returns the types that no other is surer than, where a variable's name is the only doubt that counts.
func surest(types []*Value) []*Value {
	isNamed := func(v *Value) bool { return v.Basis == Named }
	if len(types) < 2 || !slices.ContainsFunc(types, func(v *Value) bool { return !isNamed(v) }) {
		return types
	}
	return slices.DeleteFunc(slices.Clone(types), isNamed)
}

// Agreed returns the one type that stands for all of an expression's, or nil if they are of different tables.
func Agreed(types []*Value) *Value {
	var last *Value
	for _, v := range surest(types) {
		if last != nil && !sameTable(last, v) {
			return nil
		}
		last = v
	}
	return last
}

// Only returns the set that holds one type, or none.
func Only(v *Value) []*Value {
	if v == nil {
		return nil
	}
	return []*Value{v}
}

// Awaited returns the record that a query stands for, where awaiting a query runs it.
func (v *Value) Awaited() *Value {
	if v.Is(Query) && v.Library.Awaits && !v.Fresh {
		return v.As(Record)
	}
	return v
}
