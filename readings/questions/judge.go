package questions

import (
	"context"

	"stemma/graph"
	"stemma/graph/vectors"
	"stemma/readings/assist/stance"
	"stemma/segment"
)

// Finding is where one source stands on a statement, by its own findings.
type Finding struct {
	// Stance is stance.Silent if nothing in the source bears on the statement.
	Stance     stance.Stance
	Confidence float64
	// Anchors are the sentences that it went by, in the current text, the best first.
	Anchors    []segment.Anchor
	Conditions string
	ByWords    bool
}

// Judge judges one source against one statement. It knows no licence limits, so it is for jobs and not for views.
func (s Service) Judge(ctx context.Context, statement string, source *graph.Source) (Finding, error) {
	if source.CurrentText == "" {
		return Finding{Stance: stance.Silent}, nil
	}
	text, err := s.Blobs.Text(ctx, source.CurrentText)
	if err != nil {
		return Finding{}, err
	}
	var prose string
	all := vectors.Sentences(text)
	for _, sentence := range all {
		prose += sentence.Words + "\n\n"
	}
	answer, err := stance.OfText(ctx, s.Reader, statement, prose)
	found := Finding{Stance: answer.Stance, Confidence: answer.Confidence, ByWords: answer.ByWords}
	for _, quote := range answer.Quotes {
		for _, sentence := range all {
			if sentence.Words == quote {
				found.Anchors = append(found.Anchors, segment.AnchorAt(source.CurrentText, text.Passages[sentence.Index], sentence.Start, sentence.End))
				break
			}
		}
	}
	return found, err
}
