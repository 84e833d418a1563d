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
	isBase := func(h History) bool { return h.Snapshot && path.Dir(h.Path) == parent }
	if base := slices.IndexFunc(histories, isBase); base >= 0 && isBeforeRelease(archive.Path) {
		// The schema that new installations start from is where those steps end.
		return base
	}
	var near []int
	for i, h := range histories {
		isLive := !h.Snapshot && !h.Apart && !isArchive(h.Path)
		if isLive && h.Project == archive.Project && (h.Path == parent || path.Dir(h.Path) == parent) {
			near = append(near, i)
		}
	}
	if len(near) > 1 {
		// Rails keeps the migrations of other databases beside the main ones: db/cache_migrate.
		near = slices.DeleteFunc(near, func(i int) bool {
			folder := histories[i].Path
			return folder != parent && !strings.HasPrefix(strings.ToLower(path.Base(folder)), "migrat")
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
	words := []string{"old", "archive", "archived", "archives", "legacy", "squashed", "previous"}
	return slices.Contains(words, strings.Trim(name, "_-. ")) || isBeforeRelease(folder)
}

// isBeforeRelease tells a folder of the steps up to some release: pre-3.0.
func isBeforeRelease(folder string) bool {
	name := strings.ToLower(path.Base(folder))
	word := strings.TrimRight(name, "_-.v0123456789")
	return (word == "pre" || word == "before") && strings.ContainsAny(name, "0123456789")
}
