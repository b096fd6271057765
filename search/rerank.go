package search

import (
	"context"
	"slices"
	"strings"

	"stemma/segment/tex"
)

// These bound what the reranker reads to about 2,000 tokens, a quarter of a second on one core.
const (
	rerankedTexts, rerankedHits = 14, 30
	queryWords, titleWords      = 40, 20
	excerptWords                = 70
)

// rerank has the model read the first matches beside the query, and orders them again. One word is too little for it to go by.
func (f *finder) rerank(ctx context.Context, matches []match) error {
	first := slices.IndexFunc(matches, func(m match) bool { return m.closeness != byName })
	if f.near.Use != MeaningUsed || len(f.request.typed) < 2 || first < 0 || len(matches)-first < 2 {
		return nil
	}
	head := matches[first:min(len(matches), first+rerankedHits)]
	hits, err := f.hitsOf(head)
	if err != nil {
		return err
	}
	var excerpts, distinct []string
	for i, hit := range hits {
		excerpt, err := f.excerptOf(head[i], hit)
		if err != nil {
			return err
		} else if !slices.Contains(distinct, excerpt) {
			if len(distinct) == rerankedTexts {
				break
			}
			distinct = append(distinct, excerpt)
		}
		excerpts = append(excerpts, excerpt)
	}
	logits, err := f.index.asker.rank(ctx, firstWords(f.request.meant, queryWords), distinct)
	if err != nil {
		return f.index.goOnWithout(ctx, err)
	}
	for i, excerpt := range excerpts {
		head[i].signals.Logit, head[i].signals.Reranked = float64(logits[excerpt]), true
		head[i].score = fitted().Score(head[i].signals)
	}
	sortMatches(head[:len(excerpts)])
	return nil
}

// excerptOf gives the title of a hit's source, and then its nearest sentences, or else the part that holds the words.
func (f *finder) excerptOf(m match, hit Hit) (string, error) {
	const mostSentences = 2
	var parts []string
	for _, sentence := range f.near.byDocument[m.id] {
		if sentence.Passage != "" && len(parts) < mostSentences {
			words, err := f.texts.wordsAt(sentence)
			if err != nil {
				return "", err
			}
			parts = append(parts, tex.Readable(words))
		}
	}
	if len(parts) == 0 {
		var snippet strings.Builder
		for _, fragment := range f.index.words.snippetOf(hit, f.request) {
			snippet.WriteString(fragment.Text)
		}
		parts = []string{snippet.String()}
	}
	title, err := f.texts.titleOf(hit.Source)
	return strings.TrimSuffix(firstWords(title, titleWords), ".") + ". " + firstWords(strings.Join(parts, " "), excerptWords), err
}

// firstWords also bounds the characters, since some scripts and formulas have no spaces.
func firstWords(text string, most int) string {
	const longestMeanWord = 9
	words := strings.Fields(text)
	runes := []rune(strings.Join(words[:min(len(words), most)], " "))
	return string(runes[:min(len(runes), most*longestMeanWord)])
}
