package framework

import (
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/route/calls"
	"github.com/shadowscan/shadowscan/internal/detect/route/mount"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/text/casing"
)

// Flask, and the frameworks that follow it, name a route after its handler unless the registration gives a name.
var (
	flask   = calls.Extension{Files: "python/flask-routes.yaml", DefaultName: nameOfView}
	fastAPI = calls.Extension{Files: "python/fastapi-routes.yaml", DefaultName: nameOfView}

	flaskRESTful = calls.Extension{Files: "python/flask-restful-routes.yaml", DefaultName: nameOfResource}
)

// nameOfView returns the name of a step's function or class, or the one that View.as_view("name") gives.
func nameOfView(s calls.Step) []mount.Name {
	view := s.HandlerArgument()
	if view != nil && view.Node.CallName() == "as_view" && view.Node.Arg(0).OK() {
		return mount.NamesIn(s.In(view.Frame, view.Node.Arg(0)))
	}
	if view != nil && view.Use.Kind() == fact.Call {
		// A decorator that is applied by hand keeps the name of what it wraps.
		view = s.In(s.Frame, view.Use.Arg(0))
	}
	if view == nil || view.Kind != resolve.Func && view.Kind != resolve.Class || view.Node.Name() == "" {
		return []mount.Name{mount.ImpliedName("{}", s.Call.At())}
	}
	return []mount.Name{mount.ImpliedName(view.Node.Name(), view.Node.At())}
}

// nameOfResource returns the name of a step's class: in lower case for Flask-RESTful, and in snake case after the
// name of any namespace for Flask-RESTX.
func nameOfResource(s calls.Step) []mount.Name {
	names := nameOfView(s)
	class, at := names[0].Text, names[0].At
	if class == "{}" {
		return names
	}
	if s.Projects.Of(s.Call.File().Path).Uses("flask-restful") || s.Call.CallName() == "add_resource" {
		return []mount.Name{mount.ImpliedName(strings.ToLower(class), at)}
	}
	return []mount.Name{mount.ImpliedName("{}"+casing.Snake(class), at)}
}

// readFlaskNames finds the endpoints that Flask-Login is given: login_manager.login_view = "auth.login".
func readFlaskNames(e *resolve.Evaluator, file *fact.File, found *resource.Found) {
	if file.Language != fact.Python {
		return
	}
	for assign := range file.Root().Below(fact.Assign) {
		if name := assign.Kid(fact.Target).Name(); name == "login_view" || name == "refresh_view" {
			useName(e.Eval(assign), found)
		}
	}
}
