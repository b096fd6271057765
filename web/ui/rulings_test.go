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

func TestARulingShowsBesideWhatItJudged(t *testing.T) {
	lab.Each(t, func(t *testing.T, l *lab.Lab) {
		c := newCourt(l)
		cy, di, claim := c.judges[0], c.judges[1], lab.ClaimAt(c.instance)
		h := c.dispute(lab.Fields{})
		expect.Equal(t, "Ada's tasks", disputeTasks(c.ada), "your_move ")
		expect.Equal(t, "the basis", h.agreeAndRule(cy, "overstates", "supports").Ruling.Basis, graph.AgreementRejected)
		cy.Open(lab.SourceAt(c.source)).Shows(".margin", "Upheld by a ruling", "overstates its evidence Overruled: supports").Shows("#history", "Disputed", "Upheld: Affirms the claim, and its evidence supports it")
		c.dispute(lab.Fields{}).agreeAndRule(di, "overstates", "overstates")
		c.Visitor().Open(claim).Shows("main", "by a ruling")

		link := drawLink(c.bo, l.AddPaper(arxivtest.Invent("2403.00002")), lab.Fields{"quote": "forty pots along a north wall", "on": c.source, "relation": "repeats", "fidelity": "faithful"})
		h = c.dispute(lab.Fields{"subject": link.ID, "verdict": "distorted"})
		h.agreeAndRule(cy, "distorted", "distorted")
		cy.Open(h.path).Shows("#ruling", "“Distorted” stands")
	})
}

func TestARulingShowsWithoutItsReadingsAndSaysWhenItHasEnded(t *testing.T) {
	lab.Each(t, func(t *testing.T, l *lab.Lab) {
		c := newCourt(l)
		cy, h := c.judges[0], c.dispute(lab.Fields{})
		h.agreeAndRule(cy, "overstates", "overstates")
		for _, u := range []*lab.User{c.ada, c.bo} {
			lab.Send[any](u, http.MethodPost, "/readings/"+string(c.read(u, "unclear"))+"/withdraw", lab.Fields{"reason": "Enough."})
		}
		cy.Open(lab.SourceAt(c.source)).Shows(".margin", "Overstates", "By a ruling").Shows(".margin .dispute-link", "Dispute")
		expect.Contains(t, l.Must("show", c.source), "ruled")
		listed, _ := cy.Assistant().Try("get_claim", lab.Fields{"claim": c.instance.Claim.ID})
		expect.Contains(t, listed, `"ruled":"overstates"`)

		paper := arxivtest.Invent("2403.00001")
		paper.Version, paper.Abstract = 2, strings.Replace(paper.Abstract, "12%", "2%", 1)
		l.AddPaper(paper)
		c.bo.Open(h.path).Shows("#ruling", "does not count any more")
	})
}
