package rule

import (
	"fmt"

	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/report"
)

var unusedDeclaration = rule{
	Rule: report.Rule{
		ID: UnusedDeclaration, Risk: report.Low,
		Summary: "A name is declared, and nothing uses it.",
		Explanation: "People set an unread env variable, or edit an unused template, and expect an effect. Often " +
			"the name is misspelt, or its last use was removed; under diff that makes the risk medium. A name counts " +
			"as used where a well-known library uses it, where a computed name could match it, and where any string " +
			"spells it.",
		Example: "FAX_NUMBER=",
		Fix:     "Remove the declaration, or correct its name.",
	},
	check: checkUnused,
}

func checkUnused(in *Input) (findings []Finding) {
	for _, kind := range in.Scan.Settings.AllKinds() {
		if kind.Rules.Unused == "" {
			continue
		}
		for _, site := range in.Namespaces[resource.Kind(kind.Name)].Unused() {
			findings = append(findings, Finding{
				Risk: kind.Rules.Unused, Resources: []string{site.Resource()}, At: site.At,
				Message: fmt.Sprintf("nothing uses %s %s", kind.Called(), site.Name),
			})
		}
	}
	return findings
}
