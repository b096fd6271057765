package instances_test

import (
	"fmt"
	"sync"
	"testing"
	"time"

	"stemma/cmd/testenv"
	"stemma/cmd/testenv/desk"
	"stemma/cmd/testenv/expect"
	"stemma/graph"
	"stemma/ingest/fetch/arxiv/arxivtest"
	"stemma/readings"
	"stemma/readings/claims"
	"stemma/readings/instances"
	"stemma/search"
	"stemma/web/operations"
)

func TestMain(m *testing.M) { testenv.Main(m) }

func TestMarkingMakesOrJoinsAClaim(t *testing.T) {
	desk.Each(t, func(t *testing.T, d *desk.Desk) {
		sent := instances.NewInstance{Place: desk.Quote("THE FERNS stood in  forty pots"), Wording: "Ferns grow in pots.", Reading: &instances.NewReading{Verdict: graph.Supports}}
		first := d.Mark(d.Bo, d.Paper, sent)
		expect.Equal(t, "the anchored words", first.Anchor.Exact, "The ferns stood in forty pots")
		expect.Equal(t, "the steward", first.Claim.Steward.Handle, "bo")
		again := d.Mark(d.Bo, d.Paper, sent)
		expect.Equal(t, "the same request again", fmt.Sprint(again.ID, len(again.Readings), len(again.Earlier)), fmt.Sprint(first.ID, 1, 0))

		title, claim := desk.View(d, d.Texts.Text, d.Paper).Passages[0].ID, string(first.Claim.ID)
		joined := d.Mark(d.Cy, d.Paper, instances.NewInstance{Place: readings.Place{Passage: title, Start: 1, End: 12}, Claim: "https://stemma.example.org/claims/" + claim, Stance: "poses"})
		expect.Equal(t, "a selection, snapped to words", joined.Anchor.Exact, "Shade and the")
		expect.Equal(t, "the claim that an address names", joined.Claim.ID, first.Claim.ID)
		lost := d.Mark(d.Cy, d.Paper, instances.NewInstance{Place: desk.Quote("We show that shade increases the growth of ferns by 72% over one season."), Claim: claim, Stance: graph.Denies})
		expect.Equal(t, "the changed quote has no anchor", lost.Anchor == nil, true)

		for _, bad := range []instances.NewInstance{
			{}, {Place: desk.Quote("ferns")}, {Place: readings.Place{Passage: title, Start: 5, End: 9000}},
			{Place: desk.Quote("north wall"), Claim: "clm_none"}, {Place: desk.Quote("north wall"), Stance: "likes"},
		} {
			d.Refused(readings.ErrInvalid, desk.Err(d.Instances.AddInstance(d.Ctx, d.Bo, d.Paper, bad)))
		}
		d.OK(d.Instances.EditInstance(d.Ctx, d.Cy, lost.ID, instances.InstanceEdit{Place: new(desk.Quote("shade increases the growth"))}))
		placed := d.Instance(lost.ID)
		expect.Equal(t, "the quote as given", placed.Quote, lost.Quote)
		expect.Equal(t, "its new place", placed.Anchor.Exact, "shade increases the growth")
	})
}

