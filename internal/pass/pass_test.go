package pass

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
)

type ring struct {
	name  string
	next  *ring
	cache int `pass:"-"`
}

// newRings returns a map of many cycles, which each walk meets in another order.
func newRings(last string, cache int) map[string]*ring {
	rings := map[string]*ring{}
	for i := range 50 {
		first := &ring{name: "first", cache: cache}
		first.next = &ring{name: "second", next: first}
		rings[fmt.Sprint(i)] = first
	}
	rings["49"].next.name = last
	return rings
}

func TestContent(t *testing.T) {
	file, twin := &fact.File{Path: "a.py"}, &fact.File{Path: "a.py"}
	shared := &ring{}
	for name, c := range map[string]struct {
		a, b  any
		equal bool
	}{
		"cycles in a map":       {newRings("x", 0), newRings("x", 0), true},
		"a field with the tag":  {newRings("x", 0), newRings("x", 1), true},
		"a name deep inside":    {newRings("x", 0), newRings("y", 0), false},
		"swapped values":        {map[int]int{1: 2, 2: 1}, map[int]int{1: 1, 2: 2}, false},
		"where a list ends":     {[][]string{{"a"}, {}}, [][]string{{}, {"a"}}, false},
		"one model or two":      {[]*ring{shared, shared}, []*ring{{}, {}}, false},
		"the same file":         {fact.Place{File: file}, fact.Place{File: file}, true},
		"a file that was saved": {fact.Place{File: file}, fact.Place{File: twin}, false},
	} {
		if equal := contentOf(c.a) == contentOf(c.b); equal != c.equal {
			t.Errorf("%s: equal is %t", name, equal)
		}
	}
}

func TestPartIsMadeAgainOnlyForWhatItRead(t *testing.T) {
	a, b, c, d := &fact.File{Path: "a"}, &fact.File{Path: "b"}, &fact.File{Path: "c"}, &fact.File{Path: "d"}
	var run *Run
	for i, step := range []struct {
		files                []*fact.File
		index, changed, want string
	}{
		{[]*fact.File{a, c}, "one", "", "a c"},
		{[]*fact.File{a, c}, "one", "", ""},
		{[]*fact.File{a, c}, "one", "c", "c"},
		{[]*fact.File{a, b, c}, "one", "", "b"},
		{[]*fact.File{{Path: "b"}, c}, "one", "", "b"},
		{[]*fact.File{c, d}, "two", "", "c d"},
		{[]*fact.File{c, d}, "two", "", "d"},
	} {
		run = NewRun(run)
		run.Changed("name", step.changed, "", 0)
		madeIn := Each(run, New("test", step.index), nil, step.files, func(log *Log, file *fact.File) int {
			if log.Read("name", file.Path, "", 0); file == d {
				log.Volatile()
			}
			return i
		})
		var made []string
		for j, file := range step.files {
			if madeIn[j] == i {
				made = append(made, file.Path)
			}
		}
		if got := strings.Join(made, " "); got != step.want {
			t.Errorf("step %d made %q, want %q", i, got, step.want)
		}
	}
}

func TestFaults(t *testing.T) {
	files, outer := []*fact.File{{Path: "a"}}, &Log{}
	var run *Run
	for range 2 {
		run = NewRun(run)
		run.Strict()
		Each(run, New("twice"), outer, files, func(*Log, *fact.File) *int { return new(int) })
		*Each(run, New("changed by its join"), outer, files, func(*Log, *fact.File) *int { return new(int) })[0]++
		Each(run, New("asks around"), outer, files, func(*Log, *fact.File) int {
			outer.Read("name", "b", "", 0)
			return 0
		})
		Each(run, New("twice"), outer, files, func(*Log, *fact.File) *int { return nil })
	}
	var got []string
	for _, fault := range run.Faults() {
		got = append(got, strings.Split(fault, `"`)[1])
	}
	if !slices.Equal(got, []string{"asks around", "changed by its join", "twice"}) {
		t.Errorf("the faults are %q", run.Faults())
	}
}

func TestOnlyTheReadersOfAChangedEntryRunAgain(t *testing.T) {
	files := []*fact.File{{Path: "a"}, {Path: "b"}, {Path: "c"}}
	var run *Run
	for _, step := range []struct {
		entries map[string]int
		made    int
	}{
		{map[string]int{"a": 1, "b": 2}, 3}, {map[string]int{"a": 1, "b": 2}, 0},
		{map[string]int{"a": 1, "b": 5}, 1}, {map[string]int{"b": 5, "c": 3}, 2},
	} {
		run = NewRun(run)
		numbers := NewLookup(run, "numbers", step.entries)
		got := Each(run, New("read"), nil, files, func(log *Log, file *fact.File) int { return numbers.Get(log, file.Path) })
		want := []int{step.entries["a"], step.entries["b"], step.entries["c"]}
		if made := run.Made()["read"]; made != step.made || !slices.Equal(got, want) {
			t.Errorf("%v: %d parts made, and they hold %v", step.entries, made, got)
		}
		run.Close()
	}
}

func TestCallersOfParallelShareTheCores(t *testing.T) {
	var running, done atomic.Int64
	var callers sync.WaitGroup
	for count := range 20 {
		callers.Go(func() {
			Parallel(count, func(i int) {
				if now := running.Add(1); now > int64(cap(cores)) {
					t.Errorf("%d run at once", now)
				}
				runtime.Gosched()
				running.Add(-1)
				done.Add(int64(i + 1))
			})
		})
	}
	callers.Wait()
	// That is 1 + (1+2) + ... + (1+...+19).
	if done.Load() != 1330 {
		t.Errorf("the numbers add up to %d", done.Load())
	}
}
