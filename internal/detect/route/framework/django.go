package framework

import (
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/detect/route/calls"
	"github.com/shadowscan/shadowscan/internal/detect/route/mount"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

var django = calls.Extension{
	Files: "python/django-routes.yaml", Apply: applyDjango, Children: includedModule, Scopes: applicationNamespaces,
}

// includedModule looks into the module that include() names by its dotted path.
func includedModule(s *calls.Search, v *resolve.Value) bool {
	module, _ := v.Constant()
	if s.Row.Does != catalog.MakesRouter || module == "" {
		return false
	}
	// The second item of include((patterns, "shop")) is a namespace.
	if tuple := v.Node.Parent(); tuple.Kind() != fact.List || tuple.Kid(fact.Item) == v.Node {
		s.Look(s.Import(module, s.Call))
	}
	return true
}

// applicationNamespaces returns the application namespace of an include(): the second item of its tuple, or else the
// app_name of its module. Names are found under it as well as under the instance's namespace.
func applicationNamespaces(s calls.Step) []string {
	included := s.Argument(s.Row.Child)
	if included == nil {
		return nil
	}
	if items := s.Elements(included); included.Kind == resolve.List && len(items) == 2 && items[1].IsText() {
		return namespaces(items[1])
	}
	if module, ok := included.Constant(); ok {
		included = s.Import(module, s.Call)
	}
	if included.Kind != resolve.Module {
		return nil
	}
	return namespaces(s.Member(included, "app_name"))
}

func namespaces(v *resolve.Value) []string {
	if name, _ := v.Constant(); name != "" {
		return []string{name + ":"}
	}
	return nil
}

// applyDjango takes over a path() that includes routes which could not be followed.
func applyDjango(s calls.Step) bool {
	view := s.Argument(s.Row.Child)
	if s.Row.Does != catalog.Serves || view == nil {
		return false
	}
	// The urls of a reusable application keep their namespace where nothing in the repository includes them.
	if own := namespaces(s.Member(s.ModuleValue(s.Call.File()), "app_name")); own != nil {
		edge := mount.Edge{Child: s.Call, Parent: mount.Place{Scope: own}, At: s.Call.At(), Fallback: true}
		s.Found.Edges = append(s.Found.Edges, edge)
	}
	name := strings.ToLower(view.Node.CallName() + view.Node.Name())
	includes := view.Kind == resolve.List || name == "include" || strings.HasSuffix(name, "urls") ||
		strings.HasSuffix(name, "urlpatterns")
	if !includes || len(s.Children()) > 0 {
		return false
	}
	s.Found.Open(s.Under(s.Paths()...), s.Call.At(), includedNames(s, view)...)
	return true
}

// contributedNames holds the names that the URLs of Django and of well-known applications bring.
var contributedNames = map[string]string{
	"django.contrib.auth.urls":      "login logout password_change{} password_reset{}",
	"django.contrib.admindocs.urls": "django-admindocs-{}",
	"django.contrib.flatpages.urls": "django.contrib.flatpages.{}",
	"django.conf.urls.i18n":         "set_language",
	"rest_framework.urls":           "rest_framework:{}",
	"debug_toolbar.urls":            "djdt:{}",
	"mozilla_django_oidc.urls":      "oidc_{}",
	"django_prometheus.urls":        "prometheus-{}",
}

// includedNames returns the patterns of the names that an include which could not be followed may bring.
func includedNames(s calls.Step, view *resolve.Value) []string {
	included := s.In(view.Frame, view.Node.Arg(0))
	module, ok := included.Constant()
	if !ok {
		module = included.Text
	}
	namespace := namespaces(s.In(view.Frame, view.Node.Entry("namespace")))
	isAdmin := func(link *resolve.Value) bool { return link.Is("django.contrib.admin.*") }
	switch {
	case slices.ContainsFunc(slices.Collect(view.Chain()), isAdmin):
		return []string{"admin:{}"}
	case namespace != nil:
		return []string{namespace[0] + "{}"}
	case contributedNames[module] != "":
		return strings.Fields(contributedNames[module])
	}
	return []string{"{}"}
}

// namingWords are the settings, attributes and keywords of Django and its REST framework that take a route's name.
const namingWords = "LOGIN_URL LOGIN_REDIRECT_URL LOGOUT_REDIRECT_URL login_url next_page pattern_name view_name"

// readDjangoNames finds the names of routes in settings, and in the options of views and serializers.
func readDjangoNames(e *resolve.Evaluator, file *fact.File, found *resource.Found) {
	if file.Language != fact.Python {
		return
	}
	for n := range file.Root().BelowAny(fact.Var, fact.Pair) {
		isSetting := n.Kind() == fact.Var && n.Parent().Kind() != fact.Func && lex.Among(n.Name(), namingWords)
		isKeyword := n.Role() == fact.Arg && lex.Among(n.Kid(fact.Key).Name(), namingWords)
		switch {
		case isKeyword && !e.Eval(n.Parent().Kid(fact.Callee)).Is("django.*", "rest_framework.*"):
		case isSetting && n.Parent().Kind() == fact.Class && !e.Extends(n.Parent(), "django.*"):
		case isSetting && n.Parent().Kind() != fact.Class && n.Name() != strings.ToUpper(n.Name()):
		case isSetting || isKeyword:
			useName(e.Eval(n.Kid(fact.Value)), found)
		}
	}
}
