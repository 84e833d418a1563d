package framework

import (
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/detect/route/calls"
	"github.com/shadowscan/shadowscan/internal/detect/route/mount"
	"github.com/shadowscan/shadowscan/internal/detect/route/pattern"
	"github.com/shadowscan/shadowscan/internal/detect/route/table"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

var restFramework = calls.Extension{Files: "python/django-rest-framework-routes.yaml", Apply: registerViewSet}

var viewSetActions = []mount.ResourceAction{
	{Name: "list", Method: "GET"},
	{Name: "create", Method: "POST"},
	{Name: "retrieve", Method: "GET", OnMember: true},
	{Name: "update", Method: "PUT", OnMember: true},
	{Name: "partial_update", Method: "PATCH", OnMember: true},
	{Name: "destroy", Method: "DELETE", OnMember: true},
}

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

// viewSet is one registration of a view set.
type viewSet struct {
	calls.Step
	class              *resolve.Value
	collection, member mount.Place
	at                 fact.Place
	basename           mount.Name
}

// registerViewSet adds the routes of router.register("users", UserViewSet).
func registerViewSet(s calls.Step) bool {
	if s.Row.Does == catalog.MakesRouter {
		root := mount.Route{Place: s.Place(), At: s.Call.At(), Traits: table.Implied}
		root.Names = []mount.Name{mount.ImpliedName("api-root", s.Call.At())}
		if strings.Contains(s.Call.CallName(), "DefaultRouter") {
			s.Found.Add(root)
		}
	}
	if s.Row.Does != catalog.ServesViewSet {
		return false
	}
	for _, path := range s.Paths() {
		v := viewSet{Step: s, class: s.Argument(s.Row.Class), collection: s.Under(path), at: path.At(s.Call, s.Frame)}
		v.member, v.basename = v.collection.Under("/"+pattern.Parameter), v.findBasename()
		if v.class == nil || v.class.Kind != resolve.Class {
			s.Found.Open(v.collection, v.at, v.basename.Text+"-{}")
			continue
		}
		v.addActions()
		own, _ := s.Ancestors(v.class.Node)
		for _, ancestor := range own {
			v.addExtraActions(ancestor)
		}
	}
	return true
}

// findBasename returns what the names of a view set's routes start with: the argument, or its queryset's model.
func (v viewSet) findBasename() mount.Name {
	if given := mount.NamesIn(v.Argument(v.Row.Name)); len(given) > 0 {
		return given[0]
	}
	if v.class != nil {
		// The query's class is found in its facts, since the evaluator may know a manager's result as something else.
		query := mount.MemberNamed(v.Evaluator, v.class.Node, "queryset").Kid(fact.Value).Dotted()
		if before, _, ok := strings.Cut(query, ".objects"); ok {
			return mount.ImpliedName(strings.ToLower(catalog.LastPart(before)), v.at)
		}
	}
	return mount.ImpliedName("{}", v.at)
}

func (v viewSet) add(route mount.Route, name string) {
	route.Traits |= table.Suffix
	route.Names = []mount.Name{mount.ImpliedName(v.basename.Text+"-"+name, v.basename.At)}
	v.Found.Add(route)
}

func (v viewSet) addActions() {
	var inherited []string
	_, outside := v.Ancestors(v.class.Node)
	for _, base := range outside {
		inherited = append(inherited, strings.Fields(inheritedActions[catalog.LastPart(base.Text)])...)
	}
	allowed := v.Strings(v.Member(v.class, "http_method_names"))
	for _, action := range viewSetActions {
		isOwn := mount.MemberNamed(v.Evaluator, v.class.Node, action.Name).OK()
		exists := isOwn || slices.Contains(inherited, action.Name)
		if !exists || len(allowed) > 0 && !slices.Contains(allowed, strings.ToLower(action.Method)) {
			continue
		}
		route := action.Route(v.collection, v.member, "", v.at)
		route.Func = mount.MethodFor(v.Evaluator, v.class.Node, action.Name)
		if action.OnMember {
			v.add(route, "detail")
		} else {
			v.add(route, "list")
		}
	}
}

var extraAction = &catalog.Route{Method: "GET", MethodFrom: &catalog.Argument{Keyword: []string{"methods"}}}

// addExtraActions adds the methods of a class that are marked @action.
func (v viewSet) addExtraActions(class fact.Node) {
	for _, method := range v.Methods(class) {
		action := method.Annotated("action")
		if !action.OK() {
			continue
		}
		place, paths := v.collection, []mount.Path{{Text: method.Name()}}
		if v.Eval(action.Entry("detail")).Text == "true" {
			place = v.member
		}
		if given := action.Entry("url_path"); given.OK() {
			paths = mount.Paths(v.Evaluator, v.Eval(given))
		}
		name, isNamed := v.Eval(action.Entry("url_name")).Constant()
		if !isNamed {
			name = strings.ReplaceAll(method.Name(), "_", "-")
		}
		for _, path := range paths {
			route := path.Route(action, nil)
			route.Place, route.Func = place.Under(path.Forms(pattern.Regexp)...), method
			route.Methods = mount.Methods(v.Evaluator, extraAction, action)
			v.add(route, name)
			// @action_name.mapping.delete adds a method to the same path.
			for _, route.Func = range v.Methods(class) {
				if mapped := route.Func.Kid(fact.Annotation); mapped.Receiver().Dotted() == method.Name()+".mapping" {
					route.Methods = []string{strings.ToUpper(mapped.CallName())}
					v.add(route, name)
				}
			}
		}
	}
}
