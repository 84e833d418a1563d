package rule

import (
	"github.com/shadowscan/shadowscan/report"
)

var unusedDeclaration = rule{
	Rule: report.Rule{
		ID: UnusedDeclaration, Risk: report.Low,
		Summary: "An env template lists a variable that nothing reads.",
		Explanation: "People set the variable and expect an effect. Often the name is misspelt, or its last read was removed; " +
			"under diff that makes the risk medium. A variable counts as read where a well-known library reads it, where it " +
			"overrides a config key, and where code holds or computes its name.",
		Example: "FAX_NUMBER=",
		Fix:     "Remove the entry, or correct its name.",
	},
	check: func(in *Input) []Finding {
		var findings []Finding
		for _, entry := range in.Settings.Unread(in.Scan, in.Sites) {
			findings = append(findings, Finding{
				Resources: []string{entry.Resource()}, At: entry.At, End: entry.At.Offset + len(entry.Name), Message: "nothing reads " + entry.Name,
			})
		}
		return findings
	},
}
