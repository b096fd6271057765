package drift

import "slices"

// Stress is how one text holds what it says, apart from any other.
type Stress struct {
	// Insists has the words that make light of doubt, such as "easily" or "always". Words has them as written.
	Insists []Range
	Words   []string
	// Guarded says that the text hedges, or limits its own scope.
	Guarded bool
}

// StressOf serves to compare texts that share too few words for Compare.
func StressOf(text string) Stress {
	w := slices.Concat(sentencesOf(text)...)
	stress := Stress{Guarded: w.has(hedge | diminisher | limit | goal)}
	stress.Insists, stress.Words = marked(w.of(intensifier|universal), []rune(text))
	return stress
}
