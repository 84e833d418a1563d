package report_test

import (
	"log"
	"os"

	"github.com/shadowscan/shadowscan/report"
)

func ExampleRender() {
	r := &report.Report{Findings: []report.Finding{{
		Rule: "raw-sql", Risk: report.Medium, File: "jobs/mail.py", Line: 7,
		Message: "raw SQL reads users", Fix: "Use the model.",
	}}}
	if err := report.Render(os.Stdout, r, report.Options{Format: "github"}); err != nil {
		log.Fatal(err)
	}
	// Output:
	// ::warning file=jobs/mail.py,line=7,endLine=7,title=shadowscan raw-sql::raw SQL reads users%0AUse the model.
}
