package citations

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// word is a run of letters and digits, without case or accents, and its place in code points.
type word struct {
	folded     string
	start, end int
}

func wordsOf(text []rune) (words []word) {
	for start := 0; start < len(text); start++ {
		end := start
		for end < len(text) && (unicode.IsLetter(text[end]) || unicode.IsDigit(text[end])) {
			end++
		}
		if end > start {
			words = append(words, word{fold(string(text[start:end])), start, end})
			start = end
		}
	}
	return words
}

// strokes are the letters that no normal form takes apart.
var strokes = strings.NewReplacer("ł", "l", "ø", "o", "đ", "d", "ı", "i", "ß", "ss", "æ", "ae", "œ", "oe")

// fold keeps letters and digits, without case or accents.
func fold(s string) string {
	return strokes.Replace(strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, norm.NFKD.String(s)))
}

func joined(words []word) string {
	var letters strings.Builder
	for _, w := range words {
		letters.WriteString(w.folded)
	}
	return letters.String()
}
