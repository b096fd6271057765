package view_test

import (
	"context"
	"strings"
	"testing"
	"time"

	"stemma/cmd/testenv"
	"stemma/graph"
	"stemma/readings"
	"stemma/readings/view"
	"stemma/segment"
)

func TestMain(m *testing.M) { testenv.Main(m) }

// readCounter counts the reads that reviews make.
type readCounter struct {
	graph.Store
	reads int
}

func (c *readCounter) Get(ctx context.Context, keys []graph.Key) ([]graph.Node, error) {
	c.reads++
	return c.Store.Get(ctx, keys)
}

func (c *readCounter) List(ctx context.Context, query graph.Query) ([]graph.Node, error) {
	c.reads++
	return c.Store.List(ctx, query)
}

func (c *readCounter) Edges(ctx context.Context, query graph.EdgeQuery) ([]graph.Edge, error) {
	c.reads++
	return c.Store.Edges(ctx, query)
}

const longQuote = 900

// examinedSource stores a closed source with n each of requests, examinations, findings and claims that cite them.
func examinedSource(t *testing.T, g *graph.Graph, n int) graph.Key {
	t.Helper()
	fresh := func(label graph.Label) graph.Meta { return graph.Meta{Key: graph.NewKey(label)} }
	paper, account := &graph.Source{Meta: fresh(graph.LabelSource), CurrentText: "now"}, &graph.Account{Meta: fresh(graph.LabelAccount)}
	quote := strings.Repeat("é", longQuote)
	err := g.Update(t.Context(), "", func(tx *graph.Tx) error {
		tx.Put(paper, account)
		for range n {
			claim := &graph.Claim{Meta: fresh(graph.LabelClaim)}
			instance := &graph.Instance{Meta: fresh(graph.LabelInstance), Source: paper.Key, Claim: claim.Key}
			examination := &graph.Examination{Meta: fresh(graph.LabelExamination), Source: paper.Key, Claim: claim.Key, Steward: account.Key, Created: tx.Now}
			finding := &graph.Finding{
				Meta: fresh(graph.LabelFinding), Examination: examination.Key, Source: paper.Key, Steward: account.Key,
				Quote: quote, Anchors: []segment.Anchor{{Text: "now", Exact: quote, Prefix: "before"}},
			}
			tx.Put(claim, instance, examination, finding,
				&graph.Request{Meta: fresh(graph.LabelRequest), Source: paper.Key, By: account.Key, State: graph.RequestOpen, Created: tx.Now},
				&graph.Reading{
					Meta: fresh(graph.LabelReading), Instance: instance.Key, Source: paper.Key, Steward: account.Key,
					Findings: []graph.Key{finding.Key}, State: graph.ReadingCurrent, Standing: graph.Accepted,
				})
		}
		tx.Log(graph.Event{Kind: "test"})
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return paper.Key
}

func TestReviewsCostAFixedNumberOfReads(t *testing.T) {
	testenv.EachBackend(t, func(t *testing.T, b testenv.Backend) {
		store := &readCounter{Store: b.OpenStore(t)}
		g := graph.New(store, time.Now)
		reads := func(n int) int {
			source := examinedSource(t, g, n)
			store.reads = 0
			reviews, err := view.NewReader(g, nil, false).SourceReviews(t.Context(), string(source))
			if err != nil || reviews.Totals.CitingClaims != n || reviews.Totals.Waiting != n {
				t.Fatalf("with %d of each, the totals are %+v: %v", n, reviews.Totals, err)
			}
			return store.reads
		}
		if one, many := reads(1), reads(25); one != many {
			t.Errorf("1 examination took %d reads, and 25 took %d", one, many)
		}
	})
}

func TestVisitorsSeeShortQuotesOfFindings(t *testing.T) {
	testenv.EachBackend(t, func(t *testing.T, b testenv.Backend) {
		g := graph.New(b.OpenStore(t), time.Now)
		source := examinedSource(t, g, 1)
		for _, signedIn := range []bool{false, true} {
			ctx := readings.WithCaller(t.Context(), readings.Caller{Owner: signedIn})
			reviews, err := view.NewReader(g, nil, true).SourceReviews(ctx, string(source))
			if err != nil {
				t.Fatal(err)
			}
			finding := reviews.Findings[0]
			whole := [3]bool{len([]rune(finding.Quote)) == longQuote, len([]rune(finding.Anchor.Exact)) == longQuote, finding.Anchor.Prefix != ""}
			if whole != [3]bool{signedIn, signedIn, signedIn} {
				t.Errorf("signed in is %t, and the quote, the anchor and its context are whole: %v", signedIn, whole)
			}
		}
	})
}
