package facts

import (
	"context"
	"fmt"

	"stemma/graph"
	"stemma/ingest/fetch"
	"stemma/ingest/fetch/arxiv"
	"stemma/ingest/intake"
	"stemma/segment"
	"stemma/segment/ident"
)

// Withdrawal asks whether a paper's latest version is a withdrawal, and lists it if so.
func (c *Checker) Withdrawal(ctx context.Context, latest segment.Facts, comment string) ([]graph.Correction, error) {
	notice, err := c.Arxiv.Withdrawal(ctx, latest.ArxivID)
	if err != nil || notice == "" {
		return nil, err
	}
	if comment != "" {
		notice += ". " + comment
	}
	return []graph.Correction{{Kind: graph.Withdrawal, Date: latest.VersionDate, Notice: intake.RequestFor(latest).Ref, Note: notice}}, nil
}

// CheckLatest records or lifts a withdrawal while someone waits for the paper, and gives what to tell them.
func (c *Checker) CheckLatest(ctx context.Context, held ident.Arxiv, latest arxiv.Entry) (warnings []string, err error) {
	withdrawal, err := c.Withdrawal(ctx, latest.Facts, latest.Comment)
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case err != nil:
		return []string{"arXiv could not be asked whether the paper is withdrawn: " + fetch.ProblemOf(err) + ". It is asked again later."}, c.Jobs.Add(ctx, VersionJob(latest))
	case len(withdrawal) > 0 || latest.Version <= held.Version:
	case held.Version > 0:
		warnings = []string{fmt.Sprintf("arXiv has a newer version, v%d. Add %s to fetch it.", latest.Version, held.ID)}
	case latest.Version > 1:
		warnings = []string{fmt.Sprintf("The text names no version, and arXiv's latest is v%d. Add %s to fetch it.", latest.Version, held.ID)}
	}
	return warnings, c.setWithdrawal(ctx, intake.RequestFor(latest.Facts).Ref, withdrawal...)
}

func (c *Checker) setWithdrawal(ctx context.Context, ref string, listed ...graph.Correction) error {
	return c.Graph.Update(ctx, "", func(tx *graph.Tx) error {
		source, err := c.Graph.FindSource(ctx, ref)
		if err == nil && source.SetCorrections(tx, graph.FromArxiv, listed) {
			tx.Put(source)
		}
		return err
	})
}
