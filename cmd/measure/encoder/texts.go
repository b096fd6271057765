package encoder

import (
	"context"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"stemma/cmd/measure/dataset"
	"stemma/readings/assist/model"
	"stemma/segment/english"
)

func seeded() *rand.Rand { return rand.New(rand.NewPCG(1, 1)) } //nolint:gosec // Runs must repeat.

// sample returns n of the items, the same ones in every run.
func sample[T any](items []T, n int) ([]T, error) {
	if len(items) < n {
		return nil, fmt.Errorf("%d are needed, and there are %d", n, len(items))
	}
	seeded().Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
	return items[:n], nil
}

// corpusSentences draws sentences from real papers, with their tables and maths.
func corpusSentences(ctx context.Context, corpus string, n int) ([]string, error) {
	var sentences []string
	for _, pattern := range []string{"arxiv-html/*.html", "jats/*.xml"} {
		paths, err := filepath.Glob(filepath.Join(corpus, pattern))
		if err != nil {
			return nil, err
		}
		for _, path := range paths {
			text, err := dataset.Document(ctx, path)
			if err != nil {
				return nil, err
			}
			for _, passage := range text.Passages {
				for _, sentence := range english.Sentences(passage) {
					sentences = append(sentences, passage.Text[sentence.Start:sentence.End])
				}
			}
		}
	}
	sentences, err := sample(sentences, n)
	if err != nil {
		return nil, fmt.Errorf("sentences in %s: %w", corpus, err)
	}
	return sentences, nil
}

// realPairs puts SciFact's training claims beside their evidence, beside the first sentence of the
// same abstract, which seldom decides them, and now and then beside a long stretch of it.
func realPairs(labelled string, n int) ([]model.Pair, error) {
	rationales, err := dataset.SciFactRationales(labelled, dataset.Train)
	if err != nil {
		return nil, err
	}
	rationales = slices.DeleteFunc(rationales, func(r dataset.Rationale) bool { return slices.Max(r.Evidence) >= len(r.Sentences) })
	if rationales, err = sample(rationales, n); err != nil {
		return nil, fmt.Errorf("SciFact's claims: %w", err)
	}
	pairs := make([]model.Pair, n)
	for i, r := range rationales {
		premise := r.Sentences[r.Evidence[0]]
		switch {
		case i%15 == 0:
			premise = strings.Join(r.Sentences[:min(len(r.Sentences), 7)], " ")
		case i%4 == 0:
			premise = r.Sentences[0]
		}
		pairs[i] = model.Pair{Premise: premise, Hypothesis: r.Claim}
	}
	return pairs, nil
}

// everyCharacter puts each character of Unicode inside a word and alone.
func everyCharacter() []string {
	var texts []string
	for r := range unicode.MaxRune {
		if unicode.In(r, unicode.L, unicode.M, unicode.N, unicode.P, unicode.S, unicode.Z, unicode.Cc, unicode.Cf) {
			texts = append(texts, fmt.Sprintf("a%cb %c", r, r))
		}
	}
	return texts
}

// oddParts are what normalisers and splitters tend to get wrong beside each other.
var oddParts = []string{
	"a", "The", "effect", "1", "0.05", ".", "-", "##", "<0x0A>", "▁", strings.Repeat("long", 13),
	" ", "  ", "\t", "\n", "\r\n", "\x00", "\x7f", "\u0085", "\u00a0", "\u2009", "\u2028", "\u3000",
	"\u00ad", "\u200b", "\u200d", "\u202e", "\ufeff", "\ufe0f", "\ufffd", "\ue000", "\U0010ffff",
	"é", "e", "\u0301", "\u0323", "\u0345", "´", "İ", "ß", "ΟΔΟΣ", "µ", "Å", "ﬁ", "²", "½", "℃", "…", "—", "≤", "𝐱",
	"Ａ", "ｶ", "\uff9e", "が", "中文", "\uf900", "한글", "\u1100", "\u1161", "क्षि", "น้ำ", "مَرْحَبًا", "ﷺ", "\u0600", "שָׁלוֹם", "Йод",
	"👩", "🏽", "🔬", "🇩", "🇪",
}

// oddMixtures joins odd parts at random.
func oddMixtures(n int) []string {
	random := seeded()
	texts := make([]string, n)
	for i := range texts {
		for range random.IntN(12) {
			texts[i] += oddParts[random.IntN(len(oddParts))]
		}
	}
	return texts
}
