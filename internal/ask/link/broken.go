package link

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/rule"
	"github.com/shadowscan/shadowscan/internal/text/common"
	"github.com/shadowscan/shadowscan/internal/text/near"
	"github.com/shadowscan/shadowscan/report"
)

// namespace says whether the linked repositories lack a name that one of them uses, for a kind with rules of its own.
type namespace interface {
	lookup(repo string, site resource.Site) resource.Verdict
}

// findings returns each repository's references to what another has removed, or has never declared.
func findings(
	joined *report.Report, reports map[string]*report.Report, namespaces map[resource.Kind]namespace,
) (found []report.Finding) {
	others := newOthers(joined, reports)
	ordinals := map[string]int{}
	for _, stored := range joined.Sites {
		site := siteOf(stored)
		kind := catalog.KindNamed(string(site.Kind))
		if kind == nil || !site.NeedsDeclaration() {
			continue
		}
		var verdict resource.Verdict
		var cause *report.Place
		if kind.Shared {
			verdict, cause = others.lookup(stored.Repo, site)
		}
		if own := namespaces[site.Kind]; own != nil && verdict.State != resource.Gone {
			verdict, kind = own.lookup(stored.Repo, site), withUnknownRule(kind)
			if site.Kind == resource.Key {
				// The verdict has weighed the evidence.
				site.Evidence = resource.Typed
			}
		}
		reference := []rule.Reference{{Site: site, Kind: kind, Verdict: verdict}}
		for _, f := range slices.Concat(rule.Broken(reference), rule.Unknown(reference)) {
			identity := fmt.Sprint(
				f.Rule,
				"\x00",
				stored.Repo,
				"\x00",
				stored.File,
				"\x00",
				stored.Symbol,
				"\x00",
				stored.Resource,
			)
			sum := sha256.Sum256(fmt.Appendf(nil, "%s\x00%d", identity, ordinals[identity]))
			ordinals[identity]++
			found = append(found, report.Finding{
				Rule:        f.Rule,
				Risk:        f.Risk,
				Resources:   f.Resources,
				Message:     f.Message,
				Fix:         f.Fix,
				Cause:       cause,
				Repo:        stored.Repo,
				File:        stored.File,
				Line:        stored.Line,
				Column:      stored.Column,
				Symbol:      stored.Symbol,
				Quote:       stored.Quote,
				EndLine:     stored.Line,
				EndColumn:   stored.Column + utf8.RuneCountInString(resource.Bare(stored.Resource)),
				Fingerprint: hex.EncodeToString(sum[:12]),
			})
		}
	}
	return found
}

// withUnknownRule returns a kind whose missing names are findings, as those of a queue are only between repositories.
func withUnknownRule(kind *catalog.Kind) *catalog.Kind {
	ruled := *kind
	ruled.Rules.Unknown = cmp.Or(ruled.Rules.Unknown, report.Medium)
	return &ruled
}

// siteOf returns what a report keeps of a site. Its file has only a path.
func siteOf(stored report.Site) resource.Site {
	kind, name := resource.Split(stored.Resource)
	return resource.Site{
		Kind: kind, Name: name, Access: stored.Access, Evidence: resource.EvidenceNamed(stored.Evidence),
		Migration: stored.Migration, Method: stored.Method, Scope: stored.Scope, Fallback: stored.Optional,
		At: fact.Place{File: &fact.File{Path: stored.File, Test: stored.Test, Generated: stored.Generated}},
	}
}

// others knows what the repositories declare and have removed, for each one's uses of the others' names.
type others struct {
	dropped map[string]report.Dropped
	// own holds what each repository declares or removes itself. A column counts as its table, since a repository
	// whose own migrations know the table has a database of its own.
	own map[owned]bool
	// declared holds the names of each kind that any repository declares, and live their ids.
	declared map[resource.Kind][]string
	live     map[string]bool
	// balance counts, for each file and kind, the uses that another repository declares, less those that none does.
	balance map[fileKind]int
	// moved holds the route that each of a repository's paths most likely went to, with a whole group of routes.
	moved map[owned]string
}

type fileKind struct {
	repo, file string
	kind       resource.Kind
}

