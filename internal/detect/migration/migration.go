// Package migration reads the migrations that are written for a tool, rather than in SQL, into schema histories.
//
// Each tool has a file that finds its migrations and says what its calls do. Only the forward half of a migration is
// walked, and none of its code is run. Both arms of a condition count, unless its outcome is plain to see.
package migration

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect"
	"github.com/shadowscan/shadowscan/internal/detect/schema"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/pass"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// migration is one file of a history.
type migration struct {
	schema.Migration
	// folder is the history that it belongs to; for a snapshot, the file itself.
	folder   string
	snapshot bool
	// inApplication is set on a file that does more than make tables.
	inApplication bool
	// order is set where something other than the file's name gives its version.
	order string
	// sequence and applied are the Sequence and the Version of its history.
	sequence, applied string
	// revision is set where a tool orders migrations by their links rather than by their names.
	revision *revision
	// operations holds what a Django migration does, which depends on those before it.
	operations []*operation
}

// Read returns the histories and snapshots of all tools.
func Read(program *resolve.Program) []schema.History {
	var named, alembic, django []*migration
	for _, m := range resolve.EachFile(program, pass.New("migrations"), readFile) {
		switch {
		case m == nil:
		case m.revision == nil:
			named = append(named, m)
		case m.revision.app != "":
			django = append(django, m.copy())
		default:
			alembic = append(alembic, m.copy())
		}
	}
	return slices.Concat(byName(named), alembicHistories(program, alembic), djangoHistories(program, django),
		liquibaseHistories(program), prismaSnapshots(program))
}

// copy returns a migration of a graph that may be changed while it is put in order.
func (m *migration) copy() *migration {
	own := *m
	own.revision = new(*m.revision)
	return &own
}

func readFile(e *resolve.Evaluator, file *fact.File) *migration {
	tools := familyOf(file)
	for _, read := range tools.readers {
		if m := read(&walker{e: e, file: file, budget: e.Budget, callsModels: tools.callsModels}); m != nil {
			return m
		}
	}
	return nil
}

// migration returns what was recorded, as part of the history of the file's folder.
func (w *walker) migration() *migration {
	folder := path.Dir(w.file.Path)
	// Some projects give each migration, year or release a folder.
	for folder != "." && isVersioned(path.Base(folder)) {
		folder = path.Dir(folder)
	}
	return &migration{Migration: schema.Migration{File: w.file, Steps: w.steps}, folder: folder}
}

// snapshot returns what was recorded, as a whole schema.
func (w *walker) snapshot() *migration {
	return &migration{Migration: schema.Migration{File: w.file, Steps: w.steps}, folder: w.file.Path, snapshot: true}
}

// byName makes a history of each folder, in the order of the files' versions.
func byName(migrations []*migration) []schema.History {
	folders := map[string][]*migration{}
	for _, m := range migrations {
		folders[m.folder] = append(folders[m.folder], m)
	}
	var histories []schema.History
	for _, folder := range slices.Sorted(maps.Keys(folders)) {
		members := folders[folder]
		slices.SortStableFunc(members, func(a, b *migration) int {
			return schema.CompareVersions(a.version(), b.version())
		})
		// Migrations for a store without tables would only hide the histories that the code should be checked against.
		if slices.ContainsFunc(members, func(m *migration) bool { return len(m.Steps) > 0 }) {
			histories = append(histories, historyOf(members))
		}
	}
	return histories
}

// version returns what orders a file: its name if that starts with a date, wherever it lies, and else its path.
func (m *migration) version() string {
	const dateDigits = 8
	if m.order != "" {
		return m.order
	}
	name := path.Base(m.File.Path)
	digits := strings.ReplaceAll(name, "_", "")
	if len(digits)-len(strings.TrimLeft(digits, "0123456789")) >= dateDigits {
		return name
	}
	return strings.TrimPrefix(m.File.Path, m.folder+"/")
}

func historyOf(members []*migration) schema.History {
	first := members[0]
	history := schema.History{Path: first.folder, Snapshot: first.snapshot, InApplication: first.inApplication}
	history.Sequence, history.Version = first.sequence, first.applied
	for _, m := range members {
		history.Migrations = append(history.Migrations, m.Migration)
	}
	return history
}

func isVersioned(name string) bool {
	name = strings.TrimPrefix(strings.TrimPrefix(name, "v"), "V")
	return name != "" && name[0] >= '0' && name[0] <= '9'
}

func inMigrationFolder(file *fact.File) bool { return lex.MayBeMigrationPath(file.Path) }

// mayHold is a quick test that lets a reader skip a file. The facts must confirm what it finds.
func (w *walker) mayHold(phrases ...string) bool { return lex.ContainsAny(w.file.Source, phrases...) }

// mentions tells whether a name or a string in a file holds one of the words.
func mentions(file *fact.File, words ...string) bool {
	return lex.ContainsAny(file.Source, words...) && detect.Mentions(file.Root(), words...)
}

// member returns the last definition of one of the names in a class or file, trying them in order.
func member(holder fact.Node, names ...string) fact.Node {
	var found fact.Node
	for _, name := range names {
		for n := range holder.Kids(fact.Body) {
			if kind := n.Kind(); n.Name() == name && (kind == fact.Func || kind == fact.Var || kind == fact.Class) {
				found = n
			}
		}
		if found.OK() {
			break
		}
	}
	return found
}

// classOf returns the file's first class that derives from one whose name holds a word.
func (w *walker) classOf(word string) fact.Node {
	for class := range w.file.Root().Below(fact.Class) {
		own, _ := w.e.Ancestors(class)
		for _, ancestor := range own {
			for base := range ancestor.Kids(fact.Base) {
				if detect.Mentions(base, word) {
					return class
				}
			}
		}
	}
	return fact.Node{}
}

// method returns the first of the names that a class defines, or else inherits within the repository.
func (w *walker) method(class fact.Node, names ...string) *value {
	own, _ := w.e.Ancestors(class)
	for _, ancestor := range own {
		if f := functionOf(member(ancestor, names...)); f != none {
			return f
		}
	}
	return none
}

func parameterCount(f fact.Node) int { return len(slices.Collect(f.Kids(fact.Parameter))) }

// filesAt returns the file that has a path, or else all below the folder that has it, in order.
func filesAt(program *resolve.Program, at string) []*fact.File {
	if file := program.FileAt(at); file != nil {
		return []*fact.File{file}
	}
	start, _ := slices.BinarySearchFunc(program.Files, at+"/", comparePath)
	end, _ := slices.BinarySearchFunc(program.Files, at+string(rune('/'+1)), comparePath)
	return slices.Clone(program.Files[start:end])
}

func comparePath(file *fact.File, to string) int { return strings.Compare(file.Path, to) }
