// Package traced builds a text from parts of another, and remembers where each byte came from.
package traced

// Text is a text under construction. The zero Text is empty.
type Text struct {
	bytes   []byte
	origins []int32
}

// Copy adds text that stands at an offset.
func (t *Text) Copy(text string, at int) {
	t.bytes = append(t.bytes, text...)
	for i := range len(text) {
		t.origins = append(t.origins, int32(at+i))
	}
}

// Insert adds text that stands for what is at an offset.
func (t *Text) Insert(text string, at int) {
	t.bytes = append(t.bytes, text...)
	for range len(text) {
		t.origins = append(t.origins, int32(at))
	}
}

// Take adds a part of another Text.
func (t *Text) Take(other *Text, start, end int) {
	t.bytes, t.origins = append(t.bytes, other.bytes[start:end]...), append(t.origins, other.origins[start:end]...)
}

// Origin returns where a byte came from. Past the end, that is where the last one did.
func (t *Text) Origin(offset int) int {
	if len(t.origins) == 0 {
		return 0
	}
	return int(t.origins[min(max(offset, 0), len(t.origins)-1)])
}

// Len returns the number of bytes.
func (t *Text) Len() int { return len(t.bytes) }

func (t *Text) String() string { return string(t.bytes) }
