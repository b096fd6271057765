package local

import (
	"testing"

	"stemma/cmd/testenv/expect"
)

func TestWindowsLeaveNothingOut(t *testing.T) {
	const size = 20
	for _, overlap := range []int{0, 6} {
		var tokens []int32
		for length := range int32(200) {
			end, all := int32(overlap), windows(tokens, size, overlap)
			for _, window := range all {
				if len(window) > size || len(window) < len(all[0])-1 || length > 0 && window[0] != end-int32(overlap) {
					t.Fatalf("%d tokens with an overlap of %d give %v", length, overlap, all)
				}
				end += int32(len(window) - overlap)
			}
			expect.Equal(t, "the last window's end", end, length)
			tokens = append(tokens, length)
		}
	}
}

func TestTheLongerTextOfAPairGivesWay(t *testing.T) {
	for lengths, want := range map[[2]int][2]int{{4, 6}: {4, 6}, {30, 3}: {7, 3}, {3, 30}: {3, 7}, {30, 30}: {5, 5}, {0, 11}: {0, 10}} {
		first, second := share(lengths[0], lengths[1], 10)
		expect.Equal(t, "what is kept", [2]int{first, second}, want)
	}
}
