package framework

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/route/controller"
	"github.com/shadowscan/shadowscan/internal/detect/route/mount"
	"github.com/shadowscan/shadowscan/internal/detect/route/pattern"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

// symfony reads the routes of Symfony's controllers, and its YAML and XML files of routes.
type symfony struct {
	controller.Plain
	tree *mount.Tree
}

func (s symfony) Read(e *resolve.Evaluator, file *fact.File, found *mount.Found) {
	holdsRoutes := strings.Contains(file.Path, "config/") && strings.Contains(file.Path, "rout")
	switch routes := (symfonyFile{e, s.tree, found, mount.Place{Router: file.Root()}}); {
	case file.Language == fact.PHP:
		controller.Read(s, e, file, found)
	case file.Language == fact.YAML && holdsRoutes:
		routes.readYAML(file.Root().Kid(fact.Body))
	case file.Language == fact.XML && holdsRoutes:
		routes.readXML(file.Root())
	}
}

// Mappings reads the annotations in a doc comment.
func (symfony) Mappings(_ *controller.File, definition fact.Node) []controller.Mapping {
	return documentedRoutes(definition)
}

// IsAction takes the __invoke of a class whose only route stands on the class.
func (symfony) IsAction(method fact.Node) bool {
	if method.Name() != "__invoke" {
		return false
	}
	for member := range method.Parent().Kids(fact.Body) {
		if member.Annotated("Route").OK() || len(documentedRoutes(member)) > 0 {
			return false
		}
	}
	return true
}

// Add applies the requirements and defaults of an action's parameters, and names its route.
func (symfony) Add(f *controller.File, a controller.Action, route mount.Route) {
	optional := map[string]bool{}
	for parameter := range a.Method.Kids(fact.Parameter) {
		optional[strings.TrimPrefix(parameter.Name(), "$")] = parameter.Kid(fact.Value).OK()
	}
	whole := a.Own.Path
	whole.Text = a.Prefix.Path.Text + "/" + whole.Text
	whole.Text = symfonyPattern(f.Evaluator, whole.Text, optional, a.Prefix.Annotation, a.Own.Annotation)
	route.Place = route.Under(whole.Forms(pattern.Braces)...)
	route.Lexical = true
	switch {
	case a.Own.Annotation == a.Method && a.Own.IsBare():
		route.Names = a.Prefix.Names
	case len(a.Prefix.Names) > 0:
		route.Place = route.Scoped(a.Prefix.Names[0].Text)
	}
	if len(route.Names) == 0 {
		route.Names = []mount.Name{mount.ImpliedName(defaultRouteName(a), a.Method.At())}
	}
	if aliases := a.Own.Annotation.Entry("alias"); aliases.OK() {
		for _, alias := range f.Elements(f.Eval(aliases)) {
			route.Names = slices.Concat(route.Names, mount.NamesIn(alias))
		}
	}
	f.Found.Add(route)
}

// defaultRouteName returns app_blog_show for App\Controller\BlogController::showAction.
func defaultRouteName(a controller.Action) string {
	name := strings.ToLower(strings.ReplaceAll(a.Class.File().Package, ".", "_") + "_" + a.Class.Name() + "_")
	name = strings.NewReplacer("bundle_", "_", "controller_", "_").Replace(name)
	name += strings.TrimSuffix(strings.ToLower(a.Method.Name()), "action")
	return strings.TrimPrefix(strings.ReplaceAll(name, "__", "_"), "_")
}

// symfonyPattern rewrites a path by the requirements and defaults in some options. A parameter with a default may be
// left out if all after it may.
func symfonyPattern(e *resolve.Evaluator, text string, optional map[string]bool, options ...fact.Node) string {
	for _, holder := range options {
		for _, entry := range e.Entries(e.Eval(holder.Entry("requirements"))) {
			rule, isConstant := entry.Value.Constant()
			if !isConstant && entry.Value.Node.Name() == "CATCH_ALL" {
				rule = ".+"
			}
			text = pattern.Loosen(text, entry.Key.Text, rule, false)
		}
		for _, entry := range e.Entries(e.Eval(holder.Entry("defaults"))) {
			optional[entry.Key.Text] = true
		}
	}
	for _, segment := range slices.Backward(pattern.Segments(text)) {
		name, _, _ := strings.Cut(strings.Trim(segment, "{}"), "<")
		if !strings.HasPrefix(segment, "{") || !optional[name] && !strings.Contains(segment, "?") {
			break
		}
		if optional[name] {
			text = strings.Replace(text, segment, "{"+name+"?}", 1)
		}
	}
	return text
}

