package model

import (
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/detect/model/naming"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/sql"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/resource"
)

// Fragments reads the SQL that is given to an ORM. Its methods are called from many goroutines.
type Fragments interface {
	// Fragment reads a clause of a query on some tables.
	Fragment(e *resolve.Evaluator, n fact.Node, clause sql.Clause, sources []sql.Source, found *resource.Found)
	// Claim takes text that names entities, so that only what is spliced into it counts.
	Claim(e *resolve.Evaluator, n fact.Node)
}

func clauseOf(operand catalog.Operand) (sql.Clause, bool) {
	switch operand {
	case catalog.Condition:
		return sql.Condition, true
	case catalog.Ordering:
		return sql.Ordering, true
	case catalog.Selection:
		return sql.SelectList, true
	case catalog.Assignments:
		return sql.Assignments, true
	case catalog.Join:
		return sql.Sources, true
	}
	return 0, false
}

// ReadFragment reads an argument as SQL, if it is more than a name.
func (r *Reader) ReadFragment(st Statement, arg fact.Node, operand catalog.Operand) bool {
	clause, ok := clauseOf(operand)
	ok = ok && r.frame == nil // What callers splice into SQL is the business of its own reader.
	if arg.Kind() == fact.List && (operand == catalog.Condition || operand == catalog.Assignments) {
		arg = arg.Kid(fact.Item) // ["a = ?", value]
	}
	if !ok || !isSQL(r.Eval(arg), operand) {
		return false
	}
	if st.Scope.Library.Paths {
		r.ReadEntities(st.Scope, arg)
		return true
	}
	var sources []sql.Source
	for _, s := range st.Scope.Sources {
		if s.Model == nil {
			sources = append(sources, sql.Source{Alias: s.alias})
		} else if s.Model.Table.OK() {
			sources = append(sources, sql.Source{Table: s.Model.Table.String(), Alias: sql.ColumnName(s.aliasInSQL())})
		}
	}
	if len(sources) == 0 {
		sources = []sql.Source{{}}
	}
	var found resource.Found
	r.fragments.Fragment(r.Evaluator, arg, clause, sources, &found)
	for i, site := range found.Sites {
		// A table that we did not see joined may have the column, or the query may define it as an alias.
		found.Sites[i].AssumeIf(!st.Whole || operand != catalog.Condition || r.Aliases()[naming.LastWord(site.Name)])
	}
	r.Found.Merge(found)
	return true
}

// joinedBySQL returns the tables in a join that is given as SQL.
func (r *Reader) joinedBySQL(o *Library, arg fact.Node) (sources []Source) {
	if v := r.Eval(arg); isSQL(v, catalog.Join) {
		text := v.Spellings()[0].String()
		for _, table := range sql.ReadFragment(text, sql.Sources, []sql.Source{{}}).Tables {
			alias := aliasAfter(text[min(table.At, len(text)):])
			sources = append(sources, Source{alias: alias, Model: r.TableNamed(o, table.Text)})
		}
	}
	return sources
}

// aliasAfter returns the alias in a join that starts with its table: "oars AS spare ON …".
func aliasAfter(join string) string {
	words := strings.Fields(strings.ToLower(join))
	end := slices.IndexFunc(words, func(word string) bool { return word == "on" || word == "using" })
	_, alias := tableAndAlias(strings.Join(words[:max(end, 0)], " "))
	return alias
}

func (s Source) aliasInSQL() string {
	if s.alias != "" {
		return s.alias
	}
	return s.Model.Alias
}

func isSQL(v *resolve.Value, operand catalog.Operand) bool {
	for option := range v.Options() {
		text, isConstant := option.Constant()
		if _, _, isPlain := plainName(text); operand == catalog.Join {
			table, _ := tableAndAlias(text)
			if option.IsText() && table == "" {
				return true
			}
		} else if option.IsText() && (!isConstant || !isPlain) {
			return true
		}
	}
	return false
}
