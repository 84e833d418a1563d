package schema

import (
	"path"
	"slices"
	"strings"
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
	for name, t := range s.tables {
		if history.Table(name).State == Gone {
			delete(s.tables, name)
			continue
		}
		for column := range t.columns {
			// Where a step after the drop could not be read, the snapshot knows better.
			doubted := func(own *table) bool { return own.gone[column] != nil && own.gone[column].doubted }
			if history.Column(name, column).State == Gone && !slices.ContainsFunc(history.tables(name), doubted) {
				delete(t.columns, column)
			}
		}
	}
}
