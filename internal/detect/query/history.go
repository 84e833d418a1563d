package query

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/schema"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/sql"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/text/casing"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// IsRollback tells whether a node lies in a function or entry that undoes a migration.
func IsRollback(n fact.Node) bool {
	return isUnder(n, "down", "downgrade", "rollback", "undo", "revert", "reverse", "backwards")
}

// isUnder tells whether a node lies in a function, variable or entry with one of the words in its name.
func isUnder(n fact.Node, words ...string) bool {
	isWanted := func(part string) bool {
		return slices.Contains(words, strings.ToLower(strings.TrimRight(part, "0123456789")))
	}
	for ; n.OK(); n = n.Parent() {
		name := ""
		switch n.Kind() {
		case fact.Func, fact.Var:
			name = n.Name()
		case fact.Pair:
			name = n.Kid(fact.Key).Name()
		case fact.Assign:
			name = cmp.Or(n.Kid(fact.Target).Name(), n.Kid(fact.Target).Kid(fact.Key).Name())
		}
		// up_0012_undo_feature is no rollback.
		parts := casing.Words(name)
		if len(parts) > 0 && !strings.EqualFold(parts[0], "up") && slices.ContainsFunc(parts, isWanted) {
			return true
		}
	}
	return false
}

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

// isDDL tells whether the candidate defines anything, an index included.
func (c *candidate) isDDL() bool {
	defines := func(s sql.Statement) bool { return s.Verb == "create" || s.Verb == "alter" }
	return len(c.changes()) > 0 || slices.ContainsFunc(c.variants[0].statements, defines)
}

// holder returns the function or top-level variable that the candidate is a step of.
func (c *candidate) holder() fact.Node { return c.step.Definition() }

// codeHistories makes histories of the DDL among the candidates, with the statements that belong to it.
// Code that lies among the numbered .sql files of a folder joins their history.
func (d *Detector) codeHistories(others []schema.History) []schema.History {
	type part struct {
		file  *fact.File
		apart bool
	}
	parts := map[part][]*candidate{}
	var order []part
	for _, c := range d.candidates {
		if file := c.step.File(); file != nil && c.certain && !c.fragment && isProgram(file) {
			key := part{file, resource.IsTest(c.step.At()) || file.Generated && !lex.MayBeMigrationPath(file.Path)}
			if parts[key] == nil {
				order = append(order, key)
			}
			parts[key] = append(parts[key], c)
		}
	}
	slices.SortStableFunc(order, func(a, b part) int { return schema.CompareVersions(a.file.Path, b.file.Path) })
	var histories []schema.History
	for _, key := range order {
		candidates := parts[key]
		slices.SortStableFunc(candidates, func(a, b *candidate) int { return a.step.At().Compare(b.step.At()) })
		history := historyOf(key.file, candidates, others)
		d.migrations[key.file] = d.migrations[key.file] || !history.Snapshot
		if steps := d.steps(candidates, !history.Snapshot); len(steps) > 0 {
			if engine := sharedEngine(candidates); engine != d.onlyEngine {
				history.Engine = engine
			}
			history.Apart, history.Migrations = key.apart, []schema.Migration{{File: key.file, Steps: steps}}
			histories = append(histories, history)
		}
	}
	return histories
}

// isProgram tells source code in any language, parsed or not.
func isProgram(file *fact.File) bool { return file.Language.IsCode() || file.Language == fact.Other }

// historyOf returns the history, without steps, that a file's DDL belongs to. Application code is a snapshot.
func historyOf(file *fact.File, candidates []*candidate, others []schema.History) schema.History {
	folder, versioned := schema.Folder(file.Path)
	history := schema.History{Path: file.Path}
	switch {
	case versioned && slices.ContainsFunc(others, func(h schema.History) bool { return h.Path == folder }):
		history.Path = folder
	case lex.MayBeMigrationPath(path.Base(folder)) && !file.Test:
		history.Path = folder
		// A helper whose callers could not be found may add any column at any point.
		history.Incomplete = !versioned && slices.ContainsFunc(candidates, (*candidate).addsAnywhere)
	case !lex.MayBeMigrationPath(file.Path) || !slices.ContainsFunc(candidates, (*candidate).isDDL) && !versioned:
		history.Snapshot = true
	}
	return history
}

func (c *candidate) addsAnywhere() bool {
	return !c.does(sql.CreateTable) && slices.ContainsFunc(c.changes(), func(change sql.Change) bool {
		return change.Op == sql.AddColumn && sql.Computed(change.Table.Text)
	})
}

