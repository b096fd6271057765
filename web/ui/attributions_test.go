package ui_test

import (
	"fmt"
	"net/http"
	"testing"

	"stemma/cmd/testenv/samples"

	"stemma/cmd/testenv/expect"
	"stemma/cmd/testenv/lab"
	"stemma/graph"
	"stemma/ingest/fetch/arxiv/arxivtest"
	"stemma/readings/sources"
)

func TestWhatOthersSayIsSetBesideWhatTheWorkSays(t *testing.T) {
	const (
		faithful   = "Weekly watering reduces leaf loss by 30% compared with daily watering [1]."
		overstated = "Both [1] and [2] showed that anyone can easily raise ferns in shade."
		unmatched  = "Quill [1] found that snails prefer <b>lettuce</b>."
	)
	lab.Each(t, func(t *testing.T, l *lab.Lab) {
		ferns := arxivtest.Invent("2403.00001")
		ferns.Abstract = "We find that shade speeds the growth of ferns indoors, but outdoors the results are mixed."
		s := l.Serve()
		ada := s.Admin()
		review := l.AddPaper(samples.CitingPaper("2404.00002", 1, "We use the pots of [1].", "Ferns are widely studied [1].", unmatched, faithful, overstated))
		ada.Open("/sources/"+review+"/attributions?direction=out").Shows("main", "attributes no finding to a stored source")

		// The cited work comes second, and a post third.
		work := l.AddPaper(ferns)
		list, summary := ada.Attributions(work, "")
		expect.Equal(t, "what is said of it", summary, "suggested strengthened reservation: Both [1] and\nsuggested unclear none: Quill [1] found\nsuggested faithful close: Weekly watering reduces\n")
		ada.Open("/sources/"+work).Shows("#said-of-it", "3 · 1 flagged", "Suggested by the citation check", "Moss on northern walls", "Not stored", "No close match", "<b>lettuce</b>", "Its headline findings").
			Shows("#said-of-it .citing mark", "easily").Shows("#said-of-it .cited mark", "results are mixed").Shows(".source-head", "1 sentence in other sources")
		ada.Open("/sources/"+review).Shows("#said-of-others", overstated, ferns.Abstract, "The cited work in its own words")

		var purposes string
		for _, sentence := range lab.Get[sources.Citations](ada, "/sources/"+work+"/citations?direction=in").Items[0].Sentences {
			purposes += string(sentence.Purpose) + " "
		}
		expect.Equal(t, "the citing sentences", purposes, "finding finding finding method mention ")

		l.Must("add", l.File("post.md", []byte("# Ferns at home\n\nI read [a new paper](https://arxiv.org/abs/2403.00001).\n\nThe authors found that weekly watering reduces leaf loss by 90%.\n")))
		first, _ := ada.Attributions(work, "?limit=2")
		rest, _ := ada.Attributions(work, "?cursor="+first.Next)
		expect.Equal(t, "two pages", fmt.Sprint(first.Total, first.Flagged, first.Items[0].Flagged, first.Items[1].Flagged, len(rest.Items), rest.Items[0].Flagged), "4 2 true true 2 false")
		ada.Open("/sources/"+work+"/attributions").Shows("main", "Ferns at home", "“30%” became “90%”")

		// Decisions outlive new versions of both papers. An open suggestion goes with its sentence.
		lab.Send[any](ada, http.MethodPatch, linkAt(list.Items[0].Link), lab.Fields{"fidelity": "faithful", "reason": "Close enough."})
		lab.Send[any](ada, http.MethodPost, linkAt(list.Items[1].Link)+"/dismiss", nil)
		l.AddPaper(samples.CitingPaper("2404.00002", 2, overstated, unmatched))
		ferns.Version, ferns.Paragraphs = 2, []string{"We find that weekly watering reduces leaf loss by 90%."}
		l.AddPaper(ferns)
		list, summary = ada.Attributions(work, "")
		expect.Equal(t, "after new versions", summary, "accepted faithful reservation: Both [1] and\nsuggested faithful close: The authors found\n")
		expect.Equal(t, "the steward's link", fmt.Sprint(list.Flagged, list.Items[0].Reason, list.Items[0].Relation), fmt.Sprint(0, "Close enough.", graph.CitesAsEvidence))

		l.AddPaper(arxivtest.Invent("2301.00002"))
		list, _ = ada.Attributions(work, "")
		expect.Equal(t, "the work cited with it is stored", list.Items[0].Check.With[0].Stored, true)
	})
}
