package ruby

import (
	"github.com/shadowscan/shadowscan/internal/detect/route/mount"
	"github.com/shadowscan/shadowscan/internal/detect/route/pattern"
	"github.com/shadowscan/shadowscan/internal/detect/route/table"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

// grape adds the routes and mounts of a class, if it is a Grape API.
func grape(e *resolve.Evaluator, class fact.Node, found *mount.Found) {
	if !class.Kid(fact.Base).OK() || !e.Extends(class, "Grape.API", "Grape.API.Instance") {
		return
	}
	var prefix, version []string
	for call := range class.Kids(fact.Body) {
		switch using := call.Entry("using"); {
		case call.CallName() == "prefix":
			prefix = grapeForms(e, call.Arg(0))
		case call.CallName() == "version" && !call.Callback().OK() && (!using.OK() || using.Name() == "path"):
			version = grapeForms(e, call.Arg(0))
		}
	}
	grapeBlock(e, class, mount.Place{Router: class, Part: true}.Under(prefix...).Under(version...), found)
}

func grapeBlock(e *resolve.Evaluator, holder fact.Node, place mount.Place, found *mount.Found) {
	for call := range holder.Children() {
		if call.Kind() == fact.Return || call.Kind() == fact.Block {
			grapeBlock(e, call, place, found)
		}
		block, first := call.Callback(), call.Arg(0)
		if first == block {
			first = fact.Node{}
		}
		switch name := call.CallName(); name {
		case "namespace", "resource", "resources", "group", "segment", "version":
			grapeBlock(e, block, place.Under(grapeForms(e, first)...), found)
		case "route_param":
			grapeBlock(e, block, place.Under("/"+pattern.Parameter), found)
		case "each":
			grapeBlock(e, block, place, found)
		case "mount":
			api, below := first, place
			if pair := call.Kid(fact.Arg); pair.Kind() == fact.Pair {
				api, below = pair.Kid(fact.Key), place.Under(grapeForms(e, pair.Kid(fact.Value))...)
			}
			if class := e.Eval(api); class.Kind == resolve.Class {
				found.Mount(class.Node, below, call.At())
			} else {
				found.Open(below, call.At())
			}
		default:
			if mount.Verb(name) == "" || call.Receiver().OK() || !block.OK() {
				continue
			}
			paths := []mount.Path{{}}
			if first.OK() {
				paths = mount.Paths(e, e.Eval(first))
			}
			found.Calls = append(found.Calls, call)
			for _, path := range paths {
				route := path.Route(call, nil)
				route.Place, route.Func = place.Under(path.Forms(pattern.Parentheses)...), block
				route.Methods, route.Traits = []string{mount.Verb(name)}, table.Suffix
				found.Add(route)
			}
		}
	}
}

func grapeForms(e *resolve.Evaluator, path fact.Node) []string {
	if !path.OK() {
		return nil
	}
	return mount.Forms(mount.Paths(e, e.Eval(path)), pattern.Parentheses)
}
