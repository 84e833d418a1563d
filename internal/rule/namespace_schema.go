package rule

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/shadowscan/shadowscan/internal/detect/schema"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/text/lex"
	"github.com/shadowscan/shadowscan/internal/text/near"
	"github.com/shadowscan/shadowscan/report"
)

// schemaNamespace answers for tables or columns from the replayed migrations, which also know what was dropped.
type schemaNamespace struct {
	*resource.Set
	in *Input
	// usage is worked out only once a name is unknown.
	usage func() *schemaUsage
	// migrationTests remembers, by file, whether a test is about the migrations.
	migrationTests *sync.Map
	// candidates holds the index of each list of names in which a nearest one was sought.
	candidates *sync.Map
}

func newSchemaNamespace(in *Input, declared *resource.Set) schemaNamespace {
	usage := sync.OnceValue(func() *schemaUsage { return newSchemaUsage(in) })
	return schemaNamespace{declared, in, usage, &sync.Map{}, &sync.Map{}}
}

// schemaName is the table, and perhaps the column, that a site names, with what its project's schema says of it.
type schemaName struct {
	table, column string
	view          *schema.View
	schema.Verdict
}

// SchemaAt returns the schema that the code at a place is checked against.
func (in *Input) SchemaAt(at fact.Place) *schema.View {
	return in.Data.Schema.For(in.Scan.Projects.Of(at.File.Path).Dir)
}

func (in *Input) schemaNameOf(site resource.Site) schemaName {
	name := schemaName{table: site.Name, view: in.SchemaAt(site.At).In(site.Engine)}
	if dot := strings.LastIndexByte(site.Name, '.'); site.Kind == resource.Column && dot >= 0 {
		name.table, name.column = site.Name[:dot], site.Name[dot+1:]
		name.Verdict = name.view.Column(name.table, name.column)
	} else {
		name.Verdict = name.view.Table(name.table)
	}
	return name
}

func (n schemaNamespace) Lookup(site resource.Site) resource.Verdict {
	name := n.in.schemaNameOf(site)
	switch {
	case name.State == schema.Live, name.State == schema.Open && site.Engine == "" && n.isInAnySchema(name):
		isBorrowed := name.State == schema.Open
		return resource.Verdict{State: resource.Live, Cause: n.Declared(site).Cause, Borrowed: isBorrowed}
	case name.view.IsDerived(name.table) && name.view.IsOpen(name.table),
		n.in.Data.Temporary[name.table], resource.IsTest(site.At) && n.isTestsOwn(site):
		return resource.Verdict{State: resource.Provided}
	case name.State == schema.Gone && resource.IsTest(site.At) &&
		name.view.RunsBefore(argumentsNear(site), name.Verdict):
		// The test starts from the schema of an earlier migration.
		return resource.Verdict{State: resource.Provided}
	case name.State == schema.Gone:
		removal := resource.Removal{By: "a migration", Migration: true, RenamedTo: name.RenamedTo}
		if name.Cause.File != nil {
			removal.By = fmt.Sprintf("%s:%d", name.Cause.File.Path, name.Cause.Line())
		}
		if name.view.HasElsewhere(name.table, name.column) {
			// The query may go to the other database. Only the change that removes the name asks for proof of that.
			return resource.Verdict{State: resource.Live, Borrowed: true, Cause: name.Cause, Removal: removal}
		}
		return resource.Verdict{State: resource.Gone, Cause: name.Cause, Removal: removal}
	case name.State == schema.Open, !n.usage().provesUnknown(site, name):
		return resource.Verdict{}
	}
	return n.unknown(site, name)
}

func (n schemaNamespace) unknown(site resource.Site, name schemaName) resource.Verdict {
	problem := fmt.Sprintf("%s has no column %q", name.table, name.column)
	if name.column == "" {
		problem = fmt.Sprintf("the schema has no table %q", name.table)
	}
	nearest := func() string { return n.nearest(site, name) }
	return resource.Verdict{State: resource.Unknown, Problem: problem, Nearest: nearest}
}

// nearest returns the table, or the column of its table, that an unknown name most likely means, or "".
func (n schemaNamespace) nearest(site resource.Site, name schemaName) string {
	type list struct {
		schema        *schema.View
		engine, table string
	}
	key, typed, names := list{n.in.SchemaAt(site.At), site.Engine, ""}, name.table, name.view.TableNames
	if name.column != "" {
		key.table, typed, names = name.table, name.column, func() []string { return name.view.Columns(name.table) }
	}
	index, _ := n.candidates.LoadOrStore(key, sync.OnceValue(func() *near.Index { return near.NewIndex(names()) }))
	return near.Name(typed, index.(func() *near.Index)().Candidates(typed))
}

// isInAnySchema tells whether the schema of some project has a name.
func (n schemaNamespace) isInAnySchema(name schemaName) bool {
	columns, has := n.in.Tables[name.table]
	return has && (name.column == "" || slices.Contains(columns, name.column))
}

