package wordlist

import (
	"hash/maphash"
	"strings"
	"sync/atomic"

	"github.com/kljensen/snowball/english"
)

// Memo remembers what a slow, pure function makes of words. A few thousand words make up most of any text.
// Each word has one slot, which the last comer keeps, so it needs no lock and cannot grow.
func Memo[T any](of func(word string) T) func(word string) T {
	const longestKept = 40
	type entry struct {
		word  string
		value T
	}
	slots, seed := new([1 << 17]atomic.Pointer[entry]), maphash.MakeSeed()
	return func(word string) T {
		slot := &slots[maphash.String(seed, word)%uint64(len(slots))]
		if known := slot.Load(); known != nil && known.word == word {
			return known.value
		}
		fresh := &entry{word: strings.Clone(word)} // or the slot would keep a whole text alive
		if fresh.value = of(fresh.word); len(word) <= longestKept {
			slot.Store(fresh)
		}
		return fresh.value
	}
}

// Stem gives the Snowball stem of an English word.
var Stem = Memo(func(word string) string { return english.Stem(word, true) })
