package library

import (
	"bytes"
	"testing"

	"stemma/readings/assist/extract"
	"stemma/segment/divide"
)

// The figures in docs/reference/performance.md mean little if Stemma finds less in these papers than in real ones.
func TestAPaperIsReadAsOneOfTheUsualSize(t *testing.T) {
	page := New(1).Page(1234, Usual)
	if !bytes.Equal(page, New(1).Page(1234, Usual)) || bytes.Equal(page, New(2).Page(1234, Usual)) {
		t.Error("a paper does not follow from its seed")
	}
	text, err := divide.Document(t.Context(), page, divide.Origin{})
	if err != nil {
		t.Fatal(err)
	}
	onArxiv := 0
	for _, reference := range text.References {
		if reference.Title == "" {
			t.Errorf("no title is found in %q", reference.Text)
		} else if reference.ArxivID != "" {
			onArxiv++
		}
	}
	claims := len(extract.Claims(text))
	if text.Facts.ArxivID != ID(1234) || len(text.Passages) < 200 || len(text.References) != 50 || onArxiv < 6 || claims < findingsPerPaper {
		t.Errorf("%s has %d passages, %d claims and %d references, %d of them in the library", text.Facts.ArxivID, len(text.Passages), claims, len(text.References), onArxiv)
	}
}
