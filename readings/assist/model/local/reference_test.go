package local_test

import (
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"stemma/cmd/testenv"
	"stemma/cmd/testenv/expect"
	"stemma/readings/assist/model"
	"stemma/readings/assist/model/local"
	"stemma/readings/assist/model/local/download"
	"stemma/readings/assist/model/local/tokenizer"
)

// The wanted values in this file are from cmd/measure/encoder/reference.py, with tokenizers 0.23.3 and PyTorch 2.13.0.

const (
	plainText = "Aspirin reduced the risk of stroke by 12% (p < 0.05)."
	oddText   = "Naïve ﬁbroblasts: µ²≤½, İß 中文\u00a0👩\u200d🔬\u200b"
	mathsText = "$\\alpha_{i}$ pneumonoultramicroscopic\r\nsilico\u00advolcanoconiosis"
)

// longText reaches the distances that DeBERTa puts in shared buckets.
var longText = strings.Repeat("The trial enrolled older adults from twelve clinics. ", 20) + "Aspirin lowered the risk of stroke."

func TestTokensAreTheReferences(t *testing.T) {
	cache := testenv.ModelCache(t)
	wordPieces := map[string][]int32{
		plainText: {2004, 8197, 6657, 4359, 1996, 3891, 1997, 6909, 2011, 2260, 1003, 1006, 1052, 1026, 1014, 1012, 5709, 1007, 1012},
		oddText:   {15743, 1984, 12618, 28522, 12837, 1024, 1085, 10701, 30135, 13714, 1010, 1045, 19310, 1746, 1861, 100},
		mathsText: {1002, 1032, 6541, 1035, 1063, 1045, 1065, 1002, 1052, 2638, 2819, 17175, 11314, 6444, 2594, 7352, 26461, 9033, 10415, 16059, 15472, 6761, 8663, 10735, 2483},
	}
	unigrams := map[string][]int32{
		plainText: {87217, 2728, 262, 1051, 265, 6670, 293, 621, 440, 287, 1492, 2569, 767, 260, 3586, 285, 260},
		oddText:   {1149, 52153, 415, 58054, 294, 8218, 445, 93927, 16790, 261, 59070, 31574, 507, 29575, 42728, 507, 124709, 507, 3, 507},
		mathsText: {419, 2620, 30171, 616, 19976, 667, 14986, 1814, 77281, 1967, 55653, 24216, 61900, 101573, 3, 121245, 5699, 58444},
	}
	for job, cases := range map[local.Job]map[string][]int32{local.Embedding: wordPieces, local.Ranking: wordPieces, local.Entailing: unigrams} {
		pinned := download.Pinned()[job]
		loaded, err := tokenizer.Load(filepath.Join(cache.Folder(pinned), "tokenizer.json"))
		expect.NoError(t, err)
		for text, want := range cases {
			if got := loaded.Encode(text); !slices.Equal(got, want) {
				t.Errorf("%s: %q gives %v, want %v", pinned.Name(), text, got, want)
			}
		}
		if ids := loaded.Encode("[CLS] a [SEP]"); slices.Contains(ids, loaded.Start) || slices.Contains(ids, loaded.Separator) {
			t.Errorf("%s: a text spelled a control token: %v", pinned.Name(), ids)
		}
	}
}

// eachPrecision runs a test with the difference from the reference that it may allow.
func eachPrecision(t *testing.T, floatWithin, intWithin float64, test func(*testing.T, *local.Models, float64)) {
	t.Run("int8", func(t *testing.T) { test(t, testenv.Models(t), intWithin) })
	t.Run("float32", func(t *testing.T) {
		models := local.Open(local.Config{Cache: testenv.ModelCache(t), Float32: true})
		defer models.Close()
		test(t, models, floatWithin)
	})
}

func expectNear(t *testing.T, got, want []float32, within float64) {
	t.Helper()
	if !slices.EqualFunc(got, want, func(a, b float32) bool { return math.Abs(float64(a-b)) <= within }) {
		t.Errorf("got %v, want %v within %g", got, want, within)
	}
}

func TestVectorsAreTheReferences(t *testing.T) {
	eachPrecision(t, 2e-5, 0.008, func(t *testing.T, models *local.Models, within float64) {
		vectors, err := models.Embed(t.Context(), []string{plainText, oddText, mathsText})
		expect.NoError(t, err)
		for i, want := range [][]float32{
			{-0.00396, -0.00097, -0.052, 0.12643, -0.02688, 0.04966},
			{0.01442, 0.0296, 0.07306, 0.01389, -0.08659, 0.0434},
			{0.00737, -0.01499, -0.07625, -0.06491, -0.07611, -0.03727},
		} {
			expectNear(t, vectors[i][:len(want)], want, within)
		}
	})
}

func TestRanksAreTheReferences(t *testing.T) {
	eachPrecision(t, 1e-3, 0.25, func(t *testing.T, models *local.Models, within float64) {
		logits, err := models.Rank(t.Context(), "Does aspirin prevent stroke?", []string{plainText, oddText, longText})
		expect.NoError(t, err)
		expectNear(t, logits, []float32{8.9073, -11.25027, -2.83358}, within)
	})
}

func TestEntailmentsAreTheReferences(t *testing.T) {
	eachPrecision(t, 1e-4, 0.04, func(t *testing.T, models *local.Models, within float64) {
		judged, err := models.Entail(t.Context(), []model.Pair{
			{Premise: plainText, Hypothesis: "Aspirin makes strokes more likely."},
			{Premise: plainText, Hypothesis: "Aspirin is cheap."},
			{Premise: "Aspirin may help some patients.", Hypothesis: "Aspirin helps."},
			{Premise: longText, Hypothesis: "Aspirin helped the elderly."},
		})
		expect.NoError(t, err)
		for i, want := range [][]float32{
			{0.00022, 0.0004, 0.99939},
			{0.00037, 0.99928, 0.00035},
			{0.9086, 0.08683, 0.00457},
			{0.98606, 0.01346, 0.00049},
		} {
			expectNear(t, []float32{judged[i].Entail, judged[i].Neutral, judged[i].Contradict}, want, within)
		}
	})
}
