package collate

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"stemma/segment/english"
)

// set holds hashes of words or of runs of words, sorted and distinct.
type set []uint64

func setOf(hashes []uint64) set {
	slices.Sort(hashes)
	return slices.Compact(hashes)
}

func (s set) shared(other set) (n int) {
	for len(s) > 0 && len(other) > 0 {
		switch {
		case s[0] < other[0]:
			s = s[1:]
		case s[0] > other[0]:
			other = other[1:]
		default:
			s, other, n = s[1:], other[1:], n+1
		}
	}
	return n
}

func (s set) has(hash uint64) bool {
	_, found := slices.BinarySearch(s, hash)
	return found
}

// appendWords hashes each word, without case or accents.
func appendWords(words []uint64, text string) []uint64 {
	bare := strings.Map(func(r rune) rune {
		if r > unicode.MaxLatin1 && unicode.Is(unicode.Mn, r) && !english.IsUnspaced(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFKD.String(text))
	for run := range english.RunsInAnyScript(bare) {
		var word uint64
		for _, r := range run.Text {
			word = mix(word + uint64(r)) //nolint:gosec // no letter is negative
		}
		words = append(words, word)
	}
	return words
}

// runsOf hashes every run of so many words.
func runsOf(words []uint64, length int) []uint64 {
	runs := make([]uint64, max(len(words)-length+1, 0))
	for i := range runs {
		for _, word := range words[i : i+length] {
			runs[i] = mix(runs[i] + word)
		}
	}
	return runs
}

// mix is SplitMix64's finaliser. Fingerprints are stored, so the hash must be the same in every process.
func mix(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}
