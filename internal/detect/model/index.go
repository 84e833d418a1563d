package model

import (
	"cmp"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect"
	"github.com/shadowscan/shadowscan/internal/detect/model/naming"
	"github.com/shadowscan/shadowscan/internal/detect/schema"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/sql"
	"github.com/shadowscan/shadowscan/internal/pass"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/text/lex"
	"github.com/shadowscan/shadowscan/report"
)

// Index holds a repository's models. It is read-only once linked.
type Index struct {
	scan   *detect.Scan
	schema *schema.Schema
	// active holds the libraries in use, by language family.
	active map[fact.Language][]*Library
	// pageLanguages holds those of their languages that templates are written in.
	pageLanguages []*Language
	models        []*Model
	// bySymbol also has each model under the call that made it.
	bySymbol map[fact.Node]*Model
	ByName   map[string][]*Model
	StandIns map[fact.Node]*Model
	// Words holds every name that can make an expression a site, so that no other needs inferring.
	Words map[string]bool
	// methods holds those of them that the catalogue has for a library in use.
	methods map[string]bool
	// polymorphics holds the names of the relations that lead to one of several models.
	polymorphics map[string]bool
	// aliasNames holds the names that queries give to values that they compute, each also under aliasIn.
	aliasNames map[string]bool
	// namesakes, hosts and attributes serve what is assumed where nothing can be inferred.
	namesakes  map[namesakeKey]namesake
	hosts      map[fact.Node][]*Model
	attributes map[string]bool
	columns    map[string]bool
	lost       map[string][]lostColumn
	// outside holds the models of libraries, as far as the repository's own give them relations. They have no table.
	outside map[string]*Model

	// Content is what a pass that reads the index declares.
	Content pass.Fixed `pass:"-"`
}

func newIndex(scan *detect.Scan, known *schema.Schema, all []*Library, found *resource.Found) *Index {
	x := &Index{
		scan: scan, schema: known, active: map[fact.Language][]*Library{}, bySymbol: map[fact.Node]*Model{},
		ByName: map[string][]*Model{}, StandIns: map[fact.Node]*Model{}, Words: map[string]bool{},
		namesakes: map[namesakeKey]namesake{}, hosts: map[fact.Node][]*Model{}, attributes: map[string]bool{},
		lost: map[string][]lostColumn{}, outside: map[string]*Model{},
		methods: map[string]bool{}, polymorphics: map[string]bool{},
	}
	readers := byFamily(all)
	find := func(e *resolve.Evaluator, file *fact.File) inFile {
		return findIn(e, file, readers[file.Language.Family()].concernedWith(file), all)
	}
	var finders []*Finder
	isUsed := make([]bool, len(all))
	for _, part := range resolve.EachFile(scan.Program, pass.New("models"), find) {
		finders = append(finders, part.finders...)
		for _, i := range part.used {
			isUsed[i] = true
		}
	}
	for i, o := range all {
		if isUsed[i] {
			x.active[o.Family] = append(x.active[o.Family], o)
			if o.Pages != nil && !slices.Contains(x.pageLanguages, o.Language) {
				x.pageLanguages = append(x.pageLanguages, o.Language)
			}
		}
	}
	for _, f := range finders {
		found.Merge(f.Found)
		for _, m := range f.Models {
			x.add(m)
		}
	}
	x.findAliases()
	x.link(finders)
	x.Content = pass.Fix(x)
	return x
}

// inFile is what one file says of models.
type inFile struct {
	// used holds the numbers of the libraries that it uses.
	used []int
	// finders holds those that found something.
	finders []*Finder
}

func findIn(e *resolve.Evaluator, file *fact.File, concerned, all []*Library) (part inFile) {
	for _, o := range concerned {
		f := &Finder{Evaluator: e, Library: o, File: file, IsUsed: o.Find == nil}
		if o.Find != nil {
			o.Find(f)
		}
		if f.IsUsed || len(f.Models) > 0 {
			part.used = append(part.used, slices.Index(all, o))
		}
		if len(f.Models)+len(f.amendments)+len(f.standIns)+len(f.Found.Sites)+len(f.Found.Unresolved) > 0 {
			part.finders = append(part.finders, f)
			e.Volatile() // Linking changes the models.
		}
	}
	return part
}

