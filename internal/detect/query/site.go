package query

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/budget"
	"github.com/shadowscan/shadowscan/internal/detect/schema"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/sql"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/report"
)

func convert(site schema.Site, migration bool) resource.Site {
	out := resource.Site{
		Kind: resource.Table, Name: site.Table, Access: site.Access, At: site.At,
		Migration: migration, Evidence: resource.ConventionIf(site.Unsure), Engine: site.Engine,
	}
	if site.Column != "" {
		out.Kind, out.Name = resource.Column, site.Table+"."+site.Column
	}
	return out
}

func (d *Detector) view(file *fact.File) *schema.View {
	return d.Schema.For(d.scan.Projects.Of(file.Path).Dir)
}

func (d *Detector) script(script schema.Script) *outcome {
	r := &outcome{}
	engine := schema.EngineIn(path.Dir(script.File.Path))
	if d.view(script.File).In(engine).IsEmpty() {
		engine = ""
	}
	start, view := fact.Place{File: script.File}, d.view(script.File).In(engine)
	// A dump of data names the same few columns a million times.
	seen, isCut := map[string]int{}, false
	for _, statement := range script.Statements {
		r.noteTemporary(statement.Changes)
		for _, site := range view.Uses(statement, start.Plus) {
			out := convert(site, false)
			out.Engine = engine
			if statement.Verb == "insert" {
				seen[out.Name]++
			}
			if statement.Verb != "insert" || seen[out.Name] <= insertsLimit.Max {
				r.Add(out)
			} else if !isCut {
				isCut = true
				d.scan.Record(budget.Overrun{At: out.At, Limit: insertsLimit})
			}
		}
		for _, insert := range statement.Inserts {
			if engine == "" && seen[view.Qualify(insert.Table.Text)] <= insertsLimit.Max {
				r.inserts = append(r.inserts, insertAt(insert, view, start.Plus))
			}
		}
		d.scan.Record(schema.OverrunsOf(statement, start.Plus)...)
		lost(statement, start.Plus, &r.Found)
	}
	return r
}

func (r *outcome) noteTemporary(changes []sql.Change) {
	for _, change := range changes {
		if change.Op == sql.CreateTable && change.Temporary {
			r.temporary = append(r.temporary, change.Table.Text)
		}
	}
}

var holes = regexp.MustCompile(`\x00+`)

// pattern spells a computed name as reports do, with "{}" for each unknown part.
func pattern(name string) string { return holes.ReplaceAllString(name, "{}") }

// unresolvedStep describes a migration's step that may take away a name which it does not spell.
func unresolvedStep(step schema.Unread) resource.Unresolved {
	kind, name := resource.Table, step.Table
	if step.Column != "" {
		kind, name = resource.Column, step.Table+"."+step.Column
	}
	reason := "this step may drop or rename a " + string(kind) + " whose name could not be read"
	return resource.Unresolved{Kind: kind, At: step.At, Pattern: pattern(name), Reason: reason}
}

func lost(statement sql.Statement, place func(int) fact.Place, found *resource.Found) {
	for _, table := range statement.Tables {
		if at := place(table.At); sql.Computed(table.Text) && at.File != nil {
			found.Lost(resource.Table, at, pattern(table.Text))
		}
	}
}

func (d *Detector) candidate(c *candidate) *outcome {
	r := &outcome{}
	r.noteTemporary(c.changes())
	switch {
	case d.claimed[c.at], !c.certain && !d.namesKnownTables(c):
	case d.repairs[c]:
		var found resource.Found
		d.sites(c, &found)
		for _, site := range found.Sites {
			site.Migration = true
			r.Add(site)
		}
	case d.history[c] || d.migrations[c.at.File]:
		// DDL that the application runs is no raw query, but what it splices in still counts.
		isMigration := d.migrations[c.at.File] || d.migrations[c.step.File()] || isUpgrade(c)
		if statement := c.statement(nil); !isMigration && len(statement.Splices) > 0 {
			r.statements = append(r.statements, statement)
		}
	default:
		tables := d.sites(c, &r.Found)
		r.inserts = append(r.inserts, d.inserts(c)...)
		if isProgram(c.at.File) || isMapper(c.at.File) {
			r.statements = append(r.statements, c.statement(tables))
		}
	}
	return r
}

