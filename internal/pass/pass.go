// Package pass runs work on every file, and after an edit runs it again only where the edit reaches.
//
// A pass is a pure function of one file and of what it looks up. Its result for one file is a part, and ordinary code
// joins the parts into an index. A part can look up two things: the linked program, through its evaluator, which
// writes each lookup in the part's Log; and the indexes that its Pass declares, which are compared by content.
package pass

import "sync"

// Pass names some work on every file, and declares what that work reads besides its evaluator.
type Pass struct {
	name  string
	reads []any
}

// New returns a pass. Its name is unique in a scan, and reads holds every index or other value that the work takes
// from the code around it. When the content of one of them changes, all parts are made again.
//
// The content is all that can be reached from the value, except struct fields with the tag `pass:"-"` and the variables
// that a func has captured. A workspace hands out the same part again and again. So nothing may change a part once it
// is made, and a part may point into an index only to read from it, since the next scan builds an index of its own.
// A part that cannot keep to this says so with its evaluator's Volatile.
func New(name string, reads ...any) Pass { return Pass{name, reads} }

// Fixed stands for a large index that several passes declare, and that nothing changes between them. It is summed up
// only once.
type Fixed struct{ sum func() hasher }

// Fix returns the Fixed for an index.
func Fix(index any) Fixed { return Fixed{sync.OnceValue(func() hasher { return contentOf(index) })} }

// sum sums up the content of what the pass declares.
func (p Pass) sum() (sum hasher) {
	for _, read := range p.reads {
		if fixed, isFixed := read.(Fixed); isFixed {
			sum.number(uint64(fixed.sum()))
		} else {
			sum.number(uint64(contentOf(read)))
		}
	}
	return sum
}
