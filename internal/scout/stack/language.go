package stack

import (
	"path"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/scout/cite"
)

var languages = map[string]string{
	".go": "Go", ".py": "Python", ".js": "JavaScript", ".jsx": "JavaScript", ".mjs": "JavaScript", ".cjs": "JavaScript",
	".ts": "TypeScript", ".tsx": "TypeScript", ".mts": "TypeScript", ".java": "Java", ".kt": "Kotlin", ".cs": "C#", ".rb": "Ruby",
	".php": "PHP", ".rs": "Rust", ".sh": "Shell", ".bash": "Shell", ".sql": "SQL", ".scala": "Scala", ".ex": "Elixir", ".exs": "Elixir",
	".swift": "Swift", ".c": "C", ".cc": "C++", ".cpp": "C++", ".dart": "Dart", ".lua": "Lua", ".clj": "Clojure", ".fs": "F#",
	".hs": "Haskell", ".erl": "Erlang", ".pl": "Perl", ".zig": "Zig", ".vue": "JavaScript", ".svelte": "JavaScript",
}

// LanguageOf returns the name of the programming language that a path suggests, or "".
func LanguageOf(file string) string { return languages[path.Ext(file)] }

// builtInRunners are the test tools that come with a language, and the words that show them in a test.
var builtInRunners = []struct{ language, name, sign, rival string }{
	{"Go", "go test", `"testing"`, ""},
	{"Rust", "cargo test", "test]", ""},
	{"Python", "unittest", "TestCase", "pytest"},
}

func (r *reader) addLanguages(tests []string) {
	byLanguage := map[string][]string{}
	for _, file := range slices.Concat(r.paths, tests) {
		if language := LanguageOf(file); language != "" {
			byLanguage[language] = append(byLanguage[language], file)
		}
	}
	for _, language := range sortedKeys(byLanguage) {
		files := byLanguage[language]
		r.add(named(language), Entry{Files: len(files), Evidence: first(files, r.sources.Head)})
	}
	// An image or a compiler among the dependencies does not make a language one that the repository is written in.
	r.Entries = slices.DeleteFunc(r.Entries, func(e Entry) bool {
		return e.Category == Language && e.Files == 0 && e.weight == byImage
	})
	for _, runner := range builtInRunners {
		if r.Find(runner.rival) != nil {
			continue
		}
		files := slices.Clone(byLanguage[runner.language])
		slices.Reverse(files)
		r.add(named(runner.name), Entry{Evidence: first(files, func(file string) []cite.Evidence {
			before, _, found := strings.Cut(r.sources.Text(file), runner.sign)
			if !found {
				return nil
			}
			return r.sources.Words(file, strings.Count(before, "\n")+1, runner.sign)
		})})
	}
}

// first returns the evidence of the first file that gives any, among the first hundred.
func first(files []string, evidence func(file string) []cite.Evidence) []cite.Evidence {
	for _, file := range files[:min(len(files), 100)] {
		if found := evidence(file); found != nil {
			return found
		}
	}
	return nil
}
