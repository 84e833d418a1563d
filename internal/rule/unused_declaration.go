package rule

import "github.com/shadowscan/shadowscan/report"

var unusedDeclaration = rule{
	Rule:  report.Rule{ID: "unused-declaration", Risk: report.Low},
	check: func(*Input) []Finding { return nil },
}
