package report_test

import (
	"reflect"
	"strings"
	"testing"

	"github.com/shadowscan/shadowscan/report"
)

func TestEmptyListsAreWritten(t *testing.T) {
	want := `{"version":1,"sites":[],"findings":[],"contracts":[],"unresolved":[],"skipped":[],` +
		`"coverage":[],"target":"x","dependents":[],"similar":[],"possible":[]}`
	if got := compact(render(t, &report.Report{Target: "x"}, report.Options{Format: "json"})); got != want {
		t.Errorf("got %s", got)
	}
}

func TestDecodeReadsWhatRenderWrites(t *testing.T) {
	want := withMarkup()
	want.Version = report.Version
	got, err := report.Decode(strings.NewReader("\ufeff" + render(t, want, report.Options{Format: "json"})))
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestDecodeRejectsOtherFiles(t *testing.T) {
	for text, want := range map[string]string{
		``:                                  "not a shadowscan report",
		`[]`:                                "not a shadowscan report",
		`{"version": 1, "sites": [`:         "not a shadowscan report",
		`{"version": 1, "results": []}`:     "not a shadowscan report",
		`{"version": "2.1.0", "runs": []}`:  "not a shadowscan report",
		`{"version": 3, "packages": {}}`:    "not a shadowscan report",
		`{"version": 2, "sites": {"a": 1}}`: "install a newer shadowscan",
	} {
		if _, err := report.Decode(strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %s", text, err, want)
		}
	}
}

func TestBaselineRemovesKnownFindingsAndReturnsStaleOnes(t *testing.T) {
	r := small()
	stale := r.ApplyBaseline(&report.Report{
		Findings: []report.Finding{{Fingerprint: "a"}, {Fingerprint: "gone"}, {Fingerprint: "c"}},
	})
	if len(r.Findings) != 1 || r.Findings[0].Fingerprint != "b" || r.Baseline.Known != 2 || len(stale) != 1 ||
		stale[0].Fingerprint != "gone" {
		t.Errorf("left %+v, stale %+v", r.Findings, stale)
	}
}

func TestBaselineFormatHoldsEveryFindingAndNoPosition(t *testing.T) {
	for _, r := range []*report.Report{{}, small()} {
		text := render(t, r, report.Options{Format: "baseline", MinRisk: report.High})
		wantNone(t, text, "line", "quote")
		earlier, err := report.Decode(strings.NewReader(text))
		if err != nil {
			t.Fatal(err)
		}
		if stale := r.ApplyBaseline(earlier); len(stale)+len(r.Findings) > 0 {
			t.Errorf("left %+v, stale %+v", r.Findings, stale)
		}
	}
}
