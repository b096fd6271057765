package collate_test

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"stemma/cmd/testenv"
	"stemma/segment"
	"stemma/segment/anchor"
	"stemma/segment/collate"
	"stemma/segment/divide"
)

func papers(tb testing.TB, folder string) map[string]*segment.Text {
	tb.Helper()
	paths, _ := filepath.Glob(filepath.Join(testenv.Shared(tb, "corpus/"+folder), "*"))
	texts := map[string]*segment.Text{}
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			tb.Fatal(err)
		}
		name := strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
		if texts[name], err = divide.Document(tb.Context(), data, divide.Origin{Name: path}); err != nil {
			tb.Fatal(err)
		}
	}
	return texts
}

// revise moves one paragraph of a paper, edits another and drops a third, and says which.
func revise(text *segment.Text, random *rand.Rand) (revised *segment.Text, moved, edited, dropped string) {
	var long []segment.Passage
	for _, passage := range text.Passages {
		if passage.Kind == segment.KindParagraph && len(passage.Text) > 200 {
			long = append(long, passage)
		}
	}
	picks := random.Perm(len(long) - 3)
	moved, edited, dropped = long[picks[0]].ID, long[picks[1]].ID, long[picks[2]].ID
	revised = &segment.Text{Sections: slices.Clone(text.Sections), References: text.References}
	for _, passage := range text.Passages {
		switch passage.ID {
		case moved, dropped:
			passage.Text = ""
		case edited:
			passage.Text = strings.Replace(passage.Text, " ", " hardly ", 1)
		}
		revised.Passages = append(revised.Passages, passage)
	}
	revised.Passages = append(revised.Passages, long[picks[0]])
	return revised, moved, edited, dropped
}

func TestRealPapers(t *testing.T) {
	pages, prints := papers(t, "arxiv-html"), papers(t, "pdf")
	t.Run("revised", func(t *testing.T) {
		for name, page := range pages {
			revised, moved, edited, dropped := revise(page, rand.New(rand.NewPCG(3, 4)))
			got := strings.Split(tell(collate.Texts(page, revised)), "; ")
			want := []string{"changed <" + edited + " >" + edited + " added(hardly)", "dropped <" + dropped, "kept moved <" + moved + " >" + moved}
			if slices.Sort(got); !slices.Equal(got, want) {
				t.Errorf("%s: got %q, want %q", name, got, want)
			}
		}
	})
	t.Run("as PDF", func(t *testing.T) {
		for name, printed := range prints {
			wording := collate.WordingOf(printed)
			for other, page := range pages {
				theirs := collate.WordingOf(page)
				overlap := wording.Overlap(theirs)
				if isCopy := overlap.NearIdentical() && shareABand(wording, theirs); isCopy != (other == name) {
					t.Errorf("%s and %s overlap by %+v, and are taken for copies: %v", name, other, overlap, isCopy)
				}
				if other == name {
					same := sameShare(collate.Texts(page, printed))
					if t.Logf("%s: %.3f of the paragraphs' words are the same; overlap %+v", name, same, overlap); same < 0.9 {
						t.Errorf("%s differs too much from its own PDF", name)
					}
				}
			}
		}
	})
}

// sameShare measures, in bytes, how much of the first text's paragraphs is shown as unchanged.
func sameShare(entries []collate.Collation) float64 {
	var same, all float64
	for _, entry := range entries {
		for _, piece := range entry.Pieces {
			if piece.Kind != anchor.Added && entry.From[0].Kind == segment.KindParagraph {
				if all += float64(len(piece.Text)); piece.Kind == anchor.Same {
					same += float64(len(piece.Text))
				}
			}
		}
	}
	return same / all
}

// BenchmarkTexts collates papers with their PDFs, where hardly a passage is equal, as a multiple of preparing both for anchoring.
func BenchmarkTexts(b *testing.B) {
	pages, prints := papers(b, "arxiv-html"), papers(b, "pdf")
	var preparing, collating time.Duration
	for b.Loop() {
		for name, printed := range prints {
			if page := pages[name]; page != nil {
				start := time.Now()
				anchor.Prepare(page)
				anchor.Prepare(printed)
				between := time.Now()
				collate.Texts(page, printed)
				preparing, collating = preparing+between.Sub(start), collating+time.Since(between)
			}
		}
	}
	b.ReportMetric(float64(collating)/float64(preparing), "x-prepare")
}
