// Package ingest turns what people add into sources. A submission goes through stages, each a job that is harmless
// to repeat. Rules then derive what follows from its source. This file lists both in order, and says when a source is done.
package ingest

import (
	"context"
	"fmt"

	"stemma/graph"
	"stemma/graph/follow"
	"stemma/ingest/citations"
	"stemma/ingest/copies"
	"stemma/ingest/intake"
	"stemma/ingest/jobs"
	"stemma/ingest/lineage"
	"stemma/ingest/localjobs"
	"stemma/ingest/match"
	"stemma/ingest/newsources"
	"stemma/ingest/numbercheck"
	"stemma/readings"
	"stemma/readings/assist/model/local"
	"stemma/readings/assist/model/remote"
	"stemma/readings/claims"
	"stemma/readings/outlines"
	"stemma/readings/questions"
	"stemma/readings/tasks"
)

// run takes a submission through its stage. They are listed in order: intake.Aim picks the first, and each names the next.
// Dividing can lead back to fetching: from broken HTML to the PDF, or from a landing page to its paper.
func (s *stages) run(ctx context.Context, submission *graph.Submission, attempt int) error {
	switch submission.Stage {
	case graph.StageResolve: // A DOI, a PMID or a PMC id gives facts, and the addresses of open copies.
		return s.resolve(ctx, submission)
	case graph.StageFetch: // The next address gives a copy. An upload has one already.
		return s.fetchCopy(ctx, submission)
	case graph.StageDivide: // The copy becomes a text, which is filed under its source with its suggested claims.
		return s.divideCopy(ctx, submission)
	case graph.StageFacts: // arXiv gives its facts. Another paper may be what spoils the request, so the last attempt goes alone.
		return s.lookUpFacts(ctx, submission, attempt < jobs.MaxAttempts)
	case graph.StageRegistry: // The registries and the archive give theirs.
		return s.askRegistries(ctx, submission)
	}
	return jobs.Hopeless(fmt.Sprintf("this Stemma does not know the stage %q", submission.Stage))
}

// afterText moves on to the facts, once no more copies are to be had.
func (s *stages) afterText(tx *graph.Tx, submission *graph.Submission, source *graph.Source) {
	submission.Addresses = nil
	endSearch(tx, submission, source)
	switch {
	case s.offline || source.Sample:
		intake.Finish(tx, submission)
	case lacksArxivFacts(source): // even for a known text, since an outage may have kept them
		intake.Advance(tx, submission, graph.StageFacts)
	case !submission.Known && needsRegistry(source):
		intake.Advance(tx, submission, graph.StageRegistry)
	default:
		intake.Finish(tx, submission)
	}
}

// newFollowers lists the rules, which follow the event log. Each sees the work of those before it, unless it is independent.
func newFollowers(c Config, index Index, model *remote.Client) *Followers {
	f := &Followers{
		index: index,
		Derived: follow.New(c.Graph, c.Log,
			citations.Rule(c.Graph, c.Blobs),   // which works a source cites, and in which sentences
			copies.Rule(c.Graph, c.Blobs),      // which sources republish another
			lineage.Rule(c.Graph, c.Blobs),     // whether a citing sentence keeps to what the work found
			numbercheck.Rule(c.Graph, c.Blobs), // whether its own numbers agree
			match.Rule(c.Graph, index),         // which claims say the same, or the opposite
		),
		// These have followers of their own, since nobody who adds a source waits for the queue, the list of claims or for a slow model.
		Tasks:     follow.New(c.Graph, c.Log, tasks.Rule(c.Graph)),
		ClaimList: follow.New(c.Graph, c.Log, claims.ListRule(c.Graph)),
		Outlines:  outlines.NewKeeper(c.Graph, outlines.Heavy()),
		models:    follow.New(c.Graph, c.Log, match.ModelRules(c.Graph, index, model.Matching())...),
	}
	// What a new source says of the kept questions, while there are no models to tell. It waits to learn whether the source is a copy.
	f.questions = follow.New(c.Graph, c.Log, newsources.Rule(readings.Library{Graph: c.Graph, Blobs: c.Blobs}, f.Derived.CatchUp, func() bool { return c.Models.Ready() }))
	return f
}

// localSteps lists the local models' work on a source, which comes after it is done. `add --wait-for-models` waits for all of it.
func (p *Pipeline) localSteps() []localjobs.Step {
	c, models := p.config, p.config.workingModels()
	citing := &lineage.Reader{
		Graph: c.Graph, Blobs: c.Blobs, Vectors: c.Vectors, Models: models, CatchUp: p.catchUpDerived, Alone: p.Jobs.Alone,
		ModelIDs: fmt.Sprint(models.ID(local.Embedding), " ", models.ID(local.Ranking), " ", models.ID(local.Entailing)),
	}
	asking := &newsources.Checker{
		Judge:   questions.Service{Library: readings.Library{Graph: c.Graph, Blobs: c.Blobs}, Reader: models, Vectors: c.Vectors},
		CatchUp: p.catchUpDerived,
	}
	return []localjobs.Step{
		localjobs.Vectors(c.Vectors, models), // what each sentence means, for search
		// what it says of the kept questions
		{Name: "kept questions", Lacking: asking.Lacking, Do: asking.Check, Concerned: asking.Concerned},
		{Name: "citation check", Lacking: citing.Lacking, Do: citing.Read}, // whether a work says what it is cited for, in any words
	}
}

// CatchUp returns once all that was written is linked and can be searched. A source is done when its
// submission has passed its last stage and CatchUp has returned, and nobody is told so sooner.
func (f *Followers) CatchUp(ctx context.Context) error {
	// The passages need no derived record, so they are indexed meanwhile.
	f.index.Nudge()
	if err := f.Derived.CatchUp(ctx); err != nil {
		return err
	}
	if err := f.questions.CatchUp(ctx); err != nil {
		return err
	}
	return f.index.CatchUp(ctx)
}
