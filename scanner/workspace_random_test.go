package scanner_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"hash/fnv"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/shadowscan/shadowscan/internal/engine"
	"github.com/shadowscan/shadowscan/report"
	"github.com/shadowscan/shadowscan/scanner"
)

var (
	editSeed   = flag.Uint64("seed", 1, "chooses the random edits")
	editRounds = flag.Int("rounds", 1, "how often each file of a case is edited")
)

// TestWorkspaceGivesTheBytesOfAColdScan holds every detector to the rules of package pass. It edits each case at
// random, and after each edit compares a workspace's report with that of a new scan of the same files.
func TestWorkspaceGivesTheBytesOfAColdScan(t *testing.T) {
	cases := os.DirFS(filepath.Join("..", "testdata", "cases"))
	err := fs.WalkDir(cases, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(name, ".txtar") {
			return err
		}
		data, err := fs.ReadFile(cases, name)
		t.Run(strings.TrimSuffix(name, ".txtar"), func(t *testing.T) {
			t.Parallel()
			seed := fnv.New64()
			_, _ = seed.Write([]byte(name))
			newEditor(t, txtar.Parse(data), rand.New(rand.NewPCG(*editSeed, seed.Sum64()))).run()
		})
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

// editor changes the files of a workspace.
type editor struct {
	*testing.T
	random    *rand.Rand
	workspace *scanner.Workspace
	files     map[string]string
	// change holds what the case's own change writes, and "" for what it deletes.
	change map[string]string
	steps  []string
	// cold holds the report of a cold scan for each state of the files.
	cold map[string]string
}

func newEditor(t *testing.T, archive *txtar.Archive, random *rand.Rand) *editor {
	e := &editor{T: t, random: random, files: map[string]string{}, change: map[string]string{}}
	for _, file := range archive.Files {
		if strings.ContainsAny(file.Name[:1], "+-") {
			e.change[file.Name[1:]] = string(file.Data)
		} else {
			e.files[file.Name] = string(file.Data)
		}
	}
	e.cold = map[string]string{}
	e.workspace = must(scanner.OpenWorkspace(plain(writeTree(t, t.TempDir(), e.files))))
	engine.StrictWorkspace(e.workspace)
	return e
}

func plain(root string) scanner.Options {
	return scanner.Options{Root: root, NoCache: true, Similarity: new(false)}
}

// mostEdited bounds the files of a case that one round edits.
const mostEdited = 3

func (e *editor) run() {
	// A case that runs into a limit takes long, so it gets one edit.
	if repository, err := e.workspace.Repository(); err == nil {
		scan := must(engine.Inspect(e.Context(), repository)).Scan
		if len(scan.Overruns())+len(scan.Limits()) > 0 {
			name := scan.Files[e.random.IntN(len(scan.Files))].Path
			e.write(name, "\n"+e.files[name])
			e.check("add line 1 in " + name)
			return
		}
	}
	for range *editRounds {
		names := slices.Sorted(maps.Keys(e.files))
		e.random.Shuffle(len(names), func(i, j int) { names[i], names[j] = names[j], names[i] })
		names = slices.DeleteFunc(names, func(name string) bool { return name == ".shadowscan.yaml" })
		for _, name := range names[:min(len(names), mostEdited)] {
			before := e.files[name]
			after, how := e.edited(before)
			e.write(name, after)
			e.check(how + " in " + name)
			// The way back shows whether a lookup that found nothing was recorded.
			e.write(name, before)
			e.check("undo that")
		}
		if len(names) > 0 {
			e.moveAbout(names[e.random.IntN(len(names))])
		}
	}
	for name, text := range e.change {
		e.write(name, text)
	}
	if len(e.change) > 0 {
		e.check("make the case's change")
	}
}

func (e *editor) moveAbout(name string) {
	text := e.files[name]
	e.write(name, "")
	if e.random.IntN(2) == 0 {
		e.check("delete " + name)
	} else {
		moved := path.Join(path.Dir(name), []string{"moved/", "old_"}[e.random.IntN(2)]+path.Base(name))
		e.write(moved, text)
		e.check("rename " + name + " to " + moved)
		e.write(moved, "")
	}
	e.write(name, text)
	e.check("undo that")
}

var word = regexp.MustCompile(`[A-Za-z_]\w{2,}`)

func (e *editor) edited(text string) (after, how string) {
	lines, words := strings.SplitAfter(text, "\n"), word.FindAllString(text, -1)
	line := e.random.IntN(len(lines))
	switch choice := e.random.IntN(5); {
	case choice == 0 && len(words) > 0, choice == 1 && len(words) > 0:
		old := words[e.random.IntN(len(words))]
		return strings.ReplaceAll(text, old, old+"x"), "rename " + old
	case choice == 2:
		return strings.Join(slices.Delete(lines, line, line+1), ""), fmt.Sprint("delete line ", line+1)
	case choice == 3:
		return strings.Join(lines[:line/2], "") + "\n", fmt.Sprint("cut after line ", line/2)
	}
	return strings.Join(slices.Insert(lines, line/2, "\n"), ""), fmt.Sprint("add line ", line/2+1)
}

// write changes a file on the disk or in a buffer. An empty text deletes it.
func (e *editor) write(name, text string) {
	if text != "" && e.random.IntN(3) > 0 {
		e.ok(e.workspace.SetOverlay(name, []byte(text)))
	} else {
		e.ok(e.workspace.ClearOverlay(name))
		e.ok(os.RemoveAll(filepath.Join(e.workspace.Root, name)))
		if text != "" {
			writeTree(e.T, e.workspace.Root, map[string]string{name: text})
		}
		e.workspace.Refresh()
	}
	if e.files[name] = text; text == "" {
		delete(e.files, name)
	}
}

func (e *editor) ok(err error) {
	if err != nil {
		e.Fatal(err)
	}
}

func (e *editor) check(step string) {
	e.steps = append(e.steps, step)
	state := fmt.Sprintf("%q", e.files)
	if _, known := e.cold[state]; !known {
		e.cold[state] = asText(scanner.Scan(e.Context(), plain(writeTree(e.T, e.TempDir(), e.files))))
	}
	repository, err := e.workspace.Repository()
	got := asText(nil, err)
	if err == nil {
		got = asText(repository.Scan(e.Context()))
		result := must(engine.Inspect(e.Context(), repository))
		if faults := result.Run.Faults(); len(faults) > 0 {
			e.Fatal(strings.Join(faults, "\n"))
		}
	}
	if want := e.cold[state]; got != want {
		e.Fatalf("A pass reads something that it does not declare, or has a side effect. After: %s.\n%s",
			strings.Join(e.steps, "; "), firstDifference(got, want))
	}
}

func asText(r *report.Report, err error) string {
	if err != nil {
		return err.Error()
	}
	return string(must(json.Marshal(r)))
}

func firstDifference(got, want string) string {
	const context = 400
	at := 0
	for at < min(len(got), len(want)) && got[at] == want[at] {
		at++
	}
	around := func(text string) string { return text[max(at-context, 0):min(at+context, len(text))] }
	return fmt.Sprintf("The workspace says:\n%s\n\nA cold scan says:\n%s", around(got), around(want))
}
