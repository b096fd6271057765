package newsources_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"stemma/cmd/testenv"
	"stemma/cmd/testenv/desk"
	"stemma/cmd/testenv/expect"
	"stemma/cmd/testenv/samples"
	"stemma/cmd/testenv/thesaurus"
	"stemma/graph"
	"stemma/graph/vectors"
	"stemma/ingest/intake"
	"stemma/ingest/newsources"
	"stemma/ingest/refile"
	"stemma/readings"
	"stemma/readings/claims"
	"stemma/readings/collections"
	"stemma/readings/instances"
	"stemma/readings/kept"
	"stemma/readings/questions"
	"stemma/web/operations"
)

func TestMain(m *testing.M) { testenv.Main(m) }

const (
	slows   = "Salt slows the spread of lichen."
	doesNot = "Salt does not slow the spread of lichen."
)

func keep(d *desk.Desk, statement, collection string) graph.Key {
	d.T.Helper()
	return d.Made(d.KeepQuestion(d.Ctx, d.Bo, operations.QuestionToKeep{Statement: statement, Collection: collection}))
}

func wall(d *desk.Desk, n int, finding string) string {
	d.T.Helper()
	return d.AddProse(fmt.Sprintf("2404.%05d", n), fmt.Sprint("Wall ", n), finding)
}

func table(d *desk.Desk, claim graph.Key) kept.Table {
	d.T.Helper()
	d.OK(d.Followers.CatchUp(d.Ctx))
	return desk.View(d, d.Kept.Table, claim)
}

// rows gives "Wall 1 affirms, Wall 2 denies!", where the mark stands for a person's decision.
func rows(d *desk.Desk, claim graph.Key) string {
	d.T.Helper()
	var all []string
	for _, row := range table(d, claim).Rows {
		all = append(all, fmt.Sprint(row.Source.Title, " ", row.Stance, map[bool]string{true: "!"}[row.Decided]))
	}
	slices.Sort(all)
	return strings.Join(all, ", ")
}

func reword(d *desk.Desk, claim graph.Key, wording string) {
	d.T.Helper()
	d.OK(d.Claims.Reword(d.Ctx, d.Bo, claim, claims.Rewording{Wording: wording}))
}

// readByModels does for some sources what the job does once the models are there.
func readByModels(d *desk.Desk, ids ...string) *thesaurus.Sided {
	d.T.Helper()
	reader := &thesaurus.Sided{Reader: thesaurus.Reader{Synonyms: map[string]string{"slows": "slow", "hinders": "slow"}}}
	checker := &newsources.Checker{Judge: questions.Service{Library: d.Kept.Library, Reader: reader, Vectors: vectors.NewStore(d.Blobs, "test")}, CatchUp: d.Followers.CatchUp}
	for _, id := range ids {
		source := desk.View(d, d.Graph.FindSource, id)
		d.OK(checker.Check(d.Ctx, source))
		lacking, err := checker.Lacking(d.Ctx, []*graph.Source{source})
		d.OK(err)
		expect.Equal(d.T, "sources that lack the check after it", len(lacking), 0)
	}
	return reader
}

func TestWordsStandInUntilTheModelsCome(t *testing.T) {
	desk.Each(t, func(t *testing.T, d *desk.Desk) {
		claim := keep(d, slows, "")
		plain, reworded := wall(d, 1, doesNot), wall(d, 2, "We find that salt hinders the spread of lichen.")
		first := table(d, claim)
		expect.Equal(t, "by words", fmt.Sprint(first.Split.Affirms, first.Split.Denies, first.ByWords, first.News[0].Source.Title), "0 1 trueWall 1")

		readByModels(d, plain, reworded)
		expect.Equal(t, "by the models", rows(d, claim), "Wall 1 denies, Wall 2 affirms")
		expect.Equal(t, "rows by words are left", table(d, claim).ByWords, false)
		d.Sound()
	})
}

func TestASourceIsJudgedAgainstFewQuestionsHoweverManyAreKept(t *testing.T) {
	desk.Each(t, func(t *testing.T, d *desk.Desk) {
		for n := range 24 {
			keep(d, fmt.Sprintf("Salt slows the spread of lichen in %d.", 1990+n), "")
		}
		keep(d, "Owls hunt voles at dusk.", "")
		judged := readByModels(d, wall(d, 1, "We find that salt slows the spread of lichen.")).Hypotheses()
		judged = graph.Distinct(slices.DeleteFunc(judged, func(hypothesis string) bool { return strings.HasPrefix(hypothesis, "It is not") }))
		expect.Equal(t, "the questions judged", len(judged), 16)
		expect.Equal(t, "the pairs judged for a paper on something else", len(readByModels(d, wall(d, 2, "We find that rivers freeze late.")).Hypotheses()), 0)
	})
}

func TestOnlyTheCollectionsSourcesAreChecked(t *testing.T) {
	desk.Each(t, func(t *testing.T, d *desk.Desk) {
		collect := func(id string) {
			d.OK(desk.Err(d.Collections.AddOrMake(d.Ctx, d.Bo, "Walls", collections.Selection{Sources: []string{id}})))
		}
		old := wall(d, 1, doesNot)
		collect(wall(d, 2, slows))
		claim := keep(d, slows, "Walls")
		wall(d, 3, doesNot)
		expect.Equal(t, "the rows", rows(d, claim), "Wall 2 affirms")
		collect(old)
		expect.Equal(t, "once an old source has joined", rows(d, claim), "Wall 1 denies, Wall 2 affirms")
		expect.Equal(t, "the claim for the whole library", keep(d, slows, ""), claim)
		wall(d, 4, slows)
		expect.Equal(t, "then", rows(d, claim), "Wall 1 denies, Wall 2 affirms, Wall 3 denies, Wall 4 affirms")
	})
}

