package project

import (
	"path"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
)

// namespace returns the module of the namespace that a file declares, and makes it if there is none.
func (x *Index) namespace(file *fact.File) *Module {
	family, traits := file.Language.Family(), file.Language.Traits()
	if x.globals[family] == nil {
		x.globals[family] = newModule("namespace", string(family))
	}
	global := x.globals[family]
	m := global.make(file.Package, ".")
	if m.visible != nil {
		return m
	}
	m.visible = []*Module{m}
	for outer := m.parent; outer != nil; outer = outer.parent {
		if traits.NestedNamespaces || traits.GlobalNamespace && outer == global {
			m.visible = append(m.visible, outer)
		}
	}
	return m
}

func (x *Index) importNamespace(from *fact.File, source string) *Module {
	family := from.Language.Family()
	if isFile := fact.ByEnding(path.Ext(source)) == from.Language; isFile {
		if m := x.includedFile(from, source); m != nil {
			return m
		}
	}
	if m := x.globals[family].find(source, "."); m != nil || !from.Language.Traits().NestedNamespaces {
		return m
	}
	// A using inside a namespace may start from that namespace or one around it.
	for _, outer := range x.Visible(from) {
		if m := outer.find(source, "."); m != nil {
			return m
		}
	}
	return nil
}

// rubyModule returns the one module of a project's Ruby files, which autoloading makes visible to each other.
func (x *Index) rubyModule(p *Project) *Module {
	if p.ruby == nil {
		p.ruby = newModule("project", p.Dir)
		p.ruby.visible = []*Module{p.ruby}
		if p.Dir != "" {
			p.ruby.visible = append(p.ruby.visible, x.rubyModule(x.projects[""]))
		}
	}
	return p.ruby
}

func (x *Index) importRuby(from *fact.File, source string) *Module {
	file := strings.TrimSuffix(source, ".rb") + ".rb"
	if strings.HasPrefix(source, ".") {
		return x.moduleAt(join(from.Path, "..", file))
	}
	for p := x.Of(from.Path); p != nil; p = p.parent {
		for _, loadPath := range []string{"lib", "", "app", "spec", "test"} {
			if m := x.moduleAt(join(p.Dir, loadPath, file)); m != nil && !p.requires(source) {
				return m
			}
		}
	}
	// A gem that lives in the repository has its library under its own manifest.
	for _, gem := range x.manifests {
		if strings.HasSuffix(gem.Path, ".gemspec") {
			if m := x.moduleAt(join(gem.Dir, "lib", file)); m != nil {
				return m
			}
		}
	}
	return nil
}

// includedFile finds what a shell script sources or PHP requires. The working folder is unknown, and so is a leading
// "$DIR/" or "$(dirname "$0")/", so each folder above the file is tried.
func (x *Index) includedFile(from *fact.File, source string) *Module {
	if variable := strings.LastIndexAny(source, "$)}`"); variable >= 0 {
		_, source, _ = strings.Cut(source[variable:], "/")
	}
	source = strings.Trim(source, `"'`)
	for dir := range folders(from.Path) {
		if m := x.moduleAt(join(dir, strings.TrimPrefix(source, "/"))); m != nil {
			return m
		}
	}
	return nil
}
