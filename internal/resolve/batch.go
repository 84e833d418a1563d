package resolve

import (
	"context"
	"fmt"
	"path"

	"github.com/sourcegraph/conc/iter"

	"github.com/shadowscan/shadowscan/internal/fact"
)

// batchSize bounds the files that share an Evaluator. Neighbours import the same things, so sharing saves most of the
// work of following them. Batches follow from the paths alone, so the number of workers does not show.
const batchSize = 24

// batch is a range of the Program's files, all in one folder.
type batch struct{ start, end int }

func batchesOf(files []*fact.File) []batch {
	var batches []batch
	for i, file := range files {
		last := len(batches) - 1
		if last < 0 || i-batches[last].start == batchSize || path.Dir(file.Path) != path.Dir(files[i-1].Path) {
			batches = append(batches, batch{i, i})
		}
		batches[len(batches)-1].end++
	}
	return batches
}

// EachFile does some work on every file, in parallel, and returns the results in the files' order.
// A panic costs only its file, which is listed among the Limits.
func EachFile[T any](ctx context.Context, p *Program, work func(*Evaluator, *fact.File) T) []T {
	results := make([]T, len(p.Files))
	iter.ForEach(p.batches, func(b *batch) {
		e := p.NewEvaluator()
		for i := b.start; i < b.end && ctx.Err() == nil; i++ {
			e.totalSteps = 0
			done := p.guard(p.Files[i], func() { results[i] = work(e, p.Files[i]) })
			// Answers that were cut short must not reach the next file.
			if !done || e.totalSteps >= maxTotalSteps {
				e = p.NewEvaluator()
			}
		}
	})
	return results
}

func (p *Program) guard(file *fact.File, work func()) (done bool) {
	defer func() {
		if cause := recover(); cause != nil {
			p.limit(file, fmt.Sprintf("internal error, please report it: %v", cause))
		}
	}()
	work()
	return true
}
