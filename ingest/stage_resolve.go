package ingest

import (
	"context"
	"errors"
	"slices"
	"strings"

	"stemma/graph"
	"stemma/ingest/facts"
	"stemma/ingest/fetch/arxiv"
	"stemma/ingest/fetch/registry"
	"stemma/ingest/filing"
	"stemma/ingest/intake"
	"stemma/ingest/jobs"
)

// resolveDOI stores the source of a DOI with its facts, and hands the addresses of its text to the fetch stage.
func (s *stages) resolveDOI(ctx context.Context, read *graph.Submission) error {
	doi := strings.TrimPrefix(read.Ref, graph.SchemeDOI)
	record, err := s.registries.Lookup(ctx, doi)
	if errors.Is(err, registry.ErrUnknown) {
		return jobs.Hopeless(err.Error() + "; check it for a slip, or add the work by its link or file")
	} else if err != nil {
		return err
	}
	evicted, err := s.filer.EvictByRecord(ctx, record.Facts)
	if err != nil {
		return err
	}
	return s.intake.Amend(ctx, read.By, read, func(tx *graph.Tx, submission *graph.Submission) error {
		// A registry answers for a superseded DOI with the one that replaced it.
		source, err := s.filer.SourceFor(ctx, tx, filing.Identity{Names: slices.Compact([]string{graph.SchemeDOI + record.Facts.DOI, submission.Ref})})
		if err != nil {
			return err
		}
		if source.State != graph.SourceStored {
			filing.Store(tx, source)
		}
		if own := facts.OwnDOI(source); own == doi || own == record.Facts.DOI {
			facts.TakeRecord(tx, source, record)
		}
		evicted.Tell(submission)
		if submission.Source = source.Key; filing.HasWholeText(source) {
			submission.Known = true
			intake.Finish(tx, submission)
			return nil
		}
		links := slices.DeleteFunc(slices.Clone(record.FullTexts), arxiv.Serves)
		submission.Addresses = slices.Concat(links[:min(len(links), maxAddresses/2)], []string{s.resolverAddress(submission)})
		intake.Advance(tx, submission, graph.StageFetch)
		return nil
	})
}

// resolverAddress leads from a submission's DOI to its publisher's page.
func (s *stages) resolverAddress(submission *graph.Submission) string {
	return s.doiURL + "/" + registry.EscapeDOI(strings.TrimPrefix(submission.Ref, graph.SchemeDOI))
}
