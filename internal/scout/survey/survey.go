// Package survey gathers what recon and brief both know of a repository.
package survey

import (
	"cmp"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect"
	"github.com/shadowscan/shadowscan/internal/detect/route/table"
	"github.com/shadowscan/shadowscan/internal/detect/setting"
	"github.com/shadowscan/shadowscan/internal/engine"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/repo/manifest"
	"github.com/shadowscan/shadowscan/internal/repo/walk"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/scout/cite"
	"github.com/shadowscan/shadowscan/internal/scout/stack"
	"github.com/shadowscan/shadowscan/internal/text/lex"
	"github.com/shadowscan/shadowscan/report"
)

// Survey is a listed repository, with its scan if there was time for one. It is not safe for concurrent use.
type Survey struct {
	// Paths holds the listed files but for Tests, which holds tests and their fixtures.
	Paths, Tests []string
	Sources      *cite.Sources
	Stack        *stack.Stack

	// The rest is empty without a scan.
	Files  []*fact.File
	Report report.Report
	Sites  []resource.Site
	// Handlers holds what serves each route, and Migrations the files that are steps of a history.
	Handlers   []table.Handler
	Migrations map[*fact.File]bool
	Settings   *setting.Result

	scan       *detect.Scan
	serves     bool
	byPath     map[string]*fact.File
	byResource map[string][]resource.Site
	byFile     map[*fact.File][]resource.Site
	uses       map[*fact.File]map[*fact.File]int
	users      map[*fact.File]map[*fact.File]int
}

// KeyFile is a file that a planner should read.
type KeyFile struct {
	File     string          `json:"file"`
	Why      string          `json:"why"`
	Evidence []cite.Evidence `json:"evidence"`
}

// New surveys the entries of a tree. The scan may be nil.
func New(tree fs.FS, entries []walk.Entry, scan *engine.Result) *Survey {
	s := &Survey{
		byResource: map[string][]resource.Site{}, byFile: map[*fact.File][]resource.Site{},
		uses: map[*fact.File]map[*fact.File]int{}, users: map[*fact.File]map[*fact.File]int{},
	}
	for _, entry := range entries {
		if entry.Test {
			s.Tests = append(s.Tests, entry.Path)
		} else {
			s.Paths = append(s.Paths, entry.Path)
		}
	}
	if scan != nil {
		s.scan, s.Files, s.Report, s.Sites = scan.Scan, scan.Scan.Files, scan.Report, scan.Sites
		s.Handlers, s.Migrations, s.Settings = scan.Found.Routes.Handlers, scan.Found.Migrations, scan.Found.Settings
	}
	s.byPath = make(map[string]*fact.File, len(s.Files))
	for _, file := range s.Files {
		s.byPath[file.Path] = file
	}
	s.Sources = cite.NewSources(tree, s.Files)
	s.Stack = stack.Read(s.Sources, s.Paths, s.Tests)
	for _, site := range s.Sites {
		s.serves = s.serves || site.Kind == resource.Route && isOwner(site)
		s.byResource[site.Resource()] = append(s.byResource[site.Resource()], site)
		s.byFile[site.At.File] = append(s.byFile[site.At.File], site)
	}
	for _, file := range s.Files {
		for _, reference := range s.ReferencesIn(file) {
			if to := reference.To.File(); to != file {
				link(s.uses, file, to)
				link(s.users, to, file)
			}
		}
	}
	return s
}

func link(links map[*fact.File]map[*fact.File]int, from, to *fact.File) {
	if links[from] == nil {
		links[from] = map[*fact.File]int{}
	}
	links[from][to]++
}

// FileAt returns the facts of a file, or nil if the scan has none.
func (s *Survey) FileAt(path string) *fact.File { return s.byPath[path] }

// ReferencesIn returns what a file refers to in the repository.
func (s *Survey) ReferencesIn(file *fact.File) []resolve.Reference { return s.scan.ReferencesIn(file) }

// ReferencesTo returns the nodes that refer to a definition.
func (s *Survey) ReferencesTo(definition fact.Node) []fact.Node {
	return s.scan.ReferencesTo(definition)
}

// Uses counts a file's references to each other file.
func (s *Survey) Uses(file *fact.File) map[*fact.File]int { return s.uses[file] }

// Users counts each other file's references to a file.
func (s *Survey) Users(file *fact.File) map[*fact.File]int { return s.users[file] }

