package ingest

import (
	"strings"
	"testing"

	"stemma/graph"
	"stemma/ingest/fetch/arxiv/arxivtest"
)

func TestRespeltQuotesKeepTheirDismissalsAndFindings(t *testing.T) {
	eachRig(t, func(r *rig) {
		r.Offline = true
		p, paper := r.start(), arxivtest.Invent(fern)
		source := r.stored(r.upload(p, paper.Page()))
		examination := &graph.Examination{Meta: graph.Meta{Key: graph.NewKey(graph.LabelExamination)}, Source: source.Key}
		finding := &graph.Finding{Meta: graph.Meta{Key: graph.NewKey(graph.LabelFinding)}, Examination: examination.Key, Source: source.Key, Quote: paper.Abstract}
		r.must(r.Graph.Update(r.Context(), "", func(tx *graph.Tx) error {
			for _, instance := range r.instances(source) {
				instance.Standing = graph.Dismissed
				tx.Put(instance)
			}
			tx.Put(examination, finding)
			tx.Log(graph.Event{Kind: "edited"})
			return nil
		}))

		paper.Abstract = strings.Replace(paper.Abstract, "ferns", "ferns [4]", 1)
		source = r.stored(r.upload(p, paper.Page()))
		for _, instance := range r.instances(source) {
			if _, anchored := instance.AnchorIn(source.CurrentText); !anchored || instance.Standing != graph.Dismissed {
				r.Errorf("%q is %s, with anchors %+v", instance.Quote, instance.Standing, instance.Anchors)
			}
		}
		finding, err := graph.Load[graph.Finding](r.Context(), r.Graph, finding.Key)
		r.must(err)
		if len(finding.Anchors) != 1 || finding.Anchors[0].Exact != paper.Abstract || finding.Anchors[0].Text != source.CurrentText {
			r.Errorf("the finding's anchors are %+v", finding.Anchors)
		}
	})
}
