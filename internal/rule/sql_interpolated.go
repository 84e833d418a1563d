package rule

import "github.com/shadowscan/shadowscan/report"

var sqlInterpolated = rule{
	Rule:  report.Rule{ID: "sql-interpolated", Risk: report.High},
	check: func(*Input) []Finding { return nil },
}
