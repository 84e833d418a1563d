package framework

import (
	"cmp"
	"strings"
	"sync"

	"github.com/shadowscan/shadowscan/internal/detect"
	"github.com/shadowscan/shadowscan/internal/detect/route/controller"
	"github.com/shadowscan/shadowscan/internal/detect/route/mount"
	"github.com/shadowscan/shadowscan/internal/detect/route/pattern"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

// jvm reads the controllers of Spring, JAX-RS and Micronaut.
type jvm struct {
	controller.Plain
	mount.Configuration
	properties  properties
	hasComposed bool
	// settings gives those of the file that is being read.
	settings func() settings
}

func newJVM(scan *detect.Scan, configuration mount.Configuration) jvm {
	hasComposed := controller.AnyComposed(scan.Program)
	return jvm{Configuration: configuration, properties: findProperties(scan), hasComposed: hasComposed}
}

func (j jvm) HasComposed() bool { return j.hasComposed }

func (j jvm) Read(e *resolve.Evaluator, file *fact.File, found *mount.Found) {
	if isApplicationSettings(file) && e.Projects.Of(file.Path).Uses("io.quarkus") {
		addQuarkusEndpoints(j.properties.of(e, file), file.Root().At(), found)
	}
	if file.Language.Family() != fact.Java {
		return
	}
	j.settings = sync.OnceValue(func() settings { return j.properties.of(e, file) })
	controller.Read(j, e, file, found)
	for class := range file.Root().Below(fact.Class) {
		if class.Annotated("SpringBootApplication").OK() {
			j.addStarters(j.settings(), class, found)
		}
	}
}

// Add gives an action the base path of its application.
func (j jvm) Add(f *controller.File, a controller.Action, route mount.Route) {
	settings := j.settings()
	a.Prefix.Path.Text, a.Own.Path.Text = settings.expand(a.Prefix.Path.Text), settings.expand(a.Own.Path.Text)
	route.Place = a.Under(route.Place, pattern.Braces)
	if a.Own.Library.Name == "JAX-RS" {
		j.addResource(f, a, route, settings)
		return
	}
	route.Context = basePath(settings.contextPath(), settings.first("spring.mvc.servlet.path"))
	route.Top = j.pathPrefixes(a.Class, settings)
	f.Found.Add(route)
}

// contextPath returns the path that goes before all that an application serves.
func (s settings) contextPath() string {
	return s.first(
		"server.servlet.context-path", "server.context-path", "spring.webflux.base-path", "quarkus.http.root-path",
		"micronaut.server.context-path", "server.applicationContextPath",
	)
}

// basePath joins the parts of a base path. Without any, it is empty.
func basePath(parts ...string) string {
	return strings.TrimSuffix(pattern.Clean(strings.ReplaceAll(strings.Join(parts, "/"), "*", "")), "/")
}

// starters holds the paths below which parts of Spring Boot serve routes of their own, and the settings that move them.
var starters = []struct{ dependency, path, setting string }{
	{"spring-boot-starter-actuator", "/actuator", "management.endpoints.web.base-path"},
	{"spring-boot-starter-data-rest", "", "spring.data.rest.base-path"},
	{"org.springdoc", "/v3/api-docs", "springdoc.api-docs.path"},
	{"org.springdoc", "/swagger-ui.html", "springdoc.swagger-ui.path"},
	{"org.springdoc", "/swagger-ui", ""},
	{"spring-boot-starter-graphql", "/graphql", "spring.graphql.path"},
	{"spring-boot-starter-security", "/login", ""},
	{"spring-boot-starter-security", "/logout", ""},
	{"spring-boot-starter-oauth2-client", "/oauth2/authorization", ""},
}

// addStarters notes what an application serves by its dependencies alone.
func (jvm) addStarters(s settings, application fact.Node, found *mount.Found) {
	for _, starter := range starters {
		path := cmp.Or(s.first(starter.setting), starter.path)
		if path == "" || !s.Projects.Of(application.File().Path).Uses(starter.dependency) {
			continue
		}
		route := mount.Subtree(mount.Place{}.Under("/"+path), application.At())
		route.Context = basePath(s.contextPath(), s.first("spring.mvc.servlet.path"))
		found.Add(route)
	}
}

// addQuarkusEndpoints notes where health, metrics and OpenAPI are served. Only a relative path follows the root path.
func addQuarkusEndpoints(s settings, at fact.Place, found *mount.Found) {
	path := cmp.Or(s.first("quarkus.http.non-application-root-path"), "q")
	if basePath(path) == basePath(s.contextPath()) {
		// They then stand among the application's own routes.
		return
	}
	route := mount.Subtree(mount.Place{}.Under("/"+path), at)
	if !strings.HasPrefix(path, "/") {
		route.Context = basePath(s.contextPath())
	}
	found.Add(route)
}
