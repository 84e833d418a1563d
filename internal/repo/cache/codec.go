package cache

import (
	"encoding/binary"
	"math"
	"reflect"
	"slices"
)

// Encode writes the exported fields of plain data. Unlike gob it tells an empty list from none, as a report does,
// and unlike JSON it keeps every string byte for byte. It panics on a kind of value that data does not have.
func Encode[T any](value T) []byte { return slices.Concat(EncodeInParts(value)...) }

// EncodeInParts is Encode for a large value, whose one buffer would be copied many times as it grew.
func EncodeInParts[T any](value T) [][]byte {
	var e encoder
	e.value(reflect.ValueOf(&value).Elem())
	return append(e.full, e.out)
}

// Decode reads what Encode wrote, and tells whether it could.
func Decode[T any](data []byte) (value T, ok bool) {
	defer func() { ok = recover() == nil && ok }()
	d := decoder{in: data, source: string(data)}
	d.value(reflect.ValueOf(&value).Elem())
	return value, len(d.in) == 0
}

// recent holds the last string of each field of a struct, by the field's index. Neighbours in a list share most of
// their strings, so the number `repeated` stands for each such one.
type recent struct {
	texts [32]string
	field int
}

const repeated = -1

func (r *recent) last() *string { return &r.texts[r.field%len(r.texts)] }

type encoder struct {
	full [][]byte
	out  []byte
	recent
}

func (e *encoder) number(n int64) {
	if len(e.out) > writeBuffer {
		// The room to spare is for the last item.
		e.full, e.out = append(e.full, e.out), make([]byte, 0, writeBuffer+writeBuffer/8)
	}
	e.out = binary.AppendVarint(e.out, n)
}

func (e *encoder) value(v reflect.Value) {
	switch kind := v.Kind(); {
	case kind == reflect.String:
		e.text(v.String())
	case kind == reflect.Struct:
		for i := range v.NumField() {
			if field := v.Field(i); field.CanInterface() {
				e.field = i
				e.value(field)
			}
		}
	case v.IsZero():
		e.number(0)
	case kind == reflect.Bool:
		e.number(1)
	case v.CanInt():
		e.number(v.Int())
	case v.CanFloat():
		e.number(int64(math.Float64bits(v.Float())))
	case kind == reflect.Pointer:
		e.number(1)
		e.value(v.Elem())
	case kind == reflect.Map:
		e.number(int64(v.Len() + 1))
		for entry := v.MapRange(); entry.Next(); {
			e.value(entry.Key())
			e.value(entry.Value())
		}
	default:
		e.number(int64(v.Len() + 1))
		for i := range v.Len() {
			e.value(v.Index(i))
		}
	}
}

func (e *encoder) text(text string) {
	if last := e.last(); text == *last {
		e.number(repeated)
	} else {
		*last = text
		e.number(int64(len(text)))
		e.out = append(e.out, text...)
	}
}

type decoder struct {
	in []byte
	// source is all the input as one string, which the texts are cut from.
	source string
	recent
}

func (d *decoder) number() int64 {
	n, size := binary.Varint(d.in)
	d.in = d.in[max(size, 1):]
	return n
}

func (d *decoder) value(v reflect.Value) {
	kind := v.Kind()
	if kind == reflect.Struct {
		for i := range v.NumField() {
			if field := v.Field(i); field.CanSet() {
				d.field = i
				d.value(field)
			}
		}
		return
	}
	switch n := d.number(); {
	case kind == reflect.String:
		v.SetString(d.text(int(n)))
	case n == 0:
	case kind == reflect.Bool:
		v.SetBool(true)
	case v.CanInt():
		v.SetInt(n)
	case v.CanFloat():
		v.SetFloat(math.Float64frombits(uint64(n)))
	case kind == reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		d.value(v.Elem())
	default:
		// Each item takes a byte at least, which bounds what damaged input can ask for.
		d.items(v, len(d.in[:n-1:len(d.in)]))
	}
}

func (d *decoder) items(v reflect.Value, count int) {
	if v.Kind() == reflect.Slice {
		v.Set(reflect.MakeSlice(v.Type(), count, count))
		for i := range count {
			d.value(v.Index(i))
		}
		return
	}
	v.Set(reflect.MakeMapWithSize(v.Type(), count))
	for range count {
		key, value := reflect.New(v.Type().Key()).Elem(), reflect.New(v.Type().Elem()).Elem()
		d.value(key)
		d.value(value)
		v.SetMapIndex(key, value)
	}
}

func (d *decoder) text(n int) string {
	if n != repeated {
		start := len(d.source) - len(d.in)
		d.in, *d.last() = d.in[n:], d.source[start:start+n]
	}
	return *d.last()
}
