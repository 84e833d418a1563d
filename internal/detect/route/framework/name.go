package framework

import (
	"strings"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/detect"
	"github.com/shadowscan/shadowscan/internal/detect/route/framework/ruby"
	"github.com/shadowscan/shadowscan/internal/detect/route/mount"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/pass"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/resource"
)

// NameUses finds the uses of route names that the catalogue's rows cannot describe, given the names that are declared.
func NameUses(scan *detect.Scan, declared mount.DeclaredNames) resource.Found {
	if len(declared) == 0 {
		return resource.Found{}
	}
	readFile := func(e *resolve.Evaluator, file *fact.File, found *resource.Found) {
		readDjangoNames(e, file, found)
		readFlaskNames(e, file, found)
		readVueLocations(e, file, declared, found)
		readTagHelpers(e, file, found)
		readSymfonyNames(e, file, found)
		readLabelledNames(file, declared, found)
	}
	found := scan.EachFile(pass.New("route names", declared), readFile)
	ruby.FindHelperUses(scan, declared, &found)
	return found
}

// useName records a value as the use of a route's name, where a path may stand in its place.
func useName(v *resolve.Value, found *resource.Found) {
	for _, name := range mount.NamesIn(v) {
		if catalog.KnownNameShape.Fits(name.Text) && !strings.Contains(name.Text, resource.Hole) {
			name.Use(found)
		}
	}
}
