package rule

import "github.com/shadowscan/shadowscan/report"

var rawSQL = rule{
	Rule:  report.Rule{ID: "raw-sql", Risk: report.Medium},
	check: func(*Input) []Finding { return nil },
}
