package query

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/fact"
	"github.com/shadowscan/shadowscan/internal/schema"
	"github.com/shadowscan/shadowscan/internal/sql"
)

// IsRollback tells whether a node lies in a function or entry that undoes a migration.
func IsRollback(n fact.Node) bool {
	for ; n.OK(); n = n.Parent() {
		name := ""
		switch n.Kind() {
		case fact.Func, fact.Var:
			name = n.Name()
		case fact.Pair:
			name = n.Kid(fact.Key).Name()
		case fact.Assign:
			name = n.Kid(fact.Target).Name()
		}
		if hasWord(name, "down", "downgrade", "rollback", "undo", "revert", "reverse", "backwards") {
			return true
		}
	}
	return false
}

// hasWord tells whether a name in camel or snake case holds one of the words.
func hasWord(name string, words ...string) bool {
	start := 0
	for i := 1; i <= len(name); i++ {
		if i < len(name) && isLower(name[i]) && name[i-1]|0x20 >= 'a' || i < len(name) && isUpper(name[i]) && isUpper(name[i-1]) {
			continue
		}
		if slices.Contains(words, strings.ToLower(strings.Trim(name[start:i], "_$"))) {
			return true
		}
		start = i
	}
	return false
}

func isLower(c byte) bool { return 'a' <= c && c <= 'z' }
func isUpper(c byte) bool { return 'A' <= c && c <= 'Z' }

// changes yields what a candidate does to the schema.
func (c *candidate) changes() (all []sql.Change) {
	for _, v := range c.variants {
		for _, statement := range v.statements {
			all = append(all, statement.Changes...)
		}
	}
	return all
}

func (c *candidate) does(ops ...sql.Op) bool {
	return slices.ContainsFunc(c.changes(), func(change sql.Change) bool { return slices.Contains(ops, change.Op) })
}

// holder returns the function or top-level variable that the candidate is written in.
func (c *candidate) holder() fact.Node { return c.at.Node().Definition() }

// codeHistories takes the DDL out of the candidates, with the statements that belong to it, and makes histories of it.
func (d *Detector) codeHistories() []schema.History {
	byFile := map[*fact.File][]*candidate{}
	for _, c := range d.candidates {
		if c.vouched && !c.fragment && (c.at.File.Language.IsCode() || c.at.File.Language == fact.Other) {
			byFile[c.at.File] = append(byFile[c.at.File], c)
		}
	}
	files := slices.SortedFunc(maps.Keys(byFile), func(a, b *fact.File) int { return schema.CompareVersions(a.Path, b.Path) })
	var histories []schema.History
	for _, file := range files {
		candidates := byFile[file]
		slices.SortStableFunc(candidates, func(a, b *candidate) int { return cmp.Compare(a.at.Offset, b.at.Offset) })
		history := schema.History{Path: file.Path, Snapshot: !isMigration(file, candidates)}
		if !history.Snapshot {
			d.migrations[file] = true
			if schema.IsMigrationPath(path.Dir(file.Path)) && strings.ContainsAny(path.Base(file.Path), "0123456789") {
				history.Path = path.Dir(file.Path)
			}
		}
		if steps := d.steps(candidates, !history.Snapshot); len(steps) > 0 {
			history.Migrations = []schema.Migration{{File: file, Steps: steps}}
			histories = append(histories, history)
		}
	}
	return histories
}

// isMigration tells whether all of a file is history.
func isMigration(file *fact.File, candidates []*candidate) bool {
	hasDDL := slices.ContainsFunc(candidates, func(c *candidate) bool { return len(c.changes()) > 0 })
	return schema.IsMigrationPath(file.Path) && (hasDDL || schema.IsMigrationPath(path.Dir(file.Path)) || strings.Contains(strings.ToLower(file.Path), "migrat"))
}

// steps returns the steps among one file's candidates, and marks those candidates as history.
func (d *Detector) steps(candidates []*candidate, isMigration bool) (steps []schema.Step) {
	builds, reshapes, evolves := map[fact.Node]bool{}, map[fact.Node]bool{}, false
	for _, c := range candidates {
		if len(c.changes()) == 0 {
			continue
		}
		alters := c.does(sql.DropColumn, sql.RenameColumn, sql.RenameTable)
		builds[c.holder()] = builds[c.holder()] || c.does(sql.CreateTable, sql.AddColumn)
		reshapes[c.holder()] = reshapes[c.holder()] || alters || c.does(sql.DropTable)
		evolves = evolves || alters || c.does(sql.AddColumn) && !c.does(sql.CreateTable)
	}
	for _, c := range candidates {
		holder, isDDL := c.holder(), len(c.changes()) > 0
		resets := hasWord(holder.Name(), "drop", "reset", "clean", "cleanup", "clear", "teardown", "uninstall", "destroy", "purge", "wipe", "delete", "remove")
		switch {
		case (isDDL || isMigration) && (IsRollback(c.at.Node()) || IsRollback(c.end)):
			d.history[c] = true
		case !isMigration && isDDL && !c.does(sql.CreateTable, sql.AddColumn, sql.DropColumn, sql.RenameColumn, sql.RenameTable, sql.CreateRoutine, sql.OpenTable) &&
			!builds[holder] && (!evolves || resets):
			// A function that only drops tables resets the database; it is no step towards today's schema.
		case isMigration || isDDL || holder.OK() && reshapes[holder] && (builds[holder] || evolves):
			d.history[c] = true
			for _, v := range c.variants {
				steps = append(steps, schema.RunSQL(v.forSchema()))
			}
		}
	}
	return steps
}
