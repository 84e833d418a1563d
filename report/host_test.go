package report_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/shadowscan/shadowscan/report"
)

func compact(text string) string { return strings.Join(strings.Fields(text), "") }

func TestSARIFMeetsTheOfficialSchema(t *testing.T) {
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	schema, err := compiler.Compile("testdata/sarif-2.1.0.json")
	if err != nil {
		t.Fatal(err)
	}
	for _, r := range []*report.Report{{}, small(), withMarkup(), large(500)} {
		log, err := jsonschema.UnmarshalJSON(strings.NewReader(render(t, r, report.Options{
			Format: "sarif", Version: "1.0.0",
		})))
		if err == nil {
			err = schema.Validate(log)
		}
		if err != nil {
			t.Error(err)
		}
	}
}

func TestSARIFIsWhatCodeScanningTakes(t *testing.T) {
	wantInOrder(t, render(t, &report.Report{}, report.Options{Format: "sarif"}), `"results": []`)
	text := compact(render(t, small(), report.Options{Format: "sarif", Prefix: "my shop"}))
	wantInOrder(t, text, `"columnKind":"unicodeCodePoints"`,
		`"level":"error"`, `"uri":"my%20shop/db/2.sql"`, `"relatedLocations"`, `jobs/mail.py`,
		`"level":"error"`, `{"startLine":7,"startColumn":20,"endLine":7,"endColumn":25}`, `"relatedLocations"`,
		`db/2.sql`, `{"shadowscan/v1":"a"}`,
		`"level":"warning"`, `"level":"note"`)
	if got := strings.Count(text, "security-severity"); got != 1 {
		t.Errorf("%d rules have a security severity, want 1", got)
	}
	wantInOrder(t, render(t, withMarkup(), report.Options{Format: "sarif"}), `\\[a\\](b)`, `"uri": "a%2Cb%3A%1B`)
}

func TestSARIFKeepsTheRiskiestResults(t *testing.T) {
	r := &report.Report{}
	for i := range 25_001 {
		r.Findings = append(r.Findings, report.Finding{Rule: "raw-sql", Risk: report.Medium, File: "a.py", Line: i + 1})
	}
	r.Findings[0].Risk = report.Low
	var warning string
	text := render(t, r, report.Options{Format: "sarif", Warn: func(message string) { warning = message }})
	if got := strings.Count(text, `"ruleId"`); got != 25_000 || strings.Contains(text, `"note"`) ||
		!strings.Contains(warning, "25,001") {
		t.Errorf("%d results, with the warning %q", got, warning)
	}
}

func TestAnnotationsStandOnTheCauseToo(t *testing.T) {
	want := `::error file=db/2.sql,line=1,endLine=1,col=13,endColumn=13,title=shadowscan broken-reference::` +
		`This removes column users.email, which is still used at jobs/mail.py:7%0A` +
		`Change those places first, or keep the name until they are changed.
::error file=jobs/mail.py,line=7,endLine=7,col=20,endColumn=25,title=shadowscan broken-reference::` +
		`users.email was dropped%0AStop reading it.
::warning file=jobs/mail.py,line=7,endLine=8,title=shadowscan raw-sql::raw SQL reads users%0AUse a model.
`
	if got := render(t, small(), report.Options{Format: "github", MinRisk: report.Medium}); got != want {
		t.Errorf("got:\n%s", got)
	}
}

func TestAnnotationsAreEscapedAsTheRunnerExpects(t *testing.T) {
	text := render(t, withMarkup(), report.Options{Format: "github"})
	wantInOrder(t, text, "file=a%2Cb%3A", "100%25 {{data}}%0D%0A%3A%3Aerror%3A%3Ax,line=1",
		"100%25 {{data}}%0D%0A::error::x")
	if lines := strings.Count(text, "\n"); lines != 2 {
		t.Errorf("%d lines for a finding and its cause", lines)
	}
}

func TestCodeQuality(t *testing.T) {
	if got := render(t, &report.Report{}, report.Options{Format: "gitlab"}); got != "[]\n" {
		t.Errorf("an empty report gives %q", got)
	}
	var issues []struct {
		Fingerprint, Severity, Description string
		Check                              string `json:"check_name"`
		Location                           struct {
			Path  string
			Lines struct{ Begin int }
		}
	}
	if err := json.Unmarshal([]byte(render(t, small(), report.Options{Format: "gitlab"})), &issues); err != nil {
		t.Fatal(err)
	}
	wantInOrder(t, fmt.Sprint(issues), "critical This removes column users.email", "{db/2.sql {1}}",
		"{a critical users.email was dropped. Stop reading it. broken-reference {jobs/mail.py {7}}}", "{b major",
		"{c minor")
}

func TestSARIFMessagesDoubleBracesAndLinkRelatedPlaces(t *testing.T) {
	r := &report.Report{Findings: []report.Finding{{
		Rule: "unknown-route", Risk: report.High, File: "a.js", Line: 1, Message: "no route is /pets/{0}",
		Related: []report.Place{{File: "pages/[id].js", Line: 7}},
	}}}
	wantInOrder(t, render(t, r, report.Options{Format: "sarif"}), `/pets/{{0}}. See [pages/\\[id\\].js:7](1).`)
}