// namesKnownTables tells whether the schema has all the tables of a statement that could be English.
func (d *Detector) namesKnownTables(c *candidate) bool {
	view, known := d.view(c.at.File), false
	for _, statement := range c.variants[0].statements {
		for _, table := range statement.Tables {
			if state := view.Table(view.Qualify(table.Text)).State; state != schema.Live {
				return false
			}
			known = true
		}
	}
	return known && !c.variants[0].isTitled()
}

// isTitled tells a text that starts like a sentence or a label.
func (t *text) isTitled() bool {
	start := strings.TrimSpace(t.sql)
	return len(start) > 1 && isUpper(start[0]) && isLower(start[1])
}

// sites adds a candidate's sites, and returns its tables.
func (d *Detector) sites(c *candidate, found *resource.Found) (tables []string) {
	engine, chosen := d.engineFor(c), c.chosenTables()
	view := d.view(c.at.File).In(engine)
	// The variants of one query mostly repeat each other.
	isAdded, said := map[resource.Site]bool{}, mentions{}
	for _, v := range c.variants {
		symbols := map[fact.Place]fact.Node{}
		place := func(offset int) fact.Place {
			at := v.place(offset)
			if p := v.pieceAt(offset); p.isNamed() {
				symbols[at] = p.from.symbol
			}
			return at
		}
		for _, statement := range v.statements {
			lost(statement, v.place, found)
			d.scan.Record(schema.OverrunsOf(statement, v.place)...)
			if len(c.variants) > 1 {
				statement.Columns = said.unsaid(v.text, statement.Columns)
			}
			uses := view.Uses(v.paired(statement, chosen), place)
			for _, use := range append(uses, dropped(statement, view, place)...) {
				site := convert(use, false)
				// Unknown text before a query may define its tables.
				site.AssumeIf(site.Kind == resource.Table && (c.fragment || v.start().hole))
				if site.Symbol = symbols[site.At]; len(c.variants) > 1 && isAdded[site] {
					continue
				} else if len(c.variants) > 1 {
					isAdded[site] = true
				}
				if !d.view(c.at.File).IsDerived(use.Table) {
					site.Engine = engine
				}
				if d.isNamesake(use.Table, engine, c.at.File) {
					site.Evidence = resource.NameOnly
				}
				symbol, isFollowed := symbols[site.At]
				if isFollowed {
					site.Evidence = max(site.Evidence, resource.Typed)
				}
				if symbol.OK() {
					site.Tracked, site.Symbol = true, symbol
					bind := resource.Bind(site.Kind, site.Name, symbol)
					bind.Evidence, bind.Engine = max(site.Evidence, resource.Convention), site.Engine
					found.Add(bind)
				}
				found.Add(site)
				if site.Kind == resource.Table && !slices.Contains(tables, site.Name) {
					tables = append(tables, site.Name)
				}
			}
		}
	}
	return tables
}

// mentions holds, for a byte of a piece, the column that was last read there.
type mentions map[mention]*sql.Column

type mention struct {
	piece  *piece
	offset int
}

// unsaid returns the columns of a text but those that an earlier one has in the same piece and scope, and notes them.
func (m mentions) unsaid(t *text, columns []sql.Column) (unsaid []sql.Column) {
	for i := range columns {
		p, within := t.find(columns[i].At)
		// Several holes or named pieces may stand at one place, and then share a symbol.
		key := mention{p, within}
		if last := m[key]; last == nil || p.hole || p.isNamed() || !last.MeansSameAs(&columns[i]) {
			m[key], unsaid = &columns[i], append(unsaid, columns[i])
		}
	}
	return unsaid
}

