package model

import (
	"cmp"
	"slices"

	"github.com/shadowscan/shadowscan/internal/detect/schema"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/sql"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/report"
)

// RecordTypes tells another detector which values are records, and what they hold when they are sent as they are.
type RecordTypes struct{ reader *Reader }

// Records starts to infer records. Call it before the evaluator gives any value that will be asked about.
func (x *Index) Records(e *resolve.Evaluator, file *fact.File) RecordTypes {
	if x.active[file.Language.Family()] == nil {
		return RecordTypes{}
	}
	return RecordTypes{x.newReader(e, file, readElsewhere{}, nil)}
}

// readElsewhere skips the SQL in a query, which the pass over each file's uses has read.
type readElsewhere struct{}

func (readElsewhere) Fragment(*resolve.Evaluator, fact.Node, sql.Clause, []sql.Source, *resource.Found) {
}
func (readElsewhere) Claim(*resolve.Evaluator, fact.Node) {}

// Of returns the models that a value is a record of, or a list or query of records.
func (r RecordTypes) Of(v *resolve.Value) (models []*Model) {
	if r.reader == nil {
		return nil
	}
	for _, t := range surest(r.reader.inference.TypesOf(v)) {
		m := t.Model()
		if m != nil && t.Is(Record, Records, Query, Row, Rows) && t.Basis != Named && !slices.Contains(models, m) {
			models = append(models, m)
		}
	}
	return models
}

// Defined returns the model that a class stands for, or nil.
func (r RecordTypes) Defined(class fact.Node) *Model {
	if r.reader == nil {
		return nil
	}
	return r.reader.bySymbol[class]
}

// Attribute is a column or a relation of a record.
type Attribute struct {
	Name string
	// At is where the code defines it, or else where it defines the model.
	At fact.Place
	// Column is a use of its column, which has no name for a relation. Related is the model that it leads to.
	Column  resource.Site
	Related *Model
}

// Attributes returns what a record of the model holds. Those of a table without a model stand at the given place.
func (m *Model) Attributes(otherwise fact.Place) []Attribute {
	var columns []string
	if m.Open || !m.Symbol.OK() {
		columns = m.View.Columns(m.Table.String())
	}
	usual := len(m.Fields) + len(columns)
	attributes, taken := make([]Attribute, 0, usual), make(map[string]bool, usual)
	add := func(f *Field) {
		if taken[f.Name] {
			return
		}
		a := Attribute{Name: f.Name, At: otherwise, Related: f.Target.Model}
		if definition := cmp.Or(f.Node, m.Symbol); definition.OK() {
			a.At = definition.At()
		}
		if f.Column.OK() && a.Related == nil {
			a.Column = m.useOf(f, a.At)
		}
		taken[f.Name], attributes = true, append(attributes, a)
	}
	for each := range m.Line {
		for _, f := range each.Fields {
			add(f)
		}
	}
	for _, column := range columns {
		add(m.ColumnNamed(column))
	}
	return attributes
}

// ColumnAt returns a use of the column that an attribute stands for, if the schema has or had one.
func (m *Model) ColumnAt(attribute string, at fact.Place) (use resource.Site, isColumn bool) {
	f := m.ColumnNamed(attribute)
	return m.useOf(f, at), m.Member(attribute) == 0 && (f.State() == schema.Live || f.State() == schema.Gone)
}

func (m *Model) useOf(f *Field, at fact.Place) resource.Site {
	name := m.Table.String() + "." + f.Column.String()
	return resource.Site{Kind: resource.Column, Name: name, Access: report.Read, At: at, Modelled: true}
}
