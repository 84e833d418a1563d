package pass

// Lookup is an index that parts read entry by entry. A pass does not declare it: only the parts that read an entry are
// made again when that entry changes. It suits an index with an entry for each file, which every edit changes
// somewhere.
type Lookup[V any] struct {
	topic   string
	entries map[string]V
}

// NewLookup compares some entries with those that the previous scan had under the same topic. Call it before the passes
// that read them, and do not change them afterwards.
func NewLookup[V any](r *Run, topic string, entries map[string]V) Lookup[V] {
	if r == nil {
		return Lookup[V]{topic, entries}
	}
	sums := make(map[string]hasher, len(entries))
	for key, value := range entries {
		sums[key] = contentOf(value)
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.closed {
		return Lookup[V]{topic, entries}
	}
	before := r.sumsBefore[topic]
	for _, either := range []map[string]hasher{before, sums} {
		for key := range either {
			if before[key] != sums[key] {
				r.changed[KeyOf(topic, key, "", 0)] = true
			}
		}
	}
	r.sums[topic] = sums
	return Lookup[V]{topic, entries}
}

// Get returns an entry, or the zero value, and records the question.
func (l Lookup[V]) Get(log *Log, key string) V {
	log.Read(l.topic, key, "", 0)
	return l.entries[key]
}
