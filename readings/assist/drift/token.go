package drift

import (
	"math"
	"slices"
	"strings"
	"unicode"

	"stemma/segment"
	"stemma/segment/english"
)

// token is a word, a listed phrase, a number or a mark.
type token struct {
	Range
	class class
	// text is folded, and written is not.
	text, written, stem string
	// amount belongs to a numeral.
	amount *english.Quantity
}

func (t token) is(c class) bool { return t.class&c != 0 }

// isTopic tells the words that say what a sentence is about from those that say how firmly, or which way.
func (t token) isTopic() bool { return t.class&^topical == 0 }

// words is a run of tokens: a sentence, a clause, or some picked from them.
type words []token

// sentencesOf leaves out the signs, which the rules for flags would only have to step over.
func sentencesOf(text string) []words { return withoutSigns(sentencesWithSigns(text)) }

func withoutSigns(sentences []words) (bare []words) {
	for _, s := range sentences {
		if s = s.where(func(t token) bool { return !t.is(sign) }); len(s) > 0 {
			bare = append(bare, s.inContext())
		}
	}
	return bare
}

func sentencesWithSigns(text string) (sentences []words) {
	rest := tokensOf(text)
	for _, r := range english.Sentences(segment.Passage{Text: text}) {
		n := 0
		for n < len(rest) && rest[n].Start < r.End {
			n++
		}
		if n > 0 {
			sentences = append(sentences, rest[:n:n])
		}
		rest = rest[n:]
	}
	return sentences
}

// tokensOf makes one token of each quantity, of its bound, and of each listed phrase.
func tokensOf(text string) (all words) {
	rest := english.WithoutHyphens(english.Tokens(english.WithoutCitations(text)))
	upTo := func(end int) (taken words) {
		for ; len(rest) > 0 && rest[0].Start < end; rest = rest[1:] {
			taken = append(taken, newTokens(rest[0])...)
		}
		return taken
	}
	for _, q := range english.Quantities(rest) {
		all = append(all, upTo(q.BoundStart).withPhrases()...)
		if q.Bound != "" {
			all = append(all, upTo(q.Start).joined(bound))
		}
		t := upTo(q.End).joined(numeral)
		// "Doubles" is a verb too.
		t.class, t.amount = t.class|vocabulary.phrases[t.text], &q
		all = append(all, t)
	}
	return append(all, upTo(math.MaxInt).withPhrases()...)
}

// newTokens gives two tokens for a word such as "isn't", and one for any other.
func newTokens(from english.Token) words {
	t := token{Range: Range{Start: from.Start, End: from.End}, text: strings.TrimSuffix(from.Folded, "'s"), written: from.Text}
	if verb, contracted := english.CutNot(t.text); contracted {
		return words{{Range: t.Range, text: verb}, {Range: t.Range, text: "not"}}
	}
	switch {
	case from.Kind == english.Sign && slices.Contains([]string{",", ";", ":", "(", ")"}, t.text):
		t.class = punctuation
	case from.Kind == english.Sign:
		t.class = sign
	case from.Kind != english.Word, len(t.written) == 1 && unicode.IsUpper(rune(t.written[0])):
		t.class = name
	}
	return words{t}
}

func (w words) texts() []string {
	texts := make([]string, len(w))
	for i, t := range w {
		texts[i] = t.text
	}
	return texts
}

func (w words) joined(c class) token {
	t := w[0]
	t.class, t.End, t.text = c, w[len(w)-1].End, strings.Join(w.texts(), "_")
	t.stem = stemOf(t.text)
	return t
}

func (w words) withPhrases() (joined words) {
	texts := w.texts()
	for i := 0; i < len(w); {
		c, length := english.Longest(vocabulary.phrases, texts[i:])
		if length = max(length, 1); length == 1 && english.Negates(w[i].text, w.at(i+1).text) {
			c |= negation
		}
		if length == 1 {
			c |= w[i].class
		}
		joined, i = append(joined, w[i:i+length].joined(c)), i+length
	}
	return joined
}

// at returns a mark for a place beyond either end.
func (w words) at(i int) token {
	if i < 0 || i >= len(w) {
		return token{class: punctuation}
	}
	return w[i]
}

func (w words) where(keep func(token) bool) (kept words) {
	for _, t := range w {
		if keep(t) {
			kept = append(kept, t)
		}
	}
	return kept
}

func (w words) of(c class) words { return w.where(func(t token) bool { return t.is(c) }) }

func (w words) index(c class) int { return slices.IndexFunc(w, func(t token) bool { return t.is(c) }) }

func (w words) has(c class) bool { return w.index(c) >= 0 }

// stems is a set of topic words.
type stems map[string]bool

func (w words) topics() stems {
	set := stems{}
	for _, t := range w {
		if t.isTopic() {
			set[t.stem] = true
		}
	}
	return set
}

func (s stems) shared(other stems) (n int) {
	for stem := range s {
		if other[stem] {
			n++
		}
	}
	return n
}

// within is the share of s that other has too.
func (s stems) within(other stems) float64 {
	return float64(s.shared(other)) / float64(max(len(s), 1))
}

// phraseAt returns the word at i with those that it governs, as one token, and their topics.
func (w words) phraseAt(i int) (token, stems) {
	const longest = 10
	stops, stopsAfterTopic := punctuation|turn|auxiliary|comparator|hedge, setting|effect|cause|contest|correlation
	if w[i].is(subordinator) {
		stops, stopsAfterTopic = punctuation|turn, 0 // It opens a clause.
	}
	end := i + 1
	for end < len(w) && end-i < longest && !w[end].is(stops) && (!w[end].is(stopsAfterTopic) || !slices.ContainsFunc(w[i+1:end], token.isTopic)) {
		end++
	}
	phrase := w[i]
	phrase.End = w[end-1].End
	return phrase, w[i+1 : end].topics()
}
