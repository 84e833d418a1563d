package fact

import (
	"encoding/binary"
	"errors"
	"math"
	"slices"
)

const usualRecordBytes = 12

// AppendTree appends a file's tree and comments in a compact form. Names stay offsets, so it holds none of the Source.
func (f *File) AppendTree(out []byte) []byte {
	put := func(numbers ...int32) {
		for _, n := range numbers {
			out = binary.AppendVarint(out, int64(n))
		}
	}
	out = slices.Grow(out, len(f.extra)+len(f.records)*usualRecordBytes)
	put(int32(len(f.extra)))
	out = append(out, f.extra...)
	put(int32(len(f.Comments)))
	for _, comment := range f.Comments {
		put(int32(comment.Start), int32(comment.End-comment.Start))
	}
	put(int32(len(f.records)))
	previous := int32(0)
	for id := range f.records {
		r := &f.records[id]
		put(int32(r.kind), int32(r.role), int32(r.flags), r.start-previous, r.end-r.start, r.at-r.start, r.nameLen)
		if r.nameLen > 0 {
			put(r.name - r.at)
		}
		put(int32(id)-r.parent, r.last-int32(id))
		previous = r.start
	}
	return out
}

var errDamaged = errors.New("the stored tree is damaged")

// treeReader reads numbers. After one that is missing or out of range it is damaged, and gives zeros.
type treeReader struct {
	data    []byte
	damaged bool
}

func (t *treeReader) next() int32 {
	n, size := binary.Varint(t.data)
	if size <= 0 || n < math.MinInt32 || n > math.MaxInt32 {
		t.data, t.damaged = nil, true
		return 0
	}
	t.data = t.data[size:]
	return int32(n)
}

// count reads a number of items, which cannot be more than the bytes that are left.
func (t *treeReader) count() int {
	n := int(t.next())
	if n < 0 || n > len(t.data) {
		t.data, t.damaged = nil, true
		return 0
	}
	return n
}

// SetTree gives a file the tree and comments that AppendTree wrote for the same Source.
func (f *File) SetTree(data []byte) error {
	t := treeReader{data: data}
	size := t.count()
	extra := string(t.data[:size])
	t.data = t.data[size:]
	comments := make([]Span, t.count())
	for i := range comments {
		start, length := t.next(), t.next()
		if comments[i] = (Span{int(start), int(start + length)}); !fitsIn(f.Source, start, length) {
			return errDamaged
		}
	}
	records := make([]record, t.count())
	previous := int32(0)
	for id := range records {
		r := &records[id]
		r.kind, r.role, r.flags = Kind(t.next()), Role(t.next()), Flag(t.next())
		r.start = previous + t.next()
		r.end = r.start + t.next()
		r.at = r.start + t.next()
		if r.nameLen = t.next(); r.nameLen > 0 {
			r.name = r.at + t.next()
		}
		r.id = int32(id)
		r.parent = r.id - t.next()
		r.last = r.id + t.next()
		if previous = r.start; !r.fitsText(f.Source, extra) || !fitsTree(records, int32(id)) {
			return errDamaged
		}
	}
	if t.damaged {
		return errDamaged
	}
	f.extra, f.Comments = extra, comments
	f.setRecords(records)
	return nil
}

func fitsIn(text string, start, length int32) bool {
	return start >= 0 && length >= 0 && int(start)+int(length) <= len(text)
}

func (r *record) fitsText(source, extra string) bool {
	hasName := fitsIn(source, r.name, r.nameLen) || fitsIn(extra, ^r.name, r.nameLen)
	return hasName && fitsIn(source, r.start, r.end-r.start) && fitsIn(source, r.at, 0)
}

// fitsTree tells whether a record has a known kind and role, and lies within its parent.
func fitsTree(records []record, id int32) bool {
	r := &records[id]
	if int(r.kind) >= len(kindNames) || int(r.role) >= len(roleNames) {
		return false
	}
	if id == 0 {
		return r.parent == -1 && int(r.last) == len(records)-1
	}
	return 0 <= r.parent && r.parent < id && id <= r.last && r.last <= records[r.parent].last
}
