package rule

import "github.com/shadowscan/shadowscan/report"

var magicKey = rule{
	Rule:  report.Rule{ID: "magic-key", Risk: report.Medium},
	check: func(*Input) []Finding { return nil },
}
