package warehouse

import (
	"cmp"
	"iter"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/sql"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/text/traced"
)

func items(holder fact.Node, key string) iter.Seq[fact.Node] {
	return holder.Entry(key).Kids(fact.Item)
}

func nameOf(item fact.Node) string { return item.Entry("name").Name() }

// readSources notes the table behind each source.
func (p *project) readSources() {
	for _, top := range p.properties {
		for source := range items(top, "sources") {
			qualifier := plainOr(source.Entry("schema").Name(), nameOf(source))
			for table := range items(source, "tables") {
				identifier := plainOr(table.Entry("identifier").Name(), nameOf(table))
				p.sources[nameOf(source)+"."+nameOf(table)] = copied(p.view, qualifier, identifier)
			}
		}
	}
}

// plainOr returns a text unless it is empty, or a tag computes it.
func plainOr(text, fallback string) string {
	if text == "" || nextTag(text, 0) < len(text) {
		return fallback
	}
	return text
}

// properties reads the tables and columns that a project's YAML names.
type properties struct {
	*project
	found *resource.Found
}

func (y properties) read(top fact.Node) {
	for source := range items(top, "sources") {
		for item := range items(source, "tables") {
			table := y.sources[nameOf(source)+"."+nameOf(item)]
			y.useTable(table, cmp.Or(item.Entry("identifier"), item.Entry("name")),
				item.Mentions("tests", "data_tests"))
			y.expression(table, cmp.Or(item.Entry("loaded_at_field"), item.Entry("config").Entry("loaded_at_field")))
			y.columns(table, item)
		}
	}
	for _, key := range []string{"models", "snapshots"} {
		for item := range items(top, key) {
			table := sql.TableName(nameOf(item))
			if model := y.models[nameOf(item)]; model != nil {
				table = model.table
			}
			y.useTable(table, item.Entry("name"), false)
			y.columns(table, item)
			y.reference(item.Entry("relation"))
		}
	}
	for item := range items(top, "semantic_models") {
		table := y.reference(item.Entry("model"))
		for _, key := range []string{"entities", "dimensions", "measures"} {
			for field := range items(item, key) {
				y.expression(table, cmp.Or(field.Entry("expr"), field.Entry("name")))
			}
		}
	}
	for item := range items(top, "exposures") {
		for dependency := range items(item, "depends_on") {
			y.reference(dependency)
		}
	}
	for item := range items(top, "unit_tests") {
		for given := range items(item, "given") {
			y.rows(y.reference(given.Entry("input")), given)
		}
		if model := y.models[item.Entry("model").Name()]; model != nil {
			y.rows(model.table, item.Entry("expect"))
		}
	}
}

// add adds sites. dbt lets a description outlive its subject, so a name that nothing runs fails nothing.
func (y properties) add(sites []resource.Site, isRun bool) {
	for _, site := range sites {
		if !isRun {
			site.Evidence = resource.NameOnly
		}
		y.found.Add(site)
	}
}

func (y properties) useTable(table string, name fact.Node, isRun bool) {
	if table != "" && name.OK() {
		statement := sql.Statement{Tables: []sql.Table{{Name: sql.Name{Text: table}}}}
		y.add(y.uses(statement, name.At().Plus), isRun)
	}
}

func (y properties) useColumn(table string, name fact.Node, isRun bool) {
	if table != "" && name.Kind() == fact.Literal && nextTag(name.Name(), 0) == len(name.Name()) {
		column := sql.Column{Name: sql.Name{Text: sql.ColumnName(name.Name())}, Tables: []string{table}, Near: 1}
		y.add(y.uses(sql.Statement{Columns: []sql.Column{column}}, name.At().Plus), isRun)
	}
}

// reference reads a value such as ref("orders"), and returns its table.
func (y properties) reference(value fact.Node) string {
	code, _ := value.Constant()
	table, _ := y.tableOf(tag{code: code})
	y.useTable(table, value, true)
	return table
}

// expression reads SQL about the rows of a table.
func (y properties) expression(table string, value fact.Node) {
	var written traced.Text
	for piece := range value.All() {
		if piece.Kind() == fact.Literal {
			written.Copy(piece.Name(), piece.At().Offset)
		}
	}
	if table == "" || written.Len() == 0 {
		return
	}
	text := expand(written.String(), 0, writeMacro)
	place := func(offset int) fact.Place {
		return fact.Place{File: value.File(), Offset: written.Origin(text.Origin(offset))}
	}
	y.add(y.uses(sql.ReadFragment(text.String(), sql.Condition, []sql.Source{{Table: table}}), place), true)
}

func (y properties) columns(table string, item fact.Node) {
	isEnforced := item.Entry("config").Entry("contract").Entry("enforced").Name() == "true"
	for column := range items(item, "columns") {
		isTested := y.tests(table, column)
		y.useColumn(table, column.Entry("name"), isTested || isEnforced)
	}
	y.tests(table, item)
}

// tests reads the arguments of the tests on a table or column, and tells whether it has any.
func (y properties) tests(table string, item fact.Node) bool {
	list := cmp.Or(item.Entry("data_tests"), item.Entry("tests"))
	for test := range list.Kids(fact.Item) {
		options := test.Kid(fact.Item).Kid(fact.Value)
		arguments := cmp.Or(options.Entry("arguments"), options)
		y.useColumn(y.reference(arguments.Entry("to")), arguments.Entry("field"), true)
		y.expression(table, arguments.Entry("column_name"))
		y.expression(table, arguments.Entry("expression"))
		y.expression(table, options.Entry("config").Entry("where"))
		for column := range items(arguments, "combination_of_columns") {
			y.expression(table, column)
		}
	}
	return list.Kid(fact.Item).OK()
}

// rows reads the keys of a unit test's rows.
func (y properties) rows(table string, fixture fact.Node) {
	for row := range items(fixture, "rows") {
		for entry := range row.Kids(fact.Item) {
			y.useColumn(table, entry.Kid(fact.Key), true)
		}
	}
}
