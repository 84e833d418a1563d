package resolve_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/tools/txtar"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/source"
	"github.com/shadowscan/shadowscan/internal/repo/project"
	"github.com/shadowscan/shadowscan/internal/repo/walk"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

func link(t *testing.T, archive *txtar.Archive) *resolve.Program {
	t.Helper()
	slices.SortFunc(archive.Files, func(a, b txtar.File) int { return strings.Compare(a.Name, b.Name) })
	tree := fstest.MapFS{}
	var paths []string
	var files []*fact.File
	for _, f := range archive.Files {
		tree[f.Name], paths = &fstest.MapFile{Data: f.Data}, append(paths, f.Name)
		file, err := source.Read(walk.Entry{Path: f.Name}, f.Data)
		if err != nil {
			t.Fatal(err)
		}
		if file != nil {
			files = append(files, file)
		}
	}
	program, err := resolve.NewProgram(context.Background(), nil, files, project.NewIndex(tree, paths, files), nil)
	if err != nil {
		t.Fatal(err)
	}
	return program
}

// show writes a value's spellings, or its origin after "@".
func show(v *resolve.Value) string {
	var readings []string
	for option := range v.Options() {
		if option.Kind == resolve.External {
			readings = append(readings, "@"+option.Text)
			continue
		}
		for _, spelling := range option.Spellings() {
			readings = append(readings, spelling.String())
		}
	}
	return strings.Join(readings, " | ")
}

// Each call want(EXPRESSION, "value") in the archive states what the evaluator must make of the expression.
func TestValues(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/values.txtar")
	if err != nil {
		t.Fatal(err)
	}
	program, checked := link(t, archive), 0
	for _, file := range program.Files {
		e := program.NewEvaluator()
		for call := range file.Root().Below(fact.Call) {
			if call.CallName() != "want" {
				continue
			}
			checked++
			want, _ := call.Arg(1).Constant()
			if got := show(e.Eval(call.Arg(0))); got != want {
				t.Errorf("%s:%d: %s is %q, want %q", file.Path, call.At().Line(), call.Arg(0).Code(), got, want)
			}
		}
	}
	if written := strings.Count(string(txtar.Format(archive)), "want("); checked != written {
		t.Errorf("checked %d values of %d", checked, written)
	}
}

func TestLimitsAreListed(t *testing.T) {
	doubling := "-- a.py --\nA0 = 'x'\n"
	for i := range 60 {
		doubling += fmt.Sprintf("A%d = A%d + A%d\n", i+1, i, i)
	}
	for reason, files := range map[string]string{
		"pieces": doubling,
		"cycle":  "-- a.go --\npackage a\nconst A = B + \"a\"\nconst B = A + \"b\"\n",
	} {
		limits := link(t, txtar.Parse([]byte(files))).Limits()
		if len(limits) != 1 || !strings.Contains(limits[0].Reason, reason) {
			t.Errorf("got %v, want one limit about %s", limits, reason)
		}
	}
}

func TestCallsThroughAnInterfaceReachItsImplementation(t *testing.T) {
	program := link(t, txtar.Parse([]byte(`-- a.go --
package a
type Store interface{ Load(id int) string }
type disk struct{}
func (disk) Load(id int) string { return "" }
type other struct{}
func (other) Load() {}
func show(s Store) { s.Load(1) }
`)))
	var callers []int
	for function := range program.Files[0].Root().Below(fact.Func) {
		if function.Kid(fact.Owner).OK() {
			callers = append(callers, len(program.Callers(function)))
		}
	}
	if !slices.Equal(callers, []int{1, 0}) {
		t.Errorf("callers of disk.Load and other.Load: %v", callers)
	}
}
