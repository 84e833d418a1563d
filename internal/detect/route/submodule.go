package route

import (
	"io/fs"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect"
	"github.com/shadowscan/shadowscan/internal/detect/route/table"
)

// lacksSubmodule tells whether a git submodule that is not checked out stands among the folders that hold handlers,
// and so may well hold more. One at the root is beside everything, which says nothing.
func lacksSubmodule(scan *detect.Scan, handlers []table.Handler) bool {
	if _, listed := slices.BinarySearch(scan.Paths, ".gitmodules"); !listed {
		return false
	}
	modules, _ := fs.ReadFile(scan.Tree, ".gitmodules")
	for line := range strings.Lines(string(modules)) {
		key, folder, _ := strings.Cut(line, "=")
		folder = strings.TrimSpace(folder) + "/"
		next, _ := slices.BinarySearch(scan.Paths, folder)
		if strings.TrimSpace(key) != "path" || next < len(scan.Paths) && strings.HasPrefix(scan.Paths[next], folder) {
			continue
		}
		parent := folder[:strings.LastIndexByte(folder[:len(folder)-1], '/')+1]
		isBeside := func(h table.Handler) bool { return h.At.File != nil && strings.HasPrefix(h.At.File.Path, parent) }
		if parent != "" && slices.ContainsFunc(handlers, isBeside) {
			return true
		}
	}
	return false
}
