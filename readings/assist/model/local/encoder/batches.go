package encoder

import (
	"cmp"
	"slices"
)

// batchTokens is enough to pay for reading the weights from memory, and few enough for the work to stay in the caches.
const batchTokens = 256

// batches shares the inputs out by length, and gives their indexes. A batch's tokens are stacked, so nothing is padded.
// The longest inputs go first, which lets the cores finish together.
func batches(inputs []Input, cores int) [][]int {
	order, total := make([]int, len(inputs)), 0
	for i, input := range inputs {
		order[i] = i
		total += len(input.IDs)
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(len(inputs[b].IDs), len(inputs[a].IDs)) })

	limit := min(batchTokens, (total+cores-1)/cores)
	var all [][]int
	for len(order) > 0 {
		n, tokens := 1, len(inputs[order[0]].IDs)
		for ; n < len(order) && tokens+len(inputs[order[n]].IDs) <= limit; n++ {
			tokens += len(inputs[order[n]].IDs)
		}
		all, order = append(all, order[:n]), order[n:]
	}
	return all
}
