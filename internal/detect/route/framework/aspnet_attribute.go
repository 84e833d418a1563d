package framework

import (
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/detect/route/controller"
	"github.com/shadowscan/shadowscan/internal/detect/route/mount"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

var templateProviders = []string{"Route", "RoutePrefix", "IRouteTemplateProvider"}

// Mappings reads the repository's own attributes on a definition.
func (n aspnet) Mappings(f *controller.File, definition fact.Node) []controller.Mapping {
	var mappings []controller.Mapping
	for use := range definition.Kids(fact.Annotation) {
		if classes := n.attributes[use.CallName()]; len(classes) > 0 && f.RowOf(use) == nil {
			mappings = append(mappings, ownAttribute(f, use, mount.Nearest(use, classes))...)
		}
	}
	return mappings
}

// ownAttribute reads the use of a C# attribute that extends one of ASP.NET's, or provides a template itself.
func ownAttribute(f *controller.File, use, class fact.Node) []controller.Mapping {
	own, outside := f.Ancestors(class)
	m, isRoute := controller.Mapping{Annotation: use}, false
	for _, base := range outside {
		name := strings.TrimSuffix(catalog.LastPart(base.Text), "Attribute")
		if method, ok := strings.CutPrefix(name, "Http"); ok && mount.Verb(method) != "" {
			m.Methods = []string{mount.Verb(method)}
		}
		isRoute = isRoute || m.Methods != nil || slices.Contains(templateProviders, name)
	}
	if !isRoute {
		return nil
	}
	if name := use.Entry("Name"); name.OK() {
		m.Names = mount.NamesIn(f.Eval(name))
	}
	if template := attributeTemplate(f, use, own); template != nil {
		return m.At(mount.Paths(f.Evaluator, template))
	}
	return []controller.Mapping{m}
}

// attributeTemplate follows an attribute's arguments up its constructors, to the property Template or to the
// library's class.
func attributeTemplate(f *controller.File, call fact.Node, classes []fact.Node) *resolve.Value {
	var frame *resolve.Frame
	for _, class := range classes {
		constructor := constructorFor(f, class, call)
		if constructor.OK() {
			frame = f.Enter(constructor, call, frame)
		}
		for assign := range constructor.Below(fact.Assign) {
			if assign.Kid(fact.Target).Name() == "Template" {
				return f.In(frame, assign.Kid(fact.Value))
			}
		}
		if mount.MemberNamed(f.Evaluator, class, "Template").Parent() == class {
			return f.Member(f.Eval(class), "Template")
		}
		call = baseCall(class, constructor)
	}
	if !call.Arg(0).OK() {
		return nil
	}
	return f.In(frame, call.Arg(0))
}

// constructorFor returns the constructor with the fewest parameters that takes a call's arguments.
func constructorFor(f *controller.File, class, call fact.Node) (best fact.Node) {
	count := func(n fact.Node, role fact.Role) int { return len(slices.Collect(n.Kids(role))) }
	for _, method := range f.Methods(class) {
		parameters := count(method, fact.Parameter)
		takesCall := method.Has(fact.New) && parameters >= len(slices.Collect(call.Args()))
		if takesCall && (!best.OK() || parameters < count(best, fact.Parameter)) {
			best = method
		}
	}
	return best
}

// baseCall returns `base(...)`, or the arguments that a primary constructor gives its base.
func baseCall(class, constructor fact.Node) fact.Node {
	for _, holder := range []fact.Node{constructor, class} {
		for call := range holder.Kids(fact.Body) {
			if callee := call.Kid(fact.Callee); callee.Kind() == fact.Self && callee.Name() == "super" {
				return call
			}
		}
	}
	return fact.Node{}
}
