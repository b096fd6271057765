package search

import (
	"cmp"
	"slices"
	"strings"

	"github.com/blevesearch/bleve/v2/analysis"
	"github.com/blevesearch/bleve/v2/analysis/tokenizer/unicode"

	"stemma/graph"
	"stemma/segment/tex"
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

// snippetOf shows of a source its abstract, unless its title or authors hold words that the abstract lacks.
func (l *language) snippetOf(hit Hit, r request) []Fragment {
	hit.text = tex.Readable(cmp.Or(hit.sentence, hit.text))
	marked := r.wanted()
	if hit.Partial {
		marked = r.quoted
		for _, term := range termsOf(r.words) {
			marked = append(slices.Clip(marked), phrase{term})
		}
	}
	if hit.Kind != KindSource || hit.sentence != "" {
		return l.snippet(hit.text, marked)
	}
	lines := strings.SplitN(hit.text, "\n", 3)
	abstract, all := lines[len(lines)-1], strings.Join(slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return line == "" }), " · ")
	if variety(l.matches(wordsOf(abstract), marked)) == variety(l.matches(wordsOf(all), marked)) {
		return l.snippet(abstract, marked)
	}
	return l.snippet(all, marked)
}

// wordsOf finds words anew, since the index's offsets count in a text whose accents are folded.
func wordsOf(text string) analysis.TokenStream {
	return unicode.NewUnicodeTokenizer().Tokenize([]byte(text))
}

// snippet cuts out the part of text that holds most of the phrases.
func (l *language) snippet(text string, marked []phrase) []Fragment {
	words := wordsOf(text)
	matched := l.matches(words, marked)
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

// matches gives for each word a term by which it is part of one of the phrases, or "".
func (l *language) matches(words analysis.TokenStream, marked []phrase) []string {
	terms, wordAt := make(phrase, 0, len(words)), make([]int, 0, len(words))
	for i, word := range words {
		for _, term := range l.termsOfWord(string(word.Term)) {
			terms, wordAt = append(terms, term), append(wordAt, i)
		}
	}
	matched := make([]string, len(words))
	for _, p := range marked {
		for start := 0; start+len(p) <= len(terms); start++ {
			if slices.Equal(terms[start:start+len(p)], p) {
				for i, term := range p {
					matched[wordAt[start+i]] = term
				}
			}
		}
	}
	return matched
}

// variety counts the distinct terms among matches.
func variety(matched []string) int {
	return len(graph.Distinct(slices.DeleteFunc(slices.Clone(matched), func(term string) bool { return term == "" })))
}

// bestStart finds the earliest window with the most distinct terms.
func bestStart(matched []string) int {
	best, most := 0, 0
	for i, term := range matched {
		if term == "" {
			continue
		}
		start := max(0, min(i-leadWords, len(matched)-snippetWords))
		if count := variety(matched[start:min(start+snippetWords, len(matched))]); count > most {
			best, most = start, count
		}
	}
	return best
}
