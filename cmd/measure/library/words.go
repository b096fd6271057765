package library

import (
	"math/rand/v2"
	"slices"
	"strings"
)

// common are the first ranks of the vocabulary. All later words are invented.
const common = `the of and to a in is for that with on as by are from this an be which or at can each it not
	these between model data their than when more both such over used has two also one into under where have all`

const vocabulary = 60_000

// zipf draws ranks, from 0, with a chance in inverse proportion to the rank.
type zipf []float64

func newZipf(ranks int) zipf {
	sums, total := make(zipf, ranks), 0.0
	for rank := range sums {
		total += 1 / float64(rank+1)
		sums[rank] = total
	}
	return sums
}

// draw gives a rank that is at least from.
func (z zipf) draw(random *rand.Rand, from int) int {
	low := 0.0
	if from > 0 {
		low = z[from-1]
	}
	rank, _ := slices.BinarySearch(z, low+random.Float64()*(z[len(z)-1]-low))
	return max(rank, from)
}

// inventWords makes the frequent words short, as a language does.
func inventWords(random *rand.Rand) []string {
	const consonants, vowels = "bcdfghklmnprstvz", "aeiou"
	words, taken := strings.Fields(common), map[string]bool{}
	for len(words) < vocabulary {
		var word []byte
		for range 2 + min(len(words)/2000, 1) + random.IntN(2) {
			word = append(word, consonants[random.IntN(len(consonants))], vowels[random.IntN(len(vowels))])
		}
		if spelled := string(append(word, "klmnprt"[random.IntN(7)])); !taken[spelled] {
			words, taken[spelled] = append(words, spelled), true
		}
	}
	return words
}

// pen writes at random from the vocabulary.
type pen struct {
	*rand.Rand
	library *Library
}

// phrase gives some words from a rank on.
func (p pen) phrase(words, from int) string {
	drawn := make([]string, words)
	for i := range drawn {
		drawn[i] = p.library.words[p.library.ranks.draw(p.Rand, from)]
	}
	return strings.Join(drawn, " ")
}

// terms gives words of the kind that names things: none of the commonest.
func (p pen) terms(words int) string { return p.phrase(words, 60) }

func (p pen) sentence() string { return capital(p.phrase(10+p.IntN(20), 0)) }

func (p pen) name() string { return capital(p.phrase(1, 3000)) }

func (p pen) oneOf(choices ...string) string { return choices[p.IntN(len(choices))] }

func capital(words string) string { return strings.ToUpper(words[:1]) + words[1:] }
