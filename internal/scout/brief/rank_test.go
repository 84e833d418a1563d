package brief

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/shadowscan/shadowscan/internal/ask/similar"
	"github.com/shadowscan/shadowscan/internal/engine"
	"github.com/shadowscan/shadowscan/internal/repo/config"
	"github.com/shadowscan/shadowscan/internal/repo/git"
	"github.com/shadowscan/shadowscan/internal/repo/walk"
	"github.com/shadowscan/shadowscan/internal/scout/research"
	"github.com/shadowscan/shadowscan/internal/scout/survey"
)

// keyFilesOf returns the key files for a task, among some files and a dozen that have nothing to do with it.
func keyFilesOf(t *testing.T, task string, files map[string]string, changes []git.Change) (paths []string) {
	t.Helper()
	tree := fstest.MapFS{}
	for i := range 12 {
		tree[fmt.Sprintf("misc/m%d.py", i)] = &fstest.MapFile{Data: []byte("x = 1\n")}
	}
	for name, text := range files {
		tree[name] = &fstest.MapFile{Data: []byte(text)}
	}
	entries, _, err := walk.List(tree, walk.Options{})
	if err != nil {
		t.Fatal(err)
	}
	input := engine.Input{Tree: tree, Entries: entries, Settings: config.Default()}
	scan, err := engine.Run(context.Background(), input)
	if err != nil {
		t.Fatal(err)
	}
	index := NewIndex(survey.New(tree, entries, scan), similar.New(scan.Scan.Files), changes)
	b, err := index.Brief(context.Background(), task, nil, research.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for _, key := range b.KeyFiles {
		paths = append(paths, key.File)
	}
	return paths
}

// In each case the near miss would win a tie, since its path sorts first.
func TestAFileComesBeforeItsNearMiss(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		task, file, nearMiss string
		files                map[string]string
	}{
		"a phrase in a label": {"round the firing cost", "b.py", "a.py", map[string]string{
			"a.py": "x = 'Cost, firing'\n", "b.py": "x = 'Firing cost'\n",
		}},
		"a quotation": {`why "kiln: too hot" appears`, "b.py", "a.py", map[string]string{
			"a.py": "x = 'Kiln too hot'\n", "b.py": "x = 'kiln: too hot'\n",
		}},
		"a word that the path shortens": {"log each authentication", "auth/x.py", "atlas/x.py", map[string]string{
			"atlas/x.py": "log = 1\n", "auth/x.py": "log = 1\n",
		}},
		"a folder's index": {"stack the shelves by kiln", "kiln/index.js", "kiln/door.js", map[string]string{
			"kiln/door.js": "stack()\n", "kiln/index.js": "stack()\n",
		}},
		"two words in one path": {"glaze export by kiln", "glaze/export/x.py", "export/kiln/x.py", map[string]string{
			"export/kiln/x.py": "y = 1\n", "glaze/export/x.py": "y = 1\n",
		}},
		"a word that says something": {"default glaze", "b.py", "a.py", map[string]string{
			"a.py": "x = 'default'\n", "b.py": "x = 'glaze'\n",
		}},
		"settings for a toggle": {"a toggle for glaze", "preferences.py", "pots.py", map[string]string{
			"pots.py": "glaze = 1\n", "preferences.py": "glaze = 1\n",
		}},
		"no settings without one": {"a price for glaze", "pots.py", "preferences.py", map[string]string{
			"pots.py": "glaze = 1\n", "preferences.py": "glaze = 1\n",
		}},
		"a screen for a button": {"a button for glaze", "y.jsx", "x.js", map[string]string{
			"x.js": "glaze()\n", "y.jsx": "glaze()\n",
		}},
		"what the best file uses": {"thicker glaze", "mix.py", "arm.py", map[string]string{
			"glaze.py": "import mix\ndef glaze(): pass\nmix.go()\n",
			"mix.py":   "def go(): return 'thicker'\n", "arm.py": "def go(): return 'thicker'\n",
		}},
		"a file that is all about the best one": {"thicker glaze", "b.py", "a.py", map[string]string{
			"glaze.py": "def glaze(): pass\ncone_number = peak_heat = 1\n",
			"a.py":     "peak_heat = door_seal = fan_speed = 1\n", "c.py": "door_seal = fan_speed = 1\n",
			"b.py": "cone_number = top_rack = low_rack = 1\n",
		}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			got := keyFilesOf(t, c.task, c.files, nil)
			if at := slices.Index(got, c.file); at < 0 || slices.Contains(got[:at], c.nearMiss) {
				t.Errorf("got %q, want %s before %s", got, c.file, c.nearMiss)
			}
		})
	}
}

func TestALateCommitCountsForMoreThanAnOldOne(t *testing.T) {
	t.Parallel()
	changes := slices.Repeat([]git.Change{{Subject: "work", Files: []string{"README.md"}}}, 500)
	changes[0].Files, changes[498].Files, changes[499].Files = []string{"b.py"}, []string{"a.py"}, []string{"a.py"}
	got := keyFilesOf(t, "thicker glaze", map[string]string{"a.py": "glaze = 1\n", "b.py": "glaze = 1\n"}, changes)
	if !slices.Equal(got, []string{"b.py", "a.py"}) {
		t.Errorf("got %q, want b.py and then a.py", got)
	}
}

func TestAKindOfChangeAloneFindsNoFile(t *testing.T) {
	t.Parallel()
	files := map[string]string{"preferences.py": "x = 1\n", "shelf.jsx": "x()\n"}
	for _, task := range []string{"a toggle button for zebras", `"" 1 2 ` + strings.Repeat("é ", 500)} {
		if got := keyFilesOf(t, task, files, nil); got != nil {
			t.Errorf("%.30s: got %q, want none", task, got)
		}
	}
}

func TestFormsOfAWord(t *testing.T) {
	t.Parallel()
	for pair, want := range map[[2]string]bool{
		{"config", "configurable"}: true, {"exporter", "exports"}: true, {"validator", "validation"}: true,
		{"cat", "category"}: false, {"postgresql", "post"}: false,
	} {
		if got := isFormOf(stems(pair[0])[0], stems(pair[1])[0]); got != want {
			t.Errorf("%s in a path, for %s in a task: got %t", pair[0], pair[1], got)
		}
	}
}
