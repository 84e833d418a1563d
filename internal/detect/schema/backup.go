package schema

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// A backup shows the database as it once was. As a history like any other, it would keep each dropped name alive.

var (
	backupWords = strings.Fields(`backup backups bak old orig dump dumps snapshot snapshots export exports archive
		archives`)
	date = regexp.MustCompile(`(^|\D)(19|20)\d\d[-_.]?[01]\d[-_.]?[0-3]\d`)
)

// hasBackupName tells whether a path says that it holds a copy: backups/users.sql, db_dumps/a.sql, schema.old.sql.
func hasBackupName(file string) bool {
	parts := strings.Split(strings.ToLower(strings.TrimSuffix(file, ".sql")), "/")
	return slices.ContainsFunc(parts, func(part string) bool {
		words := strings.FieldsFunc(part, func(r rune) bool { return r < 'a' || r > 'z' })
		return len(words) > 0 && slices.Contains(backupWords, words[len(words)-1])
	})
}

// isDump tells a .sql file that is a copy of a database, although its number or its folder suggests a migration.
func isDump(file string) bool {
	folder, name := path.Split(file)
	if lex.MayBeMigrationPath(folder) {
		isStep := isVersioned(name) || isVersioned(path.Base(folder)) || strings.Contains(name, "__")
		// backup_2023.sql is a copy, and add_column_old.sql a step.
		first, _, _ := strings.Cut(strings.ReplaceAll(name, "-", "_"), "_")
		return !isStep && (hasBackupName(first) || hasBackupName(name) && strings.HasPrefix(name, "schema"))
	}
	return date.MatchString(file) && hasBackupName(file)
}

// isBackup tells whether a replayed history is a copy, by its name, or by a date on a file that states a whole schema.
func (r *replay) isBackup() bool {
	if r.file == nil {
		return false
	}
	name := strings.TrimPrefix(r.path, r.project+"/")
	if r.snapshot {
		name = strings.TrimSuffix(name, path.Ext(name))
	}
	if hasBackupName(name) {
		return true
	}
	if !date.MatchString(r.file.Path) || lex.MayBeMigrationPath(r.path) || len(r.gone) > 0 {
		return false
	}
	inLastFile := 0
	for _, t := range r.tables {
		if t.partial || len(t.gone) > 0 {
			return false
		}
		if t.statedIn == r.file {
			inLastFile++
		}
	}
	return inLastFile*2 > len(r.tables)
}

// isCopyOf tells whether other histories create, or have dropped, at least half of a store's tables.
func (s *store) isCopyOf(others []*store) bool {
	shared := 0
	for name := range s.tables {
		if slices.ContainsFunc(others, func(other *store) bool {
			t := other.tables[other.name(name)]
			return t != nil && !t.partial || other.gone[name] != nil
		}) {
			shared++
		}
	}
	return shared > 0 && shared*2 >= len(s.tables)
}

// withoutBackups returns the stores that make up the schema. A backup counts only where it is the one record of its
// tables, and then without what migrations dropped. Of several, the newest counts.
func withoutBackups(replays []*replay) []*store {
	var current []*store
	var backups []*replay
	for _, r := range replays {
		if r.isBackup() {
			backups = append(backups, r)
		} else {
			current = append(current, r.store)
		}
	}
	slices.SortStableFunc(backups, func(a, b *replay) int { return CompareVersions(b.path, a.path) })
	for _, r := range backups {
		others := current
		if !r.snapshot && lex.MayBeMigrationPath(r.path) {
			// An application may be called archive or export. Its migrations outrank any snapshot.
			others = slices.DeleteFunc(slices.Clone(current), func(s *store) bool { return s.snapshot })
		}
		if r.outdated = r.isCopyOf(others); !r.outdated {
			r.removeDropped(others)
			current = append(current, r.store)
		}
	}
	slices.SortStableFunc(current, func(a, b *store) int { return strings.Compare(a.path, b.path) })
	return current
}
