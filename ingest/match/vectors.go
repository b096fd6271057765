package match

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"slices"

	"stemma/graph"
	"stemma/readings/assist/sameclaim"
)

// vectors holds one model's embeddings of all claims in memory, at a byte for each dimension.
type vectors struct {
	graph    *graph.Graph
	embedder sameclaim.Embedder
	held     map[graph.Key]vector
}

type vector struct {
	parts    []byte
	length   float64
	revision int64
}

func newVector(embedding *graph.Embedding) vector {
	v := vector{parts: embedding.Vector, revision: embedding.Revision}
	v.length = math.Sqrt(v.dot(v))
	return v
}

func (v vector) dot(other vector) float64 {
	sum := 0
	for i, part := range v.parts {
		sum += int(int8(part)) * int(int8(other.parts[i]))
	}
	return float64(sum)
}

func (v vector) cosine(other vector) float64 {
	if len(v.parts) != len(other.parts) || v.length*other.length == 0 {
		return 0
	}
	return v.dot(other) / (v.length * other.length)
}

func quantise(parts []float32) []byte {
	largest := math.SmallestNonzeroFloat64
	for _, part := range parts {
		largest = max(largest, math.Abs(float64(part)))
	}
	small := make([]byte, len(parts))
	for i, part := range parts {
		small[i] = byte(int8(math.Round(float64(part) / largest * math.MaxInt8)))
	}
	return small
}

// embed puts a claim's embedding, unless it has one of this wording by this model.
func (v *vectors) embed(ctx context.Context, tx *graph.Tx, claim *graph.Claim) error {
	embedding, err := graph.LoadOrNew[graph.Embedding](ctx, v.graph, graph.EmbeddingKey(claim.Key))
	if err != nil || embedding.Model == v.embedder.Name() && embedding.Wording == claim.Wording {
		return err
	}
	placed, err := v.embedder.Embed(ctx, []string{claim.Wording})
	if err != nil {
		return err
	} else if len(placed) != 1 {
		return fmt.Errorf("%w: %d embeddings for one text", sameclaim.ErrUnusable, len(placed))
	}
	embedding.Claim, embedding.Wording = claim.Key, claim.Wording
	embedding.Model, embedding.Vector, embedding.Created = v.embedder.Name(), quantise(placed[0]), tx.Now
	tx.Put(embedding)
	return nil
}

// catchUp reads the latest embeddings, whichever process wrote them, back to one that it holds.
func (v *vectors) catchUp(ctx context.Context) error {
	fresh := map[graph.Key]vector{}
	for paging := (graph.Paging{Limit: 4, Descending: true}); ; paging.Limit = min(paging.Limit*8, 2000) {
		page, err := graph.EmbeddingsByModel.Page(ctx, v.graph, paging, v.embedder.Name())
		if err != nil {
			return err
		}
		reachedKnown := false
		for _, embedding := range page.Items {
			reachedKnown = v.held[embedding.Claim].revision == embedding.Revision
			fresh[embedding.Claim] = newVector(embedding)
		}
		if paging.Cursor = page.Next; reachedKnown || page.Next == "" {
			maps.Copy(v.held, fresh)
			return nil
		}
	}
}

func (v *vectors) cosine(a, b graph.Key) float64 { return v.held[a].cosine(v.held[b]) }

// nearest lists the claims that lie closest to one, and at least so close.
func (v *vectors) nearest(claim graph.Key, least float64, limit int) []graph.Key {
	cosines, from := map[graph.Key]float64{}, v.held[claim]
	for key, other := range v.held {
		if cosine := from.cosine(other); cosine >= least && key != claim {
			cosines[key] = cosine
		}
	}
	keys := slices.SortedFunc(maps.Keys(cosines), func(a, b graph.Key) int { return cmp.Or(cmp.Compare(cosines[b], cosines[a]), cmp.Compare(a, b)) })
	return keys[:min(len(keys), limit)]
}
