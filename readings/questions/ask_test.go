package questions_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"strings"
	"testing"

	"stemma/cmd/testenv"
	"stemma/cmd/testenv/desk"
	"stemma/graph"
	"stemma/ingest/fetch/arxiv/arxivtest"
	"stemma/ingest/intake"
	"stemma/readings"
	"stemma/readings/assist/stance"
	"stemma/readings/instances"
	"stemma/readings/questions"
)

const (
	asked, statement = "Does mulch increase tomato weight?", "Mulch increases tomato weight."
	yes, no          = "We find that mulch increases tomato weight.", "We find that mulch does not increase tomato weight."
)

type stances = map[string]stance.Stance

func ask(d *desk.Desk, q questions.Question) questions.Table {
	d.T.Helper()
	table, err := d.Questions.Ask(d.Ctx, d.Bo, q, nil)
	d.OK(err)
	return table
}

func expectRows(d *desk.Desk, table questions.Table, want stances) {
	d.T.Helper()
	got := stances{}
	for _, row := range table.Rows {
		got[row.Source.ID] = row.Stance
	}
	if !maps.Equal(got, want) || table.Split.Total() != len(want) {
		d.T.Fatalf("got %v with the split %+v, want %v", got, table.Split, want)
	}
}

func stored(d *desk.Desk, id string) *graph.Source {
	source, err := d.Graph.FindSource(d.Ctx, id)
	d.OK(err)
	return source
}

func TestATableHasARowForEachOwnFinding(t *testing.T) {
	desk.Each(t, func(t *testing.T, d *desk.Desk) {
		pro, con := d.AddProse("2403.00002", "Beds", yes), d.AddProse("2403.00003", "Pots", no)
		d.AddProse("2403.00004", "Hearsay", "Prior work has shown that mulch increases tomato weight.", "Mulch increases tomato weight (Quill et al., 2020).")
		d.AddProse("2403.00005", "Plans", "Does mulch increase tomato weight?", "You must say that mulch increases tomato weight.")
		var seen []questions.Table
		table, err := d.Questions.Ask(d.Ctx, d.Bo, questions.Question{Text: asked}, func(t questions.Table) { seen = append(seen, t) })
		d.OK(err)
		want := stances{pro: stance.Affirms, con: stance.Denies}
		expectRows(d, table, want)
		if len(seen) != 3 || !seen[0].Rows[0].Pending || !seen[0].Rows[1].Pending || len(seen[0].Rows[0].Quotes) == 0 || seen[1].Split.Total() != 1 {
			t.Errorf("the progress was %+v", seen)
		}
		if table.Statement != statement || !table.Done || !table.ByWords || table.Split.Years[0].Year != "2024" {
			t.Errorf("got %+v", table)
		}
		expectRows(d, ask(d, questions.Question{Text: statement}), want)
		expectRows(d, ask(d, questions.Question{Text: asked, Among: []graph.Key{stored(d, con).Key}}), stances{con: stance.Denies})
		expectRows(d, ask(d, questions.Question{Text: asked, Among: []graph.Key{}}), nil)
		expectRows(d, ask(d, questions.Question{Text: "Do comets carry amino acids?"}), nil)
		if one := ask(d, questions.Question{Text: asked, Limit: 1}); len(one.Rows) != 1 || !one.More {
			t.Errorf("with a limit: %+v", one)
		}
		if open := ask(d, questions.Question{Text: "What affects tomato weight?"}); !open.Open || len(open.Rows) > 0 || len(open.Passages) != 2 || len(open.Claims) == 0 {
			t.Errorf("an open question gave %+v", open)
		}
		found, err := d.Questions.Judge(d.Ctx, statement, stored(d, con))
		if d.OK(err); found.Stance != stance.Denies || found.Anchors[0].Exact != no {
			t.Errorf("judged alone: %+v", found)
		}
		cancelled, cancel := context.WithCancel(d.Ctx)
		defer cancel()
		if _, err := d.Questions.Ask(cancelled, d.Bo, questions.Question{Text: asked}, func(questions.Table) { cancel() }); !errors.Is(err, context.Canceled) {
			t.Errorf("after the client left: %v", err)
		}
	})
}

func TestAReportStandsUnderTheSourceThatItCites(t *testing.T) {
	desk.Each(t, func(t *testing.T, d *desk.Desk) {
		pro := d.AddProse("2403.00002", "Beds", yes)
		post := d.Add(intake.Upload{Name: "post.md", Data: []byte("# Garden news\n\n[A new study](https://arxiv.org/abs/2403.00002) found that mulch increases tomato weight.\n")})
		table := ask(d, questions.Question{Text: asked})
		expectRows(d, table, stances{pro: stance.Affirms})
		if reports := table.Rows[0].ReportedBy; len(reports) != 1 || reports[0].Source.ID != post {
			t.Errorf("got %+v", reports)
		}
	})
}

