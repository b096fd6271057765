package main

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"stemma/internal/demo"
	"stemma/internal/graph"
	"stemma/internal/ingest"
	"stemma/internal/readings"
	"stemma/internal/readings/view"
	"stemma/internal/web/site"
)

// loadDemo puts the samples through the real pipeline and the real desk. Doing it again changes nothing.
func loadDemo(ctx context.Context, s *site.Site) error {
	owner := readings.Caller{Owner: true}
	for _, paper := range demo.Papers() {
		submission, err := s.AddFile(ctx, owner, ingest.Upload{Name: paper.Name, Data: paper.HTML, Sample: true})
		for err == nil && submission.State == graph.SubmissionPending {
			submission, err = s.Submission(ctx, owner, submission.ID, time.Minute)
		}
		if err != nil {
			return err
		}
		if submission.State == graph.SubmissionFailed {
			return fmt.Errorf("%s: %s", paper.Name, submission.Problem)
		}
	}
	for _, reading := range demo.Readings() {
		if err := recordSample(ctx, s, reading); err != nil {
			return err
		}
	}
	return s.Index.CatchUp(ctx)
}

func recordSample(ctx context.Context, s *site.Site, sample demo.Reading) error {
	steward, err := s.Accounts.Sample(ctx, sample.Steward)
	if err != nil {
		return err
	}
	instances, err := s.Views.SourceInstances(ctx, sample.Paper)
	if err != nil {
		return err
	}
	at := slices.IndexFunc(instances, func(instance view.Instance) bool { return strings.Contains(instance.Quote, sample.Quote) })
	if at < 0 {
		return fmt.Errorf("no claim of %s holds %q", sample.Paper, sample.Quote)
	}
	if slices.ContainsFunc(instances[at].Readings, func(reading view.Reading) bool { return reading.Steward.Handle == steward.Handle }) {
		return nil
	}
	reading := readings.NewReading{Verdict: sample.Verdict, Note: sample.Note}
	if sample.Whole {
		reading.Extent = graph.ReadWhole
	}
	_, err = s.Desk.RecordReading(ctx, readings.Caller{Account: steward}, instances[at].ID, reading)
	return err
}
