package catalog

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "rewrite the table in docs/languages.md")

var titles = map[string]string{
	"go": "Go", "python": "Python", "javascript": "JavaScript and TypeScript", "java": "Java and Kotlin", "csharp": "C#", "ruby": "Ruby",
	"php": "PHP", "rust": "Rust", "shell": "Shell", "template": "Page templates", "other": "Any other language",
}

var subjects = []string{"sql", "models", "migrations", "routes", "requests", "keys", "env", "config", "files", "queues", "caches"}

func subjectsOf(library *Library) []string {
	found := slices.Clone(library.Covers)
	for _, row := range library.Rows {
		switch {
		case row.SQL != nil:
			found = append(found, "sql")
		case row.Model != nil:
			found = append(found, "models")
		case row.Route != nil:
			found = append(found, "routes")
		case row.Names != nil && (row.Names.Kind == "env" || row.Names.Kind == "config"):
			found = append(found, row.Names.Kind)
		case row.Names != nil:
			found = append(found, row.Names.Kind+"s")
		case row.Returns == ReturnsConfig:
			found = append(found, "config")
		case row.Returns == ReturnsData || row.Returns == ReturnsRequest:
			found = append(found, "keys")
		}
	}
	return found
}

func TestManualListsTheLibraries(t *testing.T) {
	var tables strings.Builder
	for _, folder := range Folders[1:] {
		libraries, err := Folder(folder)
		if err != nil {
			t.Fatal(err)
		}
		names := map[string]map[string]bool{}
		for _, library := range libraries {
			for _, subject := range subjectsOf(library) {
				if names[subject] == nil {
					names[subject] = map[string]bool{}
				}
				names[subject][strings.TrimSuffix(library.Name, " (raw SQL)")] = true
			}
		}
		fmt.Fprintf(&tables, "\n### %s\n\n| Read for | Libraries |\n| --- | --- |\n", titles[folder])
		for _, subject := range subjects {
			if sorted := slices.Sorted(maps.Keys(names[subject])); len(sorted) > 0 {
				fmt.Fprintf(&tables, "| %s | %s |\n", strings.Replace(subject, "sql", "SQL", 1), strings.Join(sorted, "; "))
			}
		}
	}
	const path, start = "../../docs/languages.md", "<!-- The rest of this page is generated from internal/catalog. -->\n"
	page, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	want := regexp.MustCompile(`(?s)`+regexp.QuoteMeta(start)+`.*`).ReplaceAllLiteralString(string(page), start+tables.String())
	if *update {
		if err := os.WriteFile(path, []byte(want), 0o600); err != nil {
			t.Fatal(err)
		}
	} else if want != string(page) {
		t.Error("docs/languages.md is out of date; run: go test ./internal/catalog -update")
	}
}
