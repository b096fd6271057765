package citations

import (
	"strings"

	"golang.org/x/text/unicode/norm"

	"stemma/segment/english"
)

// word is a run of letters and digits, without case or accents, and its place in code points.
type word struct {
	folded     string
	start, end int
}

func wordsOf(text []rune) (words []word) {
	for run := range english.Runs(string(text)) {
		words = append(words, word{fold(run.Text), run.Start, run.End})
	}
	return words
}

// strokes are the letters that no normal form takes apart.
var strokes = strings.NewReplacer("ł", "l", "ø", "o", "đ", "d", "ı", "i", "ß", "ss", "æ", "ae", "œ", "oe")

// fold keeps letters and digits, without case or accents.
func fold(s string) string { return strokes.Replace(english.Letters(norm.NFKD.String(s))) }

func joined(words []word) string {
	var letters strings.Builder
	for _, w := range words {
		letters.WriteString(w.folded)
	}
	return letters.String()
}
