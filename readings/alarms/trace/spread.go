package trace

import (
	"slices"

	"stemma/graph"
	"stemma/segment"
)

// spread takes a cause down the links breadth-first, each link once. It follows accepted links
// as far as they go before any suggested one, so an alarm is suggested only if it has no other way.
func (t *tracing) spread(cause *Cause) {
	origin := &hop{copied: true}
	if cause.Finding != nil {
		origin.claim = cause.Finding.Claim
	}
	taken, seen := map[*graph.Link]bool{}, map[graph.Key]bool{}
	var sure, doubtful []*hop
	for h := origin; h != nil; h = next(&sure, &doubtful) {
		at := cause.Source.Key
		if h.link != nil {
			if at = h.link.Source; taken[h.link] {
				continue
			}
			taken[h.link] = true
		}
		t.arrived[at] = append(t.arrived[at], Alarm{Cause: cause, last: h})
		// How a finding goes on depends on the sentence by which it came.
		if seen[at] && cause.Finding == nil && !h.copied {
			continue
		}
		seen[at] = true
		for _, link := range t.drawingOn[at] {
			if link.Source == cause.Source.Key || taken[link] || !t.carries(link, cause, h) {
				continue
			}
			if onward := t.step(link, cause, h); onward.suggested {
				doubtful = append(doubtful, onward)
			} else {
				sure = append(sure, onward)
			}
		}
	}
}

// next takes the first hop of the first line that has one.
func next(lines ...*[]*hop) (h *hop) {
	for _, line := range lines {
		if len(*line) > 0 {
			h, *line = (*line)[0], (*line)[1:]
			break
		}
	}
	return h
}

func (t *tracing) step(link *graph.Link, cause *Cause, before *hop) *hop {
	h := &hop{
		link: link, before: before, depth: before.depth + 1,
		suggested: before.suggested || link.Standing == graph.Suggested, copied: before.copied && link.Relation == graph.Republishes,
	}
	if own := t.instances[link.Instance]; cause.Finding != nil && own != nil {
		h.claim = own.Claim
	} else if link.Whole() {
		h.claim = before.claim
	}
	return h
}

// carries reports whether a link takes a cause on from the hop by which it reached the source that is drawn on.
func (t *tracing) carries(link *graph.Link, cause *Cause, reached *hop) bool {
	own, finding := t.instances[link.Instance], t.instances[link.OnInstance]
	switch {
	case link.Relation == graph.Disputes || link.Relation == graph.RespondsTo:
		return false
	// A source that uses a method only mentions its claim, and rests on it all the same.
	case own != nil && !asserts(own) && link.Relation != graph.UsesMethod:
		return false
	case cause.Finding == nil:
		return true
	case finding != nil:
		return reached.holds(cause, finding)
	case link.OnAnchor != nil:
		place := []segment.Anchor{*link.OnAnchor}
		if reached.link != nil {
			return reached.link.Whole() || overlaps(reached.link.Anchors, place)
		}
		return slices.ContainsFunc(t.marked[link.On], func(instance *graph.Instance) bool {
			return reached.holds(cause, instance) && overlaps(instance.Anchors, place)
		})
	}
	// A chain of guesses, none of which names a finding, would soon lead to most of a library.
	return link.Relation != graph.UsesMethod && (link.Standing != graph.Suggested || reached.copied)
}

// holds reports whether an instance, in the source that a hop reached, states the overstated finding.
func (h *hop) holds(cause *Cause, instance *graph.Instance) bool {
	return instance.Claim == cause.Finding.Claim || instance.Claim == h.claim || h.draws(instance) ||
		h.copied && graph.Letters(instance.Quote) == graph.Letters(cause.Finding.Quote)
}

// draws reports whether an instance is the sentence of the hop's link. A suggested link may not name it.
func (h *hop) draws(instance *graph.Instance) bool {
	return h.link != nil && (h.link.Instance == instance.Key || h.link.Instance == "" && overlaps(h.link.Anchors, instance.Anchors))
}

// reaches says whether an alarm on a source touches one of its instances. A grave one touches all that the source
// asserts. An overstatement shows as a reading where it was made, and so is an alarm only further down.
func (a Alarm) reaches(instance *graph.Instance) (touches, directly bool) {
	switch {
	case !asserts(instance):
		return false, false
	case a.Finding != nil:
		touches = a.last.link != nil && a.last.holds(a.Cause, instance)
		return touches, touches
	}
	directly = a.last.copied || a.last.draws(instance)
	return directly || a.grave(), directly
}

func asserts(instance *graph.Instance) bool {
	return instance.Standing != graph.Dismissed && instance.Stance != graph.Mentions && instance.Stance != graph.Poses
}

func overlaps(these, those []segment.Anchor) bool {
	return slices.ContainsFunc(these, func(a segment.Anchor) bool {
		return slices.ContainsFunc(those, func(b segment.Anchor) bool {
			return a.Text == b.Text && a.Passage == b.Passage && a.Start < b.End && b.Start < a.End
		})
	})
}
