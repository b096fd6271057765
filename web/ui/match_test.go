package e2e

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"

	"stemma/graph"
	"stemma/ingest/fetch/arxiv/arxivtest"
	"stemma/readings/claims"
	"stemma/readings/instances"
)

// paperFinding stores a paper whose abstract states one finding, and returns its instance.
func (u *user) paperFinding(l *lab, id, finding string) instances.Instance {
	l.t.Helper()
	paper := arxivtest.Invent(id)
	paper.Abstract, paper.Paragraphs = "We show that "+finding, paper.Paragraphs[:1]
	return u.instance(l.addPaper(paper), finding)
}

// offered lists the stance and the wording of what is suggested beside an instance's claim.
func (u *user) offered(instance instances.Instance) string {
	var offers []string
	for _, match := range get[claims.Claim](u, claimAt(instance)).Matches {
		offers = append(offers, fmt.Sprint(match.Stance, " ", match.Other.Wording))
	}
	slices.Sort(offers)
	return strings.Join(offers, " | ")
}

func TestClaimsAreMatchedAcrossPapers(t *testing.T) {
	eachLab(t, func(t *testing.T, l *lab) {
		s := l.serve()
		ada := s.admin()
		ben := s.invite(ada, "ben", "Ben Moss", graph.RoleSteward, false)
		first := ada.paperFinding(l, "2403.00001", "shade increases the growth of ferns by 12%.")
		send[any](ben, http.MethodPut, claimAt(first)+"/steward", fields{"handle": "ben"})
		twin := ada.paperFinding(l, "2403.00002", "shade increases the growth of ferns by 12 percent.")
		larger := ada.paperFinding(l, "2403.00003", "shade increases the growth of ferns by 72%.")
		denial := ada.paperFinding(l, "2403.00004", "shade does not increase the growth of ferns.")

		equal(t, "the twin's claim", twin.Claim.ID, first.Claim.ID)
		equal(t, "the twin", fmt.Sprint(twin.Standing, " by ", twin.AttachedBy), "suggested by word matcher")
		equal(t, "the offers", ada.offered(first), "affirms Shade increases the growth of ferns by 72%. | denies Shade does not increase the growth of ferns.")
		page := ben.open(claimAt(first)).shows("#matches", "May say the opposite", "“12%” became “72%”", "Suggested by the word matcher", "Ferns 2403.00003")
		page.shows("#instances", "Attached by the word matcher").shows("#duplicates", "Undo the merge").shows("#history", "Claim attached")
		equal(t, "a visitor's forms", s.visitor().open(claimAt(first)).Find("#matches form").Length(), 0)
		equal(t, "Ben's matches", strings.Count(ben.waiting("scope=mine"), "suggested_match"), 2)
		ben.open("/queue").shows(".task", "These two may be one claim.", "Keep them apart")

		matchWith := func(other instances.Instance) string {
			matches := get[claims.Claim](ada, claimAt(first)).Matches
			return "/matches/" + string(matches[slices.IndexFunc(matches, func(m claims.Match) bool { return m.Other.ID == other.Claim.ID })].ID)
		}
		rejected, accepted := matchWith(larger), matchWith(denial)
		ben.submit(rejected+"/reject", url.Values{"back": {claimAt(first)}}).expect(http.StatusOK)
		ben.refused(http.StatusConflict, http.MethodPost, rejected+"/accept", nil)
		ben.refused(http.StatusUnprocessableEntity, http.MethodPost, accepted+"/accept", fields{"keep": larger.Claim.ID})
		for range 2 {
			equal(t, "the answer", send[claims.Match](ada, http.MethodPost, accepted+"/accept", nil).Standing, graph.Accepted)
		}
		merged := get[instances.Instance](ada, instanceAt(denial))
		equal(t, "the denial", fmt.Sprint(merged.Claim.ID, " ", merged.Stance), fmt.Sprint(first.Claim.ID, " denies"))

		duplicates := get[claims.Claim](ada, claimAt(first)).Duplicates
		attached := duplicates[slices.IndexFunc(duplicates, func(d claims.Duplicate) bool { return d.MergedBy != "" })]
		send[any](ben, http.MethodPost, "/claims/"+string(attached.ID)+"/unmerge", nil)
		// Another paper makes matching look at all of them again.
		again := ada.paperFinding(l, "2403.00005", "shade increases the growth of ferns by 72%.")
		equal(t, "the claim of the paper that repeats a rejected one", again.Claim.ID, larger.Claim.ID)
		equal(t, "the parted twin's claim", get[instances.Instance](ada, instanceAt(twin)).Claim.ID, attached.ID)
		equal(t, "the offers after all answers", ada.offered(first), "")
		equal(t, "Ben's matches after all answers", strings.Count(ben.waiting("scope=mine"), "suggested_match"), 0)

		equal(t, "what is left", ada.offered(larger), "affirms Shade increases the growth of ferns by 12 percent.")
		send[any](ada, http.MethodPut, claimAt(larger)+"/wording", fields{"wording": "Moss covers old walls."})
		equal(t, "the offers after a rewording", ada.offered(larger)+fmt.Sprint(strings.Count(ada.waiting(""), "suggested_match")), "0")
	})
}

// suggestedMatch stores two papers that disagree about a subject, and gives the id of their match.
func (c *cast) suggestedMatch(subject string) string {
	admin := c.users["admin"]
	var instance instances.Instance
	for _, verb := range []string{"increases", "reduces"} {
		c.names++
		instance = admin.paperFinding(c.lab, fmt.Sprintf("2410.%05d", c.names), subject+" "+verb+" "+subject+"x yield.")
	}
	return string(get[claims.Claim](admin, claimAt(instance)).Matches[0].ID)
}
