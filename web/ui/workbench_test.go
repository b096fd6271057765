package e2e

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"testing"

	"stemma/graph"
	"stemma/ingest/fetch/arxiv/arxivtest"
	"stemma/readings/claims"
	"stemma/readings/instances"
	"stemma/readings/sources"
	"stemma/readings/texts"
	"stemma/web/client"
	"stemma/web/operations"
)

// bench is a server with one paper, an admin and two stewards.
type bench struct {
	*server
	ada, bo, cy *user
	id, source  string
}

func eachBench(t *testing.T, test func(t *testing.T, w bench)) {
	eachLab(t, func(t *testing.T, l *lab) {
		w := bench{server: l.serve(), id: l.addPaper(arxivtest.Invent("2403.00001"))}
		w.source, w.ada = "/sources/"+w.id, w.admin()
		w.bo, w.cy = w.invite(w.ada, "bo", "Bo Marsh", graph.RoleSteward, false), w.invite(w.ada, "cy", "Cy Dunn", graph.RoleSteward, false)
		test(t, w)
	})
}

func (w bench) mark(u *user, sent fields) instances.Instance {
	u.t.Helper()
	return send[instances.Instance](u, http.MethodPost, w.source+"/instances", sent)
}

func claimAt(instance instances.Instance) string    { return "/claims/" + string(instance.Claim.ID) }
func instanceAt(instance instances.Instance) string { return "/instances/" + string(instance.ID) }

func TestMarkingMakesOrJoinsAClaim(t *testing.T) {
	eachBench(t, func(t *testing.T, w bench) {
		sent := fields{"quote": "THE FERNS stood in  forty pots", "wording": "Ferns grow in pots.", "reading": fields{"verdict": "supports"}}
		first := w.mark(w.bo, sent)
		equal(t, "the anchored words", first.Anchor.Exact, "The ferns stood in forty pots")
		equal(t, "the steward", first.Claim.Steward.Handle, "bo")
		again := w.mark(w.bo, sent)
		equal(t, "the same request again", fmt.Sprint(again.ID, len(again.Readings), len(again.Earlier)), fmt.Sprint(first.ID, 1, 0))

		title := get[texts.Text](w.bo, w.source+"/text").Passages[0]
		joined := w.mark(w.cy, fields{"passage": title.ID, "start": 1, "end": 12, "claim": w.url + claimAt(first), "stance": "poses", "conditions": "in shade"})
		equal(t, "a selection, snapped to words", joined.Anchor.Exact, "Shade and the")
		lost := w.mark(w.cy, fields{"quote": "We show that shade increases the growth of ferns by 72% over one season.", "claim": first.Claim.ID, "stance": "denies"})
		equal(t, "the changed quote has no anchor", lost.Anchor == nil, true)

		w.visitor().open(w.source).shows("#not-found del", "72%").shows("#not-found ins", "12%").shows("h1 mark", "Shade and the").shows(".figures", "1 quote not found")
		w.visitor().open(claimAt(first)).shows("#instances h3", "Affirms 1 Denies 1 Poses 1").shows("#instances", "Holds when in shade", "Not yet read by this claim’s steward")

		for _, bad := range []fields{{}, {"quote": "ferns"}, {"passage": title.ID, "start": 5, "end": 9000}, {"quote": "north wall", "claim": "clm_none"}, {"quote": "north wall", "stance": "likes"}} {
			w.bo.refused(http.StatusUnprocessableEntity, http.MethodPost, w.source+"/instances", bad)
		}
		placed := send[instances.Instance](w.cy, http.MethodPatch, instanceAt(lost), fields{"place": fields{"quote": "shade increases the growth"}})
		equal(t, "the quote as given", placed.Quote, lost.Quote)
		equal(t, "its new place", placed.Anchor.Exact, "shade increases the growth")
	})
}

