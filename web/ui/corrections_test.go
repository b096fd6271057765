package ui_test

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"stemma/cmd/testenv/expect"
	"stemma/cmd/testenv/lab"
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
	lab.Each(t, func(t *testing.T, l *lab.Lab) {
		s := l.Serve()
		ada := s.Admin()
		bo, robo := s.Invite(ada, "bo", "Bo Marsh", graph.RoleSteward, false), s.Invite(ada, "robo", "Robo", graph.RoleSteward, true)
		paper := arxivtest.Invent("2403.00001")
		paper.Title = "Study"
		ids := map[string]string{"Study": l.AddPaper(paper)}
		says := func(title string) string { return "The " + title + " holds that ferns thrive in shade." }
		for i, title := range []string{"Review", "Release", "Blog", "Critique", "Latecomer"} {
			ids[title] = addProse(l, fmt.Sprint("2404.0000", i+1), title, says(title))
		}
		draw := func(by *lab.User, title, relation, on string) links.Link {
			return drawLink(by, ids[title], lab.Fields{"quote": says(title), "on": ids[on], "relation": relation, "fidelity": "faithful"})
		}
		alarmsOn := func(title string) string {
			return tellAlarms(lab.Get[sources.Source](ada, "/sources/"+ids[title]).Alarms)
		}
		draw(ada, "Review", "cites_as_evidence", "Study")
		middle := draw(ada, "Release", "summarises", "Review")
		last := draw(bo, "Blog", "repeats", "Release")
		draw(ada, "Critique", "disputes", "Study")
		study, claim := "/sources/"+ids["Study"], "/claims/"+string(last.Claim.ID)
		lab.Send[any](bo, http.MethodPut, claim+"/steward", lab.Fields{"handle": "bo"})
		lab.Send[any](bo, http.MethodPost, claim+"/assessments", lab.Fields{"status": "supported", "reasoning": "Sound."})
		const mine = "scope=mine&kind=another_look"
		expect.Equal(t, "what comes before any news", alarmsOn("Blog")+waiting(bo, mine), "")

		expect.Contains(t, ada.Refused(http.StatusUnprocessableEntity, http.MethodPost, study+"/corrections", lab.Fields{"kind": "retraction"}).Detail, "Give the notice")
		expect.Contains(t, ada.Refused(http.StatusUnprocessableEntity, http.MethodPost, study+"/corrections", lab.Fields{"kind": "retraction", "notice": "javascript:x"}).Detail, "is not a DOI")
		retraction := url.Values{"kind": {"retraction"}, "notice": {"https://doi.org/10.1234/NOTICE"}, "date": {"5 July 2024"}, "note": {"The pots were mislabelled."}, "back": {study}}
		for range 2 {
			ada.Submit(study+"/corrections", retraction).Expect(http.StatusOK).Shows("#corrections", "was retracted on 5 Jul 2024", "recorded by a steward")
		}

		expect.Equal(t, "the alarm three links down", alarmsOn("Blog"), "retraction Release Review Study")
		expect.Equal(t, "the alarm on a dispute", alarmsOn("Critique"), "")
		s.Visitor().Open("/sources/"+ids["Blog"]).Shows("#alarms", "This source rests on a work that was retracted on 5 Jul 2024: Study", "3 links", "Release summarises Review", says("Review"))
		bo.Open(claim).Shows("#alarms", "This claim rests on a work that was retracted", "I have weighed this").Shows(".figures", "Supported")
		ada.Open(lab.ClaimAt(ada.Instance(ids["Study"], "shade increases"))).Shows("#alarms", "This claim stands in a work that was retracted")
		ada.Open(study+"/affected").Shows("#affected", "Review cites as evidence Study", "Blog repeats Release", "3 links")
		expect.Equal(t, "Bo's queue", waiting(bo, mine), "rests_on_corrected")
		bo.Open("/queue?"+mine).Shows(".task .alarm", "Blog repeats Release", "I have weighed this")

		late := draw(robo, "Latecomer", "repeats", "Blog")
		expect.Equal(t, "the alarm along a later, suggested link", alarmsOn("Latecomer"), "retraction Blog Release Review Study?")
		ada.Open("/sources/"+ids["Latecomer"]).Shows("#alarms", "may rest on", "Only suggested, by Robo")
		lab.Send[any](ada, http.MethodPost, linkAt(late)+"/accept", nil)
		expect.Equal(t, "the alarm once that is accepted", alarmsOn("Latecomer"), "retraction Blog Release Review Study")

		lab.Send[any](ada, http.MethodPost, linkAt(middle)+"/dismiss", nil)
		expect.Equal(t, "what is left behind a rejected link", alarmsOn("Blog")+waiting(bo, mine), "")
		lab.Send[any](ada, http.MethodPost, linkAt(middle)+"/accept", nil)
		task := lab.Get[tasks.Queue](bo, "/queue?"+mine).Items[0]
		bo.Refused(http.StatusConflict, http.MethodPost, claim+"/alarms/weigh", lab.Fields{"alarm": "unknown"})
		bo.Submit(claim+"/alarms/weigh", url.Values{"alarm": {task.Alarm.ID}, "reason": {"Others found the same."}, "back": {claim}}).
			Expect(http.StatusOK).Shows("#alarms", "retracted", "has weighed this").Shows("#history", "Others found the same.")
		draw(bo, "Blog", "repeats", "Review")
		expect.Equal(t, "the shorter way", alarmsOn("Blog"), "retraction Review Study")
		expect.Equal(t, "Bo's queue, with a second way", waiting(bo, mine), "")

		reading := lab.Send[instances.Reading](ada, http.MethodPost, lab.InstanceAt(ada.Instance(ids["Study"], "shade increases"))+"/readings", lab.Fields{"verdict": "overstates"})
		expect.Equal(t, "Bo's queue after a verdict upstream", waiting(bo, mine), "rests_on_overstated")
		bo.Open(claim).Shows("#alarms", "a finding that Ada Quill read as overstated", "by 12%")
		lab.Send[any](ada, http.MethodPost, "/readings/"+string(reading.ID)+"/withdraw", lab.Fields{"reason": "Misread."})
		lab.Send[any](ada, http.MethodPost, study+"/corrections/lift", lab.Fields{"kind": "retraction", "notice": "doi:10.1234/notice", "reason": "Another paper."})
		expect.Equal(t, "what is left at the end", alarmsOn("Blog")+waiting(bo, mine), "")
		ada.Open(study).Shows("#history", "The pots were mislabelled.", "Another paper.")

		paper.Version, paper.Withdrawn, paper.Comment = 2, true, "Withdrawn, since the data were lost."
		l.Arxiv.Add(paper)
		ada.Ended(lab.Send[background.Submission](ada, http.MethodPost, study+"/check", nil))
		// The check leaves the new version to a job of its own.
		for deadline := time.Now().Add(time.Minute); alarmsOn("Blog") == "" && time.Now().Before(deadline); {
			time.Sleep(50 * time.Millisecond)
		}
		expect.Equal(t, "a withdrawal that was looked up", alarmsOn("Blog")+", "+waiting(bo, mine), "withdrawal Review Study, rests_on_corrected")
		after := lab.Get[claims.Claim](bo, claim)
		expect.Equal(t, "the claim's status", fmt.Sprint(after.Status, " ", after.Outdated), "supported false")
	})
}
