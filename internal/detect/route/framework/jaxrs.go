package framework

import (
	"cmp"

	"github.com/shadowscan/shadowscan/internal/detect/route/controller"
	"github.com/shadowscan/shadowscan/internal/detect/route/mount"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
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
	// Spring Boot's setting overrides the annotation, and the annotation overrides those of Quarkus and Dropwizard.
	return cmp.Or(
		s.first("spring.jersey.application-path"), annotated, j.servletPath(class, s.Evaluator),
		s.first("quarkus.rest.path", "quarkus.resteasy-reactive.path", "quarkus.resteasy.path"),
		s.first("resteasy.jaxrs.defaultPath", "cxf.path"),
	)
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
