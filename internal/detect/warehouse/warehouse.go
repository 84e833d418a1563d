// Package warehouse reads what data teams build on an application's tables: dbt's models and Looker's views.
//
// A warehouse holds copies of tables, with more columns and under other schemas, beside the tables of outside services.
// So no name here is ever called unknown, and a table is the application's unless something speaks against that.
package warehouse

import (
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect"
	"github.com/shadowscan/shadowscan/internal/detect/schema"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/sql"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// Detector holds a repository's dbt projects until its schema is known.
type Detector struct {
	// Templates holds the SQL files that belong to dbt, and that no other detector should read.
	Templates map[*fact.File]bool

	scan     *detect.Scan
	projects []*project
}

// Start finds the dbt projects.
func Start(scan *detect.Scan) *Detector {
	d := &Detector{scan: scan, Templates: map[*fact.File]bool{}}
	for _, file := range scan.Files {
		if isProjectFile(file) {
			d.projects = append(d.projects, newProject(file, scan.Files, d.Templates))
		}
	}
	return d
}

// Finish adds the tables that dbt builds to the schema, and returns the sites.
func (d *Detector) Finish(known *schema.Schema) (found resource.Found) {
	viewOf := func(file *fact.File) *schema.View { return known.For(d.scan.Projects.Of(file.Path).Dir) }
	var derived []schema.Derived
	for _, p := range d.projects {
		derived = append(derived, p.build(viewOf(p.file))...)
	}
	known.Derive(derived)
	for _, p := range d.projects {
		p.view = viewOf(p.file)
		p.addSites(&found)
	}
	readLookML(d.scan.Files, viewOf, &found)
	return found
}

// services are the outside systems whose tables are often loaded beside an application's own.
const services = `stripe salesforce sfdc hubspot zendesk shopify intercom segment snowplow google ga4 facebook linkedin
	jira github netsuite quickbooks xero marketo mailchimp klaviyo amplitude mixpanel braze chargebee recurly zuora
	workday greenhouse asana pipedrive twilio sendgrid paypal`

// copied returns the table that one in a warehouse's schema is a copy of.
func copied(view *schema.View, qualifier, table string) string {
	full := sql.TableName(qualifier + "." + table)
	isOutside := slices.ContainsFunc(strings.Split(strings.ToLower(qualifier), "_"), func(word string) bool {
		return lex.Among(word, services)
	})
	if isOutside || isKnown(view.Table(full)) {
		return full
	}
	return view.Qualify(sql.TableName(table))
}

func isKnown(verdict schema.Verdict) bool {
	return verdict.State == schema.Live || verdict.State == schema.Gone
}

func siteOf(use schema.Site) resource.Site {
	site := resource.Site{
		Kind: resource.Table, Name: use.Table, Access: use.Access, At: use.At, Evidence: resource.Convention,
	}
	if use.Column != "" {
		site.Kind, site.Name = resource.Column, use.Table+"."+use.Column
	}
	return site
}
