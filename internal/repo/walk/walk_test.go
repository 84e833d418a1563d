package walk

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

func TestList(t *testing.T) {
	tree := fstest.MapFS{
		".gitignore":     {Data: []byte("*.log\r\n!keep.log\n/out/\ncache/*\n{x}\n")},
		"app/.gitignore": {Data: []byte("drafts/\n")},
	}
	for _, name := range strings.Fields(`a.go a.log keep.log x out/a.go out/kept.go cache/a.go
		app/drafts/a.py app/out/a.go
		lib/drafts/a.py vendor/x/a.go vendor/y/a.go views/vendor/a.php env/pyvenv.cfg env/a.py .git/config .grid/a.md
		tests/demo/a.py tests/demo/test_a.py report.json old/a.go`) {
		tree[name] = &fstest.MapFile{}
	}
	const always = "a.go app/out/a.go keep.log lib/drafts/a.py views/vendor/a.php x tests/demo/test_a.py:test "
	committed := func(name string) bool { return name == "out" || name == "out/kept.go" }
	for _, c := range []struct {
		options Options
		want    string
	}{
		{Options{}, "old/a.go report.json tests/demo/a.py:test"},
		{Options{Exclude: []string{"old/**"}, Omit: []string{"report.json"}, Committed: committed},
			"out/kept.go tests/demo/a.py:test"},
		{Options{Exclude: []string{"old/**", "*.json"},
			Named: []string{"vendor/x", "tests/demo", "cache", "old", "a.log"}},
			"a.log cache/a.go old/a.go tests/demo/a.py vendor/x/a.go"},
	} {
		entries, _, err := List(tree, c.options)
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, entry := range entries {
			if entry.Test {
				entry.Path += ":test"
			}
			if !strings.HasSuffix(entry.Path, ".gitignore") {
				got = append(got, entry.Path)
			}
		}
		if want := slices.Sorted(strings.FieldsSeq(always + c.want)); !slices.Equal(got, want) {
			t.Errorf("got  %v\nwant %v", got, want)
		}
	}
}

func TestIsTest(t *testing.T) {
	for want, names := range map[bool]string{
		true: `a_test.go src/test/java/A.java Shop.UnitTests/A.cs web/a.spec.ts spec/models/a_spec.rb app/tests.py
			src/androidTest/A.kt .env.test spec/data_fixtures/a.json pkg/webtests/a.go db/test-files/a.sql
			web/A.story.tsx`,
		false: `contest/latest.py src/main/java/lab/test/LabTest.java app/api/hooks/test/route.ts spec/openapi.yaml
			app/models/ab_test.rb .env.latest contests/a.go web/product-spec.vue lib/tasks/load_test.rake`,
	} {
		for name := range strings.FieldsSeq(names) {
			if IsTest(name) != want {
				t.Errorf("IsTest(%s) = %v", name, !want)
			}
		}
	}
}

func write(t *testing.T, root string, names ...string) {
	t.Helper()
	for _, name := range names {
		name = filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, nil, 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

func TestLinksArePassedOver(t *testing.T) {
	top := t.TempDir()
	write(t, top, "root/a.go", "outside/b.go")
	for link, target := range map[string]string{"loop": ".", "away": "../outside", "b.go": "../outside/b.go"} {
		if err := os.Symlink(target, filepath.Join(top, "root", link)); err != nil {
			t.Skip(err)
		}
	}
	entries, skipped, err := List(os.DirFS(filepath.Join(top, "root")), Options{})
	if err != nil || len(entries) != 1 || len(skipped) != 0 {
		t.Errorf("got %v, %v, %v", entries, skipped, err)
	}
}

func TestRoot(t *testing.T) {
	top, _ := filepath.EvalSymlinks(t.TempDir())
	write(t, top, "repo/.shadowscan.yaml", "repo/a/x.go", "repo/b/y.go")
	t.Chdir(filepath.Join(top, "repo", "a"))
	root, named, err := Root("", []string{"./...", "../b/y.go"})
	if err != nil || root != filepath.Join(top, "repo") || !slices.Equal(named, []string{"a", "b/y.go"}) {
		t.Errorf("got %s, %v, %v", root, named, err)
	}
	for _, paths := range [][]string{{"missing"}, {"../b"}} {
		if _, _, err := Root(".", paths); err == nil || !strings.Contains(err.Error(), paths[0]) {
			t.Errorf("%v: got %v", paths, err)
		}
	}
}

func TestCommitted(t *testing.T) {
	for _, layout := range []string{"--no-split-index", "--split-index"} {
		root := t.TempDir()
		write(t, root, "app/out/a.go", "app/out/b.go")
		for _, args := range [][]string{{"init"}, {"add", "app/out/a.go"}, {"update-index", layout}} {
			if out, err := exec.Command("git", append([]string{"-C", root}, args...)...).CombinedOutput(); err != nil {
				t.Fatal(err, string(out))
			}
		}
		committed := Committed(filepath.Join(root, "app"))
		if !committed("out") || !committed("out/a.go") || committed("out/b.go") {
			t.Errorf("%s: wrong answer", layout)
		}
	}
}
