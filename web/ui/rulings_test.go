package e2e

import (
	"fmt"
	"net/http"
	"path/filepath"
	"strings"
	"testing"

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
	c.t.Helper()
	equal(c.t, "the verdicts "+when, fmt.Sprint(c.totals().Verdicts), want)
}

func (c *court) withdraw(u *user, reading graph.Key) {
	c.t.Helper()
	send[any](u, http.MethodPost, "/readings/"+string(reading)+"/withdraw", fields{"reason": "Enough."})
}

// otherClaim makes a claim that Ada looks after.
func (c *court) otherClaim(quote string) instances.Instance {
	return send[instances.Instance](c.ada, http.MethodPost, sourceAt(c.source)+"/instances", fields{"quote": quote})
}

// changeFinding adds a version in which the court's instance says something else.
func (c *court) changeFinding(l *lab) {
	paper := arxivtest.Invent("2403.00001")
	paper.Version, paper.Abstract = 2, strings.Replace(paper.Abstract, "12%", "2%", 1)
	l.addPaper(paper)
}

func TestARulingOutlivesItsReadings(t *testing.T) {
	eachLab(t, func(t *testing.T, l *lab) {
		c := newCourt(l)
		cy, di, ed := c.judges[0], c.judges[1], c.judges[2]
		c.withdraw(c.ada, c.read(c.ada, "overstates"))
		citing := l.addProse("2404.00002", "Moss", "Ferns are known to like the shade.")
		link := ed.link(citing, fields{"quote": "Ferns are known to like the shade.", "on_instance": c.instance.ID, "relation": "repeats", "fidelity": "faithful"})
		alarms := func() int { return len(get[sources.Source](cy, sourceAt(citing)).Alarms.Items) }
		c.dispute(fields{}).agreeAndRule(cy, "overstates", "overstates")

		adas := c.read(c.ada, "overstates")
		c.counts("once the opener has read it", "[{overstates 1}]")
		c.read(c.bo, "unclear")
		c.counts("once the loser has revised", "[{overstates 1}]")
		send[any](c.ada, http.MethodPut, claimAt(c.instance)+"/wording", fields{"wording": "Ferns like shade."})
		bos := c.read(c.bo, "supports")
		c.counts("once the claim is reworded", "[{overstates 1}]")
		c.withdraw(c.bo, bos)
		c.withdraw(c.ada, adas)
		c.counts("once both have withdrawn", "[{overstates 1}]")
		equal(t, "the alarms on "+string(link.ID), alarms(), 1)
		cy.open(sourceAt(c.source)).shows(".margin", "Overstates", "By a ruling").shows(".margin .dispute-link", "Dispute")
		contains(t, l.must("show", c.source), "ruled")
		listed, _ := cy.assistant().try("get_claim", fields{"claim": c.instance.Claim.ID})
		contains(t, listed, `"ruled":"overstates"`)

		other := c.otherClaim("forty pots")
		for _, edit := range []fields{{"stance": "denies"}, {"voice": "reported"}, {"conditions": "it rains"}, {"claim": other.Claim.ID}} {
			contains(t, c.ada.refused(http.StatusUnprocessableEntity, http.MethodPatch, instanceAt(c.instance), edit).Detail, "ruling")
		}
		contains(t, c.ada.refused(http.StatusUnprocessableEntity, http.MethodPost, instanceAt(c.instance)+"/dismiss", fields{}).Detail, "ruling")

		// The loser can appeal, though no reading is left.
		ruling := get[instances.Instance](cy, instanceAt(c.instance)).Ruling
		c.ada.refused(http.StatusUnprocessableEntity, http.MethodPost, "/disputes", fields{"subject": ruling.Reading, "verdict": "unclear"})
		appeal := hearing{c, "/disputes/" + c.bo.made("/disputes", fields{"subject": ruling.Reading, "verdict": "supports"})}
		cy.refused(http.StatusForbidden, http.MethodPost, appeal.path+"/moves", fields{"kind": "sit", "verdict": "neither"})
		appeal.settle(c.bo, c.ada, di, "supports")
		c.counts("after the appeal", "[{supports 1}]")
		equal(t, "the alarms after the appeal", alarms(), 0)
		l.must("check")
	})
}

