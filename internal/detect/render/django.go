package render

import (
	"cmp"
	"path"
	"strings"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

// findDjangoViews reads the class-based views, which name their template and their model in attributes.
func findDjangoViews(f *finder) {
	if f.file.Language != fact.Python {
		return
	}
	for class := range f.file.Root().Below(fact.Class) {
		members := map[string]fact.Node{}
		for member := range class.Kids(fact.Body) {
			members[member.Name()] = member
		}
		value := func(name string) fact.Node { return members[name].Kid(fact.Value) }
		name := strings.ToLower(value("model").Name())
		template := cmp.Or(f.text(value("template_name")), defaultTemplate(class, name))
		if template == "" {
			continue
		}
		render := resolve.Render{At: class}
		objects := cmp.Or(value("queryset"), value("model"))
		for statement := range members["get_queryset"].Below(fact.Return) {
			objects = cmp.Or(objects, statement.Kid(fact.Value))
		}
		render.Bindings = []resolve.Binding{
			{Name: "object", Value: objects, Each: true},
			{Name: "object_list", Value: objects},
			{Name: "page_obj", Value: objects},
			{Name: name, Value: objects, Each: true},
			{Name: name + "_list", Value: objects},
			{Name: f.text(value("context_object_name")), Value: objects, Each: !isListView(class)},
		}
		f.addContextData(&render, members["get_context_data"])
		f.add(template, render)
	}
}

// defaultTemplate returns the template that a generic view has by its model.
func defaultTemplate(class fact.Node, model string) string {
	suffixes := map[string]string{
		"ListView": "_list", "DetailView": "_detail", "UpdateView": "_form", "DeleteView": "_confirm_delete",
	}
	app, _, _ := strings.Cut(class.File().Path, "/views")
	for base := range class.Kids(fact.Base) {
		if suffix := suffixes[catalog.LastPart(base.Name())]; suffix != "" && model != "" {
			return path.Base(app) + "/" + model + suffix + ".html"
		}
	}
	return ""
}

func isListView(class fact.Node) bool {
	for base := range class.Kids(fact.Base) {
		if strings.Contains(base.Name(), "List") || strings.Contains(base.Name(), "Archive") {
			return true
		}
	}
	return false
}

// addContextData reads what a method adds to the context that it has from its base class.
func (f *finder) addContextData(render *resolve.Render, method fact.Node) {
	for store := range method.Below(fact.Assign) {
		if key := store.Kid(fact.Target).Kid(fact.Key); key.Kind() == fact.Literal {
			render.Bindings = append(render.Bindings, resolve.Binding{Name: key.Name(), Value: store.Kid(fact.Value)})
		}
	}
	for call := range method.Below(fact.Call) {
		if name := call.CallName(); name == "update" || name == "get_context_data" {
			for arg := range call.Kids(fact.Arg) {
				f.addArgument(render, arg)
			}
		}
	}
	for statement := range method.Below(fact.Return) {
		render.Contexts = append(render.Contexts, statement.Kid(fact.Value))
	}
}
