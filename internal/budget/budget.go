// Package budget bounds the analysis, and records each place where a bound cut it short.
//
// Bounds count steps and items, never time, so that the same tree gives the same report on any machine.
package budget

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"sync"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
)

// Limit is one bound.
type Limit struct {
	Max int
	// What names the things that are counted, in the plural: "callers of a helper".
	What string
}

// String says, for a report, that the limit was passed.
func (l Limit) String() string { return fmt.Sprintf("more than %d %s", l.Max, l.What) }

// AllowsAt is Allows for a reader. The place becomes one of the file's facts, and so is cached with them.
func (l Limit) AllowsAt(b *fact.Builder, count, offset int) bool {
	if count > l.Max {
		b.Cut(offset, l.Max, l.What)
	}
	return count <= l.Max
}

// Overrun is a place where a limit was passed.
type Overrun struct {
	At    fact.Place
	Limit Limit
}

// Budget checks counts against limits. The zero Budget is ready, and safe for concurrent use.
type Budget struct {
	mutex    sync.Mutex
	overruns map[Overrun]bool
}

// Allows tells whether a count is within a limit. If it is not, the place is recorded for the report.
func (b *Budget) Allows(limit Limit, count int, at fact.Place) bool {
	if count <= limit.Max {
		return true
	}
	b.Record(Overrun{at, limit})
	return false
}

// Record adds overruns that were met elsewhere.
func (b *Budget) Record(overruns ...Overrun) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	for _, overrun := range overruns {
		if b.overruns == nil {
			b.overruns = map[Overrun]bool{}
		}
		if overrun.At.File != nil {
			b.overruns[overrun] = true
		}
	}
}

// RecordCuts adds the overruns that the reader of a file met.
func (b *Budget) RecordCuts(file *fact.File) {
	for cut := range file.Root().Kids(fact.Annotation) {
		if limit, err := strconv.Atoi(cut.Kid(fact.Value).Name()); err == nil {
			b.Record(Overrun{cut.At(), Limit{limit, cut.Name()}})
		}
	}
}

// Overruns returns what was recorded, by file and position.
func (b *Budget) Overruns() []Overrun {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	return slices.SortedFunc(maps.Keys(b.overruns), func(x, y Overrun) int {
		return cmp.Or(x.At.Compare(y.At), cmp.Compare(x.Limit.What, y.Limit.What), x.Limit.Max-y.Limit.Max)
	})
}
