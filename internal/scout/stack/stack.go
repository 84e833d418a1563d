// Package stack names the technologies of a repository, with their locked versions, from its manifests, lockfiles,
// container images and tell-tale files. It needs no scan.
package stack

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/repo/manifest"
	"github.com/shadowscan/shadowscan/internal/scout/cite"
)

// The categories that others ask about. The catalogue has the rest.
const (
	Language       = "language"
	PackageManager = "package-manager"
	Framework      = "framework"
	Database       = "database"
	ORM            = "orm"
	Migrations     = "migrations"
	Queue          = "queue"
	Authentication = "authentication"
	Test           = "test"
)

// Stack is what a repository is built with.
type Stack struct {
	// Entries is in order of category, and within one the best attested first.
	Entries      []Entry
	Dependencies []Dependency
	Locks        []Lock
	// Projects holds the folders that have a manifest, sorted; "" is the root.
	Projects []string

	// aside holds the folders of the projects that are no part of the product.
	aside []string
	// typed holds the Vue and Svelte files whose script is TypeScript.
	typed map[string]bool
}

// Entry is one technology at one version.
type Entry struct {
	Name     string `json:"name"`
	Category string `json:"category"`
	// Version is the locked version, else the range that is asked for.
	Version string `json:"version,omitempty"`
	Locked  bool   `json:"locked,omitempty"`
	// Files counts a language's source files.
	Files int `json:"files,omitempty"`
	// Via is the client or wrapper that is the only sign of the technology.
	Via string `json:"via,omitempty"`
	// Projects holds the folders whose manifests ask for it; "." is the root.
	Projects []string        `json:"projects,omitempty"`
	Evidence []cite.Evidence `json:"evidence"`

	place int
	// weight is how strongly the repository attests the entry.
	weight int
}

// Lock is a file that fixes the versions of direct dependencies.
type Lock struct {
	File         string
	Dependencies int
	Evidence     []cite.Evidence
}

// The weights of evidence, weakest first.
const (
	byFile = iota
	byDevClient
	byClient
	byImage
	byDevPackage
	byPackage
)

type reader struct {
	Stack
	sources   *cite.Sources
	paths     []string
	manifests []*manifest.Manifest
	locks     map[string]lock
	// requests holds the mentions of each package, by folded name.
	requests map[string][]request
}

// Read finds the stack of the files at paths, which should leave out tests and fixtures.
func Read(sources *cite.Sources, paths, tests []string) *Stack {
	r := &reader{sources: sources, locks: map[string]lock{}, requests: map[string][]request{}}
	r.paths = slices.SortedStableFunc(slices.Values(paths), nearerFirst)
	for _, file := range slices.Concat(r.paths, testProjects(tests)) {
		if _, ok := manifest.KindOf(file); !ok {
			continue
		}
		if m := manifest.Parse(file, sources.Text(file)); m != nil {
			r.manifests = append(r.manifests, m)
			if !m.Shared && !slices.Contains(r.Projects, m.Dir) {
				r.Projects = append(r.Projects, m.Dir)
			}
		}
	}
	slices.Sort(r.Projects)
	r.readDependencies()
	r.setAside()
	r.addPackages()
	r.addRuntimes()
	r.addImages()
	r.addFiles()
	r.addLanguages(tests)
	r.addLocks()
	// The catalogue's order stands unless several more projects use one than the other.
	slices.SortStableFunc(r.Entries, func(a, b Entry) int {
		return cmp.Or(a.place-b.place, b.size()-a.size(), b.weight-a.weight, len(b.Projects)/3-len(a.Projects)/3)
	})
	return &r.Stack
}

// size orders languages. Hundreds of migrations or scripts do not make SQL or shell what a product is written in.
func (e Entry) size() int {
	if e.Name == "SQL" || e.Name == "Shell" {
		return e.Files / 10
	}
	return e.Files
}

// Of returns the entries of a category.
func (s *Stack) Of(category string) []Entry {
	return slices.DeleteFunc(slices.Clone(s.Entries), func(e Entry) bool { return e.Category != category })
}

