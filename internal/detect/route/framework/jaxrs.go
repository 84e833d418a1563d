package framework

import (
	"cmp"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/route/controller"
	"github.com/shadowscan/shadowscan/internal/detect/route/mount"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// addResource adds a route of JAX-RS.
func (j jvm) addResource(f *controller.File, a controller.Action, route mount.Route, s settings) {
	if len(route.Methods) == 0 {
		mountSubresource(f, a, route)
		return
	}
	route.Context = basePath(s.contextPath(), j.applicationPath(a.Class, s))
	route.Part = a.Prefix.IsBare()
	f.Found.Add(route)
}

// applicationPath returns where the JAX-RS application of a resource is served, below the context path.
func (j jvm) applicationPath(class fact.Node, s settings) string {
	annotated, _ := s.Eval(j.Nearest(s.Evaluator, class, "ApplicationPath").Arg(0)).Constant()
	// Spring Boot's setting and web.xml override the annotation, which overrides the other settings.
	return cmp.Or(
		s.first("spring.jersey.application-path"), s.mappedServlet(), annotated, j.servletPath(class, s.Evaluator),
		s.first("quarkus.rest.path", "quarkus.resteasy-reactive.path", "quarkus.resteasy.path"),
		s.first("resteasy.jaxrs.defaultPath", "cxf.path", "server.rootPath"),
	)
}

// mappedServlet returns the path that web.xml gives the servlet of a JAX-RS implementation or application.
func (s settings) mappedServlet() string {
	for _, document := range s.documents {
		for _, servlet := range elementsNamed(document, "servlet") {
			class := textOfElement(servlet, "servlet-class")
			if class != "" && !lex.ContainsAny(class, ".jersey.", ".resteasy.", ".cxf.jaxrs.") {
				continue
			}
			for _, mapping := range elementsNamed(document, "servlet-mapping") {
				isOwn := textOfElement(mapping, "servlet-name") == textOfElement(servlet, "servlet-name")
				if isOwn && textOfElement(servlet, "jsp-file") == "" {
					return textOfElement(mapping, "url-pattern")
				}
			}
		}
	}
	return ""
}

func elementsNamed(parent fact.Node, name string) []fact.Node {
	return slices.DeleteFunc(slices.Collect(parent.Args()), func(n fact.Node) bool { return n.CallName() != name })
}

func textOfElement(parent fact.Node, name string) string {
	for _, element := range elementsNamed(parent, name) {
		text, _ := element.Arg(0).Constant()
		return strings.TrimSpace(text)
	}
	return ""
}

// servletPath returns the path that the code gives Jersey's servlet.
func (j jvm) servletPath(class fact.Node, e *resolve.Evaluator) string {
	for _, call := range j.InProject(e, class, "addServlet", "setUrlPattern") {
		var spelled fact.Node
		switch servlet := call.Arg(0); {
		case call.CallName() == "setUrlPattern" && call.Receiver().CallName() == "jersey":
			spelled = call.Arg(0)
		case servlet.MentionsPart("ServletContainer") || e.Eval(servlet).Node.MentionsPart("ServletContainer"):
			spelled = call.Arg(1)
		}
		if text, ok := e.Eval(spelled).Constant(); ok {
			return text
		}
	}
	return ""
}

// mountSubresource mounts the resource that a method with a path and no HTTP method returns.
func mountSubresource(f *controller.File, a controller.Action, route mount.Route) {
	result := a.Method.Kid(fact.Declared)
	if result.Name() == "Class" {
		result = result.Kid(fact.TypeArg)
	}
	if class := f.Eval(result); class.Kind == resolve.Instance {
		f.Found.Mount(class.Node, route.Place, route.At)
	} else {
		f.Found.Open(route.Place, route.At)
	}
}
