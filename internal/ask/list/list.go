// Package list answers "what is there?" for one kind of resource.
package list

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/engine"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/report"
)

// Of returns the declarations of a kind whose names fit a pattern, by name. A name that nothing declares is listed
// by its first use, since most variables and cache keys have no declaration.
func Of(scan *engine.Result, typedKind, pattern string) (*report.Report, error) {
	kind, err := scan.Found.Namespaces.Kind(typedKind)
	if err != nil {
		return nil, err
	}
	whole := &scan.Report
	answer := &report.Report{
		Version: report.Version, Target: strings.TrimSpace(string(kind) + " " + pattern), Skipped: whole.Skipped,
	}
	fits, notes := matcher(pattern), notesOn(scan, kind)
	for _, i := range chosen(scan, kind) {
		site, located := scan.Sites[i], whole.Sites[i]
		if !fits(site.Name) {
			continue
		}
		located.Note = notes(site)
		answer.Sites = append(answer.Sites, located)
		answer.Meanings = append(answer.Meanings, located.Resource)
	}
	slices.SortStableFunc(answer.Sites, func(a, b report.Site) int { return cmp.Compare(a.Resource, b.Resource) })
	answer.Meanings = slices.Compact(slices.Sorted(slices.Values(answer.Meanings)))
	if kind == resource.Table {
		addColumns(scan, answer)
	}
	answer.Coverage = slices.DeleteFunc(slices.Clone(whole.Coverage), func(spot report.BlindSpot) bool {
		return !resource.Kind(spot.Kind).Covers(kind.ID("a.b"))
	})
	answer.Unresolved = slices.DeleteFunc(slices.Clone(whole.Unresolved), func(lost report.Unresolved) bool {
		return lost.Kind != string(kind)
	})
	return answer, nil
}

// matcher finds a pattern anywhere in a name, in any case. With a "*", the pattern is the whole name.
func matcher(pattern string) func(name string) bool {
	expression := strings.ReplaceAll(regexp.QuoteMeta(strings.ToValidUTF8(pattern, "")), `\*`, ".*")
	if strings.Contains(pattern, "*") {
		expression = "^" + expression + "$"
	}
	return regexp.MustCompile("(?i)" + expression).MatchString
}

// chosen returns the indexes of the sites that stand for the names of a kind.
func chosen(scan *engine.Result, kind resource.Kind) (indexes []int) {
	names := scan.Found.Namespaces[kind]
	declarations, isListed := map[resource.Site]bool{}, map[string]bool{}
	for _, site := range names.Declarations() {
		declarations[site], isListed[site.Name] = true, true
	}
	undeclared := map[string]int{}
	for i, site := range scan.Sites {
		switch first, isKnown := undeclared[site.Name]; {
		case site.Kind != kind:
		case declarations[site]:
			indexes = append(indexes, i)
		case isListed[site.Name] || isKnown && scan.Sites[first].Access.IsUse():
		case site.NeedsDeclaration() && site.IsLive() && isOwn(names.Lookup(site), site):
			undeclared[site.Name] = i
		}
	}
	return append(indexes, slices.Sorted(maps.Values(undeclared))...)
}

// isOwn tells a name that may exist although nothing here declares it. A call without a handler is no route of ours.
func isOwn(verdict resource.Verdict, use resource.Site) bool {
	return verdict.State == resource.Open && use.Kind != resource.Route && !strings.HasPrefix(use.Name, "?")
}

// addColumns gives the listed tables their columns.
func addColumns(scan *engine.Result, answer *report.Report) {
	answer.Schema = map[string][]string{}
	for i, site := range answer.Sites {
		_, table := resource.Split(site.Resource)
		if columns, has := scan.Report.Schema[table]; has {
			answer.Schema[table], answer.Sites[i].Note = columns, strings.Join(columns, ", ")
		}
	}
	for _, i := range chosen(scan, resource.Column) {
		column := scan.Report.Sites[i]
		if _, isListed := slices.BinarySearch(answer.Meanings, resource.TableOf(column.Resource)); isListed {
			answer.Sites = append(answer.Sites, column)
		}
	}
}

// notesOn returns what tells a reader most about each name of a kind.
func notesOn(scan *engine.Result, kind resource.Kind) func(resource.Site) string {
	switch kind {
	case resource.Route:
		return handlerNotes(scan)
	case resource.Env, resource.Config:
		return settingNotes(scan, kind)
	}
	return func(resource.Site) string { return "" }
}

func handlerNotes(scan *engine.Result) func(resource.Site) string {
	type registration struct {
		at           fact.Place
		method, path string
	}
	handlers := map[registration]fact.Node{}
	for _, handler := range scan.Found.Routes.Handlers {
		handlers[registration{handler.At, handler.Method, handler.Path()}] = handler.Func
	}
	return func(site resource.Site) string {
		handler := handlers[registration{site.At, site.Method, site.Name}]
		if !handler.OK() {
			return ""
		}
		where := fmt.Sprintf("%s:%d", handler.File().Path, handler.At().Line())
		if handler.Kind() == fact.Root || handler.Name() == "" {
			return "served at " + where
		}
		return fmt.Sprintf("%s, %s", handler.Qualified(), where)
	}
}

// settingNotes says whether the code copes without a setting. It never gives the default, which may be a secret.
func settingNotes(scan *engine.Result, kind resource.Kind) func(resource.Site) string {
	withFallback, without := map[string]fact.Place{}, map[string]fact.Place{}
	for _, site := range slices.Backward(scan.Sites) {
		switch {
		case site.Kind != kind || !site.IsLive() || !scan.Found.Settings.IsRead(site):
		case site.Fallback:
			withFallback[site.Name] = site.At
		default:
			without[site.Name] = site.At
		}
	}
	return func(site resource.Site) string {
		if at, isRead := without[site.Name]; isRead {
			return fmt.Sprintf("read without a default at %s:%d", at.File.Path, at.Line())
		}
		if at, isRead := withFallback[site.Name]; isRead {
			return fmt.Sprintf("has a default at %s:%d", at.File.Path, at.Line())
		}
		return ""
	}
}
