package search_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"stemma/cmd/testenv"
	"stemma/graph"
	"stemma/search"
	"stemma/segment"
)

func TestWhatIsTyped(t *testing.T) {
	eachSite(t, func(s *site, _ testenv.Backend) {
		s.addSource(segment.Facts{}, "Weak judges debated Gödel’s proof.", "A judge is weak without debate.", "Weak-to-strong transfer, in C++.")
		for typed, want := range map[string][]string{
			"JUDGING debates": {"p0", "p1"}, "the judges of debate": {"p0", "p1"}, "judge:debate": {"p0", "p1"},
			"godel": {"p0"}, "Go\u0308del": {"p0"},
			`"weak judge"`: {"p0"}, "“weak judge”": {"p0"}, `"weak judge`: {"p0", "p1"}, `"is weak"`: {"p1"},
			"weak -proof": {"p1", "p2"}, `weak -"weak judges"`: {"p1", "p2"}, "weak - proof": {"p0"},
			"weak-to-strong": {"p2"}, "(c++": {"p2"}, "transfer\xff": {"p2"},
			"": nil, `"`: nil, ":": nil, "-weak": nil, "weak unicorn": nil, strings.Repeat("é ", 1e5): nil,
		} {
			s.expect(words(typed), want...)
		}
	})
}

func TestTitleOrAuthorPutsTheSourceFirst(t *testing.T) {
	eachSite(t, func(s *site, _ testenv.Backend) {
		s.addSource(segment.Facts{Title: "Attention is not all you need", Abstract: "Against Muñoz."}, "Attention is all you need", "Muñoz, Muñoz")
		paper := s.addSource(segment.Facts{Title: "Attention Is All You Need", Authors: []string{"Ana Muñoz", "Bo Li"}})
		for _, typed := range []string{"attention is all you need", `"Attention is all you need"`, "munoz", "Muñoz attention"} {
			if first := s.search(words(typed)).Hits[0]; first.Kind != search.KindSource || first.Source != paper.Key {
				s.Errorf("%q gave %+v first", typed, first)
			}
		}
		s.expect(words("munoz"), "p1", "source", "source")
	})
}

func TestAParagraphOnTheSubjectBeatsAStrayLine(t *testing.T) {
	eachSite(t, func(s *site, _ testenv.Backend) {
		s.addSource(segment.Facts{}, "Ask the jury now", strings.Repeat("A jury does better than one judge does alone. ", 5))
		if first := s.search(words("jury")).Hits[0]; first.Passage != "p1" {
			s.Errorf("first is %+v", first)
		}
	})
}

func TestSnippet(t *testing.T) {
	eachSite(t, func(s *site, _ testenv.Backend) {
		s.addSource(segment.Facts{}, "Æsop’s <b>naïve</b> judges", "fox "+strings.Repeat("x ", 90)+"fox crow"+strings.Repeat(" y", 90))
		for typed, want := range map[string][]search.Fragment{
			"naive judge": {{Text: "Æsop’s <b>"}, {Text: "naïve", Match: true}, {Text: "</b> "}, {Text: "judges", Match: true}},
			"fox crow": {
				{Text: "… " + strings.Repeat("x ", 10)}, {Text: "fox", Match: true}, {Text: " "},
				{Text: "crow", Match: true}, {Text: strings.Repeat(" y", 32) + " …"},
			},
		} {
			if diff := cmp.Diff(want, s.search(words(typed)).Hits[0].Snippet); diff != "" {
				s.Errorf("%q: %s", typed, diff)
			}
		}
	})
}

func TestPagingGivesEachHitOnce(t *testing.T) {
	eachSite(t, func(s *site, _ testenv.Backend) {
		source := s.addSource(segment.Facts{Title: "Juries"}, slices.Repeat([]string{"A jury."}, 9)...)
		s.addInstance(s.addClaim("Juries help."), source)
		var paged []search.Hit
		for q := (search.Query{Words: "jury", Limit: 4}); ; {
			page := s.search(q)
			paged = append(paged, page.Hits...)
			if q.Cursor = page.Next; page.Next == "" {
				break
			}
		}
		if diff := cmp.Diff(s.search(words("jury")).Hits, paged, cmpopts.IgnoreUnexported(search.Hit{})); diff != "" || len(paged) != 11 {
			s.Errorf("%d hits: %s", len(paged), diff)
		}
		for _, cursor := range []string{"x", "-1", "99999999"} {
			if _, err := s.index.Search(s.Context(), search.Query{Words: "jury", Cursor: cursor}); !errors.Is(err, graph.ErrBadCursor) {
				s.Errorf("cursor %q gave %v", cursor, err)
			}
		}
	})
}

func TestBounds(t *testing.T) {
	eachSite(t, func(s *site, _ testenv.Backend) {
		source := s.addSource(segment.Facts{Title: "Juries"}, "A jury.", "The jury.")
		other := s.addSource(segment.Facts{Licence: "CC BY 4.0"}, "None.", "None.", "One jury.")
		s.expect(filtered("jury", search.FacetKind, "passage"), "p0", "p1", "p2")
		s.expect(search.Query{Words: "jury", Source: other.Key}, "p2")
		s.expect(search.Query{Words: "jury", OpenOnly: true}, "p0", "p2", "source")

		source.Say(graph.Statement{Origin: graph.FromArxiv, Facts: segment.Facts{Licence: "CC0"}})
		s.put(source)
		s.expect(search.Query{Words: "jury", OpenOnly: true}, "p0", "p2", "source")

		source.Texts[0].Licence.Entered = new("CC0")
		s.put(source)
		s.expect(search.Query{Words: "jury", OpenOnly: true}, "p0", "p1", "p2", "source")
	})
}

func TestSimilarClaims(t *testing.T) {
	eachSite(t, func(s *site, _ testenv.Backend) {
		far, near := s.addClaim("Debate is costly."), s.addClaim("Debate helps weak judges.")
		s.addClaim("The sky is blue.")
		got, err := s.index.SimilarClaims(s.Context(), "The weak judge is helped by debating.", 5)
		if want := []graph.Key{near.Key, far.Key}; err != nil || !slices.Equal(got, want) {
			s.Errorf("got %v, %v; want %v", got, err, want)
		}
	})
}
