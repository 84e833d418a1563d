// Package query finds SQL and the tables and columns that it names: in strings of any language, in .sql files and
// in MyBatis mappers.
//
// SQL is recognised by its content, wherever the string goes. A call that the catalogue knows only adds certainty.
// The work has two halves: Start finds the texts and replays the DDL among them with the other histories, and
// Finish gives each name to its table, which takes the schema.
package query

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/sourcegraph/conc/iter"

	"github.com/shadowscan/shadowscan/internal/detect"
	"github.com/shadowscan/shadowscan/internal/detect/schema"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/sql"
	"github.com/shadowscan/shadowscan/internal/pass"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/resource"
)

// Detector holds a repository's SQL between Start and Finish.
type Detector struct {
	Schema *schema.Schema

	scan       *detect.Scan
	candidates []*candidate
	detached   []*candidate
	scripts    []schema.Script
	// migrations holds the files that are history, and history the candidates that are.
	migrations map[*fact.File]bool
	history    map[*candidate]bool
	// repairs holds the history that only an old database goes through, which is not replayed.
	repairs map[*candidate]bool
	unknown []fact.Place
	// onlyEngine is the database that all the SQL goes to, which is then the application's own.
	onlyEngine string

	// claimed holds the starts of the texts that an ORM takes.
	claimed map[fact.Place]bool
	// covered tells, for the literal of each detached clause, whether a statement or an ORM has taken it after all.
	covered map[fact.Node]bool
}

// Result is what SQL gives besides sites.
type Result struct {
	Schema     *schema.Schema
	Statements []Statement
	Inserts    []Insert
	// Temporary holds the tables that a statement makes for its session.
	Temporary map[string]bool
}

// Statement is SQL in application code.
type Statement struct {
	// At is where its text starts, and End the offset at which it ends.
	At  fact.Place
	End int
	// Language is the family of the code that runs it.
	Language fact.Language
	// Tables holds the tables that it names, in order.
	Tables []string
	// Fragment is set on a clause, and on a query in an ORM's own language.
	Fragment bool
	Splices  []Splice
}

// Splice is a place where SQL takes in text that is not constant.
type Splice struct {
	At fact.Place
	// Code is the expression that is spliced in.
	Code string
	Role sql.Role
	// Request is where a request brought the text, if one did.
	Request fact.Place
}

// Start finds the SQL outside the given histories, and replays them with those of .sql files and of DDL in code.
// It leaves alone the .sql files that are another detector's.
func Start(scan *detect.Scan, histories []schema.History, taken map[*fact.File]bool) *Detector {
	d := &Detector{
		scan:       scan,
		migrations: map[*fact.File]bool{},
		history:    map[*candidate]bool{},
		repairs:    map[*candidate]bool{},
		claimed:    map[fact.Place]bool{},
	}
	for _, history := range histories {
		for _, migration := range history.Migrations {
			d.migrations[migration.File] = d.migrations[migration.File] || !history.InApplication
		}
	}
	fromFiles, scripts := schema.Sort(d.readScripts(taken))
	d.scripts = scripts
	d.collect()
	if len(histories) == 0 {
		d.onlyEngine = sharedEngine(d.candidates)
	}
	histories = slices.Concat(histories, fromFiles, d.codeHistories(fromFiles))
	unread, programs := unreadFolders(scan), programFolders(scan)
	for i, history := range histories {
		histories[i].BesideCode = history.Snapshot && programs[path.Dir(history.Path)]
		histories[i].Incomplete = history.Incomplete || unread[history.Path]
		if history.Project == "" && len(history.Migrations) > 0 {
			histories[i].Project = scan.Projects.Of(history.Migrations[0].File.Path).Dir
		}
	}
	d.Schema = schema.Replay(histories)
	scan.Record(d.Schema.Overruns...)
	return d
}

// programFolders returns the folders that hold the application's code.
func programFolders(scan *detect.Scan) map[string]bool {
	folders := map[string]bool{}
	for _, file := range scan.Files {
		if isProgram(file) && !file.Test && !file.Root().Traits().Commands {
			folders[path.Dir(file.Path)] = true
		}
	}
	return folders
}

// unreadFolders returns the folders that hold SQL which was skipped, or is in a form that is not read.
func unreadFolders(scan *detect.Scan) map[string]bool {
	folders := map[string]bool{}
	for _, file := range scan.Paths {
		if !strings.HasSuffix(file, ".sql") && !strings.Contains(file, ".sql.") {
			continue
		}
		if read := fact.Find(scan.Files, file); read == nil || read.Language != fact.SQL {
			folder, _ := schema.Folder(file)
			folders[folder] = true
		}
	}
	return folders
}

func (d *Detector) readScripts(taken map[*fact.File]bool) []schema.Script {
	read := pass.New("SQL files", d.migrations, taken)
	scripts := resolve.EachFile(d.scan.Program, read, func(_ *resolve.Evaluator, file *fact.File) schema.Script {
		if file.Language != fact.SQL || d.migrations[file] || taken[file] {
			return schema.Script{}
		}
		return schema.ReadScript(file)
	})
	return slices.DeleteFunc(scripts, func(script schema.Script) bool { return script.File == nil })
}

func (d *Detector) collect() {
	read := func(e *resolve.Evaluator, file *fact.File) collected {
		isText := file.Language == fact.Template || file.Language == fact.Translations
		if d.migrations[file] || isText || file.Language == fact.SQL {
			return collected{}
		}
		c := newCollector(e, file)
		c.collect()
		return c.collected
	}
	for _, c := range resolve.EachFile(d.scan.Program, pass.New("SQL in code", d.migrations), read) {
		d.candidates, d.unknown = append(d.candidates, c.candidates...), append(d.unknown, c.unknown...)
		d.detached = append(d.detached, c.detached...)
	}
	d.covered = map[fact.Node]bool{}
	for _, c := range d.detached {
		d.covered[c.node] = false
	}
	// A constant that only migrations run is theirs, and so is what they pass to a helper.
	d.candidates = slices.DeleteFunc(distinct(d.candidates), func(c *candidate) bool {
		return d.migrations[c.at.File] || d.migrations[c.end.File()]
	})
}

