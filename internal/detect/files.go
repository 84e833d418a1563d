package detect

import (
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/repo/walk"
)

// FileAt returns the facts of a listed file. For one that has none, it returns a file that holds only the path.
func (s *Scan) FileAt(path string) *fact.File {
	byPath := func(file *fact.File, path string) int { return strings.Compare(file.Path, path) }
	if i, found := slices.BinarySearchFunc(s.Files, path, byPath); found {
		return s.Files[i]
	}
	return &fact.File{Path: path, Test: walk.IsTest(path)}
}

// Libraries returns the catalogue's libraries for the languages that the repository has.
func (s *Scan) Libraries() (libraries []*catalog.Library) {
	languages, seen := map[fact.Language]bool{}, map[*catalog.Library]bool{}
	for _, file := range s.Files {
		if languages[file.Language] {
			continue
		}
		languages[file.Language] = true
		// Linking has loaded the same index, and reported any error.
		if index, _ := catalog.For(file.Language); index != nil {
			for _, library := range index.Libraries {
				if !seen[library] {
					seen[library], libraries = true, append(libraries, library)
				}
			}
		}
	}
	return libraries
}
