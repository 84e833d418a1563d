package schema

// Derived is a table that a tool such as dbt builds from a query. It has no history: only diff sees a name go.
type Derived struct {
	Name    string
	Columns []string
	// Open is set when it has more columns than those.
	Open bool
}

// Derive adds derived tables to the schema. It must not run beside other calls.
func (s *Schema) Derive(tables []Derived) {
	if len(tables) == 0 {
		return
	}
	own := newStore(History{Snapshot: true})
	own.derived = true
	for _, derived := range tables {
		t := own.tables[derived.Name]
		if t == nil {
			t = newTable()
			own.tables[derived.Name] = t
		}
		t.derived, t.open = true, t.open || derived.Open
		for _, column := range derived.Columns {
			t.columns[column] = true
		}
	}
	s.stores, s.views = append(s.stores, own), map[string]*View{}
}

// IsOpen tells whether a table may have columns that the schema does not list.
func (v *View) IsOpen(name string) bool {
	tables := v.tables(name)
	for _, t := range tables {
		if t.partial || t.isOpen() {
			return true
		}
	}
	return len(tables) == 0
}

// IsDerived tells whether a tool builds a table from a query.
func (v *View) IsDerived(name string) bool {
	tables := v.tables(name)
	return len(tables) > 0 && tables[len(tables)-1].derived
}
