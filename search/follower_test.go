package search_test

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/blevesearch/bleve/v2"

	"stemma/cmd/testenv"
	"stemma/graph"
	"stemma/search"
	"stemma/segment"
)

func TestOnlyCurrentTextsOfStoredSourcesAreFound(t *testing.T) {
	eachSite(t, func(s *site, _ testenv.Backend) {
		source := s.addSource(segment.Facts{Title: "Herons"}, slices.Repeat([]string{"Old herons."}, 1200)...)
		if total := s.search(words("old")).Total; total != 1200 {
			s.Errorf("found %d passages", total)
		}
		source.CurrentText = s.store(textOf("New herons."))
		s.put(source)
		s.expect(words("old"))
		s.expect(words("heron"), "p0", "source")

		source.State = graph.SourceMerged
		s.put(source)
		s.expect(words("heron"))
	})
}

func TestClaimsFollowTheirInstances(t *testing.T) {
	eachSite(t, func(s *site, _ testenv.Backend) {
		one, two := s.addSource(segment.Facts{}, "One."), s.addSource(segment.Facts{}, "Two.")
		claim, other := s.addClaim("Herons wade."), s.addClaim("Egrets wade.")
		s.expect(words("wade"))

		first, second := s.addInstance(claim, one), s.addInstance(claim, two)
		leadsTo := func(q search.Query, want *graph.Instance) {
			s.Helper()
			if hits := s.search(q).Hits; len(hits) != 1 || hits[0].Source != want.Source ||
				hits[0].Instance != want.Key || hits[0].Claim != want.Claim || hits[0].Passage != "p0" {
				s.Errorf("%+v gave %+v, want instance %s", q, hits, want.Key)
			}
		}
		leadsTo(words("wade"), first)
		leadsTo(search.Query{Words: "wade", Source: two.Key}, second)

		first.Standing = graph.Dismissed
		s.put(first)
		leadsTo(words("wade"), second)

		second.Claim = other.Key
		s.put(second)
		leadsTo(words("wade"), second)

		claim.Standing, other.MergedInto = graph.Dismissed, claim.Key
		s.put(claim, other)
		s.expect(words("wade"))
		if similar, err := s.index.SimilarClaims(s.Context(), "wade", 5); err != nil || len(similar) != 0 {
			s.Errorf("similar claims: %v, %v", similar, err)
		}
	})
}

func TestAClaimIsFoundInItsDuplicatesSources(t *testing.T) {
	eachSite(t, func(s *site, _ testenv.Backend) {
		one, two := s.addSource(segment.Facts{}, "One."), s.addSource(segment.Facts{}, "Two.")
		claim, middle, duplicate := s.addClaim("Herons wade."), s.addClaim("Egrets wade."), s.addClaim("Waders wade.")
		s.addInstance(duplicate, one)
		s.expect(words("herons"))

		middle.MergedInto, duplicate.MergedInto = claim.Key, middle.Key
		s.put(claim, middle, duplicate)
		s.expect(search.Query{Words: "herons", Source: one.Key}, "claim")
		later := s.addInstance(duplicate, two)
		if hits := s.search(search.Query{Words: "wade", Source: two.Key}).Hits; len(hits) != 1 || hits[0].Claim != claim.Key || hits[0].Instance != later.Key {
			s.Errorf("found %+v, want the claim that stands", hits)
		}

		duplicate.MergedInto = ""
		s.put(claim, duplicate)
		s.expect(words("herons"))
		s.expect(words("waders"), "claim")
	})
}

func TestOnlyCurrentNotesAreFound(t *testing.T) {
	eachSite(t, func(s *site, _ testenv.Backend) {
		instance := s.addInstance(s.addClaim("Herons wade."), s.addSource(segment.Facts{}))
		reading := &graph.Reading{
			Meta: graph.Meta{Key: graph.NewKey(graph.LabelReading)}, Instance: instance.Key, Source: instance.Source,
			State: graph.ReadingCurrent, Note: "Underpowered.",
		}
		s.put(reading)
		if hits := s.search(words("underpowered")).Hits; len(hits) != 1 || hits[0].Kind != search.KindNote || hits[0].Claim != instance.Claim {
			s.Errorf("found %+v", hits)
		}
		reading.State = graph.ReadingRevised
		s.put(reading)
		s.expect(words("underpowered"))
	})
}

func TestAnotherProcessesWriteIsFoundUnasked(t *testing.T) {
	eachSite(t, func(s *site, _ testenv.Backend) {
		s.must(s.index.CatchUp(s.Context()))
		s.graph = graph.New(s.graph.Store(), time.Now)
		s.addSource(segment.Facts{Title: "Herons"})
		for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
			if results, err := s.index.Search(s.Context(), words("heron")); err == nil && results.Total == 1 {
				return
			}
		}
		s.Error("the source was never found")
	})
}

func TestMissingText(t *testing.T) {
	eachSite(t, func(s *site, _ testenv.Backend) {
		indexed := s.addSource(segment.Facts{}, "Egrets.")
		s.expect(words("egret"), "p0")
		s.close()
		s.addSource(segment.Facts{Title: "Herons"}, "Herons wade.")
		s.blobs = newBlobs(s)
		s.put(indexed)
		s.addSource(segment.Facts{}, "Storks.")
		s.open()
		s.expect(words("heron"), "source")
		s.expect(words("stork"), "p0")
		s.expect(words("egret"), "p0") // an unchanged text is not read again

		s.close()
		s.store(textOf("Herons wade."))
		s.open()
		s.expect(words("heron"), "p0", "source")
	})
}

