package rule

import (
	"fmt"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/schema"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/report"
)

var unknownReference = rule{
	Rule: report.Rule{
		ID:      UnknownReference,
		Risk:    report.Medium,
		Summary: "Code names a column, table or route that the repository does not have.",
		Explanation: "It fires on a column that its table lacks, when every step that made the table could be read; on a table " +
			"that the schema lacks, in a file whose other tables are all known; and on a route under a prefix that the " +
			"repository serves, which matches no handler. Most are typing mistakes, or names from a migration that was never committed.",
		Example: "db.Query(\"SELECT emial FROM users\")",
		Fix:     "Correct the name, or add the migration or handler that declares it.",
	},
	check: func(in *Input) []Finding { return append(unknownNames(in), unknownRoutes(in)...) },
}

// fileTables holds the tables of one file, by whether the schema has them.
type fileTables struct {
	known, unknown map[string]bool
	// lacking holds the columns that each known table lacks.
	lacking map[string][]string
}

// foreignColumns is how many unknown columns show that a file means another database's table of the same name.
const foreignColumns = 4

func unknownNames(in *Input) (findings []Finding) {
	all := in.references()
	files, bound := map[*fact.File]fileTables{}, map[string]bool{}
	for _, r := range all {
		bound[r.Resource()] = bound[r.Resource()] || r.Access == report.Bind && r.Modelled
		if _, seen := files[r.At.File]; !seen {
			files[r.At.File] = fileTables{map[string]bool{}, map[string]bool{}, map[string][]string{}}
		}
		switch tables := files[r.At.File]; {
		case r.Kind != resource.Table:
			if r.State == schema.Unknown && !slices.Contains(tables.lacking[r.table], r.column) {
				tables.lacking[r.table] = append(tables.lacking[r.table], r.column)
			}
		case r.State == schema.Live:
			tables.known[r.Name] = true
		case r.State == schema.Unknown:
			tables.unknown[r.Name] = true
		}
	}
	first, shared := oncePerLine(), sharedColumns(all)
	for _, r := range all {
		// What a model has and the schema lacks is said once, at the model.
		if r.State != schema.Unknown || r.Evidence.IsAssumed() || shared[r.At] || bound[r.Resource()] && r.Access != report.Bind {
			continue
		}
		tables := files[r.At.File]
		switch {
		case len(tables.unknown) > 1 && (r.Kind == resource.Table || len(tables.unknown) > len(tables.known)), len(tables.lacking[r.table]) >= foreignColumns:
			// The file is about another database.
		case r.Kind == resource.Table && len(tables.known) == 0, !first(r.Site):
		case r.Kind == resource.Table:
			findings = append(findings, unknownName(r, fmt.Sprintf("the schema has no table %q", r.table), r.view.NearestTable(r.table)))
		default:
			findings = append(findings, unknownName(r, fmt.Sprintf("%s has no column %q", r.table, r.column), r.view.NearestColumn(r.table, r.column)))
		}
	}
	return findings
}

// sharedColumns returns the places whose column is read with several tables, where the code picks the pairs in a way
// that is not followed: the column is spliced in too, or the statement is a helper that fits two tables or more.
func sharedColumns(all []reference) map[fact.Place]bool {
	tables, shared := map[fact.Place]string{}, map[fact.Place]bool{}
	for _, r := range all {
		if r.Kind != resource.Column || r.Modelled {
			continue
		}
		if r.State != schema.Live && !r.Tracked && !strings.EqualFold(r.At.Node().Name(), r.column) {
			continue
		}
		if table, seen := tables[r.At]; seen && table != r.table {
			shared[r.At] = true
		}
		tables[r.At] = r.table
	}
	return shared
}

func unknownName(r reference, message, nearest string) Finding {
	f := Finding{At: r.At, Resources: []string{r.Resource()}, Message: message}
	if nearest != "" {
		f.Message += fmt.Sprintf("; the nearest is %q", nearest)
		f.Fix = fmt.Sprintf("Use %s if that is meant, or add a migration that creates the %s.", nearest, r.Kind)
	}
	return f
}
