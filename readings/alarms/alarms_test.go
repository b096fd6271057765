package alarms_test

import (
	"fmt"
	"strings"
	"testing"

	"stemma/cmd/testenv"
	"stemma/cmd/testenv/desk"
	"stemma/cmd/testenv/expect"
	"stemma/graph"
	"stemma/ingest/fetch/arxiv/arxivtest"
	"stemma/readings"
	"stemma/readings/alarms"
	"stemma/readings/claims"
	"stemma/readings/instances"
	"stemma/readings/links"
	"stemma/readings/sources"
	"stemma/readings/tasks"
)

func TestMain(m *testing.M) { testenv.Main(m) }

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

func study() arxivtest.Paper {
	paper := arxivtest.Invent(desk.PaperID)
	paper.Title = "Study"
	return paper
}

func TestARetractionArrivesThreeLinksDownstream(t *testing.T) {
	desk.EachWith(t, study(), func(t *testing.T, d *desk.Desk) {
		ids := map[string]string{"Study": d.Paper}
		says := func(title string) string { return "The " + title + " holds that ferns thrive in shade." }
		for i, title := range []string{"Review", "Release", "Blog", "Critique", "Latecomer"} {
			ids[title] = d.AddProse(fmt.Sprint("2404.0000", i+1), title, says(title))
		}
		draw := func(by readings.Caller, title string, relation graph.LinkRelation, on string) links.Link {
			return d.Draw(by, ids[title], links.NewLink{Place: desk.Quote(says(title)), On: ids[on], Relation: relation, Fidelity: graph.Faithful})
		}
		alarmsOn := func(title string) string { return tellAlarms(d.Source(ids[title]).Alarms) }
		mine := tasks.QueueQuery{Scope: tasks.ScopeMine, Kind: graph.TaskAnotherLook, Limit: 1}
		draw(d.Ada, "Review", "cites_as_evidence", "Study")
		middle := draw(d.Ada, "Release", "summarises", "Review").ID
		claim := draw(d.Bo, "Blog", "repeats", "Release").Claim.ID
		draw(d.Ada, "Critique", "disputes", "Study")
		d.OK(d.HandOver(d.Bo, claim, "bo"))
		d.OK(d.Assess(d.Bo, claim, "supported"))
		expect.Equal(t, "what comes before any news", alarmsOn("Blog")+d.Waiting(d.Bo, mine), "")

		notice := sources.CorrectionName{Kind: graph.Retraction, Notice: "https://doi.org/10.1234/NOTICE"}
		for range 2 {
			d.OK(d.Sources.RecordCorrection(d.Ctx, d.Ada, d.Paper, sources.NewCorrection{CorrectionName: notice, Date: "5 July 2024"}))
		}
		expect.Equal(t, "the alarm three links down", alarmsOn("Blog"), "retraction Release Review Study")
		expect.Equal(t, "the alarm on a dispute", alarmsOn("Critique"), "")
		expect.Equal(t, "Bo's queue", d.Waiting(d.Bo, mine), "rests_on_corrected")

		late := draw(d.Robo, "Latecomer", "repeats", "Blog").ID
		expect.Equal(t, "the alarm along a later, suggested link", alarmsOn("Latecomer"), "retraction Blog Release Review Study?")
		d.OK(d.Links.AcceptLink(d.Ctx, d.Ada, late, links.LinkAnswer{}))
		expect.Equal(t, "the alarm once that is accepted", alarmsOn("Latecomer"), "retraction Blog Release Review Study")

		d.OK(d.Links.DismissLink(d.Ctx, d.Ada, middle, links.LinkAnswer{}))
		expect.Equal(t, "what is left behind a rejected link", alarmsOn("Blog")+d.Waiting(d.Bo, mine), "")
		d.OK(d.Links.AcceptLink(d.Ctx, d.Ada, middle, links.LinkAnswer{}))
		queue, err := d.ListTasks(d.Ctx, d.Bo, mine)
		d.OK(err)
		d.Refused(readings.ErrStale, d.Alarms.WeighAlarm(d.Ctx, d.Bo, claim, alarms.Weighing{Alarm: "unknown"}))
		d.OK(d.Alarms.WeighAlarm(d.Ctx, d.Bo, claim, alarms.Weighing{Alarm: queue.Items[0].Alarm.ID}))
		draw(d.Bo, "Blog", "repeats", "Review")
		expect.Equal(t, "the shorter way", alarmsOn("Blog"), "retraction Review Study")
		expect.Equal(t, "Bo's queue, with a second way", d.Waiting(d.Bo, mine), "")

		reading := d.Read(d.Ada, d.Quoting(d.Paper, "shade increases").ID, graph.Overstates)
		expect.Equal(t, "Bo's queue after a verdict upstream", d.Waiting(d.Bo, mine), "rests_on_overstated")
		d.OK(d.Withdraw(d.Ada, reading))
		notice.Notice = "doi:10.1234/notice"
		d.OK(d.Sources.LiftCorrection(d.Ctx, d.Ada, d.Paper, sources.Lifting{CorrectionName: notice, Reason: "Another paper."}))
		expect.Equal(t, "what is left at the end", alarmsOn("Blog")+d.Waiting(d.Bo, mine), "")
		expect.Equal(t, "the claim's status", fmt.Sprint(d.Claim(claim).Status, " ", d.Claim(claim).Outdated), "supported false")
	})
}

func TestAnAlarmOnADenialIsNotSaidOfTheClaim(t *testing.T) {
	desk.Each(t, func(t *testing.T, d *desk.Desk) {
		mark := func(source, quote string, stance graph.Stance) graph.Key {
			return d.Mark(d.Ada, source, instances.NewInstance{Place: desk.Quote(quote), Stance: stance}).Claim.ID
		}
		denied, affirmed := mark(d.Paper, "forty pots", graph.Denies), mark(d.Paper, "each Monday", graph.Affirms)
		d.OK(d.Sources.RecordCorrection(d.Ctx, d.Ada, d.Paper, sources.NewCorrection{CorrectionName: sources.CorrectionName{Kind: graph.Retraction}, Note: "The journal says so."}))
		words := func(claim graph.Key) string { return d.Claim(claim).Alarms.Items[0].Words() }
		expect.Contains(t, words(denied), "This claim’s denial stands in a work that was retracted")
		expect.Contains(t, words(affirmed), "This claim stands in a work that was retracted")

		opposite := mark(d.AddProse("2404.00002", "Moss", "Moss is never measured."), "Moss is never measured", graph.Affirms)
		d.OK(d.Claims.Merge(d.Ctx, d.Ada, affirmed, claims.Merger{Into: string(opposite), Opposite: true}))
		expect.Contains(t, words(opposite), "This claim’s denial stands in")
	})
}
