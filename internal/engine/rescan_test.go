package engine

import (
	"encoding/json"
	"io/fs"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/repo/walk"
)

func TestRescanGivesTheReportOfAWholeAnalysis(t *testing.T) {
	cases, err := filepath.Glob("../../testdata/cases/*/*.txtar")
	if err != nil {
		t.Fatal(err)
	}
	asText := func(result *Result, err error) string {
		if err != nil {
			t.Fatal(err)
		}
		text, _ := json.Marshal(result.Report)
		return string(text)
	}
	relinked := 0
	for i, name := range cases {
		archive, err := txtar.ParseFile(name)
		if err != nil {
			t.Fatal(err)
		}
		archive.Files = slices.DeleteFunc(archive.Files, func(file txtar.File) bool { return !fs.ValidPath(file.Name) })
		if len(archive.Files) == 0 {
			continue
		}
		in := listArchive(t, archive)
		files, skipped, _ := Read(t.Context(), in)
		head, err := AnalyzeForRescan(t.Context(), in, files, skipped)
		before := asText(head, err)

		random := rand.New(rand.NewPCG(uint64(i), 0))
		changed := &archive.Files[random.IntN(len(archive.Files))]
		changed.Data = []byte(damage(string(changed.Data), random))
		isSame := func(name string) bool { return name != changed.Name }
		in = listArchive(t, archive)
		in.Known = func(entry walk.Entry) *fact.File {
			if !isSame(entry.Path) {
				return nil
			}
			return head.Scan.Program.FileAt(entry.Path)
		}
		files, skipped, _ = Read(t.Context(), in)
		base, err := head.Rescan(t.Context(), in, files, skipped, isSame)
		if asText(base, err) != asText(Analyze(t.Context(), in, files, skipped)) {
			t.Errorf("%s: the reports differ after a change of %s to:\n%s", name, changed.Name, changed.Data)
		}
		if asText(head, nil) != before {
			t.Errorf("%s: the first report was changed", name)
		}
		if base.Scan.Projects == head.Scan.Projects {
			relinked++
		}
	}
	if relinked < len(cases)/2 {
		t.Errorf("only %d of %d cases took over the first scan", relinked, len(cases))
	}
}
