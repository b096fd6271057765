package ingest

import (
	"context"
	"fmt"

	"stemma/internal/graph"
	"stemma/internal/segment/ident"
)

// fetchCopy stores the page that a submission names.
func (p *Pipeline) fetchCopy(ctx context.Context, read *graph.Submission) error {
	paper, ok := ident.ParseArxiv(read.Ref)
	if !ok {
		return hopeless(fmt.Sprintf("this Stemma cannot fetch %q", read.Ref))
	}
	page, err := p.arxiv.Page(ctx, paper)
	if err != nil {
		return err
	}
	hash, err := p.blobs.Put(ctx, page.Body)
	if err != nil {
		return err
	}
	return p.amend(ctx, "", read, func(tx *graph.Tx, submission *graph.Submission) error {
		submission.Copy, submission.From = hash, page.URL
		advance(tx, submission, graph.StageDivide)
		return nil
	})
}
