package engine

import (
	"github.com/shadowscan/shadowscan/internal/detect/migration"
	"github.com/shadowscan/shadowscan/internal/detect/model"
	"github.com/shadowscan/shadowscan/internal/detect/model/orm"
	"github.com/shadowscan/shadowscan/internal/detect/query"
	"github.com/shadowscan/shadowscan/internal/detect/schema"
	"github.com/shadowscan/shadowscan/internal/detect/warehouse"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/report"
)

// detectData replays the schema and finds the sites of tables and columns.
// It sets Found.Data, and the report's Schema and Dropped.
func (r *Result) detectData() (*model.Index, resource.Found) {
	histories := append(migration.Read(r.Scan.Program), model.Declarations(r.Scan.Program, orm.All())...)
	builds := warehouse.Start(r.Scan)
	queries := query.Start(r.Scan, histories, builds.Templates)
	built := builds.Finish(queries.Schema)
	index, models := model.Detect(r.Scan, queries.Schema, orm.All(), queries)
	models.Merge(built)
	r.Found.Data = queries.Finish(models)
	r.Report.Schema = queries.Schema.Tables()
	r.Found.Tables = r.Report.Schema
	for _, gone := range queries.Schema.Dropped() {
		if gone.Cause.File != nil {
			r.Report.Dropped = append(r.Report.Dropped, dropped(gone))
		}
	}
	// The rules read the merged sites, so this copy may go.
	found := r.Found.Data.Found
	r.Found.Data.Found = resource.Found{}
	return index, found
}

func dropped(gone schema.Dropped) report.Dropped {
	prefix := resource.Table.ID("")
	name := gone.Table
	if gone.Column != "" {
		prefix, name = resource.Column.ID(gone.Table+"."), gone.Column
	}
	out := report.Dropped{Resource: prefix + name, Cause: Locate(gone.Cause)}
	if gone.RenamedTo != "" {
		out.RenamedTo = prefix + gone.RenamedTo
	}
	return out
}
