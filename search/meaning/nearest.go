package meaning

import (
	"cmp"
	"context"
	"runtime"
	"slices"
	"sync"

	"stemma/graph"
	"stemma/graph/vectors"
)

// A search narrows three times: by a count of differing signs, by the signs as the query weighs them, and by the vectors.
const (
	shortlisted = 12_000
	rescored    = 800
	// entriesPerCore is about a millisecond's work, below which another goroutine does not pay.
	entriesPerCore = 500
)

// Query asks for the sentences that lie nearest to a unit vector.
type Query struct {
	Vector []float32
	// Sources, unless it is nil, are the only ones to search.
	Sources []graph.Key
	// OpenOnly searches a closed text as if it had only its public sentences.
	OpenOnly bool
	// Floor is the least cosine of a match.
	Floor float32
	Limit int
}

// Match is a sentence that was found.
type Match struct {
	Source graph.Key
	// Text is the hash of the text that has the place.
	Text string
	Place
	Public bool
	Cosine float32
}

// Nearest gives the best matches first. The same index gives the same query the same matches.
func (x *Index) Nearest(ctx context.Context, q Query) ([]Match, error) {
	entries := x.searchable(q.Sources)
	candidates := scan(entries, q)
	w := weightsOf(q.Vector)
	for i, c := range candidates {
		candidates[i].distance = w.distance(&entries[c.entry].held.signs[c.row])
	}
	slices.SortFunc(candidates, func(a, b candidate) int {
		if a.distance != b.distance {
			return cmp.Compare(a.distance, b.distance)
		}
		return cmp.Or(cmp.Compare(entries[a.entry].source, entries[b.entry].source), cmp.Compare(a.row, b.row))
	})
	rows := map[*entry][]int{}
	for _, c := range candidates[:min(len(candidates), rescored)] {
		rows[entries[c.entry]] = append(rows[entries[c.entry]], int(c.row))
	}
	var matches []Match
	for e, some := range rows {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		found, err := e.held.score(some, q.Vector, q.Floor)
		if err != nil {
			x.discard(e, err)
		}
		for _, match := range found {
			match.Source, match.Text = e.source, e.Hash
			matches = append(matches, match)
		}
	}
	slices.SortFunc(matches, func(a, b Match) int {
		return cmp.Or(cmp.Compare(b.Cosine, a.Cosine), cmp.Compare(a.Source, b.Source), cmp.Compare(a.Passage, b.Passage), cmp.Compare(a.Start, b.Start))
	})
	return matches[:min(len(matches), q.Limit)], nil
}

func (x *Index) searchable(sources []graph.Key) (entries []*entry) {
	x.mu.RLock()
	defer x.mu.RUnlock()
	for _, source := range graph.Distinct(sources) {
		entries = append(entries, x.entries[source])
	}
	if sources == nil {
		entries = make([]*entry, 0, len(x.entries))
		for _, e := range x.entries {
			entries = append(entries, e)
		}
	}
	return slices.DeleteFunc(entries, func(e *entry) bool { return e == nil || e.held == nil })
}

// scan shortlists on all cores. How the entries are shared out makes no difference to the result.
func scan(entries []*entry, q Query) []candidate {
	packed := vectors.Pack(q.Vector)
	query, lists := signsOf(&packed), make([]*shortlist, min(runtime.GOMAXPROCS(0), 1+len(entries)/entriesPerCore))
	var scanning sync.WaitGroup
	for core := range lists {
		lists[core] = newShortlist(shortlisted)
		scanning.Go(func() {
			for i := core; i < len(entries); i += len(lists) {
				rows := entries[i].held.signs
				if q.OpenOnly && !entries[i].Open {
					rows = rows[:entries[i].held.public]
				}
				lists[core].scan(i, rows, &query)
			}
		})
	}
	scanning.Wait()
	all := newShortlist(shortlisted)
	for _, list := range lists {
		all.candidates = append(all.candidates, list.candidates...)
	}
	all.trim()
	return all.candidates
}
