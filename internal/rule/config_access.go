package rule

import "github.com/shadowscan/shadowscan/report"

var configAccess = rule{
	Rule:  report.Rule{ID: "config-access", Risk: report.Low},
	check: func(*Input) []Finding { return nil },
}
