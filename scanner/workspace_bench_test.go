package scanner_test

import (
	"cmp"
	"flag"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"runtime/pprof"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/shadowscan/shadowscan/internal/engine"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/scanner"
)

var benchRoot = flag.String("repo", "testdata/shop", "the repository that BenchmarkEdit edits, in memory only")

// BenchmarkEdit adds a line to one code file after another, and reports the time from an edit to its report as a share
// of a cold scan's. It also checks the last report.
//
//	go test ./scanner -run NONE -bench Edit -benchtime 100x -repo ~/src/shop
//
// In a profile, `go tool pprof -tagfocus phase=edit` shows the edits alone.
func BenchmarkEdit(b *testing.B) {
	options := plain(*benchRoot)
	phase := func(name string) {
		pprof.SetGoroutineLabels(pprof.WithLabels(b.Context(), pprof.Labels("phase", name)))
	}
	phase("cold")
	var colds []time.Duration
	for range 3 {
		start := time.Now()
		must(scanner.Scan(b.Context(), options))
		colds = append(colds, time.Since(start))
	}
	phase("open")
	workspace := must(scanner.OpenWorkspace(options))
	files := slices.Clone(must(engine.Inspect(b.Context(), must(workspace.Repository()))).Scan.Files)
	files = slices.DeleteFunc(files, func(file *fact.File) bool { return !file.Language.IsCode() })
	random, heap := rand.New(rand.NewPCG(1, 1)), liveHeap()
	var edits []time.Duration
	made, buffers := map[string][]int{}, map[string]string{}
	phase("edit")
	for b.Loop() {
		name := files[random.IntN(len(files))].Path
		text := cmp.Or(buffers[name], string(must(os.ReadFile(filepath.Join(workspace.Root, name)))))
		buffers[name] = strings.Replace(text, "\n", "\n\n", 1)
		start := time.Now()
		setOverlay(b, workspace, name, buffers[name])
		repository := must(workspace.Repository())
		must(repository.Scan(b.Context()))
		edits = append(edits, time.Since(start))
		for name, count := range must(engine.Inspect(b.Context(), repository)).Run.Made() {
			made[name] = append(made[name], count)
		}
	}
	b.ReportMetric(liveHeap()/heap, "heap-after/before")
	cold := quantile(colds, 50).Seconds()
	b.ReportMetric(cold, "s/cold")
	b.ReportMetric(quantile(edits, 50).Seconds()/cold, "median/cold")
	b.ReportMetric(quantile(edits, 90).Seconds()/cold, "p90/cold")
	for _, name := range slices.Sorted(maps.Keys(made)) {
		median, high := quantile(made[name], 50), quantile(made[name], 90)
		b.Logf("%s: %d parts made again at the median, %d at p90", name, median, high)
	}
	phase("check")
	fresh := must(scanner.OpenWorkspace(options))
	for name, text := range buffers {
		setOverlay(b, fresh, name, text)
	}
	got := asText(must(workspace.Repository()).Scan(b.Context()))
	if want := asText(must(fresh.Repository()).Scan(b.Context())); got != want {
		b.Error(firstDifference(got, want))
	}
}

func quantile[T time.Duration | int](values []T, percent int) T {
	return slices.Sorted(slices.Values(values))[len(values)*percent/100]
}

func liveHeap() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}
