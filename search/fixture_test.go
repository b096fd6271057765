package search_test

import (
	"log/slog"
	"slices"
	"strconv"
	"testing"
	"time"

	"stemma/cmd/testenv"
	"stemma/graph"
	"stemma/graph/blob"
	"stemma/search"
	"stemma/segment"
)

func TestMain(m *testing.M) { testenv.Main(m) }

// site is a graph with its blobs and its index.
type site struct {
	testing.TB
	graph  *graph.Graph
	blobs  *blob.Store
	dir    string
	index  *search.Index
	models search.Models
}

func eachSite(t *testing.T, test func(s *site, b testenv.Backend)) {
	testenv.EachBackend(t, func(t *testing.T, b testenv.Backend) {
		s := &site{TB: t, graph: graph.New(b.OpenStore(t), time.Now), blobs: newBlobs(t), dir: t.TempDir()}
		s.open()
		t.Cleanup(s.close)
		test(s, b)
	})
}

func newBlobs(t testing.TB) *blob.Store {
	blobs, err := blob.New(blob.Folder(t.TempDir()))
	if err != nil {
		t.Fatal(err)
	}
	return blobs
}

func (s *site) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s *site) open() {
	index, err := search.Open(s.Context(), s.dir, s.graph, s.blobs, s.models, slog.New(slog.DiscardHandler))
	s.must(err)
	s.index = index
}

func (s *site) close() { s.must(s.index.Close()) }

func (s *site) put(records ...graph.Record) {
	s.Helper()
	s.must(s.graph.Update(s.Context(), "", func(tx *graph.Tx) error {
		tx.Put(records...)
		tx.Log(graph.Event{Kind: graph.EventSourceAdded})
		return nil
	}))
}

// textOf has the passages p0, p1 and so on. The first is the abstract.
func textOf(paragraphs ...string) *segment.Text {
	text := &segment.Text{Sections: []segment.Section{{ID: "abstract", Role: segment.RoleAbstract}}}
	for i, paragraph := range paragraphs {
		text.Passages = append(text.Passages, segment.Passage{ID: "p" + strconv.Itoa(i), Kind: segment.KindParagraph, Text: paragraph})
	}
	text.Passages[0].Section = "abstract"
	return text
}

func (s *site) store(text *segment.Text) string {
	hash, err := s.blobs.PutText(s.Context(), text)
	s.must(err)
	return hash
}

func (s *site) addSource(facts segment.Facts, paragraphs ...string) *graph.Source {
	source := &graph.Source{Meta: graph.Meta{Key: graph.NewKey(graph.LabelSource)}, State: graph.SourceStored}
	source.Say(graph.Statement{Origin: graph.FromDocument, Facts: facts})
	if len(paragraphs) > 0 {
		source.CurrentText = s.store(textOf(paragraphs...))
		source.Texts = []graph.TextInfo{{Hash: source.CurrentText, Licence: graph.TextLicence{Declared: facts.Licence}}}
	}
	s.put(source)
	return source
}

func (s *site) addClaim(wording string) *graph.Claim {
	claim := &graph.Claim{Meta: graph.Meta{Key: graph.NewKey(graph.LabelClaim)}, Wording: wording, Standing: graph.Suggested}
	s.put(claim)
	return claim
}

func (s *site) addInstance(claim *graph.Claim, source *graph.Source) *graph.Instance {
	instance := &graph.Instance{
		Meta: graph.Meta{Key: graph.NewKey(graph.LabelInstance)}, Claim: claim.Key, Source: source.Key,
		Anchors: []segment.Anchor{{Text: source.CurrentText, Passage: "p0"}}, Standing: graph.Suggested, Created: graph.TimeOf(time.Now()),
	}
	s.put(instance)
	return instance
}

func (s *site) search(q search.Query) search.Results {
	s.Helper()
	s.must(s.index.CatchUp(s.Context()))
	results, err := s.index.Search(s.Context(), q)
	s.must(err)
	return results
}

// expect compares the hits, in any order, with passages named by their id and others by their kind.
func (s *site) expect(q search.Query, want ...string) {
	s.Helper()
	results := s.search(q)
	var got []string
	for _, hit := range results.Hits {
		if hit.Kind == search.KindPassage {
			got = append(got, hit.Passage)
		} else {
			got = append(got, string(hit.Kind))
		}
	}
	if slices.Sort(got); !slices.Equal(got, want) || results.Total != len(want) {
		s.Errorf("%+v found %v of %d, want %v", q, got, results.Total, want)
	}
}

func words(typed string) search.Query { return search.Query{Words: typed} }

func filtered(typed string, facet search.Facet, values ...string) search.Query {
	return search.Query{Words: typed, Filters: search.Filters{facet: values}}
}
