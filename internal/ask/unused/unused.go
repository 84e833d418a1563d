// Package unused lists what is declared and never used. People delete what it names, so it calls a name surely unused
// only when it has looked everywhere, and otherwise says what it could not rule out.
package unused

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/shadowscan/shadowscan/internal/ask/possible"
	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/engine"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/rule"
	"github.com/shadowscan/shadowscan/report"
)

// Of returns a finding for each unused name of a kind, or without one, of the usual kinds; surest first. A name that
// live code spells is no finding, and that line is among the possible ones.
func Of(scan *engine.Result, tree possible.Tree, typedKind string) (*report.Report, error) {
	kinds, err := kindsFor(scan, typedKind)
	if err != nil {
		return nil, err
	}
	declarations := candidates(scan, kinds)
	spellings, unsearched := search(scan, tree, declarations).Spellings()
	answer := &report.Report{
		Version: report.Version, Coverage: scan.Report.Coverage, Possible: []report.Place{},
		Skipped: possible.JoinSkipped(scan.Report.Skipped, unsearched),
	}
	doubter, doubts := newDoubter(scan, spellings, answer.Skipped), map[string]doubt{}
	var findings []rule.Finding
	for _, site := range declarations {
		id := site.Resource()
		if spellings[id].IsLikelyUse {
			answer.Possible = append(answer.Possible, spellings[id].Place)
			continue
		}
		doubts[id] = doubter.about(site)
		findings = append(findings, findingFor(scan, site, doubts[id]))
	}
	answer.Findings = scan.Finish(findings)
	for i, f := range answer.Findings {
		answer.Findings[i].Doubt = doubts[f.Resources[0]].text
		if spelling, isSpelled := spellings[f.Resources[0]]; isSpelled {
			answer.Findings[i].Related = []report.Place{spelling.Place}
		}
	}
	slices.SortStableFunc(answer.Findings, func(a, b report.Finding) int {
		return cmp.Compare(doubts[a.Resources[0]].weight, doubts[b.Resources[0]].weight)
	})
	return answer, nil
}

func kindsFor(scan *engine.Result, typed string) (kinds []*catalog.Kind, err error) {
	if _, isOn := scan.Scan.Settings.Risk(rule.UnusedDeclaration, "", report.Low); !isOn {
		return nil, errors.New(".shadowscan.yaml turns the rule unused-declaration off; set it to low to get an answer")
	}
	if typed != "" {
		kind, err := scan.Found.Namespaces.Kind(typed)
		return []*catalog.Kind{scan.Found.Namespaces[kind].Kind}, err
	}
	// The others, such as config keys, are mostly declared for a library to read.
	return slices.DeleteFunc(slices.Clone(scan.Scan.Settings.AllKinds()), func(kind *catalog.Kind) bool {
		return kind.Rules.Unused == "" && !kind.Shared
	}), nil
}

// candidates returns one declaration of each name that no site uses.
func candidates(scan *engine.Result, kinds []*catalog.Kind) (found []resource.Site) {
	isTaken := map[string]bool{}
	for _, site := range scan.Sites {
		if site.Access.IsUse() && !site.Migration {
			isTaken[site.Resource()], isTaken[resource.TableOf(site.Resource())] = true, true
		}
	}
	listsTables := slices.ContainsFunc(
		kinds,
		func(kind *catalog.Kind) bool { return kind.Name == string(resource.Table) },
	)
	for _, kind := range kinds {
		names := scan.Found.Namespaces[resource.Kind(kind.Name)]
		// A namespace is silent about a column that a model binds, and a route that a computed path might call.
		list := names.Unused
		if resource.Kind(kind.Name).IsData() || resource.Kind(kind.Name) == resource.Route {
			list = names.Declarations
		}
		for _, site := range list() {
			id := site.Resource()
			isInUnusedTable := listsTables && site.Kind == resource.Column && !isTaken[resource.TableOf(id)]
			if !isTaken[id] && !isInUnusedTable && !site.CatchAll && !site.At.File.Generated {
				found = append(found, site)
			}
			isTaken[id] = isTaken[id] || site.Kind != resource.Table
		}
	}
	return found
}

func search(scan *engine.Result, tree possible.Tree, declarations []resource.Site) possible.Search {
	sitesOf := map[string][]resource.Site{}
	for _, site := range scan.Sites {
		if !site.Access.IsUse() {
			sitesOf[site.Resource()] = append(sitesOf[site.Resource()], site)
		}
	}
	s := possible.Search{Tree: tree, Files: scan.Scan.Files, Sites: scan.Report.Sites}
	for _, site := range declarations {
		s.Names = append(s.Names, possible.NameOf(site.Resource(), sitesOf[site.Resource()]))
	}
	return s
}

func findingFor(scan *engine.Result, site resource.Site, d doubt) rule.Finding {
	called := scan.Found.Namespaces[site.Kind].Kind.Called()
	f := rule.Finding{
		Rule: rule.UnusedDeclaration, Risk: report.Low, Resources: []string{site.Resource()}, At: site.At,
		Message: fmt.Sprintf("no use of %s %s was found, but %s", called, site.Name, d.text),
		Fix:     "Rule that out before you remove it.",
	}
	if d.text == "" {
		f.Risk, f.Fix = report.Medium, fmt.Sprintf("Remove the %s, unless another repository uses it.", called)
		f.Message = fmt.Sprintf("nothing uses %s %s: %s", called, site.Name, report.WhySure)
	}
	return f
}
