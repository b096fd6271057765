package ui_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"stemma/cmd/testenv/expect"
	"stemma/cmd/testenv/lab"
	"stemma/graph"
	"stemma/ingest/fetch/arxiv/arxivtest"
	"stemma/readings/claims"
	"stemma/readings/disputes"
	"stemma/readings/instances"
	"stemma/readings/links"
	"stemma/readings/sources"
	"stemma/readings/texts"
	"stemma/readings/view"
	"stemma/web/operations"
)

func (c *court) counts(when, want string) {
	c.T.Helper()
	expect.Equal(c.T, "the verdicts "+when, fmt.Sprint(c.totals().Verdicts), want)
}

func (c *court) withdraw(u *lab.User, reading graph.Key) {
	c.T.Helper()
	lab.Send[any](u, http.MethodPost, "/readings/"+string(reading)+"/withdraw", lab.Fields{"reason": "Enough."})
}

// otherClaim makes a claim that Ada looks after.
func (c *court) otherClaim(quote string) instances.Instance {
	return lab.Send[instances.Instance](c.ada, http.MethodPost, lab.SourceAt(c.source)+"/instances", lab.Fields{"quote": quote})
}

// changeFinding adds a version in which the court's instance says something else.
func (c *court) changeFinding(l *lab.Lab) {
	paper := arxivtest.Invent("2403.00001")
	paper.Version, paper.Abstract = 2, strings.Replace(paper.Abstract, "12%", "2%", 1)
	l.AddPaper(paper)
}

func TestARulingOutlivesItsReadings(t *testing.T) {
	lab.Each(t, func(t *testing.T, l *lab.Lab) {
		c := newCourt(l)
		cy, di, ed := c.judges[0], c.judges[1], c.judges[2]
		c.withdraw(c.ada, c.read(c.ada, "overstates"))
		citing := addProse(l, "2404.00002", "Moss", "Ferns are known to like the shade.")
		link := drawLink(ed, citing, lab.Fields{"quote": "Ferns are known to like the shade.", "on_instance": c.instance.ID, "relation": "repeats", "fidelity": "faithful"})
		alarms := func() int { return len(lab.Get[sources.Source](cy, lab.SourceAt(citing)).Alarms.Items) }
		c.dispute(lab.Fields{}).agreeAndRule(cy, "overstates", "overstates")

		adas := c.read(c.ada, "overstates")
		c.counts("once the opener has read it", "[{overstates 1}]")
		c.read(c.bo, "unclear")
		c.counts("once the loser has revised", "[{overstates 1}]")
		lab.Send[any](c.ada, http.MethodPut, lab.ClaimAt(c.instance)+"/wording", lab.Fields{"wording": "Ferns like shade."})
		bos := c.read(c.bo, "supports")
		c.counts("once the claim is reworded", "[{overstates 1}]")
		c.withdraw(c.bo, bos)
		c.withdraw(c.ada, adas)
		c.counts("once both have withdrawn", "[{overstates 1}]")
		expect.Equal(t, "the alarms on "+string(link.ID), alarms(), 1)
		cy.Open(lab.SourceAt(c.source)).Shows(".margin", "Overstates", "By a ruling").Shows(".margin .dispute-link", "Dispute")
		expect.Contains(t, l.Must("show", c.source), "ruled")
		listed, _ := cy.Assistant().Try("get_claim", lab.Fields{"claim": c.instance.Claim.ID})
		expect.Contains(t, listed, `"ruled":"overstates"`)

		other := c.otherClaim("forty pots")
		for _, edit := range []lab.Fields{{"stance": "denies"}, {"voice": "reported"}, {"conditions": "it rains"}, {"claim": other.Claim.ID}} {
			expect.Contains(t, c.ada.Refused(http.StatusUnprocessableEntity, http.MethodPatch, lab.InstanceAt(c.instance), edit).Detail, "ruling")
		}
		expect.Contains(t, c.ada.Refused(http.StatusUnprocessableEntity, http.MethodPost, lab.InstanceAt(c.instance)+"/dismiss", lab.Fields{}).Detail, "ruling")

		// The loser can appeal, though no reading is left.
		ruling := lab.Get[instances.Instance](cy, lab.InstanceAt(c.instance)).Ruling
		c.ada.Refused(http.StatusUnprocessableEntity, http.MethodPost, "/disputes", lab.Fields{"subject": ruling.Reading, "verdict": "unclear"})
		appeal := hearing{c, "/disputes/" + c.bo.Made("/disputes", lab.Fields{"subject": ruling.Reading, "verdict": "supports"})}
		cy.Refused(http.StatusForbidden, http.MethodPost, appeal.path+"/moves", lab.Fields{"kind": "sit", "verdict": "neither"})
		appeal.settle(c.bo, c.ada, di, "supports")
		c.counts("after the appeal", "[{supports 1}]")
		expect.Equal(t, "the alarms after the appeal", alarms(), 0)
		l.Must("check")
	})
}

