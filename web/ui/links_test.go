package e2e

import (
	"fmt"
	"net/http"
	"net/url"
	"testing"

	"stemma/graph"
	"stemma/ingest/fetch/arxiv/arxivtest"
	"stemma/readings/instances"
	"stemma/readings/links"
	"stemma/readings/view"
)

func (l *lab) addProse(id, title string, paragraphs ...string) string {
	l.t.Helper()
	paper := arxivtest.Invent(id)
	paper.Title, paper.Abstract, paper.Paragraphs = title, "A note on "+title+".", paragraphs
	return l.addPaper(paper)
}

func linkAt(link links.Link) string { return "/links/" + string(link.ID) }

func (u *user) link(source string, sent fields) links.Link {
	u.t.Helper()
	return send[links.Link](u, http.MethodPost, "/sources/"+source+"/links", sent)
}

func (u *user) instanceOf(link links.Link) instances.Instance {
	u.t.Helper()
	return get[instances.Instance](u, "/instances/"+string(link.Instance))
}

func TestStewardsDecideOnLinks(t *testing.T) {
	const sentence = "Shade is known to double the growth of every fern."
	eachLab(t, func(t *testing.T, l *lab) {
		s := l.serve()
		ada := s.admin()
		bo, robo := s.invite(ada, "bo", "Bo Marsh", graph.RoleSteward, false), s.invite(ada, "robo", "Robo", graph.RoleSteward, true)
		origin := l.addPaper(arxivtest.Invent("2403.00001"))
		review := l.addProse("2404.00002", "Ferns in Review", sentence, "We find that moss increases the growth of ferns by 40% in damp soil.")
		finding := ada.instance(origin, "shade increases")

		sent := fields{"quote": sentence, "on": "https://arxiv.org/abs/2403.00001", "on_instance": finding.ID, "relation": "repeats", "fidelity": "strengthened", "reason": "12% became *double*."}
		suggested := robo.link(review, sent)
		equal(t, "a model's link", fmt.Sprint(suggested.Standing, suggested.Instance, " by ", suggested.Origin.Person.Name), "suggested by Robo")

		ada.open(linkAt(suggested)).shows(".card", sentence, "Strengthened?", "Suggested by Robo", "Accept", "by 12% over one season")
		ada.submit(linkAt(suggested)+"/accept", url.Values{"revision": {suggested.Revision}}).expect(http.StatusOK)
		accepted := get[links.Link](ada, linkAt(suggested))
		reported := ada.instanceOf(accepted)
		equal(t, "the sentence's instance", fmt.Sprint(reported.Voice, reported.Standing, reported.Claim.ID, reported.Quote), fmt.Sprint(graph.Reported, graph.Accepted, finding.Claim.ID, sentence))
		equal(t, "the same link, sent again", ada.link(review, sent).Revision, accepted.Revision)
		robo.refused(http.StatusConflict, http.MethodPost, "/sources/"+review+"/links", sent)
		ada.refused(http.StatusUnprocessableEntity, http.MethodPost, instanceAt(reported)+"/dismiss", nil)

		// Bo still has the suggestion on his screen.
		stale := bo.refused(http.StatusConflict, http.MethodPost, linkAt(suggested)+"/dismiss", fields{"revision": suggested.Revision})
		contains(t, stale.Detail, "now accepted", "repeats, strengthened")
		sent["fidelity"] = "faithful"
		equal(t, "the revision in a conflict", bo.refused(http.StatusConflict, http.MethodPost, "/sources/"+review+"/links", sent).Revision, accepted.Revision)

		changed := send[links.Link](bo, http.MethodPatch, linkAt(accepted), fields{"fidelity": "distorted", "reason": "Pots, not growth.", "on_quote": "stood in forty pots", "revision": accepted.Revision})
		pots := ada.instance(origin, "stood in forty pots")
		equal(t, "the instance follows the finding", fmt.Sprint(changed.Instance, changed.OnInstance, ada.instanceOf(changed).Claim.ID), fmt.Sprint(reported.ID, pots.ID, pots.Claim.ID))

		send[any](bo, http.MethodPost, linkAt(changed)+"/dismiss", fields{"reason": "It means another paper."})
		equal(t, "the instance of a dismissed link", ada.instanceOf(changed).Standing, graph.Dismissed)
		send[any](ada, http.MethodPost, linkAt(changed)+"/accept", nil)
		equal(t, "the instance of a restored link", ada.instanceOf(changed).Standing, graph.Accepted)
		s.visitor().open(linkAt(changed)).shows("#history", "Link suggested", "12% became", "Link changed", "Repeats, distorted, was repeats, strengthened", "It means another paper.")
		ada.open("/sources/"+origin+"/history").shows("main", "Link accepted", "Ferns in Review →")

		send[any](ada, http.MethodPut, claimAt(pots)+"/steward", fields{"handle": "ada"})
		contains(t, bo.refused(http.StatusForbidden, http.MethodPatch, linkAt(changed), fields{"fidelity": "faithful"}).Detail, "Ada Quill")

		// A finding that has been read stays the source's own, under its own claim, whatever becomes of its link.
		own := ada.instance(review, "moss increases")
		send[any](ada, http.MethodPost, instanceAt(own)+"/readings", fields{"verdict": "supports"})
		ada.open(instanceAt(own)+"/link").shows("main", "moss increases")
		ada.submit("/sources/"+review+"/links", url.Values{
			"instance": {string(own.ID)}, "on": {s.url + "/sources/" + url.QueryEscape(origin)}, "relation": {"summarises"}, "fidelity": {"unclear"},
		}).expect(http.StatusOK).shows(".card", "Summarises", "Unclear", "Ada Quill")
		latest := get[view.List[links.Link]](ada, "/sources/"+origin+"/links?direction=in").Items[0]
		send[any](ada, http.MethodPost, linkAt(latest)+"/dismiss", nil)
		kept := ada.instanceOf(latest)
		equal(t, "a finding that was read", fmt.Sprint(kept.ID, kept.Voice, kept.Standing, kept.Claim.ID), fmt.Sprint(own.ID, graph.Own, graph.Accepted, own.Claim.ID))

		for _, bad := range []struct {
			field string
			sent  fields
		}{
			{"on", fields{"on": review}}, {"on", fields{"on": "arxiv:2501.99999"}}, {"on_instance", fields{"on": origin, "on_instance": own.ID}},
			{"on_quote", fields{"on": origin, "on_quote": "ferns can fly"}}, {"instance", fields{"on": origin, "instance": finding.ID}},
		} {
			bad.sent["quote"], bad.sent["relation"], bad.sent["fidelity"] = "in damp soil", "repeats", "faithful"
			equal(t, fmt.Sprint("the field at fault in ", bad.sent), ada.refused(http.StatusUnprocessableEntity, http.MethodPost, "/sources/"+review+"/links", bad.sent).Field, bad.field)
		}
	})
}
