package pages

import (
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/route/mount"
	"github.com/shadowscan/shadowscan/internal/detect/route/pattern"
	"github.com/shadowscan/shadowscan/internal/detect/route/table"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
)

// tanStack adds the route that a file of TanStack Router names.
func (f *fileReader) tanStack() {
	if !f.file.Root().Mentions("createFileRoute", "createLazyFileRoute") {
		return
	}
	for call := range f.file.Root().Below(fact.Call) {
		name, ok := call.Arg(0).Constant()
		if !ok || call.CallName() != "createFileRoute" && call.CallName() != "createLazyFileRoute" {
			continue
		}
		// A group vanishes, and a dot is no separator.
		isGroup := func(segment string) bool { return strings.HasPrefix(segment, "(") }
		name = strings.Join(slices.DeleteFunc(pattern.Segments(name), isGroup), "/")
		f.addRoute(mount.Route{
			Place: flatPlace(strings.ReplaceAll(name, ".", "[.]")), Methods: []string{"GET"}, Traits: table.Page,
			At: call.Arg(0).At(), Func: f.file.Root(),
		})
	}
}
