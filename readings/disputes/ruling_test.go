package disputes_test

import (
	"errors"
	"fmt"
	"testing"

	"stemma/cmd/testenv/desk"
	"stemma/cmd/testenv/expect"
	"stemma/cmd/testenv/samples"
	"stemma/graph"
	"stemma/ingest/fetch/arxiv/arxivtest"
	"stemma/ingest/intake"
	"stemma/ingest/refile"
	"stemma/readings"
	"stemma/readings/claims"
	"stemma/readings/instances"
	"stemma/readings/links"
	"stemma/readings/tasks"
	"stemma/readings/view"
)

func TestARulingSaysWhatCountsAndLeavesTheOriginals(t *testing.T) {
	desk.Each(t, func(t *testing.T, d *desk.Desk) {
		c := newCourt(d)
		waiting := func(who readings.Caller) string { return d.Waiting(who, tasks.QueueQuery{Kind: graph.TaskDispute}) }
		d.Refused(readings.ErrInvalid, desk.Err(d.Dispute(d.Bo, c.reading, "unclear")))
		d.Refused(readings.ErrInvalid, desk.Err(d.Dispute(d.Ada, c.reading, "unclear")), "Your own reading")
		dispute := c.open(c.reading, "overstates")
		expect.Equal(t, "disputed readings", c.totals().Disputed, 2)
		expect.Equal(t, "Ada's tasks", waiting(d.Ada), "your_move")
		expect.Equal(t, "Bo's tasks", waiting(d.Bo), "")
		d.Refused(readings.ErrStale, desk.Err(d.Instances.RecordReading(d.Ctx, d.Bo, c.instance, desk.Saying("unclear"))), "in dispute")
		d.Refused(readings.ErrStale, d.Withdraw(d.Bo, c.reading))
		d.Refused(readings.ErrStale, d.Play(d.Bo, dispute, graph.MoveTurn, ""))
		d.Refused(readings.ErrForbidden, d.Play(d.Bo, dispute, graph.MoveSit, "supports"))

		// The two agree, and are found wrong.
		d.Settle(dispute, d.Ada, d.Bo, d.Cy, "overstates", "supports")
		expect.Equal(t, "the basis", desk.View(d, d.Disputes.Dispute, dispute).Ruling.Basis, graph.AgreementRejected)
		expect.Equal(t, "the verdicts", fmt.Sprint(c.totals().Verdicts, c.totals().Readings, c.totals().Overruled), "[{supports 1}] 2 1")
		expect.Equal(t, "overstatements", len(desk.View(d, d.Lineage.OverstatedBy, c.claim)), 0)
		expect.Equal(t, "Bo's tasks", waiting(d.Bo), "dispute_ended")
		d.OK(d.Disputes.NoteDisputeEnd(d.Ctx, d.Bo, dispute))
		expect.Equal(t, "Bo's tasks", waiting(d.Bo), "")

		// Saying the same again does not undo a ruling. Another dispute, before another judge, can.
		d.Made(d.Instances.RecordReading(d.Ctx, d.Ada, c.instance, instances.NewReading{Verdict: graph.Overstates, Note: "Still.", Reason: "Again."}))
		c.counts("once it is said again", "[{supports 1}]")
		again := c.open(c.reading, "overstates")
		d.Refused(readings.ErrForbidden, d.Play(d.Cy, again, graph.MoveSit, "neither"))
		c.uphold(again, d.Di, "overstates")
		c.counts("after a second dispute", "[{overstates 1}]")

		dispute = c.open(c.assessment(c.claim), "doubtful")
		d.Refused(readings.ErrStale, d.Assess(d.Bo, c.claim, "supported"))
		c.uphold(dispute, d.Cy, "doubtful")
		assessed := d.Claim(c.claim)
		expect.Equal(t, "the status, and the assessment's own", fmt.Sprint(assessed.Status, " ", assessed.Assessments[0].Status), "doubtful verified")
		d.Refused(readings.ErrInvalid, d.Claims.Assess(d.Ctx, d.Bo, c.claim, claims.NewAssessment{Status: graph.Verified, Reasoning: "Still."}))

		link := d.Draw(d.Bo, d.AddPaper(arxivtest.Invent("2403.00002")), desk.Repeats("forty pots along a north wall", d.Paper, ""))
		dispute = c.open(link.ID, "distorted")
		d.Refused(readings.ErrStale, d.Links.DismissLink(d.Ctx, d.Bo, link.ID, links.LinkAnswer{}))
		c.uphold(dispute, d.Cy, "distorted")
		d.Refused(readings.ErrInvalid, d.Links.EditLink(d.Ctx, d.Bo, link.ID, links.LinkEdit{Fidelity: graph.Faithful}))
		d.OK(d.Links.EditLink(d.Ctx, d.Bo, link.ID, links.LinkEdit{Fidelity: "distorted", Relation: "summarises"}))
		link = d.Link(link.ID)
		expect.Equal(t, "the fidelity, and the link's own", fmt.Sprint(link.Fidelity, " ", link.Recorded), "distorted faithful")
	})
}

