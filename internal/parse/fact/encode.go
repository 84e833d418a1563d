package fact

import (
	"encoding/binary"
	"errors"
)

// AppendTree appends a file's tree and comments in a compact form. Names stay offsets, so it holds none of the Source.
func (f *File) AppendTree(out []byte) []byte {
	put := func(n int32) { out = binary.AppendUvarint(out, uint64(uint32(n))) }
	put(int32(len(f.extra)))
	out = append(out, f.extra...)
	put(int32(len(f.Comments)))
	for _, comment := range f.Comments {
		put(int32(comment.Start))
		put(int32(comment.End - comment.Start))
	}
	put(int32(len(f.records)))
	previous := int32(0)
	for id := range f.records {
		r := &f.records[id]
		out = append(out, byte(r.kind), byte(r.role))
		put(int32(r.flags))
		put(zigzag(r.start - previous))
		put(r.end - r.start)
		put(zigzag(r.at - r.start))
		if put(r.nameLen); r.nameLen > 0 {
			put(zigzag(r.name - r.at))
		}
		put(int32(id) - r.parent)
		put(r.last - int32(id))
		previous = r.start
	}
	return out
}

// zigzag keeps small negative numbers short.
func zigzag(n int32) int32   { return n<<1 ^ n>>31 }
func unzigzag(n int32) int32 { return int32(uint32(n)>>1) ^ -(n & 1) }

type treeReader struct {
	data []byte
	at   int
}

func (t *treeReader) next() int32 {
	var n uint32
	for shift := 0; ; shift += 7 {
		b := t.data[t.at]
		t.at++
		if n |= uint32(b&0x7f) << shift; b < 0x80 {
			return int32(n)
		}
	}
}

// count reads a number of items, which cannot be more than the bytes that are left.
func (t *treeReader) count() int {
	n := t.next()
	return len(t.data[t.at : t.at+int(n) : len(t.data)])
}

// SetTree gives a file the tree and comments that AppendTree wrote for the same Source.
func (f *File) SetTree(data []byte) (err error) {
	defer func() {
		if recover() != nil {
			err = errors.New("the stored tree is cut short")
		}
	}()
	t := treeReader{data: data}
	size := t.count()
	f.extra = string(data[t.at : t.at+size])
	t.at += size
	f.Comments = make([]Span, t.count())
	for i := range f.Comments {
		start := int(t.next())
		f.Comments[i] = Span{start, start + int(t.next())}
	}
	f.records = make([]record, t.count())
	previous := int32(0)
	for id := range f.records {
		r := &f.records[id]
		r.kind, r.role = Kind(data[t.at]), Role(data[t.at+1])
		t.at += 2
		r.flags = Flag(t.next())
		r.start = previous + unzigzag(t.next())
		r.end = r.start + t.next()
		r.at = r.start + unzigzag(t.next())
		if r.nameLen = t.next(); r.nameLen > 0 {
			r.name = r.at + unzigzag(t.next())
		}
		r.parent = int32(id) - t.next()
		r.last = int32(id) + t.next()
		previous = r.start
	}
	return nil
}
