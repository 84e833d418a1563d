package pass

import (
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
)

// Run holds the parts that one scan made, and what each of them read. A nil Run keeps nothing, which is all that a
// one-shot command needs. It is safe for concurrent use.
type Run struct {
	mutex sync.Mutex
	// before holds the passes of the previous scan. They are never changed, so a scan that is given up costs nothing.
	before, now map[string]*sweep
	// sumsBefore and sums hold the sum of each entry of each Lookup, in the previous scan and in this one.
	sumsBefore, sums map[string]map[string]hasher
	// changed holds the questions whose answers differ from the previous scan's.
	changed map[Key]bool
	closed  bool
	made    map[string]int
	// strict is set by tests, which want to know of passes that break the rules.
	strict bool
	faults []string
}

// sweep is one pass over all files.
type sweep struct {
	// reads sums up the content of what the pass declares.
	reads hasher
	files []*fact.File
	// parts holds nil for the files whose parts cannot be kept.
	parts []*part
}

type part struct {
	result any
	keys   []Key
	// sum is that of the result's content, in a strict run.
	sum hasher
}

// NewRun starts a scan that keeps its parts. It takes over those of previous, which may be nil.
func NewRun(previous *Run) *Run {
	r := &Run{now: map[string]*sweep{}, changed: map[Key]bool{}, made: map[string]int{}}
	r.sums = map[string]map[string]hasher{}
	if previous != nil {
		r.before, r.sumsBefore = previous.now, previous.sums
	}
	return r
}

// Strict has the run check that no part was changed since it was made. That is slow.
func (r *Run) Strict() { r.strict = true }

// Changed says that a question has a new answer. It must be called before any pass that can ask it.
func (r *Run) Changed(topic, text, more string, number int) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.changed[KeyOf(topic, text, more, number)] = true
}

// Close ends the scan. Passes still work afterwards, but keep nothing.
func (r *Run) Close() {
	if r != nil {
		r.mutex.Lock()
		defer r.mutex.Unlock()
		r.before, r.sumsBefore, r.changed, r.closed = nil, nil, nil, true
	}
}

// Made counts, for each pass, the parts that this scan made and did not take over.
func (r *Run) Made() map[string]int {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return maps.Clone(r.made)
}

// Faults describes the passes that broke a rule, and what to do about each.
func (r *Run) Faults() []string {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return slices.Compact(slices.Sorted(slices.Values(r.faults)))
}

func (r *Run) fault(p Pass, advice string) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.faults = append(r.faults, fmt.Sprintf("pass %q: %s", p.name, advice))
}

// Each returns the parts of a pass for files that are sorted by path. It makes those that it has to in parallel.
// outer is the log of the code around the pass, which no part may write to.
func Each[T any](r *Run, p Pass, outer *Log, files []*fact.File, work func(*Log, *fact.File) T) []T {
	before, changed, keeps := r.begin(p)
	if !keeps {
		return Map(files, func(file *fact.File) T { return work(nil, file) })
	}
	now := &sweep{reads: p.sum(), files: files, parts: make([]*part, len(files))}
	results := make([]T, len(files))
	var stale []int
	for i, kept := range before.partsFor(now) {
		if !kept.holds(changed) {
			stale = append(stale, i)
			continue
		}
		now.parts[i] = kept
		results[i], _ = kept.result.(T)
		if r.strict && contentOf(results[i]) != kept.sum {
			r.fault(p, "a part was changed after it was made; copy it first, or call Volatile")
		}
	}
	outerReads := outer.len()
	Parallel(len(stale), func(nth int) {
		i, log := stale[nth], &Log{}
		if results[i] = work(log, files[i]); !log.volatile {
			now.parts[i] = r.keep(results[i], log)
		}
	})
	if outer.len() != outerReads {
		r.fault(p, "it asks the scan around it; ask the part's own evaluator")
		clear(now.parts)
	}
	r.end(p, now, len(stale))
	return results
}

// partsFor returns, for each file of the next sweep, the part that s made of it with the same indexes, or nil.
func (s *sweep) partsFor(next *sweep) []*part {
	parts := make([]*part, len(next.files))
	if s == nil || s.reads != next.reads {
		return parts
	}
	at := 0
	for i, file := range next.files {
		for at < len(s.files) && s.files[at] != file && s.files[at].Path < file.Path {
			at++
		}
		if at < len(s.files) && s.files[at] == file {
			parts[i] = s.parts[at]
			at++
		}
	}
	return parts
}

// holds tells whether a part read nothing that has changed.
func (p *part) holds(changed map[Key]bool) bool {
	return p != nil && !slices.ContainsFunc(p.keys, func(key Key) bool { return changed[key] })
}

func (r *Run) keep(result any, log *Log) *part {
	kept := &part{result: result, keys: log.distinct()}
	if r.strict {
		kept.sum = contentOf(result)
	}
	return kept
}

func (r *Run) begin(p Pass) (before *sweep, changed map[Key]bool, keeps bool) {
	if r == nil {
		return nil, nil, false
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if _, taken := r.made[p.name]; taken && !r.closed {
		r.faults = append(r.faults, fmt.Sprintf("pass %q: it runs twice in one scan; give each its own name", p.name))
		delete(r.now, p.name)
		return nil, nil, false
	}
	if !r.closed {
		r.made[p.name] = 0
	}
	return r.before[p.name], maps.Clone(r.changed), !r.closed
}

func (r *Run) end(p Pass, now *sweep, made int) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.now[p.name], r.made[p.name] = now, made
}
