package examinations_test

import (
	"testing"

	"stemma/cmd/testenv/desk"
	"stemma/cmd/testenv/expect"
	"stemma/graph"
	"stemma/readings"
	"stemma/readings/examinations"
)

var data = []graph.Facet{graph.FacetData}

func ask(d *desk.Desk, brief string) graph.Key {
	d.T.Helper()
	return d.Made(d.Examinations.RequestReview(d.Ctx, d.Rey, d.Paper, examinations.NewRequest{Brief: brief, Facets: data}))
}

func TestRequestsAreGivenBackDeclinedAndMetByEarlierWork(t *testing.T) {
	desk.Each(t, func(t *testing.T, d *desk.Desk) {
		s, ctx := d.Examinations, d.Ctx
		state := func(request graph.Key) graph.RequestState { return desk.View(d, s.Request, request).State }
		d.Refused(readings.ErrSignIn, desk.Err(s.RequestReview(ctx, readings.Caller{}, d.Paper, examinations.NewRequest{Brief: "Look."})))
		for field, bad := range map[string]examinations.NewRequest{"brief": {Brief: " \r\n"}, "facets": {Brief: "Look.", Facets: []graph.Facet{"style"}}} {
			expect.Equal(t, "field", d.Refused(readings.ErrInvalid, desk.Err(s.RequestReview(ctx, d.Rey, d.Paper, bad))).Field, field)
		}
		first, second, third := ask(d, "First."), ask(d, "Second."), ask(d, "Third.")
		d.Refused(readings.ErrForbidden, desk.Err(s.TakeUpRequest(ctx, d.Rey, first, nil)))
		d.Refused(readings.ErrForbidden, desk.Err(s.TakeUpRequest(ctx, d.Robo, first, nil)))
		d.Refused(readings.ErrInvalid, s.MeetRequest(ctx, d.Bo, first, examinations.RequestAnswer{Summary: "Unexamined."}))

		dropped := d.Made(s.TakeUpRequest(ctx, d.Bo, first, nil))
		d.Refused(readings.ErrStale, desk.Err(s.TakeUpRequest(ctx, d.Cy, first, nil)), "Bo Marsh has already taken")
		d.Refused(readings.ErrStale, s.GiveBackRequest(ctx, d.Cy, first, readings.Grounds{}))
		d.Refused(readings.ErrForbidden, s.CloseExamination(ctx, d.Cy, dropped, "Not mine."))
		finding := examinations.NewFinding{Place: desk.Quote("forty pots"), Note: "A small sample."}
		d.Refused(readings.ErrForbidden, desk.Err(s.RecordFinding(ctx, d.Ada, dropped, finding)))
		d.Refused(readings.ErrInvalid, desk.Err(s.RecordFinding(ctx, d.Bo, dropped, examinations.NewFinding{Place: readings.Place{Passage: "nowhere"}, Note: "No place."})))
		d.Made(s.RecordFinding(ctx, d.Bo, dropped, finding))
		d.OK(s.GiveBackRequest(ctx, d.Bo, first, readings.Grounds{Reason: "No time."}))
		expect.Equal(t, "state", state(first), graph.RequestOpen)
		expect.Equal(t, "findings kept", len(desk.View(d, s.Examination, dropped).Findings), 1)
		d.Refused(readings.ErrInvalid, s.MeetRequest(ctx, d.Cy, second, examinations.RequestAnswer{Examination: dropped}))

		d.Made(s.TakeUpRequest(ctx, d.Cy, first, nil))
		d.OK(s.ReopenExamination(ctx, d.Bo, dropped, readings.Grounds{}))
		d.OK(s.CloseExamination(ctx, d.Bo, dropped, "Finished after all."))
		expect.Equal(t, "state of a request that another has", state(first), graph.RequestTaken)
		d.OK(s.MeetRequest(ctx, d.Cy, first, examinations.RequestAnswer{Summary: "Sound."}))
		overtaken := d.Made(s.TakeUpRequest(ctx, d.Bo, second, nil))
		d.OK(s.MeetRequest(ctx, d.Bo, second, examinations.RequestAnswer{Examination: desk.View(d, s.Request, first).Examination}))
		expect.Equal(t, "state", state(second), graph.RequestMet)
		expect.Equal(t, "state of the overtaken examination", desk.View(d, s.Examination, overtaken).State, graph.ExaminationClosed)

		expect.Equal(t, "field", d.Refused(readings.ErrInvalid, s.DeclineRequest(ctx, d.Bo, third, readings.Grounds{})).Field, "reason")
		d.OK(s.DeclineRequest(ctx, d.Bo, third, readings.Grounds{Reason: "Asked twice already."}))
		expect.Equal(t, "totals", desk.View(d, s.SourceReviews, d.Paper).Totals, examinations.ReviewTotals{Reviews: 1, Declined: 1})
	})
}
