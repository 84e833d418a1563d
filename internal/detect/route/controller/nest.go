package controller

import (
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/route/mount"
	"github.com/shadowscan/shadowscan/internal/detect/route/pattern"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

// nestAction adds a route of NestJS: the global prefix, the version, any module's path, then the controller's.
func (f *fileReader) nestAction(a action, route mount.Route) {
	route.Place = a.under(route.Place, pattern.Colons)
	var top mount.Place
	if global := f.configuration(a.class, "setGlobalPrefix"); global.OK() && !f.isExcluded(global, route) {
		top = top.Under(mount.Forms(mount.Paths(f.Evaluator, f.Eval(global.Arg(0))), pattern.Colons)...)
	}
	route.Top = top.Under(f.versions(a)...).Path
	f.found.Add(route)
}

// isExcluded tells whether the global prefix is kept from a route.
func (f *fileReader) isExcluded(global fact.Node, route mount.Route) bool {
	for _, excluded := range f.Elements(f.Member(f.Eval(global.Arg(1)), "exclude")) {
		if excluded.Kind == resolve.Map {
			excluded = f.Member(excluded, "path")
		}
		text, ok := excluded.Constant()
		for _, form := range pattern.Forms(text, pattern.Colons) {
			stem, isOpen := strings.CutSuffix(pattern.Clean(form), pattern.Rest)
			if own := pattern.Clean(route.Path[0]); ok && (own == stem || isOpen && strings.HasPrefix(own, stem)) {
				return true
			}
		}
	}
	return false
}

// versions returns the segments that URI versioning puts before an action's path.
func (f *fileReader) versions(a action) []string {
	enabled := f.configuration(a.class, "enableVersioning")
	options := enabled.Arg(0)
	if !enabled.OK() || options.OK() && options.Entry("type").Name() != "URI" {
		return nil
	}
	prefix := "v"
	if given := options.Entry("prefix"); given.OK() {
		prefix, _ = f.Eval(given).Constant()
	}
	candidates := []fact.Node{
		a.method.Annotated("Version").Arg(0), a.class.Annotated("Controller").Arg(0).Entry("version"), options.Entry("defaultVersion"),
	}
	var forms []string
	if i := slices.IndexFunc(candidates, fact.Node.OK); i >= 0 {
		for _, version := range f.Elements(f.Eval(candidates[i]).WithDefaults()) {
			if text, ok := version.Constant(); ok {
				forms = append(forms, "/"+prefix+text)
			} else {
				// VERSION_NEUTRAL
				forms = append(forms, "")
			}
		}
	}
	return forms
}

// nestModules mounts the controllers of the modules that RouterModule.register gives a path.
func (f *fileReader) nestModules(file *fact.File) {
	for _, name := range []string{"register", "forRoutes"} {
		for _, call := range f.configured[name] {
			if call.File() == file {
				f.moduleRoutes(f.Eval(call.Arg(0)), mount.Place{}, call, map[fact.Node]bool{})
			}
		}
	}
}

func (f *fileReader) moduleRoutes(routes *resolve.Value, parent mount.Place, call fact.Node, seen map[fact.Node]bool) {
	for _, entry := range f.Elements(routes) {
		place, module := parent, entry
		if entry.Kind == resolve.Map && !seen[entry.Node] {
			seen[entry.Node] = true
			place = parent.Under(mount.Forms(mount.Paths(f.Evaluator, f.Member(entry, "path")), pattern.Colons)...)
			module = f.Member(entry, "module")
			f.moduleRoutes(f.Member(entry, "children"), place, call, seen)
		}
		for _, controller := range f.Elements(f.Eval(module.Node.Annotated("Module").Arg(0).Entry("controllers"))) {
			f.found.Edges = append(f.found.Edges, mount.Edge{Child: controller.Node, Parent: place, At: call.At()})
		}
	}
}
