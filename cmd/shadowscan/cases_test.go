package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"
)

// TestCases runs each archive under testdata/cases as a tiny repository. docs/contributing.md gives the format.
func TestCases(t *testing.T) {
	cases := os.DirFS(filepath.Join(checkout, "testdata", "cases"))
	err := fs.WalkDir(cases, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(name, ".txtar") {
			return err
		}
		data, err := fs.ReadFile(cases, name)
		t.Run(strings.TrimSuffix(name, ".txtar"), func(t *testing.T) {
			t.Parallel()
			runCase(t, txtar.Parse(data))
		})
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

func runCase(t *testing.T, archive *txtar.Archive) {
	command := []string{"scan"}
	var wants []string
	for line := range strings.Lines(string(archive.Comment)) {
		if rest, ok := strings.CutPrefix(line, "run "); ok {
			command = shellWords(rest)
		} else if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
			wants = append(wants, line)
		}
	}
	if len(wants) == 0 {
		t.Fatal("the case expects nothing")
	}
	result := runCommand(t, command, archive.Files)
	for _, want := range wants {
		statement, negated := strings.CutPrefix(want, "no ")
		if result.holds(shellWords(statement)) == negated {
			t.Error(want)
		}
	}
	for _, skipped := range unexpected(result.Skipped, wants) {
		t.Errorf("%s is skipped, which the case does not expect: %s", skipped.File, skipped.Reason)
	}
	if commented, changed := withComments(archive.Files); changed && !t.Failed() {
		result.mustEqual(runCommand(t, command, commented))
	}
}

// unexpected returns the skipped files that no line expects. They give no sites, and so would satisfy any "no" line.
func unexpected(skipped []caseEntry, wants []string) []caseEntry {
	return slices.DeleteFunc(slices.Clone(skipped), func(e caseEntry) bool {
		return slices.ContainsFunc(wants, func(want string) bool {
			words := shellWords(want)
			return words[0] == "skipped" && like(words[1], e.File)
		})
	})
}

func TestACaseMustExpectItsSkippedFiles(t *testing.T) {
	files := []txtar.File{{Name: "deep.py", Data: []byte(strings.Repeat("(", 20_000))}}
	skipped := runCommand(t, []string{"scan"}, files).Skipped
	if len(unexpected(skipped, []string{"no site * *", "skipped other.py"})) != 1 {
		t.Error("a skipped file passes without a line that expects it")
	}
	if len(unexpected(skipped, []string{"skipped deep.py nested"})) != 0 {
		t.Error("a skipped file fails though a line expects it")
	}
}

// runCommand runs a command on some files, in this process.
func runCommand(t *testing.T, command []string, files []txtar.File) caseResult {
	f := layOut(t, files, command[0] == "diff")
	output := f.path + ".json"
	run := func(command []string, folder, output string) {
		root := (&app{}).rootCommand()
		flags := []string{"--format", "json", "--no-cache", "--fail-on", "none", "--root", folder, "--output", output}
		root.SetArgs(slices.Concat(command, flags))
		if err := root.ExecuteContext(t.Context()); !errors.Is(err, errFailed) {
			f.must(err)
		}
	}
	if command = slices.Clone(command); command[0] == "link" {
		reports := t.TempDir()
		for i, repository := range command[1:] {
			command[i+1] = filepath.Join(reports, repository+".json")
			run([]string{"scan"}, filepath.Join(f.path, repository), command[i+1])
		}
	}
	run(command, f.path, output)
	data, err := os.ReadFile(output)
	f.must(err)
	result := caseResult{t: t, files: files, text: string(data)}
	f.must(json.Unmarshal(data, &result))
	for _, entries := range [][]caseEntry{result.Sites, result.Findings} {
		for i, entry := range entries {
			entries[i].File = path.Join(entry.Repo, entry.File)
		}
	}
	return result
}

func layOut(t *testing.T, files []txtar.File, commit bool) folder {
	f := newFolder(t, nil)
	for _, file := range files {
		if !strings.ContainsAny(file.Name[:1], "+-") {
			f.write(file.Name, string(file.Data))
		}
	}
	if commit {
		f.commit()
	}
	for _, file := range files {
		switch file.Name[0] {
		case '+':
			f.write(file.Name[1:], string(file.Data))
		case '-':
			f.must(os.Remove(filepath.Join(f.path, file.Name[1:])))
		}
	}
	return f
}

var (
	shellWord   = regexp.MustCompile(`(?:'[^']*'|"(?:\\.|[^"\\])*"|\\.|\S)+`)
	shellQuoted = regexp.MustCompile(`'[^']*'|"(?:\\.|[^"\\])*"|\\.`)
)

// shellWords splits a line as a shell does.
func shellWords(line string) []string {
	words := shellWord.FindAllString(line, -1)
	for i, word := range words {
		words[i] = shellQuoted.ReplaceAllStringFunc(word, func(part string) string {
			switch part[0] {
			case '\'':
				return part[1 : len(part)-1]
			case '"':
				return strings.NewReplacer(`\"`, `"`, `\\`, `\`).Replace(part[1 : len(part)-1])
			}
			return part[1:]
		})
	}
	return words
}

// caseResult reads the output without the report package's types, so that a renamed field shows.
type caseResult struct {
	Sites, Findings, Dependents, Possible, Unresolved, Skipped []caseEntry
	Schema                                                     map[string][]string
	Edges                                                      []caseEdge

	t     *testing.T
	files []txtar.File
	text  string
}

type caseEdge struct{ From, To, Kind string }

type caseEntry struct {
	Resource, Rule, Repo, File, Access, Method, Symbol, Risk, Similarity, Reason, Evidence string
	Resources                                                                              []string
	Ghost, Test, Generated                                                                 bool
	Line                                                                                   int
	EndLine                                                                                int `json:"end_line"`
}

func (r caseResult) holds(words []string) bool {
	if len(words) < 2 {
		r.t.Fatalf("not an expectation: %q", words)
	}
	kind, name, rest := words[0], words[1], words[2:]
	switch kind {
	case "text":
		return strings.Contains(r.text, name)
	case "schema":
		columns, ok := r.Schema[name]
		sorted := func(names []string) []string { return slices.Sorted(slices.Values(names)) }
		return ok && (len(rest) == 0 || slices.Equal(sorted(columns), sorted(rest)))
	case "edge":
		return len(rest) == 2 && slices.ContainsFunc(r.Edges, func(e caseEdge) bool {
			return like(name, e.From) && like(rest[0], e.To) && like(rest[1], e.Kind)
		})
	case "count":
		return slices.Equal(rest, []string{strconv.Itoa(len(named(r.Findings, name)))})
	case "site":
		return r.lists(named(r.Sites, name), rest)
	case "finding":
		return r.lists(named(r.Findings, name), rest)
	case "dependent":
		return r.lists(r.Dependents, words[1:])
	case "possible":
		return r.lists(r.Possible, words[1:])
	case "skipped":
		return slices.ContainsFunc(r.Skipped, func(e caseEntry) bool {
			return like(name, e.File) && strings.Contains(e.Reason, strings.Join(rest, " "))
		})
	case "unresolved":
		return r.lists(r.Unresolved, words[1:])
	}
	r.t.Fatalf("not an expectation: %q", words)
	return false
}

func named(entries []caseEntry, pattern string) []caseEntry {
	return slices.DeleteFunc(slices.Clone(entries), func(e caseEntry) bool { return !like(pattern, e.Resource+e.Rule) })
}

func like(pattern, text string) bool {
	return regexp.MustCompile("^" + strings.ReplaceAll(regexp.QuoteMeta(pattern), `\*`, ".*") + "$").MatchString(text)
}

// lists tells whether one of the entries meets the words FILE [TEXT] [field=value]...
func (r caseResult) lists(entries []caseEntry, words []string) bool {
	file := words[0]
	if !slices.ContainsFunc(r.files, func(f txtar.File) bool { return like(file, strings.TrimPrefix(f.Name, "+")) }) {
		r.t.Fatalf("the case has no file %s", file)
	}
	entries = slices.DeleteFunc(slices.Clone(entries), func(e caseEntry) bool { return !like(file, e.File) })
	for _, word := range words[1:] {
		field, value, isField := strings.Cut(word, "=")
		if _, known := (caseEntry{}).fields()[field]; isField && known {
			differs := func(e caseEntry) bool { return !slices.Contains(e.fields()[field], value) }
			entries = slices.DeleteFunc(entries, differs)
			continue
		}
		line := r.lineOf(file, word)
		isElsewhere := func(e caseEntry) bool { return line < e.Line || line > max(e.Line, e.EndLine) }
		entries = slices.DeleteFunc(entries, isElsewhere)
	}
	return len(entries) > 0
}

func (e caseEntry) fields() map[string][]string {
	return map[string][]string{
		"access": {e.Access}, "method": {e.Method}, "symbol": {e.Symbol}, "risk": {e.Risk},
		"similarity": {e.Similarity}, "evidence": {e.Evidence}, "resources": e.Resources,
		"ghost": {fmt.Sprint(e.Ghost)}, "test": {fmt.Sprint(e.Test)}, "generated": {fmt.Sprint(e.Generated)},
	}
}

// lineOf returns the one line of a file, as it stands after the change, that holds text.
func (r caseResult) lineOf(name, text string) int {
	var content []byte
	for _, file := range r.files {
		if file.Name == "+"+name || file.Name == name && content == nil {
			content = file.Data
		}
	}
	var hits []int
	for i, line := range strings.Split(string(content), "\n") {
		if strings.Contains(line, text) {
			hits = append(hits, i+1)
		}
	}
	if len(hits) != 1 {
		r.t.Fatalf("%q stands on %d lines of %s", text, len(hits), name)
	}
	return hits[0]
}
