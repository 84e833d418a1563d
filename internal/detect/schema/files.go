package schema

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/sql"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// Script is a .sql file with its statements.
type Script struct {
	File       *fact.File
	Statements []sql.Statement
}

// ReadScript reads a .sql file, without its rollback sections.
func ReadScript(file *fact.File) Script { return Script{file, sql.Read(withoutRollback(file.Source))} }

// Sort parts .sql files into histories, and scripts that are live code. Rollback files are neither.
func Sort(files []Script) (histories []History, scripts []Script) {
	paths := map[string]bool{}
	for _, script := range files {
		paths[strings.ToLower(script.File.Path)] = true
	}
	folders := map[string][]Script{}
	var lone []Script
	series := numberedSeries(files)
	for _, script := range files {
		if isRollback(strings.ToLower(script.File.Path), paths) {
			continue
		}
		folder, isStep := migrationFolder(script.File)
		if !isStep && series[script.File.Path] {
			folder, isStep = path.Dir(script.File.Path), true
		}
		if isStep && !isDump(script.File.Path) && !script.runsLast() {
			folders[folder] = append(folders[folder], script)
		} else {
			lone = append(lone, script)
		}
	}
	for _, folder := range slices.Sorted(maps.Keys(folders)) {
		members := folders[folder]
		if !lex.MayBeMigrationPath(folder) && !slices.ContainsFunc(members, Script.defines) {
			lone = append(lone, members...)
			continue
		}
		slices.SortFunc(members, func(a, b Script) int { return compareFiles(a.File, b.File) })
		history := History{Path: folder, Unordered: isUnordered(members)}
		for _, member := range members {
			history.Migrations = append(history.Migrations, member.migration())
		}
		histories = append(histories, history)
	}
	for _, script := range lone {
		definitions, queries := script.split()
		if len(definitions.Statements) > 0 {
			histories = append(histories, SnapshotOf(definitions.migration()))
		}
		if len(queries.Statements) > 0 {
			scripts = append(scripts, queries)
		}
	}
	return histories, scripts
}

// isUnordered tells a folder of patches that a list in the code puts in order. One file without a number is a base.
func isUnordered(members []Script) bool {
	unnumbered := 0
	for _, member := range members {
		if rankOf(member.File) == 0 && member.defines() {
			unnumbered++
		}
	}
	return unnumbered > 1 && unnumbered*2 > len(members)
}

func (s Script) migration() Migration {
	text := Verbatim(s.File.Source, fact.Place{File: s.File})
	return Migration{s.File, []Step{{text: text, statements: append([]sql.Statement{}, s.Statements...)}}}
}

func (s Script) defines() bool { return slices.ContainsFunc(s.Statements, Defines) }

// Defines tells whether a statement changes the schema for longer than a session.
func Defines(statement sql.Statement) bool {
	return len(statement.Changes) > 0 && !statement.Changes[0].Temporary
}

// split parts a lone file's history from its live code. A file with DDL is all history, unless it names its queries
// for a library to load.
func (s Script) split() (definitions, queries Script) {
	definitions.File, queries.File = s.File, s.File
	mixed := !s.defines() || strings.Contains(s.File.Source, "-- name:") || strings.Contains(s.File.Source, "-- :name")
	for _, statement := range s.Statements {
		if mixed && !Defines(statement) {
			queries.Statements = append(queries.Statements, statement)
		} else {
			definitions.Statements = append(definitions.Statements, statement)
		}
	}
	return definitions, queries
}

// Folder returns the folder whose history a file would be part of, and whether the file's path has a version.
// Diesel and Prisma give each migration a folder, and large projects one to each release.
func Folder(file string) (folder string, versioned bool) {
	folder, versioned = path.Dir(file), isVersioned(path.Base(file))
	for folder != "." && (isVersioned(path.Base(folder)) || path.Base(folder) == "up") {
		versioned = versioned || digits(path.Base(folder)) > 0
		folder = path.Dir(folder)
	}
	return folder, versioned
}

// migrationFolder returns the Folder of a file that is, by its path, one step of several.
func migrationFolder(file *fact.File) (string, bool) {
	folder, versioned := Folder(file.Path)
	stem, _, _ := strings.Cut(strings.ToLower(path.Base(file.Path)), ".sql")
	switch {
	case versioned, strings.HasPrefix(stem, "r__"), stem == "up", strings.HasSuffix(stem, ".up"):
		return folder, true
	case stem == "structure", stem == "dump", stem == "latest", stem == "current", strings.HasSuffix(stem, "schema"):
		return "", false
	}
	isNumberedStep := lex.MayBeMigrationPath(stem) && strings.ContainsAny(stem, "0123456789")
	return folder, isNumberedStep || lex.MayBeMigrationPath(folder)
}

func isVersioned(name string) bool {
	return digits(name) > 0 || len(name) > 1 && strings.ContainsRune("vVB", rune(name[0])) && digits(name[1:]) > 0
}

// compareFiles orders the files of one history. Flyway runs its repeatable migrations last, and orders the others
// by name wherever they lie. A file without a version is what the others build on.
func compareFiles(a, b *fact.File) int {
	x, y := path.Base(a.Path), path.Base(b.Path)
	if x[0] == 'V' && y[0] == 'V' && strings.Contains(x, "__") && strings.Contains(y, "__") {
		return cmp.Or(CompareVersions(x, y), cmp.Compare(a.Path, b.Path))
	}
	return cmp.Or(cmp.Compare(rankOf(a), rankOf(b)), CompareVersions(a.Path, b.Path))
}

func rankOf(file *fact.File) int {
	switch {
	case strings.HasPrefix(path.Base(file.Path), "R__"):
		return 2
	case strings.ContainsAny(path.Base(file.Path)+path.Base(path.Dir(file.Path)), "0123456789"):
		return 1
	}
	return 0
}
