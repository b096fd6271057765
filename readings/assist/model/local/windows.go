package local

// windows covers tokens with the fewest windows of at most size, each sharing overlap tokens with the next.
// They are of one length, give or take a token, so that no scrap at the end counts as much as the rest.
func windows(tokens []int32, size, overlap int) [][]int32 {
	if len(tokens) <= size {
		return [][]int32{tokens}
	}
	span, stride := len(tokens)-overlap, size-overlap
	all := make([][]int32, (span+stride-1)/stride)
	for i := range all {
		all[i] = tokens[i*span/len(all) : (i+1)*span/len(all)+overlap]
	}
	return all
}

// share says how many tokens two texts may keep in the room that they have together. The longer gives way first.
func share(first, second, room int) (int, int) {
	second = min(second, max(room-first, room/2))
	return min(first, room-second), second
}
