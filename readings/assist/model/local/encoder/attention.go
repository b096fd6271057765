package encoder

import (
	"math"

	"stemma/readings/assist/model/local/kernel"
)

// headMemory is what one head of attention works in.
type headMemory struct {
	weights kernel.FloatWeights
	scores  kernel.Matrix
	// These have a column for each bucket of distance.
	byQuery, byKey kernel.Matrix
}

// attend fills in one head's part of the context. The rows of asking are the first tokens, or all, of the input whose keys are in the rows of all.
func (p *pass) attend(l *layer, head int, asking, all span) {
	h, width := &p.head, p.config.headWidth()
	part := func(m kernel.Matrix, s span) kernel.Matrix { return m.Part(s.first, s.length, head*width, width) }
	queries, keys := part(p.queries, asking), part(p.keys, all)

	h.scores.Resize(asking.length, all.length)
	h.weights.SetTransposed(keys)
	p.kernels.MultiplyFloats(h.scores, queries, &h.weights)
	terms := 1
	if p.distances != nil {
		terms = 3
		p.addDistanceScores(queries, keys, l.distanceKeys[head], l.distanceQueries[head])
	}
	p.kernels.Softmax(h.scores, float32(1/math.Sqrt(float64(terms*width))))
	h.weights.Set(part(p.values, all))
	p.kernels.MultiplyFloats(part(p.context, asking), h.scores, &h.weights)
}

// addDistanceScores adds DeBERTa's two terms: each query against the key of its distance, and each key against the query of it.
// A token meets only a band of the buckets, so the rest are not worked out.
func (p *pass) addDistanceScores(queries, keys kernel.Matrix, distanceKeys, distanceQueries *kernel.FloatWeights) {
	h, d := &p.head, p.distances
	h.byQuery.Resize(queries.Rows, 2*p.config.Buckets)
	p.kernels.MultiplyBand(h.byQuery, queries, distanceKeys, func(first, last int) (int, int) {
		return d.bucket(first, keys.Rows-1), d.bucket(last, 0)
	})
	h.byKey.Resize(keys.Rows, 2*p.config.Buckets)
	p.kernels.MultiplyBand(h.byKey, keys, distanceQueries, func(first, last int) (int, int) {
		return d.bucket(0, last), d.bucket(queries.Rows-1, first)
	})
	for query := range queries.Rows {
		addByBucket(h.scores.Row(query), d.from(query), h.byQuery.Row(query), h.byKey.Data, h.byKey.Stride)
	}
}

// It is a function of its own so that the loop's variables fit the registers.
//
//go:noinline
func addByBucket(scores []float32, buckets []uint16, byQuery, byKey []float32, stride int) {
	row := 0
	for key, bucket := range buckets[:len(scores)] {
		scores[key] += byQuery[bucket] + byKey[row+int(bucket)]
		row += stride
	}
}

// distances gives the bucket of each distance between two tokens, from the key furthest before its query to the one furthest after.
type distances []uint16

// newDistances gives near tokens a bucket each, while far ones share buckets that widen on a logarithmic scale.
func newDistances(buckets, maxTokens int) distances {
	d, near := make(distances, 2*maxTokens-1), float64(buckets/2)
	for i := range d {
		distance := float64(maxTokens - 1 - i)
		if far := math.Abs(distance); far > near {
			distance = math.Copysign(near+math.Ceil(math.Log(far/near)/math.Log(float64(maxTokens-1)/near)*(near-1)), distance)
		}
		d[i] = uint16(min(max(int(distance)+buckets, 0), 2*buckets-1))
	}
	return d
}

// from gives the buckets for one query, by the position of the key.
func (d distances) from(query int) []uint16 { return d[len(d)/2-query:] }

func (d distances) bucket(query, key int) int { return int(d.from(query)[key]) }
