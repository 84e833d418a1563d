package scanner_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/shadowscan/shadowscan/scanner"
)

// replies returns what a scan, an impact and a search say, and how many files had to be parsed.
func replies(t *testing.T, options scanner.Options) (text string, parsed int) {
	t.Helper()
	r, err := scanner.Open(options)
	if err != nil {
		t.Fatal(err)
	}
	scan, scanErr := r.Scan(t.Context())
	impact, impactErr := r.Impact(t.Context(), "table:users")
	hits, searchErr := r.Search(t.Context(), "getenv", 5)
	data, err := json.Marshal([]any{scan, impact, hits, fmt.Sprint(scanErr, impactErr, searchErr)})
	if err != nil {
		t.Fatal(err)
	}
	_, parsed = r.CacheUse()
	return string(data), parsed
}

func cacheEntries(t *testing.T, folder string) []string {
	t.Helper()
	names, err := filepath.Glob(filepath.Join(folder, "*", "*"))
	if err != nil || len(names) == 0 {
		t.Fatal("the cache is empty", err)
	}
	return names
}

func TestOnlyChangedContentIsParsed(t *testing.T) {
	options := scanner.Options{Root: writeTree(t, t.TempDir(), sample), CacheDir: t.TempDir()}
	replies(t, options)
	if _, parsed := replies(t, options); parsed != 0 {
		t.Errorf("parsed %d files, though none changed", parsed)
	}
	// The edit keeps the size and the time.
	name := filepath.Join(options.Root, "a.ts")
	info, err := os.Stat(name)
	if err != nil {
		t.Fatal(err)
	}
	writeTree(t, options.Root, map[string]string{"a.ts": strings.ReplaceAll(sample["a.ts"], "A_TS", "B_TS")})
	if err := os.Chtimes(name, info.ModTime(), info.ModTime()); err != nil {
		t.Fatal(err)
	}
	got, parsed := replies(t, options)
	if want, _ := replies(t, scanner.Options{Root: options.Root, NoCache: true}); got != want || parsed != 1 {
		t.Errorf("parsed %d files, and got\n%s\nwant\n%s", parsed, got, want)
	}
}

func TestAScanIsKeptOnlyOnceItsBackgroundWorkHasRun(t *testing.T) {
	var pending []func()
	options := scanner.Options{Root: writeTree(t, t.TempDir(), sample), CacheDir: t.TempDir()}
	options.Background = func(work func()) { pending = append(pending, work) }
	want, _ := replies(t, options)
	if len(pending) != 1 {
		t.Fatalf("got %d pieces of background work, want the one that writes the scan", len(pending))
	}
	pending[0]()
	if got, _ := replies(t, options); got != want || len(pending) != 1 {
		t.Errorf("scanned %d times, and got\n%s\nwant\n%s", len(pending), got, want)
	}
}

func TestDamagedCacheOnlySlows(t *testing.T) {
	options := scanner.Options{Root: writeTree(t, t.TempDir(), sample), CacheDir: t.TempDir()}
	want, all := replies(t, options)
	for _, name := range cacheEntries(t, options.CacheDir) {
		if err := os.Truncate(name, 20); err != nil {
			t.Fatal(err)
		}
	}
	if got, parsed := replies(t, options); got != want || parsed != all {
		t.Errorf("parsed %d of %d files, and got %s", parsed, all, got)
	}
}

func TestCacheIsPrivateAndHoldsNoSecret(t *testing.T) {
	const key = "Hs5Jy8Cf3Gw6Bn2Xq7Vr4Dm9"
	options := scanner.Options{CacheDir: t.TempDir(), Root: writeTree(t, t.TempDir(), map[string]string{
		"a.py": "import os\nsend(os.getenv('A'), api_key='" + key + "')\n",
		"b.py": "import os\nsend(os.getenv('B'), '" + key + "')\n",
	})}
	replies(t, options)
	writeTree(t, options.Root, map[string]string{"c.py": "pass\n"})
	if text, _ := replies(t, options); strings.Contains(text, key) {
		t.Error("facts from the cache show the secret")
	}
	for _, name := range cacheEntries(t, options.CacheDir) {
		data, _ := os.ReadFile(name)
		info, err := os.Stat(name)
		if err != nil || bytes.Contains(bytes.ToLower(data), bytes.ToLower([]byte(key))) || runtime.GOOS != "windows" && info.Mode()&0o077 != 0 {
			t.Errorf("%s gives something away (%v)", name, err)
		}
	}
}
