package project

import (
	"path"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/repo/manifest"
)

type rustCrates struct {
	// libraries holds the repository's library crates, by the name that code uses.
	libraries map[string]*Module
	// roots marks the top module of each crate.
	roots map[*Module]bool
}

// addRust mirrors the folders: a/b.rs and a/b/mod.rs are both a.b, and a crate's top file stands for its folder.
func (x *Index) addRust(files []*fact.File) {
	x.rust = rustCrates{libraries: map[string]*Module{}, roots: map[*Module]bool{}}
	libraries := map[string]string{}
	for _, m := range x.manifests {
		if m.Ecosystem == manifest.Cargo && m.Name != "" {
			libraries[join(m.Dir, m.Entries["."][0])] = strings.ReplaceAll(m.Name, "-", "_")
		}
	}
	tree := newModule("crates")
	// borrowed maps the top file of a second crate in a folder to the folder, whose modules it shares.
	borrowed := map[*Module]*Module{}
	for _, file := range files {
		dir, name := manifest.Dir(file.Path), strings.TrimSuffix(path.Base(file.Path), ".rs")
		folder, library := tree.make(dir, "/"), libraries[file.Path]
		isTop := library != "" || name == "lib" || name == "main"
		m := folder
		switch {
		case name != "mod" && !isTop && x.holdsCrates(dir), (name == "mod" || isTop) && len(folder.Paths) > 0:
			m, isTop = newModule("file", file.Path), true
			borrowed[m] = folder
		case name != "mod" && !isTop:
			m = folder.child(name)
		}
		x.put(file, m)
		x.rust.roots[m] = x.rust.roots[m] || isTop
		// A tree that is scanned without its lib.rs or main.rs still has its crate in src.
		before, _, inSource := strings.Cut("/"+file.Path, "/src/")
		if inSource && x.projects[strings.TrimPrefix(before, "/")] != nil {
			x.rust.roots[tree.make(before+"/src", "/")] = true
		}
		if library != "" {
			x.rust.libraries[library] = m
		}
	}
	for m, folder := range borrowed {
		m.children = folder.children
	}
}

// holdsCrates tells whether each file of a folder is a crate of its own.
func (x *Index) holdsCrates(dir string) bool {
	switch path.Base(dir) {
	case "bin":
		return path.Base(manifest.Dir(dir)) == "src"
	case "tests", "examples", "benches":
		return x.projects[manifest.Dir(dir)] != nil
	}
	return false
}

func (x *Index) rustRoot(from *fact.File, name string) *Module {
	m := x.modules[from.Path]
	if m == nil {
		return nil
	}
	switch name {
	case "self":
		return m
	case "super":
		return m.parent
	case "crate":
		for !x.rust.roots[m] && m.parent != nil {
			m = m.parent
		}
		return m
	}
	if inner := m.children[name]; inner != nil {
		return inner
	}
	return x.rust.libraries[name]
}

func (x *Index) importRust(from *fact.File, source string) *Module {
	first, rest, _ := strings.Cut(source, ".")
	m := x.rustRoot(from, first)
	for part := range strings.SplitSeq(rest, ".") {
		switch {
		case m == nil || part == "" || part == "self":
		case part == "super":
			m = m.parent
		default:
			m = m.children[part]
		}
	}
	return m
}
