package readings

import (
	"cmp"
	"context"
	"unicode/utf8"

	"stemma/graph"
	"stemma/segment"
	"stemma/segment/anchor"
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

// AnchorPlace gives a place's quote, and its anchor in the current text or none if the quote is not there.
func (lib Library) AnchorPlace(ctx context.Context, source *graph.Source, place Place) (string, []segment.Anchor, error) {
	var in Input
	quote := anchor.Quote{Exact: in.Note("quote", place.Quote), Prefix: in.Note("prefix", place.Prefix), Suffix: in.Note("suffix", place.Suffix)}
	// A position that was counted in an earlier text means nothing now, but its quote may be found again.
	positioned := place.Passage != "" && cmp.Or(place.Text, source.CurrentText) == source.CurrentText && source.CurrentText != ""
	if !positioned {
		in.Required("quote", quote.Exact)
	}
	if in.Err() != nil || source.CurrentText == "" {
		return quote.Exact, nil, in.Err()
	}
	text, err := lib.Blobs.Text(ctx, source.CurrentText)
	if err != nil {
		return "", nil, err
	}
	var found segment.Anchor
	if positioned {
		if found, err = position(text, place); err != nil {
			return "", nil, err
		}
		quote.Exact = found.Exact
	} else {
		switch result := anchor.Prepare(text).Locate(quote); result.Status {
		case anchor.Found:
			found = result.Anchor
		case anchor.Ambiguous:
			return "", nil, Invalid("quote", "These words stand in more than one place. Quote more of them, or select them in the text.")
		default:
			return quote.Exact, nil, nil
		}
	}
	found.Text = source.CurrentText
	return quote.Exact, []segment.Anchor{found}, nil
}

func position(text *segment.Text, place Place) (segment.Anchor, error) {
	if place.Start == 0 && place.End == 0 && place.EndPassage == "" {
		for _, passage := range text.Passages {
			if passage.ID == place.Passage {
				place.End = utf8.RuneCountInString(passage.Text)
			}
		}
	}
	found, err := anchor.Range(text, place.Passage, place.Start, cmp.Or(place.EndPassage, place.Passage), place.End)
	if err != nil {
		return found, Invalid("passage", "That is no place in the text: %v.", err)
	}
	var in Input
	in.Note("quote", found.Exact)
	return found, in.Err()
}