// Fragment reads a clause that an ORM takes for a query on some tables. It is safe for concurrent use.
func (d *Detector) Fragment(
	e *resolve.Evaluator, n fact.Node, clause sql.Clause, sources []sql.Source, found *resource.Found,
) {
	for _, c := range d.claim(e, n, clause, sources) {
		d.sites(c, found)
	}
}

// Claim takes a query in an ORM's own language, such as JPQL: it yields no site here, and only its splices count.
// It is safe for concurrent use.
func (d *Detector) Claim(e *resolve.Evaluator, n fact.Node) { d.claim(e, n, sql.Condition, nil) }

func (d *Detector) claim(e *resolve.Evaluator, n fact.Node, clause sql.Clause, sources []sql.Source) []*candidate {
	c := newCollector(e, n.File())
	c.expand(n, func(frame *resolve.Frame) []*text {
		if v := e.In(frame, n); v.IsText() || v.Param.OK() || v.Node.Has(fact.Tagged) {
			return render(e, v, false)
		}
		return nil
	}, func(t *text) *candidate {
		if t.head().at.File == nil {
			return nil
		}
		return &candidate{certain: true, fragment: true, clause: clause, sources: sources}
	})
	if len(c.candidates) > 0 {
		// The texts hold none of the evaluator's values.
		e.Program.Note(claim{n.File(), c.candidates})
	}
	return c.candidates
}

// claim is the texts that one call of an ORM takes.
type claim struct {
	file       *fact.File
	candidates []*candidate
}

// takeClaims marks the texts that ORMs have taken, and returns their statements.
func (d *Detector) takeClaims() (statements []Statement) {
	for _, taken := range resolve.Notes[claim](d.scan.Program) {
		for _, c := range taken.candidates {
			d.claimed[c.at] = true
			d.cover(c)
			if !d.migrations[taken.file] {
				statements = append(statements, c.statement(nil))
			}
		}
	}
	return statements
}

// outcome is what one script or one text gives.
type outcome struct {
	resource.Found
	statements []Statement
	inserts    []Insert
	temporary  []string
}

// Finish returns the statements, and the sites together with those that the models gave. The sites are most of a
// scan's, so they stay in pieces until they are merged with all others.
func (d *Detector) Finish(models ...resource.Found) (r *Result, found []resource.Found) {
	r = &Result{Schema: d.Schema, Statements: d.takeClaims(), Temporary: map[string]bool{}}
	for _, modelled := range models {
		found = append(found, d.markMigrations(modelled))
	}
	found = append(found, d.replayed())
	for _, p := range slices.Concat(
		iter.Map(d.scripts, func(script *schema.Script) *outcome { return d.script(*script) }),
		iter.Map(d.candidates, func(c **candidate) *outcome { return d.candidate(*c) }),
		[]*outcome{d.detachedSites()},
	) {
		found = append(found, p.Found)
		r.Statements, r.Inserts = append(r.Statements, p.statements...), append(r.Inserts, p.inserts...)
		for _, table := range p.temporary {
			r.Temporary[table] = true
		}
	}
	d.markCTEs(found)
	var unknown resource.Found
	for _, at := range d.unknown {
		if !d.migrations[at.File] && resource.IsLive(at) {
			unknown.Lost(resource.Table, at, "")
		}
	}
	slices.SortStableFunc(r.Statements, compareStatements)
	return r, append(found, unknown)
}

// replayed returns what the histories gave.
func (d *Detector) replayed() resource.Found {
	found := resource.Found{Sites: make([]resource.Site, len(d.Schema.Sites))}
	for i, site := range d.Schema.Sites {
		found.Sites[i] = convert(site, !site.Live)
	}
	for _, step := range d.Schema.Unread {
		found.Unresolved = append(found.Unresolved, unresolvedStep(step))
	}
	return found
}

func compareStatements(a, b Statement) int {
	return cmp.Or(comparePlaces(a.At, b.At), slices.Compare(a.Tables, b.Tables),
		slices.CompareFunc(a.Splices, b.Splices, compareSplices))
}

func compareSplices(a, b Splice) int {
	return cmp.Or(comparePlaces(a.At, b.At), cmp.Compare(a.Role, b.Role), comparePlaces(a.Request, b.Request))
}

// comparePlaces orders places that may be absent.
func comparePlaces(a, b fact.Place) int {
	switch {
	case a.File != nil && b.File != nil:
		return a.Compare(b)
	case a.File != nil:
		return 1
	case b.File != nil:
		return -1
	}
	return 0
}

// markMigrations marks the sites that lie in migrations as history, and drops those in rollback sections.
func (d *Detector) markMigrations(found resource.Found) resource.Found {
	found.Sites = slices.DeleteFunc(found.Sites, func(site resource.Site) bool {
		return d.migrations[site.At.File] && IsRollback(site.At.Node())
	})
	// What a migration only reads or writes under a computed name hides nothing of today's code.
	found.Unresolved = slices.DeleteFunc(found.Unresolved, func(u resource.Unresolved) bool {
		return d.migrations[u.At.File]
	})
	for i, site := range found.Sites {
		found.Sites[i].Migration = site.Migration || d.migrations[site.At.File]
	}
	return found
}
