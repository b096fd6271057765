package search

import (
	"cmp"
	"context"
	"slices"
	"strings"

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
// It is apart from Search because it goes through the facts of every source among the matches.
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
		hits, err := hitsByClass(ctx, passes)
		if err != nil {
			return err
		}
		filter, counters := newHitFilter(s.texts, q), make([]counter, len(Facets()))
		for i, facet := range Facets() {
			counters[i] = counter{facet: facet, chosen: filter.chosen[facet], byKey: map[string]int32{}, oneWord: map[string]int32{}}
		}
		// All facets take a class in turn, while its source's values are at hand.
		for _, group := range hits {
			for i := range counters {
				counters[i].take(filter, group)
			}
			if err := cmp.Or(ctx.Err(), filter.err); err != nil {
				return err
			}
		}
		for _, c := range counters {
			c.takeLongerNames(filter, hits)
			counts[c.facet] = c.inOrder()
		}
		return nil
	})
}

// classHits is how many documents of a class are hits.
type classHits struct {
	*class
	hits int
}

// hitsByClass keeps the order of the index, in which a class's documents mostly stand together.
func hitsByClass(ctx context.Context, passes []pass) (groups []classHits, _ error) {
	seen, places, at := visited{}, map[*class]int{}, 0
	for _, p := range passes {
		if err := seen.scan(ctx, p, func(id index.IndexInternalID) error {
			c, err := p.classOf(id.Value())
			if err != nil {
				return err
			}
			if len(groups) == 0 || groups[at].class != c {
				var met bool
				if at, met = places[c]; !met {
					at, places[c], groups = len(groups), len(groups), append(groups, classHits{class: c})
				}
			}
			groups[at].hits++
			return nil
		}); err != nil {
			return nil, err
		}
	}
	return groups, nil
}

// counter makes the counts of one facet.
type counter struct {
	facet  Facet
	chosen []string
	counts []Count
	// last has the class that was last added to each count, since several of its marks may have one value.
	last []*class
	// oneWord gives the places in counts of the authors whose name is one word.
	oneWord map[string]int32
	// These give a value's place in counts, from 1: by its number, or by its key if it has none.
	byNumber []int32
	byKey    map[string]int32
}

func (c *counter) take(filter *hitFilter, group classHits) {
	for _, m := range group.marks {
		if !filter.passes(m, c.facet) {
			continue
		}
		for _, v := range filter.valuesAt(m, c.facet) {
			at := c.placeOf(v)
			// Of several spellings the last in order is shown, which is one with accents if any has them.
			c.counts[at].Value = max(c.counts[at].Value, v.Written)
			c.addOnce(at, group)
		}
	}
}

func (c *counter) addOnce(at int32, group classHits) {
	if c.last[at] != group.class {
		c.counts[at].Hits, c.last[at] = c.counts[at].Hits+group.hits, group.class
	}
}

// takeLongerNames counts the names of one word again, since as a filter each also finds the longer names that have it. See accepts.
func (c *counter) takeLongerNames(filter *hitFilter, groups []classHits) {
	if len(c.oneWord) == 0 {
		return
	}
	for _, at := range c.oneWord {
		c.counts[at].Hits, c.last[at] = 0, nil
	}
	for _, group := range groups {
		for _, m := range group.marks {
			if !filter.passes(m, c.facet) {
				continue
			}
			for _, v := range filter.valuesAt(m, c.facet) {
				for part := range strings.FieldsSeq(v.Key) {
					if at, found := c.oneWord[part]; found {
						c.addOnce(at, group)
					}
				}
			}
		}
	}
}

func (c *counter) placeOf(v value) int32 {
	add := func() int32 {
		if c.facet == FacetAuthor && !strings.Contains(v.Key, " ") {
			c.oneWord[v.Key] = int32(len(c.counts))
		}
		c.counts, c.last = append(c.counts, Count{Value: v.Written, Chosen: slices.Contains(c.chosen, v.Key)}), append(c.last, nil)
		return int32(len(c.counts))
	}
	if v.number == 0 {
		if c.byKey[v.Key] == 0 {
			c.byKey[v.Key] = add()
		}
		return c.byKey[v.Key] - 1
	}
	if v.number >= len(c.byNumber) {
		c.byNumber = append(c.byNumber, make([]int32, v.number+1-len(c.byNumber))...)
	}
	if c.byNumber[v.number] == 0 {
		c.byNumber[v.number] = add()
	}
	return c.byNumber[v.number] - 1
}

func (c *counter) inOrder() []Count {
	slices.SortFunc(c.counts, func(a, b Count) int {
		if c.facet == FacetYear {
			return cmp.Compare(b.Value, a.Value)
		} else if a.Hits != b.Hits {
			return cmp.Compare(b.Hits, a.Hits)
		}
		return strings.Compare(a.Value, b.Value)
	})
	return c.counts
}

// Same reports whether two spellings are one value of the facet.
func (f Facet) Same(a, b string) bool { return f.key(a) == f.key(b) }
