package scanner_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/shadowscan/shadowscan/graph"
	"github.com/shadowscan/shadowscan/report"
	"github.com/shadowscan/shadowscan/scanner"
)

// orchard opens a small repository from its folder trees.
func orchard(t *testing.T, paths ...string) *scanner.Repository {
	root := t.TempDir()
	for name, text := range map[string]string{
		".shadowscan.yaml":            "",
		"migrations/001_trees/up.sql": "CREATE TABLE trees (id int, height int);\n",
		"trees/base.py":               "class Plant:\n    pass\n",
		"trees/apple.py": "from trees.base import Plant\n\n\nclass Apple(Plant):\n    def tallest(self, cursor):\n" +
			"        cursor.execute('SELECT max(height) FROM trees')\n",
		"press/cider.py":      "def press_tallest(cursor):\n    cursor.execute('SELECT id, max(height) FROM trees')\n",
		"tests/test_apple.py": "from trees.apple import Apple\n\n\ndef test_apple():\n    Apple()\n",
	} {
		name = filepath.Join(root, name)
		must(0, os.MkdirAll(filepath.Dir(name), 0o777))
		must(0, os.WriteFile(name, []byte(text), 0o666))
	}
	return must(scanner.Open(scanner.Options{Dir: filepath.Join(root, "trees"), Paths: paths, NoCache: true}))
}

func TestFromAFolderScanReportsItAndImpactTheRoot(t *testing.T) {
	repository := orchard(t)
	for _, site := range must(repository.Scan(t.Context())).Sites {
		if site.File != "trees/apple.py" {
			t.Errorf("scan reports %s", site.File)
		}
	}
	for _, target := range []string{"trees.height", "column:public.Trees.Height", "apple.py:6", "trees/apple.py:6"} {
		sites := must(repository.Impact(t.Context(), target)).Sites
		if !slices.ContainsFunc(sites, func(site report.Site) bool { return site.File == "press/cider.py" }) {
			t.Errorf("the impact of %s has the sites %v", target, sites)
		}
	}
}

func TestSearchFromALine(t *testing.T) {
	results := must(orchard(t).Search(t.Context(), "apple.py:5", 1))
	if len(results) != 1 || results[0].Symbol != "press_tallest" {
		t.Errorf("got %v", results)
	}
	if results = must(orchard(t, "../press").Search(t.Context(), "tallest", 5)); len(results) != 1 {
		t.Errorf("below press, got %v", results)
	}
}

func TestBadQuestionsOfferAMend(t *testing.T) {
	repository := orchard(t)
	check := func(want string, err error) {
		t.Helper()
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("the error is %v, which lacks %q", err, want)
		}
	}
	for target, want := range map[string]string{"trees.hieght": "column:trees.height", "Appel": "Apple", " ": "needs a target"} {
		_, err := repository.Impact(t.Context(), target)
		check(want, err)
	}
	for query, want := range map[string]string{"trees/aple.py:1": "trees/apple.py", "apple.py:99": "1 to 6", "": "some words"} {
		_, err := repository.Search(t.Context(), query, 5)
		check(want, err)
	}
}

func TestGraphGrains(t *testing.T) {
	repository := orchard(t, "..")
	edges := must(repository.Graph(t.Context(), scanner.ByFile)).Edges()
	for _, want := range []graph.Edge{
		{From: "trees/apple.py", To: "trees/base.py", Kind: "inherit", Count: 1},
		{From: "tests/test_apple.py", To: "trees/apple.py", Kind: "call", Count: 1},
		{From: "press/cider.py", To: "column:trees.height", Kind: "read", Ghost: true, Count: 1},
	} {
		if !slices.Contains(edges, want) {
			t.Errorf("%v is not among %v", want, edges)
		}
	}
	var ids []string
	for _, node := range must(repository.Graph(t.Context(), scanner.ByModule)).Nodes() {
		ids = append(ids, node.ID)
	}
	if got := strings.Join(ids, " "); got != "migrations press table:trees trees" {
		t.Errorf("by module, the nodes are %s", got)
	}
}
