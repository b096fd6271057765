package search

import (
	"cmp"
	"context"
	"math"
	"slices"

	index "github.com/blevesearch/bleve_index_api"
)

// Scores are BM25, worked out here from bleve's postings. bleve's own squares a term's rarity, takes
// the root of its count, and estimates the mean length at about two words.
const (
	saturation   = 1.2
	lengthWeight = 0.75
	// neighbourWeight rewards words that stand side by side as they were typed.
	neighbourWeight = 0.15
)

// scoring says how one field is scored. Its lengths are in terms.
type scoring struct {
	field string
	// twice is a part of the field whose terms count double, if there is one.
	twice      string
	meanLength float64
	// Nothing counts as shorter than minLength, or a stray line would beat the paragraph on the subject.
	minLength float64
}

func proseScoring(field string) scoring {
	return scoring{field: field, twice: fieldTitle, meanLength: 220, minLength: 180}
}

// scorer scores documents of one snapshot, in the order of the index.
type scorer struct {
	scoring
	terms      []*scoredTerm
	neighbours [][2]*scoredTerm
	// rarest is the weight of a term that one document holds.
	rarest float64
	err    error
}

type scoredTerm struct {
	term            string
	weight, holders float64
	// Positions are costly to read, so they have postings of their own.
	counts, twice, positions *postings
	held                     bool
}

// newScorer weighs terms by their rarity on all of the given snapshots, so that scores from each can be compared.
func newScorer(ctx context.Context, how scoring, runs []phrase, on *snapshot, among ...*snapshot) *scorer {
	s := &scorer{scoring: how}
	documents := 0.0
	for _, other := range among {
		count, err := other.reader.DocCount()
		documents, s.err = documents+float64(count), cmp.Or(s.err, err)
	}
	rarity := func(holders float64) float64 { return math.Log(1 + (documents-holders+0.5)/(holders+0.5)) }
	s.rarest = rarity(1)
	byTerm := map[string]*scoredTerm{}
	for _, term := range termsOf(runs) {
		holders := 0.0
		for _, other := range among {
			holders += s.holders(ctx, other, term)
		}
		lazily := func(field string, positions bool) *postings {
			return &postings{open: func() index.TermFieldReader { return s.open(ctx, on, field, term, positions) }}
		}
		byTerm[term] = &scoredTerm{
			term: term, holders: holders, weight: rarity(holders),
			counts: lazily(how.field, false), twice: lazily(how.twice, false), positions: lazily(how.field, true),
		}
		s.terms = append(s.terms, byTerm[term])
	}
	for _, run := range runs {
		for i := 1; i < len(run); i++ {
			if pair := [2]*scoredTerm{byTerm[run[i-1]], byTerm[run[i]]}; pair[0] != nil && pair[1] != nil && !slices.Contains(s.neighbours, pair) {
				s.neighbours = append(s.neighbours, pair)
			}
		}
	}
	return s
}

// rarestTerms gives as many terms as have about so many holders in all, and at least three that anything else holds.
func (s *scorer) rarestTerms(holders float64) (terms []string) {
	const fewest = 3
	shared := 0
	for _, t := range slices.SortedStableFunc(slices.Values(s.terms), func(a, b *scoredTerm) int { return cmp.Compare(a.holders, b.holders) }) {
		if holders -= t.holders; holders < 0 && shared >= fewest {
			break
		}
		if terms = append(terms, t.term); t.holders > 1 {
			shared++
		}
	}
	return terms
}

func (s *scorer) score(id index.IndexInternalID) (score float64, err error) {
	var damping float64
	for _, term := range s.terms {
		posting := s.seek(term.counts, id)
		if term.held = posting != nil; !term.held {
			continue
		}
		length := max(1/(posting.Norm*posting.Norm), s.minLength)
		damping = saturation * (1 - lengthWeight + lengthWeight*length/s.meanLength)
		count := float64(posting.Freq)
		if again := s.seek(term.twice, id); again != nil {
			count += float64(again.Freq)
		}
		score += term.weight * count / (count + damping)
	}
	for _, pair := range s.neighbours {
		if first, second := pair[0], pair[1]; first.held && second.held {
			count := sideBySide(s.seek(first.positions, id), s.seek(second.positions, id))
			score += neighbourWeight * min(first.weight+second.weight, s.rarest) * count / (count + damping)
		}
	}
	return score, s.err
}

func sideBySide(first, second *index.TermFieldDoc) (count float64) {
	if first == nil || second == nil {
		return 0
	}
	for _, place := range first.Vectors {
		if _, ok := slices.BinarySearchFunc(second.Vectors, place.Pos+1, func(v *index.TermFieldVector, at uint64) int { return cmp.Compare(v.Pos, at) }); ok {
			count++
		}
	}
	return count
}

// postings are the documents that hold a term. Opening them reads every segment, so it waits for the first seek.
type postings struct {
	open func() index.TermFieldReader
	// reader is nil once they have run out.
	reader index.TermFieldReader
	at     index.TermFieldDoc
}

func (s *scorer) open(ctx context.Context, on *snapshot, field, term string, positions bool) index.TermFieldReader {
	if field == "" {
		return nil
	}
	reader, err := on.reader.TermFieldReader(ctx, []byte(term), field, true, true, positions)
	s.err = cmp.Or(s.err, err)
	return reader
}

func (s *scorer) holders(ctx context.Context, on *snapshot, term string) float64 {
	if _, known := on.holders[term]; !known {
		if reader := s.open(ctx, on, fieldText, term, false); reader != nil {
			on.holders[term] = float64(reader.Count())
			_ = reader.Close() // it only goes back to a pool
		}
	}
	return on.holders[term]
}

// seek gives a document's posting, or nil. Documents must be sought in order.
func (s *scorer) seek(p *postings, id index.IndexInternalID) *index.TermFieldDoc {
	if p.open != nil {
		p.reader, p.open = p.open(), nil
	}
	if p.reader != nil && p.at.ID.Compare(id) < 0 {
		if next, err := p.reader.Advance(id, p.at.Reset()); err != nil || next == nil {
			s.err = cmp.Or(s.err, err)
			p.close()
		}
	}
	if p.reader == nil || !p.at.ID.Equals(id) {
		return nil
	}
	return &p.at
}

func (p *postings) close() {
	if p.reader != nil {
		_ = p.reader.Close() // it only goes back to a pool
		p.reader = nil
	}
}

func (s *scorer) close() {
	for _, term := range s.terms {
		term.counts.close()
		term.twice.close()
		term.positions.close()
	}
}
