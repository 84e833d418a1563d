package calls

import (
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/detect/route/mount"
	"github.com/shadowscan/shadowscan/internal/detect/route/pattern"
	"github.com/shadowscan/shadowscan/internal/detect/route/table"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

// inheritedActions holds what the base classes of Django REST framework give a view set.
var inheritedActions = map[string]string{
	"ModelViewSet":         "list create retrieve update partial_update destroy",
	"ReadOnlyModelViewSet": "list retrieve",
	"ListModelMixin":       "list",
	"CreateModelMixin":     "create",
	"RetrieveModelMixin":   "retrieve",
	"UpdateModelMixin":     "update partial_update",
	"DestroyModelMixin":    "destroy",
}

// viewSet registers the routes of router.register("users", UserViewSet).
func (t *tracer) viewSet(s step) {
	class := t.operand(s, s.row.Class)
	for _, path := range t.paths(s) {
		collection, at := s.on.Under(s.forms(path)...), path.At(s.call, s.frame)
		if class == nil || class.Kind != resolve.Class {
			t.found.Open(collection, at)
			continue
		}
		member, first := collection.Under("/"+pattern.Parameter), len(t.found.Routes)
		own, outside := t.Ancestors(class.Node)
		actions := t.memberNames(class.Node)
		for _, base := range outside {
			actions = append(actions, strings.Fields(inheritedActions[catalog.LastPart(base.Text)])...)
		}
		allowed := t.Strings(t.Member(class, "http_method_names"))
		for _, action := range mount.ResourceActions {
			isAllowed := len(allowed) == 0 || slices.Contains(allowed, strings.ToLower(action.Methods[0]))
			if action.Django != "" && slices.Contains(actions, action.Django) && isAllowed {
				t.found.Add(action.Route(collection, member, "", at))
			}
		}
		for _, ancestor := range own {
			t.extraActions(ancestor, collection, member)
		}
		for i := first; i < len(t.found.Routes); i++ {
			t.found.Routes[i].Traits |= table.Suffix
		}
	}
}

// extraActions registers the methods of a class that are marked @action.
func (t *tracer) extraActions(class fact.Node, collection, member mount.Place) {
	row := &catalog.Route{Method: "GET", MethodFrom: &catalog.Argument{Keyword: []string{"methods"}}}
	for _, method := range t.Methods(class) {
		action := method.Annotated("action")
		if !action.OK() {
			continue
		}
		place, paths := collection, []mount.Path{{Text: method.Name()}}
		if t.Eval(action.Entry("detail")).Text == "true" {
			place = member
		}
		if given := action.Entry("url_path"); given.OK() {
			paths = mount.Paths(t.Evaluator, t.Eval(given))
		}
		methods := mount.Methods(t.Evaluator, row, action)
		for _, other := range t.Methods(class) {
			// @action_name.mapping.delete adds a method to the same path.
			if mapped := other.Kid(fact.Annotation); mapped.Receiver().Code() == method.Name()+".mapping" {
				methods = append(methods, strings.ToUpper(mapped.CallName()))
			}
		}
		for _, path := range paths {
			t.found.Add(mount.Route{Place: place.Under(path.Forms(pattern.Regexp)...), Methods: methods, At: path.At(action, nil)})
		}
	}
}
