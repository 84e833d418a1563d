package diff

import (
	"bytes"
	"fmt"
	"io/fs"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/schema"
	"github.com/shadowscan/shadowscan/internal/engine"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/source"
	"github.com/shadowscan/shadowscan/internal/repo/git"
	"github.com/shadowscan/shadowscan/internal/repo/walk"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/rule"
	"github.com/shadowscan/shadowscan/internal/text/lex"
	"github.com/shadowscan/shadowscan/report"
)

// notRead adds to the skipped files what a scan passes over, but a change must not: changed code that has syntax
// errors, and changed migrations that gave nothing.
func (c *change) notRead(skipped []report.Skipped) []report.Skipped {
	isListed := map[string]bool{}
	for _, s := range skipped {
		isListed[s.File] = true
	}
	skipped = slices.Clone(skipped)
	for _, file := range c.head.Scan.Paths {
		if reason := c.whyPassedOver(file); reason != "" && !isListed[file] {
			skipped = append(skipped, report.Skipped{File: file, Reason: reason})
		}
	}
	for _, file := range c.head.Report.Stats.PartlyRead {
		if !c.headFiles[file].Test && c.edit(file).touches(1, math.MaxInt) {
			const reason = "has syntax errors; only its sound parts were read"
			skipped = append(skipped, report.Skipped{File: file, Reason: reason})
		}
	}
	slices.SortStableFunc(skipped, func(a, b report.Skipped) int { return strings.Compare(a.File, b.File) })
	return skipped
}

// whyPassedOver says why a changed migration gave nothing, or returns "" for any other file.
func (c *change) whyPassedOver(name string) string {
	file := c.headFiles[name]
	if file != nil && file.Language != fact.Other || walk.IsTest(name) {
		return ""
	}
	if file != nil {
		folder, isNumbered := schema.Folder(name)
		if isNumbered && lex.MayBeMigrationPath(folder) && c.edit(name).touches(1, math.MaxInt) {
			return "is a migration in a language of which only the literals are read"
		}
		return ""
	}
	if c.isMigration(name) && c.changes(name) {
		data, err := fs.ReadFile(c.head.Scan.Tree, name)
		if _, isText := source.Decode(data); err == nil && !isText {
			return "holds binary data"
		}
	}
	return ""
}

// unreadChanges returns a finding for each part of the change that may remove a name unseen.
func (c *change) unreadChanges(out *report.Report) (findings []rule.Finding) {
	add := func(at fact.Place, message string) {
		findings = append(findings, rule.Unread(at, message))
	}
	reported := map[string]bool{}
	for _, lost := range out.Unresolved {
		file := c.headFiles[lost.File]
		if message := c.unreadStep(lost); file != nil && message != "" {
			line := file.LineSpan(lost.Line)
			indent := strings.IndexFunc(file.Source[line.Start:line.End], func(r rune) bool { return r > ' ' })
			add(fact.Place{File: file, Offset: line.Start + max(indent, 0)}, message)
			reported[lost.File] = true
		}
	}
	for _, skipped := range out.Skipped {
		if message := c.unreadFile(skipped); message != "" && !reported[skipped.File] {
			file := c.headFiles[skipped.File]
			if file == nil {
				file = &fact.File{Path: skipped.File}
			}
			add(fact.Place{File: file}, message)
			reported[skipped.File] = true
		}
	}
	// A submodule that was never fetched is another project's code, and is only listed.
	lacking := slices.DeleteFunc(slices.Clone(out.Skipped), func(s report.Skipped) bool {
		return !isLacking(s) || strings.Contains(s.Reason, "submodule") || reported[s.File]
	})
	if len(lacking) > 0 && len(out.Dropped) > 0 {
		add(fact.Place{File: &fact.File{Path: lacking[0].File}}, fmt.Sprintf(
			"%s%s may use what the change removes, but %s", lacking[0].File, andMore(len(lacking)), lacking[0].Reason))
	}
	return findings
}

func isLacking(skipped report.Skipped) bool { return strings.HasPrefix(skipped.Reason, "git lacks ") }

// andMore follows the first of some things, and counts the rest.
func andMore(all int) string {
	if all < 2 {
		return ""
	}
	return fmt.Sprintf(" and %d more", all-1)
}

// unreadStep says what a new computed name hides, or returns "" if it can hide no removal.
func (c *change) unreadStep(lost report.Unresolved) string {
	switch kind := resource.Kind(lost.Kind); {
	case lost.Reason == "" || c.edit(lost.File).before == nil && c.baseFiles[lost.File] != nil:
		return ""
	case kind == resource.Table || kind == resource.Column:
		return "this migration step could not be read, so what it breaks is not known: " + lost.Reason
	case c.isMigration(lost.File) && c.addsRemoval(lost.File):
		return "this migration was not read to its end, so what it breaks is not known: " + lost.Reason
	}
	return ""
}

