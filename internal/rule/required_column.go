package rule

import (
	"fmt"
	"slices"

	"github.com/shadowscan/shadowscan/internal/detect/query"
	"github.com/shadowscan/shadowscan/internal/detect/schema"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/sql"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/text/casing"
	"github.com/shadowscan/shadowscan/internal/text/lex"
	"github.com/shadowscan/shadowscan/report"
)

// NewlyRequired returns what the columns break that head requires and base did not: head's inserts that lack one are
// broken, and those of base fail during the deploy.
func NewlyRequired(base, head *Input) (findings []Finding) {
	required := requiredSince(base, head)
	for _, insert := range head.inserts() {
		for _, column := range required(insert.Table, insert.At) {
			if head.lacks(insert, column.Column, head) && !head.isOnOldSchema(insert, column) {
				findings = append(findings, brokenInsert(insert, column))
			}
		}
	}
	seen := map[string]bool{}
	warn := func(table string, column schema.Required, at fact.Place) {
		f := duringDeploy(column.At, resource.Column.ID(table+"."+column.Column))
		f.Message = fmt.Sprintf("column %s.%s becomes required while the running code still inserts without it, at %s",
			table, column.Column, placeAndMore(at, 1))
		f.Fix = "Give the column a default in the database, or allow null until all code fills it in."
		if !seen[f.Resources[0]] && base.isDeployed(at) && !runsAfterDeploy(column.At) {
			seen[f.Resources[0]], findings = true, append(findings, f)
		}
	}
	for _, insert := range base.inserts() {
		for _, column := range required(insert.Table, insert.At) {
			if base.lacks(insert, column.Column, head) {
				warn(insert.Table, column, insert.At)
			}
		}
	}
	for _, model := range base.modelsThatWrite() {
		for _, column := range required(model.Name, model.At) {
			// The old model cannot fill in a column that did not exist.
			if base.SchemaAt(model.At).Column(model.Name, column.Column).State == schema.Unknown {
				warn(model.Name, column, model.At)
			}
		}
	}
	return findings
}

// requiredSince returns a function that gives the columns of an existing table which a change makes required.
// A renamed column is left to the findings on its old name.
func requiredSince(base, head *Input) func(table string, at fact.Place) []schema.Required {
	type key struct {
		table string
		view  *schema.View
	}
	known := map[key][]schema.Required{}
	return func(table string, at fact.Place) []schema.Required {
		before, now := base.SchemaAt(at), head.SchemaAt(at)
		columns, isKnown := known[key{table, now}]
		if isKnown || before.Table(table).State != schema.Live {
			return columns
		}
		old := map[string]bool{}
		for _, column := range before.Required(table) {
			old[column.Column] = true
		}
		for _, column := range before.Columns(table) {
			old[now.Column(table, column).RenamedTo] = true
		}
		columns = slices.DeleteFunc(now.Required(table), func(column schema.Required) bool {
			return old[column.Column]
		})
		known[key{table, now}] = columns
		return columns
	}
}

func brokenInsert(insert query.Insert, column schema.Required) Finding {
	name := insert.Table + "." + column.Column
	return Finding{
		Rule: BrokenReference, Risk: brokenReference.Risk, At: insert.At, Resources: []string{resource.Column.ID(name)},
		Message: fmt.Sprintf("this insert lacks column %s, which %s makes required", name, placeAndMore(column.At, 1)),
		Fix:     fmt.Sprintf("Insert %s too, or give the column a default.", column.Column),
		Cause:   &Note{column.At, fmt.Sprintf("column %s becomes required here", name)},
	}
}

// isOnOldSchema tells an insert in a test that makes its own tables, or starts from an earlier migration.
func (in *Input) isOnOldSchema(insert query.Insert, column schema.Required) bool {
	site := resource.Site{Kind: resource.Table, Name: insert.Table, At: insert.At}
	tables, ok := in.Namespaces[resource.Table].Namespace.(schemaNamespace)
	return ok && resource.IsTest(insert.At) && (tables.isTestsOwn(site) ||
		in.SchemaAt(insert.At).RunsBefore(argumentsNear(site), schema.Verdict{Cause: column.At}))
}

// lacks tells whether an insert gives a column of head no value. A model's field may have a default of its own,
// which a builder then adds.
func (in *Input) lacks(insert query.Insert, column string, head *Input) bool {
	isField := func(site resource.Site) bool {
		return site.Access == report.Bind && site.Modelled && site.Name == insert.Table+"."+column
	}
	isBuilt := insert.At.Node().Role() == fact.Key
	return insert.Lacks(column, head.SchemaAt(insert.At)) && (!isBuilt || !slices.ContainsFunc(in.Sites, isField))
}

// inserts returns the INSERTs of SQL, and those of query builders whose row is written out in the call.
func (in *Input) inserts() []query.Insert {
	inserts, seen := slices.Clone(in.Data.Inserts), map[fact.Node]bool{}
	for _, site := range in.Sites {
		if site.Kind != resource.Column || site.Access != report.Write || !site.Modelled || !site.NeedsDeclaration() {
			continue
		}
		key := site.At.Node()
		row := key.Parent().Parent()
		isInserted := row.Role() == fact.Arg && lex.Among(row.Parent().CallName(), "insert insertGetId")
		if key.Role() != fact.Key || row.Kind() != fact.Map || !isInserted || seen[row] {
			continue
		}
		seen[row] = true
		_, table := resource.Split(resource.TableOf(site.Resource()))
		if columns, ok := keysOf(row); ok {
			inserts = append(inserts, query.Insert{At: site.At, Table: table, Columns: columns})
		}
	}
	return inserts
}

// keysOf returns the columns that the keys of a row may stand for, if all are spelled.
func keysOf(row fact.Node) (columns []string, ok bool) {
	for entry := range row.Kids(fact.Item) {
		key, isSpelled := entry.Kid(fact.Key).Constant()
		if !isSpelled {
			return nil, false
		}
		columns = append(columns, sql.ColumnName(key), casing.Snake(key))
	}
	return columns, true
}

// modelsThatWrite returns the sites at which a model is bound to a table that code writes through a model.
func (in *Input) modelsThatWrite() (models []resource.Site) {
	written := map[string]bool{}
	for _, site := range in.Sites {
		if site.Modelled && site.Access == report.Write && site.IsLive() {
			written[resource.TableOf(site.Resource())] = true
		}
	}
	for _, site := range in.Sites {
		if site.Kind == resource.Table && site.Access == report.Bind && site.Modelled && written[site.Resource()] {
			models = append(models, site)
		}
	}
	return models
}
