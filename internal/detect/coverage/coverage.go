// Package coverage names a scan's blind spots: the places where finding nothing proves nothing.
package coverage

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/shadowscan/shadowscan/internal/detect"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/repo/manifest"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/report"
)

// BlindSpots returns those of a scan, given its sites and the tables of its schema.
func BlindSpots(scan *detect.Scan, sites []resource.Site, tables map[string][]string) []report.BlindSpot {
	spots := append(ofLibraries(scan, sites), ofSchema(scan, sites, tables)...)
	slices.SortFunc(spots, func(a, b report.BlindSpot) int {
		return cmp.Or(cmp.Compare(a.Project, b.Project), cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Note, b.Note))
	})
	return slices.Compact(spots)
}

// ofLibraries names each library that has no reader, and each whose reader found nothing in the project.
func ofLibraries(scan *detect.Scan, sites []resource.Site) (spots []report.BlindSpot) {
	withCode := map[string]bool{}
	for _, file := range scan.Files {
		if (file.Language.IsCode() || file.Language == fact.Other) && !file.Test {
			markFolders(withCode, file.Path)
		}
	}
	withNames, joined := foldersWithNames(sites), joinedProjects(scan.Projects.Manifests())
	for _, m := range scan.Projects.Manifests() {
		if m.Shared || !withCode[m.Dir] {
			continue
		}
		// The parts of one program share its libraries, and any of them may hold the names.
		folder := m.Dir
		if joined[m] {
			folder = ""
		}
		for _, library := range librariesOf(m) {
			spot := report.BlindSpot{Kind: string(library.kind), Project: m.Dir}
			switch {
			case !library.isRead:
				spot.Note = fmt.Sprintf("%s has no reader, so its %ss are not checked", library.name, library.kind)
				spot.Library = library.name
			case !withNames[library.kind][folder]:
				spot.Note = fmt.Sprintf("the project needs %s, but no %s was found", library.name, library.kind)
			default:
				continue
			}
			spots = append(spots, spot)
		}
	}
	return spots
}

// joinedProjects returns the manifests that need, or are needed by, another of the repository.
func joinedProjects(manifests []*manifest.Manifest) map[*manifest.Manifest]bool {
	named, joined := map[string]*manifest.Manifest{}, map[*manifest.Manifest]bool{}
	for _, m := range manifests {
		named[m.Name] = m
	}
	for _, m := range manifests {
		for _, dependency := range m.Dependencies {
			if other := named[dependency.Name]; other != nil && other != m {
				joined[m], joined[other] = true, true
			}
		}
	}
	return joined
}

// foldersWithNames returns the folders below which code declares a route, and those below which it touches a table.
func foldersWithNames(sites []resource.Site) map[resource.Kind]map[string]bool {
	folders := map[resource.Kind]map[string]bool{resource.Route: {}, resource.Table: {}}
	for i := range sites {
		site := &sites[i]
		isHandler := site.Kind == resource.Route && site.Access == report.Declare
		if (isHandler || site.Kind == resource.Table) && !site.At.File.Test {
			markFolders(folders[site.Kind], site.At.File.Path)
		}
	}
	return folders
}

// markFolders adds each folder that holds a file, with "" for the root.
func markFolders(folders map[string]bool, file string) {
	for folder := manifest.Dir(file); !folders[folder]; folder = manifest.Dir(folder) {
		folders[folder] = true
	}
}

// An application uses most of its tables. If it seems to use under one in fewTablesUsed, its data layer was missed.
const fewTablesUsed = 4

// ofSchema names a schema that little or no code is seen to use.
func ofSchema(scan *detect.Scan, sites []resource.Site, tables map[string][]string) []report.BlindSpot {
	used, project := map[string]bool{}, ""
	for i := range sites {
		site := &sites[i]
		if site.Kind != resource.Table {
			continue
		}
		switch _, exists := tables[site.Name]; {
		case !exists:
		case site.Refers() && !site.Migration && !site.At.File.Test:
			used[site.Name] = true
		case site.Access == report.Declare:
			project = scan.Projects.Service(site.At.File.Path)
		}
	}
	if len(used)*fewTablesUsed >= len(tables) {
		return nil
	}
	note := fmt.Sprintf("code was seen to use only %d of the schema's %d tables", len(used), len(tables))
	if len(used) == 0 {
		note = "no code was seen to use the schema"
	}
	note += "; its data layer is elsewhere, or was not read"
	return []report.BlindSpot{{Kind: string(resource.Table), Project: project, Note: note}}
}
