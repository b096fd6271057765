package local_test

import (
	"math"
	"strings"
	"testing"

	"stemma/cmd/testenv"
	"stemma/cmd/testenv/expect"
	"stemma/readings/assist/model"
)

const (
	finding    = "Shading made the ferns grow faster."
	paraphrase = "Plants kept out of direct sunlight developed more quickly."
	aside      = "The central bank raised its interest rate in March. "
)

func dot(a, b []float32) (sum float64) {
	for i := range a {
		sum += float64(a[i] * b[i])
	}
	return sum
}

func TestVectorsFollowMeaningToTheEndOfALongText(t *testing.T) {
	filler := strings.Repeat(aside, 52)
	vectors, err := testenv.Models(t).Background().Embed(t.Context(), []string{finding, paraphrase, aside, filler, filler + strings.Repeat(finding+" ", 30), "", "蕨类植物"})
	expect.NoError(t, err)
	for i, vector := range vectors {
		if len(vector) != 384 || !(math.Abs(dot(vector, vector)-1) < 1e-4) {
			t.Errorf("vector %d has %d numbers and a square of %f", i, len(vector), dot(vector, vector))
		}
	}
	for _, pair := range [][2]int{{1, 2}, {4, 3}} {
		if near, far := dot(vectors[0], vectors[pair[0]]), dot(vectors[0], vectors[pair[1]]); near < far+0.2 {
			t.Errorf("texts %v lie at %.2f and %.2f from the finding", pair, near, far)
		}
	}
}

func TestRankingFindsAnAnswerAtTheEndOfALongText(t *testing.T) {
	models, filler := testenv.Models(t), strings.Repeat(aside, 60)
	scores, err := models.Rank(t.Context(), "do ferns grow faster in shade?", []string{finding, aside, filler + strings.Repeat(finding+" ", 8), filler, ""})
	expect.NoError(t, err)
	if scores[0] < scores[1]+5 || scores[2] < scores[3]+5 {
		t.Errorf("the scores are %v", scores)
	}
	_, err = models.Rank(t.Context(), filler, []string{finding})
	expect.NoError(t, err)
}

func TestEntailmentReadsItsLabelsAndReportsACut(t *testing.T) {
	judged, err := testenv.Models(t).Entail(t.Context(), []model.Pair{
		{Premise: finding, Hypothesis: "Shade sped up the growth of ferns."},
		{Premise: finding, Hypothesis: "Shade slowed the growth of ferns."},
		{Premise: finding, Hypothesis: "The ferns were bought in Leeds."},
		{Premise: strings.Repeat(aside, 60), Hypothesis: finding},
	})
	expect.NoError(t, err)
	if judged[0].Entail < 0.8 || judged[1].Contradict < 0.8 || judged[2].Neutral < 0.8 || judged[0].Cut || !judged[3].Cut {
		t.Errorf("the judgements are %+v", judged)
	}
}
