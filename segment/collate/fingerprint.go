package collate

import (
	"math"
	"slices"
	"strconv"

	"stemma/segment"
)

// Wording is the set of all runs of four words in a text's passages. How the text is divided makes no difference.
type Wording struct{ runs set }

const (
	runLength = 4
	// A text with fewer runs, such as a notice of cookies, is like too many others.
	fewestRuns = 50
)

// WordingOf reads a text once, for its fingerprint and for any number of comparisons.
func WordingOf(text *segment.Text) Wording {
	var words []uint64
	for _, passage := range text.Passages {
		words = appendWords(words, passage.Text)
	}
	return Wording{setOf(runsOf(words, runLength))}
}

// FingerprintParts is the number of parts in a fingerprint.
const FingerprintParts = 12

// Fingerprint gives parts of two MinHash values each, or none for a very short text. Two texts that have
// half of all their runs in common share a part 97 times in 100; with one run in 1,000, once in 80,000.
func (w Wording) Fingerprint() []string {
	if len(w.runs) < fewestRuns {
		return nil
	}
	least := slices.Repeat([]uint64{math.MaxUint64}, 2*FingerprintParts)
	for _, run := range w.runs {
		for i := range least {
			least[i] = min(least[i], mix(run+uint64(i))) //nolint:gosec // an index
		}
	}
	parts := make([]string, FingerprintParts)
	for i := range parts {
		parts[i] = strconv.FormatUint(mix(least[2*i])^least[2*i+1], 36)
	}
	return parts
}

// Overlap gives the share of each of two wordings that the other holds too.
type Overlap struct{ Own, Other float64 }

// Overlap compares two wordings exactly.
func (w Wording) Overlap(other Wording) Overlap {
	shared := float64(w.runs.shared(other.runs))
	return Overlap{shared / float64(max(len(w.runs), 1)), shared / float64(max(len(other.runs), 1))}
}

// NearIdentical allows for light editing or another format, and for a preface or a cut. It does not for a long quotation.
func (o Overlap) NearIdentical() bool {
	const ofShorter, ofLonger = 0.75, 0.55
	return max(o.Own, o.Other) >= ofShorter && min(o.Own, o.Other) >= ofLonger
}
