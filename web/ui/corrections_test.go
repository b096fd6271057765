package ui_test

import (
	"fmt"
	"net/http"
	"net/url"
	"testing"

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

func TestAlarmsShowTheirPathAndAreWeighedOnThePages(t *testing.T) {
	lab.Each(t, func(t *testing.T, l *lab.Lab) {
		s := l.Serve()
		ada := s.Admin()
		bo, robo := s.Invite(ada, "bo", "Bo Marsh", graph.RoleSteward, false), s.Invite(ada, "robo", "Robo", graph.RoleSteward, true)
		paper := arxivtest.Invent("2403.00001")
		paper.Title = "Study"
		ids := map[string]string{"Study": l.AddPaper(paper)}
		says := func(title string) string { return "The " + title + " holds that ferns thrive in shade." }
		for i, title := range []string{"Review", "Release", "Blog", "Latecomer"} {
			ids[title] = addProse(l, fmt.Sprint("2404.0000", i+1), title, says(title))
		}
		draw := func(by *lab.User, title, relation, on string) links.Link {
			return drawLink(by, ids[title], lab.Fields{"quote": says(title), "on": ids[on], "relation": relation, "fidelity": "faithful"})
		}
		draw(ada, "Review", "cites_as_evidence", "Study")
		draw(ada, "Release", "summarises", "Review")
		last := draw(bo, "Blog", "repeats", "Release")
		study, claim := "/sources/"+ids["Study"], "/claims/"+string(last.Claim.ID)
		lab.Send[any](bo, http.MethodPut, claim+"/steward", lab.Fields{"handle": "bo"})
		lab.Send[any](bo, http.MethodPost, claim+"/assessments", lab.Fields{"status": "supported", "reasoning": "Sound."})
		const mine = "scope=mine&kind=another_look"

		retraction := url.Values{"kind": {"retraction"}, "notice": {"https://doi.org/10.1234/NOTICE"}, "date": {"5 July 2024"}, "note": {"The pots were mislabelled."}, "back": {study}}
		for range 2 {
			ada.Submit(study+"/corrections", retraction).Expect(http.StatusOK).Shows("#corrections", "was retracted on 5 Jul 2024", "recorded by a steward")
		}

		s.Visitor().Open("/sources/"+ids["Blog"]).Shows("#alarms", "This source rests on a work that was retracted on 5 Jul 2024: Study", "3 links", "Release summarises Review", says("Review"))
		bo.Open(claim).Shows("#alarms", "This claim rests on a work that was retracted", "I have weighed this").Shows(".figures", "Supported")
		ada.Open(lab.ClaimAt(ada.Instance(ids["Study"], "shade increases"))).Shows("#alarms", "This claim stands in a work that was retracted")
		ada.Open(study+"/affected").Shows("#affected", "Review cites as evidence Study", "Blog repeats Release", "3 links")
		expect.Equal(t, "Bo's queue", waiting(bo, mine), "rests_on_corrected")
		bo.Open("/queue?"+mine).Shows(".task .alarm", "Blog repeats Release", "I have weighed this")

		draw(robo, "Latecomer", "repeats", "Blog")
		ada.Open("/sources/"+ids["Latecomer"]).Shows("#alarms", "may rest on", "Only suggested, by Robo")

		task := lab.Get[tasks.Queue](bo, "/queue?"+mine).Items[0]
		bo.Submit(claim+"/alarms/weigh", url.Values{"alarm": {task.Alarm.ID}, "reason": {"Others found the same."}, "back": {claim}}).
			Expect(http.StatusOK).Shows("#alarms", "retracted", "has weighed this").Shows("#history", "Others found the same.")
		draw(bo, "Blog", "repeats", "Review")
		expect.Equal(t, "Bo's queue, with a second way", waiting(bo, mine), "")

		reading := lab.Send[instances.Reading](ada, http.MethodPost, lab.InstanceAt(ada.Instance(ids["Study"], "shade increases"))+"/readings", lab.Fields{"verdict": "overstates"})
		bo.Open(claim).Shows("#alarms", "a finding that Ada Quill read as overstated", "by 12%")
		lab.Send[any](ada, http.MethodPost, "/readings/"+string(reading.ID)+"/withdraw", lab.Fields{"reason": "Misread."})
		lab.Send[any](ada, http.MethodPost, study+"/corrections/lift", lab.Fields{"kind": "retraction", "notice": "doi:10.1234/notice", "reason": "Another paper."})
		ada.Open(study).Shows("#history", "The pots were mislabelled.", "Another paper.")

		paper.Version, paper.Withdrawn, paper.Comment = 2, true, "Withdrawn, since the data were lost."
		l.Arxiv.Add(paper)
		ada.Ended(lab.Send[background.Submission](ada, http.MethodPost, study+"/check", nil))
		// The check leaves the new version to a job of its own.
		var raised []alarms.Alarm
		lab.Eventually(t, "the withdrawal raises an alarm", func() bool {
			raised = lab.Get[sources.Source](ada, "/sources/"+ids["Blog"]).Alarms.Items
			return len(raised) > 0
		})
		path := raised[0].Path
		expect.Equal(t, "a withdrawal that was looked up", fmt.Sprintf("%d %s, %d links: %s %s", len(raised), raised[0].Cause.Corrections[0].Kind, len(path), path[0].On.Title, path[1].On.Title), "1 withdrawal, 2 links: Review Study")
		expect.Equal(t, "it is only suggested", raised[0].Suggested, false)
		expect.Equal(t, "Bo's queue", waiting(bo, mine), "rests_on_corrected")
		after := lab.Get[claims.Claim](bo, claim)
		expect.Equal(t, "the claim's status", fmt.Sprint(after.Status, " ", after.Outdated), "supported false")
	})
}