func TestDismissedClaimStaysDismissed(t *testing.T) {
	eachBench(t, func(t *testing.T, w bench) {
		watering, shade := w.bo.instance(w.id, "weekly watering"), w.bo.instance(w.id, "shade increases")
		send[instances.Instance](w.bo, http.MethodPost, instanceAt(watering)+"/dismiss", nil)
		reworded := send[claims.Claim](w.bo, http.MethodPut, claimAt(shade)+"/wording", fields{"wording": "Shade makes ferns grow."})
		equal(t, "a reworded suggestion", reworded.Instances[0].Standing, graph.Accepted)

		second := arxivtest.Invent("2403.00001")
		second.Version, second.Paragraphs = 2, append([]string{"A new paragraph comes first."}, second.Paragraphs...)
		w.addPaper(second)
		totals := get[sources.Source](w.bo, w.source).Totals
		equal(t, "claims and suggestions", fmt.Sprint(totals.Claims, totals.SuggestedClaims, totals.NotFound), "1 0 0")
		equal(t, "dismissed claims found", get[operations.Results](w.bo, "/search?kind=claim&q=watering").Total, 0)
		w.bo.refused(http.StatusUnprocessableEntity, http.MethodPost, instanceAt(watering)+"/readings", fields{"verdict": "supports"})

		restored := send[instances.Instance](w.cy, http.MethodPost, instanceAt(watering)+"/accept", nil)
		equal(t, "restored, with its place", fmt.Sprint(restored.Claim.Standing, restored.Anchor != nil), fmt.Sprint(graph.Accepted, true))
		send[instances.Reading](w.cy, http.MethodPost, instanceAt(watering)+"/readings", fields{"verdict": "supports"})
		contains(t, w.bo.refused(http.StatusUnprocessableEntity, http.MethodPost, instanceAt(watering)+"/dismiss", nil).Detail, "has readings")
	})
}

func TestOnlyTheStewardAssessesAndIsToldOfNewReadings(t *testing.T) {
	eachBench(t, func(t *testing.T, w bench) {
		shade := w.bo.instance(w.id, "shade increases")
		claim, assessment := claimAt(shade), fields{"status": "supported", "reasoning": "Two seasons agree."}
		w.bo.refused(http.StatusForbidden, http.MethodPost, claim+"/assessments", assessment)
		send[claims.Claim](w.bo, http.MethodPut, claim+"/steward", fields{"handle": "bo"})
		w.cy.refused(http.StatusForbidden, http.MethodPut, claim+"/steward", fields{"handle": "cy"})
		w.cy.refused(http.StatusForbidden, http.MethodPut, claim+"/wording", fields{"wording": "Mine."})
		w.bo.refused(http.StatusUnprocessableEntity, http.MethodPut, claim+"/steward", fields{"handle": "nobody"})
		equal(t, "just assessed", send[claims.Claim](w.bo, http.MethodPost, claim+"/assessments", assessment).Outdated, false)

		cys := send[instances.Reading](w.cy, http.MethodPost, instanceAt(shade)+"/readings", fields{"verdict": "overstates"})
		send[instances.Reading](w.bo, http.MethodPost, instanceAt(shade)+"/readings", fields{"verdict": "supports"})
		equal(t, "the first reading", get[instances.Instance](w.cy, instanceAt(shade)).Readings[0].Steward.Handle, "bo")
		w.visitor().open(claim).shows("#assessment", "The readings have changed", "Two seasons agree.")

		send[claims.Claim](w.bo, http.MethodPut, claim+"/steward", fields{"handle": "cy"})
		send[claims.Claim](w.cy, http.MethodPost, claim+"/assessments", fields{"status": "doubtful", "reasoning": "No controls."})
		withdraw := "/readings/" + string(cys.ID) + "/withdraw"
		w.bo.refused(http.StatusForbidden, http.MethodPost, withdraw, fields{"reason": "Not mine."})
		w.cy.refused(http.StatusUnprocessableEntity, http.MethodPost, withdraw, fields{})
		send[instances.Reading](w.cy, http.MethodPost, withdraw, fields{"reason": "Wrong table."})
		after := send[claims.Claim](w.cy, http.MethodPut, claim+"/steward", fields{"handle": ""})
		equal(t, "the claim", fmt.Sprint(after.Outdated, after.Steward == nil, after.Totals.Readings, len(after.Assessments)), "true true 1 2")
		w.visitor().open(claim).shows("#instances", "Withdrawn", "Wrong table.").shows("#history", "Doubtful, was supported", "Now Cy Dunn", "Now no one")
	})
}

