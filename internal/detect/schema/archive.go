package schema

import (
	"path"
	"slices"
	"strings"
)

// withArchives puts archived migrations, such as db/old_migrations, before the live folder that they were moved from.
// As a history of their own they would keep alive every name that the live folder drops.
func withArchives(histories []History) []History {
	for i := len(histories) - 1; i >= 0; i-- {
		if live := liveFolder(histories[i], histories); live >= 0 {
			histories[live].Migrations = slices.Concat(histories[i].Migrations, histories[live].Migrations)
			histories[live].Incomplete = histories[live].Incomplete || histories[i].Incomplete
			histories[live].Unordered = histories[live].Unordered || histories[i].Unordered
			histories = slices.Delete(histories, i, i+1)
		}
	}
	return histories
}

// liveFolder returns the index of the history that an archive lies in or beside, or -1.
func liveFolder(archive History, histories []History) int {
	if archive.Snapshot || !isArchive(archive.Path) {
		return -1
	}
	parent := path.Dir(archive.Path)
	var near []int
	for i, h := range histories {
		if !h.Snapshot && !h.Apart && h.Project == archive.Project && !isArchive(h.Path) && (h.Path == parent || path.Dir(h.Path) == parent) {
			near = append(near, i)
		}
	}
	if len(near) > 1 {
		// Rails keeps the migrations of other databases beside the main ones: db/cache_migrate.
		near = slices.DeleteFunc(near, func(i int) bool {
			return histories[i].Path != parent && !strings.HasPrefix(strings.ToLower(path.Base(histories[i].Path)), "migrat")
		})
	}
	if len(near) != 1 {
		return -1
	}
	return near[0]
}

func isArchive(folder string) bool {
	name := strings.ToLower(path.Base(folder))
	for _, word := range [...]string{"migrations", "migration", "migrate"} {
		name = strings.ReplaceAll(name, word, "")
	}
	return slices.Contains([]string{"old", "archive", "archived", "archives", "legacy", "squashed", "previous"}, strings.Trim(name, "_-. "))
}
