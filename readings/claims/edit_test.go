package claims_test

import (
	"fmt"
	"testing"

	"stemma/cmd/testenv"
	"stemma/cmd/testenv/desk"
	"stemma/cmd/testenv/expect"
	"stemma/graph"
	"stemma/readings"
	"stemma/readings/claims"
)

func TestMain(m *testing.M) { testenv.Main(m) }

func TestOnlyTheStewardAssessesAndIsToldOfNewReadings(t *testing.T) {
	desk.Each(t, func(t *testing.T, d *desk.Desk) {
		shade := d.Quoting(d.Paper, "shade increases")
		claim := shade.Claim.ID
		d.Refused(readings.ErrForbidden, d.Assess(d.Bo, claim, "supported"))
		d.OK(d.HandOver(d.Bo, claim, "bo"))
		d.Refused(readings.ErrForbidden, d.HandOver(d.Cy, claim, "cy"))
		d.Refused(readings.ErrForbidden, d.Claims.Reword(d.Ctx, d.Cy, claim, claims.Rewording{Wording: "Mine."}))
		d.Refused(readings.ErrInvalid, d.HandOver(d.Bo, claim, "nobody"))
		d.OK(d.Assess(d.Bo, claim, "supported"))
		expect.Equal(t, "just assessed", d.Claim(claim).Outdated, false)

		cys := d.Read(d.Cy, shade.ID, graph.Overstates)
		d.Read(d.Bo, shade.ID, graph.Supports)
		expect.Equal(t, "the first reading", d.Instance(shade.ID).Readings[0].Steward.Handle, "bo")

		d.OK(d.HandOver(d.Bo, claim, "cy"))
		d.OK(d.Assess(d.Cy, claim, "doubtful"))
		d.Refused(readings.ErrForbidden, d.Withdraw(d.Bo, cys))
		d.Refused(readings.ErrInvalid, d.Instances.WithdrawReading(d.Ctx, d.Cy, cys, readings.Grounds{}))
		d.OK(d.Withdraw(d.Cy, cys))
		d.OK(d.HandOver(d.Cy, claim, ""))
		after := d.Claim(claim)
		expect.Equal(t, "the claim", fmt.Sprint(after.Outdated, after.Steward == nil, after.Totals.Readings, len(after.Assessments)), "true true 1 2")
	})
}

func TestTheSecondOfTwoRewordingsIsTold(t *testing.T) {
	desk.Each(t, func(_ *testing.T, d *desk.Desk) {
		claim := d.Quoting(d.Paper, "shade increases").Claim
		reword := func(by readings.Caller, wording, revision string) error {
			return d.Claims.Reword(d.Ctx, by, claim.ID, claims.Rewording{Wording: wording, Revision: revision})
		}
		d.OK(reword(d.Bo, "Bo's words", claim.Revision))
		told := d.Refused(readings.ErrStale, reword(d.Cy, "Cy's words", claim.Revision), "Bo's words")
		d.OK(reword(d.Cy, "Cy's words", told.Revision))
	})
}

func TestAnAssessmentThatMissedAReadingIsOutdated(t *testing.T) {
	desk.Each(t, func(t *testing.T, d *desk.Desk) {
		shade := d.Quoting(d.Paper, "shade increases")
		claim := shade.Claim.ID
		d.OK(d.HandOver(d.Bo, claim, "bo"))
		outdated := func(revision string) bool {
			d.OK(d.Claims.Assess(d.Ctx, d.Bo, claim, claims.NewAssessment{Status: graph.Supported, Reasoning: "Plainly.", Revision: revision}))
			return d.Claim(claim).Outdated
		}
		// The first finds the claim unassessed, and the second finds it outdated already.
		for _, reader := range []readings.Caller{d.Cy, d.Ada} {
			seen := d.Claim(claim).Revision
			d.Read(reader, shade.ID, graph.Overstates)
			expect.Equal(t, "outdated when sent from before the reading", outdated(seen), true)
		}
		expect.Equal(t, "outdated when sent from after it", outdated(d.Claim(claim).Revision), false)

		seen := d.Claim(claim).Revision
		d.Read(d.Bo, shade.ID, graph.Supports)
		d.OK(d.Claims.Reword(d.Ctx, d.Bo, claim, claims.Rewording{Wording: "A reading is no conflict.", Revision: seen}))
	})
}
