package config

import (
	"io/fs"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/shadowscan/shadowscan/report"
)

var testRules = []string{"raw-sql", "magic-key"}

const fullSettings = `
exclude: [legacy/, "*.gen.ts", /top.py, "docs/**/*.sql"]
rules: {raw-sql: low, magic-key: off}
overrides:
  - paths: &core [core]
    rules: {raw-sql: high, magic-key: medium}
  - paths: [core/old]
    rules: {raw-sql: off}
services: [API.stripe.com, "*.amazonaws.com"]
helpers:
  - {call: db.rows, argument: 2, kind: table, access: write}
  - {call: setting, argument: name, kind: env}
  - {call: flag, kind: config}
min_risk: low
fail_on: none
similarity: false
research:
  scout: {depth_limit: 2, skip_dirs: *core}
`

func parseFull(t *testing.T) Settings {
	t.Helper()
	settings, err := Parse([]byte(fullSettings), testRules)
	if err != nil {
		t.Fatal(err)
	}
	return settings
}

func TestFileChangesOnlyWhatItNames(t *testing.T) {
	got := parseFull(t)
	helpers := []Helper{
		{Call: "db.rows", Argument: Argument{Index: 1}, Kind: "table", Access: report.Write},
		{Call: "setting", Argument: Argument{Name: "name"}, Kind: "env"},
		{Call: "flag", Kind: "config"},
	}
	research := Default().Research
	research.Scout = Scout{Enabled: true, TimeoutSeconds: 120, DepthLimit: 2, SkipDirs: []string{"core"}}
	if !reflect.DeepEqual(got.Helpers, helpers) || !reflect.DeepEqual(got.Research, research) ||
		got.Similarity || got.MinRisk != report.Low || got.FailOn != "none" {
		t.Errorf("got %+v", got)
	}
}

func TestEmptyFilesGiveTheDefaults(t *testing.T) {
	for _, text := range []string{"", "# a comment\n", "---\n", "\ufeffexclude:\r\nrules:\r\nresearch:\r\n  scout:\r\nsimilarity:\r\n"} {
		if got, err := Parse([]byte(text), testRules); err != nil || !reflect.DeepEqual(got, Default()) {
			t.Errorf("%q gives %+v, %v", text, got, err)
		}
	}
}

func TestExcludes(t *testing.T) {
	settings := parseFull(t)
	for file, want := range map[string]bool{
		"legacy": true, "app/legacy/a.py": true, "legacy2/a.py": false, "web/api.gen.ts": true,
		"top.py": true, "app/top.py": false, "docs/a/b.sql": true, "app/docs/b.sql": false,
	} {
		if got := settings.Excludes(file); got != want {
			t.Errorf("Excludes(%q) = %v", file, got)
		}
	}
}

func TestLaterOverridesWin(t *testing.T) {
	settings := parseFull(t)
	for _, c := range []struct {
		rule, file string
		want       report.Risk
	}{
		{"raw-sql", "app/a.py", report.Low},
		{"raw-sql", "core/a.py", report.High},
		{"raw-sql", "core/old/a.py", Off},
		{"magic-key", "app/a.py", Off},
		{"magic-key", "core/old/a.py", report.Medium},
		{"orm-access", "core/a.py", report.Medium},
	} {
		if got, ok := settings.Risk(c.rule, c.file, report.Medium); got != c.want || ok != (c.want != Off) {
			t.Errorf("%s in %s: got %s, %v", c.rule, c.file, got, ok)
		}
	}
}

func TestKnowsService(t *testing.T) {
	settings := parseFull(t)
	for host, want := range map[string]bool{"api.stripe.com": true, "stripe.com": false, "s3.eu.amazonaws.com": true, "notamazonaws.com": false} {
		if got := settings.KnowsService(host); got != want {
			t.Errorf("KnowsService(%q) = %v", host, got)
		}
	}
}

