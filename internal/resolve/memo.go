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
// more time on growing than on answering. So this is a hash table, with linear probing, that can be used again.
type memo[V any] struct {
	// entries is indexed by what slot returns.
	entries []memoEntry[V]
	// buckets holds one more than the index of an entry, or zero. Its length is a power of two.
	buckets []int32
	hashed  int
	// Most questions are about one file, in no frame, and in the order of its nodes. So the nodes of the first file
	// that is asked about have a bucket each in byID, where neighbours share the processor's cache.
	home *fact.File
	byID []int32
}

type memoEntry[V any] struct {
	key   memoKey
	value V
}

const leastBuckets = 256

// slot returns the index of a node's entry, whose value starts as the zero value.
func (m *memo[V]) slot(n fact.Node, frame *Frame) int {
	if m.home == nil {
		m.home, m.byID = n.File(), slices.Grow(m.byID, n.File().Len())[:n.File().Len()]
	}
	key := memoKey{n, frame}
	bucket := m.bucketOf(key)
	if *bucket != 0 {
		return int(*bucket) - 1
	}
	m.entries = append(m.entries, memoEntry[V]{key: key})
	*bucket = int32(len(m.entries))
	if !m.isAtHome(key) {
		if m.hashed++; 2*m.hashed > len(m.buckets) {
			m.resize(4 * len(m.buckets))
		}
	}
	return len(m.entries) - 1
}

func (m *memo[V]) isAtHome(key memoKey) bool { return key.frame == nil && key.node.File() == m.home }

// bucketOf returns the bucket that holds a key, or else the empty one that is to hold it.
func (m *memo[V]) bucketOf(key memoKey) *int32 {
	if m.isAtHome(key) {
		return &m.byID[key.node.ID()]
	}
	mask := uint64(len(m.buckets) - 1)
	for i := key.hash() >> bits.LeadingZeros64(mask); ; i = (i + 1) & mask {
		if held := m.buckets[i]; held == 0 || m.entries[held-1].key == key {
			return &m.buckets[i]
		}
	}
}

func (m *memo[V]) resize(buckets int) {
	m.buckets = slices.Grow(m.buckets[:0], buckets)[:buckets]
	clear(m.buckets)
	for i := range m.entries {
		*m.bucketOf(m.entries[i].key) = int32(i + 1)
	}
}

// memoPool holds empty memos that have already grown.
type memoPool[V any] struct{ pool sync.Pool }

var (
	valueMemos memoPool[*Value]
	typeMemos  memoPool[int32]
)

func (p *memoPool[V]) take() *memo[V] {
	if m, ok := p.pool.Get().(*memo[V]); ok {
		return m
	}
	return &memo[V]{buckets: make([]int32, leastBuckets)}
}

// giveBack takes a memo from its holder, who is left with nil.
func (p *memoPool[V]) giveBack(held **memo[V]) {
	if m := *held; m != nil {
		clear(m.entries)
		clear(m.byID)
		*m, *held = memo[V]{entries: m.entries[:0], buckets: m.buckets, byID: m.byID[:0]}, nil
		m.resize(leastBuckets)
		p.pool.Put(m)
	}
}
