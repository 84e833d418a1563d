package rule

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/report"
)

var brokenReference = rule{
	Rule: report.Rule{
		ID:      BrokenReference,
		Risk:    report.High,
		Summary: "Code uses a name that a migration or a change removed or renamed.",
		Explanation: "The code compiles, and fails when the line runs. A scan reports the tables and columns that " +
			"the migrations, replayed in order, remove. Tests count too, and so does the last definition of a view, " +
			"function or trigger. Under diff, the rule covers a name of any kind whose declaration the change " +
			"removes, and each line that used it before the change and still stands. Under link, it covers what " +
			"another repository removed.",
		Example: "ALTER TABLE users RENAME COLUMN email TO address;\n\ncursor.execute(\"SELECT email FROM users\")",
		Fix:     brokenFix,
	},
	check: func(in *Input) []Finding { return foldStaleFiles(BrokenLines(in.missing())) },
}

const brokenFix = "Stop using the name here, or keep it until nothing uses it."

// Broken returns a finding for each reference to a name that is gone.
func Broken(references []Reference) []Finding {
	return judged(BrokenReference, brokenFix, references, func(r Reference) (Finding, bool) {
		if r.Verdict.State != resource.Gone || r.Kind.Rules.Removed == "" {
			return Finding{}, false
		}
		f, removal, what := Finding{Risk: r.Kind.Rules.Removed}, r.Verdict.Removal, "removed"
		switch {
		case removal.RenamedTo != "":
			what, f.Fix = "renamed to "+removal.RenamedTo, fmt.Sprintf("Use %s instead.", removal.RenamedTo)
			f.Replacement = removal.RenamedTo
		case removal.Migration:
			what = "dropped"
		}
		f.Message = cmp.Or(r.Verdict.Problem, fmt.Sprintf("%s was %s by %s", r.subject(), what, removal.By))
		if r.Site.Fallback {
			f.Message += "; the fallback now applies"
		}
		switch {
		case r.Verdict.Cause.File == nil:
		case removal.Migration:
			f.Cause = &Note{r.Verdict.Cause, fmt.Sprintf("%s is %s here", r.subject(), what)}
		default:
			f.Cause = &Note{r.Verdict.Cause, "declared here before the change"}
		}
		return f, true
	})
}

// BrokenLines is Broken with one finding for each name on a line.
func BrokenLines(references []Reference) []Finding { return oncePerLine(Broken(references)) }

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
			if id := findings[n].Resources[0]; !slices.Contains(all.Resources, id) {
				all.Resources = append(all.Resources, id)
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
