package framework

import (
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/detect"
	"github.com/shadowscan/shadowscan/internal/detect/route/controller"
	"github.com/shadowscan/shadowscan/internal/detect/route/mount"
	"github.com/shadowscan/shadowscan/internal/detect/route/pattern"
	"github.com/shadowscan/shadowscan/internal/detect/route/table"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/resource"
)

const defaultConvention = "{controller=Home}/{action=Index}/{id?}"

// aspnet reads the controllers of ASP.NET.
type aspnet struct {
	controller.Plain
	mount.Configuration
	// attributes holds the repository's own attributes that extend another class, by the name that they are used by.
	attributes map[string][]fact.Node
}

func newASPNET(scan *detect.Scan, configuration mount.Configuration) aspnet {
	n := aspnet{Configuration: configuration, attributes: map[string][]fact.Node{}}
	for _, file := range scan.Files {
		if file.Language != fact.CSharp {
			continue
		}
		for class := range file.Root().Below(fact.Class) {
			if name, ok := strings.CutSuffix(class.Name(), "Attribute"); ok && class.Kid(fact.Base).OK() {
				n.attributes[name] = append(n.attributes[name], class)
			}
		}
	}
	return n
}

func (n aspnet) Read(e *resolve.Evaluator, file *fact.File, found *mount.Found) {
	if file.Language != fact.CSharp {
		return
	}
	controller.Read(n, e, file, found)
	// A conventional route has a name too, which stands for no one path.
	for _, name := range conventionalRoutes {
		for _, call := range n.Configuration[name] {
			if call.File() == file {
				route := mount.Subtree(mount.Place{}, call.At())
				route.Names = mount.NamesIn(e.Operand(call, &catalog.Argument{Keyword: []string{"name"}}, nil))
				found.Add(route)
			}
		}
	}
}

var conventionalRoutes = []string{"MapControllerRoute", "MapAreaControllerRoute", "MapRoute"}

// readTagHelpers finds the routes that a Razor view names: <a asp-route="orders">.
func readTagHelpers(e *resolve.Evaluator, file *fact.File, found *resource.Found) {
	if !strings.HasSuffix(file.Path, ".cshtml") {
		return
	}
	for element := range file.Root().Below(fact.Call) {
		if name := element.Entry("asp-route"); name.OK() {
			useName(e.Eval(name), found)
		}
	}
}

// IsController knows a controller by its name and its base class.
func (aspnet) IsController(f *controller.File, class fact.Node) bool {
	return strings.HasSuffix(class.Name(), "Controller") &&
		f.Extends(class, "*.Controller", "*.ControllerBase", "*.ApiController")
}

// ServesItself is true of any class that can be made.
func (aspnet) ServesItself(fact.Node) bool { return true }

// IsAction takes each public method of the controller's own.
func (aspnet) IsAction(method fact.Node) bool {
	isOwn := !method.Has(fact.Static|fact.New|fact.Override) && !method.Parent().Has(fact.Abstract)
	return method.Has(fact.Public) && isOwn && !method.Annotated("NonAction").OK() && method.Name() != "Dispose"
}

// Add places an action by its attributes, or else by the application's conventions.
func (n aspnet) Add(f *controller.File, a controller.Action, route mount.Route) {
	if a.Class.Has(fact.Abstract) {
		return
	}
	route.Traits |= table.AnyCase
	tokens := actionTokens(f, a)
	if a.Prefix.IsBare() && a.Own.IsBare() {
		route.Place, route.Evidence = route.Under(n.conventions(f, a.Class, tokens)...), resource.Convention
		if len(route.Path) > 0 {
			f.Found.Add(route)
		}
		return
	}
	if own := strings.TrimPrefix(a.Own.Path.Text, "~"); strings.HasPrefix(own, "/") {
		a.Prefix, a.Own.Path.Text = controller.Mapping{}, own
	}
	// An action without a template or a name of its own takes the controller's name.
	if len(route.Names) == 0 && a.Own.IsBare() {
		route.Names = a.Prefix.Names
	}
	var pairs []string
	for _, token := range []string{"Controller", "Action", "Area"} {
		value := tokens[strings.ToLower(token)]
		pairs = append(pairs, "["+token+"]", value, "["+strings.ToLower(token)+"]", value)
	}
	fillTokens := strings.NewReplacer(pairs...).Replace
	a.Prefix.Path.Text = fillTokens(strings.TrimPrefix(a.Prefix.Path.Text, "~"))
	a.Own.Path.Text = fillTokens(strings.TrimPrefix(a.Own.Path.Text, "~"))
	route.Names = slices.Clone(route.Names)
	for i := range route.Names {
		route.Names[i].Text = fillTokens(route.Names[i].Text)
	}
	route.Place = a.Under(route.Place, pattern.Braces)
	f.Found.Add(route)
}

// actionTokens returns what "controller", "action" and "area" stand for in an action's templates.
func actionTokens(f *controller.File, a controller.Action) map[string]string {
	tokens := map[string]string{
		"controller": strings.TrimSuffix(a.Class.Name(), "Controller"),
		"action":     strings.TrimSuffix(a.Method.Name(), "Async"),
	}
	if name, ok := f.Eval(a.Method.Annotated("ActionName").Arg(0)).Constant(); ok {
		tokens["action"] = name
	}
	ancestors, _ := f.Ancestors(a.Class)
	for _, ancestor := range slices.Backward(ancestors) {
		if area, ok := f.Eval(ancestor.Annotated("Area").Arg(0)).Constant(); ok {
			tokens["area"] = area
		}
	}
	return tokens
}

// conventions returns the forms that the conventional routes of a class's application give one action.
func (n aspnet) conventions(f *controller.File, class fact.Node, tokens map[string]string) []string {
	var templates []string
	for _, call := range n.InProject(f.Evaluator, class, conventionalRoutes...) {
		for argument := range call.Kids(fact.Arg) {
			text, _ := f.Eval(argument).Constant()
			if strings.Contains(text, "{controller") && strings.Contains(text, "{action") {
				templates = append(templates, text)
			}
		}
	}
	if len(templates) == 0 || len(n.InProject(f.Evaluator, class, "MapDefaultControllerRoute")) > 0 {
		templates = append(templates, defaultConvention, "{area}/"+defaultConvention)
	}
	var forms []string
	for _, template := range templates {
		if strings.Contains(template, "{area") == (tokens["area"] != "") {
			forms = append(forms, fillTemplate(template, tokens)...)
		}
	}
	return forms
}

// fillTemplate puts an action's names in a template. Trailing segments may be left out if they are optional, or
// equal their default.
func fillTemplate(template string, tokens map[string]string) []string {
	segments := pattern.Segments(template)
	required := 0
	for i, segment := range segments {
		name, fallback, hasFallback := strings.Cut(strings.Trim(segment, "{}"), "=")
		name, _, _ = strings.Cut(name, ":")
		isOptional := hasFallback || strings.HasSuffix(segment, "?}")
		if value, isToken := tokens[name]; isToken && segment[0] == '{' {
			segments[i], isOptional = value, strings.EqualFold(value, fallback)
		} else if segment[0] == '{' {
			segments[i] = pattern.Parameter
		}
		if !isOptional {
			required = i + 1
		}
	}
	var forms []string
	for length := required; length <= len(segments); length++ {
		forms = append(forms, "/"+strings.Join(segments[:length], "/"))
	}
	return forms
}