// Declarations returns the last declaration of each name that is still in a schema.
func (n schemaNamespace) Declarations() (left []resource.Site) {
	seen := map[string]bool{}
	for _, site := range slices.Backward(n.Set.Declarations()) {
		if !seen[site.Name] && n.isInAnySchema(n.in.schemaNameOf(site)) {
			seen[site.Name], left = true, append(left, site)
		}
	}
	slices.Reverse(left)
	return left
}

func (n schemaNamespace) Unused() []resource.Site {
	left := n.Declarations()
	return slices.DeleteFunc(n.Set.Unused(), func(site resource.Site) bool {
		// What a warehouse builds is read by tools outside the repository.
		name := n.in.schemaNameOf(site)
		return !slices.Contains(left, site) || name.view.IsDerived(name.table)
	})
}

// argumentsNear returns the constants that the function around a site, or else its file, passes to calls.
func argumentsNear(site resource.Site) map[string]bool {
	texts := map[string]bool{}
	for call := range cmp.Or(site.At.Node().Enclosing(fact.Func), site.At.File.Root()).Below(fact.Call) {
		for argument := range call.Kids(fact.Arg) {
			if argument = cmp.Or(argument.Kid(fact.Value), argument); argument.Kind() != fact.Name {
				texts[argument.Name()] = true
			}
		}
	}
	return texts
}

// migrationMentions is how often a test speaks of migrations when it is about them, and not just set up by them.
const migrationMentions = 12

// isTestsOwn tells whether a test uses what tests declare, or works on the schemas of the past.
func (n schemaNamespace) isTestsOwn(site resource.Site) bool {
	if slices.ContainsFunc(n.Declaring(site.Name), func(s *resource.Site) bool { return resource.IsTest(s.At) }) {
		return true
	}
	file := site.At.File
	is, known := n.migrationTests.Load(file)
	if !known {
		mentions := 0
		for id := range file.Len() {
			mentions += strings.Count(file.Node(id).Name(), "igration")
		}
		is = lex.MayBeMigrationPath(file.Path) || mentions >= migrationMentions
		n.migrationTests.Store(file, is)
	}
	return is.(bool)
}

// schemaUsage is how the code uses the schema as a whole, which shows where a missing name proves nothing.
type schemaUsage struct {
	files map[*fact.File]*fileTables
	// modelled holds the ids that a model binds.
	modelled map[string]bool
	// shared holds the places whose column is read with several tables, where the code picks the pairs in a way that
	// is not followed: the column is spliced in too, or the statement is a helper that fits two tables or more.
	shared map[fact.Place]bool
}

// fileTables holds the tables of one file, by whether the schema has them.
type fileTables struct {
	known, unknown map[string]bool
	// lacking holds the columns that each known table lacks.
	lacking map[string][]string
}

func newSchemaUsage(in *Input) *schemaUsage {
	u := &schemaUsage{map[*fact.File]*fileTables{}, map[string]bool{}, map[fact.Place]bool{}}
	tableAt := map[fact.Place]string{}
	for _, site := range in.Sites {
		if site.Kind != resource.Table && site.Kind != resource.Column || !site.NeedsDeclaration() {
			continue
		}
		name := in.schemaNameOf(site)
		if in.Data.Temporary[name.table] {
			continue
		}
		if site.Access == report.Bind && site.Modelled {
			u.modelled[site.Resource()] = true
		}
		u.tablesOf(site.At.File).add(name)
		mayBeShared := name.State == schema.Live || site.Tracked ||
			strings.EqualFold(site.At.Node().Name(), name.column)
		if site.Kind == resource.Column && !site.Modelled && mayBeShared {
			if table, seen := tableAt[site.At]; seen && table != name.table {
				u.shared[site.At] = true
			}
			tableAt[site.At] = name.table
		}
	}
	return u
}

func (u *schemaUsage) tablesOf(file *fact.File) *fileTables {
	if u.files[file] == nil {
		u.files[file] = &fileTables{map[string]bool{}, map[string]bool{}, map[string][]string{}}
	}
	return u.files[file]
}

func (t *fileTables) add(name schemaName) {
	switch {
	case name.column != "":
		if name.State == schema.Unknown && !slices.Contains(t.lacking[name.table], name.column) {
			t.lacking[name.table] = append(t.lacking[name.table], name.column)
		}
	case name.State == schema.Live:
		t.known[name.table] = true
	case name.State == schema.Unknown:
		t.unknown[name.table] = true
	}
}

// foreignColumns is how many unknown columns show that a file means another database's table of the same name.
const foreignColumns = 4

// provesUnknown tells whether a name that the schema lacks is a mistake at this site.
func (u *schemaUsage) provesUnknown(site resource.Site, name schemaName) bool {
	tables, isTable := u.files[site.At.File], name.column == ""
	// What a model has and the schema lacks is said once, at the model.
	if tables == nil || u.shared[site.At] || u.modelled[site.Resource()] && site.Access != report.Bind {
		return false
	}
	hasForeignTables := len(tables.unknown) > 1 && (isTable || len(tables.unknown) > len(tables.known))
	if hasForeignTables || len(tables.lacking[name.table]) >= foreignColumns {
		return false
	}
	return !isTable || len(tables.known) > 0
}
