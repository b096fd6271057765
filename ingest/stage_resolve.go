package ingest

import (
	"context"
	"errors"
	"slices"
	"strings"

	"stemma/graph"
	"stemma/ingest/fetch/registry"
)

// resolveDOI stores the source of a DOI with its facts, and hands the addresses of its text to the fetch stage.
func (p *Pipeline) resolveDOI(ctx context.Context, read *graph.Submission) error {
	doi := strings.TrimPrefix(read.Ref, graph.SchemeDOI)
	record, err := p.registries.Lookup(ctx, doi)
	if errors.Is(err, registry.ErrUnknown) {
		return hopeless(err.Error() + "; check it for a slip, or add the work by its link or file")
	} else if err != nil {
		return err
	}
	evicted, err := p.evictByRecord(ctx, record.Facts)
	if err != nil {
		return err
	}
	return p.amend(ctx, read.By, read, func(tx *graph.Tx, submission *graph.Submission) error {
		// A registry answers for a superseded DOI with the one that replaced it.
		source, err := p.sourceFor(ctx, tx, identity{names: slices.Compact([]string{graph.SchemeDOI + record.Facts.DOI, submission.Ref})})
		if err != nil {
			return err
		}
		if source.State != graph.SourceStored {
			store(tx, source)
		}
		if own := ownDOI(source); own == doi || own == record.Facts.DOI {
			takeRecord(tx, source, record)
		}
		evicted.tell(submission)
		if submission.Source = source.Key; hasWholeText(source) {
			submission.Known = true
			finish(tx, submission)
			return nil
		}
		links := slices.DeleteFunc(slices.Clone(record.FullTexts), onArxiv)
		submission.Addresses = slices.Concat(links[:min(len(links), maxAddresses/2)], []string{p.resolverAddress(submission)})
		advance(tx, submission, graph.StageFetch)
		return nil
	})
}

// resolverAddress leads from a submission's DOI to its publisher's page.
func (p *Pipeline) resolverAddress(submission *graph.Submission) string {
	return p.config.DOIURL + "/" + registry.EscapeDOI(strings.TrimPrefix(submission.Ref, graph.SchemeDOI))
}