// SitesOf returns the sites of a resource, by file and position.
func (s *Survey) SitesOf(id string) []resource.Site { return s.byResource[id] }

// SitesIn returns the sites in a file, by position.
func (s *Survey) SitesIn(file *fact.File) []resource.Site { return s.byFile[file] }

// Ghosts returns the uses of a resource in the application that the code graph does not lead to.
func (s *Survey) Ghosts(id string) []resource.Site {
	return Where(s.SitesOf(id), func(site resource.Site) bool { return site.IsGhost() && site.IsLive() })
}

// IsForeign tells whether a table, column or route belongs to another system: a system catalogue, a database that the
// product's users connect to, an outside API. Where the repository has no schema or no routes, there is no telling.
func (s *Survey) IsForeign(id string) bool {
	id = resource.TableOf(id)
	kind, name := resource.Split(id)
	_, inSchema := s.Report.Schema[name]
	judged := kind == resource.Table && len(s.Report.Schema) > 0 && !inSchema || kind == resource.Route && s.serves
	return judged && !slices.ContainsFunc(s.SitesOf(id), isOwner)
}

// Cite cites the line of a site.
func (s *Survey) Cite(site resource.Site) []cite.Evidence {
	file, at := site.At.File, site.At.Offset
	rest := file.Source[at:min(at+30, len(file.Source))]
	if end := strings.IndexAny(rest, " \t\r\n`|*"); end >= 0 {
		rest = rest[:end]
	}
	return s.Sources.At(file.Path, site.At.Line(), rest)
}

// IsSource tells whether a file is code that people wrote for the application itself.
func IsSource(file *fact.File) bool {
	return (file.Language.IsCode() || file.Language == fact.Other) && !file.Test && !file.Generated
}

// Where returns the items that keep accepts.
func Where[T any](items []T, keep func(T) bool) []T {
	var kept []T
	for _, item := range items {
		if keep(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

// First returns at most n items.
func First[T any](items []T, n int) []T { return items[:min(len(items), n)] }

// GroupBy sorts items into groups, the largest first. An item whose key is "" is left out.
func GroupBy[T any](items []T, key func(T) string) []Group[T] {
	members := map[string][]T{}
	for _, item := range items {
		if k := key(item); k != "" {
			members[k] = append(members[k], item)
		}
	}
	var groups []Group[T]
	for k, items := range members {
		groups = append(groups, Group[T]{k, items})
	}
	slices.SortFunc(groups, func(a, b Group[T]) int {
		return cmp.Or(len(b.Items)-len(a.Items), cmp.Compare(a.Key, b.Key))
	})
	return groups
}

// Group is the items that share a key.
type Group[T any] struct {
	Key   string
	Items []T
}

// FileOf is the key that groups sites by file.
func FileOf(site resource.Site) string { return site.At.File.Path }

// Ranked returns the files of a map, the highest value first.
func Ranked[V cmp.Ordered](values map[*fact.File]V) []*fact.File {
	return slices.SortedFunc(maps.Keys(values), func(a, b *fact.File) int {
		return cmp.Or(cmp.Compare(values[b], values[a]), cmp.Compare(a.Path, b.Path))
	})
}

// Definitions returns a file's named classes and functions, their methods, and its top-level variables.
func Definitions(file *fact.File) []fact.Node {
	var all []fact.Node
	var visit func(holder fact.Node)
	visit = func(holder fact.Node) {
		for n := range holder.Kids(fact.Body) {
			if n.Definition() == n && !n.Has(fact.Synthetic|fact.Namespace) {
				all = append(all, n)
			}
			if n.Kind() == fact.Class || n.Kind() == fact.Block {
				visit(n)
			}
		}
	}
	visit(file.Root())
	return all
}

// Keys returns the keys of groups.
func Keys[T any](groups []Group[T]) []string {
	names := make([]string, len(groups))
	for i, group := range groups {
		names[i] = group.Key
	}
	return names
}

// IsTooling tells by its path whether a file serves the developers and not the application.
func IsTooling(file string) bool {
	const folders = "scripts script tools devtools hack examples example docs contrib dev"
	segments := strings.Split(manifest.Dir(file), "/")
	// Deep in the code, such a folder is a feature: a product may have tools and scripts of its own.
	isNamedSo := slices.ContainsFunc(First(segments, 2), func(name string) bool { return lex.Among(name, folders) })
	return isNamedSo || lex.StartsWith(file, ".", "bin/") || path.Base(file) == "magefile.go"
}
