package main

import (
	"runtime"

	"golang.org/x/sys/unix"
)

// hugeHeap is about what the scan of a middling repository needs.
const hugeHeap = 256 << 20

// preferHugePages asks the kernel to back the start of the heap with huge pages. A scan is short and touches most of
// its memory once, so faults on small pages take a fifth of its time. The runtime has no setting for this, but it keeps
// the addresses of a freed block, advice included, and hands them out first. An untouched block costs no memory.
func preferHugePages() {
	if unix.Madvise(make([]byte, hugeHeap), unix.MADV_HUGEPAGE) == nil {
		runtime.GC()
	}
}
