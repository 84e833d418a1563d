package sql

import (
	"cmp"
	"slices"
)

// maxWidth bounds the sources of a scope and the columns of a relation; past it they count as unknown.
const maxWidth = 500

// relation is the shape of a query's result.
type relation struct {
	columns []Name
	// passed holds the references that are columns of it as they stand, without an alias.
	passed []reference
	// tables holds those whose columns a star passes on.
	tables []string
	// opaque is set when it has columns beyond those.
	opaque bool
	// known is set once it may be referred to: a CTE does not hide the table of its name from its own first branch.
	known bool
}

func (r *relation) has(column string) bool {
	return slices.ContainsFunc(r.columns, func(n Name) bool { return n.Text == column })
}

// include adds what a star takes from a source.
func (r *relation) include(from *source) {
	if len(r.columns)+len(r.tables) > maxWidth {
		r.opaque = true
		return
	}
	if from.relation != nil && !from.opaque {
		r.columns = append(r.columns, from.relation.columns...)
		r.passed = append(r.passed, from.relation.passed...)
	}
	tables, opaque := from.tables()
	r.tables, r.opaque = append(r.tables, tables...), r.opaque || opaque
}

// source is an item of a FROM list: a table, a relation, or something opaque.
type source struct {
	table    Name
	alias    string
	relation *relation
	opaque   bool
	write    bool
	// repeats is set on a target that only names another source: UPDATE u SET ... FROM users u.
	repeats bool
	// own is the list of just the table's name, which its columns share.
	own []string
}

// tables returns those whose columns a source offers, and whether it has unknown columns beyond them.
func (s *source) tables() (tables []string, opaque bool) {
	switch {
	case s.opaque:
		return nil, true
	case s.relation != nil:
		return slices.Clip(s.relation.tables), s.relation.opaque
	case s.own == nil:
		s.own = []string{s.table.Text}
	}
	return s.own, false
}

func (s *source) goesBy(name string) bool {
	if s.alias != "" {
		return name == s.alias
	}
	return name == s.table.Text || name == Bare(s.table.Text)
}

// scope is one query's names.
type scope struct {
	parent  *scope
	sources []*source
	ctes    map[string]*relation
	// aliases holds the names that the query gives to expressions.
	aliases map[string]bool
	// calls holds the functions that the select list calls without an alias, whose results are named after them.
	calls []string
	// first is the shape of the first branch, in the scope around the later branches of a UNION.
	first *relation
	// targets holds the sources that the statement writes; nil in one that only reads.
	targets *scope
	// loose is set when unknown text may add sources or aliases.
	loose bool
	// outputs is the select list, and stars the qualifier of each star in it.
	outputs relation
	stars   []string
}

func (s *scope) add(item *source) {
	if len(s.sources) < maxWidth {
		s.sources = append(s.sources, item)
	} else {
		s.sources[maxWidth-1] = &source{opaque: true}
	}
}

func (s *scope) addAlias(name string) {
	if s.aliases == nil {
		s.aliases = map[string]bool{}
	}
	s.aliases[name] = true
}

func (s *scope) cte(name string) *relation {
	for ; s != nil; s = s.parent {
		if r := s.ctes[name]; r != nil && r.known {
			return r
		}
	}
	return nil
}

func (s *scope) source(qualifier string) *source {
	for ; s != nil; s = s.parent {
		for _, item := range s.sources {
			if item.goesBy(qualifier) {
				return item
			}
		}
		// The row that an upsert would have inserted, and those of T-SQL's OUTPUT clause.
		isRow := qualifier == "excluded" || qualifier == "inserted" || qualifier == "deleted"
		if isRow && s.targets != nil && len(s.targets.sources) > 0 {
			return s.targets.sources[0]
		}
	}
	return nil
}

// result returns the shape of the select list, once the sources are known.
func (s *scope) result() relation {
	r := s.outputs
	for _, qualifier := range s.stars {
		if qualifier == "" {
			for _, item := range s.sources {
				r.include(item)
			}
			r.opaque = r.opaque || s.loose
		} else {
			r.include(cmp.Or(s.source(qualifier), &source{opaque: true}))
		}
	}
	return r
}

// reference is a name in an expression.
type reference struct {
	Name
	scope     *scope
	qualifier string
	write     bool
	// ordering is set where an output alias wins over a column.
	ordering bool
	// stringLike is set on a name in double quotes where MySQL and SQLite would take a string.
	stringLike bool
	doubtful   bool
}

