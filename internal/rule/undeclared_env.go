package rule

import "github.com/shadowscan/shadowscan/report"

var undeclaredEnv = rule{
	Rule:  report.Rule{ID: "undeclared-env", Risk: report.Medium},
	check: func(*Input) []Finding { return nil },
}
