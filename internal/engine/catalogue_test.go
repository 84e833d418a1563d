package engine

import (
	"context"
	"path"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/tools/txtar"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/repo/config"
	"github.com/shadowscan/shadowscan/internal/repo/walk"
)

func listArchive(t *testing.T, archive *txtar.Archive) Input {
	t.Helper()
	tree := fstest.MapFS{}
	for _, file := range archive.Files {
		tree[file.Name] = &fstest.MapFile{Data: file.Data}
	}
	entries, skipped, err := walk.List(tree, walk.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return Input{Tree: tree, Entries: entries, Skipped: skipped, Settings: config.Default()}
}

func scanArchive(t *testing.T, archive *txtar.Archive) *Result {
	t.Helper()
	result, err := Run(context.Background(), listArchive(t, archive))
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// A library whose rows pick expressions must be matched in some case. One that only code reads must name a case's file.
func TestEveryCatalogueFileHasACase(t *testing.T) {
	cases, err := filepath.Glob("../../testdata/cases/*/*.txtar")
	if err != nil {
		t.Fatal(err)
	}
	matched, told := map[string]bool{}, ""
	for _, name := range cases {
		archive, err := txtar.ParseFile(name)
		if err != nil {
			t.Fatal(err)
		}
		told += strings.ToLower(name + string(txtar.Format(archive)))
		scan := scanArchive(t, archive).Scan
		for _, file := range scan.Files {
			e := scan.NewEvaluator()
			for id := range file.Len() {
				for _, row := range e.Rows(file.Node(id), nil) {
					matched[row.Library.File] = true
				}
			}
		}
	}
	for _, folder := range catalog.Folders {
		libraries, err := catalog.Folder(folder)
		if err != nil {
			t.Fatal(err)
		}
		for _, l := range libraries {
			word, _, _ := strings.Cut(strings.TrimSuffix(path.Base(l.File), ".yaml"), "-")
			if !matched[l.File] && (picks(l) || !strings.Contains(told, word)) {
				t.Errorf("%s has no case", l.File)
			}
		}
	}
}

func picks(l *catalog.Library) bool {
	for _, row := range l.Rows {
		if len(row.Call)+len(row.Index)+len(row.Member) > 0 {
			return true
		}
	}
	return false
}
