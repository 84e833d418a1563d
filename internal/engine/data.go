package engine

import (
	"github.com/shadowscan/shadowscan/internal/detect"
	"github.com/shadowscan/shadowscan/internal/detect/migration"
	"github.com/shadowscan/shadowscan/internal/detect/model"
	"github.com/shadowscan/shadowscan/internal/detect/model/orm"
	"github.com/shadowscan/shadowscan/internal/detect/query"
	"github.com/shadowscan/shadowscan/internal/detect/schema"
	"github.com/shadowscan/shadowscan/internal/detect/warehouse"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/report"
)

// dataModel is the replayed schema with its models.
type dataModel struct {
	scan    *detect.Scan
	queries *query.Detector
	models  *model.Index
	// declared holds the sites of the models themselves, and built those of a warehouse's builds.
	declared, built resource.Found
}

func modelData(scan *detect.Scan) dataModel {
	histories := append(migration.Read(scan.Program), model.Declarations(scan.Program, orm.All())...)
	builds := warehouse.Start(scan)
	d := dataModel{scan: scan, queries: query.Start(scan, histories, builds.Templates)}
	d.built = builds.Finish(d.queries.Schema)
	d.models, d.declared = model.Find(scan, d.queries.Schema, orm.All())
	return d
}

// finishData finds the sites of tables and columns. It sets Found.Data, and the report's Schema and Dropped.
func (r *Result) finishData(d dataModel) (found []resource.Found) {
	queries := d.queries
	inCode, inTemplates := d.models.Uses(d.scan, queries)
	r.Found.Data, found = queries.Finish(d.declared, inCode, inTemplates, d.built)
	r.Report.Schema = queries.Schema.Tables()
	r.Found.Tables = r.Report.Schema
	for _, gone := range queries.Schema.Dropped() {
		if gone.Cause.File != nil {
			r.Report.Dropped = append(r.Report.Dropped, dropped(gone))
		}
	}
	return found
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
