package refile

import (
	"cmp"
	"context"
	"slices"

	"stemma/graph"
	"stemma/readings"
)

// repeats finds what a merged source would hold twice. One of each pair is set aside: it waits,
// dismissed, on the duplicate's record, where nothing counts it, until the merge is undone.
type repeats struct {
	*work
	// brought are the records that came from the duplicate.
	brought map[graph.Key]bool
	into    *graph.Source
	aside   graph.Key
}

func (r repeats) setAside(ctx context.Context, g *graph.Graph) error {
	var own, gone []*graph.Instance
	for _, instance := range r.instances {
		if !r.brought[instance.Key] {
			own = append(own, instance)
		}
	}
	for _, instance := range r.instances {
		if !r.brought[instance.Key] {
			continue
		}
		for i, other := range own {
			if kept, repeat := r.pair(other, instance); repeat != nil {
				if open := r.openDisputeAt(repeat); open != "" {
					return inDispute("Both sources have one instance in dispute, and one would be merged away", open)
				}
				r.repoint(repeat.Key, kept.Key, fieldInstance, fieldOnInstance, fieldRestates)
				if kept.Restates == kept.Key {
					set(r.work, kept.Key, fieldRestates, "")
				}
				set(r.work, repeat.Key, fieldStanding, graph.Dismissed)
				set(r.work, repeat.Key, fieldSource, r.aside)
				if !r.brought[repeat.Key] {
					r.into.Ceded = append(r.into.Ceded, repeat.Key)
				}
				own[i], gone = kept, append(gone, repeat)
				break
			}
		}
	}
	r.oneReadingEach()
	if err := r.setLinksAside(); err != nil {
		return err
	}
	return r.dropEmptyClaims(ctx, g, gone)
}

// pair says which of two instances repeats the other, if either does. People's decisions outweigh a program's suggestion.
func (r repeats) pair(own, brought *graph.Instance) (kept, repeat *graph.Instance) {
	place, found := own.AnchorIn(r.into.CurrentText)
	other, alsoFound := brought.AnchorIn(r.into.CurrentText)
	if found && alsoFound && (place.Passage != other.Passage || place.Start != other.Start || graph.Letters(place.Exact) != graph.Letters(other.Exact)) ||
		(!found || !alsoFound) && graph.Letters(own.Quote) != graph.Letters(brought.Quote) {
		return nil, nil
	}
	if kept, repeat = own, brought; cmp.Or(r.weight(brought)-r.weight(own), len(brought.Comment)-len(own.Comment)) > 0 {
		kept, repeat = brought, own
	}
	claim, stance := r.claims.Stated(repeat)
	keptClaim, keptStance := r.claims.Stated(kept)
	isGuess := r.weight(repeat) == 0 && (claim == keptClaim || claim.Standing != graph.Accepted)
	saysSame := claim == keptClaim && stance == keptStance && repeat.Voice == kept.Voice && repeat.Conditions == kept.Conditions &&
		(repeat.Comment == "" || repeat.Comment == kept.Comment) && repeat.Standing != graph.Dismissed && kept.Standing != graph.Dismissed
	if !isGuess && !saysSame {
		return nil, nil
	}
	return kept, repeat
}

// weight is 0 for a program's suggestion that nobody has touched, 2 for what a person decided, and 3 for what is in dispute.
func (r repeats) weight(instance *graph.Instance) int {
	switch {
	case r.openDisputeAt(instance) != "":
		return 3
	case instance.Standing != graph.Suggested:
		return 2
	case instance.Origin.Program == "" || slices.ContainsFunc(r.readings, func(reading *graph.Reading) bool { return reading.Instance == instance.Key }):
		return 1
	}
	return 0
}

// openDisputeAt gives an open dispute of one of an instance's readings, or of its link.
func (w *work) openDisputeAt(instance *graph.Instance) graph.Key {
	for _, dispute := range w.disputes {
		if dispute.State == graph.DisputeOpen && dispute.Instance == instance.Key {
			return dispute.Key
		}
	}
	return ""
}

func inDispute(what string, open graph.Key) error {
	return readings.Refuse(readings.ErrStale, "%s. Merge them when that dispute has ended. It is at /disputes/%s.", what, open)
}

// oneReadingEach keeps to one current reading for each steward and instance: one under dispute, or else the latest.
func (w *work) oneReadingEach() {
	current := map[[2]graph.Key]*graph.Reading{}
	for _, reading := range w.readings {
		if reading.State != graph.ReadingCurrent {
			continue
		}
		pair := [2]graph.Key{reading.Instance, reading.Steward}
		stands, ends := reading, current[pair]
		if ends != nil && cmp.Or(len(ends.Dispute)-len(stands.Dispute), cmp.Compare(ends.Created, stands.Created)) > 0 {
			stands, ends = ends, stands
		}
		if current[pair] = stands; ends != nil && ends.Dispute == "" {
			set(w, ends.Key, fieldState, graph.ReadingRevised)
			set(w, ends.Key, fieldEnded, w.tx.Now)
			set(w, ends.Key, fieldReason, "Its steward has read the same words in a source that was merged with this one.")
		}
	}
}

// setLinksAside takes out the links between the two sources, since none draws on itself, and those that both had.
// A link that was ruled on gives way only to another that was.
func (r repeats) setLinksAside() error {
	for _, link := range r.links {
		if !r.brought[link.Key] {
			continue
		}
		if link.Source == link.On && link.Dispute != "" {
			return inDispute("A link between these two sources is in dispute, and the merge would set it aside", link.Dispute)
		}
		isRepeat := link.Standing != graph.Dismissed && link.Dispute == "" && slices.ContainsFunc(r.links, func(other *graph.Link) bool {
			return !r.brought[other.Key] && other.Source == link.Source && other.On == link.On && other.Standing == link.Standing && (link.Ruled == "" || other.Ruled != "") &&
				other.Relation == link.Relation && other.Stands() == link.Stands() && (other.Quote == link.Quote || graph.SameSentence(other.Quote, link.Quote))
		})
		if !isRepeat && link.Source != link.On {
			continue
		}
		set(r.work, link.Key, fieldStanding, graph.Dismissed)
		if link.Source == r.into.Key {
			set(r.work, link.Key, fieldSource, r.aside)
		}
		if link.On == r.into.Key {
			set(r.work, link.Key, fieldOn, r.aside)
		}
	}
	return nil
}

// dropEmptyClaims dismisses the suggested claims that had no other instances than those set aside.
func (r repeats) dropEmptyClaims(ctx context.Context, g *graph.Graph, gone []*graph.Instance) error {
	claims := graph.Keys(gone, func(instance *graph.Instance) graph.Key { return instance.Claim })
	edges, err := g.AllEdges(ctx, claims, graph.In, graph.EdgeInstanceOf, graph.EdgeMergedInto)
	for _, key := range claims {
		isHeld := slices.ContainsFunc(edges, func(edge graph.Edge) bool {
			return edge.To == key && !slices.ContainsFunc(gone, func(instance *graph.Instance) bool { return instance.Key == edge.From })
		})
		if claim := r.claims[key]; !isHeld && claim.Standing == graph.Suggested && claim.MergedInto == "" {
			set(r.work, key, fieldStanding, graph.Dismissed)
		}
	}
	return err
}