// unreadFile says what a file that was skipped, or read in part, hides of the change, or returns "".
func (c *change) unreadFile(skipped report.Skipped) string {
	name, isPartlyRead := skipped.File, c.headFiles[skipped.File] != nil
	if isLacking(skipped) {
		if slices.Contains(c.base.Report.Skipped, skipped) {
			return ""
		}
		return fmt.Sprintf("the change touches %s, but %s", name, skipped.Reason)
	}
	// In a language without a reader every migration would fail, also one that only adds.
	if walk.IsTest(name) || isPartlyRead && c.headFiles[name].Language == fact.Other {
		return ""
	}
	if c.isMigration(name) && (isPartlyRead && c.addsRemoval(name) || !isPartlyRead && c.changes(name)) {
		return "this migration could not be read, so what it breaks is not known: " + skipped.Reason
	}
	if lost := c.lostDeclarations(name); len(lost) > 0 && c.changes(name) {
		declared := lost[0] + andMore(len(lost))
		return fmt.Sprintf("this file declared %s, and can no longer be read: %s", declared, skipped.Reason)
	}
	if !isPartlyRead && isNamedAsDeclaration(name) && c.changes(name) {
		return "this file declares names and could not be read, so what it breaks is not known: " + skipped.Reason
	}
	return ""
}

// isMigration tells whether a file is a step of a history. One that was not read is judged by its path and neighbours.
func (c *change) isMigration(name string) bool {
	if c.migrationFolders == nil {
		c.migrationFolders = map[string]bool{}
		for _, result := range []*engine.Result{c.base, c.head} {
			last := ""
			for _, site := range result.Report.Sites {
				if !site.Migration || site.Test || site.File == last {
					continue
				}
				last = site.File
				folder, isNumbered := schema.Folder(site.File)
				if isNumbered || lex.MayBeMigrationPath(folder) || path.Base(folder) == "versions" {
					c.migrationFolders[folder+"/*"+path.Ext(site.File)] = true
				}
			}
		}
	}
	if stem := strings.TrimSuffix(name, path.Ext(name)); strings.HasSuffix(stem, ".down") || path.Base(stem) == "down" {
		return false
	}
	folder, isNumbered := schema.Folder(name)
	file := c.headFiles[name]
	holdsSteps := path.Ext(name) == ".sql" || file != nil && file.Language.IsCode()
	return c.migrationFolders[folder+"/*"+path.Ext(name)] || holdsSteps && isNumbered && lex.MayBeMigrationPath(folder)
}

// addsRemoval tells whether the lines that the change adds to a file have a word with which a step removes a name.
// It only spares a file: one that was read in part and has none, such as a migration that loads data, is harmless.
func (c *change) addsRemoval(name string) bool {
	added := strings.ToLower(strings.Join(c.edit(name).added(1, math.MaxInt), "\n"))
	words := []string{"drop", "rename", "remove", "delete", "alter", "replace", "change_table", "changecolumn"}
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(added, word) })
}

// lostDeclarations returns what a file declared in the base, and nothing is known to declare now.
func (c *change) lostDeclarations(name string) (ids []string) {
	if before := c.baseFiles[name]; before == nil || before.Partial && c.headFiles[name] != nil {
		// The file is read no worse than it was.
		return nil
	}
	lost := map[string]bool{}
	for _, site := range c.base.Report.Sites {
		if site.File == name && site.Access == report.Declare && !site.Test && !lost[site.Resource] {
			lost[site.Resource], ids = true, append(ids, site.Resource)
		}
	}
	for _, site := range c.head.Report.Sites {
		if site.Access == report.Declare && !site.Test {
			delete(lost, site.Resource)
		}
	}
	return slices.DeleteFunc(ids, func(id string) bool { return !lost[id] })
}

// isNamedAsDeclaration recognises a schema or an API description that neither side could read.
func isNamedAsDeclaration(file string) bool {
	name := strings.ToLower(path.Base(file))
	return slices.Contains([]string{"schema.sql", "structure.sql", "schema.rb", "schema.prisma"}, name) ||
		slices.Contains([]string{"openapi", "swagger"}, strings.TrimSuffix(name, path.Ext(name)))
}

// changes tells whether a file differs between the two sides, by more than its line ends.
func (c *change) changes(name string) bool {
	if commit, ok := c.base.Scan.Tree.(*git.Tree); ok && commit.Unchanged(name) {
		return false
	}
	before, beforeErr := fs.ReadFile(c.base.Scan.Tree, name)
	now, nowErr := fs.ReadFile(c.head.Scan.Tree, name)
	if beforeErr != nil || nowErr != nil {
		return true
	}
	withoutReturns := func(data []byte) []byte { return bytes.ReplaceAll(data, []byte("\r"), nil) }
	return !bytes.Equal(before, now) && !bytes.Equal(withoutReturns(before), withoutReturns(now))
}
