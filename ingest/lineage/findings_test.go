package lineage_test

import (
	"log/slog"
	"slices"
	"strings"
	"testing"
	"time"

	"stemma/cmd/testenv"
	"stemma/graph"
	"stemma/graph/blob"
	"stemma/graph/follow"
	"stemma/ingest/citations"
	"stemma/ingest/filing"
	"stemma/ingest/lineage"
	"stemma/readings/assist/extract"
	"stemma/segment"
	"stemma/segment/divide"
)

func TestMain(m *testing.M) { testenv.Main(m) }

const (
	extracted  = "We find that shade increases the growth of ferns by 12%."
	overlooked = "The pots by the north wall kept their fronds through the winter."
)

func TestTheCheckSeesWhatStewardsMarkAndDismiss(t *testing.T) {
	testenv.EachBackend(t, func(t *testing.T, b testenv.Backend) {
		ctx, g := t.Context(), graph.New(b.OpenStore(t), time.Now)
		must := func(err error) {
			t.Helper()
			if err != nil {
				t.Fatal(err)
			}
		}
		blobs, err := blob.New(blob.Folder(t.TempDir()))
		must(err)
		filer := &filing.Filer{Graph: g, Blobs: blobs}
		file := func(address, markdown string) (source *graph.Source, text *segment.Text) {
			text, err := divide.Document(ctx, []byte(markdown), divide.Origin{Name: "post.md"})
			must(err)
			submission := &graph.Submission{Ref: graph.SchemeURL + address, From: address, Copy: blob.Hash([]byte(markdown))}
			document, err := filer.Prepare(ctx, submission, text, extract.Claims(text))
			must(err)
			must(g.Update(ctx, "", func(tx *graph.Tx) (err error) {
				source, _, err = filer.File(ctx, tx, submission, document)
				return err
			}))
			return source, text
		}
		work, text := file("https://example.org/ferns", "# Shade and ferns\n\n## Abstract\n\n"+extracted+"\n\n## The garden\n\n"+overlooked+"\n")
		post, _ := file("https://example.org/post", "# Ferns at home\n\n[A new study](https://example.org/ferns) found that shade increases the growth of ferns.\n")

		follower := follow.New(g, slog.Default(), citations.Rule(g, blobs), lineage.Rule(g, blobs))
		wantHeadlines := func(when string, want ...string) {
			t.Helper()
			must(follower.CatchUp(ctx))
			links, err := graph.LinksBySource.All(ctx, g, string(post.Key))
			if must(err); len(links) != 1 {
				t.Fatalf("%s, the post has %d links", when, len(links))
			}
			var got []string
			for _, headline := range links[0].Check.Headlines {
				got = append(got, headline.Exact)
			}
			if !slices.Equal(got, want) {
				t.Errorf("%s, the work's headlines are %q, want %q", when, got, want)
			}
		}
		write := func(instance *graph.Instance, event graph.Event) {
			must(g.Update(ctx, "", func(tx *graph.Tx) error {
				tx.Put(instance)
				tx.Log(event)
				return nil
			}))
		}
		wantHeadlines("at first", extracted)

		suggested, err := graph.InstancesBySource.All(ctx, g, string(work.Key))
		must(err)
		passage := text.Passages[slices.IndexFunc(text.Passages, func(p segment.Passage) bool { return strings.Contains(p.Text, overlooked) })]
		write(&graph.Instance{
			Meta:   graph.Meta{Key: graph.NewKey(graph.LabelInstance)},
			Source: work.Key, Claim: suggested[0].Claim, Stance: graph.Affirms, Voice: graph.Own, Standing: graph.Accepted,
			Quote: overlooked, Anchors: []segment.Anchor{segment.AnchorAt(work.CurrentText, passage, 0, len(overlooked))}, Created: suggested[0].Created,
		}, graph.Event{Kind: graph.EventInstanceMade, About: []graph.Key{work.Key}})
		wantHeadlines("after a mark", extracted, overlooked)

		suggested[0].Standing = graph.Dismissed
		write(suggested[0], graph.Event{Kind: graph.EventInstanceDismissed})
		wantHeadlines("after a dismissal", overlooked)
	})
}
