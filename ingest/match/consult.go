package match

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"stemma/graph"
	"stemma/graph/follow"
	"stemma/readings/assist/sameclaim"
)

const (
	// judgedPerClaim bounds what one claim costs, besides the matches that its words already gave.
	judgedPerClaim = 3
	// A judge is shown pairs that are this alike, by words or by embedding.
	likenessToJudge, cosineToJudge = 0.25, 0.6
	// With no judge, embeddings must lie this close.
	cosineToSuggest = 0.9
	longestRest     = 5 * time.Minute
)

// consultation asks models about claims. A follower applies it to one claim at a time.
type consultation struct {
	matcher
	judge sameclaim.Judge
	// vectors is nil with no embedder.
	vectors *vectors
	// After a failure, no model is asked before restUntil.
	failure   error
	rest      time.Duration
	restUntil time.Time
}

// ModelRules gives the rule that asks the models, if there are any. It suggests, and never attaches.
// It needs a follower of its own that nobody waits for, since it stays at a claim until the model answers.
func ModelRules(g *graph.Graph, finder Finder, models sameclaim.Models) []follow.Rule {
	c, name := &consultation{matcher: matcher{g, finder}, judge: models.Judge}, "matches by models"
	if models.Embedder != nil {
		// A cursor for each embedder makes a new one start at the first claim.
		c.vectors, name = &vectors{graph: g, embedder: models.Embedder, held: map[graph.Key]vector{}}, name+" with "+models.Embedder.Name()
	} else if models.Judge == nil {
		return nil
	}
	// Its version is fixed, since replaying the log would spend tokens on questions that were answered.
	return []follow.Rule{{Name: name, Version: 1, Subjects: writtenClaims, Apply: c.applyOrRest}}
}

func (c *consultation) applyOrRest(ctx context.Context, tx *graph.Tx, key graph.Key) (bool, error) {
	if c.graph.Now().Before(c.restUntil) {
		return false, c.failure
	}
	more, err := c.apply(ctx, tx, key)
	if err == nil || errors.Is(err, sameclaim.ErrUnusable) {
		c.rest = 0
		return more, err
	}
	c.rest = min(max(2*c.rest, time.Second), longestRest)
	c.failure, c.restUntil = outage{err}, c.graph.Now().Add(c.rest)
	return false, c.failure
}

// outage makes a follower stay at its subject.
type outage struct{ error }

func (outage) Is(target error) bool { return target == graph.ErrUnavailable }

func (c *consultation) apply(ctx context.Context, tx *graph.Tx, key graph.Key) (more bool, err error) {
	near, err := c.around(ctx, key)
	if err != nil || !near.Stands() {
		return false, err
	}
	if near.withdrawStale(tx); tx.IsEmpty() && c.vectors != nil {
		err = c.vectors.embed(ctx, tx, near.Claim)
	}
	if err != nil || !tx.IsEmpty() {
		return true, err
	}
	others, err := c.shortlist(ctx, near)
	if err != nil {
		return false, err
	}
	for _, other := range others {
		if c.judge == nil {
			c.suggestByEmbedding(tx, near, other)
		} else if err := c.ask(ctx, tx, near, other); err != nil && !errors.Is(err, sameclaim.ErrUnusable) {
			return false, err
		}
	}
	return false, nil
}

// shortlist gives the claims that words have matched already, and then the few closest others.
func (c *consultation) shortlist(ctx context.Context, near *surroundings) ([]*candidate, error) {
	found, err := c.similar(ctx, near.Claim, candidatesByWords)
	if err != nil {
		return nil, err
	}
	if c.vectors != nil {
		if err := c.vectors.catchUp(ctx); err != nil {
			return nil, err
		}
		found = append(found, c.vectors.nearest(near.Key, cosineToJudge, candidatesByWords)...)
	}
	others, err := c.candidates(ctx, near, found, func(other sameclaim.Wording) bool {
		// A model cannot tell whose method "our method" is. What is the same beyond doubt needs no model.
		return !near.wording.Same(other) && (!near.wording.Leans && !other.Leans || near.wording.Compare(other) != sameclaim.Different)
	})
	// Each measure is scaled to be 0 at its threshold, and 1 for the same words.
	closeness := func(other *candidate) float64 {
		byWords := (near.wording.Likeness(other.wording) - likenessToJudge) / (1 - likenessToJudge)
		if c.vectors == nil {
			return byWords
		}
		return max(byWords, (c.vectors.cosine(near.Key, other.Key)-cosineToJudge)/(1-cosineToJudge))
	}
	slices.SortFunc(others, func(a, b *candidate) int {
		return cmp.Or(cmp.Compare(closeness(b), closeness(a)), cmp.Compare(a.Wording, b.Wording))
	})
	room := judgedPerClaim
	return slices.DeleteFunc(others, func(other *candidate) bool {
		if near.wording.Compare(other.wording) != sameclaim.Different {
			return false
		}
		room--
		return room < 0 || closeness(other) < 0
	}), err
}

func (c *consultation) suggestByEmbedding(tx *graph.Tx, near *surroundings, other *candidate) {
	byWords := near.wording.Compare(other.wording) != sameclaim.Different
	if near.matches[other.Key] == nil && !byWords && c.vectors.cosine(near.Key, other.Key) >= cosineToSuggest {
		near.suggest(tx, other, near.wording.Stance(other.wording), programOf(c.vectors.embedder.Name()))
	}
}

// ask adds a judge's word to a match, or suggests a new one on it. A judge takes no suggestion away.
func (c *consultation) ask(ctx context.Context, tx *graph.Tx, near *surroundings, other *candidate) error {
	match := near.matches[other.Key]
	if match != nil && (match.Standing != graph.Suggested || match.Judged != nil) {
		return nil
	}
	judgement, err := c.judge.Judge(ctx, near.Wording, other.Wording)
	if err != nil {
		return fmt.Errorf("judge a match: %w", err)
	}
	program := programOf(c.judge.Name())
	switch byWords := near.wording.Compare(other.wording); {
	case match != nil:
		tx.Put(match)
		tx.Log(graph.Event{Kind: graph.EventMatchJudged, Reason: program, About: match.Ends()})
	case byWords != sameclaim.Different:
		// The rule that goes by words has not come this far, and would suggest just this.
		match = near.suggest(tx, other, byWords, Name)
	case judgement.Verdict == sameclaim.Same || judgement.Verdict == sameclaim.Opposite:
		match = near.suggest(tx, other, judgement.Verdict, program)
	default:
		return nil
	}
	agrees := judgement.Verdict == sameclaim.Same && !match.Opposite || judgement.Verdict == sameclaim.Opposite && match.Opposite
	match.Judged = &graph.Judged{Model: program, Agrees: agrees, Reason: judgement.Reason}
	return nil
}

func programOf(model string) string { return "model " + model }