func TestAWorkCountsOnce(t *testing.T) {
	desk.Each(t, func(t *testing.T, d *desk.Desk) {
		var paragraphs []string
		for i := range 40 {
			paragraphs = append(paragraphs, fmt.Sprintf("Bed %d stood by wall %d, and on day %d it got %d litres from can %d.", i, 2*i, 3*i, 5*i, 7*i))
		}
		original := d.AddProse("2403.00002", "Beds", append(paragraphs, yes)...)
		d.Add(intake.Upload{Name: "copy.md", Data: []byte("# Taken from elsewhere\n\n" + strings.Join(append(paragraphs, yes), "\n\n"))})
		table := ask(d, questions.Question{Text: asked})
		if expectRows(d, table, stances{original: stance.Affirms}); len(table.Rows[0].Versions) != 1 {
			t.Errorf("got %+v", table.Rows[0])
		}
		for _, id := range []string{d.AddProse("2403.00003", "Pots", no), d.AddProse("2403.00004", "Pots again", no)} {
			source := stored(d, id)
			facts := source.Facts()
			facts.JournalDOI = "10.1000/pots"
			source.Say(graph.Statement{Origin: graph.FromArxiv, At: source.Added, Facts: facts})
			d.OK(d.Graph.Update(d.Ctx, "", func(tx *graph.Tx) error {
				tx.Put(source)
				tx.Log(graph.Event{Kind: graph.EventFactsChanged, About: []graph.Key{source.Key}})
				return nil
			}))
		}
		if split := ask(d, questions.Question{Text: asked}).Split; split.Denies != 1 || split.Total() != 2 {
			t.Errorf("with two preprints of one article: %+v", split)
		}
	})
}

func TestPeoplesDecisionsWin(t *testing.T) {
	desk.Each(t, func(t *testing.T, d *desk.Desk) {
		const unrelated = "Straw made the red fruit plentiful."
		flipped, dismissed := d.AddProse("2403.00002", "Beds", yes), d.AddProse("2403.00003", "Pots", no)
		missed := d.AddProse("2403.00004", "Straw", unrelated)
		first := d.Mark(d.Bo, flipped, instances.NewInstance{Place: desk.Quote("mulch increases tomato weight"), Wording: statement, Stance: graph.Qualifies, Conditions: "in dry years"})
		d.Read(d.Bo, first.ID, graph.Supports)
		claim := string(first.Claim.ID)
		d.Mark(d.Bo, missed, instances.NewInstance{Place: desk.Quote(unrelated), Claim: claim})
		wrong := d.Mark(d.Bo, dismissed, instances.NewInstance{Place: desk.Quote("mulch does not increase"), Claim: claim, Stance: graph.Denies})
		d.OK(d.Instances.DismissInstance(d.Ctx, d.Bo, wrong.ID, instances.Decision{Reason: "Another crop."}))
		table := ask(d, questions.Question{Text: asked})
		expectRows(d, table, stances{flipped: stance.Mixed, missed: stance.Affirms})
		if row := table.Rows[0]; table.Kept != first.Claim.ID || !row.Decided || row.Conditions != "in dry years" || len(row.Readings) != 1 {
			t.Errorf("got %+v", table)
		}
		expectRows(d, ask(d, questions.Question{Text: asked, Among: []graph.Key{stored(d, flipped).Key}}), stances{flipped: stance.Mixed})
		if other := ask(d, questions.Question{Text: "Mulch decreases tomato weight."}); other.Kept != "" || other.Rows[0].Decided {
			t.Errorf("another statement gave %+v", other)
		}
	})
}

func TestAVisitorCannotAskAClosedTextOut(t *testing.T) {
	desk.Each(t, func(t *testing.T, d *desk.Desk) {
		paper := arxivtest.Invent("2403.00002")
		paper.Abstract, paper.Paragraphs = yes, []string{"We find that mulch increases tomato weight only when the hidden gate is shut."}
		closed := d.AddPaper(paper)
		d.AddProse("2403.00003", "Pots", no)
		d.Questions.Public = true
		table, err := d.Questions.Ask(d.Ctx, readings.Caller{}, questions.Question{Text: asked}, nil)
		d.OK(err)
		expectRows(d, table, stances{closed: stance.Affirms})
		shown, err := json.Marshal(table)
		if d.OK(err); strings.Contains(string(shown), "hidden") || !table.Rows[0].AbstractOnly {
			t.Errorf("a visitor got %s", shown)
		}
		if whole := ask(d, questions.Question{Text: asked}); len(whole.Rows) != 2 {
			t.Errorf("a steward got %+v", whole)
		}
	})
}

func TestQuestionsThatCannotBeAskedAreRefused(t *testing.T) {
	for reason, q := range map[string]questions.Question{
		"Type a question":  {Text: " \n\u200b"},
		"limit of 500":     {Text: strings.Repeat("mulch ", 100_000)},
		"English":          {Text: "Ist der Ertrag mit Mulch nicht besser?"},
		"in English":       {Text: "覆盖物能提高番茄产量吗"},
		"nothing to look":  {Text: "???"},
		"affirm or deny":   {Text: asked, Statement: "Why is that so for mulch?"},
		"Ask for 1 to 50 ": {Text: asked, Limit: 51},
	} {
		if _, err := questions.Understand(q); !errors.Is(err, readings.ErrInvalid) || !strings.Contains(err.Error(), reason) {
			t.Errorf("got %v, want %q", err, reason)
		}
	}
}

func TestTheRealModelsJudgeOtherWordsBeforeThereAreVectors(t *testing.T) {
	models := testenv.Models(t)
	desk.Each(t, func(t *testing.T, d *desk.Desk) {
		d.Questions.Reader = models
		for sentence, want := range map[string]stance.Stance{
			"We find that tomato plants gave much heavier fruit with mulch than without it.": stance.Affirms,
			"We find that mulching lowered the weight of tomatoes.":                          stance.Denies,
			"We find that the comet carries no amino acids.":                                 stance.Silent,
		} {
			found, err := d.Questions.Judge(d.Ctx, statement, stored(d, d.AddProse(fmt.Sprintf("2403.%05d", len(sentence)), fmt.Sprint("Note ", len(sentence)), sentence)))
			if d.OK(err); found.Stance != want || found.ByWords {
				t.Errorf("%q gave %+v", sentence, found)
			}
		}
	})
}
