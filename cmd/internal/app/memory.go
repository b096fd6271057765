package app

import (
	"os"
	"runtime/debug"
)

// The bounds that Go's collector is asked to keep. The local models' weights alone are 170 MB, and
// under the lower bound they would leave it so little room that it ran all the time.
const (
	memoryLimit           = 448 << 20
	memoryLimitWithModels = 832 << 20
)

// TuneCollector spends memory to save time while the heap is small, and the reverse near its bound. Go's own variables overrule it.
func TuneCollector() {
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		debug.SetGCPercent(400)
		debug.SetMemoryLimit(memoryLimit)
	}
}

// makeRoomForModels raises the bound, if it is the one that TuneCollector set.
func makeRoomForModels() {
	if debug.SetMemoryLimit(-1) == memoryLimit && os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(memoryLimitWithModels)
	}
}
