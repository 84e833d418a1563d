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
	leastPercent = 30
	// startingHeap is the heap that the runtime paces its first collection by.
	startingHeap = 4 << 20
)

// paceCollector allows leastGarbage, or leastPercent of the live heap if that is more, and runs again after each collection.
func paceCollector() {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(max(leastPercent, int(100*leastGarbage/max(live[0].Value.Uint64(), startingHeap))))
	runtime.AddCleanup(new([32]byte), func(struct{}) { paceCollector() }, struct{}{})
}
