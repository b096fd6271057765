package questions_test

import (
	"bytes"
	"testing"

	"stemma/cmd/testenv/desk"
	"stemma/graph"
	"stemma/ingest/fetch/arxiv/arxivtest"
	"stemma/readings/assist/stance"
	"stemma/readings/links"
	"stemma/readings/questions"
	"stemma/readings/sources"
)

func TestARowNamesItsTableItsRetractionAndItsAlarms(t *testing.T) {
	const (
		pointer = `increases tomato weight. <a class="ltx_ref" href="#S1.T1">Table 1</a> shows this.`
		weights = `<figure class="ltx_table" id="S1.T1"><figcaption class="ltx_caption"><span class="ltx_tag ltx_tag_table">Table 1: </span>Tomato weight by bed.</figcaption>
<table class="ltx_tabular"><tr><th>Bed</th><th>Grams</th></tr><tr><td>Mulch</td><td>140</td></tr><tr><td>Bare</td><td>110</td></tr></table></figure></section>`
		borrowed = "Our pots follow the layout of the beds."
	)
	desk.Each(t, func(t *testing.T, d *desk.Desk) {
		paper := arxivtest.Invent("2403.00002")
		paper.Paragraphs = []string{yes}
		paper.HTML = bytes.Replace(paper.Page(), []byte("increases tomato weight."), []byte(pointer), 1)
		paper.HTML = bytes.Replace(paper.HTML, []byte("</section>"), []byte(weights), 1)
		retracted, resting := d.AddPaper(paper), d.AddProse("2403.00003", "Pots", no, borrowed)
		d.Draw(d.Ada, resting, links.NewLink{Place: desk.Quote(borrowed), On: retracted, Relation: "cites_as_evidence", Fidelity: graph.Faithful})
		d.OK(d.Sources.RecordCorrection(d.Ctx, d.Ada, retracted, sources.NewCorrection{CorrectionName: sources.CorrectionName{Kind: graph.Retraction}, Note: "The journal says so."}))

		table := ask(d, questions.Question{Text: asked})
		expectRows(d, table, stances{retracted: stance.Affirms, resting: stance.Denies})
		rows := map[string]questions.Row{}
		for _, row := range table.Rows {
			rows[row.Source.ID] = row
		}
		if got := rows[retracted].Evidence; got == nil || got.Label != "Table 1" || got.Passage != "S1.T1" {
			t.Errorf("the table is %+v", got)
		}
		if got := rows[retracted].Corrections; len(got) != 1 || got[0].Kind != graph.Retraction {
			t.Errorf("the corrections are %+v", got)
		}
		if got := rows[resting]; len(got.Alarms) != 1 || len(got.Alarms[0].Cause.Corrections) != 1 || got.Evidence != nil || len(got.Corrections) > 0 {
			t.Errorf("the row that rests on it is %+v", got)
		}
	})
}
