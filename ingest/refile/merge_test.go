package refile_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"stemma/cmd/testenv"
	"stemma/cmd/testenv/desk"
	"stemma/cmd/testenv/expect"
	"stemma/cmd/testenv/samples"
	"stemma/graph"
	"stemma/ingest/fetch/arxiv/arxivtest"
	"stemma/ingest/intake"
	"stemma/ingest/refile"
	"stemma/readings"
	"stemma/readings/examinations"
	"stemma/readings/instances"
	"stemma/readings/links"
	"stemma/readings/sources"
	"stemma/web/operations"
)

func TestMain(m *testing.M) { testenv.Main(m) }

// everything gives what is shown of some sources and of all disputes, by a name for each view.
func everything(d *desk.Desk, ids ...string) map[string]string {
	shown := map[string]string{}
	keep := func(name string) func(any, error) {
		return func(value any, err error) {
			d.OK(err)
			shown[name] = expect.JSON(d.T, value)
		}
	}
	keep("the sources")(d.Sources.Sources(d.Ctx, "", 100))
	keep("the disputes")(d.Disputes.Disputes(d.Ctx, "", "", 100))
	for _, id := range ids {
		keep(id)(d.Sources.Source(d.Ctx, id))
		keep(id + "'s instances")(d.Sources.SourceInstances(d.Ctx, id))
		keep(id + "'s reviews")(d.Examinations.SourceReviews(d.Ctx, id))
		keep(id + "'s twins")(d.Refiling().Twins(d.Ctx, id))
		for _, direction := range []graph.Direction{graph.In, graph.Out} {
			keep(fmt.Sprint(id, "'s links ", direction))(d.Links.SourceLinks(d.Ctx, id, direction, "", 100))
			keep(fmt.Sprint(id, "'s citations ", direction))(d.Sources.Citations(d.Ctx, id, direction, "", 100))
		}
	}
	return shown
}

func ferns(title string) arxivtest.Paper {
	paper := arxivtest.Invent(desk.PaperID)
	paper.Title = title
	return paper
}

