package rule

import (
	"fmt"
	"slices"

	"github.com/shadowscan/shadowscan/internal/detect/schema"
	"github.com/shadowscan/shadowscan/report"
)

var brokenReference = rule{
	Rule: report.Rule{
		ID:      BrokenReference,
		Risk:    report.High,
		Summary: "Code uses a table or column that a migration dropped or renamed.",
		Explanation: "The migrations, replayed in order, remove the name, and no history of the project still has it. The code " +
			"compiles, and fails when the statement runs. Tests count too, and so does the last definition of a view, function " +
			"or trigger. Under diff, the rule also covers any resource whose last declaration the change removes.",
		Example: "ALTER TABLE users RENAME COLUMN email TO address;\n\ncursor.execute(\"SELECT email FROM users\")",
		Fix:     "Change the code to match the schema, or keep the name until nothing uses it.",
	},
	check: checkBroken,
}

func checkBroken(in *Input) (findings []Finding) {
	first := oncePerLine()
	for _, r := range in.references() {
		if r.State != schema.Gone || !first(r.Site) {
			continue
		}
		f := Finding{At: r.At, Resources: []string{r.Resource()}}
		what, by := "dropped", "a migration"
		if r.RenamedTo != "" {
			what, f.Fix = "renamed to "+r.RenamedTo, fmt.Sprintf("Use %s instead.", r.RenamedTo)
		}
		if r.Cause.File != nil {
			by = fmt.Sprintf("%s:%d", r.Cause.File.Path, r.Cause.Line())
			f.Cause = &Note{r.Cause, fmt.Sprintf("%s %s is %s here", r.Kind, r.Name, what)}
		}
		f.Message = fmt.Sprintf("%s %s was %s by %s", r.Kind, r.Name, what, by)
		findings = append(findings, f)
	}
	return foldStaleFiles(findings)
}

// A file with this many broken references, to this many names, is out of date as a whole.
const (
	staleReferences = 10
	staleNames      = 5
)

// foldStaleFiles makes one finding of those in each such file. The findings are in the order of their files.
func foldStaleFiles(findings []Finding) (folded []Finding) {
	for len(findings) > 0 {
		all := findings[0]
		all.Resources = slices.Clone(all.Resources)
		n := 1
		for ; n < len(findings) && findings[n].At.File == all.At.File; n++ {
			all.Related = append(all.Related, Note{findings[n].At, findings[n].Message})
			if resource := findings[n].Resources[0]; !slices.Contains(all.Resources, resource) {
				all.Resources = append(all.Resources, resource)
			}
		}
		if n >= staleReferences && len(all.Resources) >= staleNames {
			all.Message += fmt.Sprintf(", and this file has %d more broken references", n-1)
			all.Fix = "Bring the file up to date with the schema, or remove it."
			folded = append(folded, all)
		} else {
			folded = append(folded, findings[:n]...)
		}
		findings = findings[n:]
	}
	return folded
}
