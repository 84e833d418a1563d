package catalog

import (
	"strings"
	"testing"
)

func TestEveryFileReads(t *testing.T) {
	for _, folder := range Folders {
		libraries, err := Folder(folder)
		if err != nil {
			t.Error(err)
		}
		for _, library := range libraries {
			for i, row := range library.Rows {
				if row.Model != nil {
					continue
				}
				if len(row.Call)+len(row.Index)+len(row.Member)+len(row.Value) == 0 {
					t.Errorf("%s: row %d picks nothing", library.File, i+1)
				}
				if !row.Guess && row.On == "" && len(library.Imports) == 0 && !library.Ambient {
					t.Errorf("%s: row %d can match nothing without imports or ambient", library.File, i+1)
				}
			}
		}
	}
}

func TestMatches(t *testing.T) {
	for _, c := range []struct {
		pattern, dotted string
		want            bool
	}{
		{"get", "get", true},
		{"get", "Header.get", false},
		{"*.get", "get", true},
		{"*.get", "a.b.get", true},
		{"*Client.Get*", "DefaultClient.GetAsync", true},
		{"*Client.Get", "Client.Header.Get", false},
		{"a.*.c", "a.c", true},
		{".", "", true},
		{".", "a", false},
		{"a", "", false},
	} {
		if got := Matches(c.pattern, c.dotted); got != c.want {
			t.Errorf("Matches(%q, %q) = %v", c.pattern, c.dotted, got)
		}
	}
}

func TestOrigin(t *testing.T) {
	for source, want := range map[string]string{
		"node:fs/promises": "fs.promises", "github.com/go-chi/chi/v5": "github.com.go-chi.chi", `A\B`: "A.B", "os.path": "os.path",
	} {
		if got := Origin(source); got != want {
			t.Errorf("Origin(%q) = %q, want %q", source, got, want)
		}
	}
}

func TestMisspeltValuesAreRefused(t *testing.T) {
	for row, want := range map[string]string{
		``:                                    "needs a name, and rows",
		`{returns: smae}`:                     `row 1: returns is "smae"`,
		`{on: txet}`:                          `on is "txet"`,
		`{names: {kind: qeue}}`:               `kind is "qeue"`,
		`{names: {access: write}}`:            "kind is missing",
		`{model: {takes: [feild]}}`:           `"feild"`,
		`{model: {gives: recrod}}`:            `"recrod"`,
		`{names: {kind: env, access: wirte}}`: `access is "wirte"`,
		`{route: {router: {methods: [{does: sevre}]}}}`: `does is "sevre"`,
	} {
		_, err := parse("a.yaml", []byte("name: A\nrows: ["+row+"]"))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %s", row, err, want)
		}
	}
}
