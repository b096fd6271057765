package search_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"stemma/cmd/testenv"
	"stemma/cmd/testenv/thesaurus"
	"stemma/graph"
	"stemma/graph/vectors"
	"stemma/search"
	"stemma/segment"
)

const openLicence = "https://creativecommons.org/licenses/by/4.0/"

// eachReadingSite has models to which "physicians treat illness" means "doctors cure disease".
func eachReadingSite(t *testing.T, test func(s *site, reader *thesaurus.Reader)) {
	eachSite(t, func(s *site, _ testenv.Backend) {
		reader := &thesaurus.Reader{Synonyms: map[string]string{"physicians": "doctors", "treat": "cure", "illness": "disease"}}
		s.useModels(reader, "thesaurus")
		test(s, reader)
	})
}

const paraphrase = "physicians treat illness"

func (s *site) useModels(reader search.Reader, id string) {
	s.close()
	s.models = search.Models{Vectors: vectors.NewStore(s.blobs, id), Reader: reader, Ready: func() bool { return true }}
	s.open()
}

// read makes the vectors of some sources, and waits until they can be found.
func (s *site) read(sources ...*graph.Source) {
	for _, source := range sources {
		_, err := s.models.Vectors.Ensure(s.Context(), source.CurrentText, s.models.Reader)
		s.must(err)
	}
	s.must(s.index.CatchUpVectors(s.Context()))
}

func (s *site) addRead(facts segment.Facts, paragraphs ...string) *graph.Source {
	source := s.addSource(facts, append([]string{"An abstract of " + facts.Title + " in short."}, paragraphs...)...)
	s.read(source)
	return source
}

func (s *site) vectorFiles() []string {
	files, err := filepath.Glob(filepath.Join(s.dir, "vectors", "*"))
	s.must(err)
	return files
}

func shown(hit search.Hit) (text string) {
	for _, fragment := range hit.Snippet {
		text += fragment.Text
	}
	return text
}

func TestMeaningFindsOtherWordsAndShowsTheSentence(t *testing.T) {
	eachReadingSite(t, func(s *site, _ *thesaurus.Reader) {
		source := s.addSource(segment.Facts{Title: "Notes"}, "Ferns like shade.", "Naïve 😀 gardeners water ferns. Doctors cure disease. Moss grows slowly.")
		if got := s.search(words(paraphrase)); got.Total != 0 || got.Meaning != (search.Meaning{Use: search.MeaningUsed, Texts: 1}) {
			s.Errorf("before the vectors: %+v", got)
		}
		s.read(source)
		got := s.search(words(paraphrase))
		if got.Total != 1 || got.Partial != 1 || !got.Hits[0].ByMeaning || shown(got.Hits[0]) != "Doctors cure disease." || got.Meaning.WithVectors != 1 {
			s.Errorf("got %+v", got)
		}
		s.expect(search.Query{Words: paraphrase, WordsOnly: true})
		s.expect(words("xqzzy flurble wombat"))
		s.expect(words(`"physicians treat illness"`))
		s.expect(words(paraphrase+` "water ferns"`), "p1")
		s.expect(words(paraphrase + ` "notes"`))
		s.expect(words(paraphrase + " -moss"))
		s.expect(words("ferns -doctors -cure -disease"), "p0", "source")
	})
}

func TestSearchGoesByWordsWhenAModelFails(t *testing.T) {
	eachReadingSite(t, func(s *site, reader *thesaurus.Reader) {
		s.addRead(segment.Facts{Title: "Notes"}, "Doctors cure disease.", "Physicians treat illness.")
		reader.Before = func(context.Context, []string) error { return errors.New("out of memory") }
		if got := s.search(words(paraphrase)); got.Total != 1 || got.Meaning.Use != search.MeaningUnavailable {
			s.Errorf("got %+v", got)
		}
	})
}

func TestWholeMatchesComeFirstAndTheRerankerOrdersTheRest(t *testing.T) {
	eachReadingSite(t, func(s *site, _ *thesaurus.Reader) {
		s.addRead(segment.Facts{Title: "Notes"}, "Disease: cure doctors.", "Doctors cure disease daily.", "Illness is what some wealthy city physicians rarely treat.")
		var order []string
		for _, hit := range s.search(words(paraphrase)).Hits {
			order = append(order, hit.Passage)
		}
		if !slices.Equal(order, []string{"p3", "p2", "p1"}) {
			s.Errorf("got %v", order)
		}
	})
}

