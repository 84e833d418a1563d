package pass

import (
	"hash/maphash"
	"math/bits"
)

// hasher sums up a sequence of texts and numbers. Sums never leave the process.
type hasher uint64

var seed = maphash.MakeSeed()

func (h *hasher) text(text string) { h.number(maphash.String(seed, text)) }

func (h *hasher) number(n uint64) {
	high, low := bits.Mul64(uint64(*h)^n^0xa0761d6478bd642f, 0xe7037ed1a0b428db)
	*h = hasher(high ^ low)
}
