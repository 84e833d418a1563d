package model

import (
	"cmp"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/detect/model/naming"
	"github.com/shadowscan/shadowscan/internal/detect/schema"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/sql"
	"github.com/shadowscan/shadowscan/internal/text/casing"
	"github.com/shadowscan/shadowscan/internal/text/lex"
	"github.com/shadowscan/shadowscan/report"
)

// owner picks the table of a bare column: the first that has it, else the first that had it, else the only one.
func (r *Reader) owner(scope *Value, name string) *Model {
	for _, wanted := range []schema.State{schema.Live, schema.Gone} {
		for _, s := range scope.Sources {
			if s.Model != nil && (s.Model.Field(name) != nil || s.Model.ColumnNamed(name).State() == wanted) {
				return s.Model
			}
		}
	}
	if len(scope.Sources) > 1 && !scope.Library.Qualifies {
		return r.TableNamed(scope.Library, "?")
	}
	return scope.Model()
}

// ColumnNamed makes the field for a column that a string names.
func (m *Model) ColumnNamed(text string) *Field {
	f := &Field{Name: text, Column: Name{Candidates: []string{text}}, owner: m}
	if m.Library.FoldsCase {
		f.Column.Candidates = naming.Cases(text, false)
	}
	f.Column.settle(sql.ColumnName, m.State)
	return f
}

// State says what the schema knows of the field's column.
func (f *Field) State() schema.State { return f.owner.State(f.Column.String()) }

// KnownColumn returns the column of a name if the schema has it, or had it and nothing else goes by that name.
func (r *Reader) KnownColumn(m *Model, name string) *Field {
	f := m.ColumnNamed(name)
	if state := f.State(); state == schema.Live || state == schema.Gone && !r.isAlias(m, f.Column.String()) {
		return f
	}
	return nil
}

// isAlias tells whether a name may be one that a query gives to what it computes. Names such as "title" are aliases
// somewhere in most applications, so only one in the same file outweighs a column that has just been dropped.
func (r *Reader) isAlias(m *Model, name string) bool {
	if !r.Aliases()[name] {
		return false
	}
	return r.Aliases()[AliasIn(r.File, name)] || !m.View.IsRecent(m.View.Column(m.Table.String(), name))
}

// ReadColumn gives the site of a name in a library whose strings name columns.
func (r *Reader) ReadColumn(
	st Statement, m *Model, name string, at fact.Place, operand catalog.Operand, access report.Access,
) {
	if m == nil || m.Library.Gains && r.Aliases()[AliasIn(r.File, sql.ColumnName(name))] {
		return
	}
	if f := m.attributeNamed(name); f != nil {
		r.UseField(f, at, access, false)
		return
	}
	f := m.ColumnNamed(name)
	state := f.State()
	isAttribute := operand == catalog.Attribute || operand == catalog.SetAttribute
	mayBeAlias := (!isCondition(operand) || !st.Whole) && access == report.Read
	switch {
	case state == schema.Live:
	case st.LiveOnly, isAttribute && (state != schema.Gone && m.IsListed() || r.defines(m, name)),
		mayBeAlias && r.isAlias(m, f.Column.String()):
		return
	case m.Member(name) == Virtual && state != schema.Gone,
		mayBeAlias && isAggregate(name) && state != schema.Gone && m.Open:
		return
	}
	f.Column.Guessed = isAttribute || st.Unsure || !st.Whole || m.Table.Guessed && !m.IsListed()
	r.UseField(f, at, access, false)
}

// isAggregate tells the names that withCount() and its kin make up, such as posts_count and orders_sum_total, and
// those of ActiveRecord's calculations, such as count_all and sum_size.
func isAggregate(name string) bool {
	words := strings.Split(name, "_")
	return len(words) > 1 && lex.Among(words[0], "count sum average minimum maximum") ||
		slices.ContainsFunc(words[1:], func(word string) bool {
			return lex.Among(word, "count exists sum avg min max")
		})
}

// ReadPath gives the sites along a path of fields: author__name__iexact, profile.name.
func (r *Reader) ReadPath(m *Model, path string, at fact.Place, access report.Access) {
	if m == nil {
		return
	}
	o := m.Library
	if f := m.Field(path); f != nil {
		r.UseField(f, at, access, o.Typed && !isInString(at))
		return
	}
	for i, step := range strings.Split(path, o.pathSeparator()) {
		f := m.Field(step)
		if f == nil {
			// The field may have left the model with its column.
			if gone := m.formerField(step); gone != nil && !r.isAlias(m, sql.ColumnName(step)) && !r.defines(m, step) {
				r.UseField(gone, at, access, false)
			}
			return
		}
		if i > 0 {
			r.UseTable(m, at, report.Read, false)
		}
		r.UseField(f, at, access, false)
		if m = f.Target.Model; m == nil && f.Target.Name != "" {
			m = r.outside[f.Target.Name]
		}
		if m == nil {
			return
		}
		if size := len(step) + len(o.pathSeparator()); isSpelledAt(at, step+o.pathSeparator()) {
			at = at.Plus(size)
		}
	}
}

// formerField returns the column that a field of this name had by convention, if a migration removed it.
func (m *Model) formerField(name string) *Field {
	var gone string
	for _, candidate := range [...]string{name, casing.Snake(name), name + "_id"} {
		switch column := sql.ColumnName(candidate); m.State(column) {
		case schema.Live:
			return nil
		case schema.Gone:
			gone = cmp.Or(gone, column)
		}
	}
	if gone == "" {
		return nil
	}
	return &Field{Name: name, Column: Guessed(fact.Place{}, gone), owner: m}
}
