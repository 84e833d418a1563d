package main

import (
	"runtime"
	"runtime/debug"
)

// A scan makes much short-lived garbage beside facts that live to its end. Go's default, to let the heap double,
// collects too often on a small repository and takes too much memory on a large one. So the heap may grow by a small
// share, of the live heap and of a ballast: a block that is never touched, and so takes no memory.
const (
	growthPercent = 20
	ballastBytes  = 400 << 20
)

// ballast stays live for as long as the program runs.
var ballast []byte

// paceCollector allows 80 MB of garbage, and a fifth of the live heap more.
func paceCollector() {
	debug.SetGCPercent(-1)
	ballast = make([]byte, ballastBytes)
	preferHugePages()
	debug.SetGCPercent(growthPercent)
	runtime.KeepAlive(ballast)
}
