package warehouse

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/schema"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/sql"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/text/lex"
	"github.com/shadowscan/shadowscan/internal/text/traced"
	"github.com/shadowscan/shadowscan/report"
)

// project is a folder with a dbt_project.yml.
type project struct {
	file *fact.File
	view *schema.View
	// templates holds its models, snapshots, tests, analyses and macros, and properties the top of its YAML files.
	templates  []*template
	properties []fact.Node
	// models holds the templates that make a table, by their names, and tables by those of their tables.
	models, tables map[string]*template
	// sources holds the table behind each source("a", "b"), under "a.b".
	sources map[string]string
}

// template is one file of SQL with Jinja.
type template struct {
	file *fact.File
	// name and table are empty unless it is a model or a snapshot.
	name, table string
	text        *traced.Text
	statements  []sql.Statement
	result      sql.Result
	// sources holds the key of each source that it reads, by its table.
	sources map[string]string
}

func (t *template) place(offset int) fact.Place {
	return fact.Place{File: t.file, Offset: t.text.Origin(offset)}
}

func isProjectFile(file *fact.File) bool {
	return path.Base(file.Path) == "dbt_project.yml" && !strings.Contains(file.Path, "dbt_packages/")
}

var snapshotName = regexp.MustCompile(`\{%-?\s*snapshot\s+(\w+)`)

func newProject(file *fact.File, files []*fact.File, claimed map[*fact.File]bool) *project {
	p := &project{
		file: file, models: map[string]*template{}, tables: map[string]*template{}, sources: map[string]string{},
	}
	models := p.folders("model-paths", "models")
	others := slices.Concat(p.folders("snapshot-paths", "snapshots"), p.folders("test-paths", "tests"),
		p.folders("analysis-paths", "analyses"), p.folders("macro-paths", "macros"), p.folders("seed-paths", "seeds"))
	copies := slices.Concat(p.folders("target-path", "target"), p.folders("packages-install-path", "dbt_packages"))
	for _, each := range files {
		isModel := lex.StartsWith(each.Path, models...)
		switch isOwn := isModel || lex.StartsWith(each.Path, others...); {
		case each.Language == fact.SQL && lex.StartsWith(each.Path, copies...):
			claimed[each] = true
		case each.Language == fact.YAML && isOwn:
			p.properties = append(p.properties, each.Root().Kid(fact.Body))
		case each.Language == fact.SQL && isOwn:
			t := &template{file: each, sources: map[string]string{}}
			if match := snapshotName.FindStringSubmatch(each.Source); match != nil {
				t.name = match[1]
			} else if isModel {
				t.name, _, _ = strings.Cut(path.Base(each.Path), ".")
			}
			claimed[each], p.templates = true, append(p.templates, t)
		}
	}
	return p
}

// folders returns the paths that a setting lists, each with a final slash.
func (p *project) folders(setting, conventional string) (folders []string) {
	for given := range p.file.Root().Kid(fact.Body).Entry(setting).All() {
		if given.Kind() == fact.Literal {
			folders = append(folders, path.Join(path.Dir(p.file.Path), given.Name())+"/")
		}
	}
	if folders == nil {
		return []string{path.Join(path.Dir(p.file.Path), conventional) + "/"}
	}
	return folders
}

// build reads the templates against the application's schema, and returns the tables that they make.
func (p *project) build(view *schema.View) (derived []schema.Derived) {
	p.view = view
	p.readSources()
	p.nameModels()
	p.readTemplates()
	if p.setStrangersApart() {
		p.readTemplates()
	}
	shapes := map[*template]*schema.Derived{}
	for _, t := range p.templates {
		if t.table != "" {
			derived = append(derived, *p.shapeOf(t, shapes))
		}
	}
	return derived
}

// nameModels gives each model its table. One that is called like a table which it may be built from is another table
// all the same, and stands under the project's name.
func (p *project) nameModels() {
	loaded := map[string]bool{}
	for _, table := range p.sources {
		loaded[table] = true
	}
	for _, t := range p.templates {
		if t.name == "" {
			continue
		}
		if t.table = sql.TableName(t.name); loaded[t.table] || isKnown(p.view.Table(t.table)) {
			t.table = sql.TableName(cmp.Or(p.file.Root().Kid(fact.Body).Entry("name").Name(), "dbt") + "." + t.name)
		}
		p.models[t.name], p.tables[t.table] = t, t
	}
}

func (p *project) readTemplates() {
	for _, t := range p.templates {
		t.text = expand(t.file.Source, 0, func(out *traced.Text, each tag) { p.write(out, each, t) })
		t.statements, t.result = sql.Read(t.text.String()), sql.Result{Open: true}
		for _, statement := range t.statements {
			if statement.Result != nil {
				t.result = *statement.Result
			}
		}
	}
}

// write writes the SQL that a tag of a template stands for.
func (p *project) write(out *traced.Text, t tag, in *template) {
	switch table, at := p.tableOf(t); {
	case table != "":
		if function, words, _ := t.call(); function == "source" {
			in.sources[table] = words[0].text + "." + words[1].text
		}
		out.Insert(` "`+strings.ReplaceAll(table, ".", `"."`)+`" `, at)
	case strings.TrimRight(t.code, "- \t") == "this" && in.table != "":
		out.Insert(in.table, t.at)
	case strings.HasPrefix(t.code, "config"):
	default:
		writeMacro(out, t)
	}
}

// tableOf returns the table of a ref() or source(), and where its name stands.
func (p *project) tableOf(t tag) (table string, at int) {
	function, words, _ := t.call()
	if len(words) == 0 {
		return "", 0
	}
	last := words[len(words)-1]
	switch {
	case function == "source" && len(words) == 2:
		return cmp.Or(p.sources[words[0].text+"."+last.text], copied(p.view, words[0].text, last.text)), last.at
	case function != "ref":
		return "", 0
	}
	if given := version.FindStringSubmatch(t.code); given != nil && p.models[last.text+"_v"+given[1]] != nil {
		last.text += "_v" + given[1]
	}
	if model := p.models[last.text]; model != nil {
		return model.table, last.at
	}
	return sql.TableName(last.text), last.at
}

// setStrangersApart gives a source's table its own full name where the application has a table like it, which lacks
// most of the columns that are read. It tells whether there was such a table.
func (p *project) setStrangersApart() (found bool) {
	balance := map[string]int{}
	for _, t := range p.templates {
		for _, statement := range t.statements {
			for _, column := range statement.Columns {
				if verdict := p.view.Column(column.Owner(), column.Text); isKnown(verdict) {
					balance[t.sources[column.Owner()]] += 2
				} else if verdict.State == schema.Unknown && !strings.HasPrefix(column.Text, "_") {
					balance[t.sources[column.Owner()]]--
				}
			}
		}
	}
	for key, lead := range balance {
		if key != "" && lead < -1 {
			p.sources[key], found = sql.TableName(key), true
		}
	}
	return found
}

// addSites adds what the templates declare and use, and what the properties name.
func (p *project) addSites(found *resource.Found) {
	for _, t := range p.templates {
		if t.table != "" {
			found.Add(siteOf(schema.Site{Table: t.table, Access: report.Declare, At: fact.Place{File: t.file}}))
			for _, column := range t.result.Columns {
				found.Add(siteOf(schema.Site{
					Table: t.table, Column: column.Text, Access: report.Declare, At: t.place(column.At),
				}))
			}
		}
		for _, statement := range t.statements {
			found.Add(p.uses(statement, t.place)...)
		}
	}
	for _, top := range p.properties {
		properties{p, found}.read(top)
	}
}
