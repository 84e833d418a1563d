package cache

import (
	"bytes"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/sourcegraph/conc"
)

func open(t *testing.T, folder string) *Cache {
	t.Helper()
	c, err := Open(folder)
	must(t, err)
	return c
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestDamagedEntryIsAMiss(t *testing.T) {
	c, key := open(t, t.TempDir()), KeyOf("a")
	c.Put(key, []byte("facts"))
	if got := c.Get(key); string(got) != "facts" || c.Get(KeyOf("b")) != nil {
		t.Fatalf("got %q", got)
	}
	whole, err := os.ReadFile(c.path(key))
	must(t, err)
	for _, damaged := range [][]byte{nil, whole[:len(whole)-1], bytes.Replace(whole, []byte("facts"), []byte("fakts"), 1)} {
		must(t, os.WriteFile(c.path(key), damaged, 0o600))
		if c.Get(key) != nil {
			t.Errorf("%q was served", damaged)
		}
	}
}

func TestFolderThatCannotBeWritten(t *testing.T) {
	file := filepath.Join(t.TempDir(), "file")
	must(t, os.WriteFile(file, nil, 0o600))
	c := open(t, file)
	c.Put(KeyOf("a"), []byte("a"))
	if c.Trim(); c.Get(KeyOf("a")) != nil {
		t.Error("an entry was served")
	}
}

func TestParallelWritersLeaveWholeEntries(t *testing.T) {
	folder := t.TempDir()
	var runs conc.WaitGroup
	for i := range 8 {
		c := open(t, folder)
		runs.Go(func() {
			c.Put(KeyOf("a"), bytes.Repeat([]byte{byte(i)}, 1<<16))
			if got := c.Get(KeyOf("a")); got != nil && bytes.Count(got, got[:1]) != 1<<16 {
				t.Error("entries were mixed")
			}
		})
	}
	runs.Wait()
}

func TestLeastRecentlyUsedIsEvicted(t *testing.T) {
	c := open(t, t.TempDir())
	c.Limit = 250
	for i := range 3 {
		key := KeyOf(strconv.Itoa(i))
		c.Put(key, make([]byte, 100))
		must(t, os.Chtimes(c.path(key), time.Time{}, time.Unix(int64(1000+i), 0)))
	}
	c.Get(KeyOf("0"))
	c.Trim()
	if c.Get(KeyOf("0")) == nil || c.Get(KeyOf("1")) != nil || c.Get(KeyOf("2")) == nil {
		t.Error("the wrong entry was evicted")
	}
}

func TestClearRemovesOnlyEntries(t *testing.T) {
	folder := t.TempDir()
	c := open(t, folder)
	c.Put(KeyOf("a"), []byte("a"))
	others := []string{filepath.Join(folder, "notes"), filepath.Join(c.folder, "notes")}
	for _, name := range others {
		must(t, os.WriteFile(name, nil, 0o600))
	}
	held, err := c.Clear()
	must(t, err)
	if left, _ := c.Usage(); held.Entries != 1 || left.Entries != 0 {
		t.Errorf("held %v, left %v", held, left)
	}
	for _, name := range others {
		_, err := os.Stat(name)
		must(t, err)
	}
}

func TestGroupKeepsWhatWasUsed(t *testing.T) {
	c := open(t, t.TempDir())
	for _, version := range []string{"old", "new"} {
		g := c.Group("repo")
		g.Put("a.go", KeyOf(version), []byte(version))
		g.Save()
	}
	if g := c.Group("repo"); g.Get("a.go", KeyOf("old")) != nil || string(g.Get("a.go", KeyOf("new"))) != "new" {
		t.Error("the group holds the wrong item")
	}
}

type sample struct {
	Names, Empty, None []string
	Counts             map[string]int
	Next               *sample
	Score              float64
	On                 bool
}

func FuzzCodec(f *testing.F) {
	f.Add("a\xff", -3, 0.5)
	f.Fuzz(func(t *testing.T, name string, count int, score float64) {
		want := sample{Names: []string{name, "", name}, Empty: []string{}, Counts: map[string]int{name: count}, Next: &sample{On: true}}
		if score > 0 {
			want.Score = score
		}
		data := Encode(want)
		if got, ok := Decode[sample](data); !ok || !reflect.DeepEqual(got, want) {
			t.Errorf("got %v", got)
		}
		if _, ok := Decode[sample](data[:len(data)/2]); ok {
			t.Error("half was enough")
		}
	})
}

func TestLargeValueIsEncodedInParts(t *testing.T) {
	var want sample
	for i := range 50_000 {
		want.Names = append(want.Names, strconv.Itoa(i/2))
	}
	parts := EncodeInParts(want)
	if got, ok := Decode[sample](slices.Concat(parts...)); !ok || len(parts) < 2 || !reflect.DeepEqual(got, want) {
		t.Errorf("%d parts gave %d names", len(parts), len(got.Names))
	}
}
