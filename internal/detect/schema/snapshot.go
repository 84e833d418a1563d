package schema

import (
	"path"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/sql"
)

// owners returns the histories that a snapshot is the result of: the nearest in its project, for the same database.
func (s *store) owners(stores []*store) []*store {
	var nearest []*store
	best := 0
	for _, other := range stores {
		above := path.Dir(other.path)
		isNear := other.project == s.project || above == "." || strings.HasPrefix(s.path, above+"/")
		if other.snapshot || !isNear {
			continue
		}
		if s.engine != other.engine && s.engine != "" {
			continue
		}
		if a, b := dialectIn(s.path), dialectIn(other.path); a != b && a != "" && b != "" {
			continue
		}
		shared := sharedFolders(s.path, other.path)
		if shared > best {
			best, nearest = shared, nil
		}
		if shared == best {
			nearest = append(nearest, other)
		}
	}
	return nearest
}

func sharedFolders(a, b string) int {
	x, y := strings.Split(a, "/"), strings.Split(b, "/")
	n := 0
	for n < len(x) && n < len(y) && x[n] == y[n] {
		n++
	}
	return n
}

func dialectIn(file string) string {
	file = strings.ToLower(file)
	for dialect := range strings.FieldsSeq("postgres mysql maria sqlite clickhouse mssql sqlserver oracle") {
		if strings.Contains(file, dialect) {
			return dialect
		}
	}
	return ""
}

// removeDropped takes from a snapshot what its own histories dropped: it is out of date there.
func (s *store) removeDropped(owners []*store) {
	history := &View{stores: owners}
	isApart := s.besideCode && !s.sharesTables(history)
	for name, t := range s.tables {
		if verdict := history.Table(name); verdict.State == Gone {
			if !s.comesAfter(verdict, history) && (!isApart || !history.gaveUp(name)) {
				delete(s.tables, name)
			}
			continue
		}
		for column := range t.columns {
			// Where a step after the drop could not be read, the snapshot knows better.
			doubted := func(own *table) bool { return own.gone[column] != nil && own.gone[column].doubted }
			verdict := history.Column(name, column)
			if verdict.State == Gone && !slices.ContainsFunc(history.tables(name), doubted) &&
				!s.comesAfter(verdict, history) {
				delete(t.columns, column)
			}
		}
	}
}

func (s *store) sharesTables(history *View) bool {
	for name := range s.tables {
		if history.tables(name) != nil {
			return true
		}
	}
	return false
}

// gaveUp tells whether migrations that still have other tables both created and dropped one. A script that makes only
// such tables has taken them over.
func (v *View) gaveUp(name string) bool {
	return slices.ContainsFunc(v.stores, func(each *store) bool {
		why := each.gone[name]
		return why != nil && why.to == "" && why.former != nil && !why.former.partial && len(each.tables) > 0
	})
}

// noteApplied records the versions that a dump inserts into the table of its migration tool.
func (r *replay) noteApplied(statement sql.Statement, text Text) {
	if !r.snapshot || len(statement.Inserts) == 0 || !sql.IsSystemTable(statement.Inserts[0].Table.Text) {
		return
	}
	if r.applied == nil {
		r.applied = map[string]bool{}
	}
	isOther := func(c rune) bool { return c < '0' || c > '9' }
	for version := range strings.FieldsFuncSeq(text.SQL[statement.Start:min(statement.End, len(text.SQL))], isOther) {
		r.applied[version] = true
	}
}

// comesAfter tells whether a snapshot was taken after the migration that removed a name. It then knows better.
func (s *store) comesAfter(removed Verdict, history *View) bool {
	if removed.Cause.File == nil {
		return false
	}
	name := path.Base(removed.Cause.File.Path)
	version := name[:digits(name)]
	if len(version) < dateDigits {
		return false
	}
	// A branch may bring a migration that is older than the snapshot, and has not run yet.
	return s.applied[version] || CompareVersions(version, s.version) < 0 && !history.IsRecent(removed)
}
