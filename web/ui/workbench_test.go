package ui_test

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"testing"

	"stemma/cmd/testenv/expect"
	"stemma/cmd/testenv/lab"
	"stemma/graph"
	"stemma/ingest/fetch/arxiv/arxivtest"
	"stemma/readings/claims"
	"stemma/readings/instances"
	"stemma/readings/sources"
	"stemma/readings/texts"
	"stemma/web/client"
	"stemma/web/operations"
)

func TestMarkingMakesOrJoinsAClaim(t *testing.T) {
	lab.EachBench(t, func(t *testing.T, w lab.Bench) {
		sent := lab.Fields{"quote": "THE FERNS stood in  forty pots", "wording": "Ferns grow in pots.", "reading": lab.Fields{"verdict": "supports"}}
		first := w.Mark(w.Bo, sent)
		expect.Equal(t, "the anchored words", first.Anchor.Exact, "The ferns stood in forty pots")
		expect.Equal(t, "the steward", first.Claim.Steward.Handle, "bo")
		again := w.Mark(w.Bo, sent)
		expect.Equal(t, "the same request again", fmt.Sprint(again.ID, len(again.Readings), len(again.Earlier)), fmt.Sprint(first.ID, 1, 0))

		title := lab.Get[texts.Text](w.Bo, w.Source+"/text").Passages[0]
		joined := w.Mark(w.Cy, lab.Fields{"passage": title.ID, "start": 1, "end": 12, "claim": w.URL + lab.ClaimAt(first), "stance": "poses", "conditions": "in shade"})
		expect.Equal(t, "a selection, snapped to words", joined.Anchor.Exact, "Shade and the")
		lost := w.Mark(w.Cy, lab.Fields{"quote": "We show that shade increases the growth of ferns by 72% over one season.", "claim": first.Claim.ID, "stance": "denies"})
		expect.Equal(t, "the changed quote has no anchor", lost.Anchor == nil, true)

		w.Visitor().Open(w.Source).Shows("#not-found del", "72%").Shows("#not-found ins", "12%").Shows("h1 mark", "Shade and the").Shows(".figures", "1 quote not found")
		w.Visitor().Open(lab.ClaimAt(first)).Shows("#instances h3", "Affirms 1 Denies 1 Poses 1").Shows("#instances", "Holds when in shade", "Not yet read by this claim’s steward")

		for _, bad := range []lab.Fields{{}, {"quote": "ferns"}, {"passage": title.ID, "start": 5, "end": 9000}, {"quote": "north wall", "claim": "clm_none"}, {"quote": "north wall", "stance": "likes"}} {
			w.Bo.Refused(http.StatusUnprocessableEntity, http.MethodPost, w.Source+"/instances", bad)
		}
		placed := lab.Send[instances.Instance](w.Cy, http.MethodPatch, lab.InstanceAt(lost), lab.Fields{"place": lab.Fields{"quote": "shade increases the growth"}})
		expect.Equal(t, "the quote as given", placed.Quote, lost.Quote)
		expect.Equal(t, "its new place", placed.Anchor.Exact, "shade increases the growth")
	})
}

func TestDismissedClaimStaysDismissed(t *testing.T) {
	lab.EachBench(t, func(t *testing.T, w lab.Bench) {
		watering, shade := w.Bo.Instance(w.ID, "weekly watering"), w.Bo.Instance(w.ID, "shade increases")
		lab.Send[instances.Instance](w.Bo, http.MethodPost, lab.InstanceAt(watering)+"/dismiss", nil)
		reworded := lab.Send[claims.Claim](w.Bo, http.MethodPut, lab.ClaimAt(shade)+"/wording", lab.Fields{"wording": "Shade makes ferns grow."})
		expect.Equal(t, "a reworded suggestion", reworded.Instances[0].Standing, graph.Accepted)

		second := arxivtest.Invent("2403.00001")
		second.Version, second.Paragraphs = 2, append([]string{"A new paragraph comes first."}, second.Paragraphs...)
		w.AddPaper(second)
		totals := lab.Get[sources.Source](w.Bo, w.Source).Totals
		expect.Equal(t, "claims and suggestions", fmt.Sprint(totals.Claims, totals.SuggestedClaims, totals.NotFound), "1 0 0")
		expect.Equal(t, "dismissed claims found", lab.Get[operations.Results](w.Bo, "/search?kind=claim&q=watering").Total, 0)
		w.Bo.Refused(http.StatusUnprocessableEntity, http.MethodPost, lab.InstanceAt(watering)+"/readings", lab.Fields{"verdict": "supports"})

		restored := lab.Send[instances.Instance](w.Cy, http.MethodPost, lab.InstanceAt(watering)+"/accept", nil)
		expect.Equal(t, "restored, with its place", fmt.Sprint(restored.Claim.Standing, restored.Anchor != nil), fmt.Sprint(graph.Accepted, true))
		lab.Send[instances.Reading](w.Cy, http.MethodPost, lab.InstanceAt(watering)+"/readings", lab.Fields{"verdict": "supports"})
		expect.Contains(t, w.Bo.Refused(http.StatusUnprocessableEntity, http.MethodPost, lab.InstanceAt(watering)+"/dismiss", nil).Detail, "has readings")
	})
}