func TestASourceThatCameBetweenAskingAndKeepingIsChecked(t *testing.T) {
	desk.Each(t, func(t *testing.T, d *desk.Desk) {
		keep(d, "Owls hunt voles at dusk.", "")
		wall(d, 1, slows)
		shown, err := d.Ask(d.Ctx, d.Bo, operations.Asking{Statement: slows, Patience: operations.SearchPatience}, nil)
		d.OK(err)
		wall(d, 2, doesNot)
		claim := d.Made(d.KeepQuestion(d.Ctx, d.Bo, operations.QuestionToKeep{Statement: slows, Shown: shown.Stamp}))
		expect.Equal(t, "the rows", rows(d, claim), "Wall 1 affirms, Wall 2 denies")
		expect.Equal(t, "the news", len(table(d, claim).News), 1)
	})
}

func TestADismissedRowNeverReturns(t *testing.T) {
	desk.Each(t, func(t *testing.T, d *desk.Desk) {
		dismissed := wall(d, 1, slows)
		claim := keep(d, slows, "")
		d.OK(d.Instances.DismissInstance(d.Ctx, d.Bo, table(d, claim).Rows[0].Instance, instances.Decision{}))
		keep(d, slows, "")
		reword(d, claim, doesNot)
		readByModels(d, dismissed)
		expect.Equal(t, "after keeping, rewording and reading again", rows(d, claim), "")

		twin, refiler := wall(d, 2, "Salt slows the spread of lichen there."), refile.New(d.Graph, d.Blobs)
		expect.Equal(t, "the rows of another source", len(table(d, claim).Rows), 1)
		for _, pair := range [][2]string{{dismissed, twin}, {twin, dismissed}} {
			d.OK(refiler.Merge(d.Ctx, d.Ada, pair[0], refile.SourceMerger{Into: pair[1]}))
			expect.Equal(t, "after a merge", rows(d, claim), "")
			_, _, err := refiler.Unmerge(d.Ctx, d.Ada, pair[0], readings.Grounds{})
			d.OK(err)
			expect.Equal(t, "the rows once it is undone", len(table(d, claim).Rows), 1)
		}
		d.Sound()
	})
}

func TestUndecidedRowsFollowTheWordingAndMerges(t *testing.T) {
	desk.Each(t, func(t *testing.T, d *desk.Desk) {
		wall(d, 1, slows)
		claim := keep(d, slows, "")
		d.OK(d.Instances.AcceptInstance(d.Ctx, d.Bo, table(d, claim).Rows[0].Instance, instances.Decision{}))
		wall(d, 2, slows)
		reword(d, claim, "Owls hunt voles at dusk.")
		expect.Equal(t, "under other words", rows(d, claim), "Wall 1 affirms!")
		reword(d, claim, slows)
		expect.Equal(t, "under the first again", rows(d, claim), "Wall 1 affirms!, Wall 2 affirms")

		denial := d.Mark(d.Bo, wall(d, 3, "Walls are old."), instances.NewInstance{Place: desk.Quote("Walls are old."), Wording: doesNot}).Claim.ID
		d.OK(d.Claims.Merge(d.Ctx, d.Bo, claim, claims.Merger{Into: string(denial), Opposite: true}))
		wall(d, 4, doesNot)
		expect.Equal(t, "merged into its denial", rows(d, denial), "Wall 1 denies!, Wall 2 denies, Wall 3 affirms!, Wall 4 affirms")
		d.OK(d.Claims.Unmerge(d.Ctx, d.Bo, claim, readings.Grounds{}))
		expect.Equal(t, "alone again", rows(d, claim), "Wall 1 affirms!, Wall 2 affirms, Wall 4 denies")
	})
}

func TestACopyAddsNoVote(t *testing.T) {
	desk.Each(t, func(t *testing.T, d *desk.Desk) {
		claim, text := keep(d, slows, ""), samples.Article("walls")+"\n\n"+doesNot
		for i, title := range []string{"Original", "Repost"} {
			d.Add(intake.Upload{Name: "post.md", Data: fmt.Appendf(nil, "---\ntitle: %s\ndate: 2024-0%d-01\n---\n\n%s\n", title, i+1, text)})
		}
		expect.Equal(t, "the rows", rows(d, claim), "Original denies")
		for _, instance := range d.Claim(claim).Instances {
			expect.Equal(t, "the source of "+instance.Quote+" by "+instance.Origin.Program, instance.Source.Title, "Original")
		}
	})
}

func TestAKeptQuestionOutlivesItsSources(t *testing.T) {
	desk.Each(t, func(t *testing.T, d *desk.Desk) {
		only := wall(d, 1, "We find that salt slows the spread of lichen on walls.")
		claim := keep(d, slows, "")
		expect.Equal(t, "the rows before", len(table(d, claim).Rows), 1)
		d.OK(desk.Err(d.RemoveSource(d.Ctx, d.Ada, only)))
		wall(d, 2, doesNot)
		expect.Equal(t, "the claim", d.Claim(claim).Wording+" "+rows(d, claim), slows+" Wall 2 denies")
		d.Sound()
	})
}
