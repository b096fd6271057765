package search_test

import (
	"fmt"
	"strings"
	"testing"

	"stemma/cmd/testenv"
	"stemma/graph"
	"stemma/search"
	"stemma/segment"
)

func (s *site) claimHit(q search.Query) search.Hit {
	s.Helper()
	for _, hit := range s.search(q).Hits {
		if hit.Kind == search.KindClaim {
			return hit
		}
	}
	s.Fatalf("%+v found no claim", q)
	return search.Hit{}
}

func TestAClaimThatPeopleWorkedOnIsFoundAsTheirs(t *testing.T) {
	eachSite(t, func(s *site, _ testenv.Backend) {
		first := s.addSource(segment.Facts{Title: "First"}, "Herons wade.", "Herons wade far.", "Herons wade daily.")
		second := s.addSource(segment.Facts{Title: "Second"}, "Nothing here.")
		claim := s.addClaim("Herons are birds that on most days of the year wade.")
		suggested, accepted := s.addInstance(claim, first), s.addInstance(claim, second)
		if !s.claimHit(words("herons wade")).Suggested {
			s.Error("an untouched claim is not marked as suggested")
		}

		claim.Standing, accepted.Standing = graph.Accepted, graph.Accepted
		s.put(claim, accepted)
		if hit := s.claimHit(words("herons wade")); hit.Suggested || hit.Instance != accepted.Key {
			s.Errorf("the hit is %+v, want the accepted instance", hit)
		}
		if s.claimHit(search.Query{Words: "herons wade", Source: first.Key, PerSource: 2}).Suggested {
			s.Error("within a source, the claim is marked as suggested")
		}

		accepted.Standing, suggested.Anchors[0].Text = graph.Dismissed, "an earlier text"
		s.put(accepted, suggested)
		if hit := s.claimHit(words("herons wade")); hit.Source != first.Key {
			s.Errorf("after a new text, the hit is %+v", hit)
		}
		suggested.Standing = graph.Dismissed
		s.put(suggested)
		if hit := s.claimHit(words("herons wade")); hit.Claim != claim.Key || hit.Source != "" {
			s.Errorf("with no instance, the hit is %+v", hit)
		}
	})
}

func TestAMergedDenialIsFoundOnItsSide(t *testing.T) {
	eachSite(t, func(s *site, _ testenv.Backend) {
		source := s.addSource(segment.Facts{Title: "Birds"}, "Nothing here.")
		claim, denial := s.addClaim("Herons wade."), s.addClaim("Herons stay ashore.")
		affirming, denying := s.addInstance(claim, source), s.addInstance(denial, source)
		affirming.Stance, denying.Stance, denying.Standing = graph.Affirms, graph.Affirms, graph.Accepted
		denial.Standing, denial.MergedInto, denial.Opposite = graph.Accepted, claim.Key, true
		s.put(affirming, denying, denial, &graph.Reading{
			Meta: graph.Meta{Key: graph.NewKey(graph.LabelReading)}, Instance: denying.Key, Source: source.Key,
			Verdict: graph.Supports, State: graph.ReadingCurrent, Standing: graph.Accepted,
		})
		hit := s.claimHit(words("ashore"))
		if got := fmt.Sprint(hit.Stance, hit.Sides); got != "denies[{affirms [] true} {denies [supports] false}]" || strings.Contains(fmt.Sprint(hit.Snippet), "ashore") {
			s.Errorf("the hit is %s: %v", got, hit.Snippet)
		}
		s.expect(search.Query{Words: "herons", Filters: search.Filters{"stance": {"affirms"}, "verdict": {"supports"}}})
		if faults, err := s.index.Check(s.Context(), []graph.Key{claim.Key, denial.Key}); len(faults) > 0 || err != nil {
			s.Errorf("the check finds %v, %v", faults, err)
		}

		denial.MergedInto, denial.Opposite = "", false
		s.put(denial)
		s.expect(words("ashore"), "claim")
	})
}

func TestASuggestedClaimComesBackWithItsText(t *testing.T) {
	eachSite(t, func(s *site, _ testenv.Backend) {
		source := s.addSource(segment.Facts{Title: "Birds"}, "Nothing here.")
		s.addInstance(s.addClaim("Herons wade."), source)
		s.expect(words("herons"), "claim")
		first := source.CurrentText
		source.CurrentText = s.store(textOf("Nor here."))
		s.put(source)
		s.expect(words("herons"))
		source.CurrentText = first
		s.put(source)
		s.expect(words("herons"), "claim")
	})
}