func (x *Index) add(m *Model) {
	if x.bySymbol[m.Symbol] != nil && !m.isPart {
		return
	}
	m.View = x.viewOf(m.Symbol.File())
	x.models = append(x.models, m)
	x.bySymbol[m.Symbol] = m
	if m.made.OK() {
		x.bySymbol[m.made] = m
	}
	for _, name := range append([]string{m.Name}, m.Nicknames...) {
		x.ByName[name] = append(x.ByName[name], m)
	}
}

func (x *Index) viewOf(file *fact.File) *schema.View {
	return x.schema.For(x.scan.Projects.Of(file.Path).Dir)
}

func (x *Index) findLanguage(file *fact.File) *Language {
	if libraries := x.active[file.Language.Family()]; libraries != nil {
		return libraries[0].Language
	}
	for _, l := range x.pageLanguages {
		if file.Language == fact.Template && l.Pages(file) {
			return l
		}
	}
	return nil
}

// ModelNamed returns the library's model of a name that lies nearest to a file.
func (x *Index) ModelNamed(o *Library, name string, from *fact.File) *Model {
	var best *Model
	nearest := -1
	for _, m := range x.ByName[name] {
		file := m.Symbol.File()
		shared := 0
		for shared < min(len(file.Path), len(from.Path)) && file.Path[shared] == from.Path[shared] {
			shared++
		}
		if m.Library == o && shared > nearest && (!file.Test || from.Test) {
			best, nearest = m, shared
		}
	}
	return best
}

func (x *Index) resolve(r *Ref, o *Library, from *fact.File) *Model {
	if r.Model == nil {
		r.Model = x.bySymbol[r.Symbol]
	}
	if r.Model == nil && r.Name != "" && r.Symbol.Kind() != fact.Class {
		r.Model = x.ModelNamed(o, r.Name, from)
	}
	return r.Model
}

func (x *Index) link(finders []*Finder) {
	for _, f := range finders {
		for _, a := range f.amendments {
			if m := x.resolve(&a.target, f.Library, f.File); m != nil {
				a.apply(m)
			} else if name := a.target.Name; name != "" && f.Library.Separator != "" {
				x.outside[name] = cmp.Or(x.outside[name],
					&Model{Library: f.Library, Name: name, View: x.viewOf(f.File)})
				a.apply(x.outside[name])
			}
		}
		for _, s := range f.standIns {
			if s.class.Kind() != fact.Class {
				continue
			}
			m := x.resolve(&s.target, f.Library, f.File)
			if m != nil {
				m.Helpers = append(m.Helpers, s.class)
			}
			// A class that serves several models stands for none.
			if other, taken := x.StandIns[s.class]; taken && other != m {
				m = nil
			}
			x.StandIns[s.class] = m
		}
	}
	tables := map[string]string{}
	for table := range x.schema.Tables() {
		tables[naming.WithoutGaps(table)] = max(tables[naming.WithoutGaps(table)], table)
	}
	for _, m := range x.models {
		x.resolve(&m.Parent, m.Library, m.Symbol.File())
		for _, f := range m.Fields {
			x.resolve(&f.Target, m.Library, m.Symbol.File())
			for i := range f.Targets {
				x.resolve(&f.Targets[i], m.Library, m.Symbol.File())
			}
		}
		// Acronyms change where the words of a name part: GitHubUser is github_users or git_hub_users.
		if m.Table.Guessed && m.Table.OK() && tables[naming.WithoutGaps(m.Table.String())] != "" {
			m.Table.Candidates = append(m.Table.Candidates, tables[naming.WithoutGaps(m.Table.String())])
		}
		m.settleTable()
	}
	for _, m := range x.models {
		m.breakCycle()
		for each := range m.Line {
			if m.Table.Candidates, m.Table.Guessed = each.Table.Candidates, each.Table.Guessed; !each.Shared {
				break
			}
		}
		if m.Library.Link != nil {
			m.Library.Link(x, m)
		}
	}
	for _, m := range x.models {
		x.settle(m)
		for _, join := range m.joins {
			join.View = m.View
			join.settleTable()
			x.settle(join)
		}
	}
	for _, m := range x.outside {
		x.settle(m)
	}
	x.joinReopened()
	x.addWords()
	x.addNamesakes()
	x.addHosts()
	x.addAttributes()
	x.addLost()
}

