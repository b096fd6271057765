package anchor

import "slices"

const (
	// editCost is the cost of a word added or dropped. A word replaced costs a little less, so that a
	// place takes in a changed word at its edge. A word left out at a cut costs 1.
	editCost = 64
	// tolerance is the share of a quote's words, in per cent, that may differ in a changed place.
	tolerance = 40
	// longQuote is the number of words past which only a quote's two ends are looked for.
	longQuote = 200
)

// word is a run of units. Equal words have equal ids.
type word struct {
	id       int32
	from, to int32
	afterCut bool
}

type wordList struct {
	words []word
	ids   map[string]int32
}

func listWords(s *stream) *wordList {
	list := &wordList{ids: map[string]int32{}}
	list.words = wordsOf(s, func(spelling string) int32 {
		id, known := list.ids[spelling]
		if !known {
			id = int32(len(list.ids) + 1)
			list.ids[spelling] = id
		}
		return id
	})
	return list
}

// wordsOf lists a stream's words, without its dashes and marks.
func wordsOf(s *stream, id func(spelling string) int32) (words []word) {
	var cut bool
	var to int
	for from := 0; from < s.len(); from = to {
		to, cut = s.wordEnd(from), cut || s.units[from].is(afterCut)
		if s.units[from].is(optional) {
			from++
		}
		if from < to && !s.units[from].is(aside) {
			words, cut = append(words, word{id(s.spell(from, to)), int32(from), int32(to), cut}), false
		}
	}
	return words
}

// near finds the places that differ from a quote in the fewest words, if those are few enough.
func (l *wordList) near(quote *stream) []place {
	words := wordsOf(quote, func(spelling string) int32 { return l.ids[spelling] })
	if len(words) <= longQuote {
		return l.closest(words)
	}
	var places []place
	tails := l.closest(words[len(words)-longQuote/2:])
	for _, head := range l.closest(words[:longQuote/2]) {
		at := slices.IndexFunc(tails, func(tail place) bool { return tail.to-head.from > quote.len()/2 })
		if at >= 0 && tails[at].to-head.from < 2*quote.len() && l.holdsMost(head.from, tails[at].to, words) {
			if places = append(places, place{from: head.from, to: tails[at].to}); len(places) > 1 {
				break
			}
		}
	}
	return places
}

// holdsMost reports whether a range of units has most of some words, in any order.
func (l *wordList) holdsMost(from, to int, words []word) bool {
	held, missing := map[int32]int{}, 0
	for _, w := range l.words {
		if int(w.from) >= from && int(w.to) <= to {
			held[w.id]++
		}
	}
	for _, w := range words {
		if held[w.id]--; held[w.id] < 0 {
			missing++
		}
	}
	return missing*100 <= tolerance*len(words)
}

// alignment is the cheapest way to read the first words of a quote, and the text's word where it starts.
type alignment struct{ cost, start int32 }

// closest is Sellers's algorithm over words: edit distance, with a free start and end in the text.
func (l *wordList) closest(quote []word) (places []place) {
	best := int32(len(quote) * editCost * tolerance / 100)
	if best < editCost-1 {
		return nil
	}
	column := make([]alignment, len(quote)+1)
	for i := range column {
		column[i].cost = int32(i * editCost)
	}
	for t, w := range l.words {
		advance(column, quote, w.id, int32(t))
		end := column[len(quote)]
		if end.cost > best || int(end.start) > t {
			continue
		}
		if end.cost < best {
			best, places = end.cost, places[:0]
		}
		if len(places) < mostPlaces {
			places = append(places, place{from: int(l.words[end.start].from), to: int(w.to)})
		}
	}
	return places
}

// advance moves a column of alignments on by the text's word at t.
func advance(column []alignment, quote []word, id, t int32) {
	diagonal := column[0]
	column[0].start = t + 1
	for i := range quote {
		cell, added := diagonal, column[i+1]
		diagonal = added
		if quote[i].id != id {
			cell.cost += editCost - 1
		}
		if i+1 < len(quote) && quote[i+1].afterCut {
			added.cost++
		} else {
			added.cost += editCost
		}
		if added.cost < cell.cost {
			cell = added
		}
		if dropped := column[i]; dropped.cost+editCost < cell.cost {
			cell = alignment{dropped.cost + editCost, dropped.start}
		}
		column[i+1] = cell
	}
}
