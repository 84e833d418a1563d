package schema

import (
	"slices"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/sql"
	"github.com/shadowscan/shadowscan/report"
)

// Uses returns the sites of a statement, with each column given to its table as far as the schema tells.
func (v *View) Uses(statement sql.Statement, place func(offset int) fact.Place) []Site {
	sites := make([]Site, 0, len(statement.Tables)+len(statement.Columns))
	access := func(writes bool) report.Access {
		if writes {
			return report.Write
		}
		return report.Read
	}
	for _, table := range statement.Tables {
		if !sql.Computed(table.Text) {
			sites = append(sites, Site{Table: v.Qualify(table.Text), Access: access(table.Write), At: place(table.At)})
		}
	}
	for _, column := range statement.Columns {
		if table, sure := v.Owner(column); table != "" {
			sites = append(sites, Site{
				Table: table, Column: column.Text, Access: access(column.Write), At: place(column.At), Unsure: !sure,
			})
		}
	}
	return slices.DeleteFunc(sites, func(s Site) bool { return s.At.File == nil })
}

// Owner returns the table of a column: "?" if it is one of several, and "" if the name is probably no column.
// It is not sure where the name may mean something that the statement does not show.
func (v *View) Owner(column sql.Column) (table string, sure bool) {
	var gone, open []string
	// Nearly every column has few tables, and this list then needs no allocation.
	qualified := make([]string, 0, 8)
	for i, candidate := range column.Tables {
		candidate = v.Qualify(candidate)
		qualified = append(qualified, candidate)
		switch v.Column(candidate, column.Text).State {
		case Live:
			if len(open) == 0 || i < column.Near {
				return candidate, true
			}
			open = append(open, candidate)
		case Gone:
			gone = append(gone, candidate)
		case Open:
			open = append(open, candidate)
		case Unknown:
		}
	}
	switch column.Tables = slices.Clone(qualified); {
	case column.Doubtful:
		return "", false
	case column.Unbound:
		if state := v.Table(column.Tables[0]).State; state == Live || state == Gone {
			return column.Tables[0], false
		}
		return "", false
	case column.Opaque:
		return column.Owner(), false
	case len(open) == 0 && len(gone) > 0:
		return gone[0], true
	case len(open) == 1 && len(gone) == 0:
		return open[0], false
	case len(open) > 0 && len(gone) > 0:
		return "?", false
	}
	return column.Owner(), !column.Loose && len(open) == 0
}