func TestARealChangeOfTheTextEndsARuling(t *testing.T) {
	lab.Each(t, func(t *testing.T, l *lab.Lab) {
		c := newCourt(l)
		h := c.dispute(lab.Fields{})
		h.agreeAndRule(c.judges[0], "overstates", "overstates")
		c.changeFinding(l)
		c.bo.Open(h.path).Shows("#ruling", "does not count any more")
		c.counts("in the new version", "[{supports 1} {overstates 1}]")
		expect.Equal(t, "readings for another look", c.totals().QuoteChanged, 2)
		confirmed := lab.Send[instances.Reading](c.bo, http.MethodPost, "/readings/"+string(c.reading)+"/confirm", lab.Fields{})
		expect.Equal(t, "the ruling on the confirmed reading", confirmed.Contest, view.Contest{})
		c.counts("once the loser has confirmed", "[{supports 1} {overstates 1}]")

		first := lab.Get[sources.Source](c.ada, lab.SourceAt(c.source)).Texts[0].Hash
		lab.Send[any](c.ada, http.MethodPost, lab.SourceAt(c.source)+"/texts/"+first+"/choose", nil)
		c.counts("back in the text that was judged", "[{overstates 1}]")
	})
}

func TestWhatIsInDisputeStaysAsItIs(t *testing.T) {
	lab.Each(t, func(t *testing.T, l *lab.Lab) {
		c := newCourt(l)
		other, third := c.otherClaim("forty pots"), c.otherClaim("each Monday")
		held := func(method, path string, body lab.Fields) {
			t.Helper()
			expect.Contains(t, c.ada.Refused(http.StatusConflict, method, path, body).Detail, "in dispute", "/disputes/")
		}
		stays := func(instance instances.Instance) {
			t.Helper()
			for _, edit := range []lab.Fields{{"stance": "denies"}, {"conditions": "it rains"}, {"claim": third.Claim.ID}} {
				held(http.MethodPatch, lab.InstanceAt(instance), edit)
			}
			held(http.MethodPost, lab.InstanceAt(instance)+"/dismiss", lab.Fields{})
			held(http.MethodPost, lab.ClaimAt(instance)+"/merge", lab.Fields{"into": third.Claim.ID, "opposite": true})
		}

		lab.Send[any](c.ada, http.MethodPost, lab.ClaimAt(c.instance)+"/merge", lab.Fields{"into": other.Claim.ID})
		h := c.dispute(lab.Fields{})
		stays(lab.Get[instances.Instance](c.ada, lab.InstanceAt(c.instance)))
		held(http.MethodPost, lab.ClaimAt(c.instance)+"/unmerge", lab.Fields{})
		h.move(c.ada, "withdraw", lab.Fields{})
		lab.Send[any](c.ada, http.MethodPost, lab.ClaimAt(c.instance)+"/unmerge", lab.Fields{})

		citing := addProse(l, "2404.00002", "Moss", "Ferns are known to like the shade.")
		link := drawLink(c.bo, citing, lab.Fields{"quote": "Ferns are known to like the shade.", "on_instance": c.instance.ID, "relation": "repeats", "fidelity": "faithful"})
		h = c.dispute(lab.Fields{"subject": link.ID, "verdict": "distorted"})
		stays(instanceOf(c.ada, link))
		stays(c.instance)
		held(http.MethodPost, lab.SourceAt(citing)+"/merge", lab.Fields{"into": c.source})
		h.move(c.ada, "withdraw", lab.Fields{})
		lab.Send[any](c.ada, http.MethodPatch, lab.InstanceAt(c.instance), lab.Fields{"stance": "qualifies"})

		lab.Send[any](c.ada, http.MethodPut, lab.ClaimAt(other)+"/steward", lab.Fields{"handle": "bo"})
		assessed := lab.Send[claims.Claim](c.bo, http.MethodPost, lab.ClaimAt(other)+"/assessments", lab.Fields{"status": "verified", "reasoning": "Plainly."})
		c.dispute(lab.Fields{"subject": assessed.Assessments[0].ID, "verdict": "doubtful"})
		held(http.MethodPut, lab.ClaimAt(other)+"/wording", lab.Fields{"wording": "There were no pots."})
		held(http.MethodPost, lab.ClaimAt(other)+"/merge", lab.Fields{"into": third.Claim.ID})
	})
}