func (x *Index) settle(m *Model) {
	m.byName = make(map[string]*Field, len(m.Fields))
	for _, f := range m.Fields {
		f.owner = m
		f.Column.settle(sql.ColumnName, m.State)
		if m.byName[f.Name] == nil {
			m.byName[f.Name] = f
		}
		x.Words[f.Name] = true
		if len(f.Targets) > 0 {
			x.polymorphics[f.Name] = true
		}
	}
}

func (x *Index) addWords() {
	open := false
	for _, m := range x.models {
		open = open || m.Open
		x.Words[m.Name] = true
		for name := range m.Members {
			x.Words[name] = true
		}
	}
	for _, libraries := range x.active {
		for _, o := range libraries {
			open = open || o.Columns && (o.UntypedDialect != "" || o.Family.Traits().Untyped)
			for key := range o.table() {
				x.Words[key.name], x.methods[key.name] = true, true
			}
		}
	}
	for _, dropped := range x.schema.Dropped() {
		key := strings.TrimSuffix(dropped.Column, "_id")
		field := naming.LowerFirst(naming.Camel(dropped.Column))
		x.Words[dropped.Column], x.Words[key], x.Words[field] = true, true, true
	}
	if !open {
		return
	}
	for _, columns := range x.schema.Tables() {
		for _, column := range columns {
			x.Words[column] = true
			if x.foldsCase() {
				x.Words[naming.LowerFirst(naming.Camel(column))] = true
			}
		}
	}
}

func (x *Index) foldsCase() bool {
	for _, libraries := range x.active {
		if libraries[0].FoldsCase {
			return true
		}
	}
	return false
}

// bind adds the sites of a model's table and fields.
func (m *Model) bind(found *resource.Found) {
	if !m.Table.OK() {
		return
	}
	m.Table.bind(m.site(m.Table.At, report.Bind, false), found)
	for _, f := range m.Fields {
		if f.Column.OK() && f.Column.At.File != nil {
			f.Column.bind(f.site(f.Column.At, report.Bind, false), found)
		}
	}
	for _, join := range m.joins {
		join.bind(found)
	}
}

func (n Name) bind(site resource.Site, found *resource.Found) {
	found.Add(site)
	if n.constant.OK() {
		constant := resource.Bind(site.Kind, site.Name, n.constant)
		constant.Evidence = resource.Convention // What the schema lacks is said once, at the model.
		found.Add(constant)
	}
}

func (m *Model) site(at fact.Place, access report.Access, tracked bool) resource.Site {
	site := resource.Site{
		Kind: resource.Table, Name: m.Table.String(), Access: access, At: at, Tracked: tracked,
		Modelled: m.Symbol.OK(), Evidence: resource.ConventionIf(m.Table.Guessed),
	}
	if tracked || access == report.Bind {
		site.Symbol = m.Symbol
	}
	return site
}

func (f *Field) site(at fact.Place, access report.Access, tracked bool) resource.Site {
	site := f.owner.site(at, access, tracked)
	site.Kind, site.Name = resource.Column, site.Name+"."+f.Column.String()
	site.Evidence = resource.ConventionIf(f.Column.Guessed)
	if site.Symbol.OK() {
		site.Symbol = cmp.Or(f.Node, site.Symbol)
	}
	return site
}

// joinReopened lets each place that opens a class see the fields of the others.
func (x *Index) joinReopened() {
	type class struct {
		view        *schema.View
		name, table string
	}
	places := map[class][]*Model{}
	for _, m := range x.models {
		isLive := resource.IsLive(m.Symbol.At()) && !lex.MayBeMigrationPath(m.Symbol.File().Path)
		if isLive && m.Open && m.Symbol.Kind() == fact.Class && m.Symbol.Traits().OpenClasses {
			key := class{m.View, m.Symbol.Qualified(), m.Table.String()}
			places[key] = append(places[key], m)
		}
	}
	for _, all := range places {
		for i, m := range all {
			m.reopened = slices.Concat(all[:i], all[i+1:])
		}
	}
}