func TestARulingOutlivesItsReadings(t *testing.T) {
	desk.Each(t, func(t *testing.T, d *desk.Desk) {
		c := newCourt(d)
		d.OK(d.Withdraw(d.Ada, d.Read(d.Ada, c.instance, graph.Overstates)))
		citing := c.repeat(d.Ed).Source.ID
		raised := func() int { return len(d.Source(citing).Alarms.Items) }
		c.uphold(c.open(c.reading, "overstates"), d.Cy, "overstates")

		adas := d.Read(d.Ada, c.instance, graph.Overstates)
		c.counts("once the opener has read it", "[{overstates 1}]")
		d.Read(d.Bo, c.instance, "unclear")
		c.counts("once the loser has revised", "[{overstates 1}]")
		d.OK(d.Claims.Reword(d.Ctx, d.Ada, c.claim, claims.Rewording{Wording: "Ferns like shade."}))
		bos := d.Read(d.Bo, c.instance, graph.Supports)
		c.counts("once the claim is reworded", "[{overstates 1}]")
		d.OK(errors.Join(d.Withdraw(d.Bo, bos), d.Withdraw(d.Ada, adas)))
		c.counts("once both have withdrawn", "[{overstates 1}]")
		expect.Equal(t, "the alarms downstream", raised(), 1)

		other := c.otherClaim("forty pots")
		for _, edit := range []instances.InstanceEdit{{Stance: graph.Denies}, {Voice: graph.Reported}, {Conditions: new("it rains")}, {Claim: string(other.Claim.ID)}} {
			d.Refused(readings.ErrInvalid, d.Instances.EditInstance(d.Ctx, d.Ada, c.instance, edit), "ruling")
		}
		d.Refused(readings.ErrInvalid, d.Instances.DismissInstance(d.Ctx, d.Ada, c.instance, instances.Decision{}), "ruling")

		// The loser can appeal, though no reading is left.
		ruling := d.Instance(c.instance).Ruling
		d.Refused(readings.ErrInvalid, desk.Err(d.Dispute(d.Ada, ruling.Reading, "unclear")))
		appeal := d.Made(d.Dispute(d.Bo, ruling.Reading, "supports"))
		d.Refused(readings.ErrForbidden, d.Play(d.Cy, appeal, graph.MoveSit, "neither"))
		d.Settle(appeal, d.Bo, d.Ada, d.Di, "supports", "supports")
		c.counts("after the appeal", "[{supports 1}]")
		expect.Equal(t, "the alarms after the appeal", raised(), 0)
		d.Sound()
	})
}

func TestARealChangeOfTheTextEndsARuling(t *testing.T) {
	desk.Each(t, func(t *testing.T, d *desk.Desk) {
		c := newCourt(d)
		c.uphold(c.open(c.reading, "overstates"), d.Cy, "overstates")
		c.changeFinding()
		c.counts("in the new version", "[{supports 1} {overstates 1}]")
		expect.Equal(t, "readings for another look", c.totals().QuoteChanged, 2)
		d.OK(d.Instances.ConfirmReading(d.Ctx, d.Bo, c.reading, instances.Confirming{}))
		expect.Equal(t, "the ruling on the confirmed reading", desk.View(d, d.Instances.Reading, c.reading).Contest, view.Contest{})
		c.counts("once the loser has confirmed", "[{supports 1} {overstates 1}]")

		c.choose(d.Source(d.Paper).Texts[0].Hash)
		c.counts("back in the text that was judged", "[{overstates 1}]")
	})
}

