package rule

import (
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/report"
)

var ormAccess = rule{
	Rule: report.Rule{
		ID: "orm-access", Risk: report.Low,
		Summary: "Code reaches a table through a model.",
		Explanation: "The code graph leads from the model to this file, so a change of the model is seen here. The " +
			"finding lists the dependency, once for each file and table. Column names that are passed as strings, " +
			"symbols or keywords are still ghosts.",
		Example:     "session.query(User).filter(User.id == user_id)",
		Fix:         "Nothing needs to change. Before you change the table, run `shadowscan impact` on it.",
		Descriptive: true,
	},
	check: func(in *Input) (findings []Finding) {
		type use struct {
			file  *fact.File
			table string
		}
		for _, sites := range grouped(in.Sites, func(s resource.Site) (use, bool) {
			return use{s.At.File, s.Name}, s.Kind == resource.Table && s.Modelled && s.Access.IsUse() && s.IsLive()
		}) {
			findings = append(findings, covering(sites, "reaches the table "+sites[0].Name+" through a model"))
		}
		return findings
	},
}
