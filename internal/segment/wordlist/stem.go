package wordlist

import (
	"hash/maphash"
	"strings"
	"sync/atomic"

	"github.com/kljensen/snowball/english"
)

type stemmed struct{ word, stem string }

// The stemmer is slow, and a few thousand words make up most of any text. Each word has one slot, which the last comer keeps.
var (
	stems    [1 << 17]atomic.Pointer[stemmed]
	stemSeed = maphash.MakeSeed()
)

// Stem gives the Snowball stem of an English word.
func Stem(word string) string {
	const longestKept = 40
	slot := &stems[maphash.String(stemSeed, word)%uint64(len(stems))]
	if known := slot.Load(); known != nil && known.word == word {
		return known.stem
	}
	word = strings.Clone(word) // or the slot would keep a whole text alive
	stem := english.Stem(word, true)
	if len(word) <= longestKept {
		slot.Store(&stemmed{word, stem})
	}
	return stem
}
