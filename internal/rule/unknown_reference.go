package rule

import "github.com/shadowscan/shadowscan/report"

var unknownReference = rule{
	Rule:  report.Rule{ID: "unknown-reference", Risk: report.Medium},
	check: unknownRoutes,
}
