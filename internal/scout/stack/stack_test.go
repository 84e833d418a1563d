package stack

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/shadowscan/shadowscan/internal/scout/cite"
)

// TestRead reads the repositories in testdata, whose comments list their stacks.
func TestRead(t *testing.T) {
	names, err := filepath.Glob("testdata/*.txtar")
	if err != nil || len(names) == 0 {
		t.Fatal("no cases", err)
	}
	for _, name := range names {
		archive, err := txtar.ParseFile(name)
		if err != nil {
			t.Fatal(err)
		}
		tree, err := txtar.FS(archive)
		if err != nil {
			t.Fatal(err)
		}
		var paths []string
		for _, file := range archive.Files {
			paths = append(paths, file.Name)
		}
		sources, got := cite.NewSources(tree, nil), ""
		s := Read(sources, paths, nil)
		for _, e := range s.Entries {
			if e.Via != "" {
				e.Version = "via " + e.Via
			}
			got += fmt.Sprintf("%s: %s:%d\n", strings.TrimSpace(e.Category+" "+e.Name+" "+e.Version), e.Evidence[0].File, e.Evidence[0].Line)
			if slices.ContainsFunc(e.Evidence, func(e cite.Evidence) bool {
				return !strings.Contains(strings.Split(sources.Text(e.File), "\n")[e.Line-1], e.Quote)
			}) {
				t.Errorf("%s: %v does not hold", name, e.Evidence)
			}
		}
		if got != string(archive.Comment) || strings.Contains(fmt.Sprint(s), "hunter22") {
			t.Errorf("%s: got\n%s", name, got)
		}
	}
}

func FuzzLockfiles(f *testing.F) {
	f.Add(`{"packages": [{"name": "a", "version": "1"}]}]`)
	f.Add("@:\n  version\n\": [\"\nimporters:\n  .: {dependencies: {a: []}}")
	f.Fuzz(func(t *testing.T, text string) {
		for _, kind := range lockfiles {
			pins := lock{}
			kind.read(pins, text)
			if len(pins[""]) > 0 {
				t.Errorf("%s pins a package without a name", kind.name)
			}
		}
	})
}
