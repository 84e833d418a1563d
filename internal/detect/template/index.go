package template

import (
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/detect"
	"github.com/shadowscan/shadowscan/internal/detect/lookup"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/repo/walk"
	"github.com/shadowscan/shadowscan/internal/resource"
)

// match is a file, with the folder below which a name leads to it.
type match struct {
	file   *file
	folder string
	// prefix is the namespace that the name starts with, such as "shop::".
	prefix    string
	hasEnding bool
}

// style is how the names below a folder are written.
type style struct {
	prefix    string
	hasEnding bool
}

// index finds the file that a name means.
//
// Where an engine searches is set in too many ways to be read, so it is worked out. A folder is searched if it has an
// engine's name for it, if the code spells it, or if names lead there that lead nowhere else. A folder inside one whose
// own names are in use does not count, or a template that was moved into it would seem not to have moved.
type index struct {
	scan  *detect.Scan
	roots rootNames
	files []*file
	// others holds the paths that are neither pages nor code, by their stems.
	others map[string][]string
	// byName holds each file under each end of its path, in each spelling.
	byName   map[string][]match
	names    func() lookup.Names
	searched map[string]bool
	// styles counts, for each folder, the uses that are written in each way.
	styles map[string]map[style]int
	// marked holds the patterns whose files are already marked, with whether there were any.
	marked map[string]bool
}

func newIndex(scan *detect.Scan, roots rootNames, all gathered) *index {
	x := &index{
		scan: scan, roots: roots, others: map[string][]string{}, byName: map[string][]match{},
		searched: map[string]bool{}, styles: map[string]map[style]int{}, marked: map[string]bool{},
	}
	x.names = sync.OnceValue(func() lookup.Names { return lookup.NamesOf(x.byName) })
	spelled := map[string]bool{}
	for _, folder := range all.folders {
		spelled[folder] = true
	}
	for _, name := range scan.Paths {
		f := &file{path: name, roots: roots.around(name)}
		if !isPage(name) && !fact.ByEnding(path.Ext(name)).IsCode() {
			x.others[stem(name)] = append(x.others[stem(name)], name)
		}
		isHidden := strings.HasPrefix(path.Base(name), ".")
		if isHidden || !isPage(name) && (len(f.roots) == 0 || !mayBeInRoot(name)) || x.isOfChart(f) {
			continue
		}
		x.files = append(x.files, f)
		for rest, more := name, true; more; _, rest, more = strings.Cut(rest, "/") {
			folder := name[:len(name)-len(rest)]
			for _, spelling := range spellings(rest) {
				m := match{file: f, folder: folder, hasEnding: spelling == rest}
				x.byName[spelling] = append(x.byName[spelling], m)
			}
			isSpelled := slices.ContainsFunc(f.roots, func(root string) bool {
				below, ok := strings.CutPrefix(folder, root)
				return ok && (below == "" || spelled[path.Base(root)+"/"+below])
			})
			if isSpelled {
				x.searched[folder] = true
			}
		}
	}
	return x
}

// isOfChart tells the templates of a Helm chart, which are deployment files.
func (x *index) isOfChart(f *file) bool {
	return slices.ContainsFunc(f.roots, func(root string) bool {
		_, found := slices.BinarySearch(x.scan.Paths, path.Join(root, "..", "Chart.yaml"))
		return found
	})
}

func (x *index) projectOf(file string) string { return x.scan.Projects.Of(file).Dir }

// learnFolders adds the searched folders that only the names in use reveal.
func (x *index) learnFolders(uses []use, defined map[string]bool) {
	inUse := map[string]bool{}
	var lost []use
	for _, u := range uses {
		matches := x.find(u)
		for _, m := range matches {
			inUse[m.folder] = true
		}
		if len(matches) == 0 && u.MustExist() && !defined[u.Names[0]] {
			lost = append(lost, u)
		}
	}
	for _, u := range lost {
		for _, m := range x.byName[clean(u.Names[0])] {
			isOwn := x.projectOf(m.file.path) == x.projectOf(u.Place().File.Path) && !walk.IsTest(m.file.path)
			if isOwn && !isInside(m.folder, inUse) && !isServed(m.file.path) {
				x.searched[m.folder] = true
			}
		}
	}
}

func isInside(folder string, others map[string]bool) bool {
	for i, c := range folder {
		if c == '/' && others[folder[:i+1]] {
			return true
		}
	}
	return false
}

// isServed tells the pages that are sent as they are.
func isServed(file string) bool {
	return slices.ContainsFunc(strings.Split(path.Dir(file), "/"), func(part string) bool {
		return part == "static" || part == "docs" || part == "wwwroot"
	})
}

func clean(name string) string { return catalog.PathSpelling.Key(name) }

// find returns the files that the first of a use's names to mean any means.
func (x *index) find(u use) []match {
	if u.IsComputed() {
		return nil
	}
	for _, name := range u.Names {
		matches := x.among(u, clean(name), func(m match) bool {
			// A name may also be a path from above its root: "web/templates/cart.html".
			spellsRoot := len(m.file.roots) > 0 && len(m.folder) < len(m.file.roots[0])
			return x.searched[m.folder] || spellsRoot || u.byBaseName
		})
		if len(matches) == 0 {
			matches = x.inNamespace(u, clean(name))
		}
		if len(matches) > 0 {
			return matches
		}
	}
	return nil
}

// among returns the files of a name that pass a test.
func (x *index) among(u use, name string, passes func(match) bool) []match {
	return x.nearest(u.Place().File, x.byName[name], passes)
}