func TestWhatIsInDisputeStaysAsItIs(t *testing.T) {
	desk.Each(t, func(t *testing.T, d *desk.Desk) {
		c := newCourt(d)
		other, third := c.otherClaim("forty pots").Claim.ID, string(c.otherClaim("each Monday").Claim.ID)
		held := func(err error) {
			t.Helper()
			d.Refused(readings.ErrStale, err, "in dispute", "/disputes/")
		}
		stays := func(instance graph.Key) {
			t.Helper()
			for _, edit := range []instances.InstanceEdit{{Stance: graph.Denies}, {Conditions: new("it rains")}, {Claim: third}} {
				held(d.Instances.EditInstance(d.Ctx, d.Ada, instance, edit))
			}
			held(d.Instances.DismissInstance(d.Ctx, d.Ada, instance, instances.Decision{}))
			held(d.Claims.Merge(d.Ctx, d.Ada, d.Instance(instance).Claim.ID, claims.Merger{Into: third, Opposite: true}))
		}

		d.OK(d.Claims.Merge(d.Ctx, d.Ada, c.claim, claims.Merger{Into: string(other)}))
		dispute := c.open(c.reading, "overstates")
		stays(c.instance)
		held(d.Claims.Unmerge(d.Ctx, d.Ada, c.claim, readings.Grounds{}))
		d.OK(d.Play(d.Ada, dispute, graph.MoveWithdraw, ""))
		d.OK(d.Claims.Unmerge(d.Ctx, d.Ada, c.claim, readings.Grounds{}))

		link := c.repeat(d.Bo)
		dispute = c.open(link.ID, "distorted")
		stays(link.Instance)
		stays(c.instance)
		held(desk.Err(d.Refiling().Merge(d.Ctx, d.Ada, link.Source.ID, refile.SourceMerger{Into: d.Paper})))
		d.OK(d.Play(d.Ada, dispute, graph.MoveWithdraw, ""))
		d.OK(d.Instances.EditInstance(d.Ctx, d.Ada, c.instance, instances.InstanceEdit{Stance: "qualifies"}))

		c.open(c.assessment(other), "doubtful")
		held(d.Claims.Reword(d.Ctx, d.Ada, other, claims.Rewording{Wording: "There were no pots."}))
		held(d.Claims.Merge(d.Ctx, d.Ada, other, claims.Merger{Into: third}))
	})
}

func TestARuledStatusHoldsUntilThereIsNewEvidence(t *testing.T) {
	desk.Each(t, func(t *testing.T, d *desk.Desk) {
		c := newCourt(d)
		verify := func() error { return d.Assess(d.Bo, c.claim, graph.Verified) }
		c.uphold(c.open(c.assessment(c.claim), "doubtful"), d.Cy, "doubtful")

		d.OK(d.Claims.Reword(d.Ctx, d.Bo, c.claim, claims.Rewording{Wording: "Ferns like shade."}))
		d.Refused(readings.ErrInvalid, verify())
		d.Read(d.Bo, c.instance, "understates")
		d.Refused(readings.ErrInvalid, verify())
		d.OK(d.Assess(d.Bo, c.claim, "doubtful"))
		d.Refused(readings.ErrInvalid, verify())
		d.Refused(readings.ErrInvalid, d.Claims.Merge(d.Ctx, d.Bo, c.claim, claims.Merger{Into: string(c.otherClaim("forty pots").Claim.ID)}), "would hide")

		d.Read(d.Di, c.instance, graph.Supports)
		d.OK(verify())
		expect.Equal(t, "the status", d.Claim(c.claim).Status, graph.Verified)
	})
}

