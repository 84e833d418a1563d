package recon

import (
	"path"
	"time"

	"github.com/shadowscan/shadowscan/internal/scout/grid"
)

const folderName = "scout"

// Save writes a report under .grid/scout, and returns its path below the root. It never replaces an earlier one.
func Save(root, markdown string, now time.Time) (string, error) {
	folder, err := grid.Open(root, folderName, true)
	if err != nil {
		return "", err
	}
	defer folder.Close()
	for ; ; now = now.Add(time.Millisecond) {
		// Names of one length sort by time, and Windows allows no colon.
		if name := "RECON_" + now.UTC().Format("20060102T150405.000Z") + ".md"; !folder.Has(name) {
			return path.Join(grid.Name, folderName, name), folder.Write(name, []byte(markdown))
		}
	}
}
