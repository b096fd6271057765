package e2e

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"stemma/graph"
	"stemma/ingest/fetch/arxiv/arxivtest"
	"stemma/readings/alarms"
	"stemma/readings/background"
	"stemma/readings/claims"
	"stemma/readings/instances"
	"stemma/readings/links"
	"stemma/readings/sources"
	"stemma/readings/tasks"
)

// tellAlarms gives each alarm's cause and the titles along its path, with a question mark where it is only suggested.
func tellAlarms(raised alarms.Alarms) string {
	var told []string
	for _, alarm := range raised.Items {
		line := "overstated"
		if alarm.Cause.Overstated == nil {
			line = string(alarm.Cause.Corrections[0].Kind)
		}
		for _, link := range alarm.Path {
			line += " " + link.On.Title
		}
		if alarm.Suggested {
			line += "?"
		}
		told = append(told, line)
	}
	return strings.Join(told, "; ")
}

func TestARetractionArrivesThreeLinksDownstream(t *testing.T) {
	eachLab(t, func(t *testing.T, l *lab) {
		s := l.serve()
		ada := s.admin()
		bo, robo := s.invite(ada, "bo", "Bo Marsh", graph.RoleSteward, false), s.invite(ada, "robo", "Robo", graph.RoleSteward, true)
		paper := arxivtest.Invent("2403.00001")
		paper.Title = "Study"
		ids := map[string]string{"Study": l.addPaper(paper)}
		says := func(title string) string { return "The " + title + " holds that ferns thrive in shade." }
		for i, title := range []string{"Review", "Release", "Blog", "Critique", "Latecomer"} {
			ids[title] = l.addProse(fmt.Sprint("2404.0000", i+1), title, says(title))
		}
		draw := func(by *user, title, relation, on string) links.Link {
			return by.link(ids[title], fields{"quote": says(title), "on": ids[on], "relation": relation, "fidelity": "faithful"})
		}
		alarmsOn := func(title string) string { return tellAlarms(get[sources.Source](ada, "/sources/"+ids[title]).Alarms) }
		draw(ada, "Review", "cites_as_evidence", "Study")
		middle := draw(ada, "Release", "summarises", "Review")
		last := draw(bo, "Blog", "repeats", "Release")
		draw(ada, "Critique", "disputes", "Study")
		study, claim := "/sources/"+ids["Study"], "/claims/"+string(last.Claim.ID)
		send[any](bo, http.MethodPut, claim+"/steward", fields{"handle": "bo"})
		send[any](bo, http.MethodPost, claim+"/assessments", fields{"status": "supported", "reasoning": "Sound."})
		const mine = "scope=mine&kind=another_look"
		equal(t, "what comes before any news", alarmsOn("Blog")+bo.waiting(mine), "")

		contains(t, ada.refused(http.StatusUnprocessableEntity, http.MethodPost, study+"/corrections", fields{"kind": "retraction"}).Detail, "Give the notice")
		contains(t, ada.refused(http.StatusUnprocessableEntity, http.MethodPost, study+"/corrections", fields{"kind": "retraction", "notice": "javascript:x"}).Detail, "is not a DOI")
		retraction := url.Values{"kind": {"retraction"}, "notice": {"https://doi.org/10.1234/NOTICE"}, "date": {"5 July 2024"}, "note": {"The pots were mislabelled."}, "back": {study}}
		for range 2 {
			ada.submit(study+"/corrections", retraction).expect(http.StatusOK).shows("#corrections", "was retracted on 5 Jul 2024", "recorded by a steward")
		}

		equal(t, "the alarm three links down", alarmsOn("Blog"), "retraction Release Review Study")
		equal(t, "the alarm on a dispute", alarmsOn("Critique"), "")
		s.visitor().open("/sources/"+ids["Blog"]).shows("#alarms", "This source rests on a work that was retracted on 5 Jul 2024: Study", "3 links", "Release summarises Review", says("Review"))
		bo.open(claim).shows("#alarms", "This claim rests on a work that was retracted", "I have weighed this").shows(".figures", "Supported")
		ada.open(claimAt(ada.instance(ids["Study"], "shade increases"))).shows("#alarms", "This claim stands in a work that was retracted")
		ada.open(study+"/affected").shows("#affected", "Review cites as evidence Study", "Blog repeats Release", "3 links")
		equal(t, "Bo's queue", bo.waiting(mine), "rests_on_corrected")
		bo.open("/queue?"+mine).shows(".task .alarm", "Blog repeats Release", "I have weighed this")

		late := draw(robo, "Latecomer", "repeats", "Blog")
		equal(t, "the alarm along a later, suggested link", alarmsOn("Latecomer"), "retraction Blog Release Review Study?")
		ada.open("/sources/"+ids["Latecomer"]).shows("#alarms", "may rest on", "Only suggested, by Robo")
		send[any](ada, http.MethodPost, linkAt(late)+"/accept", nil)
		equal(t, "the alarm once that is accepted", alarmsOn("Latecomer"), "retraction Blog Release Review Study")

		send[any](ada, http.MethodPost, linkAt(middle)+"/dismiss", nil)
		equal(t, "what is left behind a rejected link", alarmsOn("Blog")+bo.waiting(mine), "")
		send[any](ada, http.MethodPost, linkAt(middle)+"/accept", nil)
		task := get[tasks.Queue](bo, "/queue?"+mine).Items[0]
		bo.refused(http.StatusConflict, http.MethodPost, claim+"/alarms/weigh", fields{"alarm": "unknown"})
		bo.submit(claim+"/alarms/weigh", url.Values{"alarm": {task.Alarm.ID}, "reason": {"Others found the same."}, "back": {claim}}).
			expect(http.StatusOK).shows("#alarms", "retracted", "has weighed this").shows("#history", "Others found the same.")
		draw(bo, "Blog", "repeats", "Review")
		equal(t, "the shorter way", alarmsOn("Blog"), "retraction Review Study")
		equal(t, "Bo's queue, with a second way", bo.waiting(mine), "")

		reading := send[instances.Reading](ada, http.MethodPost, instanceAt(ada.instance(ids["Study"], "shade increases"))+"/readings", fields{"verdict": "overstates"})
		equal(t, "Bo's queue after a verdict upstream", bo.waiting(mine), "rests_on_overstated")
		bo.open(claim).shows("#alarms", "a finding that Ada Quill read as overstated", "by 12%")
		send[any](ada, http.MethodPost, "/readings/"+string(reading.ID)+"/withdraw", fields{"reason": "Misread."})
		send[any](ada, http.MethodPost, study+"/corrections/lift", fields{"kind": "retraction", "notice": "doi:10.1234/notice", "reason": "Another paper."})
		equal(t, "what is left at the end", alarmsOn("Blog")+bo.waiting(mine), "")
		ada.open(study).shows("#history", "The pots were mislabelled.", "Another paper.")

		paper.Version, paper.Withdrawn, paper.Comment = 2, true, "Withdrawn, since the data were lost."
		l.arxiv.Add(paper)
		ada.ended(send[background.Submission](ada, http.MethodPost, study+"/check", nil))
		// The check leaves the new version to a job of its own.
		for deadline := time.Now().Add(time.Minute); alarmsOn("Blog") == "" && time.Now().Before(deadline); {
			time.Sleep(50 * time.Millisecond)
		}
		equal(t, "a withdrawal that was looked up", alarmsOn("Blog")+", "+bo.waiting(mine), "withdrawal Review Study, rests_on_corrected")
		after := get[claims.Claim](bo, claim)
		equal(t, "the claim's status", fmt.Sprint(after.Status, " ", after.Outdated), "supported false")
	})
}