func TestOnlyTheStewardAssessesAndIsToldOfNewReadings(t *testing.T) {
	lab.EachBench(t, func(t *testing.T, w lab.Bench) {
		shade := w.Bo.Instance(w.ID, "shade increases")
		claim, assessment := lab.ClaimAt(shade), lab.Fields{"status": "supported", "reasoning": "Two seasons agree."}
		w.Bo.Refused(http.StatusForbidden, http.MethodPost, claim+"/assessments", assessment)
		lab.Send[claims.Claim](w.Bo, http.MethodPut, claim+"/steward", lab.Fields{"handle": "bo"})
		w.Cy.Refused(http.StatusForbidden, http.MethodPut, claim+"/steward", lab.Fields{"handle": "cy"})
		w.Cy.Refused(http.StatusForbidden, http.MethodPut, claim+"/wording", lab.Fields{"wording": "Mine."})
		w.Bo.Refused(http.StatusUnprocessableEntity, http.MethodPut, claim+"/steward", lab.Fields{"handle": "nobody"})
		expect.Equal(t, "just assessed", lab.Send[claims.Claim](w.Bo, http.MethodPost, claim+"/assessments", assessment).Outdated, false)

		cys := lab.Send[instances.Reading](w.Cy, http.MethodPost, lab.InstanceAt(shade)+"/readings", lab.Fields{"verdict": "overstates"})
		lab.Send[instances.Reading](w.Bo, http.MethodPost, lab.InstanceAt(shade)+"/readings", lab.Fields{"verdict": "supports"})
		expect.Equal(t, "the first reading", lab.Get[instances.Instance](w.Cy, lab.InstanceAt(shade)).Readings[0].Steward.Handle, "bo")
		w.Visitor().Open(claim).Shows("#assessment", "The readings have changed", "Two seasons agree.")

		lab.Send[claims.Claim](w.Bo, http.MethodPut, claim+"/steward", lab.Fields{"handle": "cy"})
		lab.Send[claims.Claim](w.Cy, http.MethodPost, claim+"/assessments", lab.Fields{"status": "doubtful", "reasoning": "No controls."})
		withdraw := "/readings/" + string(cys.ID) + "/withdraw"
		w.Bo.Refused(http.StatusForbidden, http.MethodPost, withdraw, lab.Fields{"reason": "Not mine."})
		w.Cy.Refused(http.StatusUnprocessableEntity, http.MethodPost, withdraw, lab.Fields{})
		lab.Send[instances.Reading](w.Cy, http.MethodPost, withdraw, lab.Fields{"reason": "Wrong table."})
		after := lab.Send[claims.Claim](w.Cy, http.MethodPut, claim+"/steward", lab.Fields{"handle": ""})
		expect.Equal(t, "the claim", fmt.Sprint(after.Outdated, after.Steward == nil, after.Totals.Readings, len(after.Assessments)), "true true 1 2")
		w.Visitor().Open(claim).Shows("#instances", "Withdrawn", "Wrong table.").Shows("#history", "Doubtful, was supported", "Now Cy Dunn", "Now no one")
	})
}

