package model

import (
	"maps"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect"
	"github.com/shadowscan/shadowscan/internal/detect/schema"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/sql"
	"github.com/shadowscan/shadowscan/internal/pass"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/report"
)

// index holds a repository's models. It is read-only once linked.
type index struct {
	scan   *detect.Scan
	schema *schema.Schema
	// active holds the libraries in use, by language family.
	active map[fact.Language][]*orm
	// pageLanguages holds those of their languages that templates are written in.
	pageLanguages []*language
	models        []*model
	// bySymbol also has each model under the call that made it.
	bySymbol map[fact.Node]*model
	byName   map[string][]*model
	standIns map[fact.Node]*model
	// words holds every name that can make an expression a site, so that no other needs inferring.
	words map[string]bool
	// aliasNames holds the names that queries give to values that they compute, each also under aliasIn.
	aliasNames map[string]bool
	// namesakes, hosts and attributes serve what is assumed where nothing can be inferred.
	namesakes  map[namesakeKey]namesake
	hosts      map[fact.Node][]*model
	attributes map[string]bool
}

func newIndex(scan *detect.Scan, known *schema.Schema, all []*orm, found *resource.Found) *index {
	x := &index{
		scan: scan, schema: known, active: map[fact.Language][]*orm{}, bySymbol: map[fact.Node]*model{},
		byName: map[string][]*model{}, standIns: map[fact.Node]*model{}, words: map[string]bool{},
		namesakes: map[namesakeKey]namesake{}, hosts: map[fact.Node][]*model{}, attributes: map[string]bool{},
	}
	find := func(e *resolve.Evaluator, file *fact.File) (finders []*finder) {
		for _, o := range all {
			if o.concerns(file) {
				f := &finder{Evaluator: e, orm: o, file: file, isUsed: o.find == nil}
				if o.find != nil {
					o.find(f)
				}
				if f.isUsed || len(f.models)+len(f.amendments)+len(f.standIns)+len(f.found.Unresolved) > 0 {
					finders = append(finders, f)
					e.Volatile() // Linking changes the models.
				}
			}
		}
		return finders
	}
	finders := slices.Concat(resolve.EachFile(scan.Program, pass.New("models"), find)...)
	for _, o := range all {
		if slices.ContainsFunc(finders, func(f *finder) bool { return f.orm == o && (f.isUsed || len(f.models) > 0) }) {
			x.active[o.family] = append(x.active[o.family], o)
			if o.pages != nil && !slices.Contains(x.pageLanguages, o.language) {
				x.pageLanguages = append(x.pageLanguages, o.language)
			}
		}
	}
	for _, f := range finders {
		found.Merge(f.found)
		for _, m := range f.models {
			x.add(m)
		}
	}
	x.findAliases()
	x.link(finders)
	return x
}

func (x *index) add(m *model) {
	if x.bySymbol[m.symbol] != nil {
		return
	}
	m.view = x.viewOf(m.symbol.File())
	x.models = append(x.models, m)
	x.bySymbol[m.symbol] = m
	if m.made.OK() {
		x.bySymbol[m.made] = m
	}
	x.byName[m.name] = append(x.byName[m.name], m)
}

func (x *index) viewOf(file *fact.File) *schema.View {
	return x.schema.For(x.scan.Projects.Of(file.Path).Dir)
}

func (x *index) findLanguage(file *fact.File) *language {
	if libraries := x.active[file.Language.Family()]; libraries != nil {
		return libraries[0].language
	}
	for _, l := range x.pageLanguages {
		if file.Language == fact.Template && l.pages(file) {
			return l
		}
	}
	return nil
}

// named returns the library's model of a name that lies nearest to a file.
func (x *index) named(o *orm, name string, from *fact.File) *model {
	var best *model
	nearest := -1
	for _, m := range x.byName[name] {
		file := m.symbol.File()
		shared := 0
		for shared < min(len(file.Path), len(from.Path)) && file.Path[shared] == from.Path[shared] {
			shared++
		}
		if m.orm == o && shared > nearest && (!file.Test || from.Test) {
			best, nearest = m, shared
		}
	}
	return best
}