func TestAMergeKeepsAllWorkCountsItOnceAndIsUndoneExactly(t *testing.T) {
	desk.EachWith(t, ferns("Shade and the Growth of Ferns"), func(t *testing.T, d *desk.Desk) {
		const (
			sharedFinding = "We show that shade increases the growth of ferns by 12% over one season."
			ownFinding    = "The fronds were greener in the postscript."
			byID          = "Ada Quill.|Ferns.|arXiv:2403.00001, 2024."
			byTitle       = "Ada Quill and Tomás Reed. 2024.|Shade and the Growth of Ferns: A Field Study.|Fern Letters."
		)
		kept, twin := d.Paper, d.Add(intake.Upload{Name: "paper.md", Data: samples.AsMarkdown(ferns("Shade and the Growth of Ferns: A Field Study"), ownFinding)})
		var citers []string
		for id, entries := range map[string][]string{"2404.00001": {byTitle}, "2404.00002": {byID, byTitle}} {
			citer := arxivtest.Paper{ID: id, Version: 1, Title: "Tides " + id, Abstract: "Crabs walk sideways in " + id + "."}
			citers = append(citers, d.AddPaper(samples.WithReferences(citer, entries...)))
		}
		mark := func(by readings.Caller, source, quote string) graph.Key {
			return d.Mark(by, source, instances.NewInstance{Place: desk.Quote(quote)}).ID
		}
		merge := func(into string) sources.Source {
			d.OK(desk.Err(d.Refiling().Merge(d.Ctx, d.Ada, twin, refile.SourceMerger{Into: into})))
			return d.Source(twin)
		}
		unmerge := func() sources.Source {
			parted, err := d.Refiling().Unmerge(d.Ctx, d.Ada, twin, readings.Grounds{})
			d.OK(err)
			return parted
		}

		// Both stewards read the shared finding in the twin, and one of them in the paper too.
		finding := d.Quoting(kept, sharedFinding)
		d.Read(d.Ada, finding.ID, "unclear")
		again := d.Mark(d.Ada, twin, instances.NewInstance{Place: desk.Quote(sharedFinding), Claim: string(finding.Claim.ID)}).ID
		d.Read(d.Ada, again, graph.Supports)
		dispute := d.Made(d.Dispute(d.Ada, d.Read(d.Bo, again, graph.Overstates), "supports"))
		mark(d.Bo, twin, "each Monday")
		own := mark(d.Bo, twin, ownFinding)
		d.Read(d.Bo, own, "unclear")
		request := d.Made(d.Examinations.RequestReview(d.Ctx, d.Ada, twin, examinations.NewRequest{Brief: "Look."}))
		examination := d.Made(d.Examinations.TakeUpRequest(d.Ctx, d.Bo, request, nil))
		d.Made(d.Examinations.RecordFinding(d.Ctx, d.Bo, examination, examinations.NewFinding{Place: desk.Quote("forty pots"), Note: "Few."}))
		for _, link := range [][3]string{{citers[0], twin, "Crabs walk sideways"}, {citers[0], kept, "Crabs walk sideways"}, {twin, citers[1], "forty pots"}, {twin, kept, "north wall"}} {
			d.Draw(d.Ada, link[0], desk.Repeats(link[2], link[1], ""))
		}
		d.OK(d.Sources.RecordCorrection(d.Ctx, d.Ada, twin, sources.NewCorrection{CorrectionName: sources.CorrectionName{Kind: graph.Retraction}, Note: "Withdrawn."}))
		d.AddPaper(arxivtest.Invent("2405.00001"))
		before, marked := everything(d, kept, twin, citers[0], citers[1]), d.Source(kept).Totals.Instances
		citing, err := d.Sources.Citations(d.Ctx, twin, graph.In, "", 100)
		d.OK(err)
		var ids []string
		for _, citation := range citing.Items {
			ids = append(ids, citation.ID)
		}
		expect.Equal(t, "the twin's citers", fmt.Sprint(slices.Sorted(slices.Values(ids))), "[arxiv:2404.00001 arxiv:2404.00002]")

		merged := merge(kept)
		expect.Equal(t, "the twin's id leads to", merged.ID, kept)
		expect.Equal(t, "texts", len(merged.Texts), 2)
		expect.Equal(t, "instances", merged.Totals.Instances, marked+4) // two marked in the twin, and the sentences of its two links
		expect.Equal(t, "readings", merged.Totals.Readings, 3)
		expect.Equal(t, "citing sources", merged.CitedBy, 2)
		expect.Equal(t, "the correction", merged.Correction, graph.Retraction)
		expect.Equal(t, "the claim's instances", len(d.Claim(finding.Claim.ID).Instances), 2) // one is the later paper's
		for _, direction := range []graph.Direction{graph.In, graph.Out} {
			drawn, err := d.Links.SourceLinks(d.Ctx, kept, direction, "", 100)
			d.OK(err)
			expect.Equal(t, fmt.Sprint("links ", direction), len(slices.DeleteFunc(drawn.Items, func(link links.Link) bool { return link.Standing != graph.Accepted })), 1)
		}
		expect.Equal(t, "the dispute's source", desk.View(d, d.Disputes.Dispute, dispute).Sources[0].ID, kept)
		expect.Equal(t, "the examination's source", desk.View(d, d.Examinations.Examination, examination).Source.ID, kept)
		found, err := d.Search(d.Ctx, d.Ada, operations.Search{Words: "ferns", Limit: 100, Patience: time.Minute})
		d.OK(err)
		expect.Equal(t, "search finds the twin", strings.Contains(expect.JSON(t, found), twin), false)
		d.Sound()

		unmerge()
		for name, shown := range everything(d, kept, twin, citers[0], citers[1]) {
			expect.Equal(t, name, shown, before[name])
		}

		// What is done while they are one goes with the instance or the text that it was done on.
		merge("https://stemma.example.org/sources/" + kept)
		d.Read(d.Ada, own, graph.Supports)
		later := d.Read(d.Bo, d.Quoting(kept, "Monday").ID, graph.Supports)
		inPaper := mark(d.Ada, kept, "were measured each Monday")
		parted := unmerge()
		expect.Equal(t, "the twin's readings", parted.Totals.Readings, 5)
		expect.Equal(t, "the text that a later reading quotes", desk.View(d, d.Instances.Reading, later).Anchor.Text, parted.Texts[0].Hash)
		expect.Equal(t, "the later instance's source", d.Instance(inPaper).Source.ID, kept)
		expect.Equal(t, "the paper's readings", d.Source(kept).Totals.Readings, 1)
		d.Sound()
	})
}