func TestARealChangeOfTheTextEndsARuling(t *testing.T) {
	eachLab(t, func(t *testing.T, l *lab) {
		c := newCourt(l)
		h := c.dispute(fields{})
		h.agreeAndRule(c.judges[0], "overstates", "overstates")
		c.changeFinding(l)
		c.bo.open(h.path).shows("#ruling", "does not count any more")
		c.counts("in the new version", "[{supports 1} {overstates 1}]")
		equal(t, "readings for another look", c.totals().QuoteChanged, 2)
		confirmed := send[instances.Reading](c.bo, http.MethodPost, "/readings/"+string(c.reading)+"/confirm", fields{})
		equal(t, "the ruling on the confirmed reading", confirmed.Contest, view.Contest{})
		c.counts("once the loser has confirmed", "[{supports 1} {overstates 1}]")

		first := get[sources.Source](c.ada, sourceAt(c.source)).Texts[0].Hash
		send[any](c.ada, http.MethodPost, sourceAt(c.source)+"/texts/"+first+"/choose", nil)
		c.counts("back in the text that was judged", "[{overstates 1}]")
	})
}

func TestWhatIsInDisputeStaysAsItIs(t *testing.T) {
	eachLab(t, func(t *testing.T, l *lab) {
		c := newCourt(l)
		other, third := c.otherClaim("forty pots"), c.otherClaim("each Monday")
		held := func(method, path string, body fields) {
			t.Helper()
			contains(t, c.ada.refused(http.StatusConflict, method, path, body).Detail, "in dispute", "/disputes/")
		}
		stays := func(instance instances.Instance) {
			t.Helper()
			for _, edit := range []fields{{"stance": "denies"}, {"conditions": "it rains"}, {"claim": third.Claim.ID}} {
				held(http.MethodPatch, instanceAt(instance), edit)
			}
			held(http.MethodPost, instanceAt(instance)+"/dismiss", fields{})
			held(http.MethodPost, claimAt(instance)+"/merge", fields{"into": third.Claim.ID, "opposite": true})
		}

		send[any](c.ada, http.MethodPost, claimAt(c.instance)+"/merge", fields{"into": other.Claim.ID})
		h := c.dispute(fields{})
		stays(get[instances.Instance](c.ada, instanceAt(c.instance)))
		held(http.MethodPost, claimAt(c.instance)+"/unmerge", fields{})
		h.move(c.ada, "withdraw", fields{})
		send[any](c.ada, http.MethodPost, claimAt(c.instance)+"/unmerge", fields{})

		citing := l.addProse("2404.00002", "Moss", "Ferns are known to like the shade.")
		link := c.bo.link(citing, fields{"quote": "Ferns are known to like the shade.", "on_instance": c.instance.ID, "relation": "repeats", "fidelity": "faithful"})
		h = c.dispute(fields{"subject": link.ID, "verdict": "distorted"})
		stays(c.ada.instanceOf(link))
		stays(c.instance)
		held(http.MethodPost, sourceAt(citing)+"/merge", fields{"into": c.source})
		h.move(c.ada, "withdraw", fields{})
		send[any](c.ada, http.MethodPatch, instanceAt(c.instance), fields{"stance": "qualifies"})

		send[any](c.ada, http.MethodPut, claimAt(other)+"/steward", fields{"handle": "bo"})
		assessed := send[claims.Claim](c.bo, http.MethodPost, claimAt(other)+"/assessments", fields{"status": "verified", "reasoning": "Plainly."})
		c.dispute(fields{"subject": assessed.Assessments[0].ID, "verdict": "doubtful"})
		held(http.MethodPut, claimAt(other)+"/wording", fields{"wording": "There were no pots."})
		held(http.MethodPost, claimAt(other)+"/merge", fields{"into": third.Claim.ID})
	})
}

