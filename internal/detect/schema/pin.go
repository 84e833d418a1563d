package schema

import (
	"path"
	"slices"
	"strings"
)

// RunsBefore tells whether one of some texts names a migration that comes before the cause of a verdict: by its file,
// its version, or the words after its version.
func (v *View) RunsBefore(texts map[string]bool, verdict Verdict) bool {
	const shortestVersion = 4
	for _, each := range v.stores {
		for _, file := range each.files[:max(slices.Index(each.files, verdict.Cause.File), 0)] {
			name := path.Base(file.Path)
			if !isVersioned(name) {
				name = path.Base(path.Dir(file.Path))
			}
			stem, _, _ := strings.Cut(name, ".")
			version, words := stem[:digits(stem)], strings.TrimLeft(stem[digits(stem):], "_-")
			// A step may be named after its table, or by a single common word.
			isOwnName := strings.ContainsAny(words, "_-") && v.Table(words).State != Live && each.gone[words] == nil
			if isVersioned(name) && (texts[name] || texts[stem]) || len(version) >= shortestVersion && texts[version] ||
				isOwnName && texts[words] {
				return true
			}
		}
	}
	return false
}
