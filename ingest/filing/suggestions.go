package filing

import (
	"cmp"
	"slices"
	"strconv"

	"stemma/graph"
	"stemma/readings/assist/extract"
	"stemma/segment"
)

// suggestions are what the claims extracted from a source's current text add to the instances that it has.
type suggestions struct {
	tx     *graph.Tx
	source *graph.Source
	places *places
	held   []*graph.Instance
	// byKey has each instance under its own key, and under the one that extracting its quote would give.
	byKey  map[graph.Key]*graph.Instance
	ranks  map[graph.Key]int
	claims []*graph.Claim
	added  []*graph.Instance
}

func suggestionsFor(tx *graph.Tx, source *graph.Source, places *places, held []*graph.Instance) *suggestions {
	held = withoutAnswers(held)
	s := &suggestions{tx: tx, source: source, places: places, held: held, byKey: map[graph.Key]*graph.Instance{}, ranks: map[graph.Key]int{}}
	for _, instance := range held {
		s.byKey[graph.ExtractedInstanceKey(source.Key, instance.Quote)] = instance
		if anchor, found := instance.AnchorIn(source.CurrentText); found {
			places.cover(anchor, instance)
		}
	}
	for _, instance := range held {
		s.byKey[instance.Key] = instance
	}
	for i, found := range places.claims {
		s.add(found, i+1)
	}
	return s
}

// withoutAnswers leaves out the rows of kept questions. A sentence that answers one is still a finding of its own.
func withoutAnswers(instances []*graph.Instance) []*graph.Instance {
	return slices.DeleteFunc(slices.Clone(instances), (*graph.Instance).IsAnswer)
}

// holder gives the instance that a sentence already is, whether extracted, marked or dismissed, or nil.
func (s *suggestions) holder(sentence extract.Statement) *graph.Instance {
	return cmp.Or(s.byKey[graph.ExtractedInstanceKey(s.source.Key, sentence.Quote)], s.places.holder(sentence))
}

// add makes instances of a finding's free sentences: of the claim that its others already have, or else of a new one.
func (s *suggestions) add(found extract.Claim, rank int) {
	sentences := found.Statements()
	var lead *graph.Instance
	for i, sentence := range sentences {
		holder := s.holder(sentence)
		if holder == nil {
			continue
		}
		first := cmp.Or(s.byKey[holder.Restates], holder)
		if first.Standing == graph.Dismissed {
			return
		}
		s.ranks[holder.Key] = cmp.Or(s.ranks[holder.Key], rank)
		// A finding whose first sentence has changed is a new one, though a vaguer restatement may have stayed.
		if _, stays := first.AnchorIn(s.source.CurrentText); lead == nil && (stays || i == 0) {
			lead = first
		}
	}
	if lead == nil {
		lead, sentences = s.newClaim(found, rank), sentences[1:]
	}
	// A person may have marked the sentence for something else that it says.
	if lead.Origin.Program == "" {
		return
	}
	for _, sentence := range sentences {
		if s.holder(sentence) == nil {
			again := s.newInstance(sentence, rank)
			again.Claim, again.Stance, again.Voice, again.Restates = lead.Claim, lead.Stance, lead.Voice, lead.Key
		}
	}
}

func (s *suggestions) newClaim(found extract.Claim, rank int) *graph.Instance {
	lead := s.newInstance(found.Statements()[0], rank)
	lead.Claim, lead.Stance, lead.Voice = graph.NewKey(graph.LabelClaim), graph.Affirms, graph.Own
	if found.Reported {
		lead.Voice = graph.Reported
	}
	s.claims = append(s.claims, &graph.Claim{
		Meta:    graph.Meta{Key: lead.Claim},
		Wording: found.Wording, NeedsContext: found.NeedsContext, Status: graph.Unassessed, Standing: graph.Suggested, Origin: lead.Origin, Created: s.tx.Now,
	})
	return lead
}

func (s *suggestions) newInstance(sentence extract.Statement, rank int) *graph.Instance {
	passages := s.places.Text.Passages
	passage := passages[slices.IndexFunc(passages, func(f segment.Passage) bool { return f.ID == sentence.Passage })]
	instance := &graph.Instance{
		Meta:   graph.Meta{Key: s.source.FreeKey(graph.ExtractedInstanceKey(s.source.Key, sentence.Quote))},
		Source: s.source.Key, Quote: sentence.Quote, Rank: rank,
		Anchors:  []segment.Anchor{segment.AnchorAt(s.source.CurrentText, passage, sentence.Start, sentence.End)},
		Standing: graph.Suggested, Origin: graph.Origin{Program: extract.Name}, Created: s.tx.Now,
	}
	s.byKey[instance.Key], s.added = instance, append(s.added, instance)
	return instance
}

// write stores the new records, and gives the old instances their new ranks.
func (s *suggestions) write() {
	for _, instance := range s.held {
		if rank := s.ranks[instance.Key]; rank != instance.Rank {
			instance.Rank = rank
			s.tx.Put(instance)
		}
	}
	for _, claim := range s.claims {
		s.tx.Put(claim)
	}
	for _, instance := range s.added {
		s.tx.Put(instance)
	}
	if len(s.added) > 0 {
		s.tx.Log(graph.Event{Kind: graph.EventClaimsExtracted, About: []graph.Key{s.source.Key}, Value: strconv.Itoa(len(s.added)), Reason: extract.Name})
	}
}
