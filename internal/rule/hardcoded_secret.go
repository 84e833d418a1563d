package rule

import "github.com/shadowscan/shadowscan/report"

var hardcodedSecret = rule{
	Rule:  report.Rule{ID: "hardcoded-secret", Risk: report.High},
	check: func(*Input) []Finding { return nil },
}
