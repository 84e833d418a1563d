package name

import (
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/report"
)

// file records a path that is used as a file. A path that is all computed is ordinary, and no loss.
func (u use) file(reading detect.Reading, path string) {
	if !detect.HasWord(path) || strings.Contains(path, "://") || strings.ContainsAny(path, "\n<>") {
		return
	}
	access := u.access()
	if mode := u.Operand(u.Node, u.Row.Names.Mode, reading.Frame); mode != nil {
		text, isText := mode.Constant()
		if isText && strings.ContainsAny(text, "wax") || !isText && detect.Mentions(mode.Node, "WR", "CREAT") {
			access = report.Write
		}
	}
	sites := reading.Sites(resource.File, path, access)
	sites[0].Start = reading.Spelling[0].At
	u.found.Add(sites...)
}
