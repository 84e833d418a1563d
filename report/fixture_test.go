package report_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/shadowscan/shadowscan/report"
)

var testRules = []report.Rule{
	{ID: "broken-reference", Risk: report.High, Summary: "Gone", Explanation: "It is gone.", Fix: "Mend it."},
	{
		ID: "sql-interpolated", Risk: report.High, Summary: "Spliced", Explanation: "It is spliced.", Fix: "Bind it.",
		Security: true,
	},
	{ID: "raw-sql", Risk: report.Medium, Summary: "Raw", Explanation: "It is raw.", Fix: "Use a model."},
}

// small is a dropped column that a report in another language still reads.
func small() *report.Report {
	const query = `db.execute("SELECT email FROM users")`
	return &report.Report{
		Sites: []report.Site{
			{
				Resource: "table:users", Access: report.Bind, File: "api/user.go", Line: 3, Quote: "type User struct {",
				Language: "go", Project: "api",
			},
			{
				Resource: "table:users", Access: report.Write, File: "api/user.go", Line: 9, Quote: "db.Create(&user)",
				Language: "go", Project: "api",
			},
			{
				Resource: "column:users.email", Access: report.Drop, File: "db/2.sql", Line: 1,
				Quote: "DROP COLUMN email", Language: "sql", Migration: true,
			},
			{
				Resource: "column:users.email", Access: report.Read, Ghost: true, File: "jobs/mail.py", Line: 7,
				Quote: query, Language: "python", Project: "jobs",
			},
			{
				Resource: "table:users", Access: report.Read, Ghost: true, File: "jobs/mail.py", Line: 7, Quote: query,
				Language: "python", Project: "jobs",
			},
			{
				Resource: "env:HOME_URL", Access: report.Read, Ghost: true, File: "jobs/mail.py", Line: 2,
				Quote: `getenv("HOME_URL")`, Language: "python", Project: "jobs",
			},
			{
				Resource: "table:users", Access: report.Read, Ghost: true, Test: true, File: "jobs/test_mail.py",
				Line: 4, Quote: query, Language: "python",
			},
		},
		Findings: []report.Finding{
			{
				Rule: "config-access", Risk: report.Low, Resources: []string{"env:HOME_URL"}, File: "jobs/mail.py",
				Line: 2, Column: 9, EndLine: 2, Message: "reads HOME_URL", Fix: "Bind it.", Fingerprint: "c",
			},
			{
				Rule: "raw-sql", Risk: report.Medium, Resources: []string{"table:users"}, File: "jobs/mail.py", Line: 7,
				Column: 12, EndLine: 8, EndColumn: 3, Quote: query, Message: "raw SQL reads users",
				Fix: "Use a model.", Fingerprint: "b",
			},
			{
				Rule: "broken-reference", Risk: report.High, Resources: []string{"column:users.email"},
				File: "jobs/mail.py", Line: 7, Column: 20, EndLine: 7, EndColumn: 25,
				Quote: query, Message: "users.email was dropped", Fix: "Stop reading it.", Fingerprint: "a",
				Cause: &report.Place{File: "db/2.sql", Line: 1, Column: 13, Quote: "DROP COLUMN email"},
			},
		},
		Contracts:  []report.Contract{{Resource: "table:users", Files: []string{"api/user.go", "jobs/mail.py"}}},
		Unresolved: []report.Unresolved{{Kind: "env", File: "jobs/boot.py", Line: 5, Quote: "os.environ[name]"}},
		Skipped:    []report.Skipped{{File: "dump.sql", Reason: "larger than 20 MB"}},
		Stats:      report.Stats{Files: map[string]int{"go": 1, "python": 3}, GraphNodes: 12, GraphEdges: 30},
	}
}

// large has n sites of many kinds in many folders, with a finding on every fifth.
func large(n int) *report.Report {
	r := &report.Report{}
	kinds := []string{"table", "route", "env", "key", "queue"}
	for i := range n {
		id := i % (n / 25)
		site := report.Site{
			Resource: fmt.Sprintf("%s:name_%d", kinds[id%len(kinds)], id),
			Access:   []report.Access{report.Read, report.Write, report.Read}[i%3], Ghost: i%7 > 1,
			File: fmt.Sprintf("service%d/part%d/file%d.py", i%9, i%13, i%41), Project: fmt.Sprint("service", i%9),
			Language: "python",
			Line:     i + 1, Quote: strings.Repeat("some code ", 8),
		}
		r.Sites = append(r.Sites, site)
		if i%5 == 0 {
			r.Findings = append(r.Findings, report.Finding{
				Rule: "raw-sql", Risk: []report.Risk{report.Low, report.Medium, report.High}[i%3],
				Resources: []string{site.Resource},
				File:      site.File, Line: site.Line, Quote: site.Quote, Message: "a message", Fix: "A fix.",
				Fingerprint: fmt.Sprint(i),
			})
		}
		if i < n/100 {
			r.Contracts = append(r.Contracts, report.Contract{
				Resource: site.Resource, Files: []string{site.File, "other.py"},
			})
			r.Unresolved = append(r.Unresolved, report.Unresolved{
				Kind: "env", File: site.File, Line: 1, Quote: site.Quote,
			})
			r.Skipped = append(r.Skipped, report.Skipped{File: site.File, Reason: "too large"})
			r.Possible = append(r.Possible, report.Place{File: site.File, Line: 1, Quote: site.Quote})
		}
	}
	return r
}

// markup is text that means something to a terminal, a browser, Markdown and a CI runner.
const markup = "\x1b[2J\u202e</script><img src=x onerror=\"document.title='ran'\"> " +
	"[a](b) `c` | 100% {{data}}\r\n::error::x"

// withMarkup has markup in every field that scanned text reaches.
func withMarkup() *report.Report {
	resource, file := "table:"+markup, "a,b:"+markup
	place := report.Place{File: file, Line: 1, Quote: markup, Symbol: markup, Note: markup}
	return &report.Report{
		Sites: []report.Site{{Resource: resource, Access: report.Read, Ghost: true, File: file, Line: 1, Quote: markup,
			Project: markup}},
		Findings: []report.Finding{{
			Rule: "raw-sql", Risk: report.High, Resources: []string{resource}, File: file, Line: 1,
			Quote: markup, Message: markup, Fix: markup, Fingerprint: "a", Cause: &place,
			Related: []report.Place{place},
		}},
		Contracts:  []report.Contract{{Resource: resource, Files: []string{file}}},
		Unresolved: []report.Unresolved{{Kind: "env", File: file, Line: 1, Quote: markup}},
		Skipped:    []report.Skipped{{File: file, Reason: markup}},
		Coverage:   []report.BlindSpot{{Kind: "table", Project: markup, Note: markup}},
		Dependents: []report.Place{place}, Similar: []report.Place{place}, Possible: []report.Place{place},
	}
}

func render(t *testing.T, r *report.Report, options report.Options) string {
	t.Helper()
	options.Rules = testRules
	var out strings.Builder
	if err := report.Render(&out, r, options); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

// wantInOrder checks that text holds each of the parts, one after another.
func wantInOrder(t *testing.T, text string, parts ...string) {
	t.Helper()
	rest := text
	for _, part := range parts {
		var found bool
		if _, rest, found = strings.Cut(rest, part); !found {
			t.Fatalf("%q is missing or out of order in:\n%s", part, text)
		}
	}
}

func wantNone(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(text, part) {
			t.Errorf("%q stands in:\n%s", part, text)
		}
	}
}
