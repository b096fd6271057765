package meaning

import (
	"math/bits"

	"stemma/graph/vectors"
)

// signs has a bit for each dimension of a vector, which is set where that is positive.
type signs [vectors.Dimensions / 64]uint64

func signsOf(v *vectors.Vector) (s signs) {
	for i := range vectors.Dimensions {
		if v.At(i) > 0 {
			s[i/64] |= 1 << (i % 64)
		}
	}
	return s
}

// candidate is a row of one of the entries that are being searched.
type candidate struct {
	entry, row int32
	// distance is less for one that is nearer.
	distance float32
}

// shortlist keeps the rows whose signs differ least from the query's: so many, and all that tie with the last.
type shortlist struct {
	size       int
	candidates []candidate
	// farthest is the greatest distance that can still get in, and full the length at which it is next drawn in.
	farthest, full int
}

func newShortlist(size int) *shortlist {
	return &shortlist{size: size, farthest: vectors.Dimensions, full: 2 * size}
}

// scan is where a search spends its time.
func (l *shortlist) scan(entry int, rows []signs, query *signs) {
	q0, q1, q2, q3, q4, q5 := query[0], query[1], query[2], query[3], query[4], query[5]
	for row := range rows {
		s := &rows[row]
		distance := bits.OnesCount64(s[0]^q0) + bits.OnesCount64(s[1]^q1) + bits.OnesCount64(s[2]^q2) +
			bits.OnesCount64(s[3]^q3) + bits.OnesCount64(s[4]^q4) + bits.OnesCount64(s[5]^q5)
		if distance <= l.farthest {
			l.candidates = append(l.candidates, candidate{int32(entry), int32(row), float32(distance)}) //nolint:gosec // both are far under 2 billion
		}
	}
	if len(l.candidates) >= l.full {
		l.trim()
	}
}

func (l *shortlist) trim() {
	var counts [vectors.Dimensions + 1]int
	for _, c := range l.candidates {
		counts[int(c.distance)]++
	}
	for distance, sum := 0, 0; distance < l.farthest; distance++ {
		if sum += counts[distance]; sum >= l.size {
			l.farthest = distance
		}
	}
	kept := l.candidates[:0]
	for _, c := range l.candidates {
		if int(c.distance) <= l.farthest {
			kept = append(kept, c)
		}
	}
	l.candidates, l.full = kept, len(kept)+l.size
}

// weights holds, for each byte of signs and each value of it, the sum of the query's dimensions that it has set.
// That tells near from far better than a count of bits, since it knows which dimensions matter to the query.
type weights [signsSize][256]float32

func weightsOf(query []float32) *weights {
	w := new(weights)
	for i := range w {
		for value := uint(1); value < 256; value++ {
			w[i][value] = w[i][value&(value-1)] + query[8*i+bits.TrailingZeros(value)]
		}
	}
	return w
}

func (w *weights) distance(s *signs) (distance float32) {
	for i := range w {
		distance -= w[i][s[i/8]>>(i%8*8)&0xff]
	}
	return distance
}
