package rule

import "github.com/shadowscan/shadowscan/report"

var ormAccess = rule{
	Rule:  report.Rule{ID: "orm-access", Risk: report.Low},
	check: func(*Input) []Finding { return nil },
}
