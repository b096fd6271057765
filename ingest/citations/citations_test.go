package citations

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"stemma/cmd/testenv"
	"stemma/graph"
	"stemma/segment"
)

const mossTitle = "Moss Keeps Water in Dry Summers"

func factsOf(title, published string, authors ...string) segment.Facts {
	return segment.Facts{Title: title, Published: published, Authors: authors}
}

func titled(title string, year int, authors ...string) segment.Reference {
	return segment.Reference{Title: title, Year: year, Authors: authors}
}

func TestWhatReferencesAndProseResolveTo(t *testing.T) {
	const moss, editorial, page = "arxiv:2403.00011", "doi:10.1000/editorial", "url:https://www.example.org/peat/"
	with := func(reference segment.Reference, arxivID, doi string) segment.Reference {
		reference.ArxivID, reference.DOI = arxivID, doi
		return reference
	}
	references := []struct {
		name      string
		reference segment.Reference
		want      string
	}{
		{"an id, whatever the title", with(titled("Old title", 0), "2403.00011", ""), moss + " by arxiv_id"},
		{"the article's DOI", segment.Reference{DOI: "10.1000/moss"}, moss + " by other_version"},
		{"case, accents and initials", titled("MOSS keeps water in dry-summers.", 2024, "A. Quillo"), moss + " by title"},
		{"the family name first", titled(mossTitle, 2024, "Quillo AB"), moss + " by title"},
		{"the year of the article", titled(mossTitle, 2026, "Ada Quillo"), moss + " by title"},
		{"equal contributors", titled(mossTitle, 2024, "T. Reed", "A. Quillo"), moss + " by title"},
		{"an organisation first", titled(mossTitle, 2024, "OpenMoss", "A. Quillo"), moss + " by title"},
		{"the DOI of proceedings", with(titled(mossTitle, 2024, "A. Quillo"), "", "10.1000/proceedings"), moss + " by title"},
		{"another first author", titled(mossTitle, 2024, "T. Reed"), "? by title"},
		{"another decade", titled(mossTitle, 2011, "A. Quillo"), "? by title"},
		{"another arXiv id", with(titled(mossTitle, 2024, "B. Marsh"), "2403.00099", ""), "arxiv:2403.00099 by arxiv_id"},
		{"an id that others give", titled(mossTitle, 2025, "Bo Marsh"), "arxiv:2403.00099 by title"},
		{"a longer title", titled(mossTitle+" Only in Shade", 2024, "A. Quillo"), "? by title"},
		{"a short title and its author", titled("Editorial", 2020, "B. Marsh"), editorial + " by title"},
		{"a short title alone", titled("Editorial", 2020), "? by title"},
		{"another DOI", with(titled("Editorial", 2020, "B. Marsh"), "", "10.1000/other"), "doi:10.1000/other by doi"},
		{"an address", segment.Reference{URL: "http://example.org/peat?utm_source=x#top"}, page + " by url"},
		{"a page that has only the title", titled("Peat and its uses in gardens", 2020, "C. Dunn"), "? by title"},
		{"no title", segment.Reference{Text: "C. Dunn, Phys. Rev. D 12, 345 (1975)."}, "? by entry"},
		{"no work", segment.Reference{Text: "Ibid."}, ""},
	}
	prose := map[string]string{
		"Read Moss Keeps Water in Dry Summers, which is short.":         moss + " by named",
		"The paper “moss keeps water in dry summers.” says so.":         moss + " by named",
		"In their paper Moss keeps water in dry summers, they say so.":  moss + " by named",
		"It is a fine paper. Moss keeps water in dry summers.":          "",
		"We all know that Moss keeps water in dry summers.":             "",
		"Read Moss Keeps Water in Dry Summers Everywhere.":              "",
		"Read Peat and Its Uses in Gardens, a page that is no paper.":   "",
		"See http://example.org/peat and https://example.org/elsewhere": page + " by link",
	}
	testenv.EachBackend(t, func(t *testing.T, backend testenv.Backend) {
		l, wanted, names := newLibrary(t, backend), map[graph.Key]string{}, map[graph.Key]string{}
		for _, test := range references {
			key := l.put(work{id: "sha256:" + test.name, references: []segment.Reference{test.reference}})
			wanted[key], names[key] = test.want, test.name
		}
		for words, want := range prose {
			key := l.put(work{id: "sha256:" + words, prose: words})
			wanted[key], names[key] = want, words
		}
		facts := factsOf(mossTitle, "2024-03", "Ada Quilló", "Tomás Reed")
		facts.JournalDOI = "10.1000/moss"
		wanted[l.put(work{id: moss, facts: facts, references: []segment.Reference{{ArxivID: "2403.00011"}}})] = ""
		l.put(work{id: editorial, facts: factsOf("Editorial", "2020", "Marsh, Bo")})
		l.put(work{id: page, facts: factsOf("Peat and Its Uses in Gardens", ""), prose: "Peat."})
		l.catchUp()
		for key, want := range wanted {
			if got := l.cites(key); got != want {
				t.Errorf("%s: cites %q, want %q", names[key], got, want)
			}
		}
	})
}

