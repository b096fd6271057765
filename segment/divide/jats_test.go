package divide_test

import (
	"testing"

	"stemma/segment"
	"stemma/segment/divide"
)

func TestJATSIsKnownByItsContent(t *testing.T) {
	text, err := divide.Document(t.Context(), []byte("<article><front/><body><p>Tea.</p></body></article>"), divide.Origin{Name: "tea.html"})
	if err != nil || text.Format != segment.FormatJATS || text.Segmenter != divide.Version(segment.FormatJATS) {
		t.Errorf("got %+v, %v", text, err)
	}
}
