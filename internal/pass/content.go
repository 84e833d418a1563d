package pass

import (
	"cmp"
	"math"
	"reflect"
	"slices"
	"sync"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/repo/project"
)

// contentOf sums up all that can be reached from a value, so that an index that was built anew can be compared with
// the last one without keeping that. Where it cannot tell, the sums differ, and some work is done again.
func contentOf(value any) hasher {
	w := walker{seen: map[pointer]uint64{}}
	w.value(reflect.ValueOf(value))
	return w.sum
}

// nodeRecord is the pointer that a fact.Node consists of.
var nodeRecord = reflect.TypeFor[fact.Node]().Field(0).Type

// isIdentity tells the pointers that count by their address. What they point to never changes, and outlives the next
// scan's start, so nothing else can have taken the address by then.
func isIdentity(t reflect.Type) bool {
	switch t {
	case reflect.TypeFor[*fact.File](), reflect.TypeFor[*project.Project](), reflect.TypeFor[*project.Module](),
		reflect.TypeFor[*project.Index](), reflect.TypeFor[*catalog.Library](), reflect.TypeFor[*catalog.Index](),
		nodeRecord:
		return true
	}
	return false
}

type pointer struct {
	address uintptr
	to      reflect.Type
}

type walker struct {
	sum hasher
	// seen numbers the pointers in the order in which they were met, so that cycles end and sharing counts.
	seen map[pointer]uint64
	// A shallow walker follows no new pointer, and notes that it met one.
	shallow, metPointer bool
}

func (w *walker) value(v reflect.Value) {
	switch v.Kind() {
	case reflect.Bool:
		w.flag(v.Bool())
	case reflect.Int, reflect.Int8, reflect.Int16, reflect.Int32, reflect.Int64:
		w.sum.number(uint64(v.Int()))
	case reflect.Uint, reflect.Uint8, reflect.Uint16, reflect.Uint32, reflect.Uint64, reflect.Uintptr:
		w.sum.number(v.Uint())
	case reflect.Float32, reflect.Float64:
		w.sum.number(math.Float64bits(v.Float()))
	case reflect.String:
		w.sum.text(v.String())
	case reflect.Slice, reflect.Array:
		w.sum.number(uint64(v.Len()))
		for i := range v.Len() {
			w.value(v.Index(i))
		}
	case reflect.Struct:
		for _, i := range countedFields(v.Type()) {
			w.value(v.Field(i))
		}
	case reflect.Interface:
		if w.flag(v.IsNil()); !v.IsNil() {
			w.sum.text(v.Elem().Type().String())
			w.value(v.Elem())
		}
	case reflect.Pointer:
		w.pointer(v)
	case reflect.Map:
		w.entries(v)
	case reflect.Func, reflect.Chan, reflect.UnsafePointer:
		w.sum.number(uint64(v.Pointer()))
	}
}

func (w *walker) flag(set bool) {
	if set {
		w.sum.number(1)
	} else {
		w.sum.number(0)
	}
}

func (w *walker) pointer(v reflect.Value) {
	if v.IsNil() || isIdentity(v.Type()) {
		w.sum.number(uint64(v.Pointer()))
		return
	}
	p := pointer{v.Pointer(), v.Type()}
	switch number, seen := w.seen[p]; {
	case seen:
		w.sum.number(number)
	case w.shallow:
		w.metPointer = true
	default:
		w.sum.number(1)
		w.seen[p] = uint64(len(w.seen)) + 2
		w.value(v.Elem())
	}
}

// entries sums up a map in a way that its order does not show. An entry with new pointers gives them their numbers,
// so those entries are sorted by their other content first.
func (w *walker) entries(m reflect.Value) {
	type entry struct {
		order      hasher
		key, value reflect.Value
	}
	var deep []entry
	var flat hasher
	for entries := m.MapRange(); entries.Next(); {
		key, value := entries.Key(), entries.Value()
		peek := walker{seen: w.seen, shallow: true}
		peek.value(key)
		peek.value(value)
		if peek.metPointer && !w.shallow {
			deep = append(deep, entry{peek.sum, key, value})
		}
		flat += peek.sum
		w.metPointer = w.metPointer || peek.metPointer
	}
	w.sum.number(uint64(flat))
	slices.SortFunc(deep, func(a, b entry) int { return cmp.Compare(a.order, b.order) })
	for _, e := range deep {
		w.value(e.key)
		w.value(e.value)
	}
}

var fieldsByType sync.Map // reflect.Type to []int

// countedFields returns the fields of a struct that are its content. Locks and their like have none.
func countedFields(t reflect.Type) []int {
	if fields, known := fieldsByType.Load(t); known {
		return fields.([]int)
	}
	var fields []int
	for i := range t.NumField() {
		if t.PkgPath() != "sync" && t.Field(i).Tag.Get("pass") != "-" {
			fields = append(fields, i)
		}
	}
	fieldsByType.Store(t, fields)
	return fields
}
