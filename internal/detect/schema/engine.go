package schema

import (
	"slices"
	"strings"
)

const clickHouse = "clickhouse"

// EngineIn returns the kind of database that a path or a name speaks of, if that is one which applications keep beside
// their own. It knows only the names that mean nothing else.
func EngineIn(text string) string {
	text = strings.ToLower(text)
	for _, engine := range [...]string{clickHouse, "bigquery", "redshift", "duckdb", "cassandra", "scylla"} {
		if strings.Contains(text, engine) {
			return engine
		}
	}
	return ""
}

// newView returns the view of some stores, for code whose database is not known.
func newView(stores []*store, others *View) *View {
	v := &View{stores: stores, others: others}
	if own := v.of(""); len(own) > 0 && len(own) < len(stores) {
		v.primary = &View{stores: own, others: &View{stores: stores}}
	}
	return v
}

func (v *View) of(engine string) []*store {
	return slices.DeleteFunc(slices.Clone(v.stores), func(each *store) bool { return each.engine != engine })
}

// In returns the schema that a query to one kind of database meets. For "" it returns v.
func (v *View) In(engine string) *View {
	if engine == "" {
		return v
	}
	all := &View{stores: v.stores}
	if v.others != nil {
		all.stores = v.others.stores
	}
	own := v.of(engine)
	if len(own) == 0 {
		own = all.of(engine)
	}
	return &View{stores: own, others: all}
}

// IsEmpty tells whether no history describes the database.
func (v *View) IsEmpty() bool { return len(v.stores) == 0 }

// EngineWith returns the other database that has a table, or a column of it, which the application's own never had.
func (v *View) EngineWith(table, column string) string {
	if v.primary == nil {
		return ""
	}
	if v.primary.Table(table).State == Gone {
		return ""
	}
	if v.primary.tables(table) != nil && (column == "" || v.primary.Column(table, column).State != Unknown) {
		return ""
	}
	for _, each := range v.stores {
		if t := each.tables[each.name(table)]; t != nil && (column == "" || t.has(column)) {
			return each.engine
		}
	}
	return ""
}

// lostByPrimary returns the verdict on a name that the application's own database has just lost, though another may
// have it. What went long ago has more likely moved there, along with its queries.
func (v *View) lostByPrimary(ask func(*View) Verdict) (Verdict, bool) {
	if v.primary == nil {
		return Verdict{}, false
	}
	verdict := ask(v.primary)
	return verdict, verdict.State == Gone && v.primary.IsRecent(verdict)
}

// HasElsewhere tells whether a database beside the application's own has a table, or a column of it.
func (v *View) HasElsewhere(table, column string) bool {
	return v.primary != nil && slices.ContainsFunc(v.stores, func(each *store) bool {
		t := each.tables[each.name(table)]
		return each.engine != "" && t != nil && (column == "" || t.has(column))
	})
}
