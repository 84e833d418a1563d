package rule

import (
	"github.com/shadowscan/shadowscan/internal/detect"
	"github.com/shadowscan/shadowscan/report"
)

var configAccess = rule{
	Rule: report.Rule{
		ID: "config-access", Risk: report.Low,
		Summary: "Code reads an env variable or a config key.",
		Explanation: "The name ties the code to files and machines that no compiler checks, so a rename on either side goes " +
			"unnoticed. That is often as it should be; the finding lists the dependency. A bound settings field counts as a read.",
		Example: `timeout = config["gateway"]["timeout"]`,
		Fix:     "Read each setting in one place, and pass the value on from there.",
	},
	check: func(in *Input) []Finding {
		var findings []Finding
		for _, site := range in.Sites {
			if !in.Settings.IsRead(site) {
				continue
			}
			what := "reads the config key "
			if site.Kind == detect.Env {
				what = "reads the env variable "
			}
			findings = append(findings, Finding{Resources: []string{site.Resource()}, At: site.At, Message: what + site.Name})
		}
		return findings
	},
}
