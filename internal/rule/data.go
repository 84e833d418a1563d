package rule

import (
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/query"
	"github.com/shadowscan/shadowscan/internal/detect/schema"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/report"
)

// reference is a use or bind of a table or column in code that runs today.
type reference struct {
	resource.Site
	table, column string
	view          *schema.View
	schema.Verdict
}

// migrationMentions is how often a test speaks of migrations when it is about them, and not just set up by them.
const migrationMentions = 12

// references returns the references with what became of their names. A test may use what tests declare.
func references(in *Input) []reference {
	own := map[string]bool{}
	for _, site := range in.Sites {
		if site.Access == report.Declare && (site.Kind == resource.Table || site.Kind == resource.Column) && resource.IsTest(site.At) {
			own[site.Resource()] = true
		}
	}
	// A test of the migrations works on the schemas of the past.
	past := map[*fact.File]bool{}
	testsMigrations := func(file *fact.File) bool {
		if _, known := past[file]; !known {
			past[file] = schema.IsMigrationPath(file.Path) || strings.Count(file.Source, "igration") >= migrationMentions
		}
		return past[file]
	}
	all := make([]reference, 0, len(in.Sites))
	for _, site := range in.Sites {
		isData := site.Kind == resource.Table || site.Kind == resource.Column
		if !isData || site.Migration || !site.Access.IsUse() && site.Access != report.Bind {
			continue
		}
		if resource.IsTest(site.At) && (own[site.Resource()] || testsMigrations(site.At.File)) {
			continue
		}
		r := reference{Site: site, table: site.Name, view: in.Data.Schema.For(in.Scan.Projects.Of(site.At.File.Path).Dir)}
		if dot := strings.LastIndexByte(site.Name, '.'); site.Kind == resource.Column && dot >= 0 {
			r.table, r.column = site.Name[:dot], site.Name[dot+1:]
			r.Verdict = r.view.Column(r.table, r.column)
		} else {
			r.Verdict = r.view.Table(r.table)
		}
		if !in.Data.Temporary[r.table] {
			all = append(all, r)
		}
	}
	return all
}

// oncePerLine returns a function that tells whether a site is the first of its resource on its line.
func oncePerLine() func(resource.Site) bool {
	type key struct {
		file, name string
		line       int
	}
	seen := map[key]bool{}
	return func(site resource.Site) bool {
		k := key{site.At.File.Path, site.Resource(), site.At.Line()}
		first := !seen[k]
		seen[k] = true
		return first
	}
}

func tableIDs(tables []string) []string {
	ids := make([]string, len(tables))
	for i, table := range tables {
		ids[i] = resource.Table.ID(table)
	}
	return ids
}

// Data is what is known of tables and columns.
type Data = *query.Result
