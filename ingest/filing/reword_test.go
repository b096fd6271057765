package filing_test

import (
	"testing"
	"time"

	"stemma/cmd/testenv/desk"
	"stemma/cmd/testenv/expect"
	"stemma/graph"
	"stemma/ingest/fetch/arxiv/arxivtest"
	"stemma/readings/instances"
)

func TestOnlyUntouchedSuggestionsAreWordedAgain(t *testing.T) {
	paper := arxivtest.Invent(desk.PaperID)
	paper.Abstract = "We grew ferns in deep shade (DS). We find that DS speeds their growth. We find that mosses need no DS at all."
	desk.EachWith(t, paper, func(t *testing.T, d *desk.Desk) {
		free, accepted := d.Quoting(d.Paper, "DS speeds"), d.Quoting(d.Paper, "mosses need")
		for key, wording := range map[graph.Key]string{free.Claim.ID: "DS speeds their growth.", accepted.Claim.ID: "Mosses need no DS at all."} {
			d.OK(d.Graph.Update(d.Ctx, "", func(tx *graph.Tx) error {
				claim, err := graph.Load[graph.Claim](d.Ctx, d.Graph, key)
				d.OK(err)
				claim.Wording = wording
				tx.Put(claim)
				tx.Log(graph.Event{Kind: graph.EventClaimReworded, Value: wording, About: []graph.Key{key}})
				return nil
			}))
		}
		d.OK(d.Instances.AcceptInstance(d.Ctx, d.Bo, accepted.ID, instances.Decision{}))

		again, err := d.Reprocess(d.Ctx, d.Ada, d.Paper, true)
		d.OK(err)
		d.OK(desk.Err(d.Submission(d.Ctx, d.Ada, again.Items[0].ID, time.Minute)))
		expect.Equal(t, "the suggestion", d.Claim(free.Claim.ID).Wording, "Deep shade (DS) speeds their growth.")
		expect.Equal(t, "its quote", d.Instance(free.ID).Quote, "We find that DS speeds their growth.")
		expect.Equal(t, "the accepted claim", d.Claim(accepted.Claim.ID).Wording, "Mosses need no DS at all.")
		d.Sound()
	})
}
