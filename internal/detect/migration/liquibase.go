package migration

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/shadowscan/shadowscan/internal/detect/schema"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/sql"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

// liquibaseHistories makes a history of each changelog that no other includes.
func liquibaseHistories(program *resolve.Program) []schema.History {
	var changelogs []*fact.File
	included := map[*fact.File]bool{}
	for _, file := range program.Files {
		changelog, ok := changelogOf(file)
		if !ok {
			continue
		}
		changelogs = append(changelogs, file)
		for _, e := range changelog.children() {
			for _, target := range newLiquibase(program).includes(file, e) {
				// A test's changelog often starts with the application's.
				included[target] = included[target] || target != file && file.Test == target.Test
			}
		}
	}
	// Where the tool is given a folder's changelogs one by one, none includes another.
	loose := map[string]*liquibase{}
	var all []*liquibase
	slices.SortStableFunc(changelogs, func(a, b *fact.File) int { return schema.CompareVersions(a.Path, b.Path) })
	for _, file := range changelogs {
		if included[file] {
			continue
		}
		l := newLiquibase(program)
		if l.path = file.Path; !hasIncludes(file) {
			l.path = path.Dir(file.Path)
			l = cmp.Or(loose[l.path], l)
			loose[l.path] = l
		}
		if len(l.seen) == 0 {
			all = append(all, l)
		}
		l.testing = file.Test
		l.read(file)
	}
	var histories []schema.History
	for _, l := range all {
		histories = append(histories, schema.History{Path: l.path, Migrations: l.migrations})
	}
	return histories
}

func hasIncludes(file *fact.File) bool {
	changelog, _ := changelogOf(file)
	return slices.ContainsFunc(changelog.children(), func(e element) bool {
		return strings.HasPrefix(e.name, "include")
	})
}

type liquibase struct {
	walker
	program    *resolve.Program
	path       string
	testing    bool
	migrations []schema.Migration
	seen       map[*fact.File]bool
	properties *value
}

func newLiquibase(program *resolve.Program) *liquibase {
	return &liquibase{
		walker:  walker{budget: program.Budget},
		program: program, seen: map[*fact.File]bool{}, properties: &value{kind: dict},
	}
}

// flush ends a run of one file's steps.
func (l *liquibase) flush(file *fact.File) {
	l.migrations = append(l.migrations, schema.Migration{File: file, Steps: l.steps})
	l.recorder, l.work = recorder{}, 0
}

func (l *liquibase) read(file *fact.File) {
	// What a test adds to the application's changelog must not become part of the application's schema.
	if l.seen[file] || l.testing && !file.Test {
		return
	}
	l.seen[file] = true
	if file.Language == fact.SQL {
		l.script(file)
	}
	changelog, _ := changelogOf(file)
	for _, e := range changelog.children() {
		switch {
		case e.name == "property":
			// The first definition of a property holds.
			if name := e.attribute("name"); l.properties.get(name.text) == none {
				l.properties.put(name, l.attribute(e, "value"))
			}
		case e.name == "changeSet" && e.attribute("ignore").text != "true":
			for _, change := range e.children() {
				l.change(file, change)
			}
		case e.attribute("ignore").text != "true":
			targets := l.includes(file, e)
			isOptional := e.attribute("errorIfMissing").or(e.attribute("errorIfMissingOrEmpty")).text == "false"
			if len(targets) == 0 && strings.HasPrefix(e.name, "include") && !isOptional {
				l.at = e.node.At()
				l.unreadable(anyTable)
			}
			for _, target := range targets {
				l.flush(file)
				l.read(target)
			}
		}
	}
	l.flush(file)
}

func (l *liquibase) script(file *fact.File) {
	l.run(l.substituted(textAt(file.Source, fact.Place{File: file})), none)
}

