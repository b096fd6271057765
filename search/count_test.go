package search_test

import (
	"fmt"
	"maps"
	"strings"
	"testing"

	"stemma/cmd/testenv"
	"stemma/graph"
	"stemma/search"
	"stemma/segment"
)

// expectCounts also follows every count as a filter, which must find just so many hits.
func (s *site) expectCounts(q search.Query, want map[search.Facet]string) {
	s.Helper()
	s.must(s.index.CatchUp(s.Context()))
	counts, err := s.index.Counts(s.Context(), q)
	s.must(err)
	for facet, values := range counts {
		var got []string
		for _, count := range values {
			got = append(got, fmt.Sprint(count.Value, " ", count.Hits))
			narrowed := q
			narrowed.Filters = search.Filters{}
			maps.Copy(narrowed.Filters, q.Filters)
			narrowed.Filters[facet] = []string{count.Value}
			if total := s.search(narrowed).Total; total != count.Hits {
				s.Errorf("%+v finds %d, but %d were counted", narrowed, total, count.Hits)
			}
		}
		if want, ok := want[facet]; ok && strings.Join(got, ", ") != want {
			s.Errorf("%+v counts %s as %q, want %q", q, facet, got, want)
		}
	}
}

func TestFiltersAndTheirCounts(t *testing.T) {
	eachSite(t, func(s *site, _ testenv.Backend) {
		old := s.addSource(segment.Facts{Title: "Herons", Authors: []string{"Ana Muñoz", "Bo Li"}, Published: "2019-05", Categories: []string{"q-bio.PE"}},
			"Herons wade.", "Herons fish.")
		recent := s.addSource(segment.Facts{Authors: []string{"Ana Munoz"}, Published: "2024", Kind: segment.WorkNews, Licence: "CC0"}, "None.", "A heron.")
		claim := s.addClaim("Herons wade.")
		s.addInstance(claim, old)
		repeated := s.addInstance(claim, recent)
		s.expectCounts(words("heron"), map[search.Facet]string{
			"kind": "passage 3, claim 1, source 1", "author": "Ana Muñoz 5, Bo Li 4", "year": "2024 2, 2019 4",
			"category": "q-bio.PE 4", "source_kind": "news 2", "retraction": "none 5", "verdict": "",
		})
		s.expectCounts(filtered("heron", "year", "2024"), map[search.Facet]string{"kind": "claim 1, passage 1", "year": "2024 2, 2019 4", "category": ""})
		s.expectCounts(search.Query{Words: "heron", OpenOnly: true}, map[search.Facet]string{"year": "2024 2, 2019 3"})
		s.expectCounts(search.Query{Words: "heron", Source: recent.Key}, map[search.Facet]string{"year": "2024 2"})
		s.expect(filtered("fish", "author", "LI, Bo"), "p1")
		s.expect(filtered("fish", "author", "munoz"), "p1")
		s.expect(filtered("fish", "author", "Ana Li"))
		s.expect(filtered("heron", "kind", "source", "claim"), "claim", "source")

		reading := func(verdict graph.Verdict, standing graph.Standing) *graph.Reading {
			return &graph.Reading{
				Meta: graph.Meta{Key: graph.NewKey(graph.LabelReading)}, Instance: repeated.Key, Source: recent.Key,
				Verdict: verdict, State: graph.ReadingCurrent, Standing: standing, Note: "One heron only.",
			}
		}
		persons := reading(graph.Overstates, graph.Accepted)
		claim.Status, old.Corrections = graph.Doubtful, []graph.Correction{{Kind: graph.Retraction}}
		old.Say(graph.Statement{Origin: graph.FromSteward, Facts: segment.Facts{Published: "2018"}})
		s.put(claim, old)
		s.must(s.index.CatchUp(s.Context()))
		s.put(persons, reading(graph.Supports, graph.Suggested))
		s.expectCounts(words("heron"), map[search.Facet]string{
			"status": "doubtful 1", "verdict": "overstates 2", "retraction": "none 4, retracted 4", "year": "2024 4, 2018 4",
		})
		if hits := s.search(filtered("wade", "verdict", "overstates")).Hits; len(hits) != 1 || hits[0].Instance != repeated.Key {
			s.Errorf("the verdict leads to %+v, want the instance that was read", hits)
		}
		s.expect(search.Query{Words: "wade", Filters: search.Filters{"verdict": {"overstates"}, "year": {"2018"}}})

		persons.State = graph.ReadingWithdrawn
		s.put(persons)
		s.expect(filtered("heron", "verdict", "overstates"))
		repeated.Standing = graph.Dismissed
		s.put(repeated)
		s.expect(words("only"))
	})
}

func TestCountsFollowChangesMergesAndRebuilds(t *testing.T) {
	eachSite(t, func(s *site, _ testenv.Backend) {
		expect := func(years string) {
			s.Helper()
			s.expectCounts(words("wade"), map[search.Facet]string{"year": years})
		}
		merge := func() { s.must(s.index.MergeSegments(s.Context())) }
		first := s.addSource(segment.Facts{Published: "2019"}, "Herons wade.", "Egrets wade.")
		expect("2019 2")
		second := s.addSource(segment.Facts{Published: "2020"}, "Storks wade.")
		expect("2020 1, 2019 2")
		merge()
		expect("2020 1, 2019 2")

		// The passages stay in their segment, beside the source's deleted document.
		first.Say(graph.Statement{Origin: graph.FromSteward, Facts: segment.Facts{Published: "2018"}})
		s.put(first)
		expect("2020 1, 2018 2")
		second.CurrentText = s.store(textOf("Storks wade.", "Cranes wade.", "Rails wade."))
		s.put(second)
		expect("2020 3, 2018 2")
		merge()
		expect("2020 3, 2018 2")
		if segments, tables, err := s.index.Tables(); err != nil || tables != segments {
			s.Errorf("%d tables are kept for %d segments, error %v", tables, segments, err)
		}

		// Each new index numbers its segments as the last one did.
		for _, year := range []string{"2017", "2016"} {
			first.Say(graph.Statement{Origin: graph.FromSteward, Facts: segment.Facts{Published: year}})
			s.put(first)
			_, err := s.index.Rebuild(s.Context())
			s.must(err)
			expect("2020 3, " + year + " 2")
		}
		first.State = graph.SourceCited
		s.put(first)
		expect("2020 3")
	})
}

func TestANameOfOneWordCountsTheLongerNamesThatItFinds(t *testing.T) {
	eachSite(t, func(s *site, _ testenv.Backend) {
		for _, authors := range [][]string{{"Kew"}, {"Kew Gardens"}, {"Kew", "Kew Gardens"}, {"Bo Li"}} {
			s.addSource(segment.Facts{Authors: authors}, "Herons wade.")
		}
		s.expectCounts(words("wade"), map[search.Facet]string{"author": "Kew 3, Kew Gardens 2, Bo Li 1"})
	})
}