func TestARuledStatusHoldsUntilThereIsNewEvidence(t *testing.T) {
	eachLab(t, func(t *testing.T, l *lab) {
		c := newCourt(l)
		claim, verified := claimAt(c.instance), fields{"status": "verified", "reasoning": "Plainly."}
		send[any](c.ada, http.MethodPut, claim+"/steward", fields{"handle": "bo"})
		assessed := send[claims.Claim](c.bo, http.MethodPost, claim+"/assessments", verified)
		c.dispute(fields{"subject": assessed.Assessments[0].ID, "verdict": "doubtful"}).agreeAndRule(c.judges[0], "doubtful", "doubtful")

		send[any](c.bo, http.MethodPut, claim+"/wording", fields{"wording": "Ferns like shade."})
		c.bo.refused(http.StatusUnprocessableEntity, http.MethodPost, claim+"/assessments", verified)
		c.read(c.bo, "understates")
		c.bo.refused(http.StatusUnprocessableEntity, http.MethodPost, claim+"/assessments", verified)
		send[any](c.bo, http.MethodPost, claim+"/assessments", fields{"status": "doubtful", "reasoning": "As ruled."})
		c.bo.refused(http.StatusUnprocessableEntity, http.MethodPost, claim+"/assessments", verified)
		contains(t, c.bo.refused(http.StatusUnprocessableEntity, http.MethodPost, claim+"/merge", fields{"into": c.otherClaim("forty pots").Claim.ID}).Detail, "would hide")

		c.read(c.judges[1], "supports")
		equal(t, "the status", send[claims.Claim](c.bo, http.MethodPost, claim+"/assessments", verified).Status, graph.Verified)
	})
}

func TestARuledLinkHoldsWhileItsSourcesSayTheSame(t *testing.T) {
	eachLab(t, func(t *testing.T, l *lab) {
		c := newCourt(l)
		citing := l.addProse("2404.00002", "Moss", "Ferns are known to like the shade.")
		link := c.bo.link(citing, fields{"quote": "Ferns are known to like the shade.", "on_instance": c.instance.ID, "relation": "repeats", "fidelity": "faithful"})
		c.dispute(fields{"subject": link.ID, "verdict": "distorted"}).agreeAndRule(c.judges[0], "distorted", "distorted")
		c.bo.refused(http.StatusUnprocessableEntity, http.MethodPost, linkAt(link)+"/dismiss", fields{})
		c.bo.refused(http.StatusUnprocessableEntity, http.MethodPatch, linkAt(link), fields{"on_quote": "forty pots"})
		contains(t, c.ada.refused(http.StatusUnprocessableEntity, http.MethodPatch, "/instances/"+string(link.Instance), fields{"stance": "denies"}).Detail, "ruling")

		c.changeFinding(l)
		link = send[links.Link](c.bo, http.MethodPatch, linkAt(link), fields{"fidelity": "faithful"})
		equal(t, "the fidelity, and the ruling", fmt.Sprint(link.Fidelity, link.Contest), fmt.Sprint(graph.Faithful, view.Contest{}))
	})
}

