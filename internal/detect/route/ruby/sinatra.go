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
	if verb == "" && name != "namespace" && name != "map" || !block.OK() || call.Receiver().OK() && call.Receiver().Name() != "app" {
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
		found.Edges = append(found.Edges, mount.Edge{Child: block, Parent: place.Under(mount.Forms(paths, pattern.Colons)...), At: call.At()})
	default:
		if len(paths) == 0 {
			paths = []mount.Path{{}}
		}
		found.Calls = append(found.Calls, call)
		for _, path := range paths {
			found.Add(mount.Route{Place: place.Under(path.Forms(pattern.Colons)...), Methods: []string{verb}, At: path.At(call, nil)})
		}
	}
}

// rack mounts the application that the block of a map runs.
func rack(e *resolve.Evaluator, block fact.Node, place mount.Place, found *mount.Found) {
	found.Edges = append(found.Edges, mount.Edge{Child: block, Parent: place, At: block.At()})
	for call := range block.Below(fact.Call) {
		if call.CallName() != "run" || call.Enclosing(fact.Func) != block {
			continue
		}
		if application := e.Eval(call.Arg(0)); application.Node.Kind() == fact.Class {
			found.Edges = append(found.Edges, mount.Edge{Child: application.Node, Parent: place, At: call.At()})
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
	if class.Kid(fact.Base).OK() || file.Test || strings.Contains(file.Source, "routes.draw") || strings.HasSuffix(file.Path, ".rake") {
		return false
	}
	return strings.Contains(file.Source, "sinatra") || e.Projects.Of(file.Path).Uses("sinatra")
}
