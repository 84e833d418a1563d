package rule

import "github.com/shadowscan/shadowscan/report"

var hardcodedPath = rule{
	Rule:  report.Rule{ID: "hardcoded-path", Risk: report.Medium},
	check: func(*Input) []Finding { return nil },
}
