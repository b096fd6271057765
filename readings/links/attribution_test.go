package links_test

import (
	"fmt"
	"testing"
	"time"

	"stemma/cmd/testenv"
	"stemma/graph"
	"stemma/readings"
	"stemma/readings/links"
)

func TestMain(m *testing.M) { testenv.Main(m) }

func service(g *graph.Graph) links.Service {
	return links.Service{Library: readings.Library{Graph: g}}
}

// muchCited stores a work to which n sources attribute a finding. Every tenth attribution is flagged.
func muchCited(t testing.TB, g *graph.Graph, n int) string {
	t.Helper()
	fresh := func() *graph.Source {
		return &graph.Source{Meta: graph.Meta{Key: graph.NewKey(graph.LabelSource)}, State: graph.SourceStored}
	}
	work := fresh()
	for done := 0; done < n; done += 100 {
		if err := g.Update(t.Context(), "", func(tx *graph.Tx) error {
			tx.Put(work)
			for i := range min(100, n-done) {
				citer := fresh()
				link := &graph.Link{
					Meta: graph.Meta{Key: graph.NewKey(graph.LabelLink)}, Source: citer.Key, On: work.Key,
					Standing: graph.Suggested, Fidelity: graph.Faithful, Check: &graph.LinkCheck{With: []graph.Key{citer.Key}},
				}
				if i%10 == 9 {
					link.Fidelity = graph.Strengthened
				}
				link.Rank()
				tx.Put(citer, link)
			}
			tx.Log(graph.Event{Kind: graph.EventCitationsChecked})
			return nil
		}); err != nil {
			t.Fatal(err)
		}
	}
	return string(work.Key)
}

func TestAttributionsCostTheSameReadsHoweverManyThereAre(t *testing.T) {
	testenv.EachBackend(t, func(t *testing.T, b testenv.Backend) {
		store := &testenv.ReadCounter{Store: b.OpenStore(t)}
		g := graph.New(store, time.Now)
		var reads []int
		for _, n := range []int{10, 200} {
			work := muchCited(t, g, n)
			store.Reads = 0
			list, err := service(g).Attributions(t.Context(), work, graph.In, "", 50)
			if err != nil || list.Total != n || list.Flagged != n/10 || !list.Items[n/10-1].Flagged || list.Items[n/10].Flagged {
				t.Fatalf("of %d attributions, %d are counted and %d flagged, or those are not first: %v", n, list.Total, list.Flagged, err)
			}
			reads = append(reads, store.Reads)
		}
		if reads[0] != reads[1] {
			t.Errorf("the reads grew from %d to %d", reads[0], reads[1])
		}
	})
}

func BenchmarkAttributions(b *testing.B) {
	g := graph.New(testenv.Embedded(b).OpenStore(b), time.Now)
	for _, n := range []int{100, 10_000} {
		work := muchCited(b, g, n)
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			for b.Loop() {
				if _, err := service(g).Attributions(b.Context(), work, graph.In, "", 40); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
