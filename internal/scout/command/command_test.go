package command

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/shadowscan/shadowscan/internal/scout/cite"
	"github.com/shadowscan/shadowscan/internal/scout/stack"
)

// TestFind reads the repositories in testdata, whose comments list their commands, as saved on Unix and on Windows.
func TestFind(t *testing.T) {
	names, err := filepath.Glob("testdata/*.txtar")
	if err != nil || len(names) == 0 {
		t.Fatal("no cases", err)
	}
	for _, name := range names {
		archive, err := txtar.ParseFile(name)
		if err != nil {
			t.Fatal(err)
		}
		if got := commandsIn(t, archive); got != string(archive.Comment) {
			t.Errorf("%s: got\n%s", name, got)
		}
		for i, file := range archive.Files {
			archive.Files[i].Data = []byte("\ufeff" + strings.ReplaceAll(string(file.Data), "\n", "\r\n"))
		}
		if got := commandsIn(t, archive); got != string(archive.Comment) {
			t.Errorf("%s with a BOM and CRLF: got\n%s", name, got)
		}
	}
}

func commandsIn(t *testing.T, archive *txtar.Archive) (list string) {
	tree, err := txtar.FS(archive)
	if err != nil {
		t.Fatal(err)
	}
	var paths []string
	for _, file := range archive.Files {
		paths = append(paths, file.Name)
	}
	sources := cite.NewSources(tree, nil)
	for _, c := range Find(sources, stack.Read(sources, paths, nil), paths, nil) {
		e := c.Evidence[0]
		list += fmt.Sprintf("%s: %s (%s:%d)\n", c.Purpose, c.Command, e.File, e.Line)
		if !strings.Contains(strings.Split(sources.Text(e.File), "\n")[e.Line-1], e.Quote) {
			t.Errorf("%v does not hold", e)
		}
	}
	return list
}

func FuzzReaders(f *testing.F) {
	f.Add("a: b\n\tgo test\ndefine x\n[scripts]\na = 1\n[scripts.b]")
	f.Add(`{"scripts": {"a": ["b", {"cmd": "c"}]}}`)
	f.Add("package main\nfunc (Test) Unit() {}\nfunc () A() {}")
	f.Fuzz(func(t *testing.T, text string) {
		for _, read := range []func(string) []task{readRecipes, readMagefile, entriesOf("scripts"), tableOf("scripts")} {
			for _, task := range read(text) {
				if _, distance := task.purpose(); task.line < 1 || distance < 0 {
					t.Errorf("%q is on line %d, at a distance of %d", task.name, task.line, distance)
				}
			}
		}
	})
}