// inventWork draws from few titles, ids and authors, so that they often clash.
func inventWork(random *rand.Rand, id string) work {
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	title := func() string { return pick(mossTitle, "Lichen Grows on the North Side", "Editorial", "") }
	authors := func() []string {
		return [][]string{{"Ada Quill"}, {"A. Quill", "T. Reed"}, {"Bo Marsh"}, nil}[random.IntN(4)]
	}
	w := work{id: id, facts: factsOf(title(), pick("2023", "2024", ""), authors()...)}
	w.facts.JournalDOI = pick("", "", "", "10.1000/2")
	if !isID(id) {
		w.prose = "Read " + title() + ", and " + pick("https://example.org/1", "https://doi.org/10.1000/1", "more")
	}
	for range random.IntN(6) {
		reference := titled(title(), []int{0, 2015, 2024}[random.IntN(3)], authors()...)
		reference.ArxivID, reference.DOI = pick("", "", "", "", "2403.00001", "2403.00003"), pick("", "", "", "", "10.1000/1", "10.1000/2")
		reference.URL, reference.Text = pick("", "", "", "", "https://example.org/1", "https://example.org/9"), "An entry without a title"
		w.references = append(w.references, reference)
	}
	return w
}

// A library that went through other texts and facts, in any order, ends as one that was given the last of each.
func TestHistoryDoesNotShow(t *testing.T) {
	ids := []string{"arxiv:2403.00001", "arxiv:2403.00002", "doi:10.1000/1", "url:https://example.org/1", "sha256:1", "sha256:2"}
	const rounds = 12
	for seed := range uint64(rounds) {
		random := rand.New(rand.NewPCG(seed, 6))
		fresh := newLibrary(t, testenv.Embedded(t))
		var last []work
		for _, id := range ids {
			last = append(last, inventWork(random, id))
			fresh.put(last[len(last)-1])
		}
		fresh.catchUp()
		want := fresh.snapshot()
		live := func(t *testing.T, backend testenv.Backend) {
			l := newLibrary(t, backend)
			var states []work
			for range 6 {
				states = append(states, inventWork(random, ids[random.IntN(len(ids))]))
			}
			random.Shuffle(len(last), func(i, j int) { last[i], last[j] = last[j], last[i] })
			for _, state := range append(states, last...) {
				if l.put(state); random.IntN(3) > 0 {
					l.catchUp()
				}
			}
			l.catchUp()
			if got := l.snapshot(); !slices.Equal(got, want) {
				t.Errorf("seed %d gave\n%q\nwant\n%q", seed, got, want)
			}
		}
		if seed == 0 {
			testenv.EachBackend(t, live)
		} else {
			live(t, testenv.Embedded(t))
		}
	}
}