func TestSecondOfTwoEditsIsTold(t *testing.T) {
	lab.EachBench(t, func(t *testing.T, w lab.Bench) {
		shade := w.Bo.Instance(w.ID, "shade increases")
		revision := lab.Get[sources.Source](w.Bo, w.Source).FactRevisions["title"]
		for _, edit := range []struct {
			method, path, field, revision string
		}{
			{http.MethodPut, lab.ClaimAt(shade) + "/wording", "wording", shade.Claim.Revision},
			{http.MethodPatch, lab.InstanceAt(shade), "conditions", shade.Revision},
			{http.MethodPut, w.Source + "/facts/title", "value", revision},
		} {
			lab.Send[any](w.Bo, edit.method, edit.path, lab.Fields{edit.field: "Bo's words", "revision": edit.revision})
			told := w.Cy.Refused(http.StatusConflict, edit.method, edit.path, lab.Fields{edit.field: "Cy's words", "revision": edit.revision})
			expect.Contains(t, told.Detail, "Bo's words")
			lab.Send[any](w.Cy, edit.method, edit.path, lab.Fields{edit.field: "Cy's words", "revision": told.Revision})
		}

		form := url.Values{"verdict": {"supports"}, "note": {"Read before the rewording."}, "revision": {shade.ReadingRevision}}
		kept := w.Bo.Submit(lab.InstanceAt(shade)+"/readings", form).Expect(http.StatusConflict).Shows("[role=alert]", "Cy's words").Shows("textarea", "Read before the rewording.")
		form.Set("revision", kept.Find("[name=revision]").AttrOr("value", ""))
		w.Bo.Submit(lab.InstanceAt(shade)+"/readings", form).Expect(http.StatusOK)
	})
}

func TestConcurrentReadingsAreAllKept(t *testing.T) {
	lab.EachBench(t, func(t *testing.T, w lab.Bench) {
		path := lab.InstanceAt(w.Bo.Instance(w.ID, "shade increases"))
		var group sync.WaitGroup
		for i, u := range []*lab.User{w.Ada, w.Bo, w.Cy, w.Ada, w.Bo, w.Cy} {
			group.Go(func() {
				if _, err := client.Send[any](t.Context(), u.API, http.MethodPost, path+"/readings", lab.Fields{"verdict": "unclear", "note": fmt.Sprint(i), "reason": "again"}); err != nil {
					t.Error(err)
				}
			})
		}
		group.Wait()
		instance := lab.Get[instances.Instance](w.Bo, path)
		expect.Equal(t, "current and earlier readings", fmt.Sprint(len(instance.Readings), len(instance.Earlier)), "3 3")
	})
}

func TestMergeLosesNothingAndIsUndone(t *testing.T) {
	lab.EachBench(t, func(t *testing.T, w lab.Bench) {
		grow := w.Mark(w.Bo, lab.Fields{"quote": "shade increases the growth", "wording": "Shade helps ferns."})
		harm := w.Mark(w.Bo, lab.Fields{"quote": "along a north wall", "wording": "Shade does nothing for ferns.", "reading": lab.Fields{"verdict": "overstates"}})
		plants := w.Mark(w.Bo, lab.Fields{"quote": "measured each Monday", "wording": "Shade helps plants."})
		life := w.Mark(w.Bo, lab.Fields{"quote": "forty pots", "wording": "Shade helps living things."})
		lab.Send[claims.Claim](w.Bo, http.MethodPost, lab.ClaimAt(harm)+"/relations", lab.Fields{"kind": "specifies", "to": plants.Claim.ID})
		lab.Send[claims.Claim](w.Bo, http.MethodPost, lab.ClaimAt(plants)+"/relations", lab.Fields{"kind": "specifies", "to": life.Claim.ID})
		lab.Send[claims.Claim](w.Bo, http.MethodPost, lab.ClaimAt(grow)+"/assessments", lab.Fields{"status": "supported", "reasoning": "So it seems."})
		lab.Send[claims.Claim](w.Bo, http.MethodPost, lab.ClaimAt(harm)+"/assessments", lab.Fields{"status": "doubtful", "reasoning": "Hardly."})
		before := lab.Get[any](w.Bo, lab.ClaimAt(harm))

		w.Cy.Refused(http.StatusForbidden, http.MethodPost, lab.ClaimAt(harm)+"/merge", lab.Fields{"into": grow.Claim.ID})
		merged := lab.Send[claims.Claim](w.Bo, http.MethodPost, lab.ClaimAt(harm)+"/merge", lab.Fields{"into": grow.Claim.ID, "opposite": true})
		expect.Equal(t, "the claim that stands", merged.ID, grow.Claim.ID)
		expect.Equal(t, "what it has", fmt.Sprint(len(merged.Instances), merged.Totals.Readings, len(merged.Relations), len(merged.Assessments), merged.Outdated), "2 1 1 2 true")
		expect.Equal(t, "the stance, turned round", lab.Get[instances.Instance](w.Bo, lab.InstanceAt(harm)).Stance, graph.Denies)
		w.Bo.Refused(http.StatusUnprocessableEntity, http.MethodPost, lab.ClaimAt(grow)+"/merge", lab.Fields{"into": harm.Claim.ID})
		w.Visitor().Open(lab.ClaimAt(harm)).Shows("h1", "Shade helps ferns.").Shows("#duplicates", "Shade does nothing")
		w.Visitor().Open(lab.ClaimAt(life)).Shows("#rolled-up", "4 instances · 1 reading", "Overstates 1").Shows("#related", "Shade helps ferns.")

		expect.Equal(t, "after the undo", fmt.Sprint(lab.Send[any](w.Bo, http.MethodPost, lab.ClaimAt(harm)+"/unmerge", nil)), fmt.Sprint(before))
		relation := lab.Get[claims.Claim](w.Bo, lab.ClaimAt(life)).Relations[0]
		lab.Send[any](w.Bo, http.MethodDelete, "/relations/"+string(relation.ID), nil)
		expect.Equal(t, "narrower claims", len(lab.Get[claims.Claim](w.Bo, lab.ClaimAt(life)).Narrower.Claims), 0)
	})
}