// Find returns the first entry of a name, or nil.
func (s *Stack) Find(name string) *Entry {
	if i := slices.IndexFunc(s.Entries, func(e Entry) bool { return e.Name == name }); i >= 0 {
		return &s.Entries[i]
	}
	return nil
}

// Title returns the entry's name, with the version where that is certain.
func (e Entry) Title() string {
	if !e.Locked {
		return e.Name
	}
	return e.Name + " " + e.Version
}

// Major returns the part of the version within which code stays compatible: "2" of 2.3.2, and "0.7" of 0.7.5.
func (e Entry) Major() string {
	parts := strings.Split(e.Version, ".")
	if parts[0] == "0" && len(parts) > 1 {
		return "0." + parts[1]
	}
	return parts[0]
}

// addPackages goes through the catalogue in its order, which puts a server's framework before a browser's.
func (r *reader) addPackages() {
	keys := make([]string, len(r.Dependencies))
	for i, d := range r.Dependencies {
		keys[i] = packageKey(manifest.Ecosystem(d.Ecosystem), d.Name)
	}
	for _, t := range catalog() {
		for i, d := range r.Dependencies {
			e := Entry{Evidence: d.evidence, Projects: []string{cmp.Or(d.Project, ".")}}
			switch {
			case r.IsAside(d.Project+"/") || d.Dev && t.Server:
				continue
			case matchesPackage(t.Packages, keys[i]):
				e.Version, e.Locked, e.weight = d.Version, d.Locked, byPackage
			case matchesPackage(t.Through, keys[i]):
				e.Via, e.weight, e.Evidence = shortName(d.Name), byClient, d.evidence[max(len(d.evidence)-1, 0):]
			default:
				continue
			}
			if t.category == Framework {
				e.weight = byPackage
			}
			if d.Dev && t.category != Test {
				e.weight--
			}
			r.add(t, e)
		}
	}
}

// add records evidence of a technology. Only packages at two major versions, in two projects, make two entries.
func (r *reader) add(t *technology, e Entry) {
	if len(e.Evidence) == 0 {
		return
	}
	e.Name, e.Category, e.place = t.Name, t.category, t.place
	i := slices.IndexFunc(r.Entries, func(old Entry) bool {
		apart := old.Locked && e.Locked && old.Major() != e.Major() && min(old.weight, e.weight) >= byDevPackage
		return old.Name == e.Name && (!apart || t.category == Language || slices.Contains(old.Projects, e.Projects[0]))
	})
	if i < 0 {
		r.Entries = append(r.Entries, e)
		return
	}
	old := &r.Entries[i]
	saysMore := old.Version == "" && (e.Version != "" || e.weight > old.weight)
	isSurer := e.Locked && !old.Locked && e.weight >= old.weight
	if saysMore || isSurer {
		old.Version, old.Locked, old.Via, old.Evidence = e.Version, e.Locked, e.Via, e.Evidence
	}
	old.Files, old.weight = old.Files+e.Files, max(old.weight, e.weight)
	for _, project := range e.Projects {
		if !slices.Contains(old.Projects, project) {
			old.Projects = append(old.Projects, project)
		}
	}
}

func (r *reader) addLocks() {
	at, counted := map[string]int{}, map[[2]string]bool{}
	for _, d := range r.Dependencies {
		if !d.Locked || len(d.evidence) == 0 || r.IsAside(d.Project+"/") {
			continue
		}
		file := cmp.Or(d.lockfile, d.evidence[0].File)
		if _, seen := at[file]; !seen {
			at[file] = len(r.Locks)
			r.Locks = append(r.Locks, Lock{File: file, Evidence: d.evidence[:1]})
		}
		if !counted[[2]string{file, d.Name}] {
			counted[[2]string{file, d.Name}] = true
			r.Locks[at[file]].Dependencies++
		}
	}
	slices.SortStableFunc(r.Locks, func(a, b Lock) int { return b.Dependencies - a.Dependencies })
}

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }
