package storetest

import (
	"fmt"

	"stemma/graph"
)

func testOldChanges(f *fixture) {
	numbered := func(n int) graph.Change {
		return graph.Change{ID: fmt.Sprint("change ", n), Events: []graph.Event{{Kind: "test"}}}
	}
	events := func() int64 {
		_, last, err := graph.LogEnd(f.Context(), f.store)
		f.ok(err)
		return last
	}
	for n := range graph.ChangesKept + 1 {
		f.apply(numbered(n))
	}
	f.apply(numbered(1))
	equal(f, "events after a repeat of the oldest change that is kept", events(), graph.ChangesKept+1)
	f.apply(numbered(0))
	equal(f, "events after a repeat of the one before it", events(), graph.ChangesKept+2)
}
