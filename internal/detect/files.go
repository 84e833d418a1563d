package detect

import (
	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/repo/walk"
)

// FileAt returns the facts of a listed file. For one that has none, it returns a file that holds only the path.
func (s *Scan) FileAt(path string) *fact.File {
	if file := fact.Find(s.Files, path); file != nil {
		return file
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
