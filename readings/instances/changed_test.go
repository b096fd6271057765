package instances_test

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"stemma/cmd/testenv/desk"
	"stemma/cmd/testenv/expect"
	"stemma/graph"
	"stemma/ingest/intake"
	"stemma/readings"
	"stemma/readings/examinations"
	"stemma/readings/instances"
	"stemma/readings/links"
	"stemma/readings/tasks"
	"stemma/readings/texts"
)

func TestAChangedSentenceOrTableAsksForAnotherLook(t *testing.T) {
	const (
		denied   = "Shade cloth raises the yield of lettuce in summer"
		narrowed = "Mulch keeps the beds damp for a week"
		dosed    = "The seedlings were sprayed each dawn"
		moved    = "Slugs avoided every leaf that had been sprayed with tea"
		tabled   = "Heads were heavier under the cloth"
		drawing  = "Moss is known to keep soil cool"
		first    = "# Lettuce\n\n" + denied + ".\n\n" + narrowed + ".\n\n" + dosed + " with 5 mM salt.\n\n" + moved + ".\n\n" + tabled + ".\n\n" + drawing + ".\n\n" +
			"| Bed | Grams |\n|---|---|\n| Cloth | 410 |\n| Open | 300 |\n"
	)
	second := strings.NewReplacer("Shade cloth", "We find no evidence that shade cloth", "a week", "a week only when they are flooded", "mM", "mm",
		moved+".\n\n", "", "soil cool.", "soil cool, or so it was thought. "+strings.Replace(moved, " that", "\nthat", 1)+".", "410", "290").Replace(first)
	desk.Each(t, func(t *testing.T, d *desk.Desk) {
		id := d.Add(intake.Upload{Name: "first.md", Data: []byte(first)})
		// attach gives the hash of the text that it adds.
		attach := func(text string) string {
			d.Add(intake.Upload{Name: "next.md", Data: []byte(text), To: id})
			return slices.MaxFunc(d.Source(id).Texts, func(a, b texts.TextSummary) int { return cmp.Compare(a.Retrieved, b.Retrieved) }).Hash
		}
		choose := func(hash string) { d.OK(desk.Err(d.Refiling().Choose(d.Ctx, d.Ada, id, hash, readings.Grounds{}))) }
		read := func(quote string, weighed ...string) graph.Key {
			reading := instances.NewReading{Verdict: graph.Supports, Weighed: weighed}
			return d.Mark(d.Ada, id, instances.NewInstance{Place: desk.Quote(quote), Reading: &reading}).Readings[0].ID
		}
		v1 := desk.View(d, d.Texts.Text, id)
		all := []graph.Key{read(denied), read(narrowed), read(dosed), read(moved), read(tabled, v1.Passages[len(v1.Passages)-1].ID)}
		shown := func(n int) instances.Reading { return desk.View(d, d.Instances.Reading, all[n]) }
		link := d.Draw(d.Ada, id, desk.Repeats(drawing, d.Paper, "")).ID
		request := d.Made(d.Examinations.RequestReview(d.Ctx, d.Ada, id, examinations.NewRequest{Brief: "Look."}))
		examination := d.Made(d.Examinations.TakeUpRequest(d.Ctx, d.Ada, request, nil))
		finding := d.Made(d.Examinations.RecordFinding(d.Ctx, d.Ada, examination, examinations.NewFinding{Place: desk.Quote("each dawn"), Note: "A strong dose."}))
		marks := func() string {
			var marked []bool
			for n := range all {
				marked = append(marked, shown(n).QuoteChanged)
			}
			return fmt.Sprint(marked, d.Source(id).Totals.QuoteChanged, d.Link(link).QuoteChanged, desk.View(d, d.Examinations.Finding, finding).QuoteChanged)
		}
		const none = "[false false false false false] 0 false false"
		expect.Equal(t, "the marks at first", marks(), none)
		v2 := attach(second)
		expect.Equal(t, "the marks after the revision", marks(), "[true true true false true] 4 true true")
		expect.Equal(t, "the queue", d.Waiting(d.Ada, tasks.QueueQuery{Kind: graph.TaskAnotherLook}), "quote_changed quote_changed quote_changed quote_changed")

		choose(v1.Summary.Hash)
		expect.Equal(t, "the marks with the first text chosen", marks(), none)
		choose(v2)
		d.OK(d.Instances.ConfirmReading(d.Ctx, d.Ada, all[4], instances.Confirming{}))
		all[0] = d.Read(d.Ada, shown(0).Instance, "unclear")
		d.OK(d.Links.AcceptLink(d.Ctx, d.Ada, link, links.LinkAnswer{}))
		expect.Equal(t, "the marks after three answers", marks(), "[false true true false false] 2 false true")

		for text, want := range map[string]bool{second + "\nIt rained.\n": false, strings.Replace(second, "290", "150", 1): true} {
			choose(attach(text))
			expect.Equal(t, "the mark of the confirmed reading", shown(4).QuoteChanged, want)
		}
		choose(v1.Summary.Hash)
		d.OK(desk.Err(d.Refiling().Detach(d.Ctx, d.Ada, id, v2, readings.Grounds{})))
		expect.Equal(t, "the mark of a reading that was made in a detached text", shown(0).QuoteChanged, true)
	})
}
