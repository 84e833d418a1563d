package scanner_test

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/shadowscan/shadowscan/scanner"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// answers returns, as text, a scan and what is then said about some of its resources, each asked as a new run would.
func answers(t *testing.T, options scanner.Options, cores int) string {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
	scan := must(scanner.Scan(t.Context(), options))
	texts := []string{string(must(json.MarshalIndent(scan, "", " ")))}
	for i := 0; i < len(scan.Sites); i += len(scan.Sites)/3 + 1 {
		for _, target := range []string{scan.Sites[i].Resource, scan.Sites[i].File} {
			impact := must(must(scanner.Open(options)).Impact(t.Context(), target))
			texts = append(texts, string(must(json.MarshalIndent(impact, "", " "))))
		}
	}
	found := must(must(scanner.Open(options)).Search(t.Context(), "user email order", 10))
	return strings.Join(append(texts, fmt.Sprint(found)), "\n")
}

// disturb edits, deletes, renames or copies one file, and says what it did.
func disturb(random *rand.Rand, root string) (string, error) {
	var files []string
	err := filepath.WalkDir(root, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && entry.Name() != ".shadowscan.yaml" {
			files = append(files, name)
		}
		return err
	})
	if err != nil {
		return "", err
	}
	name := files[random.IntN(len(files))]
	elsewhere := filepath.Join(filepath.Dir(files[random.IntN(len(files))]), "other_"+filepath.Base(name))
	lines := strings.SplitAfter(string(must(os.ReadFile(name))), "\n")
	a, b := random.IntN(len(lines)), random.IntN(len(lines))
	switch random.IntN(6) {
	case 0:
		return "deleting " + name, os.Remove(name)
	case 1:
		return "renaming " + name, os.Rename(name, elsewhere)
	case 2:
		name = elsewhere
	case 3:
		// The size stays as it was.
		lines[a], lines[b] = lines[b], lines[a]
	default:
		lines = slices.Delete(lines, a, a+1)
	}
	return "writing " + name, os.WriteFile(name, []byte(strings.Join(lines, "")), 0o666)
}

func TestSameBytesWarmOrColdOnAnyCores(t *testing.T) {
	root, random := t.TempDir(), rand.New(rand.NewPCG(8, 8))
	if err := os.CopyFS(root, os.DirFS("../testdata/demo")); err != nil {
		t.Fatal(err)
	}
	cached := scanner.Options{Root: root, CacheDir: t.TempDir()}
	for step, last := 0, "nothing"; step < 15; step++ {
		cold := strings.Split(answers(t, scanner.Options{Root: root, NoCache: true}, 1), "\n")
		for _, state := range []string{"after the change", "with nothing changed"} {
			for i, line := range strings.Split(answers(t, cached, 4), "\n") {
				if i >= len(cold) || line != cold[i] {
					t.Fatalf("step %d, %s: %s the cache gives %q, which a cold scan does not", step, last, state, line)
				}
			}
		}
		last = must(disturb(random, root))
	}
}

func TestImpactNeedsNoParsingAfterAScan(t *testing.T) {
	options := scanner.Options{Root: "testdata/shop", CacheDir: t.TempDir()}
	must(scanner.Scan(t.Context(), options))
	repository := must(scanner.Open(options))
	impact := must(repository.Impact(t.Context(), "revenue"))
	if hits, misses := repository.CacheUse(); hits == 0 || misses > 0 || len(impact.Dependents) != 1 {
		t.Errorf("%d hits, %d misses and the dependents %v", hits, misses, impact.Dependents)
	}
}
