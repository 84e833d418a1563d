package pages

import (
	"path"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/route/mount"
	"github.com/shadowscan/shadowscan/internal/detect/route/pattern"
	"github.com/shadowscan/shadowscan/internal/detect/route/table"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// remixPackages are those that find routes by the names of files.
var remixPackages = []string{
	"@remix-run/react", "@react-router/fs-routes", "@react-router/remix-routes-option-adapter", "remix-flat-routes",
	"react-router-auto-routes",
}

// remix adds the route of a module below app/routes, in Remix or React Router with routes from files.
func (f *fileReader) remix() {
	isRemix := func(root string) bool {
		return slices.ContainsFunc(remixPackages, func(name string) bool { return f.isApplication(name)(root) })
	}
	_, rest, ok := f.below(isRemix, "app/routes")
	name := stemOf(rest)
	isHelper := strings.HasSuffix(name, ".server") || strings.HasSuffix(name, ".client")
	if !ok || isHelper || strings.Contains("/"+name, "/+") {
		return
	}
	page, loader := f.export("default"), f.export("loader")
	if last := path.Base(name); last == "route" || last == "index" {
		name = path.Dir("/" + name)
	} else if strings.HasPrefix(last, "_") && !strings.HasSuffix(last, "_index") && !strings.Contains(last, ".") {
		// A layout without a path.
		return
	} else if f.modules[path.Dir(f.file.Path)] {
		// It merely stands beside the module of its folder's route.
		return
	}
	place := flatPlace(name)
	if page.OK() {
		f.add(place, page, table.Page, "GET")
	} else if loader.OK() {
		f.add(place, loader, 0, "GET")
	}
	if action := f.export("action"); action.OK() {
		f.add(place, action, 0, "POST")
	}
}

// flatPlace reads a name in which dots and slashes part the segments: _layout vanishes, $id is a parameter, $ the
// rest, (part) optional, and [text] as it stands.
func flatPlace(name string) mount.Place {
	var place mount.Place
	escaped := false
	for _, segment := range strings.FieldsFunc(name, func(c rune) bool {
		escaped = c == '[' || escaped && c != ']'
		return c == '/' || c == '.' && !escaped
	}) {
		segment = strings.TrimRight(segment, "_+")
		inner, isOptional := strings.CutPrefix(segment, "(")
		if isOptional {
			segment = strings.TrimSuffix(inner, ")")
		}
		switch {
		case strings.HasPrefix(segment, "_"):
			continue
		case segment == "$":
			segment = pattern.Rest
		case strings.HasPrefix(segment, "$"):
			segment = pattern.Parameter
		}
		forms := []string{"/" + lex.Without(segment, "[]")}
		if isOptional {
			forms = append(forms, "")
		}
		place = place.Under(forms...)
	}
	return place
}

// routeConfig adds the routes that React Router's app/routes.ts lists.
func (f *fileReader) routeConfig() {
	if !f.imports("@react-router/dev/routes") {
		return
	}
	for call := range f.file.Root().Below(fact.Call) {
		if name := call.CallName(); name != "route" && name != "index" {
			continue
		}
		var forms []string
		for n := call; n.OK(); n = n.Enclosing(fact.Call) {
			if name := n.CallName(); name == "route" || name == "prefix" {
				own := mount.Forms(mount.Paths(f.Evaluator, f.Eval(n.Arg(0))), pattern.Colons)
				forms = mount.Place{}.Under(own...).Under(forms...).Path
			}
		}
		route := mount.Route{Place: mount.Place{Path: forms}, At: call.Arg(0).At(), Traits: table.Page}
		for argument := range call.Args() {
			if module := f.FileAt(path.Join(path.Dir(f.file.Path), argument.Name())); module != nil {
				route.Func = module.Root()
			}
		}
		f.addRoute(route)
	}
}

func (f *fileReader) imports(module string) bool {
	for n := range f.file.Root().Kids(fact.Body) {
		if n.Kind() == fact.Import && n.Kid(fact.Source).Name() == module {
			return true
		}
	}
	return false
}
