package search

import (
	"slices"

	"github.com/blevesearch/bleve/v2/analysis"
	"github.com/blevesearch/bleve/v2/analysis/tokenizer/unicode"
)

// Fragment is a run of a snippet. It is plain text, never HTML.
type Fragment struct {
	Text  string
	Match bool
}

const (
	snippetWords = 44
	// leadWords are shown before the first match, where the text does not fit whole.
	leadWords = 10
)

// snippet cuts out the part of text that holds most of the terms. It finds them
// anew, since the index's offsets count in a text whose accents are folded.
func (l *language) snippet(text string, terms []string) []Fragment {
	words := unicode.NewUnicodeTokenizer().Tokenize([]byte(text))
	matched := l.matches(words, terms)
	first := bestStart(matched)
	last := min(first+snippetWords, len(words))

	var fragments []Fragment
	at, lead := 0, ""
	if first > 0 {
		at, lead = words[first].Start, "… "
	}
	for i := first; i < last; i++ {
		if word := words[i]; matched[i] != "" {
			fragments = append(fragments, Fragment{Text: lead + text[at:word.Start]}, Fragment{Text: text[word.Start:word.End], Match: true})
			at, lead = word.End, ""
		}
	}
	tail := text[at:]
	if last < len(words) {
		tail = text[at:words[last-1].End] + " …"
	}
	fragments = append(fragments, Fragment{Text: lead + tail})
	return slices.DeleteFunc(fragments, func(f Fragment) bool { return f.Text == "" })
}

// matches gives for each word the one of terms that it stands for, or "".
func (l *language) matches(words analysis.TokenStream, terms []string) []string {
	matched := make([]string, len(words))
	for i, word := range words {
		for _, term := range l.terms(string(word.Term)) {
			if slices.Contains(terms, term) {
				matched[i] = term
			}
		}
	}
	return matched
}

// bestStart finds the earliest window with the most distinct terms.
func bestStart(matched []string) int {
	best, most := 0, 0
	for i, term := range matched {
		if term == "" {
			continue
		}
		start := max(0, min(i-leadWords, len(matched)-snippetWords))
		window := slices.Clone(matched[start:min(start+snippetWords, len(matched))])
		slices.Sort(window)
		if count := len(slices.Compact(window)); count > most {
			best, most = start, count
		}
	}
	return best
}
