package examinations_test

import (
	"testing"

	"stemma/cmd/testenv/desk"
	"stemma/cmd/testenv/expect"
	"stemma/cmd/testenv/samples"
	"stemma/graph"
	"stemma/ingest/fetch/arxiv/arxivtest"
	"stemma/readings"
	"stemma/readings/examinations"
)

func TestCoverageTellsOfOtherEditsAndStaysWithItsText(t *testing.T) {
	desk.EachWith(t, samples.WithSubsection(), func(_ *testing.T, d *desk.Desk) {
		s := d.Examinations
		key := d.Made(s.TakeUpRequest(d.Ctx, d.Bo, ask(d, "Check the data."), nil))
		start, hash := desk.View(d, s.Examination, key).CoverageRevision, d.Source(d.Paper).Texts[0].Hash
		cover := func(section string, facet graph.Facet, revision string) error {
			return s.RecordCoverage(d.Ctx, d.Bo, key, examinations.NewCoverage{Sections: map[string][]graph.Facet{section: {facet}}, Revision: revision, Text: hash})
		}
		d.Refused(readings.ErrInvalid, cover("S9", graph.FacetData, start), `no section "S9"`)
		d.Refused(readings.ErrInvalid, cover("S1", "style", start))
		d.OK(cover("S1", graph.FacetData, start))
		stale := d.Refused(readings.ErrStale, cover("S1.SS1", graph.FacetCode, start), "1 section, for data")
		d.OK(cover("S1.SS1", graph.FacetCode, stale.Revision))

		newer := arxivtest.Invent(desk.PaperID)
		newer.Version = 2
		d.AddPaper(newer)
		d.Refused(readings.ErrStale, cover("S1", graph.FacetData, ""))
	})
}

func TestOnlyAClaimsStewardCommissionsAndOnlyTheExaminerWithdraws(t *testing.T) {
	desk.Each(t, func(t *testing.T, d *desk.Desk) {
		s, claim := d.Examinations, d.Quoting(d.Paper, "shade increases").Claim.ID
		commission := func(by readings.Caller, sent examinations.Commission) (graph.Key, error) {
			sent.Brief = "Is 12% right?"
			return s.CommissionExamination(d.Ctx, by, claim, sent)
		}
		d.OK(d.HandOver(d.Bo, claim, "bo"))
		d.Refused(readings.ErrForbidden, desk.Err(commission(d.Cy, examinations.Commission{Source: d.Paper, Facets: data})))
		for _, bad := range []struct {
			field string
			sent  examinations.Commission
		}{
			{"source", examinations.Commission{Source: d.AddProse("2403.00002", "Frost", "We show that frost harms young moss."), Facets: data}},
			{"facets", examinations.Commission{Source: d.Paper}},
			{"examiner", examinations.Commission{Source: d.Paper, Examiner: "rey", Facets: data}},
			{"examiner", examinations.Commission{Source: d.Paper, Examiner: "robo", Facets: data}},
			{"examiner", examinations.Commission{Source: d.Paper, Examiner: "nobody", Facets: data}},
		} {
			expect.Equal(t, "field", d.Refused(readings.ErrInvalid, desk.Err(commission(d.Bo, bad.sent))).Field, bad.field)
		}

		key := d.Made(commission(d.Bo, examinations.Commission{Source: d.Paper, Examiner: "cy", Facets: data}))
		finding := d.Made(s.RecordFinding(d.Ctx, d.Cy, key, examinations.NewFinding{Place: desk.Quote("forty pots"), Note: "They bias the mean."}))
		d.Refused(readings.ErrForbidden, s.WithdrawFinding(d.Ctx, d.Bo, finding, readings.Grounds{Reason: "I disagree."}))
		d.Refused(readings.ErrInvalid, s.WithdrawFinding(d.Ctx, d.Cy, finding, readings.Grounds{}))
		d.OK(s.WithdrawFinding(d.Ctx, d.Cy, finding, readings.Grounds{Reason: "I misread the table."}))
	})
}
