package rule

import "github.com/shadowscan/shadowscan/report"

var brokenReference = rule{
	Rule:  report.Rule{ID: "broken-reference", Risk: report.High},
	check: func(*Input) []Finding { return nil },
}
