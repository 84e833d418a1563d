package rule

import (
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/report"
)

var configAccess = rule{
	Rule: report.Rule{
		ID: "config-access", Risk: report.Low,
		Summary: "Code reads an env variable or a config key.",
		Explanation: "The name ties the code to files and machines that no compiler checks, so a rename on either " +
			"side goes unnoticed. That is often as it should be; the finding lists the dependency. A bound settings " +
			"field counts as a read.",
		Example:     `timeout = config["gateway"]["timeout"]`,
		Fix:         "Read each setting in one place, and pass the value on from there.",
		Descriptive: true,
	},
	check: func(in *Input) []Finding {
		var findings []Finding
		for _, site := range in.Sites {
			if !in.Settings.IsRead(site) {
				continue
			}
			what := "reads the config key "
			if site.Kind == resource.Env {
				what = "reads the env variable "
			}
			findings = append(
				findings,
				Finding{Resources: []string{site.Resource()}, At: site.At, Message: what + site.Name},
			)
		}
		return append(findings, configuredRequests(in, findings)...)
	},
}

// configuredRequests returns a finding for each request to a base from the settings, unless its line has that read.
func configuredRequests(in *Input, reads []Finding) []Finding {
	type line struct {
		file   *fact.File
		number int
	}
	covered := map[line]bool{}
	for _, read := range reads {
		covered[line{read.At.File, read.At.Line()}] = true
	}
	var findings []Finding
	for _, r := range in.Requests.Requests {
		if here := (line{r.At.File, r.At.Line()}); r.Configured && !r.Link && r.Path != "" && !covered[here] {
			covered[here] = true
			findings = append(
				findings,
				Finding{
					Resources: r.Resources(),
					At:        r.At,
					Message:   "calls " + r.Path + " on a base URL from the settings",
				},
			)
		}
	}
	return findings
}
