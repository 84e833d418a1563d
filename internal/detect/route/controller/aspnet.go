package controller

import (
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/route/mount"
	"github.com/shadowscan/shadowscan/internal/detect/route/pattern"
	"github.com/shadowscan/shadowscan/internal/detect/route/table"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
)

const defaultConvention = "{controller=Home}/{action=Index}/{id?}"

// isMVCController tells whether a class is an ASP.NET controller by convention, with or without attributes.
func (f *fileReader) isMVCController(class fact.Node) bool {
	return class.File().Language == fact.CSharp && strings.HasSuffix(class.Name(), "Controller") &&
		f.Extends(class, "*.Controller", "*.ControllerBase", "*.ApiController")
}

// isMVCAction tells whether a method of a controller is an action though no attribute maps it.
func isMVCAction(method fact.Node) bool {
	if method.File().Language != fact.CSharp || method.Has(fact.Static|fact.New) || method.Annotated("NonAction").OK() {
		return false
	}
	head := strings.Fields(method.File().Source[method.Span().Start:max(method.At().Offset, method.Span().Start)])
	return slices.Contains(head, "public") && !slices.Contains(head, "override") && !method.Parent().Has(fact.Abstract) &&
		method.Name() != "Dispose"
}

// mvcAction adds a route of ASP.NET: by its attributes, or else by the application's conventions.
func (f *fileReader) mvcAction(a action, route mount.Route) {
	route.Traits |= table.AnyCase
	tokens := f.tokens(a)
	if a.prefix.isBare() && a.own.isBare() {
		for _, form := range f.conventions(a.class, tokens) {
			f.found.Add(mount.Route{Place: route.Under(form), Methods: route.Methods, At: route.At, Traits: route.Traits})
		}
		return
	}
	if own := strings.TrimPrefix(a.own.path.Text, "~"); strings.HasPrefix(own, "/") {
		a.prefix, a.own.path.Text = mapping{}, own
	}
	for _, text := range []*string{&a.prefix.path.Text, &a.own.path.Text} {
		*text = strings.TrimPrefix(*text, "~")
		for _, token := range []string{"controller", "action", "area"} {
			*text = strings.NewReplacer("["+token+"]", tokens[token], "["+strings.ToUpper(token[:1])+token[1:]+"]", tokens[token]).Replace(*text)
		}
	}
	route.Place = a.under(route.Place, pattern.Braces)
	f.found.Add(route)
}

// tokens returns what "controller", "action" and "area" stand for in an action's templates.
func (f *fileReader) tokens(a action) map[string]string {
	tokens := map[string]string{
		"controller": strings.TrimSuffix(a.class.Name(), "Controller"), "action": strings.TrimSuffix(a.method.Name(), "Async"),
	}
	if name, ok := f.Eval(a.method.Annotated("ActionName").Arg(0)).Constant(); ok {
		tokens["action"] = name
	}
	ancestors, _ := f.Ancestors(a.class)
	for _, ancestor := range slices.Backward(ancestors) {
		if area, ok := f.Eval(ancestor.Annotated("Area").Arg(0)).Constant(); ok {
			tokens["area"] = area
		}
	}
	return tokens
}

// conventions returns the forms that the conventional routes of a class's application give one action.
func (f *fileReader) conventions(class fact.Node, tokens map[string]string) []string {
	var templates []string
	for _, call := range f.configurations(class, "MapControllerRoute", "MapAreaControllerRoute", "MapRoute") {
		for argument := range call.Kids(fact.Arg) {
			if text, _ := f.Eval(argument).Constant(); strings.Contains(text, "{controller") && strings.Contains(text, "{action") {
				templates = append(templates, text)
			}
		}
	}
	if len(templates) == 0 || len(f.configurations(class, "MapDefaultControllerRoute")) > 0 {
		templates = append(templates, defaultConvention, "{area}/"+defaultConvention)
	}
	var forms []string
	for _, template := range templates {
		if strings.Contains(template, "{area") == (tokens["area"] != "") {
			forms = append(forms, fill(template, tokens)...)
		}
	}
	return forms
}

// fill puts an action's names in a template. Trailing segments that are optional, or equal their default, may be left out.
func fill(template string, tokens map[string]string) []string {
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
