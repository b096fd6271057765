package ingest

import (
	"context"

	"stemma/graph"
	"stemma/ingest/facts"
	"stemma/ingest/intake"
	"stemma/segment/ident"
)

// needsRegistry reports whether a source that has just got its text, or cannot get one, goes on to StageRegistry.
func needsRegistry(source *graph.Source) bool {
	known := source.Facts()
	return known.JournalDOI != "" || known.ArxivID == "" && (facts.OwnDOI(source) != "" || facts.ArchiveAddress(source) != "")
}

// askRegistries looks up the facts of a submission's source, and finishes it. After an error the submission ends with a warning.
func (s *stages) askRegistries(ctx context.Context, read *graph.Submission) error {
	source, err := s.graph.FindSource(ctx, string(read.Source))
	if err != nil {
		return err
	}
	if paper, ok := ident.ParseArxiv(source.ID); ok && read.Check && source.Said(graph.FromArxiv).At < read.Submitted {
		if err := s.checker.CheckPapers(ctx, map[graph.Key]ident.Arxiv{source.Key: paper}); err != nil {
			return err
		}
		if source, err = s.graph.FindSource(ctx, string(source.Key)); err != nil {
			return err
		}
	}
	if err := s.checker.Check(ctx, source, read.Submitted); err != nil {
		return err
	}
	evicted, err := s.filer.EvictByRecord(ctx, facts.RegistryStatement(source).Facts)
	if err != nil {
		return err
	}
	return s.intake.Amend(ctx, "", read, func(tx *graph.Tx, submission *graph.Submission) error {
		evicted.Tell(submission)
		intake.Finish(tx, submission)
		return nil
	})
}
