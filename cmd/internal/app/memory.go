package app

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync/atomic"
)

// The bounds that Go's collector is asked to keep. A server gets more than a command, so that it seldom collects while pages
// are read, and more again with the local models, whose weights alone are 170 MB.
const (
	commandMemory          = 288 << 20
	serverMemory           = 448 << 20
	serverMemoryWithModels = 512 << 20
	// leastRoom is kept above what is in use, whatever the bound. With less, the collector would run all the time.
	leastRoom = 80 << 20
)

// memoryBound belongs to the process, as the collector does.
var memoryBound atomic.Int64

// TuneCollector spends memory to save time while the heap is small, and the reverse near its bound. Go's own variables overrule it.
func TuneCollector() {
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		debug.SetGCPercent(400)
		memoryBound.Store(commandMemory)
		keepRoom()
	}
}

// keepRoom sets the collector's limit, and does so again after each collection.
func keepRoom() {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetMemoryLimit(limitFor(int64(live[0].Value.Uint64()), memoryBound.Load()))
	runtime.AddCleanup(new(*byte), func(struct{}) { keepRoom() }, struct{}{})
}

func limitFor(live, bound int64) int64 { return max(bound, live+max(leastRoom, live/4)) }

// makeRoomToServe raises the bound, from the next collection on.
func makeRoomToServe(withModels bool) {
	if withModels {
		memoryBound.Store(serverMemoryWithModels)
	} else {
		memoryBound.Store(serverMemory)
	}
}
