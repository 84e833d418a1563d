package project

import (
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/repo/manifest"
)

// Module is a scope of top-level names: a file in Python, JavaScript, Rust and shell, a package in Go, a namespace in
// Java, Kotlin, C# and PHP, and all the files of a project in Ruby. Each module has one pointer.
type Module struct {
	ID ModuleID
	// Paths holds those of its files. It is empty for a folder or namespace that only holds other modules.
	Paths []string

	parent   *Module
	children map[string]*Module
	// visible is what Visible answers for the module's files.
	visible []*Module
}

// child returns the inner module of a name, and makes it if there is none.
func (m *Module) child(name string) *Module {
	if m.children[name] == nil {
		if m.children == nil {
			m.children = map[string]*Module{}
		}
		m.children[name] = newModule(m.ID.String(), name)
		m.children[name].parent = m
	}
	return m.children[name]
}

// make returns the module at a path below m, and makes what is missing.
func (m *Module) make(name, separator string) *Module {
	for part := range strings.SplitSeq(name, separator) {
		if part != "" {
			m = m.child(part)
		}
	}
	return m
}

// find returns the module at a path below m, or nil.
func (m *Module) find(name, separator string) *Module {
	for part := range strings.SplitSeq(name, separator) {
		if m != nil && part != "" {
			m = m.children[part]
		}
	}
	return m
}

func (x *Index) addModules(files []*fact.File) {
	var python, rust []*fact.File
	for _, file := range files {
		switch file.Language.Traits().Modules {
		case fact.FolderPackages:
			x.put(file, x.golang.add(file))
		case fact.Namespaces:
			x.put(file, x.namespace(file))
		case fact.WholeProject:
			x.put(file, x.rubyModule(x.Of(file.Path)))
		case fact.DottedFiles:
			python = append(python, file)
		case fact.CrateTree:
			rust = append(rust, file)
		default:
			x.put(file, newModule("file", file.Path))
		}
	}
	x.addPython(python)
	x.addRust(rust)
}

func (x *Index) put(file *fact.File, m *Module) {
	m.Paths = append(m.Paths, file.Path)
	x.modules[file.Path] = m
}

// moduleAt returns the module of the file at a path, or nil.
func (x *Index) moduleAt(file string) *Module { return x.modules[file] }

// ModuleOf returns the module that a file's top-level names belong to; nil only for a file that was not indexed.
func (x *Index) ModuleOf(file *fact.File) *Module { return x.modules[file.Path] }

// Child returns a submodule, subpackage or inner namespace, or nil.
func (x *Index) Child(m *Module, name string) *Module {
	if m == nil {
		return nil
	}
	return m.children[name]
}

// Visible returns the modules whose names a file uses without an import, nearest first. A module that is the file
// alone is not among them. The caller must not change the slice.
func (x *Index) Visible(file *fact.File) []*Module {
	if m := x.modules[file.Path]; m != nil {
		return m.visible
	}
	return nil
}

// Root returns the module that the first word of a qualified name means with no import, or nil.
func (x *Index) Root(from *fact.File, name string) *Module {
	switch traits := from.Language.Traits(); {
	case traits.Modules == fact.Namespaces && !traits.NestedNamespaces && !traits.GlobalNamespace:
		return x.Child(x.globals[from.Language.Family()], name)
	case traits.Modules == fact.Namespaces:
		for _, m := range x.Visible(from) {
			if inner := m.children[name]; inner != nil {
				return inner
			}
		}
	case traits.Modules == fact.CrateTree:
		return x.rustRoot(from, name)
	}
	return nil
}

// importKey holds all that an import's meaning depends on, in the languages that search for it.
type importKey struct {
	family      fact.Language
	dir, source string
}

// Import returns the module that an Import's Source or the argument of a require() names, or nil when that is
// outside the repository or is no module of its own (a class, an inline Rust mod).
func (x *Index) Import(from *fact.File, source string) *Module {
	switch from.Language.Traits().Modules {
	case fact.FolderPackages:
		return x.remembered(from, source, x.importGo)
	case fact.DottedFiles:
		return x.remembered(from, source, x.importPython)
	case fact.ScriptFiles:
		return x.remembered(from, source, x.importScript)
	case fact.Namespaces:
		return x.importNamespace(from, source)
	case fact.CrateTree:
		return x.importRust(from, source)
	case fact.WholeProject:
		return x.importRuby(from, source)
	case fact.IncludedFiles:
		return x.includedFile(from, source)
	}
	return nil
}

func (x *Index) remembered(from *fact.File, source string, search func(from, source string) *Module) *Module {
	key := importKey{from.Language.Family(), manifest.Dir(from.Path), source}
	x.importsMutex.RLock()
	m, known := x.imports[key]
	x.importsMutex.RUnlock()
	if !known {
		m = search(from.Path, source)
		x.importsMutex.Lock()
		defer x.importsMutex.Unlock()
		x.imports[key] = m
	}
	return m
}
