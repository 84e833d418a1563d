package migration

import (
	"maps"
	"slices"

	"github.com/shadowscan/shadowscan/internal/detect/schema"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

// revision is a migration's place in its tool's graph.
type revision struct {
	// app is the label of a Django app.
	app, id string
	// after, before and replaces name other migrations.
	after, before, replaces []link
	// parents holds those that must run first.
	parents []*migration
}

type link struct{ app, id string }

// graph finds migrations by their ids.
type graph struct {
	program *resolve.Program
	all     []*migration
	byID    map[link][]*migration
}

func newGraph(program *resolve.Program, migrations []*migration) *graph {
	slices.SortStableFunc(migrations, func(a, b *migration) int {
		return schema.CompareVersions(a.File.Path, b.File.Path)
	})
	g := &graph{program: program, all: migrations, byID: map[link][]*migration{}}
	for _, m := range migrations {
		id := link{m.revision.app, m.revision.id}
		g.byID[id] = append(g.byID[id], m)
	}
	return g
}

// find returns the migration that a link in another means: of those in its project, the nearest.
func (g *graph) find(from *migration, to link) *migration {
	var nearest *migration
	project := g.program.Projects.Of(from.File.Path)
	closeness := func(m *migration) int { return sharedPrefix(m.File.Path, from.File.Path) }
	for _, m := range g.byID[to] {
		if m.File.Test != from.File.Test || g.program.Projects.Of(m.File.Path) != project {
			continue
		}
		if nearest == nil || closeness(m) > closeness(nearest) {
			nearest = m
		}
	}
	return nearest
}

func sharedPrefix(a, b string) int {
	n := 0
	for n < len(a) && n < len(b) && a[n] == b[n] {
		n++
	}
	return n
}

// ordered returns the migrations of each database, parents first. Folders that link to each other share one.
func (g *graph) ordered() [][]*migration {
	for _, m := range g.all {
		for _, parent := range m.revision.after {
			found := g.find(m, parent)
			// A copy of a migration under another name is the same step.
			for _, copied := range g.byID[parent] {
				if found != nil && copied.folder == found.folder {
					m.revision.parents = append(m.revision.parents, copied)
				}
			}
		}
		for _, child := range m.revision.before {
			if found := g.find(m, child); found != nil {
				found.revision.parents = append(found.revision.parents, m)
			}
		}
	}
	leaderOf := g.leaders()
	groups, visited := map[string][]*migration{}, map[*migration]bool{}
	var visit func(m *migration)
	visit = func(m *migration) {
		if visited[m] {
			return
		}
		visited[m] = true
		for _, parent := range m.revision.parents {
			visit(parent)
		}
		leader := leaderOf(m.folder)
		groups[leader] = append(groups[leader], m)
	}
	for _, m := range g.all {
		visit(m)
	}
	var ordered [][]*migration
	for _, leader := range slices.Sorted(maps.Keys(groups)) {
		ordered = append(ordered, groups[leader])
	}
	return ordered
}

// leaders returns the function that gives one folder for all that are linked.
func (g *graph) leaders() func(folder string) string {
	next := map[string]string{}
	leaderOf := func(folder string) string {
		for next[folder] != "" {
			folder = next[folder]
		}
		return folder
	}
	for _, m := range g.all {
		for _, parent := range m.revision.parents {
			if a, b := leaderOf(m.folder), leaderOf(parent.folder); a != b {
				next[max(a, b)] = min(a, b)
			}
		}
	}
	return leaderOf
}
