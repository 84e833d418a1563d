package mount

import (
	"path"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

// Tree finds files by their paths, for the frameworks that name files and folders of routes. It holds only paths, so
// a workspace need not read routes again when a file's content changes.
type Tree struct {
	sorted []string
	byName map[string][]string
}

// NewTree indexes the paths of files that are sorted by path.
func NewTree(files []*fact.File) *Tree {
	t := &Tree{byName: map[string][]string{}}
	for _, file := range files {
		name := path.Base(file.Path)
		t.sorted, t.byName[name] = append(t.sorted, file.Path), append(t.byName[name], file.Path)
	}
	return t
}

// Below returns the Roots of the files in a folder, at any depth.
func (t *Tree) Below(e *resolve.Evaluator, folder string) []fact.Node {
	first, _ := slices.BinarySearch(t.sorted, folder+"/")
	last := first
	for last < len(t.sorted) && strings.HasPrefix(t.sorted[last], folder+"/") {
		last++
	}
	return roots(e, t.sorted[first:last])
}

// EndingWith returns the Roots of the files whose paths end with some folders and a name: "routes/api.php".
func (t *Tree) EndingWith(e *resolve.Evaluator, ending string) []fact.Node {
	isOther := func(file string) bool { return !strings.HasSuffix("/"+file, path.Clean("/"+ending)) }
	return roots(e, slices.DeleteFunc(slices.Clone(t.byName[path.Base(ending)]), isOther))
}

func roots(e *resolve.Evaluator, paths []string) []fact.Node {
	var nodes []fact.Node
	for _, file := range paths {
		if root := e.FileAt(file).Root(); root.OK() {
			nodes = append(nodes, root)
		}
	}
	return nodes
}