func TestIndexIsBuiltAgain(t *testing.T) {
	eachSite(t, func(s *site, _ testenv.Backend) {
		s.addInstance(s.addClaim("Herons wade."), s.addSource(segment.Facts{}, "Herons."))
		s.expect(words("heron"), "claim", "p0")
		for name, harm := range map[string]func(){
			"missing":         func() { s.must(os.RemoveAll(s.dir)) },
			"bad description": func() { s.rewrite("index_meta.json", cutShort) },
			"bad root":        func() { s.rewrite("store/root.bolt", garble) },
			"empty root":      func() { s.rewrite("store/root.bolt", func([]byte) []byte { return nil }) },
			"truncated root":  func() { s.rewrite("store/root.bolt", func(data []byte) []byte { return data[:2*os.Getpagesize()] }) },
			"root without its pages": func() {
				s.rewrite("store/root.bolt", func(data []byte) []byte { clear(data[2*os.Getpagesize():]); return data })
			},
			"empty segment":       func() { s.rewrite("store/*.zap", func([]byte) []byte { return nil }) },
			"a file in its place": func() { s.must(errors.Join(os.RemoveAll(s.dir), os.WriteFile(s.dir, nil, 0o600))) },
			"truncated segment":   func() { s.rewrite("store/*.zap", cutShort) },
			"garbled segment":     func() { s.rewrite("store/*.zap", garble) },
			"altered segment":     func() { s.rewrite("store/*.zap", misspell) },
			"another mapping":     s.pretendOlderMapping,
		} {
			s.Log(name)
			s.close()
			harm()
			s.open()
			s.expect(words("heron"), "claim", "p0")
		}
	})
}

func TestIndexOfAnotherLogIsDropped(t *testing.T) {
	dir := t.TempDir()
	for _, title := range []string{"Grey herons", "Night herons"} {
		eachSite(t, func(s *site, _ testenv.Backend) {
			s.addSource(segment.Facts{Title: title})
			s.close()
			s.dir = dir
			s.open()
			s.expect(words("heron"), "source")
			s.expect(words(title), "source")
		})
	}
}

func TestIndexInUseIsLeftAlone(t *testing.T) {
	eachSite(t, func(s *site, _ testenv.Backend) {
		s.addSource(segment.Facts{Title: "Herons"})
		if _, err := search.Open(s.Context(), s.dir, s.graph, s.blobs, s.models, nil); err == nil {
			s.Error("the index was opened twice")
		}
		s.expect(words("heron"), "source")
	})
}

func TestSearchOutlivesWritesThatFail(t *testing.T) {
	eachSite(t, func(s *site, _ testenv.Backend) {
		s.addSource(segment.Facts{Title: "Grey herons"})
		s.expect(words("heron"), "source")
		// Folders stand where the next segments would be written. Each is moved there whole, since bleve clears an empty one away.
		var obstacles []string
		for id := range 500 {
			made := filepath.Join(s.dir, "obstacle")
			s.must(os.MkdirAll(filepath.Join(made, "full"), 0o700))
			if path := filepath.Join(s.dir, "texts", "store", fmt.Sprintf("%012x.zap", id)); os.Rename(made, path) == nil {
				obstacles = append(obstacles, path)
			}
		}
		s.addSource(segment.Facts{Title: "Night herons"})
		if err := s.index.CatchUp(s.Context()); !errors.Is(err, graph.ErrUnavailable) {
			s.Fatalf("a write that cannot succeed gave %v", err)
		}
		if results, err := s.index.Search(s.Context(), words("grey")); err != nil || results.Total != 1 {
			s.Errorf("searching meanwhile gave %d hits and %v", results.Total, err)
		}
		for _, path := range obstacles {
			s.must(os.RemoveAll(path))
		}
		s.expect(words("heron"), "source", "source")
		s.close()
		s.open()
		s.expect(words("heron"), "source", "source")
	})
}

func cutShort(data []byte) []byte { return data[:len(data)/2] }
func garble(data []byte) []byte   { return bytes.Repeat([]byte{7}, len(data)) }

// misspell leaves a file that can still be read, so that only its checksum tells.
func misspell(data []byte) []byte { return bytes.ReplaceAll(data, []byte(`"p0"`), []byte(`"p9"`)) }

func (s *site) rewrite(pattern string, change func([]byte) []byte) {
	paths, err := filepath.Glob(filepath.Join(s.dir, "*", pattern))
	if err != nil || len(paths) == 0 {
		s.Fatalf("no file matches %s: %v", pattern, err)
	}
	for _, path := range paths {
		data, err := os.ReadFile(path)
		s.must(err)
		s.must(os.WriteFile(path, change(data), 0o600))
	}
}

// pretendOlderMapping leaves a document that only a rebuild removes.
func (s *site) pretendOlderMapping() {
	index, err := bleve.Open(filepath.Join(s.dir, "texts"))
	s.must(err)
	position, err := index.GetInternal([]byte("position"))
	s.must(err)
	s.must(index.SetInternal([]byte("position"), bytes.Replace(position, []byte(`"mapping":`), []byte(`"mapping":-`), 1)))
	s.must(index.Index("stale", map[string]string{"text": "heron"}))
	s.must(index.Close())
}
