package modeljobs

import (
	"context"

	"stemma/graph"
	"stemma/readings/assist/model/remote"
	"stemma/readings/instances"
	"stemma/segment"
)

// stepDraft drafts from a text that fits one request. A longer one is first searched for evidence, part by part.
func (r *Runner) stepDraft(ctx context.Context, job *graph.ModelJob, text *segment.Text, parts []remote.Part) error {
	read, err := r.instances().Draftable(ctx, job.Instance)
	if err != nil || read.Source.CurrentText != job.Text {
		return err
	}
	place, _ := read.Instance.AnchorIn(job.Text)
	subject := remote.Subject{Wording: read.Wording, Stance: read.Stance, Conditions: read.Instance.Conditions, Quote: read.Instance.Quote, Passage: place.Passage}
	if len(parts) > 1 && job.Part < len(parts) {
		evidence, err := r.Model.Evidence(ctx, text, parts[job.Part], subject)
		if err != nil {
			return err
		}
		return r.amendModelJob(ctx, job, func(_ *graph.Tx, job *graph.ModelJob) error {
			job.Part, job.Evidence = job.Part+1, append(job.Evidence, evidence)
			return nil
		})
	}
	weighed := r.Model.Gather(text, subject, job.Evidence)
	if len(parts) == 1 {
		weighed = parts[0]
	}
	draft, err := r.Model.Draft(ctx, text, weighed, subject)
	if err != nil {
		return err
	}
	reading := instances.NewReading{Verdict: draft.Verdict, Note: draft.Note, Weighed: draft.Weighed, Extent: graph.ReadWhole}
	if job.Missed > 0 || job.Truncated {
		reading.Extent = graph.ReadExcerpt
	}
	key, err := r.instances().SuggestReading(ctx, r.Model.Name(), read, reading)
	if err != nil {
		return err
	}
	return r.amendModelJob(ctx, job, func(_ *graph.Tx, job *graph.ModelJob) error {
		job.State, job.Part, job.Reading, job.Evidence, job.Problem = graph.SubmissionDone, job.Parts, key, nil, ""
		return nil
	})
}
