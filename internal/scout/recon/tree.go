package recon

import (
	"slices"
	"strings"
)

// Folder is one folder of the tree.
type Folder struct {
	Path string `json:"path"`
	// Files counts the files at any depth below it, and Source those of them that are the application's code.
	Files  int `json:"files"`
	Source int `json:"source"`
}

// folders returns the folders down to a depth, each before those in it.
func folders(paths, code []string, depth int) []Folder {
	byPath := map[string]*Folder{}
	count := func(file string, add func(*Folder)) {
		for end, level := 0, 0; level < depth; level++ {
			slash := strings.IndexByte(file[end:], '/')
			if slash < 0 {
				return
			}
			dir := file[:end+slash]
			if byPath[dir] == nil {
				byPath[dir] = &Folder{Path: dir}
			}
			add(byPath[dir])
			end += slash + 1
		}
	}
	for _, file := range paths {
		count(file, func(f *Folder) { f.Files++ })
	}
	for _, file := range code {
		count(file, func(f *Folder) { f.Source++ })
	}
	tree := make([]Folder, 0, len(byPath))
	for _, folder := range byPath {
		tree = append(tree, *folder)
	}
	slices.SortFunc(tree, func(a, b Folder) int { return slices.Compare(strings.Split(a.Path, "/"), strings.Split(b.Path, "/")) })
	return tree
}
