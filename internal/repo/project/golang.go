package project

import (
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/repo/manifest"
)

type goPackages struct {
	// roots maps a module path to the folder of its go.mod.
	roots map[string]string
	// named holds each package by folder and name: a folder may also hold package x_test, or an ignored main.
	named      map[[2]string]*Module
	importable map[string]*Module
}

func newGoPackages(manifests []*manifest.Manifest) goPackages {
	g := goPackages{roots: map[string]string{}, named: map[[2]string]*Module{}, importable: map[string]*Module{}}
	for _, m := range manifests {
		if _, taken := g.roots[m.Name]; m.Ecosystem == manifest.Go && !taken {
			g.roots[m.Name] = m.Dir
		}
	}
	return g
}

func (g goPackages) add(file *fact.File) *Module {
	dir := manifest.Dir(file.Path)
	key := [2]string{dir, file.Package}
	m := g.named[key]
	if m == nil {
		m = newModule("package", dir, file.Package)
		m.visible, g.named[key] = []*Module{m}, m
	}
	if g.importable[dir] == nil && file.Package != "main" && !strings.HasSuffix(file.Path, "_test.go") {
		g.importable[dir] = m
	}
	return m
}

func (x *Index) importGo(from, source string) *Module {
	if strings.HasPrefix(source, ".") {
		return x.golang.importable[join(from, "..", source)]
	}
	own := x.nearest(from, manifest.Go)
	// The longest module path wins.
	for prefix := range folders(source + "/") {
		dir, ok := x.golang.roots[prefix]
		if own != nil {
			if local, replaced := own.Replaced[prefix]; replaced {
				dir, ok = local, true
			} else if own.Name == prefix {
				dir = own.Dir
			}
		}
		folder := join(dir, strings.TrimPrefix(source[len(prefix):], "/"))
		if m := x.golang.importable[folder]; ok && prefix != "" && m != nil {
			return m
		}
	}
	if own != nil {
		return nil
	}
	return x.golang.bySuffix(from, source)
}

// standardRoots are the folders of the standard library that hold other packages.
var standardRoots = []string{
	"archive", "compress", "container", "crypto", "database", "debug", "encoding", "go", "hash",
	"html", "image", "index",
	"io", "log", "math", "mime", "net", "os", "path", "regexp", "runtime", "sync", "testing", "text", "time", "unicode",
}

// bySuffix serves a tree without go.mod, such as one folder of a module: the import path ends in the package's folder.
func (g goPackages) bySuffix(from, source string) *Module {
	first, rest, _ := strings.Cut(source, "/")
	if slices.Contains(standardRoots, first) {
		return nil
	}
	if first == "github.com" || first == "gitlab.com" {
		// The owner and the repository come before any folder.
		_, rest, _ = strings.Cut(rest, "/")
		_, rest, _ = strings.Cut(rest, "/")
	}
	for ; rest != ""; _, rest, _ = strings.Cut(rest, "/") {
		for dir := range folders(from) {
			if target := join(dir, rest); g.importable[target] != nil && target != manifest.Dir(from) {
				return g.importable[target]
			}
		}
	}
	return nil
}
