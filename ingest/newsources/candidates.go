package newsources

import (
	"cmp"
	"context"
	"slices"

	"stemma/graph"
	"stemma/graph/vectors"
	"stemma/readings/assist/drift"
)

const (
	// mostJudged is how many questions one source is judged against, however many are kept.
	mostJudged = 16
	// mostCompared is how many are set beside each of its sentences. They are picked by the gist of the whole text.
	mostCompared = 128
	// leastCosine is what a paraphrase mostly passes, and a sentence on another subject does not.
	leastCosine = 0.4
	// leastShared is the share of a wording's topics that one sentence must have, where words are all there is to go by.
	leastShared = 0.7
)

// scored is a claim with how near a source comes to it.
type scored struct {
	claim *graph.Claim
	score float32
}

// nearest gives the claims with the highest scores, of those that reach the least.
func nearest(claims []*graph.Claim, most int, least float32, score func(*graph.Claim) float32) []*graph.Claim {
	var all []scored
	for _, claim := range claims {
		if got := score(claim); got >= least {
			all = append(all, scored{claim, got})
		}
	}
	slices.SortStableFunc(all, func(a, b scored) int { return cmp.Compare(b.score, a.score) })
	best := make([]*graph.Claim, min(len(all), most))
	for i := range best {
		best[i] = all[i].claim
	}
	return best
}

// candidates picks the few claims that a source may bear on. No model reads a pair of source and claim for that.
func (c *Checker) candidates(ctx context.Context, all keptClaims, claims []*graph.Claim, source *graph.Source) ([]*graph.Claim, error) {
	wording := func(claim *graph.Claim) string { return all.standing(claim).Wording }
	if c.byWords() {
		text, err := c.Judge.Blobs.Text(ctx, source.CurrentText)
		if err != nil {
			return nil, err
		}
		topics := indexTopics(vectors.Sentences(text))
		return nearest(claims, mostJudged, leastShared, func(claim *graph.Claim) float32 { return topics.mostShared(wording(claim)) }), nil
	}
	set, err := c.Judge.Vectors.Ensure(ctx, source.CurrentText, c.Judge.Reader)
	if err != nil || len(set.Vectors) == 0 {
		return nil, err
	}
	embedded, err := c.embed(ctx, all)
	if err != nil {
		return nil, err
	}
	gist := gistOf(set)
	claims = nearest(claims, mostCompared, -1, func(claim *graph.Claim) float32 { return gist.Cosine(embedded[wording(claim)]) })
	return nearest(claims, mostJudged, leastCosine, func(claim *graph.Claim) float32 { return slices.Max(set.Cosines(embedded[wording(claim)])) }), nil
}

// gistOf is the mean of a text's sentences.
func gistOf(set *vectors.Set) vectors.Vector {
	mean := make([]float32, vectors.Dimensions)
	for i := range set.Vectors {
		for dimension, value := range set.Vectors[i].Values() {
			mean[dimension] += value / float32(len(set.Vectors))
		}
	}
	return vectors.Pack(mean)
}

// embed gives the vector of every kept wording. A process works each out once, and forgets those that are gone.
func (c *Checker) embed(ctx context.Context, all keptClaims) (map[string][]float32, error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	embedded := make(map[string][]float32, len(all.claims))
	var missing []string
	for _, claim := range all.claims {
		wording := all.standing(claim).Wording
		if embedded[wording] = c.embedded[wording]; embedded[wording] == nil {
			missing = append(missing, wording)
		}
	}
	if len(missing) > 0 {
		made, err := c.Judge.Reader.Embed(ctx, missing)
		if err != nil {
			return nil, err
		}
		for i, wording := range missing {
			embedded[wording] = made[i]
		}
	}
	c.embedded = embedded
	return embedded, nil
}

// topicIndex lists the sentences that have each topic.
type topicIndex map[string][]int

func indexTopics(sentences []vectors.Sentence) topicIndex {
	index := topicIndex{}
	for i, sentence := range sentences {
		for _, topic := range drift.Topics(sentence.Words) {
			index[topic] = append(index[topic], i)
		}
	}
	return index
}

// mostShared gives the largest share of a wording's topics that one sentence has.
func (index topicIndex) mostShared(wording string) float32 {
	topics, held, most := drift.Topics(wording), map[int]int{}, 0
	for _, topic := range topics {
		for _, sentence := range index[topic] {
			held[sentence]++
			most = max(most, held[sentence])
		}
	}
	return float32(most) / float32(max(len(topics), 1))
}
