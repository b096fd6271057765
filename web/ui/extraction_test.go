package ui_test

import (
	"net/http"
	"strings"
	"testing"

	"stemma/cmd/testenv/expect"
	"stemma/cmd/testenv/lab"
	"stemma/graph"
	"stemma/ingest/fetch/arxiv/arxivtest"
)

func restatingPaper() arxivtest.Paper {
	paper := arxivtest.Invent("2403.00001")
	paper.Paragraphs = []string{
		"We find that weekly watering reduces leaf loss by 30% compared with daily watering.",
		"Compared with daily watering, weekly watering reduced leaf loss by 30%.",
		"We also find that this effect vanishes in clay pots.",
	}
	return paper
}

func TestRestatementsGoWithTheirFinding(t *testing.T) {
	lab.Each(t, func(t *testing.T, l *lab.Lab) {
		s := l.Serve()
		ada, paper := s.Admin(), restatingPaper()
		source := l.AddPaper(paper)
		lead, again := ada.Instance(source, "watering reduces"), ada.Instance(source, "watering reduced")
		expect.Equal(t, "what is restated", again.Restates, lead.ID)
		expect.Equal(t, "the restatement's claim", again.Claim.ID, lead.Claim.ID)
		expect.Equal(t, "tasks for three claims", strings.Count(waiting(ada, ""), "suggested_instance"), 3)

		leaning := ada.Instance(source, "clay pots")
		ada.Open("/sources/"+source).Shows("#"+string(again.ID), "Restatement").Shows("#"+string(leaning.ID), "leans on the text around it")
		lab.Send[any](ada, http.MethodPut, lab.ClaimAt(leaning)+"/wording", lab.Fields{"wording": "In clay pots, weekly watering saves no leaves."})
		expect.Equal(t, "the flag after rewording", ada.Instance(source, "clay pots").Claim.NeedsContext, false)

		lab.Send[any](ada, http.MethodPatch, lab.InstanceAt(lead), lab.Fields{"stance": "qualifies"})
		expect.Equal(t, "the restatement's stance", ada.Instance(source, "watering reduced").Stance, graph.Qualifies)

		// Neither a new division nor a new version that says it once more brings a dismissed finding back.
		lab.Send[any](ada, http.MethodPost, lab.InstanceAt(lead)+"/dismiss", lab.Fields{})
		l.Must("reprocess", "--force", source)
		paper.Version++
		paper.Paragraphs = append(paper.Paragraphs, "In all, weekly watering reduces leaf loss by 30% compared with daily watering.")
		l.AddPaper(paper)
		again = ada.Instance(source, "watering reduced")
		expect.Equal(t, "the restatement", again.Standing, graph.Dismissed)
		expect.Equal(t, "its claim", again.Claim.Standing, graph.Dismissed)
		ada.Open("/sources/"+source).Shows("main", "In all, weekly").Shows("#dismissed", "Dismissed 2")
		expect.Equal(t, "the tasks left", strings.Count(waiting(ada, ""), "suggested_instance"), 1)
	})
}
