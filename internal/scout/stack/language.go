package stack

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/shadowscan/shadowscan/internal/scout/cite"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

var languages = map[string]string{
	".js": "JavaScript", ".jsx": "JavaScript", ".mjs": "JavaScript", ".cjs": "JavaScript", ".vue": "JavaScript",
	".svelte": "JavaScript", ".ts": "TypeScript", ".tsx": "TypeScript", ".mts": "TypeScript", ".cts": "TypeScript",
	".go": "Go", ".py": "Python", ".java": "Java", ".kt": "Kotlin", ".cs": "C#", ".rb": "Ruby", ".php": "PHP",
	".rs": "Rust", ".sh": "Shell", ".bash": "Shell", ".sql": "SQL", ".scala": "Scala", ".ex": "Elixir",
	".exs": "Elixir", ".swift": "Swift", ".c": "C", ".cc": "C++", ".cpp": "C++", ".dart": "Dart", ".lua": "Lua",
	".clj": "Clojure", ".fs": "F#", ".hs": "Haskell", ".erl": "Erlang", ".pl": "Perl", ".zig": "Zig",
}

// LanguageOf returns the name of the programming language that a path suggests, or "".
func LanguageOf(file string) string { return languages[path.Ext(file)] }

// LanguageOf is the function of that name, but takes a component to be in the language of its script.
func (s *Stack) LanguageOf(file string) string {
	if s.typed[file] {
		return "TypeScript"
	}
	return LanguageOf(file)
}

var typedScript = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`<script\b[^>]*\blang=["']?(?:ts|typescript)`)
})

// sqliteURL shows that Python's own client is used, and not that the product keeps its data there.
const sqliteURL = "sqlite:///"

// builtIns come with a language, so no manifest names them. A sign in the code shows one, unless a rival is there.
var builtIns = []struct {
	language, name, sign string
	rivals               []string
}{
	{"Go", "net/http", "http.NewServeMux()", []string{"Gin", "Echo", "chi", "Fiber", "gorilla/mux"}},
	{"Go", "net/http", "http.HandleFunc(", []string{"net/http", "Gin", "Echo", "chi", "Fiber", "gorilla/mux"}},
	{"Go", "go test", `"testing"`, nil},
	{"Rust", "cargo test", "::test]", nil},
	{"Rust", "cargo test", "#[test]", []string{"cargo test"}},
	{"Python", "SQLite", "django.db.backends.sqlite3", []string{"SQLite"}},
	{"Python", "SQLite", sqliteURL, []string{"SQLite"}},
	{"Python", "Django auth", "django.contrib.auth.middleware.AuthenticationMiddleware", nil},
	{"Python", "unittest", "TestCase", []string{"pytest"}},
}

func (r *reader) addLanguages(tests []string) {
	byLanguage := map[string][]string{}
	r.typed = map[string]bool{}
	for _, file := range slices.Concat(r.paths, tests) {
		if lex.EndsWith(file, ".vue", ".svelte") {
			r.typed[file] = typedScript().MatchString(r.sources.Text(file))
		}
		// A launcher or a workflow's script is not what the repository is written in, nor always what its name says.
		if language := r.LanguageOf(file); language != "" && !lex.StartsWith(file, "bin/", ".github/") {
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
	isTest := map[string]bool{}
	for _, file := range tests {
		isTest[file] = true
	}
	for _, b := range builtIns {
		if slices.ContainsFunc(b.rivals, func(name string) bool { return r.Find(name) != nil }) {
			continue
		}
		via := ""
		if b.sign == sqliteURL {
			via = "sqlite3"
		}
		r.add(named(b.name), Entry{Via: via, Evidence: first(byLanguage[b.language], func(file string) []cite.Evidence {
			before, _, found := strings.Cut(r.sources.Text(file), b.sign)
			if !found || named(b.name).category != Test && isTest[file] {
				return nil
			}
			return r.sources.Words(file, strings.Count(before, "\n")+1, b.sign)
		})})
	}
}

// maxLooks bounds the files that are read for one piece of evidence.
const maxLooks = 2000

// first returns the evidence of the first file that gives any.
func first(files []string, evidence func(file string) []cite.Evidence) []cite.Evidence {
	for _, file := range files[:min(len(files), maxLooks)] {
		if found := evidence(file); found != nil {
			return found
		}
	}
	return nil
}
