package main

import "runtime"

// addSpareProcessor lets Go's scheduler have one processor more than there are cores, and so than there are parsers.
// With none idle, the runtime takes a processor away from each call of tree-sitter and wakes another thread for it,
// which costs 3% of a cold scan. A container's CPU limit is left as it is.
func addSpareProcessor() {
	if cores := runtime.NumCPU(); runtime.GOMAXPROCS(0) == cores {
		runtime.GOMAXPROCS(cores + 1)
	}
}