var liquibaseProperty = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\$\{([\w.-]+)\}`) })

func (l *liquibase) substituted(v *value) *value {
	if !strings.Contains(v.text, "${") {
		return v
	}
	return l.formatted(v, liquibaseProperty(), none, l.properties)
}

func (l *liquibase) attribute(e element, name string) *value { return l.substituted(e.attribute(name)) }

// includes returns the files that an include or includeAll names, in order.
func (l *liquibase) includes(from *fact.File, e element) []*fact.File {
	switch e.name {
	case "include":
		return l.find(from, e, "file")
	case "includeAll":
		// Liquibase orders these by their letters alone, so 10 comes before 2.
		return slices.DeleteFunc(l.find(from, e, "path"), func(file *fact.File) bool {
			_, isChangelog := changelogOf(file)
			return !isChangelog && file.Language != fact.SQL
		})
	}
	return nil
}

// find returns the file, or the files of the folder, that an attribute names. A path that is not relative to the
// changelog starts at the class path, which is most likely a folder above it.
func (l *liquibase) find(from *fact.File, e element, attribute string) []*fact.File {
	name := l.attribute(e, attribute).text
	if _, rest, ok := strings.Cut(name, ":"); ok {
		name = rest
	}
	name = strings.Trim(strings.ReplaceAll(name, `\`, "/"), "/")
	if name == "" {
		return nil
	}
	var roots []string
	for folder := path.Dir(from.Path); len(roots) == 0 || roots[len(roots)-1] != "."; folder = path.Dir(folder) {
		roots = append(roots, path.Join(folder, "main/resources"), folder)
	}
	if e.attribute("relativeToChangelogFile").text != "true" {
		roots = append(roots[2:], roots[:2]...)
	}
	for _, root := range roots {
		if files := filesAt(l.program, path.Join(root, name)); len(files) > 0 {
			return files
		}
	}
	return nil
}

func (l *liquibase) change(file *fact.File, e element) {
	named := func(attribute string) schema.Name { return l.attribute(e, attribute).name() }
	table := func(attribute string) schema.Name {
		return qualified(l.attribute(e, attribute), l.attribute(e, "schemaName"))
	}
	t := table("tableName")
	l.at = e.node.At()
	switch e.name {
	case "createTable":
		l.create(t)
		l.addColumns(t, e)
	case "addColumn":
		l.addColumns(t, e)
	case "addNotNullConstraint", "dropNotNullConstraint":
		l.constrain(t, named("columnName"), sql.OnIf(e.name == "addNotNullConstraint"), sql.Unchanged)
	case "addDefaultValue", "addAutoIncrement", "dropDefaultValue":
		l.constrain(t, named("columnName"), sql.Unchanged, sql.OnIf(e.name != "dropDefaultValue"))
	case "dropColumn":
		if e.attribute("columnName").given() {
			l.remove(t, named("columnName"))
		}
		l.columns(l.remove, t, e)
	case "renameColumn":
		l.renameColumn(t, named("oldColumnName"), named("newColumnName"))
	case "mergeColumns":
		l.remove(t, named("column1Name"))
		l.remove(t, named("column2Name"))
		l.add(t, named("finalColumnName"))
	case "addLookupTable":
		t = qualified(l.attribute(e, "newTableName"), l.attribute(e, "newTableSchemaName"))
		l.create(t)
		l.add(t, named("newColumnName"))
	case "dropTable":
		l.drop(t)
	case "renameTable":
		l.rename(table("oldTableName"), table("newTableName"))
	case "dropView":
		l.drop(table("viewName"))
	case "renameView":
		l.rename(table("oldViewName"), table("newViewName"))
	case "createView":
		l.view(table("viewName"), e)
	default:
		l.raw(file, e)
	}
}

func (l *liquibase) columns(apply change, t schema.Name, e element) {
	for _, column := range e.children() {
		if column.name == "column" {
			apply(t, l.attribute(column, "name").name())
		}
	}
}

func (l *liquibase) addColumns(t schema.Name, e element) {
	l.columns(l.add, t, e)
	for _, column := range e.children() {
		notNull := slices.ContainsFunc(column.children(), func(inner element) bool {
			return inner.name == "constraints" && inner.attribute("nullable").text == "false"
		})
		isFilled := column.node.MentionsPart("default") || column.node.Entry("autoIncrement").OK()
		if column.name == "column" {
			l.constrain(t, l.attribute(column, "name").name(), sql.OnIf(notNull), sql.OnIf(isFilled))
		}
	}
}

func (l *liquibase) view(t schema.Name, e element) {
	switch query := l.substituted(e.body("selectQuery")); {
	case strings.TrimSpace(query.text) == "":
		l.createOpen(t)
	case e.attribute("fullDefinition").text == "true":
		l.run(query, none)
	default:
		l.define(&value{at: e.node.At()}, "OR REPLACE VIEW", t, query)
	}
}

func (l *liquibase) raw(file *fact.File, e element) {
	switch {
	case e.name == "sqlFile" || e.name == "createProcedure" && e.attribute("path").given():
		scripts := l.find(file, e, "path")
		if len(scripts) != 1 {
			l.unreadable(anyTable)
			return
		}
		l.flush(file)
		l.script(scripts[0])
		l.flush(scripts[0])
	case e.name == "sql":
		l.run(l.substituted(e.body("sql")), none)
	case e.name == "createProcedure":
		l.run(l.substituted(e.body("procedureBody").or(e.body("procedureText"))), none)
	}
}
