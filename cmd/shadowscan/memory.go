package main

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// A scan makes much short-lived garbage beside facts that live to its end. Go's default, to let the heap double,
// collects too often on a small repository and takes too much memory on a large one.
const (
	leastGarbage = 96 << 20
	// growthPercent is how much of the live heap beyond leastGarbage may be garbage.
	growthPercent = 45
	// startingHeap is the heap that the runtime paces its first collection by.
	startingHeap = 4 << 20
)

// paceCollector sets how much garbage is allowed, and runs again after each collection.
func paceCollector() {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	heap := max(int64(live[0].Value.Uint64()), startingHeap)
	garbage := max(leastGarbage, (heap-leastGarbage)*growthPercent/100)
	debug.SetGCPercent(int(100 * garbage / heap))
	runtime.AddCleanup(new([32]byte), func(struct{}) { paceCollector() }, struct{}{})
}
