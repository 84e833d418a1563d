package coverage

import (
	"slices"
	"strings"
	"sync"

	"golang.org/x/mod/module"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/repo/manifest"
	"github.com/shadowscan/shadowscan/internal/resource"
)

// library is a framework or data library, under one of its packages.
type library struct {
	name   string
	kind   resource.Kind
	isRead bool
	// pattern is the package's folded name, which may end with "*".
	pattern string
}

var byEcosystem = sync.OnceValue(func() map[manifest.Ecosystem][]library {
	all := map[manifest.Ecosystem][]library{}
	add := func(kind string, libraries map[string][]string, isRead bool) {
		for name, packages := range libraries {
			for _, entry := range packages {
				prefix, pattern, _ := strings.Cut(entry, " ")
				ecosystem := manifest.Ecosystem(prefix)
				all[ecosystem] = append(all[ecosystem], library{name, resource.Kind(kind), isRead, pattern})
			}
		}
	}
	for _, holders := range catalog.Coverage() {
		add(holders.Kind, holders.Read, true)
		add(holders.Kind, holders.Unread, false)
	}
	return all
})

// librariesOf returns the libraries that a manifest's own code needs, in no fixed order.
func librariesOf(m *manifest.Manifest) (libraries []library) {
	var names []string
	for _, dependency := range m.Dependencies {
		name := dependency.Name
		if withoutVersion, major, _ := module.SplitPathVersion(name); strings.HasPrefix(major, "/") {
			name = withoutVersion
		}
		if !dependency.Dev && !dependency.Indirect {
			names = append(names, manifest.Fold(name))
		}
	}
	for _, known := range byEcosystem()[m.Ecosystem] {
		if slices.ContainsFunc(names, known.hasPackage) {
			libraries = append(libraries, known)
		}
	}
	return libraries
}

func (l library) hasPackage(name string) bool {
	start, isOpen := strings.CutSuffix(l.pattern, "*")
	return name == start || isOpen && strings.HasPrefix(name, start)
}