func (p *parser) resolve(r reference) (Column, bool) {
	column := Column{Name: r.Name, Write: r.write, Doubtful: r.doubtful || r.stringLike && !p.quotesNames}
	if Computed(r.Text) || r.Text == "" {
		return column, false
	}
	// A subquery that hands a column on under its own name hands on a rename too.
	for hops := 0; hops < MaxDepth; hops++ {
		inner, ok := r.passedOn()
		if !ok {
			break
		}
		r.scope, r.qualifier, r.ordering = inner.scope, inner.qualifier, false
		column.Doubtful = column.Doubtful || inner.doubtful || inner.stringLike && !p.quotesNames
	}
	if r.qualifier != "" {
		return p.resolveQualified(r, column)
	}
	if r.ordering && r.scope.aliases[r.Text] {
		return column, false
	}
	if r.ordering && slices.Contains(r.scope.calls, r.Text) {
		column.Doubtful = true
	}
	if outer := r.scope.parent; r.ordering && outer != nil && outer.first != nil && outer.first.has(r.Text) {
		column.Doubtful = true
	}
	if !r.write && (p.variables[r.Text] || r.Text == "user" || p.procedural && isBuiltinVariable(r.Text)) {
		column.Doubtful = true
	}
	for s := r.scope; s != nil; s = s.parent {
		if !s.offer(&column) {
			break
		}
		if s == r.scope {
			column.Near = len(column.Tables)
		}
	}
	column.Near = min(column.Near, len(column.Tables))
	return column, len(column.Tables) > 0
}

// passedOn returns the reference in a subquery or CTE that gives r its column.
func (r reference) passedOn() (reference, bool) {
	if r.scope == nil || r.write || r.scope.aliases[r.Text] && r.qualifier == "" {
		return reference{}, false
	}
	sources := r.scope.sources
	if r.qualifier != "" {
		sources = []*source{r.scope.source(r.qualifier)}
	}
	for _, item := range sources {
		if item == nil || item.relation == nil || !item.relation.has(r.Text) {
			continue
		}
		i := slices.IndexFunc(item.relation.passed, func(inner reference) bool { return inner.Text == r.Text })
		if i >= 0 {
			return item.relation.passed[i], true
		}
		break
	}
	return reference{}, false
}

// offer adds the tables of one scope to a bare column's candidates, and tells whether the search goes on outwards.
func (s *scope) offer(column *Column) bool {
	for _, item := range s.sources {
		if item.relation != nil && item.relation.has(column.Text) {
			column.Loose = true
			return false
		}
	}
	settled := len(column.Tables) > 0
	column.Doubtful = column.Doubtful || s.aliases[column.Text] && !settled
	column.Loose = column.Loose || s.loose || s.aliases[column.Text]
	for _, item := range s.sources {
		tables, opaque := item.tables()
		if len(column.Tables) == 0 && len(tables) == 1 {
			column.Tables = tables
		}
		for _, table := range tables {
			if len(column.Tables) < maxWidth && !slices.Contains(column.Tables, table) {
				column.Tables = append(column.Tables, table)
			}
		}
		column.Opaque = column.Opaque || opaque && !settled
		column.Loose = column.Loose || opaque
		// row_to_json(u) names a whole row.
		column.Doubtful = column.Doubtful || item.goesBy(column.Text) && !column.Write
	}
	return true
}

func (p *parser) resolveQualified(r reference, column Column) (Column, bool) {
	item := r.scope.source(r.qualifier)
	switch {
	case item != nil:
		if item.relation != nil && !item.opaque && item.relation.has(r.Text) {
			return column, false
		}
		item.write = item.write || r.write
		column.Tables, column.Opaque = item.tables()
	case r.qualifier == "new" || r.qualifier == "old":
		if p.rowTable == "" {
			column.OfRow = true
			return column, true
		}
		column.Tables = []string{p.rowTable}
	case !p.variables[r.qualifier] && !Computed(r.qualifier):
		column.Tables, column.Unbound = []string{r.qualifier}, true
	}
	column.Near = len(column.Tables)
	return column, len(column.Tables) > 0
}

func isBuiltinVariable(name string) bool {
	switch name {
	case "new", "old", "found", "sqlstate", "sqlerrm", "tg_op", "tg_name", "tg_when", "tg_level", "tg_argv", "tg_relid",
		"tg_table_name", "tg_table_schema", "tg_relname":
		return true
	}
	return false
}
