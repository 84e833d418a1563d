package ruby

import (
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/route/mount"
	"github.com/shadowscan/shadowscan/internal/detect/route/pattern"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

// sinatra adds a call's route, namespace or Rack mount, if it is one.
func sinatra(e *resolve.Evaluator, call fact.Node, found *mount.Found) {
	name, block, first := call.CallName(), call.Callback(), call.Arg(0)
	verb := mount.Verb(name)
	isOnApplication := !call.Receiver().OK() || call.Receiver().Name() == "app"
	if verb == "" && name != "namespace" && name != "map" || !block.OK() || !isOnApplication {
		return
	}
	var paths []mount.Path
	if first != block {
		paths = mount.Paths(e, e.Eval(first))
	}
	place := mount.Place{Router: call, Lexical: true}
	switch {
	case name == "map" && strings.HasSuffix(call.File().Path, ".ru"):
		rack(e, block, place.Under(mount.Forms(paths, pattern.Colons)...), found)
	case name == "map" || first.Has(fact.Symbol) || !isSinatra(e, call):
	case name == "namespace":
		found.Mount(block, place.Under(mount.Forms(paths, pattern.Colons)...), call.At())
	default:
		if len(paths) == 0 {
			paths = []mount.Path{{}}
		}
		found.Calls = append(found.Calls, call)
		for _, path := range paths {
			route := path.Route(call, nil)
			route.Place, route.Methods, route.Func = place.Under(path.Forms(pattern.Colons)...), []string{verb}, block
			found.Add(route)
		}
	}
}

// rack mounts the application that the block of a map runs.
func rack(e *resolve.Evaluator, block fact.Node, place mount.Place, found *mount.Found) {
	found.Mount(block, place, block.At())
	for call := range block.Below(fact.Call) {
		if call.CallName() != "run" || call.Enclosing(fact.Func) != block {
			continue
		}
		if application := e.Eval(call.Arg(0)); application.Node.Kind() == fact.Class {
			found.Mount(application.Node, place, call.At())
		} else {
			found.Open(place, call.At())
		}
	}
}

// isSinatra tells whether a call stands in a Sinatra application, as against a test, Rails or Grape.
func isSinatra(e *resolve.Evaluator, call fact.Node) bool {
	class, file := call.Enclosing(fact.Class), call.File()
	if class.OK() && e.Extends(class, "Sinatra.*") {
		return true
	}
	if class.Kid(fact.Base).OK() || file.Test || strings.HasSuffix(file.Path, ".rake") {
		return false
	}
	for outer := call; outer.OK(); outer = outer.Enclosing(fact.Call) {
		if drawsRoutes(outer) {
			return false
		}
	}
	return e.Projects.Of(file.Path).Uses("sinatra") || file.Root().Mentions("sinatra", "sinatra/base", "Sinatra")
}
