package framework

import (
	"cmp"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/route/controller"
	"github.com/shadowscan/shadowscan/internal/detect/route/mount"
	"github.com/shadowscan/shadowscan/internal/detect/route/pattern"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

// nest reads the controllers of NestJS.
type nest struct {
	controller.Plain
	mount.Configuration
}

func (n nest) Read(e *resolve.Evaluator, file *fact.File, found *mount.Found) {
	if file.Language.Family() != fact.JavaScript {
		return
	}
	controller.Read(n, e, file, found)
	for _, call := range slices.Concat(n.Configuration["register"], n.Configuration["forRoutes"]) {
		if call.File() == file {
			modules := nestModules{e, found, call, map[fact.Node]bool{}}
			modules.mount(e.Eval(call.Arg(0)), mount.Place{})
		}
	}
}

// Add puts together the global prefix, the version, any module's path, and the controller's.
func (n nest) Add(f *controller.File, a controller.Action, route mount.Route) {
	route.Place = a.Under(route.Place, pattern.Colons)
	var top mount.Place
	global := n.Nearest(f.Evaluator, a.Class, "setGlobalPrefix")
	if global.OK() && !isExcludedFromPrefix(f, global, route) {
		top = top.Under(mount.Forms(mount.Paths(f.Evaluator, f.Eval(global.Arg(0))), pattern.Colons)...)
	}
	route.Top = top.Under(n.versions(f, a)...).Path
	f.Found.Add(route)
}

// isExcludedFromPrefix tells whether the global prefix is kept from a route.
func isExcludedFromPrefix(f *controller.File, global fact.Node, route mount.Route) bool {
	for _, excluded := range f.Elements(f.Member(f.Eval(global.Arg(1)), "exclude")) {
		if excluded.Kind == resolve.Map {
			verb := mount.Verb(excluded.Node.Entry("method").Name())
			if verb != "" && len(route.Methods) > 0 && !slices.Contains(route.Methods, verb) {
				continue
			}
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
func (n nest) versions(f *controller.File, a controller.Action) []string {
	enabled := n.Nearest(f.Evaluator, a.Class, "enableVersioning")
	options := f.Eval(enabled.Arg(0)).Node
	if kind := options.Entry("type"); !enabled.OK() || kind.OK() && kind.Name() != "URI" {
		return nil
	}
	prefix := "v"
	if given := options.Entry("prefix"); given.OK() {
		// The value false is no text, and leaves the version bare.
		prefix, _ = f.Eval(given).Constant()
	}
	ofClass := f.Eval(a.Class.Annotated("Controller").Arg(0)).Node.Entry("version")
	given := cmp.Or(a.Method.Annotated("Version").Arg(0), ofClass, options.Entry("defaultVersion"))
	var forms []string
	for _, version := range f.Elements(f.Eval(given)) {
		switch text, isConstant := version.WithDefaults().Constant(); {
		case isConstant:
			forms = append(forms, "/"+prefix+text)
		case !version.Node.OK() || version.Is("*.VERSION_NEUTRAL"):
			forms = append(forms, "")
		default:
			forms = append(forms, "/"+prefix+pattern.Parameter)
		}
	}
	return forms
}

// nestModules mounts the controllers of the modules that one call of RouterModule.register gives a path.
type nestModules struct {
	*resolve.Evaluator
	found *mount.Found
	call  fact.Node
	seen  map[fact.Node]bool
}

func (m nestModules) mount(routes *resolve.Value, parent mount.Place) {
	for _, entry := range m.Elements(routes) {
		place, module := parent, entry
		if entry.Kind == resolve.Map && !m.seen[entry.Node] {
			m.seen[entry.Node] = true
			place = parent.Under(mount.Forms(mount.Paths(m.Evaluator, m.Member(entry, "path")), pattern.Colons)...)
			module = m.Member(entry, "module")
			m.mount(m.Member(entry, "children"), place)
		}
		for _, class := range m.Elements(m.Eval(module.Node.Annotated("Module").Arg(0).Entry("controllers"))) {
			m.found.Mount(class.Node, place, m.call.At())
		}
	}
}
