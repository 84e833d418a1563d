package stack

import (
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/repo/manifest"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// asideFolders holds the names of the folders whose projects show or serve the product, and are no part of it.
const asideFolders = `docs doc documentation example examples samples sample demo demos benchmark benchmarks contrib
	devtools hack`

// siteGenerators holds the starts of the names of the packages that make a documentation site.
var siteGenerators = []string{
	"@docusaurus/core", "vitepress", "vuepress", "@astrojs/starlight", "nextra", "fumadocs-",
}

// setAside drops the documentation sites and the examples, unless they are all that the repository has.
func (r *reader) setAside() {
	for _, m := range r.manifests {
		isNamedSo := slices.ContainsFunc(strings.Split(strings.ToLower(m.Dir), "/"), func(folder string) bool {
			return lex.Among(folder, asideFolders)
		})
		isSite := slices.ContainsFunc(m.Dependencies, func(d manifest.Dependency) bool {
			return lex.StartsWith(d.Name, siteGenerators...)
		})
		if m.Dir != "" && (isNamedSo || isSite && !isServed(m)) {
			r.aside = append(r.aside, m.Dir)
		}
	}
	isAside := func(dir string) bool { return r.IsAside(dir + "/") }
	if !slices.ContainsFunc(r.Projects, func(dir string) bool { return !isAside(dir) }) {
		r.aside = nil
	}
	r.Projects = slices.DeleteFunc(r.Projects, isAside)
	r.paths = slices.DeleteFunc(r.paths, r.IsAside)
	r.manifests = slices.DeleteFunc(r.manifests, func(m *manifest.Manifest) bool { return isAside(m.Dir) })
}

// IsAside tells whether a file belongs to a documentation site or an example that has its own manifest.
func (s *Stack) IsAside(file string) bool {
	return slices.ContainsFunc(s.aside, func(dir string) bool { return strings.HasPrefix(file, dir+"/") })
}

// isServed tells an application that has its documentation built in from a site that is nothing else.
func isServed(m *manifest.Manifest) bool {
	return slices.ContainsFunc(catalog(), func(t *technology) bool {
		return (t.Server || t.category == ORM) && slices.ContainsFunc(m.Dependencies, func(d manifest.Dependency) bool {
			return !d.Dev && matchesPackage(t.Packages, packageKey(m.Ecosystem, d.Name))
		})
	})
}
