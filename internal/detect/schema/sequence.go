package schema

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/sql"
)

// withSequences joins the folders that a tool runs as one list. Folders that repeat a version, create the same table or
// are for different databases stay apart, since those are alternatives.
func withSequences(histories []History) []History {
	// A sequence goes by its shortest path.
	slices.SortStableFunc(histories, func(a, b History) int { return len(a.Path) - len(b.Path) })
	var joined []History
	sequences := map[string][]*sequence{}
	for _, h := range histories {
		key := cmp.Or(h.Sequence, flywayLocation(h))
		if key == "" || h.Snapshot || h.Apart || isArchive(h.Path) || h.Migrations[0].File.Test {
			joined = append(joined, h)
			continue
		}
		own := newSequence(h, len(joined))
		i := slices.IndexFunc(sequences[key], own.fits)
		if i < 0 {
			sequences[key], joined = append(sequences[key], own), append(joined, h)
			continue
		}
		sequences[key][i].add(own)
		whole := &joined[sequences[key][i].index]
		whole.Incomplete = whole.Incomplete || h.Incomplete
		whole.Migrations = slices.Concat(whole.Migrations, h.Migrations)
		slices.SortStableFunc(whole.Migrations, func(a, b Migration) int {
			return cmp.Or(rankOf(a.File)-rankOf(b.File),
				CompareVersions(path.Base(a.File.Path), path.Base(b.File.Path)))
		})
	}
	slices.SortStableFunc(joined, func(a, b History) int { return strings.Compare(a.Path, b.Path) })
	return joined
}

// sequence is what must not repeat within one list of migrations.
type sequence struct {
	index   int
	dialect string
	// taken holds the versions, and the tables that are created and not dropped.
	taken map[string]bool
}

func newSequence(h History, index int) *sequence {
	s := &sequence{index, dialectIn(h.Path), map[string]bool{}}
	note := func(op sql.Op, table string) {
		if op == sql.CreateTable || op == sql.DropTable {
			s.taken["table "+table] = op == sql.CreateTable
		}
	}
	for _, m := range h.Migrations {
		s.taken[leadingVersion(path.Base(m.File.Path))] = true
		for _, step := range m.Steps {
			note(step.op, step.table.Text)
			for _, statement := range step.statements {
				for _, change := range statement.Changes {
					if !change.View {
						note(change.Op, change.Table.Text)
					}
				}
			}
		}
	}
	return s
}

func (s *sequence) fits(other *sequence) bool {
	for name, taken := range s.taken {
		if taken && other.taken[name] {
			return false
		}
	}
	return s.dialect == other.dialect ||
		(s.dialect == "" || other.dialect == "") && EngineIn(s.dialect+other.dialect) == ""
}

func (s *sequence) add(other *sequence) {
	s.dialect = cmp.Or(s.dialect, other.dialect)
	for name, taken := range other.taken {
		s.taken[name] = s.taken[name] || taken
	}
}

var numberedAtEnd = regexp.MustCompile(
	`(?i)^(.*(?:schema|version|update|upgrade|patch|step|change|delta|alter|revision|db)[-_.v]*)\d[\d._-]*[a-z]?\.\w+$`)

// numberedSeries returns the files that are steps numbered at the end of their names: schema1.sql, schema2.sql.
// Whole schemas may be numbered too, so one of a series must change a table that it does not create.
func numberedSeries(files []Script) map[string]bool {
	series := map[string][]Script{}
	for _, script := range files {
		folder, name := path.Split(script.File.Path)
		if match := numberedAtEnd.FindStringSubmatch(name); match != nil {
			series[folder+match[1]] = append(series[folder+match[1]], script)
		}
	}
	steps := map[string]bool{}
	for _, members := range series {
		if len(members) > 1 && slices.ContainsFunc(members, Script.buildsOnOthers) {
			for _, member := range members {
				steps[member.File.Path] = true
			}
		}
	}
	return steps
}

func (s Script) buildsOnOthers() bool {
	created := map[string]bool{}
	for _, statement := range s.Statements {
		for _, change := range statement.Changes {
			if change.Op == sql.CreateTable {
				created[change.Table.Text] = true
			} else {
				created[change.Table.Text] = created[change.Table.Text] || change.Table.Text == ""
			}
		}
	}
	for _, isOwn := range created {
		if !isOwn {
			return true
		}
	}
	return false
}
