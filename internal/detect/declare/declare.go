// Package declare finds the declarations that the catalogue or a team's settings describe as data: the paths of
// files, and the keys in data files.
package declare

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/detect"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/repo/project"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/report"
)

// Detect returns the declarations, given all else that was found. A library's rules hold only in a repository that
// uses their kind, since a folder's name alone does not show that an engine searches it.
func Detect(scan *detect.Scan, others resource.Found) resource.Found {
	used := map[resource.Kind]bool{}
	for _, site := range others.Sites {
		used[site.Kind] = true
	}
	for _, lost := range others.Unresolved {
		used[lost.Kind] = true
	}
	f := finder{scan: scan}
	for _, library := range scan.Libraries() {
		for _, rule := range library.Declares {
			if used[resource.Kind(rule.Kind)] {
				f.apply(rule, library.Packages)
			}
		}
	}
	for _, rule := range scan.Settings.Declarations() {
		f.apply(rule, nil)
	}
	f.spellAsUsed(others.Sites)
	return f.found
}

type finder struct {
	scan  *detect.Scan
	found resource.Found
}

// apply follows one rule, in the projects that depend on one of some packages, or without packages in all.
func (f *finder) apply(rule catalog.Declaration, packages []string) {
	for _, file := range f.scan.Paths {
		name, matches := nameOf(rule.Files, file)
		if !matches || !usesAny(f.scan.Projects.Of(file), packages) || f.isExcepted(rule, file, name) {
			continue
		}
		if rule.Keys == "" {
			f.addFile(rule, file, name)
		} else {
			f.addKeys(rule, f.scan.FileAt(file))
		}
	}
}

func usesAny(p *project.Project, packages []string) bool {
	return len(packages) == 0 || slices.ContainsFunc(packages, p.Uses)
}

// nameOf returns the part of a path below the last folder that the first matching pattern spells out.
func nameOf(patterns []string, file string) (name string, matches bool) {
	for _, pattern := range patterns {
		if !doublestar.MatchUnvalidated(pattern, file) {
			continue
		}
		folder := path.Dir(pattern)
		for strings.Contains(path.Base(folder), "*") {
			folder = path.Dir(folder)
		}
		for i, c := range file {
			if c == '/' && doublestar.MatchUnvalidated(folder, file[:i]) {
				return file[i+1:], true
			}
		}
		return file, true
	}
	return "", false
}

func (f *finder) isExcepted(rule catalog.Declaration, file, name string) bool {
	if rule.NotBeside == "" {
		return false
	}
	folder := path.Clean(strings.TrimSuffix(file, name))
	_, found := slices.BinarySearch(f.scan.Paths, path.Join(path.Dir(folder), rule.NotBeside))
	return found
}

func (f *finder) addFile(rule catalog.Declaration, file, name string) {
	folder, base := path.Split(name)
	stem, _, _ := strings.Cut(base, ".")
	if stem == "" {
		// .gitkeep and its kin are nobody's resource.
		return
	}
	if rule.Separator != "" {
		folder = strings.ReplaceAll(folder, "/", rule.Separator)
	}
	kind := resource.Kind(rule.Kind)
	if name = folder + base; rule.Extensions != "" {
		name = folder + stem
	}
	if rule.Extensions == catalog.EitherWay && stem != base {
		f.found.Aliases = append(f.found.Aliases, resource.Alias{Kind: kind, Name: folder + base, Of: name})
	}
	f.found.Add(
		resource.Site{Kind: kind, Name: name, Access: report.Declare, At: fact.Place{File: f.scan.FileAt(file)}},
	)
}

// spellAsUsed gives a file's declaration its extensions where the code spells them, so that ids read as the code does.
func (f *finder) spellAsUsed(others []resource.Site) {
	if len(f.found.Aliases) == 0 {
		return
	}
	aliases, longer := map[resource.Alias]int{}, map[resource.Alias]string{}
	for i, alias := range f.found.Aliases {
		aliases[resource.Alias{Kind: alias.Kind, Name: alias.Name}] = i
	}
	for _, use := range others {
		if i, ok := aliases[resource.Alias{Kind: use.Kind, Name: use.Name}]; ok && f.found.Aliases[i].Name == use.Name {
			alias := &f.found.Aliases[i]
			longer[resource.Alias{Kind: alias.Kind, Name: alias.Of}] = alias.Name
			alias.Name, alias.Of = alias.Of, alias.Name
		}
	}
	for i, site := range f.found.Sites {
		name, ok := longer[resource.Alias{Kind: site.Kind, Name: site.Name}]
		if ok && strings.HasSuffix(name, path.Base(site.At.File.Path)) {
			f.found.Sites[i].Name = name
		}
	}
}
