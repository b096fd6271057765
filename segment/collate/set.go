package collate

import (
	"slices"
	"unicode"

	"golang.org/x/text/unicode/norm"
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

// appendWords hashes each run of letters and digits, without case or accents. In scripts that have no spaces, each sign is a word.
func appendWords(words []uint64, text string) []uint64 {
	var word uint64
	end := func() {
		if word != 0 {
			words, word = append(words, word), 0
		}
	}
	for _, r := range norm.NFKD.String(text) {
		switch {
		case r > unicode.MaxLatin1 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai):
			end()
			words = append(words, mix(uint64(r)))
		case unicode.IsLetter(r) || unicode.IsDigit(r):
			word = mix(word + uint64(unicode.ToLower(r))) //nolint:gosec // no letter is negative
		case !unicode.Is(unicode.Mn, r):
			end()
		}
	}
	end()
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