func TestARuledStatusHoldsUntilThereIsNewEvidence(t *testing.T) {
	lab.Each(t, func(t *testing.T, l *lab.Lab) {
		c := newCourt(l)
		claim, verified := lab.ClaimAt(c.instance), lab.Fields{"status": "verified", "reasoning": "Plainly."}
		lab.Send[any](c.ada, http.MethodPut, claim+"/steward", lab.Fields{"handle": "bo"})
		assessed := lab.Send[claims.Claim](c.bo, http.MethodPost, claim+"/assessments", verified)
		c.dispute(lab.Fields{"subject": assessed.Assessments[0].ID, "verdict": "doubtful"}).agreeAndRule(c.judges[0], "doubtful", "doubtful")

		lab.Send[any](c.bo, http.MethodPut, claim+"/wording", lab.Fields{"wording": "Ferns like shade."})
		c.bo.Refused(http.StatusUnprocessableEntity, http.MethodPost, claim+"/assessments", verified)
		c.read(c.bo, "understates")
		c.bo.Refused(http.StatusUnprocessableEntity, http.MethodPost, claim+"/assessments", verified)
		lab.Send[any](c.bo, http.MethodPost, claim+"/assessments", lab.Fields{"status": "doubtful", "reasoning": "As ruled."})
		c.bo.Refused(http.StatusUnprocessableEntity, http.MethodPost, claim+"/assessments", verified)
		expect.Contains(t, c.bo.Refused(http.StatusUnprocessableEntity, http.MethodPost, claim+"/merge", lab.Fields{"into": c.otherClaim("forty pots").Claim.ID}).Detail, "would hide")

		c.read(c.judges[1], "supports")
		expect.Equal(t, "the status", lab.Send[claims.Claim](c.bo, http.MethodPost, claim+"/assessments", verified).Status, graph.Verified)
	})
}

func TestARuledLinkHoldsWhileItsSourcesSayTheSame(t *testing.T) {
	lab.Each(t, func(t *testing.T, l *lab.Lab) {
		c := newCourt(l)
		citing := addProse(l, "2404.00002", "Moss", "Ferns are known to like the shade.")
		link := drawLink(c.bo, citing, lab.Fields{"quote": "Ferns are known to like the shade.", "on_instance": c.instance.ID, "relation": "repeats", "fidelity": "faithful"})
		c.dispute(lab.Fields{"subject": link.ID, "verdict": "distorted"}).agreeAndRule(c.judges[0], "distorted", "distorted")
		c.bo.Refused(http.StatusUnprocessableEntity, http.MethodPost, linkAt(link)+"/dismiss", lab.Fields{})
		c.bo.Refused(http.StatusUnprocessableEntity, http.MethodPatch, linkAt(link), lab.Fields{"on_quote": "forty pots"})
		expect.Contains(t, c.ada.Refused(http.StatusUnprocessableEntity, http.MethodPatch, "/instances/"+string(link.Instance), lab.Fields{"stance": "denies"}).Detail, "ruling")

		c.changeFinding(l)
		link = lab.Send[links.Link](c.bo, http.MethodPatch, linkAt(link), lab.Fields{"fidelity": "faithful"})
		expect.Equal(t, "the fidelity, and the ruling", fmt.Sprint(link.Fidelity, link.Contest), fmt.Sprint(graph.Faithful, view.Contest{}))
	})
}

