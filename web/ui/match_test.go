package ui_test

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"

	"stemma/cmd/testenv/expect"
	"stemma/cmd/testenv/lab"
	"stemma/graph"
	"stemma/readings/claims"
	"stemma/readings/instances"
)

func TestClaimsAreMatchedAcrossPapers(t *testing.T) {
	lab.Each(t, func(t *testing.T, l *lab.Lab) {
		s := l.Serve()
		ada := s.Admin()
		ben := s.Invite(ada, "ben", "Ben Moss", graph.RoleSteward, false)
		first := ada.PaperFinding(l, "2403.00001", "shade increases the growth of ferns by 12%.")
		lab.Send[any](ben, http.MethodPut, lab.ClaimAt(first)+"/steward", lab.Fields{"handle": "ben"})
		twin := ada.PaperFinding(l, "2403.00002", "shade increases the growth of ferns by 12 percent.")
		larger := ada.PaperFinding(l, "2403.00003", "shade increases the growth of ferns by 72%.")
		denial := ada.PaperFinding(l, "2403.00004", "shade does not increase the growth of ferns.")

		expect.Equal(t, "the twin's claim", twin.Claim.ID, first.Claim.ID)
		expect.Equal(t, "the twin", fmt.Sprint(twin.Standing, " by ", twin.AttachedBy), "suggested by word matcher")
		expect.Equal(t, "the offers", ada.Offered(first), "affirms Shade increases the growth of ferns by 72%. | denies Shade does not increase the growth of ferns.")
		page := ben.Open(lab.ClaimAt(first)).Shows("#matches", "May say the opposite", "“12%” became “72%”", "Suggested by the word matcher", "Ferns 2403.00003")
		page.Shows("#instances", "Attached by the word matcher").Shows("#duplicates", "Undo the merge").Shows("#history", "Claim attached")
		expect.Equal(t, "a visitor's forms", s.Visitor().Open(lab.ClaimAt(first)).Find("#matches form").Length(), 0)
		expect.Equal(t, "Ben's matches", strings.Count(waiting(ben, "scope=mine"), "suggested_match"), 2)
		ben.Open("/queue?show=everything").Shows(".task", "These two may be one claim.", "Keep them apart")

		matchWith := func(other instances.Instance) string {
			matches := lab.Get[claims.Claim](ada, lab.ClaimAt(first)).Matches
			return "/matches/" + string(matches[slices.IndexFunc(matches, func(m claims.Match) bool { return m.Other.ID == other.Claim.ID })].ID)
		}
		rejected, accepted := matchWith(larger), matchWith(denial)
		ben.Submit(rejected+"/reject", url.Values{"back": {lab.ClaimAt(first)}}).Expect(http.StatusOK)
		ben.Refused(http.StatusConflict, http.MethodPost, rejected+"/accept", nil)
		ben.Refused(http.StatusUnprocessableEntity, http.MethodPost, accepted+"/accept", lab.Fields{"keep": larger.Claim.ID})
		for range 2 {
			expect.Equal(t, "the answer", lab.Send[claims.Match](ada, http.MethodPost, accepted+"/accept", nil).Standing, graph.Accepted)
		}
		merged := lab.Get[instances.Instance](ada, lab.InstanceAt(denial))
		expect.Equal(t, "the denial", fmt.Sprint(merged.Claim.ID, " ", merged.Stance), fmt.Sprint(first.Claim.ID, " denies"))

		duplicates := lab.Get[claims.Claim](ada, lab.ClaimAt(first)).Duplicates
		attached := duplicates[slices.IndexFunc(duplicates, func(d claims.Duplicate) bool { return d.MergedBy != "" })]
		lab.Send[any](ben, http.MethodPost, "/claims/"+string(attached.ID)+"/unmerge", nil)
		// Another paper makes matching look at all of them again.
		again := ada.PaperFinding(l, "2403.00005", "shade increases the growth of ferns by 72%.")
		expect.Equal(t, "the claim of the paper that repeats a rejected one", again.Claim.ID, larger.Claim.ID)
		expect.Equal(t, "the parted twin's claim", lab.Get[instances.Instance](ada, lab.InstanceAt(twin)).Claim.ID, attached.ID)
		expect.Equal(t, "the offers after all answers", ada.Offered(first), "")
		expect.Equal(t, "Ben's matches after all answers", strings.Count(waiting(ben, "scope=mine"), "suggested_match"), 0)

		expect.Equal(t, "what is left", ada.Offered(larger), "affirms Shade increases the growth of ferns by 12 percent.")
		lab.Send[any](ada, http.MethodPut, lab.ClaimAt(larger)+"/wording", lab.Fields{"wording": "Moss covers old walls."})
		expect.Equal(t, "the offers after a rewording", ada.Offered(larger)+fmt.Sprint(strings.Count(waiting(ada, ""), "suggested_match")), "0")
	})
}
