package pass

import (
	"slices"
	"sync"
)

// Key stands for one question that a part can ask, whatever its answer. Two questions may share a key, which at worst
// makes a part again that could have been kept.
type Key uint64

// KeyOf returns the key of a question: its topic, and the texts and the number that say what it is about.
func KeyOf(topic, text, more string, number int) Key {
	var sum hasher
	sum.text(topic)
	sum.text(text)
	sum.text(more)
	sum.number(uint64(number))
	return Key(sum)
}

// Log records what one part reads. A scan that nothing follows has nil logs, which record nothing.
// It is safe for concurrent use.
type Log struct {
	mutex    sync.Mutex
	keys     []Key
	volatile bool
}

// Read records a question, also one that has no answer yet.
func (l *Log) Read(topic, text, more string, number int) {
	if l != nil {
		l.add(KeyOf(topic, text, more, number))
	}
}

func (l *Log) add(key Key) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.keys = append(l.keys, key)
}

// Volatile has the part made again in every scan.
func (l *Log) Volatile() {
	if l != nil {
		l.mutex.Lock()
		defer l.mutex.Unlock()
		l.volatile = true
	}
}

// distinct returns each key once, in a slice with no room to spare.
func (l *Log) distinct() []Key {
	slices.Sort(l.keys)
	return slices.Clone(slices.Compact(l.keys))
}

func (l *Log) len() int {
	if l == nil {
		return 0
	}
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return len(l.keys)
}
