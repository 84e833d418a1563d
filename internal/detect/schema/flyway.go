package schema

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/text/lex"
)

var (
	flywayName = regexp.MustCompile(`^(V\d[\d._]*|R)__`)
	sourceTree = regexp.MustCompile(`src/main/\w+/`)
)

// flywayLocation returns the folder that Flyway searches, with its subfolders, for a history's files, or "". A location
// is on the class path, to which each source tree of a module adds.
func flywayLocation(h History) string {
	isFlyway := func(m Migration) bool { return flywayName.MatchString(path.Base(m.File.Path)) }
	if !slices.ContainsFunc(h.Migrations, isFlyway) {
		return ""
	}
	folder := sourceTree.ReplaceAllString(h.Path, "")
	for above := folder; above != "." && above != "/"; above = path.Dir(above) {
		if name := path.Base(above); lex.MayBeMigrationPath(name) || name == "sql" {
			return "flyway " + above
		}
	}
	return "flyway " + folder
}

// runsLast tells a script that Flyway runs after all versions, so that it meets the newest schema: a callback, or a
// repeatable migration that only changes data.
func (s Script) runsLast() bool {
	name := path.Base(s.File.Path)
	event, _, _ := strings.Cut(strings.TrimSuffix(name, path.Ext(name)), "__")
	return lex.Among(event, "afterMigrate afterMigrateApplied afterVersioned beforeRepeatables") ||
		event == "R" && !s.defines()
}
