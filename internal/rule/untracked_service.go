package rule

import "github.com/shadowscan/shadowscan/report"

var untrackedService = rule{
	Rule:  report.Rule{ID: "untracked-service", Risk: report.High},
	check: func(*Input) []Finding { return nil },
}
