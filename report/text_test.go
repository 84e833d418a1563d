package report_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/shadowscan/shadowscan/report"
)

func TestTextTellsTheMostImportantFirst(t *testing.T) {
	text := render(t, small(), report.Options{MinRisk: report.Medium, Verbose: true})
	wantInOrder(t, regexp.MustCompile(" +").ReplaceAllString(text, " "),
		"3 ghost dependencies that the code graph does not track: 3 uses in 1 file.",
		"high broken-reference jobs/mail.py:7", "7 | db.execute", "Cause: db/2.sql:1", "Fix: Stop reading it.",
		"medium raw-sql", "table:users api (Go) writes, jobs (Python) reads jobs/mail.py, api/user.go",
		"users.email column jobs/mail.py:7 high", "users table jobs/mail.py:7 medium",
		"HOME_URL env jobs/mail.py:2 low",
		"1 high, 1 medium, 1 low", "12 nodes, 30 edges", "5 total, 1 tracked, 4 ghost",
		"jobs/boot.py:5", "dump.sql larger than 20 MB", "shadowscan impact column:users.email")
	wantNone(t, text, "config-access", "\x1b")
}

func TestTextKeepsToOnePage(t *testing.T) {
	impact := large(5000)
	impact.Target = "name"
	for _, r := range []*report.Report{large(5000), impact} {
		for _, command := range []string{"scan", "diff", "link"} {
			for _, verbose := range []bool{false, true} {
				options := report.Options{FailOn: "none", Command: command, Verbose: verbose}
				if lines := strings.Count(render(t, r, options), "\n"); lines > 80 || lines < 70 {
					t.Errorf("%s, target %q: %d lines", command, r.Target, lines)
				}
			}
		}
	}
}

func TestTextNeverCutsWhatFailsOrWasAskedFor(t *testing.T) {
	r := &report.Report{Findings: large(1500).Findings}
	if got := strings.Count(render(t, r, report.Options{FailOn: report.Medium, MinRisk: report.High}),
		".py:"); got != 200 {
		t.Errorf("%d of 200 failing findings are shown", got)
	}
	if got := strings.Count(render(t, r, report.Options{All: true}), ".py:"); got != 300 {
		t.Errorf("%d of all 300 findings are shown", got)
	}
}

func TestFindingsWithOneCauseShareABlock(t *testing.T) {
	r := small()
	twin := r.Findings[2]
	twin.File = "jobs/other.py"
	r.Findings = []report.Finding{twin, r.Findings[2]}
	text := render(t, r, report.Options{Command: "diff"})
	wantInOrder(t, text, "2 places", "users.email was dropped", "jobs/mail.py:7", "SELECT", "jobs/other.py:7", "SELECT",
		"Cause: db/2.sql:1", "Fix:")
	if strings.Count(text, "Cause:") != 1 {
		t.Errorf("got:\n%s", text)
	}
}

func TestOneRuleDoesNotCrowdOutTheOthers(t *testing.T) {
	r := large(1500)
	r.Findings = append(r.Findings, report.Finding{Rule: "sql-interpolated", Risk: report.High, File: "z.py"})
	wantInOrder(t, render(t, r, report.Options{}), "sql-interpolated", "raw-sql")
}

func TestColorChangesNothingElse(t *testing.T) {
	colored := render(t, small(), report.Options{Color: true})
	stripped := regexp.MustCompile("\x1b\\[[0-9;]*m").ReplaceAllString(colored, "")
	if stripped == colored || stripped != render(t, small(), report.Options{}) {
		t.Errorf("got:\n%s", colored)
	}
}

func TestHeadlines(t *testing.T) {
	known := small()
	known.ApplyBaseline(&report.Report{Findings: known.Findings[:2]})
	for _, c := range []struct {
		report        *report.Report
		command, want string
	}{
		{&report.Report{}, "scan", "Nothing to report"},
		{&report.Report{}, "diff", "This change breaks no reference and adds no finding."},
		{small(), "diff", "This change breaks 1 reference and adds 2 other findings; 2 places not read."},
		{known, "scan", "1 new finding; the baseline holds 2 more."},
		{&report.Report{Target: "env:A"}, "impact", "Code that is not in this scan may still use it."},
		{&report.Report{Target: "env:A", Unresolved: small().Unresolved}, "impact",
			"no certain use outside tests and migrations, but 1 place to check"},
	} {
		for _, format := range []string{"text", "markdown"} {
			wantInOrder(t, render(t, c.report, report.Options{Command: c.command, Format: format}), c.want)
		}
	}
}

func TestImpactIsGroupedForAPerson(t *testing.T) {
	r := small()
	r.Target, r.Meanings = "users", []string{"table:users", "env:HOME_URL"}
	r.Dependents = []report.Place{{File: "far.go", Depth: 2}, {File: "near.go", Depth: 1},
		{File: "a_test.go", Depth: 1, Test: true}}
	r.Similar, r.Possible = []report.Place{{File: "alike.py"}}, []report.Place{{File: "maybe.py"}}
	for _, format := range []string{"text", "markdown"} {
		wantInOrder(t, render(t, r, report.Options{Format: format}), "It stands for these", "table:users",
			"env:HOME_URL",
			"Declared", "api/user.go:3", "Ghosts", "jobs/mail.py:7", "Tracked", "api/user.go:9", "Dependents",
			"near.go", "far.go",
			"Tests to run", "jobs/test_mail.py", "a_test.go", "alike.py", "maybe.py", "jobs/boot.py:5", "dump.sql")
	}
}

func TestScannedTextCannotSteerATerminal(t *testing.T) {
	impact := withMarkup()
	impact.Target = markup
	for _, r := range []*report.Report{withMarkup(), impact} {
		for _, format := range report.Formats() {
			wantNone(t, render(t, r, report.Options{Format: format, All: true}), "\x1b", "\u202e", "\r", "\n::error::x")
		}
	}
}

func TestMarkdownIsWholeAndHoldsNoScannedMarkup(t *testing.T) {
	if got := strings.Count(render(t, large(1500), report.Options{Format: "markdown"}), "| raw-sql |"); got != 300 {
		t.Errorf("%d of 300 findings are shown", got)
	}
	text := render(t, withMarkup(), report.Options{Format: "markdown"})
	outsideCode := regexp.MustCompile("`` .*? ``").ReplaceAllString(text, "")
	wantNone(t, outsideCode, "<img", "</script", " [a]", " `c`")
	wantNone(t, text, "` | 100%")
	wantInOrder(t, outsideCode, "&lt;img", `\[a\](b)`)
}