func TestSecondOfTwoEditsIsTold(t *testing.T) {
	eachBench(t, func(t *testing.T, w bench) {
		shade := w.bo.instance(w.id, "shade increases")
		revision := get[sources.Source](w.bo, w.source).FactRevisions["title"]
		for _, edit := range []struct {
			method, path, field, revision string
		}{
			{http.MethodPut, claimAt(shade) + "/wording", "wording", shade.Claim.Revision},
			{http.MethodPatch, instanceAt(shade), "conditions", shade.Revision},
			{http.MethodPut, w.source + "/facts/title", "value", revision},
		} {
			send[any](w.bo, edit.method, edit.path, fields{edit.field: "Bo's words", "revision": edit.revision})
			told := w.cy.refused(http.StatusConflict, edit.method, edit.path, fields{edit.field: "Cy's words", "revision": edit.revision})
			contains(t, told.Detail, "Bo's words")
			send[any](w.cy, edit.method, edit.path, fields{edit.field: "Cy's words", "revision": told.Revision})
		}

		form := url.Values{"verdict": {"supports"}, "note": {"Read before the rewording."}, "revision": {shade.ReadingRevision}}
		kept := w.bo.submit(instanceAt(shade)+"/readings", form).expect(http.StatusConflict).shows("[role=alert]", "Cy's words").shows("textarea", "Read before the rewording.")
		form.Set("revision", kept.Find("[name=revision]").AttrOr("value", ""))
		w.bo.submit(instanceAt(shade)+"/readings", form).expect(http.StatusOK)
	})
}

func TestConcurrentReadingsAreAllKept(t *testing.T) {
	eachBench(t, func(t *testing.T, w bench) {
		path := instanceAt(w.bo.instance(w.id, "shade increases"))
		var group sync.WaitGroup
		for i, u := range []*user{w.ada, w.bo, w.cy, w.ada, w.bo, w.cy} {
			group.Go(func() {
				if _, err := client.Send[any](t.Context(), u.api, http.MethodPost, path+"/readings", fields{"verdict": "unclear", "note": fmt.Sprint(i), "reason": "again"}); err != nil {
					t.Error(err)
				}
			})
		}
		group.Wait()
		instance := get[instances.Instance](w.bo, path)
		equal(t, "current and earlier readings", fmt.Sprint(len(instance.Readings), len(instance.Earlier)), "3 3")
	})
}

func TestMergeLosesNothingAndIsUndone(t *testing.T) {
	eachBench(t, func(t *testing.T, w bench) {
		grow := w.mark(w.bo, fields{"quote": "shade increases the growth", "wording": "Shade helps ferns."})
		harm := w.mark(w.bo, fields{"quote": "along a north wall", "wording": "Shade does nothing for ferns.", "reading": fields{"verdict": "overstates"}})
		plants := w.mark(w.bo, fields{"quote": "measured each Monday", "wording": "Shade helps plants."})
		life := w.mark(w.bo, fields{"quote": "forty pots", "wording": "Shade helps living things."})
		send[claims.Claim](w.bo, http.MethodPost, claimAt(harm)+"/relations", fields{"kind": "specifies", "to": plants.Claim.ID})
		send[claims.Claim](w.bo, http.MethodPost, claimAt(plants)+"/relations", fields{"kind": "specifies", "to": life.Claim.ID})
		send[claims.Claim](w.bo, http.MethodPost, claimAt(grow)+"/assessments", fields{"status": "supported", "reasoning": "So it seems."})
		send[claims.Claim](w.bo, http.MethodPost, claimAt(harm)+"/assessments", fields{"status": "doubtful", "reasoning": "Hardly."})
		before := get[any](w.bo, claimAt(harm))

		w.cy.refused(http.StatusForbidden, http.MethodPost, claimAt(harm)+"/merge", fields{"into": grow.Claim.ID})
		merged := send[claims.Claim](w.bo, http.MethodPost, claimAt(harm)+"/merge", fields{"into": grow.Claim.ID, "opposite": true})
		equal(t, "the claim that stands", merged.ID, grow.Claim.ID)
		equal(t, "what it has", fmt.Sprint(len(merged.Instances), merged.Totals.Readings, len(merged.Relations), len(merged.Assessments), merged.Outdated), "2 1 1 2 true")
		equal(t, "the stance, turned round", get[instances.Instance](w.bo, instanceAt(harm)).Stance, graph.Denies)
		w.bo.refused(http.StatusUnprocessableEntity, http.MethodPost, claimAt(grow)+"/merge", fields{"into": harm.Claim.ID})
		w.visitor().open(claimAt(harm)).shows("h1", "Shade helps ferns.").shows("#duplicates", "Shade does nothing")
		w.visitor().open(claimAt(life)).shows("#rolled-up", "4 instances · 1 reading", "Overstates 1").shows("#related", "Shade helps ferns.")

		equal(t, "after the undo", fmt.Sprint(send[any](w.bo, http.MethodPost, claimAt(harm)+"/unmerge", nil)), fmt.Sprint(before))
		relation := get[claims.Claim](w.bo, claimAt(life)).Relations[0]
		send[any](w.bo, http.MethodDelete, "/relations/"+string(relation.ID), nil)
		equal(t, "narrower claims", len(get[claims.Claim](w.bo, claimAt(life)).Narrower.Claims), 0)
	})
}

