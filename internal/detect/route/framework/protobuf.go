package framework

import (
	"github.com/shadowscan/shadowscan/internal/detect/route/mount"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

// readProtobuf adds the routes of each google.api.http option, with its additional bindings.
func readProtobuf(_ *resolve.Evaluator, file *fact.File, found *mount.Found) {
	if file.Language != fact.Proto {
		return
	}
	for option := range file.Root().Below(fact.Call) {
		if option.CallName() != "http" {
			continue
		}
		for pair := range option.Below(fact.Pair) {
			route := mount.Route{Func: option.Enclosing(fact.Func)}
			switch key := pair.Kid(fact.Key).Name(); {
			case mount.Verb(key) != "":
				route.Methods = []string{mount.Verb(key)}
			case key == "path":
				route.Methods = mount.VerbsIn(pair.Parent().Entry("kind").Name())
			default:
				continue
			}
			addTemplate(found, pair.Kid(fact.Value), route)
		}
	}
}