func (x *index) resolve(r *ref, o *orm, from *fact.File) *model {
	if r.model == nil {
		r.model = x.bySymbol[r.symbol]
	}
	if r.model == nil && r.name != "" && r.symbol.Kind() != fact.Class {
		r.model = x.named(o, r.name, from)
	}
	return r.model
}

func (x *index) link(finders []*finder) {
	for _, f := range finders {
		for _, a := range f.amendments {
			if m := x.resolve(&a.target, f.orm, f.file); m != nil {
				a.apply(m)
			}
		}
		for _, s := range f.standIns {
			if s.class.Kind() != fact.Class {
				continue
			}
			m := x.resolve(&s.target, f.orm, f.file)
			if m != nil {
				m.helpers = append(m.helpers, s.class)
			}
			// A class that serves several models stands for none.
			if other, taken := x.standIns[s.class]; taken && other != m {
				m = nil
			}
			x.standIns[s.class] = m
		}
	}
	tables := map[string]string{}
	for table := range x.schema.Tables() {
		tables[withoutGaps(table)] = max(tables[withoutGaps(table)], table)
	}
	for _, m := range x.models {
		x.resolve(&m.parent, m.orm, m.symbol.File())
		for _, f := range m.fields {
			x.resolve(&f.target, m.orm, m.symbol.File())
		}
		// Acronyms change where the words of a name part: GitHubUser is github_users or git_hub_users.
		if m.table.guessed && m.table.ok() && tables[withoutGaps(m.table.String())] != "" {
			m.table.candidates = append(m.table.candidates, tables[withoutGaps(m.table.String())])
		}
		m.settleTable()
	}
	for _, m := range x.models {
		for each := range m.line {
			if m.table.candidates, m.table.guessed = each.table.candidates, each.table.guessed; !each.shared {
				break
			}
		}
		if m.orm.link != nil {
			m.orm.link(x, m)
		}
	}
	for _, m := range x.models {
		x.settle(m)
		for _, join := range m.joins {
			join.view = m.view
			join.settleTable()
			x.settle(join)
		}
	}
	x.joinReopened()
	x.addWords()
	x.addNamesakes()
	x.addHosts()
	x.addAttributes()
}

func (x *index) settle(m *model) {
	m.byName = make(map[string]*field, len(m.fields))
	for _, f := range m.fields {
		f.owner = m
		f.column.settle(sql.ColumnName, m.state)
		if m.byName[f.name] == nil {
			m.byName[f.name] = f
		}
		x.words[f.name] = true
	}
}

func (x *index) addWords() {
	open := false
	for _, m := range x.models {
		open = open || m.open
		x.words[m.name] = true
		for name := range m.members {
			x.words[name] = true
		}
	}
	for _, libraries := range x.active {
		for _, o := range libraries {
			open = open || o.columns && (o.untypedDialect != "" || o.family.Traits().Untyped)
			for key := range o.table() {
				x.words[key.name] = true
			}
		}
	}
	for _, dropped := range x.schema.Dropped() {
		key := strings.TrimSuffix(dropped.Column, "_id")
		x.words[dropped.Column], x.words[key], x.words[lowerFirst(camel(dropped.Column))] = true, true, true
	}
	if !open {
		return
	}
	for _, columns := range x.schema.Tables() {
		for _, column := range columns {
			x.words[column] = true
			if x.foldsCase() {
				x.words[lowerFirst(camel(column))] = true
			}
		}
	}
}

func (x *index) foldsCase() bool {
	for _, libraries := range x.active {
		if libraries[0].foldsCase {
			return true
		}
	}
	return false
}

// aliasIn returns the key of an alias that one file gives.
func aliasIn(file *fact.File, name string) string { return file.Path + " " + name }

func (x *index) aliases() map[string]bool { return x.aliasNames }

