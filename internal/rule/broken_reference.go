package rule

import (
	"fmt"

	"github.com/shadowscan/shadowscan/internal/schema"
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
	for _, r := range references(in) {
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
	return findings
}
