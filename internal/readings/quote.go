package readings

import (
	"context"

	"stemma/internal/graph"
	"stemma/internal/segment"
)

// Place points at words in a source: by a position in its current text, or by a quote to find there.
type Place struct {
	Quote      string `json:"quote,omitempty"`
	Prefix     string `json:"prefix,omitempty" doc:"The words before the quote, to choose among repeats."`
	Suffix     string `json:"suffix,omitempty"`
	Text       string `json:"text,omitempty" doc:"The hash of the text in which the position was counted."`
	Passage    string `json:"passage,omitempty" doc:"With start and end, a position in place of a quote. Alone, the whole passage."`
	Start      int    `json:"start,omitempty" doc:"In code points."`
	End        int    `json:"end,omitempty"`
	EndPassage string `json:"end_passage,omitempty" doc:"The passage in which end counts, if it is another."`
}

// anchor gives a place's quote, and its anchor in the current text or none if the quote is not there.
func (d *Desk) anchor(ctx context.Context, source *graph.Source, place Place) (string, []segment.Anchor, error) {
	text, err := d.blobs.Text(ctx, source.CurrentText)
	if err != nil {
		return "", nil, err
	}
	for _, passage := range text.Passages {
		if passage.ID == place.Passage && place.Start >= 0 && place.Start < place.End && place.End <= len([]rune(passage.Text)) {
			anchor := segment.AnchorAt(source.CurrentText, passage, place.Start, place.End)
			return anchor.Exact, []segment.Anchor{anchor}, nil
		}
	}
	return place.Quote, nil, nil
}
