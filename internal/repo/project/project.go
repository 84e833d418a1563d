// Package project knows how a repository is divided: into projects by its manifests, and into modules by each
// language's rules. It answers which module an import means, and looks at no name inside a module.
package project

import (
	"io/fs"
	"iter"
	"path"
	"strings"
	"sync"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/repo/manifest"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// Index holds a repository's projects and modules. It is safe for concurrent use.
type Index struct {
	paths     []string
	manifests []*manifest.Manifest
	projects  map[string]*Project
	services  map[string]bool

	// modules holds the module of each file by its path. The Index keeps no facts, so that it outlasts edits.
	modules map[string]*Module
	// globals holds the top namespace of each family that has namespaces.
	globals map[fact.Language]*Module
	golang  goPackages
	python  pythonPackages
	script  scriptPackages
	rust    rustCrates
	// imports holds the answers so far. A sync.Map would hash each key through an interface, which is slower.
	imports      map[importKey]*Module
	importsMutex sync.RWMutex
}

// Project is a folder with a package manifest, or the root.
type Project struct {
	// Dir is "" for the root.
	Dir       string
	Manifests []*manifest.Manifest

	parent *Project
	// names holds each dependency's folded name as true, and its beginnings up to a boundary as false.
	names map[string]bool
	// gapless holds the same whole names without their separators.
	gapless []string
	ruby    *Module
}

// NewIndex indexes the files. Paths holds every listed file, sorted; manifests are read from tree.
func NewIndex(tree fs.FS, paths []string, files []*fact.File) *Index {
	x := &Index{
		paths:     paths,
		manifests: manifest.ReadAll(tree, paths),
		projects:  map[string]*Project{"": {}},
		services:  map[string]bool{},
		modules:   make(map[string]*Module, len(files)),
		globals:   map[fact.Language]*Module{},
		imports:   map[importKey]*Module{},
	}
	x.findProjects()
	for _, file := range paths {
		if IsDockerfile(file) {
			x.services[manifest.Dir(file)] = true
		}
	}
	x.golang = newGoPackages(x.manifests)
	x.script = newScriptPackages(tree, paths, x.manifests)
	x.addModules(files)
	return x
}

// IsDockerfile tells whether a path names a Dockerfile.
func IsDockerfile(file string) bool {
	name := path.Base(file)
	return name == "Dockerfile" || name == "Containerfile" || lex.EndsWith(name, ".Dockerfile", ".dockerfile") ||
		strings.HasPrefix(name, "Dockerfile.") && !strings.HasSuffix(name, ".dockerignore")
}

func (x *Index) findProjects() {
	for _, m := range x.manifests {
		if !m.Shared && x.projects[m.Dir] == nil {
			x.projects[m.Dir], x.services[m.Dir] = &Project{Dir: m.Dir}, true
		}
	}
	for dir, p := range x.projects {
		if dir != "" {
			p.parent = x.Of(dir)
		}
	}
	for _, m := range x.manifests {
		p := x.Of(path.Join(m.Dir, "manifest"))
		p.Manifests = append(p.Manifests, m)
		for _, d := range m.Dependencies {
			p.addName(d.Name)
			if _, artifact, ok := strings.Cut(d.Name, ":"); ok {
				p.addName(artifact)
			}
		}
	}
}

func (p *Project) addName(name string) {
	if p.names == nil {
		p.names = map[string]bool{}
	}
	name = manifest.Fold(name)
	p.names[name], p.gapless = true, append(p.gapless, withoutGaps.Replace(name))
	for i := range len(name) {
		if strings.IndexByte("/.:-", name[i]) >= 0 && !p.names[name[:i]] {
			p.names[name[:i]] = false
		}
	}
}

// Manifests returns every manifest, in the order of their paths.
func (x *Index) Manifests() []*manifest.Manifest { return x.manifests }

// Of returns the project of a file: the nearest folder with a package manifest, else the root.
func (x *Index) Of(file string) *Project {
	for dir := range folders(file) {
		if p := x.projects[dir]; p != nil {
			return p
		}
	}
	return x.projects[""]
}

// Service returns the nearest folder of a file that has a manifest or a Dockerfile; "" for the root.
func (x *Index) Service(file string) string {
	for dir := range folders(file) {
		if x.services[dir] {
			return dir
		}
	}
	return ""
}

// Uses tells whether a manifest of p, or of a project above it, names a dependency that is this one or begins with it
// at a name boundary. Case does not count, and a Maven dependency also goes by its artifact alone.
func (p *Project) Uses(dependency string) bool {
	_, begins := p.lookUp(dependency)
	return begins
}

// requires is Uses for the whole name only.
func (p *Project) requires(dependency string) bool {
	whole, _ := p.lookUp(dependency)
	return whole
}

func (p *Project) lookUp(dependency string) (whole, begins bool) {
	dependency = manifest.Fold(dependency)
	for ; p != nil && !whole; p = p.parent {
		is, found := p.names[dependency]
		whole, begins = is, begins || found
	}
	return whole, begins
}

// manifest returns the project's first manifest of an ecosystem, or nil.
func (p *Project) manifest(ecosystem manifest.Ecosystem) *manifest.Manifest {
	for _, m := range p.Manifests {
		if m.Ecosystem == ecosystem {
			return m
		}
	}
	return nil
}

// nearest returns the manifest of an ecosystem that governs a file, or nil.
func (x *Index) nearest(file string, ecosystem manifest.Ecosystem) *manifest.Manifest {
	for p := x.Of(file); p != nil; p = p.parent {
		if m := p.manifest(ecosystem); m != nil {
			return m
		}
	}
	return nil
}

// folders yields the folders that hold a path, from the nearest to the root.
func folders(file string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for dir := manifest.Dir(file); yield(dir) && dir != ""; {
			dir = manifest.Dir(dir)
		}
	}
}

// join is path.Join with "" for the root.
func join(parts ...string) string {
	if joined := path.Join(parts...); joined != "." {
		return joined
	}
	return ""
}
