// Package pages reads the frameworks in which a file's place in the tree is its route.
package pages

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
	"github.com/shadowscan/shadowscan/internal/resource"
)

// Reader reads the files of one repository. It is safe for concurrent use.
type Reader struct {
	// configs holds the paths of files such as next.config.js, by that path without its extension.
	configs map[string]string
	// modules holds the folders that have a file named route.
	modules map[string]bool
}

// NewReader finds the folders that are applications.
func NewReader(scan *detect.Scan) *Reader {
	r := &Reader{configs: map[string]string{}, modules: map[string]bool{}}
	for _, file := range scan.Files {
		if stem := stemOf(file.Path); strings.HasSuffix(stem, ".config") {
			r.configs[stem] = file.Path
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
	case file.Language.Family() != fact.JavaScript, strings.HasSuffix(name, ".d.ts"):
	case strings.Contains(name, ".test."), strings.Contains(name, ".spec."):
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

// anyFolder is a test that takes every folder for the root of an application.
func anyFolder(string) bool { return true }

// config returns the Root of a tool's settings file in a folder, or the zero Node.
func (f *fileReader) config(folder, tool string) fact.Node {
	name, ok := f.configs[path.Join(folder, tool+".config")]
	if !ok {
		return fact.Node{}
	}
	return f.FileAt(name).Root()
}

// isApplication returns a test for whether a folder is the root of an application of a framework.
func (f *fileReader) isApplication(framework string) func(root string) bool {
	return func(root string) bool {
		owner := f.Projects.Of(f.file.Path)
		if f.config(root, framework).OK() {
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

// asBraces rewrites the parameters in the name of a file or folder.
var asBraces = strings.NewReplacer(
	"[[...", "{*", "[...", "{*", "[[", "{?", "[", "{", "]]", "}", "]", "}", "=", ":", "%5F", "_",
)

// placeOf reads folders and a file's name as a path. (group) and @slot vanish; [id], [[id]] and [...rest] are
// parameters.
func placeOf(names string) mount.Place {
	var place mount.Place
	for _, name := range pattern.Segments(names) {
		isGroup := strings.HasPrefix(name, "(") && strings.HasSuffix(name, ")")
		if isGroup || strings.HasPrefix(name, "@") && !strings.Contains(name, "[") {
			continue
		}
		text := asBraces.Replace(name)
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

// add records the route that a file stands for. handler is the export that serves it, or the zero Node if the whole
// file does.
func (f *fileReader) add(place mount.Place, handler fact.Node, traits table.Trait, methods ...string) {
	route := mount.Route{At: handler.At(), Evidence: resource.Convention, Func: f.exported(handler)}
	if !handler.OK() {
		route.At = fact.Place{File: f.file}
	}
	route.Place, route.Traits, route.Methods = place, traits, methods
	f.addRoute(route)
}

// exported returns the function that an export is, or that it wraps: export const GET = withAuth(list).
func (f *fileReader) exported(export fact.Node) fact.Node {
	candidates := []fact.Node{export}
	for call := export.Kid(fact.Value); call.Kind() == fact.Call; call = call.Arg(0) {
		candidates = append(candidates, call.Arg(0), call.Callback())
	}
	for _, candidate := range slices.Backward(candidates) {
		if v := f.Eval(candidate); v.Kind == resolve.Func || v.Kind == resolve.Class {
			return v.Node
		}
	}
	return f.file.Root()
}

func (f *fileReader) addRoute(route mount.Route) {
	route.Context = f.context
	f.found.Add(route)
	if f.file.Test {
		// In app/api/test/route.ts, "test" is a word of the path.
		route.At, route.Traits = fact.Place{}, route.Traits|table.Implied
		f.found.Add(route)
	}
}

// export returns the file's export of one of some names, or the zero Node.
func (f *fileReader) export(names ...string) fact.Node {
	for n := range f.file.Root().Kids(fact.Body) {
		if n.Has(fact.Exported) && slices.Contains(names, n.Name()) {
			return n
		}
	}
	return fact.Node{}
}

// exportedMethods adds a route for each HTTP method that the file exports a handler of.
func (f *fileReader) exportedMethods(place mount.Place) {
	for n := range f.file.Root().Kids(fact.Body) {
		switch name := n.Name(); {
		case !n.Has(fact.Exported):
		case name == "*" || name == "fallback" || name == "ALL":
			f.add(place, n, 0)
		case name != "" && mount.Verb(name) == name:
			f.add(place, n, 0, name)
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
			isPage := strings.HasSuffix(file, ".mdx") && (folder == "app" || folder == "pages")
			if !isPage && !slices.Contains(staticFolders, folder) {
				continue
			}
			rest := strings.Join(segments[i+1:], "/")
			if isPage {
				serve(placeOf(strings.TrimSuffix(withoutIndex(stemOf(rest)), "/page")))
				continue
			}
			page := withoutIndex(strings.TrimSuffix(rest, ".html"))
			serve(mount.Place{Path: []string{rest, folder + "/" + rest, page}})
		}
	}
	return found
}
