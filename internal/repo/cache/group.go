package cache

import (
	"encoding/binary"
	"hash/crc32"
	"strconv"
	"sync"

	"github.com/sourcegraph/conc/iter"
)

// shards is how many entries a Group is spread over: few enough to open quickly, and each small enough to write anew
// when one file changes.
const shards = 16

// Group holds a small item for each file of one repository. A file of its own for each would cost more than parsing.
type Group struct {
	cache  *Cache
	shards [shards]shard
}

type shard struct {
	key  Key
	load sync.Once
	lock sync.Mutex
	// stored holds what the entry had, and used what this run asked for or added.
	stored, used map[Key][]byte
	changed      bool
}

// Group returns the items that were last saved under a name.
func (c *Cache) Group(name string) *Group {
	g := &Group{cache: c}
	for i := range g.shards {
		g.shards[i].key = KeyOf("group", name, strconv.Itoa(i))
	}
	return g
}

func (g *Group) shard(file string) *shard {
	s := &g.shards[crc32.ChecksumIEEE([]byte(file))%shards]
	s.load.Do(func() {
		s.stored, s.used = map[Key][]byte{}, map[Key][]byte{}
		const head = len(Key{}) + 4
		for data := g.cache.Get(s.key); len(data) >= head; {
			end := min(head+int(binary.LittleEndian.Uint32(data[len(Key{}):])), len(data))
			s.stored[Key(data)], data = data[head:end], data[end:]
		}
	})
	return s
}

// Get returns a file's item if it has this key, or else nil.
func (g *Group) Get(file string, key Key) []byte {
	s := g.shard(file)
	item := s.stored[key]
	if item != nil {
		s.lock.Lock()
		defer s.lock.Unlock()
		s.used[key] = item
	}
	return item
}

// Put gives a file its item.
func (g *Group) Put(file string, key Key, item []byte) {
	s := g.shard(file)
	s.lock.Lock()
	defer s.lock.Unlock()
	s.used[key], s.changed = item, true
}

// Save writes the shards that gained an item, without the items that this run did not ask for.
func (g *Group) Save() {
	iter.ForEach(g.shards[:], func(s *shard) {
		if !s.changed {
			return
		}
		parts := make([][]byte, 0, 2*len(s.used))
		for key, item := range s.used {
			parts = append(parts, binary.LittleEndian.AppendUint32(key[:], uint32(len(item))), item)
		}
		g.cache.Put(s.key, parts...)
	})
	g.cache.Trim()
}
