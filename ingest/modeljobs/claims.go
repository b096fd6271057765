package modeljobs

import (
	"context"
	"slices"
	"strconv"

	"stemma/graph"
	"stemma/ingest/filing"
	"stemma/readings/assist/extract"
	"stemma/readings/assist/model/remote"
	"stemma/segment"
)

// stepClaims asks for the claims of a job's next part, and writes them in the change that moves the job on.
func (r *Runner) stepClaims(ctx context.Context, read *graph.ModelJob, text *segment.Text, parts []remote.Part) error {
	if read.Part == len(parts) {
		return r.amendModelJob(ctx, read, func(_ *graph.Tx, job *graph.ModelJob) error {
			if job.State = graph.SubmissionFailed; job.Missed == 0 {
				job.State, job.Problem = graph.SubmissionDone, ""
			}
			return nil
		})
	}
	found, err := r.Model.Claims(ctx, text, parts[read.Part])
	if err != nil {
		return err
	}
	return r.amendModelJob(ctx, read, func(tx *graph.Tx, job *graph.ModelJob) error {
		job.Part, job.Dropped = job.Part+1, job.Dropped+found.Dropped
		if len(found.Claims) == 0 {
			return nil
		}
		source, err := graph.Load[graph.Source](ctx, r.Graph, job.Source)
		if err != nil || source.CurrentText != job.Text || source.State != graph.SourceStored {
			return err
		}
		// Marking a quote puts the source, so this change cannot miss one that a person marks meanwhile.
		tx.Guard(source)
		held, err := graph.InstancesBySource.All(ctx, r.Graph, string(source.Key))
		if err != nil {
			return err
		}
		claims, err := graph.LoadClaims(ctx, r.Graph, graph.Keys(held, func(instance *graph.Instance) graph.Key { return instance.Claim }))
		if err != nil {
			return err
		}
		s := &modelSuggestions{graph: r.Graph, tx: tx, job: job, source: source, origin: graph.Origin{Program: "model " + job.Model}, text: text, held: held, claims: claims}
		return s.write(ctx, found.Claims)
	})
}

// modelSuggestions are what a model's claims add to the instances that a source has.
type modelSuggestions struct {
	graph  *graph.Graph
	tx     *graph.Tx
	job    *graph.ModelJob
	source *graph.Source
	origin graph.Origin
	text   *segment.Text
	held   []*graph.Instance
	claims graph.Claims
}

func (s *modelSuggestions) write(ctx context.Context, found []remote.Claim) error {
	before := len(s.held)
	for _, claim := range found {
		claim.Anchor.Text = s.job.Text
		if holder := filing.Holder(s.job.Source, s.text, s.held, claim.Anchor); holder == nil {
			s.add(claim)
		} else if err := s.reword(ctx, holder, claim); err != nil {
			return err
		}
	}
	if added := len(s.held) - before; added > 0 {
		s.tx.Log(graph.Event{Kind: graph.EventClaimsExtracted, About: []graph.Key{s.job.Source}, Value: strconv.Itoa(added), Reason: s.origin.Program})
	}
	return nil
}

// add suggests a new claim, or a restatement if the source has a claim in the same words.
func (s *modelSuggestions) add(found remote.Claim) {
	instance := &graph.Instance{
		Meta:   graph.Meta{Key: s.source.FreeKey(graph.ExtractedInstanceKey(s.job.Source, found.Anchor.Exact))},
		Source: s.job.Source, Stance: found.Stance, Conditions: found.Conditions, Voice: graph.Own,
		Quote: found.Anchor.Exact, Anchors: []segment.Anchor{found.Anchor}, Standing: graph.Suggested, Origin: s.origin, Created: s.tx.Now,
	}
	at := slices.IndexFunc(s.held, func(lead *graph.Instance) bool {
		return lead.Restates == "" && lead.Stance == found.Stance && s.claims[lead.Claim].Wording == found.Wording
	})
	switch {
	case at < 0:
		claim := &graph.Claim{
			Meta:    graph.Meta{Key: graph.NewKey(graph.LabelClaim)},
			Wording: found.Wording, Status: graph.Unassessed, Standing: graph.Suggested, Origin: s.origin, Created: s.tx.Now,
		}
		instance.Claim, s.claims[claim.Key] = claim.Key, claim
		s.tx.Put(claim)
		s.job.Added++
	case s.held[at].Standing == graph.Dismissed:
		return
	default:
		instance.Claim, instance.Voice, instance.Restates = s.held[at].Claim, s.held[at].Voice, s.held[at].Key
	}
	s.held = append(s.held, instance)
	s.tx.Put(instance)
}

// reword gives an offline claim the model's wording, if that is faithful to the same sentence and nothing rests on the old one.
func (s *modelSuggestions) reword(ctx context.Context, lead *graph.Instance, found remote.Claim) error {
	claim, quoted, sentence := s.claims[lead.Claim], len(found.Anchor.Exact), len(lead.Quote)
	sameSentence := 3*min(quoted, sentence) >= 2*max(quoted, sentence)
	if !found.Faithful || !sameSentence || lead.Restates != "" || claim.Origin.Program != extract.Name || claim.Wording == found.Wording {
		return nil
	}
	// Small models copy the sentence, lead-in and all, which is no better than the offline wording.
	if graph.Letters(found.Wording) == graph.Letters(found.Anchor.Exact) {
		return nil
	}
	if free, err := filing.Untouched(ctx, s.graph, claim, s.held); !free {
		return err
	}
	s.tx.Log(graph.Event{
		Kind: graph.EventClaimReworded, Value: found.Wording, Previous: claim.Wording, Reason: "Suggested by the " + s.origin.Program, About: []graph.Key{claim.Key},
	})
	claim.Wording, claim.NeedsContext, claim.Origin = found.Wording, false, s.origin
	s.tx.Put(claim)
	lead.Conditions, lead.Origin = found.Conditions, s.origin
	for _, instance := range s.held {
		if instance.Claim == claim.Key {
			instance.Stance = found.Stance
			s.tx.Put(instance)
		}
	}
	s.job.Reworded++
	return nil
}
