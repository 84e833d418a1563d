package calls

import (
	"path"
	"strings"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/detect/route/mount"
	"github.com/shadowscan/shadowscan/internal/detect/route/pattern"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
)

// autoload mounts the plugins of a folder, each under the names of its subfolders, if the step registers
// @fastify/autoload.
func (t *tracer) autoload(s step) bool {
	plugin, options := t.In(s.frame, s.call.Arg(0)), t.In(s.frame, s.call.Arg(1))
	if !plugin.Is("@fastify.autoload", "fastify-autoload", "@fastify.autoload.*") {
		return false
	}
	folder := path.Dir(s.call.File().Path)
	for literal := range options.Node.Entry("dir").Below(fact.Literal) {
		folder = path.Join(folder, literal.Name())
	}
	prefix := mount.Paths(t.Evaluator, t.Operands(s.call, catalog.Argument{Position: 1, Entry: []string{"prefix"}}, s.frame)...)
	if given := options.Node.Entry("options").Entry("prefix"); given.OK() {
		prefix = mount.Paths(t.Evaluator, t.In(s.frame, given))
	}
	root := s.on.Under(s.forms(prefix...)...)
	for _, file := range t.Files() {
		below, ok := strings.CutPrefix(file.Path, folder+"/")
		if !ok || file.Language.Family() != fact.JavaScript {
			continue
		}
		place := root
		if options.Node.Entry("dirNameRoutePrefix").Name() != "false" {
			for _, name := range pattern.Segments(path.Dir("/" + below)) {
				if strings.HasPrefix(name, "_") {
					name = pattern.Parameter
				}
				place = place.Under("/" + name)
			}
		}
		u := newUnwrapper(t, s)
		u.unwrap(t.ModuleValue(file), 0)
		t.attach(s, u.found, place, false)
	}
	return true
}
