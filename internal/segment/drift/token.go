package drift

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"stemma/internal/segment"
	"stemma/internal/segment/sentence"
)

// token is a word, a listed phrase, a number or a mark.
type token struct {
	Range
	entry
	text, stem string
}

func (t token) is(c class) bool { return t.class&c != 0 }

// isTopic tells the words that say what a sentence is about from those that say how firmly, or which way.
func (t token) isTopic() bool { return t.class&^topical == 0 }

// words is a run of tokens: a sentence, a clause, or some picked from them.
type words []token

var (
	// A name such as GPT-4 or p53 is one token, so that its digits are no number.
	tokenPattern = regexp.MustCompile(`\pL[\pL\pM]*(?:[-‐‑]?\d+(?:\.\d+)?\pL*)+|\pL[\pL\pM\p{Cf}]*(?:['’]\pL+)?|` +
		`\d{1,3}(?:[,\x{202F}\x{2009}]\d{3})+\b(?:\.\d+)?|\d*\.?\d+|[%％×,;:()]`)
	// asides are citation marks and TeX's commands.
	asides = regexp.MustCompile(`\[\d+(?:\s*[,–-]\s*\d+)*\]|\([^()]*\pL[.,]* (?:19|20)\d\d[a-z]?\)|\((?:19|20)\d\d[a-z]?\)|\\[a-zA-Z]+`)
	folder = strings.NewReplacer("’", "'", "‐", "", "‑", "", "-", "", "\u00ad", "", "\u200b", "")
)

func sentencesOf(text string) (sentences []words) {
	rest := tokensOf(text)
	for _, r := range sentence.Split(segment.Passage{Text: text}) {
		n := 0
		for n < len(rest) && rest[n].Start < r.End {
			n++
		}
		if n > 0 {
			sentences = append(sentences, rest[:n:n].inContext())
		}
		rest = rest[n:]
	}
	return sentences
}

func tokensOf(text string) words {
	text = asides.ReplaceAllStringFunc(text, func(aside string) string {
		return strings.Repeat(" ", utf8.RuneCountInString(aside))
	})
	var tokens words
	offset, at := 0, 0
	for _, found := range tokenPattern.FindAllStringIndex(text, -1) {
		start := at + utf8.RuneCountInString(text[offset:found[0]])
		written := text[found[0]:found[1]]
		t := newToken(written)
		at = start + utf8.RuneCountInString(written)
		t.Range = Range{start, at}
		if t.is(numeral) && hasMinus(text[:found[0]]) {
			t.Start, t.text = t.Start-1, "-"+t.text
		}
		tokens, offset = append(tokens, t), found[1]
	}
	return tokens.withPhrases()
}

// hasMinus reports whether what stands before a number ends in its sign, and not in the dash of a range.
func hasMinus(before string) bool {
	sign, size := utf8.DecodeLastRuneInString(before)
	last, _ := utf8.DecodeLastRuneInString(before[:len(before)-size])
	return (sign == '-' || sign == '−') && (len(before) == size || unicode.IsSpace(last) || strings.ContainsRune("(=$", last))
}

func newToken(written string) token {
	t := token{text: strings.TrimSuffix(folder.Replace(strings.ToLower(norm.NFKC.String(written))), "'s")}
	first, size := utf8.DecodeRuneInString(written)
	switch {
	case unicode.IsDigit(first) || first == '.':
		t.class = numeral
	case strings.ContainsRune(",;:()", first):
		t.class = punctuation
	case strings.HasSuffix(t.text, "n't"):
		t.text = "not"
	case strings.ContainsFunc(written[size:], unicode.IsDigit), len(written) == 1 && unicode.IsUpper(first):
		t.class = name
	}
	return t
}

func (w words) withPhrases() (joined words) {
	for len(w) > 0 {
		t, taken := w[0], 1
		key := ""
		for i, next := range w[:min(longestPhrase, len(w))] {
			key += next.text
			if found, ok := vocabulary.phrases[key]; ok {
				t.text, t.End, taken = key, next.End, i+1
				t.entry = entry{found.class | w[0].class&name, found.value}
			}
			key += "_"
		}
		t.stem = stemOf(t.text)
		joined, w = append(joined, t), w[taken:]
	}
	return joined
}

// at returns a mark for a place beyond either end.
func (w words) at(i int) token {
	if i < 0 || i >= len(w) {
		return token{entry: entry{class: punctuation}}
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