func TestAModelsWorkIsASuggestion(t *testing.T) {
	lab.EachBench(t, func(t *testing.T, w lab.Bench) {
		robo := w.Invite(w.Ada, "robo", "Robo", graph.RoleSteward, true)
		marked := w.Mark(robo, lab.Fields{"quote": "forty pots", "reading": lab.Fields{"verdict": "overstates"}})
		expect.Equal(t, "its claim", fmt.Sprint(marked.Standing, marked.Claim.Steward == nil), fmt.Sprint(graph.Suggested, true))
		totals := lab.Get[sources.Source](robo, w.Source).Totals
		expect.Equal(t, "readings and suggested ones", fmt.Sprint(totals.Readings, totals.SuggestedReadings), "0 1")
		w.Visitor().Open(w.Source).Shows(".margin", "Suggested by Robo, a model", "a suggestion, not counted")

		accept := "/readings/" + string(marked.Readings[0].ID) + "/accept"
		robo.Refused(http.StatusForbidden, http.MethodPost, accept, nil)
		lab.Send[instances.Reading](w.Bo, http.MethodPost, accept, nil)
		expect.Equal(t, "readings once accepted", lab.Get[sources.Source](robo, w.Source).Totals.Readings, 1)
		revised := lab.Send[instances.Reading](robo, http.MethodPost, lab.InstanceAt(marked)+"/readings", lab.Fields{"verdict": "supports", "reason": "Again."})
		lab.Send[instances.Reading](w.Bo, http.MethodPost, "/readings/"+string(revised.ID)+"/dismiss", nil)
		expect.Equal(t, "readings kept on record", len(lab.Get[instances.Instance](robo, lab.InstanceAt(marked)).Earlier), 2)
	})
}

func TestCorrectedFactsOutliveLookUps(t *testing.T) {
	lab.EachBench(t, func(t *testing.T, w lab.Bench) {
		for name, typed := range map[string]string{"authors": "Ada Quill;\r\n Zoe\u0308 O’Neil \r\n\r\n", "published": "5 July 2023", "kind": "Blog post", "publisher": "", "journal_doi": "https://doi.org/10.1000/XYZ"} {
			lab.Send[sources.Source](w.Bo, http.MethodPut, w.Source+"/facts/"+name, lab.Fields{"value": typed})
		}
		for name, typed := range map[string]string{"published": "05/07/2023", "url": "javascript:x", "doi": "none", "colour": "red"} {
			w.Bo.Refused(http.StatusUnprocessableEntity, http.MethodPut, w.Source+"/facts/"+name, lab.Fields{"value": typed})
		}
		second := arxivtest.Invent("2403.00001")
		second.Version = 2
		w.AddPaper(second)

		facts := lab.Get[sources.Source](w.Bo, w.Source).Facts
		expect.Equal(t, "facts", strings.Join(append(facts.Authors, facts.Published, string(facts.Kind), facts.Publisher, facts.JournalDOI), "|"), "Ada Quill|Zoë O’Neil|2023-07-05|blog_post||10.1000/xyz")
		lab.Send[any](w.Bo, http.MethodDelete, w.Source+"/facts/publisher", nil)
		w.Visitor().Open(w.Source).Shows("#record", "5 Jul 2023 corrected by a steward", "arXiv from arXiv’s API First").Shows("#history", "published: 2023-07-05, was")
	})
}