func (x *index) findAliases() {
	x.aliasNames = map[string]bool{}
	families := slices.Sorted(maps.Keys(x.active))
	read := func(_ *resolve.Evaluator, file *fact.File) []string {
		if !slices.Contains(families, file.Language.Family()) || strings.Contains(strings.ToLower(file.Path), "migrat") {
			return nil
		}
		return aliasesIn(file)
	}
	for i, names := range resolve.EachFile(x.scan.Program, pass.New("aliases", families), read) {
		for _, name := range names {
			x.aliasNames[name], x.aliasNames[aliasIn(x.scan.Files[i], name)] = true, true
		}
	}
}

// aliasesIn returns the names after "as" in a file's strings, and those that methods such as annotate() define.
func aliasesIn(file *fact.File) (names []string) {
	for n := range file.Root().Below(fact.Literal) {
		method := n.Enclosing(fact.Call).CallName()
		// select({total: "price"}), but not select(users: {id: 1}), whose key is a table.
		isKey := n.Role() == fact.Key && n.Parent().Parent().Role() == fact.Arg && !n.Traits().AttributesAreCalls &&
			n.Parent().Kid(fact.Value).Kind() != fact.Map
		if among(method, "annotate alias extra aggregate as label selectSub") ||
			isKey && among(method, "select addSelect first count countDistinct sum min max avg") {
			names = append(names, sql.ColumnName(n.Name()))
		}
		if !strings.Contains(n.Name(), "as ") && !strings.Contains(n.Name(), "AS ") {
			continue
		}
		words := strings.FieldsFunc(strings.ToLower(n.Name()), func(c rune) bool { return c < 0x80 && !isWordByte(byte(c)) })
		for i := 1; i < len(words); i++ {
			if words[i-1] == "as" {
				names = append(names, words[i])
			}
		}
	}
	return names
}

// bind adds the sites of a model's table and fields.
func (m *model) bind(found *resource.Found) {
	if !m.table.ok() {
		return
	}
	m.table.bind(m.site(m.table.at, report.Bind, false), found)
	for _, f := range m.fields {
		if f.column.ok() && f.column.at.File != nil {
			f.column.bind(f.site(f.column.at, report.Bind, false), found)
		}
	}
	for _, join := range m.joins {
		join.bind(found)
	}
}

func (n name) bind(site resource.Site, found *resource.Found) {
	found.Add(site)
	if n.constant.OK() {
		constant := resource.Bind(site.Kind, site.Name, n.constant)
		constant.Evidence = resource.Convention // What the schema lacks is said once, at the model.
		found.Add(constant)
	}
}

func (m *model) site(at fact.Place, access report.Access, tracked bool) resource.Site {
	site := resource.Site{
		Kind: resource.Table, Name: m.table.String(), Access: access, At: at, Tracked: tracked,
		Modelled: m.symbol.OK(), Evidence: resource.ConventionIf(m.table.guessed),
	}
	if tracked || access == report.Bind {
		site.Symbol = m.symbol
	}
	return site
}

func (f *field) site(at fact.Place, access report.Access, tracked bool) resource.Site {
	site := f.owner.site(at, access, tracked)
	site.Kind, site.Name = resource.Column, site.Name+"."+f.column.String()
	site.Evidence = resource.ConventionIf(f.column.guessed)
	if site.Symbol.OK() {
		site.Symbol = first(f.node, site.Symbol)
	}
	return site
}

// joinReopened lets each place that opens a class see the fields of the others.
func (x *index) joinReopened() {
	type class struct {
		view        *schema.View
		name, table string
	}
	places := map[class][]*model{}
	for _, m := range x.models {
		isLive := resource.IsLive(m.symbol.At()) && !schema.IsMigrationPath(m.symbol.File().Path)
		if isLive && m.open && m.symbol.Kind() == fact.Class && m.symbol.Traits().OpenClasses {
			key := class{m.view, m.symbol.Qualified(), m.table.String()}
			places[key] = append(places[key], m)
		}
	}
	for _, all := range places {
		for i, m := range all {
			m.reopened = slices.Concat(all[:i], all[i+1:])
		}
	}
}
