package drift

import (
	"maps"
	"slices"
)

// Topics returns the sorted stems of the words that say what a text is about, and not how firmly, how much or which way.
func Topics(text string) []string {
	return slices.Sorted(maps.Keys(slices.Concat(sentencesOf(text)...).topics()))
}