func TestPagesAndCountsAgreeWithMeaning(t *testing.T) {
	eachReadingSite(t, func(s *site, _ *thesaurus.Reader) {
		for i := range 4 {
			var paragraphs []string
			for j := range 40 {
				paragraphs = append(paragraphs, []string{"Doctors cure disease", "Physicians treat illness", "Physicians cure cats"}[j%3]+strings.Repeat(" now", j)+".")
			}
			source := s.addSource(segment.Facts{Title: fmt.Sprint("Notes ", i), Authors: []string{[]string{"Ada", "Bo"}[i%2]}}, paragraphs...)
			if i > 0 {
				s.read(source)
			}
		}
		whole := s.search(search.Query{Words: paraphrase, Limit: 1000})
		var paged []search.Hit
		for q := (search.Query{Words: paraphrase, Limit: 7}); ; {
			page := s.search(q)
			if paged, q.Cursor = append(paged, page.Hits...), page.Next; page.Next == "" {
				break
			}
		}
		if !reflect.DeepEqual(paged, whole.Hits) || len(paged) != whole.Total || whole.Partial < 42 {
			s.Errorf("the pages have %d hits, and one page has %d of %d, %d partial", len(paged), len(whole.Hits), whole.Total, whole.Partial)
		}
		counts, err := s.index.Counts(s.Context(), words(paraphrase))
		if s.must(err); len(counts[search.FacetAuthor]) != 2 {
			s.Errorf("got the authors %v", counts[search.FacetAuthor])
		}
		for facet, values := range counts {
			for _, count := range values {
				if got := s.search(filtered(paraphrase, facet, count.Value)).Total; got != count.Hits {
					s.Errorf("%s %s is counted as %d, and has %d hits", facet, count.Value, count.Hits, got)
				}
			}
		}
	})
}

func TestClaimsDoNotSinkBelowAllThatHasVectors(t *testing.T) {
	eachReadingSite(t, func(s *site, _ *thesaurus.Reader) {
		source := s.addRead(segment.Facts{Title: "Notes"}, slices.Repeat([]string{"Some doctors wait."}, 40)...)
		s.addInstance(s.addClaim("Doctors train doctors to train doctors"), source)
		if got := s.search(words("doctors")); got.Hits[0].Kind != search.KindClaim {
			s.Errorf("the first hit is %+v", got.Hits[0])
		}
	})
}

func TestClosedSentencesGiveThePublicNothing(t *testing.T) {
	eachReadingSite(t, func(s *site, reader *thesaurus.Reader) {
		public := search.Query{Words: paraphrase, OpenOnly: true}
		shared := s.addRead(segment.Facts{Title: "Open", Licence: openLicence}, "Doctors cure disease slowly.")
		before := s.search(public).Hits
		// There are more of them than a search takes, so they would crowd out the open one.
		closed := s.addRead(segment.Facts{Title: "Closed"}, slices.Repeat([]string{"Doctors cure the disease."}, 400)...)
		read := reader.Times("cure the disease")
		if after := s.search(public).Hits; len(after) != 1 || !reflect.DeepEqual(after, before) || reader.Times("cure the disease") != read {
			s.Errorf("got %+v, want %+v", after, before)
		}
		s.expect(search.Query{Words: paraphrase, OpenOnly: true, Source: closed.Key})
		if got := s.search(words(paraphrase)); got.Hits[0].Source != closed.Key {
			s.Errorf("a steward gets %+v", got.Hits[0])
		}
		shared.EnterLicence("", new(""))
		s.put(shared)
		s.expect(public)
		s.read(s.addSource(segment.Facts{Title: "Abstract"}, "Doctors cure disease."))
		s.expect(public, "p0", "source")
	})
}

func TestTextsThatLeaveTakeTheirVectorsAlong(t *testing.T) {
	eachReadingSite(t, func(s *site, _ *thesaurus.Reader) {
		for name, leave := range map[string]func(*graph.Source){
			"removed": func(source *graph.Source) { source.State = graph.SourceCited },
			"merged":  func(source *graph.Source) { source.State = graph.SourceMerged },
			"superseded": func(source *graph.Source) {
				source.CurrentText = s.store(textOf("Ferns like shade.", "Moss grows very slowly."))
			},
		} {
			source := s.addRead(segment.Facts{Title: name}, "Doctors cure disease.")
			s.expect(words(paraphrase), "p1")
			leave(source)
			s.put(source)
			if s.expect(words(paraphrase)); len(s.vectorFiles()) > 0 {
				s.Errorf("%s: its file is left", name)
			}
		}
	})
}

