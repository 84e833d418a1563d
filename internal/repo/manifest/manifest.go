// Package manifest reads what package manifests declare: a name, and dependencies with the lines that spell them.
//
// A manifest that does not parse yields what could be read of it, so that its folder still counts as a project.
package manifest

import (
	"cmp"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
)

// Ecosystem names a family of packages that share a registry.
type Ecosystem string

// The ecosystems. Other marks a project in a language that is read for literals only.
const (
	Go       Ecosystem = "go"
	NPM      Ecosystem = "npm"
	PyPI     Ecosystem = "pypi"
	Maven    Ecosystem = "maven"
	NuGet    Ecosystem = "nuget"
	RubyGems Ecosystem = "rubygems"
	Composer Ecosystem = "composer"
	Cargo    Ecosystem = "cargo"
	Other    Ecosystem = "other"
)

// Manifest is what one file declares.
type Manifest struct {
	Kind
	Path string
	// Name is the name of the package or module.
	Name string
	// Runtime is the language or platform version that the package asks for.
	Runtime      Dependency
	Dependencies []Dependency
	// Replaced maps a Go module to the local folder that stands in for it, relative to the root.
	Replaced map[string]string
	// Entries maps what others may import ("." or "./part") and private aliases ("#part") to the files that may
	// hold it, relative to the manifest's folder. A Rust library has only ".".
	Entries map[string][]string
	// Workspace is set when the manifest gathers other packages of the repository.
	Workspace bool
}

// Dependency is one package that a manifest names. A Maven name is "group:artifact".
type Dependency struct {
	Name string
	// Version is the version or range as written; it may be empty.
	Version string
	Line    int
	// Dev marks what only tests and tools need, Indirect what only other dependencies need,
	// and Local another package of the repository.
	Dev, Indirect, Local bool
}

// Kind is what a manifest's path says about it.
type Kind struct {
	Ecosystem Ecosystem
	// Dir is the folder that the manifest describes; "" for the root.
	Dir string
	// Shared marks a file of versions for the projects below it, which is no project itself.
	Shared bool
	read   func(*Manifest, text)
}

var byName = map[string]Kind{
	"go.mod":                   {Ecosystem: Go, read: readGoMod},
	"package.json":             {Ecosystem: NPM, read: readPackageJSON},
	"composer.json":            {Ecosystem: Composer, read: readComposer},
	"pyproject.toml":           {Ecosystem: PyPI, read: readPyproject},
	"Pipfile":                  {Ecosystem: PyPI, read: readPipfile},
	"setup.py":                 {Ecosystem: PyPI, read: readSetup},
	"Cargo.toml":               {Ecosystem: Cargo, read: readCargo},
	"Gemfile":                  {Ecosystem: RubyGems, read: readGems},
	"pom.xml":                  {Ecosystem: Maven, read: readPom},
	"build.gradle":             {Ecosystem: Maven, read: readGradle},
	"build.gradle.kts":         {Ecosystem: Maven, read: readGradle},
	"libs.versions.toml":       {Ecosystem: Maven, read: readVersionCatalog, Shared: true},
	"Directory.Packages.props": {Ecosystem: NuGet, read: readMSBuild, Shared: true},
	"Directory.Build.props":    {Ecosystem: NuGet, read: readMSBuild, Shared: true},
	"build.sbt":                {Ecosystem: Other, read: readSbt},
	"deno.json":                {Ecosystem: Other},
	"mix.exs":                  {Ecosystem: Other, read: readMix},
	"Package.swift":            {Ecosystem: Other},
	"pubspec.yaml":             {Ecosystem: Other},
}

// KindOf tells whether a path names a manifest, and of what kind.
func KindOf(file string) (Kind, bool) {
	dir, name := path.Split(file)
	kind, ok := byName[name]
	dir = strings.TrimSuffix(dir, "/")
	switch path.Ext(name) {
	case ".csproj", ".fsproj", ".vbproj":
		kind, ok = Kind{Ecosystem: NuGet, read: readMSBuild}, true
	case ".gemspec":
		kind, ok = Kind{Ecosystem: RubyGems, read: readGems}, true
	case ".txt", ".in":
		inFolder := path.Base(dir) == "requirements"
		kind, ok = Kind{Ecosystem: PyPI, read: readRequirements}, inFolder || strings.Contains(name, "requirements")
		if inFolder {
			dir = Dir(dir)
		}
	}
	if name == "libs.versions.toml" {
		dir = Dir(dir)
	}
	kind.Dir = dir
	return kind, ok
}

// ReadAll reads the manifests among paths, in their order.
func ReadAll(tree fs.FS, paths []string) []*Manifest {
	var all []*Manifest
	for _, file := range paths {
		if _, ok := KindOf(file); !ok {
			continue
		}
		if m := Parse(file, ReadText(tree, file)); m != nil {
			all = append(all, m)
		}
	}
	return all
}

// Parse reads one manifest. It returns nil for a file that is none.
func Parse(file, content string) *Manifest {
	kind, ok := KindOf(file)
	// Applications have modules named setup.py too.
	isOwnModule := path.Base(file) == "setup.py" &&
		!strings.Contains(content, "setuptools") && !strings.Contains(content, "distutils")
	if !ok || isOwnModule {
		return nil
	}
	m := &Manifest{Kind: kind, Path: file}
	if kind.read != nil {
		kind.read(m, newText(content))
	}
	slices.SortFunc(m.Dependencies, func(a, b Dependency) int {
		return cmp.Or(cmp.Compare(a.Line, b.Line), cmp.Compare(a.Name, b.Name), cmp.Compare(a.Version, b.Version))
	})
	return m
}

// maxSize is far above any real manifest, and keeps the recursive decoders within their stacks.
const maxSize = 512 << 10

// ReadText returns the start of a manifest-sized file without its byte order mark, or "" if it cannot be read.
func ReadText(tree fs.FS, file string) string {
	f, err := tree.Open(file)
	if err != nil {
		return ""
	}
	defer func() { _ = f.Close() }()
	data, _ := io.ReadAll(io.LimitReader(f, maxSize))
	// PowerShell writes the output of pip freeze as UTF-16. Package names are ASCII, so dropping the zeros reads it.
	if text, wide := strings.CutPrefix(string(data), "\xff\xfe"); wide {
		return strings.ReplaceAll(text, "\x00", "")
	}
	return strings.TrimPrefix(string(data), "\ufeff")
}

// Dir returns the folder of a path; "" for the root.
func Dir(file string) string { return file[:max(strings.LastIndexByte(file, '/'), 0)] }

// Fold returns the form of a package name in which spellings that registries treat alike are equal.
func Fold(name string) string { return strings.ReplaceAll(strings.ToLower(name), "_", "-") }

func (m *Manifest) add(d Dependency) {
	if d.Name != "" {
		m.Dependencies = append(m.Dependencies, d)
	}
}
