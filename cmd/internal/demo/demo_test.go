package demo_test

import (
	"slices"
	"strings"
	"testing"

	"stemma/cmd/internal/demo"
	"stemma/graph"
	"stemma/readings/assist/extract"
	"stemma/segment"
	"stemma/segment/divide"
)

// divided gives the samples by their source ids.
func divided(t *testing.T) map[string]*segment.Text {
	texts := map[string]*segment.Text{}
	for _, paper := range demo.Papers() {
		text, err := divide.Document(t.Context(), paper.HTML, divide.Origin{})
		if err != nil {
			t.Fatalf("%s: %v", paper.Name, err)
		}
		texts[graph.SchemeArxiv+text.Facts.ArxivID] = text
	}
	if len(texts) != 4 {
		t.Fatalf("the samples have %d distinct ids", len(texts))
	}
	return texts
}

func TestEachReadingNamesOneClaim(t *testing.T) {
	texts := divided(t)
	for _, reading := range demo.Readings() {
		claims := extract.Claims(texts[reading.Paper])
		claims = slices.DeleteFunc(claims, func(claim extract.Claim) bool { return !strings.Contains(claim.Quote, reading.Quote) })
		if len(claims) != 1 {
			t.Errorf("%s: %q lies in %d claims", reading.Paper, reading.Quote, len(claims))
		}
	}
}

func TestPapersAreWholeAndSayTheyAreInvented(t *testing.T) {
	for id, text := range divided(t) {
		if facts := text.Facts; len(facts.Authors) < 2 || facts.Abstract == "" || facts.Licence == "" || len(text.Warnings) > 0 {
			t.Errorf("%s has facts %+v and warnings %q", id, facts, text.Warnings)
		}
		if !slices.ContainsFunc(text.Passages, func(p segment.Passage) bool {
			return p.Kind == segment.KindNote && strings.Contains(p.Text, "invented")
		}) {
			t.Errorf("%s has no note that it is invented", id)
		}
	}
}

func TestPapersCiteAllEarlierOnesByIDAndTitle(t *testing.T) {
	texts := divided(t)
	for id, text := range texts {
		for earlierID, earlier := range texts {
			if earlierID < id && !slices.ContainsFunc(text.References, func(r segment.Reference) bool {
				return r.ArxivID == earlier.Facts.ArxivID && strings.EqualFold(r.Title, earlier.Facts.Title)
			}) {
				t.Errorf("%s does not cite %s: %+v", id, earlierID, text.References)
			}
		}
	}
}
