package encoder

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"stemma/cmd/measure/cputime"
	"stemma/readings/assist/model"
	"stemma/readings/assist/model/local"
)

// An agreement adds up how one precision did beside PyTorch.
type agreement struct {
	pairs, sameLabel, tokens  int
	differences               []float64 // each pair's largest, in a probability
	surestChanged             float32   // the highest probability that PyTorch gave a label which we changed
	seconds, referenceSeconds float64
}

func (a *agreement) add(got []model.Entailment, want [][]float32) {
	label := func(shares []float32) int { return slices.Index(shares, slices.Max(shares)) }
	for i, e := range got {
		shares := []float32{e.Entail, e.Neutral, e.Contradict}
		a.pairs++
		if label(shares) == label(want[i]) {
			a.sameLabel++
		} else {
			a.surestChanged = max(a.surestChanged, slices.Max(want[i]))
		}
		var largest float64
		for j, share := range shares {
			largest = max(largest, math.Abs(float64(share-want[i][j])))
		}
		a.differences = append(a.differences, largest)
	}
}

// compareEntailment gives the labels and the speed of the entailment model beside PyTorch's. They
// take turns at batches of about one length, so that PyTorch spends little on padding.
func (b *bench) compareEntailment(ctx context.Context) error {
	const batchSize, floatEvery, controlTokens = 5, 5, 3 // fp32 is slow, and gets every fifth batch.
	subject := b.subjects[local.Entailing]
	length := func(p model.Pair) int {
		return len(subject.tokenizer.Encode(p.Premise)) + len(subject.tokenizer.Encode(p.Hypothesis)) + controlTokens
	}
	pairs := slices.SortedStableFunc(slices.Values(b.pairs), func(a, b model.Pair) int { return cmp.Compare(length(b), length(a)) })
	// The first batch is only there to load and warm both sides.
	batches := append([][]model.Pair{pairs[len(pairs)-1:]}, slices.Collect(slices.Chunk(pairs, batchSize))...)
	agreements := make([]agreement, len(b.precisions()))
	for i, batch := range batches {
		want, err := b.reference.ask(request{Library: "pytorch", Model: subject.folder, Pairs: batch})
		if err != nil {
			return err
		}
		for j, p := range b.precisions() {
			if p.models == b.float && i > 0 && i%floatEvery != 1 {
				continue
			}
			start := cputime.Used()
			got, err := p.models.Entail(ctx, batch)
			if err != nil {
				return err
			} else if i == 0 {
				continue
			}
			a := &agreements[j]
			a.seconds += (cputime.Used() - start).Seconds()
			a.referenceSeconds += want.Seconds
			for _, pair := range batch {
				a.tokens += length(pair)
			}
			a.add(got, want.Outputs)
		}
	}
	for j, a := range agreements {
		name := subject.name + ", " + b.precisions()[j].name
		fmt.Printf("%s: the same label for %d of %d pairs\n", name, a.sameLabel, a.pairs)
		if a.sameLabel < a.pairs {
			fmt.Printf("  where it differs, PyTorch's label had a probability of at most %.2f\n", a.surestChanged)
		}
		slices.Sort(a.differences)
		fmt.Printf("%s: probabilities differ by a median of %.4f, and at most %.4f\n", name, a.differences[a.pairs/2], a.differences[a.pairs-1])
		fmt.Printf("%s: %.0f tokens a CPU second, PyTorch %.0f, ×%.2f, at %d tokens a pair\n",
			name, float64(a.tokens)/a.seconds, float64(a.tokens)/a.referenceSeconds, a.referenceSeconds/a.seconds, a.tokens/a.pairs)
	}
	return nil
}
