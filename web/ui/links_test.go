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
	"stemma/readings/instances"
	"stemma/readings/links"
	"stemma/readings/view"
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

func instanceOf(u *lab.User, link links.Link) instances.Instance {
	u.T.Helper()
	return lab.Get[instances.Instance](u, "/instances/"+string(link.Instance))
}

func TestStewardsDecideOnLinks(t *testing.T) {
	const sentence = "Shade is known to double the growth of every fern."
	lab.Each(t, func(t *testing.T, l *lab.Lab) {
		s := l.Serve()
		ada := s.Admin()
		bo, robo := s.Invite(ada, "bo", "Bo Marsh", graph.RoleSteward, false), s.Invite(ada, "robo", "Robo", graph.RoleSteward, true)
		origin := l.AddPaper(arxivtest.Invent("2403.00001"))
		review := addProse(l, "2404.00002", "Ferns in Review", sentence, "We find that moss increases the growth of ferns by 40% in damp soil.")
		finding := ada.Instance(origin, "shade increases")

		sent := lab.Fields{"quote": sentence, "on": "https://arxiv.org/abs/2403.00001", "on_instance": finding.ID, "relation": "repeats", "fidelity": "strengthened", "reason": "12% became *double*."}
		suggested := drawLink(robo, review, sent)
		expect.Equal(t, "a model's link", fmt.Sprint(suggested.Standing, suggested.Instance, " by ", suggested.Origin.Person.Name), "suggested by Robo")

		ada.Open(linkAt(suggested)).Shows(".card", sentence, "Strengthened?", "Suggested by Robo", "Accept", "by 12% over one season")
		ada.Submit(linkAt(suggested)+"/accept", url.Values{"revision": {suggested.Revision}}).Expect(http.StatusOK)
		accepted := lab.Get[links.Link](ada, linkAt(suggested))
		reported := instanceOf(ada, accepted)
		expect.Equal(t, "the sentence's instance", fmt.Sprint(reported.Voice, reported.Standing, reported.Claim.ID, reported.Quote), fmt.Sprint(graph.Reported, graph.Accepted, finding.Claim.ID, sentence))
		expect.Equal(t, "the same link, sent again", drawLink(ada, review, sent).Revision, accepted.Revision)
		robo.Refused(http.StatusConflict, http.MethodPost, "/sources/"+review+"/links", sent)
		ada.Refused(http.StatusUnprocessableEntity, http.MethodPost, lab.InstanceAt(reported)+"/dismiss", nil)

		// Bo still has the suggestion on his screen.
		stale := bo.Refused(http.StatusConflict, http.MethodPost, linkAt(suggested)+"/dismiss", lab.Fields{"revision": suggested.Revision})
		expect.Contains(t, stale.Detail, "now accepted", "repeats, strengthened")
		sent["fidelity"] = "faithful"
		expect.Equal(t, "the revision in a conflict", bo.Refused(http.StatusConflict, http.MethodPost, "/sources/"+review+"/links", sent).Revision, accepted.Revision)

		changed := lab.Send[links.Link](bo, http.MethodPatch, linkAt(accepted), lab.Fields{"fidelity": "distorted", "reason": "Pots, not growth.", "on_quote": "stood in forty pots", "revision": accepted.Revision})
		pots := ada.Instance(origin, "stood in forty pots")
		expect.Equal(t, "the instance follows the finding", fmt.Sprint(changed.Instance, changed.OnInstance, instanceOf(ada, changed).Claim.ID), fmt.Sprint(reported.ID, pots.ID, pots.Claim.ID))

		lab.Send[any](bo, http.MethodPost, linkAt(changed)+"/dismiss", lab.Fields{"reason": "It means another paper."})
		expect.Equal(t, "the instance of a dismissed link", instanceOf(ada, changed).Standing, graph.Dismissed)
		lab.Send[any](ada, http.MethodPost, linkAt(changed)+"/accept", nil)
		expect.Equal(t, "the instance of a restored link", instanceOf(ada, changed).Standing, graph.Accepted)
		s.Visitor().Open(linkAt(changed)).Shows("#history", "Link suggested", "12% became", "Link changed", "Repeats, distorted, was repeats, strengthened", "It means another paper.")
		ada.Open("/sources/"+origin+"/history").Shows("main", "Link accepted", "Ferns in Review →")

		lab.Send[any](ada, http.MethodPut, lab.ClaimAt(pots)+"/steward", lab.Fields{"handle": "ada"})
		expect.Contains(t, bo.Refused(http.StatusForbidden, http.MethodPatch, linkAt(changed), lab.Fields{"fidelity": "faithful"}).Detail, "Ada Quill")

		// A finding that has been read stays the source's own, under its own claim, whatever becomes of its link.
		own := ada.Instance(review, "moss increases")
		lab.Send[any](ada, http.MethodPost, lab.InstanceAt(own)+"/readings", lab.Fields{"verdict": "supports"})
		ada.Open(lab.InstanceAt(own)+"/link").Shows("main", "moss increases")
		ada.Submit("/sources/"+review+"/links", url.Values{
			"instance": {string(own.ID)}, "on": {s.URL + "/sources/" + url.QueryEscape(origin)}, "relation": {"summarises"}, "fidelity": {"unclear"},
		}).Expect(http.StatusOK).Shows(".card", "Summarises", "Unclear", "Ada Quill")
		latest := lab.Get[view.List[links.Link]](ada, "/sources/"+origin+"/links?direction=in").Items[0]
		lab.Send[any](ada, http.MethodPost, linkAt(latest)+"/dismiss", nil)
		kept := instanceOf(ada, latest)
		expect.Equal(t, "a finding that was read", fmt.Sprint(kept.ID, kept.Voice, kept.Standing, kept.Claim.ID), fmt.Sprint(own.ID, graph.Own, graph.Accepted, own.Claim.ID))

		for _, bad := range []struct {
			field string
			sent  lab.Fields
		}{
			{"on", lab.Fields{"on": review}}, {"on", lab.Fields{"on": "arxiv:2501.99999"}}, {"on_instance", lab.Fields{"on": origin, "on_instance": own.ID}},
			{"on_quote", lab.Fields{"on": origin, "on_quote": "ferns can fly"}}, {"instance", lab.Fields{"on": origin, "instance": finding.ID}},
		} {
			bad.sent["quote"], bad.sent["relation"], bad.sent["fidelity"] = "in damp soil", "repeats", "faithful"
			expect.Equal(t, fmt.Sprint("the field at fault in ", bad.sent), ada.Refused(http.StatusUnprocessableEntity, http.MethodPost, "/sources/"+review+"/links", bad.sent).Field, bad.field)
		}
	})
}
