package possible

import (
	"path"

	"github.com/shadowscan/shadowscan/internal/detect/schema"
	"github.com/shadowscan/shadowscan/internal/text/lex"
	"github.com/shadowscan/shadowscan/report"
)

// history knows the files that tell of the schema's past, and so rightly spell names that are gone.
type history struct{ files, folders map[string]bool }

func historyOf(sites []report.Site) history {
	h := history{map[string]bool{}, map[string]bool{}}
	hasLiveUse := map[string]bool{}
	for _, site := range sites {
		if site.Migration {
			h.files[site.File] = true
		} else if isData(site.Resource) {
			hasLiveUse[site.File] = true
		}
	}
	for file := range h.files {
		if folder, isStep := schema.Folder(file); isStep {
			h.folders[folder] = true
		} else if hasLiveUse[file] && !lex.MayBeMigrationPath(file) {
			// An application may create its tables as it starts.
			delete(h.files, file)
		}
	}
	return h
}

// holds also counts the numbered files without sites: rollbacks, and the snapshots that tools keep one folder down.
func (h history) holds(file string) bool {
	folder, isStep := schema.Folder(file)
	return h.files[file] || isStep && (h.folders[folder] || folder != "." && h.folders[path.Dir(folder)])
}
