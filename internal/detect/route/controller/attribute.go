package controller

import (
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/detect/route/mount"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

func (r *Reader) addAttributes(file *fact.File) {
	if file.Language != fact.CSharp {
		return
	}
	for class := range file.Root().Below(fact.Class) {
		if name, ok := strings.CutSuffix(class.Name(), "Attribute"); ok && class.Kid(fact.Base).OK() {
			r.attributes[name] = append(r.attributes[name], class)
		}
	}
}

// ownAttribute reads the use of a C# attribute that extends one of ASP.NET's, or provides a template itself.
func (f *fileReader) ownAttribute(use fact.Node) []mapping {
	classes := f.attributes[use.CallName()]
	if len(classes) == 0 || f.mapped[use] != nil || use.File().Language != fact.CSharp {
		return nil
	}
	own, outside := f.Ancestors(nearestTo(use, classes))
	m, isRoute := mapping{annotation: use}, false
	for _, base := range outside {
		name := strings.TrimSuffix(catalog.LastPart(base.Text), "Attribute")
		if method, ok := strings.CutPrefix(name, "Http"); ok && mount.Verb(method) != "" {
			m.methods = []string{mount.Verb(method)}
		}
		isRoute = isRoute || m.methods != nil || name == "Route" || name == "RoutePrefix" || name == "IRouteTemplateProvider"
	}
	if !isRoute {
		return nil
	}
	template := f.template(use, own)
	if template == nil {
		return []mapping{m}
	}
	var mappings []mapping
	for _, m.path = range mount.Paths(f.Evaluator, template) {
		mappings = append(mappings, m)
	}
	return mappings
}

// template follows an attribute's arguments up its constructors, to the property Template or to the library's class.
func (f *fileReader) template(call fact.Node, classes []fact.Node) *resolve.Value {
	var frame *resolve.Frame
	for _, class := range classes {
		constructor := f.constructorFor(class, call)
		if constructor.OK() {
			frame = f.Enter(constructor, call, frame)
		}
		for assign := range constructor.Below(fact.Assign) {
			if assign.Kid(fact.Target).Name() == "Template" {
				return f.In(frame, assign.Kid(fact.Value))
			}
		}
		if slices.ContainsFunc(slices.Collect(class.Kids(fact.Body)), func(member fact.Node) bool { return member.Name() == "Template" }) {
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
func (f *fileReader) constructorFor(class, call fact.Node) (best fact.Node) {
	count := func(n fact.Node, role fact.Role) int { return len(slices.Collect(n.Kids(role))) }
	for _, method := range f.Methods(class) {
		parameters := count(method, fact.Parameter)
		if method.Has(fact.New) && parameters >= len(slices.Collect(call.Args())) && (!best.OK() || parameters < count(best, fact.Parameter)) {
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
