package ingest

import (
	"context"
	"strings"
	"time"

	"stemma/graph"
)

// A failure that may pass is tried again after 10 minutes, and then four times as late each time: the last is after two days.
const (
	firstRetry = 10 * time.Minute
	maxRetries = 5
)

// giveUp takes a failure that another attempt would only repeat.
func (p *Pipeline) giveUp(ctx context.Context, read *graph.Submission, problem string) error {
	return p.moveOn(ctx, read, problem, false)
}

// giveUpForNow takes a failure that may pass.
func (p *Pipeline) giveUpForNow(ctx context.Context, read *graph.Submission, problem string) error {
	return p.moveOn(ctx, read, problem, read.Stage != graph.StageDivide && read.Retries < maxRetries)
}

// moveOn goes to the next address if there is one, and otherwise makes the best of what is stored.
func (p *Pipeline) moveOn(ctx context.Context, read *graph.Submission, problem string, passing bool) error {
	return p.amend(ctx, "", read, func(tx *graph.Tx, submission *graph.Submission) error {
		if submission.Stage == graph.StageFacts || submission.Stage == graph.StageRegistry {
			warning := "The facts are from the document alone: "
			if submission.Check || submission.Stage == graph.StageRegistry {
				warning = "The facts could not be checked: "
			}
			submission.Warnings = append(submission.Warnings, warning+problem+".")
			finish(tx, submission)
			return nil
		}
		failed := nextAddress(submission)
		if submission.Stage == graph.StageFetch {
			passAddress(submission)
		}
		// A host's bad hour is no reason to settle for its worse format.
		if next := nextAddress(submission); next != "" && submission.Stage != graph.StageResolve && (!passing || hostOf(next) != hostOf(failed)) {
			advance(tx, submission, graph.StageFetch)
			return nil
		}
		if submission.Addresses = nil; passing {
			submission.RetryAt = graph.TimeOf(tx.Now.Std().Add(firstRetry << (2 * submission.Retries)))
		}
		if passing && submission.Stage == graph.StageResolve {
			// The publisher may answer while the registry does not.
			submission.Addresses, submission.Warnings = []string{p.resolverAddress(submission)}, []string{"The DOI could not be looked up: " + problem + "."}
			advance(tx, submission, graph.StageFetch)
			return nil
		}
		return p.settle(ctx, tx, submission, problem)
	})
}

// settle ends the search for a text. A source that is stored, with a part of its text or none, counts as done.
func (p *Pipeline) settle(ctx context.Context, tx *graph.Tx, submission *graph.Submission, problem string) error {
	source, err := p.heldSource(ctx, string(submission.Source))
	if err != nil {
		return err
	}
	if source == nil {
		if len(submission.Warnings) > 0 {
			problem += ". " + strings.TrimSuffix(strings.Join(submission.Warnings, " "), ".")
		}
		submission.State, submission.Problem, submission.Warnings = graph.SubmissionFailed, problem, nil
		save(tx, submission)
		return nil
	}
	warning := "No other copy could be had: " + problem + "."
	if submission.Known && asksForLatest(submission.Ref) {
		warning = "The stored text stays current, since arXiv's latest version could not be had: " + problem + "."
	}
	if source.CurrentText == "" {
		warning = "It is stored without its text: " + problem + ". Attach a file to it if you have one."
	}
	submission.Warnings = append(submission.Warnings, warning)
	p.afterText(tx, submission, source)
	return nil
}