func TestVectorsSurviveRestartsRebuildsAndDamage(t *testing.T) {
	eachReadingSite(t, func(s *site, reader *thesaurus.Reader) {
		s.addRead(segment.Facts{Title: "Notes"}, "Doctors cure disease.")
		path := s.vectorFiles()[0]
		sound, err := os.ReadFile(path)
		s.must(err)
		flipped := slices.Clone(sound)
		flipped[len(flipped)-100] ^= 1
		for _, content := range [][]byte{sound, nil, sound[:len(sound)/2], flipped, make([]byte, len(sound))} {
			s.close()
			s.must(os.WriteFile(path, content, 0o600))
			s.open()
			s.read()
			s.search(words(paraphrase)) // a damaged row is noticed when it is read
			s.read()
			s.expect(words(paraphrase), "p1")
		}
		_, err = s.index.Rebuild(s.Context())
		s.must(err)
		s.expect(words(paraphrase), "p1")

		s.useModels(reader, "another model")
		s.read()
		if s.expect(words(paraphrase)); len(s.vectorFiles()) > 0 {
			s.Error("the other model's file is left")
		}
	})
}

func TestVectorsFromAnotherProcessAreFound(t *testing.T) {
	eachReadingSite(t, func(s *site, reader *thesaurus.Reader) {
		source := s.addSource(segment.Facts{Title: "Notes"}, "Ferns like shade.", "Doctors cure disease.")
		s.read()
		_, err := vectors.NewStore(s.blobs, "thesaurus").Ensure(s.Context(), source.CurrentText, reader)
		s.must(err)
		s.read()
		s.expect(words(paraphrase), "p1")
	})
}

func TestBestSourcesForAStatement(t *testing.T) {
	eachReadingSite(t, func(s *site, _ *thesaurus.Reader) {
		closed := s.addRead(segment.Facts{Title: "Closed"}, "Ferns like shade. Doctors cure disease. Some doctors cure cats.")
		unread := s.addSource(segment.Facts{Title: "Unread", Licence: openLicence}, "Ferns like shade.", "Moss is soft. Do physicians treat illness?")
		s.addRead(segment.Facts{Title: "Other"}, "Moss grows very slowly.")
		s.addInstance(s.addClaim("Physicians treat illness"), s.addRead(segment.Facts{Title: "Claimed"}, "Ferns like deep shade."))
		s.must(s.index.CatchUp(s.Context()))
		const first, second = "p1 14-42 Do physicians treat illness?", "p1 18-39 Doctors cure disease., p1 40-63 Some doctors cure cats."
		for _, c := range []struct {
			search.Statement
			want []string
		}{
			{search.Statement{}, []string{first, second}},
			{search.Statement{Limit: 1}, []string{first}},
			{search.Statement{OpenOnly: true}, []string{first}},
			{search.Statement{Among: []graph.Key{closed.Key}}, []string{second}},
			{search.Statement{Among: []graph.Key{unread.Key, closed.Key}, PerSource: 1}, []string{first, "p1 18-39 Doctors cure disease."}},
			{search.Statement{Among: []graph.Key{}}, nil},
		} {
			c.Words = `"Physicians" -treat illness`
			best, _, err := s.index.BestSources(s.Context(), c.Statement)
			s.must(err)
			var got []string
			for _, source := range best {
				var places []string
				for _, sentence := range source.Sentences {
					places = append(places, fmt.Sprintf("%s %d-%d %s", sentence.Passage, sentence.Start, sentence.End, sentence.Words))
				}
				got = append(got, strings.Join(places, ", "))
			}
			if !slices.Equal(got, c.want) {
				s.Errorf("%+v gave %q, want %q", c.Statement, got, c.want)
			}
		}
	})
}

func TestTheRealModelsFindParaphrasesAndNoNonsense(t *testing.T) {
	models := testenv.Models(t)
	eachSite(t, func(s *site, _ testenv.Backend) {
		s.useModels(models, "real")
		s.addRead(segment.Facts{Title: "Notes"}, "Automobiles emit large amounts of carbon dioxide.", "Ferns grow best in shade.", "We set x_q = 0.3 for ZQX and FLB.")
		s.expect(words("cars release a lot of CO2"), "p1")
		s.expect(words("cars"), "p1")
		for _, nonsense := range []string{"xqzzy", "zqxj flbx qxzzq", "asdf ghjkl", "medieval French poetry", "automobiles qxzzq", "the of and zqxj", "汽车"} {
			s.expect(words(nonsense))
		}
	})
}
