package ui_test

import (
	"net/http"
	"net/url"
	"testing"

	"stemma/cmd/testenv/lab"
	"stemma/graph"
	"stemma/ingest/fetch/arxiv/arxivtest"
	"stemma/readings/links"
)

func addProse(l *lab.Lab, id, title string, paragraphs ...string) string {
	l.T.Helper()
	paper := arxivtest.Invent(id)
	paper.Title, paper.Abstract, paper.Paragraphs = title, "A note on "+title+".", paragraphs
	return l.AddPaper(paper)
}

func linkAt(link links.Link) string { return "/links/" + string(link.ID) }

func drawLink(u *lab.User, source string, sent lab.Fields) links.Link {
	u.T.Helper()
	return lab.Send[links.Link](u, http.MethodPost, "/sources/"+source+"/links", sent)
}

func TestLinksAreDecidedOnThePages(t *testing.T) {
	lab.EachBench(t, func(_ *testing.T, w lab.Bench) {
		const sentence = "Shade is known to double the growth of every fern."
		robo := w.Invite(w.Ada, "robo", "Robo", graph.RoleSteward, true)
		review := addProse(w.Lab, "2404.00002", "Ferns in Review", sentence, "We find that moss increases the growth of ferns by 40% in damp soil.")
		suggested := drawLink(robo, review, lab.Fields{
			"quote": sentence, "on_instance": w.Ada.Instance(w.ID, "shade increases").ID, "relation": "repeats", "fidelity": "strengthened", "reason": "12% became *double*.",
		})
		link := linkAt(suggested)
		w.Ada.Open(link).Shows(".card", sentence, "Strengthened?", "Suggested by Robo", "Accept", "by 12% over one season")
		w.Ada.Submit(link+"/accept", url.Values{"revision": {suggested.Revision}}).Expect(http.StatusOK)
		lab.Send[any](w.Bo, http.MethodPatch, link, lab.Fields{"fidelity": "distorted", "reason": "Pots, not growth.", "on_quote": "stood in forty pots"})
		lab.Send[any](w.Bo, http.MethodPost, link+"/dismiss", lab.Fields{"reason": "It means another paper."})
		w.Visitor().Open(link).Shows("#history", "Link suggested", "12% became", "Link changed", "Repeats, distorted, was repeats, strengthened", "It means another paper.")
		w.Ada.Open(w.Source+"/history").Shows("main", "Link accepted", "Ferns in Review →")

		own := w.Ada.Instance(review, "moss increases")
		w.Ada.Open(lab.InstanceAt(own)+"/link").Shows("main", "moss increases")
		w.Ada.Submit("/sources/"+review+"/links", url.Values{
			"instance": {string(own.ID)}, "on": {w.URL + "/sources/" + url.QueryEscape(w.ID)}, "relation": {"summarises"}, "fidelity": {"unclear"},
		}).Expect(http.StatusOK).Shows(".card", "Summarises", "Unclear", "Ada Quill")
	})
}
