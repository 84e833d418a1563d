// Package rename works out the edits that give a resource another name.
//
// It edits only what a scan is sure of, and lists all else that a person must look at. It knows no library: a site says
// where a name stands, and the text there says how that place spells it.
package rename

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/shadowscan/shadowscan/internal/ask/impact"
	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/engine"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/report"
)

// Edit puts a text in the place of a span of one line.
type Edit struct {
	File *fact.File
	fact.Span
	Text string
}

// Plan is all that a rename does.
type Plan struct {
	// From and To are resource ids.
	From, To string
	// Edits is sorted by file and position, and none overlap.
	Edits []Edit
	// Moves gives the new path of each file that is itself the declaration.
	Moves map[string]string
	// Left holds the sites that were not edited and may need to be, each with the reason as its note.
	Left []report.Place
	// NeedsMigration is set if a past migration declares the name.
	NeedsMigration bool
}

// Of plans to give a new name to the resource of some sites. The name may lack what qualifies the old one.
func Of(scan *engine.Result, sites []resource.Site, name string) (*Plan, error) {
	p, err := newPlanner(scan, sites, name)
	if err != nil {
		return nil, err
	}
	if err := p.checkFree(); err != nil {
		return nil, err
	}
	// What becomes of a definition decides what becomes of the uses that go through it.
	for _, site := range sites {
		if !site.Access.IsUse() {
			p.add(site)
		}
	}
	for _, site := range sites {
		if site.Access.IsUse() {
			p.add(site)
		}
	}
	return p.finish(), nil
}

// Fix returns the edit that gives one site another name, if the name stands there.
func Fix(scan *engine.Result, site resource.Site, name string) (Edit, bool) {
	p, err := newPlanner(scan, []resource.Site{site}, name)
	if err != nil || isAtName(site.Symbol, site.At) {
		return Edit{}, false
	}
	return p.editIn(site, p.window(site), p.change)
}

func newPlanner(scan *engine.Result, sites []resource.Site, typed string) (*planner, error) {
	kind, from := sites[0].Kind, sites[0].Name
	to := strings.TrimPrefix(typed, kind.ID(""))
	isOdd := func(r rune) bool { return unicode.IsControl(r) || strings.ContainsRune("\"'` ", r) }
	if strings.TrimFunc(to, isQualifier) == "" || strings.ContainsFunc(to, isOdd) {
		return nil, fmt.Errorf("%q cannot be put in the place of a name; give one without spaces and quotes", typed)
	}
	to = qualified(sites, to)
	described := catalog.KindNamed(string(kind))
	isExact := kind == resource.Route || kind == resource.Service || kind == resource.File ||
		described != nil && described.Spelling == catalog.PathSpelling
	p := &planner{
		scan: scan, sites: sites, change: newChange(from, to, isExact), respelled: map[fact.Node]bool{},
		plan: Plan{From: kind.ID(from), To: kind.ID(to), Moves: map[string]string{}},
	}
	switch {
	case from == to:
		return nil, fmt.Errorf("%s has that name already", p.plan.From)
	case kind == resource.Column && resource.TableOf(p.plan.From) != resource.TableOf(p.plan.To):
		return nil, fmt.Errorf("a rename cannot move %s to another table; give the new name alone", p.plan.From)
	case p.change.from == "" || strings.Contains(p.change.from+p.change.to, resource.Hole):
		return nil, fmt.Errorf("the parts of %s that change must be spelled out and stand side by side; "+
			"rename one at a time", p.plan.From)
	}
	p.useDeclaredCasing()
	return p, nil
}

// qualified gives a name of one part the qualifiers of the old one, unless a declaration spells those itself.
func qualified(sites []resource.Site, name string) string {
	kind, old := sites[0].Kind, sites[0].Name
	if kind == resource.Route {
		name = impact.RouteName(name)
	}
	isWhole := func(site resource.Site) bool { return site.Access == report.Declare && spells(site, old) }
	isDeclared := slices.ContainsFunc(sites, func(site resource.Site) bool { return site.Access == report.Declare })
	separators := qualifiers
	if strings.Contains(old, "/") ||
		slices.ContainsFunc(sites, resource.Site.IsWholeFile) && strings.Contains(name, ".") {
		separators = "/"
	}
	hasOwn := strings.ContainsAny(name, separators)
	if hasOwn || kind != resource.Column && separators != "/" && (!isDeclared || slices.ContainsFunc(sites, isWhole)) {
		return name
	}
	return old[:strings.LastIndexAny(old, separators)+1] + name
}

// useDeclaredCasing takes the old name as its declaration spells it, since the id of a table or column is in lower
// case.
func (p *planner) useDeclaredCasing() {
	for _, site := range p.sites {
		text := textOf(site.At.File, Extent(site.Kind, site.At))
		if site.Access == report.Declare && strings.EqualFold(text, p.change.from) {
			p.change.from = text
		}
	}
}

// checkFree refuses to make one name of two that both exist.
func (p *planner) checkFree() error {
	old, names := p.sites[0], p.scan.Found.Namespaces
	other := old
	if _, other.Name = resource.Split(p.plan.To); old.Kind == resource.Column || old.Kind == resource.Table {
		other.Name = strings.ToLower(other.Name)
	}
	before, taken := names.Lookup(old), names.Lookup(other)
	if before.State != resource.Live || taken.State != resource.Live || taken.Borrowed || taken.Cause == before.Cause {
		return nil
	}
	where := ""
	if at := taken.Cause; at.File != nil {
		where = fmt.Sprintf(", in %s:%d", at.File.Path, at.Line())
	}
	return fmt.Errorf("%s exists already%s; choose another name", p.plan.To, where)
}

func (p *planner) finish() *Plan {
	plan := &p.plan
	slices.SortFunc(plan.Edits, func(a, b Edit) int {
		return cmp.Or(cmp.Compare(a.File.Path, b.File.Path), a.Start-b.Start, b.End-a.End)
	})
	plan.Edits = slices.CompactFunc(plan.Edits, func(a, b Edit) bool {
		return a.File == b.File && a.Start < b.End && b.Start < a.End
	})
	slices.SortStableFunc(plan.Left, func(a, b report.Place) int {
		return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line)
	})
	plan.Left = slices.CompactFunc(plan.Left, func(a, b report.Place) bool {
		return a.File == b.File && a.Line == b.Line
	})
	return plan
}
