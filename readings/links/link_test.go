package links_test

import (
	"fmt"
	"testing"

	"stemma/cmd/testenv/desk"
	"stemma/cmd/testenv/expect"
	"stemma/graph"
	"stemma/readings"
	"stemma/readings/instances"
	"stemma/readings/links"
)

const mossFinding = "We find that moss increases the growth of ferns by 40% in damp soil."

func TestStewardsDecideOnLinks(t *testing.T) {
	desk.Each(t, func(t *testing.T, d *desk.Desk) {
		const sentence = "Shade is known to double the growth of every fern."
		review := d.AddProse("2404.00002", "Ferns in Review", sentence, mossFinding)
		finding := d.Quoting(d.Paper, "shade increases")
		record := func(by readings.Caller, sent links.NewLink) error {
			return desk.Err(d.Links.RecordLink(d.Ctx, by, review, sent))
		}

		sent := desk.Repeats(sentence, "https://arxiv.org/abs/"+desk.PaperID, finding.ID)
		sent.Fidelity, sent.Reason = "strengthened", "12% became *double*."
		suggested := d.Draw(d.Robo, review, sent)
		key := suggested.ID
		expect.Equal(t, "a model's link", fmt.Sprint(suggested.Standing, suggested.Instance, " by ", suggested.Origin.Person.Name), "suggested by Robo")

		d.OK(d.Links.AcceptLink(d.Ctx, d.Ada, key, links.LinkAnswer{Revision: suggested.Revision}))
		accepted := d.Link(key)
		reported := d.Instance(accepted.Instance)
		expect.Equal(t, "the sentence's instance", fmt.Sprint(reported.Voice, reported.Standing, reported.Claim.ID, reported.Quote), fmt.Sprint(graph.Reported, graph.Accepted, finding.Claim.ID, sentence))
		expect.Equal(t, "the same link, sent again", d.Draw(d.Ada, review, sent).Revision, accepted.Revision)
		d.Refused(readings.ErrStale, record(d.Robo, sent))
		d.Refused(readings.ErrInvalid, d.Instances.DismissInstance(d.Ctx, d.Ada, reported.ID, instances.Decision{}))

		// Bo still has the suggestion on his screen.
		d.Refused(readings.ErrStale, d.Links.DismissLink(d.Ctx, d.Bo, key, links.LinkAnswer{Revision: suggested.Revision}), "now accepted", "repeats, strengthened")
		sent.Fidelity = graph.Faithful
		expect.Equal(t, "the revision in a conflict", d.Refused(readings.ErrStale, record(d.Bo, sent)).Revision, accepted.Revision)

		d.OK(d.Links.EditLink(d.Ctx, d.Bo, key, links.LinkEdit{Fidelity: "distorted", Reason: new("Pots, not growth."), OnQuote: "stood in forty pots", Revision: accepted.Revision}))
		changed, pots := d.Link(key), d.Quoting(d.Paper, "stood in forty pots")
		expect.Equal(t, "the instance follows the finding", fmt.Sprint(changed.Instance, changed.OnInstance, d.Instance(changed.Instance).Claim.ID), fmt.Sprint(reported.ID, pots.ID, pots.Claim.ID))

		d.OK(d.Links.DismissLink(d.Ctx, d.Bo, key, links.LinkAnswer{Reason: "It means another paper."}))
		expect.Equal(t, "the instance of a dismissed link", d.Instance(reported.ID).Standing, graph.Dismissed)
		d.OK(d.Links.AcceptLink(d.Ctx, d.Ada, key, links.LinkAnswer{}))
		expect.Equal(t, "the instance of a restored link", d.Instance(reported.ID).Standing, graph.Accepted)

		d.OK(d.HandOver(d.Ada, pots.Claim.ID, "ada"))
		d.Refused(readings.ErrForbidden, d.Links.EditLink(d.Ctx, d.Bo, key, links.LinkEdit{Fidelity: graph.Faithful}), "Ada Quill")
	})
}

func TestAFindingThatWasReadStaysItsSourcesOwnWhateverBecomesOfItsLink(t *testing.T) {
	desk.Each(t, func(t *testing.T, d *desk.Desk) {
		review := d.AddProse("2404.00002", "Ferns in Review", mossFinding)
		own := d.Quoting(review, "moss increases")
		d.Read(d.Ada, own.ID, graph.Supports)
		link := d.Draw(d.Ada, review, links.NewLink{Instance: own.ID, On: d.Paper, Relation: "summarises", Fidelity: "unclear"})
		d.OK(d.Links.DismissLink(d.Ctx, d.Ada, link.ID, links.LinkAnswer{}))
		kept := d.Instance(link.Instance)
		expect.Equal(t, "the finding", fmt.Sprint(kept.ID, kept.Voice, kept.Standing, kept.Claim.ID), fmt.Sprint(own.ID, graph.Own, graph.Accepted, own.Claim.ID))
	})
}

func TestABadLinkNamesTheFieldAtFault(t *testing.T) {
	desk.Each(t, func(t *testing.T, d *desk.Desk) {
		review := d.AddProse("2404.00002", "Ferns in Review", mossFinding)
		for _, bad := range []struct {
			field string
			sent  links.NewLink
		}{
			{"on", links.NewLink{On: review}},
			{"on", links.NewLink{On: "arxiv:2501.99999"}},
			{"on_instance", links.NewLink{On: d.Paper, OnInstance: d.Quoting(review, "moss increases").ID}},
			{"on_quote", links.NewLink{On: d.Paper, OnQuote: "ferns can fly"}},
			{"instance", links.NewLink{On: d.Paper, Instance: d.Quoting(d.Paper, "shade increases").ID}},
		} {
			bad.sent.Quote, bad.sent.Relation, bad.sent.Fidelity = "in damp soil", "repeats", graph.Faithful
			refusal := d.Refused(readings.ErrInvalid, desk.Err(d.Links.RecordLink(d.Ctx, d.Ada, review, bad.sent)))
			expect.Equal(t, fmt.Sprint("the field at fault in ", bad.sent), refusal.Field, bad.field)
		}
	})
}
