package ingest

import (
	"context"
	"errors"
	"fmt"

	"stemma/graph"
	"stemma/segment/ident"
)

// needsRegistry reports whether a source that has just got its text, or cannot get one, goes on to StageRegistry.
func needsRegistry(source *graph.Source) bool {
	facts := source.Facts()
	return facts.JournalDOI != "" || facts.ArxivID == "" && (ownDOI(source) != "" || archiveAddress(source) != "")
}

// askRegistries looks up the facts of a submission's source, and finishes it. After an error the submission ends with a warning.
func (p *Pipeline) askRegistries(ctx context.Context, read *graph.Submission) error {
	source, err := p.graph.FindSource(ctx, string(read.Source))
	if err != nil {
		return err
	}
	if paper, ok := ident.ParseArxiv(source.ID); ok && read.Check && source.Said(graph.FromArxiv).At < read.Submitted {
		if err := p.checkBatch(ctx, map[graph.Key]ident.Arxiv{source.Key: paper}); err != nil {
			return err
		}
		if source, err = p.graph.FindSource(ctx, string(source.Key)); err != nil {
			return err
		}
	}
	if err := p.check(ctx, source, read.Submitted); err != nil {
		return err
	}
	evicted, err := p.evictByRecord(ctx, registryStatement(source).Facts)
	if err != nil {
		return err
	}
	return p.amend(ctx, "", read, func(tx *graph.Tx, submission *graph.Submission) error {
		evicted.tell(submission)
		finish(tx, submission)
		return nil
	})
}

// Check asks for a source's facts to be looked up now. A check that is under way is returned as it is.
func (p *Pipeline) Check(ctx context.Context, by graph.Key, source *graph.Source) (submission *graph.Submission, err error) {
	switch {
	case source.Sample:
		return nil, fmt.Errorf("the facts of %s %w: it is an invented sample, which no service knows", source.ID, ErrWrongState)
	case p.offline:
		return nil, fmt.Errorf("the facts of %s %w: they have to be looked up, and Stemma runs with --offline", source.ID, ErrWrongState)
	}
	key := graph.KeyOf(graph.LabelSubmission, "check", string(source.Key))
	err = p.graph.Update(ctx, by, func(tx *graph.Tx) error {
		if submission, err = graph.Load[graph.Submission](ctx, p.graph, key); errors.Is(err, graph.ErrNotFound) {
			submission = &graph.Submission{Meta: graph.Meta{Key: key}, Check: true, Source: source.Key}
		} else if err != nil || submission.State == graph.SubmissionPending {
			return err
		}
		submission.Name, submission.By, submission.Submitted = "The facts of "+source.ID, by, tx.Now
		return p.begin(ctx, tx, submission)
	})
	if err != nil {
		return nil, err
	}
	return submission, p.enqueue(ctx, submission)
}
