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

var update = flag.Bool("update", false, "rewrite the generated parts of the manual and the schema")

var titles = map[string]string{
	"go": "Go", "python": "Python", "javascript": "JavaScript and TypeScript", "java": "Java and Kotlin", "csharp": "C#", "ruby": "Ruby",
	"php": "PHP", "rust": "Rust", "shell": "Shell", "template": "Page templates", "other": "Any other language",
}

var subjects = []string{"sql", "models", "migrations", "routes", "requests", "keys", "env", "config", "files", "queues", "caches"}

// allSubjects adds the kinds that subjects does not list.
func allSubjects() []string {
	all := slices.Clone(subjects)
	for _, kind := range KindNames() {
		if !slices.Contains(all, kind) && !slices.Contains(all, kind+"s") && !slices.Contains([]string{"table", "column", "service"}, kind) {
			all = append(all, kind+"s")
		}
	}
	return all
}

func subjectsOf(library *Library) []string {
	found := slices.Clone(library.Covers)
	for _, row := range library.Rows {
		switch {
		case row.SQL != nil:
			found = append(found, "sql")
		case row.Model != nil:
			found = append(found, "models")
		case row.Metric != nil:
			found = append(found, "metrics")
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
		for subject, names := range readByCode[folder] {
			for _, name := range names {
				libraries = append(libraries, &Library{Name: name, Covers: []string{subject}})
			}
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
		for _, subject := range allSubjects() {
			if sorted := slices.Sorted(maps.Keys(names[subject])); len(sorted) > 0 {
				fmt.Fprintf(&tables, "| %s | %s |\n", strings.Replace(subject, "sql", "SQL", 1), strings.Join(sorted, "; "))
			}
		}
	}
	const start = "<!-- The rest of this page is generated from internal/catalog. -->\n"
	checkGenerated(t, "docs/languages.md", `(?s)`+regexp.QuoteMeta(start)+`.*`, start+tables.String())
}

func TestManualAndSchemaListTheKinds(t *testing.T) {
	const head = "| Kind | Example | Declared by | Used by | Removed | Unknown | Unused |\n"
	table := head + strings.Repeat("| --- ", 7) + "|\n"
	for _, k := range Kinds() {
		table += fmt.Sprintf("| `%s` | `%s:%s` | %s | %s | %s | %s | %s |\n",
			k.Name, k.Name, k.Example, k.DeclaredBy, k.UsedBy, k.Rules.Removed, k.Rules.Unknown, k.Rules.Unused)
	}
	checkGenerated(t, "docs/kinds.md", regexp.QuoteMeta(head)+`(\|.*\n)*`, table)
	checkGenerated(t, "shadowscan.schema.json", `"examples": \["sql".*`, `"examples": ["sql", "`+strings.Join(KindNames(), `", "`)+`"]`)
}

func TestKindsAreChecked(t *testing.T) {
	for text, want := range map[string]string{
		"[{kind: a, spelling: loose}]": `a: spelling is "loose"`, "[{kind: a, rules: {unused: off}}]": `a: unused is "off"`,
		"[{kind: a, colour: red}]": "field colour not found",
	} {
		if _, err := readKinds([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", text, err, want)
		}
	}
}

// checkGenerated holds the part of a file that matches a pattern to a text, or with -update rewrites it.
func checkGenerated(t *testing.T, name, part, text string) {
	t.Helper()
	page, err := os.ReadFile("../../" + name)
	if err != nil {
		t.Fatal(err)
	}
	pattern := regexp.MustCompile(part)
	switch want := pattern.ReplaceAllLiteralString(string(page), text); {
	case !pattern.Match(page):
		t.Errorf("%s has lost its generated part", name)
	case *update:
		if err := os.WriteFile("../../"+name, []byte(want), 0o600); err != nil {
			t.Fatal(err)
		}
	case want != string(page):
		t.Errorf("%s is out of date; run: go test ./internal/catalog -update", name)
	}
}