// chosenTables returns the tables of which the code picks one at run time.
func (c *candidate) chosenTables() (tables []string) {
	for _, v := range c.variants {
		for _, statement := range v.statements {
			for _, table := range statement.Tables {
				if p := v.pieceAt(table.At); p.chosen && p.isWord() && !slices.Contains(tables, table.Text) {
					tables = append(tables, table.Text)
				}
			}
		}
	}
	return tables
}

// paired lets a column that is picked at run time belong to any table that is picked too. The code picks the two
// together, while a variant pairs them blindly.
func (v *variant) paired(statement sql.Statement, chosen []string) sql.Statement {
	if len(chosen) < 2 {
		return statement
	}
	statement.Columns = slices.Clone(statement.Columns)
	for i, column := range statement.Columns {
		if len(column.Tables) == 1 && slices.Contains(chosen, column.Tables[0]) && v.pieceAt(column.At).chosen {
			statement.Columns[i].Tables = slices.Concat(column.Tables, chosen)
		}
	}
	return statement
}

// dropped returns the tables that a statement outside any history drops. That is no migration, but it writes them.
func dropped(statement sql.Statement, view *schema.View, place func(int) fact.Place) (sites []schema.Site) {
	for _, change := range statement.Changes {
		name := view.Qualify(change.Table.Text)
		if change.Op == sql.DropTable && !sql.Computed(name) && view.Table(name).State != schema.Gone {
			at := place(change.Table.At)
			sites = append(sites, schema.Site{Table: name, Access: report.Write, At: at, Unsure: true})
		}
	}
	return sites
}

// statement describes a candidate for the rules.
func (c *candidate) statement(tables []string) Statement {
	s := Statement{Tables: tables, Fragment: c.fragment}
	s.At, s.End = c.span()
	s.Language = runnerOf(s.At.File)
	touches, seen := false, map[Splice]bool{}
	for _, v := range c.variants {
		for _, statement := range v.statements {
			touches = touches || len(statement.Tables) > 0 || statement.Verb == "call" || statement.Verb == "exec"
			for _, splice := range statement.Splices {
				if p := v.pieceAt(splice.At); p.unsafe && p.at.File != nil {
					if found := p.asSplice(splice.Role); !seen[found] {
						seen[found], s.Splices = true, append(s.Splices, found)
					}
				}
			}
		}
	}
	// SELECT 1 depends on nothing.
	s.Fragment = s.Fragment || !touches
	return s
}

func (p *piece) asSplice(role sql.Role) Splice {
	splice := Splice{At: p.at, Role: role}
	if p.from == nil {
		source := p.at.File.Source
		splice.Code = source[p.at.Offset:past(source, p.at.Offset, "}")]
	} else {
		splice.Code = p.splice.Code()
		if p.splice.Traits().Commands && p.splice.Kind() == fact.Name {
			splice.Code = "$" + p.splice.Name()
		}
	}
	if p.isFromRequest() {
		splice.Request = p.from.node.At()
	}
	return splice
}

// span returns where a candidate's text starts and ends. One that adds to a shared constant stands where it does so.
func (c *candidate) span() (start fact.Place, end int) {
	start, literal := c.at, c.node
	pieces := c.variants[0].pieces
	if function := c.end.Enclosing(fact.Func); c.node.OK() && function.OK() && !c.node.Enclosing(fact.Func).OK() {
		inFunction := func(p *piece) bool { return !p.hole && p.from != nil && function.Contains(p.from.node) }
		if i := slices.IndexFunc(pieces, inFunction); i >= 0 {
			start, literal = pieces[i].at, pieces[i].from.node
		}
	}
	if literal.Kind() == fact.Literal && literal.File() == start.File && start.File.Language.IsCode() {
		literal = wholeText(literal)
		start.Offset, end = literal.Span().Start, literal.Span().End
	}
	holder := literal.Definition()
	for _, p := range pieces {
		if !p.hole && p.at.File == start.File && (p.from == nil || holder.Contains(p.from.node)) {
			end = max(end, p.at.Offset+len(p.content))
		}
	}
	return start, min(end, len(start.File.Source))
}
