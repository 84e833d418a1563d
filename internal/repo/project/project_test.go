package project_test

import (
	"path"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/repo/project"
)

var languages = map[string]fact.Language{
	".go": fact.Go, ".py": fact.Python, ".js": fact.JavaScript, ".ts": fact.TypeScript,
	".java": fact.Java, ".kt": fact.Kotlin,
	".cs": fact.CSharp, ".php": fact.PHP, ".rb": fact.Ruby, ".rs": fact.Rust, ".sh": fact.Shell,
}

// index reads a txtar archive in which the text of a source file is its package.
func index(t *testing.T, text string) (*project.Index, map[string]*fact.File) {
	t.Helper()
	archive := txtar.Parse([]byte(text))
	slices.SortFunc(archive.Files, func(a, b txtar.File) int { return strings.Compare(a.Name, b.Name) })
	tree, err := txtar.FS(archive)
	if err != nil {
		t.Fatal(err)
	}
	var paths []string
	var files []*fact.File
	byPath := map[string]*fact.File{}
	for _, f := range archive.Files {
		paths = append(paths, f.Name)
		if language := languages[path.Ext(f.Name)]; language != "" {
			byPath[f.Name] = &fact.File{Path: f.Name, Language: language, Package: strings.TrimSpace(string(f.Data))}
			files = append(files, byPath[f.Name])
		}
	}
	return project.NewIndex(tree, paths, files), byPath
}

func describe(m *project.Module) string {
	if m == nil {
		return "nil"
	}
	return "[" + strings.Join(m.Paths, ",") + "]"
}

// TestImports reads archives whose comment has lines of "importing file, source, files of the module".
func TestImports(t *testing.T) {
	for name, text := range importCases {
		t.Run(name, func(t *testing.T) {
			x, files := index(t, text)
			for line := range strings.Lines(strings.TrimSpace(string(txtar.Parse([]byte(text)).Comment))) {
				fields := strings.Fields(line)
				if got := describe(x.Import(files[fields[0]], fields[1])); got != fields[2] {
					t.Errorf("%s imports %s: got %s, want %s", fields[0], fields[1], got, fields[2])
				}
			}
		})
	}
}

func TestProjectsAndServices(t *testing.T) {
	x, _ := index(t, `
-- package.json --
{"dependencies": {"@nestjs/core": "1", "knexjs": "1"}}
-- api/requirements/base.txt --
Flask_SQLAlchemy==3.0
-- api/app/setup.py --
-- jvm/pom.xml --
<project><dependencies>
<dependency><groupId>org.jooq</groupId><artifactId>jooq-meta</artifactId></dependency></dependencies></project>
-- proxy/Dockerfile --
`)
	for file, want := range map[string][2]string{"api/app/a.py": {"api", "api"}, "proxy/conf/a": {"", "proxy"},
		"a.js": {"", ""}} {
		if got := [2]string{x.Of(file).Dir, x.Service(file)}; got != want {
			t.Errorf("project and service of %s: got %q, want %q", file, got, want)
		}
	}
	for _, c := range []struct {
		file, dependency string
		want             bool
	}{
		{"api/a.py", "flask-sqlalchemy", true}, {"api/a.py", "FLASK", true}, {"api/a.py", "@nestjs", true},
		{"a.js", "flask", false}, {"a.js", "knex", false}, {"jvm/A.java", "org.jooq", true}, {"jvm/A.java",
			"jooq", true},
	} {
		if got := x.Of(c.file).Uses(c.dependency); got != c.want {
			t.Errorf("%s uses %s: got %v", c.file, c.dependency, got)
		}
	}
}

func TestVisibleAndRoot(t *testing.T) {
	x, files := index(t, `
-- A.cs --
Shop.Api
-- B.cs --
Shop.Data
-- C.cs --
-- a.php --
App.Models
-- b.php --
-- A.java --
com.shop
-- B.kt --
com.shop
-- a.rb --
-- engine/Gemfile --
-- engine/b.rb --
-- a.py --
`)
	for file, want := range map[string]string{
		"A.cs": "[A.cs][][C.cs]", "a.php": "[a.php][b.php]", "B.kt": "[A.java,B.kt]",
		"engine/b.rb": "[engine/b.rb][a.rb]", "a.py": "",
	} {
		got := ""
		for _, m := range x.Visible(files[file]) {
			got += describe(m)
		}
		if got != want {
			t.Errorf("visible from %s: got %s, want %s", file, got, want)
		}
	}
	if got := describe(x.Root(files["A.cs"], "Data")); got != "[B.cs]" {
		t.Errorf("Data inside Shop.Api: got %s", got)
	}
	if got := x.Child(x.Root(files["A.java"], "com"), "shop"); got != x.ModuleOf(files["B.kt"]) {
		t.Errorf("com.shop: got %s", describe(got))
	}
}
