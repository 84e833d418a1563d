package pass

import (
	"runtime"
	"sync/atomic"

	"github.com/sourcegraph/conc"
)

// cores holds a token for each core that is busy.
var cores = make(chan struct{}, runtime.GOMAXPROCS(0))

// Parallel calls work with each number below count. Callers take turns on the cores: passes that ran interleaved
// would evict each other from the processor's cache, and each hold memory for a file. So work must not call Parallel,
// or wait for something that does.
func Parallel(count int, work func(i int)) {
	var next atomic.Int64
	allTaken := make(chan struct{})
	var workers conc.WaitGroup
	for range min(count, cap(cores), runtime.GOMAXPROCS(0)) {
		workers.Go(func() {
			select {
			case cores <- struct{}{}:
				defer func() { <-cores }()
			case <-allTaken:
			}
			for i := int(next.Add(1)) - 1; i < count; i = int(next.Add(1)) - 1 {
				if i == count-1 {
					close(allTaken)
				}
				work(i)
			}
		})
	}
	workers.Wait()
}

// Map is Parallel for work that has a result for each item.
func Map[T, R any](items []T, work func(T) R) []R {
	results := make([]R, len(items))
	Parallel(len(items), func(i int) { results[i] = work(items[i]) })
	return results
}