// nearest returns the matches that pass a test; of those, the ones of a file's own project, if it has any.
func (x *index) nearest(from *fact.File, matches []match, passes func(match) bool) []match {
	var own, others []match
	for _, m := range matches {
		switch {
		case !passes(m) || !from.Test && walk.IsTest(m.file.path):
		case x.projectOf(m.file.path) == x.projectOf(from.Path):
			own = append(own, m)
		default:
			others = append(others, m)
		}
	}
	if len(own) > 0 {
		return own
	}
	return others
}

// inNamespace finds "shop::cart", "@Shop/cart.html.twig" or "shop/cart.html" in a root that lies in a folder named
// after the namespace, as a package's, a bundle's or a theme's does.
func (x *index) inNamespace(u use, name string) []match {
	namespace, rest, found := strings.Cut(name, "::")
	if !found {
		namespace, rest, _ = strings.Cut(name, "/")
	}
	word := catalog.FoldedSpelling.Key(strings.TrimLeft(namespace, "@!"))
	isMarked := found || strings.HasPrefix(name, "@")
	matches := x.among(u, rest, func(m match) bool {
		parts := strings.Split(catalog.FoldedSpelling.Key(m.folder), "/")
		if !isMarked {
			return x.searched[m.folder] && slices.Contains(parts, word) && slices.Contains(parts, "themes")
		}
		isNamed := slices.Contains(parts, word) || slices.Contains(parts, word+"bundle")
		return isNamed && len(m.file.roots) > 0 && (x.searched[m.folder] || parts[len(parts)-2] == word)
	})
	for i := range matches {
		matches[i].prefix = name[:len(name)-len(rest)]
	}
	return matches
}

// count notes that a use names some files, and how it writes their names.
func (x *index) count(u use, matches []match) {
	for _, m := range matches {
		m.file.isNamed = true
		if x.searched[m.folder] && u.Certainty != lookup.Assumed {
			if x.styles[m.folder] == nil {
				x.styles[m.folder] = map[style]int{}
			}
			x.styles[m.folder][style{m.prefix, m.hasEnding}]++
		}
	}
}

// usualStyle returns the folder around a file that most names start from, and how they are written.
func (x *index) usualStyle(f *file) (folder string, usual style, isInUse bool) {
	most := 0
	for end := range len(f.path) {
		if end > 0 && f.path[end-1] != '/' {
			continue
		}
		for s, count := range x.styles[f.path[:end]] {
			isFirst := s.prefix < usual.prefix || s.prefix == usual.prefix && s.hasEnding
			if count > most || count == most && folder == f.path[:end] && isFirst {
				folder, usual, most = f.path[:end], s, count
			}
		}
	}
	if most == 0 && len(f.roots) > 0 {
		folder = f.roots[0]
	}
	if most == 0 {
		usual.hasEnding = !impliesEnding(f.path)
	}
	return folder, usual, most > 0
}

// nameOf returns a file's name as the code around it would write it.
func (x *index) nameOf(f *file) string {
	folder, usual, _ := x.usualStyle(f)
	name := f.path[len(folder):]
	switch {
	case isBlade(name):
		name = dotted(bare(name))
	case !usual.hasEnding && len(spellings(name)) > 1:
		name = bare(name)
	}
	return usual.prefix + name
}

// markPossible marks the files that a use may mean besides, and tells whether there are any.
func (x *index) markPossible(u use) (found bool) {
	patterns := []string{u.Elsewhere}
	if u.IsComputed() {
		patterns = append(patterns, u.Names...)
	}
	for _, pattern := range patterns {
		if _, done := x.marked[pattern]; !done && pattern != "" {
			x.marked[pattern] = x.mark(clean(pattern))
		}
		found = found || x.marked[pattern]
	}
	// Set would not let a test's file serve the application, but a folder of pages may well be named tests.
	isOfTest := func(m match) bool { return walk.IsTest(m.file.path) && x.searched[m.folder] }
	return found || slices.ContainsFunc(x.byName[clean(u.Names[0])], isOfTest)
}

func (x *index) mark(pattern string) (found bool) {
	if name, ok := strings.CutPrefix(pattern, resource.Hole+"/"); ok && !strings.Contains(name, resource.Hole) {
		for _, m := range x.byName[name] {
			m.file.mayBeUsed, found = true, true
		}
		return found
	}
	for name := range x.names().Fitting(pattern) {
		for _, m := range x.byName[name] {
			if x.searched[m.folder] || len(m.file.roots) > 0 && len(m.folder) < len(m.file.roots[0]) {
				m.file.mayBeUsed, found = true, true
			}
		}
	}
	return found
}

// isDeclared tells whether a file is a template: one that is named, or a page in a folder of them.
func (x *index) isDeclared(f *file) bool {
	folder, _, isInUse := x.usualStyle(f)
	if len(f.roots) == 0 {
		return f.isNamed || isInUse && folder != ""
	}
	return f.isNamed || isPage(f.path) || isInUse && path.Ext(f.path) != ".js"
}

// needsUse tells whether a template that no use names is unused.
func (x *index) needsUse(f *file) bool {
	_, _, isInUse := x.usualStyle(f)
	isImplied := isImpliedByRails(f.path) || isImpliedByRazor(f.path)
	return f.isNamed || isInUse && len(f.roots) > 0 && isPage(f.path) && !f.mayBeUsed && !isImplied
}
