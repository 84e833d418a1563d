package fact

import "testing"

// Whatever the cache holds, SetTree refuses it or gives a tree that can be walked.
func FuzzSetTree(f *testing.F) {
	const source = "a.b(c) # d"
	file := &File{Source: source}
	b := NewBuilder(file)
	b.Comment(Span{7, 10})
	callee := b.Member(Span{0, 3}, b.Leaf(Name, Span{0, 1}, "a"), "b", 2)
	if err := b.Finish(b.Call(Span{0, 6}, callee, b.Leaf(Name, Span{4, 5}, "made up"))); err != nil {
		f.Fatal(err)
	}
	stored := file.AppendTree(nil)
	for i := range stored {
		if (&File{Source: source}).SetTree(stored[:i]) == nil {
			f.Errorf("the first %d of %d bytes pass for a tree", i, len(stored))
		}
		for _, damage := range []byte{0x01, 0x7e, 0xff} {
			f.Add(append(append(stored[:i:i], damage), stored[i+1:]...))
		}
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		file := &File{Source: source}
		if file.SetTree(data) != nil {
			return
		}
		for n := range file.Root().All() {
			isStray := n.ID() > 0 && !n.Parent().Contains(n)
			if isStray || len(n.Code()) > len(source) || len(n.String()) < len(n.Name()) {
				t.Errorf("node %d is unsound", n.ID())
			}
		}
	})
}