func TestARulingGoesThroughAMergeOfSources(t *testing.T) {
	lab.Each(t, func(t *testing.T, l *lab.Lab) {
		c := newCourt(l)
		paper := arxivtest.Invent("")
		twin := l.AddedID(l.File("twin.md", lab.AsMarkdown(paper)))
		again := lab.Send[instances.Instance](c.bo, http.MethodPost, lab.SourceAt(twin)+"/instances", lab.Fields{"quote": c.instance.Quote, "claim": c.instance.Claim.ID, "reading": lab.Fields{"verdict": "unclear"}})
		there, here := c.dispute(lab.Fields{"subject": again.Readings[0].ID, "verdict": "overstates"}), c.dispute(lab.Fields{})
		merge := lab.Fields{"into": c.source}
		expect.Contains(t, c.ada.Refused(http.StatusConflict, http.MethodPost, lab.SourceAt(twin)+"/merge", merge).Detail, "in dispute")

		here.agreeAndRule(c.judges[0], "overstates", "overstates")
		lab.Send[any](c.ada, http.MethodPost, lab.SourceAt(twin)+"/merge", merge)
		expect.Equal(t, "the standing of the instance in dispute", lab.Get[instances.Instance](c.ada, lab.InstanceAt(again)).Standing, graph.Accepted)
		c.counts("of the merged source", "[{overstates 1}]")
		there.agreeAndRule(c.judges[1], "overstates", "understates")
		c.counts("after the second ruling", "[{understates 1}]")

		parted := lab.Send[sources.Source](c.ada, http.MethodDelete, lab.SourceAt(twin)+"/merge", nil)
		c.counts("once the merge is undone", "[{overstates 1}]")
		expect.Equal(t, "the twin's verdicts", fmt.Sprint(parted.Totals.Verdicts), "[{understates 1}]")
		l.Must("check")
	})
}

func TestARulingLeavesWithADetachedText(t *testing.T) {
	lab.Each(t, func(t *testing.T, l *lab.Lab) {
		c := newCourt(l)
		l.Must("add", "--to", c.source, "--force", l.File("minutes.md", []byte(lab.Minutes)))
		wrong := lab.Get[sources.Source](c.ada, lab.SourceAt(c.source)).Texts[1].Hash
		lab.Send[any](c.ada, http.MethodPost, lab.SourceAt(c.source)+"/texts/"+wrong+"/choose", nil)
		marked := lab.Send[instances.Instance](c.bo, http.MethodPost, lab.SourceAt(c.source)+"/instances", lab.Fields{"quote": "met on Tuesday", "reading": lab.Fields{"verdict": "supports"}})
		c.dispute(lab.Fields{"subject": marked.Readings[0].ID, "verdict": "unclear"}).settle(c.ada, c.bo, c.judges[0], "unclear")
		c.withdraw(c.bo, marked.Readings[0].ID)

		both := lab.Send[operations.Detached](c.ada, http.MethodPost, lab.SourceAt(c.source)+"/texts/"+wrong+"/detach", nil)
		expect.Equal(t, "the detached source's verdicts", fmt.Sprint(lab.Get[sources.Source](c.ada, lab.SourceAt(both.Detached.ID)).Totals.Verdicts), "[{unclear 1}]")
		c.counts("of the source that it left", "[{supports 1} {overstates 1}]")
	})
}

// settle takes a crux between any two to a ruling.
func (h hearing) settle(opener, respondent, judge *lab.User, ruled string) {
	h.T.Helper()
	turn := lab.TurnOf(ruled, false)
	turn["text"], turn["passages"] = "See the start.", []string{h.firstPassage()}
	h.move(opener, "turn", turn)
	turn["adopts"] = true
	h.move(respondent, "turn", turn)
	h.move(judge, "sit", lab.Fields{"verdict": "neither"})
	h.move(judge, "rule", lab.Fields{"verdict": ruled, "text": "So I find."})
}

func (h hearing) firstPassage() string {
	source := lab.Get[disputes.Dispute](h.ada, h.path).Sources[0].ID
	return lab.Get[texts.Text](h.ada, lab.SourceAt(source)+"/text").Passages[0].ID
}
