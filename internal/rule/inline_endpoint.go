package rule

import "github.com/shadowscan/shadowscan/report"

var inlineEndpoint = rule{
	Rule:  report.Rule{ID: "inline-endpoint", Risk: report.Medium},
	check: func(*Input) []Finding { return nil },
}
