package resolve

import (
	"reflect"
	"sync"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
)

// arena holds the values of one evaluator. Most passes return sites, and all their values die with the file. The next
// file then takes the same memory, which is still in the processor's cache. That saves an eighth of a cold scan.
// A nil arena leaves each value to the collector.
type arena struct {
	values  slab[Value]
	details slab[Detail]
	trails  slab[trail]
	frames  slab[Frame]
	// owner is the evaluator itself, since most passes ask nothing about most files.
	owner Evaluator
}

var (
	arenas = sync.Pool{New: func() any { return &arena{} }}
	// onHeap makes values where no evaluator is at hand.
	onHeap *arena
)

// shortLivedEvaluator returns an Evaluator that ends, with all its values, when it finishes.
func (p *Program) shortLivedEvaluator() *Evaluator {
	a := arenas.Get().(*arena)
	a.owner.Program, a.owner.arena = p, a
	return &a.owner
}

// blank returns a zero Value.
func (a *arena) blank() *Value {
	if a == nil {
		return &Value{}
	}
	return a.values.next()
}

func (a *arena) detail(d Detail) *Detail {
	if a == nil {
		return new(d)
	}
	return a.details.add(d)
}

func (a *arena) trail(step trail) *trail {
	if a == nil {
		return new(step)
	}
	return a.trails.add(step)
}

func (a *arena) newFrame() *Frame {
	if a == nil {
		return &Frame{}
	}
	return a.frames.next()
}

// recycle wipes all that the arena gave out. A value that is used after this has no Detail, and fails loudly.
func (a *arena) recycle() {
	a.values.reset()
	a.details.reset()
	a.trails.reset()
	a.frames.reset()
	e := &a.owner
	*e = Evaluator{
		absent: emptied(e.absent), lists: emptied(e.lists), frames: emptied(e.frames), classes: emptied(e.classes),
	}
	arenas.Put(a)
}

// maxReused is the size from which a map costs the next files more to clear than it saves them.
const maxReused = 256

// emptied returns a map to use again, or nil.
func emptied[K comparable, V any](m map[K]V) map[K]V {
	if len(m) > maxReused {
		return nil
	}
	clear(m)
	return m
}

const (
	chunkSize = 128
	// maxChunks bounds what one wide file holds on to. Beyond it, the collector takes over.
	maxChunks = 160
)

// slab gives out zeroed items that never move.
type slab[T any] struct {
	chunks []*[chunkSize]T
	used   int
}

func (s *slab[T]) next() *T {
	chunk := s.used / chunkSize
	if chunk == len(s.chunks) {
		if chunk == maxChunks {
			return new(T)
		}
		s.chunks = append(s.chunks, new([chunkSize]T))
	}
	s.used++
	return &s.chunks[chunk][(s.used-1)%chunkSize]
}

func (s *slab[T]) add(item T) *T {
	added := s.next()
	*added = item
	return added
}

func (s *slab[T]) reset() {
	for chunk := 0; s.used > 0; chunk++ {
		count := min(s.used, chunkSize)
		clear(s.chunks[chunk][:count])
		s.used -= count
	}
}

// mayHoldValues tells whether a pass's result can lead to anything that its evaluator made.
func mayHoldValues(t reflect.Type, seen map[reflect.Type]bool) bool {
	switch t {
	case reflect.TypeFor[Value](), reflect.TypeFor[Detail](), reflect.TypeFor[Frame](), reflect.TypeFor[Evaluator]():
		return true
	case reflect.TypeFor[fact.File](), reflect.TypeFor[catalog.Row](), reflect.TypeFor[catalog.Library]():
		// These are made before any evaluator, and never changed.
		return false
	}
	if seen[t] {
		return false
	}
	seen[t] = true
	switch t.Kind() {
	case reflect.Interface, reflect.Func, reflect.UnsafePointer:
		return true
	case reflect.Map:
		return mayHoldValues(t.Key(), seen) || mayHoldValues(t.Elem(), seen)
	case reflect.Pointer, reflect.Slice, reflect.Array, reflect.Chan:
		return mayHoldValues(t.Elem(), seen)
	case reflect.Struct:
		for field := range t.Fields() {
			if mayHoldValues(field.Type, seen) {
				return true
			}
		}
	}
	return false
}
