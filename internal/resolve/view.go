package resolve

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/shadowscan/shadowscan/internal/budget"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/pass"
)

// The topics of what a part can ask about other files. Each method that leads to another file writes its question in
// the log, and Relink says which questions an edit gives new answers.
const (
	topicFile       = "file"
	topicImport     = "module of an import"
	topicRoot       = "module of a first word"
	topicChild      = "inner module"
	topicFiles      = "files of a module"
	topicOnlyFile   = "only file of a module"
	topicName       = "name in a module"
	topicWildcards  = "wildcards of a module"
	topicMatches    = "matches"
	topicOutgoing   = "references in a file"
	topicReferences = "references"
	topicCallers    = "callers"
	topicSubclasses = "subclasses"
)

// part is the result of some work, with the bounds that it met and the notes that it left.
type part[T any] struct {
	result   T
	overruns []budget.Overrun
	limits   map[*fact.File]string
	notes    []any
}

// EachFile does some work on every file, in parallel, each with an Evaluator of its own, and returns the results in
// the files' order. The work may reach other files only through that Evaluator and through what the pass declares.
// A panic costs only its file, which is listed among the Limits.
func EachFile[T any](p *Program, named pass.Pass, work func(*Evaluator, *fact.File) T) []T {
	newEvaluator := (*Program).shortLivedEvaluator
	if mayHoldValues(reflect.TypeFor[T](), map[reflect.Type]bool{}) {
		newEvaluator = (*Program).NewEvaluator
	}
	do := func(view *Program, file *fact.File) (result T) {
		defer func() {
			if cause := recover(); cause != nil {
				view.limit(file, fmt.Sprintf("internal error, please report it: %v", cause))
			}
		}()
		if p.ctx.Err() != nil {
			return result
		}
		e := newEvaluator(view)
		defer e.finish()
		return work(e, file)
	}
	if p.run == nil {
		return pass.Map(p.Files, func(file *fact.File) T { return do(p, file) })
	}
	parts := pass.Each(p.run, named, p.log, p.Files, func(log *pass.Log, file *fact.File) part[T] {
		if log == nil {
			return part[T]{result: do(p, file)}
		}
		view := *p
		view.log, view.Budget, view.outbox = log, &budget.Budget{}, &outbox{}
		result := do(&view, file)
		made := part[T]{result, view.Overruns(), view.outbox.limits, view.outbox.notes}
		// The join may go on with the evaluator of a volatile part.
		view = *p
		return made
	})
	results := make([]T, len(parts))
	for i, made := range parts {
		if results[i] = made.result; len(made.overruns) > 0 {
			p.Record(made.overruns...)
		}
		for file, reason := range made.limits {
			p.limit(file, reason)
		}
		for _, note := range made.notes {
			p.Note(note)
		}
	}
	return results
}

// Lookup is an index that parts read entry by entry; see pass.Lookup.
type Lookup[V any] struct{ entries pass.Lookup[V] }

// NewLookup readies some entries for the passes that follow. The topic is unique in a scan.
func NewLookup[V any](p *Program, topic string, entries map[string]V) Lookup[V] {
	return Lookup[V]{pass.NewLookup(p.run, topic, entries)}
}

// Get returns an entry, or the zero value.
func (l Lookup[V]) Get(e *Evaluator, key string) V { return l.entries.Get(e.log, key) }

// Branch returns the same program for a goroutine that runs passes beside those of another.
func (p *Program) Branch() *Program {
	branch := *p
	if p.log != nil {
		branch.log = &pass.Log{}
	}
	return &branch
}

// Volatile has the present part made again in every scan. It is for a part that its join goes on to change, or that
// holds an Evaluator or the identity of something in an index.
func (e *Evaluator) Volatile() {
	e.isKept = true
	e.log.Volatile()
}

// Files returns all files, sorted by path. The part that asks is made again after any edit, so prefer FileAt.
func (e *Evaluator) Files() []*fact.File {
	e.Volatile()
	return e.Program.Files
}

// FileAt returns the file that has a path, or nil.
func (p *Program) FileAt(path string) *fact.File {
	p.log.Read(topicFile, path, "", 0)
	return fact.Find(p.Files, path)
}

// FilesOf returns the files of a Module.
func (p *Program) FilesOf(v *Value) []*fact.File {
	if v.module == nil {
		return nil
	}
	p.log.Read(topicFiles, v.module.ID.String(), "", 0)
	return p.modules[v.module.ID].files
}

// onlyFileOf returns the file of a Module that has just one, or nil.
func (p *Program) onlyFileOf(v *Value) *fact.File {
	if v.module == nil {
		return nil
	}
	p.log.Read(topicOnlyFile, v.module.ID.String(), "", 0)
	if files := p.modules[v.module.ID].files; len(files) == 1 {
		return files[0]
	}
	return nil
}

// Limit says that a file's values were not followed to the end, and why.
type Limit struct {
	File   *fact.File
	Reason string
}

// outbox holds what parts give besides their results.
type outbox struct {
	mutex  sync.Mutex
	limits map[*fact.File]string
	notes  []any
}

// Note leaves a value for Notes. It is how a part reports to another detector than its own, and it is kept with the
// part.
func (p *Program) Note(value any) {
	p.outbox.mutex.Lock()
	defer p.outbox.mutex.Unlock()
	p.outbox.notes = append(p.outbox.notes, value)
}

// Note is Program.Note, for a value that may hold some of the evaluator's.
func (e *Evaluator) Note(value any) {
	e.leftNote = true
	e.Program.Note(value)
}

// Notes returns the notes of one type that the passes so far have left, in no order.
func Notes[T any](p *Program) (notes []T) {
	p.outbox.mutex.Lock()
	defer p.outbox.mutex.Unlock()
	for _, value := range p.outbox.notes {
		if note, ok := value.(T); ok {
			notes = append(notes, note)
		}
	}
	return notes
}

// Limits returns the limits met so far, by path.
func (p *Program) Limits() []Limit {
	p.outbox.mutex.Lock()
	defer p.outbox.mutex.Unlock()
	var met []Limit
	for file, reason := range p.outbox.limits {
		met = append(met, Limit{file, reason})
	}
	slices.SortFunc(met, func(a, b Limit) int { return strings.Compare(a.File.Path, b.File.Path) })
	return met
}

func (p *Program) limit(file *fact.File, reason string) {
	p.outbox.mutex.Lock()
	defer p.outbox.mutex.Unlock()
	if p.outbox.limits == nil {
		p.outbox.limits = map[*fact.File]string{}
	}
	// The least reason wins, so that the order of the workers does not show.
	if old, met := p.outbox.limits[file]; !met || reason < old {
		p.outbox.limits[file] = reason
	}
}