func TestARuledLinkHoldsWhileItsSourcesSayTheSame(t *testing.T) {
	desk.Each(t, func(t *testing.T, d *desk.Desk) {
		c := newCourt(d)
		link := c.repeat(d.Bo)
		c.uphold(c.open(link.ID, "distorted"), d.Cy, "distorted")
		d.Refused(readings.ErrInvalid, d.Links.DismissLink(d.Ctx, d.Bo, link.ID, links.LinkAnswer{}))
		d.Refused(readings.ErrInvalid, d.Links.EditLink(d.Ctx, d.Bo, link.ID, links.LinkEdit{OnQuote: "forty pots"}))
		d.Refused(readings.ErrInvalid, d.Instances.EditInstance(d.Ctx, d.Ada, link.Instance, instances.InstanceEdit{Stance: graph.Denies}), "ruling")

		marks := func() string {
			return fmt.Sprint(d.Link(link.ID).QuoteChanged, d.Instance(link.Instance).Links[0].QuoteChanged)
		}
		expect.Equal(t, "the marks on the link and its instance", marks(), "false false")
		c.changeFinding()
		expect.Equal(t, "the marks once the finding has changed", marks(), "true true")
		d.OK(d.Links.EditLink(d.Ctx, d.Bo, link.ID, links.LinkEdit{Fidelity: graph.Faithful}))
		link = d.Link(link.ID)
		expect.Equal(t, "the fidelity, and the ruling", fmt.Sprint(link.Fidelity, link.Contest), fmt.Sprint(graph.Faithful, view.Contest{}))
	})
}

func TestARulingGoesThroughAMergeOfSources(t *testing.T) {
	desk.Each(t, func(t *testing.T, d *desk.Desk) {
		c := newCourt(d)
		twin := d.Add(intake.Upload{Name: "twin.md", Data: samples.AsMarkdown(arxivtest.Invent(""))})
		again := d.Mark(d.Bo, twin, instances.NewInstance{Place: desk.Quote(d.Instance(c.instance).Quote), Claim: string(c.claim), Reading: new(desk.Saying("unclear"))})
		there, here := c.open(again.Readings[0].ID, "overstates"), c.open(c.reading, "overstates")
		merge := func() error {
			return desk.Err(d.Refiling().Merge(d.Ctx, d.Ada, twin, refile.SourceMerger{Into: d.Paper}))
		}
		d.Refused(readings.ErrStale, merge(), "in dispute")

		c.uphold(here, d.Cy, "overstates")
		d.OK(merge())
		expect.Equal(t, "the standing of the instance in dispute", d.Instance(again.ID).Standing, graph.Accepted)
		c.counts("of the merged source", "[{overstates 1}]")
		d.Settle(there, d.Ada, d.Bo, d.Di, "overstates", "understates")
		c.counts("after the second ruling", "[{understates 1}]")

		parted, err := d.Refiling().Unmerge(d.Ctx, d.Ada, twin, readings.Grounds{})
		d.OK(err)
		c.counts("once the merge is undone", "[{overstates 1}]")
		expect.Equal(t, "the twin's verdicts", fmt.Sprint(parted.Totals.Verdicts), "[{understates 1}]")
		d.Sound()
	})
}

func TestARulingLeavesWithADetachedText(t *testing.T) {
	desk.Each(t, func(t *testing.T, d *desk.Desk) {
		c := newCourt(d)
		d.Add(intake.Upload{Name: "minutes.md", Data: []byte(samples.Minutes), To: d.Paper, Force: true})
		wrong := d.Source(d.Paper).Texts[1].Hash
		c.choose(wrong)
		reading := d.Mark(d.Bo, d.Paper, instances.NewInstance{Place: desk.Quote("met on Tuesday"), Reading: new(desk.Saying(graph.Supports))}).Readings[0].ID
		c.uphold(c.open(reading, "unclear"), d.Cy, "unclear")
		d.OK(d.Withdraw(d.Bo, reading))

		both, err := d.Refiling().Detach(d.Ctx, d.Ada, d.Paper, wrong, readings.Grounds{})
		d.OK(err)
		expect.Equal(t, "the detached source's verdicts", fmt.Sprint(d.Source(both.Detached.ID).Totals.Verdicts), "[{unclear 1}]")
		c.counts("of the source that it left", "[{supports 1} {overstates 1}]")
	})
}
