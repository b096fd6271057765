package app

import "testing"

func TestTheCollectorAlwaysHasRoom(t *testing.T) {
	for live, want := range map[int64]int64{0: 288, 150: 288, 300: 380, 2000: 2500} {
		if got := limitFor(live<<20, commandMemory) >> 20; got != want {
			t.Errorf("with %d MB in use the limit is %d MB, want %d", live, got, want)
		}
	}
}
