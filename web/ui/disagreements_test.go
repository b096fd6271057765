package ui_test

import (
	"fmt"
	"net/http"
	"testing"

	"stemma/cmd/testenv/expect"
	"stemma/cmd/testenv/lab"
	"stemma/graph"
	"stemma/ingest/fetch/arxiv/arxivtest"
	"stemma/readings/disagreements"
	"stemma/readings/instances"
	"stemma/web/api"
)

func addFinding(l *lab.Lab, id, title, abstract string, body ...string) string {
	paper := arxivtest.Invent(id)
	body = append(body, "The plots of "+title+" were weeded by hand.")
	paper.Title, paper.Abstract, paper.Paragraphs = title, abstract, body
	return l.AddPaper(paper)
}

// sidesOf gives each disagreement as its standing and its two sources.
func sidesOf(u *lab.User, query string) (listed []string) {
	list := lab.Get[disagreements.Disagreements](u, "/disagreements?wait=60"+query)
	expect.Equal(u.T, "done", list.Done, true)
	for _, item := range list.Items {
		listed = append(listed, fmt.Sprint(item.Standing, " ", item.Affirms.Source.ID, " ", item.Denies.Source.ID))
	}
	return listed
}

func TestDisagreementsFollowTheSourcesAndPeople(t *testing.T) {
	lab.Each(t, func(t *testing.T, l *lab.Lab) {
		s := l.Serve("--public-url", "http://stemma.example.org")
		ada, visitor := s.Admin(), s.Visitor()
		listed := func(u *lab.User) string { return fmt.Sprint(sidesOf(u, "")) }
		yes := addFinding(l, "2403.00001", "Mulch in Spring", "We find that mulch increases yield by 12%.")
		addFinding(l, "2403.00002", "A Review of Beds", "We review the care of beds.", "Previous work found that mulch reduces yield in many beds.")
		addFinding(l, "2403.00003", "Mulch in Spring", "We find that mulch does not increase yield.")
		expect.Equal(t, "with a report and a twin", listed(ada), "[]")
		visitor.Open("/disagreements").Shows("main", "No clear disagreement among 3 sources")
		l.Must("remove", "arxiv:2403.00003", "--yes")

		no := addFinding(l, "2403.00004", "Autumn Trials", "We ran trials in autumn.", "We find that mulch did not increase yield in the quarry beds.")
		lab.Send[any](ada, http.MethodPut, "/sources/"+no+"/facts/licence", lab.Fields{"value": "All rights reserved"})
		suggested := fmt.Sprint("[suggested ", yes, " ", no, "]")
		expect.Equal(t, "with a new source", listed(ada), suggested)
		expect.Equal(t, "what a visitor gets of a closed body", listed(visitor), "[]")
		ada.Open("/disagreements").Shows("main", "Mulch increases yield.", "Suggested", "by 12%", "quarry beds", "by words alone")
		lab.Send[any](ada, http.MethodPost, "/collections", lab.Fields{"name": "empty"})
		expect.Equal(t, "in an empty collection", len(sidesOf(ada, "&collection=empty")), 0)
		ada.Assistant().Refused("find_disagreements", lab.Fields{"collection": "nowhere"}, "nowhere")

		lab.Send[any](ada, http.MethodPost, lab.InstanceAt(ada.Instance(no, "quarry"))+"/dismiss", lab.Fields{})
		expect.Equal(t, "after a dismissal", listed(ada), "[]")

		marked := lab.Send[instances.Instance](ada, http.MethodPost, "/sources/"+yes+"/instances", lab.Fields{"quote": "were weeded by hand", "wording": "Weeding is needed."})
		lab.Send[any](ada, http.MethodPost, "/sources/"+no+"/instances", lab.Fields{"quote": "We ran trials", "claim": marked.Claim.ID, "stance": graph.Denies})
		other := addFinding(l, "2403.00005", "Winter Trials", "We find that straw mulch reduces yield.")
		expect.Equal(t, "with people's first", listed(ada), fmt.Sprint("[accepted ", yes, " ", no, " suggested ", yes, " ", other, "]"))
		l.Must("remove", yes, "--yes")
		expect.Equal(t, "after a removal", listed(ada), "[]")
	})
}

func TestWhoElseSpeaksToAClaim(t *testing.T) {
	lab.Each(t, func(t *testing.T, l *lab.Lab) {
		s := l.Serve()
		ada := s.Admin()
		own := addFinding(l, "2403.00001", "Mulch in Spring", "We find that mulch significantly increases yield by 12% on the Beds benchmark.")
		other := addFinding(l, "2403.00002", "Autumn Trials", "We find that mulch does not increase yield.")
		claim := lab.ClaimAt(ada.Instance(own, "mulch"))

		table := lab.Get[api.EvidenceTable](ada, claim+"/others")
		expect.Equal(t, "the general wording", table.Statement, "Mulch increases yield.")
		expect.Equal(t, "the rows", len(table.Rows), 1)
		expect.Equal(t, "the other source", fmt.Sprint(table.Rows[0].Source, " ", table.Rows[0].Stance), other+" denies")
		ada.Open(claim).Shows("#others", "Read the other sources")
		ada.Open(claim+"/others").Shows("#answer", "Autumn Trials", "does not increase yield")
		if text, failed := ada.Assistant().Try("who_else", lab.Fields{"claim": ada.Instance(own, "mulch").Claim.ID}); failed {
			t.Errorf("who_else failed: %s", text)
		}
	})
}
