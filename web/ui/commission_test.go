package ui_test

import (
	"net/http"
	"net/url"
	"testing"

	"stemma/cmd/testenv/expect"
	"stemma/cmd/testenv/lab"
	"stemma/graph"
	"stemma/readings/examinations"
	"stemma/readings/instances"
)

func TestACommissionedExaminationIsCitedByReadings(t *testing.T) {
	inReviewRoom(t, func(t *testing.T, r reviewRoom) {
		instance := r.bo.Instance(r.id, "shade increases")
		claim, readingsPath := "/claims/"+string(instance.Claim.ID), "/instances/"+string(instance.ID)+"/readings"
		r.bo.Submit(claim+"/steward", url.Values{"handle": {"bo"}}).Expect(http.StatusOK)
		r.bo.Open(claim).Shows("#examinations", "Commission an examination")
		path := r.bo.Submit(claim+"/examinations", url.Values{"source": {r.id}, "examiner": {" @Cy "}, "brief": {"Is 12% right?"}, "facets": {"statistics"}}).
			Expect(http.StatusOK).Location.Path
		r.reader.Open(claim).Shows("#examinations", "Examination of statistics", "Cy Dunn").Shows("#history", "Cy Dunn to examine statistics")

		finding := lab.Send[examinations.Finding](r.cy, http.MethodPost, path+"/findings", lab.Fields{"quote": "Six pots cracked", "note": "They bias the mean."})
		cites := lab.Fields{"verdict": "overstates", "findings": []graph.Key{finding.ID}}
		lab.Send[instances.Reading](r.robo, http.MethodPost, readingsPath, cites)
		r.reader.Open(r.source).Shows(".figures", "No claim cites")
		lab.Send[instances.Reading](r.bo, http.MethodPost, readingsPath, cites)
		lab.Send[instances.Reading](r.cy, http.MethodPost, readingsPath, cites)
		r.reader.Open(r.source).Shows(".figures", "1 claim cites an examination’s findings").Shows(".margin .finding", "cited by 2 readings")
		r.reader.Open(path).Shows(".finding", "Cited by Bo Marsh", "overstates its evidence")

		withdraw := "/findings/" + string(finding.ID) + "/withdraw"
		lab.Send[examinations.Finding](r.cy, http.MethodPost, withdraw, lab.Fields{"reason": "I misread the table."})
		expect.Equal(t, "cards of withdrawn findings", r.reader.Open(r.source).Shows(".figures", "No claim cites").Find(".margin .finding").Length(), 0)
		r.reader.Open(path).Shows(".finding", "They bias the mean.", "Withdrawn. I misread the table.", "Cited by Bo Marsh")
	})
}