func TestDismissedClaimStaysDismissed(t *testing.T) {
	desk.Each(t, func(t *testing.T, d *desk.Desk) {
		watering, shade := d.Quoting(d.Paper, "weekly watering").ID, d.Quoting(d.Paper, "shade increases").Claim.ID
		d.OK(d.Instances.DismissInstance(d.Ctx, d.Bo, watering, instances.Decision{}))
		d.OK(d.Claims.Reword(d.Ctx, d.Bo, shade, claims.Rewording{Wording: "Shade makes ferns grow."}))
		expect.Equal(t, "a reworded suggestion", d.Claim(shade).Instances[0].Standing, graph.Accepted)

		second := arxivtest.Invent(desk.PaperID)
		second.Version, second.Paragraphs = 2, append([]string{"A new paragraph comes first."}, second.Paragraphs...)
		d.AddPaper(second)
		totals := d.Source(d.Paper).Totals
		expect.Equal(t, "claims and suggestions", fmt.Sprint(totals.Claims, totals.SuggestedClaims, totals.NotFound), "1 0 0")
		found, err := d.Search(d.Ctx, d.Bo, operations.Search{Words: "watering", Filters: search.Filters{search.FacetKind: {"claim"}}, Patience: time.Minute})
		d.OK(err)
		expect.Equal(t, "dismissed claims found", found.Total, 0)
		d.Refused(readings.ErrInvalid, desk.Err(d.Instances.RecordReading(d.Ctx, d.Bo, watering, desk.Saying(graph.Supports))))

		d.OK(d.Instances.AcceptInstance(d.Ctx, d.Cy, watering, instances.Decision{}))
		restored := d.Instance(watering)
		expect.Equal(t, "restored, with its place", fmt.Sprint(restored.Claim.Standing, restored.Anchor != nil), fmt.Sprint(graph.Accepted, true))
		d.Read(d.Cy, watering, graph.Supports)
		d.Refused(readings.ErrInvalid, d.Instances.DismissInstance(d.Ctx, d.Bo, watering, instances.Decision{}), "has readings")
	})
}

func TestTheSecondOfTwoEditsIsTold(t *testing.T) {
	desk.Each(t, func(_ *testing.T, d *desk.Desk) {
		shade := d.Quoting(d.Paper, "shade increases")
		edit := func(by readings.Caller, conditions, revision string) error {
			return d.Instances.EditInstance(d.Ctx, by, shade.ID, instances.InstanceEdit{Conditions: &conditions, Revision: revision})
		}
		d.OK(edit(d.Bo, "Bo's words", shade.Revision))
		told := d.Refused(readings.ErrStale, edit(d.Cy, "Cy's words", shade.Revision), "Bo's words")
		d.OK(edit(d.Cy, "Cy's words", told.Revision))
	})
}

func TestConcurrentReadingsAreAllKept(t *testing.T) {
	desk.Each(t, func(t *testing.T, d *desk.Desk) {
		key := d.Quoting(d.Paper, "shade increases").ID
		var group sync.WaitGroup
		for i, by := range []readings.Caller{d.Ada, d.Bo, d.Cy, d.Ada, d.Bo, d.Cy} {
			group.Go(func() {
				if _, err := d.Instances.RecordReading(d.Ctx, by, key, instances.NewReading{Verdict: "unclear", Note: fmt.Sprint(i), Reason: "again"}); err != nil {
					t.Error(err)
				}
			})
		}
		group.Wait()
		instance := d.Instance(key)
		expect.Equal(t, "current and earlier readings", fmt.Sprint(len(instance.Readings), len(instance.Earlier)), "3 3")
	})
}

func TestAModelsWorkIsASuggestion(t *testing.T) {
	desk.Each(t, func(t *testing.T, d *desk.Desk) {
		marked := d.Mark(d.Robo, d.Paper, instances.NewInstance{Place: desk.Quote("forty pots"), Reading: &instances.NewReading{Verdict: graph.Overstates}})
		expect.Equal(t, "its claim", fmt.Sprint(marked.Standing, marked.Claim.Steward == nil), fmt.Sprint(graph.Suggested, true))
		totals := d.Source(d.Paper).Totals
		expect.Equal(t, "readings and suggested ones", fmt.Sprint(totals.Readings, totals.SuggestedReadings), "0 1")

		d.Refused(readings.ErrForbidden, d.Instances.AcceptReading(d.Ctx, d.Robo, marked.Readings[0].ID))
		d.OK(d.Instances.AcceptReading(d.Ctx, d.Bo, marked.Readings[0].ID))
		expect.Equal(t, "readings once accepted", d.Source(d.Paper).Totals.Readings, 1)
		d.OK(d.Instances.DismissReading(d.Ctx, d.Bo, d.Read(d.Robo, marked.ID, graph.Supports), readings.Grounds{}))
		expect.Equal(t, "readings kept on record", len(d.Instance(marked.ID).Earlier), 2)
	})
}