func newOthers(joined *report.Report, reports map[string]*report.Report) *others {
	o := &others{
		dropped: map[string]report.Dropped{}, own: map[owned]bool{}, declared: map[resource.Kind][]string{},
		live: map[string]bool{}, balance: map[fileKind]int{}, moved: movedRoutes(joined.Sites),
	}
	for _, site := range joined.Sites {
		kind, name := resource.Split(site.Resource)
		if described := catalog.KindNamed(
			string(kind),
		); described == nil || !described.Declares(site.Access) ||
			site.Test {
			continue
		}
		o.own[owned{site.Repo, resource.TableOf(site.Resource)}] = true
		// A migration's declaration may be history, so the schema says which of those are left.
		if !o.live[site.Resource] &&
			(kind != resource.Table && kind != resource.Column || isLeft(site.Resource, reports)) {
			o.live[site.Resource], o.declared[kind] = true, append(o.declared[kind], name)
		}
	}
	for _, d := range slices.Backward(joined.Dropped) {
		o.own[owned{d.Cause.Repo, resource.TableOf(d.Resource)}] = true
		if !o.live[d.Resource] && !isLeft(d.Resource, reports) {
			o.dropped[d.Resource] = d
		}
	}
	for _, site := range joined.Sites {
		kind, _ := resource.Split(site.Resource)
		switch key := (fileKind{site.Repo, site.File, kind}); {
		case !site.Access.IsUse() || o.own[owned{site.Repo, resource.TableOf(site.Resource)}]:
		case o.live[site.Resource]:
			o.balance[key]++
			o.balance[fileKind{repo: site.Repo, kind: kind}]++
		default:
			o.balance[key]--
			o.balance[fileKind{repo: site.Repo, kind: kind}]--
		}
	}
	return o
}

// lookup says what became of a name that one repository uses, and for one that is gone, where it went.
func (o *others) lookup(repo string, site resource.Site) (resource.Verdict, *report.Place) {
	id := site.Resource()
	table := resource.TableOf(id)
	if _, goesWithTable := o.dropped[table]; o.own[owned{repo, table}] || o.live[id] || goesWithTable && table != id {
		return resource.Verdict{}, nil
	}
	if d, isGone := o.dropped[id]; isGone {
		_, renamedTo := resource.Split(d.RenamedTo)
		isMigration := site.Kind == resource.Table || site.Kind == resource.Column
		removal := resource.Removal{By: "a change to " + d.Cause.Repo, Migration: isMigration, RenamedTo: renamedTo}
		if isMigration {
			removal.By = "a migration of " + d.Cause.Repo
		}
		return resource.Verdict{State: resource.Gone, Removal: removal}, &d.Cause
	}
	if !o.isMeantForOthers(repo, site) {
		return resource.Verdict{}, nil
	}
	return resource.Verdict{
		State: resource.Unknown, Problem: fmt.Sprintf("no linked repository declares %s %s", site.Kind, site.Name),
		Nearest: func() string {
			return cmp.Or(o.moved[owned{repo, site.Name}], near.Name(site.Name, o.declared[site.Kind]))
		},
	}, nil
}

// isMeantForOthers tells whether a name that nothing declares should have been another repository's: the others
// declare most of what its repository asks for, and its own file is no client of something else. A report does not say
// whether all of a table's columns are known, so the schema is held only to what was dropped.
func (o *others) isMeantForOthers(repo string, site resource.Site) bool {
	if site.Kind == resource.Table || site.Kind == resource.Column || !site.IsLive() || common.IsName(site.Resource()) {
		return false
	}
	// A static file has no handler, and an unknown part before the last segments may stand for several.
	isVague := path.Ext(site.Name) != "" || strings.Contains(site.Name, "/"+resource.Hole+"/"+resource.Hole)
	if site.Kind == resource.Route && isVague {
		return false
	}
	isClientOfOthers := o.balance[fileKind{repo, site.At.File.Path, site.Kind}] >= -1
	return o.balance[fileKind{repo: repo, kind: site.Kind}] > 0 && isClientOfOthers ||
		o.moved[owned{repo, site.Name}] != ""
}

// isLeft tells whether any repository's schema still has a table or column.
func isLeft(id string, reports map[string]*report.Report) bool {
	kind, _ := resource.Split(id)
	_, table := resource.Split(resource.TableOf(id))
	for _, r := range reports {
		columns, has := r.Schema[table]
		if has && (kind == resource.Table || kind == resource.Column && slices.Contains(columns, resource.Bare(id))) {
			return true
		}
	}
	return false
}
