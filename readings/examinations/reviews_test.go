package examinations_test

import (
	"strings"
	"testing"
	"time"

	"stemma/cmd/testenv"
	"stemma/graph"
	"stemma/readings"
	"stemma/readings/examinations"
	"stemma/segment"
)

func service(g *graph.Graph, public bool) examinations.Service {
	return examinations.Service{Library: readings.Library{Graph: g, Public: public}}
}

func TestMain(m *testing.M) { testenv.Main(m) }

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
		store := &testenv.ReadCounter{Store: b.OpenStore(t)}
		g := graph.New(store, time.Now)
		reads := func(n int) int {
			source := examinedSource(t, g, n)
			store.Reads = 0
			reviews, err := service(g, false).SourceReviews(t.Context(), string(source))
			if err != nil || reviews.Totals.CitingClaims != n || reviews.Totals.Waiting != n {
				t.Fatalf("with %d of each, the totals are %+v: %v", n, reviews.Totals, err)
			}
			return store.Reads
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
			reviews, err := service(g, true).SourceReviews(ctx, string(source))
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
