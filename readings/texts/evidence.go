package texts

import (
	"context"

	"stemma/graph"
	"stemma/readings"
	"stemma/readings/assist/evidence"
	"stemma/readings/view"
	"stemma/segment"
)

// Evidence is where a program suggests looking, in an instance's own source, for what bears on it.
type Evidence struct {
	Origin      view.Origin    `json:"origin"`
	Text        string         `json:"text,omitempty" doc:"The hash of the text that was searched; absent if the source has none."`
	Items       []EvidenceItem `json:"items" nullable:"false" doc:"The likeliest first."`
	LoneNumbers []string       `json:"lone_numbers" nullable:"false" doc:"Numbers of the quote or the wording that the text gives nowhere else, even rounded or as a fraction."`
}

// EvidenceItem is one passage, table or figure.
type EvidenceItem struct {
	Passage string              `json:"passage" doc:"Send it in a reading's weighed."`
	Kind    segment.PassageKind `json:"kind"`
	Name    string              `json:"name"`
	Excerpt string              `json:"excerpt" doc:"Its most telling sentence, or its caption."`
	Start   int                 `json:"start" doc:"Where the excerpt starts in the passage, in code points."`
	End     int                 `json:"end"`
	Reason  evidence.Reason     `json:"reason" enum:"named_by_claim,named_by_evidence,same_terms"`
	Numbers []string            `json:"numbers" nullable:"false" doc:"The claim's numbers that it gives."`
	Whole   *segment.Passage    `json:"-"`
}

// Evidence searches the current text of an instance's source. Nothing of it is stored.
func (s Service) Evidence(ctx context.Context, key graph.Key) (Evidence, error) {
	found := Evidence{Origin: view.Origin{Program: evidence.Name}, Items: []EvidenceItem{}, LoneNumbers: []string{}}
	instance, err := graph.Load[graph.Instance](ctx, s.Graph, key)
	if err != nil {
		return found, err
	}
	source, err := graph.Load[graph.Source](ctx, s.Graph, instance.Source)
	if err != nil || source.CurrentText == "" {
		return found, err
	}
	if !view.TextVisibility(s.Limited(ctx), source, source.CurrentText).Whole {
		return found, readings.Refuse(readings.ErrSignIn, "This text is not openly licensed, so its evidence is only for those who are signed in.")
	}
	claim, err := s.sought(ctx, instance, source.CurrentText)
	if err != nil {
		return found, err
	}
	text, err := storedText(ctx, s.Library, source.Current())
	if err != nil {
		return found, err
	}
	result := evidence.Find(text, claim)
	found.Text, found.LoneNumbers = source.CurrentText, append(found.LoneNumbers, result.LoneNumbers...)
	found.Items = view.Each(result.Hits, func(hit evidence.Hit) EvidenceItem {
		return EvidenceItem{
			Passage: hit.Passage.ID, Kind: hit.Passage.Kind, Name: text.Name(*hit.Passage), Whole: hit.Passage,
			Excerpt: string([]rune(hit.Passage.Text)[hit.Start:hit.End]), Start: hit.Start, End: hit.End,
			Reason: hit.Reason, Numbers: append([]string{}, hit.Numbers...),
		}
	})
	return found, nil
}

// sought describes an instance to the evidence finder.
func (s Service) sought(ctx context.Context, instance *graph.Instance, text string) (evidence.Claim, error) {
	sought := evidence.Claim{Quote: instance.Quote}
	if anchor, found := instance.AnchorIn(text); found {
		sought.At, sought.Quote = &anchor, anchor.Exact
	}
	claims, err := graph.LoadClaims(ctx, s.Graph, []graph.Key{instance.Claim})
	if err != nil {
		return sought, err
	}
	claim, _ := claims.Standing(instance.Claim)
	sought.Wording = claim.Wording
	others, err := graph.InstancesBySource.All(ctx, s.Graph, string(instance.Source))
	for _, other := range others {
		// Where the source denies or qualifies the claim, that is worth weighing.
		isSame := other.Key != instance.Key && other.Claim == instance.Claim && other.Stance == instance.Stance && other.Standing != graph.Dismissed
		if anchor, found := other.AnchorIn(text); found && isSame {
			sought.Restatements = append(sought.Restatements, anchor)
		}
	}
	return sought, err
}
