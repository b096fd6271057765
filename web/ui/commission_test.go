package e2e

import (
	"net/http"
	"net/url"
	"testing"

	"stemma/graph"
	"stemma/readings/examinations"
	"stemma/readings/instances"
)

func TestACommissionedExaminationIsCitedByReadings(t *testing.T) {
	inReviewRoom(t, func(t *testing.T, r reviewRoom) {
		instance := r.bo.instance(r.id, "shade increases")
		claim, readingsPath := "/claims/"+string(instance.Claim.ID), "/instances/"+string(instance.ID)+"/readings"
		commission := func(source, examiner string, facets ...string) fields {
			return fields{"source": source, "examiner": examiner, "brief": "Is 12% right?", "facets": facets}
		}
		r.bo.submit(claim+"/steward", url.Values{"handle": {"bo"}}).expect(http.StatusOK)
		r.cy.refused(http.StatusForbidden, http.MethodPost, claim+"/examinations", commission(r.id, "", "data"))
		for _, bad := range []struct {
			field string
			sent  fields
		}{
			{"source", commission(r.bo.paperFinding(r.lab, "2403.00002", "frost harms young moss.").Source.ID, "", "data")},
			{"facets", commission(r.id, "", []string{}...)},
			{"examiner", commission(r.id, "rey", "data")},
			{"examiner", commission(r.id, "robo", "data")},
			{"examiner", commission(r.id, "nobody", "data")},
		} {
			equal(t, "field", r.bo.refused(http.StatusUnprocessableEntity, http.MethodPost, claim+"/examinations", bad.sent).Field, bad.field)
		}
		r.bo.open(claim).shows("#examinations", "Commission an examination")
		path := r.bo.submit(claim+"/examinations", url.Values{"source": {r.id}, "examiner": {" @Cy "}, "brief": {"Is 12% right?"}, "facets": {"statistics"}}).
			expect(http.StatusOK).location.Path
		r.reader.open(claim).shows("#examinations", "Examination of statistics", "Cy Dunn").shows("#history", "Cy Dunn to examine statistics")

		finding := send[examinations.Finding](r.cy, http.MethodPost, path+"/findings", fields{"quote": "Six pots cracked", "note": "They bias the mean."})
		cites := fields{"verdict": "overstates", "findings": []graph.Key{finding.ID}}
		send[instances.Reading](r.robo, http.MethodPost, readingsPath, cites)
		r.reader.open(r.source).shows(".figures", "No claim cites")
		send[instances.Reading](r.bo, http.MethodPost, readingsPath, cites)
		send[instances.Reading](r.cy, http.MethodPost, readingsPath, cites)
		r.reader.open(r.source).shows(".figures", "1 claim cites an examination’s findings").shows(".margin .finding", "cited by 2 readings")
		r.reader.open(path).shows(".finding", "Cited by Bo Marsh", "overstates its evidence")

		withdraw := "/findings/" + string(finding.ID) + "/withdraw"
		r.bo.refused(http.StatusForbidden, http.MethodPost, withdraw, fields{"reason": "I disagree."})
		r.cy.refused(http.StatusUnprocessableEntity, http.MethodPost, withdraw, fields{})
		send[examinations.Finding](r.cy, http.MethodPost, withdraw, fields{"reason": "I misread the table."})
		equal(t, "cards of withdrawn findings", r.reader.open(r.source).shows(".figures", "No claim cites").Find(".margin .finding").Length(), 0)
		r.reader.open(path).shows(".finding", "They bias the mean.", "Withdrawn. I misread the table.", "Cited by Bo Marsh")
	})
}