func TestAModelsWorkIsASuggestion(t *testing.T) {
	eachBench(t, func(t *testing.T, w bench) {
		robo := w.invite(w.ada, "robo", "Robo", graph.RoleSteward, true)
		marked := w.mark(robo, fields{"quote": "forty pots", "reading": fields{"verdict": "overstates"}})
		equal(t, "its claim", fmt.Sprint(marked.Standing, marked.Claim.Steward == nil), fmt.Sprint(graph.Suggested, true))
		totals := get[sources.Source](robo, w.source).Totals
		equal(t, "readings and suggested ones", fmt.Sprint(totals.Readings, totals.SuggestedReadings), "0 1")
		w.visitor().open(w.source).shows(".margin", "Suggested by Robo, a model", "a suggestion, not counted")

		accept := "/readings/" + string(marked.Readings[0].ID) + "/accept"
		robo.refused(http.StatusForbidden, http.MethodPost, accept, nil)
		send[instances.Reading](w.bo, http.MethodPost, accept, nil)
		equal(t, "readings once accepted", get[sources.Source](robo, w.source).Totals.Readings, 1)
		revised := send[instances.Reading](robo, http.MethodPost, instanceAt(marked)+"/readings", fields{"verdict": "supports", "reason": "Again."})
		send[instances.Reading](w.bo, http.MethodPost, "/readings/"+string(revised.ID)+"/dismiss", nil)
		equal(t, "readings kept on record", len(get[instances.Instance](robo, instanceAt(marked)).Earlier), 2)
	})
}

func TestCorrectedFactsOutliveLookUps(t *testing.T) {
	eachBench(t, func(t *testing.T, w bench) {
		for name, typed := range map[string]string{"authors": "Ada Quill;\r\n Zoe\u0308 O’Neil \r\n\r\n", "published": "5 July 2023", "kind": "Blog post", "publisher": "", "journal_doi": "https://doi.org/10.1000/XYZ"} {
			send[sources.Source](w.bo, http.MethodPut, w.source+"/facts/"+name, fields{"value": typed})
		}
		for name, typed := range map[string]string{"published": "05/07/2023", "url": "javascript:x", "doi": "none", "colour": "red"} {
			w.bo.refused(http.StatusUnprocessableEntity, http.MethodPut, w.source+"/facts/"+name, fields{"value": typed})
		}
		second := arxivtest.Invent("2403.00001")
		second.Version = 2
		w.addPaper(second)

		facts := get[sources.Source](w.bo, w.source).Facts
		equal(t, "facts", strings.Join(append(facts.Authors, facts.Published, string(facts.Kind), facts.Publisher, facts.JournalDOI), "|"), "Ada Quill|Zoë O’Neil|2023-07-05|blog_post||10.1000/xyz")
		send[any](w.bo, http.MethodDelete, w.source+"/facts/publisher", nil)
		w.visitor().open(w.source).shows("#record", "5 Jul 2023 corrected by a steward", "arXiv from arXiv’s API First").shows("#history", "published: 2023-07-05, was")
	})
}
