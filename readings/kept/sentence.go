package kept

import (
	"context"
	"errors"
	"strings"

	"stemma/graph"
	"stemma/readings"
	"stemma/readings/instances"
)

// MissedSentence is what a source says of a claim, and the table lacks.
type MissedSentence struct {
	// Source is any of its ids, or the link to its page.
	Source, Quote string
	Stance        graph.Stance
}

// AddSentence makes a sentence an instance of a claim, and gives its source. Since it counts as a vote, the text must hold it.
func (s Service) AddSentence(ctx context.Context, caller readings.Caller, claim graph.Key, sent MissedSentence) (graph.Key, error) {
	if err := caller.RequireAccount(graph.RoleSteward); err != nil {
		return "", err
	}
	source, err := readings.NamedSource(ctx, s.Graph, strings.TrimSpace(sent.Source))
	if errors.Is(err, graph.ErrNotFound) {
		return "", readings.Invalid("source", "Choose a stored source, or give its id or the link to its page.")
	} else if err != nil {
		return "", err
	}
	place := readings.Place{Quote: sent.Quote}
	if _, anchors, err := s.AnchorPlace(ctx, source, place); err != nil {
		return "", err
	} else if len(anchors) == 0 {
		return "", readings.Invalid("quote", "The source’s text does not hold these words. Copy the sentence from its page.")
	}
	_, err = instances.Service{Library: s.Library}.AddInstance(ctx, caller, source.ID, instances.NewInstance{Place: place, Claim: string(claim), Stance: sent.Stance})
	return source.Key, err
}