// symfonyFile reads a file of routes, and of the folders and files that it imports under a prefix.
type symfonyFile struct {
	*resolve.Evaluator
	tree  *mount.Tree
	found *mount.Found
	place mount.Place
}

func (f symfonyFile) readYAML(routes fact.Node) {
	for entry := range routes.Kids(fact.Item) {
		name, options := entry.Kid(fact.Key), entry.Kid(fact.Value)
		isRoute := options.Entry("controller").OK() || options.Entry("defaults").OK() || options.Entry("methods").OK()
		usesSymfony := f.Projects.Of(entry.File().Path).Uses("symfony")
		switch {
		case strings.HasPrefix(name.Name(), "when@"):
			f.readYAML(options)
		case options.Entry("resource").OK():
			f.readImport(options, options.Entry("name_prefix"))
		case options.Entry("path").OK() && (isRoute || usesSymfony):
			f.readRoute(name, options)
		case options.Entry("alias").OK() && usesSymfony:
			f.found.Open(mount.Place{}, name.At(), name.Name())
		}
	}
}

func (f symfonyFile) readXML(root fact.Node) {
	for element := range root.Below(fact.Call) {
		switch name := element.CallName(); {
		case name == "import" && element.Entry("resource").OK():
			f.readImport(element, element.Entry("name-prefix"))
		case name == "route" && element.Entry("id").OK() && element.Entry("path").OK():
			f.readRoute(element.Entry("id"), element)
		}
	}
}

// localized returns the paths of an option that is one path, or one for each locale.
func (f symfonyFile) localized(option fact.Node) []mount.Path {
	if !option.OK() {
		return nil
	}
	if option.Kind() != fact.Map {
		return mount.Paths(f.Evaluator, f.Eval(option))
	}
	var paths []mount.Path
	for _, entry := range f.Entries(f.Eval(option)) {
		paths = append(paths, mount.Paths(f.Evaluator, entry.Value)...)
	}
	return paths
}

func (f symfonyFile) readRoute(name, options fact.Node) {
	action := f.Eval(cmp.Or(options.Entry("controller"), options.Entry("defaults").Entry("_controller")))
	route := mount.Route{
		Methods: mount.VerbsIn(strings.Join(f.Strings(f.Eval(options.Entry("methods"))), " ")),
		Names:   mount.NamesIn(f.Eval(name)),
		Func:    phpCallable(f.Evaluator, f.tree, action, "::", name).function(f.Evaluator),
	}
	for _, spelled := range f.localized(options.Entry("path")) {
		spelled.Text = symfonyPattern(f.Evaluator, spelled.Text, map[string]bool{}, options)
		route.Place, route.At = f.place.Under(spelled.Forms(pattern.Braces)...), spelled.Value.Place()
		f.found.Add(route)
	}
}

func (f symfonyFile) readImport(options, namePrefix fact.Node) {
	place := f.place.Under(mount.Forms(f.localized(options.Entry("prefix")), pattern.Braces)...)
	if prefix, ok := namePrefix.Constant(); ok {
		place = place.Scoped(prefix)
	}
	resource := cmp.Or(options.Entry("resource").Entry("path"), options.Entry("resource"))
	name, _ := resource.Constant()
	folder, _, _ := strings.Cut(name, "*")
	target := path.Join(path.Dir(resource.File().Path), folder)
	if name == "routing.controllers" {
		target = path.Join(f.Projects.Of(resource.File().Path).Dir, "src")
	}
	imported := f.tree.Below(f.Evaluator, target)
	if file := f.FileAt(target); file != nil {
		imported = append(imported, file.Root())
	}
	imported = slices.DeleteFunc(imported, func(root fact.Node) bool { return root.File() == resource.File() })
	for _, root := range imported {
		f.found.Mount(root, place, resource.At())
	}
	if len(imported) == 0 {
		f.found.Open(place, resource.At(), bundleNames(name))
	}
}

// bundleNames returns the pattern of the names that an import which could not be followed may bring.
func bundleNames(resource string) string {
	for _, own := range []string{"@FrameworkBundle", "@WebProfilerBundle", "@TwigBundle", "security.route_loader"} {
		if strings.HasPrefix(resource, own) {
			return "_{}"
		}
	}
	return "{}"
}
