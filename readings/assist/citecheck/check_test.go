package citecheck_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"stemma/cmd/testenv"
	"stemma/cmd/testenv/thesaurus"
	"stemma/graph"
	"stemma/graph/vectors"
	"stemma/readings/assist/citecheck"
	"stemma/readings/assist/citing"
	"stemma/readings/assist/model"
	"stemma/segment"
	"stemma/segment/divide"
)

const paper = `# Shade and ferns

## Abstract

We propose FernGuard, a technique for covering pots. Our method protects young fronds from frost. We find that weekly watering reduces leaf loss by 30%.
Morning mist (MM) was tried too. MM is associated with faster growth of ferns. Clay pots outperform plastic pots on dry balconies.

## Related work

Previous studies found that loud music improves the colour of orchids.

## Results

| Soil | Spores | Height |
|---|---|---|
| Peat moss | 412 | 17 |
| River sand | 95 | 11 |
`

func prepared(t *testing.T, markdown string, models model.Reader) (*citecheck.Work, citecheck.Meaning) {
	t.Helper()
	text, err := divide.Document(t.Context(), []byte(markdown), divide.Origin{Name: "paper.md"})
	if err != nil {
		t.Fatal(err)
	}
	set, err := vectors.Make(t.Context(), text, models)
	if err != nil {
		t.Fatal(err)
	}
	return citecheck.Prepare(text, nil), citecheck.Meaning{Models: models, Vectors: set}
}

func check(t *testing.T, work *citecheck.Work, meaning citecheck.Meaning, words string) citecheck.Result {
	t.Helper()
	result, err := work.Check(t.Context(), citing.Claim{Words: words, Statement: words, Asserts: true}, meaning)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// credulous finds that a premise with one word entails anything, as the real model does of a changed number.
type credulous struct {
	thesaurus.Reader
	word string
}

func (c *credulous) Rank(_ context.Context, _ string, texts []string) (logits []float32, _ error) {
	for _, text := range texts {
		if logits = append(logits, -10); strings.Contains(text, c.word) {
			logits[len(logits)-1] = 8
		}
	}
	return logits, nil
}

func (c *credulous) Entail(_ context.Context, pairs []model.Pair) (answers []model.Entailment, _ error) {
	for _, pair := range pairs {
		if answers = append(answers, model.Entailment{Neutral: 1}); strings.Contains(pair.Premise, c.word) {
			answers[len(answers)-1] = model.Entailment{Entail: 1}
		}
	}
	return answers, nil
}

func TestTheRulesOverruleTheModel(t *testing.T) {
	for _, c := range []struct {
		word, claim string
		want        graph.CitationVerdict
		reason      string
	}{
		{"watering", "A drink each week keeps the leaves on", graph.CitationBacked, ""},
		{"watering", "Weekly watering reduces leaf loss by 60%", graph.CitationDiffers, "“30%” became “60%”"},
		{"watering", "A drink each week saves 60% of the foliage", graph.CitationUnsure, "gives “30%”, and not “60%”"},
		{"watering", "A drink each week saves 14 fronds", graph.CitationUnsure, "do not give “14”"},
		{"watering", "A drink each week keeps the leaves on, whatever the species", graph.CitationUnsure, "“whatever”"},
		{"Clay", "Plastic pots outperform clay pots on dry balconies", graph.CitationDiffers, "direction"},
		{"FernGuard protects", "FernGuard keeps the cold off", graph.CitationBacked, ""},
		{"mist is associated", "Plants in morning mist tend to be bigger", graph.CitationBacked, ""},
		{"orchids", "Loud music improves the colour of orchids", graph.CitationUnsure, "telling of other work"},
		{"no such word", "Central banks raised their rates", graph.CitationNotFound, "on this subject"},
		{"watering", "Die Farne wachsen im Schatten, und das ist nicht neu", graph.CitationUnsure, "English"},
	} {
		work, meaning := prepared(t, paper, &credulous{word: c.word})
		got := check(t, work, meaning, c.claim)
		if got.Verdict != c.want || !strings.Contains(got.Reason, c.reason) || !got.ByModels || len(got.Passages) != 3 || got.Secondhand != (c.word == "orchids") {
			t.Errorf("%q is %s with %d passages: %s\nwant %s: %s", c.claim, got.Verdict, len(got.Passages), got.Reason, c.want, c.reason)
		}
	}
}

func TestAnAbstractAloneNeverShowsThatAWorkIsSilent(t *testing.T) {
	abstract, _, _ := strings.Cut(paper, "## Related")
	work, meaning := prepared(t, abstract, &credulous{word: "no such word"})
	if got := check(t, work, meaning, "Central banks raised their rates"); got.Verdict != graph.CitationUnsure || !strings.Contains(got.Reason, "abstract") {
		t.Errorf("got %s: %s", got.Verdict, got.Reason)
	}
}

func TestASentenceThatAssertsNothingStillGetsPassagesFromTables(t *testing.T) {
	work, meaning := prepared(t, paper, &credulous{word: "Peat"})
	for _, meaning := range []citecheck.Meaning{meaning, {}} {
		const words = "We use the spore counts for peat moss"
		got, err := work.Check(t.Context(), citing.Claim{Words: words, Statement: words}, meaning)
		if err != nil || got.Verdict != graph.CitationUnchecked || !strings.Contains(got.Passages[0].Exact, "412") {
			t.Errorf("got %+v, %v", got, err)
		}
	}
}

func TestWithoutModelsOrTextTheCheckSaysSo(t *testing.T) {
	models := &thesaurus.Reader{}
	work, meaning := prepared(t, paper, models)
	const words = "weekly watering reduces leaf loss by 30%"
	models.Before = func(context.Context, []string) error { return model.ErrUnavailable }
	if got := check(t, work, meaning, words); got.ByModels || got.Verdict != graph.CitationBacked {
		t.Errorf("by words: %+v", got)
	}
	if got := check(t, nil, meaning, words); got.Verdict != graph.CitationUnchecked {
		t.Errorf("without a text: %+v", got)
	}
	broken := errors.New("broken")
	models.Before = func(context.Context, []string) error { return broken }
	if _, err := work.Check(t.Context(), citing.Claim{Words: words, Statement: words}, meaning); !errors.Is(err, broken) {
		t.Errorf("a model's failure gives %v", err)
	}
}

func TestTheRealModelsReadOtherWords(t *testing.T) {
	work, meaning := prepared(t, paper, testenv.Models(t))
	for claim, want := range map[string]string{
		"Plants that get water once a week lose fewer leaves.": "backed true",
		"Weekly watering makes plants lose more leaves.":       "differs true",
		"Central banks raised their interest rates.":           "not_found",
	} {
		got := check(t, work, meaning, claim)
		shown := slices.ContainsFunc(got.Passages, func(place segment.Anchor) bool { return strings.Contains(place.Exact, "weekly watering") })
		if !strings.HasPrefix(fmt.Sprint(got.Verdict, " ", shown), want) {
			t.Errorf("%q: got %+v, want %s", claim, got, want)
		}
	}
}