func TestStoreCallsDoNotGrowWithTheBibliography(t *testing.T) {
	l := newLibrary(t, testenv.Embedded(t))
	calls := func(id string, size int) int {
		w := work{id: id}
		for i := range size {
			reference := titled(fmt.Sprint(mossTitle, " ", id, i), 2024, "Ada Quill")
			reference.DOI = fmt.Sprint("10.1000/", id, i)
			w.references = append(w.references, reference)
		}
		l.catchUp()
		l.put(w)
		l.store.calls = 0
		l.catchUp()
		return l.store.calls
	}
	if few, many := calls("a", 2), calls("b", 150); many != few {
		t.Errorf("2 references took %d calls, and 150 took %d", few, many)
	} else {
		t.Log("reads and writes for a bibliography:", many)
	}
}

func TestAWorkThatArrivesUnderItsCitedIDRewritesNoCitation(t *testing.T) {
	l := newLibrary(t, testenv.Embedded(t))
	l.put(work{id: "sha256:by id", references: []segment.Reference{{ArxivID: "2403.00011", Title: mossTitle}}})
	l.citeMoss(0, 3)
	moss := l.put(work{id: "arxiv:2403.00011", facts: factsOf(mossTitle, "2024", "Ada Quill")})
	l.catchUp()
	citations, err := graph.CitationsByWork.All(t.Context(), l.graph, string(moss))
	if err != nil || len(citations) != 4 || slices.ContainsFunc(citations, func(c *graph.Citation) bool { return c.Revision != 1 }) {
		t.Errorf("moss has the citations %+v: %v", citations, err)
	}
}

// citeMoss has sources cite moss by its title.
func (l *library) citeMoss(from, to int) {
	for i := from; i < to; i++ {
		l.put(work{id: "sha256:" + strconv.Itoa(i), references: []segment.Reference{titled(mossTitle, 2024, "Ada Quill")}})
	}
	l.catchUp()
}

func TestCitationsMoveInPages(t *testing.T) {
	l := newLibrary(t, testenv.Embedded(t))
	l.citeMoss(0, movesPerChange+1)
	moss := l.put(work{id: "arxiv:2403.00011", facts: factsOf(mossTitle, "2024", "Ada Quill")})
	l.catchUp()
	l.snapshot()
	if count, err := graph.CitationsByWork.Count(t.Context(), l.graph, string(moss)); err != nil || count != movesPerChange+1 {
		t.Errorf("moss has %d citations: %v", count, err)
	}
}

// BenchmarkMuchCited compares one more citation of a work, and a page of its citations, when it has 100 and when it has 10,000.
func BenchmarkMuchCited(b *testing.B) {
	backend := testenv.Embedded(b)
	l, cited := newLibrary(b, backend), 0
	for _, size := range []int{100, 10_000} {
		l.citeMoss(cited, size)
		cited = max(cited, size)
		b.Run(fmt.Sprint("cite/", size), func(b *testing.B) {
			for ; b.Loop(); cited++ {
				l.citeMoss(cited, cited+1)
			}
		})
		b.Run(fmt.Sprint("list/", size), func(b *testing.B) {
			for b.Loop() {
				page, err := graph.CitationsByWork.Page(b.Context(), l.graph, graph.Paging{Limit: 50}, string(graph.WorkKey(titleName(mossTitle)+" quill")))
				if err != nil || len(page.Items) != 50 {
					b.Fatal(len(page.Items), err)
				}
			}
		})
	}
	// Only a work that no reference gave an id for has to move its citations.
	b.Run("move/10000", func(b *testing.B) {
		for turn := 0; b.Loop(); turn++ {
			l.put(work{id: "arxiv:2403.00011", facts: factsOf([]string{mossTitle, "Editorial"}[turn%2], "2024", "Ada Quill")})
			l.catchUp()
		}
	})
}