func TestErrorsGiveTheLineAndTheMend(t *testing.T) {
	for text, want := range map[string]string{
		"\nexlude: [a]":                     `:2: unknown key "exlude"; the nearest is "exclude"`,
		"research:\n  scout:\n    depth: 2": `:3: unknown key "depth"; the nearest is "depth_limit"`,
		"output: /tmp/x":                    `:1: unknown key "output"; use one of exclude,`,
		"rules:\n  raw_sql: low":            `:2: unknown rule "raw_sql"; the nearest is "raw-sql"`,
		"rules:\n  raw-sql: hihg":           `:2: raw-sql: unknown value "hihg"; the nearest is "high"`,
		"rules:\n  raw-sql:":                `:2: raw-sql: unknown value ""; use one of high, medium, low, off`,
		"rules: [raw-sql]":                  `:1: rules takes lines such as`,
		"exclude: docs":                     `:1: exclude takes a list`,
		"exclude:\n  -":                     `:2: exclude has an empty entry`,
		"exclude:\n  - '[a'":                `:2: exclude: "[a" is not a valid pattern`,
		"exclude:\n  - '!a'":                `:2: exclude: "!a": a pattern cannot start with`,
		"exclude:\n  - *.js":                `needs quotes`,
		"services: ['https://a.com']":       `:1: services: "https://a.com" is not a host`,
		"helpers:\n  - call: f":             `:2: this entry of helpers needs "kind"`,
		"helpers: [{argument: 0}]":          `:1: argument: arguments count from 1`,
		"kinds:\n  - declared_in: []":       `:2: this entry of kinds needs "name"`,
		"kinds:\n  - name: My Kind":         `:2: name: "My Kind" is no name for a kind`,
		"kinds:\n\n  - name: table":         `:3: name: "table" is taken`,
		"kinds:\n  - name: a\n    declared_in:\n      - keys: b":        `:4: this entry of declared_in needs "files"`,
		"kinds:\n  - name: a\n    declared_in:\n      - files: '[a'":    `:4: files: "[a" is not a valid pattern`,
		"kinds:\n  - name: a\n    declare_in: []":                       `:3: unknown key "declare_in"; the nearest is "declared_in"`,
		"kinds: [{name: permit}]\nhelpers:\n  - {call: f, kind: permt}": `:3: kind: unknown value "permt"; the nearest is "permit"`,
		"similarity: maybe":                    `:1: similarity: "maybe" is neither true nor false`,
		"fail_on: [high]":                      `:1: fail_on takes a single value`,
		"research: {scout: {depth_limit: -1}}": `:1: depth_limit: "-1" is not a whole number`,
		"min_risk: low\nmin_risk: high":        `:2: mapping key "min_risk" already defined`,
		"min_risk: low\n---\nfail_on: low":     `:2: a second document`,
		"rules:\n\traw-sql: low":               `:2: found character`,
		"words":                                `:1: the file takes "key: value" lines`,
		"overrides: &a [*a]":                   `:1: overrides takes "key: value" lines`,
	} {
		if _, err := Parse([]byte(text), testRules); err == nil || !strings.HasPrefix(err.Error(), FileName) || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %s", text, err, want)
		}
	}
}

func TestAliasesCannotMultiplyTheWork(t *testing.T) {
	text := "overrides:\n  - &a {rules: {}, paths: [" + strings.Repeat("a,", 1000) + "]}\n" + strings.Repeat("  - *a\n", 1000)
	if _, err := Parse([]byte(text), testRules); err == nil || !strings.Contains(err.Error(), "more than 100000 values") {
		t.Errorf("got %v", err)
	}
}

func TestLoad(t *testing.T) {
	if got, err := Load(fstest.MapFS{}, testRules); err != nil || !got.Similarity {
		t.Errorf("without a file: %+v, %v", got, err)
	}
	if got, err := Load(fstest.MapFS{FileName: {Data: []byte("similarity: no")}}, testRules); err != nil || got.Similarity {
		t.Errorf("with a file: %+v, %v", got, err)
	}
	if _, err := Load(fstest.MapFS{FileName: {Mode: fs.ModeNamedPipe}}, testRules); err == nil {
		t.Error("a pipe was read")
	}
}
