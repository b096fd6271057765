package ui_test

import (
	"net/http"
	"net/url"
	"strings"
	"testing"

	"stemma/cmd/testenv/expect"
	"stemma/cmd/testenv/lab"
	"stemma/graph"
	"stemma/ingest/fetch/arxiv/arxivtest"
	"stemma/readings/claims"
	"stemma/readings/sources"
	"stemma/readings/texts"
)

func TestMarksShowOnTheSourceAndTheClaim(t *testing.T) {
	lab.EachBench(t, func(_ *testing.T, w lab.Bench) {
		first := w.Mark(w.Bo, lab.Fields{"quote": "The ferns stood in forty pots", "wording": "Ferns grow in pots.", "reading": lab.Fields{"verdict": "supports"}})
		title := lab.Get[texts.Text](w.Bo, w.Source+"/text").Passages[0]
		w.Mark(w.Cy, lab.Fields{"passage": title.ID, "start": 1, "end": 12, "claim": w.URL + lab.ClaimAt(first), "stance": "poses", "conditions": "in shade"})
		w.Mark(w.Cy, lab.Fields{"quote": "We show that shade increases the growth of ferns by 72% over one season.", "claim": first.Claim.ID, "stance": "denies"})
		w.Visitor().Open(w.Source).Shows("#not-found del", "72%").Shows("#not-found ins", "12%").Shows("h1 mark", "Shade and the").Shows(".figures", "1 quote not found")
		w.Visitor().Open(lab.ClaimAt(first)).Shows("#instances h3", "Affirms 1 Denies 1 Poses 1").Shows("#instances", "Holds when in shade", "Not yet read by this claim’s steward")
	})
}

func TestAClaimShowsWhatChangedSinceItsAssessment(t *testing.T) {
	lab.EachBench(t, func(_ *testing.T, w lab.Bench) {
		shade := w.Bo.Instance(w.ID, "shade increases")
		claim := lab.ClaimAt(shade)
		lab.Send[any](w.Bo, http.MethodPut, claim+"/steward", lab.Fields{"handle": "bo"})
		w.Bo.Made(claim+"/assessments", lab.Fields{"status": "supported", "reasoning": "Two seasons agree."})
		cys := w.Cy.Made(lab.InstanceAt(shade)+"/readings", lab.Fields{"verdict": "overstates"})
		w.Visitor().Open(claim).Shows("#assessment", "The readings have changed", "Two seasons agree.")

		lab.Send[any](w.Bo, http.MethodPut, claim+"/steward", lab.Fields{"handle": "cy"})
		w.Cy.Made(claim+"/assessments", lab.Fields{"status": "doubtful", "reasoning": "No controls."})
		w.Cy.Made("/readings/"+cys+"/withdraw", lab.Fields{"reason": "Wrong table."})
		lab.Send[any](w.Cy, http.MethodPut, claim+"/steward", lab.Fields{"handle": ""})
		w.Visitor().Open(claim).Shows("#instances", "Withdrawn", "Wrong table.").Shows("#history", "Doubtful, was supported", "Now Cy Dunn", "Now no one")
	})
}

func TestTheSecondOfTwoEditsIsToldAndKeepsWhatWasTyped(t *testing.T) {
	lab.EachBench(t, func(t *testing.T, w lab.Bench) {
		shade := w.Bo.Instance(w.ID, "shade increases")
		wording := lab.ClaimAt(shade) + "/wording"
		lab.Send[any](w.Bo, http.MethodPut, wording, lab.Fields{"wording": "Bo's words", "revision": shade.Claim.Revision})
		told := w.Cy.Refused(http.StatusConflict, http.MethodPut, wording, lab.Fields{"wording": "Cy's words", "revision": shade.Claim.Revision})
		expect.Contains(t, told.Detail, "Bo's words")
		expect.Equal(t, "the revision that is told", told.Revision, lab.Get[claims.Claim](w.Cy, lab.ClaimAt(shade)).Revision)
		lab.Send[any](w.Cy, http.MethodPut, wording, lab.Fields{"wording": "Cy's words", "revision": told.Revision})

		form := url.Values{"verdict": {"supports"}, "note": {"Read before the rewording."}, "revision": {shade.ReadingRevision}}
		kept := w.Bo.Submit(lab.InstanceAt(shade)+"/readings", form).Expect(http.StatusConflict).Shows("[role=alert]", "Cy's words").Shows("textarea", "Read before the rewording.")
		form.Set("revision", kept.Find("[name=revision]").AttrOr("value", ""))
		w.Bo.Submit(lab.InstanceAt(shade)+"/readings", form).Expect(http.StatusOK)
	})
}

func TestAMergedClaimShowsItsDuplicatesAndRollsUp(t *testing.T) {
	lab.EachBench(t, func(_ *testing.T, w lab.Bench) {
		grow := w.Mark(w.Bo, lab.Fields{"quote": "shade increases the growth", "wording": "Shade helps ferns."})
		harm := w.Mark(w.Bo, lab.Fields{"quote": "along a north wall", "wording": "Shade does nothing for ferns.", "reading": lab.Fields{"verdict": "overstates"}})
		plants := w.Mark(w.Bo, lab.Fields{"quote": "measured each Monday", "wording": "Shade helps plants."})
		life := w.Mark(w.Bo, lab.Fields{"quote": "forty pots", "wording": "Shade helps living things."})
		w.Bo.Made(lab.ClaimAt(harm)+"/relations", lab.Fields{"kind": "specifies", "to": plants.Claim.ID})
		w.Bo.Made(lab.ClaimAt(plants)+"/relations", lab.Fields{"kind": "specifies", "to": life.Claim.ID})
		w.Bo.Made(lab.ClaimAt(harm)+"/merge", lab.Fields{"into": grow.Claim.ID, "opposite": true})
		w.Visitor().Open(lab.ClaimAt(harm)).Shows("h1", "Shade helps ferns.").Shows("#duplicates", "Shade does nothing")
		w.Visitor().Open(lab.ClaimAt(life)).Shows("#rolled-up", "4 instances · 1 reading", "Overstates 1").Shows("#related", "Shade helps ferns.")
	})
}

func TestAModelsWorkShowsAsASuggestion(t *testing.T) {
	lab.EachBench(t, func(_ *testing.T, w lab.Bench) {
		w.Mark(w.Invite(w.Ada, "robo", "Robo", graph.RoleSteward, true), lab.Fields{"quote": "forty pots", "reading": lab.Fields{"verdict": "overstates"}})
		w.Visitor().Open(w.Source).Shows(".margin", "Suggested by Robo, a model", "a suggestion, not counted")
	})
}

func TestCorrectedFactsOutliveLookUpsAndSaySo(t *testing.T) {
	lab.EachBench(t, func(t *testing.T, w lab.Bench) {
		for name, typed := range map[string]string{"authors": "Ada Quill; Zoë O’Neil", "published": "5 July 2023", "kind": "Blog post", "publisher": "", "journal_doi": "10.1000/xyz"} {
			lab.Send[any](w.Bo, http.MethodPut, w.Source+"/facts/"+name, lab.Fields{"value": typed})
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