func TestARulingGoesThroughAMergeOfSources(t *testing.T) {
	eachLab(t, func(t *testing.T, l *lab) {
		c := newCourt(l)
		paper := arxivtest.Invent("")
		twin := l.addedID(l.file("twin.md", asMarkdown(paper)))
		again := send[instances.Instance](c.bo, http.MethodPost, sourceAt(twin)+"/instances", fields{"quote": c.instance.Quote, "claim": c.instance.Claim.ID, "reading": fields{"verdict": "unclear"}})
		there, here := c.dispute(fields{"subject": again.Readings[0].ID, "verdict": "overstates"}), c.dispute(fields{})
		merge := fields{"into": c.source}
		contains(t, c.ada.refused(http.StatusConflict, http.MethodPost, sourceAt(twin)+"/merge", merge).Detail, "in dispute")

		here.agreeAndRule(c.judges[0], "overstates", "overstates")
		send[any](c.ada, http.MethodPost, sourceAt(twin)+"/merge", merge)
		equal(t, "the standing of the instance in dispute", get[instances.Instance](c.ada, instanceAt(again)).Standing, graph.Accepted)
		c.counts("of the merged source", "[{overstates 1}]")
		there.agreeAndRule(c.judges[1], "overstates", "understates")
		c.counts("after the second ruling", "[{understates 1}]")

		parted := send[sources.Source](c.ada, http.MethodDelete, sourceAt(twin)+"/merge", nil)
		c.counts("once the merge is undone", "[{overstates 1}]")
		equal(t, "the twin's verdicts", fmt.Sprint(parted.Totals.Verdicts), "[{understates 1}]")
		l.must("check")
	})
}

func TestARulingLeavesWithADetachedText(t *testing.T) {
	eachLab(t, func(t *testing.T, l *lab) {
		c := newCourt(l)
		l.must("add", "--to", c.source, "--force", l.file("minutes.md", []byte(minutes)))
		wrong := get[sources.Source](c.ada, sourceAt(c.source)).Texts[1].Hash
		send[any](c.ada, http.MethodPost, sourceAt(c.source)+"/texts/"+wrong+"/choose", nil)
		marked := send[instances.Instance](c.bo, http.MethodPost, sourceAt(c.source)+"/instances", fields{"quote": "met on Tuesday", "reading": fields{"verdict": "supports"}})
		c.dispute(fields{"subject": marked.Readings[0].ID, "verdict": "unclear"}).settle(c.ada, c.bo, c.judges[0], "unclear")
		c.withdraw(c.bo, marked.Readings[0].ID)

		both := send[operations.Detached](c.ada, http.MethodPost, sourceAt(c.source)+"/texts/"+wrong+"/detach", nil)
		equal(t, "the detached source's verdicts", fmt.Sprint(get[sources.Source](c.ada, sourceAt(both.Detached.ID)).Totals.Verdicts), "[{unclear 1}]")
		c.counts("of the source that it left", "[{supports 1} {overstates 1}]")
	})
}

func TestRulingsThatAReleaseLetSlipCountOnce(t *testing.T) {
	eachLab(t, func(t *testing.T, l *lab) {
		l.must("import", filepath.Join(releaseFiles, "shed-rulings.zip"))
		u := l.serve("--offline").visitor()
		source := get[view.List[sources.SourceSummary]](u, "/sources").Items[0].ID
		for _, tray := range []string{"first", "second", "third", "fourth"} {
			equal(t, "the verdicts on the "+tray+" tray", fmt.Sprint(u.instance(source, tray).Verdicts()), "[overstates]")
		}
		equal(t, "the totals", fmt.Sprint(get[sources.Source](u, sourceAt(source)).Totals.Verdicts), "[{overstates 4}]")
		equal(t, "claims found as overstated", get[operations.Results](u, "/search?q=tray&kind=claim&verdict=overstates&wait=60").Total, 4)
		equal(t, "claims found as supported", get[operations.Results](u, "/search?q=tray&kind=claim&verdict=supports&wait=60").Total, 0)
	})
}

// settle takes a crux between any two to a ruling.
func (h hearing) settle(opener, respondent, judge *user, ruled string) {
	h.t.Helper()
	turn := turnOf(ruled, false)
	turn["text"], turn["passages"] = "See the start.", []string{h.firstPassage()}
	h.move(opener, "turn", turn)
	turn["adopts"] = true
	h.move(respondent, "turn", turn)
	h.move(judge, "sit", fields{"verdict": "neither"})
	h.move(judge, "rule", fields{"verdict": ruled, "text": "So I find."})
}

func (h hearing) firstPassage() string {
	source := get[disputes.Dispute](h.ada, h.path).Sources[0].ID
	return get[texts.Text](h.ada, sourceAt(source)+"/text").Passages[0].ID
}
