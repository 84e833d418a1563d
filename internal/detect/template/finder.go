package template

import (
	"path"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect"
	"github.com/shadowscan/shadowscan/internal/detect/lookup"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
)

// Finder offers the search for a template to other detectors.
type Finder struct {
	index *index
	// byFolder holds each file under each end of its folder's path.
	byFolder map[string][]match
}

// NewFinder indexes a repository's templates.
func NewFinder(scan *detect.Scan) Finder {
	f := Finder{newIndex(scan, rootsOf(scan), gathered{}), map[string][]match{}}
	for _, file := range f.index.files {
		for rest, more := path.Dir(file.path)+"/", true; more; _, rest, more = strings.Cut(rest, "/") {
			f.byFolder[rest] = append(f.byFolder[rest], match{file: file})
		}
	}
	return f
}

// Find returns the pages that a name in a file may mean. With a final "/", it means all the pages of a folder.
// Where the usual search fails, any page whose path ends in the name will do.
func (f Finder) Find(name string, from *fact.File) (pages []*fact.File) {
	x, u := f.index, use{Use: lookup.At(fact.Place{File: from}, lookup.Required, name)}
	var matches []match
	if strings.HasSuffix(name, "/") {
		matches = x.nearest(from, f.byFolder[name], func(match) bool { return true })
	} else if x.roots.spell(&u.Use, from, false) {
		if matches = x.find(u); len(matches) == 0 {
			_, rest := cutNamespace(u.Names[len(u.Names)-1])
			matches = x.among(u, strings.TrimLeft(rest, "./"), func(match) bool { return true })
		}
	}
	for _, m := range matches {
		if page := x.scan.FileAt(m.file.path); page.Language == fact.Template {
			pages = append(pages, page)
		}
	}
	return pages
}

// cutNamespace splits "shop::cart" or "@shop/cart.html.twig". Other names have no namespace.
func cutNamespace(name string) (namespace, rest string) {
	if namespace, rest, found := strings.Cut(name, "::"); found {
		return namespace, rest
	}
	if strings.HasPrefix(name, "@") {
		namespace, rest, _ = strings.Cut(name, "/")
		return namespace, rest
	}
	return "", name
}
