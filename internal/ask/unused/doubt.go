package unused

import (
	"fmt"
	"regexp"
	"slices"

	"github.com/shadowscan/shadowscan/internal/ask/impact"
	"github.com/shadowscan/shadowscan/internal/ask/possible"
	"github.com/shadowscan/shadowscan/internal/engine"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/report"
)

// doubt is a reason why a name may be in use after all. The zero doubt is none, and more weight is less sure.
type doubt struct {
	weight int
	text   string
}

// doubter knows what could hide a use.
type doubter struct {
	scan      *engine.Result
	spellings map[string]possible.Spelling
	skipped   []report.Skipped
	// wholeRows holds, for the id of a table, a place that takes its rows without naming their columns.
	wholeRows map[string]string
	// modelled holds the ids of the tables that a model binds, and isUsed those that code uses.
	modelled, isUsed map[string]bool
}

func newDoubter(scan *engine.Result, spellings map[string]possible.Spelling, skipped []report.Skipped) *doubter {
	d := &doubter{scan, spellings, skipped, map[string]string{}, map[string]bool{}, map[string]bool{}}
	for _, site := range scan.Sites {
		if site.Kind != resource.Table || site.Migration && !site.Access.IsUse() {
			continue
		}
		id := site.Resource()
		d.modelled[id] = d.modelled[id] || site.Modelled || site.Access == report.Bind
		d.isUsed[id] = d.isUsed[id] || site.Access.IsUse()
		if site.Access.IsUse() && !site.Migration && d.wholeRows[id] == "" && takesWholeRows(site) {
			d.wholeRows[id] = fmt.Sprintf("%s:%d", site.At.File.Path, site.At.Line())
		}
	}
	return d
}

var (
	star          = regexp.MustCompile(`(?i)(select|distinct|returning|[,.])\s*\*|\b(row_to_json|to_jsonb?|json_agg)\b`)
	namesColumns  = regexp.MustCompile(`(?i)\b(select|update|delete)\b|\binsert\b[^(]*\([^)]*\)\s*(values|select)`)
	hasConstraint = regexp.MustCompile(`(?i)primary|unique|references|foreign`)
)

// takesWholeRows tells whether the use of a table may read or write columns that it does not name.
func takesWholeRows(use resource.Site) bool {
	statement := use.At.Node().Code()
	return star.MatchString(statement) || !namesColumns.MatchString(statement)
}

// about returns the weightiest doubt about a declaration.
func (d *doubter) about(site resource.Site) doubt {
	reasons := []func(resource.Site) string{
		d.outsideUse, d.implicitUse, d.blindSpot, d.computedName, d.spelling, d.skippedFile,
	}
	for i, reason := range reasons {
		if text := reason(site); text != "" {
			return doubt{len(reasons) - i, text}
		}
	}
	return doubt{}
}

func (d *doubter) outsideUse(site resource.Site) string {
	if user := d.scan.Found.Namespaces[site.Kind].Kind.OutsideUser; user != "" {
		return user + " may use it"
	}
	return ""
}

// implicitUse knows how tables and columns are used without their names.
func (d *doubter) implicitUse(site resource.Site) string {
	table := resource.TableOf(site.Resource())
	switch {
	case !site.Kind.IsData():
		return ""
	case d.modelled[table]:
		return "a model binds its table, and the model's library may use it unasked"
	case site.Kind == resource.Table || !d.isUsed[table]:
		return "a library may keep its own data there"
	case d.wholeRows[table] != "":
		return d.wholeRows[table] + " takes whole rows"
	case hasConstraint.MatchString(engine.Locate(site.At).Quote):
		return "a constraint stands on it"
	}
	return ""
}

func (d *doubter) blindSpot(site resource.Site) string {
	for _, spot := range d.scan.Report.Coverage {
		if resource.Kind(spot.Kind).Covers(site.Resource()) {
			return "there is a blind spot: " + spot.Note
		}
	}
	return ""
}

func (d *doubter) computedName(site resource.Site) string {
	ids := []string{site.Resource()}
	i := slices.IndexFunc(
		d.scan.Report.Unresolved,
		func(lost report.Unresolved) bool { return impact.MightBe(lost, ids) },
	)
	if i < 0 {
		return ""
	}
	lost := d.scan.Report.Unresolved[i]
	return fmt.Sprintf("the name that %s:%d computes may be this one", lost.File, lost.Line)
}

func (d *doubter) spelling(site resource.Site) string {
	if at, isSpelled := d.spellings[site.Resource()]; isSpelled {
		return fmt.Sprintf("%s:%d spells it", at.File, at.Line)
	}
	return ""
}

func (d *doubter) skippedFile(resource.Site) string {
	if len(d.skipped) == 0 {
		return ""
	}
	return d.skipped[0].File + " was not read"
}
