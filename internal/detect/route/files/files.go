// Package files reads the frameworks in which a file's place in the tree is its route.
package files

import (
	"path"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect"
	"github.com/shadowscan/shadowscan/internal/detect/route/mount"
	"github.com/shadowscan/shadowscan/internal/detect/route/pattern"
	"github.com/shadowscan/shadowscan/internal/detect/route/table"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

// Reader reads the files of one repository. It is safe for concurrent use.
type Reader struct {
	// configs holds the settings files of Next.js and Nuxt, by their path without its extension.
	configs map[string]*fact.File
	// modules holds the folders that have a file named route.
	modules map[string]bool
}

// NewReader finds the folders that are applications.
func NewReader(scan *detect.Scan) *Reader {
	r := &Reader{configs: map[string]*fact.File{}, modules: map[string]bool{}}
	for _, file := range scan.Files {
		if stem := stemOf(file.Path); strings.HasSuffix(stem, ".config") {
			r.configs[stem] = file
		} else if folder, isRoute := strings.CutSuffix(stem, "/route"); isRoute {
			r.modules[folder] = true
		}
	}
	return r
}

type fileReader struct {
	*Reader
	*resolve.Evaluator
	file  *fact.File
	found *mount.Found
	// context is the application's own base path.
	context string
}

// Read adds the routes that one file stands for.
func (r *Reader) Read(e *resolve.Evaluator, file *fact.File, found *mount.Found) {
	f := &fileReader{Reader: r, Evaluator: e, file: file, found: found}
	name := path.Base(file.Path)
	switch extension := path.Ext(name); {
	case extension == ".cshtml" || extension == ".razor":
		f.razor()
	case extension == ".astro":
		f.astro()
	case strings.HasPrefix(name, "next.config.") || name == "vercel.json":
		f.rewrites()
	case file.Language.Family() != fact.JavaScript || strings.Contains(name, ".test.") || strings.Contains(name, ".spec.") ||
		strings.HasSuffix(name, ".d.ts"):
	case strings.HasPrefix(name, "+"):
		f.svelteKit()
	default:
		f.next()
		f.nuxt()
		f.vuePage()
		f.astro()
		f.remix()
		f.routeConfig()
		f.tanStack()
	}
}

func stemOf(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }

// below splits the file's path at the first of some folders that stands in the root of an application.
func (f *fileReader) below(isRoot func(root string) bool, folders ...string) (root, rest string, ok bool) {
	whole := "/" + f.file.Path
	for at := 0; at < len(whole); at++ {
		for _, folder := range folders {
			if whole[at] == '/' && strings.HasPrefix(whole[at+1:], folder+"/") && isRoot(whole[min(1, at):at]) {
				return whole[min(1, at):at], whole[at+len(folder)+2:], true
			}
		}
	}
	return "", "", false
}

// isApplication returns a test for whether a folder is the root of an application of a framework.
func (f *fileReader) isApplication(framework string) func(root string) bool {
	return func(root string) bool {
		owner := f.Projects.Of(f.file.Path)
		if f.configs[path.Join(root, framework+".config")] != nil {
			return true
		}
		for _, manifest := range owner.Manifests {
			for _, dependency := range manifest.Dependencies {
				if dependency.Name == framework && owner.Dir == root {
					return true
				}
			}
		}
		return false
	}
}

// placeOf reads folders and a file's name as a path: (group) and @slot vanish, [id], [[id]] and [...rest] are parameters.
func placeOf(names string) mount.Place {
	var place mount.Place
	for _, name := range pattern.Segments(names) {
		if strings.HasPrefix(name, "(") && strings.HasSuffix(name, ")") || strings.HasPrefix(name, "@") && !strings.Contains(name, "[") {
			continue
		}
		text := strings.NewReplacer("[[...", "{*", "[...", "{*", "[[", "{?", "[", "{", "]]", "}", "]", "}", "=", ":", "%5F", "_").Replace(name)
		forms := pattern.Forms("/"+text, pattern.Braces)
		if strings.HasPrefix(name, "[[...") {
			forms = append([]string{""}, forms...)
		}
		place = place.Under(forms...)
	}
	return place
}

// withoutIndex drops the name of a file that stands for its folder.
func withoutIndex(name string) string { return strings.TrimSuffix("/"+name, "/index") }

func (f *fileReader) add(place mount.Place, at fact.Place, traits table.Trait, methods ...string) {
	route := mount.Route{Place: place, Methods: methods, At: at, Traits: traits, Context: f.context}
	f.found.Add(route)
	if f.file.Test {
		// In app/api/test/route.ts, "test" is a word of the path.
		route.At, route.Traits = fact.Place{}, traits|table.Implied
		f.found.Add(route)
	}
}

// export returns where the file exports one of some names.
func (f *fileReader) export(names ...string) (fact.Place, bool) {
	for n := range f.file.Root().Kids(fact.Body) {
		if n.Has(fact.Exported) && slices.Contains(names, n.Name()) {
			return n.At(), true
		}
	}
	// The first thing in the file stands for it.
	return fact.Place{File: f.file, Offset: len(f.file.Source) - len(strings.TrimLeft(f.file.Source, " \t\r\n"))}, false
}

// exportedMethods adds a route for each HTTP method that the file exports a handler of.
func (f *fileReader) exportedMethods(place mount.Place) {
	for n := range f.file.Root().Kids(fact.Body) {
		switch name := n.Name(); {
		case !n.Has(fact.Exported):
		case name == "*" || name == "fallback" || name == "ALL":
			f.add(place, n.At(), 0)
		case name != "" && mount.Verb(name) == name:
			f.add(place, n.At(), 0, name)
		}
	}
}

// staticFolders are the folders whose files a server hands out as they are.
var staticFolders = []string{"public", "static", "wwwroot", "webapp", "www", "htdocs", "public_html"}

// Static returns the files of static folders, and the pages that are written in Markdown, as served.
func Static(paths []string) mount.Found {
	var found mount.Found
	serve := func(place mount.Place) { found.Add(mount.Route{Place: place, Traits: table.Implied}) }
	for _, file := range paths {
		segments := strings.Split(file, "/")
		for i, folder := range segments[:len(segments)-1] {
			isStatic, isPage := slices.Contains(staticFolders, folder), strings.HasSuffix(file, ".mdx") && (folder == "app" || folder == "pages")
			if !isStatic && !isPage {
				continue
			}
			rest := strings.Join(segments[i+1:], "/")
			if isPage {
				serve(placeOf(strings.TrimSuffix(withoutIndex(stemOf(rest)), "/page")))
				continue
			}
			serve(mount.Place{Path: []string{rest, folder + "/" + rest, withoutIndex(strings.TrimSuffix(rest, ".html"))}})
		}
	}
	return found
}
