package warehouse

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/schema"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/sql"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/text/lex"
	"github.com/shadowscan/shadowscan/internal/text/traced"
	"github.com/shadowscan/shadowscan/report"
)

// lookML holds the blocks of each view by its name: its definition and its refinements.
type lookML map[string][]fact.Node

// readLookML adds the tables of Looker's views, and the columns of their fields. The statement of a derived table is
// found as any other.
func readLookML(files []*fact.File, viewOf func(*fact.File) *schema.View, found *resource.Found) {
	views, all := lookML{}, []fact.Node{}
	for _, file := range files {
		if file.Language != fact.LookML {
			continue
		}
		for entry := range file.Root().Kid(fact.Body).Kids(fact.Item) {
			if view := entry.Kid(fact.Value); entry.Kid(fact.Key).Name() == "view" {
				views[viewName(view)], all = append(views[viewName(view)], view), append(all, view)
			}
		}
	}
	for _, view := range all {
		known, given := viewOf(view.File()), views.tableOf(viewName(view), map[string]bool{})
		table := lookerTable(known, given.Name())
		if table == "" {
			continue
		}
		if view.Contains(given) {
			at := given.At().Plus(max(strings.LastIndex(strings.ToLower(given.Name()), sql.Bare(table)), 0))
			found.Add(siteOf(schema.Site{Table: table, Access: report.Read, At: at}))
		}
		for entry := range view.Kids(fact.Item) {
			kind, field := entry.Kid(fact.Key).Name(), entry.Kid(fact.Value)
			// A dimension without SQL is the column of its name, unless it only adds to one that another block has.
			isWhole := len(views[viewName(view)]) == 1 && !view.Entry("extends").OK()
			if lex.Among(kind, "dimension dimension_group measure") {
				readField(known, table, field, isWhole && kind == "dimension", found)
			}
		}
	}
}

func viewName(view fact.Node) string { return strings.TrimPrefix(nameOf(view), "+") }

// tableOf returns what names a view's table, or nothing for a derived one.
func (l lookML) tableOf(name string, seen map[string]bool) (given fact.Node) {
	if seen[name] {
		return given
	}
	seen[name] = true
	for _, block := range l[name] {
		if block.Entry("derived_table").OK() {
			return fact.Node{}
		}
		given = cmp.Or(block.Entry("sql_table_name"), given)
	}
	for _, block := range l[name] {
		for base := range items(block, "extends") {
			given = cmp.Or(given, l.tableOf(base.Name(), seen))
		}
		if nameOf(block) == name && !block.Entry("extends").OK() && !block.Entry("extension").OK() {
			given = cmp.Or(given, block.Entry("name"))
		}
	}
	return given
}

var tablePath = regexp.MustCompile(`^(?:\S*?(\w*)\.)?(\w+)$`)

func lookerTable(known *schema.View, text string) string {
	match := tablePath.FindStringSubmatch(sql.ColumnName(text))
	if match == nil {
		return ""
	}
	return copied(known, match[1], match[2])
}

// tableAlias stands in for ${TABLE}, and is as long.
const tableAlias = "looker_t"

var substitution = regexp.MustCompile(`[$@]\{[^}]*\}`)

func readField(known *schema.View, table string, field fact.Node, isImplied bool, found *resource.Found) {
	var fragments []fact.Node
	for entry := range field.Below(fact.Pair) {
		if strings.HasPrefix(entry.Kid(fact.Key).Name(), "sql") {
			fragments = append(fragments, entry.Kid(fact.Value))
		}
	}
	if fragments == nil && isImplied && !field.Entry("start_location_field").OK() {
		fragments = append(fragments, field.Entry("name"))
	}
	for _, fragment := range fragments {
		plain := substitution.ReplaceAllStringFunc(fragment.Name(), func(reference string) string {
			if reference == "${TABLE}" {
				return tableAlias
			}
			return sql.Bound + strings.Repeat(" ", len(reference)-1)
		})
		text := expand(plain, fragment.At().Offset, func(out *traced.Text, t tag) { out.Insert(sql.Hole, t.at) })
		place := func(offset int) fact.Place { return fact.Place{File: field.File(), Offset: text.Origin(offset)} }
		statement := sql.ReadFragment(text.String(), sql.Condition, []sql.Source{{Table: table, Alias: tableAlias}})
		for _, use := range known.Uses(statement, place) {
			found.Add(siteOf(use))
		}
	}
}