// outline is what the functions and variables of one file do to the schema.
type outline struct {
	// builds holds those that add something, and reshapes those that drop or rename.
	builds, reshapes map[fact.Node]bool
	// evolves is set when the file changes a table after making it, as a list of upgrades does.
	evolves bool
}

func outlineOf(candidates []*candidate) outline {
	o := outline{builds: map[fact.Node]bool{}, reshapes: map[fact.Node]bool{}}
	for _, c := range candidates {
		if len(c.changes()) > 0 {
			holder, alters := c.holder(), c.does(sql.DropColumn, sql.RenameColumn, sql.RenameTable)
			o.builds[holder] = o.builds[holder] || c.does(sql.CreateTable, sql.AddColumn)
			o.reshapes[holder] = o.reshapes[holder] || alters || c.does(sql.DropTable)
			o.evolves = o.evolves || alters || c.does(sql.AddColumn) && !c.does(sql.CreateTable)
		}
	}
	return o
}

// resets tells whether a candidate only empties the database, which is no step towards today's schema.
func (o outline) resets(c *candidate) bool {
	changes := c.changes()
	doesMore := func(change sql.Change) bool { return change.Op != sql.DropTable }
	if len(changes) == 0 || slices.ContainsFunc(changes, doesMore) {
		return false
	}
	holder := c.holder()
	if isUnder(c.step, "drop", "reset", "clean", "cleanup", "clear", "teardown",
		"uninstall", "destroy", "purge", "wipe", "delete", "remove") {
		return !isUpgrade(c) && (!holder.OK() || !o.builds[holder])
	}
	return !o.builds[holder] && !o.evolves
}

func isUpgrade(c *candidate) bool {
	return isUnder(c.step, "migrate", "migration", "migrations", "upgrade", "upgrades")
}

// repairsOf returns the blocks that rebuild a table only if an old database needs it. The CREATE TABLE IF NOT EXISTS
// above them is then today's table. A test of a version is different: a new database goes through those steps too.
func repairsOf(candidates []*candidate) map[fact.Node]bool {
	repairs, ensured := map[fact.Node]bool{}, map[string]bool{}
	dropping := map[string]fact.Node{}
	for _, c := range candidates {
		block := c.step.Enclosing(fact.Block)
		isConditional := block.Kid(fact.Test).OK()
		for _, change := range c.changes() {
			switch {
			case change.Op == sql.CreateTable && change.IfAbsent && !block.OK():
				ensured[change.Table.Text] = true
			case change.Op == sql.DropTable && ensured[change.Table.Text] && isConditional && !isVersioned(block):
				dropping[change.Table.Text] = block
			case change.Op == sql.RenameTable && block.OK() && dropping[change.To.Text] == block:
				repairs[block] = true
			}
		}
	}
	return repairs
}

// isVersioned tells whether a block, or one around it, is a step of a numbered upgrade.
func isVersioned(block fact.Node) bool {
	for ; block.OK(); block = block.Enclosing(fact.Block) {
		test := block.Kid(fact.Test)
		// A comparison with zero asks whether something exists.
		limit := test.Nth(fact.Item, 1)
		comparesNumber := limit.Kind() == fact.Number && limit.Name() != "0"
		if test.Kind() == fact.Number || comparesNumber || test.MentionsPart("version") {
			return true
		}
	}
	return false
}

// steps returns the steps among one file's candidates, and marks those candidates as history.
func (d *Detector) steps(candidates []*candidate, isMigration bool) (steps []schema.Step) {
	o, repairs := outlineOf(candidates), repairsOf(candidates)
	for _, c := range candidates {
		holder := c.holder()
		// What runs beside a drop or rename works on the schema as it was then.
		besideDrop := holder.OK() && o.reshapes[holder] && (o.builds[holder] || o.evolves)
		belongs := isMigration || c.isDDL() || o.evolves && isUpgrade(c) || besideDrop
		if !belongs || !isMigration && o.resets(c) {
			continue
		}
		d.history[c] = true
		d.repairs[c] = !isMigration && repairs[c.step.Enclosing(fact.Block)]
		if !d.repairs[c] && !IsRollback(c.step) {
			for _, v := range c.variants {
				steps = append(steps, schema.RunSQL(v.forSchema()).From(c.step.At()))
			}
		}
	}
	return steps
}
