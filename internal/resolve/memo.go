package resolve

import (
	"math/bits"
	"slices"
	"sync"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
)

type memoKey struct {
	node  fact.Node
	frame *Frame
}

// hash spreads keys that differ in a node's number or in the calls that made their frames.
func (k memoKey) hash() uint64 {
	const golden = 0x9E3779B97F4A7C15
	sum := uint64(k.node.ID()) + uint64(k.node.File().Len())<<20
	if k.frame != nil {
		sum += uint64(k.frame.number) << 40
	}
	return sum * golden
}

// memo remembers something of each node in each frame. Every pass makes one for every file, and a map would spend
// more time on growing than on answering. A memo borrows a table that has already grown. The zero memo is ready.
type memo[V any] struct {
	table *keyTable
	// values is indexed by what slot returns.
	values []V
}

// slot returns the index of a node's value, which starts as the zero value.
func (m *memo[V]) slot(n fact.Node, frame *Frame) int {
	if m.table == nil {
		m.table = spareTables.Get().(*keyTable)
	}
	slot := m.table.number(memoKey{n, frame})
	if slot == len(m.values) {
		var none V
		m.values = append(m.values, none)
	}
	return slot
}

// forget empties the memo, and gives back its table.
func (m *memo[V]) forget() {
	if m.table != nil {
		clear(m.table.keys)
		m.table.keys = m.table.keys[:0]
		m.table.resize(leastBuckets)
		spareTables.Put(m.table)
	}
	*m = memo[V]{}
}

// keyTable numbers keys in the order in which they come. It is a hash table with linear probing.
type keyTable struct {
	keys []memoKey
	// buckets holds one more than the index of a key, or zero. Its length is a power of two.
	buckets []int32
}

const leastBuckets = 256

var spareTables = sync.Pool{New: func() any { return &keyTable{buckets: make([]int32, leastBuckets)} }}

func (t *keyTable) number(key memoKey) int {
	bucket := t.bucketOf(key)
	if *bucket != 0 {
		return int(*bucket) - 1
	}
	t.keys = append(t.keys, key)
	*bucket = int32(len(t.keys))
	if 2*len(t.keys) > len(t.buckets) {
		t.resize(4 * len(t.buckets))
	}
	return len(t.keys) - 1
}

// bucketOf returns the bucket that holds a key, or else the empty one that is to hold it.
func (t *keyTable) bucketOf(key memoKey) *int32 {
	mask := uint64(len(t.buckets) - 1)
	for i := key.hash() >> bits.LeadingZeros64(mask); ; i = (i + 1) & mask {
		if held := t.buckets[i]; held == 0 || t.keys[held-1] == key {
			return &t.buckets[i]
		}
	}
}

func (t *keyTable) resize(buckets int) {
	t.buckets = slices.Grow(t.buckets[:0], buckets)[:buckets]
	clear(t.buckets)
	for i, key := range t.keys {
		*t.bucketOf(key) = int32(i + 1)
	}
}
