package controller

import (
	"path"
	"regexp"
	"sort"
	"strings"
	"sync"

	"github.com/shadowscan/shadowscan/internal/detect/route/mount"
	"github.com/shadowscan/shadowscan/internal/detect/route/pattern"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

var (
	documentedPath    = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?:^[\s*]*|\bpath\s*=\s*)"([^"]*)"`) })
	documentedMethods = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\bmethods\s*=\s*(\{[^}]*\}|"[^"]*")`) })
)

const documentedRoute = "@Route("

// hasDocumentedRoutes tells whether a file uses the annotations that Symfony reads from doc comments.
func hasDocumentedRoutes(file *fact.File) bool {
	return file.Language == fact.PHP && strings.Contains(file.Source, documentedRoute)
}

// documentedRoutes reads each @Route("/path", methods={"GET"}) in the comment right before a PHP definition.
func documentedRoutes(definition fact.Node) []mapping {
	file, start := definition.File(), definition.Span().Start
	i := sort.Search(len(file.Comments), func(i int) bool { return file.Comments[i].End > start }) - 1
	if file.Language != fact.PHP || i < 0 || strings.TrimSpace(file.Source[file.Comments[i].End:start]) != "" {
		return nil
	}
	var mappings []mapping
	at := file.Comments[i].Start
	for n, text := range strings.Split(file.Source[at:file.Comments[i].End], documentedRoute) {
		if found := documentedPath().FindStringSubmatchIndex(text); n > 0 && found != nil {
			spelled := &resolve.Value{
				Kind: resolve.Literal, Text: text[found[2]:found[3]], At: fact.Place{File: file, Offset: at + found[2]},
				Node: definition, Detail: &resolve.Detail{},
			}
			m := mapping{annotation: definition, path: mount.Path{Text: spelled.Text, Spelling: resolve.Spelling{spelled}, Value: spelled}}
			if listed := documentedMethods().FindStringSubmatch(text); listed != nil {
				m.methods = mount.VerbsIn(listed[1])
			}
			mappings = append(mappings, m)
		}
		at += len(text) + len(documentedRoute)
	}
	return mappings
}

// symfonyRoutes reads a YAML file of routes, and of the folders and files that it imports under a prefix.
func (f *fileReader) symfonyRoutes(file *fact.File) {
	if !strings.Contains(file.Path, "config/") || !strings.Contains(file.Path, "rout") {
		return
	}
	place := mount.Place{Router: file.Root()}
	for entry := range file.Root().Kid(fact.Body).Kids(fact.Item) {
		options := entry.Kid(fact.Value)
		if resource := options.Entry("resource"); resource.OK() {
			prefix := mount.Forms(mount.Paths(f.Evaluator, f.Eval(options.Entry("prefix"))), pattern.Braces)
			if !options.Entry("prefix").OK() {
				prefix = nil
			}
			f.symfonyImport(resource, place.Under(prefix...))
		}
		if !options.Entry("path").OK() || !options.Entry("controller").OK() && !options.Entry("defaults").OK() && !options.Entry("methods").OK() {
			continue
		}
		for _, spelled := range mount.Paths(f.Evaluator, f.Eval(options.Entry("path"))) {
			route := mount.Route{Place: place.Under(spelled.Forms(pattern.Braces)...), At: options.Entry("path").At()}
			route.Methods = mount.VerbsIn(options.Entry("methods").Code())
			f.found.Add(route)
		}
	}
}

func (f *fileReader) symfonyImport(resource fact.Node, place mount.Place) {
	if inner := resource.Entry("path"); inner.OK() {
		resource = inner
	}
	name, _ := resource.Constant()
	name, _, _ = strings.Cut(name, "*")
	target, followed := path.Join(path.Dir(resource.File().Path), name), false
	if name == "routing.controllers" {
		target = path.Join(f.Projects.Of(resource.File().Path).Dir, "src")
	}
	for _, file := range f.Files() {
		if file != resource.File() && (file.Path == target || strings.HasPrefix(file.Path, target+"/")) {
			f.found.Edges = append(f.found.Edges, mount.Edge{Child: file.Root(), Parent: place, At: resource.At()})
			followed = true
		}
	}
	if !followed {
		f.found.Open(place, resource.At())
	}
}
