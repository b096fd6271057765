package claims_test

import (
	"fmt"
	"testing"

	"stemma/cmd/testenv/desk"
	"stemma/cmd/testenv/expect"
	"stemma/graph"
	"stemma/readings"
	"stemma/readings/claims"
	"stemma/readings/instances"
)

// worded has Bo make a claim.
func worded(d *desk.Desk, quote, wording string) instances.Instance {
	d.T.Helper()
	return d.Mark(d.Bo, d.Paper, instances.NewInstance{Place: desk.Quote(quote), Wording: wording})
}

func specify(d *desk.Desk, narrow, broad instances.Instance) {
	d.T.Helper()
	d.OK(d.Claims.Relate(d.Ctx, d.Bo, narrow.Claim.ID, claims.NewRelation{Kind: graph.RelationSpecifies, To: string(broad.Claim.ID)}))
}

func TestMergeLosesNothingAndIsUndone(t *testing.T) {
	desk.Each(t, func(t *testing.T, d *desk.Desk) {
		grow, harm := worded(d, "shade increases the growth", "Shade helps ferns."), worded(d, "along a north wall", "Shade does nothing for ferns.")
		plants, life := worded(d, "measured each Monday", "Shade helps plants."), worded(d, "forty pots", "Shade helps living things.")
		d.Read(d.Bo, harm.ID, graph.Overstates)
		specify(d, harm, plants)
		specify(d, plants, life)
		d.OK(d.Assess(d.Bo, grow.Claim.ID, "supported"))
		d.OK(d.Assess(d.Bo, harm.Claim.ID, "doubtful"))
		before := expect.JSON(t, d.Claim(harm.Claim.ID))

		d.Refused(readings.ErrForbidden, d.Claims.Merge(d.Ctx, d.Cy, harm.Claim.ID, claims.Merger{Into: string(grow.Claim.ID)}))
		d.OK(d.Claims.Merge(d.Ctx, d.Bo, harm.Claim.ID, claims.Merger{Into: string(grow.Claim.ID), Opposite: true}))
		merged := d.Claim(harm.Claim.ID)
		expect.Equal(t, "the claim that stands", merged.ID, grow.Claim.ID)
		expect.Equal(t, "what it has", fmt.Sprint(len(merged.Instances), merged.Totals.Readings, len(merged.Relations), len(merged.Assessments), merged.Outdated), "2 1 1 2 true")
		expect.Equal(t, "the stance, turned round", d.Instance(harm.ID).Stance, graph.Denies)
		d.Refused(readings.ErrInvalid, d.Claims.Merge(d.Ctx, d.Bo, grow.Claim.ID, claims.Merger{Into: string(harm.Claim.ID)}))

		d.OK(d.Claims.Unmerge(d.Ctx, d.Bo, harm.Claim.ID, readings.Grounds{}))
		expect.Equal(t, "after the undo", expect.JSON(t, d.Claim(harm.Claim.ID)), before)
		d.OK(d.Claims.Unrelate(d.Ctx, d.Bo, d.Claim(life.Claim.ID).Relations[0].ID))
		expect.Equal(t, "narrower claims", len(d.Claim(life.Claim.ID).Narrower.Claims), 0)
	})
}

func TestNarrowerClaimsRollUpOnTheirSide(t *testing.T) {
	desk.Each(t, func(t *testing.T, d *desk.Desk) {
		broad, denial := worded(d, "north wall", "Shade helps."), worded(d, "each Monday", "Shade does not help.")
		narrow := worded(d, "forty pots", "Shade does not help in pots.")
		d.Read(d.Bo, narrow.ID, graph.Supports)
		specify(d, narrow, denial)
		d.OK(d.Claims.Merge(d.Ctx, d.Bo, denial.Claim.ID, claims.Merger{Into: string(broad.Claim.ID), Opposite: true}))
		expect.Equal(t, "the sides", fmt.Sprint(d.Claim(broad.Claim.ID).Narrower.Totals.Sides), "[{affirms 1 0 []} {denies 2 0 [{supports 1}]}]")
	})
}
