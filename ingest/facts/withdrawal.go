package ingest

import (
	"context"
	"fmt"

	"stemma/graph"
	"stemma/ingest/fetch/arxiv"
	"stemma/segment/ident"
)

// withdrawalOf asks whether a paper's latest version is a withdrawal, and lists it if so.
func (p *Pipeline) withdrawalOf(ctx context.Context, latest versionJob) ([]graph.Correction, error) {
	notice, err := p.arxiv.Withdrawal(ctx, latest.Facts.ArxivID)
	if err != nil || notice == "" {
		return nil, err
	}
	if latest.Comment != "" {
		notice += ". " + latest.Comment
	}
	return []graph.Correction{{Kind: graph.Withdrawal, Date: latest.Facts.VersionDate, Notice: requestFor(latest.Facts).Ref, Note: notice}}, nil
}

// takeWithdrawn stores a paper that has no copy because it is withdrawn, and goes on to the version before, which is
// the one that people cite. For any other paper it gives the error back.
func (p *Pipeline) takeWithdrawn(ctx context.Context, read *graph.Submission, missing *arxiv.NoCopy) error {
	withdrawal, err := p.withdrawalOf(ctx, versionFor(missing.Latest))
	if err != nil && !isFinal(err) {
		return err
	} else if len(withdrawal) == 0 {
		return missing
	}
	return p.amend(ctx, read.By, read, func(tx *graph.Tx, submission *graph.Submission) error {
		source, err := p.sourceFor(ctx, tx, identity{names: []string{graph.SchemeArxiv + missing.Paper.ID}})
		if err != nil {
			return err
		}
		if source.State != graph.SourceStored {
			source.Say(graph.Statement{Origin: graph.FromArxiv, At: tx.Now, Facts: missing.Latest.Facts})
			store(tx, source)
		}
		if source.SetCorrections(tx, graph.FromArxiv, withdrawal) {
			tx.Put(source)
		}
		passAddress(submission)
		submission.Source = source.Key
		asked, _ := ident.ParseArxiv(submission.Ref)
		if earlier := (ident.Arxiv{ID: missing.Paper.ID, Version: missing.Paper.Version - 1}); earlier.Version > 0 && asked.Version == 0 {
			submission.Addresses = arxiv.Addresses(earlier)
			advance(tx, submission, graph.StageFetch)
			return nil
		}
		submission.Warnings = append(submission.Warnings, fmt.Sprintf("%s is withdrawn, and arXiv has no text of it.", missing.Paper))
		p.afterText(tx, submission, source)
		return nil
	})
}

// checkLatest records or lifts a withdrawal while someone waits for the paper, and gives what to tell them.
func (p *Pipeline) checkLatest(ctx context.Context, held ident.Arxiv, latest arxiv.Entry) (warnings []string, err error) {
	withdrawal, err := p.withdrawalOf(ctx, versionFor(latest))
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case err != nil:
		return []string{"arXiv could not be asked whether the paper is withdrawn: " + problemOf(err) + ". It is asked again later."}, p.insert(ctx, versionFor(latest))
	case len(withdrawal) > 0 || latest.Version <= held.Version:
	case held.Version > 0:
		warnings = []string{fmt.Sprintf("arXiv has a newer version, v%d. Add %s to fetch it.", latest.Version, held.ID)}
	case latest.Version > 1:
		warnings = []string{fmt.Sprintf("The text names no version, and arXiv's latest is v%d. Add %s to fetch it.", latest.Version, held.ID)}
	}
	return warnings, p.setWithdrawal(ctx, requestFor(latest.Facts).Ref, withdrawal...)
}
