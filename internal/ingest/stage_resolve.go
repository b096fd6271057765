package ingest

import (
	"context"
	"net/url"
	"strings"

	"stemma/internal/graph"
)

// resolveDOI stores the source of a DOI, and hands the addresses of its text to the fetch stage.
// An error goes to handleFailure; a hopeless one fails the submission at once, unless it has a source.
func (p *Pipeline) resolveDOI(ctx context.Context, read *graph.Submission) error {
	doi := url.URL{Path: "/" + strings.TrimPrefix(read.Ref, graph.SchemeDOI)}
	return p.amend(ctx, read.By, read, func(tx *graph.Tx, submission *graph.Submission) error {
		source, err := p.sourceFor(ctx, tx, identity{names: []string{submission.Ref}})
		if err != nil {
			return err
		}
		if source.State != graph.SourceStored {
			store(tx, source)
		}
		if submission.Source = source.Key; hasWholeText(source) {
			submission.Known = true
			finish(tx, submission)
			return nil
		}
		submission.Addresses = []string{p.config.DOIURL + doi.EscapedPath()}
		advance(tx, submission, graph.StageFetch)
		return nil
	})
}
