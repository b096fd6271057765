package e2e

import (
	"net/http"
	"strings"
	"testing"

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
	eachLab(t, func(t *testing.T, l *lab) {
		s := l.serve()
		ada, paper := s.admin(), restatingPaper()
		source := l.addPaper(paper)
		lead, again := ada.instance(source, "watering reduces"), ada.instance(source, "watering reduced")
		equal(t, "what is restated", again.Restates, lead.ID)
		equal(t, "the restatement's claim", again.Claim.ID, lead.Claim.ID)
		equal(t, "tasks for three claims", strings.Count(ada.waiting(""), "suggested_instance"), 3)

		leaning := ada.instance(source, "clay pots")
		ada.open("/sources/"+source).shows("#"+string(again.ID), "Restatement").shows("#"+string(leaning.ID), "leans on the text around it")
		send[any](ada, http.MethodPut, claimAt(leaning)+"/wording", fields{"wording": "In clay pots, weekly watering saves no leaves."})
		equal(t, "the flag after rewording", ada.instance(source, "clay pots").Claim.NeedsContext, false)

		send[any](ada, http.MethodPatch, instanceAt(lead), fields{"stance": "qualifies"})
		equal(t, "the restatement's stance", ada.instance(source, "watering reduced").Stance, graph.Qualifies)

		// Neither a new division nor a new version that says it once more brings a dismissed finding back.
		send[any](ada, http.MethodPost, instanceAt(lead)+"/dismiss", fields{})
		l.must("reprocess", "--force", source)
		paper.Version++
		paper.Paragraphs = append(paper.Paragraphs, "In all, weekly watering reduces leaf loss by 30% compared with daily watering.")
		l.addPaper(paper)
		again = ada.instance(source, "watering reduced")
		equal(t, "the restatement", again.Standing, graph.Dismissed)
		equal(t, "its claim", again.Claim.Standing, graph.Dismissed)
		ada.open("/sources/"+source).shows("main", "In all, weekly").shows("#dismissed", "Dismissed 2")
		equal(t, "the tasks left", strings.Count(ada.waiting(""), "suggested_instance"), 1)
	})
}
