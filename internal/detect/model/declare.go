package model

import (
	"slices"

	"github.com/shadowscan/shadowscan/internal/detect/schema"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/pass"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

// Declarations returns the schemas that models state, for the stores that have none of their own. Each table is open,
// since a document may hold more than its model says.
func Declarations(program *resolve.Program, libraries []*Library) []schema.History {
	declaring := byFamily(slices.DeleteFunc(slices.Clone(libraries), func(o *Library) bool { return !o.Declares }))
	read := func(e *resolve.Evaluator, file *fact.File) (steps []schema.Step) {
		for _, o := range declaring[file.Language.Family()].concernedWith(file) {
			f := &Finder{Evaluator: e, Library: o, File: file}
			o.Find(f)
			for _, m := range f.Models {
				steps = append(steps, m.steps()...)
			}
		}
		return steps
	}
	var histories []schema.History
	for i, steps := range resolve.EachFile(program, pass.New("declared models"), read) {
		if len(steps) > 0 {
			history := schema.SnapshotOf(schema.Migration{File: program.Files[i], Steps: steps})
			history.InApplication = true
			histories = append(histories, history)
		}
	}
	return histories
}

// steps returns what makes the model's table.
func (m *Model) steps() []schema.Step {
	if !m.Table.OK() {
		return nil
	}
	table := schema.Name{Text: m.Table.String(), At: m.Table.At}
	steps := []schema.Step{schema.EnsureTable(table), schema.OpenTable(table)}
	for _, f := range m.Fields {
		if f.Column.OK() {
			steps = append(steps, schema.AddColumn(table, schema.Name{Text: f.Column.String(), At: f.Column.At}))
		}
	}
	return steps
}
