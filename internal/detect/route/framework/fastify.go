package framework

import (
	"path"
	"strings"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/detect/route/calls"
	"github.com/shadowscan/shadowscan/internal/detect/route/mount"
	"github.com/shadowscan/shadowscan/internal/detect/route/pattern"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
)

var fastify = calls.Extension{Files: "javascript/fastify-routes.yaml", Apply: autoload}

// autoload mounts the plugins of a folder, each under the names of its subfolders, if the step registers
// @fastify/autoload.
func autoload(s calls.Step) bool {
	if s.Row.Does != catalog.Mounts {
		return false
	}
	plugin, options := s.In(s.Frame, s.Call.Arg(0)), s.In(s.Frame, s.Call.Arg(1)).Node
	if !plugin.Is("@fastify.autoload", "fastify-autoload", "@fastify.autoload.*") {
		return false
	}
	folder := path.Dir(s.Call.File().Path)
	for literal := range options.Entry("dir").Below(fact.Literal) {
		folder = path.Join(folder, literal.Name())
	}
	prefix := s.Paths()
	if given := options.Entry("options").Entry("prefix"); given.OK() {
		prefix = mount.Paths(s.Evaluator, s.In(s.Frame, given))
	}
	for _, root := range s.Tree.Below(s.Evaluator, folder) {
		file, place := root.File(), s.Under(prefix...)
		if file.Language.Family() != fact.JavaScript {
			continue
		}
		if options.Entry("dirNameRoutePrefix").Name() != "false" {
			place = underFolders(place, path.Dir(strings.TrimPrefix(file.Path, folder)))
		}
		s.Attach(s.ChildrenIn(s.ModuleValue(file)), place)
	}
	return true
}

// underFolders puts a segment after a place for each folder. A folder named _id is a parameter.
func underFolders(place mount.Place, folders string) mount.Place {
	for _, name := range pattern.Segments(folders) {
		if strings.HasPrefix(name, "_") {
			name = pattern.Parameter
		}
		place = place.Under("/" + name)
	}
	return place
}
