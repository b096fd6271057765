package encoder

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"stemma/readings/assist/model"
	"stemma/readings/assist/model/local"
)

// batchSize is how many inputs the reference gets at once.
const batchSize = 12

// compareVectors gives the cosines between our vectors of real sentences and PyTorch's.
func (b *bench) compareVectors(ctx context.Context) error {
	const count, window = 500, 254 // A longer text is read in windows, which the reference does not do.
	subject := b.subjects[local.Embedding]
	length := func(text string) int { return len(subject.tokenizer.Encode(text)) }
	texts := slices.DeleteFunc(slices.Clone(b.sentences[:count]), func(text string) bool { return length(text) > window })
	slices.SortStableFunc(texts, func(a, b string) int { return cmp.Compare(length(a), length(b)) })
	var want [][]float32
	for batch := range slices.Chunk(texts, batchSize) {
		answer, err := b.reference.ask(request{Library: "pytorch", Model: subject.folder, Texts: batch})
		if err != nil {
			return err
		}
		want = append(want, answer.Outputs...)
	}
	report := func(name string, got [][]float32) {
		cosines := make([]float64, len(got))
		for i := range got {
			cosines[i] = cosine(got[i], want[i])
		}
		slices.Sort(cosines)
		fmt.Printf("%s, %s: least cosine %.6f, median %.6f, of %d sentences\n", subject.name, name, cosines[0], cosines[len(cosines)/2], len(cosines))
	}
	for _, p := range b.precisions() {
		got, err := p.models.Embed(ctx, texts)
		if err != nil {
			return err
		}
		report(p.name, got)
	}
	return nil
}

func cosine(a, b []float32) float64 {
	dot := func(a, b []float32) (sum float64) {
		for i := range a {
			sum += float64(a[i]) * float64(b[i])
		}
		return sum
	}
	return dot(a, b) / math.Sqrt(dot(a, a)*dot(b, b))
}

// compareRanks gives how far the reranker's logits are from PyTorch's, for claims as queries.
func (b *bench) compareRanks(ctx context.Context) error {
	subject := b.subjects[local.Ranking]
	var want []float32
	for _, pair := range b.pairs {
		queryFirst := model.Pair{Premise: pair.Hypothesis, Hypothesis: pair.Premise}
		answer, err := b.reference.ask(request{Library: "pytorch", Model: subject.folder, Pairs: []model.Pair{queryFirst}})
		if err != nil {
			return err
		}
		want = append(want, answer.Outputs[0][0])
	}
	for _, p := range b.precisions() {
		var largest float64
		for i, pair := range b.pairs {
			got, err := p.models.Rank(ctx, pair.Hypothesis, []string{pair.Premise})
			if err != nil {
				return err
			}
			largest = max(largest, math.Abs(float64(got[0]-want[i])))
		}
		fmt.Printf("%s, %s: logits differ by at most %.4f, on %d pairs whose logits run from %.1f to %.1f\n",
			subject.name, p.name, largest, len(want), slices.Min(want), slices.Max(want))
	}
	return nil
}
