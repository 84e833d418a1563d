package name

import (
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect"
	"github.com/shadowscan/shadowscan/internal/detect/file"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/text/lex"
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
	for i := range sites {
		sites[i].Fallback = isProbe(u.Node.CallName())
		if startsAnywhere(reading, path) {
			sites[i].Scope = file.Outside
		}
	}
	u.found.Add(sites...)
}

// isProbe tells a function that only asks whether a file is there.
func isProbe(function string) bool {
	name := strings.ToLower(function)
	return lex.ContainsAny(name, "exist", "glob") || lex.StartsWith(name, "stat", "lstat", "is", "file?")
}

// startsAnywhere tells a bare name in a folder that is not known to be the code's own, such as a user's config.json.
func startsAnywhere(reading detect.Reading, path string) bool {
	rest, hasUnknownStart := strings.CutPrefix(path, resource.Hole+"/")
	if !hasUnknownStart || strings.Contains(rest, "/") {
		return false
	}
	start := reading.Spelling[0]
	for _, n := range []fact.Node{start.Node, start.Use, start.Root().Node} {
		if n.MentionsPart("__file__", "__dir", "import.meta", "root", "base_dir", "basedir", "base_path", "cwd") {
			return false
		}
	}
	return true
}
