package controller

import (
	"path"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/route/mount"
	"github.com/shadowscan/shadowscan/internal/detect/route/pattern"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

// contextKeys are the settings that put a path before all of an application's routes, outermost first.
var contextKeys = []string{
	"server.servlet.context-path", "server.context-path", "spring.mvc.servlet.path", "spring.webflux.base-path",
	"quarkus.http.root-path", "quarkus.rest.path", "quarkus.resteasy-reactive.path", "quarkus.resteasy.path",
	"micronaut.server.context-path",
}

// javaAction adds a route of Spring, JAX-RS or Micronaut.
func (f *fileReader) javaAction(a action, route mount.Route) {
	file := a.class.File()
	a.prefix.path.Text, a.own.path.Text = f.expand(file, a.prefix.path.Text, 0), f.expand(file, a.own.path.Text, 0)
	route.Place = a.under(route.Place, pattern.Braces)
	for _, key := range contextKeys {
		if value, ok := f.property(file, key); ok {
			route.Context += "/" + f.expand(file, value, 0)
		}
	}
	if a.own.library.Name == "JAX-RS" {
		if len(route.Methods) == 0 {
			f.locator(a, route)
			return
		}
		route.Context += "/" + strings.TrimSuffix(f.applicationPath(a.class), "*")
		route.Part = a.prefix.isBare()
	}
	route.Context = strings.TrimSuffix(pattern.Clean(route.Context), "/")
	f.found.Add(route)
}

// applicationPath returns where the JAX-RS application of a resource is served.
func (f *fileReader) applicationPath(class fact.Node) string {
	spelled := f.configuration(class, "ApplicationPath").Arg(0)
	for _, call := range f.configurations(class, "addServlet", "setUrlPattern") {
		switch {
		case spelled.OK():
		case call.CallName() == "setUrlPattern" && call.Receiver().CallName() == "jersey":
			spelled = call.Arg(0)
		case strings.Contains(call.Arg(0).Code()+f.Eval(call.Arg(0)).Node.Code(), "ServletContainer"):
			spelled = call.Arg(1)
		}
	}
	if text, ok := f.Eval(spelled).Constant(); ok {
		return text
	}
	text, _ := f.property(class.File(), "spring.jersey.application-path")
	return text
}

// starters holds the paths below which parts of Spring Boot serve routes of their own.
var starters = [][2]string{
	{"spring-boot-starter-actuator", "/actuator"}, {"spring-boot-starter-security", "/login"},
	{"spring-boot-starter-security", "/logout"}, {"spring-boot-starter-oauth2-client", "/oauth2/authorization"},
}

// springBoot notes what an application serves by its dependencies alone.
func (f *fileReader) springBoot(class fact.Node) {
	for _, starter := range starters {
		if f.Projects.Of(class.File().Path).Uses(starter[0]) {
			f.found.Open(mount.Place{}.Under(starter[1]), class.At())
		}
	}
}

// locator mounts the resource that a method with a path and no HTTP method returns.
func (f *fileReader) locator(a action, route mount.Route) {
	result := a.method.Kid(fact.Declared)
	if result.Name() == "Class" {
		result = result.Kid(fact.TypeArg)
	}
	if class := f.Eval(result); class.Kind == resolve.Instance {
		f.found.Edges = append(f.found.Edges, mount.Edge{Child: class.Node, Parent: route.Place, At: route.At})
	} else {
		f.found.Open(route.Place, route.At)
	}
}

// maxExpansions bounds settings that refer to each other.
const maxExpansions = 4

// expand replaces each ${key} or ${key:default}. One that is not known reads as a parameter, or at the start as nothing.
func (f *fileReader) expand(from *fact.File, text string, depth int) string {
	var out strings.Builder
	for depth < maxExpansions && out.Len() < 1000 {
		before, rest, found := strings.Cut(text, "${")
		end := strings.IndexByte(rest, '}')
		if !found || end < 0 {
			break
		}
		for nested := strings.Count(rest[:end], "{"); nested > 0 && strings.HasPrefix(rest[end+1:], "}"); nested-- {
			end++
		}
		key, fallback, hasFallback := strings.Cut(rest[:end], ":")
		out.WriteString(before)
		value, ok := f.property(from, key)
		switch {
		case !ok && hasFallback:
			value = fallback
		case !ok && out.Len() > 0:
			value = pattern.Parameter
		}
		out.WriteString(f.expand(from, value, depth+1))
		text = rest[end+1:]
	}
	return out.String() + text
}

func isProperties(file *fact.File) bool {
	name := path.Base(file.Path)
	return strings.TrimSuffix(name, path.Ext(name)) == "application" && !file.Test &&
		(file.Language == fact.YAML || file.Language == fact.Properties)
}

// property looks up a setting in the default profile of a file's project.
func (f *fileReader) property(from *fact.File, key string) (string, bool) {
	for _, file := range f.properties {
		if f.Projects.Of(file.Path) != f.Projects.Of(from.Path) {
			continue
		}
		if value, ok := lookUp(file.Root().Kid(fact.Body), relaxed(key)); ok {
			return value, true
		}
	}
	return "", false
}

func lookUp(settings fact.Node, key string) (string, bool) {
	for entry := range settings.Kids(fact.Item) {
		name, value := relaxed(entry.Kid(fact.Key).Name()), entry.Kid(fact.Value)
		if name == key {
			return value.Constant()
		}
		if rest, ok := strings.CutPrefix(key, name+"."); ok {
			if text, found := lookUp(value, rest); found {
				return text, true
			}
		}
	}
	return "", false
}

// relaxed makes context-path and contextPath one key.
func relaxed(key string) string { return strings.ToLower(strings.ReplaceAll(key, "-", "")) }
