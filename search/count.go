package search

import (
	"cmp"
	"context"
	"slices"

	index "github.com/blevesearch/bleve_index_api"
)

// Count is how many hits a query would have with one value as its facet's only filter.
type Count struct {
	Value string
	Hits  int
	// Chosen says that the query's filter names this value.
	Chosen bool
}

// Counts gives the values of each facet among a query's hits: years from the latest, others from the commonest.
// It is apart from Search because it reads the marks of every match, and the facts of every source among them.
func (x *Index) Counts(ctx context.Context, q Query) (map[Facet][]Count, error) {
	counts, r := map[Facet][]Count{}, x.words.parse(q.Words)
	if len(r.wanted()) == 0 {
		return counts, nil
	}
	near, err := x.near(ctx, q, r)
	if err != nil {
		return nil, err
	}
	return counts, x.read(ctx, func(s snapshots) error {
		passes, err := near.plan(ctx, s, q, r)
		if err != nil {
			return err
		}
		filter, seen := newHitFilter(s.texts, q), visited{}
		for _, p := range passes {
			if err := seen.scan(ctx, p, func(id index.IndexInternalID) error {
				c, err := filter.classOf(p.snapshot, id)
				if err == nil {
					c.members++
				}
				return err
			}); err != nil {
				return err
			}
		}
		for _, facet := range Facets() {
			if counts[facet], err = filter.count(ctx, facet); err != nil {
				return err
			}
		}
		return nil
	})
}

func (f *hitFilter) count(ctx context.Context, facet Facet) ([]Count, error) {
	var counts []Count
	at, counted := map[string]int{}, map[string]*class{}
	for _, c := range f.classes {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		for _, m := range c.marks {
			if !f.passes(m, facet) {
				continue
			}
			for _, v := range f.valuesAt(m, facet) {
				if counted[v.Key] == nil {
					at[v.Key], counts = len(counts), append(counts, Count{Value: v.Written, Chosen: slices.Contains(f.chosen[facet], v.Key)})
				}
				count := &counts[at[v.Key]]
				// Of several spellings the last in order is shown, which is one with accents if any has them.
				if count.Value = max(count.Value, v.Written); counted[v.Key] != c {
					count.Hits, counted[v.Key] = count.Hits+c.members, c
				}
			}
		}
	}
	slices.SortFunc(counts, func(a, b Count) int {
		if facet == FacetYear {
			return cmp.Compare(b.Value, a.Value)
		}
		return cmp.Or(cmp.Compare(b.Hits, a.Hits), cmp.Compare(a.Value, b.Value))
	})
	return counts, f.err
}

// Same reports whether two spellings are one value of the facet.
func (f Facet) Same(a, b string) bool { return f.key(a) == f.key(b) }
